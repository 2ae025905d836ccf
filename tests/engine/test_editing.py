"""Edits to a partial state, one by one and against a plain list of records."""

import random
from dataclasses import dataclass

import pytest
from helpers import write

from trampel.engine.api import Finder, InputError, Procedure
from trampel.engine.api.editing import (
    AddRecord,
    ChangeCount,
    EntryLayout,
    EntryPlace,
    FieldPlace,
    NoSuchPlaceError,
    PartialState,
    PointReference,
    SetValue,
    ValuePlace,
    blank_state,
    edited,
    players_on_offer,
)

FARM = """
    format: 1
    state:
      farmer: {type: player, suggest: [Ann]}
      order: {type: list, of: player, optional: true}
      days: {type: int, default: 1}
      animals:
        type: list
        fields:
          kind: {type: enum, values: [dog, goat]}
          owner: {type: player}
          fed: {type: bool, default: false}
          follows: {type: ref, to: animals, optional: true}
      carts:
        type: list
        default: []
        fields:
          name: {type: text}
          wheels: {type: int, min: 2}
          debt: {type: int, max: -1}
          load: {type: int}
          broken: {type: bool}
          pace: {type: dice}
          puller: {type: ref, to: animals}
    start: work
    nodes:
      work:
        question: Work?
        if: farmer == 'ann' and days > 0 and len(animals) > len(carts)
        yes: done
        no: done
      done: {end: Done}
"""
DOG = {"kind": "dog", "owner": "Ann"}
GOAT = {"kind": "goat", "owner": "Ann"}


@pytest.fixture
def farm():
    path = write("farm.yaml", FARM)
    return Procedure.load(path, Finder(path.parent))


def partial(farm, state):
    return PartialState(farm, state, None, "en")


def after(farm, animals, *edits):
    """The entries have the keys 0, 1 and so on."""
    lines = [EntryLayout(key, item.get("count", 1)) for key, item in enumerate(animals)]
    return edited(PartialState(farm, {"animals": animals}, None, "en", {"animals": lines}), edits).state


def animal(key):
    return EntryPlace("animals", key)


def test_the_blank_state_has_a_player_and_empty_lists(farm):
    assert blank_state(partial(farm, {})) == {"farmer": "Ann", "animals": []}


def test_the_players_on_offer(farm):
    assert players_on_offer(partial(farm, {})) == ["Ann", "a"]
    assert players_on_offer(partial(farm, {"farmer": "Bob"}), ["Cy"]) == ["Ann", "Cy", "Bob"]
    assert players_on_offer(partial(farm, {"farmer": "Bob"}), ["bob", "ANN"]) == ["Ann", "Bob"]


def test_a_value_is_set_and_goes_back_to_its_default(farm):
    days = ValuePlace("days")
    assert after(farm, [], SetValue(days, "3")) == {"days": 3, "animals": []}
    assert after(farm, [], SetValue(days, "3"), SetValue(days, None)) == {"animals": []}


def test_a_new_record_joins_its_likes(farm):
    state = after(farm, [DOG, GOAT], AddRecord("animals", DOG))
    assert state["animals"] == [DOG | {"count": 2}, GOAT]


def test_required_fields_get_a_starting_value(farm):
    state = after(farm, [GOAT], AddRecord("animals", {}), AddRecord("carts", {}))
    assert state["animals"] == [GOAT | {"id": "ann-goat-1"}, DOG]
    assert state["carts"] == [
        {
            "name": "name 2",
            "wheels": 2,
            "debt": -1,
            "load": 0,
            "broken": False,
            "pace": "1d6",
            "puller": "ann-goat-1",
        }
    ]


def test_more_of_a_named_record_are_nameless(farm):
    rex = DOG | {"id": "rex"}
    assert after(farm, [rex, GOAT], ChangeCount(animal(0), 2))["animals"] == [rex, DOG | {"count": 2}, GOAT]


def test_one_more_and_one_less_leave_a_record_that_is_pointed_to(farm):
    animals = [DOG | {"id": "rex"}, GOAT | {"follows": "rex"}]
    assert after(farm, animals, ChangeCount(animal(0), 1), ChangeCount(animal(0), -1))["animals"] == animals


