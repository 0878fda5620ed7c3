"""# Module: model.digest

What a scan keeps of each file, and what an assessment makes of it.

## Spec
- `Digest` is all that a project-wide command needs of one file: its `FileRole`, and a `Summary` if it has a block.
  `Digest.has_harness` is true if that block is a harness. `Digested` has it with the file's own complaints.
- A `Complaint` is a rule's objection. Its `Severity` is None unless it departs from the rule's default.
- A `Quote` is an entry that a complaint is about, and `with_quotes(headline, quotes)` a message that ends with some.
- `Match` joins an eval to a test by a `MatchRule`. A `DeadReference` is a name in a suite or a manual that leads to
  no eval.
- `AssessedEval` is an eval with its match and its one `EvalState`. `AssessedEval.needs_test` is false for an
  aspirational or a typed eval.

## Agentic Contracts
- A `Digest` is cached by its file's bytes, so any other file that has a say in it must be listed in `Digest.rests_on`.

## Evals
- cached_results_equal_plain_ones: random edits → the same answers (test: test_cached_results_equal_plain_ones)
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from module_harness.model.block import Eval, Problem
from module_harness.model.outline import Quoted
from module_harness.model.tests import Test

FileRole = Literal["module", "test", "generated", "empty", "data", "unknown"]
"""`data` is a file in a language without symbols; `unknown` is a file in no language."""
Severity = Literal["error", "warning", "note", "off"]
MatchRule = Literal["linked", "exact", "prefix", "extended", "project", "named"]
"""`named` is for a case of a suite, or a block of a manual, that names the eval."""
EvalState = Literal["covered", "skipped", "untested", "dead-link", "aspirational", "measured"]
"""The first two have a test. A `measured` eval has a type, and gets its value from `score`."""


class Quote(NamedTuple):
    """An entry with its place."""

    file: str
    line: int
    text: str
    against: str = ""
    """The fingerprint of the code that it must be read against."""


class Complaint(NamedTuple):
    """One objection to one file."""

    line: int
    subject: str
    message: str
    help: str
    rule: str = ""
    severity: Severity | None = None
    """Stands in for the rule's default. The settings overrule both."""
    quotes: tuple[Quote, ...] = ()
    """The entries that the message ends with."""
    fix: tuple[str, str] | None = None
    """The text of a code span in the entry at this line, and what it should be."""


class Summary(NamedTuple):
    """A file's block, and how it compares with the file's own code."""

    module: str
    is_harness: bool
    line: int
    sections: tuple[str, ...]
    """The titles of those of the three sections that it has."""
    entry_ids: tuple[str, ...]
    evals: tuple[Eval, ...]
    symbols: int | None
    unmentioned: int
    problems: tuple[Problem, ...]
    links: tuple[tuple[int, str], ...]
    """The line and target of each relative Markdown link."""
    open_quotes: tuple[Quoted, ...] = ()
    """Those that it takes other files to judge."""


class Digest(NamedTuple):
    """One file, reduced."""

    role: FileRole
    lines: int = 0
    may_have_tests: bool = False
    summary: Summary | None = None
    error: str = ""
    """Why the file could not be read."""
    may_have_block: bool = False
    """For a file that could not be read: its bytes hold a heading of ours."""
    error_line: int | None = None
    """Where a file with a block has its first syntax error."""
    misplaced_block_line: int | None = None
    rests_on: tuple[tuple[str, bytes], ...] = ()
    """The path and content hash of each included file that had a say. The hash is empty for one that is absent."""

    @property
    def has_harness(self) -> bool:
        return self.summary is not None and self.summary.is_harness


class Digested(NamedTuple):
    """A digest, with the complaints of the rules that need only its file."""

    digest: Digest
    complaints: tuple[Complaint, ...] = ()


class Match(NamedTuple):
    """The test of an eval."""

    file: str
    test: Test
    rule: MatchRule
    cases: tuple[tuple[str, Test], ...] = ()
    """Each case that names the eval, after its file."""


class DeadReference(NamedTuple):
    """A `path::name` that is no eval's."""

    line: int
    text: str
    reason: str


class AssessedEval(NamedTuple):
    """An eval, with what was found for it."""

    written: Eval
    match: Match | None
    state: EvalState

    @property
    def needs_test(self) -> bool:
        return not self.written.aspirational and not self.written.annotation


def with_quotes(headline: str, quotes: Iterable[Quote]) -> str:
    quoted = [f"{quote.file}:{quote.line} “{quote.text}”" for quote in quotes]
    return f"{headline}: {'; '.join(quoted)}"
