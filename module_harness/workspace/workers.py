"""# Module: workspace.workers

Spreads slow work over the cores.

## Spec
- `run_all(work, items, jobs, on_progress)` yields `work(item)` for each item, in order.
- `core_count()` is how many cores this process may use.

## Agentic Contracts
- It starts in this process, and starts workers only once the measured pace shows that they will pay.
- With `jobs` left at None, workers are used only where a plain fork is safe, so a script needs no main guard.
- Workers end when this process does, however it ends.

## Evals
- parallel_results_equal_plain_ones: a slow enough tree → the same answers with one job and two
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from module_harness.model.errors import HarnessError

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_SAMPLE_SECONDS = 0.02
_WORTHWHILE_SECONDS = 0.15  # Starting two workers and moving their answers costs about 40 ms.
_MOST_WORKERS = 16
_LARGEST_CHUNK = 200
_CHUNKS_PER_WORKER = 24

_work: Callable[[Any], Any]


def core_count() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_all(
    work: Callable[[Item], Answer],
    items: Sequence[Item],
    jobs: int | None,
    on_progress: Callable[[int, int], None],
) -> Iterator[Answer]:
    workers = _worker_count(jobs)
    started = time.monotonic()
    done = 0
    while done < len(items):
        if _is_slow(time.monotonic() - started, done, len(items)):
            if workers > 1:
                break
            on_progress(done, len(items))
        yield work(items[done])
        done += 1
    if done == len(items):
        return
    for answer in _in_workers(work, items[done:], workers):
        done += 1
        on_progress(done, len(items))
        yield answer


def _can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


def _worker_count(jobs: int | None) -> int:
    if jobs is None and not _can_fork():
        return 1
    return jobs or min(core_count(), _MOST_WORKERS)


def _is_slow(seconds_spent: float, done: int, total: int) -> bool:
    if done < 2 or seconds_spent <= _SAMPLE_SECONDS:
        return False
    seconds_left = seconds_spent / done * (total - done)
    return seconds_left > _WORTHWHILE_SECONDS


def _in_workers(work: Callable[[Item], Answer], items: Sequence[Item], workers: int) -> Iterator[Answer]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    context = get_context("fork" if _can_fork() else "spawn")
    chunk_size = min(_LARGEST_CHUNK, len(items) // (workers * _CHUNKS_PER_WORKER))
    pool = ProcessPoolExecutor(workers, context, _start_worker, (work,))
    try:
        yield from pool.map(_do, items, chunksize=max(1, chunk_size))
    except BrokenProcessPool:
        raise HarnessError("a worker process died; run again with `--jobs 1` to see why") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    import multiprocessing
    import signal

    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def _do(item: object) -> Any:
    return _work(item)
