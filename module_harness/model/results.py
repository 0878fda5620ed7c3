"""# Module: model.results

The answers of the commands that measure a project, as the library returns them and as their JSON is printed.

## Spec
- `InventoryItem` is a row of `inventory`.
- `Coverage`, with `ModuleCoverage`, `EvalCoverage` and `MatchedTest`, is the answer of `coverage`.
- `CheckReport`, with `Finding`, `Fix`, `QuotedEntry`, `Metrics` and `Totals`, is the answer of `check`.
- `ConfirmedEntry`, with `EvidencePlace`, is an entry that a change or a run of `confirm` has vouched for.
- `Comparison`, with `EntryChange`, is the answer of `diff --since`.

## Agentic Contracts
- Field names are the JSON keys and the library's attributes: add to them, never rename.
- The types that come one to an eval or a symbol are not frozen, which makes them three times as quick to build.

## Evals
- outputs_fit_their_schemas: each command's JSON → valid (test: test_outputs_fit_their_schemas)
"""

from dataclasses import dataclass
from typing import Literal

from module_harness.model.digest import EvalState, MatchRule


@dataclass(slots=True)
class InventoryItem:
    """One eval, with its module."""

    description: str
    eval: str
    file: str
    module: str
    line: int


@dataclass(slots=True)
class MatchedTest:
    """The test of an eval, and the rule that found it."""

    file: str
    name: str
    line: int
    rule: MatchRule


@dataclass(slots=True)
class EvalCoverage:
    """An eval, with its test or the lack of one."""

    name: str
    covered: bool
    description: str
    line: int
    aspirational: bool
    test: MatchedTest | None
    suggestion: str | None
    """The nearest test of an eval that has none, when suggestions are asked for."""
    state: EvalState


@dataclass(frozen=True)
class ModuleCoverage:
    """One module's evals."""

    file: str
    module: str
    evals: tuple[EvalCoverage, ...]


@dataclass(frozen=True)
class Coverage:
    """Which evals have a test, and the metrics."""

    completeness: float
    coverage_ratio: float
    committed_coverage_ratio: float
    """Without the aspirational evals."""
    drift_score: float | None
    evals_covered: int
    evals_total: int
    modules_total: int
    modules_with_harness: int
    modules: tuple[ModuleCoverage, ...]
    without_harness: tuple[str, ...]


@dataclass(frozen=True)
class Metrics:
    """Ratios from 0 to 1."""

    coverage_ratio: float
    drift_score: float | None
    completeness: float
    confirmed_ratio: float


@dataclass(frozen=True)
class Totals:
    """The counts behind the metrics."""

    files: int
    modules: int
    modules_with_harness: int
    evals: int
    evals_covered: int
    aspirational: int
    aspirational_covered: int
    symbols: int | None
    """None when no module with a harness has measured symbols."""
    unmentioned: int
    evals_measured: int
    """Typed evals that have no test, and need none."""
    entries: int
    entries_tracked: int
    """In files that have an entry on record."""
    entries_confirmed: int
    pages: int = 0
    """Markdown files that are tracked. They count among `files`, and their entries among `entries`."""


@dataclass(frozen=True)
class QuotedEntry:
    """An entry that a finding is about."""

    file: str
    line: int
    text: str
    against: str = ""
    """The fingerprint of the changed definition as it is now. Empty if that is gone."""


@dataclass(frozen=True)
class EvidencePlace:
    """A definition that an entry rests on."""

    file: str
    name: str
    line: int
    code: int | None = None
    """In a review, the position of its text in `Review.code`."""


@dataclass(frozen=True)
class ConfirmedEntry:
    """An entry that somebody has vouched for."""

    file: str
    line: int
    section: Literal["spec", "contracts", "evals", "page"]
    text: str
    cited: bool
    evidence: tuple[EvidencePlace, ...]
    after_changes_to: tuple[str, ...]
    """The names of its evidence that had changed."""


@dataclass(frozen=True)
class Fix:
    """The text of a code span in a finding's entry, and what it should be."""

    old: str
    new: str


@dataclass(slots=True, unsafe_hash=True)
class Finding:
    """One thing that the gate objects to."""

    rule: str
    severity: Literal["error", "warning", "note"]
    file: str
    line: int
    subject: str
    message: str
    help: str
    entries: tuple[QuotedEntry, ...] = ()
    """Those that the message ends with."""
    fix: Fix | None = None


@dataclass(frozen=True)
class CheckReport:
    """The findings and the verdict of the gate."""

    findings: tuple[Finding, ...]
    metrics: Metrics
    totals: Totals
    missed_thresholds: tuple[str, ...]
    baselined: int
    verdict: Literal["pass", "fail", "nothing-checked"]
    baseline_unneeded: int
    """Entries of the baseline, for the checked paths, that accept nothing now."""
    confirmed: tuple[ConfirmedEntry, ...]
    """With `since`, the entries that the change vouched for."""


@dataclass(frozen=True)
class EntryChange:
    """An entry that a change added, removed or reworded."""

    file: str
    section: Literal["spec", "contracts", "evals", "page"]
    change: Literal["added", "removed", "changed"]
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Comparison:
    """What a change did to the blocks."""

    since: str
    """The id of the commit that was compared with."""
    entries: tuple[EntryChange, ...]
    before: Metrics
    after: Metrics
    confirmed: tuple[ConfirmedEntry, ...]
