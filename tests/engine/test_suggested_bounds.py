"""The bounds that an error suggests work when they are pasted into the file."""

import re

import pytest
from helpers import load

import trampel

PLAIN = [
    "{type: int}",
    "{type: int, min: 3}",
    "{type: int, max: -2}",
    "{type: int, default: 7}",
    "{type: int, optional: true}",
    "{type: text}",
    "{type: dice}",
    "{type: list, of: bool}",
    "{type: list, of: player, min: 2}",
    "{type: list, of: text, max: 2}",
    "{type: list, of: dice, default: [2d6+1]}",
    "{type: list, of: {type: int, min: 1, max: 100}, max: 9}",
    "{type: list, of: {type: enum, values: ['no', '1']}}",
]
RECORDS = [
    *(f"{{type: list, max: 2, fields: {{f: {field}}}}}" for field in PLAIN),
    "{type: list, fields: {f: {type: bool}, g: {type: player}}}",
    "{type: list, min: 3, fields: {f: {type: bool}}}",
    "{type: list, max: 1, fields: {f: {type: int}}, default: [{f: 1}]}",
    "{type: list, max: 2, fields: {f: {type: ref, to: x, optional: true}}}",
    "{type: list, max: 2, fields: {f: {type: ref, to: x}}}",
]


def flow(declaration, bounds=""):
    return f"""\
format: 1
state:
  x: {declaration}
  y: {{type: int}}
start: q
nodes:
  q: {{question: Q, if: "y > 0 or x == x", yes: e, no: e}}
  e: {{end: E}}
{bounds}
"""


def suggested(text, lang="en"):
    with pytest.raises(trampel.InputError) as caught:
        load(text, lang=lang).explore()
    assert caught.value.id == "unbounded"
    return re.findall(r"`([^`]*)`", caught.value.findings[0].message)[-1]


@pytest.mark.parametrize("declaration", PLAIN + RECORDS)
def test_one_line_bounds_all_that_is_unbounded(declaration):
    line = suggested(flow(declaration))
    exploration = load(flow(declaration, line)).explore()
    assert exploration.states == exploration.candidates > 0


def test_the_line_is_the_same_in_german():
    line = "bounds: {main: {x: [{up_to: 2, any_of: [{f: [a]}]}], y: [0]}}"
    assert suggested(flow("{type: list, fields: {f: {type: text}}}"), "de") == line


@pytest.mark.parametrize("declaration", ["{type: int, min: 3}", "{type: list, fields: {f: {type: dice}}}"])
def test_bounds_that_exist_get_one_more_entry(declaration):
    bounds = "bounds:\n  few:\n    y: [1]\n    "
    assert load(flow(declaration, bounds + suggested(flow(declaration, bounds)))).explore().states


@pytest.mark.parametrize("field", ["{type: int, min: 3}", "{type: list, of: text, max: 1}"])
def test_a_group_that_exists_gets_one_more_field(field):
    declaration = f"{{type: list, fields: {{f: {field}}}}}"
    bounds = "bounds: {few: {y: [1], x: [{up_to: 1, any_of: [{§}]}]}}"
    entry = suggested(flow(declaration, bounds.replace("§", "")))
    assert load(flow(declaration, bounds.replace("§", entry))).explore().states == 2


def test_no_bounds_are_suggested_where_none_can_work():
    assert (
        suggested(flow("{type: list, min: 1, max: 2, fields: {f: {type: ref, to: x}}}")) == "optional: true"
    )
