"""Numbers that grow for ever while something depends on them."""

from fractions import Fraction

import pytest
from helpers import load_data

import trampel


def adding_up(change="total + die", again="die == 6", test="total >= 8", steps=(), **declared):
    nodes = {
        "roll": {
            "question": "Again?",
            "do": [{"roll": "d6", "as": "die"}, {"set": {"total": change}}, *steps],
        }
        | {"if": again, "yes": "roll", "no": "test"},
        "test": {"question": "Enough?", "if": test, "yes": "hit", "no": "miss"},
        "hit": {"end": "Hit"},
        "miss": {"end": "Miss"},
    }
    number = {"type": "int", "default": 0}
    return load_data(nodes, vars={"total": number | declared, "other": number})


def refusal(flow, **options):
    """Its words, and the most positions that were reported on the way."""
    totals = [0]
    with pytest.raises(trampel.LimitError) as caught:
        flow.odds(progress=lambda done, total: totals.append(total), **options)
    return str(caught.value), max(totals)


@pytest.mark.parametrize(
    ("flow", "advice"),
    [
        ({}, "total: min(total + die, N)"),
        ({"min": 0}, "total: min(total + die, N)"),
        ({"change": "total - die", "test": "total < -8"}, "total: max(total - die, N)"),
        ({"test": "total % 2 == 0"}, "total: min(total + die, N)"),
        ({"test": "total > other", "steps": [{"set": {"other": "other + 1"}}]}, "total: min(total + die, N)"),
    ],
)
def test_it_is_refused_long_before_the_limit(flow, advice):
    words, positions = refusal(adding_up(**flow))
    assert "never end" in words
    assert advice in words
    assert positions < 300


def test_the_advice_works():
    assert adding_up("min(total + die, 8)").odds().outcomes["hit"] == Fraction(5, 36)


@pytest.mark.slow
@pytest.mark.parametrize(
    "flow",
    [
        {"again": "die == 6 and total < 3000"},
        {"change": "min(total + die, 3000)"},
        {"change": "(total + die) % 3001"},
        {"again": "die == 6 and other < 3000", "steps": [{"set": {"other": "total"}}]},
        {"again": "die == 6 and other < 500", "steps": [{"set": {"other": "other + 1"}}]},
    ],
)
def test_a_long_loop_that_has_an_end_gets_its_odds(flow):
    assert adding_up(**flow).odds().positions > 400


@pytest.mark.parametrize("flow", [{"max": 3000}, {"change": "total - die", "min": -3000}])
def test_a_declared_bound_is_met_as_an_error(flow):
    with pytest.raises(trampel.RunError) as caught:
        adding_up(**flow).odds()
    assert caught.value.id == "out-of-range"


def test_without_a_proof_the_refusal_claims_no_more_than_it_has_seen():
    words, _ = refusal(adding_up(again="die == 6 and total < 1000000"), max_states=600)
    assert "`total` alone has taken" in words
    assert "never end" not in words
