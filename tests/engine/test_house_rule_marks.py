"""What a house rule changes never passes for print, in a ruling or on the card."""

import json
import re

import pytest
from helpers import load, played, write

import trampel

GROUND = {
    "type": "enum",
    "default": "road",
    "attributes": {"pace": {"type": "int"}, "wet": {"type": "bool", "default": False}},
    "values": {"road": {"pace": 2, "label": "Street"}, "marsh": {"pace": 1, "label": "Bog"}},
}
CARD = {
    "format": 1,
    "state": {
        "ground": GROUND,
        "banner": {"type": "enum", "values": ["red", "blue"], "default": "red"},
        "men": {"type": "list", "default": [{}], "fields": {"number": {"type": "int", "default": 9}}},
    },
    "settings": {
        "goal": {"type": "int", "default": 3, "status": "printed", "reason": "Step 1."},
        "strict": {"type": "bool", "default": True, "status": "printed"},
    },
    "rulings": {"book": {"status": "printed"}},
    "dice": {"luck": {"faces": [1, 1, 2]}},
    "tables": {"loss": {"file": "loss.csv"}},
    "vars": {"toll": {"type": "int", "default": 1}},
    "afterwards": {"rest": {"label": "Rest", "do": [{"set": {"banner": "blue"}}]}},
    "start": "march",
    "nodes": {
        "march": {
            "question": "Through?",
            "do": [{"roll": "luck", "as": "r"}],
            "if": "strict and not ground.wet and r + ground.pace > goal",
            "yes": "fight",
            "no": "home",
        },
        "fight": {
            "action": "Fight",
            "do": [{"update": "men", "as": "m", "to": {"number": "m.number - loss(toll)"}}, {"call": "rout"}],
            "next": "home",
        },
        "home": {"end": "Home"},
    },
}


def flow_of(action):
    return {"format": 1, "start": "a", "nodes": {"a": {"action": action, "next": "z"}, "z": {"end": "Z"}}}


def save(name, data):
    return write(name, json.dumps(data).encode())


def house_rule(changes, name="club/rule.json", extends="../card.json"):
    save("card.json", CARD)
    save("rout.json", flow_of("Flee"))
    save("club/stand.json", flow_of("Stand"))
    write("loss.csv", "Toll,Loss\n1+,1\n")
    write("club/loss.csv", "Toll,Loss\n1+,5\n")
    return trampel.load(save(name, {"format": 1, "extends": extends, **changes}))


def marks(flow, state=None):
    run = flow.start(state)
    while run.request:
        run.answer(2)
    return {assumption.id: assumption.text for assumption in run.assumptions}


@pytest.mark.parametrize(
    "changes",
    [
        {"start": "fight"},
        {"start": ["fight", "march"]},
        {"replace": {"rout": "stand"}},
        {"tables": {"loss": {"file": "loss.csv"}}},
        {"dice": {"luck": {"faces": [1, 2]}}},
        {"nodes": {"fight": {"do": [{"update": "men", "to": {"number": "0"}}]}}},
        {"nodes": {"home": {"outcome": "safe"}}},
        {"nodes": {"home": {"end": "Home with {toll}"}}},
        {"settings": {"strict": {"default": False}}},
        {"vars": {"toll": {"default": 2}}},
        {"state": {"men": {"fields": {"number": {"default": 5}}}}},
        {"state": {"ground": {"values": {"road": {"wet": True}}}}},
        {"state": {"ground": {"values": {"road": {"label": "Bog"}, "marsh": {"label": "Fen"}}}}},
        {"checks": {"few": {"require": "len(men) < 3"}}},
        {"afterwards": {"rest": {"label": "Rest", "do": []}}},
    ],
)
def test_each_kind_of_change_is_marked(changes):
    flow = house_rule({"title": "Ours", "reason": "We voted.", **changes})
    assert flow.render().data.decode().count("house rule: Ours – We voted.") == 1
    run = flow.start()
    while run.request:
        run.answer(run.request.options[0] if run.request.options else 2)
    assert [(found.status, found.reason) for found in run.assumptions] == [("house", "Ours – We voted.")]


def test_one_house_rule_is_one_note_apart_from_the_assumptions():
    changes = {
        "title": "Ours",
        "settings": {"goal": {"default": 2}, "strict": {"default": False}},
        "nodes": {"march": {"no": "fight"}, "home": {"outcome": "safe"}, "fight": {"ruling": "guess"}},
        "rulings": {"guess": {"status": "assumed", "reason": "Unclear."}},
    }
    flow = house_rule(changes)
    assert played(flow, answers=[2]).text().splitlines()[-3:] == [
        "house rule, strict = No: Ours",
        "This rests on what the print does not say:",
        "  assumed: Unclear.",
    ]
    legend = re.findall(r">(house rule|assumed): ", flow.render().data.decode())
    assert legend == ["house rule", "assumed"]


@pytest.mark.parametrize("own", [{}, {"status": "house"}])
def test_what_a_house_rule_adds_has_the_status_house_unless_it_names_another(own):
    changes = {
        "settings": {"bonus": {"type": "int", "default": 1, **own}},
        "rulings": {"quick": {"reason": "It is quicker.", **own}},
        "nodes": {"march": {"if": "r + bonus > 2", "ruling": "quick"}},
    }
    assert marks(house_rule(changes)) == {"bonus": "bonus = 1: “card” is changed", "quick": "It is quicker."}


