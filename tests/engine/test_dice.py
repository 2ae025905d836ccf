"""Dice as players write them, against throws that are played out die by die."""

from collections import Counter
from fractions import Fraction

import pytest
from helpers import load_data, only_finding, played
from hypothesis import given
from hypothesis import strategies as st

import trampel

DICE = {
    "average": {"faces": [2, 3, 3, 4, 4, 5]},
    "omen": {
        "label": {"de": "Omenwürfel", "en": "omen die"},
        "faces": ["sun", "sun", "sun", "half moon", "half moon", "skull"],
        "attributes": {"luck": {"type": "int", "default": 0}},
        "values": {
            "sun": {"luck": 2, "label": {"de": "Sonne", "en": "sun"}},
            "half moon": {"luck": 1},
            "skull": {},
        },
    },
}
STATE = {"strength": {"type": "int", "default": 2}, "weapon": {"type": "dice", "default": "1W8+1"}}
FACE = {"type": "enum", "values": ["sun", "half moon", "skull"]}
VARS = {"result": {"type": "int"}, "single": {"type": "list", "of": "int"}}


def rolling(dice, lang=None, vars=VARS, **keys):
    nodes = {
        "a": {"action": "A", "do": [{"roll": dice, "as": "result", **keys}], "next": "end"},
        "end": {"end": "E"},
    }
    return load_data(nodes, lang=lang, state=STATE, dice=DICE, vars=vars, measures={"result": "result"})


def chances(flow, measure="result"):
    return flow.odds(measures=[measure]).measures[measure].values


@pytest.mark.parametrize(
    ("dice", "mean"),
    [
        ("2d6+1", 8),
        ("1W8 − 1", "7/2"),
        ("1d8+1d6", 8),
        ("1d8-1d6", 1),
        ("4d6kh3", "15869/1296"),
        ("4d6dl1", "15869/1296"),
        ("4W6dl + strength", "18461/1296"),
        ("2d20dh1", "287/40"),
        ("2", 2),
        ("0", 0),
        ("3 if strength == 2 else 1d6", 3),
        ("2d20kl1", "287/40"),
        ("2d20kh", "553/40"),
        ("d%", "101/2"),
        ("4dF", 0),
        ("d66", "77/2"),
        ("1W66", "77/2"),
        ("2d66", "77"),
        ("1d6!", Fraction(21, 5) * (1 - Fraction(1, 6**10))),
        ("average", "7/2"),
        ("d20 + strength", "25/2"),
        ("d% + strength - 1", "103/2"),
        ("weapon + d4 - strength", 6),
        ("2d6 if strength > 1 else 1d6!", 7),
    ],
)
def test_means(dice, mean):
    assert rolling(dice).odds().measures["result"].mean == Fraction(mean)


def one_die(sides, rerolled, explodes, depth=0):
    """Each row of faces that one die can leave on the table, with its chance."""
    for first in range(1, sides + 1):
        finals = range(1, sides + 1) if first in rerolled else [first]
        for face in finals:
            chance = Fraction(1, sides * len(finals))
            if explodes and face == sides and depth < 9:
                for more, further in merged(one_die(sides, rerolled, explodes, depth + 1)).items():
                    yield (face, *more), chance * further
            else:
                yield (face,), chance


def merged(rows):
    total = Counter()
    for row, chance in rows:
        total[row] += chance
    return total


@pytest.mark.slow
@given(
    number=st.integers(1, 4),
    sides=st.integers(2, 4),
    suffix=st.sampled_from(["", "", "kh1", "kl1", "kh2", "kl3", "!", "!kh1", "!kl2"]),
    rerolled=st.sampled_from([[], [], [1], [1, 2]]),
    counting=st.sampled_from([{}, {"hits_from": 2}, {"score": "die * die - 3"}]),
    single=st.booleans(),
    data=st.data(),
)
def test_odds_and_answers_agree_with_the_table(number, sides, suffix, rerolled, counting, single, data):
    explodes = suffix.startswith("!")
    kept = int(suffix.removeprefix("!")[2:] or 0)
    number = max(min(number, 2) if explodes else number, kept)
    if explodes:
        rerolled = rerolled[:1]
    table = {(): Fraction(1)}
    die = merged(one_die(sides, rerolled, explodes))
    if explodes and kept:
        die = merged(((sum(row),), chance) for row, chance in die.items())
    for _ in range(number):
        table = merged(
            (row + more, chance * further) for row, chance in table.items() for more, further in die.items()
        )

    def counted(row):
        ordered = sorted(row, reverse="kl" not in suffix)
        return sorted(ordered[: kept or None], reverse=True)

    def result(row):
        if "hits_from" in counting:
            return sum(face >= 2 for face in counted(row))
        return sum(face * face - 3 if counting else face for face in counted(row))

    keys = counting | {"reroll": str(rerolled)} | ({"dice_as": "single"} if single else {})
    flow = rolling(f"{number}d{sides}{suffix}", **keys)
    assert chances(flow) == merged((str(result(row)), chance) for row, chance in table.items())
    if single:
        expected = merged((",".join(map(str, counted(row))), chance) for row, chance in table.items())
        assert chances(flow, "single") == expected
    row = data.draw(st.sampled_from(sorted(table)))
    answers = played(flow, answers=[f"[{' '.join(map(str, row))}]"]).answers
    assert flow.odds(answers=answers).measures["result"].mean == result(row)
    run = flow.start()
    run.auto(data.draw(st.integers(0, 99)))
    assert played(flow, answers=run.answers).text() == run.text()


