"""Which flow and which game file hold: `replace`, and the game file in a folder."""

from pathlib import Path

import pytest
from helpers import ELEPHANT, cli, load, write

import trampel
from trampel.web import Catalog

GAME = """
    format: 1
    settings:
      toll: {type: int, default: 6, status: printed}
"""


def chart(name, *, calls=None, more=""):
    steps = f", do: [{{call: {calls}}}]" if calls else ""
    write(
        f"{name}.yaml",
        f"format: 1\n{more}start: go\nnodes:\n  go: {{action: In {Path(name).name}{steps}, next: done}}\n"
        "  done: {end: Done}\n",
    )


def visited(flow):
    return [step.text[3:] for step in flow.start().steps if step.text.startswith("In ")]


def club(entries, name="club.yaml"):
    return write(name, f"format: 1\nextends: game\nreplace: {entries}\n")


@pytest.fixture(autouse=True)
def pack():
    write("game.yaml", GAME)
    chart("battle", calls="fight", more="game: game\n")
    chart("fight", calls="strike")
    for name in ("strike", "brawl", "duel"):
        chart(name)


@pytest.mark.parametrize("key", ["battle", "battle.yaml", "./battle"])
def test_a_game_replaces_the_started_flow_and_marks_it(key):
    flow = trampel.load("battle.yaml", game=club(f"{{{key}: duel}}"))
    assert visited(flow) == ["duel"]
    assert flow.start().assumptions


def test_a_call_is_replaced_however_it_spells_the_file():
    assert visited(trampel.load("battle.yaml", game=club("{fight.yaml: brawl}"))) == ["battle", "brawl"]


def test_a_substitute_may_call_the_flow_that_it_stands_in_for():
    chart("longer", calls="fight")
    flow = trampel.load("battle.yaml", game=club("{fight: longer}"))
    assert visited(flow) == ["battle", "longer", "fight", "strike"]


def test_one_file_swaps_two_flows_and_a_later_one_replaces_a_substitute():
    assert visited(trampel.load("battle.yaml", game=club("{fight: duel, duel: fight}"))) == ["battle", "duel"]
    club("{fight: brawl}")
    cup = write("cup.yaml", "format: 1\nextends: club\nreplace: {brawl: duel}\n")
    assert visited(trampel.load("battle.yaml", game=cup)) == ["battle", "duel"]


def test_a_sub_flow_has_its_own_replacements():
    write("fair.yaml", "format: 1\nextends: fight\nreplace: {strike: duel}\n")
    flow = load("format: 1\nextends: battle\nreplace: {fight: fair}\n")
    assert visited(flow) == ["battle", "fight", "duel"]


def test_a_flow_cannot_be_called_under_two_replacements():
    chart("fair", calls="fight", more="replace: {strike: duel}\n")
    with pytest.raises(trampel.InputError, match="both with and without"):
        load("format: 1\nextends: battle\nnodes: {go: {do: [{call: fight}, {call: fair}]}}\n")


@pytest.mark.parametrize("entries", ["{fihgt: duel}", "{brawl: deul}"])
def test_both_flows_of_a_replacement_must_exist(entries):
    (finding,) = trampel.validate(club(entries))
    assert finding.id == "unknown-file"
    assert "did you mean" in finding.message


def test_workers_load_the_replaced_flow_as_it_was_asked_for():
    procedure = trampel.load("battle.yaml", game=club("{battle: duel, duel: battle}"))._procedure
    assert procedure.spec(None).procedure().rules.chart.name == "duel"


def test_a_game_s_house_rule_is_checked_with_the_charts_of_that_game():
    chart("toll", more="game: game\nchecks: {cheap: {require: toll < 9}}\n")
    write("club/club.yaml", "format: 1\nextends: ../game\ndrop: [settings.toll]\n")
    (finding,) = trampel.validate("club/club.yaml")
    assert Path(finding.file).name == "toll.yaml"


def edition(name, points, extends="armageddon"):
    write(
        f"club/{name}", f"format: 1\nextends: {extends}\nsettings: {{elephant_gp: {{default: {points}}}}}\n"
    )


def gate(game):
    write(
        "club/gates/gate.yaml",
        f"format: 1\ngame: {game}\nstart: a\nnodes: {{a: {{end: 'Pay {{elephant_gp}}'}}}}",
    )


def drawn(*words):
    result = cli("render", "club", *words, "--format", "mermaid", "-o", "out")
    return result.stderr if result.exit_code else next(Path("out").rglob("gate.*")).read_text("utf-8")


class TestTheGameFileOfAFolder:
    @pytest.fixture(autouse=True)
    def folder(self):
        edition("club.yaml", 5)
        gate("armageddon")

    def test_holds_for_the_folder_s_charts(self):
        example = "{name: a, state: elefant-gegen-krieger, expect: {outcome: Pay 5}}"
        write("club/gates/gate.examples.yaml", f"format: 1\nexamples: [{example}]\n")
        assert "Pay 5" in drawn()
        assert Catalog(Path("club")).flows()["gates/gate"].procedure.rules.game == "club"
        assert trampel.run_examples("club").failed == 0

    def test_holds_for_the_folder_s_states(self):
        camel = "{figures: {fields: {kind: {values: {camel: {role: horse, room: 1}}}}}}"
        write("club/club.yaml", f"format: 1\nextends: armageddon\nstate: {camel}\n")
        write("club/field.yaml", f"player: rot\nfigures: [{{kind: camel, owner: rot}}, {ELEPHANT}]\n")
        assert trampel.validate("club") == []

    def test_gives_way_to_the_option(self):
        assert "Pay 6" in drawn("--game", "armageddon")

    def test_also_holds_over_a_game_in_the_same_folder(self):
        gate("../club")
        edition("cup.yaml", 4, extends="club")
        assert "Pay 4" in drawn()

    def test_must_be_chosen_if_there_are_two(self):
        edition("cup.yaml", 4)
        assert "club.yaml, cup.yaml; choose one with --game" in drawn()
        assert trampel.validate("club") == []


def test_a_house_rule_on_a_replaced_flow_is_told_that_it_keeps_the_original():
    flow = load("format: 1\nextends: battle\ntitle: Ours\n", game=club("{battle: duel}"))
    assert "let it extend 'duel'" in flow.warnings[0].message
