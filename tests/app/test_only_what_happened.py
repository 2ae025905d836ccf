"""The card and the log say only what has happened, and only by the rules in force."""

import random

import pytest
from generators import MOVERS
from helpers import ELEPHANT, field, figure, load_data, played, write
from reader import Reader

import trampel
from trampel.engine.api import recap_of
from trampel.engine.api.tools import screens_of
from trampel.web import Catalog

BUNDLED = Catalog(None)
SECOND_ELEPHANT = ELEPHANT | {"id": "e2"}
RIDERS = figure("warrior", "rot", rides="e1", count=2)
TO_A_ROLL = {"trampelwuerfe": "yes,yes", "handgemenge": "yes,no,yes,yes"}
CLUB_TABLE = """
    format: 1
    extends: armageddon
    tables:
      hits:
        of: {type: bool}
        grid: |
          Roll | 3-9 | 10-18
          =    | no  | yes
    terms:
      roll_kills(rolled, own, enemy): hits(rolled)
      roll_falls(rolled, own, enemy): not hits(rolled)
"""


def elephant(*figures, answers=(), **settings):
    return played(trampel.load("elefant-trampeln"), field(ELEPHANT, *figures), answers, settings=settings)


def test_no_melee_is_told_where_nobody_strikes():
    run = played(trampel.load("quadriga-zug"), "quadriga-gegen-krieger", [16, 5, 14])
    assert "melee" not in run.text().lower()
    assert "chariot q1 (rot), 1 × warrior (rot) → Figures in the hex" in run.text()


@pytest.mark.parametrize("chart", TO_A_ROLL)
def test_just_ask_gives_the_formula_only_while_it_is_in_force(chart):
    reader = Reader(BUNDLED).open(chart, view="ask", asked=TO_A_ROLL[chart])
    assert "Stand-in formula" in reader.text("now")
    assert "Base to kill: 12" in reader.text("now")
    reader.open(chart, view="ask", asked=TO_A_ROLL[chart], settings={"combat": "ask"})
    assert not [words for words in ("formula", "Base to", "3d6") if words in reader.text("now")]


@pytest.mark.parametrize("chart", TO_A_ROLL)
def test_a_printed_sub_flow_gives_the_formula_only_while_it_is_in_force(chart):
    def has_formula(game=None, **settings):
        return b"Stand-in formula" in trampel.load(chart, game=game).render("svg", settings=settings).data

    assert has_formula()
    assert not has_formula(combat="ask")
    assert not has_formula(write("club.yaml", CLUB_TABLE))


@pytest.mark.parametrize(
    ("chart", "answers", "exceptions"),
    [
        ("elefant-trampeln", "no no 4c yes no no no", []),
        ("elefant-trampeln", "no no 4c yes no no yes 9a yes", ["hex"]),
        ("quadriga-trampeln", "no no yes no no", []),
        ("quadriga-rollen", "yes no no", []),
        ("quadriga-rollen", "yes no yes yes no", []),
        ("quadriga-rollen", "yes no yes no yes no", ["hex"]),
        ("quadriga-rollen", "yes no yes no yes yes no 8a", ["hex"]),
        ("quadriga-rollen-swapped", "yes no yes no yes yes no no", ["hex"]),
        ("quadriga-rollen", "yes no yes no yes yes yes 8a", ["hex", "chariot"]),
    ],
)
def test_just_ask_drops_an_exception_that_was_just_denied(chart, answers, exceptions):
    run = played(trampel.load(chart), None, answers.split(), ask=True)
    assert run.outcome == "finished"
    assert [what for what in ("hex", "chariot") if f"{what} stays overcrowded" in run.text()] == exceptions
    assert ("no-way-out" in [assumption.id for assumption in run.assumptions]) == ("hex" in exceptions)