HITS = {"count": 3, "hits_from": "2 + strength"}
SCORE = {"score": "2 if die == 6 else 1 if die >= 3 else 0"}


@pytest.mark.parametrize(
    ("dice", "keys", "answer", "result", "words"),
    [
        ("2d6+1", {}, "7", 8, "7 + 1 = 8"),
        ("2d6-1", {}, "3, 4", 6, "7 − 1 = 6"),
        ("1d8+1d6", {}, "3+8", 11, "11"),
        ("1d8-1d6", {}, "2-5", -3, "2 − 5 = -3"),
        ("4d6kh3", {}, "3 6 1 5", 14, "6 + 5 + 3 (without 1) = 14"),
        ("4d6kh3", {}, "14", 14, "14"),
        ("2d20kl1+2", {}, "17+4", 6, "4 (without 17) + 2 = 6"),
        ("d%", {}, "70 3", 73, "73"),
        ("d%", {}, "00", 100, "100"),
        ("d%", {}, "00+0", 100, "100"),
        ("d66", {}, "5+3", 53, "53"),
        ("4dF+2", {}, "+ - 0 +", 3, "1 + 2 = 3"),
        ("4dF", {}, "-2", -2, "-2"),
        ("2d6!", {}, "3+2+6", 11, "6 + 3 + 2 = 11"),
        ("1d6!+1d8", {}, "6+1+8", 15, "8 + 6 + 1 = 15"),
        ("4d10!kh2", {}, "3 17 9 24", 41, "24 + 17 (without 3, 9) = 41"),
        ("4d10!dh3", {}, "13", 13, "13"),
        ("3d6!kh2", {"hits_from": 8}, "9 7 14", 2, "2 hits on 8+ (3d6!kh2: 9, 7, 14)"),
        ("d6", HITS, "2", 2, "2 hits on 4+ (3d6)"),
        ("d6", HITS, "6+3+1", 1, "1 hit on 4+ (3d6: 6, 3, 1)"),
        ("d6", {"hits_from": 4}, "1", 1, "1 hit on 4+ (1d6)"),
        ("d6", {"hits_from": 4}, "[1]", 0, "0 hits on 4+ (1d6: 1)"),
        ("d6", {"hits_from": 4}, "5", 1, "1 hit on 4+ (1d6: 5)"),
        ("3d6", SCORE, "6+3+1", 3, "3 points (3d6: 6, 3, 1)"),
        ("3d6", {"dice_as": "single"}, "653", 14, "6+5+3"),
        (
            "omen",
            {"count": 3, "score": "die.luck"},
            "2 Sonne + half moon",
            5,
            "5 points (3 × omen die: sun, sun, half moon)",
        ),
    ],
)
def test_players_answer_with_what_lies_on_the_table(dice, keys, answer, result, words):
    flow = rolling(dice, **keys)
    run = played(flow, answers=[answer])
    assert run.steps[1].text == f"Roll: {words}"
    assert flow.odds(answers=run.answers).measures["result"].mean == result


@pytest.mark.parametrize(
    ("dice", "keys", "answer", "words"),
    [
        ("2d6+1", {}, "13", "from 2 to 12, without the +1"),
        ("d66", {}, "27", "d66 cannot show '27'"),
        ("4d6kh3", {}, "6+5+3", "from 3 to 18"),
        ("1d6!", {}, "6", "one more die for each top face"),
        ("1d6!", {}, "3+3", "one more die for each top face"),
        ("3d10!kh2", {}, "10 4 3 7", "a die that shows 10 and then 1 is given as 11"),
        ("3d10!kh2", {}, "10 4 3", "give the total of the dice that count"),
        ("3d10!kh2", {"dice_as": "single"}, "0 4 3", "is given as 11"),
        ("d6", HITS, "4", "give the hits, from 0 to 3, or each die"),
        ("2d6", {"dice_as": "single"}, "11", "give each die"),
        ("omen", {"score": "die.luck"}, "star", "give the score"),
    ],
)
def test_what_cannot_lie_there_is_refused(dice, keys, answer, words):
    with pytest.raises(trampel.AnswerError) as raised:
        played(rolling(dice, **keys), answers=[answer])
    assert words in str(raised.value)