def test_an_entry_keeps_its_place_when_its_last_record_goes(farm):
    gone = [ChangeCount(animal(0), -1)] * 2
    assert after(farm, [DOG, GOAT], *gone)["animals"] == [GOAT]
    assert after(farm, [DOG, GOAT], *gone, ChangeCount(animal(0), 1))["animals"] == [DOG, GOAT]


def test_a_field_changes_for_one_record_or_for_all(farm):
    dogs = [DOG | {"count": 3}]
    one = after(farm, dogs, SetValue(FieldPlace(animal(0), "fed"), True))
    assert one["animals"] == [DOG | {"fed": True}, DOG | {"count": 2}]
    every = after(farm, dogs, SetValue(FieldPlace(animal(0), "fed", of_all=True), True))
    assert every["animals"] == [DOG | {"fed": True, "count": 3}]


def test_a_made_up_id_follows_its_record_to_another_owner(farm):
    animals = [DOG | {"id": "ann-dog-1"}, GOAT | {"follows": "ann-dog-1"}]
    dog, goat = after(farm, animals, SetValue(FieldPlace(animal(0), "owner"), "Jörg Müller"))["animals"]
    assert dog == {"id": "jörg-müller-dog-1", "kind": "dog", "owner": "Jörg Müller"}
    assert goat["follows"] == dog["id"]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann Bob", ["Ann", "Bob"]),
        ("Ann, Bob Lee", ["Ann", "Bob Lee"]),
        ("Jörg Müller  Ann", ["Jörg Müller", "Ann"]),
    ],
)
def test_a_list_of_players_needs_no_commas(farm, typed, names):
    state = edited(partial(farm, {}), [SetValue(ValuePlace("order"), typed)], ["Jörg Müller"]).state
    assert state["order"] == names


def test_an_edit_for_another_state_finds_nothing(farm):
    key = partial(farm, {"animals": [DOG]}).entries("animals")[0].key
    with pytest.raises(NoSuchPlaceError):
        edited(partial(farm, {"animals": [GOAT]}), [ChangeCount(animal(key), -1)])


@pytest.mark.parametrize(
    "lines", [[EntryLayout(0, 2)], [EntryLayout(0, 1)], [EntryLayout(0, 1), EntryLayout(0, 1)]]
)
def test_lines_that_do_not_fit_are_passed_over(farm, lines):
    state = PartialState(farm, {"animals": [DOG, GOAT]}, None, "en", {"animals": lines})
    assert [entry.fields for entry in state.entries("animals")] == [DOG, GOAT]


def test_references_go_with_their_target(farm):
    animals = [DOG | {"id": "rex"}, GOAT | {"follows": "rex"}]
    assert after(farm, animals, ChangeCount(animal(0), -1))["animals"] == [GOAT]


def test_pointing_singles_out_a_record_and_later_edits_keep_their_keys(farm):
    pointing = PointReference(FieldPlace(animal(1), "follows"), animal(0))
    feeding = SetValue(FieldPlace(animal(1), "fed"), True)
    assert after(farm, [DOG | {"count": 3}, GOAT], pointing, feeding)["animals"] == [
        DOG | {"id": "ann-dog-1"},
        DOG | {"count": 2},
        GOAT | {"fed": True, "follows": "ann-dog-1"},
    ]


@pytest.mark.parametrize(
    ("edit", "place"),
    [
        (AddRecord("days", {}), "days"),
        (AddRecord("animals", {"count": 3}), "animals.count"),
        (ChangeCount(animal(1), 1), "animals[1]"),
        (ChangeCount(animal(-1), 1), "animals[-1]"),
        (SetValue(ValuePlace("animals"), 1), "animals"),
        (SetValue(FieldPlace(animal(0), "id"), "rex"), "animals.id"),
        (PointReference(FieldPlace(animal(0), "follows"), EntryPlace("carts", 0)), "carts[0]"),
    ],
)
def test_an_edit_of_nothing_is_refused(farm, edit, place):
    with pytest.raises(NoSuchPlaceError) as refusal:
        after(farm, [DOG], edit)
    assert f"`{place}`" in str(refusal.value)


def test_a_bad_value_is_found_when_the_state_is_read(farm):
    with pytest.raises(InputError, match="did you mean"):
        after(farm, [DOG], SetValue(FieldPlace(animal(0), "kind"), "gaot"))


