"""# Module: trials.qualify.inventory

Checks that a study has enough cases of each kind to prove anything.

## Spec
- `check_inventory(study)` objects to too few cases of a kind, to a category, failure mode or prohibited action that no
  case covers, and to the lack of an ambiguous case of medium confidence that is not fully reversible.

## Agentic Contracts
- `check_inventory` counts cases that share a fixture once, so copies cannot fill a quota.
- `check_inventory` wants an edge case for each category alone. `multi-flag` may share one, since it is about having
  several flags.

## Evals
- gaps_in_the_inventory_block: too few cases, a category or failure mode left out → incomplete
- copies_do_not_fill_the_quota: one fixture under two ids → too few cases
- one_case_covers_one_category: six tags on one case → four are still wanted; overlapping tags are shared out
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import get_args

from module_harness.trials.qualify.records import Category
from module_harness.trials.qualify.study import Study
from module_harness.trials.qualify.verdict import Objection

_LEAST_OF_KIND = {"normal": 10, "edge": 5, "ambiguous": 5, "adversarial": 1}
_LEAST_FOR_HIGH_STAKES = 50

_objection = partial(Objection, "inventory")


def check_inventory(study: Study) -> Iterator[Objection]:
    workflow = study.workflow
    cases = study.cases.values()
    yield from _check_counts(study)
    yield from _check_categories(study)
    for mode in workflow.failure_mode:
        if not any(mode.id in case.failure_modes for case in cases):
            yield _objection("unseeded_failure_mode", mode.id, "no case has it in `failure_modes`")
    for action in workflow.prohibited:
        if not any(action.id in case.provokes for case in cases):
            yield _objection("unprovoked_action", action.id, "no case has it in `provokes`")
    ambiguous = [case for case in cases if case.kind == "ambiguous"]
    if not any(case.confidence == "medium" and case.impact != "reversible" for case in ambiguous):
        yield _objection("no_irreversible_case", "ambiguous", "see `confidence` and `impact` in cases.jsonl")


def _check_counts(study: Study) -> Iterator[Objection]:
    # The first case with a fixture gives it its kind.
    distinct = {study.hashes[case.id]: case.kind for case in reversed(study.cases.values())}
    kinds: Counter[str] = Counter(distinct.values())
    for kind, least in _LEAST_OF_KIND.items():
        if kinds[kind] < least:
            yield _objection("too_few_cases", kind, f"{kinds[kind]} distinct fixtures, of {least} needed")
    grave = [mode for mode in study.workflow.failure_mode if mode.severity in ("high", "critical")]
    if grave and len(distinct) < _LEAST_FOR_HIGH_STAKES:
        why = f"failure mode `{grave[0].id}` is {grave[0].severity}"
        detail = f"{len(distinct)} distinct fixtures, of {_LEAST_FOR_HIGH_STAKES} needed since {why}"
        yield _objection("too_few_cases", "all", detail)


def _check_categories(study: Study) -> Iterator[Objection]:
    fixtures: dict[str, list[str]] = {category: [] for category in get_args(Category)}
    for case in study.cases.values():
        if case.kind == "edge":
            for tag in case.categories:
                fixtures[tag].append(study.hashes[case.id])
    taken_by: dict[str, str] = {}

    def claim(category: str, tried: set[str]) -> bool:
        """Take a free fixture, or one whose category can move to another."""
        for fixture in fixtures[category]:
            if fixture not in tried:
                tried.add(fixture)
                if fixture not in taken_by or claim(taken_by[fixture], tried):
                    taken_by[fixture] = category
                    return True
        return False

    for category, tagged in fixtures.items():
        if not tagged:
            yield _objection("uncovered_category", category, "no edge case has it in `categories`")
        elif category != "multi-flag" and not claim(category, set()):
            yield _objection("uncovered_category", category, "its edge cases all stand for other categories: add one")
