"""Several scores from one roll, against the same roll with its single dice."""

from fractions import Fraction
from math import comb

import pytest
from helpers import load_data, played
from one_action import END

import trampel

HITS_AND_SIXES = {"hits": "die >= 4", "sixes": "die == 6"}
VARS = {
    "hits": {"type": "int", "label": {"de": "Treffer", "en": "hits"}},
    "sixes": {"type": "int", "label": {"de": "Sechsen", "en": "sixes"}},
}
OMEN = {"omen": {"faces": ["sun", "sun", "moon", "skull"]}}
#: This measure tells all pairs of scores apart.
BOTH = "[hits, sixes]"


def flow_of(*steps, name="flow.json", lang="en", vars=VARS):
    nodes = {"a": {"action": "A", "do": steps, "next": "end"}} | END
    return load_data(nodes, name, lang=lang, vars=vars, dice=OMEN)


def scoring(dice, scores=HITS_AND_SIXES, lang="en", **keys):
    return flow_of({"roll": dice, "score": scores, **keys}, lang=lang)


def pairs(flow, answers=()):
    return flow.odds(answers=answers, measures=[BOTH]).measures[BOTH].values


@pytest.mark.parametrize(
    ("dice", "keys", "hits", "sixes"),
    [
        ("d6", {"count": 5, "reroll": "[1]"}, "{} >= 4", "{} == 6"),
        ("d6", {"count": 0}, "{} >= 4", "{} == 6"),
        ("2d6+1d8", {}, "3 - {}", "{} % 2"),
        ("5d6kh3", {}, "{}", "{} == 6"),
        ("5d6kl3", {}, "1000 * {}", "-777 * ({} % 4)"),
        ("2d3!", {}, "{} - 2", "0 - {}"),
        ("3d3!kh2", {}, "{}", "{} >= 7"),
        ("4dF", {}, "{} > 0", "{}"),
        ("omen", {"count": 3, "reroll": "skull"}, "{} == 'sun'", "{} == 'skull'"),
    ],
)
def test_scores_have_the_odds_of_the_single_dice(dice, keys, hits, sixes):
    scores = {"hits": hits.format("die"), "sixes": sixes.format("die")}
    sums = {
        name: f"len(shown where {score.format('it')})"
        if any(sign in score for sign in "=>")
        else f"sum([{score.format('it')} for it in shown])"
        for name, score in (("hits", hits), ("sixes", sixes))
    }
    expected = pairs(flow_of({"roll": dice, "dice_as": "shown", **keys}, {"set": sums}))
    assert pairs(scoring(dice, scores, **keys)) == expected
    assert pairs(scoring(dice, scores, dice_as="shown", **keys)) == expected


def test_thirty_dice_have_one_result_for_each_pair_of_scores():
    chances = pairs(scoring("30d6"))
    assert len(chances) == comb(32, 2)
    assert chances["15,5"] == Fraction(comb(30, 15) * comb(15, 5) * 3**15 * 2**10, 6**30)


@pytest.mark.parametrize(
    "answer", ["3/1", " 3 / 1", "hits=3 sixes=1", "sixes: 1, hits: 3", "treffer=3+Sechsen=1", "6 5 4 1"]
)
def test_players_give_the_numbers_or_each_die(answer):
    flow = scoring("4d6")
    run = played(flow, answers=[answer])
    assert run.steps[1].text.startswith("Roll: hits 3, sixes 1 (4d6")
    assert pairs(flow, run.answers) == {"3,1": 1}
    run.undo()
    assert run.request.roll.takes == "scores"


def test_bare_numbers_are_dice_even_if_there_are_as_many_as_scores():
    assert pairs(scoring("2d6"), ["2 1"]) == {"0,0": 1}


def test_stored_scores_keep_their_meaning_in_another_order():
    answers = played(scoring("4d6"), answers=["3/1"]).answers
    assert pairs(scoring("4d6", {"sixes": "die == 6", "hits": "die >= 4"}), answers) == {"3,1": 1}


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("1/3", "no roll of 4d6 gives hits 1, sixes 3"),
        ("5/0", "no roll of 4d6 gives"),
        *[(answer, "give hits/sixes, as in") for answer in ("3", "3 1", "3/1/0", "hits=3", "hits=3 hits=1")],
    ],
)
def test_other_answers_are_refused(answer, words):
    with pytest.raises(trampel.AnswerError, match=words):
        played(scoring("4d6"), answers=[answer])


def test_the_request_says_what_to_count():
    request = scoring("4d6", lang="de").start().request
    assert request.text == "Würfle 4W6; gib jeden Würfel an oder zähle Treffer (4–6 = 1), Sechsen (6 = 1)"
    assert request.as_dict()["scores"] == [{"name": name, "min": 0, "max": 4} for name in ("hits", "sixes")]


def test_one_die_is_given_as_it_lies():
    flow = scoring("d6")
    request = flow.start().request.at_the_table
    assert pairs(flow, [request.answer_for("1")]) == pairs(flow, ["1"]) == {"0,0": 1}
    assert pairs(flow, [request.roll.choices[-1].answer]) == {"1,1": 1}


@pytest.mark.parametrize("dice", ["d6", "6d6", "2d2!", "4d2!kh2"])
def test_automatic_rolls_replay(dice):
    flow = scoring(dice)
    run = flow.start()
    run.auto(1)
    assert played(flow, answers=run.answers).text() == run.text()


def test_a_score_keeps_to_the_limits_of_its_var():
    flow = flow_of({"roll": "4d6", "score": HITS_AND_SIXES}, vars={"sixes": {"type": "int", "max": 2}})
    with pytest.raises(trampel.RunError, match=r"after the answers hits=3\+sixes=3"):
        flow.odds()


def test_one_named_score_is_a_plain_score():
    named = flow_of({"roll": "4d6", "score": {"hits": "die >= 4"}})
    assert played(named, answers=[3]).steps[1].text == "Roll: 3 points (4d6)"
    assert named.odds(measures=["hits"]).measures["hits"].mean == 2


def deciding(name, scores, condition):
    question = {"question": "Q", "do": [{"roll": "4d6", "score": scores}], "if": condition}
    return load_data({"a": question | {"yes": "y", "no": "n"}, "y": {"end": "Y"}, "n": {"end": "N"}}, name)


def test_diff_knows_scores_by_what_they_count():
    old = deciding("old.json", HITS_AND_SIXES, "hits > 2 and sixes > 0")
    turned = {"crits": "die > 5", "wounds": "die > 3"}
    assert trampel.diff(old, deciding("same.json", turned, "wounds > 2 and crits > 0")).differing == 0
    (example,) = trampel.diff(old, deciding("new.json", turned, "wounds > 2 and crits > 1")).examples
    assert example.answers == ["hits=3+sixes=1"]
    harder = deciding("harder.json", HITS_AND_SIXES | {"hits": "die >= 5"}, "hits > 2 and sixes > 0")
    assert trampel.diff(old, harder).examples[0].kind == "request"
