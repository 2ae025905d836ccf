"""A house rule merges into what it inherits. Only `drop` takes away, and what has no effect is reported."""

import pytest
from helpers import load, only_finding, write

import trampel

BASE = """
    format: 1
    state:
      mood: {type: enum, values: [calm, wild], default: calm}
      men:
        type: list
        default: [{}]
        fields:
          a: {type: int, default: 1, max: 3, aliases: [arms]}
          b: {type: int, default: 2, label: {de: Beine, en: Legs}}
          kind: {type: enum, default: ox, values: {ox: {label: Ochse, aliases: [beast]}, yak: }}
      spare: {type: list, fields: men, default: []}
    settings:
      pace: {type: enum, values: [slow, fast], default: slow, status: printed}
    terms:
      high: {is: len(men) < 3, explain: fewer than three}
    checks:
      few: {require: len(men) + len(spare) < 3}
    afterwards:
      rest: {label: Rest, if: outcome == 'done', do: [{set: {mood: wild}}]}
    measures:
      left: {is: len(men), label: Men left}
    start: ask
    nodes:
      ask: {question: High?, if: high and pace == 'slow', yes: done, no: other}
      done: {end: Done}
      other: {end: Other}
"""
HEAD = "format: 1\nextends: base\n"


@pytest.fixture(autouse=True)
def base():
    write("base.yaml", BASE)


def changed(text):
    return load(f"{HEAD}{text}\n")


def accepts(flow, state):
    try:
        flow.start(state)
    except trampel.InputError:
        return False
    return True


@pytest.mark.parametrize(
    ("men", "record"),
    [
        ("fields: {d: {type: int, default: 4}}", {"a": 1, "b": 2, "kind": "ox", "d": 4}),
        ("fields: {b: {type: int, default: 5}, a: {type: int, default: 3}}", {"a": 3, "b": 5, "kind": "ox"}),
        ("fields: {a: {default: 9, drop: [max]}}", {"a": 9, "b": 2, "kind": "ox"}),
        ("fields: {a: {default: 9}}, drop: [fields.a.max, fields.b]", {"a": 9, "kind": "ox"}),
        ("fields: {a: {type: bool, default: no}}", {"a": False, "b": 2, "kind": "ox"}),
        ("fields: {b: {type: int, default: 5}}, drop: [fields]", {"b": 5}),
    ],
)
def test_fields_merge_and_only_drop_takes_away(men, record):
    (found,) = changed(f"state: {{men: {{{men}}}}}").start().state["men"]
    assert list(found.items())[1:] == list(record.items())


def test_a_field_that_is_declared_anew_keeps_its_limits_and_aliases():
    flow = changed("state: {men: {fields: {a: {type: int, default: 2, aliases: [arm]}}}}")
    assert [accepts(flow, {"men": [man]}) for man in ({"arms": 3}, {"arm": 3}, {"a": 4})] == [
        True,
        True,
        False,
    ]


def test_a_list_that_shares_its_fields_keeps_them():
    flow = changed("state: {spare: {default: [{}], fields: {d: {type: int, default: 4}}}}")
    assert list(flow.start().state["spare"][0]) == ["id", "a", "b", "kind", "d"]


@pytest.mark.parametrize(
    ("mood", "moods"),
    [
        ("values: [odd]", ["calm", "wild", "odd"]),
        ("values: [calm, odd]", ["calm", "wild", "odd"]),
        ("values: {wild: {label: Angry}}", ["calm", "wild"]),
        ("values: [calm, wild, odd], drop: [values]", ["calm", "wild", "odd"]),
        ("values: [odd], default: odd, drop: [values.calm]", ["wild", "odd"]),
    ],
)
def test_values_are_added(mood, moods):
    flow = changed(f"state: {{mood: {{{mood}}}}}")
    assert [name for name in ("calm", "wild", "odd") if accepts(flow, {"mood": name})] == moods


def test_a_settings_values_are_added_too():
    flow = changed("settings: {pace: {values: [mad]}}")
    assert [flow.start(settings={"pace": pace}).outcome for pace in ("slow", "mad")] == ["done", "other"]


def test_a_reworded_entry_keeps_its_logic():
    flow = changed("afterwards: {rest: {label: Sleep}}\nmeasures: {left: {label: Alive}}")
    assert "Sleep\n  mood: wild" in flow.start().text()
    assert flow.odds().measures["left"].mean == 1


