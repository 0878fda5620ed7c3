"""# Module: evals.suites

Knows which tests a suite runs: those inside it, and those that it inherits.

## Spec
- `Suites(snapshot, keys)` holds the suites of one language family. `Suites.named(files, name)` are those of one name,
  `Suites.files_with(name)` the files that may have one, and `Suites.has_any(keys)` is true if some file may.
- `Suites.inherited(files, is_wanted)` are the tests that the classes of some files inherit. Each keeps the file and
  line of its code, and takes the suites of its heir. After that, `Suites.base_names(files)` are the classes that were
  sought for them, and `Suites.state_of(name)` is a hash of the files that may have one.
- `Suites.inside(file, holder, is_wanted)` are all tests of a suite, or the subtests of a test.

## Agentic Contracts
- `Suites.inherited` takes a base class in another file only if the heir's file mentions that file's name, and no other
  fits as well.
- In `Suites.inherited`, a member of the heir hides an inherited test of its name, whether or not it is a test.

## Evals
- inherited_test_covers: a subclass in each language that has them → its base's test
- overridden_test_is_not_inherited: a method of the same name that is no test → no cover
- base_of_the_same_name_elsewhere_is_not_used: a library's class, or two that fit → no cover
- circle_of_bases_ends: two classes that extend each other → an answer
"""

import posixpath
from collections.abc import Callable, Collection, Iterable
from functools import cache, cached_property

from module_harness.evals.keys import FamilyKeys
from module_harness.evals.matching import Placed
from module_harness.evals.own_tests import suite_key
from module_harness.evals.questions import holding_test_code
from module_harness.index.facts import DEFINITIONS, SUITES
from module_harness.index.snapshot import Snapshot
from module_harness.model.tests import Test
from module_harness.workspace.content import content_hash, has_word
from module_harness.workspace.folders import stem

_LONGEST_LINEAGE = 50
_Filter = Callable[[Test], bool]


def _any_test(_test: Test) -> bool:
    return True


class Suites:
    """The suites of one language family, read as they are asked for."""

    def __init__(self, snapshot: Snapshot, keys: Callable[[], FamilyKeys]) -> None:
        self._snapshot = snapshot
        self._keys = keys
        self.state_of = cache(self._hash_files_with)
        self._suites = cache(self._read_suites)
        self._tests_by_top = cache(self._group_tests)
        self._members = cache(self._read_members)
        self._mentions = cache(self._has_word)
        self._base_elsewhere = cache(self._find_base_elsewhere)
        self._inherited: dict[tuple[str, Test, _Filter], list[Placed]] = {}
        self._bases_sought: dict[str, set[tuple[str, str | None]]] = {}
        """For each file, the names of its classes' bases, with the file in which each was found."""
        self._depth = 0

    def named(self, files: Iterable[str], name: str) -> list[Placed]:
        found = []
        for file in files:
            found += [(file, suite) for suite in self._suites(file) if suite.name == name]
        return found

    def files_with(self, name: str) -> list[str]:
        return self._files_by_key.get(suite_key(name), [])

    def has_any(self, keys: Collection[int]) -> bool:
        return bool(keys) and not self._files_by_key.keys().isdisjoint(keys)

    def inherited(self, files: Iterable[str], is_wanted: _Filter = _any_test) -> list[Placed]:
        found = []
        for file in files:
            for suite in self._suites(file):
                found += self._inherited_by(file, suite, is_wanted)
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

    def inside(self, file: str, holder: Test, is_wanted: _Filter = _any_test) -> list[Placed]:
        placed = [(file, test) for test in self._own_tests(file, holder) if is_wanted(test)]
        if holder.kind != "suite":
            return placed
        path = holder.path
        for suite in self._suites(file):
            if suite.bases and suite.path[: len(path)] == path:
                placed += self._inherited_by(file, suite, is_wanted)
        return placed

    @cached_property
    def _files_by_key(self) -> dict[int, list[str]]:
        files: dict[int, list[str]] = {}
        for file, keys in self._keys().items():
            for key in keys.suites:
                files.setdefault(key, []).append(file)
        return files

    def _inherited_by(self, file: str, heir: Test, is_wanted: _Filter) -> list[Placed]:
        question = (file, heir, is_wanted)
        if heir.bases and question not in self._inherited and self._depth < _LONGEST_LINEAGE:
            # A class that turns up among its own bases finds this, and adds nothing.
            self._inherited[question] = []
            self._depth += 1
            self._inherited[question] = self._inherit(file, heir, is_wanted)
            self._depth -= 1
        return self._inherited.get(question, [])

    def _inherit(self, file: str, heir: Test, is_wanted: _Filter) -> list[Placed]:
        found: dict[tuple[str, ...], Placed] = {}
        for name in heir.bases:
            base = self._base(file, heir, name)
            sought = self._bases_sought.setdefault(file, set())
            if base is None:
                sought.add((name, None))
                continue
            base_file, base_suite = base
            sought.add((name, base_file))
            for code_file, test in self.inside(base_file, base_suite, is_wanted):
                inner = test.suites[len(base_suite.path) :]
                copy = test._replace(suites=heir.path + inner, skipped=test.skipped or heir.skipped, heir_file=file)
                found.setdefault(copy.path, (code_file, copy))
        if not found:
            return []
        # In a test's path, the name of the member comes straight after that of its class.
        depth = len(heir.path)
        hidden = {test.path[depth] for test in self._own_tests(file, heir)}
        hidden.update(self._members(file).get(heir.name, ()))
        return [placed for path, placed in found.items() if path[depth] not in hidden]

    def _base(self, file: str, heir: Test, name: str) -> Placed | None:
        for _, suite in self.named([file], name):
            if suite != heir:
                return file, suite
        return self._base_elsewhere(file, name)

    def _find_base_elsewhere(self, file: str, name: str) -> Placed | None:
        mentioned = [other for other in self.files_with(name) if other != file and self._mentions(file, stem(other))]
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
            if folder == posixpath.dirname(file) or self._mentions(file, posixpath.basename(folder)):
                found.append((other, suite))
        return found

    def _own_tests(self, file: str, holder: Test) -> list[Test]:
        return [test for test in self._tests_by_top(file).get(holder.path[0], ()) if holder.holds(test)]

    def _group_tests(self, file: str) -> dict[str, list[Test]]:
        """By their outermost suite."""
        groups: dict[str, list[Test]] = {}
        for test in self._snapshot.tests([file]).get(file, ()):
            groups.setdefault(test.path[0], []).append(test)
        return groups

    def _read_suites(self, file: str) -> tuple[Test, ...]:
        return self._snapshot.ask(SUITES, holding_test_code(self._snapshot, [file])).get(file, ())

    def _read_members(self, file: str) -> dict[str, set[str]]:
        """By the name of their class."""
        members: dict[str, set[str]] = {}
        for definition in self._snapshot.ask(DEFINITIONS, [file]).get(file, ()):
            owner = definition.parent.rpartition(".")[2]
            members.setdefault(owner, set()).add(definition.name.rpartition(".")[2])
        return members

    def _has_word(self, file: str, word: str) -> bool:
        return bool(word) and has_word(self._snapshot.tree.read(file), word)

    def _hash_files_with(self, name: str) -> bytes:
        keys = self._keys()
        parts = [path.encode(errors="replace") + keys[path].content for path in self.files_with(name)]
        return content_hash(b"\0".join(parts))
