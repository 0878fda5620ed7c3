"""# Module: claims.code

Reads the project's files into units, through the index.

## Spec
- `Codebase(snapshot)` reads each file once, when it is asked for. `Codebase.file(path)` gives a `CodeFile`, or None if
  it is absent or cannot be read; `Codebase.unit(ref)` gives one unit, and `Codebase.units(refs)` those that exist.
  `Codebase.load(paths)` reads many files at once.
- `units_in(path, data, language, store)` builds a `CodeFile` from other bytes, such as an old version's.

## Agentic Contracts
- `Codebase.load` reads nothing through a symlink that leaves the project.
- In the `CodeFile` of a suite or a manual, each case that names an eval is a unit beside the whole file.

## Evals
- any_file_is_evidence: a cited file in no language changes → its entry is suspect
- evidence_is_not_read_through_a_link_that_leaves_the_project: cited file becomes a link to the outside → its definition
  is gone, and its text is not shown
"""

import os
from collections.abc import Iterable

from module_harness.claims.units import CodeFile, Ref, Unit, code_file, print_of, whole_file
from module_harness.index.facts import CODE, answer
from module_harness.index.snapshot import Snapshot
from module_harness.index.store import Store
from module_harness.model.errors import HarnessError
from module_harness.model.language import Language
from module_harness.workspace.root import is_inside


class Codebase:
    """The files of one snapshot, read as they are asked for."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._files: dict[str, CodeFile | None] = {}

    def file(self, path: str) -> CodeFile | None:
        if path not in self._files:
            self.load([path])
        return self._files[path]

    def unit(self, ref: Ref) -> Unit | None:
        file = self.file(ref.file)
        if file is None:
            return None
        return file.units.get(ref.name)

    def units(self, refs: Iterable[Ref]) -> list[Unit]:
        return [unit for unit in map(self.unit, refs) if unit is not None]

    def load(self, paths: Iterable[str]) -> None:
        tree = self.snapshot.tree
        new_paths = [path for path in paths if path not in self._files]
        self._files.update(dict.fromkeys(new_paths))
        inside = [path for path in new_paths if self._is_readable(path)]
        answers = self.snapshot.ask(CODE, filter(self._has_grammar, inside))
        for path in tree.present(inside):
            defined = answers.get(path)
            if defined is not None and defined.code is not None:
                self._files[path] = code_file(path, defined.definitions, defined.code)
                continue
            try:
                data = tree.read(path)
                self._files[path] = _without_code(path, data, tree.language(path), self.snapshot.tables.store)
            except HarnessError:
                continue

    def _has_grammar(self, path: str) -> bool:
        language = self.snapshot.tree.language(path)
        return language is not None and bool(language.grammar)

    def _is_readable(self, path: str) -> bool:
        root = self.snapshot.workspace.root
        return is_inside(root, os.path.join(root, path))


def units_in(path: str, data: bytes, language: Language | None, store: Store) -> CodeFile:
    if language is not None and language.grammar:
        defined = answer(store, CODE, data, language)
        if defined.code is not None:
            return code_file(path, defined.definitions, defined.code)
    return _without_code(path, data, language, store)


def _without_code(path: str, data: bytes, language: Language | None, store: Store) -> CodeFile:
    file = whole_file(path, data, language)
    if b"eval" not in data:
        return file
    from module_harness.evals.case_files import read_case_file

    units = list(file.units.values())
    for test, _, spans, fingerprint in read_case_file(path, data, store).cases:
        units.append(Unit(Ref(path, test.name), "test", "test", False, "", test.line, spans, print_of(fingerprint)))
    return CodeFile(path, units, {})
