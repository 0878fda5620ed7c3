"""# Module: trials.qualify.recordings

## Spec
- `RECORDED` is the folder, beside `workflow.toml`, that holds the last run; `DECISIONS`, `UNDER_LOAD`,
  `PROVENANCE`, `EVENTS` and `STAMP` name its files.
- `read_records(study, folder)` gives the first pass by case, and `read_load(study, folder)` the repeats.
- `read_stamp(folder)` says which subject was run, where that is known.

## Agentic Contracts
- A record of a fixture that has since changed is left out: it is no evidence for today's case.
- A decision's route is always one that the workflow declares.

## Evals
- recorded_mistakes_are_named: unknown id, repeated id, malformed decision → exit 2 with the line
"""

from collections.abc import Iterator
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.records import CaseRecord, RunStamp
from module_harness.trials.qualify.study import Study
from module_harness.trials.runner.versioned import read_document, read_lines

RECORDED = "recorded"
DECISIONS = "decisions.jsonl"
UNDER_LOAD = "load.jsonl"
PROVENANCE = "provenance.jsonl"
EVENTS = "events.jsonl"
STAMP = "stamp.json"


def read_records(study: Study, folder: Path) -> dict[str, CaseRecord]:
    indexed = study.by_case(_records(study, folder / DECISIONS)).items()
    return {case_id: record for case_id, (_, record) in indexed if record.fixture_hash == study.hashes[case_id]}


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
    for origin, record in read_lines(CaseRecord, path) if path.exists() else ():
        if record.decision:
            study.workflow.known_route(record.decision.route, f"{origin}: case `{record.case}`")
        if record.seconds is not None and not 0 <= record.seconds < 1e9:
            raise HarnessError(f"{origin}: `seconds` cannot be {record.seconds}")
        yield origin, record
