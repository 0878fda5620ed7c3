"""# Module: servers.mcp_tools

The tools that the MCP server offers an agent.

## Spec
- `Tools(project)` has a method for each tool. `Tools.context`, `Tools.check`, `Tools.review`, `Tools.inventory` and
  `Tools.read_block` only read; `Tools.write_block` changes a header, and `Tools.confirm` the record.
- `Checked`, `Reviewed` and `Inventory` are answers with a count of what was left out. `Written` has a header's diff and
  the findings that remain.

## Agentic Contracts
- The docstrings and argument descriptions of `Tools` are what an agent reads.
- `Tools` takes paths from the project root, which must be the working folder. It refuses one that leads outside,
  through a symlink too.
- `Tools.context`, `Tools.check`, `Tools.review` and `Tools.inventory` cut a long answer, and say how much was left out.
  An entry in doubt lists its inferred evidence only where the code is shown.
- `Tools.confirm` takes only entries that are named one by one. Adopting whole files is left to the command line.

## Evals
- tools_give_what_the_commands_print: each reading tool → the command's output
- written_block_comes_with_its_findings: dry run → a diff and no change; real → the file, and what is still wrong
- paths_cannot_leave_the_project: `..`, absolute paths, symlinked files and folders → refused, and never scanned
- long_answers_say_what_is_left_out: small limit → the count of the rest
- review_and_confirm_close_the_loop: changed constant → the entry with its diff; confirmed → a pass
- each_page_of_a_review_has_its_own_code: `limit` 1 → only the code that its entry refers to
- bad_confirmation_writes_nothing: bare file, misspelt key, a path or evidence outside → refused
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field

from module_harness.model.errors import HarnessError
from module_harness.model.harness import Harness, HarnessUpdate
from module_harness.model.results import CheckReport, EvidencePlace, Finding, InventoryItem
from module_harness.model.review import ChangedEvidence, CodeExcerpt, Confirmation, Confirmed, Review, ReviewEntry
from module_harness.project.facade import Project
from module_harness.render.context import render_context
from module_harness.validation import validate
from module_harness.workspace.root import is_inside, shown_path

_Path = Annotated[str, Field(description="A source file, from the project root.")]
_Paths = Annotated[tuple[str, ...], Field(description="Files or folders, from the project root. By default, all.")]
_Limit = Annotated[int, Field(ge=1, description="The most items to return.")]
# The SDK alone would ignore a misspelt key.
_Block = Annotated[
    HarnessUpdate,
    BeforeValidator(lambda given: validate(HarnessUpdate, given, "block")),
    Field(description="The parts of the header to set."),
]
_Confirmations = Annotated[
    list[Confirmation],
    BeforeValidator(lambda given: validate(list[Confirmation], given, "entries")),
    Field(
        min_length=1, description="Each has `file`, either `entry` (its exact text) or `line`, and maybe `evidence`."
    ),
]
_Piece = TypeVar("_Piece", ChangedEvidence, EvidencePlace)
_MOST_CODE_LINES = 200


@dataclass(frozen=True)
class Checked(CheckReport):
    """The report of `check`, and how many of its findings were left out."""

    left_out: int


@dataclass(frozen=True)
class Reviewed(Review):
    """A part of a review, and how many entries follow it."""

    left_out: int


@dataclass(frozen=True)
class Inventory:
    """A part of the list of evals, and how many follow it."""

    evals: list[InventoryItem]
    left_out: int


@dataclass(frozen=True)
class Written:
    """What a new header changes, and the findings that remain in its file."""

    saved: bool
    diff: str
    findings: tuple[Finding, ...]


class Tools:
    """Has a method for each tool."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def context(
        self,
        paths: _Paths = (),
        budget: Annotated[int, Field(ge=1, description="About the most tokens; contracts are kept first.")] = 4000,
    ) -> str:
        """Learn what modules offer and promise, before reading or editing them.

        Gives each module's header (Contracts, Spec, Evals) as compact Markdown. Entries that the code no longer
        bears out are marked STALE or FALSE, and those whose code has changed since they were confirmed SUSPECT. It also
        lists the public symbols that the header lacks, and the claims in other files that an edit here could break.
        """
        modules = self._project.context(self._inside(*paths))
        return render_context(modules, budget) or "No module under these paths has a block."

    def check(
        self,
        paths: _Paths = (),
        since: Annotated[
            str | None, Field(description="A git revision: report only what is new since. HEAD means uncommitted work.")
        ] = None,
        limit: _Limit = 50,
    ) -> Checked:
        """Find where module headers disagree with their code and tests. Use it after editing source or tests.

        Each finding has a file, line, rule, message and help. The verdict is `pass`, `fail`, or `nothing-checked`
        when the paths hold no source file. No project code is run.
        """
        report = self._project.check(self._inside(*paths), since=since)
        shown = report.findings[:limit]
        return Checked(**{**vars(report), "findings": shown}, left_out=len(report.findings) - len(shown))

    def review(
        self,
        paths: _Paths = (),
        since: Annotated[
            str | None, Field(description="A git revision: list only what the change since then put in doubt.")
        ] = None,
        include_confirmed: Annotated[bool, Field(description="List the confirmed entries too.")] = False,
        limit: _Limit = 10,
        offset: Annotated[int, Field(ge=0, description="How many entries to skip, to read on after a cut.")] = 0,
    ) -> Reviewed:
        """List the header entries that need reading against the code, the likeliest to be false first.

        A `suspect` entry rests on code that has changed since it was confirmed, and may well still be true. An
        `unreviewed` one is new, reworded or was never confirmed. Where a change or a piece of evidence has a `code`,
        that is the position of its diff or text in the list `code`. For each entry, look for an input that contradicts
        it. Correct it if there is one, and then `confirm` it. An entry that is only incomplete holds.
        """
        review = self._project.review(self._inside(*paths), since=since, include_confirmed=include_confirmed)
        rest = review.entries[offset:]
        entries, code = _with_their_code(rest[:limit], review.code)
        return Reviewed(entries, code, review.entries_total, left_out=len(rest[limit:]))

    def inventory(
        self,
        paths: _Paths = (),
        limit: _Limit = 200,
        offset: Annotated[int, Field(ge=0, description="How many evals to skip, to read on after a cut.")] = 0,
    ) -> Inventory:
        """List the evals, the named test scenarios that module headers claim, with their files and lines."""
        rest = self._project.inventory(self._inside(*paths))[offset:]
        return Inventory(rest[:limit], len(rest[limit:]))

    def read_block(self, path: _Path) -> Harness:
        """Get one file's header exactly as written, in the form that `write_block` takes. With none, it is empty."""
        return self._project.parse(*self._inside(path))

    def write_block(
        self,
        path: _Path,
        block: _Block,
        dry_run: Annotated[bool, Field(description="Give the diff and the findings, and write nothing.")] = False,
    ) -> Written:
        """Add or update the header of an existing file, in its language's comment style. Code is never changed.

        A key of `block` that is left out keeps what the file has. A list that is given replaces the whole section,
        so call `read_block` first to add one entry. `spec` says what each public symbol does, with its name in
        backticks. `contracts` are the promises that an edit must keep. Each of `evals` is named after a real test
        and described as "scenario → outcome". The answer has the diff and the findings that remain in the file.
        """
        rewrite = self._project.format(self._inside(path)[0], block)
        findings = self._project.check([rewrite.path], unsaved={rewrite.path: rewrite.after}).findings
        if not dry_run:
            rewrite.save()
        return Written(rewrite.changed and not dry_run, rewrite.diff().decode(errors="replace"), findings)

    def confirm(self, entries: _Confirmations) -> Confirmed:
        """Record that header entries hold for the code as it is now. Confirm only what you have read against the code.

        Name each entry; a whole file cannot be confirmed. `evidence` cites the definitions that make the entry true,
        each as `path::Type.name`, `path:12`, `path:12-18` or `path`, and replaces the evidence that it had. From then
        on `check` fails when that code changes. Only `.module-harness/record` is written, and after a mistake in any
        entry nothing is.
        """
        for entry in entries:
            self._inside(entry.file, *(entry.evidence or ()))
        return self._project.confirm(entries)

    def _inside(self, *paths: str) -> list[str]:
        for path in paths:
            if "\0" in path or not is_inside(self._project.root, path):
                raise HarnessError(f"{path!r} is not inside the project at {self._project.root}")
        return [shown_path(os.path.realpath(path)) for path in paths]


