"""# Module: project.confirm

Puts entries on record, as a reviewer asks.

## Spec
- `try_to_confirm(scan, confirmations, new_paths)` confirms the named entries, adopts the unreviewed ones under the
  paths, and saves the record. It gives None, with nothing saved, if another run changed the record meanwhile.
- `read_confirmation(text, evidence)` reads `FILE:LINE` as a `Confirmation`, and refuses a bare file.

## Agentic Contracts
- `try_to_confirm` looks up every entry and place before it writes anything, so one mistake leaves the record as it was.
- `try_to_confirm` clears a suspect entry only if it is named.
- `try_to_confirm` adopts a page if it is tracked or is itself among the paths. A passage that names nothing needs cited
  evidence. If a page has the same words twice, what is cited for them is added to what they had.

## Evals
- entries_are_confirmed_one_at_a_time: two entries on one change, one named → the other is still suspect
- entry_is_named_by_any_line_or_its_text: wrapped entry's second line, its text, an eval's name → that entry
- bad_request_is_one_line_and_writes_nothing: bare file, unknown line or text, wrong JSON → exit 2
- same_words_twice_keep_both_citations: two passages, each with its function → a change to either fails
- sparse_checkout_loses_no_record: the record or a file that it names is left out → refused, and the record is whole
"""

import os
from collections.abc import Sequence
from contextlib import ExitStack

from module_harness.claims.cards import card_path, file_of_card
from module_harness.claims.confirming import Confirmer
from module_harness.claims.entries import WrittenEntry, entry_id, entry_on_line, file_and_line
from module_harness.claims.ledger import Ledger
from module_harness.claims.places import units_at_place
from module_harness.claims.record import locked, save_cards
from module_harness.claims.units import Unit
from module_harness.markup.page import is_page
from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.model.results import ConfirmedEntry
from module_harness.model.review import Confirmation, Confirmed
from module_harness.project.assess import Assessment, assess_silently, warn_about
from module_harness.project.scan import Scan
from module_harness.workspace.files import naming
from module_harness.workspace.revisions import outside_sparse_checkout
from module_harness.workspace.root import is_inside, owner_of, relative_to
from module_harness.workspace.selection import Selection
from module_harness.workspace.settings import matching


def read_confirmation(text: str, evidence: Sequence[str]) -> Confirmation:
    place = file_and_line(text)
    if place is None:
        remedy = "name one entry as FILE:LINE, or adopt the unreviewed ones with `--new`"
        raise HarnessError(f"{text}: entries are confirmed one by one, after reading them; {remedy}")
    file, line = place
    return Confirmation(file, line=line, evidence=tuple(evidence) or None)


def try_to_confirm(scan: Scan, confirmations: Sequence[Confirmation], new_paths: Sequence[str]) -> Confirmed | None:
    named_files = list(dict.fromkeys(_checked_path(scan.root, confirmation.file) for confirmation in confirmations))
    by_root: dict[str, list[Confirmation]] = {}
    for confirmation in confirmations:
        by_root.setdefault(owner_of(confirmation.file, scan.root), []).append(confirmation)
    to_adopt = {part.snapshot.workspace.root: part for part in scan.parts(new_paths)}
    entries: list[ConfirmedEntry] = []
    assessments = []
    still_in_doubt = 0
    for part in scan.parts([*named_files, *new_paths]):
        root = part.snapshot.workspace.root
        assessment = assess_silently(part)
        _refuse_a_partial_checkout(root, assessment.ledger)
        for page in assessment.named_pages:
            assessment.ledger.pages.open(page)
        assessment.ledger.pages.prepare(assessment.named_pages, with_plain=True)
        confirmer = Confirmer(assessment.ledger)
        named = _confirm_named(by_root.get(root, []), assessment, confirmer)
        entries += named.values()
        if root in to_adopt:
            entries += _adopt(to_adopt[root].selection, assessment, confirmer, set(named))
        still_in_doubt += _count_in_doubt(assessment, entries)
        confirmer.finish()
        assessments.append(assessment)
    if not _save(assessments):
        return None
    return Confirmed(tuple(entries), still_in_doubt)


def _checked_path(root: str, typed: str) -> str:
    if "\0" in typed or not os.path.isfile(typed):
        raise HarnessError(f"{typed}: no such file")
    if not is_inside(root, typed):
        raise HarnessError(f"{typed}: is outside the project")
    return typed


