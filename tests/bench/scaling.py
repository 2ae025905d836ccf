"""Ten times the nodes, and ten times the records."""

import gc
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

from timing import interleaved, line, times

import trampel


def chain(folder, nodes):
    """Questions and actions in turn, each with an expression of its own."""
    lines = ["format: 1", "state:", "  x: {type: int, default: 0}", "start: n0", "nodes:"]
    for n in range(nodes - 1):
        question = f"    question: Step {n}?\n    if: x < {n + 5}\n    yes: n{n + 1}\n    no: n{nodes - 1}"
        action = (
            f"    action: Step {n}\n    do:\n      - set:\n          x: min(x + 1, {n})\n    next: n{n + 1}"
        )
        lines += [f"  n{n}:", action if n % 2 else question]
    path = folder / f"chain-{nodes}.yaml"
    path.write_text("\n".join([*lines, f"  n{nodes - 1}:", "    end: Done"]))
    return path


def validate_and_run(path):
    assert trampel.validate(path) == []
    assert trampel.load(path).start().as_dict()["status"] == "ended"


def rule_on(flow, records):
    figures = [{"kind": "elephant", "owner": "rot", "moving": True}]
    figures += [{"kind": "warrior", "owner": "blau", "gp": n % 2} for n in range(records - 1)]
    run = flow.start({"player": "rot", "figures": figures}, {"capacity": records})
    while run.request:
        run.answer(run.request.options[0] if run.request.options else 3)
    assert len(run.as_dict()["removed"]) == 1


def peak(work):
    gc.collect()
    tracemalloc.start()
    work()
    found = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return found


def compare(what, small, large):
    times(found := interleaved({"small": small, "large": large}, 5))
    for name, ratio in (("time", found["large"] / found["small"]), ("memory", peak(large) / peak(small))):
        line(f"{what}: {name}", ratio)


def run():
    with tempfile.TemporaryDirectory() as folder:
        compare(
            "2,000 nodes / 200", *(partial(validate_and_run, chain(Path(folder), n)) for n in (200, 2000))
        )
    compare(
        "1,000 records / 100", *(partial(rule_on, trampel.load("elefant-trampeln"), n) for n in (100, 1000))
    )
