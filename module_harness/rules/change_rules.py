"""# Module: rules.change_rules

The rules that compare a file with its earlier self, under `--since`.

## Spec
- `CHANGE_RULES` report a block, or one of its headings, that a `ChangedFile` had before and has no more.

## Agentic Contracts
- `CHANGE_RULES` do not call a block removed that is only misplaced or unreadable now, since that has its own finding.

## Evals
- removed_block_fails_since: block or heading deleted → an error while the file remains
- baseline_can_accept_a_removed_block: accepted with `--since` → it stays accepted through a plain update
"""

from collections.abc import Iterator
from typing import NamedTuple

from module_harness.model.digest import Complaint, Digest
from module_harness.rules.rule import Scope


class ChangedFile(NamedTuple):
    """A file that exists on both sides of a change."""

    before: Digest
    after: Digest


CHANGE_RULES: Scope[ChangedFile] = Scope()


@CHANGE_RULES.rule("error")
def _removed_harness(file: ChangedFile) -> Iterator[Complaint]:
    """A change deletes a harness, or the heading of one of its sections.

    What is no longer there draws no other finding, so deleting it would be a way round the gate. This is
    reported only with `--since`, and only while the file itself remains.

    Put it back. If it should go, `check --since REV --update-baseline` accepts that.
    """
    before = file.before.summary
    after = file.after.summary
    if before is None or file.after.error or file.after.misplaced_block_line:
        return
    remedy = "put it back, or accept its removal with `--since REV --update-baseline`"
    if after is None:
        yield Complaint(1, "", "this change removes the module's harness", remedy)
        return
    for title in before.sections:
        if title not in after.sections:
            yield Complaint(after.line, title, f"this change removes the harness's {title} section", remedy)
    if before.is_harness and not after.is_harness and before.sections == after.sections:
        yield Complaint(after.line, "Module", "this change removes the harness's Module heading", remedy)
