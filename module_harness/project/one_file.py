"""# Module: project.one_file

Assesses one file without listing its project, for the hook and for each keystroke in an editor.

## Spec
- `check_alone(workspace, file, data, look_further)` gives what `check` would say of a file, apart from what needs other
  files. Each `Verdict` is a complaint with its severity.

## Agentic Contracts
- `check_alone` calls `look_further`, for the faults that other files show, only if the Spec has a name that the file
  lacks and that its package or a base could have.
- `check_alone` may say less than `check`, but never something else: the same functions judge the file. It leaves out
  the search for tests, the suggestions, and what a moved file might inherit from the baseline.
- `check_alone` does not itself open the index. That costs more than the parse, and a file that was just edited is not
  in it.

## Evals
- hook_leaves_evals_to_stop: eval with no test → silent after the edit, reported at Stop
- hook_honours_the_baseline_and_excludes: accepted or excluded → silent
"""

import os
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from module_harness.model.digest import Complaint, Severity
from module_harness.model.outline import Fault
from module_harness.project.digest import complaints_about, digest_file, required_files
from module_harness.rules.catalog import enabled, severity_of
from module_harness.rules.module_rules import AssessedFile
from module_harness.rules.quote_rules import QUOTE_RULES
from module_harness.syntax.reading import read_facts
from module_harness.workspace.files import read_source
from module_harness.workspace.root import relative_to
from module_harness.workspace.settings import matching
from module_harness.workspace.workspace import Workspace

_Settle = Callable[[], Sequence[Fault]]


class Verdict(NamedTuple):
    """A finding, without the cost of importing its dataclass."""

    severity: Severity
    complaint: Complaint


def check_alone(workspace: Workspace, file: str, data: bytes | None, look_further: _Settle | None) -> list[Verdict]:
    def exists(path: str) -> bool:
        return os.path.exists(os.path.join(workspace.root, path))

    settings = workspace.settings
    path = relative_to(workspace.root, file)
    if data is None:
        data = read_source(file)
    digest, own = digest_file(workspace, path, data, read_facts, {})
    # Patterns are slow to load, so they are looked at only where they can matter.
    is_required = not digest.has_harness and path in required_files(settings, {path: digest})
    complaints = complaints_about(AssessedFile(path, digest, (), is_required, exists), own, settings)
    if look_further and digest.summary and any(quote.is_missed for quote in digest.summary.open_quotes):
        complaints += enabled(QUOTE_RULES.apply(look_further()), path, settings)
    if not complaints or matching(settings.exclude, [path]):
        return []
    complaints = _not_accepted(workspace.root, path, complaints)
    complaints.sort(key=attrgetter("line", "subject", "message", "help", "rule"))
    return [Verdict(severity_of(complaint, path, settings), complaint) for complaint in complaints]


def _not_accepted(root: str, path: str, complaints: list[Complaint]) -> list[Complaint]:
    from module_harness.project.baseline import accepted_in, load_baseline, without

    baseline = load_baseline(root, {})
    if path in baseline:
        return without(complaints, accepted_in(baseline, path))
    # Whether this is a moved file takes git and all of its findings to tell, so what it might inherit is left unsaid.
    for old_path in baseline:
        if not os.path.exists(os.path.join(root, old_path)):
            complaints = without(complaints, accepted_in(baseline, old_path))
    return complaints
