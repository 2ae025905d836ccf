"""How `diff` lists an edit, and which examples it gives."""

import copy

import pytest
from helpers import load_data

import trampel
from trampel.engine import limits

FLOW = {
    "title": "Raid",
    "state": {
        "n": {"type": "int", "min": 0, "max": 1, "default": 0},
        "xs": {"type": "list", "of": {"type": "bool"}, "max": 0, "default": []},
        "men": {
            "type": "list",
            "max": 0,
            "default": [],
            "fields": {
                "kind": {
                    "type": "enum",
                    "attributes": {"pace": {"type": "int"}},
                    "values": {"foot": {"pace": 1}},
                },
            },
        },
    },
    "settings": {
        "goal": {"type": "int", "default": 1, "status": "printed"},
        "mode": {
            "type": "enum",
            "attributes": {"bonus": {"type": "int"}},
            "values": {"easy": {"bonus": 1}},
            "default": "easy",
            "status": "printed",
        },
    },
    "terms": {"over(x)": {"is": "x > goal"}, "calm": "true"},
    "vars": {"v": {"type": "int", "default": 0}},
    "rulings": {"guess": {"status": "assumed", "reason": "A guess."}},
    "checks": {"sane": {"for_each": "xs", "as": "x", "require": "x"}},
    "afterwards": {"rest": {"label": "Rest", "do": [{"set": {"n": "0"}}]}},
    "measures": {"m": "n"},
    "ensure": {"m": "n >= 0"},
    "nodes": {
        "ask": {"question": "Ask?", "if": "over(n)", "yes": "sort", "no": "act"},
        "act": {"action": "Act", "do": [{"set": {"v": "1"}}], "next": "sort"},
        "sort": {
            "cases": [{"id": "one", "question": "One?", "if": "n == 1", "next": "end"}],
            "otherwise": "end",
        },
        "end": {"end": "End", "except": [{"if": "n > 5", "outcome": "odd", "end": "Odd"}]},
    },
}


def load(data, name):
    sections = dict(data)
    return load_data(sections.pop("nodes"), name, **sections)


def changes_of(path, value):
    edited = holder = copy.deepcopy(FLOW)
    *steps, last = path.split("/")
    for step in steps:
        holder = holder[int(step) if step.isdigit() else step]
    holder[last] = value
    found = trampel.diff(load(FLOW, "old.json"), load(edited, "new.json"))
    return [tuple(change.as_dict().values()) for change in found.changes]


@pytest.mark.parametrize(
    ("path", "value", "change"),
    [
        ("terms/over(x)/is", "x < goal", ("term", "over", "(x) x > goal", "(x) x < goal")),
        ("terms/calm", "false", ("term", "calm", "true", "false")),
        ("terms/fresh", "1", ("term", "fresh", None, "1")),
        ("settings/goal/default", 2, ("setting", "goal", "1", "2")),
        (
            "settings/mode/values/easy/bonus",
            2,
            ("setting", "mode easy", "bonus: 1", "bonus: 2"),
        ),
        (
            "state/n/max",
            2,
            ("state", "n", "int; default: 0; min: 0; max: 1", "int; default: 0; min: 0; max: 2"),
        ),
        ("settings/goal/max", 9, ("setting", "goal", "", "max: 9")),
        ("measures/m", "n + 1", ("measure", "m", "n", "n + 1")),
        ("ensure/m", "n < 5", ("measure", "m", "n >= 0", "n < 5")),
        ("measures/more", "1", ("measure", "more", None, "1")),
        ("nodes/end/end", "End {n}", ("box", "end", "End", "End {n}")),
        ("afterwards/rest/do/0/set/n", "1", ("afterwards", "rest", "set: n: 0", "set: n: 1")),
        ("state/xs/of/optional", True, ("state", "xs.of", "bool", "bool; optional: true")),
        ("state/men/fields/kind/values/foot/pace", 2, ("state", "men.kind foot", "pace: 1", "pace: 2")),
        ("state/men/fields/on", {"type": "ref", "to": "men"}, ("state", "men.on", None, "ref; to: men")),
        ("vars/v/default", 1, ("var", "v", "int; default: 0", "int; default: 1")),
        ("checks/sane/require", "not x", ("check", "sane", "x for xs", "not x for xs")),
        ("start", "act", ("edge", "start", "ask", "act")),
        ("nodes/ask/no", "sort", ("edge", "ask no", "act", "sort")),
        ("nodes/ask/if", "n > 0", ("box", "ask", "question; if: over(n)", "question; if: n > 0")),
        ("nodes/act/do/0/set/v", "2", ("box", "act", "action; set: v: 1", "action; set: v: 2")),
        ("nodes/sort/cases/0/if", "n == 0", ("box", "sort one", "case; if: n == 1", "case; if: n == 0")),
        (
            "nodes/end/outcome",
            "done",
            ("box", "end", "end; odd if: n > 5; outcome: end", "end; odd if: n > 5; outcome: done"),
        ),
    ],
)
def test_a_change_of_logic(path, value, change):
    kind, name, old, new = change
    assert changes_of(path, value) == [(kind, name, False, old, new)]