@pytest.mark.parametrize(
    "changes",
    [
        {"title": "Ours", "version": "2"},
        {"nodes": {"fight": {"action": "Strike", "number": "2", "quiet": True}}},
        {"nodes": {"march": {"yes": {"to": "fight", "label": "Onward"}}}},
        {"nodes": {"march": {"if": "strict and not ground.wet and (r+ground.pace) > goal"}}},
        {"settings": {"goal": {"default": 3, "label": "Aim"}}},
        {"state": {"men": {"fields": {"tired": {"type": "bool", "default": False}}}}},
        {"state": {"ground": {"values": {"marsh": {"pace": 0}}}}, "nodes": {"march": {"ruling": "book"}}},
        {"measures": {"left": "len(men)"}},
        {"nodes": {"march": {"if": "r > 1", "ruling": "book"}}},
        {"settings": {"goal": {"default": 2, "status": "printed"}}},
    ],
)
def test_no_mark_for_words_for_what_a_run_does_not_touch_and_for_what_names_its_source(changes):
    assert marks(house_rule(changes)) == {}


def test_a_run_on_an_added_value_is_marked():
    flow = house_rule({"state": {"banner": {"values": ["green"]}}})
    assert (marks(flow), list(marks(flow, {"banner": "green"}))) == ({}, ["house-rule:rule"])


@pytest.mark.parametrize(
    ("setting", "found"),
    [
        ({"default": 2, "reason": "We voted."}, ("house", "goal = 2: We voted.")),
        ({"default": 2, "status": "inferred"}, ("inferred", "goal=2: “card” is changed")),
        ({"status": "inferred"}, ("inferred", "goal=3: Step 1.")),
    ],
)
def test_a_changed_setting_gives_the_house_rules_own_reason_and_never_the_printed_one(setting, found):
    (assumption,) = played(house_rule({"settings": {"goal": setting}}), answers=[2]).assumptions
    assert (assumption.status, assumption.text) == found


CHANGED = {"if": "r > 1"}


@pytest.mark.parametrize(
    ("first", "second", "is_marked"),
    [
        (CHANGED | {"ruling": "book"}, {"question": "On?"}, False),
        (CHANGED | {"ruling": "book"}, {"if": "r > 0"}, True),
        (CHANGED, {"question": "On?"}, True),
        (CHANGED, {"ruling": "book"}, False),
    ],
)
def test_a_ruling_speaks_only_for_the_changes_up_to_its_own_file(first, second, is_marked):
    house_rule({"nodes": {"march": first}})
    assert bool(marks(house_rule({"nodes": {"march": second}}, "top.json", "club/rule.json"))) == is_marked


@pytest.mark.parametrize(("own", "found"), [({}, ["house-rule:melee"]), ({"ruling": "book"}, [])])
def test_a_sub_flows_house_rule_answers_for_itself(own, found):
    box = {"do": [{"remove": "men"}], **own}
    save("club/melee.json", {"format": 1, "extends": "../rout.json", "nodes": {"a": box}})
    assert list(marks(house_rule({"replace": {"rout": "melee"}}))) == found


@pytest.mark.parametrize(
    "use",
    [
        "nodes: {a: {action: 'Pay {toll}', next: b}, b: {end: Done}}",
        "nodes: {a: {end: 'Pay {twice}'}}",
        "nodes: {a: {question: 'Can you pay {toll}?', yes: b, no: b}, b: {end: Done}}",
        "nodes: {a: {end: Done}}\nafterwards: {pay: {label: Pay, do: [{set: {gold: gold - toll}}]}}",
    ],
)
def test_a_changed_setting_is_marked_where_it_is_only_shown_or_used_afterwards(use):
    names = (
        "state: {gold: {type: int, default: 9}}\nsettings: {toll: {type: int, default: 1, status: printed}}"
    )
    write("gate.yaml", f"format: 1\n{names}\nterms: {{twice: 2 * toll}}\nstart: a\n{use}\n")
    assert not trampel.load("gate.yaml").start().assumptions
    assert load("format: 1\nextends: gate\nsettings: {toll: {default: 2}}\n").start().assumptions


@pytest.mark.parametrize("change", ["settings: {toll: {default: 2}}", "terms: {twice: 3 * toll}"])
@pytest.mark.parametrize(
    "use",
    [
        "nodes: {a: {end: 'Pay {twice}'}}",
        "nodes: {a: {end: Done}}\nmeasures: {paid: twice}",
        "nodes: {a: {end: Done}}\nchecks: {cheap: {require: twice < 9}}",
    ],
)
def test_odds_are_marked_for_what_only_an_end_a_measure_or_a_check_uses(use, change):
    names = "settings: {toll: {type: int, default: 1, status: printed}}\nterms: {twice: 2 * toll}"
    write("gate.yaml", f"format: 1\n{names}\nstart: a\n{use}\n")
    assert not trampel.load("gate.yaml").odds().assumptions
    assert load(f"format: 1\nextends: gate\n{change}\n").odds().assumptions
