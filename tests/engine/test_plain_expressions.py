"""Expressions for people who are no programmers: `where`, ranges, typeset signs and list functions."""

import pytest
from helpers import load_data, only_finding, write
from hypothesis import given
from hypothesis import strategies as st

import trampel

FIELDS = {
    "owner": {"type": "player"},
    "gp": {"type": "int", "default": 0},
    "awake": {"type": "bool", "default": True},
    "friend": {"type": "ref", "to": "men", "optional": True},
}
STATE = {
    "men": {"type": "list", "fields": FIELDS},
    "gp": {"type": "int", "default": 99},
    "roll": {"type": "int", "default": 4},
    "maybe": {"type": "int", "optional": True},
    "name": {"type": "text", "default": "Bob"},
}
TERMS = {
    "awake": "men where awake",
    "is_strong(man)": "man.gp >= 2",
    "owned_by(somebody, group)": "group where owner == somebody",
    "idle(group)": "sum(group where awake, gp)",
}
MEN = [
    {"id": "a", "owner": "rot", "gp": 3},
    {"id": "b", "owner": "blau", "gp": 1, "awake": False, "friend": "a"},
    {"id": "c", "owner": "rot", "gp": 0},
    {"id": "d", "owner": "blau", "gp": 5},
    {"id": "e", "owner": "rot", "gp": 1},
]


def values(texts, men=MEN, state=STATE, terms=TERMS):
    flow = load_data({"end": {"end": "E"}}, state=state, terms=terms)
    measures = flow.odds({"men": men}, measures=texts).measures
    return [next(iter(measures[text].values)) for text in texts]


VALUES = {
    "men where gp > 1": "a,d",
    "men where not awake or gp == 0": "b,c",
    "awake where owner == 'Blau'": "d",
    "men where is_strong and id != 'a'": "d",
    "men where friend in men where is_strong": "b",
    "men where any(owned_by(owner, men) where not awake)": "b,d",
    "men[0] in men where is_strong": "true",
    "[1, 5, 6] where it >= 5": "5,6",
    "any([1, 5] where it > 5)": "false",
    "len(men where awake) + gp": "103",
    "[] where anything": "",
    "men.gp": "3,1,0,5,1",
    "distinct(men.owner)": "rot,blau",
    "sum(men.gp)": "10",
    "sum(men, gp if awake else 10)": "19",
    "sum(men, awake)": "4",
    "sorted(men, gp)": "c,b,e,a,d",
    "majority(men.owner)": "rot",
    "majority(men[:4].owner)": "none",
    "majority(players, sum(owned_by(it, men).gp))": "blau",
    "in_turn(men, owner, players)": "b,d,a,c,e",
    "roll in 3..5": "true",
    "roll not in 4..4": "false",
    "roll in [1..2, 6]": "false",
    "roll + 2 in [1..2, 6]": "true",
    "roll in -5..roll - 1": "false",
    "roll in 1..9000000000": "true",
    "maybe in 1..9000000000": "false",
    "2..roll": "2,3,4",
    "roll ≥ 4 and roll ≤ 4 and roll ≠ 5": "true",
    "roll × 3 − 1 – 1": "10",
    "name == “Bob” and name == „Bob“ and name in [‘Bob’] and name == »Bob«": "true",
}


def test_values():
    assert dict(zip(VALUES, values(list(VALUES)), strict=True)) == VALUES


SHORT_AND_LONG = {
    "men where gp > 1 and awake": "m for m in men if m.gp > 1 and m.awake",
    "sum(men, gp * 2)": "sum(m.gp * 2 for m in men)",
    "in_turn(men, owner, players)": "m for p in players for m in men if m.owner == p",
    "sorted(men, gp)": "m for n in range(4) for m in men if m.gp == n",
    "majority(men.owner)": (
        "first((p for p in players if all(len(owned_by(p, men)) > len(owned_by(q, men))"
        " for q in players if q != p)), default=none)"
    ),
}
MAN = st.fixed_dictionaries(
    {"owner": st.sampled_from(["rot", "blau", "gelb"]), "gp": st.integers(0, 3), "awake": st.booleans()}
)


@given(st.lists(MAN, max_size=6))
def test_the_short_forms_equal_their_comprehensions(men):
    assert values(list(SHORT_AND_LONG), men) == values(list(SHORT_AND_LONG.values()), men)


@pytest.mark.parametrize(("first", "last"), [(1, 1), (0, 6), (1, 100), (1, 101), (1, 3000)])
def test_a_range_of_constants_equals_one_that_is_worked_out(first, last):
    written, worked_out = values([f"{first}..{last}", f"({first} + roll - 4)..({last} + roll - 4)"])
    assert written == worked_out == ",".join(map(str, range(first, last + 1)))


def test_the_new_words_are_still_free_as_names():
    names = {name: {"type": "int", "default": 2} for name in ("where", "it", "in_turn")}
    texts = ["where + in_turn", "majority(1)", "men where gp == it + where - 1"]
    assert values(texts, state=STATE | names, terms={"majority(n)": "n + 7"}) == ["4", "8", "a"]


def asking(condition):
    return f"""
        format: 1
        state:
          roll: {{type: int}}
        start: a
        nodes:
          a:
            question: Hit?
            if: {condition}
            yes: done
            no: done
          done: {{end: Done}}
    """


@pytest.mark.parametrize(
    ("condition", "id", "words"),
    [
        ("roll > §3–5", "expression-syntax", "write 3..5 in place of 3–5"),
        ("roll in 3§...5", "expression-syntax", "write .. in place"),
        ("roll in §5..3", "bad-value", "write 3..5"),
        ("§5 == roll or 6", "type-mismatch", "write `roll in [5, 6]`"),
        ("§roll == 4 or 5 or 6", "type-mismatch", "write `roll in [4, 5, 6]`"),
        ("any([roll] where §it)", "type-mismatch", "compare it"),
        ("any(§roll where it > 1)", "type-mismatch", "a list is needed"),
        ("roll == §“Bob", "expression-syntax", "never closed"),
    ],
)
def test_slips(condition, id, words):
    finding = only_finding(asking(condition))
    assert (finding.id, words in finding.message) == (id, True), finding


def test_an_item_with_no_turn_is_not_dropped():
    with pytest.raises(trampel.RunError, match="lacks the value"):
        values(["in_turn(men, owner, players[:1])"])


@pytest.mark.parametrize("written", ["“Bob”", "„Bob“", "‘Bob’", "»Bob«"])
def test_a_state_loses_a_word_processors_quotes(written):
    flow = load_data({"end": {"end": "E"}}, state={"who": {"type": "text"}, "title": {"type": "text"}})
    state = write("state.yaml", f"who: {written}\ntitle: '{written}'\n")
    assert flow.start(state).state == {"who": "Bob", "title": written}
