"""`diff` compares what players would have to do, and says what it could not put to the test."""

import pytest
from edit_agreement import check_seed
from helpers import cli, load, write

import trampel

RAID = """
    format: 1
    state:
      wagons: {type: int, min: 1, max: 3, default: 1}
      supplies: {type: int, min: 0, max: 5, default: 3}
    settings:
      losses: {type: int, default: 1, status: printed}
    dice:
      omen: {faces: [sun, sun, moon]}
    vars:
      fee: {type: int, default: 0}
    start: hit
    nodes:
      hit:
        question: Is the unit hit?
        do: [{roll: 1d6+1d8, as: total, for: wagons}, {roll: omen, count: 2, as: signs}]
        if: total > 7 and 'sun' in signs
        yes: lose
        no: rest
      lose:
        action: Remove {losses} figures
        next: toll
      rest: {action: Rest, next: toll}
      toll:
        question: Which road?
        do: [{set: {fee: wagons * 2}}]
        answers: {ford: {to: pay, label: The ford}, hill: {to: free, label: The hill}}
      pay: {end: "You pay {fee}"}
      free: {end: You pass}
    afterwards:
      eat: {label: You eat., if: outcome == 'pay' and supplies > 1, do: [{set: {supplies: supplies - 1}}]}
"""


def diff_after(*replacements, text=RAID, **options):
    edited = text
    for old, new in replacements:
        assert old in edited
        edited = edited.replace(old, new)
    return trampel.diff(load(text, "old.yaml"), load(edited, "new.yaml"), **options)


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("yes: lose\n        no: rest", "yes: rest\n        no: lose", "action"),
        ("losses: {type: int, default: 1", "losses: {type: int, default: 2", "action"),
        ("wagons * 2", "wagons * 5", "outcome"),
        ("for: wagons", "for: supplies", "request"),
        ("[sun, sun, moon]", "[sun, moon, moon]", "request"),
        ("supplies - 1", "supplies - 2", "afterwards"),
        ("label: You eat., ", "", "afterwards"),
        (
            "The ford}, hill: {to: free, label: The hill",
            "The hill}, hill: {to: free, label: The ford",
            "outcome",
        ),
    ],
)
def test_what_players_must_do_differently(old, new, kind):
    example = diff_after((old, new)).examples[0]
    assert example.kind == kind
    assert example.old != example.new


@pytest.mark.parametrize(
    "replacements",
    [
        [("1d6+1d8", "1d8+1d6")],
        [("[sun, sun, moon]", "[moon, sun, sun]")],
        [("rest", "pause")],
        [("free", "passed")],
        [("ford:", "river:")],
        [("Rest,", "Take a breath,"), ("total > 7", "total >= 8")],
        [("      supplies:", "      tired: {type: bool, default: false}\n      supplies:")],
    ],
)
def test_what_makes_no_difference_to_them(replacements):
    found = diff_after(*replacements)
    assert (found.differing, found.unreached, found.refusal) == (0, (), None)


def test_a_value_that_only_one_side_has_counts_once_a_step_changes_it():
    declared = ("      supplies:", "      morale: {type: int, min: 0, max: 3, default: 3}\n      supplies:")
    found = diff_after(declared, ("{action: Rest,", "{action: Rest, do: [{set: {morale: 0}}],"))
    assert found.examples[0].kind == "state"


@pytest.mark.slow
def test_a_field_that_nothing_uses_changes_no_state():
    tired = "state: {figures: {fields: {tired: {type: bool, default: false}}}}"
    new = load(f"format: 1\nextends: quadriga-rollen\n{tired}\n")
    found = trampel.diff(trampel.load("quadriga-rollen"), new, bounds="small")
    assert (found.differing, found.unreached) == (0, ())


