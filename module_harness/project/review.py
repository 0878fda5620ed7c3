"""# Module: project.review

Lists the entries that need a look, with all that it takes to judge them.

## Spec
- `gather_review(scan, paths, since, include_confirmed, include_uncited)` gives the `Review` of the entries that the
  asked paths hold, or whose changed evidence they hold. `include_uncited` adds only those confirmed entries whose
  evidence nobody has cited. Paths of the form `FILE:LINE` ask for just those entries, even if they are confirmed.

## Agentic Contracts
- `gather_review` lists suspect entries first, the likeliest to be false at the top. Then come the unreviewed ones of
  tracked files, those of other files, and the confirmed, each by place.
- `gather_review` has each piece of code once, however many entries refer to it.
- `gather_review` reads a page if it is tracked or is itself among the paths. A named one draws a warning for each dead
  path.

## Evals
- review_lists_suspects_with_their_changes: cited constant changed → the entry, its state and that definition
- one_entry_is_reviewed_by_its_line: a suspect's line, a confirmed one's, a line of code → each alone, and an error
- uncited_adds_what_nobody_has_read: entries cited, adopted and named → only the adopted ones
- helper_that_logic_moved_to_is_shown: a call of a new function → that function's text too
- renamed_definition_is_shown_beside_the_one_that_is_gone: a public function renamed → both, and no made-up line
- shared_diff_is_printed_once: two entries on one changed function → one diff
- untracked_entries_are_unreviewed: no record → each entry, with the code that it names
"""

import os
from collections.abc import Sequence
from typing import NamedTuple

from module_harness.claims.cards import Pointer
from module_harness.claims.differences import Differences, Shown
from module_harness.claims.entries import EXISTS, entry_on_line, file_and_line
from module_harness.claims.ledger import EvidenceChange, Ledger, Standing
from module_harness.claims.ranking import suspicion
from module_harness.claims.record import RecordedEntry
from module_harness.claims.seen import newly_used
from module_harness.claims.spans import paths_in
from module_harness.claims.successors import Successors
from module_harness.claims.units import Ref, Unit
from module_harness.claims.versions import Versions
from module_harness.model.errors import HarnessError
from module_harness.model.results import EvidencePlace
from module_harness.model.review import ChangedEvidence, CodeExcerpt, Review, ReviewEntry
from module_harness.project.assess import Assessment, assess
from module_harness.project.claim_changes import ClaimChanges
from module_harness.project.scan import Scan
from module_harness.project.since import open_change
from module_harness.workspace.files import naming
from module_harness.workspace.root import relative_to

_MOST_NEW_HELPERS = 3

# The groups of a review, in their order.
_SUSPECT = 0
_UNREVIEWED = 1
_UNTRACKED = 2
_CONFIRMED = 3


class _Listed(NamedTuple):
    """An entry with its place in the order, and what is needed to show it."""

    order: tuple[int, float, str, int]
    standing: Standing
    assessment: Assessment
    differences: Differences
    successors: Successors


class _Excerpts:
    """The pieces of code that a review shows, each once."""

    def __init__(self) -> None:
        self._numbers: dict[CodeExcerpt, int] = {}

    def add(self, file: str, name: str, line: int, shown: Shown) -> int | None:
        if not shown.lines:
            return None
        excerpt = CodeExcerpt(file, name, line, shown.is_diff, "\n".join(shown.lines))
        return self._numbers.setdefault(excerpt, len(self._numbers))

    def all(self) -> tuple[CodeExcerpt, ...]:
        return tuple(self._numbers)