def test_a_file_drops_whole_entries():
    crowd = {"men": [{"count": 3}]}
    assert (accepts(changed(""), crowd), accepts(changed("drop: [checks.few]"), crowd)) == (False, True)


@pytest.mark.parametrize("name", ["heavy", "heavy(man)", "heavy (man)"])
def test_a_term_is_dropped_with_or_without_its_parameters(name):
    write("first.yaml", "format: 1\nextends: base.yaml\nterms: {'heavy(man)': man.a > 1}")
    write("base.yaml", BASE)
    house_rule = load(f"format: 1\nextends: first.yaml\ndrop: ['terms.{name}']", "second.yaml")
    assert [change.name for change in trampel.diff(trampel.load("first.yaml"), house_rule).changes] == [
        "heavy"
    ]


def test_an_outcome_that_is_routed_around_can_still_be_named():
    write(
        "sub.yaml",
        "format: 1\nstart: act\nnodes: {act: {action: Act, next: won}, won: {end: Won}}\n"
        "ensure: {wins: outcome == 'won'}",
    )
    write("lose.yaml", "format: 1\nextends: sub\nnodes: {act: {next: lost}, lost: {end: Lost}}")
    fork = "{question: Won, do: [{call: sub, as: end}], if: end == 'won', yes: good, no: bad}"
    nodes = f"{{ask: {fork}, good: {{end: Good}}, bad: {{end: Bad}}}}"
    flow = load(f"format: 1\nreplace: {{sub: lose}}\nstart: ask\nnodes: {nodes}")
    assert (flow.start().outcome, trampel.load("lose.yaml").start().outcome) == ("bad", "lost")


def test_a_drop_of_a_games_key_holds_under_a_further_house_rule():
    write("first.yaml", "format: 1\nextends: elefant-trampeln\nsettings: {chariot_capacity: {drop: [min]}}")
    flow = load("format: 1\nextends: first\nsettings: {chariot_capacity: {max: 3}}")
    assert flow.start("elefant-gegen-krieger", {"chariot_capacity": -1}).request


def test_a_term_keeps_its_explanation_only_while_its_expression_stays():
    texts = [changed(f"terms: {{high: {term}}}").start().text() for term in ("{means: Low.}", "len(men) < 2")]
    assert ["fewer than three" in text for text in texts] == [True, False]


@pytest.mark.parametrize(
    ("text", "id", "words"),
    [
        ("nodes: {ask: {drop: [§iff]}}", "unknown-key", "did you mean 'if'"),
        ("state: {men: {drop: [§b]}}", "unknown-key", "did you mean 'fields.b'"),
        ("state: {mood: {drop: [§values.wilt]}}", "unknown-key", "did you mean 'wild'"),
        ("terms: {high: {drop: [§means]}}", "unknown-key", "nothing to drop"),
        ("drop: [§checks.fev]", "unknown-key", "did you mean 'few'"),
        ("drop: [§nods.ask]", "unknown-key", "did you mean 'nodes'"),
        ("state: {men: {fields: {§kinds: {default: yak}}}}", "unknown-name", "did you mean 'kind'"),
        ("state: {men: {fields: {§Beine: {default: 4}}}}", "duplicate-name", "did you mean 'b'"),
        ("state: {men: {fields: {kind: {values: [§OCHSE]}}}}", "duplicate-name", "did you mean 'ox'"),
        ("state: {men: {fields: {kind: {values: {gnu: {label: §Beast}}}}}}", "duplicate-name", "for 'ox'"),
        ("state: {mood: {values: §[calm]}}", "unused", "drop: [values.wild]"),
        ("nodes: {ask: {no: done}, §other: {end: Else}}", "unreachable", "other"),
        ("outcomes: {§finished: {label: Over}}", "unused", "finished"),
    ],
)
def test_what_would_not_take_effect_is_reported(text, id, words):
    finding = only_finding(f"{HEAD}{text}\n")
    assert (finding.id, words in finding.message) == (id, True), finding


def test_a_file_that_extends_none_has_nothing_to_drop():
    assert only_finding("format: 1\ndrop: [§checks.few]\n").id == "unknown-key"


def test_naming_all_values_gives_their_order():
    flow = load(f"{HEAD}state: {{mood: {{values: [wild, calm]}}}}\n")
    assert list(flow._procedure.rules.state_declarations["mood"].type.enum.members) == ["wild", "calm"]
