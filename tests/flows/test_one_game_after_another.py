"""Each bundled chart, played from the state that an earlier game has left."""

import random
from collections import Counter

import pytest
from generators import MOVERS, legal_field
from helpers import field, figure, played

import trampel
from trampel.engine.api import next_states, presenter_of
from trampel.engine.playing.run import position_of

TEAM = [figure("team_horse", "rot", moving=True, count=2)]
CHARIOT = [figure("chariot", "rot", moving=True, id="next"), figure("warrior", "rot", rides="next")]
ENTERING = {
    "elefant-trampeln": [figure("elephant", "rot", moving=True)],
    "quadriga-trampeln": TEAM,
    "quadriga-rollen": CHARIOT,
    "quadriga-rollen-swapped": CHARIOT,
    "quadriga-zug": TEAM + CHARIOT,
}
EXAMPLES = ["craps", "marsh-troll", "omen-cards", "rally", "risk", "river-assault", "volley-of-arrows"]


def finished(flow, state, rng):
    run = flow.start(state)
    run.auto(rng)
    return run


def first_field(rng, chart):
    if chart in MOVERS:
        return legal_field(rng, chart)
    state = legal_field(rng, "quadriga-trampeln" if chart == "quadriga-zug" else "quadriga-rollen")
    if chart == "quadriga-zug":
        chariot = figure("chariot", "rot", moving=True, id="first")
        state["figures"] += [chariot, figure("warrior", "rot", rides="first")]
    return state


def tally(figures):
    return Counter((one["kind"], one["owner"]) for one in figures)


@pytest.mark.parametrize("chart", ENTERING)
def test_a_second_move_meets_just_those_who_are_still_in_the_hex(chart):
    flow, rng = trampel.load(chart), random.Random(chart)
    for _ in range(25):
        run = finished(flow, first_field(rng, chart), rng)
        in_hex = run.state["figures"]
        movers = {one["id"] for one in in_hex if one["moving"]}
        others = [one for one in in_hex if not movers & {one["id"], one.get("rides")}]
        for way in next_states(run):
            stay = way.id == "movers-stay"
            assert tally(way.state["figures"]) == tally(in_hex if stay else others)
            second = way.state | {"figures": way.state["figures"] + ENTERING[chart]}
            if stay and run.outcome == "unresolved":
                with pytest.raises(trampel.InputError, match="overcrowded before the move"):
                    flow.start(second)
            else:
                assert finished(flow, second, rng).outcome


@pytest.mark.parametrize("chart", [*ENTERING, *EXAMPLES])
def test_the_lines_of_a_way_are_the_state_that_the_next_game_gets(chart):
    flow, rng = trampel.load(chart), random.Random(chart)
    for _ in range(10):
        run = finished(flow, first_field(rng, chart) if chart in ENTERING else None, rng)
        for way in next_states(run):
            state = way.state
            if chart in ENTERING:
                listed = " ".join(line for line in way.lines if "left out" not in line)
                assert listed.count("team horse") == len(
                    {tuple(one.items()) for one in state["figures"] if one["kind"] == "team_horse"}
                )
                assert ("chariot" in listed) == any(one["kind"] == "chariot" for one in state["figures"])
                assert "moving in" not in listed
            else:
                second = flow.start(state)
                memory = position_of(second).memory
                lines = presenter_of(second).state_lines(memory, in_full=True)
                first = presenter_of(run).state_lines(presenter_of(run).context.start, in_full=True)
                assert set(lines) - set(first) <= set(way.lines) <= set(lines)


def test_the_chariot_follows_a_team_that_has_pulled_on():
    start = field(*TEAM, figure("warrior"), speed=3)
    stay, leave = next_states(trampel.load("quadriga-trampeln").start(start))
    assert leave.label == "The team pulls on, and the chariot can roll in"
    assert stay.label == "The team halts here, and the chariot stays outside"
    state = leave.state | {"figures": leave.state["figures"] + CHARIOT}
    run = played(trampel.load("quadriga-rollen"), state, [5])
    assert (run.outcome, [loss.label for loss in run.losses]) == ("finished", ["warrior 1 (blau)"])


def test_a_whole_move_says_that_the_team_beyond_the_hex_is_left_out():
    ways = next_states(played(trampel.load("quadriga-zug"), "quadriga-gegen-krieger", [16, 5, 14]))
    assert len(ways) == 2
    for way in ways:
        assert way.lines[-1] == "Beyond the hex: rot: 3 × team horse – left out of the next game"
        assert "beyond" not in way.state


def test_an_old_hand_does_not_count_in_the_next_reading():
    flow = trampel.load("omen-cards")
    first = played(flow, None, ["raven-1", "raven-2", "sun-1"])
    (way,) = next_states(first)
    assert (len(way.state["deck"]), "hand" in way.state) == (12, False)
    for state in (way.state, first.state):
        assert played(flow, state, ["sun-1", "sun-2", "sun-3"]).outcome == "blessing"


def test_a_volley_after_the_last_target_has_fallen_leaves_none_standing():
    flow = trampel.load("volley-of-arrows")
    (way,) = next_states(played(flow, None, [5, 4, 0]))
    assert played(flow, way.state, [0]).outcome == "wiped_out"
