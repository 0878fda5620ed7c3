"""# Module: trials.backtest.cluster

Runs a backtest's jobs on other machines.

## Spec
- `Cluster(address)` runs jobs on the workers of a Dask scheduler: `Cluster.run(job)` on any one,
  and `Cluster.run_on_each(job)` on all. `Cluster.slots` is how many can run at once; `Cluster.close` leaves.

## Agentic Contracts
- `Cluster.run` sends a job and gets its answer as bytes. A worker uses its own PATH and its own values of granted
  variables.
- `Cluster.run` answers once, though Dask reruns the job of a worker that dies. It raises `HarnessError` on losing the
  scheduler, or every worker for a minute.
- A worker ends the command of `Cluster.run` once nobody waits for it, so no agent spends on after Ctrl-C or a kill.

## Evals
- cluster_matches_local_despite_a_kill: two workers, one killed during a trial → the local results, once each
- interrupt_stops_agents_on_workers: Ctrl-C during a trial → the agent ends, and the workers live on
- absent_scheduler_is_one_line: nothing listens → exit 2 that names the address
"""

import logging
import pickle
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from importlib.metadata import version
from typing import Any, cast

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.execution import Done, InfrastructureError, Job, execute
from module_harness.trials.runner.jobs import raise_if_stopped, stop_when

_WORKER_SECONDS = 60
_POLL_SECONDS = 0.25


class Cluster:
    """The workers of one Dask scheduler."""

    def __init__(self, address: str) -> None:
        import dask
        import distributed

        # Trees are sent on purpose, and our own errors say in one line what Dask would log at length.
        dask.config.set({"distributed.admin.large-graph-warning-threshold": "2GB"})
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        self._address = address
        self._dask: Any = distributed
        try:
            self._client = self._dask.Client(address, set_as_default=False)
            self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except (OSError, ValueError) as error:
            raise HarnessError(f"--scheduler {address}: {' '.join(str(error).split())}") from None
        self._executor = self._client.get_executor(pure=False)
        ours = version("module-harness")
        for worker, theirs in self._client.run(version, "module-harness", on_error="return").items():
            if theirs != ours:
                self.close()
                raise HarnessError(f"worker {worker} needs module-harness {ours} installed")

    @property
    def slots(self) -> int:
        return max(1, sum(self._client.nthreads().values()))

    def run(self, job: Job) -> Done:
        try:
            answer = pickle.loads(self._await(pickle.dumps(job)))
        except self._dask.KilledWorker:
            raise InfrastructureError("each worker that took this trial died") from None
        except (CancelledError, OSError):
            raise HarnessError(f"lost the scheduler at {self._address}; run again to resume") from None
        if isinstance(answer, HarnessError):
            raise answer
        return cast(Done, answer)

    def run_on_each(self, job: Job) -> dict[str, Done]:
        by_place = {}
        for worker, pickled in self._client.run(_execute_bytes, pickle.dumps(job)).items():
            place = f"worker {worker}"
            answer = pickle.loads(pickled)
            if isinstance(answer, HarnessError):
                raise HarnessError(f"{place}: {answer}")
            by_place[place] = answer
        return by_place

    def close(self) -> None:
        with suppress(OSError):
            self._client.close()

    def _await(self, job: bytes) -> bytes:
        future = self._executor.submit(_execute_task, job)
        last_seen = time.monotonic()
        try:
            while True:
                with suppress(TimeoutError):
                    return cast(bytes, future.result(_POLL_SECONDS))
                raise_if_stopped()
                if self._client.status != "running":
                    raise CancelledError
                if self._client.scheduler_info()["workers"]:
                    last_seen = time.monotonic()
                elif time.monotonic() - last_seen > _WORKER_SECONDS:
                    raise HarnessError(f"{self._address} has no workers left; run again to resume")
        finally:
            future.cancel()


def _execute_task(job: bytes) -> bytes:
    from distributed import get_worker

    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    # Dask only marks a running task as cancelled, and would take KeyboardInterrupt as the worker's own end.
    stop_when(lambda: task.state == "cancelled")
    try:
        return _execute_bytes(job)
    except KeyboardInterrupt:
        return pickle.dumps(InfrastructureError("the trial was cancelled on its worker"))


def _execute_bytes(job: bytes) -> bytes:
    try:
        return pickle.dumps(execute(pickle.loads(job)))
    except HarnessError as error:
        return pickle.dumps(error)
