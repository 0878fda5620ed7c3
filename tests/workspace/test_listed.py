import pytest

from module_harness.workspace.listed import listed_in
from module_harness.workspace.settings import Manual
from module_harness.workspace.workspace import load_workspace

FILES = ["README.md", "docs/a.md", "docs/b.rst", "docs/c.png", "docs/deep/README.md", "old/a.md", ".github/use.md"]


def manuals(workspace, listed):
    workspace.write(dict.fromkeys(FILES, "") | {"module-harness.toml": f'exclude = ["old/"]\nmanuals = {listed}'})
    return listed_in(load_workspace(str(workspace.root)), print).manuals()


@pytest.mark.parametrize(
    ("patterns", "pages"),
    [
        (["README.md"], ["README.md"]),
        (["docs/*.md", "./README.md"], ["docs/a.md", "README.md"]),
        (["docs/"], ["docs/a.md", "docs/b.rst", "docs/deep/README.md"]),
        (["**/*.md", "!docs/deep"], ["README.md", "docs/a.md"]),
        ([".github/use.md", "old/a.md"], [".github/use.md"]),
    ],
)
def test_patterns_start_at_the_root(workspace, patterns, pages):
    assert manuals(workspace, patterns) == [Manual(tuple(pages))]


def test_later_entry_takes_a_page(workspace):
    found = manuals(workspace, '["docs", { pages = ["docs/b.rst", "docs/a.md"], setup = "make" }]')
    assert found == [Manual(("docs/deep/README.md",)), Manual(("docs/b.rst", "docs/a.md"), setup="make")]
