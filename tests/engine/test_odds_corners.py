"""The limits of the odds, their next pick and their errors."""

from fractions import Fraction
from itertools import count
from types import SimpleNamespace

import pytest
from helpers import cli, cli_json, load
from one_action import doing

import trampel
from trampel.engine import limits
from trampel.engine.analysis import budget


def test_odds_may_reach_their_limit_on_positions_and_stop_at_their_time():
    flow = doing({"roll": "d5", "as": "r"}, {"set": {"n": "r"}}, state={"n": {"type": "int", "default": 0}})
    assert flow.odds(max_states=6).positions == 6
    with pytest.raises(trampel.LimitError):
        flow.odds(max_states=5)
    with pytest.raises(trampel.LimitError, match="longer than -1 s"):
        flow.odds(max_seconds=-1)
    assert flow.odds(max_seconds=600).positions == 6


def test_many_ways_between_few_positions_count_against_the_limit():
    def pick_among(number):
        return doing({"pick": f"range({number})", "by": "'ann'", "as": "n"}).odds(max_states=2)

    assert pick_among(40).positions == 2
    with pytest.raises(trampel.LimitError):
        pick_among(41)


def test_a_roll_with_too_many_results_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "ROLL_RESULTS", 66)
    assert doing({"roll": "2d11", "dice_as": "d"}).odds().positions == 2
    with pytest.raises(trampel.LimitError, match="`hits_from` or `score`"):
        doing({"roll": "2d12", "dice_as": "d"}).odds()


def test_rolls_that_come_to_the_same_are_one_position():
    steps = [{"roll": "d6", "as": "a"}, {"roll": "d6", "as": "b"}, {"set": {"n": "1"}, "if": "a > b"}]
    found = doing(*steps, state={"n": {"type": "int", "default": 0}}).odds(measures=["n"])
    assert (found.positions, found.measures["n"].mean) == (3, Fraction(5, 12))


def test_the_next_pick_is_named_only_if_it_is_the_same_after_any_roll():
    pick = {"pick": "[1, 2, 3]", "by": "'ann'", "as": "p"}
    sections = {"state": {"n": {"type": "int", "default": 0}}}
    same = doing({"roll": "d2"}, pick, {"set": {"n": "min(p, 2)"}}, **sections).odds(best="n").best
    assert (same.options, same.best) == ({"1": 1, "2": 2, "3": 2}, ["2", "3"])
    varying = doing({"roll": "d2", "as": "r"}, pick, {"set": {"n": "p * r"}}, **sections).odds(best="n").best
    assert (varying.pick, varying.value) == (None, Fraction(9, 2))


@pytest.mark.parametrize(
    ("question", "words", "line"),
    [("by: \"'ann'\"", "picks could keep", 5), ("do: [{roll: d2, as: r}], if: r > 0", "can go on", 4)],
)
def test_where_there_is_no_best_play_the_place_is_named(question, words, line):
    nodes = (
        "  a: {action: A, do: [{roll: d2}], next: b}\n"
        f"  b: {{question: Q, {question}, yes: b, no: c}}\n"
        "  c: {end: E}"
    )
    with pytest.raises(trampel.InputError, match=words) as caught:
        load(f"format: 1\nstart: a\nnodes:\n{nodes}").odds(best="1")
    assert caught.value.findings[0].line == line


def test_an_error_in_the_odds_names_all_answers_that_lead_to_it():
    steps = [{"roll": "d2"}, {"draw": "['x', 'y']", "as": "w"}, {"roll": "2d2", "dice_as": "d"}]
    flow = doing(
        *steps, {"set": {"n": "1 // (0 if w == 'y' and d == [2, 1] else 1)"}}, vars={"n": {"type": "int"}}
    )
    with pytest.raises(trampel.RunError, match=r"after the answers 2,y,2\+1 "):
        flow.odds(answers=[2])


def test_answers_of_several_rolls_in_a_row_are_named_in_their_order():
    steps = [{"roll": "d3", "as": "a"}, {"roll": "d3", "as": "b"}]
    flow = doing(*steps, {"set": {"n": "1 // (0 if a == 1 and b == 3 else 1)"}}, vars={"n": {"type": "int"}})
    with pytest.raises(trampel.RunError, match=r"after the answers 1,3 "):
        flow.odds()


def test_time_runs_out_while_positions_are_still_being_found():
    flow = doing({"roll": "d5", "as": "r"}, {"set": {"n": "r"}}, state={"n": {"type": "int", "default": 0}})
    with pytest.raises(trampel.LimitError, match="longer than"):
        flow.odds(max_states=1, max_seconds=-1)


def test_the_time_limit_is_checked_inside_one_roll(monkeypatch):
    clock = iter(range(1000))
    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    steps = [{"roll": "20d6", "dice_as": "d"}, {"set": {"n": "max(d)"}}]
    flow = doing(*steps, state={"n": {"type": "int", "default": 0}})
    with pytest.raises(trampel.LimitError, match="longer than"):
        flow.odds(max_seconds=100)


def test_in_a_sweep_each_cell_has_its_own_time(monkeypatch):
    clock = count()
    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    steps = [{"roll": "d6", "count": "n", "dice_as": "d"}, {"set": {"n": "max(d)"}}]
    doing(*steps, state={"n": {"type": "int", "default": 0}})
    cells = cli_json("odds", "flow.json", "--vary", "n=1,20,2", "--max-seconds", 100)
    assert ["error" in cell for cell in cells] == [False, True, False]
    refused = cli("odds", "flow.json", "--with", "n=20", "--max-seconds", 100, "--lang", "de")
    assert "länger als 100 s" in refused.stderr
    assert "--max-seconds" in refused.stderr