def _refuse_a_partial_checkout(root: str, ledger: Ledger) -> None:
    """A file that is only left out would be taken as deleted, and its record dropped."""
    pointed_to = tuple(f"{path}/" for _, path in ledger.missing_paths())
    for path in outside_sparse_checkout(root):
        is_pointed_to = f"{path}/".startswith(pointed_to)
        if file_of_card(path) or is_pointed_to or os.path.exists(os.path.join(root, card_path(path))):
            remedy = "add its folder with `git sparse-checkout add`"
            raise HarnessError(f"{path}: the record needs this file, but the sparse checkout leaves it out; {remedy}")


def _confirm_named(
    confirmations: list[Confirmation], assessment: Assessment, confirmer: Confirmer
) -> dict[tuple[str, str], ConfirmedEntry]:
    ledger = assessment.ledger
    root = assessment.snapshot.workspace.root
    confirmed = {}
    for confirmation in confirmations:
        file = relative_to(root, os.path.realpath(confirmation.file))
        with naming(confirmation.file):
            entry = _find_entry(confirmation, _entries_of(file, assessment))
            if not confirmation.evidence and _is_plain(file, entry, ledger):
                remedy = "cite what makes it true with `--evidence PLACE`"
                raise HarnessError(f"the passage on line {entry.line} names nothing of the project; {remedy}")
        if confirmation.evidence:
            cited, folders = _read_evidence(confirmation.evidence, entry, ledger)
            if _is_said_twice(file, entry, ledger):
                # One entry stands for both passages, so the other's evidence must stay.
                cited += confirmer.evidence_so_far(file, entry)
            recorded = confirmer.confirm(file, entry, cited, folders)
        else:
            recorded = confirmer.confirm(file, entry, cited=None)
        earlier = ledger.earlier(file, entry)
        against = [change.ref for change in ledger.judge(file, entry, earlier).changes] if earlier else []
        confirmed[file, entry.id] = assessment.confirmed_entry(file, entry, recorded, against)
    return confirmed


def _read_evidence(places: Sequence[str], entry: WrittenEntry, ledger: Ledger) -> tuple[list[Unit], list[str]]:
    """The units that the places stand for, and the folders among them, which only a page can cite."""
    units = []
    folders = []
    for place in places:
        if entry.section == "page" and os.path.isdir(place):
            folders.append(_cited_folder(place, ledger))
        else:
            units += units_at_place(place, ledger.codebase)
    return units, folders


def _is_said_twice(file: str, entry: WrittenEntry, ledger: Ledger) -> bool:
    if entry.section != "page":
        return False
    return sum(passage.id == entry.id for passage in ledger.pages.passages.of(file)) > 1


def _is_plain(file: str, entry: WrittenEntry, ledger: Ledger) -> bool:
    if entry.section != "page" or ledger.earlier(file, entry) is not None:
        return False
    return ledger.pages.naming.of(entry.text, file).is_empty


def _cited_folder(place: str, ledger: Ledger) -> str:
    pointer = ledger.pages.pointers.find("/" + relative_to(ledger.snapshot.workspace.root, place), "")
    if pointer is None or pointer.pattern:
        raise HarnessError(f"evidence `{place}`: is not a folder inside the project")
    return pointer.path


def _entries_of(file: str, assessment: Assessment) -> list[WrittenEntry]:
    if is_page(file):
        return _entries_of_a_page(file, assessment)
    digest = assessment.digests.get(file)
    if digest is None:
        raise HarnessError("is excluded by the settings, or in no known language")
    if digest.error:
        raise HarnessError(digest.error)
    if digest.summary is None:
        raise HarnessError("has no block")
    if _has_conflict(file, assessment):
        raise HarnessError("its block has the markers of a merge conflict; resolve that first")
    return assessment.ledger.block_entries(file)


def _entries_of_a_page(file: str, assessment: Assessment) -> list[WrittenEntry]:
    """Any passage can be named, since evidence makes an entry of it."""
    passages = assessment.ledger.pages.passages
    if matching(assessment.settings.exclude, [file]):
        raise HarnessError("is excluded by the settings")
    if passages.page(file).has_conflict:
        raise HarnessError("has the markers of a merge conflict; resolve that first")
    return assessment.ledger.block_entries(file) + passages.of(file)


