import pytest

from tests.markup.blocks import rust, written


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize("before", ["fn a() {}\n", rust("## Spec\n- a") + "fn a() {}\n"])
def test_line_ends_and_bom_are_kept(before, line_end):
    update = {"module": "m", "spec": ("long " * 30 + "entry",)}
    after = written("\ufeff" + before.replace("\n", line_end), **update)
    assert after == "\ufeff" + written(before, **update).replace("\n", line_end)


def test_comment_with_no_margin_keeps_none():
    assert written("//!## Spec\n//!- a\n", prose="Summary.") == "//!Summary.\n//!\n//!## Spec\n//!- a\n"
