"""# Module: claims.moves

Follows definitions that are no longer where the record has them.

## Spec
- `MoveFinder(resolver)` looks for evidence. `MoveFinder.follow(evidence, moved_files)` gives it under its present names
  and paths; what cannot be found stays as it was.
- `MoveFinder.twins_of(unit)` notes the files nearby that have a copy of the unit, which could later be taken for it.
- `MoveFinder.namesakes_elsewhere(ref, versions)` are the definitions in other files that could be a missing one.

## Agentic Contracts
- `MoveFinder.follow` does not use git. It prefers the definition that the rest of the evidence now means by the
  name. Otherwise it knows a definition by its name and fingerprint, or by its name alone if its whole file has moved.
- `MoveFinder.follow` does not search for a definition in a file that had its twin when it was confirmed.
- `MoveFinder.follow` follows a renamed definition only if it was private, the entry did not name it, just one
  definition fits, and some code uses the new name.

## Evals
- moved_file_stays_confirmed: header and evidence moved or renamed → a pass, and a later change still fails
- moved_definition_stays_confirmed: function moved to another file, with its import → a pass
- method_moves_to_another_part_of_its_type: to an `impl`, an extension or a partial class → a pass
- twin_in_another_type_is_no_move: method deleted, while a copy of its class has one → suspect
- deleted_evidence_is_not_taken_for_its_twin: function or file deleted, while an old copy stays → suspect
- twins_that_move_together_stay_confirmed: the folder of both renamed → a pass
- top_of_a_renamed_file_goes_with_its_definitions: whole file cited and renamed → its new loose code fails
- definition_is_followed_to_the_one_in_use: constant moved and changed, while a copy has the old value → suspect
- rename_of_what_nothing_calls_is_a_change: private hook of a base class renamed → suspect
"""

import posixpath
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, islice

from module_harness.claims.block_moves import shared_end
from module_harness.claims.cards import Seen
from module_harness.claims.record import Evidence
from module_harness.claims.resolver import Resolver
from module_harness.claims.seen import has_same_code, short_hash
from module_harness.claims.units import WHOLE_FILE, CodeFile, Ref, Unit
from module_harness.index.search import DefinitionSearch
from module_harness.workspace.folders import by_folder, by_name

_MOST_FILES_TRIED = 30
_FEW_NAMESAKES = 10


