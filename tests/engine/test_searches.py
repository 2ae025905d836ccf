"""What `explore` and `diff` must not miss."""

import pytest
from helpers import cli, load_data, played

import trampel

ENDS = {"yes": {"end": "Yes"}, "no": {"end": "No"}}


def asking(condition, name="flow.json", steps=(), **sections):
    nodes = {"q": {"question": "Q", "do": steps, "if": condition, "yes": "yes", "no": "no"}, **ENDS}
    return load_data(nodes, name, **sections)


def queue(most):
    return {
        "queue": {
            "type": "list",
            "min": 2,
            "max": most,
            "fields": {"rank": {"type": "int", "min": 1, "max": 3}},
        }
    }


GAP = {"outcomes": {"yes": {"gap": True}}}


def test_a_hole_that_needs_another_order_of_records_is_found():
    flow = asking("queue[0].rank > queue[1].rank", state=queue(2), **GAP)
    found = flow.explore()
    (hole,) = found.holes
    assert (found.states, hole.count, found.all_orders, found.never_taken) == (6, 3, True, [])
    assert played(flow, hole.state, hole.answers).outcome == "yes"


def test_a_difference_that_needs_another_order_of_records_is_found():
    old = asking("queue[0].rank > queue[1].rank", "old.json", state=queue(2))
    found = trampel.diff(old, asking("len(queue) > 2", "new.json", state=queue(2)))
    assert (found.states, found.differing, found.all_orders) == (6, 3, True)


def test_too_many_orders_are_owned_up_to():
    asking("queue[0].rank > queue[1].rank", state=queue(10), **GAP)
    asking("len(queue) > 20", "new.json", state=queue(10))
    assert "only one order" in cli("explore", "flow.json").stdout
    assert "jeweils nur eine" in cli("diff", "flow.json", "new.json", "--lang", "de").stdout
    assert trampel.load("new.json").explore().as_dict()["all_orders"] is True


def test_two_holes_on_one_line_are_two():
    found = asking(
        "n > 0", state={"n": {"type": "int", "min": 0, "max": 1}}, ensure={"a": "n > 0", "b": "n < 1"}
    ).explore()
    assert [(hole.state, hole.count) for hole in found.holes] == [({"n": 0}, 1), ({"n": 1}, 1)]


def with_two_sub_flows(folder, numbers):
    for part, number in zip(("near", "far"), numbers, strict=True):
        asking(f"r > {number}", f"{folder}/{part}/shot.json", [{"roll": "d6", "as": "r"}])
    calls = [{"call": "near/shot.json", "as": "a"}, {"call": "far/shot.json", "as": "b"}]
    return asking("a == b", f"{folder}/main.json", calls)


@pytest.mark.parametrize(("numbers", "box"), [((4, 3), "near/shot.json/q"), ((3, 4), "far/shot.json/q")])
def test_sub_flows_with_one_name_are_kept_apart(numbers, box):
    found = trampel.diff(with_two_sub_flows("old", (3, 3)), with_two_sub_flows("new", numbers))
    assert ([change.name for change in found.changes], found.differing) == ([box], 1)


def beasts(name, dog=(), cat=(), label="Tier"):
    values = {"dog": {"aliases": list(dog)}, "cat": {"aliases": list(cat)}}
    return asking("beast == 'cat'", name, state={"beast": {"type": "enum", "values": values, "label": label}})


def test_an_alias_that_moves_changes_rulings():
    found = trampel.diff(beasts("old.json", dog=["Rex"]), beasts("new.json", cat=["Rex"]))
    (example,) = found.examples
    assert (found.wording_only, example.kind, example.state) == (False, "outcome", {"beast": "Rex"})


def test_an_alias_that_is_dropped_makes_states_illegal():
    (example,) = trampel.diff(beasts("old.json", dog=["Rex"]), beasts("new.json")).examples
    assert (example.kind, example.old) == ("legality", "accepts the state")
    assert example.new.startswith("refuses the state: 'Rex' is not possible")


def test_a_new_alias_or_another_label_is_wording():
    assert trampel.diff(beasts("old.json"), beasts("new.json", dog=["Rex"], label="Vieh")).wording_only


