"""Questions with named answers, labels on arrows, headings for cases, and several starts."""

import re
from fractions import Fraction

import pytest
from helpers import cli, load, load_data, marked, only_finding, played, write

import trampel

ASSAULT = """
    format: 1
    title: Assault
    state:
      attacker: {type: player, default: rot}
      fresh: {type: bool, default: true}
    start: weapon
    nodes:
      weapon:
        number: 1
        question: How do you attack?
        by: attacker
        answers:
          Storm: {to: morale, only_if: fresh}
          Siege: {to: wait, label: {de: Belagern, en: Siege}}
          Flee, at once: lost
      wait:
        action: Wait a turn
        next: {to: weapon, label: next turn}
      morale:
        number: 2
        question: Morale
        do:
          - roll: 2d6
            as: total
        value: total + 1
        answers:
          2-6: lost
          7, 9: weapon
          8: weapon
          10+: {to: won, label: a surge}
      won: {end: The wall is taken}
      lost: {end: The attack fails}
"""


def test_a_person_chooses_among_the_keys_as_written():
    request = load(ASSAULT, lang="de").start().request
    assert (request.kind, request.player) == ("choice", "rot")
    assert request.options == ["Storm", "Siege", "Flee, at once"]
    assert request.labels == ["Storm", "Belagern", "Flee, at once"]
    assert request.text == "1. How do you attack?"


def test_only_if_rules_an_answer_out():
    assert load(ASSAULT).start({"fresh": False}).request.options == ["Siege", "Flee, at once"]


def test_the_ruling_gives_each_answer_and_its_value():
    run = played(load(ASSAULT), answers=["belagern", "STORM", 9])
    assert run.text().splitlines()[2:8] == [
        "1. How do you attack? Siege (rot decides)",
        "Wait a turn",
        "    → next turn",
        "1. How do you attack? Storm (rot decides)",
        "Roll: 9 [2–5 → The attack fails · 6–8 → 1. How do you attack? · 9–12 → a surge]",
        "2. Morale: 10+: a surge (9 + 1 = 10)",
    ]
    assert run.path == ["1", "1", "2"]
    assert run.answers == ["Siege", "Storm", "9"]
    assert run.as_dict()["steps"][-2]["answer"] == "10+"


def test_an_answer_with_a_comma_can_be_replayed():
    answers = played(load(ASSAULT), answers=["Flee, at once"]).answers
    assert "Outcome: The attack fails" in cli("run", "flow.yaml", "--answers", ",".join(answers)).stdout


@pytest.mark.parametrize(("typed", "key"), [("9", "7 9"), ("7, 9", "7 9"), ("26", "10+"), ("2–6", "2-6")])
def test_in_an_interview_a_number_means_its_range(typed, key):
    assert played(load(ASSAULT), answers=["Storm", typed], ask=True).answers[-1] == key


def test_a_number_outside_all_ranges_is_refused():
    with pytest.raises(trampel.AnswerError, match="choose from 2-6, 7 9, 8, 10"):
        played(load(ASSAULT), answers=["Storm", 1], ask=True)


def test_odds_and_best_play():
    flow = load(ASSAULT)
    # Of the rolls 10 lose, 10 win and 16 lead back. Storm and flight are equally likely.
    won = Fraction(10, 72) / (1 - Fraction(16, 72))
    assert flow.odds().outcomes == {"won": won, "lost": 1 - won}


def choosing(value, keys, state="n: {type: int, min: 0, max: 9}", steps="[]", mark="§"):
    answers = "".join(f"      {key}: done\n" for key in keys)
    return (
        f"format: 1\nstate:\n  {state}\naccept: {{unused: Fine.}}\nterms:\n  idle: 1\nstart: a\nnodes:\n"
        f"  a:\n    question: Q\n    do: {steps}\n    value: {value}\n    {mark}answers:\n{answers}"
        "  done: {end: Done}\n"
    )


MOOD = "mood: {type: enum, values: {calm: {label: ruhig}, wild: {aliases: [mad]}, odd: }}"


@pytest.mark.parametrize(
    ("text", "missed"),
    [
        (choosing("n", ["0-3", "5-8"]), "4, 9"),
        (choosing("2 * n", ["0-9", "10, 12, 14"]), "16, 18"),
        (choosing("min(n, 4) - 1", ["0+"]), "-1"),
        (choosing("max(n, 8) if n > 1 else 0", ["9"]), "0, 8"),
        (choosing("r + n", ["3-20"], steps="[{roll: 2d6, as: r}]"), "2, 21"),
        (choosing("r", ["1-6"], steps="[{roll: d6, as: r}, {set: {r: r + 1}, if: n > 1}]"), "7"),
        (choosing("r", ["0+"], steps="[{roll: d6 - 4, as: r}, {set: {r: -1}, if: r < -1}]"), "-1"),
        (choosing("abs(r - 3)", ["0-2"], steps="[{roll: d6, as: r}]"), "3"),
        (choosing("n", ["1", "3"], state="n: {type: int}"), "2"),
        (choosing("n", ["0-3"], state="n: {type: int, min: 0}"), "4+"),
        (choosing("n", ["0+"], state="n: {type: int, min: 0, optional: true}"), "none"),
        (choosing("mood", ["Ruhig", "mad"], state=MOOD), "'odd'"),
        (choosing("n > 3", ["Ja"]), "no"),
    ],
)
def test_gaps(text, missed):
    finding = only_finding(text)
    assert finding.id == "key-gap"
    assert finding.message.startswith(f"no answer takes {missed}, which")


