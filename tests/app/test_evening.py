"""What stays from chart to chart, and what asks before it is discarded."""

from pathlib import Path

import pytest
from helpers import ELEPHANT, field, figure, write
from reader import Device, Reader

import trampel
from trampel.web import Catalog

CHART = "elefant-trampeln"
CROWD = field(ELEPHANT, figure("warrior", count=4))
BUNDLED = Catalog(None)


@pytest.fixture(params=["with scripts", "without"])
def reader(request):
    return Reader(BUNDLED, Device() if request.param == "with scripts" else None)


def test_field_players_and_settings_outlast_another_game(reader):
    reader.open(CHART, CROWD, settings={"capacity": 5}).fill("Another player", "Jörg Müller").tap(
        "Play it through"
    )
    reader.tap("All charts", "A Risk battle", "Ten against ten", "All charts")
    assert "6 of 5 · Room in a hex = 5 · Jörg Müller" in reader.text("evening")
    reader.tap("Deutsch", "Quadriga (Rollen)")
    assert (reader.data("state"), reader.data("settings")) == (CROWD, {"capacity": 5})
    assert "Jörg Müller" in reader.text("values")
    assert reader.tap("Alle Karten", "Eine Schlacht in Risiko").data("state") == {
        "attackers": 10,
        "defenders": 10,
    }


def test_a_look_at_another_chart_does_not_end_the_game(reader):
    reader.open(CHART, CROWD, view="play", answers="3").tap("All charts", "Quadriga (rolling)")
    assert "has a game in “Elephant (trampling)”" in reader.text("elsewhere")
    reader.tap("All charts", "Throws", "All charts", "Elephant (trampling)")
    assert (reader.parameter("view"), reader.parameter("answers")) == ("play", "3")


def test_a_value_that_only_one_chart_knows_waits_for_it():
    write("game.yaml", "format: 1\nstate:\n  gold: {type: int, default: 0}\n")
    flow = "format: 1\ngame: game\ntitle: %s\n%s\nstart: a\nnodes:\n  a: {end: '{gold}'}\n"
    write("one.yaml", flow % ("One", "state: {mood: {type: int, default: 0}}"))
    write("two.yaml", flow % ("Two", ""))
    reader = Reader(Catalog(Path())).open("one", {"gold": 2, "mood": 3}).tap("All charts", "Two")
    reader.fill("gold", "5").tap("Play it through", "All charts", "One")
    assert reader.data("state") == {"gold": 5, "mood": 3}


def test_going_on_takes_the_field_afterwards_and_can_be_undone(reader):
    reader.open(CHART, CROWD, view="play", answers="3,3")
    assert not reader.part("go-on")
    reader.tap("Those who moved in stay in the hex", "Quadriga (trampling)")
    assert reader.data("state") == field(figure("elephant", "rot", id="e1"), figure("warrior", count=2))
    assert "count: 2" in reader.tap("Save").response.text
    reader.tap("Go back")
    assert (reader.data("state"), reader.text("verdict")) == (CROWD, "Trampling is over")
    reader.tap("Set up", "Take the one after")
    assert "4 of 4" in reader.text("verdict-bar")


def test_a_move_that_is_not_possible_leaves_the_mover_out(reader):
    reader.open(CHART, field(ELEPHANT, figure("tortoise")), view="play")
    assert reader.text("afterwards").startswith("The move does not happen")
    assert reader.tap("Elephant (trampling)").data("state") == field(figure("tortoise"))


@pytest.mark.parametrize(
    "taps",
    [
        ["Start from nothing", "Abandon the game"],
        ["Elephant against warriors", "Abandon the game"],
        ["horse", "Abandon the game"],
        ["Play", "Start again"],
        ["Settings", "Back to the defaults"],
    ],
)
def test_what_is_discarded_can_be_brought_back(reader, taps):
    reader.open(CHART, CROWD, answers="3", settings={"light_horse_gp": 5}).tap(*taps)
    assert (reader.parameter("answers"), reader.data("settings")) != ("3", {"light_horse_gp": 5})
    reader.tap("Go back")
    assert (reader.data("state"), reader.parameter("answers")) == (CROWD, "3")
    assert reader.data("settings") == {"light_horse_gp": 5}


@pytest.mark.parametrize("change", ["horse", "Start from nothing", "Team against archers"])
def test_a_change_in_another_chart_asks_before_it_ends_an_open_game(reader, change):
    reader.open(CHART, CROWD, view="play", answers="3").tap("Settings", "All charts", "Quadriga (trampling)")
    assert "“Elephant (trampling)” is not finished" in reader.tap(change).text("question")
    reader.tap("Go on playing")
    assert (reader.data("state"), reader.parameter("answers")) == (CROWD, "3")
    assert reader.part("now")


