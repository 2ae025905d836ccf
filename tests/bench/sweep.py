"""A sweep of 100 cells against 100 calls of `odds`, all in one process unless it says otherwise."""

from functools import partial
from itertools import product

from timing import interleaved, line, times

import trampel
from trampel.engine.api.tools import cores

FIELD = "elefant-gegen-krieger"


def risk_one_by_one(flow):
    return [
        flow.odds({"attackers": one, "defenders": other}) for one, other in product(range(1, 11), repeat=2)
    ]


def elephants_one_by_one(flow):
    settings = [{"kill_base": one, "stand_base": other} for one, other in product(range(6, 16), repeat=2)]
    return [flow.odds(FIELD, layer) for layer in settings]


def compare(name, one_by_one, sweep):
    assert [cell.odds for cell in sweep().cells] == one_by_one()
    contenders = {"calls": one_by_one, "sweep": sweep, "workers": partial(sweep, workers=cores())}
    times(found := interleaved(contenders, 3))
    line(f"{name}: calls / sweep", found["calls"] / found["sweep"])
    line(f"{name}: calls / sweep with {cores()} workers", found["calls"] / found["workers"])


def run():
    risk = trampel.load("risk")
    vary = {"attackers": "1..10", "defenders": "1..10"}
    compare("Risk", partial(risk_one_by_one, risk), partial(risk.sweep, vary))
    elephant = trampel.load("elefant-trampeln")
    vary = {"kill_base": "6..15", "stand_base": "6..15"}
    compare("Elephants", partial(elephants_one_by_one, elephant), partial(elephant.sweep, vary, FIELD))
