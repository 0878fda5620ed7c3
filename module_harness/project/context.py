"""# Module: project.context

Presents assessments for an agent that is about to read or edit the modules.

## Spec
- `gather_context(parts)` gives a `ModuleContext` for each module with a block under the asked paths, and for
  each named file: its entries as `Claim` values, and its unmentioned symbols.

## Agentic Contracts
- A claim carries the reason not to trust it, if there is one. A baseline does not hide that reason.
- Placeholders are left out, and so is all of a block that is in the middle of a merge.

## Evals
- context_marks_a_false_quote: a call with too many parameters → marked, with the real signature
  (test: test_context_marks_a_false_quote)
- context_marks_what_is_stale: removed function, untested eval → marked, and exit 0
- context_prints_neither_side_of_a_conflict: markers in the block → a note, and no entry
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from module_harness.analysis.drift import NameComparison
from module_harness.markup.export import to_harness
from module_harness.markup.inline import is_placeholder
from module_harness.model.block import Entry
from module_harness.model.digest import AssessedEval, EvalState
from module_harness.project.assess import assess
from module_harness.project.scan import Part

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


def gather_context(parts: Sequence[Part]) -> list[ModuleContext]:
    modules = []
    for part in parts:
        assessment = assess(part)
        named = set(part.selection.typed_paths)
        for path, digest in assessment.digests.items():
            typed = part.selection.files[path]
            if digest.summary is None and typed not in named:
                continue
            names = assessment.names(path)
            if names is not None:
                modules.append(_context(os.path.normpath(typed), names, assessment.evals.get(path, ())))
    return modules


def _context(file: str, names: NameComparison, evals: Sequence[AssessedEval]) -> ModuleContext:
    block = names.facts.block
    unmentioned = tuple(symbol.name for symbol in names.unmentioned)
    if block is None:
        return ModuleContext(file, has_block=False, unmentioned=unmentioned)
    if block.has_conflict:
        return ModuleContext(file, has_block=True, prose="The block has an unresolved merge conflict, and is left out.")
    eval_doubts = {assessed.written.line: _DOUBTS.get(assessed.state, "") for assessed in evals}
    return ModuleContext(
        file,
        has_block=True,
        prose=" ".join(to_harness(block).prose.split()),
        spec=_claims(block.passages("spec"), names),
        contracts=_claims(block.passages("contracts"), names),
        evals=tuple(Claim(entry.text, eval_doubts.get(entry.line, "")) for entry in block.entries("evals")),
        unmentioned=unmentioned,
    )


def _claims(entries: list[Entry], names: NameComparison) -> tuple[Claim, ...]:
    claims = []
    for entry in sorted(entries, key=lambda entry: entry.row):
        if is_placeholder(entry.text):
            continue
        claims.append(Claim(entry.text, _doubt_about(entry, names)))
    return tuple(claims)


def _doubt_about(entry: Entry, names: NameComparison) -> str:
    faults = [fault for fault in names.faults if fault.line == entry.line]
    stale_names = [f"`{fault.subject}`" for fault in faults if fault.kind == "name"]
    doubts = [f"FALSE: {fault.message}" for fault in faults if fault.kind in ("signature", "value")]
    if stale_names:
        doubts.insert(0, f"STALE: {', '.join(stale_names)} not in this file")
    return "; ".join(doubts)
