"""# Module: claims.eval_inference

Works out what an eval rests on besides its test.

## Spec
- `behind_a_test(test, resolver)` is the test, with the helpers, data, fixtures and set-up that it has in its own file.

## Agentic Contracts
- `behind_a_test` follows helpers to what they use in turn, and stops once it has 60 definitions. It leaves out the code
  under test.

## Evals
- eval_rests_on_the_helpers_of_its_test: assertion removed from a helper → the eval is suspect
- eval_rests_on_its_set_up: a fixture, a fake, a helper's constant or a `setUp` edited → suspect; another test → not
"""

import re

from module_harness.claims.resolver import Resolver
from module_harness.claims.units import Ref, Unit

_MOST_UNITS = 60
_SET_UP_METHOD = re.compile(r"(?i)(?:async)?set_?up_?(?:class|method|all|test|WithError)?")
_SET_UP_ANNOTATION = re.compile(r"Before(?:Each|All|Class|Test)?|(?:OneTime)?SetUp|TestInitialize")
# These name the method that gives a test its cases.
_CASE_ANNOTATIONS = frozenset(["MethodSource", "DataProvider", "TestCaseSource", "MemberData"])
_SET_UP_CALLS = frozenset(["before", "beforeEach", "beforeAll", "setup", "setUp", "let", "let!"])


def behind_a_test(test: Unit, resolver: Resolver) -> list[Unit]:
    found = {unit.ref: unit for unit in [test, *_set_up_of(test, resolver)]}
    waiting = list(found.values())
    while waiting and len(found) < _MOST_UNITS:
        for helper in _helpers_of(waiting.pop(0), resolver):
            if helper.ref not in found:
                found[helper.ref] = helper
                waiting.append(helper)
    return list(found.values())


def _helpers_of(unit: Unit, resolver: Resolver) -> list[Unit]:
    helpers = []
    for used in resolver.used_by(unit) + _fixtures_of(unit, resolver):
        if used.ref.file != unit.ref.file or _encloses(used, unit) or _is_only_a_namesake(used, unit):
            continue
        # Where tests stand in the module itself, the rest of it is code under test.
        if used.role != "test" and not _is_test_file(unit.ref.file, resolver):
            continue
        helpers.append(used)
        if used.is_type:
            # The code under test calls the methods of a fake, so the test does not name them.
            helpers += resolver.members_in(used.ref.file, used.ref.name)
    return helpers


def _encloses(suite: Unit, unit: Unit) -> bool:
    return unit.ref.name.startswith(f"{suite.ref.name}.")


def _fixtures_of(unit: Unit, resolver: Resolver) -> list[Unit]:
    """These are asked for by a parameter's name or in a string, which is no use of them."""
    file = resolver.codebase.file(unit.ref.file)
    assert file is not None
    names_its_cases = not _CASE_ANNOTATIONS.isdisjoint(unit.print.words)
    fixtures = []
    for word in unit.print.words:
        for other in file.named(word):
            if other.parent not in ("", unit.parent):
                continue
            if names_its_cases or "fixture" in other.print.words:
                fixtures.append(other)
    return fixtures


def _set_up_of(test: Unit, resolver: Resolver) -> list[Unit]:
    """What runs before the test without being named in it."""
    path = test.ref.file
    found = [unit for unit in resolver.members_in(path, "") if "autouse" in unit.print.words]
    suite = resolver.codebase.unit(Ref(path, test.parent))
    while suite is not None:
        # A suite that is a call holds its hooks in its own code.
        if any(use.name in _SET_UP_CALLS for use in suite.print.uses):
            found.append(suite)
        bases = [used for used in resolver.used_by(suite) if used.is_type and used.ref.file == path]
        for owner in [suite, *bases]:
            found += filter(_is_a_set_up_method, resolver.members_in(path, owner.ref.name))
        suite = resolver.codebase.unit(Ref(path, suite.parent))
    return found


def _is_test_file(path: str, resolver: Resolver) -> bool:
    return resolver.codebase.snapshot.digests([path])[path].role == "test"


def _is_a_set_up_method(unit: Unit) -> bool:
    if unit.role == "constructor" or "autouse" in unit.print.words or _SET_UP_METHOD.fullmatch(unit.short_name):
        return True
    return any(_SET_UP_ANNOTATION.fullmatch(use.name) and not use.qualifier for use in unit.print.uses)


def _is_only_a_namesake(used: Unit, test: Unit) -> bool:
    """In `source.peek()`, a test calls the code under test, and not the test `peek` beside it."""
    if not used.parent or used.parent != test.parent:
        return False
    own_qualifiers = ("", "self", test.parent.rpartition(".")[2])
    qualifiers = {use.qualifier for use in test.print.uses if use.name == used.short_name}
    return bool(qualifiers) and qualifiers.isdisjoint(own_qualifiers)
