"""# Module: project.resting

Finds the claims that a change to a file could break.

## Spec
- `claims_on(assessment, path)` are the entries whose record has evidence in that file, those with cited evidence first.
  The entries of excluded files are left out.
- `resting_on_moved_files(ledger)` has the `Resting` of each file that has taken over evidence from one that is gone.

## Agentic Contracts
- `claims_on` still lists an entry that has been reworded since, with the evidence of the one that it replaced.
- `claims_on` follows the evidence of a file that is gone. A definition that has left a file which stays is found under
  its new path only after the next `confirm`.

## Evals
- claims_on_a_file_name_their_definitions: cited constant in another file → the entry, and that constant's lines
- reworded_claim_still_rests_on_its_evidence: entry reworded and not confirmed → listed as unreviewed
- claims_follow_a_renamed_file: evidence's file renamed → its entries, under the new name
"""

from collections.abc import Iterable

from module_harness.claims.entries import WrittenEntry
from module_harness.claims.ledger import EntryState, Ledger
from module_harness.claims.units import Ref
from module_harness.model.resting import RestingClaim, RestingPlace
from module_harness.project.assess import Assessment
from module_harness.workspace.settings import matching

Resting = dict[str, dict[str, set[str]]]
"""The names in one file that entries rest on, by the file that an entry is on record under and by its id."""


def claims_on(assessment: Assessment, path: str) -> list[RestingClaim]:
    ledger = assessment.ledger
    seen = resting_on_moved_files(ledger).get(path, {})
    for entry_file, entries in ledger.record.card(ledger.moved_files.get(path, path)).seen.items():
        for entry_id, definitions in entries.items():
            seen.setdefault(entry_file, {}).setdefault(entry_id, set()).update(definitions)
    excluded = matching(assessment.settings.exclude, [ledger.new_paths.get(file, file) for file in seen])
    files = {}
    for recorded_file in seen:
        file = ledger.new_paths.get(recorded_file, recorded_file)
        if file not in excluded:
            files[file] = recorded_file
    unsettled = ledger.unsettled(files.__contains__)
    claims = []
    for file, recorded_file in files.items():
        recorded = ledger.record.card(recorded_file).entries
        for recorded_id, entry, state in _entries(ledger, file, is_settled=file not in unsettled):
            names = seen[recorded_file].get(recorded_id)
            if names and recorded_id in recorded:
                is_cited = recorded[recorded_id].is_cited
                places = _places(ledger, path, names)
                claims.append(RestingClaim(assessment.prefix + file, entry.line, entry.text, state, is_cited, places))
    claims.sort(key=lambda claim: (not claim.cited, claim.file, claim.line))
    return claims


def resting_on_moved_files(ledger: Ledger) -> dict[str, Resting]:
    record = ledger.record
    entry_files: set[str] = set()
    for gone_file in record.files.difference(ledger.snapshot.tree.present(record.files)):
        entry_files.update(record.card(gone_file).seen)
    found: dict[str, Resting] = {}
    for file in sorted(entry_files):
        as_written = record.entries(file)
        for entry_id, followed in ledger.recorded(ledger.new_paths.get(file, file)).items():
            for ref in followed.evidence.keys() - as_written[entry_id].evidence.keys():
                resting = found.setdefault(ref.file, {})
                resting.setdefault(file, {}).setdefault(entry_id, set()).add(ref.name)
    return found


def _entries(ledger: Ledger, file: str, *, is_settled: bool) -> list[tuple[str, WrittenEntry, EntryState]]:
    """Each with the id that its evidence is on record under."""
    if is_settled:
        # To judge them would read all of their evidence, in any number of files.
        return [(entry.id, entry, "confirmed") for entry in ledger.entries(file)]
    found = []
    for standing in ledger.standings(file):
        entry = standing.entry
        recorded_id = ledger.predecessors(file).get(entry.id, entry.id)
        found.append((recorded_id, entry, standing.state))
    return found


def _places(ledger: Ledger, path: str, names: Iterable[str]) -> tuple[RestingPlace, ...]:
    places = []
    for name in names:
        unit = ledger.codebase.unit(Ref(path, name))
        if unit is None:
            places.append(RestingPlace(name, 1, ()))
        else:
            places.append(RestingPlace(name, unit.line, unit.spans))
    return tuple(sorted(places, key=lambda place: (place.line, place.name)))
