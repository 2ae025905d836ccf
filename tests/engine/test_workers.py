"""The processes that share a search never outlive it, and leave Ctrl-C as they found it."""

import os
import signal
import subprocess
import sys
import textwrap
from functools import partial

import pytest
from helpers import write

from trampel.engine.analysis import parallel


def test_ctrl_c_is_heard_again_once_the_workers_have_started():
    def handler(_signal, _frame):
        raise KeyboardInterrupt

    previous = signal.signal(signal.SIGINT, handler)
    try:
        sizes = parallel.parallel_map(
            len, partial(partial, len), 5000, parallel.SearchOptions(None, 5000, 2, None)
        )
        assert sum(sizes) == 5000
        assert signal.getsignal(signal.SIGINT) is handler
    finally:
        signal.signal(signal.SIGINT, previous)


def test_workers_leave_when_their_parent_is_killed():
    script = """
        import time
        from functools import partial
        from trampel.engine.analysis import parallel

        def wait(share):
            print("working", flush=True)
            time.sleep(60)

        if __name__ == "__main__":
            search = parallel.SearchOptions(None, 5000, 2, None)
            list(parallel.parallel_map(wait, partial(partial, wait), 5000, search))
    """
    write("search.py", textwrap.dedent(script))
    with subprocess.Popen([sys.executable, "search.py"], stdout=subprocess.PIPE, process_group=0) as parent:
        assert parent.stdout.readline().startswith(b"working")
        parent.kill()
        try:
            # The workers hold the pipe open for as long as they live.
            parent.communicate(timeout=20)
        except subprocess.TimeoutExpired:
            os.killpg(parent.pid, signal.SIGKILL)
            pytest.fail("a worker outlived its parent")


@pytest.mark.parametrize(("reported", "cores"), [(6, 6), (None, 1)])
def test_cores_are_counted_where_the_system_has_no_affinity(monkeypatch, reported, cores):
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: reported)
    assert parallel.cores() == cores
