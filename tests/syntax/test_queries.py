import pytest

from module_harness import HarnessError
from tests.samples import drift


@pytest.mark.parametrize("name", ["m.py", "m.js"])
def test_deep_nesting_is_survived(workspace, name):
    marker = "#" if name.endswith("py") else "//"
    block = f"{marker} # Module: m\n{marker} ## Spec\n{marker} - `gone`\n"
    workspace.write({name: block + "test(" + "[" * 50_000 + "]" * 50_000 + ")\n"})
    assert workspace.json("diff", name, "--json")["stale"] == [{"name": "gone", "line": 3}]


def test_declarations_past_the_nesting_limit_are_refused():
    with pytest.raises(HarnessError, match="nest more than"):
        drift("pub mod a {" * 1000 + "}" * 1000, "m.rs")
