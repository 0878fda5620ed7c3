"""# Module: trials.backtest.experiment

Takes a backtest from its checks to its last trial.

## Spec
- `Experiment(file, config, grants, cluster, listener, resume)` is a backtest that is ready to go, with its `plan` and
  the run that it would go on with, as `resumed`.
  A `Listener` hears of warnings, progress and the price of the first trial.
- `Experiment.obstacle()` says why it can reach no verdict, or is empty. `Experiment.may_spend` is true with the network
  granted, or with no sandbox and either a granted variable or an agent that needs a key.
- `Experiment.check(jobs)` refuses a sandbox that shows an answer, a missing program and an unfit task. It starts no
  agent.
- `Experiment.forecast()` is its price, if the newest earlier run of it has a graded trial.
- `Experiment.run(jobs)` runs the trials that have no grade yet, as far as the caps allow, and gives the run's folder.

## Agentic Contracts
- Unless told otherwise, `Experiment` goes on with the newest run of the same experiment, if that has an ungraded trial.
- `Experiment.run` locks its run against a second process. No worker records, so a trial that a cluster ran twice counts
  once.
- When a generator fails, `Experiment.run` lets the agents that are at work finish and be graded before it raises.

## Evals
- helpful_block_wins_the_verdict: agent succeeds only with the block → `better`, with the exact p
- live_run_is_not_joined: the same run started twice at once → the second exits 2
- killed_run_resumes_exactly_once: SIGKILL while a patch is graded → each agent ran once, each trial counts once
"""

import os
import threading
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest import planning
from module_harness.trials.backtest.cluster import Cluster
from module_harness.trials.backtest.config import Config
from module_harness.trials.backtest.expectations import Expectation
from module_harness.trials.backtest.exposure import installed_copies, refuse_exposure
from module_harness.trials.backtest.generation import Generation, GeneratorError
from module_harness.trials.backtest.history import History
from module_harness.trials.backtest.preparation import Preparation
from module_harness.trials.backtest.records import RunNotes, StoredRun, Trial, backtest_folders, read_record, trial_of
from module_harness.trials.backtest.schedule import Schedule, interleaved
from module_harness.trials.backtest.tasks import task_folders
from module_harness.trials.backtest.trial import Slot, run_trial
from module_harness.trials.runner.grants import Grants
from module_harness.trials.runner.jobs import rolling
from module_harness.trials.runner.project_copy import RUNS
from module_harness.trials.runner.run_folder import RunFolder
from module_harness.trials.runner.sandbox import Sandbox


@dataclass(frozen=True)
class Listener:
    """What the command is told while an experiment goes."""

    warn: Callable[[str], None]
    progress: Callable[[str], AbstractContextManager[Callable[[int, int], None]]]
    trial_ended: Callable[[Trial], None]
    priced: Callable[[planning.Forecast], None]


