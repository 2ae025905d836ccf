"""A club's own card, on its way through the commands."""

import re
from pathlib import Path

import pytest
from helpers import cli, edit, load, load_data, write
from reader import Reader

import trampel
from trampel.web import Catalog


@pytest.fixture
def siege():
    write(
        "siege.yaml",
        """
        format: 1
        title: Siege
        state:
          attacker: {type: player, default: Rot, label: Attacker}
          troops: {type: int, default: 3}
        start: storm
        nodes:
          storm: {question: "Storm?", by: attacker, do: [call: oil], yes: fallen, no: held}
          held: {end: The castle holds}
          fallen: {end: The castle falls}
        """,
    )
    write(
        "oil.yaml",
        """
        format: 1
        start: pour
        nodes:
          pour: {action: Pour oil, do: [set: {troops: troops - 1}], next: done}
          done: {end: Done}
        """,
    )


def test_a_sub_flow_may_use_its_callers_names_in_every_command(siege):
    assert trampel.validate(".") == []
    assert list(Catalog(Path()).flows()) == ["siege"]
    assert cli("render", ".", "-o", "cards").stdout.split() == ["cards/oil.svg", "cards/siege.svg"]
    edit("oil.yaml", "troops - 1", "troop - 1")
    assert "unknown-name" in cli("render", ".").stderr
    assert {finding.id for finding in trampel.validate(".")} == {"unknown-name"}


def test_an_expected_outcome_may_be_its_text_for_validate_too(siege):
    write(
        "siege.examples.yaml", "format: 1\nexamples:\n  - {name: one, expect: {outcome: The castle falls}}\n"
    )
    assert trampel.validate(".") == []
    edit("siege.examples.yaml", "castle", "wall")
    assert [finding.id for finding in trampel.validate(".")] == ["unknown-value"]


def test_a_player_who_owns_no_records_is_typed_in(siege):
    reader = Reader(Catalog(Path())).open("siege").fill("Attacker", "Jörg").tap("Apply")
    assert reader.data("state")["attacker"] == "Jörg"


def with_table(grid):
    nodes = {"ask": {"question": "Lucky?", "if": "luck(2) > 0", "yes": "won", "no": "lost"}}
    return load_data(
        nodes | {"won": {"end": "Won"}, "lost": {"end": "Lost"}}, tables={"luck": {"grid": grid}}
    )


def test_a_table_of_words_gets_one_error():
    with pytest.raises(trampel.InputError, match="of: text") as caught:
        with_table("Roll|Luck\n1|bad\n2|fair\n3|good\n4|best")
    assert len(caught.value.findings) == 1


def test_a_range_with_dots_is_printed_with_a_dash():
    svg = with_table("Roll|Luck\n-3..0|0\n1..12|1").render().data.decode()
    assert {"-3..0", "1–12"} <= set(re.findall(r">([^<>]+)<", svg))


def test_step_numbers_in_an_imported_chart_become_numbers():
    write("gate.mmd", 'flowchart TD\n A{"1. Open?"} -->|Yes| B["2a. Go in"]\n A -->|No| C[Wait]\n B --> C\n')
    run = load(trampel.import_chart("gate.mmd").text).start(ask=True)
    run.answer("yes")
    assert (run.path, run.steps[0].text) == (["1", "2a"], "Open?")
