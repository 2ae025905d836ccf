"""A parallel map over numbered states, which runs in worker processes."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar, cast

from .. import limits
from .budget import Budget, Progress

Share = TypeVar("Share")
#: A function that works through the states with the given numbers.
Job = Callable[[range], Share]

#: Below this many states, starting a process costs more than it saves.
_WORTH_SHARING = 2_000
_STATES_A_SHARE = 100
_MOST_SHARES = 499

#: The job that a worker process was started for.
_job: Job[object]


@dataclass(frozen=True)
class SearchOptions:
    """Which states a search tries, and with how many processes."""

    bounds: str | None
    max_states: int
    workers: int
    progress: Progress | None

    @property
    def budget(self) -> Budget:
        """The budget for one state. Its limit on positions rises with the limit on states."""
        return Budget(limits.POSITIONS * max(1, self.max_states // limits.STATES))


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def parallel_map(
    job: Job[Share], make_job: Callable[[], Job[Share]], size: int, search: SearchOptions
) -> Iterator[Share]:
    """Yields the job's results for all numbers below `size`. Each worker calls `make_job` for its own job."""
    # Striding spreads the few heavy states evenly. An odd stride is out of step with a flag's two values.
    stride = min(size // _STATES_A_SHARE, _MOST_SHARES) | 1
    shares = [range(first, size, stride) for first in range(stride)]
    results: Iterator[tuple[range, Share]] = ((share, job(share)) for share in shares)
    if search.workers > 1 and size >= _WORTH_SHARING:
        results = in_processes(make_job, shares, min(search.workers, limits.WORKERS))
    done = 0
    for share, result in results:
        done += len(share)
        if search.progress:
            search.progress(done, size)
        yield result


def in_processes(
    make_job: Callable[[], Job[Share]], shares: list[range], workers: int
) -> Iterator[tuple[range, Share]]:
    # These take long to import, and most commands start no process.
    import multiprocessing
    from concurrent.futures import Future, ProcessPoolExecutor, as_completed

    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _prepare, (make_job,))
    try:
        with _deaf_to_ctrl_c():
            futures = {cast("Future[Share]", pool.submit(_work, share)): share for share in shares}
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ignores Ctrl-C while workers start. They inherit that, so only the parent gets it and ends them."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _prepare(make_job: Callable[[], Job[object]]) -> None:
    global _job
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _job = make_job()


def _leave_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(share: range) -> object:
    return _job(share)
