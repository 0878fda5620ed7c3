import pytest

from module_harness.syntax.reading import read_block, read_misplaced_block
from tests.syntax.samples import LANGUAGES

# A language, and what stands before the block, before each of its lines, and after it.
STYLES = [
    ("python", '"""\n', "", '"""\ndef a(): ...\n'),
    ("python", "", "# ", "\ndef a(): ...\n"),
    ("typescript", "/**\n", " * ", " */\nexport const a = 1;\n"),
    ("go", "", "// ", "package m\n"),
    ("rust", "", "//! ", "\npub fn a() {}\n"),
    ("bash", "#!/bin/sh\n", "# ", "\na() { :; }\n"),
    ("yaml", "", "# ", "\na: 1\n"),
    ("css", "/*\n", " * ", " */\na {}\n"),
]
OURS = "<<<<<<< HEAD"
BASE = "||||||| base"
DIVIDER = "======="
THEIRS = ">>>>>>> topic"
TOP = ["# Module: m", "## Spec"]
BLOCKS = {
    "in the middle": [*TOP, OURS, "- one", DIVIDER, "- two", THEIRS, "## Evals"],
    "diff3": [*TOP, OURS, "- one", BASE, "- none", DIVIDER, "- two", THEIRS, "## Evals"],
    "at the first line": [OURS, "# Module: m", DIVIDER, "# Module: n", THEIRS, "## Spec"],
    "at the end, one side empty": [*TOP, "- one", OURS, DIVIDER, "- two", THEIRS],
    "half resolved": [*TOP, "- one", THEIRS, "- two"],
}


def file_of(style, lines):
    _, above, gutter, below = style
    marked = [line if line in (OURS, BASE, DIVIDER, THEIRS) else gutter + line for line in lines]
    return above + "\n".join(marked) + "\n" + below


def block_of(text, language):
    return read_block(text.encode(), LANGUAGES.named(language))[0]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("lines", BLOCKS.values(), ids=BLOCKS)
@pytest.mark.parametrize("style", STYLES, ids=[style[0] for style in STYLES])
def test_conflict_in_a_block_is_a_problem(style, lines, line_end):
    text = file_of(style, lines).replace("\n", line_end)
    block = block_of(text, style[0])
    (problem,) = block.problems
    assert (block.has_conflict, block.is_harness, block.module) == (True, True, "m")
    assert "resolve the merge" in problem.message
    assert text.splitlines()[problem.line - 1] in (OURS, THEIRS)
    assert read_misplaced_block(text.encode(), LANGUAGES.named(style[0])) is None


@pytest.mark.parametrize(
    ("ours", "theirs", "rest"),
    [
        ('"""# Module: m\n', '"""# Module: n\n', '## Spec\n"""\n'),
        ("import os\n", '"""# Module: m\n## Spec\n"""\n', "def a(): ...\n"),
    ],
)
def test_conflict_may_start_above_the_comment(ours, theirs, rest):
    block = block_of(f"{OURS}\n{ours}{DIVIDER}\n{theirs}{THEIRS}\n{rest}", "python")
    assert (block.has_conflict, block.module) == (True, "m")


@pytest.mark.parametrize(
    "text",
    [
        f'{OURS}\n# 2025\n{DIVIDER}\n# 2026\n{THEIRS}\n"""# Module: m\n## Spec\n"""\n',
        f'"""# Module: m\n## Spec\n"""\n{OURS}\na = 1\n{DIVIDER}\na = 2\n{THEIRS}\n',
        f'"""Summary\n{DIVIDER}\n# Module: m\n## Spec\n>>>>>>>\n"""\n',
    ],
)
def test_conflict_elsewhere_leaves_the_block_sound(text):
    block = block_of(text, "python")
    assert (block.has_conflict, block.module, block.problems) == (False, "m", ())


def test_entries_keep_their_lines():
    text = file_of(STYLES[4], [*TOP, OURS, "- one", DIVIDER, "- two", THEIRS, "- last"])
    block = block_of(text, "rust")
    assert [(entry.text, entry.line) for entry in block.entries("spec")] == [("one", 4), ("last", 8)]
    assert [text[line.start : line.end] for line in block.comment.lines] == [*TOP, "- one", "- last"]
