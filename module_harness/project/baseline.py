"""# Module: project.baseline

Keeps the findings that a project has chosen to live with, so that `check` fails only for new ones.

## Spec
- `load_baseline(root, overlay)` reads them as a `Baseline`; with no file it is empty. `save_baseline(root, baseline)`
  writes it to `BASELINE_FILE`.
- `accepted_in(baseline, path)` counts what it accepts in one file, as `Counts`, and `counted(complaints)` counts
  complaints in the same way. `to_entries(counts)` is the way back.
- `without(complaints, counts)` leaves out as many complaints of each kind as are counted.
- `following_moves(baseline, root, found, exists, title_of)` gives a moved file the entries of its old path.

## Agentic Contracts
- An entry of a `Baseline` has no line number, so moving code within a file does not disturb it. Each entry accepts one
  finding.
- `following_moves` follows only a real move: one that git shows since the baseline was last committed, or, where git
  never saw the old file, one to a file that keeps its name or title and has all of its findings.
- `load_baseline` raises `HarnessError` for a damaged file or a newer version, and never takes it as empty.

## Evals
- moved_code_stays_accepted: lines added above, file renamed, with or without history → no finding
- deleted_file_accepts_nothing_elsewhere: the same finding in another file → reported
- damaged_baseline_is_an_error: merge markers, wrong shape, newer version → exit 2, and the file as it was
"""

import json
import os
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import chain

from module_harness.model.digest import Complaint
from module_harness.model.errors import HarnessError
from module_harness.rules.catalog import RULES
from module_harness.validation import parse_json
from module_harness.workspace.files import Overlay, read_if_present, write_atomically
from module_harness.workspace.root import STATE_FOLDER, shown_path

Baseline = dict[str, dict[str, list[str]]]
"""Subjects by file and rule."""
Counts = Counter[tuple[str, str]]
"""Findings by rule and subject."""

BASELINE_FILE = f"{STATE_FOLDER}/baseline.json"
_VERSION = 1
_AFTER_A_MERGE = (
    "take either side, as with `git checkout --ours`, and then run `module-harness check --update-baseline`"
)
_RECOVERY = "restore it from git, or delete it, and then run `module-harness check --update-baseline`"


def load_baseline(root: str, overlay: Overlay) -> Baseline:
    data = read_if_present(root, BASELINE_FILE, overlay)
    if data is None:
        return {}
    origin = shown_path(root, BASELINE_FILE)
    try:
        stored = parse_json(data, origin)
    except HarnessError as error:
        if re.search(rb"(?m)^(<{7}|>{7})", data):
            raise HarnessError(f"{origin}: has the markers of a merge conflict; {_AFTER_A_MERGE}") from None
        raise HarnessError(f"{error}; {_RECOVERY}") from None
    version = stored.get("version") if isinstance(stored, dict) else None
    if isinstance(version, int) and version > _VERSION:
        message = f"has version {version}, and this release reads version {_VERSION}: upgrade module-harness"
        raise HarnessError(f"{origin}: {message}")
    if version != _VERSION or not _is_well_formed(stored.get("files")):
        raise HarnessError(f"{origin}: damaged; {_RECOVERY}")
    baseline: Baseline = stored["files"]
    return baseline


def save_baseline(root: str, baseline: Baseline) -> None:
    files = {path: baseline[path] for path in sorted(baseline) if baseline[path]}
    text = json.dumps({"version": _VERSION, "files": files}, indent=2, ensure_ascii=False) + "\n"
    write_atomically(os.path.join(root, BASELINE_FILE), text.encode(errors="backslashreplace"))


def accepted_in(baseline: Baseline, path: str) -> Counts:
    kinds = []
    for rule, subjects in baseline.get(path, {}).items():
        if rule in RULES and RULES[rule].can_be_accepted:
            kinds += [(rule, subject) for subject in subjects]
    return Counter(kinds)


def counted(complaints: Iterable[Complaint]) -> Counts:
    return Counter([(complaint.rule, complaint.subject) for complaint in complaints])


def to_entries(counts: Counts) -> dict[str, list[str]]:
    entries: dict[str, list[str]] = {}
    for rule, subject in sorted(counts.elements()):
        if RULES[rule].can_be_accepted:
            entries.setdefault(rule, []).append(subject)
    return entries


def without(complaints: list[Complaint], counts: Counts) -> list[Complaint]:
    if not counts:
        return complaints
    remaining = dict(counts)
    left = []
    for complaint in complaints:
        kind = (complaint.rule, complaint.subject)
        if remaining.get(kind):
            remaining[kind] -= 1
        else:
            left.append(complaint)
    return left


def following_moves(
    baseline: Baseline,
    root: str,
    found: Mapping[str, list[Complaint]],
    exists: Callable[[str], bool],
    title_of: Callable[[str], str],
) -> Baseline:
    newcomers = [path for path in found if path not in baseline]
    if not newcomers:
        return baseline
    gone = {path: accepted_in(baseline, path) for path in baseline if path not in found and not exists(path)}
    left_behind = set(chain.from_iterable(gone.values()))
    if not left_behind:
        return baseline
    candidates = {}
    for path in newcomers:
        counts = counted(found[path])
        if not left_behind.isdisjoint(counts):
            candidates[path] = counts
    if not candidates:
        return baseline
    moves, seen_by_git = _moves_in_git(root, list(gone))
    for old_path, accepted in gone.items():
        if old_path in seen_by_git:
            continue
        for path, counts in candidates.items():
            if accepted <= counts and _keeps_its_name(old_path, path, title_of(path)):
                moves[path] = old_path
    followed = dict(baseline)
    for path, old_path in moves.items():
        if path in candidates and old_path in gone:
            followed.pop(old_path, None)
            followed[path] = baseline[old_path]
    return followed


def _moves_in_git(root: str, gone: list[str]) -> tuple[dict[str, str], set[str]]:
    """The old path of each renamed file, and which of the gone files git knew at all."""
    from module_harness.workspace.git import GitError
    from module_harness.workspace.revisions import Repository

    try:
        repository = Repository(root)
        last_update = repository.commits([os.path.join(root, BASELINE_FILE)], most=1)
        revision = repository.at(last_update[0].id if last_update else "HEAD")
    except GitError:
        return {}, set()
    return dict(revision.renamed), {path for path in gone if path in revision}


def _keeps_its_name(old_path: str, path: str, title: str) -> bool:
    old_name = posixpath.basename(old_path)
    old_stem = posixpath.splitext(old_name)[0]
    return posixpath.basename(path) == old_name or re.split(r"[./:]", title)[-1] == old_stem


def _is_well_formed(files: object) -> bool:
    if not isinstance(files, dict):
        return False
    for rules in files.values():
        if not isinstance(rules, dict):
            return False
        for subjects in rules.values():
            if not isinstance(subjects, list) or set(map(type, subjects)) - {str}:
                return False
    return True
