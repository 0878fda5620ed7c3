"""# Module: trials.runner.project_copy

Gives each case its own copy of the project's files.

## Spec
- `ProjectCopy(sandbox, names, place, shared)` makes a filled folder for each case: `ProjectCopy.case_folder(path)` has
  the named files below `place` in its `work`. In a sandbox the others are shown around it, from one read-only copy that
  `ProjectCopy.close()` deletes. `ProjectCopy.empty_folder(path)` and `ProjectCopy.fill(case_folder)` are the two
  halves.
- `list_files(folder)` names the tracked and unignored files below a folder, and the ignored native programs that lie
  beside them, since those are usually the subject. `ignored_files(folder)` names what git ignores there.
- `copy_files(source, names, target)` copies files with their modes and times, replacing what is in the way.
- `RUNS` is the folder, below the project's root, that holds every run.

## Agentic Contracts
- `copy_files` copies a link as a link, and never writes through one that it finds below the target.
- `list_files` leaves out `.git` and `RUNS`, and raises `HarnessError` for a folder that holds the home folder, or over
  200,000 files or 10 GB.

## Evals
- ignored_files_are_not_listed: ignored secret, runs and a built program → only the program is listed
- copy_replaces_a_link_in_its_way: target has a link to a host folder → nothing is written there
"""

import os
import shutil
import stat
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.case_folder import CaseFolder, remove_tree
from module_harness.trials.runner.sandbox import Sandbox
from module_harness.workspace.git import Git, GitError
from module_harness.workspace.root import STATE_FOLDER

RUNS = f"{STATE_FOLDER}/runs"

_MOST_FILES = 200_000
_MOST_GIGABYTES = 10
_ELF_MAGIC = b"\x7fELF"
_MACH_O_MAGIC = b"\xcf\xfa\xed\xfe"


class ProjectCopy:
    """The files of a project that cases may see."""

    def __init__(self, sandbox: Sandbox, names: Iterable[str], place: str = ".", shared: Path | None = None) -> None:
        self._sandbox = sandbox
        self._place = place
        self._backdrop: Path | None = None
        prefix = "" if place == "." else f"{place}/"
        self._own = []
        others = []
        for name in names:
            if name.startswith(prefix):
                self._own.append(name.removeprefix(prefix))
            else:
                others.append(name)
        if shared and prefix and sandbox.container:
            self._backdrop = shared
            copy_files(sandbox.project, others, shared)
            (shared / place).mkdir(parents=True, exist_ok=True)

    def case_folder(self, path: Path) -> CaseFolder:
        case_folder = self.empty_folder(path)
        self.fill(case_folder)
        return case_folder

    def empty_folder(self, path: Path) -> CaseFolder:
        return CaseFolder(self._sandbox, path, self._backdrop, self._place)

    def fill(self, case_folder: CaseFolder) -> None:
        copy_files(self._sandbox.project / self._place, self._own, case_folder.work)

    def close(self) -> None:
        if self._backdrop:
            remove_tree(self._backdrop)


def list_files(folder: Path) -> list[str]:
    if Path.home().resolve().is_relative_to(folder.resolve()):
        raise HarnessError(f"{folder} holds your home folder, and would be copied: use a project's folder")
    listed = _ask_git(folder, "--cached", "--others")
    if listed is None:
        listed = _walk(folder)
    else:
        listed += [name for name in ignored_files(folder) if _is_native_program(folder / name)]
    if len(listed) > _MOST_FILES:
        raise HarnessError(f"{folder} has over {_MOST_FILES:,} files to copy: ignore some in .gitignore")
    names = set()
    size = 0
    for name in listed:
        if f"/{RUNS}/" in f"/{name}":
            continue
        # Git also lists a tracked file that has been deleted.
        with suppress(FileNotFoundError, NotADirectoryError):
            status = os.lstat(f"{folder}/{name}")
            size += status.st_size
            if stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode):
                names.add(name)
            elif stat.S_ISDIR(status.st_mode) and (folder / name / ".git").exists():
                names.update(os.path.join(name, inner) for inner in list_files(folder / name))
    if size > _MOST_GIGABYTES * 10**9:
        raise HarnessError(f"{folder} has over {_MOST_GIGABYTES} GB to copy: ignore some in .gitignore")
    return sorted(names)


def ignored_files(folder: Path) -> list[str]:
    return _ask_git(folder, "--others", "--ignored", "--directory") or []


def copy_files(source: Path, names: Iterable[str], target: Path) -> None:
    made = {""}

    def make_folder(name: str) -> None:
        if name not in made:
            make_folder(os.path.dirname(name))
            path = target / name
            if path.is_symlink() or path.is_file():
                path.unlink()
            path.mkdir(exist_ok=True)
            made.add(name)

    target.mkdir(parents=True, exist_ok=True)
    for name in names:
        make_folder(os.path.dirname(name))
        copy = f"{target}/{name}"
        if os.path.lexists(copy):
            remove_tree(Path(copy))
        shutil.copy2(f"{source}/{name}", copy, follow_symlinks=False)


def _ask_git(folder: Path, *options: str) -> list[str] | None:
    try:
        return Git(folder).fields("ls-files", "-z", "--exclude-standard", *options)
    except GitError:
        return None


def _walk(folder: Path) -> list[str]:
    import rignore

    def is_not_source(path: Path) -> bool:
        return path.name in (".git", "node_modules") or os.path.exists(path / "pyvenv.cfg")

    paths = rignore.walk(folder, ignore_hidden=False, require_git=False, should_exclude_entry=is_not_source)
    # The walk gives the folder itself too, and one more than the most is enough to refuse it.
    enough = islice(paths, _MOST_FILES + 2)
    return [os.path.relpath(path, folder) for path in enough if path != folder]


def _is_native_program(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file() and os.access(path, os.X_OK):
            with path.open("rb") as file:
                return file.read(4) in (_ELF_MAGIC, _MACH_O_MAGIC)
    return False
