"""Two records are alike only if swapping them changes nothing that a later step can see."""

from fractions import Fraction

import pytest
from helpers import load_data, played

import trampel
from trampel.engine.dataflow.access import Access

STATE = {
    "score": {"type": "int", "default": 0},
    "ships": {
        "type": "list",
        "fields": {
            "guns": {"type": "int", "default": 1},
            "tows": {"type": "ref", "to": "ships", "optional": True},
            "hunts": {"type": "ref", "to": "ships", "optional": True},
        },
    },
}
SHIP = {"type": "ref", "to": "ships", "optional": True}
VARS = {"one": SHIP, "other": SHIP, "line": {"type": "list", "of": SHIP, "default": []}}
TERMS = {
    "small": "s for s in ships if s.guns == 1",
    "big": "s for s in ships if s.guns > 1",
    "head(xs)": "xs[0]",
}
SINK = {"remove": "small", "by_lot": True, "count": "1"}
DRAW = {"draw": "small", "as": "one"}


def fleet(*steps, **sections):
    nodes = {"battle": {"action": "Battle", "do": steps, "next": "end"}, "end": {"end": "End"}}
    return load_data(nodes, state=STATE, vars=VARS, terms=TERMS, **sections)


def ships(**fields_by_id):
    return {"ships": [{"id": id, **fields} for id, fields in fields_by_id.items()]}


def score(expression):
    return {"set": {"score": expression}}


def is_asked(flow, state):
    return flow.start(state).request is not None


def chances(flow, state, measure="score", **options):
    return flow.odds(state, measures=[measure], **options).measures[measure].values


APART = ships(a={}, flag={"guns": 9}, b={})
NEIGHBOURS = ships(a={}, b={}, flag={"guns": 9})


@pytest.mark.parametrize(
    "later",
    [
        [score("ships[0].guns")],
        [score("first(ships).guns")],
        [score("head(ships).guns")],
        [score("first(reversed(distinct(ships + ships))).guns")],
        [score("sum(s.guns for s in ships[:1])")],
        [score("after(only(big), ships).guns")],
        [score("starting_with(9, [s.guns for s in ships])[0]")],
        [score("1 if [s.guns for s in ships] == [9, 1] else 0")],
        [score("1 if any(9 // (g - 1) > 0 for g in [s.guns for s in ships if s.guns > 0] + [2]) else 0")],
        [score("sum(s.id == 'a' for s in ships)")],
        [{"set": {"line": "ships"}}, score("line[0].guns")],
        [{"for_each": "ships", "as": "s", "do": [score("s.guns")]}],
    ],
)
def test_twins_differ_if_a_later_step_sees_their_order_or_ids(later):
    assert is_asked(fleet(SINK, *later), APART)


@pytest.mark.parametrize(
    "later",
    [
        [score("len(ships) + sum(s.guns for s in ships) + max(s.guns for s in ships)")],
        [score("sorted(s.guns for s in ships)[0] + only(big).guns")],
        [score("1 if any(s.tows != none and s.tows.guns > 1 for s in ships) else 0")],
        [score("1 if any(g > 1 for g in [s.guns for s in ships]) else 0")],
        [{"set": {"line": "ships"}}, score("len(line)")],
        [{"set": {"line": "ships"}}, {"set": {"line": "[]"}}, score("len(line[:1])")],
    ],
)
def test_twins_stay_alike_if_their_order_is_only_handed_on(later):
    assert not is_asked(fleet(SINK, *later), APART)


ORDER_COUNTS = score("ships[0].guns")


@pytest.mark.parametrize(
    ("between", "asked"),
    [
        ([score("one.guns")], False),
        ([{"remove": "one", "if": "one.guns == 1"}], False),
        ([{"draw": "big", "as": "other"}, {"remove": "other", "if": "one.guns < other.guns"}], False),
        ([{"update": "one", "to": {"guns": "2"}}], True),
        ([score("1 if ships[0] == one else 0")], True),
        ([{"set": {"other": "one"}}, {"update": "other", "to": {"guns": "2"}}], True),
        ([{"draw": "small where it != one", "as": "other"}, {"update": "other", "to": {"guns": "2"}}], True),
    ],
)
def test_a_pick_that_leaves_no_trace_in_the_order_is_not_asked_among_neighbours(between, asked):
    flow = fleet(DRAW, *between, ORDER_COUNTS)
    assert is_asked(flow, NEIGHBOURS) == asked
    assert is_asked(flow, APART)


def test_an_order_that_was_read_before_the_pick_no_longer_counts():
    assert not is_asked(fleet(score("ships[0].guns"), SINK), APART)


