"""A card prints what its steps say: the dice, the number to reach, and the priorities."""

import pytest
from helpers import load_data

from trampel.engine.api import recap_of
from trampel.render import diagram_of

ARMY = {
    "type": "enum",
    "values": {"few": {"size": 1}},
    "attributes": {"size": {"type": "int"}},
    "default": "few",
}
GUESS = {"status": "assumed", "reason": "A guess."}
SECTIONS = {
    "state": {
        "men": {"type": "int", "default": 2, "label": {"en": "Men", "de": "Mann"}},
        "boss": {"type": "player", "default": "rot"},
        "ours": ARMY,
        "theirs": ARMY,
    },
    "settings": {
        "pool": {"type": "dice", "default": "3d6", **GUESS},
        "rain": {"type": "bool", "default": True, **GUESS},
    },
    "modifiers": {
        "weather": {"title": "Weather", "rows": {"wet": {"label": "Rain on {men}", "add": -1, "if": "rain"}}}
    },
    "terms": {"good_eye": {"is": "2 if men > 3 else 5", "means": "Many men see more."}, "twice(n)": "2 * n"},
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
        ({"roll": "1d6 + 1", "count": "men"}, "Roll (1d6+1) ‹Men› times"),
        ({"roll": "2d6 - (1d4 + men)"}, "Roll 2d6 − (1d4 + ‹Men›)"),
        ({"roll": "1d6 + weather"}, "Roll 1d6 + ‹Weather›"),
        ({"roll": "1d6 + twice(men)"}, "Roll ‹1d6 + twice(men)›"),
        ({"roll": "1d6 + ours.size - theirs.size"}, "Roll 1d6 + ‹ours: size› − ‹theirs: size›"),
        ({"roll": "d6", "if": "rain"}, "Roll 1d6"),
        ({"roll": "2d6 if men > 1 else 1d6"}, "Roll (2d6 if ‹Men› > 1, else 1d6)"),
        ({"roll": "2d6 - (2 if men > 1 else 0)"}, "Roll 2d6 − (2 if ‹Men› > 1, else 0)"),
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


@pytest.mark.parametrize("step", [{"roll": 3}, {"roll": "d6", "if": "not rain"}])
def test_a_step_that_rolls_nothing_prints_nothing(step):
    flow = flow_with(step)
    assert lines_of(flow) == []
    assert "Roll" not in flow.start({}, ask=True).text()


def test_a_roll_in_a_loop_says_for_what():
    flow = flow_with({"for_each": "1..men", "as": "man", "do": [{"roll": "d6"}]})
    assert lines_of(flow) == ["For each one:", "Roll 1d6"]
    assert "For each one: · Roll 1d6" in flow.start({}, ask=True).text()


def test_a_score_of_kept_exploding_dice_counts_their_totals():
    assert "count 5–" in lines_of(flow_with({"roll": "3d4!kh2", "score": "die >= 5"}))[0]


def test_modifiers_that_only_a_text_shows_are_printed_and_itemised():
    flow = load_data({"box": {"action": "Add {weather}", "next": "end"}, "end": {"end": "Done"}}, **SECTIONS)
    assert "Rain on ‹Men›" in flow.render("svg").data.decode()
    assert "Rain on 2 −1" in flow.start({}).text()


def test_the_label_of_a_priority_can_hold_a_value():
    flow = flow_with({"draw": "1..3", "as": "n", "prefer": [{"label": "Above {men}", "if": "it > men"}]})
    assert lines_of(flow)[0] == "1) Above ‹Men›"
    assert "Above 2" in flow.start({}).text()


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
    ("text", "condition", "lines"),
    [
        ("Hit?", "total >= 5 and not men > 3", ["Yes if the result ≥ 5 and not (‹Men› > 3)"]),
        (
            "Hit?",
            "(total == 1 or total > 4) and total != 6",
            ["Yes if (the result = 1 or the result > 4) and the result ≠ 6"],
        ),
        ("Hit?", "total * 2 > 7", ["Yes if (the result × 2) > 7"]),
        ("Hit?", "total in [2, 5]", ["Yes if ‹total in [2, 5]›"]),
        ("Is it 2 or 5?", "total == 2 or total == 5", []),
    ],
)
def test_a_question_prints_a_longer_condition_on_its_roll(text, condition, lines):
    box = {"question": text, "if": condition, "yes": "end", "no": "end"}
    assert lines_of(flow_with({"roll": "d6", "as": "total"}, **box)) == ["Roll 1d6", *lines]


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


def test_an_interview_explains_the_terms_of_an_actions_roll():
    assert (
        "Many men see more." in flow_with({"roll": "d6", "hits_from": "good_eye"}).start({}, ask=True).text()
    )
