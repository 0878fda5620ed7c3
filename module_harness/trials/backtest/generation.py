"""# Module: trials.backtest.generation

Runs the arms' generators, which write blocks for a task's base revision.

## Spec
- `Generation(prepared, run, warn)` runs them for one run. `Generation.prove(tasks)` shows that each one writes blocks,
  and `Generation.ensure(task)` gives every arm of a task its blocks.
- `Generation.spent` is what the agents among them have reported to cost. `Generation.next_cost` is what another task
  would, at the dearest price so far.
- `GeneratorError` says why a generator's work cannot be used.

## Agentic Contracts
- `Generation` gives a generator the arm's tree and the files that its command names: no instruction, hidden test or
  fix.
- `Generation` has a base's blocks written once, by `prove` or when a trial first needs them, and a resumed run pays for
  none again. Arms share them if their `harness`, `overlay`, generator and agent are the same.
- `Generation.ensure` keeps only blocks, less the entries that say TODO. A block that had such entries is kept only if
  it also has a new claim.

## Evals
- generator_may_not_change_code: it adds a function, fails, or leaves only TODOs → exit 2 before any trial
- agent_writes_blocks_by_the_skill: `generate.prompt` → the agent has the skill, the trial has only its blocks
- first_trial_pays_for_one_generation: `--max-trials 1` of three tasks → one base is written, and its cost counts
- generated_blocks_survive_a_resume: a stop after two trials → the same blocks afterwards
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from module_harness.markup.export import to_harness
from module_harness.markup.inline import is_placeholder
from module_harness.model.errors import HarnessError
from module_harness.model.harness import Harness, HarnessUpdate
from module_harness.render.text import counted
from module_harness.trials.backtest.config import AgentGenerator
from module_harness.trials.backtest.execution import Done
from module_harness.trials.backtest.preparation import Preparation
from module_harness.trials.backtest.records import RunNotes
from module_harness.trials.backtest.sources import Sources
from module_harness.trials.backtest.tasks import Task
from module_harness.trials.backtest.trees import Patch, Tree
from module_harness.trials.backtest.trial import pause_before
from module_harness.trials.runner.run_folder import RunFolder


class GeneratorError(HarnessError):
    """A generator failed, or did something other than write blocks."""


class Generation:
    """The generated blocks of one run."""

    def __init__(self, prepared: Preparation, run: RunFolder, warn: Callable[[str], None]) -> None:
        self._prepared = prepared
        self._run = run
        self._warn = warn
        self._notes = RunNotes(run.path)
        self._costs = self._notes.generator_costs()
        self._costs_lock = threading.Lock()
        self._base_locks = {task.base: threading.Lock() for task in prepared.tasks}
        self._failures: dict[str, GeneratorError] = {}
        self._ready: set[str] = set()
        # Each arm that has a generator, and the first arm that would write the same blocks.
        self._writers: dict[str, str] = {}
        recipes: dict[object, str] = {}
        for name, arm in prepared.config.arms.items():
            if arm.generate:
                recipe = (arm.harness, arm.overlay, arm.generate, arm.agent, arm.agent_args)
                self._writers[name] = recipes.setdefault(recipe, name)

    @property
    def spent(self) -> float:
        with self._costs_lock:
            return sum(sum(costs) for costs in self._costs.values())

    @property
    def next_cost(self) -> float:
        if len(self._ready) == len(self._prepared.tasks):
            return 0
        with self._costs_lock:
            return sum(max(costs) for costs in self._costs.values())

    def prove(self, tasks: Sequence[Task]) -> None:
        for arm in dict.fromkeys(self._writers.values()):
            if not any(self._blocks(task, arm) for task in tasks):
                for task in tasks:
                    self._notes.drop(_note_name(task, arm))
                raise GeneratorError(f"the generator of arm `{arm}` wrote no block in any task")

    def ensure(self, task: Task) -> None:
        with self._base_locks[task.base]:
            if task.base in self._failures:
                raise self._failures[task.base]
            if task.id in self._ready:
                return
            for arm, writer in self._writers.items():
                patch = self._blocks(task, writer)
                if not patch:
                    self._warn(f"the generator of arm `{writer}` wrote no block for {task.id}")
                self._prepared.arms.add(task, arm, patch)
            self._ready.add(task.id)

    def _blocks(self, task: Task, arm: str) -> Patch:
        note = _note_name(task, arm)
        patch = self._notes.load(note, Patch)
        if patch is not None:
            return patch
        try:
            patch = self._generate(task, arm)
        except HarnessError as error:
            logs = self._run.path / "logs"
            failure = GeneratorError(f"the generator of arm `{arm}` failed on {task.id}: {error} (see {logs})")
            self._failures[task.base] = failure
            raise failure from None
        self._notes.save(note, patch)
        return patch

    def _generate(self, task: Task, arm: str) -> Patch:
        prepared = self._prepared
        generator = prepared.config.arms[arm].generate
        tree = prepared.arms.tree(task, arm)
        if isinstance(generator, AgentGenerator):
            done = self._ask_agent(task, arm, generator.prompt)
        else:
            start = prepared.carried_files(task, generator) | tree
            job = prepared.testbed.job(start, generator, prepared.config.generate_seconds)
            done = prepared.testbed.run(replace(job, wants_patch=True, packages=prepared.packages))
            self._run.log_steps(f"generate {arm} {task.id}", [done.step])
        if done.step.status != 0:
            raise HarnessError(done.last_words or f"exit {done.step.status}")
        patch, unfinished = _adopt_blocks(prepared.testbed.sources, tree, done.patch)
        if unfinished:
            left = f"left only TODOs in {counted(len(unfinished), 'file')}, such as {unfinished[0]}"
            if not patch:
                raise HarnessError(f"it {left}")
            self._warn(f"the generator of arm `{arm}` {left}; those blocks are not used")
        # Trying the other tasks in the hope of a block would be paid for.
        if not patch and isinstance(generator, AgentGenerator) and not self._ready:
            raise HarnessError("the agent wrote no block")
        return patch

    def _ask_agent(self, task: Task, arm: str, prompt: str) -> Done:
        prepared = self._prepared
        tree = prepared.arms.with_skill(prepared.start(task, arm))
        for retry in range(prepared.config.retries + 1):
            pause_before(retry)
            done = prepared.ask_agent(arm, tree, prompt, prepared.config.generate_seconds)
            self._run.log_steps(f"generate {arm} {task.id} {retry + 1}", [done.step])
            self._count(arm, prepared.usage(arm, done).cost)
            failure = prepared.infrastructure_failure(arm, done)
            if not failure:
                return done
        raise HarnessError(failure)

    def _count(self, arm: str, cost: float | None) -> None:
        if cost is not None:
            with self._costs_lock:
                self._costs.setdefault(arm, []).append(cost)
                self._notes.save_generator_costs(self._costs)


def _note_name(task: Task, arm: str) -> str:
    return f"arms/{arm}/{task.base}"


def _adopt_blocks(sources: Sources, tree: Tree, generated: Patch) -> tuple[Patch, list[str]]:
    """A generator's patch cut down to its blocks, and the files in which it left a block unfinished."""
    patch: Patch = {}
    unfinished = []
    for path in sorted(generated.keys() & tree.keys()):
        old = tree[path]
        new = generated[path]
        if not sources.facts(path, old):
            continue
        if not sources.has_same_code(path, old, new):
            raise HarnessError(f"it changed the code of {path}, and may change only blocks")
        block = sources.block(path, new)
        if block is None:
            patch |= sources.stripped({path: old})
            continue
        written = to_harness(block)
        finished = _without_placeholders(written)
        original = to_harness(sources.block(path, old))
        has_new_claim = bool(_claims(finished) - _claims(original))
        has_entries = bool(_claims(written) or written.evals)
        if has_new_claim or (has_entries and finished == written):
            patch[path] = sources.with_block(path, old, HarnessUpdate(**vars(finished)))
        else:
            unfinished.append(path)
    return patch, unfinished


def _without_placeholders(harness: Harness) -> Harness:
    return replace(
        harness,
        spec=tuple(entry for entry in harness.spec if not is_placeholder(entry)),
        contracts=tuple(entry for entry in harness.contracts if not is_placeholder(entry)),
        evals=tuple(entry for entry in harness.evals if not is_placeholder(f"{entry.name}: {entry.description}")),
    )


def _claims(harness: Harness) -> set[str]:
    return {*harness.spec, *harness.contracts}
