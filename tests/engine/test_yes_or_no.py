"""`only_if` rules out a yes or a no, as it does a named answer."""

from fractions import Fraction

import pytest
from helpers import at_a_terminal, cli, cli_json, load, only_finding, write

import trampel

FLOW = """\
format: 1
state:
  leader: {type: player, default: rot}
  gold: {type: int, min: 0, max: 2, default: 0}
start: bribe
nodes:
  bribe:
    question: Bribe the guard?
    by: leader
    ja: {to: passed, only_if: gold > 0}
    no: stopped
  passed: {end: Passed}
  stopped: {end: Stopped}
"""


def test_a_run_offers_only_what_is_possible():
    flow = load(FLOW)
    assert flow.start({"gold": 1}).request.options == ["yes", "no"]
    run = flow.start()
    assert run.request.options == ["no"]
    with pytest.raises(trampel.AnswerError):
        run.answer("ja")
    run.answer("nein")
    assert run.outcome == "stopped"


@pytest.mark.slow
def test_a_terminal_says_so():
    write("flow.yaml", FLOW)
    assert "nur Nein ist möglich" in at_a_terminal(["flow.yaml", "--lang", "de"], "nein\n").stdout


def test_the_odds_follow():
    flow = load(FLOW)
    assert flow.odds().outcomes["stopped"] == 1
    assert flow.odds({"gold": 1}).outcomes["stopped"] == Fraction(1, 2)


def test_diff_finds_the_state_in_which_the_answer_is_gone():
    write("old.yaml", FLOW)
    write("new.yaml", FLOW.replace("gold > 0", "gold > 1"))
    result = cli("diff", "old.yaml", "new.yaml")
    assert result.exit_code == 1
    assert "gold: 1" in result.stdout
    assert "gold > 1" in result.stdout


def test_the_interview_knows_no_state_and_offers_both():
    write("flow.yaml", FLOW)
    assert cli_json("run", "flow.yaml", "--ask", "--answers", "yes")["outcome"] == "passed"


def test_explore_finds_a_question_without_an_answer():
    flow = load(FLOW.replace("no: stopped", "no: {to: stopped, only_if: gold == 2}"))
    (hole,) = flow.explore().holes
    assert hole.count == 1
    assert "neither Yes nor No" in hole.finding.message


def test_it_is_refused_where_a_condition_decides():
    text = FLOW.replace("by: leader", "if: leader == 'rot'").replace("only_if", "§only_if")
    assert only_finding(text).message.startswith("`if` decides here")
