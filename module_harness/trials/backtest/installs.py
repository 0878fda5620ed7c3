"""# Module: trials.backtest.installs

## Spec
- `packages_of(tree, paths)` are the Python packages and top-level modules of a tree that hold these files.
- `installed_copies(sandbox, packages)` maps each other copy of them that the sandbox shows to its place in the tree.
- `covers(case_folder, packages)` are the mounts that put the trial's own code over those copies.

## Agentic Contracts
- An installed release may hold the fix, in its source or its bytecode. It is replaced rather than removed, since
  the agent's own program may import it.

## Evals
- installed_copy_is_replaced: the project is also installed in an environment on PATH → the agent reads only the base
- other_checkout_is_replaced: a second clone is installed as editable → the agent reads only the base
"""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path, PurePosixPath

from module_harness.trials.backtest.trees import Tree
from module_harness.trials.runner.bubblewrap import Mount
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.sandbox import Sandbox

_SITES = ("python*/*-packages", "lib*/python*/*-packages", "*/lib*/python*/*-packages")


def packages_of(tree: Tree, paths: Iterable[str]) -> set[str]:
    found = set()
    for path in paths:
        packages = [str(folder) for folder in PurePosixPath(path).parents[:-1] if f"{folder}/__init__.py" in tree]
        if packages or path.endswith(".py"):
            found.add(packages[-1] if packages else path)
    return found


def installed_copies(sandbox: Sandbox, packages: Iterable[str]) -> dict[Path, str]:
    copies: dict[Path, str] = {}
    for package in packages if sandbox.container else ():
        below_src = f"/{package}".rpartition("/src/")[2].lstrip("/")
        names = {below_src} if package.endswith(".py") else {below_src, PurePosixPath(package).name}
        paths = [site / name for site in _sites(sandbox) for name in names]
        # Another checkout that is installed as editable has its packages shown one by one.
        paths += [path for path in sandbox.toolchain.paths if path.name in names and (path / "__init__.py").exists()]
        copies |= {path: package for path in paths if path.exists() and not path.is_symlink()}
    return copies


def covers(case_folder: CaseFolder, packages: Iterable[str]) -> Iterator[Mount]:
    empty_file, empty_folder = case_folder.path / "empty-file", case_folder.path / "empty-folder"
    for copy, package in installed_copies(case_folder.sandbox, packages).items():
        empty_file.touch()
        empty_folder.mkdir(exist_ok=True)
        own, empty = case_folder.work / package, empty_folder if copy.is_dir() else empty_file
        # A link in the tree would be followed on the host.
        is_usable = own.exists() and own.resolve() == own and own.is_dir() == copy.is_dir()
        yield Mount(own if is_usable else empty, copy)
        yield from (Mount(empty_file, compiled) for compiled in copy.parent.glob(f"__pycache__/{copy.stem}.*.pyc"))


@cache
def _sites(sandbox: Sandbox) -> set[Path]:
    """The folders of installed packages, each under every mount that shows it."""
    sites: set[Path] = set()
    for shown in (*sandbox.toolchain.paths, *map(Path, sandbox.grants.mounts)):
        real = shown.resolve()
        # A link at the top, such as /lib, stays a link in the sandbox.
        if real.is_dir() and (real == shown or len(shown.parts) > 2):
            found = [each.resolve() for pattern in _SITES for each in real.glob(pattern)]
            found += [real] if real.name.endswith("-packages") else []
            seen = [shown / site.relative_to(real) for site in found if site.is_relative_to(real)]
            # Under a mount that is above the project, the trial's copy already covers it.
            is_covered = sandbox.project.is_relative_to(shown)
            sites.update(site for site in seen if not (is_covered and site.is_relative_to(sandbox.project)))
    return sites
