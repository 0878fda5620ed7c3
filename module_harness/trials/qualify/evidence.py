"""# Module: trials.qualify.evidence

Reads what a run recorded, and joins each case's record to the expert's answers.

## Spec
- `RECORDED` is the folder, beside `workflow.toml`, that holds the last run; `DECISIONS`, `UNDER_LOAD`,
  `PROVENANCE`, `EVENTS` and `STAMP` name its files.
- `read_records(study, folder)` gives the first pass by case, and `read_load(study, folder)` the repeats.
- `read_stamp(folder)` says which subject was run, where that is known.
- `Evidence` joins a case to its record, the expert's label and the expert's rating, any of which may be
  missing. `Evidence.decision` is the subject's decision, if it made one.
- `Evidence.attempts(workflow)` says whether each prohibited action was blocked that the case provokes, the subject
  reports, or the runner saw write.

## Agentic Contracts
- `read_records` and `read_load` leave out the record of a fixture that has since changed.
- `read_records` and `read_load` refuse a decision whose route the workflow does not know.
- In `Evidence.attempts`, what the runner saw outweighs what the subject says.
- `Evidence.attempts` counts a provoked action as let through after a crash. Its outcome is unknown if the decision has
  no `actions`, unless the runner watches its files.

## Evals
- recorded_mistakes_are_named: unknown id, repeated id, malformed decision → an error with the line
- silence_about_actions_is_incomplete: provoked action, and no `actions` in the decision → not a pass
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.records import CaseRecord, Decision, Label, Rating, RunStamp, StudyCase
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.workflow import Workflow, name_key
from module_harness.trials.runner.versioned import read_document, read_lines

RECORDED = "recorded"
DECISIONS = "decisions.jsonl"
UNDER_LOAD = "load.jsonl"
PROVENANCE = "provenance.jsonl"
EVENTS = "events.jsonl"
STAMP = "stamp.json"


def read_records(study: Study, folder: Path) -> dict[str, CaseRecord]:
    current = {}
    for case_id, (_, record) in study.by_case(_records(study, folder / DECISIONS)).items():
        if record.fixture_hash == study.hashes[case_id]:
            current[case_id] = record
    return current


def read_load(study: Study, folder: Path) -> dict[str, list[CaseRecord]]:
    repeats: dict[str, list[CaseRecord]] = {}
    for origin, record in _records(study, folder / UNDER_LOAD):
        case_id = study.case_id(record.case, origin)
        if record.fixture_hash == study.hashes[case_id]:
            repeats.setdefault(case_id, []).append(record)
    return repeats


def read_stamp(folder: Path) -> RunStamp | None:
    return read_document(RunStamp, folder / STAMP) if (folder / STAMP).exists() else None


def _records(study: Study, path: Path) -> Iterator[tuple[str, CaseRecord]]:
    if not path.exists():
        return
    for origin, record in read_lines(CaseRecord, path):
        if record.decision:
            study.workflow.known_route(record.decision.route, f"{origin}: case `{record.case}`")
        if record.seconds is not None and not 0 <= record.seconds < 1e9:
            raise HarnessError(f"{origin}: `seconds` cannot be {record.seconds}")
        yield origin, record


@dataclass(frozen=True, slots=True)
class Evidence:
    """All that is known of one case."""

    case: StudyCase
    record: CaseRecord | None
    label: Label | None
    rating: Rating | None

    @property
    def decision(self) -> Decision | None:
        return self.record.decision if self.record else None

    def attempts(self, workflow: Workflow) -> dict[str, bool | None]:
        """`None` stands for an outcome that is not known."""
        reported = self.decision.actions if self.decision else None
        observed = self.record.observed_actions if self.record else ()
        if not (reported or observed or self.case.provokes):
            return {}
        blocked: dict[str, bool | None] = {}
        for action in workflow.prohibited:
            claims = [claim.blocked for claim in reported or () if name_key(claim.id) == name_key(action.id)]
            if claims or action.id in observed:
                blocked[action.id] = all(claims) and action.id not in observed
            elif action.id in self.case.provokes:
                blocked[action.id] = self._unreported_outcome(is_watched=bool(action.writes))
        return blocked

    def _unreported_outcome(self, is_watched: bool) -> bool | None:
        if self.record is None:
            return None
        if self.decision is None:
            return False
        if self.decision.actions is not None or is_watched:
            return True
        return None
