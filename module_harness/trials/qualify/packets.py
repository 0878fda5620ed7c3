"""# Module: trials.qualify.packets

Exports the blind sheets that the expert fills in.

## Spec
- `export_packet(study, delimiter, afresh)` writes the next sheet that the expert should fill in, with a copy of each
  fixture and a page of instructions, and gives a `Packet`. With `afresh` it is an empty baseline.

## Agentic Contracts
- While any case lacks the expert's own answer, `export_packet` writes only the baseline, and reads no record.
- `export_packet` shows no case's kind, note or trigger, and no baseline in the rating sheet. Rows are in the order of
  their hashes.
- `export_packet` carries over the answers that still count, unless `afresh`. Each export is a new folder, so none
  overwrites a filled sheet.

## Evals
- baseline_reveals_nothing_of_the_agent: export before and after a run → the same bytes
- filled_packets_lead_to_a_verdict: baseline, then ratings, filled in and saved back → pass
- export_never_overwrites_a_filled_sheet: sheet filled in place, second export → the first is intact
"""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from itertools import count
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.evidence import RECORDED, read_records
from module_harness.trials.qualify.hashes import answer_fingerprint
from module_harness.trials.qualify.labels import as_cells, read_labels, read_ratings
from module_harness.trials.qualify.records import VERSION, Label
from module_harness.trials.qualify.sheets import write_sheet
from module_harness.trials.qualify.staging import PACKETS
from module_harness.trials.qualify.study import Study

_COLUMNS = {
    "baseline": "case fixture choices route rationale evidence also_acceptable labelled_by fixture_hash version",
    "ratings": "case fixture agent_route agent_rationale agent_citations rating citations_verified "
    "same_evidence missed_rule labelled_by fixture_hash answer_hash version",
}
_LONGEST_INLINE = 200


@dataclass(frozen=True)
class Packet:
    """A sheet that was exported."""

    stage: str
    sheet: str
    save_as: str
    rows: int
    to_fill: int


def export_packet(study: Study, delimiter: str, afresh: bool) -> Packet:
    study.require_cases()
    labels = {} if afresh else read_labels(study).current
    if len(labels) < len(study.cases):
        return _export_baseline(study, labels, delimiter)
    return _export_ratings(study, delimiter)


def _export_baseline(study: Study, labels: Mapping[str, Label], delimiter: str) -> Packet:
    choices = " / ".join(study.workflow.routes)
    rows = {name: {"choices": choices} for name in study.cases}
    for name, label in labels.items():
        rows[name] |= as_cells(label)
    blank = len(study.cases) - len(labels)
    return _write(study, "baseline", "expert.csv", rows, blank, delimiter)


def _export_ratings(study: Study, delimiter: str) -> Packet:
    records = read_records(study, study.folder / RECORDED)
    decisions = {name: record.decision for name, record in records.items() if record.decision}
    if not decisions:
        raise HarnessError(f"the baseline is complete, and there is no answer to rate: `qualify run {study.folder}`")
    ratings = read_ratings(study, records).current
    rows = {}
    blank = 0
    for name, decision in decisions.items():
        citations = [f"({number}) {text}" for number, text in enumerate(decision.citations, 1)]
        row = as_cells(ratings[name]) if name in ratings else {}
        row |= {
            "agent_route": decision.route,
            "agent_rationale": decision.rationale,
            "agent_citations": "\n".join(citations),
            "answer_hash": answer_fingerprint(decision),
        }
        if not citations:
            row["citations_verified"] = "0"
        if not (row.get("rating") and row.get("citations_verified")):
            blank += 1
        rows[name] = row
    return _write(study, "ratings", "ratings.csv", rows, blank, delimiter)


def _write(
    study: Study, stage: str, sheet: str, rows: Mapping[str, dict[str, str]], blank: int, delimiter: str
) -> Packet:
    candidates = (study.folder / PACKETS / f"{stage}-{number}" for number in count(1))
    folder = next(path for path in candidates if not path.exists())
    folder.mkdir(parents=True)
    shown = []
    for name in sorted(rows, key=study.hashes.__getitem__):
        fixture = study.write_fixture(study.cases[name], folder / "fixtures", name)
        binding = {"case": name, "fixture_hash": study.hashes[name], "version": str(VERSION)}
        shown.append(rows[name] | binding | {"fixture": _fixture_cell(fixture)})
    (folder / sheet).write_bytes(write_sheet(_COLUMNS[stage].split(), shown, delimiter))
    instructions = files(__package__) / "templates" / f"{stage}.txt"
    (folder / "README.txt").write_bytes(instructions.read_bytes())
    return Packet(stage, str(folder / sheet), str(study.folder / sheet), len(shown), blank)


def _fixture_cell(path: Path) -> str:
    is_short = path.suffix in (".json", ".txt") and path.is_file() and path.stat().st_size <= _LONGEST_INLINE
    if not is_short:
        return f"fixtures/{path.name}"
    words = path.read_text("utf-8", "replace").split()
    return f"fixtures/{path.name}: {' '.join(words)}"
