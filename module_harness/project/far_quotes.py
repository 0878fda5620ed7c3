"""# Module: project.far_quotes

Judges the quoted names and facts that one file could not settle, by the files that they lead to.

## Spec
- `FarQuotes.faults(quotes)` takes the open quotes of some files, and gives for each file those that are false.

## Agentic Contracts
- `FarQuotes.faults` remembers a result with the content of every folder that it rests on, and with the list of the
  project's files. While those stay the same, it resolves no name.

## Evals
- remembered_result_follows_the_other_file: member removed from the base, then put back → a finding, then none
"""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from module_harness.index.search import DefinitionSearch
from module_harness.index.snapshot import Snapshot
from module_harness.model.outline import Fault, Quoted
from module_harness.workspace.content import content_hash

if TYPE_CHECKING:
    from module_harness.project.surroundings import ProjectSurroundings


class _Settled(NamedTuple):
    """The faults of one file's quotes, and what they were drawn from."""

    folders: tuple[str, ...]
    """Those of the files that were consulted. To list the files would grow with the square of a package."""
    state: bytes
    faults: tuple[Fault, ...]


class FarQuotes:
    """The quotes of one snapshot that lead into other files."""

    def __init__(self, snapshot: Snapshot, search: DefinitionSearch) -> None:
        self._snapshot = snapshot
        self._search = search
        self._table = snapshot.tables.named("quotes", _Settled)
        self._state_of_folder = cache(self._hash_folder)

    def faults(self, quotes: Mapping[str, Sequence[Quoted]]) -> dict[str, tuple[Fault, ...]]:
        remembered = self._table.rows(list(quotes))
        found = {}
        for path, open_quotes in quotes.items():
            settled = remembered.get(path)
            if settled is None or settled.state != self._state(path, settled.folders):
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
        folders = tuple(sorted({consulted.rpartition("/")[0] for consulted in surroundings.consulted}))
        distinct_faults = tuple(dict.fromkeys(filter(None, faults)))
        return _Settled(folders, self._state(path, folders), distinct_faults)

    def _state(self, path: str, folders: tuple[str, ...]) -> bytes:
        contents = [self._listing, self._snapshot.content(path), *map(self._state_of_folder, folders)]
        return content_hash(b"/".join(contents))

    def _hash_folder(self, folder: str) -> bytes:
        contents = self._snapshot.contents(self._snapshot.tree.folders.get(folder, ()))
        return content_hash(b"/".join(contents.values()))

    @cached_property
    def _listing(self) -> bytes:
        return content_hash("\0".join(self._snapshot.tree.paths).encode(errors="replace"))

    @cached_property
    def _surroundings(self) -> "ProjectSurroundings":
        from module_harness.project.surroundings import ProjectSurroundings

        return ProjectSurroundings(self._snapshot, self._search)