@pytest.mark.parametrize("kind", ["text", "player"])
@pytest.mark.parametrize("rerouted", ["spear: near", "otherwise: near"])
def test_each_word_that_the_rules_name_is_tried_and_one_other(kind, rerouted):
    text = f"""
        format: 1
        state: {{weapon: {{type: {kind}, default: sword}}}}
        start: reach
        nodes:
          reach: {{question: Which?, value: weapon, answers: {{sword: near, spear: far}}, otherwise: far}}
          near: {{end: Near}}
          far: {{end: Far}}
    """
    assert diff_after((rerouted.replace("near", "far"), rerouted), text=text).differing == 1


SIEGE = """
    format: 1
    state:
      men: {type: int, min: 0, max: 20, default: 1}
      gate:
        type: enum
        attributes: {might: {type: int}}
        values: {wood: {might: 1}, iron: {might: 5}}
        default: wood
    settings:
      bonus: {type: int, default: 1, status: printed}
    terms:
      strength: men * 2
      hungry: men > 18
    tables:
      ladders:
        grid: |
          Men | Ladders
          0-9 | 1
          10+ | 4
    bounds:
      few: {men: {min: 0, max: 3}, gate: [wood]}
      many: {men: {min: 0, max: 20}}
    start: size
    nodes:
      size:
        question: An army?
        do: [{set: {men: men - 2}, if: men > 15}, {set: {men: 0}, if: men > 9 and hungry}]
        if: men + gate.might + ladders(men) > 12
        yes: storm
        no: wait
      storm: {question: Through?, if: strength + bonus > 23, yes: won, no: wait}
      won: {end: Won}
      wait: {end: Wait, except: [{if: men == 7, outcome: starved}]}
    afterwards:
      feast: {if: outcome == 'won', do: [{set: {men: 1}}]}
"""


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("men - 2", "men - 3", "size"),
        ("> 23", "> 25", "storm"),
        ("yes: won, no: wait", "yes: wait, no: won", "storm yes"),
        ("men * 2", "men * 3", "strength"),
        ("men > 18", "men > 11", "hungry"),
        ("10+ | 4", "10+ | -9", "ladders 10+"),
        ("default: 1, status", "default: 3, status", "bonus"),
        ("men == 7", "men == 6", "wait"),
        ("{men: 1}", "{men: 2}", "feast"),
        ("iron: {might: 5}", "iron: {might: -9}", "gate iron"),
        ("iron: {might: 5}", "iron: {might: 5}, stone: {might: 9}", "gate stone"),
    ],
)
def test_a_change_that_no_state_reaches_is_named(old, new, name):
    found = diff_after((old, new), text=SIEGE)
    assert (found.differing, found.unreached[0].name) == (0, name)
    assert diff_after((old, new), text=SIEGE, bounds="many").differing


def test_a_number_that_becomes_the_same_text_is_no_difference():
    assert diff_after(("losses: {type: int", "losses: {type: text")).differing == 0


def test_an_unreached_change_is_said_and_does_not_exit_with_0():
    diff_after(("men - 2", "men - 3"), text=SIEGE)
    result = cli("diff", "old.yaml", "new.yaml")
    assert result.exit_code == 1
    assert "No state within these bounds reaches the change below" in result.stdout
    assert "no ruling changes" not in result.stdout


def test_a_changed_measure_is_no_wording_and_needs_no_search():
    old = write("old.yaml", SIEGE + "    measures: {left: men}\n")
    new = write("new.yaml", SIEGE + "    measures: {left: men + 1}\n")
    result = cli("diff", old, new)
    assert result.exit_code == 0
    assert "Only what odds and searches look at differs" in result.stdout


TRIES = """
    format: 1
    state: {tries: {type: int, min: 0, default: 0}}
    bounds: {one: {tries: [0]}}
    start: go
    nodes:
      go: {question: Six?, do: [{roll: 1d6, as: d}, {set: {tries: tries + 1}}], if: d > 5, yes: done, no: go}
      done: {end: Done}
"""


def test_a_loop_that_counts_its_rounds_has_an_answer():
    same = diff_after(("d > 5", "d == 6"), text=TRIES)
    assert (same.differing, same.refusal) == (0, None)
    assert diff_after(("tries + 1", "tries + 2"), text=TRIES).differing == 1
    assert load(TRIES).explore().holes == []


