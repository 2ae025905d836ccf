"""What a run shows of itself, and which assumptions it names."""

from helpers import load, load_data, played
from one_action import END, doing


def test_state_shows_when_it_changes_and_a_var_if_it_has_a_label():
    numbers = {name: {"type": "int", "default": 0} for name in ("same", "other")}
    variables = {"hidden": {"type": "int"}, "shown": {"type": "int", "default": 0, "label": "Shown"}}
    flow = doing(
        {"set": {"same": "0", "other": "2", "hidden": "1", "shown": "0"}}, state=numbers, vars=variables
    )
    assert [step.text for step in flow.start().steps if step.kind == "change"] == ["other: 0 → 2", "Shown: 0"]


def test_the_path_has_the_numbers_of_the_started_flow_alone():
    load_data({"in": {"number": "9", "end": "Back"}}, "sub.json")
    nodes = {
        "a": {"number": "1", "action": "A", "do": [{"call": "sub.json"}], "next": "b"},
        "b": {"number": "2", "cases": [{"number": "2a", "question": "Q", "next": "c"}]},
        "c": {"number": "3", "question": "Q", "yes": "end", "no": "end"},
        "end": {"number": "4", "end": "End"},
    }
    run = played(load_data(nodes), answers=["2a", True])
    assert run.path == ["1", "2", "2a", "3", "4"]
    assert [(step.number, step.depth) for step in run.steps] == [
        ("1", 0),
        ("9", 1),
        ("2a", 0),
        ("3", 0),
        ("4", 0),
    ]


def test_assumptions_are_what_was_read_or_passed():
    guess = {"status": "assumed", "reason": "A guess."}
    names = ["node", "step", "arrow", "case", "ending", "term", "room", "setting", "idle"]
    flow = load(
        f"""
        format: 1
        rulings: {dict.fromkeys(names, guess)}
        state:
          kind:
            type: enum
            attributes: {{room: {{type: int}}}}
            values: {{a: {{room: 1, ruling: {{room: room}}}}, b: {{room: 1, ruling: {{room: idle}}}}}}
        settings:
          read: {{type: int, default: 1, ruling: setting}}
          unread: {{type: int, default: 1, ruling: idle}}
        terms: {{t: {{is: kind.room, ruling: term}}}}
        vars: {{n: {{type: int}}}}
        start: a
        nodes:
          a:
            action: A
            ruling: node
            do: [{{set: {{n: t + read}}, ruling: step}}]
            next: {{to: b, ruling: arrow}}
          b: {{cases: [{{question: Q, if: n > 0, ruling: case, next: {{to: c, ruling: setting}}}}]}}
          c: {{end: E, except: [{{if: n > 1, outcome: odd, ruling: ending}}]}}
        """
    )
    for found in (flow.start({"kind": "a"}), flow.odds({"kind": "a"})):
        assert [assumption.id for assumption in found.assumptions] == ["read", *names[:-2]]


def test_a_sub_flow_that_is_left_adds_no_ruling_of_its_start():
    guess = {"rulings": {"guess": {"status": "assumed", "reason": "A guess."}}}
    load_data(
        {
            "in": {"action": "A", "ruling": "guess", "do": [{"roll": "d2"}], "next": "q"},
            "q": {"question": "Q", "by": "'ann'", "yes": "end", "no": "end"},
        }
        | END,
        "sub.json",
        **guess,
    )
    assert doing({"call": "sub.json"}).odds(answers=[1]).assumptions == []


def test_the_ruling_of_a_box_counts_as_soon_as_a_run_waits_in_it():
    nodes = {"a": {"action": "A", "ruling": "guess", "do": [{"roll": "d6"}], "next": "end"}} | END
    flow = load_data(nodes, rulings={"guess": {"status": "assumed", "reason": "A guess."}})
    assert [assumption.id for assumption in flow.start().assumptions] == ["guess"]
