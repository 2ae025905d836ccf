"""A name that every way sets before it is read needs no declaration."""

from fractions import Fraction

import pytest
from helpers import cli_json, load, load_data, only_finding, played, write

import trampel

END = {"end": "Done"}


def action(*steps, to):
    return {"action": "Act", "do": list(steps), "next": to}


def ask(condition, yes, no):
    return {"question": "Well?", "if": condition, "yes": yes, "no": no}


def test_a_name_lasts_to_later_boxes_texts_terms_and_measures_in_any_order_of_the_file():
    nodes = {
        "first": action({"roll": "d4", "as": "die_a"}, to="second"),
        "third": ask("is_high", "high", "low"),
        "high": {"end": "{tripled} is high"},
        "low": END,
        "second": action(
            {"set": {"doubled": "die_a * 2", "tripled": "doubled + die_a", "spare": 1}}, to="third"
        ),
    }
    flow = load_data(nodes, terms={"is_high": "doubled > 6"}, measures={"left": "spare + tripled"})
    assert "12 is high" in played(flow, answers=[4]).text()
    assert flow.odds({}).measures["left"].mean == Fraction(17, 2)
    assert trampel.validate("flow.json") == []


def test_a_long_chain_of_names_is_inferred():
    nodes = {"n0": action({"set": {"x0": 1}}, to="n1")}
    for place in range(1, 300):
        nodes[f"n{place}"] = action({"set": {f"x{place}": f"x{place - 1} + 1"}}, to=f"n{place + 1}")
    assert "Outcome: 300" in load_data(nodes | {"n300": {"end": "{x299}"}}).start({}).text()


def test_a_sub_flows_outcome_and_results_need_no_declaration():
    inner = "{a: {action: A, do: [{set: {loot: 7}}], next: won}, won: {end: Won}}"
    write("inner.yaml", f"format: 1\nresults: {{loot: int}}\nstart: a\nnodes: {inner}")
    nodes = {
        "a": action({"call": "inner", "as": "how", "results": {"gain": "loot"}}, to="b"),
        "b": ask("how == 'won' and gain == 7", "rich", "poor"),
        "rich": END,
        "poor": END,
    }
    assert load_data(nodes).start({}).outcome == "rich"


def test_a_name_that_is_none_on_one_way_is_optional():
    nodes = {
        "a": {"question": "Any?", "yes": "some", "no": "nothing"},
        "some": action({"set": {"found": 3}}, to="b"),
        "nothing": action({"set": {"found": "none"}}, to="b"),
        "b": ask("found == none", "empty", "full"),
        "empty": END,
        "full": END,
    }
    flow = load_data(nodes)
    assert [played(flow, answers=[answer]).outcome for answer in ("yes", "no")] == ["full", "empty"]


def test_boxes_may_still_use_one_name_for_values_of_different_types():
    nodes = {
        "a": action({"roll": "d6", "as": "x"}, to="b"),
        "b": action({"draw": "['sun', 'moon']", "as": "x"}, to="c"),
        "c": {"end": "Pay {x}"},
    }
    assert "Pay {x}" in played(load_data(nodes), answers=[1, "sun"]).text()


def test_a_step_named_like_a_built_in_word_does_not_change_a_measure():
    nodes = {"a": action({"roll": "d6", "as": "outcome"}, to="b"), "b": END}
    assert load_data(nodes, measures={"done": "outcome == 'b'"}).odds({}).measures["done"].mean == 1


def test_a_step_that_may_be_skipped_leaves_the_earlier_value():
    steps = [{"set": {"n": 0}}, {"roll": "d6", "as": "n", "if": "lucky"}]
    nodes = {"a": action(*steps, to="b"), "b": {"end": "It is {n}"}}
    flow = load_data(nodes, state={"lucky": {"type": "bool"}})
    assert "It is 0" in flow.start({"lucky": False}).text()
    assert "It is 5" in played(flow, {"lucky": True}, answers=[5]).text()


@pytest.mark.parametrize(("first", "shown"), [({"roll": "d6", "as": "n"}, 1), ({"set": {"n": 0}}, 3)])
def test_a_name_in_a_loop_hides_an_as_name_but_stores_into_a_var(first, shown):
    loop = {"for_each": "1..2", "as": "turn", "do": [{"roll": "d6", "as": "n"}]}
    flow = load_data({"a": action(first, loop, to="b"), "b": {"end": "It is {n}"}})
    answers = [1, 2, 3] if "roll" in first else [2, 3]
    assert f"It is {shown}" in played(flow, answers=answers).text()


def test_an_inferred_var_hides_no_field_and_no_enum_value():
    foes = {"type": "list", "fields": {"size": {"type": "int"}}, "default": [{"size": 1}, {"size": 9}]}
    mood = {"type": "enum", "values": ["calm", "wild"], "default": "wild"}
    nodes = {
        "a": ask("mood == wild", "b", "no"),
        "b": action({"roll": "d6", "as": "size"}, {"roll": "d6", "as": "wild"}, to="c"),
        "c": ask("len(foes where size > 5) == 1", "yes", "no"),
        "yes": {"end": "{size} and {wild}"},
        "no": END,
    }
    assert "2 and 3" in played(load_data(nodes, state={"foes": foes, "mood": mood}), answers=[2, 3]).text()


def test_a_box_knows_the_narrower_type_that_it_has_stored():
    nodes = {
        "a": {"question": "Any?", "yes": "some", "no": "nothing"},
        "some": action({"roll": "d6", "as": "found"}, {"set": {"twice": "found * 2"}}, to="c"),
        "nothing": action({"set": {"found": "none", "twice": 0}}, to="c"),
        "c": {"end": "{found}, {twice}"},
    }
    assert "4, 8" in played(load_data(nodes), answers=["yes", 4]).text()


