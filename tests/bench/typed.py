"""A bundled state as people type it, against the same with canonical names and one record an entry."""

from functools import partial

import yaml
from timing import interleaved, line, times

import trampel
from trampel.packs import FINDER

IN_GERMAN = """
Spieler: Rot
Figuren:
  - {Kennung: e1, Art: Elefant, Besitzer: Rot, zieht ein: ja}
  - {Art: Krieger, Besitzer: Rot, reitet: e1, Anzahl: 2}
  - {Art: Krieger, Besitzer: Blau, Anzahl: 3}
  - {Art: Bogen, Besitzer: Blau}
"""


def one_by_one(state):
    figures = []
    for entry in state["figures"]:
        fields = {name: value for name, value in entry.items() if name != "count"}
        figures += [dict(fields) for _ in range(entry.get("count", 1))]
    return state | {"figures": figures}


def run():
    flow = trampel.load("elefant-trampeln")
    bundled = yaml.safe_load(FINDER.locate("elefant-gegen-krieger", state=True).read_bytes())
    states = {"canonical": one_by_one(bundled), "with count": bundled, "in German": yaml.safe_load(IN_GERMAN)}
    for state in states.values():
        assert flow.start(state).state == flow.start(bundled).state
    times(found := interleaved({name: partial(flow.start, state) for name, state in states.items()}, 41))
    for name in ("with count", "in German"):
        ratio = found[name] / found["canonical"]
        line(f"{name} / canonical", ratio)
