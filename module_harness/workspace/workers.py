"""# Module: workspace.workers

Spreads slow work over the cores.

## Spec
- `run_all(work, items, jobs, on_progress, on_crash)` yields `work(item)` for each item, in order. For an item that
  kills its worker it yields `on_crash(item)`, or without that raises a `HarnessError` that names the item.
- `core_count()` is how many cores this process may use.
- `WORKER_DIED` is what to tell the user of a file that killed its worker.

## Agentic Contracts
- `run_all` starts in this process, and starts workers only once the measured pace shows that they will pay. A crash
  before then ends this process.
- When a worker dies, `run_all` does the unanswered items again, so `work` must be safe to repeat.
- With `jobs` left at None, workers are used only where a plain fork is safe, so a script needs no main guard.
- Workers end when this process does, however it ends.

## Evals
- parallel_results_equal_plain_ones: a slow enough tree → the same answers with one job and two
- dead_worker_costs_only_its_item: one or three of 500 items kill their worker → their stand-ins, and all other answers
- worker_that_cannot_start_blames_no_item: every worker exits at once → one error
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from module_harness.model.errors import HarnessError

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

Item = TypeVar("Item")
Answer = TypeVar("Answer")

WORKER_DIED = "the process that was reading it died"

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
    on_crash: Callable[[Item], Answer] | None = None,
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
    for answer in _in_workers(work, items[done:], workers, on_crash or _give_up):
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


def _in_workers(
    work: Callable[[Item], Answer], items: Sequence[Item], workers: int, on_crash: Callable[[Item], Answer]
) -> Iterator[Answer]:
    from concurrent.futures import BrokenExecutor

    chunk_size = max(1, min(_LARGEST_CHUNK, len(items) // (workers * _CHUNKS_PER_WORKER)))
    done = 0
    while done < len(items):
        with suppress(BrokenExecutor), _pool(work, workers) as pool:
            for answer in pool.map(_do, items[done:], chunksize=chunk_size):
                done += 1
                yield answer
        # If any are left, a worker died, and a pool does not say over which item.
        suspects = items[done : done + workers * chunk_size]
        yield from _one_at_a_time(work, suspects, on_crash)
        done += len(suspects)


def _one_at_a_time(
    work: Callable[[Item], Answer], items: Sequence[Item], on_crash: Callable[[Item], Answer]
) -> Iterator[Answer]:
    from concurrent.futures import BrokenExecutor

    done = 0
    while done < len(items):
        with _pool(work, 1) as pool:
            # A worker that dies before it has an item is no item's fault.
            if pool.submit(os.getpid).exception():
                raise HarnessError("a worker process cannot start; run again with `--jobs 1`")
            with suppress(BrokenExecutor):
                for item in items[done:]:
                    yield pool.submit(_do, item).result()
                    done += 1
        if done < len(items):
            yield on_crash(items[done])
            done += 1


def _give_up(item: object) -> Any:
    raise HarnessError(f"a worker process died over {item}")


@contextmanager
def _pool(work: Callable[[Any], Any], workers: int) -> Iterator["ProcessPoolExecutor"]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    context = get_context("fork" if _can_fork() else "spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (work,))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    import multiprocessing
    import signal

    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        if parent:
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def _do(item: object) -> Any:
    return _work(item)
