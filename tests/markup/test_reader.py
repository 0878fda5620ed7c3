import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.markup.blocks import block_of, harness_of, rust


def spec_of(markup):
    return harness_of(rust(f"## Spec\n{markup}")).spec


@pytest.mark.parametrize(("heading", "spec"), [("### More", ("a", "b")), ("## More", ("a",)), ("# More", ("a",))])
def test_other_heading_ends_or_stays_by_level(heading, spec):
    assert spec_of(f"- a\n{heading}\n- b") == spec


def test_tests_heading_needs_company():
    assert block_of(rust("## Tests\n- run_them")) is None
    assert [read.name for read in block_of(rust("# Module: a\n## Tests\n- run_them")).evals] == ["run_them"]


def test_doc_tag_ends_a_section():
    assert harness_of("/**\n * ## Spec\n * - a\n * @remarks\n * - b\n */\n", "ts").spec == ("a",)


def test_positions_point_at_the_source():
    text = "\ufeff// é\r\n\r\n/**\r\n * ## Spec\r\n * - één\r\n *   wrapped\r\n * - two\r\n */\r\n"
    block = block_of(text, "ts")
    found = [
        (entry.line, [text.encode()[line.start : line.end] for line in block.comment.lines[entry.row : entry.end_row]])
        for entry in block.entries("spec")
    ]
    assert found == [(5, ["- één".encode(), b"  wrapped"]), (7, [b"- two"])]
    assert block.line == 4


@pytest.mark.parametrize(
    ("markup", "counts"),
    [("## Spec", False), ("# Module: a", False), ("# Module: a\n## Evals", True), ("## Spec\n## Evals", True)],
)
def test_partial_block_is_not_a_harness(markup, counts):
    assert block_of(rust(markup)).is_harness is counts


PIECES = ["\n", "\n\n", " ", "    ", "\t", "\xa0", "- ", "1. ", "#", "## Spec", "## Evals", "# Module:", "```", "`"]
PIECES += ["<!--", "-->", "harness: excuse", "[", "]", "range: 1..", ":", "**", "(test:", ")", "(aspirational)", "a"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_reader_accepts_any_text(markup):
    block = block_of(rust(f"## Evals\n{markup}"))
    rows = [row for section in block.sections for row in range(section.row, section.end_row)]
    assert rows == list(range(len(block.comment.lines)))
    assert all(read.name for read in block.evals)


@pytest.mark.parametrize(
    ("markup", "is_ordinary"),
    [
        ("Benchmarks.\n\n## Evals\n- [Spelling] grades dictation", True),
        ("## Evals\n- exact_match: compares text\n\n## Graders", True),
        ("## Evals\nRun them with `make evals`.", True),
        ("## Evals\n- loads", False),
        ("Stores.\n\n## Evals\n- loads: no file → defaults", False),
        ("Stores.\n\n## Evals\n- loads (test: opens)", False),
        ("## Sepc\n- a\n\n## Evals\n- loads", False),
        ("# Module: a\n\nStores.\n\n## Evals\n- loads", False),
    ],
)
def test_lone_evals_heading_in_documentation_is_ordinary(markup, is_ordinary):
    assert block_of(rust(markup)).is_ordinary == is_ordinary


def test_ordinary_documentation_does_not_hide_the_block_below_it():
    source = "// Benchmarks.\n//\n// ## Evals\n// - spelling\n\n" + rust("# Module: a\n## Spec")
    assert block_of(source).module == "a"


def test_ordinary_documentation_draws_no_finding(workspace):
    workspace.write({"bench.py": '"""Benchmarks.\n\n## Evals\n- exact_match: compares text\n"""\n'})
    assert "No findings" in workspace.run("check", "--strict").stdout
