"""Six questions over eight figures: trampel, zen-engine's decision table, and a plain function."""

import json
import random
import re
import tempfile
from pathlib import Path

import zen
from six_questions import FLOW, KINDS, random_state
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


def flow_with(kind, owner, folder):
    """The same chart, with other types for the two fields."""
    text = FLOW.read_text(encoding="utf-8")
    text = re.sub(r"kind: \{.*\}", f"kind: {kind}", text)
    path = Path(folder, "six-questions.yaml")
    path.write_text(text.replace("{type: player}", owner), encoding="utf-8")
    return trampel.load(path)


def capitalised(state):
    figures = [figure | {"owner": figure["owner"].title()} for figure in state["figures"]]
    return state | {"player": state["player"].title(), "figures": figures}


def compare(name, flow, states):
    decision = decision_table()
    contenders = {
        "trampel": lambda state: flow.start(state).outcome,
        "zen-engine": lambda state: decision.evaluate(state)["result"]["outcome"],
        "plain": plain,
    }
    for contender, decide in contenders.items():
        assert list(map(decide, states)) == list(map(plain, states)), f"{contender} disagrees"
    longest = [state for state in states if plain(state) in ("throws", "own")][:50]
    found = interleaved({name: lambda f=f: list(map(f, longest)) for name, f in contenders.items()}, 41)
    times({name: seconds / len(longest) for name, seconds in found.items()})
    ratio = found["zen-engine"] / found["trampel"]
    line(f"{name}: zen-engine / trampel", ratio)
    line(f"{name}: trampel / plain function", found["trampel"] / found["plain"])


def run():
    rng = random.Random(1)
    states = [random_state(rng) for _ in range(500)]
    assert {plain(state) for state in states} == set(RULES)
    kinds = f"{{type: enum, values: [{', '.join(KINDS)}]}}"
    with tempfile.TemporaryDirectory() as folder:
        compare("enum fields", flow_with(kinds, "{type: enum, values: [rot, blau]}", folder), states)
        compare("text fields", flow_with("{type: text}", "{type: text}", folder), states)
    compare("player fields", trampel.load(FLOW), list(map(capitalised, states)))
