"""# Module: junit.tracing

Traces a case in a JUnit report to the test that it came from.

## Spec
- `Tracer(tree, tests)` holds the project's tests. `Tracer.sources(case, report)` are the tests that a result
  in that report fits best: none, one, or several that the report does not tell apart.

## Agentic Contracts
- The name, every enclosing suite and the file must all agree, and no word of the case may be left unexplained
  but its parameters. Every test of the project competes, whether or not it has an eval.
- A title with slots, such as `adds %i`, takes only the results that no literal title takes.

## Evals
- each_runners_names_are_joined: pytest, vitest, jest, Go, Surefire and Cargo spellings → their test
- same_name_in_another_class_is_not_credited: `TestB.test_x` fails → the eval of `TestA.test_x` passes
- nearest_report_settles_a_tie: the same class in two Maven modules → each report's own module
"""

import fnmatch
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import PurePosixPath

from module_harness.evals.matching import Placed
from module_harness.junit.addresses import Addresses, Segments, segments
from module_harness.junit.reading import Case
from module_harness.model.tests import Test
from module_harness.workspace.tree import FileTree

_Tests = dict[str, list[Test]]
_Candidate = tuple[_Tests, Segments]
"""Tests by file, and what the case says of their place once their suites are taken off."""

_SLOT = re.compile(r"%[-+.\d]*[a-zA-Z#$]|\$\{[^}]*\}|\$[\w.]+")
# pytest's `[1]` and `@group`, JUnit's `(int)[1]` and `{int}[1]`, unittest's ` (n=1)`, and PHPUnit's words.
_PARAMETERS = re.compile(r"[\[({@]| with data set ")
_MOST_PARTS = 100


class Tracer:
    def __init__(self, tree: FileTree, tests: Mapping[str, tuple[Test, ...]]) -> None:
        self._named: dict[str, dict[str, _Tests]] = {}
        """By name, then by the suites' names run together."""
        self._templates: dict[str, dict[str, _Tests]] = defaultdict(dict)
        """By first word, then by the pattern of the whole title."""
        paths = [path for path, found in tests.items() if found]
        self._addresses = Addresses(tree, paths)
        self._file_names = set(map(posixpath.basename, paths))
        for path in paths:
            for test in tests[path]:
                self._add(path, test)

    def sources(self, case: Case, report: str) -> list[Placed]:
        named = (each for each in case.suites if posixpath.basename(each) in self._file_names)
        file = case.file or next(named, "")
        in_file = [self._addresses.fits_file(file)] if file else []
        for candidates in self._tiers(case, has_file=bool(file)):
            ranks: dict[Placed, tuple[int, ...]] = {}
            for tests, place in candidates:
                fits = [*in_file, self._addresses.fits(place)]
                # A name such as `test_init` can be in thousands of files, of which the place allows few.
                for path in min([tests.keys(), *(each.keys() for each in fits)], key=len):
                    if path in tests and all(path in each for each in fits):
                        nearness = _shared_folders(path, report) if file or place else 0
                        rank = (nearness, *(each[path] for each in fits))
                        ranks |= {(path, test): max(ranks.get((path, test), ()), rank) for test in tests[path]}
            if ranks:
                best = max(ranks.values())
                return [placed for placed, rank in ranks.items() if rank == best]
        return []

    def _add(self, path: str, test: Test) -> None:
        suites = _run_together(segments(" ".join(test.suites)))
        # `go test` writes a subtest's spaces as underscores.
        for name in {_plain(test.name), _plain(test.title), "/" + _plain(test.name).replace(" ", "_")} - {""}:
            self._named.setdefault(name, {}).setdefault(suites, {}).setdefault(path, []).append(test)
        if _SLOT.search(label := _plain(" ".join((*test.suites, test.name)))):
            pattern = "*".join(re.sub(r"[*?[]", r"[\g<0>]", each) for each in _SLOT.split(label))
            first = pattern.partition(" ")[0]
            patterns = self._templates["" if "*" in first or "[" in first else first]
            patterns.setdefault(pattern, {}).setdefault(path, []).append(test)

    def _tiers(self, case: Case, *, has_file: bool) -> Iterator[Iterable[_Candidate]]:
        """Each way to read the case's name, the most literal first."""
        name, outers = _plain(case.name), _outers(case)
        words = name.split(" ")
        starts = range(max(len(words) - _MOST_PARTS, 1), len(words))
        yield self._read(outers, [("", name), *((" ".join(words[:at]), " ".join(words[at:])) for at in starts)])
        bare = _PARAMETERS.split(name, maxsplit=1)[0].strip()
        is_call = " " not in bare or name.startswith((f"{bare}(", f"{bare}["))
        if is_call:
            yield self._read(outers, [("", bare)])
        if " " not in name:
            yield from self._nested(outers, name)
        yield from self._filled(case, outers, has_file=has_file)

    def _nested(self, outers: list[str], name: str) -> Iterator[Iterable[_Candidate]]:
        """Rust's and Go's paths: the deepest part that is a test takes the result."""
        separator, mark = ("::", "") if "::" in name.partition("/")[0] else ("/", "/")
        parts = re.sub(r"#\d+(?=/|$)", "", name).split(separator, _MOST_PARTS)
        for end in range(len(parts), 0, -1):
            # A subtest's own name can have slashes.
            starts = range(end) if mark else [end - 1]
            yield self._read(outers, [(" ".join(parts[:at]), mark + "/".join(parts[at:end])) for at in starts])
            if mark and end == 2:
                # A testify suite's methods run as subtests of the function that starts it.
                yield self._read(outers, [("", parts[1])])

    def _read(self, outers: list[str], readings: list[tuple[str, str]]) -> Iterator[_Candidate]:
        for before, name in readings:
            for outer in outers if name in self._named else ():
                whole = segments(f"{outer} {before}")
                for at in range(max(len(whole) - _MOST_PARTS, 0), len(whole) + 1):
                    if tests := self._named[name].get(_run_together(whole[at:])):
                        yield tests, whole[:at]

    def _filled(self, case: Case, outers: list[str], *, has_file: bool) -> Iterator[Iterable[_Candidate]]:
        by_detail: dict[int, list[_Candidate]] = defaultdict(list)
        for where, label in {each for outer in outers for each in ((outer, case.name), ("", f"{outer} {case.name}"))}:
            label = _plain(label)
            for first in {"", label.partition(" ")[0]}:
                for pattern, tests in self._templates[first].items():
                    detail = len(pattern.replace("*", "").strip())
                    if (detail or where or has_file) and fnmatch.fnmatchcase(label, pattern):
                        by_detail[detail].append((tests, segments(where)))
        return (by_detail[detail] for detail in sorted(by_detail, reverse=True))


def _outers(case: Case) -> list[str]:
    """What may stand in front of the case's name."""
    name, classname = _plain(case.name), _plain(case.classname)
    # jest and mocha repeat the name, or part of it, as the class; Node's runner calls every class `test`.
    repeats = name == classname or name.startswith(f"{classname} ") or name.endswith(f" {classname}")
    nested = [" ".join(case.suites)] if len(case.suites) > 1 or classname == "test" else []
    return ["" if repeats else case.classname, *nested]


def _run_together(suites: Segments) -> str:
    return "".join(suites).replace("_", "")


def _plain(name: str) -> str:
    """A name without what runners and string literals add: separators, spacing and backslashes."""
    return " ".join(word for word in name.replace("\\", "").split() if word not in (">", "›"))


@cache
def _shared_folders(path: str, report: str) -> int:
    return len(set(PurePosixPath(path).parents) & set(PurePosixPath(report).parents))
