"""# Module: trials.backtest.execution

Runs one command on a tree, in a sandbox and a repository of its own.

## Spec
- `execute(job)` runs the command of a `Job` on its tree, in a sandbox of its own, and returns what was `Done`.
  Agents, generators and tests all run this way, here or on a worker.
- `Done.last_words` is the runner's message about the command, or else the end of what it printed, on one line.
- `InfrastructureError` is a failure that says nothing about the command, so that trying again is fair.
- `{name}` in the command of a `Job` stands for one of its texts, or for the path of an input or of its output.

## Agentic Contracts
- `execute` makes the tree the only commit of a new repository, with a fixed author and date: there is no history to
  read.
- `execute` runs git on the host only before the command. It finds the patch by reading files.
- `execute` redacts the values of granted variables in all that it returns.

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
from module_harness.trials.backtest.exposure import covers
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
    "GIT_AUTHOR_NAME": "backtest",
    "GIT_AUTHOR_EMAIL": "backtest@invalid",
    "GIT_AUTHOR_DATE": "2000-01-01T00:00Z",
    "GIT_COMMITTER_NAME": "backtest",
    "GIT_COMMITTER_EMAIL": "backtest@invalid",
    "GIT_COMMITTER_DATE": "2000-01-01T00:00Z",
}
_LAST_LINES = 3
_LONGEST_LAST_WORDS = 300
_FIRST_COMMIT = (
    "init -q --template= -b main",
    # With this threshold git writes one pack, and not a file for each object.
    "-c core.compression=0 -c core.bigFileThreshold=1 -c core.fsync=none add --all --force",
    "-c maintenance.auto=false commit -q --allow-empty -m Start",
)


class InfrastructureError(HarnessError):
    """A failure that says nothing about the command."""


@dataclass(frozen=True)
class Job:
    """A command with all that it needs, as a plain value that can be sent to a worker."""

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
    """What a job's command did."""

    step: Observation
    reason: Reason | None
    outputs: list[bytes]
    patch: Patch

    @property
    def last_words(self) -> str:
        if self.step.message:
            return self.step.message
        lines = self.step.text.strip().splitlines()[-_LAST_LINES:]
        words = " ".join(lines).split()
        return " ".join(words)[-_LONGEST_LAST_WORDS:]


def execute(job: Job) -> Done:
    sandbox = _sandbox(job.project, job.grants)
    case_folder = CaseFolder(sandbox, Path(tempfile.mkdtemp(prefix="module-harness-")))
    try:
        _start_repository(job.tree, case_folder.work)
        before = FolderState(case_folder.work) if job.wants_patch else None
        mounts = covers(case_folder, job.packages)
        outcome = case_folder.run(_command(job, case_folder), env=job.env, mounts=mounts, limits=Limits(job.seconds))
        if outcome.reason == Reason.SANDBOX_ERROR:
            raise InfrastructureError(outcome.message)
        patch = _patch(job.tree, before, case_folder) if before else {}
        return Done(outcome.last, outcome.reason, _outputs(job, case_folder), patch)
    except (OSError, HarnessError) as error:
        raise InfrastructureError(sandbox.secrets.redact(str(error))) from None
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
        placeholder, file_name = job.output
        values[placeholder] = case_folder.inside(case_folder.scratch / file_name)
    if isinstance(job.command, str):
        values = {name: shlex.quote(value) for name, value in values.items()}
    return fill_command(job.command, values)


def _outputs(job: Job, case_folder: CaseFolder) -> list[bytes]:
    if job.output is None:
        return []
    _, file_name = job.output
    path = case_folder.scratch / file_name
    paths = [path]
    if path.is_dir() and not path.is_symlink():
        paths = sorted(path.rglob(f"*{path.suffix}"))
    contents = [case_folder.read(output) for output in paths]
    return [content for content in contents if content]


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
    names = set(tree)
    names.update(str(path).removeprefix(prefix) for path in unignored if path != case_folder.work)
    touched = names.intersection(before.changed_files())
    old = {name: tree[name] for name in touched if name in tree}
    redact = case_folder.sandbox.secrets.redact
    patch: Patch = {}
    for name, file in changes(old, read_tree(case_folder.work, touched)).items():
        patch[redact(name)] = File(redact(file.data), file.mode) if file else None
    return patch
