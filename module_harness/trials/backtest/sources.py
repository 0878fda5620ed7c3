"""# Module: trials.backtest.sources

## Spec
- `Sources(root)` reads the files of a tree with the project's `languages`. `Sources.language(path, file)` and
  `Sources.facts(path, file)` are None for a file that is no source.
- `Sources.stripped(files)` is the patch that removes every block, and `Sources.blocks(files)` lists them.
- `Sources.new_symbols(base, patch)` are the symbols that a patch defines, by file.
- `Sources.drift(fixed, result)` is the `MeasuredDrift` of a result's code from the blocks of another tree.

## Agentic Contracts
- A file that has a block and cannot be stripped is an error, since the arm would not be what it claims.
- Drift never reads the result's own blocks, so every arm is measured against the same text.

## Evals
- drift_uses_one_fixed_harness: same edit in a stripped and a kept arm → the same drift, above the idle one
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from module_harness.analysis.drift import NameComparison, compare_names
from module_harness.markup.headings import may_hold_block
from module_harness.model.block import Block
from module_harness.model.errors import HarnessError
from module_harness.model.facts import ModuleFacts, Symbol
from module_harness.model.language import Language
from module_harness.rewrite.plan import strip_block
from module_harness.syntax.reading import read_block, read_facts
from module_harness.trials.backtest.trees import File, Patch, Tree
from module_harness.workspace.files import naming
from module_harness.workspace.workspace import load_workspace

_FILES_KEPT = 20_000


class MeasuredDrift(NamedTuple):
    score: float | None
    stale: int | None
    """Symbols that the Spec mentions and the result no longer has."""


class Sources:
    def __init__(self, root: str) -> None:
        self._workspace = load_workspace(root)
        self.languages = self._workspace.languages
        # Most files are the same in every task and trial.
        remember = lru_cache(_FILES_KEPT)
        self._facts, self._block = remember(self._read_facts), remember(self._read_block)
        self._stripped, self._review = remember(self._strip), remember(self._compare)

    def language(self, path: str, file: File) -> Language | None:
        if file.is_link:
            return None
        return self._workspace.language(path, file.data)

    def facts(self, path: str, file: File | None) -> ModuleFacts | None:
        return self._facts(path, file)

    def blocks(self, files: Mapping[str, File | None]) -> dict[str, Block]:
        return {path: block for path, file in files.items() if (block := self._block(path, file))}

    def stripped(self, files: Mapping[str, File | None]) -> Patch:
        return {path: self._stripped(path, files[path]) for path in self.blocks(files)}

    def new_symbols(self, base: Tree, patch: Patch) -> dict[str, list[Symbol]]:
        found = {}
        for path, file in patch.items():
            old, new = (self.facts(path, each) for each in (base.get(path), file))
            known = {each.name for each in (old and old.symbols) or ()}
            found[path] = [each for each in (new and new.symbols) or () if each.name not in known]
        return found

    def drift(self, fixed: Tree, result: Tree) -> MeasuredDrift:
        public = unmentioned = stale = measured = 0
        for path in (path for path, block in self.blocks(fixed).items() if block.is_harness):
            before, after = (self._review(path, fixed[path], tree.get(path)) for tree in (fixed, result))
            if before and before.public is not None:
                measured += 1
                stale += len(before.mentioned - (after.mentioned if after else set()))
                public += len(after.public or ()) - len(after.excused) if after else 0
                unmentioned += len(after.unmentioned) if after else 0
        return MeasuredDrift(unmentioned / (public or 1), stale) if measured else MeasuredDrift(None, None)

    def _read_facts(self, path: str, file: File | None) -> ModuleFacts | None:
        language = self.language(path, file) if file else None
        if file is None or language is None:
            return None
        # A language whose optional grammar is not installed has no symbols to give.
        with suppress(HarnessError):
            return read_facts(file.data, language)
        return None

    def _read_block(self, path: str, file: File | None) -> Block | None:
        language = self.language(path, file) if file else None
        if file is None or language is None or not may_hold_block(file.data):
            return None
        with naming(path):
            return read_block(file.data, language)[0]

    def _strip(self, path: str, file: File) -> File:
        with naming(path):
            return file._replace(data=strip_block(*self._workspace.read(path, file.data)))

    def _compare(self, path: str, fixed: File, file: File | None) -> NameComparison | None:
        facts = self.facts(path, file)
        language = self.language(path, fixed)
        if facts is None or language is None:
            return None
        facts = facts._replace(block=self._block(path, fixed))
        return compare_names(path, facts, language, self._workspace.settings.levels)
