"""`of` may name a die, and then stands for that die's faces."""

from fractions import Fraction

import pytest
from helpers import cli, load, only_finding, write

import trampel

FLOW = """\
format: 1
state:
  seen: {type: list, max: 2, of: omen, default: [moon]}
  kept: {type: list, max: 1, of: average, default: [2]}
dice:
  omen:
    faces: [sun, sun, moon]
    attributes: {luck: {type: int}}
    values: {sun: {luck: 1}, moon: {luck: 0}}
  average: {faces: [2, 3, 3, 4, 4, 5]}
tables:
  sky:
    of: omen
    grid: |
      Kept | Omen
      2-3  | sun
      4-5  | moon
vars:
  rolled: {type: list, of: omen, default: []}
start: read
nodes:
  read:
    action: Read the omens
    do: [{roll: omen, count: 2, as: rolled}]
    next: judge
  judge:
    question: Lucky?
    if: sum(rolled + seen, it.luck) >= 2 and all(kept, sky(it) == sun)
    yes: good
    no: bad
  good: {end: Good}
  bad: {end: Bad}
"""


def test_state_vars_and_tables_hold_faces():
    assert trampel.validate(write("flow.yaml", FLOW)) == []
    flow = load(FLOW)
    assert flow.odds().outcomes["good"] == Fraction(4, 9)
    assert flow.odds({"seen": ["sun"]}).outcomes["good"] == Fraction(8, 9)
    assert flow.odds({"kept": [5]}).outcomes["bad"] == 1
    assert flow.explore().states == 7 * 5


@pytest.mark.parametrize("state", [{"seen": ["star"]}, {"kept": [6]}], ids=str)
def test_what_is_no_face_is_refused(state):
    with pytest.raises(trampel.InputError):
        load(FLOW).start(state)


def test_a_house_rule_on_the_die_reaches_the_list():
    write("flow.yaml", FLOW)
    write("club.yaml", "format: 1\nextends: flow\ndice:\n  omen:\n    values: {moon: {luck: 2}}\n")
    odds = trampel.load("club.yaml").odds()
    assert odds.outcomes["good"] == 1
    assert cli("diff", "flow.yaml", "club.yaml").exit_code == 1


def test_a_misspelt_die_is_named():
    assert only_finding(FLOW.replace("of: omen,", "of: §omne,", 1)).message.endswith("did you mean 'omen'?")
