"""Every text that a run shows can hold a value, and a box can have small print."""

import pytest
from helpers import cli, cli_json, edit, load, played, write

import trampel
from trampel.engine.api import recap_of

VOLLEY = """
    format: 1
    state:
      archers: {type: int, min: 1, max: 3, default: 3}
    vars:
      hits: {type: int, label: Hits}
    start: shoot
    nodes:
      shoot:
        action: Roll {archers} dice
        note: Each of the {archers} shoots once.
        do:
          - {roll: d6, count: archers, hits_from: 5, as: hits}
          - set: {archers: archers - 1}
          - {roll: d6, as: luck}
        next: {to: enough, label: "{archers} are left"}
      enough:
        question: Are {hits} hits enough?
        note: Ask the umpire.
        yes: how
        no: lost
      how:
        question: With {hits} hits
        cases:
          - {question: "{hits} is many?", if: hits > 1, next: won}
        otherwise: lost
      won: {end: Won, note: "Take {hits} coins."}
      lost: {end: Lost}
"""


def test_an_action_shows_values_from_before_its_steps_and_other_texts_from_after():
    run = played(load(VOLLEY), answers=[2, 4])
    assert run.request.text == "Are 2 hits enough?"
    run.answer("yes")
    for line in (
        "Roll 3 dice",
        "Each of the 3 shoots once.",
        "→ 2 are left",
        "With 2 hits",
        "2 is many? Yes",
    ):
        assert line in run.text()
    assert "Outcome: Won: Take 2 coins." in run.text()


def test_a_request_is_shown_with_its_box_and_its_small_print():
    run = played(load(VOLLEY), answers=[2])
    assert recap_of(run).situation == ["Roll 3 dice", "Each of the 3 shoots once."]
    run.answer(4)
    assert recap_of(run).situation == ["Ask the umpire."]


def test_without_a_run_a_value_is_a_blank_with_its_name():
    flow = load(VOLLEY)
    assert "Are ‹Hits› hits enough?" in flow.render("dot").data.decode()
    assert "Roll ‹archers› dice" in flow.start({}, ask=True).text()
    assert trampel.validate("flow.yaml") == []


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("Roll {archers}", "Roll {archers // 2}", "action"),
        ("Are {hits}", "Are {hits * 2}", "request"),
        ("the {archers}", "the {archers // 2}", "action"),
        ("Take {hits}", "Take {hits * 2}", "action"),
    ],
)
def test_diff_compares_the_values_that_a_text_shows(old, new, kind):
    write("old.yaml", VOLLEY)
    edit(write("new.yaml", VOLLEY), old, new)
    assert [example["kind"] for example in cli_json("diff", "old.yaml", "new.yaml")["examples"]] == [kind]


def test_small_print_is_only_wording():
    write("old.yaml", VOLLEY)
    edit(write("new.yaml", VOLLEY), "Ask the umpire.", "Ask anybody.")
    assert cli("diff", "old.yaml", "new.yaml").exit_code == 0
