"""The odds of our own example games, against arithmetic that uses nothing of trampel."""

from collections import Counter
from fractions import Fraction
from math import comb

import pytest

import trampel


def falls_per_archer(hits_from):
    """The chances that one archer fells no target, one or two."""
    hit = Fraction(7 - hits_from, 6) * Fraction(7, 6)
    one_wound = hit * Fraction(2, 6)
    two_wounds = hit * Fraction(1, 6)
    through = Fraction(4, 6)
    one = one_wound * through + two_wounds * 2 * through * (1 - through)
    two = two_wounds * through**2
    return [1 - one - two, one, two]


@pytest.mark.parametrize(
    ("archers", "targets", "distance", "hits_from"), [(6, 3, "near", 3), (4, 8, "far", 5), (1, 1, "near", 3)]
)
def test_a_volley_is_the_sum_of_its_archers(archers, targets, distance, hits_from):
    fallen = {0: Fraction(1)}
    for _ in range(archers):
        onward = Counter()
        for so_far, chance in fallen.items():
            for more, share in enumerate(falls_per_archer(hits_from)):
                onward[min(so_far + more, targets)] += chance * share
        fallen = onward
    odds = trampel.load("volley-of-arrows").odds(
        {"archers": archers, "targets": targets, "distance": distance}
    )
    assert odds.measures["fallen"].values == {str(number): chance for number, chance in fallen.items()}
    assert odds.outcomes["wiped_out"] == fallen[targets]


@pytest.mark.parametrize(
    ("attack", "sixths"),
    [
        (2, {"destroyed": 3, "repelled": 2, "crossed": 1}),
        (5, {"destroyed": 1, "repelled": 3, "crossed": 2}),
        (6, {"repelled": 2, "crossed": 3, "overrun": 1}),
        (11, {"repelled": 1, "crossed": 3, "overrun": 2}),
        (30, {"crossed": 2, "overrun": 4}),
    ],
)
def test_an_assault_has_the_odds_of_its_column(attack, sixths):
    odds = trampel.load("river-assault").odds({"attack": attack, "defence": 3})
    assert odds.outcomes == {outcome: Fraction(count, 6) for outcome, count in sixths.items()}


def test_the_omens_are_three_of_twelve_cards():
    hands = comb(12, 3)
    blessing = Fraction(comb(5, 3) + comb(5, 2) * 4, hands)
    doom = Fraction(comb(3, 3) + comb(3, 2) * 9, hands)
    expected = {"blessing": blessing, "doom": doom, "silence": 1 - blessing - doom}
    assert trampel.load("omen-cards").odds().outcomes == expected
