"""# Module: trials.runner.case_folder

The private folder in which one case runs, and its view of the project.

## Spec
- `CaseFolder(sandbox, path)` makes the folders of one case. The caller fills `work`, which sandboxed steps see at the
  project's own path, and may exchange files through `scratch`. `CaseFolder.inside(path)` is a path as the steps see it.
- `CaseFolder.run(*commands)` runs steps in one shell and returns their `CaseOutcome`; `CaseFolder.shell()` opens a
  `Shell` for a caller that decides step by step. Both take `env`, `cwd`, `limits`, and `mounts` that only a sandbox
  applies.
- `CaseFolder.read(path)` returns a file with its secrets redacted, or None if it is missing or over 64 MiB.
  `CaseFolder.write(path, content)` replaces one. A relative path starts at `work`.
- `CaseFolder.remove()` deletes the case's folder, and `remove_tree(folder)` any other, even one that a step made
  read-only.

## Agentic Contracts
- In a sandbox, `CaseFolder.shell` hides the user's checkout behind `work`, so an editable install imports the copy.
  With a `backdrop`, that folder is shown read-only as the project, and `work` at `place` inside it.
- `CaseFolder.shell` shows the project's toolchain folders, such as `.venv`, read-only where `work` lacks them, and
  afterwards removes the mount points that it made for them.
- A step can plant links, so `CaseFolder.read` and `CaseFolder.write` follow none that leads out of the case's folder.

## Evals
- checkout_is_hidden_by_the_copy: step reads and writes the project's path → only the copy is touched
- host_listener_needs_a_grant: server on the host's loopback → unreachable until the network is granted
- planted_link_is_not_followed: result file is a link to a host file → `read` gives nothing
- project_toolchain_leaves_no_trace: ignored tool folder on PATH → it runs, and `work` is as before
- read_only_tree_is_removed: folder with mode 000 → gone
"""

import os
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.sandbox import Mount, Sandbox, mount_arguments
from module_harness.trials.runner.steps import (
    NOT_LAUNCHED,
    CaseOutcome,
    Command,
    Limits,
    Observation,
    Reason,
    last_line,
)

if TYPE_CHECKING:
    from module_harness.trials.runner.shell import Shell

_OWN_FOLDER = Path("/harness")
_DEFAULT_LIMITS = Limits()
_LARGEST_FILE = 64 << 20


