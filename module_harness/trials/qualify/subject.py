"""# Module: trials.qualify.subject

## Spec
- `try_case(study, stage, case, name)` runs the subject on one fixture and gives an `Attempt`: the record, what
  the subject put in its provenance store and review log, and the runner's `CaseOutcome`.

## Agentic Contracts
- The subject learns nothing of a case but its fixture: the id and kind could give the answer away, so the
  case is added to the stores' lines afterwards.
- A crash, a timeout or a malformed decision is a record with an `error`, never an exception.
- A workflow that declares no steps is one step, and its provenance and review events are written here.

## Evals
- crashed_case_stays_in_the_denominator: crash, hang, malformed decision → each named, and counted as wrong
- subject_that_only_prints_can_qualify: no steps, fixture on stdin → pass, with the runner's provenance
"""

import json
import sys
from dataclasses import asdict, dataclass, replace
from typing import Any
from uuid import uuid4

from pathspec import GitIgnoreSpec

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.hashes import value_hash
from module_harness.trials.qualify.provenance import whole_step
from module_harness.trials.qualify.records import CaseRecord, Decision, Provenance, Reference, ReviewEvent, StudyCase
from module_harness.trials.qualify.staging import Stage
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.workflow import Workflow
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.changed_files import FolderState
from module_harness.trials.runner.placeholders import as_variables, fill
from module_harness.trials.runner.steps import CaseOutcome, Limits, last_line
from module_harness.trials.runner.versioned import read_value

_WITH_STDIN = ("sh", "-c", 'input=$1; shift; exec "$@" < "$input"', "sh")
_LONGEST_ERROR = 300


@dataclass(frozen=True)
class Attempt:
    record: CaseRecord
    provenance: list[dict[str, Any]]
    events: list[dict[str, Any]]
    outcome: CaseOutcome


def try_case(study: Study, stage: Stage, case: StudyCase, name: str) -> Attempt:
    workflow, case_folder = study.workflow, stage.case_folder(name)
    try:
        watched = [action for action in workflow.prohibited if action.writes]
        before = FolderState(case_folder.work / stage.home) if watched else None
        outcome = _launch(study, stage, case, case_folder)
        changed = stage.changed_files(before) if before else []
        observed = tuple(a.id for a in watched if any(GitIgnoreSpec.from_lines(a.writes).match_files(changed)))
        stores = [_store(case_folder, store, case) for store in ("provenance", "events")]
    finally:
        case_folder.remove()
    seconds = round(outcome.last.seconds, 4)
    record = CaseRecord(case.id, study.hashes[case.id], seconds=seconds, observed_actions=observed)
    try:
        decision = _decision(workflow, outcome)
    except HarnessError as error:
        return Attempt(replace(record, error=str(error)[:_LONGEST_ERROR]), [], [], outcome)
    record = replace(record, decision=decision)
    provenance, events = stores if workflow.step else _witnessed(workflow, record, decision)
    return Attempt(record, provenance, events, outcome)


def _launch(study: Study, stage: Stage, case: StudyCase, case_folder: CaseFolder) -> CaseOutcome:
    fixture = study.write_fixture(case, case_folder.scratch, "fixture")
    paths = {
        "fixture": case_folder.inside(fixture),
        **{store: case_folder.inside(case_folder.scratch / f"{store}.jsonl") for store in ("provenance", "events")},
    }
    values = paths | {"python": sys.executable}
    command = [fill(word, values) for word in study.workflow.command]
    if fixture.is_file():
        command = [*_WITH_STDIN, paths["fixture"], *command]
    env = as_variables(paths | {"workflow": study.workflow.id})
    return case_folder.run(command, env=env, cwd=stage.home, limits=Limits(seconds=study.workflow.max_time))


def _decision(workflow: Workflow, outcome: CaseOutcome) -> Decision:
    last = outcome.last
    if outcome.reason:
        raise HarnessError(f"{outcome.reason}: {outcome.message}")
    if last.status:
        raise HarnessError(f"exit {last.status}: {last_line(last.stderr)}".removesuffix(": "))
    text = last.stdout.decode("utf-8-sig", "replace").strip()
    if not text or last.truncated:
        raise HarnessError(f"malformed decision: {'too much was' if text else 'nothing was'} printed")
    # Log lines may come first; the decision starts at the last `{` in the first column.
    decision = read_value(Decision, text[text.rfind("\n{") + 1 :], "malformed decision")
    workflow.known_route(decision.route, "malformed decision")
    return decision


def _store(case_folder: CaseFolder, store: str, case: StudyCase) -> list[dict[str, Any]]:
    lines = (case_folder.read(case_folder.scratch / f"{store}.jsonl") or b"").splitlines()
    return [_as_object(line) | {"case": case.id} for line in lines if line.strip()]


def _as_object(line: bytes) -> dict[str, Any]:
    """A line that is no JSON object is kept in a form that the audit will name."""
    try:
        return {**json.loads(line)}
    except (ValueError, TypeError, RecursionError):
        return {"not_json": line[:_LONGEST_ERROR].decode(errors="replace")}


def _witnessed(workflow: Workflow, record: CaseRecord, decision: Decision) -> list[list[dict[str, Any]]]:
    step, gate = whole_step(workflow, record, decision), decision.gate
    correlation = ((gate and gate.correlation_id) or str(uuid4())) if workflow.fires(decision) else None
    hashes = Reference(value_hash(step.inputs_used)), Reference(value_hash(step.output_produced))
    entry = Provenance(
        workflow.id, step.step_id, *hashes, step.branch_taken, step.decision_origin, correlation, case=record.case
    )
    events = [ReviewEvent(gate.id if gate else "", correlation, case=record.case)] if correlation else []
    return [[asdict(entry)], [asdict(event) for event in events]]
