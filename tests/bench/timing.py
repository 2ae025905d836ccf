"""Times contenders in turns, so that a change in the machine's load hits all of them alike."""

import statistics
import time


def interleaved(contenders, rounds, seconds=0.02):
    """Each contender's median seconds a call. Quick ones are called often enough to fill `seconds`."""
    repeats = {name: max(1, int(seconds / _seconds(work, 1))) for name, work in contenders.items()}
    samples = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, work in contenders.items():
            samples[name].append(_seconds(work, repeats[name]))
    return {name: statistics.median(found) for name, found in samples.items()}


def _seconds(work, repeats):
    start = time.perf_counter()
    for _ in range(repeats):
        work()
    return (time.perf_counter() - start) / repeats


def line(name, ratio):
    print(f"  {name:<58}{ratio:>9.2f}", flush=True)


def times(found):
    print("  medians: " + ", ".join(f"{name} {seconds * 1000:.4g} ms" for name, seconds in found.items()))
