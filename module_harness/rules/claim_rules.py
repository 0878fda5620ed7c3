"""# Module: rules.claim_rules

The rules that keep claims true: they report entries whose evidence has changed, or that nobody has vouched for.

## Spec
- `CLAIM_RULES` are given the `Doubts` that point at one file: each `ChangedDefinition` in it, and its unreviewed
  entries.
- `reason_in(message)` is the part of such a finding that says what happened to the definition.

## Agentic Contracts
- The baseline accepts no finding of `CLAIM_RULES`.

## Evals
- one_finding_quotes_every_entry_on_a_definition: two entries on one function → one error, with both and their places
- rewording_is_not_review: suspect entry reworded → `unreviewed-entry`
- baseline_clears_no_suspect: `--update-baseline` → still fails
- without_a_record_only_a_named_signature_warns: `--since`, new parameter → a warning; new statement → a note
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from module_harness.model.digest import Complaint, Quote, Severity, with_quotes
from module_harness.rules.rule import Scope

if TYPE_CHECKING:
    from module_harness.claims.ledger import Standing
    from module_harness.claims.seen import Difference


class ChangedDefinition(NamedTuple):
    """A definition that is not as some entries saw it."""

    name: str
    label: str
    """How a sentence names it."""
    line: int
    difference: "Difference"
    entries: tuple[Quote, ...]
    is_on_record: bool
    is_named: bool
    """One of the entries speaks of it by name."""


class Doubts(NamedTuple):
    """What is in doubt at one file."""

    changed: Sequence[ChangedDefinition]
    unreviewed: "Sequence[Standing]"


CLAIM_RULES: Scope[Doubts] = Scope()

_AND = ", and "
_WHAT_HAPPENED = {
    "gone": "{} is gone",
    "hidden": "{} is hidden by a syntax error",
    "signature": "{} changed",
    "body": "{} changed",
    "types": "the types of {} changed",
    "import": "{} uses a name that now comes from another place",
    "lost": "the record's card for {} is missing",
    "new-test": "{} is a new test",
}


@CLAIM_RULES.rule("error", can_be_accepted=False)
def _changed_symbol(doubts: Doubts) -> Iterator[Complaint]:
    """A definition changed, and entries rest on it.

    No program can judge a sentence, but it can know when one needs judging again. Each entry on record has its
    evidence: the definitions that make it true. When one of them changes by more than comments and layout, the entry
    is suspect until somebody has read it against the new code.

    With `--since`, the evidence of entries that are not on record is inferred at the merge base. The finding is then a
    warning if an entry names a symbol that is gone or has a new signature, and otherwise a note.

    `module-harness review` shows each entry with the change. Correct those that are false, and then vouch for each with
    `module-harness confirm FILE:LINE`. The baseline cannot accept this finding.
    """
    for changed in doubts.changed:
        what_happened = _WHAT_HAPPENED[changed.difference].format(changed.label)
        rest_on_it = f"{len(changed.entries)} entries rest on it"
        if len(changed.entries) == 1:
            rest_on_it = "1 entry rests on it"
        message = with_quotes(f"{what_happened}{_AND}{rest_on_it}", changed.entries)
        remedy = "see the change with `module-harness review`; correct what is false, then `confirm FILE:LINE`"
        if not changed.is_on_record:
            remedy = "see the change with `module-harness review --since REV`, and correct what is false"
        yield Complaint(
            changed.line, changed.name, message, remedy, severity=_severity(changed), quotes=changed.entries
        )


def reason_in(message: str) -> str:
    return message.partition(_AND)[0]


def _severity(changed: ChangedDefinition) -> Severity:
    if changed.is_on_record:
        return "error"
    if changed.is_named and changed.difference in ("signature", "gone"):
        return "warning"
    return "note"


@CLAIM_RULES.rule("error", can_be_accepted=False)
def _unreviewed_entry(doubts: Doubts) -> Iterator[Complaint]:
    """An entry of a tracked file is not on record.

    A file is tracked once one of its entries is on record. From then on a new or reworded entry must be vouched for,
    or rewording would be a way to clear a suspect one. With `--since`, so must one whose record the change deletes,
    or that it moves to another file.

    Read the entry against the code, and run `module-harness confirm FILE:LINE`. Add `--evidence PLACE` for each
    definition that makes it true. The baseline cannot accept this finding.
    """
    for standing in doubts.unreviewed:
        entry = standing.entry
        message = "this entry is new or reworded, and has not been confirmed"
        remedy = "read it against the code, then run `module-harness confirm FILE:LINE`"
        if standing.basis == "deleted":
            message = "this change deletes the record of an entry that still exists"
            remedy = "restore `.module-harness/record` from git"
        elif standing.basis == "moved":
            message = "this entry came from another file, and its record did not come with it"
        yield Complaint(entry.line, " ".join(entry.text.split()), message, remedy)