ROLL_AND_LOOK = """format: 1
start: throw
nodes:
  look: {question: How high?, value: total, answers: {6-8: done, 9+: done}}
  throw: {action: Throw, do: [{roll: 2d6 + 1, as: total}], next: look}
  done: {end: Done}
"""


def test_a_roll_in_the_action_before_has_its_range():
    finding = only_finding(ROLL_AND_LOOK.replace("answers", "§answers"))
    assert finding.message.startswith("no answer takes 3–5, which")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("6-8", "3-8"),
        ("next: look}", "next: low}\n  low: {question: Low?, if: total < 6, yes: done, no: look}"),
        ("value: total,", "do: [{set: {total: 'max(total, 6)'}}], value: total,"),
        ("as: total}", "as: total}, {set: {total: 6}, if: total < 6}"),
        ("as: total}", "as: total}, {set: {total: total + 3}, if: total <= 5}"),
    ],
)
def test_numbers_that_cannot_arrive_need_no_answer(old, new):
    assert trampel.validate(write("flow.yaml", ROLL_AND_LOOK.replace(old, new))) == []


@pytest.mark.parametrize("declared", ["", "vars: {r: {type: int}}"])
@pytest.mark.parametrize(
    ("sign", "missed"),
    [
        ("<", "3–6, 11–12"),
        ("<=", "4–6, 11–13"),
        ("==", "1–2, 4–6, 13"),
        (">=", "1–2, 13–16"),
        (">", "1–3, 14–16"),
    ],
)
def test_a_step_changes_only_the_numbers_that_pass_its_guard(sign, missed, declared):
    steps = f"[{{roll: d6, as: r}}, {{set: {{r: r + 10}}, if: r {sign} 3}}]"
    finding = only_finding(choosing("r", ["0"], steps=steps) + declared)
    assert finding.message.startswith(f"no answer takes {missed}, which")


def test_an_action_that_a_house_rule_has_routed_around_leaves_no_numbers():
    write("card.yaml", ROLL_AND_LOOK.replace("6-8", "3-8"))
    ours = """format: 1
extends: card
start: other
nodes:
  other: {action: Throw one, do: [{roll: d6, as: total}], next: look}
  look: {answers: {1-3: done, 4-6: done}}
"""
    assert trampel.validate(write("ours.yaml", ours)) == []


def test_each_way_into_a_box_has_its_own_numbers():
    flow = """format: 1
start: choose
nodes:
  choose: {question: Riders?, yes: charge, no: march}
  charge: {action: Charge, do: [{set: {attack: 5, defence: 3}}], next: look}
  march: {action: March, do: [{set: {attack: 2, defence: 1}}], next: look}
  look: {question: Margin?, value: attack - defence, answers: {1: done, 2: done}}
  done: {end: Done}
"""
    assert trampel.validate(write("flow.yaml", flow)) == []
    finding = only_finding(flow.replace("defence: 1", "defence: 2").replace("answers", "§answers"))
    assert finding.message.startswith("no answer takes 0, which")


def test_a_declared_var_has_the_range_of_its_roll():
    text = (
        choosing("r", ["2-12"], steps="[{roll: 2d6, as: r}]", mark="") + "vars:\n  r: {type: int, min: 0}\n"
    )
    assert trampel.validate(write("flow.yaml", text)) == []


@pytest.mark.parametrize(
    ("text", "id", "words"),
    [
        (choosing("n", ["≤4", "§4-9"], mark=""), "overlap", "both take 4"),
        (choosing("n", ["5", "0-1", "§2-9"], mark=""), "overlap", "overlaps '5' on line 14"),
        (choosing("mood", ["calm, odd", "wild", "§mad"], MOOD, mark=""), "overlap", "same value as 'wild'"),
        (choosing("mood", ["calm, odd", "§wilt"], MOOD, mark=""), "unknown-value", "did you mean 'wild'"),
        (choosing("n", ["§many"], mark=""), "bad-value", "no number and no range"),
        (choosing("n", ["§9-0"], mark=""), "bad-value", "from low to high"),
        (choosing("n", ["0+", "§otherwise"], mark=""), "indentation", "indent it like `answers`"),
        (choosing("§[n]", ["1"], mark=""), "type-mismatch", "is a list"),
        (choosing("n\n    §if: n > 1", ["0+"], mark=""), "conflicting-keys", "`answers` and `value`"),
        (choosing("n\n    §by: first(players)", ["0+"], mark=""), "conflicting-keys", "`value`"),
    ],
)
def test_slips(text, id, words):
    finding = only_finding(text)
    assert (finding.id, words in finding.message) == (id, True), finding


