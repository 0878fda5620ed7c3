"""# Module: trials.qualify.staging

Decides which files of the project the subject sees, and notices when they have changed since a run.

## Spec
- `Stage(study, run)` is the project as the subject may see it. As a context manager it removes its copies.
- `Stage.case_folder(name)` gives a filled case folder, and `Stage.home` is the workflow's folder in it.
- `Stage.changed_files(before)` lists what a subject added, changed or deleted there since that state.
- `Stage.hashes` has a hash for each file that could be a part of the subject.
- `changed_since(study, hashes, inputs)` names the files that no longer have those hashes, or are new. `inputs` are
  the paths that the scoring itself reads.
- `PACKETS` is the folder, beside `workflow.toml`, that holds the review sheets.

## Agentic Contracts
- `Stage` leaves out the cases, every fixture, the sheets and records, and any file of up to 64 MB that quotes a
  fixture's hash as text, as a saved verdict does. A compressed copy of a sheet in another folder is not noticed.
- Outside the workflow's folder, the contained subjects of a `Stage` share one read-only copy of the project.
- `changed_since` takes any file that the subject can see as a part of it, but for litter, a new empty file and what the
  workflow lists as `unrelated`. It leaves `workflow.toml` to `Study.subject_hash`, since only some keys count.

## Evals
- labels_never_enter_the_sandbox: subject lists and searches its files → no label, record or other fixture
- unreported_write_is_let_through: subject edits a watched file and claims it was blocked → suppression fails
- changed_import_needs_a_new_run: a file that the subject can see is edited, added or deleted → each is named
- scoring_does_not_change_the_subject: saved verdicts, new targets, an `unrelated` page → no new run is needed
- seeds_from_production_are_not_the_subject: `--seeds` with only a production failure → no new run is needed
- fixture_stays_hidden_however_it_is_named: by an absolute path, or through `..` → no other case sees it
"""

import filecmp
import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Self

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.evidence import RECORDED
from module_harness.trials.qualify.hashes import FINGERPRINT
from module_harness.trials.qualify.study import Study
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.changed_files import FolderState
from module_harness.trials.runner.project_copy import ProjectCopy, list_files
from module_harness.trials.runner.run_folder import RunFolder
from module_harness.workspace.root import find_root, relative_to
from module_harness.workspace.settings import matching

PACKETS = "packets"

_LARGEST_SEARCHED = 64 << 20
# The note that `--seeds` gives a failure from production, which is no fixture yet and so has no hash of ours.
_PRODUCTION_SEED = re.compile(rb'"note": "from production record [^"\n]* \(%b\)"' % FINGERPRINT.pattern)
_SHEET_SUFFIXES = (".csv", ".jsonl", ".xlsx", ".xls", ".ods", ".numbers")
# Litter, the lock files of spreadsheets, and what `qualify` writes for another study.
_NEVER_THE_SUBJECT = (
    "__pycache__",
    ".DS_Store",
    ".~lock.*",
    "~$*",
    f"**/{RECORDED}/*.jsonl",
    f"**/{RECORDED}/stamp.json",
    f"**/{PACKETS}/baseline-*",
    f"**/{PACKETS}/ratings-*",
)
_HASH_LENGTH = 16
_EMPTY = hashlib.sha256().hexdigest()[:_HASH_LENGTH]


class Stage:
    """The project as a subject may see it."""

    def __init__(self, study: Study, run: RunFolder) -> None:
        self._run = run
        self._folder = study.folder
        root = run.sandbox.project
        place = relative_to(str(root), str(study.folder))
        if not list_files(root / place):
            raise HarnessError(f"git ignores every file in {root / place}, so none is copied: `git add -f` them")
        visible = _visible_files(study, root, place)
        self.hashes = _possible_subject(visible, place)
        if run.sandbox.container:
            self._project = ProjectCopy(run.sandbox, visible, place, run.path / "project")
            self.home = "."
        else:
            self._project = ProjectCopy(run.sandbox, visible)
            self.home = place

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._project.close()

    def case_folder(self, name: str) -> CaseFolder:
        return self._project.case_folder(self._run.case_path(name))

    def changed_files(self, before: FolderState) -> list[str]:
        return [name for name in before.changed_files() if _differs(self._folder / name, before.folder / name)]


def changed_since(study: Study, hashes: Mapping[str, str], inputs: Iterable[Path]) -> list[str]:
    root = find_root(str(study.folder))
    place = relative_to(root, str(study.folder))
    now = _possible_subject(_visible_files(study, Path(root), place), place)
    read_by_scoring = tuple(f"{relative_to(root, str(path))}/" for path in inputs)
    changed = set(hashes.keys() - now.keys())
    for name, digest in now.items():
        # A shell makes the file empty before the command whose output goes there starts.
        if digest != hashes.get(name, _EMPTY) and not f"{name}/".startswith(read_by_scoring):
            changed.add(name)
    return sorted(changed - matching(study.workflow.unrelated, changed))


def _visible_files(study: Study, root: Path, place: str) -> dict[str, str]:
    """The hash of each file that tells no answer, by its path from the root."""
    private = _private_paths(study)
    names = [os.path.normpath(f"{place}/{name}") for name in list_files(root / place) if not _is_private(name, private)]
    if place != ".":
        names += [name for name in list_files(root) if not name.startswith(f"{place}/")]
    fixture_hashes = {fingerprint.encode() for fingerprint in study.hashes.values()}
    visible = {}
    for name in names:
        content = _content(root / name)
        quoted = {fingerprint.lower() for fingerprint in FINGERPRINT.findall(content)}
        is_seed_file = bool(quoted and _PRODUCTION_SEED.search(content))
        if fixture_hashes.isdisjoint(quoted) and not is_seed_file:
            # Git changes line ends between machines.
            visible[name] = hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:_HASH_LENGTH]
    return visible


def _possible_subject(visible: Mapping[str, str], place: str) -> dict[str, str]:
    left_out = matching(_NEVER_THE_SUBJECT, visible) | {os.path.normpath(f"{place}/workflow.toml")}
    return {name: digest for name, digest in visible.items() if name not in left_out}


def _private_paths(study: Study) -> set[PurePosixPath]:
    """The cases, records, sheets and fixtures, by their paths from the workflow's folder."""
    names = ["cases.jsonl", RECORDED, PACKETS]
    folder = study.folder.resolve()
    for case in study.cases.values():
        if case.fixture:
            # A case may name its fixture by an absolute path, or through a linked folder.
            names.append(os.path.relpath(os.path.realpath(folder / case.fixture), folder))
    return set(map(PurePosixPath, names))


def _is_private(name: str, private: set[PurePosixPath]) -> bool:
    path = PurePosixPath(name)
    is_sheet = name.lower().startswith(("expert", "ratings", "production")) and path.suffix in _SHEET_SUFFIXES
    return is_sheet or not private.isdisjoint((path, *path.parents))


def _content(path: Path) -> bytes:
    """A file's bytes, or something that stands for those of a link or of a very large file."""
    if path.is_symlink():
        return os.fsencode(os.readlink(path))
    if path.stat().st_size <= _LARGEST_SEARCHED:
        return path.read_bytes()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _differs(before: Path, after: Path) -> bool:
    try:
        if before.is_symlink() or after.is_symlink():
            return os.readlink(before) != os.readlink(after)
        return not filecmp.cmp(before, after, shallow=False)
    except OSError:
        return True
