"""What stands beside a request, and what an interview says."""

import random
import re

import pytest
from generators import MOVERS, legal_field
from helpers import ELEPHANT, cli, field, figure, load_data, played

import trampel
from trampel.engine.api import recap_of

ROLLING_TO_8A = ["yes", "no", "yes", "no", "yes", "yes", "yes", "8a"]


def card(run):
    recap = recap_of(run)
    lines = [news.step.line("en") for news in recap.news] + recap.situation
    return "\n".join([*lines, run.request.text if run.request else ""])


def elephant(*figures, answers=(), **settings):
    flow = trampel.load("elefant-trampeln")
    return played(flow, field(ELEPHANT, *figures), answers, settings=settings)


def test_a_melee_says_that_it_begins_who_strikes_and_at_whom():
    riders = figure("warrior", "rot", rides="e1", count=2)
    run = elephant(riders, figure("warrior", count=2), figure("archer"), answers=["blau-warrior-1", 18])
    assert "Removed: elephant e1 (rot)" in card(run)
    assert "Melee. The elephant's drivers begin" in card(run)
    assert run.request.text == "Whom does warrior 1 (rot) attack?"
    run.answer("blau-archer-1")
    assert recap_of(run).sub_flow == "Melee"
    assert run.request.text == "Strike at archer 1 (blau) – Roll 3d6 for warrior 1 (rot)"


def test_figures_that_fall_before_the_first_request_are_named():
    run = elephant(figure("horse", paralysed=True), figure("warrior", count=3))
    assert "All paralysed warriors and horses leave the field\nRemoved: horse 1 (blau)" in card(run)
    assert "petrified" not in card(run)


def test_each_throw_by_the_rulebook_tells_its_own_result():
    run = elephant(figure("warrior", count=2), figure("archer", count=2), combat="ask")
    for answer in ("blau-warrior-1", "victim_dies", "blau-archer-1", "nothing"):
        run.answer(answer)
    assert "The figure stands" in card(run)
    assert "falls" not in card(run)


def test_the_instruction_stays_while_its_box_goes_on_asking():
    run = played(trampel.load("quadriga-rollen"), "wagen-gegen-krieger", [5])
    assert recap_of(run).situation == ["Every warrior on the ground rolls, and survives from 12"]


def test_the_question_that_ends_a_run_is_its_reason():
    assert card(elephant(figure("tortoise"))).startswith("1. Does the hex hold a tortoise")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_every_change_is_news_exactly_once(seed):
    rng = random.Random(seed)
    chart = rng.choice(list(MOVERS))
    settings = {"combat": rng.choice(["ask", "formula"])}
    run = trampel.load(chart).start(legal_field(rng, chart), settings)
    told = []
    while True:
        told += [news.step for news in recap_of(run).news if news.is_on_the_table]
        if not run.request:
            break
        run.answer(rng.choice(run.request.options or range(3, 19)))
    changes = [step for step in run.steps if step.kind == "change"]
    assert [step for step in told if "Driver" not in step.text] == [
        step for step in changes if "Driver" not in step.text
    ]


def test_of_a_working_value_only_the_last_is_news():
    run = played(trampel.load("quadriga-rollen"), "wagen-gegen-krieger", [12, 12])
    assert re.findall("Driver.*", card(run)) == ["Driver: nobody"]


def test_hints_say_what_happens():
    assert played(trampel.load("craps"), answers=[5]).request.roll.hints == [
        "2–4, 6, 8–12 → Roll again",
        "5 → You win",
        "7 → You lose",
    ]


@pytest.mark.parametrize("name", [*MOVERS, "trampelwuerfe", "handgemenge", "risk", "volley-of-arrows"])
def test_an_interview_shows_every_action_and_no_source(name):
    flow = trampel.load(name)
    for seed in range(20):
        rng = random.Random(seed)
        run = flow.start(ask=True)
        while run.request:
            run.answer(rng.choice(run.request.options))
        assert not any(step.quiet for step in run.steps)
        assert not re.search(
            r"\((remove|roll|set|pick|update|for_each|move):|\w_\w",
            "\n".join(step.line("en") for step in run.steps),
        )


def test_an_interview_spells_out_the_exceptions_and_asks_no_more():
    run = played(trampel.load("quadriga-rollen"), None, ROLLING_TO_8A, ask=True)
    assert (run.request, run.outcome) == (None, "finished")
    assert "  Rolling is over, yet the chariot stays overcrowded → unresolved" in run.text()
    assert "Roll 3d6" in run.text()


def test_an_interview_says_how_to_ask_a_sub_flow():
    answers = ",".join([*ROLLING_TO_8A[:-1], "8c"])
    output = cli("run", "quadriga-rollen", "--ask", "--answers", answers, "--set", "kill_base=9").stdout
    assert "  trampel run handgemenge --ask --set kill_base=9\n" in output


def test_a_blank_in_an_end_is_called_by_its_label():
    state = {"n": {"type": "int", "default": 1, "label": "Gold"}}
    assert "You pay ‹Gold›" in load_data({"a": {"end": "You pay {n}"}}, state=state).start(ask=True).text()