def test_a_counter_that_can_pass_its_min_is_followed():
    falling = TRIES.replace("tries + 1", "tries - 1").replace("[0]", "[3]")
    assert [hole.finding.id for hole in load(falling).explore().holes] == ["out-of-range"]


def test_a_deck_too_large_to_go_through_still_shows_a_difference():
    cards = ", ".join(f"{{rank: {rank}}}" for rank in range(1, 41))
    deck = f"""
        format: 1
        state:
          deck: {{type: list, fields: {{rank: {{type: int}}}}, default: [{cards}]}}
          hand: {{type: list, fields: deck, default: []}}
        bounds: {{one: {{}}}}
        start: deal
        nodes:
          deal:
            question: Strong?
            do: [{{move: deck, to: hand, by_lot: true, count: 5}}]
            if: sum(hand, rank) > 100
            yes: strong
            no: weak
          strong: {{end: Strong}}
          weak: {{end: Weak}}
    """
    (example,) = diff_after(("> 100", "> 105"), text=deck).examples
    assert (example.state, len(example.answers)) == ({}, 5)


def test_a_step_that_fails_afterwards_is_said_and_is_a_hole():
    flow = load(RAID.replace(" and supplies > 1", ""))
    (hole,) = flow.explore().holes
    assert (hole.finding.id, hole.state) == ("out-of-range", {"supplies": 0})
    run = flow.start(hole.state)
    for answer in hole.answers:
        run.answer(answer)
    assert "`supplies` would become -1" in run.text()


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 60, 20))
def test_random_edits_agree_with_plain_runs(first, tmp_path):
    """A quick share of `python tests/support/edit_agreement.py`."""
    verdicts = [check_seed(seed, tmp_path) for seed in range(first, first + 20)]
    assert [verdict for verdict in verdicts if verdict.disagreement] == []
    assert "differ" in {verdict.plain for verdict in verdicts}


TOLL = """
    format: 1
    state:
      n: {type: text, default: Ann}
      m: {type: text, default: Ann}
      mine: {type: dice, default: 1d2+1d3}
      yours: {type: dice, default: 1d2+1d3}
      gold: {type: int, min: 0, max: 1, default: 0}
    settings:
      low: {type: int, default: 2, status: printed}
      high: {type: int, default: 5, status: printed}
    dice:
      omen: {faces: [a, b], values: {a: {label: Light}, b: {label: Dark}}}
    start: sky
    nodes:
      sky:
        question: Light?
        do: [{roll: mine, as: total}, {roll: omen, as: sign}]
        if: sign == 'a'
        yes: {to: road, label: "Gain {high}"}
        no: home
      road: {question: How far?, answers: {1-3: {to: won, label: "Pay {low}"}, 4-6: home}}
      won: {end: "{n} wins"}
      home: {end: Home}
    afterwards:
      tax: {do: [{set: {gold: 0}, if: gold > 5}]}
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Pay {low}", "Pay {high}"),
        ("low: {type: int, default: 2", "low: {type: int, default: 3"),
        ("high: {type: int, default: 5", "high: {type: int, default: 9"),
        ("{label: Light}, b: {label: Dark}", "{label: Dark}, b: {label: Light}"),
        ("{n} wins", "{m} wins"),
        ("roll: mine", "roll: yours"),
    ],
)
def test_labels_texts_and_dice_that_stand_for_something_else(old, new):
    example = diff_after((old, new), text=TOLL).examples[0]
    assert example.old != example.new


@pytest.mark.parametrize(("old", "new"), [("4-6", "4..6"), ("1d2+1d3", "1d3+1d2")])
def test_another_spelling_of_a_range_or_of_dice_is_no_difference(old, new):
    found = diff_after((old, new), text=TOLL)
    assert (found.differing, found.unreached) == (0, ())


def test_a_step_afterwards_that_never_runs_is_not_reached():
    assert diff_after(("{gold: 0}", "{gold: 1}"), text=TOLL).unreached[0].name == "tax"
