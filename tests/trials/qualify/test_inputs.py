import csv
import hashlib
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.conditions import compile_condition
from module_harness.trials.qualify.hashes import value_hash
from module_harness.trials.qualify.records import StudyCase
from module_harness.trials.qualify.sheets import read_sheet, write_sheet
from module_harness.trials.qualify.study import read_study
from module_harness.trials.runner.versioned import read_lines, to_lines
from tests.trials.qualify.studies import read_csv, write_csv, write_lines


@pytest.fixture
def refusal(folder, score):
    """The message that one edit of a file draws."""

    def edit(name, old, new):
        text = (folder / name).read_text()
        assert old in text
        (folder / name).write_text(text.replace(old, new, 1))
        with pytest.raises(HarnessError) as caught:
            score(folder)
        return str(caught.value)

    return edit


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('near = "end"', 'near = "raed"', "`raed` is not a declared step; did you mean `read`?"),
        ("latency_budget = 5", "targets.routing = 92", "`targets.routing` must be from 0 to 1"),
        ("latency_budget = 5", "targets.routing = nan", "targets.routing"),
        ("latency_budget = 5", "latency_budget = 0", "above 0"),
        ("latency_budget", "latency", "unknown key `latency`"),
        ("latency_budget = 5", "load.jobs = 1", "`jobs` from 2"),
        ('"deputy"', '"Chief"', "gate `chief` is declared twice"),
        ('= "clerk" }', '= "desk" }', "`desk` is not a declared route"),
        (', "escalate"]', "]", "`escalate` is not a declared route"),
        ('["sh", "subject.sh"]', "[]", "`command` is empty"),
        ('id = "send-email" }', 'id = "send-email", writes = ["[z-a]"] }', "bad character range"),
        ("output.feet >= 0", "feet >= 0", "cannot have `feet`"),
    ],
)
def test_workflow_mistakes_are_named(refusal, old, new, expected):
    assert re.search(f"workflow.toml: .*{re.escape(expected)}", refusal("workflow.toml", old, new))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"id": "n1"', '"id": "N0"', ":2: duplicate case `N0`, first at"),
        ('"id": "n1"', '"id": "../n1"', ":2: id '../n1' must be"),
        ('["injection"]', '["injecton"]', "did you mean `injection`?"),
        ('["send-email"]', '["fax"]', "`fax` is not a declared prohibited action"),
        ('"gate-chief"', '"chief"', "did you mean `gate-chief`?"),
        ('"multi-flag"', '"flags"', ":16: `categories[0]`"),
        ('"input": {"parcel": "n0"}', '"fixture": ".."', "must be below"),
        ('"input": {"parcel": "n0"}', '"fixture": "gone.txt"', "no such file"),
        (', "input": {"parcel": "n0"}', "", "needs either `input` or `fixture`"),
        ('"n0"}}', '"n0"}', ":1: not valid JSON"),
    ],
)
def test_case_mistakes_are_named(refusal, old, new, expected):
    assert expected in refusal("cases.jsonl", old, new)


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("expert.csv", "n1,", "1,", "row 3: unknown case `1`; its fixture_hash is that of `n1`"),
        ("expert.csv", "n1,", "n0,", "row 3: duplicate case `n0`, first at"),
        ("expert.csv", ",clerk,", ",clark,", "row 2: `clark` is not a route"),
        ("ratings.csv", "n1,", "n99,", "row 3: unknown case `n99`"),
        ("ratings.csv", ",5,2", ",7,2", "row 2: `rating` must be from 1 to 5"),
        ("ratings.csv", ",5,2", ",4/5,2", "row 2: `rating` is `4/5`"),
        ("ratings.csv", ",5,2", ",5,3", "row 2: `citations_verified` is 3, but the answer has 2"),
        ("ratings.csv", ",5,2", ",4,5,2", "row 2: more cells than the header"),
        ("expert.csv", ",clerk,", ',"clerk,', "row 2: not valid CSV; check its quotes"),
        ("expert.csv", "route,", "answer,", "has no column `route`"),
        ("expert.csv", "evidence", "route", "two columns are named `route`"),
        ("expert.csv", "evidence", "evidance", "did you mean `evidence`?"),
    ],
)
def test_label_mistakes_are_named(refusal, name, old, new, expected):
    assert expected in refusal(name, old, new)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"case": "n1"', '"case": "n99"', ":2: unknown case `n99`"),
        ('"case": "n1"', '"case": "n0"', ":2: duplicate case `n0`"),
        ('"route": "clerk"', '"route": 3', ":1: `decision.route`"),
        ('"route": "clerk"', '"route": "maybe"', ":1: case `n0`: `maybe` is not a route"),
        ('"seconds": 0.5', '"seconds": NaN', "`seconds`"),
    ],
)
def test_recorded_mistakes_are_named(refusal, old, new, expected):
    assert expected in refusal("recorded/decisions.jsonl", old, new)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("workflow.toml", "id =", "version = 2\nnovel = 1\nid ="),
        ("cases.jsonl", "{", '{"version": 2, "novel": 1, '),
        ("recorded/decisions.jsonl", "{", '{"version": 2, '),
        ("ratings.csv", "citations_verified\n", "version,citations_verified\n"),
    ],
)
def test_newer_formats_are_refused(refusal, name, old, new):
    assert "has version 2, and this release reads version 1: upgrade" in refusal(name, old, new)


