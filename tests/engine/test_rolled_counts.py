"""Rolls whose number of dice is itself rolled, against the plain way."""

import pytest
from helpers import load_data, played
from plain_way import Graph
from stepping import PlainFlow

import trampel

LATER_ROLLS = [
    {"roll": "d2"},
    {"roll": "d3", "hits_from": "2"},
    {"roll": "d2", "reroll": "[1]"},
    {"roll": "d2", "score": "3 * die"},
    {"roll": "d3", "score": "die - 2"},
    {"roll": "d2+1"},
    {"roll": "d2 if first > 1 else d3"},
]


def chain(later, last_step):
    steps = [
        {"roll": "d4", "score": "die - 1", "as": "first"},
        later | {"count": "first", "as": "n"},
        *last_step,
    ]
    nodes = {"roll": {"action": "Roll", "do": steps, "next": "end"}, "end": {"end": "End"}}
    return load_data(nodes, vars={"n": {"type": "int", "default": 0}})


@pytest.mark.parametrize("later", LATER_ROLLS)
def test_the_totals_agree(later):
    flow = chain(later, [])
    graph = Graph(PlainFlow(flow), {})
    expected = graph.futures(lambda end: str(graph.stepper.measure("n", end.position)))[graph.start]
    assert flow.odds(measures=["n"]).measures["n"].values == expected


@pytest.mark.parametrize("total", range(1, 7))
def test_the_answers_that_lead_to_an_error_can_be_played(total):
    flow = chain({"roll": "d2"}, [{"set": {"n": f"1 // (n - {total})"}}])
    with pytest.raises(trampel.RunError) as caught:
        flow.odds()
    answers = dict(caught.value.findings[0].content.arguments)["answers"].split(",")
    with pytest.raises(trampel.RunError):
        played(flow, None, answers)
