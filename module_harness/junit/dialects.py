"""# Module: junit.dialects

Knows how each test runner spells a test's name in its report.

## Spec
- `spellings(case)` gives each `Spelling` that a case may stand for, in the order in which to try them.
- `reported_file(case, file_names)` is the file that a case says it is in, or an empty string.
- `plain(name)` is a name without what runners and string literals add: separators, spacing and backslashes.

## Agentic Contracts
- A report does not say which runner wrote it, so `spellings` gives the literal one before those of the runners. Only
  node:test, which calls every class `test`, comes earlier.

## Evals
- each_dialect_is_traced: ExUnit, CTest, GoogleTest, Catch2, RSpec, busted, .NET, Surefire and node:test cases → their
  test
- dialect_does_not_credit_another_test: the same shapes, with another class or package → not run
"""

import posixpath
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from module_harness.junit.reading import Case

# `Small/Suite.Name/0`, or `Suite.Name<int>`.
_CTEST_NAME = re.compile(r"([\w/]+)\.(\w+(?:/.*)?)(?:<.*)?")
_QUALIFIED_CLASS = re.compile(r"[\w$]+(?:\.[\w$]+)+")
_DEEPEST_SECTION = 10


class Spelling(NamedTuple):
    """A test's name, and each thing that may stand in front of it."""

    outers: tuple[str, ...]
    name: str
    is_bare: bool = False
    """The name has no parameters, and what stands in front is its suite and nothing else."""


def spellings(case: Case) -> Iterator[Spelling]:
    yield from _of_node(case)
    yield Spelling(_outers(case), case.name)
    yield from _of_exunit(case)
    yield from _of_dotnet(case)
    yield from _of_googletest(case.classname, case.name)
    yield from _of_ctest(case)
    yield from _of_catch2(case)
    yield from _of_rspec(case)
    yield from _of_busted(case)


def reported_file(case: Case, file_names: Container[str]) -> str:
    if case.file:
        # ExUnit's formatter can add the line.
        return re.sub(r":\d+$", "", case.file)
    for suite in case.suites:
        if posixpath.basename(suite) in file_names:
            return suite
    return ""


def plain(name: str) -> str:
    words = name.replace("\\", "").split()
    return " ".join(word for word in words if word not in (">", "›"))


def _outers(case: Case) -> tuple[str, ...]:
    name = plain(case.name)
    classname = plain(case.classname)
    # jest and mocha repeat the name, or part of it, as the class.
    repeats = name == classname or name.startswith(f"{classname} ") or name.endswith(f" {classname}")
    outers = ["" if repeats else case.classname]
    # Node's runner calls every class `test`.
    if len(case.suites) > 1 or classname == "test":
        outers.append(" ".join(case.suites))
    # Where Surefire puts a display name for the class, the suite still has the real one.
    if case.suites and case.suites[-1] != case.classname and _QUALIFIED_CLASS.fullmatch(case.suites[-1]):
        outers.append(f"{case.suites[-1]} {case.classname}")
    return tuple(outers)


def _of_node(case: Case) -> Iterator[Spelling]:
    """A test with subtests is written as a suite. It takes the result of a subtest that the source does not show."""
    if case.classname != "test" or not case.suites:
        return
    yield Spelling((" ".join(case.suites),), case.name)
    for depth in reversed(range(len(case.suites))):
        yield Spelling((" ".join(case.suites[:depth]),), case.suites[depth], is_bare=True)


def _of_exunit(case: Case) -> Iterator[Spelling]:
    """The name starts with the macro that made the test, such as `test` or `property`."""
    if case.classname.startswith("Elixir."):
        yield Spelling((case.classname.removeprefix("Elixir."),), case.name.partition(" ")[2])


def _of_dotnet(case: Case) -> Iterator[Spelling]:
    """The name may start with its class, with or without the namespace. NUnit adds a fixture's arguments to that."""
    qualified, _, arguments = case.classname.partition("(")
    class_alone = case.classname[qualified.rfind(".") + 1 :]
    for start in (case.classname, class_alone):
        if start and case.name.startswith(f"{start}."):
            yield Spelling((qualified,), case.name.removeprefix(f"{start}."))
            return
    if arguments:
        yield Spelling((qualified,), case.name)


def _of_googletest(classname: str, name: str) -> Iterator[Spelling]:
    """`TEST_P` gives `Prefix/Suite` and `Name/0`, `TYPED_TEST` gives `Suite/0`, and `TYPED_TEST_P` `Prefix/Suite/0`."""
    parts = classname.split("/")
    own_name, has_value, _ = name.partition("/")
    if has_value and len(parts) <= 2:
        yield Spelling((parts[-1],), own_name, is_bare=True)
    elif not has_value and len(parts) in (2, 3):
        yield Spelling((parts[-2],), own_name, is_bare=True)


def _of_ctest(case: Case) -> Iterator[Spelling]:
    """CTest has one name for a test, and writes it twice."""
    found = _CTEST_NAME.fullmatch(case.name)
    if found is None or case.classname != case.name:
        return
    suite, name = found.groups()
    # For a typed test, CMake takes the type's number off the suite and leaves any prefix.
    yield Spelling((suite.rpartition("/")[2],), name.partition("/")[0], is_bare=True)
    yield from _of_googletest(suite, name)


def _of_catch2(case: Case) -> Iterator[Spelling]:
    """The class is `PROGRAM.global`, and a slash stands before each section. The deepest that is known takes it."""
    if not case.classname.endswith(".global"):
        return
    parts = case.name.removeprefix("Scenario: ").split("/", _DEEPEST_SECTION)
    for end in range(len(parts), 0, -1):
        # A name may have slashes of its own.
        for start in range(end):
            yield Spelling((" ".join(parts[:start]),), "/".join(parts[start:end]), is_bare=True)


def _of_rspec(case: Case) -> Iterator[Spelling]:
    """No space stands between a class and a group such as `#total` or `.load`."""
    if case.suites and case.suites[0].startswith("rspec"):
        yield Spelling((case.classname,), re.sub(r"^([\w:]+)(?=[#.])", r"\1 ", case.name))


def _of_busted(case: Case) -> Iterator[Spelling]:
    """The class is the test's file and line."""
    file, _, line = case.classname.rpartition(":")
    if file and line.isdigit():
        yield Spelling((file,), case.name)
