"""Flows that build on a pack's game and call its charts."""

import pytest
from helpers import field, figure, load, write

import trampel

BOTH = """
    format: 1
    game: armageddon
    bounds:
      one:
        player: [rot]
        speed: [4]
        figures:
          - {at_least: 4, up_to: 4, any_of: [{kind: [team_horse], owner: [rot], moving: [true]}]}
    start: both
    nodes:
      both:
        action: Both charts
        do:
          - roll: d2
          - call: quadriga-trampeln
          - call: steer
        next: done
      done: {end: Done}
"""
STEER = """
    format: 1
    game: armageddon
    checks:
      one-mover: {require: len(movers) == 1, message: Only one figure can be steered.}
    start: fast
    nodes:
      fast: {question: Fast?, if: speed > 1, yes: own, no: done}
      own: {question: Yours?, if: only(movers).owner == player, yes: done, no: done}
      done: {end: Done}
"""
TEAM = field(figure("team_horse", "rot", moving=True, count=4), speed=4)


def test_a_called_flow_that_fails_on_a_state_which_it_refuses_gives_its_checks_message():
    write("steer.yaml", STEER)
    flow = load(BOTH)
    with pytest.raises(trampel.RunError) as in_a_run:
        flow.start(TEAM).answer(1)
    with pytest.raises(trampel.RunError) as in_odds:
        flow.odds(TEAM)
    (hole,) = flow.explore(bounds="one").holes
    for finding in (in_a_run.value.findings[0], in_odds.value.findings[0], hole.finding):
        assert (finding.id, finding.file) == ("illegal-state", "flow.yaml")
        assert "Only one figure can be steered." in finding.message
    assert in_a_run.value.steps


def test_a_call_that_does_not_fail_is_not_refused():
    write("steer.yaml", STEER)
    run = load(BOTH).start(TEAM | {"speed": 1})
    run.answer(1)
    assert run.outcome == "done"


def test_a_games_bounds_need_not_suit_a_flow():
    path = write(
        "flow.yaml",
        """
        format: 1
        game: armageddon
        start: a
        nodes:
          a: {question: Fast?, if: speed > 2, yes: done, no: done}
          done: {end: Done}
        """,
    )
    assert trampel.validate(path) == []


def changes_with(melee):
    write("melee.yaml", melee)
    new = load("format: 1\nextends: quadriga-rollen\nreplace: {handgemenge: melee}\n")
    difference = trampel.diff(trampel.load("quadriga-rollen"), new, bounds="small")
    return [(change.kind, change.name) for change in difference.changes]


def test_diff_names_only_the_box_that_a_house_rule_of_a_sub_flow_changes():
    melee = "format: 1\nextends: handgemenge\nnodes:\n  hit: {if: throw >= 10}\n"
    assert changes_with(melee) == [("box", "handgemenge/hit")]


def test_diff_gives_one_line_to_a_sub_flow_that_only_one_side_has():
    melee = "format: 1\nargs: {carrier: {type: ref, to: figures}}\nstart: a\nnodes:\n  a: {end: A}\n"
    changes = changes_with(melee)
    assert [name for kind, name in changes if kind in ("box", "edge", "flow")] == [
        "melee",
        "handgemenge",
        "melee",
    ]
