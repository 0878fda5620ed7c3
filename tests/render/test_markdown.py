import re
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from module_harness.render import markdown
from tests.render.samples import FINDING, report_of

PIECES = ["`", "``", " ", "\n", "\\", "<img src=x>", "[a](b)", "@all", "#1", "https://a.example", "*a*", "_", "&lt;"]


MARKUP = st.lists(st.sampled_from([*PIECES, "a", "(", ":"]), min_size=1).map("".join)


@given(MARKUP, MARKUP)
def test_markdown_keeps_text_as_text(path, name):
    finding = replace(FINDING, file=path, message=f"the link to `{name}` leads nowhere", help=f"see {name}")
    blocks = MarkdownIt().parse(markdown.render(report_of(finding), "."))
    inline = [token for block in blocks for token in block.children or ()]
    assert [token.type for token in inline if token.type not in ("text", "code_inline")] == [
        "strong_open",
        "strong_close",
    ]
    assert not any(re.search(r"[@#<]|://", token.content) for token in inline if token.type == "text")
    assert sum(block.type == "list_item_open" for block in blocks) == 2


def test_long_markdown_fits_a_comment(tmp_path):
    notes = [replace(FINDING, severity="note")] * 4999
    text = markdown.render(report_of(*notes, replace(FINDING, file="z.py")), str(tmp_path))
    assert len(text) < 65_536
    assert text.index("z.py") < text.index("a.py")
    assert f"Not shown: {5000 - text.count('- **')} findings" in text
