"""# Module: project.context

Presents assessments for an agent that is about to read or edit the modules.

## Spec
- `gather_context(parts)` gives a `ModuleContext` for each module with a block under the asked paths, for each named
  source file, and for each file there that claims elsewhere rest on. It has the entries as `Claim` values, and the
  unmentioned symbols.

## Agentic Contracts
- A `Claim` carries the reason not to trust it, if there is one. A baseline does not hide that reason.
- `gather_context` gives a claim elsewhere once, and only if its own header is not among those asked for. Its path
  is from the working folder.
- `gather_context` leaves out placeholders, and all of a block that is in the middle of a merge.

## Evals
- context_marks_a_false_quote: a call with too many parameters → marked, with the real signature
  (test: test_context_marks_a_false_quote)
- context_marks_what_is_stale: removed function, untested eval → marked, and exit 0
- context_marks_suspect_and_unreviewed_entries: evidence changed, entry reworded → each marked, the third not
- context_gives_the_claims_that_rest_on_a_file: cited constant's file → the entry, with its place
- claim_elsewhere_is_placed_from_the_working_folder: a file of an inner project → a path that exists from here
- context_prints_neither_side_of_a_conflict: markers in the block → a note, and no entry
"""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from module_harness.analysis.drift import NameComparison
from module_harness.claims.ledger import Standing
from module_harness.claims.units import labels_of
from module_harness.markup.export import to_harness
from module_harness.markup.inline import is_placeholder
from module_harness.model.block import Entry
from module_harness.model.digest import EvalState
from module_harness.model.resting import RestingClaim
from module_harness.project.assess import Assessment, assess
from module_harness.project.resting import claims_on, resting_on_moved_files
from module_harness.project.scan import Part
from module_harness.workspace.root import shown_path

_DOUBTS: dict[EvalState, str] = {
    "untested": "no test",
    "dead-link": "no test",
    "aspirational": "no test",
    "skipped": "test skipped",
}


@dataclass(frozen=True)
class Claim:
    """One entry, and the reason not to trust it if there is one."""

    text: str
    doubt: str = ""


@dataclass(frozen=True)
class ModuleContext:
    """What an agent should know of one module."""

    file: str
    has_block: bool
    prose: str = ""
    spec: tuple[Claim, ...] = ()
    contracts: tuple[Claim, ...] = ()
    evals: tuple[Claim, ...] = ()
    unmentioned: tuple[str, ...] = ()
    claims_elsewhere: tuple[RestingClaim, ...] = ()
    """Entries of other files that rest on this one."""
    is_untracked: bool = False
    """The project has a record, and none of these entries is on it."""


def gather_context(parts: Sequence[Part]) -> list[ModuleContext]:
    modules = []
    for part in parts:
        modules += _modules_of(part)
    return modules


def _modules_of(part: Part) -> list[ModuleContext]:
    assessment = assess(part)
    named = set(part.selection.typed_paths)
    elsewhere = _claims_elsewhere(assessment)
    in_doubt: dict[str, list[Standing]] = {}
    for standing in assessment.in_doubt:
        in_doubt.setdefault(standing.file, []).append(standing)
    modules = {}
    for path, digest in assessment.digests.items():
        typed = part.selection.files[path]
        if digest.summary is None and typed not in named:
            continue
        names = assessment.names(path)
        if names is not None:
            modules[path] = _context(os.path.normpath(typed), path, names, in_doubt.get(path, []), assessment)
    for path, claims in elsewhere.items():
        bare = ModuleContext(os.path.normpath(part.selection.as_typed(path)), has_block=False)
        modules[path] = replace(modules.get(path, bare), claims_elsewhere=tuple(claims))
    return [modules[path] for path in sorted(modules)]


def _claims_elsewhere(assessment: Assessment) -> dict[str, list[RestingClaim]]:
    if not assessment.has_record:
        return {}
    if assessment.is_whole and not assessment.pages:
        return {}
    record = assessment.ledger.record
    given = set()
    found: dict[str, list[RestingClaim]] = {}
    moved = resting_on_moved_files(assessment.ledger)
    for path in sorted(filter(assessment.covers, record.files.union(moved))):
        entry_files = [*record.card(path).seen, *moved.get(path, ())]
        if all(file in assessment.digests for file in entry_files):
            continue
        for claim in claims_on(assessment, path):
            file = claim.file.removeprefix(assessment.prefix)
            if (file, claim.line) not in given and file not in assessment.digests:
                given.add((file, claim.line))
                shown_file = shown_path(assessment.snapshot.workspace.root, file)
                found.setdefault(path, []).append(replace(claim, file=shown_file))
    return found


def _context(
    typed: str, path: str, names: NameComparison, in_doubt: list[Standing], assessment: Assessment
) -> ModuleContext:
    block = names.facts.block
    unmentioned = tuple(symbol.name for symbol in names.unmentioned)
    if block is None:
        return ModuleContext(typed, has_block=False, unmentioned=unmentioned)
    if block.has_conflict:
        note = "The block has an unresolved merge conflict, and is left out."
        return ModuleContext(typed, has_block=True, prose=note)
    doubts = _doubts_about_names(names)
    for assessed in assessment.evals.get(path, ()):
        if assessed.state in _DOUBTS:
            doubts.setdefault(assessed.written.line, []).append(_DOUBTS[assessed.state])
    for standing in in_doubt:
        doubts.setdefault(standing.entry.line, []).append(_doubt_about(standing))
    return ModuleContext(
        typed,
        has_block=True,
        prose=" ".join(to_harness(block).prose.split()),
        spec=_claims(block.passages("spec"), doubts),
        contracts=_claims(block.passages("contracts"), doubts),
        evals=_claims(block.entries("evals"), doubts),
        unmentioned=unmentioned,
        is_untracked=assessment.has_record and not assessment.ledger.is_tracked(path),
    )


def _claims(entries: Iterable[Entry], doubts: dict[int, list[str]]) -> tuple[Claim, ...]:
    claims = []
    for entry in sorted(entries, key=lambda entry: entry.row):
        if not is_placeholder(entry.text):
            claims.append(Claim(entry.text, "; ".join(doubts.get(entry.line, ()))))
    return tuple(claims)


def _doubts_about_names(names: NameComparison) -> dict[int, list[str]]:
    """By the line of each entry."""
    stale_names: dict[int, list[str]] = {}
    doubts: dict[int, list[str]] = {}
    for fault in names.faults:
        if fault.kind == "name":
            stale_names.setdefault(fault.line, []).append(f"`{fault.subject}`")
        elif fault.kind in ("signature", "value"):
            doubts.setdefault(fault.line, []).append(f"FALSE: {fault.message}")
    for line, stale in stale_names.items():
        doubts.setdefault(line, []).insert(0, f"STALE: {', '.join(stale)} not in this file")
    return doubts


def _doubt_about(standing: Standing) -> str:
    if standing.state == "unreviewed":
        return "UNREVIEWED"
    changed = labels_of([change.ref for change in standing.changes])
    return f"SUSPECT: {changed} changed since it was confirmed"