def test_a_value_that_no_key_takes_stops_the_run_or_goes_to_otherwise():
    text, _, _ = marked(choosing("n", ["0-3"]))
    with pytest.raises(trampel.RunError, match="no answer takes the value 7"):
        load(text).start({"n": 7})
    flow = load(text.replace("  done:", "    otherwise: other\n  other: {end: Other}\n  done:"))
    assert (flow.warnings, flow.start({"n": 7}).outcome) == ([], "other")


def test_keys_of_texts_players_and_none():
    state = "who: {type: player, optional: true}"
    flow = load(choosing("who", ["Rot", "none"], state, mark=""))
    assert [flow.start(given).steps[0].answer for given in ({"who": "ROT"}, {})] == ["Rot", "none"]


STARTS = """
    format: 1
    start: [shoot, {to: start, label: In a melee}]
    nodes:
      shoot: {number: 1, action: Shoot, next: start}
      start:
        number: 2
        question: Which wall?
        cases:
          - {question: Stone, next: {to: done, label: too hard}}
          - {question: Wood, next: sure}
      sure:
        question: Sure?
        yes: {to: done, label: burn it}
        no: done
      done: {end: Done}
"""


def test_several_starts_are_asked():
    flow = load(STARTS, lang="de")
    request = flow.start().request
    assert (request.text, request.is_fact) == ("Wo beginnst du?", True)
    assert (request.options, request.labels) == (["shoot", "start"], ["1. Shoot", "In a melee"])
    assert flow.explore().never_taken == []
    with pytest.raises(trampel.InputError, match="mehrere Starts"):
        flow.odds()


def test_a_heading_asks_for_the_cases_and_stands_in_the_ruling():
    run = played(load(STARTS), answers=["start"])
    assert run.request.text == "2. Which wall?"
    run.answer("sure")
    assert run.request.labels == ["Yes: burn it", "No"]
    assert run.text().splitlines()[3:] == ["2. Which wall?", "Wood"]


@pytest.mark.parametrize("format", ["svg", "dot", "mermaid"])
def test_every_word_is_drawn(format):
    wanted = {
        ASSAULT: ["Storm", "Siege", "Flee, at once", "next turn", "2-6", "7, 9", "10+: a surge"],
        STARTS: ["Start: In a melee", "Which wall?", "too hard", "Yes: burn it"],
    }
    for text, labels in wanted.items():
        drawn = load(text).render(format).data.decode()
        drawn = re.sub(r"#(\d+);", lambda found: chr(int(found[1])), drawn)
        assert [label for label in labels if label not in drawn] == []
        assert "Where do you begin" not in drawn


def test_a_house_rule_turns_questions_into_each_other():
    write("base.yaml", STARTS)
    flow = load("""
        format: 1
        extends: base
        start: start
        nodes:
          start: {question: What is it made of?}
          sure:
            answers: {Fire: done, Axes: done}
    """)
    run = played(flow, answers=["sure"])
    assert run.steps[0].text == "What is it made of?"
    assert (run.request.text, run.request.options) == ("Sure?", ["Fire", "Axes"])


def test_diff_tells_a_key_from_a_label():
    old = load(ASSAULT, "old.yaml")
    assert trampel.diff(old, load(ASSAULT.replace("next turn", "later"))).wording_only
    moved = load(ASSAULT.replace("2-6", "2-5").replace("8: weapon", "6, 8: weapon"))
    assert trampel.diff(old, moved).examples[0].answers == ["Storm", "5"]


def asking(answers, **keys):
    ends = {"one": {"end": "One"}, "other": {"end": "Other"}}
    nodes = {"a": {"question": "Which?", "answers": answers, "otherwise": "other", **keys}}
    return load_data(nodes | ends, state={"sky": {"type": "text", "default": "moon"}})


@pytest.mark.parametrize(
    ("key", "answer", "outcome"),
    [("sun, moon", "Moon", "one"), ("1-3", "9", "other"), ("unter 4", "3", "one")],
)
def test_a_person_may_name_any_value_that_an_answer_takes(key, answer, outcome):
    assert played(asking({key: "one"}), {}, [answer]).outcome == outcome


def test_a_key_may_list_texts():
    assert asking({"sun, moon": "one"}, value="sky").start().outcome == "one"
    assert asking({"“sun, moon”": "one", "moon": "other"}, value="sky").start().outcome == "other"
