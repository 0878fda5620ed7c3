"""# Module: trials.backtest.exposure

Keeps the answers out of what a sandbox shows of this machine.

## Spec
- `refuse_exposure(sandbox, answers)` refuses a sandbox in which a grant or a folder on PATH would show the
  repository's history, a task, or the folder of another trial.
- `packages_of(tree, paths)` are the Python packages and top-level modules of a tree that hold these files.
- `installed_copies(sandbox, packages)` maps each other copy of them that the sandbox shows to its place in the tree.
- `covers(case_folder, packages)` are the mounts that put the trial's own code over those copies.

## Agentic Contracts
- `refuse_exposure` allows a grant above the project or `/tmp`, since a trial's own folders cover both. It refuses one
  that reaches them through a link.
- `covers` replaces an installed copy and blanks its bytecode, since either may hold the fix. The copy is not removed,
  since the agent's own program may import it.

## Evals
- mount_that_shows_an_answer_is_refused: `--mount .git`, or the tasks → exit 2 before any trial
- installed_copy_is_replaced: the project is also installed in an environment on PATH → the agent reads only the base
- other_checkout_is_replaced: a second clone is installed as editable → the agent reads only the base
"""

import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path, PurePosixPath

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.trees import Tree
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.project_copy import RUNS
from module_harness.trials.runner.sandbox import Mount, Sandbox

_SITES = ("python*/*-packages", "lib*/python*/*-packages", "*/lib*/python*/*-packages")


def refuse_exposure(sandbox: Sandbox, answers: Iterable[Path]) -> None:
    secret_paths = [*answers, sandbox.project / RUNS]
    other_trials = Path(tempfile.gettempdir()).resolve()
    for shown in _shown_paths(sandbox):
        real = shown.resolve()
        exposed = []
        for path in (*secret_paths, other_trials):
            if path.is_relative_to(real) and not _is_covered(sandbox, shown, path):
                exposed.append(path)
        exposed += [path for path in secret_paths if real.is_relative_to(path)]
        if exposed:
            raise HarnessError(f"{shown} would be shown to the agent, and with it {exposed[0]}: grant less")


def packages_of(tree: Tree, paths: Iterable[str]) -> set[str]:
    found = set()
    for path in paths:
        folders = PurePosixPath(path).parents[:-1]
        packages = [str(folder) for folder in folders if f"{folder}/__init__.py" in tree]
        if packages:
            outermost = packages[-1]
            found.add(outermost)
        elif path.endswith(".py"):
            found.add(path)
    return found


def installed_copies(sandbox: Sandbox, packages: Iterable[str]) -> dict[Path, str]:
    if not sandbox.container:
        return {}
    copies = {}
    for package in packages:
        for path in _places_of(sandbox, package):
            if path.exists() and not path.is_symlink():
                copies[path] = package
    return copies


def covers(case_folder: CaseFolder, packages: Iterable[str]) -> list[Mount]:
    empty_file = case_folder.path / "empty-file"
    empty_folder = case_folder.path / "empty-folder"
    mounts = []
    for copy, package in installed_copies(case_folder.sandbox, packages).items():
        empty_file.touch()
        empty_folder.mkdir(exist_ok=True)
        own = case_folder.work / package
        # A link in the tree would be followed on the host.
        if own.exists() and own.resolve() == own and own.is_dir() == copy.is_dir():
            mounts.append(Mount(own, copy))
        else:
            mounts.append(Mount(empty_folder if copy.is_dir() else empty_file, copy))
        for compiled in copy.parent.glob(f"__pycache__/{copy.stem}.*.pyc"):
            mounts.append(Mount(empty_file, compiled))
    return mounts


def _shown_paths(sandbox: Sandbox) -> list[Path]:
    return [*map(Path, sandbox.grants.mounts), *sandbox.toolchain.paths]


def _is_covered(sandbox: Sandbox, shown: Path, path: Path) -> bool:
    """Whether one of a trial's own folders lies over a path that a mount shows."""
    # A link shows its target at a path that nothing covers.
    if shown.resolve() != shown:
        return False
    own_folders = (sandbox.project, Path("/tmp"))
    return any(own.is_relative_to(shown) and path.is_relative_to(own) for own in own_folders)


def _places_of(sandbox: Sandbox, package: str) -> list[Path]:
    """Where a package of the tree would be, were it installed."""
    _, _, below_src = f"/{package}".rpartition("/src/")
    names = {below_src.lstrip("/")}
    if not package.endswith(".py"):
        names.add(PurePosixPath(package).name)
    places = []
    for site in _sites(sandbox):
        places += [site / name for name in names]
    # Another checkout that is installed as editable has its packages shown one by one.
    places += [path for path in sandbox.toolchain.paths if path.name in names and (path / "__init__.py").exists()]
    return places


@cache
def _sites(sandbox: Sandbox) -> set[Path]:
    """The folders of installed packages, each under every mount that shows it."""
    sites = set()
    for shown in _shown_paths(sandbox):
        for site in _sites_under(shown):
            # Under a mount that is above the project, the trial's copy already covers it.
            if not (sandbox.project.is_relative_to(shown) and site.is_relative_to(sandbox.project)):
                sites.add(site)
    return sites


def _sites_under(shown: Path) -> list[Path]:
    real = shown.resolve()
    # A link at the top, such as /lib, stays a link in the sandbox.
    is_top_link = real != shown and len(shown.parts) <= 2
    if is_top_link or not real.is_dir():
        return []
    found = [real] if real.name.endswith("-packages") else []
    for pattern in _SITES:
        found += [site.resolve() for site in real.glob(pattern)]
    return [shown / site.relative_to(real) for site in found if site.is_relative_to(real)]
