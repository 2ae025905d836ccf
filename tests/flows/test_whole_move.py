"""A quadriga's whole move, held against playing its two cards one after the other."""

import random
from collections import Counter

import pytest
from generators import legal_field
from helpers import field, figure, write

import trampel

TEAM = figure("team_horse", "rot", moving=True, count=2)
CHARIOT = figure("chariot", "rot", moving=True, id="c")
DRIVER = figure("warrior", "rot", rides="c", id="driver")
SWAPPED = """
    format: 1
    extends: quadriga-zug
    replace:
      quadriga-rollen: quadriga-rollen-swapped
"""


def by_the_two_cards(state, outside, rolling_chart, rng):
    """The outcome, the losses, the answers, and who is in the hex and beyond it."""
    team = trampel.load("quadriga-trampeln").start(state)
    team.auto(rng)
    first = team.as_dict()
    horses = [figure for figure in first["state"]["figures"] if figure.get("moving")]
    standing = [figure for figure in first["state"]["figures"] if not figure.get("moving")]
    if team.outcome == "not_possible" or not horses:
        return "stopped" if not horses else team.outcome, first["removed"], first["answers"], standing, []

    chariot = rolling_chart.start(state | {"figures": standing + outside})
    chariot.auto(rng)
    second = chariot.as_dict()
    removed = first["removed"] + second["removed"]
    answers = first["answers"] + second["answers"]
    if chariot.outcome == "not_possible":
        return "stopped", removed, answers, standing, horses
    return chariot.outcome, removed, answers, second["state"]["figures"], horses


@pytest.mark.slow
@pytest.mark.parametrize("rolling", ["quadriga-rollen", "quadriga-rollen-swapped"])
def test_it_rules_as_the_two_cards_do(rolling):
    whole_move = trampel.load("quadriga-zug" if rolling == "quadriga-rollen" else write("club.yaml", SWAPPED))
    rolling_chart = trampel.load(rolling)
    rng = random.Random(rolling)
    outcomes = Counter()
    for _ in range(120):
        state = legal_field(rng, "quadriga-trampeln")
        state.pop("order", None)
        # Alike figures stand together, as `count` puts them. Apart, the whole move would ask which is meant.
        state["figures"].sort(key=lambda figure: repr(figure | {"id": ""}))
        outside = [CHARIOT, DRIVER, figure("archer", "rot", rides="c", id="second")][: rng.randint(2, 3)]
        outcome, removed, answers, inside, beyond = by_the_two_cards(state, outside, rolling_chart, rng)

        run = whole_move.start(state | {"figures": outside + state["figures"]})
        for answer in answers:
            run.answer(answer)
        result = run.as_dict()
        assert (run.outcome, sorted(result["removed"])) == (outcome, sorted(removed))
        assert (result["state"]["figures"], result["state"].get("beyond", [])) == (inside, beyond)
        outcomes[outcome] += 1
    assert outcomes.keys() >= {"finished", "stopped", "not_possible"}
    assert ("unresolved" in outcomes) == (rolling == "quadriga-rollen")


def test_the_ruling_says_who_is_where():
    run = trampel.load("quadriga-zug", lang="en").start(field(TEAM, CHARIOT, DRIVER, figure("ram"), speed=3))
    assert "Before the hex: rot: chariot c" in run.text()
    assert "Beyond the hex: rot: 1 × team horse" in run.text()


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (field(TEAM), "not 2 and 0"),
        (field(CHARIOT, DRIVER), "not 0 and 1"),
        (field(TEAM | {"count": 5}, CHARIOT, DRIVER), "not 5 and 1"),
        (field(TEAM, CHARIOT), "a warrior of rot"),
        (field(TEAM, CHARIOT, DRIVER, figure("elephant", "rot", moving=True)), "only team horses and their"),
        (field(TEAM, CHARIOT, DRIVER, behind=[figure("warrior")]), "nobody is before or beyond"),
    ],
)
def test_illegal_fields_are_refused_with_the_reason(state, words):
    with pytest.raises(trampel.InputError, match=words):
        trampel.load("quadriga-zug", lang="en").start(state | {"speed": 3})
