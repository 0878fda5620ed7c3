"""# Module: index.search

Looks through the files near one for a name, where to search the whole project would cost too much.

## Spec
- `DefinitionSearch.find_symbol(name, near)` gives the file and line of the nearest symbol of that name that is no
  re-export, or None.
- `DefinitionSearch.files_with(word, near)` yields the files that have the text anywhere, nearest first.
  `DefinitionSearch.has_word(path, word)` asks for a whole word, and so does
  `DefinitionSearch.blocks_with(words, near)`, among files that have a block.
- `DefinitionSearch.nearest(near)` are the files that are searched: up to 1,000 of the same language family, around
  `near` in sorted order, without `near` itself.

## Agentic Contracts
- `find_symbol` asks for the facts only of files that have the word. It remembers by their content which files lack the
  symbol, so the next search does not read them.

## Evals
- stale_name_says_where_it_went: function moved to another file → that file and line
  (test: test_stale_name_says_where_it_went)
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import cache, lru_cache

from module_harness.index.snapshot import Snapshot
from module_harness.model.errors import HarnessError
from module_harness.workspace.content import has_word

_NEAREST_FILES = 1000


class DefinitionSearch:
    """Finds definitions in the files around one."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._sorted_family = cache(self._list_family)
        self._text = lru_cache(_NEAREST_FILES)(self._read)
        self._symbol_lines = cache(self._read_symbol_lines)

    def find_symbol(self, name: str, near: str) -> tuple[str, int] | None:
        topic = f"files without {name} near {near}"
        known = self._snapshot.tables.value(topic, set[bytes]) or set()
        without = set()
        home = None
        for path, content in self._snapshot.contents(self.nearest(near)).items():
            if content not in known and self.has_word(path, name.rpartition(".")[2]):
                line = self._symbol_lines(path).get(name)
                if line is not None:
                    home = path, line
                    break
            without.add(content)
        if without != known and self._snapshot.is_steady:
            self._snapshot.tables.set_value(topic, without)
        return home

    def files_with(self, word: str, near: str) -> Iterator[str]:
        sought = word.encode(errors="replace")
        for path in self.nearest(near):
            if sought in self._text(path):
                yield path

    def blocks_with(self, words: Collection[str], near: str) -> list[str]:
        if not words:
            return []
        found = []
        for path, digest in self._snapshot.digests(self.nearest(near)).items():
            if digest.summary and any(self.has_word(path, word) for word in words):
                found.append(path)
        return found

    def has_word(self, path: str, word: str) -> bool:
        return has_word(self._text(path), word)

    def nearest(self, near: str) -> list[str]:
        language = self._snapshot.tree.language(near)
        if language is None:
            return []
        files = self._sorted_family(language.family)
        # In sorted order, neighbours share the most folders.
        middle = bisect_left(files, near)
        start = max(middle - _NEAREST_FILES // 2, 0)
        end = min(middle + _NEAREST_FILES // 2, len(files))
        nearest_first = sorted(range(start, end), key=lambda position: abs(position - middle))
        return [files[position] for position in nearest_first if files[position] != near]

    def _list_family(self, family: str) -> list[str]:
        return sorted(self._snapshot.files_of_family(family))

    def _read(self, path: str) -> bytes:
        try:
            return self._snapshot.tree.read(path)
        except HarnessError:
            return b""

    def _read_symbol_lines(self, path: str) -> dict[str, int]:
        facts = self._snapshot.facts(path)
        if facts is None:
            return {}
        return {symbol.name: symbol.line for symbol in facts.symbols or () if symbol.kind != "re-export"}
