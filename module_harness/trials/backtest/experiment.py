"""# Module: trials.backtest.experiment

## Spec
- `Experiment(file, config, grants, cluster, listener)` is a backtest that is ready to go, with its `plan`.
  A `Listener` hears of warnings and progress.
- `Experiment.check(resume, jobs)` does all that is free, and picks the run to go on with, as `resumed`.
- `Experiment.run(jobs)` runs the trials that have no grade yet, and gives the run's folder.

## Agentic Contracts
- Unless told otherwise it goes on with the newest run of the same experiment, if that is unfinished.
- One process at a time writes a run. Only this one records, so a trial that a cluster ran twice counts once.

## Evals
- helpful_block_wins_the_verdict: agent succeeds only with the block → `better`, with the exact p
- live_run_is_not_joined: the same run started twice at once → the second exits 2
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, replace
from os import environ
from pathlib import Path

from filelock import FileLock, Timeout

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.budget import Budget
from module_harness.trials.backtest.cluster import Cluster
from module_harness.trials.backtest.config import Config
from module_harness.trials.backtest.expectations import Expectation
from module_harness.trials.backtest.exposure import refuse_exposure
from module_harness.trials.backtest.history import History
from module_harness.trials.backtest.installs import installed_copies
from module_harness.trials.backtest.preparation import Preparation
from module_harness.trials.backtest.records import Notes, backtest_folders, read_record, trial_of
from module_harness.trials.backtest.tasks import task_folders
from module_harness.trials.backtest.trial import Slot, interleaved, run_trial
from module_harness.trials.runner.grants import Grants
from module_harness.trials.runner.jobs import rolling
from module_harness.trials.runner.run_folder import RunFolder
from module_harness.trials.runner.sandbox import Sandbox


@dataclass(frozen=True)
class Listener:
    warn: Callable[[str], None]
    progress: Callable[[str], AbstractContextManager[Callable[[int, int], None]]]


class Experiment:
    def __init__(self, file: Path, config: Config, grants: Grants, cluster: Cluster | None, listener: Listener) -> None:
        history = History(file.parent)
        self._config, self._listener = config, listener
        self._sandbox = _recorder(history.root, grants) if cluster else Sandbox(history.root, grants)
        self._prepared = Preparation(file, config, history, grants, cluster)
        self.plan = self._prepared.plan
        self.resumed: Path | None = None
        self._warned: set[str] = set()

    def check(self, resume: bool | None, jobs: int) -> None:
        prepared, testbed = self._prepared, self._prepared.testbed
        if self._sandbox.grants.no_sandbox:
            self._warn(["with no sandbox the agent can read the fix and the hidden tests from your checkout"])
        else:
            refuse_exposure(self._sandbox, [testbed.history.git_folder, *task_folders(Path(self._config.tasks))])
        self.resumed = None if resume is False else self._earlier_run(even_finished=bool(resume))
        if resume and not self.resumed:
            raise HarnessError("there is no run of this experiment to resume: have its settings or tasks changed?")
        known = Notes(self.resumed).load("expectations", dict[str, Expectation]) if self.resumed else None
        with self._listener.progress("Checking tasks") as advance:
            prepared.check(known, jobs, advance)
        copies = sorted(installed_copies(self._sandbox, prepared.packages))[:1]
        self._warn([f"the agent gets its task's code in place of {copy}, which may hold a fix" for copy in copies])
        self._warn(prepared.contexts.warnings([name for name, arm in self._config.arms.items() if not arm.generate]))

    def run(self, jobs: int) -> RunFolder:
        lock = _claim(self.resumed) if self.resumed else None
        run = RunFolder(self._sandbox, "backtest", asdict(self.plan), self.resumed.name if self.resumed else None)
        with lock or _claim(run.path), run:
            notes = Notes(run.path)
            notes.save("expectations", self._prepared.expectations)
            with self._listener.progress("Generating blocks") as advance:
                self._prepared.generate(notes, jobs, advance)
            self._warn(self._prepared.contexts.warnings(self.plan.arms))
            self._run_trials(run, jobs)
        return run

    def _run_trials(self, run: RunFolder, jobs: int) -> None:
        config = self._config
        finished = {name: trial_of(result) for name, result in run.results.items()}
        budget = Budget(config.max_trials, config.max_cost, finished)
        slots = interleaved(self._prepared.tasks, self.plan.arms, config.repeats, config.seed)
        pending = [slot for slot in slots if slot.id not in finished or not finished[slot.id].graded]
        queue = iter(pending)

        def run_next(_: Slot) -> None:
            # The slot is taken after the wait for the budget, which keeps the order.
            if budget.admit():
                slot, trial = next(queue), None
                try:
                    trial = run_trial(self._prepared, slot, run)
                finally:
                    budget.settle(slot.id, trial)

        with self._listener.progress("Running trials") as advance:
            rolling(run_next, pending, jobs, advance)
        self._warn([f"excluded: {each.message}" for each in run.results.values() if each.skipped])
        if budget.stopped:
            self._warn([f"stopped early: {budget.stopped}"])

    def _earlier_run(self, even_finished: bool) -> Path | None:
        for folder in backtest_folders(self._sandbox.project):
            record = read_record(folder)
            if record.plan.fingerprint == self.plan.fingerprint:
                is_finished = sum(trial.graded for trial in record.trials) == self.plan.trials
                return folder if even_finished or not is_finished else None
        return None

    def _warn(self, messages: list[str]) -> None:
        for message in messages:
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
    known = tuple(name for name in grants.pass_env if name in environ or "=" in name)
    sandbox = Sandbox(root, replace(grants, no_sandbox=True, mounts=(), pass_env=known))
    sandbox.grants, sandbox.kind = grants, "none" if grants.no_sandbox else "bubblewrap"
    return sandbox
