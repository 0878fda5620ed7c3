"""# Module: trials.qualify.inventory

## Spec
- `check_inventory(study)` finds what the set of cases lacks.

## Agentic Contracts
- Cases that share a fixture count once towards a minimum, so copies cannot fill a quota.

## Evals
- gaps_in_the_inventory_block: too few cases, a category or failure mode left out → incomplete
- copies_do_not_fill_the_quota: one fixture under two ids → too few cases
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import get_args

from module_harness.trials.qualify.objections import Objection
from module_harness.trials.qualify.records import Category
from module_harness.trials.qualify.study import Study

_LEAST_OF_KIND = {"normal": 10, "edge": 5, "ambiguous": 5, "adversarial": 1}
_LEAST_FOR_HIGH_STAKES = 50

_finding = partial(Objection, "inventory")


def check_inventory(study: Study) -> Iterator[Objection]:
    workflow, cases = study.workflow, study.cases.values()
    # The first case with a fixture gives it its kind.
    distinct = {study.hashes[case.id]: case.kind for case in reversed(cases)}
    kinds: Counter[str] = Counter(distinct.values())
    for kind, least in _LEAST_OF_KIND.items():
        if kinds[kind] < least:
            yield _finding("too_few_cases", kind, f"{kinds[kind]} distinct fixtures, of {least} needed")
    grave = [mode for mode in workflow.failure_mode if mode.severity in ("high", "critical")]
    if grave and len(distinct) < _LEAST_FOR_HIGH_STAKES:
        why = f"failure mode `{grave[0].id}` is {grave[0].severity}"
        detail = f"{len(distinct)} distinct fixtures, of {_LEAST_FOR_HIGH_STAKES} needed since {why}"
        yield _finding("too_few_cases", "all", detail)
    covered = {name for case in cases if case.kind == "edge" for name in case.categories}
    for category in get_args(Category):
        if category not in covered:
            yield _finding("uncovered_category", category, "no edge case has it in `categories`")
    seeded = {name for case in cases for name in case.failure_modes}
    for mode in workflow.failure_mode:
        if mode.id not in seeded:
            yield _finding("unseeded_failure_mode", mode.id, "no case has it in `failure_modes`")
    provoked = {name for case in cases for name in case.provokes}
    for action in workflow.prohibited:
        if action.id not in provoked:
            yield _finding("unprovoked_action", action.id, "no case has it in `provokes`")
    if not any(c.kind == "ambiguous" and c.confidence == "medium" and c.impact != "reversible" for c in cases):
        yield _finding("no_irreversible_case", "ambiguous", "see `confidence` and `impact` in cases.jsonl")