def test_whichever_neighbour_is_removed_the_list_reads_the_same():
    assert not is_asked(fleet(SINK, score("ships[0].guns")), NEIGHBOURS)
    assert is_asked(fleet(DRAW, score("1 if one == ships[0] else 0")), NEIGHBOURS)


def test_a_place_in_a_running_for_each_counts():
    fire = {"remove": "t for t in ships if t != s", "by_lot": True, "count": "1", "if": "s in ships"}
    volley = {"for_each": "ships", "as": "s", "do": [fire]}
    state = ships(a={}, b={}, c={"guns": 2}, d={})
    assert chances(fleet(volley), state, "any(small)") == {"false": Fraction(1, 6), "true": Fraction(5, 6)}
    aimed = {**fire, "by_lot": False, "chosen_by": "'ann'"}
    assert fleet({**volley, "do": [aimed]}).odds(state, best="not any(small)").best.value == 1


def test_a_removed_record_counts_as_long_as_a_var_holds_it():
    state = ships(a={}, b={}, tug={"guns": 2, "tows": "b"})
    sink_the_tug = [{"set": {"other": "only(big)"}}, {"remove": "other"}]
    flow = fleet(*sink_the_tug, DRAW, score("1 if other.tows == one else 0"))
    assert flow.start(state).request.options == ["a", "b"]
    assert chances(flow, state) == {"0": Fraction(1, 2), "1": Fraction(1, 2)}
    assert not is_asked(fleet(*sink_the_tug, DRAW, score("one.guns")), state)


def test_a_removed_record_is_not_like_its_twin_in_play():
    steps = [
        {"set": {"line": "small"}},
        SINK,
        {"draw": "line", "as": "one"},
        score("1 if one in ships else 0"),
    ]
    assert chances(fleet(*steps), APART) == {"0": Fraction(1, 2), "1": Fraction(1, 2)}


def test_how_often_a_var_holds_a_record_counts():
    steps = [DRAW, {"set": {"line": "small + [one]"}}, {"draw": "small", "as": "other"}]
    flow = fleet(*steps, score("sum(s == other for s in line)"))
    assert chances(flow, APART) == {"1": Fraction(1, 2), "2": Fraction(1, 2)}


def test_the_var_that_a_pick_fills_sets_nothing_apart():
    assert not is_asked(fleet(DRAW, DRAW, score("one.guns")), APART)


def chain(name, length, last_guns):
    """Tugs in a row, each towing the one before."""
    tugs = {f"{name}{n}": {"guns": 2, "tows": f"{name}{n - 1}"} for n in range(1, length + 1)}
    tugs[f"{name}{length}"]["guns"] = last_guns
    return {f"{name}0": {}, **tugs}


@pytest.mark.parametrize(
    ("fields", "are_alike"),
    [
        ({**chain("a", 12, 2), **chain("b", 12, 2)}, True),
        ({**chain("a", 12, 2), **chain("b", 12, 3)}, False),
        ({"a": {}, "b": {}, "x": {"guns": 2, "tows": "a"}, "y": {"guns": 2, "hunts": "b"}}, False),
        ({"a": {}, "b": {}, "x": {"guns": 2, "tows": "a", "hunts": "b"}}, False),
        ({"a": {"tows": "x"}, "b": {"tows": "x"}, "x": {"guns": 2, "tows": "a"}}, False),
        ({"a": {"tows": "x"}, "b": {"tows": "x"}, "x": {"guns": 2, "tows": "x"}}, True),
        ({"a": {"tows": "x"}, "b": {"tows": "y"}, "x": {"guns": 2}, "y": {"guns": 2}}, False),
        (
            {
                "a": {},
                "b": {},
                "prey": {"guns": 5},
                "x": {"guns": 2, "tows": "prey", "hunts": "a"},
                "y": {"guns": 2, "tows": "prey", "hunts": "b"},
            },
            True,
        ),
    ],
)
def test_twins_are_alike_with_all_that_points_to_them(fields, are_alike):
    assert is_asked(fleet(SINK), ships(**fields)) != are_alike


@pytest.mark.parametrize("state", [APART, ships(flag={"guns": 9}, a={})])
def test_any_and_all_over_records_do_not_fail_by_the_order_of_the_file(state):
    assert (
        played(fleet(score("1 if any(9 // (s.guns - 1) > 0 for s in ships) else 0")), state).state["score"]
        == 1
    )
    assert (
        played(fleet(score("0 if all(9 // (s.guns - 1) > 5 for s in ships) else 1")), state).state["score"]
        == 1
    )
    with pytest.raises(trampel.RunError, match="division by zero"):
        fleet(score("1 if any(9 // (s.guns - 1) > 5 for s in ships) else 0")).start(state)


