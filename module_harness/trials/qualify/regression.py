"""# Module: trials.qualify.regression

## Spec
- `earlier_grades(study, labels, against)` reads the cases of a saved verdict, or grades an earlier run's
  records, which are named by their folder or by the run's id.
- `check_regressions(earlier, now)` finds each case that passed and now fails, or that is gone.

## Agentic Contracts
- A case is compared only while its fixture is the same. If no earlier pass can be compared, that is an error:
  a comparison of nothing must not pass.

## Evals
- case_that_used_to_pass_blocks: one new miss within the targets → pass alone, fail against the earlier run
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.grading import grade
from module_harness.trials.qualify.labels import Answers
from module_harness.trials.qualify.objections import Objection
from module_harness.trials.qualify.recordings import DECISIONS, RECORDED
from module_harness.trials.qualify.records import CaseRecord, Label, StudyCase
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.verdict import CaseGrade, Qualification
from module_harness.trials.runner.project_copy import RUNS
from module_harness.trials.runner.versioned import read_document, read_lines
from module_harness.workspace.root import find_root


def earlier_grades(study: Study, labels: Answers[Label], against: Path) -> Sequence[CaseGrade]:
    run = Path(find_root(str(study.folder)), RUNS, against)
    folders = [path for path in (against, against / RECORDED, run / RECORDED) if (path / DECISIONS).is_file()]
    if folders:
        grades = grade(_with_dropped_cases(study, folders[0]), folders[0], labels).cases
    elif against.is_file():
        grades = read_document(Qualification, against).cases
    else:
        raise HarnessError(f"--against {against}: not a saved verdict, a folder of records or a run's id")
    if not any(case.status == "pass" and study.hashes.get(case.id) == case.fixture_hash for case in grades):
        raise HarnessError(f"--against {against}: none of today's cases passed there, so none can regress")
    return grades


def _with_dropped_cases(study: Study, folder: Path) -> Study:
    hashes = {record.case: record.fixture_hash for _, record in read_lines(CaseRecord, folder / DECISIONS)}
    cases = {name: StudyCase(name, "normal") for name in hashes}
    return replace(study, cases=cases | study.cases, hashes=hashes | study.hashes)


def check_regressions(earlier: Sequence[CaseGrade], now: Sequence[CaseGrade]) -> Iterator[Objection]:
    current = {case.id: case for case in now}
    for before in earlier:
        after = current.get(before.id)
        if not after:
            yield Objection("regression", "dropped_case", before.id, "it is not in cases.jsonl")
        elif (before.status, after.status) == ("pass", "fail") and before.fixture_hash == after.fixture_hash:
            yield Objection("regression", "regression", after.id, after.faults[0])
