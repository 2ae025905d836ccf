"""What players give and get: a single die, the values in an end, and the settings of a saved field."""

import json
from pathlib import Path

import pytest
from helpers import at_a_terminal, cli, cli_json, load_data, played, write
from reader import Reader

import trampel
from trampel.web import Catalog

ENDS = {"falls": {"end": "It falls"}, "stands": {"end": "It stands"}}


def shooting(**roll):
    steps = [{"roll": "d6", "as": "hits"} | roll]
    shoot = {"question": "Hit?", "do": steps, "if": "hits >= 1", "yes": "falls", "no": "stands"}
    return load_data({"shoot": shoot} | ENDS, lang="en")


@pytest.mark.slow
@pytest.mark.parametrize(
    "roll", [{"hits_from": "5"}, {"score": "max(die - 4, 0)"}, {"roll": "d6!", "hits_from": "5"}]
)
def test_a_terminal_asks_for_one_die_as_the_die(roll):
    flow = shooting(**roll)
    text = at_a_terminal(["flow.json", "--lang", "en"], "7\n1\n").stdout
    assert "cannot show '7'" in text
    assert "Outcome: It stands" in text
    assert [played(flow, {}, [answer]).outcome for answer in ("1", "[1]")] == ["falls", "stands"]


def test_the_page_offers_the_faces_of_one_die():
    shooting(hits_from="5")
    reader = Reader(Catalog(Path())).open("flow")
    assert "1–4 → It stands" in reader.text()
    assert "0 hits on 5+ (1d6: 1)" in reader.tap("1").text()


def ending(text):
    state = {
        "fee": {"type": "int", "default": 4},
        "heroes": {"type": "list", "fields": {"name": {"type": "text"}}, "default": [{"name": "Ada"}]},
    }
    settings = {"toll": {"type": "int", "default": 2, "status": "printed", "reason": "The card says so."}}
    nodes = {
        "choose": {"action": "Pay {toll + 1}", "do": [{"set": {"hero": "first(heroes)"}}], "next": "end"},
        "end": {"end": text},
    }
    return load_data(
        nodes, lang="en", state=state, settings=settings, vars={"hero": {"type": "ref", "to": "heroes"}}
    )


@pytest.mark.parametrize(
    ("text", "shown", "warnings"),
    [
        ("{hero.name} pays {fee * 2}", "Ada pays 8", 0),
        ("{ fee } for {len(heroes)}", "4 for 1", 0),
        ("Tap {2}{W} or {a, b}", "Tap {2}{W} or {a, b}", 0),
        ("{hero.nmae} pays", "{hero.nmae} pays", 1),
        ("{fee *} is due", "{fee *} is due", 1),
    ],
)
def test_braces_in_a_box_hold_expressions(text, shown, warnings):
    flow = ending(text)
    ruling = flow.start().text()
    assert "Pay 3" in ruling
    assert f"Outcome: {shown}" in ruling
    assert [finding.id for finding in flow.warnings] == ["unknown-placeholder"] * warnings


@pytest.fixture
def saved():
    """A flow whose outcome depends on the setting `walls`, and a field that was saved with 8."""
    ask = {"question": "Breached?", "if": "ladders >= walls", "yes": "falls", "no": "stands"}
    settings = {"walls": {"type": "int", "default": 4, "status": "printed", "reason": "The card says so."}}
    note = {"saved": "0", "settings": {"walls": 8, "of_another_chart": 1}}
    write("field.yaml", f"ladders: 5\n# trampel: {json.dumps(note)}\n")
    return load_data({"ask": ask} | ENDS, lang="en", state={"ladders": {"type": "int"}}, settings=settings)


def test_a_saved_fields_settings_hold_below_those_that_are_given(saved):
    assert saved.start("field.yaml").outcome == "stands"
    assert saved.start("field.yaml", values={"ladders": 6}).outcome == "stands"
    assert saved.start("field.yaml", {"walls": 4}).outcome == "falls"
    assert saved.odds("field.yaml").outcomes == {"stands": 1}
    cells = saved.sweep({"ladders": "7..8"}, "field.yaml").cells
    assert [list(cell.odds.outcomes) for cell in cells] == [["stands"], ["falls"]]


@pytest.mark.parametrize(("command", "key"), [("run", "outcome"), ("odds", "outcomes")])
def test_the_commands_say_that_a_saved_fields_settings_hold(saved, command, key):
    assert "saved with: walls=8" in cli(command, "flow.json", "field.yaml", "--lang", "en").stdout
    assert "stands" in cli_json(command, "flow.json", "field.yaml")[key]
    assert "falls" in cli_json(command, "flow.json", "field.yaml", "--set", "walls=4")[key]
    assert "walls=8" not in cli(command, "flow.json", "field.yaml", "--set", "walls=4").output


@pytest.mark.parametrize(
    "note", ['{"settings": {"walls": "high"}}', '{"settings": {"walls": 8', '{"settings": 8}']
)
def test_a_damaged_note_is_an_error_at_its_line(saved, note):
    write("field.yaml", f"ladders: 5\n# trampel: {note}\n")
    with pytest.raises(trampel.InputError) as refusal:
        saved.start("field.yaml")
    assert [(finding.id, finding.line) for finding in refusal.value.findings] == [("bad-value", 2)]
    assert [finding.line for finding in trampel.validate("field.yaml", flow="flow.json")] == [2]
