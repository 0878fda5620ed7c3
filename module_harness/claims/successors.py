"""# Module: claims.successors

Finds the definition that has taken the place of one that is gone, although its name or its code is another.

## Spec
- `Successors(versions, moves)` looks within one project. `Successors.of(ref, seen)` is the definition that has most of
  the old one's tokens: a new one of the same file, or a new one of the same name in another file. It may be None.

## Agentic Contracts
- To `Successors.of`, a definition that was there beside the old one is no successor, however alike they are.
- Where git lacks the old text, `Successors.of` takes only the one function or type of the file that has the same code.

## Evals
- method_of_a_renamed_class_is_followed: the last of 30 that are alike → the one of the same name
- older_namesake_is_no_successor: a helper inlined, while another file has its like → None
- constant_of_the_same_value_is_no_successor: no git, and two constants of 3 → None
"""

from functools import cache

from module_harness.claims.cards import Seen
from module_harness.claims.moves import MoveFinder
from module_harness.claims.seen import has_same_code
from module_harness.claims.units import Ref, Unit
from module_harness.claims.versions import TOKEN, Version, Versions, text_of

_MOST_NEWCOMERS = 20
_LEAST_SHARED = 0.6


class _Newcomers:
    """The definitions that a file has gained."""

    def __init__(self, units: list[Unit]) -> None:
        self._first = units[:_MOST_NEWCOMERS]
        self._by_name_or_code: dict[str, list[Unit]] = {}
        for unit in units:
            self._by_name_or_code.setdefault(unit.short_name, []).append(unit)
            self._by_name_or_code.setdefault(unit.print.exact, []).append(unit)

    def to_try_for(self, old: Unit) -> list[Unit]:
        """The likeliest first."""
        same_name = self._by_name_or_code.get(old.short_name, [])[:_MOST_NEWCOMERS]
        same_code = self._by_name_or_code.get(old.print.exact, [])[:_MOST_NEWCOMERS]
        return same_name + same_code + self._first


class Successors:
    """Looks for the successors of one project's evidence."""

    def __init__(self, versions: Versions, moves: MoveFinder) -> None:
        self._versions = versions
        self._moves = moves
        self._found = cache(self._find)
        self._newcomers = cache(self._list_newcomers)
        self._tokens_now = cache(self._read_tokens_now)

    def of(self, ref: Ref, seen: tuple[Seen, ...]) -> Unit | None:
        if not ref.is_named or not seen:
            return None
        return self._found(ref, tuple(version._replace(says="") for version in seen))

    def _find(self, ref: Ref, seen: tuple[Seen, ...]) -> Unit | None:
        for old in self._versions.earlier(ref.file):
            if ref.name in old.code.units:
                return self._likest(_tokens_of(old, ref.name), self._candidates(ref, seen, old))
        return self._with_the_same_code(ref, seen)

    def _candidates(self, ref: Ref, seen: tuple[Seen, ...], old: Version) -> list[Unit]:
        assert old.revision is not None
        candidates = self._newcomers(ref.file, old.revision).to_try_for(old.code.units[ref.name])
        for namesake in self._moves.namesakes_elsewhere(ref, seen):
            then = self._versions.at(old.revision, namesake.ref.file)
            if then is None or not then.code.declares(ref.name):
                candidates.append(namesake)
        return candidates

    def _likest(self, old_tokens: set[str], candidates: list[Unit]) -> Unit | None:
        likest = None
        best_share = _LEAST_SHARED
        for unit in candidates:
            tokens = self._tokens_now(unit.ref)
            share = len(tokens & old_tokens) / max(len(tokens | old_tokens), 1)
            if share > best_share:
                likest = unit
                best_share = share
        return likest

    def _with_the_same_code(self, ref: Ref, seen: tuple[Seen, ...]) -> Unit | None:
        now = self._versions.now(ref.file)
        if now is None:
            return None
        alike = []
        for unit in now.code.units.values():
            # Many constants have one value.
            if not unit.is_data and any(has_same_code(version, unit) for version in seen):
                alike.append(unit)
        return alike[0] if len(alike) == 1 else None

    def _list_newcomers(self, path: str, revision: str) -> _Newcomers:
        now = self._versions.now(path)
        old = self._versions.at(revision, path)
        if now is None or old is None:
            return _Newcomers([])
        return _Newcomers([unit for name, unit in now.code.units.items() if name not in old.code.units])

    def _read_tokens_now(self, ref: Ref) -> set[str]:
        return _tokens_of(self._versions.now(ref.file), ref.name)


def _tokens_of(version: Version | None, name: str) -> set[str]:
    return set(TOKEN.findall("\n".join(text_of(version, name, with_imports=False))))
