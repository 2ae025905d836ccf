"""Which states a search tries, and what it says of them."""

from itertools import permutations, product

import pytest
from helpers import load_data

import trampel
from trampel.engine import limits
from trampel.engine.analysis import parallel
from trampel.engine.analysis.bounds.initial_states import InitialStates, size_of

FLAG = {"type": "bool"}


def flow_over(state, **sections):
    """It reads all of its state."""
    reads = [{"set": {"seen": f"[{name} == {name}][0]"}} for name in state]
    nodes = {"a": {"action": "A", "do": reads, "next": "end"}, "end": {"end": "End"}}
    return load_data(nodes, state=state, vars={"seen": FLAG}, **sections)


def space_of(state, name=None, **sections):
    return InitialStates(flow_over(state, **sections)._procedure.program, name)


def states_of(space):
    return [space[number] for number in range(space.size)]


def values_of(declaration, **sections):
    return [state.get("x", "left out") for state in states_of(space_of({"x": declaration}, **sections))]


def number(least, most, **more):
    return {"type": "int", "min": least, "max": most, **more}


def table(fields, **more):
    return {"type": "list", "fields": fields, **more}


@pytest.mark.parametrize(
    ("declaration", "values"),
    [
        (FLAG, [False, True]),
        (number(-1, 1), [-1, 0, 1]),
        (number(2, 2), [2]),
        (number(0, 1, optional=True), ["left out", 0, 1]),
        (number(0, 1, optional=True, default=1), [None, 0, 1]),
        ({"type": "enum", "values": ["b", "a"]}, ["b", "a"]),
        ({"type": "text", "default": "t"}, ["left out"]),
        ({"type": "text", "optional": True}, ["left out"]),
        ({"type": "dice", "default": "d6", "optional": True}, ["left out", None]),
        ({"type": "player"}, ["a", "b"]),
        ({"type": "player", "suggest": ["Ann", "Bob", "Cy"]}, ["ann", "bob"]),
        ({"type": "player", "default": "ann"}, ["ann"]),
        ({"type": "list", "of": FLAG, "max": 1}, [[], [False], [True]]),
        ({"type": "list", "of": FLAG, "max": 0}, [[]]),
        ({"type": "list", "of": number(1, 1), "min": 2, "max": 3}, [[1, 1], [1, 1, 1]]),
        ({"type": "list", "of": number(1, 1, optional=True), "max": 1}, [[], [1]]),
        ({"type": "list", "of": {"type": "player", "default": "ann"}, "min": 1, "max": 1}, [["a"], ["b"]]),
        (table({"up": FLAG}, max=1), [[], [{"up": False}], [{"up": True}]]),
        (table({"n": number(1, 1)}, min=2, max=2, optional=True), [[{"n": 1}, {"n": 1}], "left out"]),
        (table({"n": number(1, 1)}, max=0, optional=True, default=[]), [[]]),
        (table({"p": {"type": "player", "default": "z"}}, min=1, max=1), [[{"p": "z"}], [{"p": "a"}]]),
        (table({"t": {"type": "text", "default": "t"}}, min=1, max=1), [[{}]]),
    ],
)
def test_the_values_that_a_declaration_allows(declaration, values):
    assert values_of(declaration) == values


def test_players_that_expressions_name_are_tried():
    player = {"type": "player", "default": "ann"}
    assert values_of(player, measures={"m": "x in ['Cy', 'Bob']"}) == ["ann", "bob", "cy"]


@pytest.mark.parametrize(
    ("declaration", "advice"),
    [
        ({"type": "int", "max": 1}, "add `min`"),
        ({"type": "int", "min": 1, "default": 1}, "add `max`"),
        ({"type": "text"}, "give it a `default`"),
        ({"type": "list", "of": FLAG}, "add `max`"),
        ({"type": "list", "of": FLAG, "max": 20}, "lower its `max`"),
        ({"type": "list", "of": FLAG, "max": 999}, "lower its `max`"),
        (table({"up": FLAG}), "add `max`"),
        (table({"to": {"type": "ref", "to": "x", "optional": True}}, max=1), "use `each_with`"),
    ],
)
def test_what_cannot_be_listed_is_refused_with_advice(declaration, advice):
    with pytest.raises(trampel.InputError, match=advice):
        space_of({"x": declaration})


def test_beside_declared_bounds_what_cannot_be_listed_keeps_its_default():
    state = {"x": {"type": "int", "default": 1}, "y": FLAG}
    assert states_of(space_of(state, bounds={"main": {"y": [True]}})) == [{"y": True}]
    with pytest.raises(trampel.InputError, match="add `min`"):
        space_of(state | {"x": {"type": "int"}}, bounds={"main": {"y": [True]}})


