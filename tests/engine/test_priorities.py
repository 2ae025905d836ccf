"""`prefer` narrows a pick down by a list of priorities."""

import random
from fractions import Fraction

import pytest
from helpers import cli, cli_json, edit, load, load_data, only_finding, played, write

HUNT = """
    format: 1
    state:
      leader: {type: player, default: rot}
      foes:
        type: list
        min: 1
        max: 2
        fields:
          distance: {type: int, min: 1, max: 2, optional: true}
          wounded: {type: bool, default: false}
          loud: {type: bool, default: false}
    start: aim
    nodes:
      aim:
        action: Choose the target
        do:
          - pick: foes
            as: target
            by: leader
            prefer:
              - {label: The nearest, lowest: distance}
              - {label: A wounded one, if: target.wounded}
          - remove: target
        next: done
      done: {end: Done}
"""


@pytest.mark.parametrize(
    ("first", "second", "line"),
    [
        ({"distance": 2, "wounded": True}, {"distance": 1}, "Priority 1 (The nearest) decides: b"),
        ({}, {"distance": 2}, "Priority 1 (The nearest) decides: b"),
        ({"distance": 1}, {"distance": 1, "wounded": True}, "Priority 2 (A wounded one) decides: b"),
    ],
)
def test_the_ruling_names_the_priority_that_decided(first, second, line):
    run = load(HUNT).start({"foes": [{"id": "a", **first}, {"id": "b", **second}]})
    assert (line in run.text(), [loss.id for loss in run.losses]) == (True, ["b"])


def test_a_player_breaks_only_the_ties_that_are_left():
    foes = [{"id": "a", "distance": 1}, {"id": "b", "distance": 2}, {"id": "c", "distance": 1, "loud": True}]
    flow = load(HUNT.replace("max: 2\n", "max: 3\n"))
    run = flow.start({"foes": foes})
    assert list(run.request.options) == ["a", "c"]
    assert "Priority 1 (The nearest) leaves: a, c" in run.text()
    assert "No priority decides" in flow.start({"foes": foes[::2]}).text()


def test_a_lot_among_plain_values_keeps_their_chances():
    prefer = [{"label": "Even", "if": "it % 2 == 0"}]
    nodes = {"a": {"action": "A", "do": [{"draw": "[1, 2, 2, 4]", "as": "n", "prefer": prefer}], "next": "b"}}
    odds = load_data(nodes | {"b": {"end": "B"}}, measures={"drawn": "n"}).odds({})
    assert odds.measures["drawn"].values == {"2": Fraction(2, 3), "4": Fraction(1, 3)}


@pytest.mark.parametrize("step", [{"remove": "men"}, {"move": "men", "to": "out"}])
@pytest.mark.parametrize("seed", range(6))
def test_several_records_go_in_the_order_of_a_sort(step, seed):
    rng = random.Random(seed)
    men = [{"rank": rng.randint(1, 2), "age": age} for age in rng.sample(range(9), 6)]
    prefer = [{"label": "Lowest rank", "lowest": "rank"}, {"label": "Oldest", "highest": "age"}]
    steps = [step | {"by_lot": True, "count": 3, "prefer": prefer}]
    state = {
        "men": {"type": "list", "fields": {"rank": {"type": "int"}, "age": {"type": "int"}}},
        "out": {"type": "list", "fields": "men", "default": []},
    }
    flow = load_data({"a": {"action": "A", "do": steps, "next": "b"}, "b": {"end": "B"}}, state=state)
    staying = sorted(men, key=lambda man: (man["rank"], -man["age"]))[3:]
    assert {man["age"] for man in played(flow, {"men": men}).state["men"]} == {man["age"] for man in staying}
    ages = flow.odds({"men": men}, measures=["sum(men.age)"]).measures["sum(men.age)"]
    assert ages.values == {str(sum(man["age"] for man in staying)): 1}


@pytest.mark.parametrize(
    ("old", "new", "id", "words"),
    [
        ("lowest: distance", "lowest: §distanse", "unknown-name", "did you mean 'distance'"),
        ("target.wounded", "target.§wounds", "unknown-field", "did you mean 'wounded'"),
        ("lowest: distance", "lowest: §wounded", "type-mismatch", "for a condition, write `if`"),
        ("lowest: distance", "lowest: distance, §if: loud", "conflicting-keys", "exactly one of"),
        ("{label: The nearest, lowest", "{§lowest", "missing-key", "`label`"),
        ("- remove: target", "- §remove: foes\n            prefer: []", "missing-key", "who breaks a tie"),
    ],
)
def test_a_slip_in_a_priority_has_its_place_and_cause(old, new, id, words):
    finding = only_finding(HUNT.replace(old, new))
    assert (finding.id, words in finding.message) == (id, True), finding


def test_diff_tells_a_changed_priority_from_a_reworded_one():
    write("old.yaml", HUNT)
    edit(write("new.yaml", HUNT), "The nearest", "The closest")
    assert cli("diff", "old.yaml", "new.yaml").exit_code == 0
    edit("new.yaml", "lowest", "highest")
    assert cli_json("diff", "old.yaml", "new.yaml")["differing"] > 0


def test_diff_gives_changed_priorities_by_their_labels():
    write("old.yaml", HUNT)
    edit(write("new.yaml", HUNT), "{label: The nearest, lowest:", "{label: The farthest, highest:")
    listed = cli("diff", "old.yaml", "new.yaml").stdout
    assert ("Now:    1) The farthest · 2) A wounded one" in listed, "prefer" in listed) == (True, False)


def test_two_records_of_one_name_are_told_apart():
    flow = load(
        HUNT.replace("loud:", "name: {type: text}\n          loud:").replace("end: Done", "end: '{target}'")
    )
    foes = [{"name": "Orc", "distance": distance} for distance in (2, 1)]
    assert "Outcome: Orc #2" in flow.start({"foes": foes}).text()


def test_a_priority_may_not_name_the_candidate_like_a_var():
    source = """
        format: 1
        vars: {n: 2}
        start: a
        nodes:
          a: {action: A, do: [{draw: 1..3, as: n, prefer: [{label: Same, if: §n > 1}]}], next: b}
          b: {end: "It is {n}"}
    """
    assert "write `it` for the candidate" in only_finding(source).message
    assert "It is 2" in load(source.replace("§n > 1", "it == n")).start({}).text()