def gather_review(
    scan: Scan, paths: Sequence[str], since: str | None, *, include_confirmed: bool, include_uncited: bool
) -> Review:
    places = _places_of_entries(paths)
    listed = []
    entries_total = 0
    for part in scan.parts([file for file, _ in places] or paths):
        assessment = assess(part)
        pages = _open_pages(assessment)
        entries_total += assessment.block_entries
        entries_total += sum(len(assessment.ledger.pages.sort(page).entries) for page in pages)
        commit = None
        if since is None:
            latent = _latent(assessment)
            entries_total += len(latent)
            standings = assessment.in_doubt + _untracked(assessment, pages) + latent
        else:
            change = open_change(scan, part, since)
            commit = change.commit
            standings = ClaimChanges(change, assessment).in_doubt()
        if include_confirmed or places:
            standings += _confirmed(assessment, pages)
        elif include_uncited:
            standings += filter(_is_uncited, _confirmed(assessment, pages))
        versions = Versions(assessment.ledger.codebase, commit)
        differences = Differences(versions)
        successors = Successors(versions, assessment.ledger.moves)
        standings = [standing for standing in standings if _is_asked(standing, assessment)]
        if places:
            standings = _at_places(standings, places, assessment)
        files = {standing.file for standing in standings}
        assessment.ledger.codebase.load(files)
        assessment.ledger.pages.prepare(files, with_plain=True)
        for standing in standings:
            order = _order(standing, assessment, differences)
            listed.append(_Listed(order, standing, assessment, differences, successors))
    listed.sort(key=lambda item: item.order)
    excerpts = _Excerpts()
    entries = tuple(_review_entry(item, excerpts) for item in listed)
    return Review(entries, excerpts.all(), entries_total)


def _places_of_entries(paths: Sequence[str]) -> list[tuple[str, int]]:
    places = []
    for path in paths:
        place = file_and_line(path)
        if place is not None and not os.path.lexists(path):
            places.append(place)
    if 0 < len(places) < len(paths):
        raise HarnessError("name either entries, as FILE:LINE, or files and folders")
    return places


def _at_places(standings: list[Standing], places: list[tuple[str, int]], assessment: Assessment) -> list[Standing]:
    wanted = set()
    for typed, line in places:
        file = relative_to(assessment.snapshot.workspace.root, os.path.realpath(typed))
        if assessment.covers(file):
            with naming(typed):
                wanted.add((file, entry_on_line(assessment.ledger.entries(file), line).id))
    return [standing for standing in standings if (standing.file, standing.entry.id) in wanted]


def _open_pages(assessment: Assessment) -> list[str]:
    for page in assessment.named_pages:
        assessment.ledger.pages.open(page)
        _warn_of_dead_paths(page, assessment)
    pages = sorted({*assessment.pages, *assessment.named_pages})
    assessment.ledger.pages.prepare(pages, with_plain=True)
    return pages


def _warn_of_dead_paths(page: str, assessment: Assessment) -> None:
    """A path that went before the page was tracked makes no entry, so nothing else would bring it up."""
    pages = assessment.ledger.pages
    warn = assessment.snapshot.tree.options.warn
    for passage in pages.passages.of(page):
        for written in paths_in(passage.text):
            if pages.pointers.is_dead(written.path, page):
                warn(f"{assessment.prefix}{page}:{passage.line}: `{written.path}` is not in the project")


def _files_with_entries(assessment: Assessment, pages: list[str]) -> list[str]:
    blocks = [path for path, digest in assessment.digests.items() if digest.summary]
    return list(dict.fromkeys(blocks + pages))


def _untracked(assessment: Assessment, pages: list[str]) -> list[Standing]:
    ledger = assessment.ledger
    standings = []
    for path in _files_with_entries(assessment, pages):
        if path in pages or not ledger.is_tracked(path):
            standings += [standing for standing in ledger.standings(path) if standing.basis == "none"]
    return standings


def _latent(assessment: Assessment) -> list[Standing]:
    standings = []
    for page in assessment.pages:
        for entry in assessment.ledger.pages.latent(page):
            standings.append(Standing(page, entry, "unreviewed", basis="none"))
    return standings


def _confirmed(assessment: Assessment, pages: list[str]) -> list[Standing]:
    ledger = assessment.ledger
    standings = []
    for path in filter(ledger.is_tracked, _files_with_entries(assessment, pages)):
        standings += [standing for standing in ledger.standings(path) if standing.state == "confirmed"]
    return standings


def _is_uncited(standing: Standing) -> bool:
    return standing.recorded is not None and not standing.recorded.is_cited


def _is_asked(standing: Standing, assessment: Assessment) -> bool:
    return assessment.covers(standing.file) or any(assessment.covers(change.ref.file) for change in standing.changes)