@pytest.mark.parametrize(
    ("path", "value", "change"),
    [
        ("title", {"en": "Raid", "de": "Zug"}, ("flow", "new", "title: Raid", "title: Raid | Zug")),
        ("version", "2", ("flow", "new", "", "version: 2")),
        ("terms/over(x)/explain", "{x}  left", ("term", "over", "", "explain: {x} left")),
        ("terms/over(x)/means", "Past it", ("term", "over", "", "means: Past it")),
        ("settings/goal/label", "Aim", ("setting", "goal", "label: goal", "label: Aim")),
        ("state/n/aliases", ["N2"], ("state", "n", "", "aliases: N2")),
        (
            "state/men/fields/kind/values/foot/label",
            "Fuß",
            ("state", "men.kind foot", "label: foot", "label: Fuß"),
        ),
        ("rulings/guess/reason", "Why not.", ("ruling", "guess", "reason: A guess.", "reason: Why not.")),
        ("checks/sane/message", "No", ("check", "sane", "", "message: No")),
        ("afterwards/rest/label", "Sleep", ("afterwards", "rest", "label: Rest", "label: Sleep")),
        ("nodes/ask/if", "over( n )", ("box", "ask", "condition: over(n)", "condition: over( n )")),
        ("nodes/ask/explain", "So", ("box", "ask", "", "explain: So")),
        ("nodes/act/action", "Aim at {goal}", ("box", "act", "Act", "Aim at {goal}")),
        ("nodes/act/quiet", True, ("box", "act", "", "quiet: true")),
        ("nodes/act/ruling", "guess", ("box", "act", "", "rulings: guess")),
        ("nodes/act/next", {"to": "sort", "ruling": "guess"}, ("edge", "act next", "", "ruling: guess")),
        ("nodes/sort/prompt", "Which?", ("box", "sort", "", "prompt: Which?")),
        ("nodes/sort/cases/0/number", "4a", ("box", "sort one", "", "number: 4a")),
        ("nodes/end/except/0/end", "Rare", ("box", "end", "Odd", "Rare")),
    ],
)
def test_a_change_of_wording(path, value, change):
    kind, name, old, new = change
    assert changes_of(path, value) == [(kind, name, True, old, new)]


def test_logic_comes_before_wording():
    found = changes_of("nodes/sort", FLOW["nodes"]["sort"] | {"match": "first", "number": "7"})
    assert [(name, wording, new) for _, name, wording, _, new in found] == [
        ("sort", False, "cases; match: first"),
        ("sort", True, "number: 7"),
    ]


@pytest.mark.parametrize(("match", "is_wording"), [("one", True), ("first", False)])
def test_the_order_of_cases_is_logic_only_if_the_first_wins(match, is_wording):
    def sorting(name, *ids):
        cases = [{"id": id, "question": id, "if": "true", "next": "end"} for id in ids]
        return load_data({"sort": {"cases": cases, "match": match}, "end": {"end": "End"}}, name)

    found = trampel.diff(sorting("old.json", "a", "b"), sorting("new.json", "b", "a"))
    assert [(change.name, change.wording) for change in found.changes] == [("sort", is_wording)]


def test_the_same_rules_under_another_file_name_have_no_change():
    assert trampel.diff(counting("old.json"), counting("new.json")).changes == []


def test_swapped_labels_are_logic_as_a_tables_headings_go_by_them():
    def marching(name, first, second):
        values = {"a": {"label": first}, "b": {"label": second}}
        ground = {"type": "enum", "values": values, "default": "a", "status": "printed"}
        tables = {"pace": {"grid": "Ground | Pace\nMud | 1\nRoad | 20"}}
        return counting(name, condition="pace(ground) > 9", settings={"ground": ground}, tables=tables)

    found = trampel.diff(marching("old.json", "Mud", "Road"), marching("new.json", "Road", "Mud"))
    assert (found.changes[0].name, found.changes[0].wording, found.differing) == ("ground 'Mud'", False, 1)


def test_records_in_a_default_are_logic():
    (change,) = changes_of("state/men", FLOW["state"]["men"] | {"default": [{"kind": "foot", "count": 0}]})
    assert change[:3] == ("state", "men", False)


NUMBER = {"n": {"type": "int", "min": 0, "max": 9, "default": 0}}


def counting(name, steps=(), condition="n < 99", state=NUMBER, **sections):
    nodes = {"q": {"question": "Q", "do": steps, "if": condition, "yes": "a", "no": "b"}}
    return load_data(nodes | {"a": {"end": "A"}, "b": {"end": "B"}}, name, state=state, **sections)


def test_the_smallest_example_of_each_kind_is_given_and_refused_states_last():
    new = counting("new.json", condition="n < 5", checks={"c": {"require": "n != 1"}})
    found = trampel.diff(counting("old.json"), new)
    assert (found.states, found.differing) == (10, 6)
    assert [(example.state["n"], example.old, example.new) for example in found.examples] == [
        (5, "A; n: 5", "B; n: 5"),
        (1, "accepts the state", "refuses the state: the check 'c' fails: n != 1"),
    ]


