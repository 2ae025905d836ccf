"""Exact odds of a Risk battle of ten against ten: trampel and icepool."""

from fractions import Fraction
from functools import cache

import icepool
from timing import interleaved, line, times

import trampel


def losses(attack, defence):
    """The die of one round: how many armies each side loses."""

    def compare(ours, theirs):
        hits = [a > d for a, d in zip(reversed(ours), reversed(theirs), strict=False)]
        return hits.count(False), hits.count(True)

    return icepool.map(compare, icepool.d6.pool(attack).expand(), icepool.d6.pool(defence).expand())


def with_icepool(round_die):
    def fight(attackers, defenders):
        if not attackers or not defenders:
            return attackers, defenders
        return round_die(min(attackers, 3), min(defenders, 2)).map(
            lambda a, d: (attackers - a, defenders - d)
        )

    end = icepool.Die([(10, 10)]).map(fight, repeat="inf")
    return Fraction(end.map(lambda _, defenders: defenders == 0).probability(True))


def run():
    flow = trampel.load("risk")
    # Neither trampel nor the cached icepool keeps its rounds from one call to the next.
    contenders = {
        "trampel": lambda: flow.odds({"attackers": 10, "defenders": 10}).outcomes["conquered"],
        "icepool": lambda: with_icepool(losses),
        "icepool cached": lambda: with_icepool(cache(losses)),
    }
    assert len({work() for work in contenders.values()}) == 1, "they disagree"
    times(found := interleaved(contenders, 21))
    ratio = found["icepool"] / found["trampel"]
    line("icepool / trampel", ratio, "above 1", ratio > 1)
    line("icepool with its round cached / trampel", found["icepool cached"] / found["trampel"])
