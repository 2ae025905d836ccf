"""Odds for each combination of varied values."""

from fractions import Fraction

import pytest
from helpers import load

import trampel
from trampel.engine.reports import sweep as sweeping

FIELD = "elefant-gegen-krieger"


@pytest.fixture(scope="module")
def elephant():
    return trampel.load("elefant-trampeln", lang="en")


def crowd(warriors, gp):
    figures = [
        {"id": "e1", "kind": "elephant", "owner": "rot", "moving": True},
        {"kind": "warrior", "owner": "rot", "rides": "e1", "count": 2},
        {"kind": "warrior", "owner": "blau", "count": warriors},
        {"kind": "archer", "owner": "blau", "gp": gp},
    ]
    return {"player": "rot", "figures": figures}


def test_each_cell_is_what_a_call_of_its_own_gives(elephant):
    vary = {"figures[3].count": "0..3", "Figuren[4].Gutpunkte": [0, 3], "stand_base": "10,12"}
    sweep = elephant.sweep(vary, FIELD, best="panic", player="blau")
    assert len(sweep.cells) == 16
    for cell in sweep.cells:
        warriors, gp, base = cell.given.values()
        alone = elephant.odds(crowd(warriors, gp), {"stand_base": base}, best="panic", player="blau")
        assert cell.as_dict() == {"given": cell.given, **alone.as_dict()}


def test_a_refused_combination_is_a_cell_with_an_error(elephant):
    cells = elephant.sweep({"figures[3].count": "3,4,many"}, FIELD).as_list()
    assert [cell["given"] for cell in cells] == [{"figures[3].count": count} for count in (3, 4, "many")]
    assert [cell.get("error", {}).get("id") for cell in cells] == [None, "illegal-state", "bad-value"]


def test_an_entry_is_found_by_its_id_and_in_a_default(elephant):
    assert elephant.sweep({"figures[e1].paralysed": "nein"}, FIELD).cells[0].given == {
        "figures[e1].paralysed": False
    }
    without, with_two = trampel.load("omen-cards").sweep({"deck[3].count": "0,2"}).cells
    assert "doom" not in without.odds.outcomes
    assert with_two.odds.outcomes["doom"] == Fraction(3, 55)


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("1..3", [1, 2, 3]),
        ("3..1", [3, 2, 1]),
        ("1-2, 5,5", [1, 2, 5]),
        ("-1..0", [-1, 0]),
        (range(2), [0, 1]),
    ],
)
def test_how_values_are_written(written, values):
    assert trampel.load("risk").sweep({"attackers": written}).axes[0].values == values


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        ({"sped": "1"}, "did you mean 'Speed'"),
        ({"figures": "1"}, r"figures\[1\].count"),
        ({"figures[0].gp": "1"}, "from 1.*The list has 4"),
        ({"figures[1].xx": "1"}, "no 'xx'"),
        ({"speed": ""}, "no values"),
        ({"speed": "1", "Tempo": "2"}, "varied twice"),
        ({"speed": "1..999999999999"}, "10,000 combinations"),
        ({"speed": "1..200", "capacity": "1..200"}, "10,000 combinations"),
    ],
)
def test_what_cannot_be_varied_is_refused_at_once(elephant, vary, words):
    with pytest.raises(trampel.TrampelError, match=words):
        elephant.sweep(vary, FIELD)


def test_what_a_roll_comes_to_is_not_carried_over_to_other_settings_or_players():
    flow = load("""
        format: 1
        settings:
          need: {type: int, default: 4, status: assumed, reason: A guess.}
        state:
          one: {type: player, default: ann}
          other: {type: player, default: bob}
        start: roll
        nodes:
          roll: {question: Hit?, do: [{roll: d6, as: die}], if: die + len(players) > need, yes: hit, no: miss}
          hit: {end: Hit}
          miss: {end: Miss}
    """)
    cells = flow.sweep({"need": "4,5", "other": "ann,bob", "one": "ann,Ann"}).cells
    assert [6 * cell.odds.outcomes["hit"] for cell in cells] == [3, 3, 4, 4, 2, 2, 3, 3]
    assert all(cell.odds.assumptions[0].id == "need" for cell in cells)


@pytest.mark.slow
def test_workers_give_the_same_cells_and_progress(elephant, monkeypatch):
    monkeypatch.setattr(sweeping, "_SECONDS_ALONE", -1)
    reports = []
    question = ({"figures[3].count": "2..4"}, FIELD)
    shared = elephant.sweep(
        *question, best="panic", workers=2, progress=lambda *report: reports.append(report)
    )
    assert shared.as_list() == elephant.sweep(*question, best="panic").as_list()
    assert reports == [(1, 3), (2, 3), (3, 3)]


def test_a_reference_can_be_none_and_one_value_needs_no_list(elephant):
    riding, on_foot = elephant.sweep({"figures[2].rides": "e1,none", "capacity": 8}, FIELD).cells
    assert (riding.error, on_foot.error) == (None, None)
    assert on_foot.given == {"figures[2].rides": None, "capacity": 8}
