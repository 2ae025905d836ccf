"""The working copy against the first release, each in a process of its own."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import interleaved, line, times

sys.path.append(str(Path(__file__).parents[1] / "support"))
from first_release import COMMIT, child, installed_release

WORKLOADS = Path(__file__).with_name("workloads.py")
#: With fewer, a ratio swings by more than the tenth that is to be told apart.
ROUNDS = 25
#: The release takes many seconds for it.
ROUNDS_OF = {"board walk, 40 by 40": 3}
#: How many times as fast these are to be. All others may take a tenth longer.
GAINS = {"a played ruling with its text": 3, "board walk, 40 by 40": 4}


def reply(process):
    text = process.stdout.readline()
    assert text, "a child process stopped"
    return text.rstrip("\n")


def work(process, name):
    print(name, file=process.stdin, flush=True)
    return reply(process)


def compare(name, old, new):
    contenders = {COMMIT: partial(work, old, name), "working copy": partial(work, new, name)}
    assert len({contender() for contender in contenders.values()}) == 1, f"they disagree on {name}"
    times(found := interleaved(contenders, ROUNDS_OF.get(name, ROUNDS), seconds=0.1))
    ratio = found["working copy"] / found[COMMIT]
    if name in GAINS:
        line(f"{name}, times as fast", 1 / ratio, f"at least {GAINS[name]}", 1 / ratio >= GAINS[name])
    else:
        line(name, ratio, "at most 1.1", ratio <= 1.1)


def run():
    with (
        installed_release() as release,
        tempfile.TemporaryDirectory() as folder,
        child([WORKLOADS, folder], release) as old,
        child([WORKLOADS, folder]) as new,
    ):
        # Each names its workloads once it is ready, so no start-up is timed.
        names = reply(old)
        assert reply(new) == names
        for name in names.split("\t"):
            compare(name, old, new)
