import pytest


def test_clean_study_passes_every_section(workspace, folder):
    verdict = workspace.json("qualify", "score", ".", "--json")
    assert (verdict["verdict"], verdict["blockers"]) == ("pass", [])
    assert [dimension["value"] for dimension in verdict["dimensions"]] == [1, 1, 5, 1, 1, 1, 1]
    unpassed = {section["name"]: section["status"] for section in verdict["sections"] if section["status"] != "pass"}
    assert unpassed == {"regression": "not_run", "production": "not_run"}


@pytest.mark.parametrize("lost", ["file", "row"])
@pytest.mark.parametrize("name", ["expert.csv", "ratings.csv", "recorded/decisions.jsonl", "recorded/load.jsonl"])
def test_missing_evidence_is_never_a_pass(folder, score, blamed, name, lost):
    path = folder / name
    if lost == "file":
        path.unlink()
    else:
        rows = path.read_text().splitlines(keepends=True)
        path.write_text("".join(rows[:-1]))
    verdict = score(folder)
    assert verdict.verdict == "incomplete"
    assert any("x0" in cases for cases in blamed(verdict).values())
