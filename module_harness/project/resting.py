"""# Module: project.resting

Finds the claims that a change to a file could break.

## Spec
- `claims_on(assessment, path)` are the entries on record that have evidence in that file, those that cite it first.

## Agentic Contracts
- An entry that has been reworded since is still listed, with the evidence of the one that it replaced.

## Evals
- claims_on_a_file_name_their_definitions: cited constant in another file → the entry, and that constant's lines
- reworded_claim_still_rests_on_its_evidence: entry reworded and not confirmed → listed as unreviewed
"""

from module_harness.claims.ledger import Ledger
from module_harness.claims.record import RecordedEntry
from module_harness.model.resting import RestingClaim, RestingPlace
from module_harness.project.assess import Assessment


def claims_on(assessment: Assessment, path: str) -> list[RestingClaim]:
    ledger = assessment.ledger
    new_paths = {old_path: new_path for new_path, old_path in ledger.moved_files.items()}
    claims = []
    for recorded_file in ledger.record.card(ledger.moved_files.get(path, path)).seen:
        file = new_paths.get(recorded_file, recorded_file)
        for standing in ledger.standings(file):
            recorded = ledger.earlier(file, standing.entry)
            if recorded is None:
                continue
            places = _places_in(path, recorded, ledger)
            if not places:
                continue
            entry = standing.entry
            claims.append(
                RestingClaim(
                    assessment.prefix + file, entry.line, entry.text, standing.state, recorded.is_cited, places
                )
            )
    claims.sort(key=lambda claim: (not claim.cited, claim.file, claim.line))
    return claims


def _places_in(path: str, recorded: RecordedEntry, ledger: Ledger) -> tuple[RestingPlace, ...]:
    places = []
    for ref in recorded.evidence:
        if ref.file != path:
            continue
        unit = ledger.codebase.unit(ref)
        if unit is None:
            places.append(RestingPlace(ref.name, 1, ()))
        else:
            places.append(RestingPlace(ref.name, unit.line, unit.spans))
    return tuple(sorted(places, key=lambda place: (place.line, place.name)))