def test_an_example_is_short_unless_the_defaults_differ():
    old = counting("old.json")
    assert trampel.diff(old, counting("new.json", condition="n > 0")).examples[0].state == {}
    moved = counting("new.json", condition="n > 0", state={"n": NUMBER["n"] | {"default": 1}})
    assert trampel.diff(old, moved).examples[0].state == {"n": 0}


ROLL = {"roll": "d3", "as": "r"}


@pytest.mark.parametrize(
    ("steps", "kind", "answers", "new"),
    [
        ([ROLL | {"roll": "d4"}], "request", [], "Roll 1d4"),
        ([ROLL | {"by": "'ann'"}], "request", [], "ann: Roll 1d3"),
        ([ROLL | {"dice_as": "faces"}], "request", [], "Roll 1d3; give each die"),
        ([ROLL, {"set": {"n": "1"}, "if": "r > 1"}], "state", ["2"], "A; n: 1"),
        (
            [ROLL, {"set": {"n": "n // (r - 3)"}}],
            "outcome",
            ["3"],
            "error: at the node 'q': division by zero",
        ),
    ],
)
def test_each_way_of_parting(steps, kind, answers, new):
    example = trampel.diff(counting("old.json", [ROLL]), counting("new.json", steps)).examples[0]
    assert (example.kind, example.state, example.answers, example.new) == (kind, {}, answers, new)


def test_the_same_error_on_both_sides_is_no_difference():
    old = counting("old.json", condition="1 // n > 5")
    assert trampel.diff(old, counting("new.json", condition="2 // n > 5")).differing == 0


def test_the_wider_side_gives_the_states_unless_one_declares_bounds():
    wide = counting("wide.json")
    thin = counting("thin.json", state={"n": NUMBER["n"] | {"max": 3}})
    bounded = counting("bounded.json", condition="n < 98", bounds={"few": {"n": [1, 2]}})
    other = counting("other.json", condition="n < 97", bounds={"one": {"n": [1]}})
    pairs = [(wide, thin), (thin, wide), (wide, bounded), (bounded, wide), (bounded, other)]
    assert [trampel.diff(old, new).states for old, new in pairs] == [10, 10, 2, 2, 1]


def test_states_that_both_sides_refuse_do_not_count():
    checks = {"c": {"require": "n > 6"}}
    assert (
        trampel.diff(
            counting("a.json", checks=checks), counting("b.json", [], "n < 98", checks=checks)
        ).states
        == 3
    )


def test_each_special_ending_has_its_words_compared():
    odd = FLOW["nodes"]["end"]["except"][0]

    def with_second_ending(words, name):
        end = {"end": "End", "except": [odd, {"if": "n > 4", "outcome": "rare", "end": words}]}
        return load(FLOW | {"nodes": FLOW["nodes"] | {"end": end}}, name)

    found = trampel.diff(with_second_ending("Rare", "old.json"), with_second_ending("Seldom", "new.json"))
    assert [change.new for change in found.changes] == ["Seldom"]


def test_runs_with_too_many_positions_are_not_passed_off_as_the_same(monkeypatch):
    steps = [{"roll": "d6", "as": "r"}, {"set": {"n": "r"}}]
    monkeypatch.setattr(limits, "POSITIONS", 6)
    found = trampel.diff(counting("old.json", steps), counting("new.json", steps, "n < 98"))
    assert "positions" in found.refusal.message


def test_a_list_of_records_may_become_a_plain_value():
    men = {"men": FLOW["state"]["men"]}
    old = counting("old.json", state=NUMBER | men)
    new = counting("new.json", state=NUMBER | {"men": {"type": "bool", "default": False}})
    for pair in [(old, new), (new, old)]:
        assert "men" in [change.name for change in trampel.diff(*pair).changes]


def test_where_defaults_differ_a_state_that_leaves_them_out_is_tried():
    old = counting("old.json", condition="n < 5")
    new = counting("new.json", condition="n < 5", state={"n": NUMBER["n"] | {"default": 7}})
    assert [example.state for example in trampel.diff(old, new).examples] == [{}]


def test_a_record_that_is_read_differently_shifts_the_ids_of_those_after_it():
    def culling(name, beast):
        values = {"ox": {}, "yak": {}} | {beast: {"aliases": ["beast"]}}
        fields = {"kind": {"type": "enum", "values": values}, "sick": {"type": "bool", "default": False}}
        sorts = [{"kind": ["yak"], "sick": [False]}, {"kind": ["ox"], "sick": [True]}]
        return counting(
            name,
            [{"remove": "b for b in herd if b.sick"}],
            "true",
            state={"herd": {"type": "list", "fields": fields}},
            bounds={"two": {"herd": [{"at_least": 1, "up_to": 1, "any_of": [sort]} for sort in sorts]}},
        )

    assert trampel.diff(culling("old.json", "ox"), culling("new.json", "yak")).differing == 1