def _order(standing: Standing, assessment: Assessment, differences: Differences) -> tuple[int, float, str, int]:
    place = (assessment.prefix + standing.file, standing.entry.line)
    if standing.state == "suspect":
        named = assessment.ledger.named(standing.file, standing.entry)
        return _SUSPECT, -suspicion(standing, differences, named), *place
    if standing.state == "confirmed":
        return _CONFIRMED, 0, *place
    if standing.basis == "none":
        return _UNTRACKED, 0, *place
    return _UNREVIEWED, 0, *place


def _review_entry(item: _Listed, excerpts: _Excerpts) -> ReviewEntry:
    standing = item.standing
    ledger = item.assessment.ledger
    prefix = item.assessment.prefix
    entry = standing.entry
    recorded = standing.recorded or ledger.earlier(standing.file, entry)
    changes = standing.changes
    if recorded is not None and standing.recorded is None:
        changes = ledger.judge(standing.file, entry, recorded).changes
    changed = []
    for change in changes:
        file = prefix + change.ref.file
        line = change.unit.line if change.unit else 1
        excerpt = excerpts.add(file, change.ref.name, line, item.differences.of(change))
        changed.append(ChangedEvidence(file, change.ref.name, line, change.difference, excerpt))
    evidence = _evidence(item, recorded, changes, excerpts)
    return ReviewEntry(
        file=prefix + standing.file,
        line=entry.line,
        section=entry.section,
        text=entry.text,
        state=standing.state,
        changes=tuple(changed),
        evidence=tuple(evidence),
        cited=recorded is not None and recorded.is_cited,
        was=recorded.text if recorded and standing.recorded is None else None,
    )


def _evidence(
    item: _Listed, recorded: RecordedEntry | None, changes: Sequence[EvidenceChange], excerpts: _Excerpts
) -> list[EvidencePlace]:
    ledger = item.assessment.ledger
    prefix = item.assessment.prefix
    # Where no change says what to read, the code that the entry is about is shown.
    to_show = _subjects(item) if item.standing.state == "unreviewed" else {}
    to_show |= _new_helpers(changes, ledger)
    for change in changes:
        to_show.pop(change.ref, None)
        successor = item.successors.of(change.ref, change.seen) if change.difference == "gone" else None
        if successor is not None:
            to_show[successor.ref] = successor
    units = {}
    if recorded is not None:
        units = {ref: ledger.codebase.unit(ref) for ref in recorded.evidence}
    units.update(to_show)
    places = []
    for ref, unit in units.items():
        if unit is None:
            continue
        file = prefix + ref.file
        excerpt = None
        if ref in to_show:
            excerpt = excerpts.add(file, ref.name, unit.line, item.differences.code_of(unit))
        places.append(EvidencePlace(file, ref.name, unit.line, excerpt))
    for pointer in _pointers(item.standing, recorded, ledger):
        places.append(EvidencePlace(prefix + pointer.path, EXISTS, 1))
    return places


def _new_helpers(changes: Sequence[EvidenceChange], ledger: Ledger) -> dict[Ref, Unit]:
    """A diff shows only the call of a helper that some logic has moved to."""
    helpers = []
    for change in changes:
        if change.unit is not None and change.seen:
            used = newly_used(change.seen, change.unit, ledger.resolver)
            helpers += [unit for unit in used if not unit.is_type]
    helpers.sort(key=lambda unit: not unit.is_private)
    return {unit.ref: unit for unit in helpers[:_MOST_NEW_HELPERS]}


def _pointers(standing: Standing, recorded: RecordedEntry | None, ledger: Ledger) -> list[Pointer]:
    if standing.entry.section != "page":
        return []
    if standing.state == "unreviewed" or recorded is None:
        return ledger.pages.naming.of(standing.entry.text, standing.file).pointers
    return ledger.pages.pointers.still_there(recorded.pointers)


def _subjects(item: _Listed) -> dict[Ref, Unit]:
    ledger = item.assessment.ledger
    standing = item.standing
    if standing.entry.section != "evals":
        return {unit.ref: unit for unit in ledger.named(standing.file, standing.entry)}
    test = ledger.test_of(standing.file, standing.entry)
    return {test.ref: test} if test else {}