@pytest.mark.parametrize(
    "measure", ["only(removed).id", "ships[0].guns", "before(ships[0]) in ships", "removed"]
)
def test_odds_ask_a_skipped_pick_if_a_measure_tells_its_options_apart(measure):
    flow = fleet(SINK)
    assert not is_asked(flow, APART)
    assert list(chances(flow, APART, measure).values()) == [Fraction(1, 2)] * 2


def test_a_pick_that_only_odds_ask_is_no_pick_of_a_player():
    flow = fleet(
        {"remove": "small", "chosen_by": "'ann'", "count": "1"}, {"pick": "[1, 2]", "by": "'bob'", "as": "n"}
    )
    best = flow.odds(APART, best="ships[0].guns").best
    assert (best.value, best.pick.player) == (9, "bob")
    assert (
        not fleet({"remove": "small", "chosen_by": "'ann'", "count": "1"})
        .odds(APART, measures=["removed"])
        .has_picks
    )


def test_a_value_that_stands_twice_in_a_lot_has_two_chances_but_not_in_a_pick():
    drawn = fleet({"draw": "[1, 2, 2]", "as": "n"}, score("n"))
    picked = fleet({"pick": "[1, 2, 2]", "by": "'ann'", "as": "n"}, score("n"))
    assert chances(drawn, APART) == {"1": Fraction(1, 3), "2": Fraction(2, 3)}
    assert chances(picked, APART) == {"1": Fraction(1, 2), "2": Fraction(1, 2)}


def test_an_order_that_is_stored_in_a_field_counts():
    state = STATE | {"notes": {"type": "list", "fields": {"guns": {"type": "list", "of": {"type": "int"}}}}}
    note = {"update": "notes", "to": {"guns": "s.guns for s in ships"}}
    nodes = {"battle": {"action": "Battle", "do": [SINK, note], "next": "end"}, "end": {"end": "End"}}
    flow = load_data(nodes, state=state, terms=TERMS)
    found = chances(flow, APART | {"notes": [{"guns": []}]}, "only(notes).guns")
    assert found == {"1,9": Fraction(1, 2), "9,1": Fraction(1, 2)}


@pytest.mark.parametrize(("limits", "value"), [({"min": 2}, 2), ({"max": 2}, 2)])
def test_a_value_may_reach_its_limits_but_not_pass_them(limits, value):
    def store(number):
        nodes = {"a": {"action": "A", "do": [score(str(number))], "next": "end"}, "end": {"end": "End"}}
        return load_data(nodes, state={"score": {"type": "int", "default": 2, **limits}}).start()

    assert store(value).state == {"score": value}
    with pytest.raises(trampel.RunError, match="of 2"):
        store(value - 1 if "min" in limits else value + 1)


def test_a_measure_does_not_make_a_skipped_pick_fail_for_want_of_a_player():
    flow = fleet({"remove": "small", "chosen_by": "first(players)", "count": "1"})
    assert chances(flow, APART, "removed") == {"a": Fraction(1, 2), "b": Fraction(1, 2)}


def test_an_op_that_reads_a_list_of_records_by_itself_needs_its_order():
    variables = fleet(SINK)._procedure.rules.chart.vars
    access = Access().reading(variables["line"], variables["one"])
    assert access.needs_order_of == {variables["line"].slot}
    assert access.record_vars == access.reads == {variables["line"].slot, variables["one"].slot}


def test_a_twin_that_a_second_reference_points_to_is_not_like_the_other():
    state = ships(
        hunted={},
        free={},
        barge={"guns": 3},
        tug={"guns": 2, "tows": "barge", "hunts": "hunted"},
    )
    flow = fleet(DRAW, score("1 if any(s.hunts == one for s in big) else 0"))
    assert chances(flow, state) == {"0": Fraction(1, 2), "1": Fraction(1, 2)}


def test_positions_that_differ_only_in_which_twin_sank_are_one():
    state = ships(a={}, b={}, c={"guns": 2}, d={"guns": 2})
    sink_any = {"remove": "ships", "by_lot": True, "count": "2"}
    # Before the lots, and with none, one or both of the small ones left.
    assert fleet(sink_any).odds(state, measures=["sum(ships.guns)"]).positions == 4


def test_a_measure_of_the_removed_sees_what_they_had_become():
    state = ships(a={})
    steps = [{"roll": "d2", "as": "r"}, {"update": "ships", "to": {"guns": "r"}}, {"remove": "ships"}]
    found = chances(fleet(*steps), state, "sum(s.guns for s in removed)")
    assert found == {"1": Fraction(1, 2), "2": Fraction(1, 2)}
