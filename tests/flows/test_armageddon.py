"""The pack: its examples, what must hold on any field, and that the YAML alone decides."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from generators import MOVERS, legal_field, room
from helpers import ELEPHANT, PACKS, cli, edit, field, figure, played, write

import trampel

flow = cache(lambda name: trampel.load(name, lang="en"))
CHARIOT = {"id": "c", "kind": "chariot", "owner": "rot", "moving": True}
DRIVER = figure("warrior", "rot", rides="c")
FLAG = "{type: bool, default: false}"


@pytest.mark.parametrize("pack", ["armageddon", "examples"])
def test_examples_pass_and_take_every_edge(pack):
    results = trampel.run_examples(pack).as_dict()
    assert (results["failed"], results["never_taken"]) == (0, [])
    assert results["passed"] >= 6


def test_packs_are_free_of_warnings():
    assert trampel.validate(PACKS) == []


@pytest.mark.slow
@pytest.mark.parametrize("chart", MOVERS)
def test_what_holds_on_any_field(chart):
    rng, outcomes = random.Random(chart), Counter()
    for _ in range(250):
        state = legal_field(rng, chart)
        run = flow(chart).start(state)
        run.auto(rng)
        result, before = run.as_dict(), {figure["id"]: figure for figure in state["figures"]}
        after = result["state"]["figures"]
        outcomes[result["outcome"]] += 1
        assert result["status"] == "ended"
        assert sorted([*(figure["id"] for figure in after), *result["removed"]]) == sorted(before)
        assert not any(before[id].get("petrified") for id in result["removed"])
        if result["outcome"] == "finished":
            assert room([f for f in after if "rides" not in f]) <= 4
            for chariot in [f for f in after if f["kind"] == "chariot"]:
                assert room([f for f in after if f.get("rides") == chariot["id"]]) <= 2
        assert played(flow(chart), state, result["answers"]).as_dict() == result
    assert outcomes["finished"] > 50
    assert bool(outcomes["unresolved"]) == (chart == "quadriga-rollen")


@pytest.mark.parametrize(
    ("chart", "figures", "words"),
    [
        ("elefant-trampeln", [], "One or two elephants"),
        ("elefant-trampeln", [figure("elephant", "rot", moving=True, count=3)], "not 3"),
        ("elefant-trampeln", [figure("elephant", moving=True)], "the moving player is rot"),
        ("elefant-trampeln", [CHARIOT], "only elephants"),
        ("elefant-trampeln", [ELEPHANT | {"paralysed": True}], "not moving"),
        ("elefant-trampeln", [ELEPHANT, figure("ram", petrified=True)], "paralysed or petrified"),
        ("elefant-trampeln", [ELEPHANT, figure("horse", rides="e1")], "can ride"),
        ("elefant-trampeln", [ELEPHANT, figure("warrior", rides="e1", petrified=True)], "can ride"),
        ("elefant-trampeln", [ELEPHANT, figure("horse", heavy=True)], "heavy"),
        ("elefant-trampeln", [ELEPHANT, figure("horse", gp=7)], "up to 6"),
        ("elefant-trampeln", [ELEPHANT | {"gp": 1}], "from the settings"),
        ("elefant-trampeln", [ELEPHANT, figure("warrior", count=5)], "setting “Room in a hex”"),
        ("quadriga-trampeln", [figure("team_horse", "rot", moving=True, count=5)], "not 5"),
        ("quadriga-rollen", [CHARIOT, figure("warrior", rides="c")], "a warrior of rot aboard"),
        ("quadriga-rollen", [CHARIOT, DRIVER | {"count": 3}], "setting “Room on a chariot”"),
    ],
)
def test_illegal_fields_are_refused_with_the_reason(chart, figures, words):
    with pytest.raises(trampel.InputError, match=words) as caught:
        flow(chart).start(field(*figures, speed=4))
    assert caught.value.id == "illegal-state"


@pytest.mark.parametrize("order", [["rot"], ["rot", "blau", "blau"]])
def test_the_seating_order_names_everyone_once(order):
    with pytest.raises(trampel.InputError, match="exactly once"):
        flow("elefant-trampeln").start(field(ELEPHANT, figure("warrior"), order=order))


def test_assumptions_are_those_that_the_steps_used():
    def assumed(answers, *figures, **settings):
        run = played(flow("elefant-trampeln"), field(ELEPHANT, *figures), answers, settings=settings)
        return {found["id"]: found["status"] for found in run.as_dict()["assumptions"]}

    assert assumed([], figure("tortoise")) == {"ground": "assumed"}
    assert assumed([]).keys() == {"ground", "capacity", "room-inferred", "not-needed"}
    crowd = figure("warrior", count=3)
    assert (
        assumed([3], crowd).items()
        >= {"kill_base": "assumed", "dice": "inferred", "room-assumed": "assumed"}.items()
    )
    assert "elephant_gp" not in assumed([3], crowd)
    assert assumed([3], crowd, elephant_gp=7)["elephant_gp"] == "assumed"
    assert "elephant_gp" not in assumed([], figure("tortoise"), elephant_gp=7)
    by_hand = assumed(["victim_dies"], crowd, combat="ask")
    assert "combat" in by_hand
    assert not by_hand.keys() & {"kill_base", "stand_base", "dice"}


def test_the_unresolved_chariot_points_to_the_other_reading():
    run = played(
        flow("quadriga-rollen"), field(CHARIOT, DRIVER, figure("warrior", count=2), speed=4), [12, 12]
    )
    assert run.outcome == "unresolved"
    assert "step 7 swapped" in run.text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "outcome"),
    [
        ("armageddon.yaml", "default: [3, 4]", "default: [4, 5]", "not_possible"),
        ("quadriga-trampeln.yaml", "yes: any_obstacles", "yes: unresolved", "unresolved"),
        ("quadriga-trampeln.yaml", "['team_horse',", "['horse', 'team_horse',", "not_possible"),
    ],
    ids=["threshold", "edge", "kind"],
)
def test_an_edit_of_the_yaml_changes_ruling_and_drawing(file, old, new, outcome):
    state = field(figure("team_horse", "rot", moving=True), figure("horse"), speed=3)
    cli("init", "copy", "--from", "armageddon")
    before = trampel.load("copy/quadriga-trampeln.yaml")
    edit(f"copy/{file}", old, new)
    after = trampel.load("copy/quadriga-trampeln.yaml")
    assert (before.start(state).outcome, after.start(state).outcome) == ("finished", outcome)
    assert before.render().data != after.render().data


def test_a_new_kind_of_figure_needs_only_yaml():
    write("trolls.yaml", (PACKS / "armageddon/armageddon.yaml").read_bytes())
    edit(
        "trolls.yaml", "          archer:\n", "          troll: {role: warrior, room: 3}\n          archer:\n"
    )
    run = trampel.load("elefant-trampeln", game="trolls.yaml").start(field(ELEPHANT, figure("Troll")))
    assert "4. Overcrowded? Yes: 5 > 4" in run.text()


TEAM = figure("team_horse", "rot", moving=True, count=4)


@pytest.mark.parametrize(
    ("chart", "figures", "measure", "expected"),
    [
        ("elefant-trampeln", [ELEPHANT, figure("warrior", count=4)], "animal_dies", {"false": "18225/18496"}),
        ("elefant-trampeln", [ELEPHANT, figure("archer", count=4)], "panic", {"true": "91/2116"}),
        (
            "quadriga-trampeln",
            [TEAM, figure("warrior", count=2)],
            "horses_left",
            {"4": "729/841", "3": "108/841", "2": "4/841"},
        ),
        (
            "quadriga-rollen",
            [CHARIOT, DRIVER, figure("warrior", count=3)],
            "outcome",
            {"unresolved": "81/256"},
        ),
        (
            "quadriga-rollen",
            [CHARIOT, DRIVER | {"count": 2}, figure("warrior", id="w")],
            "any(f.id == 'w' for f in figures)",
            {"true": "25/344"},
        ),
    ],
)
def test_known_odds(chart, figures, measure, expected):
    """The figures are model-labelled."""
    values = (
        flow(chart)
        .odds(field(*figures, speed=4), measures=[measure])
        .as_dict()["measures"][measure]["values"]
    )
    assert values.items() >= expected.items()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chart", "example"),
    [
        ("elefant-trampeln", "elefanten-im-gedraenge"),
        ("quadriga-trampeln", "gespann-gegen-bogen"),
        ("quadriga-rollen-swapped", "wagen-gegen-krieger"),
    ],
)
def test_odds_agree_with_simulation(chart, example):
    state, rng, runs, seen = flow(chart).start(example).as_dict()["state"], random.Random(1), 400, Counter()
    for _ in range(runs):
        run = flow(chart).start(state)
        run.auto(rng)
        seen[sum(f["owner"] == "rot" for f in run.as_dict()["state"]["figures"])] += 1
    measure = "len(owned_by(player, figures))"
    values = flow(chart).odds(state, measures=[measure]).measures[measure].values
    assert set(map(str, seen)) <= values.keys()
    assert len(seen) > 1
    for value, chance in values.items():
        assert (
            abs(Fraction(seen[int(value)], runs) - chance)
            < 4 * (chance * (1 - chance) / runs) ** 0.5 + 1 / runs
        )


@pytest.mark.parametrize("chart", MOVERS)
def test_only_the_printed_rolling_chart_has_a_gap(chart):
    holes = flow(chart).explore(bounds="small").holes
    assert [hole.finding.id for hole in holes] == (["gap"] if chart == "quadriga-rollen" else [])
    for hole in holes:
        assert played(flow(chart), hole.state, hole.answers).outcome == "unresolved"


def test_step_4_as_printed_has_a_field_that_matches_no_case():
    cli("init", "copy", "--from", "armageddon")
    printed = "if: len([e for e in elephants if e.owner != player]) == 2"
    edit(
        "copy/elefant-trampeln.yaml",
        "if: len(elephants) >= 2 or (len(elephants) == 1 and not elephants_fit)",
        printed,
    )
    changed = trampel.load("copy/elefant-trampeln.yaml")
    (hole,) = changed.explore(bounds="small").holes
    assert hole.finding.id == "no-case"
    assert [f["kind"] for f in hole.state["figures"]] == ["elephant"] * 3
    with pytest.raises(trampel.RunError, match="no case holds"):
        changed.start(hole.state)


def test_the_two_rolling_readings_differ():
    printed, swapped = flow("quadriga-rollen"), flow("quadriga-rollen-swapped")
    example = trampel.diff(printed, swapped, bounds="small").examples[0]
    assert played(printed, example.state, example.answers).outcome == "unresolved"
    assert played(swapped, example.state, example.answers).request.kind == "roll"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["carrier", "kinds", "turn", "struck", "group", "figure", "speed"])
def test_a_field_that_a_house_rule_adds_hides_no_name_in_the_packs_terms(name):
    game = write(
        "club.yaml", f"{{format: 1, extends: armageddon, state: {{figures: {{fields: {{{name}: {FLAG}}}}}}}}}"
    )
    state = field(CHARIOT, DRIVER, figure("warrior", count=2), speed=3)
    answers = [12, 12, 12]
    club = played(trampel.load("quadriga-rollen-swapped", game=game, lang="en"), state, answers)
    assert club.text() == played(flow("quadriga-rollen-swapped"), state, answers).text()