def _with_their_code(
    entries: Sequence[ReviewEntry], code: Sequence[CodeExcerpt]
) -> tuple[tuple[ReviewEntry, ...], tuple[CodeExcerpt, ...]]:
    """Keeps only the code that these entries refer to, and numbers it anew."""
    new_numbers: dict[int, int] = {}

    def renumbered(piece: _Piece) -> _Piece:
        if piece.code is None:
            return piece
        return replace(piece, code=new_numbers.setdefault(piece.code, len(new_numbers)))

    kept = []
    for entry in entries:
        changes = tuple(renumbered(change) for change in entry.changes)
        evidence = tuple(renumbered(place) for place in _evidence_to_read(entry))
        kept.append(replace(entry, changes=changes, evidence=evidence))
    return tuple(kept), tuple(_cut(code[number]) for number in new_numbers)


def _evidence_to_read(entry: ReviewEntry) -> Sequence[EvidencePlace]:
    if entry.cited or entry.state == "confirmed":
        return entry.evidence
    # Inferred evidence is a wide net. A list of it would be most of the answer, and helps nobody to judge a change.
    return [place for place in entry.evidence if place.code is not None]


def _cut(excerpt: CodeExcerpt) -> CodeExcerpt:
    lines = excerpt.text.split("\n")
    if len(lines) <= _MOST_CODE_LINES:
        return excerpt
    note = f"… {len(lines) - _MOST_CODE_LINES} more lines"
    return replace(excerpt, text="\n".join([*lines[:_MOST_CODE_LINES], note]))
