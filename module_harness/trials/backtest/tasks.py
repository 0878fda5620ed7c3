"""# Module: trials.backtest.tasks

Reads and writes the folders that describe tasks.

## Spec
- `load_tasks(folder, history)` reads a `Task` from each of the `task_folders(folder)`: the folders directly inside that
  have a `task.toml` or an `instruction.md`.
- `save_task(task, folder)` writes `instruction.md` and `task.toml`.

## Agentic Contracts
- `load_tasks` puts commit ids in place of the revisions that a file names.
- `load_tasks` refuses a task with neither a fix nor a list of tests, since nothing would say what success is. It also
  refuses a newer format.

## Evals
- task_survives_its_files: generated test names and instruction → the same task
- written_task_is_graded: a base, an instruction and a `hidden` folder → resolved only by a real change
"""

from dataclasses import dataclass, field
from pathlib import Path

import tomli_w

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.history import History
from module_harness.trials.backtest.trees import Tree, read_tree
from module_harness.trials.runner.versioned import load_toml, require_utf8

_VERSION = 1


@dataclass(frozen=True)
class _TaskFile:
    """The keys of `task.toml`."""

    base: str
    version: int = _VERSION
    fix: str = ""
    fail_to_pass: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    protect: tuple[str, ...] = ()
    evals: tuple[str, ...] = ()


@dataclass(frozen=True)
class Task:
    """A change for an agent to make, and how to tell that it did."""

    id: str
    instruction: str
    base: str
    fix: str = ""
    fail_to_pass: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    protect: tuple[str, ...] = ()
    evals: tuple[str, ...] = ()
    hidden: Tree = field(default_factory=dict)


def task_folders(folder: Path) -> list[Path]:
    files = [*folder.glob("*/task.toml"), *folder.glob("*/instruction.md")]
    return sorted({file.parent for file in files})


def load_tasks(folder: Path, history: History) -> list[Task]:
    folders = task_folders(folder)
    if not folders:
        raise HarnessError(f"{folder} has no tasks: make some with `module-harness backtest mine`")
    return [_load(task_folder, history) for task_folder in folders]


def save_task(task: Task, folder: Path) -> None:
    stated = _TaskFile(task.base, _VERSION, task.fix, task.fail_to_pass, task.ignore, task.protect, task.evals)
    table = {key: value for key, value in vars(stated).items() if value}
    task_folder = folder / task.id
    task_folder.mkdir(parents=True, exist_ok=True)
    (task_folder / "instruction.md").write_text(task.instruction, encoding="utf-8")
    (task_folder / "task.toml").write_bytes(tomli_w.dumps(table).encode())


def _load(folder: Path, history: History) -> Task:
    file = folder / "task.toml"
    stated = load_toml(_TaskFile, file)
    if not stated.fix and not stated.fail_to_pass:
        raise HarnessError(f"{file}: give `fail_to_pass`, the tests that must come to pass, or a `fix` revision")
    try:
        base = history.resolve(stated.base)
        fix = history.resolve(stated.fix) if stated.fix else ""
    except HarnessError as error:
        raise HarnessError(f"{file}: {error}") from None
    hidden = read_tree(folder / "hidden")
    instruction = _instruction(folder / "instruction.md")
    return Task(
        folder.name, instruction, base, fix, stated.fail_to_pass, stated.ignore, stated.protect, stated.evals, hidden
    )


def _instruction(file: Path) -> str:
    with require_utf8(file):
        text = file.read_text(encoding="utf-8-sig")
    if not text.strip() or "\0" in text:
        raise HarnessError(f"{file}: this must be UTF-8 text that tells the agent what to do")
    return text