class Experiment:
    """One backtest."""

    def __init__(
        self,
        file: Path,
        config: Config,
        grants: Grants,
        cluster: Cluster | None,
        listener: Listener,
        resume: bool | None,
    ) -> None:
        history = History(file.parent)
        self._config = config
        self._listener = listener
        self._sandbox = _recorder(history.root, grants) if cluster else Sandbox(history.root, grants)
        self._prepared = Preparation(file, config, history, grants, cluster)
        self.plan = self._prepared.plan
        self._earlier = None if resume is False else self._newest_run()
        self.resumed = self._run_to_resume(insists=bool(resume))
        self._warned: set[str] = set()
        self._is_priced = self.forecast() is not None
        self._telling = threading.Lock()

    @property
    def may_spend(self) -> bool:
        grants = self._sandbox.grants
        # With no sandbox the network is open too, but a script that was given no key has no service to call.
        has_service = grants.pass_env or any(self._config.agent_of(arm).key for arm in self.plan.arms)
        return grants.allow_network or bool(grants.no_sandbox and has_service)

    def obstacle(self) -> str:
        differing = {arm: self._prepared.arms.tasks_that_differ(arm) for arm in self.plan.arms[1:]}
        return planning.obstacle(self.plan, differing)

    def forecast(self) -> planning.Forecast | None:
        if self._earlier is None:
            return None
        return planning.forecast(self.plan, self._earlier.trials, self._earlier.generator_costs)

    def check(self, jobs: int) -> None:
        prepared = self._prepared
        if self._sandbox.grants.no_sandbox:
            self._warn("with no sandbox the agent can read the fix and the hidden tests from your checkout")
        else:
            answers = [prepared.testbed.history.git_folder, *task_folders(Path(self._config.tasks))]
            refuse_exposure(self._sandbox, answers)
        known = None
        if self.resumed:
            known = RunNotes(self.resumed).load("expectations", dict[str, Expectation])
        with self._listener.progress("Checking tasks") as advance:
            prepared.check(known, jobs, advance)
        copies = installed_copies(self._sandbox, prepared.packages)
        if copies:
            self._warn(f"the agent gets its task's code in place of {min(copies)}, which may hold a fix")
        self._warn_of(prepared.arms.warnings())

    def run(self, jobs: int) -> RunFolder:
        settings = asdict(self.plan)
        if self.resumed:
            # Opening a run writes to it, so the lock comes first.
            lock = _claim(self.resumed)
            run = RunFolder(self._sandbox, "backtest", settings, self.resumed.name)
        else:
            run = RunFolder(self._sandbox, "backtest", settings)
            lock = _claim(run.path)
        with lock, run:
            RunNotes(run.path).save("expectations", self._prepared.expectations)
            generation = Generation(self._prepared, run, self._warn)
            slots = interleaved(self._prepared.tasks, self.plan.arms, self._config.repeats, self._config.seed)
            tasks_by_id = {slot.task.id: slot.task for slot in slots}
            tasks_in_order = list(tasks_by_id.values())
            with self._listener.progress("Generating the first blocks") as advance:
                # A batch of one, so that a signal ends the generator cleanly.
                rolling(generation.prove, [tasks_in_order], 1, advance)
            self._run_trials(run, slots, generation, jobs)
        return run

    def _run_trials(self, run: RunFolder, slots: list[Slot], generation: Generation, jobs: int) -> None:
        finished = {name: trial_of(result) for name, result in run.results.items()}
        schedule = Schedule(self._config, slots, finished, generation)
        failures: list[GeneratorError] = []

        def run_next(_: Slot) -> None:
            # The slot is taken after the wait for the caps, which keeps the order.
            slot = schedule.admit()
            if slot is None:
                return
            trial = None
            try:
                generation.ensure(slot.task)
                trial = run_trial(self._prepared, slot, run)
                self._tell_of(trial, run)
            except GeneratorError as error:
                failures.append(error)
            finally:
                schedule.settle(slot, trial)

        with self._listener.progress("Running trials") as advance:
            rolling(run_next, schedule.pending, jobs, advance)
        self._warn_of(self._prepared.arms.warnings())
        self._warn_of(f"excluded: {result.message}" for result in run.results.values() if result.skipped)
        if failures:
            raise failures[0]
        if schedule.stopped:
            self._warn(f"stopped early: {schedule.stopped}")

    def _tell_of(self, trial: Trial, run: RunFolder) -> None:
        with self._telling:
            self._listener.trial_ended(trial)
            if self._is_priced:
                return
            forecast = planning.forecast(self.plan, [trial], RunNotes(run.path).generator_costs())
            if forecast:
                self._is_priced = True
                self._listener.priced(forecast)

    def _newest_run(self) -> StoredRun | None:
        for folder in backtest_folders(self._sandbox.project):
            stored = read_record(folder)
            if stored.plan.fingerprint == self.plan.fingerprint:
                return stored
        return None

    def _run_to_resume(self, insists: bool) -> Path | None:
        if not self._earlier:
            if insists:
                raise HarnessError("there is no run of this experiment to resume: have its settings or tasks changed?")
            return None
        is_finished = sum(trial.graded for trial in self._earlier.trials) == self.plan.trials
        if is_finished and not insists:
            return None
        return self._sandbox.project / RUNS / self._earlier.id

    def _warn_of(self, messages: Iterable[str]) -> None:
        for message in messages:
            self._warn(message)

    def _warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._listener.warn(message)


def _claim(folder: Path) -> AbstractContextManager[object]:
    try:
        return FileLock(folder / "lock").acquire(blocking=False)
    except Timeout:
        raise HarnessError(f"run {folder.name} of this experiment is still going in another process") from None


def _recorder(root: Path, grants: Grants) -> Sandbox:
    """A sandbox that only names the workers' containment: this machine needs none of their tools or keys."""
    # A mistaken NAME=VALUE is kept, so that it is refused here too.
    known = tuple(name for name in grants.pass_env if name in os.environ or "=" in name)
    sandbox = Sandbox(root, replace(grants, no_sandbox=True, mounts=(), pass_env=known))
    sandbox.grants = grants
    sandbox.kind = "none" if grants.no_sandbox else "bubblewrap"
    return sandbox
