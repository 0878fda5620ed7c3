from codecs import BOM_UTF8

import pytest

from module_harness.markup.page import read_page

PROSE = b"""A paragraph
that wraps.

- An item
  that wraps.
  1. An inner item.

  Its second paragraph.

> A quote
> that wraps.

| Name | Job |
|---|---|
| `a` | Reads `x \\| y` |
| `b` | Writes |
"""


def test_passages_are_paragraphs_items_and_rows():
    assert read_page(PROSE).passages == (
        ("A paragraph that wraps.", 1, 2),
        ("An item that wraps.", 4, 5),
        ("An inner item.", 6, 6),
        ("Its second paragraph.", 8, 8),
        ("A quote that wraps.", 10, 11),
        ("`a` | Reads `x | y`", 15, 15),
        ("`b` | Writes", 16, 16),
    )


@pytest.mark.parametrize(
    "other",
    [
        "---\nglobs: `a`\n\nlist:\n- b\n---",
        "+++\ntitle = 'a'\n+++",
        "---",
        "# `a`",
        "`a`\n===",
        "```\n- `a`\n\n<<<<<<< HEAD\n```",
        "    `a`",
        "<!--\n<b>\n\n- `a`\n-->",
        "<pre>\n- `a`\n</pre>",
        "[a]: docs/a.md",
    ],
)
def test_only_prose_is_a_passage(other):
    line = other.count("\n") + 3
    assert read_page(f"{other}\n\nProse.\n\n---\n".encode()) == ((("Prose.", line, line),), False)


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_line_ends_and_bom_change_nothing(line_end):
    assert read_page(BOM_UTF8 + PROSE.replace(b"\n", line_end)) == read_page(PROSE)


def test_markdown_between_tags_is_read():
    page = read_page(b"<rules>\n- One.\n- Two.\n</rules>\n\n<details>\n<summary>More</summary>\nThree.\n</details>\n")
    assert page.passages == (("One.", 2, 2), ("Two.", 3, 3), ("Three.", 8, 8))
