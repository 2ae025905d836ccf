"""`run --why` leaves nothing out, and examples can expect vars and odds."""

import pytest
from helpers import cli, cli_json, load, marked, played, write

import trampel

RAID = """
    format: 1
    state:
      boss: {type: player, default: rot}
      gold: {type: int, default: 5}
      night: {type: bool, default: false}
      foes: {type: list, fields: {big: {type: bool, default: false}}, default: [{id: Grim}]}
    vars: {bonus: 1, spare: 7}
    start: prepare
    nodes:
      prepare:
        action: Prepare
        quiet: true
        do:
          - {pick: foes, by: boss, as: foe}
          - {set: {bonus: bonus + 1}, if: gold > 9}
          - {for_each: 1..2, as: round, do: [{set: {bonus: bonus + round}}]}
        next: fight
      fight:
        question: Beaten?
        do: [{roll: 1d6 + bonus, as: total}]
        if: total >= 10 and spare > 0 and not night
        yes: won
        no: lost
      won: {end: Victory}
      lost: {end: Defeat}
"""
DETAILS = [
    "Prepare",
    "Nothing to choose between: Grim",
    "foe: Grim",
    "Left out (set: bonus: bonus + 1, if: gold > 9): 5 ≤ 9",
    "round: 1",
    "bonus: 2",
    "round: 2",
    "bonus: 4",
]


def test_why_shows_quiet_boxes_values_skipped_steps_and_unasked_picks():
    write("raid.yaml", RAID)
    lines = [line.strip() for line in cli("run", "raid.yaml", "--answers", "3", "--why").stdout.splitlines()]
    assert lines[2:10] == DETAILS
    assert "total: 7" in lines
    assert "bonus" not in cli("run", "raid.yaml", "--answers", "3").stdout
    assert "--why --answers" in cli("run", "raid.yaml", "--why").stdout


def test_why_changes_nothing_in_the_json_but_its_steps():
    write("raid.yaml", RAID)
    plain, detailed = (cli_json("run", "raid.yaml", "--answers", "3", *why) for why in ([], ["--why"]))
    assert "foe: Grim" in [step["text"] for step in detailed["steps"]]
    assert plain | {"steps": []} == detailed | {"steps": []}


def test_why_shows_the_values_before_an_error():
    write("raid.yaml", RAID.replace("bonus + round", "bonus // (2 - round)"))
    assert "round: 2" in cli("run", "raid.yaml", "--why").stdout


def test_afterwards_lists_only_the_plain_values_that_have_changed():
    state = "{gold: {type: int, default: 5}, wood: {type: int, default: 1}}"
    paying = "{action: B, do: [{set: {gold: gold - wood}}], next: c}"
    nodes = f"{{a: {{question: Q, yes: b, no: c}}, b: {paying}, c: {{end: C}}}}"
    flow = load(f"format: 1\nstate: {state}\nstart: a\nnodes: {nodes}")
    assert played(flow, answers=["yes"]).text().endswith("Afterwards:\n  gold: 4")
    assert "Afterwards" not in played(flow, answers=["no"]).text()


def findings_of(example):
    write("raid.yaml", RAID)
    write("raid.examples.yaml", f"format: 1\nexamples:\n  - name: One\n    {example}")
    return trampel.run_examples("raid.examples.yaml").examples[0].findings


@pytest.mark.parametrize(
    "example",
    [
        "answers: [3]\n    expect: {vars: {bonus: 4, total: 7, foe: Grim, spare: 7}}",
        "state: {foes: [{}]}\n    answers: [3]\n    expect: {vars: {foe: 'foes #1'}}",
        "expect: {odds: {won: 1/6, Defeat: 5/6}}",
        "expect: {odds: {won: 17%, lost: 83.33 %}}",
        "expect: {odds: {won: '16,7 %'}}",
        "answers: [6]\n    expect: {outcome: won, odds: {won: 1, lost: 0}}",
        "state: {night: ja}\n    expect: {odds: {won: 0 %}}",
    ],
)
def test_an_example_can_expect_vars_and_odds(example):
    assert findings_of(example) == []


@pytest.mark.parametrize(
    ("example", "words"),
    [
        ("answers: [3]\n    expect: {vars: {§total: 99}}", "7"),
        ("answers: [3]\n    expect: {vars: {§totl: 7}}", "did you mean 'total'"),
        ("answers: [3]\n    expect: {vars: {§foe: Gram}}", "Grim"),
        ("expect: {odds: {§won: 16.6 %}}", "1/6 = 16.6667 %"),
        ("expect: {odds: {§won: 1/7}}", "1/6"),
        ("expect: {odds: {§wonn: 1/6}}", "did you mean 'won'"),
        ("expect: {odds: {won: §0.17}}", "write a fraction"),
    ],
)
def test_a_wrong_expectation_has_its_place_and_cause(example, words):
    source, line, column = marked(f"format: 1\nexamples:\n  - name: One\n    {example}")
    (finding,) = findings_of(source.partition("One\n    ")[2])
    assert (finding.line, finding.column, words in finding.message) == (line, column, True), finding


def test_why_shows_a_record_that_is_removed_without_a_choice():
    write(
        "raid.yaml",
        RAID.replace("{pick: foes, by: boss, as: foe}", "{remove: foes, chosen_by: boss, count: 1}"),
    )
    lines = [line.strip() for line in cli("run", "raid.yaml", "--answers", "3", "--why").stdout.splitlines()]
    assert lines[3] == "Nothing to choose between: Grim"


def test_an_example_can_expect_the_single_dice_of_a_roll():
    write("raid.yaml", RAID.replace("as: total", "as: total, dice_as: faces"))
    example = "{name: One, answers: [3], expect: {vars: {faces: [3]}}}"
    write("raid.examples.yaml", f"format: 1\nexamples: [{example}]")
    assert cli("test", "raid.examples.yaml").exit_code == 0


def test_a_question_has_blanks_for_what_its_own_roll_has_yet_to_give():
    flow = load(RAID.replace("question: Beaten?", "question: 'Is {total + 1} enough?'"))
    assert "? enough" not in flow.start({}).text() + flow.start({}).request.text


def test_a_ruling_judges_the_result_that_it_shows_and_a_request_the_bare_dice():
    run = load(RAID).start({})
    assert run.request.roll.hints == ["1–5 → Defeat", "6 → Victory"]
    run.answer(6)
    assert "6 + 4 = 10 [5–9 → Defeat · 10 → Victory]" in run.text()