@pytest.mark.parametrize(
    ("steps", "is_told"), [([], True), ([{"set": {"hurt": "true"}}], True), ([{"set": {"luck": "1"}}], False)]
)
def test_an_exception_is_open_again_once_an_action_may_have_changed_it(steps, is_told):
    nodes = {
        "ask": {"question": "Hurt?", "if": "hurt", "yes": "act", "no": "act"},
        "act": {"action": "Go on", "next": "end"} | ({"do": steps} if steps else {}),
        "end": {"end": "Well", "except": [{"if": "hurt", "outcome": "limps", "end": "You limp"}]},
    }
    state = {"hurt": {"type": "bool", "default": False}, "luck": {"type": "int", "default": 0}}
    assert ("You limp" in played(load_data(nodes, state=state), None, ["no"], ask=True).text()) == is_told


@pytest.mark.parametrize("chart", MOVERS)
def test_the_screens_of_the_one_file_have_the_exceptions_of_just_ask(chart):
    flow, rng = trampel.load(chart), random.Random(chart)
    screens = screens_of(flow._procedure, {}, "en")
    for _ in range(40):
        run, screen = flow.start(ask=True), screens[0]
        while not screen.report:
            if screen.request:
                option = rng.randrange(len(screen.options))
                run.answer(run.request.options[option])
            screen = screens[screen.options[option].target if screen.request else screen.next_screen]
        told = [line.strip() for line in run.text().splitlines() if line.endswith("→ unresolved")]
        assert screen.report.exceptions == told


def test_one_elephant_that_leaves_no_room_is_not_called_two():
    run = elephant(SECOND_ELEPHANT, figure("elephant"))
    assert "or one that leaves no room? Yes: elephant 1 (blau); 6 > 4" in run.text()


def test_the_log_names_who_struck_whom():
    crowd = figure("warrior", count=4)
    by_rulebook = elephant(RIDERS, crowd, answers=["animal_dies", "no"], combat="ask").text()
    assert "elephant e1 (rot) tramples warrior 1 (blau)." in by_rulebook
    assert "warrior 1 (rot) strikes at warrior 1 (blau). Is it a hit by your rulebook? No" in by_rulebook
    by_formula = elephant(RIDERS, crowd, answers=[18, 3]).text()
    assert "Strike at warrior 1 (blau) – rot rolls 3 for warrior 1 (rot)" in by_formula


def test_a_pick_shows_who_has_riders_and_is_then_recalled_as_settled():
    run = elephant(SECOND_ELEPHANT, RIDERS, figure("warrior", count=2))
    assert [offer.label for offer in run.request.offers] == [
        "elephant e1 (rot, moving in) – 2 × warrior (rot, riding elephant e1)",
        "elephant e2 (rot, moving in)",
    ]
    assert recap_of(run).situation == ["Trampled: warrior 1 (blau)"]
    run.answer("e2")
    assert recap_of(run).situation == ["Trampling: elephant e2 (rot)"]


def test_a_pick_without_a_label_is_not_recalled_as_an_open_question():
    steps = [{"draw": "[1, 2]", "as": "door", "prompt": "Which door?"}, {"roll": "d6", "as": "total"}]
    flow = load_data({"go": {"action": "Go", "do": steps, "next": "end"}, "end": {"end": "Done"}})
    assert recap_of(played(flow, None, [2])).situation[-1] == "Already chosen: 2 (at “Which door?”)"


def test_odds_that_are_too_large_show_no_path_and_no_source(monkeypatch):
    monkeypatch.setattr("trampel.page.views.odds._POSITIONS", 300)
    text = Reader(BUNDLED).open("risk", {"attackers": 300, "defenders": 300}, view="odds").text()
    assert "too long" in text
    assert not [words for words in ("risk.yaml", "defenders - hits") if words in text]


def test_the_examples_speak_in_players_words():
    volley = trampel.load("volley-of-arrows")
    assert "How many are left? 1\n" in played(volley, None, [3, 3, 1]).text()
    assert "Outcome: Not every target falls" in played(volley, None, ["yes", "yes", "1+"], ask=True).text()
    assert trampel.load("river-assault").start().request.roll.hints[0] == "1 → AR (attacker retreats)"
