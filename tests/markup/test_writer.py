from hypothesis import given
from hypothesis import strategies as st

from module_harness import HarnessEval
from tests.markup.blocks import ODD, harness_of, rust, written


def test_unchanged_entries_keep_their_bytes():
    after = written(rust(ODD), spec=("`open` opens, oddly wrapped", "`shut` shuts"))
    assert after == rust(ODD.replace("*   `close` closes", "* `shut` shuts"))


def test_moved_entry_keeps_its_wrapping():
    first, second = "- a\n    b", "- c\n  d"
    assert written(rust(f"## Spec\n{first}\n{second}"), spec=("c d", "a b")) == rust(f"## Spec\n{second}\n{first}")


def test_missing_section_goes_in_its_place():
    after = written(rust("## Spec\n- a\n\n## Evals\n- b"), contracts=("Pure",))
    assert after == rust("## Spec\n- a\n\n## Agentic Contracts\n- Pure\n\n## Evals\n- b")


def test_omitted_key_keeps_the_section():
    rest = "\n\n## Contracts\n- Pure\n\n## Evals\n- b"
    assert written(rust(f"# Module: m\n## Spec\n- a{rest}"), spec=("z",)) == rust(f"# Module: m\n## Spec\n- z{rest}")


ENTRIES = st.lists(
    st.sampled_from(["`open` opens, oddly wrapped", "`close` closes", "new", "new\n- nested"]), max_size=4
)


EVALS = st.lists(st.sampled_from([HarnessEval("opens_twice", "again → same"), HarnessEval("fresh")]), max_size=3)


@given(spec=ENTRIES.map(tuple), contracts=ENTRIES.map(tuple), evals=EVALS.map(tuple))
def test_any_edit_keeps_what_is_not_an_entry(spec, contracts, evals):
    after = written(rust(ODD), spec=spec, contracts=contracts, evals=evals)
    harness = harness_of(after)
    assert (harness.spec, harness.contracts, harness.evals) == (spec, contracts, evals)
    for kept in ("Summary.\n\n# Module:   store", "```text\n- no entry\n```", "## Design\nNotes stay.", "<!-- and so"):
        assert rust(kept).rstrip() in after


def test_stray_backtick_is_no_part_of_the_name():
    assert harness_of(rust("# Module:` store")).module == "store"


def test_opening_sentence_of_a_new_block_is_wrapped():
    update = {"module": "m", "prose": "Reads " + "long " * 30 + "files.", "spec": ("a",)}
    after = written("fn a() {}\n", **update)
    assert max(len(line) for line in after.splitlines()) <= 80
    assert harness_of(after).prose.replace("\n", " ") == update["prose"]
    assert written(after, **update) == after


def test_reworded_entries_stay_in_their_places():
    text = "## Spec\n### Reading\n1. {}\n\n```text\nexample\n```\n2. {}\n\n### Writing\n* {}"
    assert written(rust(text.format("a", "b", "c")), spec=("x", "y", "z")) == rust(text.format("x", "y", "z"))


def test_entry_with_other_spans_keeps_its_lines():
    text = "## Spec\n- [x] `MAX = {}` is\n  the limit.\n\n  It is low."
    assert written(rust(text.format(8)), spec=("`MAX = 9` is the limit. It is low.",)) == rust(text.format(9))
