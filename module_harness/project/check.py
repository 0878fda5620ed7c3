"""# Module: project.check

Turns assessments into the findings and the verdict of the gate.

## Spec
- `run_check(scan, parts, options)` applies the history, the baseline and the thresholds that `CheckOptions` and the
  settings ask for. `report_on(scan, assessed, options)` does so for parts that are already assessed.

## Agentic Contracts
- With `since`, `run_check` reports a finding if a plain check did not report it at the merge base, or reported it as
  less grave. A baseline entry that accepted nothing there does not accept its finding's return.
- With `update_baseline`, `run_check` rewrites the entries of the given paths and keeps all others.
- `run_check` applies the settings' thresholds only when their whole project is checked.
- `run_check` never gives `pass` if the paths hold no source file and no tracked page. Unless something fails, the
  verdict is then `nothing-checked`.
- `run_check` refuses an inner project that has no record, if the outer one's has its entries.

## Evals
- partial_update_keeps_other_files: update of one file → the others' entries stay, and its fixed ones go
- deleted_test_is_reported_since: untouched module loses its test → `untested-eval`
- fixed_finding_that_comes_back_is_reported: accepted, fixed, then broken again → `--since` fails
- summary_counts_entries_that_are_not_needed: accepted finding fixed → one such entry
- staged_check_sees_what_the_commit_holds: test renamed, or left untracked → fails; unstaged drift → passes
- folder_that_gains_settings_needs_its_own_record: entries on the outer record → an error, until they are adopted
- nothing_to_check_is_not_a_pass: no source files → exit 3
"""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, NamedTuple

from module_harness.analysis.metrics import add_up, metrics_of
from module_harness.model.digest import Complaint, Severity
from module_harness.model.errors import HarnessError
from module_harness.model.results import CheckReport, ConfirmedEntry, Finding, Fix, QuotedEntry, Totals
from module_harness.project.assess import Assessment, assess_silently, warn_about
from module_harness.project.baseline import (
    Baseline,
    Counts,
    accepted_in,
    counted,
    following_moves,
    load_baseline,
    save_baseline,
    to_entries,
    without,
)
from module_harness.project.reach import files_in_reach, old_tests
from module_harness.project.scan import Part, Scan
from module_harness.project.since import Change, change_complaints, old_complaints, open_change, open_staged_change
from module_harness.project.thresholds import missed_thresholds
from module_harness.rules.catalog import RULES, severity_of
from module_harness.rules.change_rules import CHANGE_RULES
from module_harness.rules.claim_rules import CLAIM_RULES
from module_harness.workspace.root import shown_path
from module_harness.workspace.settings import Thresholds, check_thresholds

if TYPE_CHECKING:
    from module_harness.claims.ledger import Standing

_Found = dict[str, list[Complaint]]
_BY_WEIGHT = ("off", "note", "warning", "error")


class CheckOptions(NamedTuple):
    """The options of `check`."""

    since: str | None = None
    staged: bool = False
    strict: bool = False
    update_baseline: bool = False
    thresholds: Thresholds = Thresholds()
    needs_notes: bool = True
    """If not, some notes may be left out, which spares inferring the evidence of entries that have no record."""


class _Outcome(NamedTuple):
    """What the gate makes of one project's files."""

    findings: list[Finding]
    fails: bool
    baselined: int
    unneeded: int
    confirmed: list[ConfirmedEntry]


class _Before(NamedTuple):
    """One file before a change."""

    found: Counts
    accepted: Counts


def run_check(scan: Scan, parts: Sequence[Part], options: CheckOptions) -> CheckReport:
    check_thresholds(options.thresholds)
    if options.staged and (options.since is not None or options.update_baseline):
        raise HarnessError("`--staged` goes with neither `--since` nor `--update-baseline`")
    assessed = [(part, assess_silently(part)) for part in parts]
    _refuse_a_stranded_record(assessed)
    return report_on(scan, assessed, options)


