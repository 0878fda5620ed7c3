"""# Module: claims.passages

Reads a project's pages through the index, and follows those that have moved.

## Spec
- `Passages(snapshot)` reads them. `Passages.page(file)` is one `Page`, and `Passages.of(file)` has each of its passages
  as the entry that it would be.
- `Passages.moved(on_record)` maps the new path of each moved page to the path that it is on record under. A page has
  moved if its old path has none of its entries, and an untracked page has more than half.

## Agentic Contracts
- `Passages.page` parses a page once for each text that it has had.
- To `Passages.of`, a page that is absent, excluded, outside the project or a symlink has no passages: a link stands for
  its target.
- `Passages.page` raises `HarnessError` for a page that cannot be read, so its entries never just vanish.

## Evals
- unchanged_page_is_not_parsed_again: a second `check` → the Markdown parser is not imported
- link_stands_for_its_page: `CLAUDE.md` links to `AGENTS.md`, either one named → one set of entries
- moved_page_keeps_its_record: renamed, with or without a link left behind → still confirmed, and still watched
- unreadable_page_is_an_error: a tracked page turned to UTF-16 → exit 2, with its name
"""

import os
from collections.abc import Mapping
from functools import cache

from module_harness.claims.cards import EntryLine
from module_harness.claims.entries import WrittenEntry, entry_id
from module_harness.index.snapshot import Snapshot
from module_harness.markup.page import Page, is_page, read_page
from module_harness.model.errors import HarnessError
from module_harness.workspace.content import content_hash
from module_harness.workspace.files import naming
from module_harness.workspace.root import leaves_root, shown_path
from module_harness.workspace.settings import matching


class Passages:
    """The pages of one snapshot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._tree = snapshot.tree
        self._store = snapshot.tables.store
        self.page = cache(self._read_page)
        self.of = cache(self._list_passages)

    def moved(self, on_record: Mapping[str, Mapping[str, EntryLine]]) -> dict[str, str]:
        """`on_record` has the entries of each tracked page."""
        moves: dict[str, str] = {}
        for old_path, entries in sorted(on_record.items()):
            if any(passage.id in entries for passage in self.of(old_path)):
                continue
            texts = {entry_id: line.text for entry_id, line in entries.items()}
            shared = {}
            for path in filter(is_page, self._tree.listing):
                if path not in moves and path not in on_record:
                    shared[path] = self._count_shared(path, texts)
            best = max(shared, key=shared.__getitem__, default=None)
            if best is not None and shared[best] > len(entries) / 2:
                moves[best] = old_path
        return moves

    def _count_shared(self, path: str, texts: dict[str, str]) -> int:
        try:
            data = self._tree.read(path)
            # A look at the bytes spares parsing all of a project's docs.
            longest_words = [max(text.split(), key=len, default="") for text in texts.values()]
            words_found = sum(word.encode(errors="replace") in data for word in longest_words)
            if words_found <= len(texts) / 2:
                return 0
            return len(texts.keys() & {passage.id for passage in self.of(path)})
        except HarnessError:
            return 0

    def _list_passages(self, file: str) -> list[WrittenEntry]:
        passages = self.page(file).passages
        return [WrittenEntry(entry_id(text), "page", text, line, last_line) for text, line, last_line in passages]

    def _read_page(self, file: str) -> Page:
        if not self._is_a_page_here(file):
            return Page(())
        with naming(shown_path(self._tree.workspace.root, file)):
            data = self._tree.read(file)
            key = b"page " + content_hash(data)
            page: Page | None = self._store.get(key, Page)
            if page is None:
                page = read_page(data)
                self._store.put(key, page)
        return page

    def _is_a_page_here(self, file: str) -> bool:
        workspace = self._tree.workspace
        if not is_page(file) or leaves_root(file) or matching(workspace.settings.exclude, [file]):
            return False
        if file in self._tree.overlay:
            return self._tree.exists(file)
        full_path = os.path.join(workspace.root, file)
        return os.path.isfile(full_path) and os.path.realpath(full_path) == os.path.normpath(full_path)
