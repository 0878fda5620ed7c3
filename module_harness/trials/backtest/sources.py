"""# Module: trials.backtest.sources

Reads and rewrites the blocks of files that are held in memory.

## Spec
- `Sources(root)` reads the files of a tree with the project's `languages`. `Sources.facts(path, file)` is None for a
  file that is no source, and `Sources.only_sources(files)` leaves those out.
- `Sources.block(path, file)` is a file's block, and `Sources.blocks(files)` lists them all.
- `Sources.stripped(files)` is the patch that removes every block, and `Sources.with_block(path, file, update)` writes
  one. `Sources.has_same_code(path, old, new)` is true if two versions differ only in comments.
- `Sources.new_symbols(base, patch)` are the symbols that each file of a patch has and did not have in the base.
- `Sources.drift(fixed, result)` is the `MeasuredDrift` of a result's code from the blocks of another tree.

## Agentic Contracts
- `Sources.stripped` raises for a block that cannot be removed, since the arm would not be what it claims.
- `Sources.drift` ignores the result's own blocks, so every arm is measured against the same text.

## Evals
- drift_uses_one_fixed_harness: same edit in a stripped and a kept arm → the same drift, above the idle one
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from module_harness.analysis.drift import NameComparison, compare_names
from module_harness.markup.headings import may_hold_block
from module_harness.model.block import Block
from module_harness.model.errors import HarnessError
from module_harness.model.facts import ModuleFacts, Symbol
from module_harness.model.harness import HarnessUpdate
from module_harness.model.language import Language
from module_harness.rewrite.plan import strip_block, write_block
from module_harness.syntax.reading import read_block, read_code_hash, read_facts
from module_harness.trials.backtest.trees import File, Patch, Tree
from module_harness.workspace.files import naming
from module_harness.workspace.workspace import load_workspace

_FILES_KEPT = 20_000


class MeasuredDrift(NamedTuple):
    """How far a result's code is from one set of blocks."""

    score: float | None
    stale: int | None
    """Symbols that the Spec mentions and the result no longer has."""


class Sources:
    """The project's languages, applied to the files of trees."""

    def __init__(self, root: str) -> None:
        self._workspace = load_workspace(root)
        self.languages = self._workspace.languages
        # Most files are the same in every task and trial.
        remember = lru_cache(_FILES_KEPT)
        self._facts = remember(self._read_facts)
        self._block = remember(self._read_block)
        self._stripped = remember(self._strip)
        self._compared = remember(self._compare)

    def facts(self, path: str, file: File | None) -> ModuleFacts | None:
        return self._facts(path, file)

    def only_sources(self, files: Patch) -> Patch:
        return {path: file for path, file in files.items() if self._language(path, file)}

    def block(self, path: str, file: File | None) -> Block | None:
        return self._block(path, file)

    def blocks(self, files: Mapping[str, File | None]) -> dict[str, Block]:
        found = {}
        for path, file in files.items():
            block = self._block(path, file)
            if block:
                found[path] = block
        return found

    def stripped(self, files: Mapping[str, File | None]) -> Patch:
        return {path: self._stripped(path, files[path]) for path in self.blocks(files)}

    def with_block(self, path: str, file: File, update: HarnessUpdate) -> File:
        with naming(path):
            language = self._language(path, file)
            if language is None:
                raise HarnessError("a block cannot be written: this is no source in a known language")
            return file._replace(data=write_block(file.data, language, update))

    def has_same_code(self, path: str, old: File, new: File | None) -> bool:
        language = self._language(path, old)
        if language is None or new is None or not self.facts(path, new):
            return False
        return read_code_hash(old.data, language) == read_code_hash(new.data, language)

    def new_symbols(self, base: Tree, patch: Patch) -> dict[str, list[Symbol]]:
        found = {}
        for path, file in patch.items():
            known = {symbol.name for symbol in self._symbols(path, base.get(path))}
            found[path] = [symbol for symbol in self._symbols(path, file) if symbol.name not in known]
        return found

    def drift(self, fixed: Tree, result: Tree) -> MeasuredDrift:
        measured = 0
        public = 0
        unmentioned = 0
        stale = 0
        for path, block in self.blocks(fixed).items():
            if not block.is_harness:
                continue
            before = self._compared(path, fixed[path], fixed[path])
            if before is None or before.public is None:
                continue
            measured += 1
            after = self._compared(path, fixed[path], result.get(path))
            if after is None:
                stale += len(before.mentioned)
                continue
            stale += len(before.mentioned - after.mentioned)
            public += len(after.public or ()) - len(after.excused)
            unmentioned += len(after.unmentioned)
        if not measured:
            return MeasuredDrift(None, None)
        return MeasuredDrift(unmentioned / (public or 1), stale)

    def _language(self, path: str, file: File | None) -> Language | None:
        if file is None or file.is_link:
            return None
        return self._workspace.language(path, file.data)

    def _symbols(self, path: str, file: File | None) -> Sequence[Symbol]:
        facts = self.facts(path, file)
        if facts is None:
            return ()
        return facts.symbols or ()

    def _read_facts(self, path: str, file: File | None) -> ModuleFacts | None:
        language = self._language(path, file)
        if file is None or language is None:
            return None
        # A language whose optional grammar is not installed has no symbols to give.
        with suppress(HarnessError):
            return read_facts(file.data, language)
        return None

    def _read_block(self, path: str, file: File | None) -> Block | None:
        language = self._language(path, file)
        if file is None or language is None or not may_hold_block(file.data):
            return None
        with naming(path):
            return read_block(file.data, language)[0]

    def _strip(self, path: str, file: File) -> File:
        with naming(path):
            return file._replace(data=strip_block(*self._workspace.read(path, file.data)))

    def _compare(self, path: str, fixed: File, file: File | None) -> NameComparison | None:
        facts = self.facts(path, file)
        language = self._language(path, fixed)
        if facts is None or language is None:
            return None
        facts = facts._replace(block=self._block(path, fixed))
        return compare_names(path, facts, language, self._workspace.settings.levels)
