"""The section `afterwards`."""

import random

import pytest
from generators import MOVERS, legal_field
from helpers import ELEPHANT, field, figure, load, marked, played, write

import trampel
from trampel.engine.api import next_states

CAMP = """
    format: 1
    state:
      gold: {type: int, default: 3, min: 0}
    start: done
    nodes:
      done: {end: Done}
    afterwards:
      pay:
        label: Pay
        do:
          - %s
"""


def states(run):
    return {way.id: way.state for way in next_states(run)}


def test_a_move_that_is_not_possible_has_not_happened():
    rider = figure("warrior", "rot", rides="e1")
    run = trampel.load("elefant-trampeln").start(field(ELEPHANT, rider, figure("tortoise")))
    assert "Afterwards:\n  The move does not happen; whoever was moving in stays outside." in run.text()
    assert "moving in)" not in run.text()
    assert states(run) == {"no-move": field(figure("tortoise"))}
    assert len(run.state["figures"]) == 3


def test_movers_stay_or_move_on_and_names_keep_their_spelling():
    start = field(ELEPHANT, figure("warrior", "Jörg Müller", count=3))
    run = played(trampel.load("elefant-trampeln"), start, [3])
    survivors = [figure("warrior", "Jörg Müller")] * 2
    assert states(run) == {
        "movers-stay": field(figure("elephant", "rot", id="e1"), *survivors),
        "movers-leave": field(*survivors),
    }


def test_after_a_whole_move_nobody_is_outside():
    for seed in range(10):
        run = trampel.load("quadriga-zug").start("quadriga-gegen-krieger")
        run.auto(seed)
        assert all(state.keys() == {"player", "speed", "figures"} for state in states(run).values())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_no_mover_and_no_loss_goes_on(seed):
    rng = random.Random(seed)
    chart = rng.choice(list(MOVERS))
    run = trampel.load(chart).start(legal_field(rng, chart))
    run.auto(rng)
    for state in states(run).values():
        assert not any(record.get("moving") for record in state["figures"])
        assert len(state["figures"]) <= len(run.state["figures"])


def test_without_the_section_the_state_goes_on_as_it_is():
    run = played(trampel.load("volley-of-arrows"), None, [1, 1, 0])
    assert states(run) == {"": {"targets": 2}}


@pytest.mark.parametrize("step", ["{§roll: d6, as: n}", "{§draw: [1, 2], as: n}", "call: §other"])
def test_its_steps_ask_nobody(step):
    text, line, column = marked(CAMP % step)
    (error,) = [found for found in trampel.validate(write("camp.yaml", text)) if found.severity == "error"]
    assert (error.line, error.column) == (line, column)
    assert "may not roll, pick or call" in error.message


def test_a_step_that_fails_leaves_the_ruling_alone():
    run = load(CAMP % "set: {gold: gold - 5}").start()
    assert run.state["gold"] == 3
    (way,) = next_states(run)
    assert (way.state, "-2" in way.label) == ({}, True)


def test_diff_names_a_changed_entry():
    old = load(CAMP % "set: {gold: 1}", "old.yaml")
    changes = trampel.diff(old, load(CAMP % "set: {gold: 2}", "new.yaml")).as_dict()["changes"]
    assert ("afterwards", "pay") in [(change["kind"], change["name"]) for change in changes]