def test_state_is_varied_only_if_something_has_a_use_for_it():
    state = dict.fromkeys(("idle", "checked", "ensured", "shown"), FLAG)
    state |= {"written": {"type": "int", "default": 0}, "seat": {"type": "player", "optional": True}}
    nodes = {
        "a": {"action": "A", "do": [{"set": {"written": "1"}}], "next": "end"},
        "end": {"end": "{shown}"},
    }
    flow = load_data(
        nodes, state=state, checks={"c": {"require": "checked"}}, ensure={"e": "ensured or true"}
    )
    found = flow.explore()
    assert [line.partition(":")[0] for line in found.bounds_text] == [
        "checked",
        "ensured",
        "shown",
        "written",
    ]
    assert (found.candidates, found.states, found.positions) == (8, 4, 4)


def test_state_behind_the_players_that_cannot_be_listed_is_left_out():
    state = {"seats": {"type": "list", "of": {"type": "player"}}, "other": FLAG}
    flow = load_data({"end": {"end": "End"}}, state=state, ensure={"e": "len(players) < 9"})
    assert flow.explore().bounds_text == ["seats: its default"]


HERD = table(
    {
        "size": number(1, 2),
        "fast": FLAG | {"default": False},
        "on": {"type": "ref", "to": "x", "optional": True},
    }
)


def test_groups_of_records_add_up_and_carry_others():
    carrier = {"at_least": 1, "up_to": 1, "any_of": [{"size": [2]}]}
    carrier["each_with"] = {"on": {"up_to": 1, "any_of": [{"size": [1]}]}}
    space = space_of({"x": HERD}, bounds={"main": {"x": [carrier, carrier]}})
    assert [state["x"] for state in states_of(space)] == [
        [{"size": 2}, {"size": 2}],
        [{"id": "x1", "size": 2}, {"size": 1, "on": "x1"}, {"size": 2}],
        [{"size": 2}, {"id": "x1", "size": 2}, {"size": 1, "on": "x1"}],
        [{"id": "x1", "size": 2}, {"size": 1, "on": "x1"}, {"id": "x2", "size": 2}, {"size": 1, "on": "x2"}],
    ]


@pytest.mark.parametrize(("least", "most", "sorts"), list(product((0, 1, 2), (2, 3), (0, 1, 2))))
def test_the_size_of_bounds_is_the_number_of_their_states(least, most, sorts):
    group = {"at_least": least, "up_to": most, "any_of": [{"fast": [True, False][:sorts]}]}
    space = space_of({"x": HERD}, bounds={"main": {"x": [group]}})
    kinds = list(product((True, False)[:sorts], (1, 2)))
    expected = {
        tuple(sorted(found)) for count in range(least, most + 1) for found in product(kinds, repeat=count)
    }
    tried = [
        tuple(sorted((entry["fast"], entry["size"]) for entry in state["x"])) for state in states_of(space)
    ]
    assert sorted(tried) == sorted(expected)


def test_bounds_are_described():
    state = {
        "n": number(0, 99),
        "m": number(0, 99),
        "k": number(0, 99),
        "e": number(5, 5, optional=True, default=5),
    }
    bounds = {"n": {"min": 2, "max": 3}, "m": list(range(13)), "k": list(range(12))}
    group = {
        "up_to": 0,
        "any_of": [{"size": [1]}, {"fast": [True]}],
        "each_with": {"on": {"up_to": 0, "any_of": [{}]}},
    }
    flow = flow_over(
        state | {"x": HERD, "y": table({}, max=0, optional=True)}, bounds={"b": bounds | {"x": [group]}}
    )
    assert flow.explore().bounds_text == [
        "n: 2 to 3",
        "m: 0/1/2/3/4/5/6/7/8/9/10/11/…",
        "k: 0/1/2/3/4/5/6/7/8/9/10/11",
        "e: none/5",
        "x: 0 to 0 of (size: 1) | (fast: true, size: 1 to 2), each with 0 to 0 of (size: 1 to 2) as `on`",
        "y: 0 to 0 of () or none",
    ]


def test_bounds_are_chosen_by_name_and_held_against_the_limit():
    flow = flow_over({"x": {"type": "int"}}, bounds={"wide": {"x": {"min": 1, "max": 5}}, "thin": {"x": [1]}})
    assert [flow.explore(bounds=name, max_states=5).states for name in (None, "thin")] == [5, 1]
    with pytest.raises(
        trampel.LimitError, match=r"hold 5 states, over the limit of 4.*other bounds \(thin\)"
    ):
        flow.explore(max_states=4)
    with pytest.raises(trampel.InputError, match="did you mean 'thin'"):
        flow.explore(bounds="thinn")
    with pytest.raises(trampel.LimitError, match=r"over a thousand million million.*`bounds` \["):
        flow_over({"x": number(1, 10**15)}).explore()