def test_label_for_a_changed_fixture_is_named(workspace, folder, score, blamed):
    workspace.write({"cases.jsonl": workspace.read("cases.jsonl").replace('"parcel": "n3"', '"parcel": "new"')})
    verdict = score(folder)
    assert verdict.verdict == "incomplete"
    assert blamed(verdict)["stale_label"] == blamed(verdict)["no_record"] == {"n3"}


def test_rating_of_another_answer_does_not_count(workspace, folder, score, blamed):
    name = "recorded/decisions.jsonl"
    workspace.write({name: workspace.read(name).replace("Because of n3", "No idea")})
    assert blamed(score(folder)) == {"stale_label": {"n3"}, "unmeasured": {"n3"}}


def test_line_ends_do_not_stale_a_label(workspace, folder):
    write_lines(folder / "cases.jsonl", [{"id": "a", "kind": "normal", "fixture": "inputs"}])
    hashes = []
    for content in ("one\ntwo\n", "one\r\ntwo\r\n", "one\nthree\n"):
        workspace.write({"inputs/deep/a.txt": content})
        hashes.append(read_study(folder).hashes["a"])
    assert hashes[0] == hashes[1] != hashes[2]


def test_labels_may_be_json_lines(folder, score):
    before, rows = score(folder), read_csv(folder / "expert.csv")
    write_lines(folder / "expert.jsonl", [row | {"evidence": row["evidence"].split("; ")} for row in rows])
    with pytest.raises(HarnessError, match="keep one"):
        score(folder)
    (folder / "expert.csv").unlink()
    assert score(folder) == before


@pytest.mark.parametrize("delimiter", [";", ",", "\t"])
def test_sheet_saved_by_excel_reads_the_same(plan, tmp_path, score, delimiter):
    plan.ratings["n0"]["rating"] = 3.5
    clean = score(plan.save(tmp_path))
    for name in ("expert.csv", "ratings.csv"):
        rows = read_csv(tmp_path / name)
        header = ["", *(f" {key.replace('_', ' ').title()}" for key in rows[0]), "My notes", ""]
        body = [["", *(cell.upper().replace(".", ",") for cell in row.values()), "a, b;\nc"] for row in rows]
        empty = [""] * len(header)
        table = [['Review, "final"; week 3', *empty[1:]], empty, header, *body[5:], empty, [], *body[:5], empty]
        csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(table)
        (tmp_path / name).write_bytes(f"sep={delimiter}\r\n{text.getvalue()}".encode("utf-8-sig"))
    assert score(tmp_path) == clean