class MoveFinder:
    """Looks for the definitions of one codebase under other names and in other files."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._codebase = resolver.codebase
        self._search = DefinitionSearch(resolver.codebase.snapshot)
        self._find = cache(self._find_elsewhere)
        self._by_print = cache(self._index_prints)
        self._namesakes = cache(self._list_namesakes)

    def follow(self, evidence: Evidence, moved_files: dict[str, str]) -> Evidence:
        """`moved_files` has the new path of files that are known to have moved, by their old one."""
        places = {ref: ref._replace(file=moved_files.get(ref.file, ref.file)) for ref in evidence}
        missing = [ref for ref, place in places.items() if self._codebase.unit(place) is None]
        for ref in missing:
            unnamed = tuple(seen._replace(says="") for seen in evidence[ref])
            places[ref] = self._find(places[ref], unnamed) or places[ref]
        # A search can find a mere copy, so what the rest of the evidence shows overrules it.
        for ref in missing:
            places[ref] = self._in_use(ref, places) or places[ref]
        for ref in missing:
            places[ref] = self._with_its_file(ref, places) or places[ref]
        followed: Evidence = {}
        for ref, place in places.items():
            followed[place] = followed.get(place, ()) + evidence[ref]
        return followed

    def twins_of(self, unit: Unit) -> str:
        own_path, name = unit.ref
        if name == WHOLE_FILE:
            paths = self._siblings(own_path)
        else:
            paths = self._resolver.directories.around(own_path).files_that_define(name)[:_MOST_FILES_TRIED]
        namesakes = self._files_by_name.get(posixpath.basename(own_path), [])
        # To read every `index.ts` would cost too much.
        if len(namesakes) <= _FEW_NAMESAKES:
            paths += namesakes
        twins = set()
        for path in paths:
            other = self._codebase.unit(Ref(path, name))
            if other is not None and path != own_path and other.print.exact == unit.print.exact:
                twins.add(short_hash(path))
        return " ".join(sorted(twins))

    def namesakes_elsewhere(self, ref: Ref, versions: Sequence[Seen]) -> Iterator[Unit]:
        twins = " ".join(seen.twins for seen in versions).split()
        for path in self._likely_files(ref, is_file_gone=self._codebase.file(ref.file) is None):
            unit = self._codebase.unit(Ref(path, ref.name))
            if unit is not None and short_hash(path) not in twins and self._can_be(unit, ref):
                yield unit

    def _in_use(self, ref: Ref, places: dict[Ref, Ref]) -> Ref | None:
        """The definition of that name which the rest of the evidence uses, if that is not the one in its place."""
        short_name = ref.name.rpartition(".")[2]
        namesakes = []
        for place in places.values():
            user = self._codebase.unit(place)
            if user is not None and place != places[ref] and _mentions(user, short_name):
                namesakes += [used for used in self._resolver.used_by(user) if used.ref.name == ref.name]
        if any(unit.ref == places[ref] for unit in namesakes):
            return None
        for unit in namesakes:
            if unit.ref not in places.values() and self._can_be(unit, ref):
                return unit.ref
        return None

    def _with_its_file(self, ref: Ref, places: dict[Ref, Ref]) -> Ref | None:
        """What cannot be told by itself goes where the other definitions of its file went."""
        is_found = ref.is_named and self._codebase.unit(places[ref]) is not None
        if is_found or self._codebase.file(ref.file) is not None:
            return None
        for other, place in places.items():
            if other.file == ref.file and other.is_named and self._codebase.unit(Ref(place.file, ref.name)):
                return Ref(place.file, ref.name)
        return None

    def _find_elsewhere(self, ref: Ref, versions: Sequence[Seen]) -> Ref | None:
        old_file = self._codebase.file(ref.file)
        if old_file is not None:
            renamed = self._renamed(old_file, ref, versions)
            if renamed is not None:
                return renamed.ref
        changed = None
        for unit in self.namesakes_elsewhere(ref, versions):
            if any(has_same_code(seen, unit) for seen in versions):
                return unit.ref
            if old_file is None and ref.is_named and unit.ref.file in self._namesakes(ref.file):
                changed = changed or unit.ref
        return changed

    def _can_be(self, unit: Unit, ref: Ref) -> bool:
        """Not if it only passes the name on, or belongs to a copy of a type that has stayed."""
        if unit.kind == "re-export":
            return False
        owner = self._codebase.unit(Ref(ref.file, unit.parent))
        return owner is None or not self._resolver.has_another_owner(unit, owner)

    def _renamed(self, file: CodeFile, ref: Ref, versions: Sequence[Seen]) -> Unit | None:
        old_parent, _, old_name = ref.name.rpartition(".")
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
        (unit,) = fits.values()
        # What nothing uses is found by its name from outside, as `main` or the hook of a base class is.
        if unit.short_name == old_name or self._is_used(unit):
            return unit
        return None

    def _is_used(self, unit: Unit) -> bool:
        others = islice(self._search.files_with(unit.short_name, unit.ref.file), _MOST_FILES_TRIED)
        for path in chain([unit.ref.file], others):
            file = self._codebase.file(path)
            if file is None:
                continue
            for user in file.units.values():
                if _mentions(user, unit.short_name) and (path == unit.ref.file or unit in self._resolver.used_by(user)):
                    return True
        return False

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
        if ref.is_named:
            short_name = ref.name.rpartition(".")[2]
            yield from islice(self._search.files_with(short_name, ref.file), _MOST_FILES_TRIED)
        if is_file_gone:
            # There may be no name to search for, or no extension to tell the language by.
            yield from self._siblings(ref.file)

    def _list_namesakes(self, path: str) -> list[str]:
        found = self._files_by_name.get(posixpath.basename(path), [])
        return sorted(found, key=lambda other: -shared_end(other, path))[:_MOST_FILES_TRIED]

    def _siblings(self, path: str) -> list[str]:
        extension = posixpath.splitext(path)[1]
        beside = self._files_by_folder.get(posixpath.dirname(path), ())
        alike = (other for other in beside if other.endswith(extension))
        return list(islice(filter(self._codebase.snapshot.tree.exists, alike), _MOST_FILES_TRIED))

    @cached_property
    def _files_by_name(self) -> dict[str, list[str]]:
        return by_name(self._codebase.snapshot.tree.listing)

    @cached_property
    def _files_by_folder(self) -> dict[str, list[str]]:
        return by_folder(self._codebase.snapshot.tree.listing)


def _mentions(unit: Unit, name: str) -> bool:
    """PHP and Ruby write a field with a sign in some places, and without it in others."""
    names = {use.name.lstrip("$@") for use in unit.print.uses}
    return name.lstrip("$@") in names or name in unit.print.type_names
