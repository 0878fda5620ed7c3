"""# Module: junit.tracing

Traces a case in a JUnit report to the test that it came from.

## Spec
- `Tracer(tree, tests)` holds the project's tests. `Tracer.sources(case, report)` are the tests that a result
  in that report fits best: none, one, or several that the report does not tell apart.
- `has_slots(test)` is true if the test's name or a suite's is filled in when it runs.

## Agentic Contracts
- `Tracer.sources` takes a test only if its name, its suites and the place that the case gives all agree; parameters,
  and the deeper parts of a path, may be left over. Every test of the project competes, whether or not it has an eval.
- `Tracer.sources` tries a title with slots, such as `adds %i`, only after the literal titles have failed for that
  spelling of the case.

## Evals
- each_runners_names_are_joined: pytest, vitest, jest, Go, Surefire and Cargo spellings → their test
- same_name_in_another_class_is_not_credited: `TestB.test_x` fails → the eval of `TestA.test_x` passes
- nearest_report_settles_a_tie: the same class in two Maven modules → each report's own module
"""

import fnmatch
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from module_harness.evals.matching import Placed
from module_harness.junit.addresses import Addresses, Fits, Segments, segments
from module_harness.junit.dialects import Spelling, plain, reported_file, spellings
from module_harness.junit.reading import Case
from module_harness.model.tests import Test
from module_harness.workspace.tree import FileTree

_TestsByFile = dict[str, list[Test]]

_SLOT = re.compile(r"%[-+.\d]*[a-zA-Z#$]|[$#]\{[^}]*\}|\$[\w.]+")
# pytest's `[1]` and `@group`, JUnit's `(int)[1]` and `{int}[1]`, unittest's ` (n=1)`, and PHPUnit's words.
_PARAMETERS = re.compile(r"[\[({@]| with data set ")
_MOST_PARTS = 100


class _Reading(NamedTuple):
    """One way to split a case's name: what stands before the test's own name, and that name."""

    before: str
    name: str


class _Candidate(NamedTuple):
    """Tests with the right name and suites, and what the case says of their place once those are taken off."""

    tests: _TestsByFile
    place: Segments


_Tier = Iterable[_Candidate]


