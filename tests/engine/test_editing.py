"""Edits to a partial state, one by one and against a plain list of records."""

import random
from dataclasses import dataclass

import pytest
from helpers import write

from trampel.engine.api import (
    AddRecord,
    ChangeCount,
    EntryPlace,
    FieldPlace,
    Finder,
    InputError,
    NoSuchPlaceError,
    PartialState,
    PointReference,
    Procedure,
    SetValue,
    ValuePlace,
    blank_state,
    edited_state,
    players_on_offer,
)

FARM = """
    format: 1
    state:
      farmer: {type: player, suggest: [Ann]}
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
DOG = {"kind": "dog", "owner": "ann"}
GOAT = {"kind": "goat", "owner": "ann"}


@pytest.fixture
def farm():
    path = write("farm.yaml", FARM)
    return Procedure.load(path, Finder(path.parent))


def partial(farm, state):
    return PartialState(farm, state, None, "en")


def after(farm, animals, *edits):
    return partial(farm, edited_state(partial(farm, {"animals": animals}), edits)).state


def animal(number):
    return EntryPlace("animals", number)


def test_the_blank_state_has_a_player_and_empty_lists(farm):
    assert blank_state(partial(farm, {})) == {"farmer": "ann", "animals": []}


def test_the_players_on_offer(farm):
    assert players_on_offer(partial(farm, {})) == ["ann", "a"]
    assert players_on_offer(partial(farm, {"farmer": "Bob"}), "cy") == ["ann", "bob", "cy"]
    assert players_on_offer(partial(farm, {"farmer": "Bob"}), "bob") == ["ann", "bob"]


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


def test_references_go_with_their_target(farm):
    animals = [DOG | {"id": "rex"}, GOAT | {"follows": "rex"}]
    assert after(farm, animals, ChangeCount(animal(0), -1))["animals"] == [GOAT]


def test_pointing_singles_out_a_record_and_later_edits_keep_their_numbers(farm):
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


def groups_of(herd):
    """Alike neighbours belong together, unless somebody follows one of them."""
    leaders = [one.follows for one in herd]
    groups = []
    for one in herd:
        last = groups[-1][-1] if groups else None
        if last and looks(last) == looks(one) and last not in leaders and one not in leaders:
            groups[-1].append(one)
        else:
            groups.append([one])
    return groups


def add_to(herd, rng):
    new = Animal(rng.choice(["dog", "goat"]), rng.choice(["ann", "bob"]))
    leaders = [one.follows for one in herd]
    likes = [one for one in herd if looks(one) == looks(new) and one not in leaders]
    herd.insert(herd.index(likes[0]) if likes else len(herd), new)
    return AddRecord("animals", {"kind": new.kind, "owner": new.owner})


def one_more(herd, rng):
    number, group = rng.choice(list(enumerate(groups_of(herd))))
    herd.insert(herd.index(group[-1]) + 1, Animal(*looks(group[0])))
    return ChangeCount(animal(number), 1)


def one_less(herd, rng):
    number, group = rng.choice(list(enumerate(groups_of(herd))))
    herd.remove(group[-1])
    for one in herd:
        if one.follows is group[-1]:
            one.follows = None
    return ChangeCount(animal(number), -1)


def feed(herd, rng):
    number, group = rng.choice(list(enumerate(groups_of(herd))))
    for one in group:
        one.fed = not one.fed
    return SetValue(FieldPlace(animal(number), "fed"), group[0].fed)


def follow(herd, rng):
    """Only an earlier group is followed, which rules out circles."""
    groups = groups_of(herd)
    number = rng.randrange(len(groups))
    place = FieldPlace(animal(number), "follows")
    leader = None
    edit = SetValue(place, None)
    if number > 0 and rng.random() < 0.8:
        target = rng.randrange(number)
        leader = groups[target][0]
        edit = PointReference(place, animal(target))
    for one in groups[number]:
        one.follows = leader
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
    herd = []
    current = partial(farm, {"animals": []})
    for _ in range(40):
        change = rng.choice([add_to, one_more, one_less, feed, follow]) if herd else add_to
        edit = change(herd, rng)
        untouched = repr(current.state)
        state = edited_state(current, [edit])
        assert repr(current.state) == untouched
        current = partial(farm, state)
        assert described(herd_in(current.state)) == described(herd), edit
        assert [entry.count for entry in current.entries("animals")] == list(map(len, groups_of(herd)))
