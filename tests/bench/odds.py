"""Exact odds of twelve problems: trampel and icepool."""

from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import icepool
from timing import interleaved, line, times

import trampel
from trampel.engine.dice.distributions import forget_rolls

PROBLEMS = Path(__file__).with_name("problems")


def die(sides):
    """A new one, as icepool's own keep what has been worked out for them."""
    return icepool.Die(range(1, sides + 1))


def hit_die():
    return die(6).reroll([1], depth=1) >= 5


def damage_of_one_attack():
    d6 = die(6)
    hit = d6.reroll([1], depth=1).map({1: 0, 2: 0, 3: 1, 4: 1, 5: 1, 6: 2})
    return hit @ ((d6 >= 4) @ ((d6 < 4) @ die(3)))


def sums(number, one_die):
    """icepool has two ways to add dice up."""
    return [lambda: number @ one_die(), lambda: one_die().pool(number).sum()]


def yahtzee():
    d6 = die(6)

    @cache
    def roll(kept):
        return (d6.pool(5 - kept) + [1] * kept).largest_count()

    return icepool.Die([0]).map(roll, star=False, repeat=3)


def craps():
    two = 2 @ die(6)

    def first_roll(total):
        if total in (7, 11, 2, 3, 12):
            return total in (7, 11)
        return two.reroll(lambda later: later not in (total, 7), depth="inf") == total

    return two.map(first_roll)


def risk():
    d6 = die(6)

    @cache
    def losses(attack, defence):
        pairs = min(attack, defence)
        ours = d6.pool(attack).highest(pairs)
        won = ours.sort_pair(">", d6.pool(defence).highest(pairs), extra="drop").size()
        return won.map(lambda hits: (pairs - hits, hits))

    def fight(attackers, defenders):
        if not attackers or not defenders:
            return attackers, defenders
        round = losses(min(attackers, 3), min(defenders, 2))
        return round.map(lambda ours, theirs: (attackers - ours, defenders - theirs))

    return icepool.Die([(10, 10)]).map(fight, repeat="inf").map(lambda _, defenders: defenders == 0)


def is_enough(hits, sixes):
    return hits >= 15 and sixes >= 5


def two_scores_as_vectors():
    scores = die(6).map(lambda face: icepool.Vector([int(face >= 4), int(face == 6)]))
    return (30 @ scores).map(is_enough, star=True)


def two_scores_of_a_pool():
    @icepool.multiset_function
    def scores(dice):
        return dice.keep_outcomes([1, 2]).size(), dice.keep_outcomes([2]).size()

    return scores(icepool.Die([0, 0, 0, 1, 1, 2]).pool(30)).map(is_enough, star=True)


def two_scores_as_digits():
    """The hits are the hundreds of one number, and the sixes are the rest."""
    return (30 @ icepool.Die([0, 0, 0, 100, 100, 101])).map(lambda total: is_enough(*divmod(total, 100)))


def sixes_among_the_hits():
    is_a_six = die(3) == 3
    return (30 @ (die(6) >= 4)).map(lambda hits: (hits @ is_a_six).map(partial(is_enough, hits)))


def roll_and_keep():
    return die(10).explode(depth=9)


class Contest(NamedTuple):
    #: The quickest of them counts.
    ways_of_icepool: list
    flow: str | Path
    state: dict | None = None
    measure: str = "answer"


BRIDGE = {4: 4, 3: 4, 2: 4, 1: 4, 0: 36}
POKER = {1: 4, 0: 48}


def dealing(cards, hand):
    deck = [{"points": points, "count": count} for points, count in cards.items()]
    ways = [lambda: icepool.Deck(cards).deal(hand).sum()]
    return Contest(ways, PROBLEMS / "deck.yaml", {"deck": deck, "size": hand})


CONTESTS = {
    "hits of 30d6": Contest(sums(30, hit_die), PROBLEMS / "hits.yaml"),
    "sum of 20d6": Contest(sums(20, lambda: die(6)), PROBLEMS / "sum.yaml"),
    "highest 5 of 10d10": Contest([lambda: die(10).highest(10, 5)], PROBLEMS / "keep-highest.yaml"),
    "5d6, exploding": Contest(sums(5, lambda: die(6).explode(depth=9)), PROBLEMS / "exploding.yaml"),
    "20 attacks": Contest([lambda: 20 @ damage_of_one_attack()], PROBLEMS / "attack-sequence.yaml"),
    "Yahtzee": Contest([yahtzee], PROBLEMS / "yahtzee.yaml"),
    "aces in five cards": dealing(POKER, 5),
    "points of a hand at bridge": dealing(BRIDGE, 13),
    "craps": Contest([craps], "craps", measure="outcome == 'win'"),
    "Risk, 10 against 10": Contest(
        [risk], "risk", {"attackers": 10, "defenders": 10}, "outcome == 'conquered'"
    ),
}
#: These are not part of the geometric mean.
FURTHER_CONTESTS = {
    "two scores of 30d6": Contest(
        [two_scores_as_vectors, two_scores_of_a_pool, two_scores_as_digits, sixes_among_the_hits],
        PROBLEMS / "two-scores.yaml",
    ),
    "6d10!kh3": Contest(
        [lambda: roll_and_keep().highest(6, 3), lambda: roll_and_keep().pool(6).highest(3).sum()],
        PROBLEMS / "roll-and-keep.yaml",
    ),
}
#: They are shared by all calls, and remember what they have worked out.
EVALUATORS = [
    value for value in vars(icepool.evaluator).values() if isinstance(value, icepool.MultisetEvaluator)
]


def with_icepool(work):
    icepool.Pool.clear_cache()
    for evaluator in EVALUATORS:
        vars(evaluator).pop("_cache", None)
    found = work()
    return {outcome: Fraction(ways, found.denominator()) for outcome, ways in found.items() if ways}


def with_trampel(flow, state, measure):
    forget_rolls()
    return flow.odds(state, measures=[] if measure == "answer" else [measure]).measures[measure].values


def ratio_for(name, contest):
    ours = partial(with_trampel, trampel.load(contest.flow), contest.state, contest.measure)
    theirs = {
        f"icepool {number}": partial(with_icepool, work)
        for number, work in enumerate(contest.ways_of_icepool, 1)
    }
    for work in theirs.values():
        expected = {str(value).lower(): chance for value, chance in work().items()}
        assert ours() == expected, f"they disagree on {name}"
    times(found := interleaved({"trampel": ours, **theirs}, 21))
    return min(found[way] for way in theirs) / found["trampel"]


def run():
    ratios = []
    for name, contest in CONTESTS.items():
        ratios.append(ratio_for(name, contest))
        line(f"{name}: icepool / trampel", ratios[-1])
    line("geometric mean", geometric_mean(ratios))
    for name, contest in FURTHER_CONTESTS.items():
        line(f"{name}: icepool / trampel", ratio_for(name, contest))
