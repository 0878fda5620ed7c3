"""# Module: claims.moves

Follows blocks and definitions that are no longer where the record has them.

## Spec
- `moved_blocks(record, snapshot)` maps the new path of each moved block to the path that it is on record under.
- `MoveFinder(codebase)` looks for evidence. `MoveFinder.follow(evidence, moved_files)` gives it under its present names
  and paths; what cannot be found stays as it was.

## Agentic Contracts
- Git is not used. `moved_blocks` knows a block by its entries, and `MoveFinder.follow` a definition by its name and
  fingerprint, or by its name alone if its whole file has moved.
- `MoveFinder.follow` follows a renamed definition only if it was private, the entry did not name it, and just one
  definition fits.

## Evals
- moved_file_stays_confirmed: header and evidence moved or renamed → a pass, and a later change still fails
- moved_definition_stays_confirmed: function moved to another file, with its import → a pass
- twin_in_another_type_is_no_move: method deleted, while a copy of its class has one → suspect
"""

import posixpath
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from module_harness.claims.cards import Seen
from module_harness.claims.code import Codebase
from module_harness.claims.record import Evidence, Record
from module_harness.claims.seen import has_same_code
from module_harness.claims.units import CodeFile, Ref, Unit
from module_harness.index.search import DefinitionSearch
from module_harness.index.snapshot import Snapshot

_MOST_FILES_TRIED = 30


class _Fit(NamedTuple):
    """A block that may have come from a path that is gone. The greatest fits best."""

    likeness: float
    shared_letters: int
    path: str
    old_path: str


def moved_blocks(record: Record, snapshot: Snapshot) -> dict[str, str]:
    gone = record.files.difference(snapshot.tree.present(record.files))
    orphans = {path: set(record.card(path).entries) for path in sorted(gone)}
    owners: dict[str, list[str]] = {}
    for path, entry_ids in orphans.items():
        for entry_id in entry_ids:
            owners.setdefault(entry_id, []).append(path)
    if not owners:
        return {}
    fits = []
    for path, digest in snapshot.digests(snapshot.tree.paths).items():
        if digest.summary is None or owners.keys().isdisjoint(digest.summary.entry_ids):
            continue
        if path in record.files and record.card(path).entries:
            continue
        entry_ids = set(digest.summary.entry_ids)
        for old_path in {owner for entry_id in entry_ids for owner in owners.get(entry_id, ())}:
            likeness = len(entry_ids & orphans[old_path]) / max(len(entry_ids), len(orphans[old_path]))
            keeps_its_name = posixpath.basename(path) == posixpath.basename(old_path)
            if likeness > 0.5 or (keeps_its_name and likeness >= 0.25):
                fits.append(_Fit(likeness, _shared_end(path, old_path), path, old_path))
    return _best_pairs(fits)


def _best_pairs(fits: list[_Fit]) -> dict[str, str]:
    moves: dict[str, str] = {}
    taken = set()
    for fit in sorted(fits, reverse=True):
        if fit.path not in moves and fit.old_path not in taken:
            moves[fit.path] = fit.old_path
            taken.add(fit.old_path)
    return moves


class MoveFinder:
    """Looks for the definitions of one codebase under other names and in other files."""

    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._search = DefinitionSearch(codebase.snapshot)
        self._find = cache(self._find_elsewhere)
        self._by_print = cache(self._index_prints)
        self._namesakes = cache(self._list_namesakes)

    def follow(self, evidence: Evidence, moved_files: dict[str, str]) -> Evidence:
        """`moved_files` has the new path of files that are known to have moved, by their old one."""
        followed = {}
        for ref, versions in evidence.items():
            ref = ref._replace(file=moved_files.get(ref.file, ref.file))
            if self._codebase.unit(ref) is None:
                unnamed = tuple(seen._replace(says="") for seen in versions)
                ref = self._find(ref, unnamed) or ref
            followed[ref] = versions
        return followed

    def _find_elsewhere(self, ref: Ref, versions: Sequence[Seen]) -> Ref | None:
        old_file = self._codebase.file(ref.file)
        if old_file is not None:
            renamed = self._renamed(old_file, ref, versions)
            if renamed is not None:
                return renamed.ref
        changed_twin = None
        for path in self._likely_files(ref, is_file_gone=old_file is None):
            unit = self._codebase.unit(Ref(path, ref.name))
            if unit is None or unit.kind == "re-export" or self._is_in_a_copy_of_its_type(unit, old_file):
                continue
            if any(has_same_code(seen, unit) for seen in versions):
                return unit.ref
            if old_file is None and path in self._namesakes(ref.file):
                changed_twin = changed_twin or unit.ref
        return changed_twin

    def _renamed(self, file: CodeFile, ref: Ref, versions: Sequence[Seen]) -> Unit | None:
        old_parent = ref.name.rpartition(".")[0]
        fits = {}
        for seen in versions:
            if not seen.private:
                continue
            for code in (seen.code, seen.renamed):
                for unit in self._by_print(file).get(code, ()):
                    if unit.parent == old_parent or (old_parent and old_parent not in file.units):
                        fits[unit.ref] = unit
        if len(fits) != 1:
            return None
        return next(iter(fits.values()))

    def _index_prints(self, file: CodeFile) -> dict[str, list[Unit]]:
        by_print: dict[str, list[Unit]] = {}
        for unit in file.units.values():
            if unit.is_private and not unit.is_implicit:
                for code in {unit.print.exact, unit.print.renamed}:
                    by_print.setdefault(code, []).append(unit)
        return by_print

    def _likely_files(self, ref: Ref, *, is_file_gone: bool) -> Iterator[str]:
        if is_file_gone:
            yield from self._namesakes(ref.file)
        if ref.name.startswith("("):
            # It has no name to search for, so a file that was renamed is sought only beside its old place.
            if is_file_gone:
                yield from self._siblings(ref.file)
            return
        short_name = ref.name.rpartition(".")[2]
        yield from islice(self._search.files_with(short_name, ref.file), _MOST_FILES_TRIED)

    def _list_namesakes(self, path: str) -> list[str]:
        name = posixpath.basename(path)
        found = [other for other in self._codebase.snapshot.tree.listing if f"/{other}".endswith(f"/{name}")]
        found.sort(key=lambda other: -_shared_end(other, path))
        return found[:_MOST_FILES_TRIED]

    def _siblings(self, path: str) -> list[str]:
        folder = posixpath.dirname(path)
        extension = posixpath.splitext(path)[1]
        alike = [other for other in self._codebase.snapshot.tree.listing if other.endswith(extension)]
        return [other for other in alike if posixpath.dirname(other) == folder][:_MOST_FILES_TRIED]

    def _is_in_a_copy_of_its_type(self, unit: Unit, old_file: CodeFile | None) -> bool:
        if old_file is None or unit.parent not in old_file.units:
            return False
        return self._codebase.unit(Ref(unit.ref.file, unit.parent)) is not None


def _shared_end(path: str, other: str) -> int:
    return len(posixpath.commonprefix([path[::-1], other[::-1]]))