def report_on(scan: Scan, assessed: Sequence[tuple[Part, Assessment]], options: CheckOptions) -> CheckReport:
    outcomes = []
    for part, assessment in assessed:
        change = _open_change(scan, part, assessment, options)
        outcomes.append(_judge(part, assessment, change, options))
    findings = []
    confirmed = []
    for outcome in outcomes:
        findings += outcome.findings
        confirmed += outcome.confirmed
    findings.sort(key=attrgetter("file", "line", "rule"))
    totals = add_up([assessment.totals for _, assessment in assessed])
    missed = missed_thresholds(assessed, options.thresholds)
    return CheckReport(
        findings=tuple(findings),
        metrics=metrics_of(totals),
        totals=totals,
        missed_thresholds=tuple(missed),
        baselined=sum(outcome.baselined for outcome in outcomes),
        verdict=_verdict(totals, fails=bool(missed) or any(outcome.fails for outcome in outcomes)),
        baseline_unneeded=sum(outcome.unneeded for outcome in outcomes),
        confirmed=tuple(confirmed),
    )


def _refuse_a_stranded_record(assessed: Sequence[tuple[Part, Assessment]]) -> None:
    """A folder that is given settings becomes a project with no record, so its entries would pass unchecked."""
    without_a_record = {assessment.prefix for _, assessment in assessed if not assessment.has_record}
    for part, outer in assessed:
        for folder in part.selection.left_out:
            if outer.prefix + folder not in without_a_record or not outer.has_record:
                continue
            files = [file for file in outer.ledger.record.files if file.startswith(folder)]
            if any(map(outer.ledger.is_tracked, outer.snapshot.tree.present(files))):
                shown = shown_path(part.snapshot.workspace.root, folder)
                remedy = f"start its own with `module-harness confirm --new {shown}`"
                raise HarnessError(f"{shown}: is now a project of its own, which the record above misses; {remedy}")


def _verdict(totals: Totals, *, fails: bool) -> Literal["pass", "fail", "nothing-checked"]:
    if fails:
        return "fail"
    if not totals.files:
        return "nothing-checked"
    return "pass"


def _open_change(scan: Scan, part: Part, assessment: Assessment, options: CheckOptions) -> Change | None:
    if options.staged:
        return open_staged_change(scan, part)
    if options.since is not None:
        return open_change(scan, part, options.since, meanwhile=lambda: assessment.totals_of_names)
    return None


def _judge(part: Part, assessment: Assessment, change: Change | None, options: CheckOptions) -> _Outcome:
    found = _complaints(assessment, change, options)
    warn_about(assessment, assessment.digests, reported=found)
    before = _before(change, assessment, found) if change else {}
    baseline = _baseline_for(assessment, found)
    if options.update_baseline and assessment.totals.files:
        baseline = _updated(baseline, part, found, before if change else None)
        save_baseline(part.snapshot.workspace.root, baseline)
    findings = []
    baselined = 0
    for path, complaints in found.items():
        accepted = accepted_in(baseline, path)
        if change is None:
            shown = without(complaints, accepted)
            baselined += len(complaints) - len(shown)
        else:
            allowed = _still_accepted(accepted, before[path])
            if path not in change.in_full:
                allowed += before[path].found - before[path].accepted
            shown = without(complaints, allowed)
            new_complaints = without(complaints, before[path].found)
            baselined += max(len(new_complaints) - len(shown), 0)
        findings += _findings(shown, path, assessment)
    standings, confirmed = _doubted_and_confirmed(assessment, change, options)
    findings += _claim_findings(standings, assessment)
    failing = ("error", "warning") if options.strict or assessment.settings.strict else ("error",)
    fails = any(finding.severity in failing for finding in findings)
    in_use = baselined if change is None else _count_in_use(baseline, assessment)
    unneeded = _count_entries(baseline, part) - in_use
    return _Outcome(findings, fails, baselined, unneeded, confirmed)


def _doubted_and_confirmed(
    assessment: Assessment, change: Change | None, options: CheckOptions
) -> "tuple[list[Standing], list[ConfirmedEntry]]":
    if change is None:
        return assessment.in_doubt, []
    from module_harness.project.claim_changes import ClaimChanges

    claim_changes = ClaimChanges(change, assessment)
    # The settings may have made a note into something that fails.
    has_own_severity = not CLAIM_RULES.rules.keys().isdisjoint(assessment.settings.rule_names)
    standings = claim_changes.in_doubt(with_notes=options.needs_notes or has_own_severity)
    return standings, claim_changes.confirmed()


def _complaints(assessment: Assessment, change: Change | None, options: CheckOptions) -> _Found:
    if change is None:
        return assessment.complaints
    paths = assessment.digests if options.update_baseline else files_in_reach(change, assessment)
    found = assessment.complaints_of(paths)
    for path, complaints in change_complaints(change, assessment).items():
        if complaints:
            found[path] = found.get(path, []) + complaints
    return found


