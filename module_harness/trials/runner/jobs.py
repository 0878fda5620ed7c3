"""# Module: trials.runner.jobs

Runs many pieces of work side by side, and stops them all cleanly.

## Spec
- `rolling(work, items, jobs, advance)` calls `work` on each item in threads, starting one as soon as another ends, and
  returns the answers in the order of the items. `advance(done, total)` follows the progress. With 0 `jobs` there is one
  for each core.
- `raise_if_stopped()` raises `KeyboardInterrupt` in a job whose batch was stopped. Outside a batch,
  `stop_when(is_stopped)` gives the calling thread another reason to stop.

## Agentic Contracts
- On Ctrl-C, SIGTERM, SIGHUP or an exception in one job, `rolling` drops the jobs that still wait, and raises only once
  the running ones have cleaned up. It catches signals only on the main thread.

## Evals
- slow_job_does_not_hold_the_rest: one job waits for all others, two slots → all finish
- failure_stops_running_jobs: one job raises → the hung one is ended, and the error is raised
"""

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from typing import TypeVar

from module_harness.workspace.workers import core_count

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")

_thread = threading.local()


def stop_when(is_stopped: Callable[[], bool]) -> None:
    _thread.is_stopped = is_stopped


def raise_if_stopped() -> None:
    if hasattr(_thread, "is_stopped") and _thread.is_stopped():
        raise KeyboardInterrupt


def rolling(
    work: Callable[[_Item], _Answer],
    items: Sequence[_Item],
    jobs: int = 0,
    advance: Callable[[int, int], None] = lambda done, total: None,
) -> list[_Answer]:
    stopped = threading.Event()
    pool = ThreadPoolExecutor(jobs or core_count(), initializer=stop_when, initargs=(stopped.is_set,))
    with _interruptible(stopped):
        try:
            futures = [pool.submit(work, item) for item in items]
            advance(0, len(futures))
            for done, future in enumerate(as_completed(futures), 1):
                future.result()
                advance(done, len(futures))
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


@contextmanager
def _interruptible(stopped: threading.Event) -> Iterator[None]:
    def interrupt(number: int, frame: object) -> None:
        # A second Ctrl-C must not cut the clean-up short.
        if not stopped.is_set():
            stopped.set()
            raise KeyboardInterrupt

    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        numbers.append(signal.SIGHUP)
    previous = {}
    if threading.current_thread() is threading.main_thread():
        previous = {number: signal.signal(number, interrupt) for number in numbers}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