def test_a_measure_reads_a_name_through_a_term_and_also_of_a_flow_that_is_called():
    nodes = "{a: {action: A, do: [{set: {loot: 7}}], next: b}, b: {end: B}}"
    write("inner.yaml", f"format: 1\nterms: {{gain: loot}}\nmeasures: {{m: gain}}\nstart: a\nnodes: {nodes}")
    assert trampel.load("inner.yaml").odds({}).measures["m"].mean == 7
    assert load_data({"a": action({"call": "inner"}, to="b"), "b": END}).start({}).outcome == "b"


def test_a_house_rule_that_adds_or_takes_away_a_reader_changes_only_that_box():
    nodes = "{a: {action: A, do: [{roll: d6, as: n}, {set: {m: 1}}], next: b}, b: {end: 'It is {m}'}}"
    write("base.yaml", f"format: 1\nstart: a\nnodes: {nodes}")
    write("club.yaml", "format: 1\nextends: base\nnodes: {b: {end: 'It is {n}'}}")
    changes = cli_json("diff", "base.yaml", "club.yaml")["changes"]
    assert [change["name"] for change in changes] == ["b"]


@pytest.mark.parametrize(
    ("rest", "box", "severity"),
    [
        ("measures: {m: §n}", "{end: C}", "error"),
        ("", "{question: Q, ask_if: one, ask: §me if n > 0 else me, if: one, yes: e, no: e}", "error"),
        ("", "{question: Q, if: one, explain: §'{n}', yes: e, no: e}", "warning"),
        ("", "{action: C, do: [{roll: d6, as: k, prompt: §'{n}'}], next: e}", "warning"),
    ],
)
def test_measures_and_wording_need_a_value_too(rest, box, severity):
    source = f"""
        format: 1
        state: {{one: {{type: bool}}, me: {{type: player}}}}
        {rest}
        start: a
        nodes:
          a: {{question: Go, by: me, yes: b, no: c}}
          b: {{question: B, do: [{{roll: d6, as: n}}], if: one, yes: c, no: e}}
          c: {box}
          e: {{end: E}}
    """
    finding = only_finding(source)
    assert (finding.severity, "before any step has set" in finding.message) == (severity, True)


FLOW = """
    format: 1
    start: a
    nodes:
      a: {question: "Go?", %s yes: b, no: c}
      b: {action: B, do: [%s], next: c}
      c: {question: "Much?", if: %s, yes: d, no: e}
      d: {question: "More?", if: n > 3 and n < 9, yes: e, no: e}
      e: {end: E}
"""


@pytest.mark.parametrize(
    ("first", "step", "condition", "words"),
    [
        ("", "{roll: d6, as: n}", "§n > 1", "need 'n' in the box 'c' before any step has set it"),
        ("do: [{set: {n: 1}, if: 1 > 0}],", "{set: {n: 2}}", "§n > 1", "`vars: {n: 0}`"),
        ("", "{set: {n: §n + 1}}", "n > 1", "need 'n' in the box 'b' before any step has set it"),
        ("do: [{draw: §nonsense, as: n}],", "", "n > 1", "nothing is called 'nonsense'"),
        ("do: [{roll: d6, as: n}],", "{draw: \"['a']\", as: n}", "§n > 1", "values of different types"),
        ("do: [{for_each: 1..3, as: n, do: []}],", "", "§n > 1", "`for_each` holds only in its steps"),
        ("do: [{set: {§n: 1}}, {set: {n: true}}],", "", "n > 1", "values of different types"),
        ("do: [{roll: d6, as: n, if: 1 > 0}],", "", "§n > 1", "need 'n' in the box 'c'"),
        ("do: [{set: {n: 1, §m: 2}}],", "", "n > 1", "nothing is called 'm'"),
    ],
)
def test_a_name_that_may_have_no_value_is_one_error(first, step, condition, words):
    source = (FLOW % (first, step, condition)).replace("if: 1 > 0", "if: len(players) > 0")
    finding = only_finding(source)
    assert (finding.severity, words in finding.message) == ("error", True), finding


def test_a_text_that_shows_a_name_too_early_gets_a_warning():
    nodes = {"a": {"action": "Roll {n} dice", "do": [{"set": {"n": 2}}], "next": "b"}, "b": END}
    flow = load_data(nodes)
    assert [finding.id for finding in flow.warnings] == ["unknown-placeholder"]
    assert "Roll ‹n› dice" in flow.start({}).text()


@pytest.mark.parametrize(
    ("declared", "shown"),
    [
        ("0", "0"),
        ("-2", "-2"),
        ("nein", "No"),
        ("2W6", "2d6"),
        ("calm", "calm"),
        ("{default: 3, max: 4}", "3"),
    ],
)
def test_a_var_may_be_only_its_first_value(declared, shown):
    flow = load(f"format: 1\nvars:\n  x: {declared}\nstart: a\nnodes: {{a: {{end: 'It is {{x}}'}}}}")
    assert f"It is {shown}" in flow.start({}).text()


def test_a_house_rule_changes_a_short_var():
    write("base.yaml", "format: 1\nvars: {x: 1}\nstart: a\nnodes: {a: {end: 'It is {x}'}}")
    assert load("format: 1\nextends: base\nvars: {y: {default: 2}}").start({}).outcome == "a"
    for change in ("2", "{default: 2}"):
        assert "It is 2" in load(f"format: 1\nextends: base\nvars: {{x: {change}}}").start({}).text()