@pytest.mark.parametrize(
    ("dice", "keys", "text"),
    [
        ("weapon", {}, "Würfle 1W8; +1 wird für dich eingerechnet"),
        ("4d6kh3", {"reroll": 1}, "Würfle 4W6; würfle bei 1 einmal neu; die höchsten 3 zählen"),
        ("d6!", HITS, "Würfle 3W6; jede 6 bringt einen weiteren Würfel; wie viele zeigen 4 oder mehr?"),
        (
            "6d10!kh3",
            {"score": "die >= 15"},
            "Würfle 6W10; würfle bei jeder 10 weiter und zähle es zu diesem Würfel; die höchsten 3 zählen; "
            "wie viele Punkte sind es (15–100 = 1)?",
        ),
        ("3d6", SCORE, "Würfle 3W6; wie viele Punkte sind es (3–5 = 1, 6 = 2)?"),
    ],
)
def test_a_request_spells_the_notation_out(dice, keys, text):
    assert rolling(dice, "de", **keys).start().request.text == text


def test_a_request_has_the_range_of_its_answer():
    request = rolling("2d6+1").start().as_dict()["request"]
    assert [request[key] for key in ("dice", "takes", "min", "max")] == ["2d6+1", "total", 2, 12]
    request = rolling("d6", **HITS).start().as_dict()["request"]
    assert [request[key] for key in ("dice", "takes", "min", "max")] == ["3d6", "hits", 0, 3]


def test_named_faces():
    flow = rolling("omen", "de", {"result": FACE}, reroll=["skull"])
    assert chances(flow) == {"sun": Fraction(21, 36), "half moon": Fraction(14, 36), "skull": Fraction(1, 36)}
    run = flow.start()
    assert run.request.text == "Würfle 1 × Omenwürfel; würfle bei skull einmal neu"
    assert run.request.as_dict()["faces"] == ["sun", "half moon", "skull"]
    run.answer("sonne")
    assert (run.answers, run.steps[1].text) == (["sun"], "Wurf: Sonne")
    several = rolling("omen", vars={"result": {"type": "list", "of": FACE}}, count=2)
    assert chances(several)["sun,skull"] == Fraction(1, 6)


def test_only_odds_with_exploding_dice_state_the_depth():
    (assumption,) = rolling("1d6!").odds().assumptions
    assert "at most 9 dice" in assumption.text
    assert rolling("1d6").odds().assumptions == []


def test_dice_in_a_state_read_back():
    for written in ("2W6 + 1", "4d6KH3", "d66", "d66-d66", "1d66", "W%", "4wf-2", "1d6!+1d4"):
        state = rolling("weapon").start({"weapon": written}).state
        assert chances(rolling(written)) == chances(rolling(state["weapon"]))


def test_a_name_that_looks_like_new_dice_is_still_a_name():
    state = {
        "dF": {"type": "dice", "default": "2d6"},
        "d": {"type": "int", "default": 7},
        "w": {"type": "int"},
    }
    steps = [{"roll": "dF"}, {"set": {"w": "d%4 + d %-3"}}]
    flow = load_data({"a": {"action": "A", "do": steps, "next": "end"}, "end": {"end": "E"}}, state=state)
    assert played(flow, answers=[12]).state["w"] == 1


def test_diff_tries_the_same_dice_where_only_the_bonus_has_moved():
    def deciding(dice, condition, name):
        question = {
            "question": "Q",
            "do": [{"roll": dice, "as": "r"}],
            "if": condition,
            "yes": "y",
            "no": "n",
        }
        return load_data({"a": question, "y": {"end": "Y"}, "n": {"end": "N"}}, name)

    old = deciding("2d6", "r + 1 > 7", "old.json")
    assert trampel.diff(old, deciding("2d6+1", "r > 7", "same.json")).differing == 0
    assert trampel.diff(old, deciding("2d6+2", "r > 7", "new.json")).examples[0].answers == ["6"]


def test_a_modifier_in_a_value_cannot_go_with_hits():
    with pytest.raises(trampel.RunError, match="for each die or for the hits"):
        rolling("weapon", hits_from=4).start()


