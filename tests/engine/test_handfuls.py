"""Several records that are drawn by lot at once."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from helpers import load_data

import trampel


def dealing(size, condition="true", **hand):
    nodes = {
        "deal": {"question": "Good?", "do": [{"move": "deck", "to": "hand", "by_lot": True, "count": size}]}
        | {"if": condition, "yes": "good", "no": "bad"},
        "good": {"end": "Good"},
        "bad": {"end": "Bad"},
    }
    deck = {"type": "list", "fields": {"points": {"type": "int"}}}
    return load_data(
        nodes, state={"deck": deck, "hand": {"type": "list", "fields": "deck", "default": []} | hand}
    )


def deck_of(cards):
    return {"deck": [{"points": points} for points in cards]}


@pytest.mark.parametrize("seed", range(25))
def test_the_odds_are_those_of_all_combinations(seed):
    rng = random.Random(seed)
    cards = rng.choices([0, 1, 10, 100], k=rng.randint(2, 9))
    size = rng.randint(2, 7)
    hands = Counter(map(sum, combinations(cards, min(size, len(cards)))))
    found = dealing(size).odds(deck_of(cards), measures=["sum(hand.points)"]).measures["sum(hand.points)"]
    assert found.values == {str(points): Fraction(count, hands.total()) for points, count in hands.items()}


def test_a_hand_at_bridge_costs_its_distinct_sums():
    odds = dealing(13).odds(deck_of([1, 2, 3, 4] * 4 + [0] * 36), measures=["sum(hand.points)"])
    assert (odds.positions, odds.measures["sum(hand.points)"].mean) == (39, 10)


def test_an_order_that_is_read_is_followed():
    odds = dealing(2, "hand[0].points < hand[1].points").odds(deck_of([1, 2, 3]))
    assert odds.outcomes["good"] == Fraction(1, 2)


def test_a_hand_that_gets_too_full_is_an_error():
    with pytest.raises(trampel.RunError):
        dealing(4, max=2).odds(deck_of([0, 0, 1, 1, 2]))


@pytest.mark.parametrize("measure", ["sum(hand.points)", "max(hand.points)"])
def test_one_way_to_a_hand_that_is_too_full_is_enough(measure):
    with pytest.raises(trampel.RunError, match="past its max of 12"):
        dealing(13, max=12).odds(deck_of(range(52)), measures=[measure], max_states=20)


def test_a_hand_that_is_just_full_is_no_error():
    assert dealing(4, max=3).odds(deck_of([0, 1, 2])).outcomes == {"good": 1}


def test_far_too_many_hands_are_refused_before_any_is_dealt():
    with pytest.raises(trampel.LimitError, match="too many different hands"):
        dealing(3).odds(deck_of(range(1000)), measures=["max(hand.points)"])


def test_far_too_many_sums_are_refused():
    with pytest.raises(trampel.LimitError):
        dealing(20).odds(
            deck_of(2**power for power in range(40)), measures=["sum(hand.points)"], max_states=999
        )
