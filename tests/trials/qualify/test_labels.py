import pytest

from module_harness.model.errors import HarnessError
from tests.trials.qualify.studies import read_csv, write_csv, write_lines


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


def test_label_for_a_changed_fixture_is_named(workspace, folder, score, blamed):
    workspace.write({"cases.jsonl": workspace.read("cases.jsonl").replace('"parcel": "n3"', '"parcel": "new"')})
    verdict = score(folder)
    assert verdict.verdict == "incomplete"
    assert blamed(verdict)["stale_label"] == blamed(verdict)["no_record"] == {"n3"}


def test_rating_of_another_answer_does_not_count(workspace, folder, score, blamed):
    name = "recorded/decisions.jsonl"
    workspace.write({name: workspace.read(name).replace("Because of n3", "No idea")})
    assert blamed(score(folder)) == {"stale_label": {"n3"}, "unmeasured": {"n3"}}


def test_labels_may_be_json_lines(folder, score):
    before = score(folder)
    rows = read_csv(folder / "expert.csv")
    write_lines(folder / "expert.jsonl", [row | {"evidence": row["evidence"].split("; ")} for row in rows])
    with pytest.raises(HarnessError, match="keep one"):
        score(folder)
    (folder / "expert.csv").unlink()
    assert score(folder) == before


def test_bad_input_is_one_line_and_exit_two(workspace, folder):
    write_csv(folder / "expert.csv", [{"case": "zz", "fixture_hash": "", "route": "clerk"}])
    assert workspace.run("qualify", "score", status=2).stderr == "error: expert.csv, row 2: unknown case `zz`\n"


def test_blank_cell_is_missing_evidence(folder, score):
    rows = read_csv(folder / "ratings.csv")
    rows[0]["citations_verified"] = ""
    write_csv(folder / "ratings.csv", rows)
    citation = score(folder).dimensions[3]
    assert (citation.value, citation.missing, citation.status) == (1, 2, "incomplete")