def test_an_alias_that_moves_between_keys_changes_rulings():
    def flags(name, aliased):
        state = {
            key: {"type": "bool", "default": False, "aliases": ["wach"] * (key == aliased)} for key in "ab"
        }
        return asking("a and not b", name, state=state)

    found = trampel.diff(flags("old.json", "a"), flags("new.json", "b"))
    assert found.differing
    assert all("wach" in example.state for example in found.examples)


def test_spaces_inside_quoted_text_are_logic():
    state = {"word": {"type": "text", "default": "a b"}}
    old = asking("word == 'a b'", "old.json", state=state)
    assert trampel.diff(old, asking("word  ==  'a b'", "same.json", state=state)).wording_only
    assert trampel.diff(old, asking("word == 'a  b'", "new.json", state=state)).differing == 2


def test_the_order_of_the_fields_that_ids_are_made_of_is_logic():
    def coloured(name, *fields):
        declared = {field: {"type": "enum", "values": [f"{field}1"]} for field in fields}
        state = {"things": {"type": "list", "min": 1, "max": 1, "fields": declared}}
        return asking("any(things)", name, state=state)

    assert trampel.diff(coloured("old.json", "a", "b"), coloured("new.json", "b", "a")).differing == 1


def test_faulty_bounds_stop_only_what_needs_them():
    flow = asking("n > 0", state={"n": {"type": "int", "default": 1}}, bounds={"main": {"m": [1]}})
    assert flow.start().outcome == "yes"
    with pytest.raises(trampel.InputError, match="the state has no 'm'"):
        flow.explore()
    assert [finding.id for finding in trampel.validate("flow.json")] == ["unknown-name"]


SEATS = {"seats": {"type": "list", "of": {"type": "player"}, "max": 2, "default": []}}


def test_state_that_only_gives_the_players_is_varied():
    assert asking("len(players) == 2", "old.json", state=SEATS, **GAP).explore().holes
    assert (
        trampel.diff(trampel.load("old.json"), asking("len(players) == 3", "new.json", state=SEATS)).differing
        == 2
    )


@pytest.mark.parametrize(
    "declaration",
    [{"type": "list", "max": 1, "fields": {"up": {"type": "bool"}}}, {"type": "text", "default": "word"}],
)
def test_optional_state_is_tried_as_none(declaration):
    flow = asking("len(thing) > 5", state={"thing": declaration | {"optional": True}})
    (hole,) = flow.explore().holes
    assert hole.finding.id == "no-value"
    with pytest.raises(trampel.RunError):
        flow.start(hole.state)


@pytest.mark.parametrize("sections", [{}, {"bounds": {"main": {"n": [0, 1]}}}])
def test_state_that_only_one_side_declares_is_varied(sections):
    number = {"n": {"type": "int", "min": 0, "max": 1}}
    old = asking(
        "extra or n == 1",
        "old.json",
        state=number | {"extra": {"type": "bool", "default": False}},
        **sections,
    )
    new = asking("n == 1", "new.json", state=number, **sections)
    assert (trampel.diff(old, new).differing, trampel.diff(new, old).differing) == (1, 1)


def test_two_texts_in_a_setting_are_not_one_with_a_comma():
    def words(name, default):
        setting = {"type": "list", "of": {"type": "text"}, "default": default, "status": "printed"}
        return asking("len(words) == 2", name, settings={"words": setting})

    assert trampel.diff(words("old.json", ["a", "b"]), words("new.json", ["a,b"])).differing == 1


@pytest.mark.parametrize(("tickets", "differing"), [("[1, 2, 2]", 1), ("[2, 1, 1, 1, 1, 2]", 0)])
def test_a_lot_with_other_chances_is_another_request(tickets, differing):
    old = asking("n == 1", "old.json", [{"draw": "[1, 1, 2]", "as": "n"}])
    assert (
        trampel.diff(old, asking("n == 1", "new.json", [{"draw": tickets, "as": "n"}])).differing == differing
    )


def test_a_hole_behind_a_skipped_pick_comes_with_a_state_that_shows_it():
    steps = [{"update": "queue", "to": {"rank": "1"}}, {"remove": "queue", "by_lot": True, "count": "1"}]
    ensure = {"lowest": "sum(before(q.rank) for q in removed) <= sum(before(q.rank) for q in queue)"}
    (hole,) = asking("any(queue)", steps=steps, state=queue(2), ensure=ensure).explore().holes
    assert ([entry["rank"] for entry in hole.state["queue"]], hole.answers) == ([2, 1], [])