def _has_conflict(file: str, assessment: Assessment) -> bool:
    summary = assessment.digests[file].summary
    if summary is None or not summary.problems:
        return False
    facts = assessment.snapshot.facts(file)
    return facts is not None and facts.block is not None and facts.block.has_conflict


def _find_entry(confirmation: Confirmation, entries: list[WrittenEntry]) -> WrittenEntry:
    if (confirmation.entry is None) == (confirmation.line is None):
        raise HarnessError("give either the `entry` or its `line`")
    if confirmation.line is not None:
        return entry_on_line(entries, confirmation.line)
    text = " ".join(str(confirmation.entry).split())
    wanted_id = entry_id(text)
    for entry in entries:
        if entry.id == wanted_id:
            return entry
    for entry in entries:
        if entry.eval_name and entry.eval_name in (text, text.partition(":")[0]):
            return entry
    texts = [" ".join(entry.text.split()) for entry in entries]
    raise HarnessError(f"has no entry “{text}”{did_you_mean(text, texts)}")


def _adopt(
    selection: Selection, assessment: Assessment, confirmer: Confirmer, named: set[tuple[str, str]]
) -> list[ConfirmedEntry]:
    ledger = assessment.ledger
    files = [file for file in selection.files if file in assessment.digests]
    warn_about(assessment, files)
    waiting = []
    for file in files:
        summary = assessment.digests[file].summary
        if summary is None or _has_conflict(file, assessment):
            continue
        if not ledger.record.card(file).entries.keys() >= set(summary.entry_ids):
            waiting.append(file)
    # Read together, the files are spread over the cores.
    to_read = set(waiting)
    for evals in assessment.lookup.tests.assess(waiting).values():
        to_read.update(assessed.match.file for assessed in evals if assessed.match)
    ledger.codebase.load(to_read)
    entries = {file: ledger.block_entries(file) for file in waiting}
    for page in _pages_to_adopt(selection, assessment):
        entries[page] = entries.get(page, []) + ledger.pages.sort(page).entries + ledger.pages.latent(page)
    adopted = []
    for done, file in enumerate(entries):
        assessment.snapshot.tree.options.progress(done, len(entries))
        for entry in entries[file]:
            if entry.id not in ledger.recorded(file) and (file, entry.id) not in named:
                recorded = confirmer.adopt(file, entry)
                if ledger.earlier(file, entry) is None or ledger.judge(file, entry, recorded).state == "confirmed":
                    adopted.append(assessment.confirmed_entry(file, entry, recorded, []))
    return adopted


def _pages_to_adopt(selection: Selection, assessment: Assessment) -> list[str]:
    ledger = assessment.ledger
    named = [page for page in assessment.named_pages if page in selection.named]
    pages = []
    for page in sorted({*named, *filter(selection.covers, assessment.pages)}):
        if ledger.pages.passages.page(page).has_conflict:
            assessment.snapshot.tree.options.warn(f"{assessment.prefix}{page}: has the markers of a merge conflict")
        else:
            pages.append(page)
    ledger.pages.prepare(pages, with_plain=True)
    return pages


def _count_in_doubt(assessment: Assessment, confirmed: list[ConfirmedEntry]) -> int:
    done = {(entry.file, entry.text) for entry in confirmed}
    left = [standing for standing in assessment.in_doubt if assessment.covers(standing.file)]
    # A file that this run has begun to track fails the next check for its other entries.
    for file in {entry.file for entry in confirmed if entry.file.startswith(assessment.prefix)}:
        standings = assessment.ledger.standings(file.removeprefix(assessment.prefix))
        left += [standing for standing in standings if standing.basis == "none"]
    return sum((assessment.prefix + standing.file, standing.entry.text) not in done for standing in left)


def _save(assessments: list[Assessment]) -> bool:
    contents = {}
    with ExitStack() as locks:
        for assessment in assessments:
            record = assessment.ledger.record
            cards = record.changed_cards()
            if cards:
                locks.enter_context(locked(assessment.snapshot.workspace.root))
                contents.update(cards)
            if not record.is_current():
                return False
        save_cards(contents)
    return True
