"""A quick share of `python tests/support/agreement.py`, and the plain way itself on flows solved by hand."""

import random
import re
from fractions import Fraction

import pytest
from agreement import CHECKS, check_seed
from helpers import load_data
from plain_way import NEVER, Graph
from random_flows import FEATURES, box_scope
from stepping import PlainFlow

from trampel.engine.builtins import BUILTINS

SHARE = 10
ENDS = {"won": {"end": "Won"}, "lost": {"end": "Lost"}}
MEN = {"men": {"type": "list", "fields": {"boss": {"type": "bool", "default": False}}}}


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 100, SHARE))
def test_random_flows_agree_with_the_plain_way(first, tmp_path):
    verdicts = [check_seed(seed, tmp_path) for seed in range(first, first + SHARE)]
    assert [str(found) for verdict in verdicts for found in verdict.disagreements] == []
    assert sum(verdict.checked == list(CHECKS) for verdict in verdicts) > SHARE / 2


def test_random_expressions_call_every_built_in_function():
    """Goes by name, so one overload stands for all."""
    scope = box_scope(random.Random(0), frozenset(FEATURES)).adding(figures="it")
    writers = [scope.number, scope.condition, scope.figure_list, scope.number_list]
    written = " ".join(write() for write in writers for _ in range(1000))
    missing = {function.name for function in BUILTINS} - set(re.findall(r"(\w+)\(", written))
    assert missing == set(), "add a pattern to tests/support/random_expressions.py"


def plain_graph(nodes, state=None, **sections):
    flow = load_data(nodes | ENDS, state=MEN if state else {}, **sections)
    return Graph(PlainFlow(flow), state or {})


def outcomes(graph):
    return graph.futures(lambda end: graph.stepper.outcome(end.position))[graph.start]


def test_the_plain_way_solves_a_loop_exactly():
    cases = [
        {"question": "Seven?", "if": "total == 7", "next": "lost"},
        {"question": "Four?", "if": "total == 4", "next": "won"},
    ]
    graph = plain_graph(
        {"roll": {"do": [{"roll": "2d6", "as": "total"}], "cases": cases, "otherwise": "roll"}}
    )
    assert outcomes(graph) == {"won": Fraction(1, 3), "lost": Fraction(2, 3)}
    assert sum(graph.endings(graph.start).values()) == 1
    assert not graph.can_stall()


def test_the_plain_way_counts_a_run_that_is_stuck_as_never_ending():
    roll = [{"roll": "d3", "as": "total"}]
    graph = plain_graph(
        {
            "first": {"question": "One?", "do": roll, "if": "total == 1", "yes": "won", "no": "stuck"},
            "stuck": {"question": "Four?", "do": roll, "if": "total + 1 > 4", "yes": "lost", "no": "stuck"},
        }
    )
    assert outcomes(graph) == {"won": Fraction(1, 3), NEVER: Fraction(2, 3)}
    assert graph.can_stall()


def test_the_plain_way_tells_twins_apart_by_their_place_in_a_for_each():
    fell = {"remove": "o for o in men if o != m", "by_lot": True, "count": "1", "if": "m in men"}
    volley = {
        "question": "Does a boss live?",
        "do": [{"for_each": "men", "as": "m", "do": [fell]}],
        "if": "any(m.boss for m in men)",
        "yes": "won",
        "no": "lost",
    }
    men = [{"boss": True}, {"boss": True}, {}, {"boss": True}]
    assert outcomes(plain_graph({"volley": volley}, {"men": men}))["won"] == Fraction(5, 6)
