"""# Module: claims.page_entries

Decides which passages of a page are its entries.

## Spec
- `PageEntries.sort(file)` parts one page's passages into the entries and the plain ones of a `Sorted`.
  `PageEntries.prepare(files)` first has `PageEntries.naming` search the project once for many pages.
- `PageEntries.is_tracked(file)` is true once a passage of the page is on record as an entry. `PageEntries.tracked` are
  all such pages, and `PageEntries.moved` has the old path of each that moved.
- `PageEntries.open(file)` has a page read although it is not tracked, and `PageEntries.is_open(file)` is true for both.
- `PageEntries.latent(file)` are the passages that name something only because the code has gained it since.

## Agentic Contracts
- To `PageEntries.sort`, a passage is an entry if it is on record as one, names something of the project, or is an entry
  reworded. So an entry stays one when what it named is gone.
- The record has the other passages as plain. Only a passage that it lacks makes `PageEntries.sort` search the project.
- New code makes no entry of a passage that is on record as plain, or that git shows to be older than all that it names;
  `PageEntries.latent` has those. Without git, a passage that the record lacks becomes an entry.

## Evals
- passages_that_name_the_project_are_entries: a path, a definition, a command, plain words → the first two
- entry_outlives_what_it_names: function or file deleted, also with the passage reworded → still in doubt
- new_name_in_the_code_fails_no_check: an old passage's word gets a definition → a pass, and `review` lists it
- settled_page_needs_no_search: a second `check` → no source file is read
"""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from module_harness.claims.cards import Card, EntryLine
from module_harness.claims.code import Codebase, units_in
from module_harness.claims.entries import WrittenEntry
from module_harness.claims.passages import Passages
from module_harness.claims.pointers import Pointers
from module_harness.claims.record import Record
from module_harness.claims.rewording import predecessors
from module_harness.markup.page import is_page
from module_harness.model.errors import HarnessError, LanguageError
from module_harness.workspace.git import Blobs, Git

if TYPE_CHECKING:
    from module_harness.claims.naming import Naming

_MOST_PATHS_DATED = 5


class Sorted(NamedTuple):
    """The passages of one page, each text once."""

    entries: list[WrittenEntry]
    plain: list[WrittenEntry]


class PageEntries:
    """The pages of one snapshot, held against its record."""

    def __init__(self, record: Record, codebase: Codebase) -> None:
        self.passages = Passages(codebase.snapshot)
        self.pointers = Pointers(codebase.snapshot.tree)
        self._record = record
        self._codebase = codebase
        self._git = Git(codebase.snapshot.workspace.root)
        self._blobs = Blobs(self._git)
        self._opened: set[str] = set()
        self.sort = cache(self._sort)
        self._commit_of = cache(self._find_commit)

    @cached_property
    def naming(self) -> "Naming":
        # A check of settled pages does not pay for importing this.
        from module_harness.claims.naming import Naming

        return Naming(self._codebase, self.pointers)

    @cached_property
    def moved(self) -> dict[str, str]:
        return self.passages.moved(self._on_record)

    @cached_property
    def tracked(self) -> set[str]:
        return set(self._on_record).difference(self.moved.values()).union(self.moved)

    @cached_property
    def _on_record(self) -> dict[str, dict[str, EntryLine]]:
        entries = {file: self._record.card(file).page_entries for file in filter(is_page, self._record.files)}
        return {file: lines for file, lines in entries.items() if lines}

    def is_tracked(self, file: str) -> bool:
        return is_page(file) and file in self.tracked

    def open(self, file: str) -> None:
        self._opened.add(file)

    def is_open(self, file: str) -> bool:
        return file in self._opened or self.is_tracked(file)

    def prepare(self, files: Iterable[str], *, with_plain: bool = False) -> None:
        texts = []
        for file in filter(self.is_open, files):
            passages = self._distinct(file) if with_plain else self._unknown(file)
            texts += [passage.text for passage in passages]
        if texts:
            self.naming.prepare(texts)

    def latent(self, file: str) -> list[WrittenEntry]:
        self.prepare([file], with_plain=True)
        return [passage for passage in self.sort(file).plain if not self.naming.of(passage.text, file).is_empty]

    def _sort(self, file: str) -> Sorted:
        self.prepare([file])
        on_record = self._card(file).page_entries
        unknown = self._unknown(file)
        kept = [passage for passage in self._distinct(file) if passage.id in on_record]
        entry_ids = {*on_record, *predecessors(kept + unknown, on_record)}
        for passage in unknown:
            if passage.id not in entry_ids and self._has_named_something(passage, file):
                entry_ids.add(passage.id)
        entries = [passage for passage in self._distinct(file) if passage.id in entry_ids]
        plain = [passage for passage in self._distinct(file) if passage.id not in entry_ids]
        return Sorted(entries, plain)

    def _card(self, file: str) -> Card:
        return self._record.card(self.moved.get(file, file))

    def _distinct(self, file: str) -> list[WrittenEntry]:
        passages: dict[str, WrittenEntry] = {}
        for passage in self.passages.of(file):
            passages.setdefault(passage.id, passage)
        return list(passages.values())

    def _unknown(self, file: str) -> list[WrittenEntry]:
        card = self._card(file)
        known = card.plain.union(card.entries)
        return [passage for passage in self._distinct(file) if passage.id not in known]

    def _has_named_something(self, passage: WrittenEntry, file: str) -> bool:
        """Nothing has to be confirmed when a plain passage is added, so the record can lack it for a long time."""
        named = self.naming.of(passage.text, file)
        if named.is_empty:
            return False
        commit = self._commit_of(file) if self.is_tracked(file) else None
        if commit is None:
            return True
        for pointer in named.pointers:
            paths = [pointer.path, *self.pointers.matches(pointer)[:_MOST_PATHS_DATED]]
            if any(self._git.answer("rev-parse", "--verify", f"{commit}:./{path}") for path in paths):
                return True
        return any(self._was_defined(unit.ref.name, commit) for unit in named.units)

    def _find_commit(self, file: str) -> str | None:
        """The one that gave the page its present text."""
        commit = self._git.answer("rev-list", "--max-count=1", "HEAD", "--", f":(literal){file}")
        data = self._blobs.read(f"{commit}:./{file}") if commit else None
        if data is None or data.splitlines() != self._codebase.snapshot.tree.read(file).splitlines():
            return None
        return commit

    def _was_defined(self, name: str, commit: str) -> bool:
        tables = self._codebase.snapshot.tables
        key = f"defined {commit} {name}"
        was_defined = tables.value(key, bool)
        if was_defined is None:
            was_defined = self._search_commit(name, commit)
            tables.set_value(key, was_defined)
        return was_defined

    def _search_commit(self, name: str, commit: str) -> bool:
        """In any file, since it may have moved."""
        word = name.rpartition(".")[2]
        found = self._git.answer("grep", "-z", "--files-with-matches", "--fixed-strings", "-w", "-e", word, commit)
        for place in (found or "").split("\0")[:-1]:
            if self._defines(commit, place.removeprefix(f"{commit}:"), name):
                return True
        return False

    def _defines(self, commit: str, path: str, name: str) -> bool:
        snapshot = self._codebase.snapshot
        language = snapshot.tree.language(path)
        if language is None:
            return False
        data = self._blobs.read(f"{commit}:./{path}")
        if data is None:
            return False
        try:
            return name in units_in(path, data, language, snapshot.tables.store).units
        except LanguageError:
            raise
        except HarnessError:
            return False
