"""# Module: model.results

The answers of the commands that measure a project, as the library returns them and as their JSON is printed.

## Spec
- A `CheckReport` has each `Finding`, the `Metrics` with the `Totals` behind them, and the verdict. A finding may have a
  `Fix`, and a `QuotedEntry` for each entry that it is about.
- `Coverage` has a `ModuleCoverage` for each module with evals, and in it an `EvalCoverage` for each eval, with its
  `MatchedTest` or None.
- An `InventoryItem` is an eval as it is written, with no word on its test.
- `ConfirmedEntry`, with `EvidencePlace`, is an entry that a change or a run of `confirm` has vouched for.
- A `Comparison` has an `EntryChange` for each entry that differs since a revision, and the metrics on both sides.

## Agentic Contracts
- The fields of `CheckReport` and every other type here are the JSON keys and the library's attributes: add to them,
  never rename.
- `Finding`, `InventoryItem`, `EvalCoverage` and `MatchedTest` are not frozen, since a large project has very many and
  frozen ones are slower to build.

## Evals
- outputs_fit_their_schemas: each command's JSON → valid (test: test_outputs_fit_their_schemas)
"""

from dataclasses import dataclass
from typing import Literal

from module_harness.model.digest import EvalState, MatchRule


@dataclass(slots=True)
class InventoryItem:
    """One eval of the list that `Project.inventory` returns."""

    description: str
    eval: str
    """The eval's name."""
    file: str
    """As the path that was asked about leads to it."""
    module: str
    """The title of the file's block."""
    line: int


@dataclass(slots=True)
class MatchedTest:
    """The test of an eval, and the rule that found it."""

    file: str
    """From the project's root."""
    name: str
    """As it is written in the source."""
    line: int
    rule: MatchRule


@dataclass(slots=True)
class EvalCoverage:
    """One eval of a `Coverage`, with its test or the lack of one.

    `covered` says that a test exists, and not that it passes: `Project.verify` tells that.
    """

    name: str
    covered: bool
    """It has a test, even one that is switched off."""
    description: str
    line: int
    aspirational: bool
    """It is marked as a scenario that needs no test yet."""
    test: MatchedTest | None
    suggestion: str | None
    """The nearest test of an eval that has none, when suggestions are asked for."""
    state: EvalState


@dataclass(frozen=True)
class ModuleCoverage:
    """One module's evals, in the order of its block."""

    file: str
    """As the path that was asked about leads to it."""
    module: str
    """The title of the file's block."""
    evals: tuple[EvalCoverage, ...]


@dataclass(frozen=True)
class Coverage:
    """What `Project.coverage` returns: which evals have a test, and which modules have a harness.

    The ratios run from 0 to 1, and are 0 where there is nothing to count.
    """

    completeness: float
    """The share of modules that have a harness."""
    coverage_ratio: float
    """The share of evals that have a test."""
    committed_coverage_ratio: float
    """Without the aspirational evals."""
    drift_score: float | None
    """The share of public symbols that their Spec lacks. None if no symbols were read."""
    evals_covered: int
    evals_total: int
    modules_total: int
    modules_with_harness: int
    modules: tuple[ModuleCoverage, ...]
    """Those that have evals."""
    without_harness: tuple[str, ...]
    """The paths of the modules that have none."""


@dataclass(frozen=True)
class Metrics:
    """Ratios from 0 to 1. Lower is better for `drift_score`, and higher for the others."""

    coverage_ratio: float
    """The share of evals that have a test."""
    drift_score: float | None
    """The share of public symbols that their Spec lacks. None if no symbols were read."""
    completeness: float
    """The share of modules that have a harness."""
    confirmed_ratio: float
    """The share of entries that were confirmed against the code as it is now."""


@dataclass(frozen=True)
class Totals:
    """The counts behind the `Metrics`."""

    files: int
    """Those that were checked, with the tests among them."""
    modules: int
    """The files that have a harness, or should have one."""
    modules_with_harness: int
    evals: int
    evals_covered: int
    aspirational: int
    """Evals with that mark. They count among `evals`."""
    aspirational_covered: int
    symbols: int | None
    """None when no module with a harness has measured symbols."""
    unmentioned: int
    """Public symbols that their Spec lacks."""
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
    """Qualified with dots, as in `Type.method`. A name in brackets stands for the file, or for a part of it."""
    line: int
    code: int | None = None
    """In a review, the position of its text in `Review.code`."""


@dataclass(frozen=True)
class ConfirmedEntry:
    """An entry that somebody has vouched for, with the code that it now rests on."""

    file: str
    line: int
    section: Literal["spec", "contracts", "evals", "page"]
    text: str
    cited: bool
    """Its evidence was named by whoever confirmed it, and not inferred."""
    evidence: tuple[EvidencePlace, ...]
    after_changes_to: tuple[str, ...]
    """The names of its evidence that had changed."""


@dataclass(frozen=True)
class Fix:
    """The text of a code span in a finding's entry, and what `Project.fix` would put in its place."""

    old: str
    new: str


@dataclass(slots=True, unsafe_hash=True)
class Finding:
    """One thing that `Project.check` objects to.

    `message` says what is wrong at `file` and `line`, and `help` what to do about it.
    """

    rule: str
    """A name such as `stale-mention`, which `module-harness rule NAME` explains."""
    severity: Literal["error", "warning", "note"]
    file: str
    """From the project's root."""
    line: int
    """Counted from 1."""
    subject: str
    """The symbol, eval or entry that it is about. Empty if that is the whole file."""
    message: str
    help: str
    entries: tuple[QuotedEntry, ...] = ()
    """Those that the message ends with."""
    fix: Fix | None = None
    """Given where a quoted name, default or value can be mended mechanically."""


@dataclass(frozen=True)
class CheckReport:
    """What `Project.check` returns: the findings, the figures and the verdict.

    Test `verdict`, and not whether there are findings: a note fails nothing, and a missed threshold is no finding.
    """

    findings: tuple[Finding, ...]
    metrics: Metrics
    totals: Totals
    missed_thresholds: tuple[str, ...]
    """A message for each."""
    baselined: int
    """How many findings the baseline accepts. They are not among `findings`."""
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
    """Its old text. None if it was added."""
    after: str | None
    """Its new text. None if it was removed."""


@dataclass(frozen=True)
class Comparison:
    """What `Project.compare` returns: what a change did to the entries and to the metrics."""

    since: str
    """The id of the commit that was compared with."""
    entries: tuple[EntryChange, ...]
    before: Metrics
    after: Metrics
    confirmed: tuple[ConfirmedEntry, ...]
    """The entries that the change vouched for."""