@dataclass(eq=False)
class Animal:
    """The model has one object a record, and neither ids nor counts."""

    kind: str
    owner: str
    fed: bool = False
    follows: "Animal | None" = None


def looks(one):
    return (one.kind, one.owner, one.fed, one.follows)


@dataclass(eq=False)
class Pen:
    """The model of an entry. It remembers what its animals were."""

    animals: list
    last: tuple


def key_of(pen, pens, current):
    return animal(current.entries("animals")[pens.index(pen)].key)


def herd_of(pens):
    return [one for pen in pens for one in pen.animals]


def part(pen, pens):
    if len(pen.animals) > 1:
        pens.insert(pens.index(pen) + 1, Pen(pen.animals[1:], pen.last))
        del pen.animals[1:]


def add_to(pens, current, rng):
    new = Animal(rng.choice(["dog", "goat"]), rng.choice(["Ann", "Bob"]))
    leaders = [pen.last[3] for pen in pens]
    likes = [pen for pen in pens if pen.last == looks(new) and not set(pen.animals) & set(leaders)]
    if likes:
        likes[0].animals.append(new)
    else:
        pens.append(Pen([new], looks(new)))
    return AddRecord("animals", {"kind": new.kind, "owner": new.owner})


def one_more(pens, current, rng):
    pen = rng.choice([pen for pen in pens if pen.animals or not pen.last[3]])
    pen.animals.append(Animal(*pen.last))
    return ChangeCount(key_of(pen, pens, current), 1)


def one_less(pens, current, rng):
    pen = rng.choice(pens)
    gone = pen.animals.pop() if pen.animals else None
    for other in pens:
        if gone and other.last[3] is gone:
            change_all(other, follows=None)
    return ChangeCount(key_of(pen, pens, current), -1)


def change_all(pen, **fields):
    for one in [*pen.animals, sample := Animal(*pen.last)]:
        vars(one).update(fields)
    pen.last = looks(sample)


def feed(pens, current, rng):
    pen = rng.choice([pen for pen in pens if pen.animals])
    place = FieldPlace(key_of(pen, pens, current), "fed", of_all=rng.random() < 0.5)
    if not place.of_all:
        part(pen, pens)
    change_all(pen, fed=not pen.animals[0].fed)
    return SetValue(place, pen.animals[0].fed)


def follow(pens, current, rng):
    """Only an earlier animal is followed, which rules out circles."""
    full = [pen for pen in pens if pen.animals]
    pen = rng.choice(full)
    place = FieldPlace(key_of(pen, pens, current), "follows", of_all=True)
    if pen is full[0] or rng.random() < 0.2:
        change_all(pen, follows=None)
        return SetValue(place, None)
    target = rng.choice(full[: full.index(pen)])
    edit = PointReference(place, key_of(target, pens, current))
    part(target, pens)
    change_all(pen, follows=target.animals[0])
    return edit


def herd_in(state):
    herd = []
    by_id = {}
    for entry in state["animals"]:
        for _ in range(entry.get("count", 1)):
            leader = by_id[entry["follows"]] if "follows" in entry else None
            herd.append(Animal(entry["kind"], entry["owner"], entry.get("fed", False), leader))
        if "id" in entry:
            by_id[entry["id"]] = herd[-1]
    return herd


def described(herd):
    return [(one.kind, one.owner, one.fed, one.follows and herd.index(one.follows)) for one in herd]


@pytest.mark.parametrize("seed", range(30))
def test_random_edits_agree_with_a_plain_list_of_records(farm, seed):
    rng = random.Random(seed)
    pens = []
    current = partial(farm, {"animals": []})
    for _ in range(40):
        change = rng.choice([add_to, one_more, one_less, feed, follow]) if herd_of(pens) else add_to
        edit = change(pens, current, rng)
        keys = [entry.key for entry in current.entries("animals")]
        result = edited(current, [edit])
        current = PartialState(farm, result.state, None, "en", result.layouts)
        assert described(herd_in(current.state)) == described(herd_of(pens)), edit
        assert [entry.count for entry in current.entries("animals")] == [len(pen.animals) for pen in pens]
        assert [entry.key for entry in current.entries("animals") if entry.key in keys] == keys


def test_a_record_that_must_point_to_another_says_what_to_add_first(farm):
    with pytest.raises(InputError, match="to “animals” first"):
        after(farm, [], AddRecord("carts", {}))