class Tracer:
    """The tests of a project, by the names that reports give them."""

    def __init__(self, tree: FileTree, tests: Mapping[str, Sequence[Test]]) -> None:
        self._named: dict[str, dict[str, _TestsByFile]] = {}
        """By name, then by the suites' names run together."""
        self._templates: dict[str, dict[str, _TestsByFile]] = defaultdict(dict)
        """By first word, then by the pattern of the whole title."""
        paths = [path for path, found in tests.items() if found]
        self._addresses = Addresses(tree, paths)
        self._file_names = set(map(posixpath.basename, paths))
        for path in paths:
            for test in tests[path]:
                self._add_names(path, test)
                self._add_template(path, test)

    def sources(self, case: Case, report: str) -> list[Placed]:
        file = reported_file(case, self._file_names)
        in_file = self._addresses.fits_file(file) if file else None
        for spelling in spellings(case):
            for tier in self._tiers(spelling, has_file=bool(file)):
                best = self._best(tier, in_file, report)
                if best:
                    return best
        return []

    def _add_names(self, path: str, test: Test) -> None:
        suites = _run_together(segments(" ".join(test.suites)))
        # `go test` writes a subtest's spaces as underscores.
        as_subtest = "/" + plain(test.name).replace(" ", "_")
        for name in {plain(test.name), plain(test.title), as_subtest}:
            if name:
                tests = self._named.setdefault(name, {}).setdefault(suites, {})
                tests.setdefault(path, []).append(test)

    def _add_template(self, path: str, test: Test) -> None:
        fixed_parts = _SLOT.split(plain(" ".join(test.path)))
        if len(fixed_parts) == 1:
            return
        pattern = "*".join(map(_escaped, fixed_parts))
        first_word = pattern.partition(" ")[0]
        if "*" in first_word or "[" in first_word:
            first_word = ""
        tests = self._templates[first_word].setdefault(pattern, {})
        tests.setdefault(path, []).append(test)

    def _best(self, tier: _Tier, in_file: Fits | None, report: str) -> list[Placed]:
        """The tests whose file is nearest to the report, and then fits best."""
        ranks: dict[Placed, tuple[int, ...]] = {}
        for tests, place in tier:
            all_fits = [self._addresses.fits(place)]
            if in_file is not None:
                all_fits.insert(0, in_file)
            says_where = in_file is not None or bool(place)
            for path in _common_files(tests, all_fits):
                nearness = _shared_folders(path, report) if says_where else 0
                rank = (nearness, *(fits[path] for fits in all_fits))
                for test in tests[path]:
                    ranks[path, test] = max(ranks.get((path, test), ()), rank)
        best = max(ranks.values(), default=())
        return [placed for placed, rank in ranks.items() if rank == best]

    def _tiers(self, spelling: Spelling, *, has_file: bool) -> Iterator[_Tier]:
        """Each way to read the name, the most literal first."""
        outers = spelling.outers
        name = plain(spelling.name)
        if spelling.is_bare:
            bare = self._read(outers, [_Reading("", name)])
            yield [candidate for candidate in bare if not candidate.place]
            return
        yield self._read(outers, _at_each_space(name))
        function = _PARAMETERS.split(name, maxsplit=1)[0].strip()
        is_call = " " not in function or name.startswith((f"{function}(", f"{function}["))
        if is_call:
            yield self._read(outers, [_Reading("", function)])
        if " " not in name:
            for readings in _along_the_path(name):
                yield self._read(outers, readings)
        yield from self._filled(spelling, has_file=has_file)

    def _read(self, outers: Sequence[str], readings: list[_Reading]) -> Iterator[_Candidate]:
        for before, name in readings:
            by_suites = self._named.get(name)
            if by_suites is None:
                continue
            for outer in outers:
                in_front = segments(f"{outer} {before}")
                earliest = max(len(in_front) - _MOST_PARTS, 0)
                for start_of_suites in range(earliest, len(in_front) + 1):
                    tests = by_suites.get(_run_together(in_front[start_of_suites:]))
                    if tests:
                        yield _Candidate(tests, in_front[:start_of_suites])

    def _filled(self, spelling: Spelling, *, has_file: bool) -> list[_Tier]:
        """The templates that the name fills in, those with the most fixed text first."""
        labels = set()
        for outer in spelling.outers:
            labels.add((outer, plain(spelling.name)))
            labels.add(("", plain(f"{outer} {spelling.name}")))
        by_detail: dict[int, list[_Candidate]] = defaultdict(list)
        for place, label in labels:
            for pattern, tests in self._templates_for(label):
                detail = len(pattern.replace("*", "").strip())
                # A title that is only a slot fits anything, so the case must say where it is.
                if detail or place or has_file:
                    by_detail[detail].append(_Candidate(tests, segments(place)))
        return [by_detail[detail] for detail in sorted(by_detail, reverse=True)]

    def _templates_for(self, label: str) -> Iterator[tuple[str, _TestsByFile]]:
        for first_word in {"", label.partition(" ")[0]}:
            for pattern, tests in self._templates[first_word].items():
                if fnmatch.fnmatchcase(label, pattern):
                    yield pattern, tests


def has_slots(test: Test) -> bool:
    return _SLOT.search(" ".join(test.path)) is not None


def _at_each_space(name: str) -> list[_Reading]:
    words = name.split(" ")
    readings = [_Reading("", name)]
    for start in range(max(len(words) - _MOST_PARTS, 1), len(words)):
        readings.append(_Reading(" ".join(words[:start]), " ".join(words[start:])))
    return readings


def _along_the_path(name: str) -> Iterator[list[_Reading]]:
    """Rust's and Go's paths, from their end: the deepest part that is a test takes the result."""
    # Go numbers the subtests that share a name.
    name = re.sub(r"#\d+(?=/|$)", "", name)
    if "::" in name.partition("/")[0]:
        parts = name.split("::", _MOST_PARTS)
        for last in reversed(range(len(parts))):
            yield [_Reading(" ".join(parts[:last]), parts[last])]
        return
    parts = name.split("/", _MOST_PARTS)
    for end in range(len(parts), 0, -1):
        # A subtest's own name can have slashes.
        yield [_Reading(" ".join(parts[:start]), "/" + "/".join(parts[start:end])) for start in range(end)]
        if end == 2:
            # A testify suite's methods run as subtests of the function that starts it.
            yield [_Reading("", parts[1])]


def _common_files(tests: _TestsByFile, all_fits: list[Fits]) -> list[str]:
    # A name such as `test_init` can be in thousands of files, of which the place allows few.
    groups = [tests.keys(), *(fits.keys() for fits in all_fits)]
    smallest = min(groups, key=len)
    return [path for path in smallest if all(path in group for group in groups)]


def _escaped(text: str) -> str:
    return re.sub(r"[*?[]", r"[\g<0>]", text)


def _run_together(suites: Segments) -> str:
    return "".join(suites).replace("_", "")


@cache
def _shared_folders(path: str, report: str) -> int:
    return len(set(PurePosixPath(path).parents) & set(PurePosixPath(report).parents))
