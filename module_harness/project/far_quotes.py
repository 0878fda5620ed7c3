"""# Module: project.far_quotes

Judges the quotes that one file could not settle.

## Spec
- `FarQuotes(snapshot, search)` serves one snapshot. `FarQuotes.faults(quotes)` gives each file's faults.

## Agentic Contracts
- A result is remembered with the content of every file that it rests on, and with the list of the project's files.
  While those stay the same, no file is read and no name is resolved.

## Evals
- remembered_result_follows_the_other_file: member removed from the base, then put back → a finding, then none
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from module_harness.index.facts import content_hash
from module_harness.index.search import DefinitionSearch
from module_harness.index.snapshot import Snapshot
from module_harness.model.outline import Fault, Quoted

if TYPE_CHECKING:
    from module_harness.project.surroundings import ProjectSurroundings


class _Settled(NamedTuple):
    consulted: str
    """The paths, with a zero between them."""
    state: bytes
    faults: tuple[Fault, ...]


class FarQuotes:
    def __init__(self, snapshot: Snapshot, search: DefinitionSearch) -> None:
        self._snapshot = snapshot
        self._search = search
        self._table = snapshot.tables.named("quotes", _Settled)
        self._states: dict[str, bytes] = {}

    def faults(self, quotes: Mapping[str, Sequence[Quoted]]) -> dict[str, tuple[Fault, ...]]:
        remembered = self._table.rows(list(quotes))
        found = {}
        for path, open_quotes in quotes.items():
            settled = remembered.get(path)
            if settled is None or settled.state != self._state(settled.consulted):
                settled = self._settle(path, open_quotes)
                if self._snapshot.is_steady:
                    self._table.set(path, settled)
            found[path] = settled.faults
        return found

    def _settle(self, path: str, quotes: Sequence[Quoted]) -> _Settled:
        from module_harness.analysis.refuting import refute
        from module_harness.analysis.scopes import Names

        surroundings = self._surroundings
        surroundings.consulted.clear()
        home = surroundings.home(path)
        language = self._snapshot.tree.language(path)
        faults = []
        if home is not None and language is not None:
            names = Names(home, language, surroundings)
            faults = [refute(quote, names) for quote in quotes]
        consulted = "\0".join(sorted(surroundings.consulted))
        return _Settled(consulted, self._state(consulted), tuple(dict.fromkeys(filter(None, faults))))

    def _state(self, consulted: str) -> bytes:
        if consulted not in self._states:
            paths = consulted.split("\0")
            self._snapshot.digests(paths)
            self._states[consulted] = content_hash(self._listing + b"/".join(map(self._snapshot.content, paths)))
        return self._states[consulted]

    @cached_property
    def _listing(self) -> bytes:
        return content_hash("\0".join(self._snapshot.tree.paths).encode(errors="replace"))

    @cached_property
    def _surroundings(self) -> "ProjectSurroundings":
        from module_harness.project.surroundings import ProjectSurroundings

        return ProjectSurroundings(self._snapshot, self._search)