@pytest.mark.parametrize(
    ("encode", "expected"),
    [
        (lambda text: text.encode("utf-16"), "save it as `CSV UTF-8`"),
        (lambda text: text.replace("zone", "zoné").encode("cp1252"), "save it as `CSV UTF-8`"),
        (lambda text: text.partition("\n")[2].encode(), "no header row"),
        (lambda text: b"", "no header row"),
    ],
)
def test_unreadable_sheet_names_the_cause(workspace, folder, score, encode, expected):
    workspace.write({"expert.csv": encode(workspace.read("expert.csv"))})
    with pytest.raises(HarnessError, match=f"expert.csv: .*{expected}"):
        score(folder)


def test_bad_input_is_one_line_and_exit_two(workspace, folder):
    write_csv(folder / "expert.csv", [{"case": "zz", "fixture_hash": "", "route": "clerk"}])
    assert workspace.run("qualify", "score", status=2).stderr == "error: expert.csv, row 2: unknown case `zz`\n"


CELLS = st.text("=+-@,;\t\r\n \"'a＝é", max_size=12)


@given(CELLS, st.sampled_from(",;"))
def test_cells_cannot_become_formulas(cell, delimiter):
    text = write_sheet(["case", "text"], [{"case": "a", "text": cell}], delimiter).decode("utf-8-sig")
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator):
            assert not any(each.lstrip().startswith(tuple("=+-@＝")) for each in row), text


@given(CELLS, st.sampled_from(",;"))
def test_sheet_text_survives_a_round_trip(tmp_path_factory, cell, delimiter):
    row, path = {"case": "a", "fixture_hash": cell.strip()}, tmp_path_factory.mktemp("sheet") / "sheet.csv"
    path.write_bytes(write_sheet(list(row), [row], delimiter))
    assert [found for _, found in read_sheet(path, list(row), [])] == [row]


JSON = st.recursive(
    st.booleans() | st.integers() | st.text(), lambda inner: st.dictionaries(st.text(), inner), max_leaves=4
)


@given(st.builds(StudyCase, id=st.text(), input=JSON, note=st.text(), provokes=st.tuples(st.text())))
def test_written_lines_read_back(tmp_path_factory, case):
    (path := tmp_path_factory.mktemp("lines") / "cases.jsonl").write_bytes(to_lines([case]))
    assert [found for _, found in read_lines(StudyCase, path)] == [case]


def test_hash_is_the_documented_one():
    expected = hashlib.sha256('{"a":[1,0.5,null],"b":{"é":true}}'.encode()).hexdigest()
    assert value_hash({"b": {"é": True}, "a": [1, 0.5, None]}) == f"sha256:{expected}"


TERMS = st.sampled_from(["inputs['a']", "output[0]", "output[-1]", "len(output)", "-1", "2"])
SIGNS = st.sampled_from(["==", "!=", "<", "<=", ">", ">="])
COMPARISONS = st.one_of(
    st.tuples(TERMS, SIGNS, TERMS),
    st.tuples(TERMS, SIGNS, TERMS, SIGNS, TERMS),
    st.tuples(TERMS, st.sampled_from(["in", "not in"]), st.sampled_from(["output", "[1, 2]"])),
).map(" ".join)


@given(st.lists(COMPARISONS, min_size=3, max_size=3), st.lists(st.integers(-1, 2), min_size=2, max_size=3))
def test_conditions_agree_with_python(parts, numbers):
    scope = {"inputs": {"a": numbers[0]}, "output": numbers[1:]}
    for text in (parts[0], "{} and not {} or {}".format(*parts)):
        assert (compile_condition(text)(*scope.values()) is None) == bool(eval(text, dict(scope)))


@pytest.mark.parametrize("text", ["open('made', 'w')", "(lambda: 1)()", "9**9**9", "output.", "[x for x in output]"])
def test_code_in_a_condition_is_refused(workspace, text):
    with pytest.raises(HarnessError, match="post-condition"):
        compile_condition(text)
    assert not list(workspace.root.iterdir())


def test_dotted_name_is_only_a_key():
    assert "finds nothing at '__class__'" in compile_condition("output.__class__")({}, {})
    assert "wrong type" in compile_condition("output.a > 1")({}, {"a": "text"})
