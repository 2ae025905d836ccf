"""Modifiers are summed, held within limits, printed, itemised, and open to house rules."""

from fractions import Fraction

import pytest
from helpers import cli, cli_json, edit, load, load_data, marked, only_finding, played, write

import trampel

STORM = """
    format: 1
    title: Storm
    state:
      fortress: {type: bool, default: true}
      tanks: {type: int, min: 0, max: 6, default: 0}
      foes: {type: list, max: 3, default: [], fields: {tired: {type: bool, default: false}}}
    settings:
      walls: {type: int, default: -2, status: printed}
    modifiers:
      assault:
        title: {en: Assault, de: Sturm}
        min: -3
        max: 3
        rows:
          fortress: {label: {en: A fortress, de: Eine Festung}, add: walls, if: fortress}
          tanks: {label: {en: Tanks, de: Panzer}, add: +1, per: tanks}
          fresh_foes: {add: −1, per: foes where not tired}
    start: storm
    nodes:
      storm:
        question: Taken?
        do: [{roll: 1d6 + assault, as: total}]
        if: total >= 4
        yes: won
        no: lost
      won: {end: Won}
      lost: {end: Lost}
"""


@pytest.mark.parametrize(
    ("state", "line", "chance"),
    [
        ({"fortress": False}, "Assault: 0", 3),
        ({"tanks": 1}, "Assault: −1 (A fortress −2 · Tanks +1)", 2),
        ({"tanks": 6}, "Assault: +3 (A fortress −2 · Tanks 6 × +1 · +4 in all, but at most +3)", 6),
        (
            {"foes": [{"count": 2}, {"tired": True}]},
            "Assault: −3 (A fortress −2 · fresh foes 2 × −1 · −4 in all, but at least −3)",
            0,
        ),
    ],
)
def test_the_sum_is_held_within_its_limits_and_itemised_before_the_roll(state, line, chance):
    flow = load(STORM)
    assert line in flow.start(state).text().splitlines()
    assert played(flow, state, [4]).text().count(line) == 1
    assert flow.odds(state).outcomes.get("won", 0) == Fraction(chance, 6)


def test_the_card_and_the_interview_have_the_table():
    flow = load(STORM, lang="de")
    rows = [["Eine Festung", "−2"], ["Panzer", "je +1"], ["fresh foes", "je −1"]]
    (table,) = flow.start({}, ask=True).request.tables
    assert table.rows == [*rows, ["Insgesamt", "mindestens −3, höchstens +3"]]
    card = flow.render().data.decode()
    assert all(f">{cell}<" in card for row in table.rows for cell in row)


def test_an_interview_reads_out_the_modifiers_of_an_action():
    write("flow.yaml", STORM)
    edit(
        "flow.yaml",
        "start: storm\nnodes:",
        "start: a\nnodes:\n  a: {action: Aim, do: [{roll: d4 + assault}], next: storm}",
    )
    assert "Assault: A fortress −2 · Tanks +1 each" in trampel.load("flow.yaml").start({}, ask=True).text()


def test_a_row_can_read_what_an_earlier_step_has_picked():
    steps = [{"draw": "[1, 2]", "as": "n"}, {"roll": "d2 + bonus", "as": "total"}]
    nodes = {
        "a": {"question": "High?", "do": steps, "if": "total > 3", "yes": "high", "no": "low"},
        "high": {"end": "High"},
        "low": {"end": "Low"},
    }
    flow = load_data(nodes, modifiers={"bonus": {"rows": {"luck": {"add": "n"}}}})
    assert flow.odds({}).outcomes["high"] == Fraction(1, 4)


@pytest.mark.parametrize(
    ("old", "new", "id", "words"),
    [
        ("add: walls", "add: §fortress", "type-mismatch", "a number is needed"),
        ("add: walls", "add: §wals", "unknown-name", "did you mean 'walls'"),
        ("add: walls", "add: §0.5", "expression-syntax", ""),
        ("if: fortress}", "§iff: fortress}", "unknown-key", "did you mean 'if'"),
        ("per: tanks", "per: §fortress", "type-mismatch", "a number is needed"),
        ("tanks: {label: {en: Tanks, de: Panzer}, add: +1, ", "tanks: {§", "missing-key", "`add`"),
        ("add: walls", "add: §assault", "term-cycle", "assault → assault"),
        ("max: 3\n        rows", "max: §-4\n        rows", "bad-value", ""),
    ],
)
def test_a_slip_in_a_row_has_its_place_and_cause(old, new, id, words):
    source, line, column = marked(STORM.replace(old, new))
    (finding,) = [
        found for found in trampel.validate(write("flow.yaml", source)) if found.severity == "error"
    ]
    assert (finding.line, finding.column) == (line, column)
    assert (finding.id, words in finding.message) == (id, True), finding


