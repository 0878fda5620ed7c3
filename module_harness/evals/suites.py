"""# Module: evals.suites

Knows which tests a suite runs: those inside it, and those that it inherits.

## Spec
- `Suites(snapshot, keys)` holds the suites of one language family. `Suites.named(files, name)` are those of one name,
  `Suites.files_with(name)` the files that may have one, and `Suites.has_any(keys)` is true if some file may.
- `Suites.inherited(files)` are the tests that the classes of some files inherit. Each keeps the file and line of its
  code, and takes the suites of its heir. After that, `Suites.base_names(files)` are the classes that were sought for
  them.
- `Suites.inside(file, holder)` are all tests of a suite, or the subtests of a test.

## Agentic Contracts
- A base class in another file counts only if the heir's file mentions that file's name, and no other fits as well.
- A member of the heir hides an inherited test of its name, whether or not it is a test.

## Evals
- inherited_test_covers: a subclass in each language that has them → its base's test
- overridden_test_is_not_inherited: a method of the same name that is no test → no cover
- base_of_the_same_name_elsewhere_is_not_used: a library's class, or two that fit → no cover
- circle_of_bases_ends: two classes that extend each other → an answer
"""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property

from module_harness.evals.keys import FamilyKeys
from module_harness.evals.matching import Placed
from module_harness.evals.own_tests import suite_key
from module_harness.evals.questions import HEIRS, SUITES, holding_test_code
from module_harness.index.facts import DEFINITIONS
from module_harness.index.snapshot import Snapshot
from module_harness.model.tests import Test

_LONGEST_LINEAGE = 50


class Suites:
    """The suites of one language family, read as they are asked for."""

    def __init__(self, snapshot: Snapshot, keys: Callable[[], FamilyKeys]) -> None:
        self._snapshot = snapshot
        self._keys = keys
        self._tests = cache(self._read_tests)
        self._words = cache(self._read_words)
        self._inherited: dict[Placed, list[Placed]] = {}
        self._bases_sought: dict[str, set[tuple[str, str | None]]] = {}
        self._depth = 0

    def named(self, files: Iterable[str], name: str) -> list[Placed]:
        found = []
        for file, suites in self._snapshot.ask(SUITES, holding_test_code(self._snapshot, files)).items():
            found += [(file, suite) for suite in suites if suite.name == name]
        return found

    def files_with(self, name: str) -> list[str]:
        return self._files_by_key.get(suite_key(name), [])

    def has_any(self, keys: Iterable[int]) -> bool:
        return any(key in self._files_by_key for key in keys)

    def inherited(self, files: Iterable[str]) -> list[Placed]:
        found = []
        for file, heirs in self._snapshot.ask(HEIRS, holding_test_code(self._snapshot, files)).items():
            for heir in heirs:
                found += self._inherited_by(file, heir)
        return found

    def base_names(self, files: Iterable[str]) -> set[str]:
        names = set()
        waiting = list(files)
        seen = set(waiting)
        while waiting:
            for name, base_file in self._bases_sought.get(waiting.pop(), ()):
                names.add(name)
                if base_file and base_file not in seen:
                    seen.add(base_file)
                    waiting.append(base_file)
        return names

    def inside(self, file: str, holder: Test) -> list[Placed]:
        placed = [(file, test) for test in self._tests(file)]
        if holder.kind == "suite":
            placed += self.inherited([file])
        return [(path, test) for path, test in placed if holder.holds(test)]

    @cached_property
    def _files_by_key(self) -> dict[int, list[str]]:
        files: dict[int, list[str]] = {}
        for file, keys in self._keys().suites.items():
            for key in keys:
                files.setdefault(key, []).append(file)
        return files

    def _inherited_by(self, file: str, heir: Test) -> list[Placed]:
        if (file, heir) not in self._inherited and self._depth < _LONGEST_LINEAGE:
            # A class that turns up among its own bases finds this, and adds nothing.
            self._inherited[file, heir] = []
            self._depth += 1
            self._inherited[file, heir] = self._inherit(file, heir)
            self._depth -= 1
        return self._inherited.get((file, heir), [])

    def _inherit(self, file: str, heir: Test) -> list[Placed]:
        found: dict[tuple[str, ...], Placed] = {}
        for name in heir.bases:
            base = self._base(file, heir, name)
            self._bases_sought.setdefault(file, set()).add((name, base[0] if base else None))
            if base is None:
                continue
            for code_file, test in self.inside(*base):
                inner = test.suites[len(base[1].path) :]
                copy = test._replace(suites=heir.path + inner, skipped=test.skipped or heir.skipped, heir_file=file)
                found.setdefault(copy.path, (code_file, copy))
        if not found:
            return []
        hidden = self._member_names(file, heir)
        return [placed for path, placed in found.items() if path[len(heir.path)] not in hidden]

    def _base(self, file: str, heir: Test, name: str) -> Placed | None:
        files = self.files_with(name)
        here = [placed for placed in self.named([file], name) if placed[1] != heir] if file in files else []
        if here:
            return here[0]
        mentioned = [other for other in files if other != file and _stem(other) in self._words(file)]
        candidates = self.named(mentioned, name)
        if len(candidates) > 1:
            candidates = self._in_reach(file, candidates)
        if len(candidates) == 1:
            return candidates[0]
        return None

    def _in_reach(self, file: str, candidates: list[Placed]) -> list[Placed]:
        """Those in the file's own folder, or in one that its imports or its package name."""
        found = []
        for other, suite in candidates:
            folder = posixpath.dirname(other)
            if folder == posixpath.dirname(file) or posixpath.basename(folder) in self._words(file):
                found.append((other, suite))
        return found

    def _member_names(self, file: str, heir: Test) -> set[str]:
        names = {test.path[len(heir.path)] for test in self._tests(file) if heir.holds(test)}
        for definition in self._snapshot.ask(DEFINITIONS, [file]).get(file, ()):
            if definition.parent.rpartition(".")[2] == heir.name:
                names.add(definition.name.rpartition(".")[2])
        return names

    def _read_tests(self, file: str) -> tuple[Test, ...]:
        return self._snapshot.tests([file]).get(file, ())

    def _read_words(self, file: str) -> set[str]:
        return set(re.findall(r"\w+", self._snapshot.tree.read(file).decode(errors="replace")))


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]
