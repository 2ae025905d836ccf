"""Expressions as an editor first writes them mean what they plainly say."""

import pytest
from helpers import cli, load, write

import trampel

STATE = """\
  ready: {type: bool, default: nein}
  kind: {type: enum, values: [dog, cat, first], default: dog}
  vote: {type: enum, values: [ja, nein], default: nein}
  skills: {type: list, of: {type: enum, values: [Block, Dodge]}, default: [Block]}
  foes:
    type: list
    fields: {far: {type: int}, sort: {type: enum, values: [orc, elf]}}
    default: [{far: 3, sort: orc}, {far: 2, sort: elf}]
"""


def flow(condition, state="", steps="[]", text="Q"):
    return f"""\
format: 1
state:
{STATE}{state}
start: q
nodes:
  q:
    question: "{text}"
    do: {steps}
    if: "{condition}"
    yes: holds
    no: fails
  holds: {{end: Holds}}
  fails: {{end: Fails}}
"""


def holds(condition, **parts):
    return load(flow(condition, **parts)).start().outcome == "holds"


def errors(condition, **parts):
    findings = trampel.validate(write("flow.yaml", flow(condition, **parts)))
    return [finding.message for finding in findings if finding.severity == "error"]


@pytest.mark.parametrize(
    ("plain", "strict", "result"),
    [
        ("ready == ja", "ready == true", False),
        ("Nein == ready", "false == ready", True),
        ("ready in [yes, wahr]", "ready in [true, true]", False),
        ("ready == no and ready == falsch", "ready == false and ready == false", True),
        ("vote == nein", "vote == 'nein'", True),
        ("Block in skills", "'Block' in skills", True),
        ("Dodge not in skills", "'Dodge' not in skills", True),
        ("cat == kind", "'cat' == kind", False),
        ("kind != first", "kind != 'first'", True),
        ("kind in [cat, dog]", "kind in ['cat', 'dog']", True),
        ("[Block] == skills", "['Block'] == skills", True),
        ("kind == (cat if ready else dog)", "kind == ('cat' if ready else 'dog')", True),
        ("any(skills where Dodge == it)", "any(skills where 'Dodge' == it)", False),
        ("len(foes where sort == orc) == 1", "len(foes where sort == 'orc') == 1", True),
        ("min(foes, far) == 2", "min(foes.far) == 2", True),
        ("max(foes, far + 1) == 4", "max(f.far + 1 for f in foes) == 4", True),
        ("any(foes, far > 3)", "any(f.far > 3 for f in foes)", False),
        ("all(foes, far > 1)", "all(f.far > 1 for f in foes)", True),
    ],
)
def test_the_plain_way_to_write_it_is_the_same_rule(plain, strict, result):
    assert holds(plain) is result
    write("strict.yaml", flow(strict))
    write("plain.yaml", flow(plain))
    assert cli("diff", "strict.yaml", "plain.yaml").stdout.count("Only wording differs") == 1


def test_a_key_goes_with_a_default_and_numbers_stay_numbers():
    assert holds("min(foes where far > 5, far, default=9) == 9")
    assert holds("min(len(foes), 1) == 1 and max(1, 2, 3) == 3")


def test_a_step_stores_a_value_without_quotes():
    steps = "[{set: {kind: cat, ready: ja, skills: [Dodge]}}]"
    assert holds("kind == 'cat' and ready and skills == ['Dodge']", steps=steps)


def test_a_files_own_name_stays_its_own():
    assert holds("ready == ja", state="  ja: {type: bool, default: false}")
    assert holds("kind == cat", state="  cat: {type: enum, values: [dog, cat], default: dog}")


def test_a_name_that_a_later_box_sets_is_a_var():
    text = flow("kind == cat and not ja").replace("start: q", "start: first")
    text += "  first: {action: A, do: [{set: {cat: kind, ja: false}}], next: q}\n"
    assert load(text).start().outcome == "holds"


def test_braces_around_such_a_word_stay_as_typed():
    run = load(flow("ready", text="{ja} {Block} {yes or no}")).start()
    assert "{ja} {Block} {yes or no}" in cli("run", "flow.yaml").stdout
    assert run.outcome == "fails"


@pytest.mark.parametrize(
    ("condition", "advice"),
    [
        ("Blok in skills", "did you mean 'Block'?"),
        ("kind == orc", "'orc'"),
        ("len(Block) > 1", "put it in quotes: 'Block'"),
        ("min(foes.far, 1) > 0", "write `min(list + [1])`"),
        ("max(foes, fra) > 0", "did you mean 'far'?"),
        ("any(foes, far)", "is a number"),
    ],
)
def test_what_is_in_doubt_gets_one_error(condition, advice):
    (message,) = errors(condition)
    assert advice in message
