"""What a run asks, which answers it takes, and which values it may store."""

import random
from collections import Counter

import pytest
from helpers import load_data, played
from one_action import DOG, END, PETS, doing

import trampel


@pytest.mark.parametrize(
    ("keys", "typed", "taken"),
    [
        ({"as": "r"}, "2", "2"),
        ({"as": "r"}, "+12", "12"),
        ({"as": "r"}, "6 + 1", "7"),
        ({"as": "r"}, "1 1", "2"),
        ({"dice_as": "r"}, "1+6", "1+6"),
        *[({"as": "r"}, typed, "from 2 to 12") for typed in ("1", "13", "0+6", "7+1", "x+6", "1+1+1", "")],
        *[({"dice_as": "r"}, typed, "as in 5+3") for typed in ("7", "6", "7+1")],
    ],
)
def test_what_a_roll_takes(keys, typed, taken):
    run = doing({"roll": "2d6", **keys}).start()
    try:
        run.answer(typed)
    except trampel.AnswerError as error:
        assert error.findings[0].message.endswith(f" {taken}")
    else:
        assert run.answers == [taken]


def test_an_option_is_matched_exactly_first_and_loosely_only_if_that_is_clear():
    flow = doing({"pick": "['ab', 'AB', 'c d']", "by": "'ann'", "as": "word"})
    assert [played(flow, answers=[typed]).answers for typed in ("AB", "C_D")] == [["AB"], ["c d"]]
    with pytest.raises(trampel.AnswerError):
        flow.start().answer("Ab")


def test_a_digit_is_no_answer_to_a_question_and_a_flag_no_answer_to_a_case():
    question = load_data({"a": {"question": "Q", "yes": "end", "no": "end"}} | END)
    cases = load_data({"a": {"cases": [{"id": "yes", "question": "Q", "next": "end"}]}} | END)
    assert played(question, answers=["nein"]).answers == ["no"]
    for flow, typed in ((question, "1"), (cases, "ja")):
        with pytest.raises(trampel.AnswerError):
            flow.start().answer(typed)


@pytest.mark.parametrize(
    ("step", "shares"),
    [
        ({"roll": "d3"}, {"1": 1 / 3, "2": 1 / 3, "3": 1 / 3}),
        ({"draw": "[1, 1, 1, 2]", "as": "n"}, {"1": 3 / 4, "2": 1 / 4}),
        ({"pick": "pets", "by": "'ann'", "as": "p"}, {"a": 1 / 4, "b": 1 / 4, "c": 1 / 2}),
    ],
)
def test_chance_answers_fairly(step, shares):
    flow = doing(step, state=PETS)
    state = {"pets": [DOG | {"id": "a"}, DOG | {"id": "b"}, DOG | {"id": "c", "owner": "bob"}]}
    rng = random.Random(1)
    counts = Counter()
    for _ in range(600):
        run = flow.start(state)
        run.auto(rng)
        counts[run.answers[0]] += 1 / 600
    assert counts == pytest.approx(shares, abs=0.06)


@pytest.mark.parametrize(
    ("declaration", "good", "bad", "words"),
    [
        (
            {"type": "list", "of": {"type": "int"}, "max": 2},
            "[1, 1]",
            "[1, 1, 1]",
            "length 3, past its max of 2",
        ),
        ({"type": "list", "of": {"type": "int"}, "min": 1}, "[1]", "[]", "length 0, below its min of 1"),
        ({"type": "list", "of": {"type": "int", "max": 1}}, "[1]", "[1, 2]", "become 2, past its max of 1"),
        ({"type": "int", "min": 2}, "2", "1", "become 1, below its min of 2"),
        ({"type": "int"}, "9223372036854775807", "9223372036854775807 + 1", "64 bits"),
        ({"type": "int"}, "-9223372036854775807 - 1", "-9223372036854775807 - 2", "64 bits"),
        ({"type": "list", "of": {"type": "int"}}, "[1]", "[1, none]", "left without a value"),
        ({"type": "enum", "values": ["a"]}, "'a'", "word", "not among its `values`"),
        ({"type": "list", "of": {"type": "int"}}, "range(10000)", "range(10001)", "grows past 10,000"),
    ],
)
def test_what_is_stored_is_held_against_its_declaration(declaration, good, bad, words):
    sections = {"vars": {"v": declaration}, "state": {"word": {"type": "text", "default": "b"}}}
    assert doing({"set": {"v": good}}, **sections).start().outcome == "end"
    with pytest.raises(trampel.TrampelError, match=words):
        doing({"set": {"v": bad}}, **sections).start()


def test_single_dice_are_held_against_a_declared_var():
    flow = doing(
        {"roll": "2d6", "dice_as": "v"}, vars={"v": {"type": "list", "of": {"type": "int", "max": 5}}}
    )
    with pytest.raises(trampel.RunError, match="max of 5"):
        flow.start().answer("6+1")


@pytest.mark.parametrize(("count", "result"), [(-1, "out-of-range"), (0, None), (50, "100d6"), (51, "limit")])
def test_how_many_dice_a_roll_may_have(count, result):
    try:
        request = doing({"roll": "2d6", "count": str(count)}).start().request
    except trampel.TrampelError as error:
        assert error.id == result
    else:
        assert (request and request.roll.dice) == result


@pytest.mark.parametrize(("items", "words"), [("[]", "nothing to pick"), ("[1, none]", "nothing to pick")])
def test_a_pick_needs_something_to_pick(items, words):
    with pytest.raises(trampel.RunError, match=words):
        doing({"draw": items, "as": "n"}).start()


def test_options_keep_the_order_of_their_list_and_records_that_of_the_state():
    words = doing({"pick": "['y', 'x', 'y', 'z']", "by": "'ann'", "as": "w"}).start()
    assert list(words.request.options) == ["y", "x", "z"]
    pets = [DOG | {"id": "rex"}, DOG | {"id": "fido", "owner": "bob"}]
    records = doing({"pick": "reversed(pets)", "by": "'ann'", "as": "p"}, state=PETS).start({"pets": pets})
    assert list(records.request.options) == ["rex", "fido"]


@pytest.mark.parametrize("function", ["first", "only"])
def test_an_empty_list_has_no_item_to_give(function):
    flow = doing({"set": {"n": f"{function}(range(0))"}}, vars={"n": {"type": "int"}})
    with pytest.raises(trampel.RunError, match=f"{function}.* empty list") as caught:
        flow.start()
    assert caught.value.id == "no-value"
