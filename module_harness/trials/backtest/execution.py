"""# Module: trials.backtest.execution

## Spec
- `execute(job)` runs the command of a `Job` on its tree, in a sandbox of its own, and returns what was `Done`.
  Agents, generators and tests all run this way, here or on a worker.
- `Done.last_words` is the end of what the command printed.
- `InfrastructureError` is a failure that says nothing about the command, so that trying again is fair.

## Agentic Contracts
- The tree is the only commit of a new repository, with a fixed author and date: there is no history to read.
- Git runs on the host only before the command does. The patch is found by reading files.
- `{name}` in a command is the path of an input or output file, or a text. Nothing returned holds a secret.

## Evals
- agent_cannot_reach_the_answer: agent searches git, the checkout and other trials → no fix and no hidden test
- keys_never_reach_the_run_folder: agent prints a key and writes it to a file → in no stored file
- planted_git_settings_never_run: agent sets a hook and a monitor → neither runs on the host
"""

import os
import shlex
import tempfile
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import rignore

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.installs import covers
from module_harness.trials.backtest.trees import File, Patch, Tree, changes, read_tree, write_tree
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.changed_files import FolderState
from module_harness.trials.runner.grants import Grants
from module_harness.trials.runner.placeholders import fill_command
from module_harness.trials.runner.sandbox import Sandbox
from module_harness.trials.runner.steps import Command, Limits, Observation, Reason
from module_harness.workspace.git import Git, GitError

_GIT_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{
        f"GIT_{role}_{key}": value
        for role in ("AUTHOR", "COMMITTER")
        for key, value in (("NAME", "backtest"), ("EMAIL", "backtest@invalid"), ("DATE", "2000-01-01T00:00Z"))
    },
}
_FIRST_COMMIT = (
    "init -q --template= -b main",
    # With this threshold git writes one pack, and not a file for each object.
    "-c core.compression=0 -c core.bigFileThreshold=1 -c core.fsync=none add --all --force",
    "-c maintenance.auto=false commit -q --allow-empty -m Start",
)


class InfrastructureError(HarnessError):
    pass


@dataclass(frozen=True)
class Job:
    project: str
    grants: Grants
    tree: Tree
    command: str | tuple[str, ...]
    seconds: float
    env: dict[str, str] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    inputs: dict[str, bytes] = field(default_factory=dict)
    output: tuple[str, str] | None = None
    """The placeholder and file name of what the command writes: one file, or a folder of such files."""
    wants_patch: bool = False
    packages: tuple[str, ...] = ()
    """Packages of the tree whose installed copies must not be seen."""


@dataclass(frozen=True)
class Done:
    step: Observation
    reason: Reason | None
    outputs: list[bytes]
    patch: Patch

    @property
    def last_words(self) -> str:
        return self.step.message or " ".join(" ".join(self.step.text.strip().splitlines()[-3:]).split())[-300:]


def execute(job: Job) -> Done:
    case_folder = CaseFolder(_sandbox(job.project, job.grants), Path(tempfile.mkdtemp(prefix="module-harness-")))
    try:
        _start_repository(job.tree, case_folder.work)
        before = FolderState(case_folder.work) if job.wants_patch else None
        mounts, limits = covers(case_folder, job.packages), Limits(seconds=job.seconds)
        outcome = case_folder.run(_command(job, case_folder), env=job.env, mounts=mounts, limits=limits)
        if outcome.reason == Reason.SANDBOX_ERROR:
            raise InfrastructureError(outcome.message)
        outputs = _outputs(case_folder, case_folder.scratch / job.output[1]) if job.output else []
        return Done(outcome.last, outcome.reason, outputs, _patch(job.tree, before, case_folder) if before else {})
    except (OSError, HarnessError) as error:
        raise InfrastructureError(case_folder.sandbox.secrets.redact(str(error))) from None
    finally:
        case_folder.remove()


@cache
def _sandbox(project: str, grants: Grants) -> Sandbox:
    return Sandbox(project, grants)


def _start_repository(tree: Tree, folder: Path) -> None:
    write_tree(tree, folder)
    git = Git(folder, _GIT_ENVIRONMENT, inherit=False)
    for arguments in _FIRST_COMMIT:
        try:
            git.output(*arguments.split())
        except GitError as error:
            raise InfrastructureError(f"git {arguments}: {error}") from None


def _command(job: Job, case_folder: CaseFolder) -> Command:
    values = dict(job.texts)
    for name, content in job.inputs.items():
        case_folder.write(case_folder.scratch / name, content)
        values[name] = case_folder.inside(case_folder.scratch / name)
    if job.output:
        values[job.output[0]] = case_folder.inside(case_folder.scratch / job.output[1])
    if isinstance(job.command, str):
        values = {name: shlex.quote(value) for name, value in values.items()}
    return fill_command(job.command, values)


def _outputs(case_folder: CaseFolder, path: Path) -> list[bytes]:
    paths = sorted(path.rglob(f"*{path.suffix}")) if path.is_dir() and not path.is_symlink() else [path]
    return [content for each in paths if (content := case_folder.read(each))]


def _patch(tree: Tree, before: FolderState, case_folder: CaseFolder) -> Patch:
    unignored = rignore.walk(
        case_folder.work,
        ignore_hidden=False,
        require_git=False,
        read_parents_ignores=False,
        read_global_git_ignore=False,
        read_git_exclude=False,
        should_exclude_entry=lambda path: path.name in (".git", "__pycache__"),
    )
    prefix = f"{case_folder.work}/"
    names = {*tree, *(str(path).removeprefix(prefix) for path in unignored if path != case_folder.work)}
    touched = names.intersection(before.changed_files())
    old = {name: tree[name] for name in touched if name in tree}
    redact = case_folder.sandbox.secrets.redact
    patch = changes(old, read_tree(case_folder.work, touched))
    return {redact(name): file and File(redact(file.data), file.mode) for name, file in patch.items()}
