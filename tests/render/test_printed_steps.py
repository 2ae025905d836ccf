"""A card prints what its steps say: the dice, the number to reach, and the priorities."""

import pytest
from helpers import load_data

from trampel.engine.api import recap_of
from trampel.render import diagram_of

SECTIONS = {
    "state": {
        "men": {"type": "int", "default": 2, "label": {"en": "Men", "de": "Mann"}},
        "boss": {"type": "player", "default": "rot"},
    },
    "settings": {"pool": {"type": "dice", "default": "3d6", "status": "assumed", "reason": "A guess."}},
    "terms": {"good_eye": {"is": "2 if men > 3 else 5", "means": "Many men see more."}},
    "dice": {"omen": {"label": "the omen die", "faces": ["sun", "moon", "skull"]}},
}


def flow_with(step, lang="en", **box):
    box = box or {"action": "Act", "next": "end"}
    return load_data({"box": box | {"do": [step]}, "end": {"end": "Done"}}, lang=lang, **SECTIONS)


def card_of(flow):
    return diagram_of(flow._procedure.presenter(None, flow._lang))


def lines_of(flow):
    return card_of(flow).boxes[0].text.splitlines()[1:]


@pytest.mark.parametrize(
    ("step", "line"),
    [
        ({"roll": "2d6+1"}, "Roll 2d6+1"),
        ({"roll": "1d6 + men"}, "Roll 1d6 + ‹Men›"),
        ({"roll": "4d6kh3"}, "Roll 4d6; the highest 3 count"),
        ({"roll": "d6", "count": 4, "reroll": [1]}, "Roll 4d6; roll each 1 again, once"),
        (
            {"roll": "d6", "count": "men + 1", "hits_from": 5},
            "Roll 1d6 (‹Men› + 1) times; count dice of 5 or more",
        ),
        ({"roll": "d6", "hits_from": "good_eye"}, "Roll 1d6; count dice of ‹good eye› or more"),
        ({"roll": "3d6", "score": "max(die - 4, 0)"}, "Roll 3d6; count 5 = 1, 6 = 2"),
        (
            {"roll": "3d6", "score": {"a": "die > men", "b": "die >= 5"}},
            "Roll 3d6; count die > ‹Men› as ‹a›; count 5–6 as ‹b›",
        ),
        ({"roll": "omen", "count": 2, "score": "die == 'sun'"}, "Roll the omen die 2 times; count sun"),
        ({"roll": "2d6 if men > 1 else 1d6"}, "Roll ‹2d6 if men > 1 else 1d6›"),
    ],
)
def test_a_box_prints_its_dice_and_an_interview_reads_them_out(step, line):
    flow = flow_with(step)
    assert lines_of(flow) == [line]
    assert line in flow.start({}, ask=True).text()


def test_dice_are_printed_in_the_cards_language_and_only_once():
    assert lines_of(flow_with({"roll": "1d6 + men"}, "de")) == ["Würfle 1W6 + ‹Mann›"]
    assert lines_of(flow_with({"roll": "2d6"}, action="Roll 2d6 now", next="end")) == []


def test_a_roll_that_may_be_left_out_says_when():
    assert lines_of(flow_with({"roll": "d6", "if": "men > 1"})) == ["Only if ‹Men› > 1:", "Roll 1d6"]


def test_guessed_dice_are_marked_and_a_term_of_a_roll_is_explained():
    card = card_of(flow_with({"roll": "pool", "hits_from": "good_eye"}))
    assert "A guess." in card.legend[card.boxes[0].marks[0]]
    assert card.facts == ("Many men see more.",)


@pytest.mark.parametrize(
    ("text", "lines"), [("Hit?", ["Yes if the result is ≥ 4"]), ("Is it 4 or more?", [])]
)
def test_a_question_prints_the_number_to_reach_unless_it_names_it(text, lines):
    box = {"question": text, "if": "total >= 4", "yes": "end", "no": "end"}
    flow = flow_with({"roll": "d6", "as": "total"}, **box)
    assert lines_of(flow) == ["Roll 1d6", *lines]
    assert recap_of(flow.start({}, ask=True)).situation == lines


@pytest.mark.parametrize(
    ("chooser", "tie"), [({"draw": "1..3"}, "draw lots"), ({"pick": "1..3", "by": "boss"}, "‹boss› picks")]
)
def test_priorities_are_printed_in_order(chooser, tie):
    prefer = [{"label": "Odd", "if": "it % 2 == 1"}, {"label": "High", "highest": "it"}]
    flow = flow_with(chooser | {"as": "n", "prefer": prefer})
    assert lines_of(flow) == ["1) Odd", "2) High", f"3) In a tie, {tie}"]
    assert "1) Odd · 2) High" in flow.start({}, ask=True).text()


def test_a_term_that_priorities_choose_by_is_explained():
    prefer = [{"label": "Sharp", "if": "it > good_eye"}]
    assert card_of(flow_with({"draw": "1..6", "as": "n", "prefer": prefer})).facts == ("Many men see more.",)