def test_what_was_typed_counts_once_the_game_is_abandoned(reader):
    reader.open(CHART, CROWD, answers="3").fill("Name of blau", "Grün").tap("horse", "Abandon the game")
    figures = reader.data("state")["figures"]
    assert (len(figures), figures[1]["owner"], reader.parameter("answers")) == (3, "Grün", "")


def test_go_back_names_what_it_takes_back(reader):
    start = field(ELEPHANT, figure("warrior", count=3))
    reader.open(CHART, start).tap(
        "warrior", "we decide by our rulebook", "Play it through", "The figure stands"
    )
    for subject in ("answer", "setting", "entry"):
        reader.tap("Set up", f"Go back {subject}")
    assert reader.data("state") == start


def test_go_back_is_not_offered_beside_a_question(reader):
    reader.open(CHART, CROWD).tap("Play it through", "3", "Set up")
    assert "Go back" in reader.text()
    assert "Go back" not in reader.tap("horse").text()


def test_go_back_names_the_other_chart_that_it_leads_to(reader):
    reader.open(CHART, CROWD).tap("Play it through", "3", "All charts", "Quadriga (rolling)")
    reader.tap("Go back undo the answer in “Elephant (trampling)”")
    assert (f"/flow/{CHART}?" in reader.url, reader.parameter("answers")) == (True, "")


def test_after_a_ruling_figures_are_added_for_the_player_whose_turn_it_is(reader):
    reader.open(CHART, CROWD, view="play", answers="3,3", owner="blau")
    reader.tap("Those who moved in move on", "Quadriga (rolling)", "chariot")
    assert reader.data("state")["figures"][-1] == figure("chariot", "rot")


def test_riders_get_their_carrier_back(reader):
    ridden = field(ELEPHANT, figure("warrior", "rot", rides="e1"))
    assert reader.open(CHART, ridden).tap("One less").data("state") == field(figure("warrior", "rot"))
    assert reader.tap("Go back").data("state") == ridden


def test_a_setting_that_ends_the_game_leaves_a_way_back(reader):
    reader.open(CHART, CROWD, view="play", answers="3").tap("we decide by our rulebook")
    assert (reader.parameter("answers"), reader.data("settings")) == ("3", {})
    reader.tap("Abandon the game")
    assert (reader.parameter("answers"), reader.data("settings")) == ("", {"combat": "ask"})
    reader.tap("Go back")
    assert (reader.parameter("answers"), reader.data("settings")) == ("3", {})


def test_a_verdict_stands_when_settings_change_and_both_of_them_hold(reader):
    reader.open(CHART, CROWD, view="settings", answers="3,3")
    reader.fill("Base to stand", "1").fill("Room in a hex", "9").tap("Apply", "Play")
    assert reader.data("settings") == {"stand_base": 1, "capacity": 9}
    assert reader.text("losses").startswith("blau: 2 × warrior")


def test_a_setting_that_has_made_no_difference_lets_the_game_go_on(reader):
    reader.open(CHART, CROWD, view="settings", answers="3").fill("Gutpunkte of a light team horse", "9").tap(
        "Apply"
    )
    assert (reader.parameter("answers"), reader.data("settings")) == ("3", {"light_horse_gp": 9})


def test_a_setting_that_an_earlier_roll_was_made_against_does_not_change_unasked(reader):
    reader.open(CHART, CROWD, view="settings", answers="3").fill("Base to stand", "10").tap("Apply")
    assert "would abandon it" in reader.text("question")
    assert (reader.parameter("answers"), reader.data("settings")) == ("3", {})


def test_one_figure_of_a_group_or_all(reader):
    reader.open(CHART, field(figure("warrior", count=3))).tap("paralysed")
    assert reader.data("state") == field(figure("warrior", paralysed=True), figure("warrior", count=2))
    reader.tap("change all 2").fill("Gutpunkte", "3").tap("Play it through")
    assert reader.data("state")["figures"][1] == figure("warrior", gp=3, count=2)


def test_a_seating_order_needs_no_commas(reader):
    reader.open(CHART, CROWD).fill("Seating order", "rot blau").tap("Play it through")
    assert (reader.parameter("view"), reader.data("state")["order"]) == ("play", ["rot", "blau"])


def test_a_refused_entry_stays_for_mending(reader):
    reader.open(CHART, CROWD, view="settings").fill("Dice", "3 Würfel").tap("Apply")
    assert reader.response.status == 400
    assert 'value="3 Würfel"' in reader.response.text


def test_a_file_that_breaks_a_rule_is_loaded_only_on_request(reader):
    reader.open(CHART, CROWD).load("Spieler: rot\nFiguren:\n  - {Art: Elefant, Besitzer: Rto, zieht: ja}\n")
    assert "feld.yaml:3:" in reader.text("findings")
    assert "the moving player is rot" in reader.text("findings")
    assert reader.data("state") == CROWD
    assert reader.tap("Load it, to mend it here").data("state")["figures"][0]["owner"] == "Rto"


