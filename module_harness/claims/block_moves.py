"""# Module: claims.block_moves

Follows blocks whose files are no longer where the record has them.

## Spec
- `moved_blocks(record, snapshot)` maps the new path of each moved block to the path that it is on record under.
- `shared_end(path, other)` is the number of letters that two paths end in alike.

## Agentic Contracts
- `moved_blocks` knows a block by its entries, without git. One that was reworded as it moved is known by its words, if
  it kept its folder or its file's name.

## Evals
- block_that_is_reworded_as_it_moves_stays_tracked: file renamed and every entry edited → they need confirming
- deleted_block_does_not_track_another_file: file deleted, and another block has one of its entries → a pass
"""

import posixpath
from collections.abc import Iterable
from typing import NamedTuple

from module_harness.claims.entries import entries_of
from module_harness.claims.record import Record
from module_harness.claims.words import stems
from module_harness.index.snapshot import Snapshot
from module_harness.workspace.folders import by_folder, by_name

_MOST_FILES_TRIED = 30


class _Fit(NamedTuple):
    """A block that may have come from a path that is gone. The greatest fits best."""

    likeness: float
    shared_letters: int
    path: str
    old_path: str


def moved_blocks(record: Record, snapshot: Snapshot) -> dict[str, str]:
    gone = record.files.difference(snapshot.tree.present(record.files))
    orphans = [path for path in sorted(gone) if record.card(path).entries]
    if not orphans:
        return {}
    untracked = {}
    for path, digest in snapshot.digests(snapshot.tree.paths).items():
        if digest.summary and not (path in record.files and record.card(path).entries):
            untracked[path] = set(digest.summary.entry_ids)
    moves = _best_pairs(_fits_by_entries(record, orphans, untracked))
    lost = set(orphans).difference(moves.values())
    unpaired = [path for path in untracked if path not in moves]
    return moves | _best_pairs(_fits_by_words(record, snapshot, lost, unpaired))


def shared_end(path: str, other: str) -> int:
    return len(posixpath.commonprefix([path[::-1], other[::-1]]))


def _fits_by_entries(record: Record, orphans: list[str], untracked: dict[str, set[str]]) -> list[_Fit]:
    owners: dict[str, list[str]] = {}
    for old_path in orphans:
        for entry_id in record.card(old_path).entries:
            owners.setdefault(entry_id, []).append(old_path)
    fits = []
    for path, entry_ids in untracked.items():
        old_paths: set[str] = set()
        for entry_id in entry_ids:
            old_paths.update(owners.get(entry_id, ()))
        for old_path in old_paths:
            old_ids = record.card(old_path).entries.keys()
            likeness = len(entry_ids & old_ids) / max(len(entry_ids), len(old_ids))
            keeps_its_name = posixpath.basename(path) == posixpath.basename(old_path)
            if likeness > 0.5 or (keeps_its_name and likeness >= 0.25):
                fits.append(_Fit(likeness, shared_end(path, old_path), path, old_path))
    return fits


def _fits_by_words(record: Record, snapshot: Snapshot, orphans: Iterable[str], untracked: list[str]) -> list[_Fit]:
    files_by_folder = by_folder(untracked)
    files_by_name = by_name(untracked)
    fits = []
    for old_path in orphans:
        card = record.card(old_path)
        if card.page_entries:
            continue
        old_words = stems(" ".join(entry.text for entry in card.entries.values()))
        folder, name = posixpath.split(old_path)
        namesakes = files_by_name.get(name, [])[:_MOST_FILES_TRIED]
        siblings = files_by_folder.get(folder, [])[:_MOST_FILES_TRIED]
        for path in namesakes + siblings:
            words = _words_of_block(snapshot, path)
            likeness = len(words & old_words) / max(len(words | old_words), 1)
            if likeness > 0.5:
                fits.append(_Fit(likeness, shared_end(path, old_path), path, old_path))
    return fits


def _words_of_block(snapshot: Snapshot, path: str) -> frozenset[str]:
    facts = snapshot.facts(path)
    if facts is None or facts.block is None:
        return frozenset()
    return stems(" ".join(entry.text for entry in entries_of(facts.block)))


def _best_pairs(fits: list[_Fit]) -> dict[str, str]:
    moves: dict[str, str] = {}
    taken = set()
    for fit in sorted(fits, reverse=True):
        if fit.path not in moves and fit.old_path not in taken:
            moves[fit.path] = fit.old_path
            taken.add(fit.old_path)
    return moves
