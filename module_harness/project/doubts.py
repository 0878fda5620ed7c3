"""# Module: project.doubts

Turns entries that are in doubt into complaints.

## Spec
- `claim_complaints(standings, assessment)` gives one complaint for each changed definition, at that definition, and one
  for each unreviewed entry of a tracked file.

## Agentic Contracts
- `claim_complaints` reports a changed definition if the asked paths hold it or one of its entries.
- Where a definition is gone, and its file is gone too or holds the first of its entries, `claim_complaints` points at
  that entry.

## Evals
- finding_is_reported_for_the_definition_or_the_entry: either file named → it fails; a third → it passes
- deleted_evidence_is_reported_at_its_entry: evidence's file removed → an error at the entry
"""

from collections import defaultdict
from collections.abc import Iterable

from module_harness.claims.entries import EXISTS
from module_harness.claims.ledger import EvidenceChange, Standing
from module_harness.claims.units import Ref, label_of
from module_harness.markup.inline import WORD
from module_harness.model.digest import Complaint, Quote
from module_harness.project.assess import Assessment
from module_harness.rules.catalog import enabled
from module_harness.rules.claim_rules import CLAIM_RULES, ChangedDefinition, Doubts


def claim_complaints(standings: Iterable[Standing], assessment: Assessment) -> dict[str, list[Complaint]]:
    resting: dict[Ref, list[tuple[Standing, EvidenceChange]]] = defaultdict(list)
    unreviewed: dict[str, list[Standing]] = defaultdict(list)
    for standing in standings:
        if standing.state == "suspect":
            for change in standing.changes:
                resting[change.ref].append((standing, change))
        elif standing.basis != "none" and assessment.covers(standing.file):
            unreviewed[standing.file].append(standing)
    changed: dict[str, list[ChangedDefinition]] = defaultdict(list)
    for ref, pairs in resting.items():
        if assessment.covers(ref.file) or any(assessment.covers(standing.file) for standing, _ in pairs):
            path, definition = _changed_definition(ref, pairs, assessment)
            changed[path].append(definition)
    found = {}
    for path in changed.keys() | unreviewed.keys():
        complaints = CLAIM_RULES.apply(Doubts(changed[path], unreviewed[path]))
        found[path] = enabled(complaints, path, assessment.settings)
    return found


def _changed_definition(
    ref: Ref, pairs: list[tuple[Standing, EvidenceChange]], assessment: Assessment
) -> tuple[str, ChangedDefinition]:
    pairs.sort(key=_place_of_entry)
    first, change = pairs[0]
    path = ref.file
    line = change.unit.line if change.unit else 1
    label = label_of(ref.name, assessment.prefix + ref.file)
    is_file_gone = ref.name == EXISTS or not assessment.snapshot.tree.exists(ref.file)
    if change.unit is None and (ref.file == first.file or is_file_gone):
        path = first.file
        line = first.entry.line
        if ref.file != first.file and ref.is_named:
            label += f" of {assessment.prefix}{ref.file}"
    against = change.unit.print.exact if change.unit else ""
    quotes = []
    for standing, _ in pairs:
        text = " ".join(standing.entry.text.split())
        quotes.append(Quote(assessment.prefix + standing.file, standing.entry.line, text, against))
    is_on_record = any(standing.basis == "record" for standing, _ in pairs)
    is_named = not is_on_record and any(_is_named(standing, change, assessment) for standing, change in pairs)
    return path, ChangedDefinition(ref.name, label, line, change.difference, tuple(quotes), is_on_record, is_named)


def _place_of_entry(pair: tuple[Standing, EvidenceChange]) -> tuple[str, int]:
    standing, _ = pair
    return standing.file, standing.entry.line


def _is_named(standing: Standing, change: EvidenceChange, assessment: Assessment) -> bool:
    """Whether the entry speaks of the definition, in a way that no other finding covers."""
    if standing.entry.section == "evals":
        return False
    if change.unit is not None:
        named = assessment.ledger.named(standing.file, standing.entry)
        # To name a class is to name its constructor.
        owner = change.unit.parent if change.unit.role == "constructor" else None
        return any(unit.ref == change.ref or unit.ref.name == owner for unit in named)
    short_name = change.ref.name.rpartition(".")[2]
    file = assessment.ledger.codebase.file(change.ref.file)
    names = assessment.names(standing.file)
    is_stale = names is not None and any(stale.subject.rpartition(".")[2] == short_name for stale in names.stale)
    has_a_namesake = file is not None and bool(file.named(short_name))
    return short_name in WORD.findall(standing.entry.text) and not is_stale and not has_a_namesake
