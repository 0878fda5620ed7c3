"""# Module: model.review

What `review` and `confirm` answer, as the library returns it and as its JSON is printed.

## Spec
- A `Review` has a `ReviewEntry` for each entry that it lists, with a `ChangedEvidence` for each definition that is not
  as the entry saw it. They refer to a `CodeExcerpt` by its position in `Review.code`.
- A `Confirmation` names an entry to vouch for, and `Confirmed` tells what was put on record and how many entries are
  still in doubt.

## Agentic Contracts
- The fields of `Review`, `Confirmed` and `Confirmation` are the JSON keys and the library's attributes: add to them,
  never rename.

## Evals
- outputs_fit_their_schemas: the command's JSON → valid (test: test_outputs_fit_their_schemas)
"""

from dataclasses import dataclass
from typing import Literal

from module_harness.model.results import ConfirmedEntry, EvidencePlace


@dataclass(frozen=True)
class ChangedEvidence:
    """A definition that is not as it was when an entry was confirmed."""

    file: str
    name: str
    line: int
    difference: Literal["gone", "hidden", "signature", "body", "types", "import", "lost", "new-test"]
    """With `hidden`, a syntax error is in the way. With `lost`, the record no longer says what it was. With `new-test`,
    it is the first test of an eval."""
    code: int | None
    """The position of its diff in `Review.code`."""


@dataclass(frozen=True)
class CodeExcerpt:
    """A definition's text, or its diff since it was confirmed."""

    file: str
    name: str
    line: int
    is_diff: bool
    text: str


@dataclass(frozen=True)
class ReviewEntry:
    """One entry of a `Review`, with what bears on whether it holds."""

    file: str
    line: int
    section: Literal["spec", "contracts", "evals", "page"]
    text: str
    state: Literal["confirmed", "suspect", "unreviewed"]
    """A `suspect` entry rests on code that has changed, and may still be true."""
    changes: tuple[ChangedEvidence, ...]
    evidence: tuple[EvidencePlace, ...]
    cited: bool
    """Its evidence was named by whoever confirmed it, and not inferred."""
    was: str | None
    """The text of the entry that it replaced."""


@dataclass(frozen=True)
class Review:
    """What `Project.review` returns: the entries that need a look, the likeliest to be false first."""

    entries: tuple[ReviewEntry, ...]
    code: tuple[CodeExcerpt, ...]
    """Each excerpt is here once, and the entries refer to it by its position."""
    entries_total: int
    """All entries under the asked paths, listed or not."""


@dataclass(frozen=True)
class Confirmation:
    """An entry for `Project.confirm` to vouch for. Give either its text as `entry`, or one of its lines as `line`."""

    file: str
    """The file that has the entry."""
    entry: str | None = None
    evidence: tuple[str, ...] | None = None
    """Places such as `path::Type.name` or `path:12-18`. They replace the evidence that it has."""
    line: int | None = None


@dataclass(frozen=True)
class Confirmed:
    """What `Project.confirm` returns: the entries that it put on record."""

    entries: tuple[ConfirmedEntry, ...]
    still_in_doubt: int
    """Entries of the same files that are still suspect or unreviewed."""
