"""# Module: project.reach

Tells which files a change could have given a new finding, so that `--since` need not judge the others twice.

## Spec
- `files_in_reach(change, assessment)` are those among the asked files: the changed ones, those whose blocks lean on
  other files, and those whose evals may have lost a test. Other settings or another baseline reach all.
- `old_tests(change, assessment)` finds the tests that evals had before the change.

## Agentic Contracts
- A file that `files_in_reach` leaves out draws no complaint that it did not draw before the change. It may have lost
  one.
- `old_tests` spares the earlier side a search if the change touches no test code, eval, setting or baseline, adds or
  removes no source file, and the settings list no cases.

## Evals
- since_reports_what_two_checks_differ_by: random projects and edits → the new findings, and no others
  (test: test_since_reports_what_two_checks_differ_by)
- untouched_files_are_out_of_reach: one body edited, then a test renamed → that file; then also the test's module
"""

from collections.abc import Collection, Sequence

from module_harness.evals.finder import TestFinder
from module_harness.evals.questions import holding_test_code
from module_harness.model.block import Eval
from module_harness.model.digest import AssessedEval, Digest
from module_harness.project.assess import Assessment
from module_harness.project.since import Change
from module_harness.workspace.root import RECORD_FOLDER, STATE_FOLDER


def files_in_reach(change: Change, assessment: Assessment) -> Collection[str]:
    if _changes_the_rules(change, assessment):
        return assessment.digests
    reached = {*change.changed_paths, *change.in_full}
    reached.update(path for path, digest in assessment.digests.items() if _looks_beyond_its_tests(digest))
    if _may_move_tests(change, assessment):
        modules = [path for path, evals in assessment.evals.items() if path not in reached and _has_a_gap(evals)]
        old_evals = change.old_tests.assess(modules)
        for path in modules:
            if _states(old_evals.get(path, ())) != _states(assessment.evals[path]):
                reached.add(path)
    return sorted(reached.intersection(assessment.digests))


def old_tests(change: Change, assessment: Assessment) -> TestFinder:
    if _changes_the_rules(change, assessment) or _may_move_tests(change, assessment):
        return change.old_tests
    return assessment.lookup.tests


def _changes_the_rules(change: Change, assessment: Assessment) -> bool:
    if change.before.workspace.settings != assessment.settings:
        return True
    for path in change.changed_paths:
        # The baseline and the project's own languages are there.
        if path.startswith(f"{STATE_FOLDER}/") and not path.startswith(f"{RECORD_FOLDER}/"):
            return True
    return False


def _looks_beyond_its_tests(digest: Digest) -> bool:
    summary = digest.summary
    if summary is None:
        return bool(digest.error or digest.misplaced_block_line)
    return bool(summary.links or summary.open_quotes or summary.problems or digest.rests_on)


def _may_move_tests(change: Change, assessment: Assessment) -> bool:
    if assessment.settings.lists_cases:
        return True
    now = assessment.snapshot
    paths = [path for path in change.changed_paths if path in now.tree.paths or path in change.before.tree.paths]
    if holding_test_code(now, paths) or holding_test_code(change.before, paths):
        return True
    old_digests = change.before.digests(paths)
    digests = now.digests(paths)
    if old_digests.keys() != digests.keys():
        return True
    return any(_claims_to_tests(old_digests[path]) != _claims_to_tests(digests[path]) for path in digests)


def _claims_to_tests(digest: Digest) -> list[tuple[str, Eval]]:
    if digest.summary is None:
        return []
    return [(digest.summary.module, written._replace(line=0)) for written in digest.summary.evals]


def _has_a_gap(evals: Sequence[AssessedEval]) -> bool:
    return any(assessed.state != "covered" for assessed in evals)


def _states(evals: Sequence[AssessedEval]) -> list[str]:
    return [assessed.state for assessed in evals]
