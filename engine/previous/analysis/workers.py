"""Shares numbered states out among processes."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from ... import limits
from ..building.loader import load_rules
from ..procedure import Procedure
from .chain import Budget

T = TypeVar("T")
#: Told how many states are done, and of how many.
Progress = Callable[[int, int], object]
#: Below this many states, starting a process costs more than it saves.
_WORTH_SHARING = 2_000
_job: Callable[[range], Any]


@dataclass(frozen=True)
class Recipe:
    """What another process needs to load a flow again; compiled rules cannot be sent."""

    path: Path
    game: Path | None
    settings: dict[str, Any]

    def load(self) -> Procedure:
        return Procedure(load_rules(self.path, self.game))


@dataclass(frozen=True)
class Search:
    """Which states to try, and how."""

    bounds: str | None
    max_states: int
    workers: int
    progress: Progress | None

    @property
    def budget(self) -> Budget:
        """The limit on one state's positions rises with that on states."""
        return Budget(limits.POSITIONS * max(1, self.max_states // limits.STATES))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share_out(
    job: Callable[[range], T], again: Callable[[], Callable[[range], T]], size: int, search: Search
) -> Iterator[T]:
    """The job's results for all numbers below `size`. `again` makes the job in a worker."""
    # Striding spreads the few heavy states evenly.
    stride = max(1, min(size // 100, 499)) | 1
    shares, done = [range(first, size, stride) for first in range(stride)], 0
    workers, progress = search.workers, search.progress
    results = ((share, job(share)) for share in shares)
    for share, result in (
        _in_processes(again, shares, workers) if workers > 1 and size >= _WORTH_SHARING else results
    ):
        done += len(share)
        if progress:
            progress(done, size)
        yield result


def _in_processes(
    again: Callable[[], Callable[[range], T]], shares: list[range], workers: int
) -> Iterator[tuple[range, T]]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _prepare, (again,))
    try:
        with _deaf_to_ctrl_c():
            futures = {pool.submit(_work, share): share for share in shares}
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers inherit this, so that Ctrl-C reaches only the parent, which ends them."""
    is_main = threading.current_thread() is threading.main_thread()
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN) if is_main else None
    try:
        yield
    finally:
        if is_main:
            signal.signal(signal.SIGINT, previous)


def _prepare(again: Callable[[], Callable[[range], Any]]) -> None:
    global _job
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _job = again()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(share: range) -> Any:
    return _job(share)