def test_bounds_that_hold_no_state_are_refused():
    flow = flow_over({"x": {"type": "int"}}, bounds={"none": {"x": {"min": 3, "max": 1}}})
    with pytest.raises(trampel.InputError, match="refuse every state"):
        flow.explore()


@pytest.mark.parametrize("sizes", [[], [1], [1, 1], [1, 2, 1], [2, 1, 1, 2]])
def test_each_order_of_records_comes_once_and_the_given_one_first(sizes):
    space = space_of({"x": HERD, "n": FLAG}, bounds={"main": {"x": [{"up_to": 1, "any_of": [{}]}]}})
    state = {"x": [{"size": size} for size in sizes], "n": True}
    orders = [tuple(entry["size"] for entry in found["x"]) for found in space.orders_of(state)]
    assert (orders[0], sorted(orders)) == (tuple(sizes), sorted(set(permutations(sizes))))


@pytest.mark.parametrize(("limit", "has_few"), [(15, True), (14, False)])
def test_orders_are_tried_up_to_their_limit(monkeypatch, limit, has_few):
    monkeypatch.setattr(limits, "ORDERS", limit)
    # Lists of up to three, of two kinds: 1 + 2 + 4 + 8 orders.
    assert space_of({"x": table({"up": FLAG}, max=3)}).has_few_orders == has_few


@pytest.mark.parametrize("condition", ["x[0].up or true", "all(r.id != '' for r in x)"])
def test_a_check_that_goes_by_order_or_ids_counts_as_reading_them(monkeypatch, condition):
    monkeypatch.setattr(limits, "ORDERS", 1)
    state = {"x": table({"up": FLAG}, min=1, max=2)}
    assert (
        load_data({"end": {"end": "E"}}, state=state, checks={"c": {"require": "any(x)"}})
        .explore()
        .all_orders
    )
    assert (
        not load_data({"end": {"end": "E"}}, state=state, checks={"c": {"require": condition}})
        .explore()
        .all_orders
    )


def test_states_are_ranked_by_their_entries_and_then_their_numbers():
    assert size_of({"a": -3, "b": True, "c": "word", "d": [{"n": 2, "ms": [1, 1]}, {}]}) == (4, 8)


@pytest.mark.parametrize("size", [0, 1, 199, 200, 450, 60_000])
def test_shares_cover_each_state_once_and_report_progress(size):
    told = []
    search = parallel.SearchOptions(None, size, 1, lambda done, total: told.append((done, total)))
    shares = list(parallel.parallel_map(list, None, size, search))
    assert sorted(number for share in shares for number in share) == list(range(size))
    assert (told[-1], len(told)) == ((size, size), len(shares))
    assert len(shares) % 2 == 1
    assert size // 200 <= len(shares) <= min(size // 100 + 1, 499)


@pytest.mark.parametrize(
    ("size", "asked", "started"), [(2000, 99, [61]), (2000, 2, [2]), (1999, 2, []), (2000, 1, [])]
)
def test_workers_start_only_where_they_pay_and_never_more_than_windows_takes(
    monkeypatch, size, asked, started
):
    counts = []
    monkeypatch.setattr(parallel, "in_processes", lambda _job, _shares, workers: counts.append(workers) or [])
    list(parallel.parallel_map(len, None, size, parallel.SearchOptions(None, size, asked, None)))
    assert counts == started


@pytest.mark.parametrize(("max_states", "factor"), [(5, 1), (limits.STATES, 1), (3 * limits.STATES + 1, 3)])
def test_the_limit_on_positions_rises_with_that_on_states(max_states, factor):
    assert parallel.SearchOptions(None, max_states, 1, None).budget.positions == factor * limits.POSITIONS


@pytest.mark.parametrize(("default", "advice"), [({}, "up_to: 2"), ({"default": [{"count": 2}]}, "main: {}")])
def test_a_list_of_records_without_max_gets_advice_that_suits_records(default, advice):
    state = {"deck": {"type": "list", "fields": {"red": {"type": "bool", "default": True}}, **default}}
    nodes = {"a": {"question": "Any?", "if": "any(deck)", "yes": "end", "no": "end"}, "end": {"end": "End"}}
    with pytest.raises(trampel.InputError, match=advice):
        load_data(nodes, state=state).explore()
