"""# Module: model.verification

What `verify` answers, as the library returns it and as its JSON is printed.

## Spec
- A `Verification` has an `EvalResult` for each eval, and a verdict. Its `Status` tells a test that did not run from an
  eval with no test.

## Agentic Contracts
- The fields of `Verification` and `EvalResult` are the JSON keys and the library's attributes: add to them, never
  rename.

## Evals
- verify_json_has_the_fixed_keys: one passed eval → `file`, `name` and `status`, with its test
"""

from dataclasses import dataclass
from typing import Literal

from module_harness.model.results import MatchedTest

Status = Literal["passed", "failed", "skipped", "not_run", "no_test"]


@dataclass(frozen=True)
class EvalResult:
    """What became of one eval in a test run."""

    file: str
    """From the project's root."""
    name: str
    status: Status
    """With `not_run` it has a test, but the reports lack a result for it or for a part of it."""
    line: int
    needs_test: bool
    """False for an aspirational or a typed eval."""
    test: MatchedTest | None
    failures: tuple[str, ...]
    """The failed cases, as the reports name them."""


@dataclass(frozen=True)
class Verification:
    """What `Project.verify` returns: which evals passed in a test run.

    The verdict is `incomplete` when no eval failed but there are `doubts`.
    """

    evals: tuple[EvalResult, ...]
    passed_ratio: float
    """The share of all the evals, from 0 to 1."""
    cases: int
    """How many results the reports hold."""
    doubts: tuple[str, ...]
    """Why the evidence is incomplete."""
    verdict: Literal["pass", "fail", "incomplete"]