@pytest.mark.parametrize(
    ("step", "id", "words"),
    [
        ("roll: §4dF!", "bad-value", "only plain dice"),
        ("{roll: d6, score: {a: die, b: die > 3}, §as: c}", "conflicting-keys", "has its own name"),
        ("{roll: d6, score: {a: die, b: die > 3}, §hits_from: 4+}", "conflicting-keys", "`hits: die >= 4`"),
        ("{roll: d6, score: {a: die, b: §players}}", "type-mismatch", "what one die counts"),
        ("{roll: d6, score: {a: die, §b: die > 3}, dice_as: b}", "duplicate-name", "`dice_as`"),
        ("{roll: d6, score: {a: die, §big hits: die > 3}}", "bad-name", "big_hits"),
        ("{roll: §2d6+1, score: {a: die, b: die > 3}}", "conflicting-keys", "for each die or for the hits"),
        ("roll: §60d6+60d8", "limit", "100 dice"),
        ("roll: §level d6", "bad-value", "`count: level`"),
        ("roll: §2d6 * 10", "type-mismatch", "then use its `as`"),
        ("{roll: §5d6+1, hits_from: 4}", "conflicting-keys", "for each die or for the hits"),
        ("{roll: d6, hits_from: 4, §score: die}", "conflicting-keys", "not both"),
        ("{roll: d6, score: §players}", "type-mismatch", "what one die counts"),
        ("{roll: d6, if: §2d6 > 7}", "type-mismatch", "then use its `as`"),
        ("{roll: d6, if: 7 == §2d6}", "type-mismatch", "then use its `as`"),
        ("{roll: coin, hits_from: §1}", "conflicting-keys", "count them with `score`"),
        ("{roll: coin, score: die == §'haeds'}", "unknown-value", "did you mean 'heads'"),
        ("roll: §coin + 1", "type-mismatch", "stands alone"),
    ],
)
def test_slips(step, id, words):
    finding = only_finding(f"""
        format: 1
        dice:
          coin: {{faces: [heads, tails]}}
        start: a
        nodes:
          a:
            action: A
            do:
              - roll: coin
              - {step}
            next: done
          done: {{end: Done}}
    """)
    assert (finding.id, words in finding.message) == (id, True), finding


@pytest.mark.parametrize(
    ("as_printed", "plainly"),
    [
        ({"dice": "d6", "reroll": "1-2"}, {"dice": "d6", "reroll": "[1, 2]"}),
        ({"dice": "3d6", "hits_from": "4+"}, {"dice": "3d6", "hits_from": "4"}),
        ({"dice": "weapon!"}, {"dice": "1d8!+1"}),
        ({"dice": "d% - strength"}, {"dice": "d%-2"}),
        ({"dice": "d% if strength > 1 else d6"}, {"dice": "d%"}),
    ],
)
def test_other_ways_of_writing_a_roll(as_printed, plainly):
    assert chances(rolling(**as_printed)) == chances(rolling(**plainly))


def test_a_single_die_for_hits_shows_how_to_give_a_1():
    flow = rolling("d6", hits_from="3", lang="en")
    example = flow.start().request.roll.example
    assert "0 hits on 3+ (1d6: 1)" in played(flow, {}, [example]).text()


def test_a_reroll_in_the_notation_gets_advice():
    with pytest.raises(trampel.InputError, match=r"reroll: \[1\]"):
        rolling("2W6r1", lang="en")


@pytest.mark.parametrize(("weapon", "count", "result"), [(2, 1, 2), ("0", 1, 0), ("–1", 1, -1), ("2", 3, 6)])
def test_a_plain_number_asks_for_no_roll(weapon, count, result):
    flow = rolling("weapon", count=str(count))
    run = flow.start({"weapon": weapon})
    assert (run.request, flow.start(run.state).state) == (None, run.state)
    assert flow.odds({"weapon": weapon}).measures["result"].values == {str(result): 1}


@pytest.mark.parametrize(("dice", "words"), [("2d6dl2", "no die is left"), ("2d6dh3", "no die is left")])
def test_a_die_must_be_left_after_dropping(dice, words):
    with pytest.raises(trampel.InputError, match=words):
        rolling(dice, lang="en")


@pytest.mark.parametrize(
    ("dice", "shown", "total"), [("d10", "0", 10), ("2d10", "0 3", 13), ("d100", "00", 100)]
)
def test_zeros_on_a_die_are_its_highest_number(dice, shown, total):
    assert rolling(dice).odds(answers=[shown]).measures["result"].mean == total


def test_dropping_exploded_dice_is_keeping_the_others():
    assert chances(rolling("3d4!dl1")) == chances(rolling("3d4!kh2")) != chances(rolling("3d4!kl2"))
    assert chances(rolling("3d4!dh1")) == chances(rolling("3d4!kl2"))
