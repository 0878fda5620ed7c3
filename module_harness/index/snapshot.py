"""# Module: index.snapshot

Answers questions about a project's files from the index, and reads only those that it does not know.

## Spec
- `Snapshot(tree, tables, digest_file)` joins a tree of files to the index. Its `Digester` reduces one file to a digest.
- `Snapshot.digests(paths)` gives the digest of each path that exists, and `Snapshot.complaints(path)` those that came
  with it. `Snapshot.content(path)` and `Snapshot.contents(paths)` give hashes of the bytes.
- `Snapshot.ask(question, paths)` gives the answer for each path that can be read, and `Snapshot.facts(path)` and
  `Snapshot.tests(paths)` ask the two common questions.
- `Snapshot.files_of_family(family)` are the files in one family of languages, scripts included.
- `Snapshot.map(work, items, on_crash)` runs work that uses the index, in worker processes if that pays. `on_crash`
  answers for an item that kills its worker.
- `file_states_table(tables)` remembers a `FileState` for each file: its stamp, hash, digest and complaints.

## Agentic Contracts
- `Snapshot.digests` does not read a file whose stamp is trusted and unchanged. Any other is read and hashed, and
  digested only if its bytes differ.
- `Snapshot.digests` makes a digest again when an included file that it rests on has changed, and never remembers one
  that has an error.
- `Snapshot.is_steady` turns false if `Snapshot.ask` reads other bytes than were digested. What was concluded from both
  must then not be kept.

## Evals
- cached_results_equal_plain_ones: random edits → the same answers
- unreadable_file_does_not_stop_a_scan: one binary file → named on stderr, and the rest listed
- file_without_a_block_is_not_parsed: no unmatched eval → it is never parsed
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from module_harness.index.facts import FACTS, TESTS, Answer, Question, answer, known_answer
from module_harness.index.store import Packed, Rows, Store, pack, unpack
from module_harness.index.tables import Table, Tables
from module_harness.model.digest import Complaint, Digest, Digested
from module_harness.model.errors import HarnessError, LanguageError
from module_harness.model.facts import ModuleFacts, ReadFacts
from module_harness.model.language import Language
from module_harness.model.tests import Test
from module_harness.workspace.content import content_hash
from module_harness.workspace.files import Overlay, read_source
from module_harness.workspace.tree import UNTRUSTED, FileTree
from module_harness.workspace.workers import WORKER_DIED, run_all
from module_harness.workspace.workspace import Workspace

Digester = Callable[[Workspace, str, bytes | HarnessError, ReadFacts, Overlay], Digested]
Item = TypeVar("Item")


class FileState(NamedTuple):
    """What is remembered of one file."""

    stamp: int
    content: bytes
    digest: Digest
    complaints: Packed
    """Most commands need none of them, and a project that has just adopted the tool has many."""


class _File(NamedTuple):
    """A file for a worker to read. Text that is not on disk travels with it."""

    path: str
    data: bytes | None


def file_states_table(tables: Tables) -> Table[FileState]:
    return tables.named("files", FileState)


class Snapshot:
    """One look at a project's files."""

    def __init__(self, tree: FileTree, tables: Tables, digest_file: Digester) -> None:
        self.tree = tree
        self.workspace = tree.workspace
        self.tables = tables
        self.is_steady = True
        self._digest_file = digest_file
        self._table = file_states_table(tables)
        self._states: dict[str, FileState] = {}

    def digests(self, paths: Iterable[str]) -> dict[str, Digest]:
        states = self._states
        present = self.tree.present(paths)
        self._find_states([path for path in present if path not in states])
        return {path: states[path].digest for path in present}

    def content(self, path: str) -> bytes:
        """Empty for a file that is absent or cannot be read."""
        if path not in self._states and not self.digests([path]):
            return b""
        return self._states[path].content

    def contents(self, paths: Iterable[str]) -> dict[str, bytes]:
        return {path: self._states[path].content for path in self.digests(paths)}

    def complaints(self, path: str) -> list[Complaint]:
        """For a file whose digest was asked for."""
        found: list[Complaint] = unpack(self._states[path].complaints, list[Complaint])
        return found

    def facts(self, path: str) -> ModuleFacts | None:
        return self.ask(FACTS, [path]).get(path)

    def tests(self, paths: Iterable[str]) -> dict[str, tuple[Test, ...]]:
        """Files that can hold no test are left out."""
        digests = self.digests(paths)
        return self.ask(TESTS, [path for path, digest in digests.items() if digest.may_have_tests])

    def ask(self, question: Question[Answer], paths: Iterable[str]) -> dict[str, Answer]:
        answers: dict[str, Answer | None] = {}
        for path, digest in self.digests(paths).items():
            language = self.tree.language(path)
            if language and not digest.error:
                answers[path] = known_answer(self.tables.store, question, self.content(path), language)
        unknown = [self._file(path) for path, found in answers.items() if found is None]
        work = partial(_read_answer, self.workspace, question)
        for file, (content, found) in zip(unknown, self.map(work, unknown, self._lost_answer), strict=True):
            answers[file.path] = found
            if content != self.content(file.path):
                self.is_steady = False
        return {path: found for path, found in answers.items() if found is not None}

    def files_of_family(self, family: str) -> list[str]:
        tree = self.tree
        unnamed = self.digests([path for path, language in tree.paths.items() if language is None])
        scripts = {path: tree.language(path) for path, digest in unnamed.items() if digest.role != "unknown"}
        languages = tree.paths | scripts if scripts else tree.paths
        return [path for path, language in languages.items() if language and language.family == family]

    def map(
        self, work: Callable[[Store, Item], Answer], items: Sequence[Item], on_crash: Callable[[Item], Answer]
    ) -> Iterator[Answer]:
        store = self.tables.store
        options = self.tree.options
        work_with_rows = partial(_with_rows, store, os.getpid(), work)
        for found, rows in run_all(
            work_with_rows, items, options.jobs, options.progress, lambda item: (on_crash(item), {})
        ):
            store.add_unsaved(rows)
            yield found

    def _lost_state(self, job: tuple[_File, FileState | None]) -> FileState:
        """For a file that killed its worker, and so must not be parsed here."""
        digest_unparsed = partial(_digest_unparsed, self._digest_file)
        return _read_state(self.workspace, digest_unparsed, {}, self.tables.store, job)

    def _lost_answer(self, file: _File) -> tuple[bytes, None]:
        self.tree.options.warn(f"{file.path}: {WORKER_DIED}")
        # With an error in its digest, the file is asked nothing more.
        state = self._states[file.path]
        self._states[file.path] = state._replace(digest=state.digest._replace(error=WORKER_DIED))
        return b"", None

    def _file(self, path: str) -> _File:
        return _File(path, self.tree.overlay.get(path))

    def _find_states(self, paths: list[str]) -> None:
        if not paths:
            return
        stamps = self.tree.stamps
        remembered = self._table.rows(paths)
        changed = []
        for path in paths:
            state = remembered.get(path)
            if state and state.stamp == stamps[path] and state.stamp != UNTRUSTED:
                self._states[path] = state
            else:
                changed.append((self._file(path), state))
        work = partial(_read_state, self.workspace, self._digest_file, {})
        for (file, _), new_state in zip(changed, self.map(work, changed, self._lost_state), strict=True):
            self._keep(file.path, new_state)
        for path in paths:
            if self._states[path].digest.rests_on:
                self._follow_includes(path)

    def _follow_includes(self, path: str) -> None:
        state = self._states[path]
        if all(self.content(other) == content for other, content in state.digest.rests_on):
            return
        # Workers read included files from disk. Only this process has the overlay.
        job = (self._file(path), None)
        new_state = _read_state(self.workspace, self._digest_file, self.tree.overlay, self.tables.store, job)
        self._keep(path, new_state)

    def _keep(self, path: str, unstamped: FileState) -> None:
        state = FileState(self.tree.stamps[path], unstamped.content, unstamped.digest, unstamped.complaints)
        self._states[path] = state
        if not state.digest.error:
            self._table.set(path, state)


