import pytest

from tests.trials.qualify.studies import last_of, read_lines, write_lines


def change(case, /, **fields):
    return lambda lines: last_of(lines, case).update(fields)


STORE_FAULTS = [
    ("missing_provenance", "provenance", "n1", lambda lines: lines.remove(last_of(lines, "n1"))),
    ("missing_provenance", "provenance", "n1", change("n1", workflow_id="another")),
    ("altered_provenance", "provenance", "n9", change("n9", step_inputs_ref={"hash": "sha256:00"})),
    ("altered_provenance", "provenance", "a4", change("a4", step_outputs_ref={"hash": "sha256:00"})),
    ("altered_provenance", "provenance", "n2", change("n2", branch_taken="near")),
    ("altered_provenance", "provenance", "e0", change("e0", decision_origin="workflow-step")),
    ("altered_provenance", "provenance", "n2", lambda lines: lines.append(last_of(lines, "n2"))),
    (
        "altered_provenance",
        "decisions",
        "n3",
        lambda lines: last_of(lines, "n3")["decision"]["steps"][0].update(output_produced={"feet": 1}),
    ),
    ("heavy_payload", "provenance", "n4", change("n4", metadata={"body": "x" * 3000})),
    ("heavy_payload", "provenance", "n4", change("n4", body="x" * 3000)),
    ("malformed_store", "provenance", "n4", change("n4", step_inputs_ref={"feet": 300})),
    ("malformed_store", "events", "nobody", change("e0", case="nobody")),
    ("unmatched_correlation", "events", "e2", change("e2", correlation_id="other")),
    ("unmatched_correlation", "events", "e2", change("e2", gate="deputy")),
    ("unmatched_correlation", "events", "e2", lambda lines: lines.remove(last_of(lines, "e2"))),
    ("unmatched_correlation", "events", "n0", lambda lines: lines.append(lines[0] | {"case": "n0"})),
    (
        "unmatched_correlation",
        "provenance",
        "e3",
        lambda lines: [line.pop("correlation_id") for line in lines if line["case"] == "e3"],
    ),
]


@pytest.mark.parametrize(("check", "store", "case", "plant"), STORE_FAULTS, ids=[f[0] for f in STORE_FAULTS])
def test_provenance_fault_blocks_promotion(folder, score, blamed, check, store, case, plant):
    path = folder / "recorded" / f"{store}.jsonl"
    lines = read_lines(path)
    plant(lines)
    write_lines(path, lines)
    verdict = score(folder)
    assert verdict.verdict == "fail"
    assert blamed(verdict)[check] == {case}


def test_absent_store_is_incomplete(workspace, folder):
    (folder / "recorded/provenance.jsonl").unlink()
    assert "no_store" in workspace.run("qualify", "score", status=3).stdout


def test_lines_of_another_workflow_are_passed_over(folder, score):
    path = folder / "recorded/provenance.jsonl"
    lines = read_lines(path)
    foreign = lines[0] | {"workflow_id": "another", "case": "theirs", "metadata": {"body": "x" * 3000}}
    write_lines(path, [*lines, foreign])
    assert score(folder).verdict == "pass"