def test_modifiers_that_nothing_uses_get_a_warning():
    (finding,) = trampel.validate(write("flow.yaml", STORM.replace(" + assault", "")))[-1:]
    assert "nothing uses the modifiers 'assault'" in finding.message


def test_a_stored_file_may_call_something_modifiers_or_prefer():
    state = "{modifiers: {type: int, default: 2}, prefer: {type: int, default: 3}}"
    flow = load(f"format: 1\nstate: {state}\nstart: a\nnodes: {{a: {{end: '{{modifiers + prefer}}'}}}}")
    assert "Outcome: 5" in flow.start({}).text()


HOUSE = "format: 1\ntitle: Ours\nextends: storm\nmodifiers: {assault: %s}"


@pytest.fixture
def ours():
    write("storm.yaml", STORM)
    return lambda change: write("ours.yaml", HOUSE % change)


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ("{rows: {night: {label: Night, add: -1}}}", "Assault: −2 (A fortress −2 · Tanks +1 · Night −1)"),
        ("{rows: {tanks: {add: 2}}}", "Assault: 0 (A fortress −2 · Tanks +2)"),
        ("{drop: [rows.fortress]}", "Assault: +1 (Tanks +1)"),
        ("{min: 0}", "Assault: 0 (A fortress −2 · Tanks +1 · −1 in all, but at least 0)"),
    ],
)
def test_a_house_rule_adds_changes_or_drops_a_row_and_is_named(ours, change, line):
    flow = trampel.load(ours(change))
    text = played(flow, {"tanks": 1}, [4]).text()
    assert line in text and "house rule: Ours" in text
    assert "H1" in flow.render("dot").data.decode()
    found = cli_json("diff", "storm.yaml", "ours.yaml")
    assert (
        [change["kind"] for change in found["changes"] if not change["wording"]],
        found["differing"] > 0,
    ) == (["modifier"], True)


def test_an_added_row_is_marked_by_itself_and_counts_only_where_it_applies(ours):
    flow = trampel.load(ours("{rows: {night: {label: Night, add: -1, if: tanks > 2}}}"))
    card = flow.render().data.decode()
    assert (">Night (H1)<" in card, ">Assault<" in card, "house rule: Ours" in card) == (True, True, True)
    assert [bool(played(flow, {"tanks": tanks}, [4]).assumptions) for tanks in (0, 3)] == [False, True]


@pytest.mark.parametrize(
    "change", ["{rows: {§tank: {add: 2}}}", "{rows: {§tank: {label: Tank}}}", "{drop: [§rows.tank]}"]
)
def test_a_misspelt_row_in_a_house_rule_is_an_error(ours, change):
    assert "did you mean 'tanks'" in only_finding(HOUSE % change, "ours.yaml").message


def test_diff_words_a_changed_row_and_names_one_that_no_state_reaches(ours):
    assert (
        "Modifier “Assault › Tanks”: +1 each → +2 each"
        in cli("diff", ours("{rows: {tanks: {add: 2}}}")).stdout
    )
    found = cli_json("diff", ours("{rows: {army: {label: Army, add: 2, if: tanks > 50}}}"))
    assert (found["differing"], len(found["unreached"])) == (0, 1)
    assert cli("diff", ours("{rows: {tanks: {label: Armour}}}")).exit_code == 0


def test_a_sum_that_fails_where_the_condition_does_not_need_it_is_left_out():
    question = {
        "question": "Any?",
        "if": "any(foe.big or sum_of > 0 for foe in foes)",
        "yes": "end",
        "no": "end",
    }
    modifiers = {"sum_of": {"rows": {"share": {"add": "6 // men"}}}}
    flow = load_data(
        {"a": question, "end": {"end": "Done"}},
        state={"men": {"type": "int"}, "foes": {"type": "list", "fields": {"big": {"type": "bool"}}}},
        modifiers=modifiers,
    )
    assert "Any? Yes" in flow.start({"men": 0, "foes": [{"big": False}, {"big": True}]}).text()