def _claim_findings(standings: "list[Standing]", assessment: Assessment) -> list[Finding]:
    if not standings:
        return []
    from module_harness.project.doubts import claim_complaints

    findings = []
    for path, complaints in claim_complaints(standings, assessment).items():
        findings += _findings(complaints, path, assessment)
    return findings


def _baseline_for(assessment: Assessment, found: _Found) -> Baseline:
    tree = assessment.snapshot.tree

    def title_of(path: str) -> str:
        digest = assessment.digests.get(path)
        return digest.summary.module if digest and digest.summary else ""

    def exists(path: str) -> bool:
        return path in assessment.digests or tree.exists(path)

    baseline = load_baseline(tree.workspace.root, tree.overlay)
    return following_moves(baseline, tree.workspace.root, found, exists, title_of)


def _before(change: Change, assessment: Assessment, found: _Found) -> dict[str, _Before]:
    old_found = old_complaints(change, found, old_tests(change, assessment))
    old_tree = change.before.tree
    try:
        old_baseline = load_baseline(old_tree.workspace.root, old_tree.overlay)
    except HarnessError:
        # The change may be the one that mends it.
        old_baseline = {}
    before = {}
    for path, complaints in old_found.items():
        old_path = change.old_path(path)
        # A finding that the settings have since made graver is a new one.
        as_grave = []
        for complaint in complaints:
            then = severity_of(complaint, old_path, old_tree.workspace.settings)
            now = severity_of(complaint, path, assessment.settings)
            if _BY_WEIGHT.index(then) >= _BY_WEIGHT.index(now):
                as_grave.append(complaint)
        before[path] = _Before(counted(as_grave), accepted_in(old_baseline, old_path))
    return before


def _still_accepted(accepted: Counts, before: _Before) -> Counts:
    """The entries that were in use before the change, and those that it adds."""
    in_use = accepted & before.accepted & before.found
    return in_use + (accepted - before.accepted)


def _updated(baseline: Baseline, part: Part, found: _Found, before: dict[str, _Before] | None) -> Baseline:
    updated = {path: entries for path, entries in baseline.items() if not part.selection.covers(path)}
    for path in found.keys() | filter(part.selection.covers, baseline):
        counts = counted(found.get(path, ()))
        if before is not None and path in before:
            # A finding that came back needs an entry beyond those that the merge base already had.
            came_back = counts - before[path].found
            for kind in came_back:
                counts[kind] = max(counts[kind], before[path].accepted[kind] + came_back[kind])
        elif before is None and part.snapshot.tree.exists(path):
            # What only `--since` can find is kept by an update without it.
            counts += _of_change_rules(accepted_in(baseline, path))
        updated[path] = to_entries(counts)
    return updated


def _of_change_rules(counts: Counts) -> Counts:
    kept: Counts = Counter()
    for (rule, subject), number in counts.items():
        if rule in CHANGE_RULES.rules:
            kept[rule, subject] = number
    return kept


def _count_entries(baseline: Baseline, part: Part) -> int:
    """Those for what only `--since` can find are left out, since no run shows that they are not needed."""
    entries = 0
    for path in filter(part.selection.covers, baseline):
        for rule, subjects in baseline[path].items():
            if rule not in CHANGE_RULES.rules:
                entries += len(subjects)
    return entries


def _count_in_use(baseline: Baseline, assessment: Assessment) -> int:
    in_use = 0
    paths = baseline.keys() & assessment.digests.keys()
    for path, complaints in assessment.complaints_of(paths).items():
        in_use += len(complaints) - len(without(complaints, accepted_in(baseline, path)))
    return in_use


def _findings(complaints: list[Complaint], path: str, assessment: Assessment) -> list[Finding]:
    file = assessment.prefix + path
    findings = []
    severities: dict[tuple[str, Severity | None], Severity] = {}
    for complaint in complaints:
        kind = (complaint.rule, complaint.severity)
        if kind not in severities:
            severities[kind] = severity_of(complaint, path, assessment.settings)
        severity = severities[kind]
        assert severity != "off"
        suggest = RULES[complaint.rule].suggest
        if suggest is not None:
            complaint = suggest(assessment.lookup, path, complaint)
        line, subject, message, remedy, rule, _, quotes, mend = complaint
        entries = tuple(QuotedEntry(*quote) for quote in quotes) if quotes else ()
        fix = Fix(*mend) if mend else None
        findings.append(Finding(rule, severity, file, line, subject, message, remedy, entries, fix))
    return findings
