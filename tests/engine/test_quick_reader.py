"""The compiled reader of states against the careful one."""

import random

import pytest

import trampel
from trampel.engine.checking.inputs.states import read_state
from trampel.engine.compiling.state_reader import UNSURE, compile_state_reader
from trampel.engine.compiling.value_cache import with_declared_keys
from trampel.engine.model.declarations import ROSTER
from trampel.engine.running.initial_memory import initial_memory_of

ODD = [None, True, 1, -1, 21, 2**70, 1.0, 1.5, "1", "Rot", "Krieger", "", "a,b", [], ["rot"], {}]
#: Each key with the chance that it is given, and its usual values.
ENTRY = {
    "kind": (0.95, ["warrior", "elephant", "Krieger"]),
    "Art": (0.05, ["horse"]),
    "owner": (1, ["rot", "blau", "Jörg  M.", "Gelb"]),
    "id": (0.3, ["a", "b", "c"]),
    "rides": (0.2, ["a"]),
    "gp": (0.3, [0, 1, 20, "3"]),
    "moving": (0.3, [True, False]),
    "gelähmt": (0.2, ["ja", False]),
    "count": (0.2, [0, 1, 3]),
    "Anzahl": (0.1, [2, 600]),
    "xx": (0.02, [2]),
}
STATE = {
    "player": (0.95, ["rot", "Gelb"]),
    "Tempo": (0.3, [3]),
    "order": (0.3, [["rot", "blau"], ["Gelb"], "Gelb, rot"]),
    "in_tower": (0.2, [False]),
}


def random_mapping(rng, keys):
    given = {key: values for key, (chance, values) in keys.items() if rng.random() < chance}
    return {key: rng.choice(values if rng.random() < 0.96 else ODD) for key, values in given.items()}


def in_full(memory):
    roster = memory[ROSTER]
    return repr([*memory[:ROSTER], roster.homes, roster.given_ids, roster.first_rows, *memory[ROSTER + 1 :]])


@pytest.mark.slow
def test_they_never_differ():
    builder = trampel.load("elefant-trampeln")._procedure.builder
    rules = builder.program.rules
    quick = compile_state_reader(builder.program, builder.needed)
    rng = random.Random(1)
    accepted = []
    for _ in range(4000):
        figures = [random_mapping(rng, ENTRY) for _ in range(rng.randint(0, 3))]
        state = random_mapping(rng, STATE) | {"figures": figures}
        try:
            found = quick(with_declared_keys(state, rules))
        except UNSURE:
            continue
        if found:
            accepted.append(state)
            careful = initial_memory_of(
                builder.program, read_state(state, rules.state_declarations, builder.needed)
            )
            memory, spellings = found
            assert (in_full(memory), spellings) == (in_full(careful.memory), careful.spellings), state
    entries = [entry for state in accepted for entry in state["figures"]]
    assert any("rides" in entry and entry.get("count") == 3 for entry in entries)
    for typed in ("Anzahl", "Jörg", "Krieger", "'ja'", "Tempo", "Gelb, rot"):
        assert typed in repr(accepted)
