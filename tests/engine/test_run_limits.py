"""Runs that would never end, or take too long."""

import pytest
from helpers import load_data, played
from one_action import DOG, END, PETS, doing

import trampel
from trampel.engine import limits


def counter(last):
    count = {"question": "Q", "do": [{"set": {"n": "n + 1"}}], "if": f"n < {last}", "yes": "a", "no": "end"}
    return load_data({"a": count} | END, vars={"n": {"type": "int", "default": 0}})


@pytest.mark.parametrize("steps", [10, 200])
def test_a_run_may_pass_as_many_nodes_as_the_limit_says(monkeypatch, steps):
    monkeypatch.setattr(limits, "STEPS", steps)
    assert counter(steps).start().outcome == "end"
    with pytest.raises(trampel.LimitError, match=f"after {steps} steps"):
        counter(steps + 1).start()


def test_a_long_way_into_a_loop_does_not_hide_it():
    spin = {"action": "Spin", "do": [{"set": {"n": "n + 1 if n < 307 else 300"}}], "next": "test"}
    nodes = {
        "spin": spin,
        "test": {"number": "7", "question": "Q", "if": "n < 0", "yes": "end", "no": "spin"},
    }
    with pytest.raises(trampel.RunError, match="for ever"):
        load_data(nodes | END, vars={"n": {"type": "int", "default": 0}}).start()


def test_work_is_counted_between_two_requests(monkeypatch):
    monkeypatch.setattr(limits, "WORK", 1000)
    rounds = {"for_each": "[1, 2, 3, 4, 5, 6, 7, 8, 9]", "as": "i", "do": [{"set": {"n": "i"}}]}
    sections = {"vars": {"n": {"type": "int"}}}
    assert played(doing(rounds, {"roll": "d6"}, rounds, **sections), answers=[1]).outcome == "end"
    with pytest.raises(trampel.LimitError, match="too much work"):
        doing(rounds, rounds, **sections).start()
    heavy = "before(sum(range(150)))"
    assert doing().odds(measures=[heavy]).measures[heavy].mean == sum(range(150))
    with pytest.raises(trampel.RunError, match="too much work"):
        doing().odds(measures=[f"{heavy} + {heavy}"])


def test_a_search_of_records_does_not_look_past_a_limit():
    flow = doing(
        {"set": {"n": "1 if any(p.id == 'b' or len(range(99999)) > p.friend.count for p in pets) else 0"}},
        state=PETS,
        vars={"n": {"type": "int"}},
    )
    with pytest.raises(trampel.LimitError):
        flow.start({"pets": [DOG | {"id": "a"}, DOG | {"id": "b"}]})
