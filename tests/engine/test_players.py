"""Renaming and removing a player in a partial state."""

import pytest
from helpers import write

import trampel
from trampel.engine.api import Finder, InputError, Procedure
from trampel.engine.api.editing import PartialState, with_player_renamed, without_player

FARM = """
    format: 1
    state:
      farmer: {type: player}
      judge: {type: player, default: Cy}
      order: {type: list, of: player, default: []}
      motto: {type: text, default: ""}
      animals:
        type: list
        fields:
          kind: {type: enum, values: [dog, goat]}
          owner: {type: player}
          fed_by: {type: player, optional: true}
          follows: {type: ref, to: animals, optional: true}
    start: done
    nodes:
      done: {end: Done}
"""
STATE = {
    "farmer": "Ann",
    "order": ["Ann", "Bob", "ann"],
    "motto": "Ann",
    "animals": [
        {"id": "ann-dog-1", "kind": "dog", "owner": "Ann"},
        {"kind": "goat", "owner": "Ann", "count": 2},
        {"kind": "goat", "owner": "Bob"},
        {"id": "bob-dog-1", "kind": "dog", "owner": "Bob", "fed_by": "Ann", "follows": "ann-dog-1"},
        {"id": "rex", "kind": "dog", "owner": "Ann", "follows": "bob-dog-1"},
    ],
}


@pytest.fixture
def start():
    path = write("farm.yaml", FARM)
    return PartialState(Procedure.load(path, Finder(path.parent)), STATE, None, "en")


def test_a_player_is_renamed_everywhere_but_in_texts(start):
    assert with_player_renamed(start, "ANN", " Di  Lee") == {
        "farmer": "Di Lee",
        "order": ["Di Lee", "Bob", "Di Lee"],
        "motto": "Ann",
        "animals": [
            {"id": "di-lee-dog-1", "kind": "dog", "owner": "Di Lee"},
            {"kind": "goat", "owner": "Di Lee", "count": 2},
            {"kind": "goat", "owner": "Bob"},
            {"id": "bob-dog-1", "kind": "dog", "owner": "Bob", "fed_by": "Di Lee", "follows": "di-lee-dog-1"},
            {"id": "rex", "kind": "dog", "owner": "Di Lee", "follows": "bob-dog-1"},
        ],
    }


def test_taking_the_name_of_another_player_makes_the_two_one(start):
    state = with_player_renamed(start, "Ann", "bob")
    assert (state["farmer"], state["order"]) == ("Bob", ["Bob"])
    assert state["animals"] == [
        {"id": "bob-dog-2", "kind": "dog", "owner": "Bob"},
        {"kind": "goat", "owner": "Bob", "count": 3},
        {"id": "bob-dog-1", "kind": "dog", "owner": "Bob", "fed_by": "Bob", "follows": "bob-dog-2"},
        {"id": "rex", "kind": "dog", "owner": "Bob", "follows": "bob-dog-1"},
    ]


def test_the_spelling_of_a_name_can_be_changed(start):
    assert with_player_renamed(start, "Ann", "ANN")["order"] == ["ANN", "Bob", "ANN"]


def test_a_player_whom_only_a_default_names_is_renamed_or_removed(start):
    assert with_player_renamed(start, "Cy", "Di") == start.state | {"judge": "Di"}
    assert without_player(start, "Cy") == start.state | {"judge": "Ann"}


@pytest.mark.parametrize("name", ["Lee, Di", " ", "."])
def test_a_name_that_no_state_can_hold_is_refused(start, name):
    with pytest.raises(InputError, match="a player takes a name"):
        with_player_renamed(start, "Ann", name)


def test_a_removed_player_leaves_no_record_mention_or_reference(start):
    assert without_player(start, "ann") == {
        "order": ["Bob"],
        "motto": "Ann",
        "animals": [{"kind": "goat", "owner": "Bob"}, {"kind": "dog", "owner": "Bob"}],
    }


def test_the_advice_on_a_player_whom_nothing_names_can_be_followed():
    text = "format: 1\nstart: a\nnodes: {a: {question: Hurry, by: Boss, yes: b, no: b}, b: {end: Done}}\n"
    (finding,) = trampel.validate(write("a.yaml", text))
    *_, entry, _ = finding.message.split("`")
    assert trampel.validate(write("a.yaml", f"{text}state:\n  {entry}")) == []
