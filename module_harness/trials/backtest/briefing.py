"""# Module: trials.backtest.briefing

Keeps with a run what its agent was asked and given, since the tasks and settings may change before its page is read.

## Spec
- `save_briefing(run, config, tasks)` stores a `Briefing`: each task's instruction, and a description of each arm.
  `load_briefing(folder)` reads it back.

## Agentic Contracts
- `save_briefing` redacts secrets. For a run that stored none, `load_briefing` gives an empty one.

## Evals
- task_opens: a real run → the instruction, and what each arm is
  (test: test_task_opens_to_its_instruction_patches_and_failures)
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from module_harness.trials.backtest.config import Arm, Config
from module_harness.trials.backtest.records import RunNotes
from module_harness.trials.backtest.tasks import Task
from module_harness.trials.runner.run_folder import RunFolder


@dataclass(frozen=True)
class Briefing:
    """The instruction of each task, and each arm in words."""

    instructions: dict[str, str] = field(default_factory=dict)
    arms: dict[str, str] = field(default_factory=dict)


def save_briefing(run: RunFolder, config: Config, tasks: Iterable[Task]) -> None:
    instructions = {task.id: task.instruction for task in tasks}
    arms = {name: _describe(arm) for name, arm in config.arms.items()}
    RunNotes(run.path).save("briefing", run.sandbox.secrets.redact(asdict(Briefing(instructions, arms))))


def load_briefing(folder: Path) -> Briefing:
    return RunNotes(folder).load("briefing", Briefing) or Briefing()


def _describe(arm: Arm) -> str:
    sentences = ["The blocks are as they were committed."]
    if arm.harness == "strip":
        sentences = ["The blocks and their tooling are removed."]
    if arm.overlay:
        sentences.append(f"The overlay {arm.overlay} is applied.")
    if arm.generate:
        sentences.append("A generator then writes blocks.")
    if arm.hook is not None:
        sentences.append("The edit hook is on." if arm.hook else "The edit hook is off.")
    if arm.skill is not None:
        sentences.append("The agent has the skill." if arm.skill else "The agent does not have the skill.")
    if arm.agent is not None or arm.agent_args is not None:
        sentences.append("It has an agent command of its own.")
    return " ".join(sentences)