def test_a_saved_field_keeps_its_settings_and_is_still_a_state_file(reader):
    state = field(ELEPHANT, figure("warrior", "Jörg Müller", count=5))
    saved = reader.open(CHART, state, settings={"capacity": 5}).tap("Save").response.text
    reader.tap("Settings", "Back to the defaults", "Set up", "Start from nothing").load(saved)
    assert (reader.data("state"), reader.data("settings")) == (state, {"capacity": 5})
    assert "settings that it was saved with" in reader.text("discarded")
    assert trampel.load(CHART).start(write("saved.yaml", saved), {"capacity": 5}).request


def test_a_saved_field_brings_just_its_own_settings(reader):
    saved = reader.open(CHART, CROWD, settings={"capacity": 5}).tap("Save").response.text
    reader.tap("Settings", "Back to the defaults").fill("Base to stand", "9").tap("Apply", "Set up")
    assert reader.load(saved).data("settings") == {"capacity": 5}


def test_a_file_with_what_only_another_chart_knows_is_loaded_for_both(reader):
    state = CROWD | {"behind": [figure("horse", count=2)]}
    saved = Reader(BUNDLED).open("quadriga-zug", state).tap("Save").response.text
    assert reader.open(CHART).load(saved).data("state") == CROWD
    assert reader.tap("All charts", "Quadriga (whole move)").data("state") == state


def test_a_saved_field_that_is_offered_as_an_example_brings_its_settings():
    write("camp.yaml", f"format: 1\nextends: {CHART}\n")
    write(
        "roomy.yaml", Reader(BUNDLED).open(CHART, CROWD, settings={"capacity": 8}).tap("Save").response.text
    )
    reader = Reader(Catalog(Path())).open("camp").tap("roomy")
    assert (reader.data("state"), reader.data("settings")) == (CROWD, {"capacity": 8})
    assert "settings that it was saved with" in reader.text("discarded")


def test_a_field_that_was_saved_half_set_up_comes_back_unless_it_was_changed(reader):
    saved = reader.open(CHART, field(figure("horse"))).tap("Save").response.text
    assert reader.tap("Start from nothing").load(saved).data("state") == field(figure("horse"))
    assert reader.tap("Start from nothing").load(saved.replace("horse", "ram")).data("state") == field()


def test_each_go_back_returns_to_the_state_before_whatever_came_between(reader):
    def seen():
        return reader.data("state"), reader.data("settings"), reader.parameter("answers")

    reader.open(CHART, CROWD, view="play", answers="3")
    states = [seen()]
    for taps in (
        ["All charts", "Quadriga (trampling)", "horse", "Abandon the game"],
        ["Start from nothing"],
        ["we decide by our rulebook"],
        ["All charts", "Elephant (trampling)", "ram"],
    ):
        reader.tap(*taps)
        states.append(seen())
    for earlier in reversed(states[:-1]):
        reader.tap("Go back")
        assert seen() == earlier


def test_players_are_renamed_and_removed(reader):
    reader.open(CHART, CROWD).fill("Name of blau", "Grün").tap("Play it through", "Set up")
    assert reader.data("state")["figures"][1]["owner"] == "Grün"
    assert reader.tap("Remove Grün").data("state") == field(ELEPHANT)
    assert len(reader.tap("Go back").data("state")["figures"]) == 2


CAMP = """
    format: 1
    state:
      mods: {type: list, of: int, default: [1, 2]}
      luck: {type: int, optional: true, default: 3}
      towns: {type: list, of: text, default: ["Paris, Texas"]}
      supplies: {type: int, default: 0, min: 0}
      heroes: {type: list, min: 2, fields: {brave: {type: bool, default: true}}}
      squads: {type: list, default: [], fields: {leader: {type: ref, to: heroes}}}
      deck: {type: list, fields: {card: {type: int}}, default: [{card: 1, count: 104}]}
    start: done
    nodes:
      done: {end: "{mods} {luck} {towns} {heroes} {squads} {deck}"}
    afterwards:
      eat: {label: Eat, do: [set: {supplies: supplies - 1}]}
"""


@pytest.fixture
def camp():
    return Reader(Catalog(write("camp.yaml", CAMP))).open("camp")


def test_inputs_can_be_emptied_and_keep_commas_in_texts(camp):
    camp.fill("mods", "").fill("luck", "").fill("towns", '"Paris, Texas", Oslo')
    camp.fill("supplies", "2").tap("Apply")
    expected = {"mods": [], "luck": None, "towns": ["Paris, Texas", "Oslo"], "supplies": 2}
    assert {name: camp.data("state")[name] for name in expected} == expected


def test_a_list_is_built_up_to_its_min_and_a_failing_step_afterwards_keeps_the_verdict(camp):
    camp.tap("Add")
    assert "at least 2" in camp.text("verdict-bar")
    camp.tap("Add", "Play it through")
    assert "heroes #1 or heroes #2" in camp.text("verdict")
    assert "goes on as it is" in camp.text("afterwards")