def _with_rows(store: Store, parent: int, work: Callable[[Store, Item], Answer], item: Item) -> tuple[Answer, Rows]:
    """Only the parent process writes to the index, so a worker sends along what it has added."""
    found = work(store, item)
    if os.getpid() == parent:
        return found, {}
    return found, store.take_unsaved()


def _read(workspace: Workspace, file: _File) -> bytes:
    if file.data is not None:
        return file.data
    path = os.path.join(workspace.root, file.path)
    if workspace.languages.for_path(path) or _has_shebang(path):
        return read_source(path)
    return b""


def _has_shebang(path: str) -> bool:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(2) == b"#!"
    except OSError:
        return False


def _read_state(
    workspace: Workspace, digest_file: Digester, overlay: Overlay, store: Store, job: tuple[_File, FileState | None]
) -> FileState:
    file, old_state = job
    data: bytes | HarnessError
    try:
        data = _read(workspace, file)
        content = content_hash(data)
    except HarnessError as error:
        data = error
        content = b""
    if old_state and old_state.content == content:
        return old_state
    digest, complaints = digest_file(workspace, file.path, data, partial(answer, store, FACTS), overlay)
    return FileState(UNTRUSTED, content, digest, pack(complaints))


def _digest_unparsed(
    digest_file: Digester, workspace: Workspace, path: str, data: bytes | HarnessError, _: ReadFacts, overlay: Overlay
) -> Digested:
    return digest_file(workspace, path, data, _refuse_to_parse, overlay)


def _refuse_to_parse(_data: bytes, _language: Language) -> ModuleFacts:
    raise HarnessError(WORKER_DIED)


def _read_answer(
    workspace: Workspace, question: Question[Answer], store: Store, file: _File
) -> tuple[bytes, Answer | None]:
    try:
        data, language = workspace.read(file.path, _read(workspace, file))
        return content_hash(data), answer(store, question, data, language)
    except LanguageError:
        raise
    except HarnessError:
        return b"", None
