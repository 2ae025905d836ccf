"""All states within bounds."""

import pytest
from helpers import ROOT, edit, load, load_data, played, write

import trampel

WALL = (ROOT / "tests/support/wall.yaml").read_bytes()
HOLES = """
format: 1
state:
  n: {type: int, min: 0, max: 9}
outcomes:
  unclear: {gap: true}
ensure:
  even: n != 7
start: sort
nodes:
  sort:
    cases:
      - {question: A, if: n < 3, next: divide}
      - {question: B, if: 1 < n < 5, next: unclear}
      - {question: C, if: n == 6, next: spin}
      - {question: D, if: n > 6, next: done}
      - {question: E, if: n > 9, next: done}
  divide:
    question: Q
    do: [{roll: d6, as: r}]
    if: 1 // (r - 3 - n) < 9
    yes: done
    no: done
  spin: {question: Q, do: [{roll: d6, as: r}], if: r > n, yes: done, no: spin}
  unclear: {end: Unclear}
  done: {end: Done}
"""


def test_each_kind_of_hole_with_its_smallest_state():
    found = load(HOLES).explore().as_dict()
    assert [(hole["id"], hole["state"], hole["answers"], hole["count"]) for hole in found["holes"]] == [
        ("division-by-zero", {"n": 0}, ["3"], 2),
        ("two-cases", {"n": 2}, [], 1),
        ("gap", {"n": 3}, [], 2),
        ("no-case", {"n": 5}, [], 1),
        ("cannot-end", {"n": 6}, [], 1),
        ("ensure", {"n": 7}, [], 1),
    ]
    assert [(edge["node"], edge["exit"]) for edge in found["never_taken"]] == [
        ("sort", "case-5"),
        ("divide", "no"),
        ("spin", "yes"),
    ]


def test_default_bounds_are_the_states_own():
    found = load(WALL).explore()
    assert (found.states, found.holes) == (31 * 4 * 15, [])


@pytest.mark.slow
def test_workers_change_nothing():
    edit(write("flow.yaml", WALL), "min(height + total, 30)", "height + total")
    edit("flow.yaml", "min: 0, max: 3}", "min: 0, max: 4}")
    flow, ticks = trampel.load("flow.yaml"), []
    found = flow.explore(workers=2, progress=lambda done, total: ticks.append((done, total)))
    assert found == flow.explore()
    assert (len(found.holes), ticks[-1]) == (1, (2325, 2325))


@pytest.mark.parametrize(
    ("declaration", "error", "words"),
    [
        ({"type": "int", "min": 0}, trampel.InputError, "add `max`"),
        ({"type": "int", "max": 0}, trampel.InputError, "add `min`"),
        ({"type": "int", "min": -(2**63), "max": 2**63 - 1}, trampel.LimitError, "under `bounds`"),
    ],
)
def test_too_many_states_are_refused(declaration, error, words):
    nodes = {"q": {"question": "Q", "if": "n > 0", "yes": "e", "no": "e"}, "e": {"end": "E"}}
    with pytest.raises(error, match=words):
        load_data(nodes, state={"n": declaration}).explore()


def diff_after(old, new):
    before = load(WALL, "old.yaml")
    edit(write("new.yaml", WALL), old, new)
    return trampel.diff(before, trampel.load("new.yaml"))


def test_wording_alone_changes_no_ruling():
    found = diff_after("Is a dog awake?", "Does a dog bark?")
    assert (found.wording_only, found.states, [change.name for change in found.changes]) == (
        True,
        0,
        ["watched"],
    )


@pytest.mark.slow
def test_other_logic_with_the_same_rulings():
    found = diff_after("height < 15 and tries > 0", "tries >= 1 and not height >= 15")
    assert (found.wording_only, found.states, found.differing) == (False, 1860, 0)


def test_the_count_and_the_smallest_example():
    found = diff_after("g.kind == 'dog' and g.awake", "g.kind == 'dog'")
    # A sleeping dog and no waking one: alone, with another, or with either archer.
    assert found.differing == 31 * 4 * 4
    example = found.examples[0]
    assert example.state["guards"] == [{"id": "dog-1", "kind": "dog", "awake": False}]
    assert played(trampel.load("new.yaml"), example.state, example.answers).outcome == "failure"


@pytest.mark.slow
def test_a_difference_in_the_final_state_alone_counts():
    found = diff_after("min(height + total, 30)", "min(height + total, 29)")
    assert found.examples[0].kind == "state"


def test_a_changed_attribute_is_no_wording():
    write("game.yaml", (ROOT / "flows/armageddon/armageddon.yaml").read_bytes())
    edit("game.yaml", "room: 2", "room: 3")
    found = trampel.diff(
        trampel.load("elefant-trampeln"), trampel.load("elefant-trampeln", game="game.yaml"), bounds="small"
    )
    assert [(change.name, change.wording) for change in found.changes] == [("figures.kind elephant", False)]
    assert found.differing


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"),
    [("default: 3,", "default: 1,"), ("default: true}", "default: false}"), ("[archer, dog]", "[dog]")],
    ids=["default", "field default", "dropped value"],
)
def test_a_changed_declaration_changes_rulings(old, new):
    assert diff_after(old, new).differing


def test_bounds_hold_the_players_that_expressions_name_and_none_for_what_is_optional():
    state = {
        "who": {"type": "player"},
        "n": {"type": "int", "min": 1, "max": 2, "default": 1, "optional": True},
    }
    nodes = {"q": {"question": "Q", "if": "who == 'Zoe' and n > 1", "yes": "e", "no": "e"}, "e": {"end": "E"}}
    (hole,) = load_data(nodes, state=state).explore().holes
    assert (hole.finding.id, hole.state) == ("no-value", {"who": "zoe", "n": None})


def test_a_result_that_is_set_before_it_is_read_needs_no_bounds():
    nodes = {"a": {"action": "A", "do": [{"set": {"fee": "12"}}], "next": "e"}, "e": {"end": "Pay {fee}"}}
    flow = load_data(nodes, state={"fee": {"type": "int", "default": 0}})
    assert flow.explore().states == 1
    assert "Outcome: Pay 12" in flow.start().text()
    assert "Pay ‹fee›".encode() in flow.render().data