class CaseFolder:
    """The folder of one case."""

    def __init__(self, sandbox: Sandbox, path: Path, backdrop: Path | None = None, place: str = ".") -> None:
        self.sandbox = sandbox
        self.path = path.resolve()
        self.work = self.path / "work"
        self.scratch = self.path / "own" / "scratch"
        self._home = self.path / "own" / "home"
        self._tmp = self.path / "tmp"
        self._project_views = [Mount(self.work, sandbox.project / place, writable=True)]
        if backdrop:
            # Writable only while bubblewrap makes mount points in it.
            self._project_views.insert(0, Mount(backdrop, sandbox.project, writable=True))
        self._views = [
            Mount(self._tmp, Path("/tmp"), writable=True),
            Mount(self.scratch.parent, _OWN_FOLDER, writable=True),
            *self._project_views,
        ]
        self._has_backdrop = backdrop is not None and place != "."
        for folder in (self.work, self.scratch, self._home, self._tmp):
            folder.mkdir(parents=True, exist_ok=True)

    def inside(self, path: Path | str) -> str:
        path = self.work / path
        if not self.sandbox.container:
            return str(path)
        for view in self._views:
            if path.is_relative_to(view.source):
                return str(view.target / path.relative_to(view.source))
        return str(path)

    def run(
        self,
        *commands: Command,
        env: Mapping[str, str] | None = None,
        cwd: Path | str = ".",
        mounts: Iterable[Mount] = (),
        limits: Limits = _DEFAULT_LIMITS,
    ) -> CaseOutcome:
        steps: list[Observation] = []
        with self.shell(env=env, cwd=cwd, mounts=mounts, limits=limits) as shell:
            for command in commands:
                if shell.alive:
                    steps.append(shell.run(command))
            leaks = shell.finish()
        last = steps[-1]
        was_a_program = not isinstance(commands[len(steps) - 1], str)
        if last.status in NOT_LAUNCHED and was_a_program:
            return CaseOutcome(tuple(steps), leaks, Reason.LAUNCH_ERROR, last_line(last.stdout + last.stderr))
        if leaks and not last.reason:
            return CaseOutcome(tuple(steps), leaks, Reason.TEARDOWN_ERROR, f"left running: {'; '.join(leaks)}")
        return CaseOutcome(tuple(steps), leaks, last.reason, last.message)

    @contextmanager
    def shell(
        self,
        program: str = "/bin/sh",
        *,
        env: Mapping[str, str] | None = None,
        cwd: Path | str = ".",
        mounts: Iterable[Mount] = (),
        limits: Limits = _DEFAULT_LIMITS,
        merge_output: bool = False,
        as_script: bool = False,
    ) -> Iterator["Shell"]:
        # Commands that only read a stored run load this module too, and need no means of watching processes.
        from module_harness.trials.runner.shell import Launch, Shell

        variables = self._environment(env or {})
        secrets = self.sandbox.secrets.values
        mount_points: list[Path] = []
        if self.sandbox.container:
            shown = self._shown_paths()
            mount_points = self._missing_mount_points(shown)
            container = self._container(shown, mounts, cwd)
            # Bubblewrap itself runs on the host, where a case's LD_PRELOAD must not reach it.
            for name in variables.keys() - secrets.keys():
                container += ["--setenv", name, variables[name]]
            launch = Launch(container, program, self.path, self.path, secrets, merge_output, as_script)
        else:
            launch = Launch([], program, self.path, self.work / cwd, variables | secrets, merge_output, as_script)
        try:
            with closing(Shell(launch, limits, self.sandbox.secrets)) as shell:
                yield shell
        finally:
            for path in mount_points:
                with suppress(OSError):
                    if self._holds(path) and _is_vacant(path):
                        remove_tree(path)

    def read(self, path: Path | str) -> bytes | None:
        path = self.work / path
        with suppress(OSError):
            if self._holds(path) and path.is_file() and path.stat().st_size <= _LARGEST_FILE:
                return self.sandbox.secrets.redact(path.read_bytes())
        return None

    def write(self, path: Path | str, content: bytes) -> None:
        target = self.work / path
        if not self._holds(target.parent):
            raise HarnessError(f"{path} is outside the case's folder")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)
        target.write_bytes(content)

    def remove(self) -> None:
        remove_tree(self.path)

    def _holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.path)

    def _copy_of(self, path: Path) -> Path | None:
        """Where the host keeps what the steps see at a path in the project."""
        for view in reversed(self._project_views):
            if path.is_relative_to(view.target):
                return view.source / path.relative_to(view.target)
        return None

    def _shown_paths(self) -> list[Path]:
        tools = [path for path in self.sandbox.toolchain.paths if _is_vacant(self._copy_of(path))]
        granted = [Path(os.path.abspath(path)) for path in self.sandbox.grants.mounts]
        return tools + granted

    def _missing_mount_points(self, shown: list[Path]) -> list[Path]:
        """What bubblewrap will make in the case's folder, innermost first."""
        missing: set[Path] = set()
        for copy in map(self._copy_of, shown):
            if copy and self._holds(copy):
                missing.update(path for path in (copy, *copy.parents) if not os.path.lexists(path))
        return sorted(missing, reverse=True)

    def _container(self, shown: list[Path], extra: Iterable[Mount], cwd: Path | str) -> list[str]:
        # The views come last: a grant of the project itself must not replace its copy.
        in_their_own_place = [Mount(path, path) for path in shown]
        arguments = mount_arguments([*in_their_own_place, *extra, *self._views])
        if self._has_backdrop:
            arguments += ["--remount-ro", str(self.sandbox.project)]
        return [*self.sandbox.container, *arguments, "--chdir", self.inside(cwd)]

    def _environment(self, extra: Mapping[str, str]) -> dict[str, str]:
        env = dict(self.sandbox.toolchain.env)
        env |= {"HOME": self.inside(self._home), "TMPDIR": self.inside(self._tmp), "TERM": "dumb"}
        if not self.sandbox.container:
            # The folder lies in the user's repository, which git must not find from it.
            env["GIT_CEILING_DIRECTORIES"] = str(self.path)
            folders = env["PATH"].split(os.pathsep)
            env["PATH"] = os.pathsep.join(map(self._own_program_folder, folders))
        return {**env, **extra}

    def _own_program_folder(self, folder: str) -> str:
        copy = self._copy_of(Path(folder))
        return folder if _is_vacant(copy) else str(copy)


def remove_tree(folder: Path) -> None:
    if folder.is_symlink() or not folder.is_dir():
        folder.unlink(missing_ok=True)
        return
    try:
        shutil.rmtree(folder)
    except (OSError, RecursionError):
        # These two also cope with folders nested deeper than Python's stack.
        subprocess.run(["chmod", "-R", "u+rwx", folder.absolute()], capture_output=True)
        subprocess.run(["rm", "-rf", folder.absolute()], capture_output=True)


def _is_vacant(path: Path | None) -> bool:
    """Absent, or as empty as the mount points that bubblewrap makes."""
    if path is None or not os.path.lexists(path):
        return True
    if path.is_symlink():
        return False
    if path.is_dir():
        return not os.listdir(path)
    return path.stat().st_size == 0
