"""Numbers that only count: their means are exact, and their distributions say what is left out."""

import random
from fractions import Fraction

import pytest
from helpers import load, load_data

import trampel

CRAPS = """
    format: 1
    vars:
      rolls: {type: int, default: 0}
      point: {type: int, default: 0}
    start: first
    nodes:
      first:
        question: Decided at once?
        do: [{roll: 2d6, as: point}, set: {rolls: rolls + 1}]
        if: point in [2, 3, 7, 11, 12]
        yes: done
        no: later
      later:
        question: The point or a 7?
        do: [{roll: 2d6, as: total}, set: {rolls: rolls + 1}]
        if: total in [point, 7]
        yes: done
        no: later
      done: {end: Done}
"""


def test_craps_takes_557_rolls_in_165_games():
    odds = load(CRAPS).odds(measures=["rolls", "2 * rolls + 1", "rolls * rolls", "rolls > 1"])
    rolls = odds.measures["rolls"]
    assert odds.positions < 20
    assert rolls.mean == Fraction(557, 165)
    assert (rolls.values["1"], rolls.at_least["2"]) == (Fraction(1, 3), Fraction(2, 3))
    assert 0 < rolls.rest == 1 - sum(rolls.values.values()) < 1e-6
    assert odds.measures["2 * rolls + 1"].mean == Fraction(1279, 165)
    assert odds.measures["rolls * rolls"].mean is None


def random_loops(seed, counting):
    """Three boxes that roll, add to `n` and lead to one another. `counting` writes the new value of `n`."""
    rng = random.Random(seed)
    nodes = {}
    for name in "abc":
        added = rng.choice(["1", "r", "r % 2", "(2 if r == 1 else 0)"])
        steps = [{"roll": "d3", "as": "r"}, {"set": {"n": counting.format(added)}}]
        onward = {"a": "b", "b": "c", "c": "won"}[name]
        answers = {"1": onward, "2": rng.choice("abc"), "3": "lost"}
        nodes[name] = {"question": "Where?", "do": steps, "value": "r", "answers": answers}
    nodes |= {"won": {"end": "Won"}, "lost": {"end": "Lost"}}
    return load_data(nodes, vars={"n": {"type": "int", "default": rng.randint(0, 2)}})


@pytest.mark.parametrize("seed", range(15))
def test_a_counter_agrees_with_a_number_that_is_part_of_each_position(seed):
    measures = ["n", "n if outcome == 'won' else -1"]
    quick = random_loops(seed, "n + {}").odds(measures=measures)
    plain = random_loops(seed, "min(n + {}, 150)").odds(measures=measures)
    assert quick.positions < 10 < plain.positions or quick.measures == plain.measures
    assert quick.outcomes == plain.outcomes
    for text in measures:
        assert quick.measures[text].mean == pytest.approx(plain.measures[text].mean, abs=1e-9)
    for value, chance in quick.measures["n"].values.items():
        assert chance == plain.measures["n"].values[value]
        assert quick.measures["n"].at_least[value] == plain.measures["n"].at_least[value]


def again_on_a_six(step, declaration, condition="true"):
    nodes = {
        "roll": {"question": "A six?", "do": [{"roll": "d6", "as": "r"}, step], "if": "r == 6"}
        | {"yes": "roll", "no": "enough"},
        "enough": {"question": "Enough?", "if": condition, "yes": "hit", "no": "miss"},
        "hit": {"end": "Hit"},
        "miss": {"end": "Miss"},
    }
    return load_data(nodes, vars={"n": {"type": "int", "default": 0} | declaration})


@pytest.mark.parametrize(("change", "limit"), [("n + 1", {"max": 3}), ("n - 1", {"min": -3})])
def test_a_limit_that_a_counter_can_pass_is_still_an_error(change, limit):
    with pytest.raises(trampel.RunError) as caught:
        again_on_a_six({"set": {"n": change}}, limit).odds(measures=["n"])
    assert caught.value.id == "out-of-range"


def test_a_counter_that_goes_both_ways_has_a_mean_and_no_values():
    steps = [{"roll": "d3", "as": "r"}, {"set": {"n": "n + 2 * r - 3"}}]
    roll = {"question": "A three?", "do": steps, "if": "r == 3", "yes": "done", "no": "roll"}
    flow = load_data({"roll": roll, "done": {"end": "Done"}}, vars={"n": {"type": "int", "default": 0}})
    found = flow.odds(measures=["n"]).measures["n"]
    assert (found.mean, found.values, found.rest) == (3, {}, 1)


def counting_then_taking_off(sign, counting):
    nodes = {
        "before": {"action": "Before", "do": [{"roll": "d2", "as": "r"}, {"set": {"n": f"n - {sign} * r"}}]}
        | {"next": "roll"},
        "roll": {"question": "A one?", "do": [{"roll": "d2", "as": "r"}, {"set": {"n": counting}}]}
        | {"if": "r == 1", "yes": "after", "no": "roll"},
        "after": {"action": "After", "do": [{"roll": "d6", "as": "r"}, {"set": {"n": f"n - {sign} * r"}}]}
        | {"next": "done"},
        "done": {"end": "Done"},
    }
    return load_data(nodes, vars={"n": {"type": "int", "default": 0}}).odds(measures=["n"]).measures["n"]


@pytest.mark.parametrize(("sign", "capped"), [(1, "min(n + 1, 99)"), (-1, "max(n - 1, -99)")])
def test_steps_outside_the_loop_may_set_a_counter_back(sign, capped):
    quick = counting_then_taking_off(sign, f"n + {sign}")
    plain = counting_then_taking_off(sign, capped)
    assert 0 < quick.rest < 1e-6
    for value, chance in quick.values.items():
        assert (chance, quick.at_least[value]) == (plain.values[value], plain.at_least[value])


def test_the_advice_on_a_sum_that_a_condition_reads_works():
    with pytest.raises(trampel.LimitError, match=r"write `n: min\(n \+ r, N\)`"):
        again_on_a_six({"set": {"n": "n + r"}}, {}, "n >= 8").odds(max_states=2000)
    assert again_on_a_six({"set": {"n": "min(n + r, 8)"}}, {}, "n >= 8").odds().outcomes["hit"] == Fraction(
        5, 36
    )


@pytest.mark.parametrize(
    ("change", "measure", "value", "at_least"),
    [
        ("n + 1", "2 * n + 1", "5", Fraction(1, 6)),
        ("n - 1", "n", "-2", Fraction(35, 36)),
        ("n - 1", "-n", "2", Fraction(1, 6)),
    ],
)
def test_at_least_is_exact_for_a_multiple_of_a_counter_that_goes_one_way(change, measure, value, at_least):
    assert (
        again_on_a_six({"set": {"n": change}}, {}).odds(measures=[measure]).measures[measure].at_least[value]
        == at_least
    )


def test_what_fits_the_limit_is_listed():
    found = again_on_a_six({"set": {"n": "n + r"}}, {}).odds(measures=["n"], max_states=5).measures["n"]
    assert found.values["1"] == Fraction(1, 6)
    assert found.has_large_rest
