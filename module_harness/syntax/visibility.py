"""# Module: syntax.visibility

Works out how visible each declaration is, and under which names.

## Spec
- `Exposure(declarations, loans, language)` judges one file. `Exposure.names(declaration)` gives every qualified name
  that a declaration is known by, with its visibility there.
- `Exposure.listed_only()` gives the names that the file exports without defining them.

## Agentic Contracts
- In `Exposure.names` the first that applies decides: a list, a closed list that lacks it, its own mark, its section,
  a private name, its container's default, the language's default.
- `Exposure.names` makes no member more visible than its type, wherever in the file the type is defined.
  But if the type lends its members to a more visible name, they are known through the first such name.
- `Exposure.names` makes what is hidden at most `internal`, even if a list exports it. What is hoisted is known
  without its module.
- `Exposure` lets no definition that is not a symbol decide the visibility of one that is.

## Evals
- member_is_capped_by_its_type: public method of a private type → not public
- literal_export_list_decides: `__all__` of literals → exactly those; a computed one → the underscore too
"""

from module_harness.model.facts import Alias, Symbol
from module_harness.model.language import VISIBILITIES, Language
from module_harness.syntax.declarations import Declaration, Listing, Loan
from module_harness.syntax.naming import name_parts

_Path = tuple[str, ...]
_Ranks = dict[str, int]
"""For each unqualified name of a declaration, the index of its visibility."""

_RANK = {level: rank for rank, level in enumerate(VISIBILITIES)}


class Exposure:
    """The visibility of everything that one file declares."""

    def __init__(self, declarations: list[Declaration], loans: list[Loan], language: Language) -> None:
        self._language = language
        self._lists: dict[_Path, dict[str, Listing]] = {}
        for container in declarations:
            for listing in container.listed:
                self._lists.setdefault((*container.path, listing.name), {})[listing.alias] = listing
        self._ranks: dict[Declaration, _Ranks] = {}
        self._symbols: dict[_Path, _Ranks] = {}
        self._others: dict[_Path, _Ranks] = {}
        for declaration in declarations[1:]:
            if declaration.kind:
                self._rank(declaration)
        self._borrowers: dict[_Path, tuple[str, int]] = {}
        """For what lends its members: the prefix that they get, and the most visible that they can be."""
        for loan in loans:
            self._lend(loan)
        self._owners: dict[tuple[_Path, bool], tuple[str, int]] = {}

    def names(self, declaration: Declaration) -> list[Alias]:
        owner = () if declaration.is_hoisted else declaration.path[:-1]
        counts = declaration.is_symbol
        if (owner, counts) not in self._owners:
            self._owners[owner, counts] = self._owner(owner, counts=counts)
        prefix, cap = self._owners[owner, counts]
        ranks = self._ranks.get(declaration)
        if ranks is None:
            # A scope is as visible as the type that it adds to.
            ranks = self._ranks_at(declaration.path, counts=False)
        return [Alias(prefix + name, VISIBILITIES[min(rank, cap)]) for name, rank in ranks.items()]

    def listed_only(self) -> list[Symbol]:
        symbols = []
        for path, listings in self._lists.items():
            if path in self._symbols:
                continue
            prefix, cap = self._owner(path[:-1], counts=True)
            for listing in listings.values():
                level = VISIBILITIES[min(_RANK[listing.level], cap)]
                symbols.append(Symbol(prefix + listing.alias, "re-export", listing.node.start_point[0] + 1, level))
        return symbols

    def _rank(self, declaration: Declaration) -> None:
        ranks = {declaration.path[-1]: _RANK[self._own_level(declaration)]}
        # A suite is often named after the function that it tests.
        if not declaration.is_test_code:
            for listing in self._lists.get(declaration.path, {}).values():
                ranks[listing.alias] = _RANK[listing.level]
        cap = _cap(declaration)
        ranks = {name: min(rank, cap) for name, rank in ranks.items()}
        self._ranks[declaration] = ranks
        by_path = self._symbols if declaration.counts else self._others
        best = by_path.setdefault(declaration.path, {})
        for name, rank in ranks.items():
            best[name] = max(rank, best.get(name, 0))

    def _lend(self, loan: Loan) -> None:
        prefix, cap = self._owner(name_parts(loan.owner), counts=True)
        if loan.alias:
            prefix += f"{loan.alias}."
        origin = name_parts(loan.origin)
        if cap > self._owner(origin, counts=True)[1]:
            self._borrowers[origin] = (prefix, cap)

    def _own_level(self, declaration: Declaration) -> str:
        around = declaration.container.marks if declaration.container else {}
        if "closed" in around and "open" not in around and not declaration.owner:
            return "private"
        if "visibility" in declaration.marks:
            return declaration.marks["visibility"]
        if "section" in declaration.marks:
            return declaration.marks["section"]
        if self._is_private_name(declaration.path[-1]):
            return "private"
        return around.get("members", self._language.default_visibility)

    def _owner(self, path: _Path, *, counts: bool) -> tuple[str, int]:
        """The prefix for a member's name, and the most visible that the member can be."""
        prefix = ""
        cap = _RANK["public"]
        for length in range(1, len(path) + 1):
            ranks = self._ranks_at(path[:length], counts=counts)
            shown = max(ranks, key=ranks.__getitem__)
            prefix += f"{shown}."
            cap = min(cap, ranks[shown])
            prefix, cap = self._borrowers.get(path[:length], (prefix, cap))
        return prefix, cap

    def _ranks_at(self, path: _Path, *, counts: bool) -> _Ranks:
        if path in self._symbols:
            return self._symbols[path]
        if path in self._others and not counts:
            return self._others[path]
        # What another file defines is judged by its name alone.
        if self._is_private_name(path[-1]):
            return {path[-1]: _RANK["private"]}
        return {path[-1]: _RANK["public"]}

    def _is_private_name(self, name: str) -> bool:
        if self._language.private_names == "underscore":
            return name.startswith("_")
        return self._language.private_names == "uncapitalized" and not name[:1].isupper()


def _cap(declaration: Declaration) -> int:
    """The most visible that its own mark, and the scopes directly around it, let a declaration be."""
    cap = _RANK["internal" if declaration.is_hidden else "public"]
    scope = declaration.container
    while scope and not scope.kind:
        cap = min(cap, _RANK[scope.marks.get("visibility", "public")])
        if scope.is_hidden:
            cap = min(cap, _RANK["internal"])
        scope = scope.container
    return cap
