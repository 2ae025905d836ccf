"""Six questions over eight figures: trampel, zen-engine's decision table, and a plain function."""

import json
import random

import zen
from six_questions import FLOW, random_state
from timing import interleaved, line, times

import trampel

RULES = {
    "blocked": 'some(figures, #.kind == "tower")',
    "slow": "not (speed in [3, 4])",
    "elephants": 'count(figures, #.kind == "elephant") >= 2',
    "room": "sum(map(figures, #.size)) <= 8",
    "paralysed": "some(figures, #.paralysed)",
    "throws": 'some(figures, #.owner != player and #.kind in ["warrior", "horse"])',
    "own": "",
}


def plain(state):
    figures = state["figures"]
    if any(f["kind"] == "tower" for f in figures):
        return "blocked"
    if state["speed"] not in (3, 4):
        return "slow"
    if sum(f["kind"] == "elephant" for f in figures) >= 2:
        return "elephants"
    if sum(f["size"] for f in figures) <= 8:
        return "room"
    if any(f["paralysed"] for f in figures):
        return "paralysed"
    foreign = any(f["owner"] != state["player"] and f["kind"] in ("warrior", "horse") for f in figures)
    return "throws" if foreign else "own"


def decision_table():
    table = {
        "hitPolicy": "first",
        "inputs": [{"id": "when", "name": "When"}],
        "outputs": [{"id": "then", "name": "Outcome", "field": "outcome"}],
        "rules": [{"_id": name, "when": test, "then": f'"{name}"'} for name, test in RULES.items()],
    }
    nodes = [
        {"id": "in", "name": "in", "type": "inputNode"},
        {"id": "table", "name": "table", "type": "decisionTableNode", "content": table},
        {"id": "out", "name": "out", "type": "outputNode"},
    ]
    edges = [{"id": a, "sourceId": a, "targetId": b} for a, b in (("in", "table"), ("table", "out"))]
    return zen.ZenEngine().create_decision(json.dumps({"nodes": nodes, "edges": edges}))


def run():
    flow, decision = trampel.load(FLOW), decision_table()
    contenders = {
        "trampel": lambda state: flow.start(state).outcome,
        "zen-engine": lambda state: decision.evaluate(state)["result"]["outcome"],
        "plain": plain,
    }
    rng = random.Random(1)
    states = [random_state(rng) for _ in range(500)]
    assert {plain(state) for state in states} == set(RULES)
    for name, decide in contenders.items():
        assert list(map(decide, states)) == list(map(plain, states)), f"{name} disagrees"
    longest = [state for state in states if plain(state) in ("throws", "own")][:50]
    found = interleaved({name: lambda f=f: list(map(f, longest)) for name, f in contenders.items()}, 41)
    times({name: seconds / len(longest) for name, seconds in found.items()})
    ratio = found["zen-engine"] / found["trampel"]
    line("zen-engine / trampel", ratio, "at least 10", ratio >= 10)
    line("trampel / plain function", found["trampel"] / found["plain"])
    line("zen-engine / plain function", found["zen-engine"] / found["plain"])
