"""What a roll is said to need is what playing each total comes to."""

import random

import pytest
from helpers import load_data, played

TOTALS = range(2, 13)


def roll_then_decide(steps_between, winning):
    steps = [{"roll": "2d6", "as": "total"}, *[{"set": {"idle": "idle + 1"}}] * steps_between]
    nodes = {
        "roll": {"action": "Roll", "do": steps, "next": "decide"},
        "decide": {"question": "Won?", "if": f"total in {winning}", "yes": "win", "no": "lose"},
        "win": {"end": "win"},
        "lose": {"end": "lose"},
    }
    numbers = {name: {"type": "int", "default": 0} for name in ("total", "idle")}
    return load_data(nodes, vars=numbers)


def outcomes_in(hints):
    outcomes = {}
    for hint in hints:
        ranges, outcome = hint.split(" → ")
        for written in ranges.split(", "):
            ends = list(map(int, written.split("–")))
            outcomes |= dict.fromkeys(range(ends[0], ends[-1] + 1), outcome)
    return outcomes


@pytest.mark.parametrize("steps_between", [0, 1, 2, 3, 10, 30])
@pytest.mark.parametrize("seed", range(6))
def test_a_hint_names_the_outcome_of_each_total(steps_between, seed):
    rng = random.Random(seed)
    flow = roll_then_decide(steps_between, rng.sample(TOTALS, rng.randint(1, 10)))
    outcomes = {total: played(flow, answers=[total]).outcome for total in TOTALS}
    assert outcomes_in(flow.start().request.roll.hints) == outcomes


def test_there_is_no_hint_for_a_decision_that_is_far_off():
    assert roll_then_decide(50, [7]).start().request.roll.hints == []
