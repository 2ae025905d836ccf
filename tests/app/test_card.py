"""What the card on the page says and offers."""

import random
import re
import subprocess
import sys

import pytest
from generators import MOVERS, legal_field
from helpers import ELEPHANT, field, figure, write
from reader import Reader

from trampel.web import Catalog

BUNDLED = Catalog(None)
DICE = """
    format: 1
    dice:
      battle:
        faces: [skull, skull, shield, blank]
    start: throw
    nodes:
      throw:
        action: Throw
        do:
          - %s
        next: done
      done: {end: Done}
"""


@pytest.fixture
def reader():
    return Reader(BUNDLED)


def answer_buttons(reader):
    pads = [part for part in reader.page.all("div") if part.attributes.get("class") == "pad"]
    return [button.text for pad in pads for button in pad.all("button")]


def test_an_interview_goes_into_sub_flows_and_back(reader):
    reader.open("quadriga-zug", view="ask").tap("See: Quadriga (trampling)", "No", "No", "Yes", "No")
    assert "more room than it has" in reader.text("meanings")
    reader.tap("Yes", "No", "Yes", "8b. Only foreign warriors and horses in the way?", "See: Throws")
    assert "The moving player has the first turn" in reader.text("now")
    reader.tap("No", "Back to “Quadriga (trampling)”")
    assert reader.text("verdict") == "Trampling is over"
    assert "stays overcrowded → unresolved" in reader.text("exceptions")
    reader.tap("Back to “Quadriga (whole move)”", "finished")
    assert reader.parameter("asked") == "finished"


@pytest.mark.parametrize("seed", range(12))
def test_no_source_and_no_id_reaches_a_player(reader, seed):
    rng = random.Random(seed)
    chart = rng.choice(list(MOVERS))
    settings = {"combat": rng.choice(["ask", "formula"])}
    reader.open(chart, legal_field(rng, chart), settings=settings, view=["play", "ask"][seed % 2], lang="de")
    while True:
        assert not re.findall(r"\w_\w|[a-z]-\d|\w=\w|Nicht \d|\((remove|roll|moving)", reader.text())
        if not answer_buttons(reader):
            break
        reader.tap(rng.choice(answer_buttons(reader)), within="now")


@pytest.mark.parametrize(
    ("step", "taps", "answer"),
    [
        ("{roll: 3d6, as: n}", ["11"], "11"),
        ("{roll: 40d6, hits_from: 5, as: n}", ["13"], "13"),
        ("{roll: d66, as: n}", ["35"], "35"),
        ("{roll: battle, as: n}", ["shield"], "shield"),
        ("{roll: battle, count: 3, as: n}", ["2 × skull, blank"], "skull+skull+blank"),
        ("{roll: battle, count: 5, as: n}", ["skull"] * 4 + ["blank"], "skull+" * 4 + "blank"),
        ("{roll: 2d6!, as: n}", ["6", "5", "Undo", "2", "3"], "6+2+3"),
        ("{roll: 3d6, score: {hits: die >= 4, sixes: die == 6}}", ["6", "4", "1"], "6+4+1"),
    ],
)
def test_every_kind_of_roll_is_tapped(step, taps, answer):
    reader = Reader(Catalog(write("dice.yaml", DICE % step))).open("dice")
    assert reader.tap(*taps, within="now").parameter("answers") == answer


@pytest.mark.parametrize("typed", ["3,3,2", "332", "3 3 2"])
def test_single_dice_may_be_typed(reader, typed):
    assert (
        reader.open("risk", view="play").fill("Your own dice", typed).tap("Apply").parameter("answers")
        == "3+3+2"
    )


def test_several_scores_may_be_typed():
    step = "{roll: 30d6, score: {hits: die >= 4, sixes: die == 6}}"
    reader = Reader(Catalog(write("dice.yaml", DICE % step))).open("dice")
    assert "Type each die, or hits/sixes, as in " in reader.text("now")
    reader.fill("Your own dice", "14/5").tap("Apply")
    assert "hits 14, sixes 5 (30d6)" in reader.text()


def test_alike_cards_are_one_button(reader):
    buttons = answer_buttons(reader.open("omen-cards", view="play"))
    assert buttons == ["sun (5×)", "moon (4×)", "raven (3×)", "Draw for me"]


def test_odds_from_the_start_name_the_state(reader):
    reader.open("elefant-trampeln", field(ELEPHANT, figure("warrior", count=4)), view="odds")
    assert "blau: 4 × warrior" in reader.text("standpoint")
    assert reader.text("standpoint").count("Moving player: rot") == 1


def test_odds_say_from_where_and_for_whom(reader):
    reader.open("elefant-trampeln", field(ELEPHANT, figure("warrior", count=4)), view="odds", answers="3")
    standpoint = reader.text("standpoint")
    assert "from here, after one answer" in standpoint
    assert "losses so far are included. blau: 1 × warrior" in standpoint
    assert "Moving player: rot" in standpoint
    assert "Losses of the moving player" in reader.text()


def test_the_page_needs_no_server():
    code = "import sys, trampel.page; print({'flask', 'werkzeug', 'waitress'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_odds_show_at_least(reader):
    reader.open("risk", {"attackers": 2, "defenders": 1}, view="odds")
    assert re.search(
        r"exactly\s*at least\s*0\s*24.58 %\s*100.00 %\s*1\s*17.55 %\s*75.42 %", reader.text("work")
    )
