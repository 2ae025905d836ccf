"""An editor that checks a file against the schemas objects to nothing that `validate` accepts."""

import json
import re
from pathlib import Path
from typing import get_args

import jsonschema
import polib
import pytest
import yaml
from helpers import PACKS, cli, write
from referencing import Registry, Resource

import trampel
from trampel.engine.messages import LANGUAGES
from trampel.engine.model.steps import StepKey
from trampel.engine.reading.schema.explanations import purpose_of
from trampel.engine.reading.tree import Map
from trampel.engine.spelling import _FLAGS
from trampel.schemas import FOLDER, KINDS, schema

REGISTRY = Registry().with_resource("flow.schema.json", Resource.from_contents(schema("flow")))


class Editor(yaml.SafeLoader):
    """Types plain words by YAML 1.2's core schema, as yaml-language-server does."""

    def resolve(self, kind, value, implicit):
        if kind is yaml.ScalarNode and implicit[0]:
            return "plain"
        return super().resolve(kind, value, implicit)


def typed(_, node):
    word = node.value
    if re.fullmatch(r"~|null|Null|NULL|", word):
        return None
    if re.fullmatch(r"true|True|TRUE|false|False|FALSE", word):
        return word.lower() == "true"
    if re.fullmatch(r"[-+]?[0-9]+", word):
        return int(word)
    if re.fullmatch(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?", word):
        return float(word)
    return word


def with_keys_as_typed(loader, node):
    return {key.value: loader.construct_object(value, deep=True) for key, value in node.value}


Editor.add_constructor("plain", typed)
Editor.add_constructor("tag:yaml.org,2002:map", with_keys_as_typed)


def objections(text, kind="flow"):
    validator = jsonschema.Draft7Validator(schema(kind), registry=REGISTRY)
    return [error.json_path for error in validator.iter_errors(yaml.load(text, Editor))]


def errors(text, name="flow.yaml"):
    return [finding for finding in trampel.validate(write(name, text)) if finding.severity == "error"]


def flow(flag="true", number="10", text="Go", branch="yes", most="1"):
    return f"""\
format: "1"
title: {text}
state:
  n:
    type: int
    min: -9
    max: {number}
    label:
      en: {text}
  m:
    type: int
    optional: {flag}
  men: {{type: list, fields: {{tall: {{type: bool}}}}}}
outcomes:
  done:
    gap: {flag}
bounds:
  few:
    m: [1]
    men: [{{up_to: {most}, any_of: [{{tall: [true]}}]}}]
start: a
nodes:
  a:
    question: {text}
    number: {text}
    turn_over: {flag}
    quiet: {flag}
    {branch}: done
    no: done
  done: {{end: Done}}
"""


FLAGS = [*_FLAGS, "Ja", "NEIN", "TRUE", "oFF", '"true"', "' yes '", '"1"']
NUMBERS = ['"10"', "010", "+3", "4.0", "'4.0'", "−3", '" 7 "']
TEXTS = ["null", "~", "true", "no", "4.10", "1e3", "2024-02-30", "2:1"]
ACCEPTED = [
    *({"flag": flag} for flag in FLAGS),
    *({"number": number} for number in NUMBERS),
    *({"text": text} for text in TEXTS),
    *({"branch": branch} for branch in ["Yes", "JA", "jA", "yES"]),
    {"most": '"2"'},
]


@pytest.mark.parametrize("spelling", ACCEPTED, ids=str)
def test_what_validate_accepts_is_clean_in_an_editor(spelling):
    assert errors(flow(**spelling)) == []
    assert objections(flow(**spelling)) == []


@pytest.mark.parametrize(
    ("spelling", "message"),
    [
        ({"flag": "perhaps"}, "`optional` takes true or false, not 'perhaps'"),
        ({"flag": "2"}, "`optional` takes true or false, not '2'"),
        ({"flag": ""}, "`optional` is empty; fill it in, or delete the line"),
        ({"number": "ten"}, "`max` takes a whole number, not 'ten'"),
        ({"number": "1.5"}, "`max` takes a whole number, not '1.5'"),
        ({"number": "true"}, "`max` takes a whole number, not 'true'"),
        ({"most": "-1"}, "`up_to` must be at least 0"),
        ({"branch": "oui"}, "the key 'oui' does not belong here"),
    ],
    ids=str,
)
def test_both_refuse_what_is_wrong(spelling, message):
    assert any(finding.message.startswith(message) for finding in errors(flow(**spelling)))
    assert objections(flow(**spelling))


def test_validate_tells_an_empty_text_from_the_word_null():
    assert errors(flow(text=""))[0].message == "`title` is empty; fill it in, or delete the line"


def test_game_files_and_examples_take_the_same_spellings():
    game = "format: '1'\nsettings:\n  n: {type: int, max: '9', default: 1, status: printed, prominent: ja}\n"
    assert errors(game, "game.yaml") == []
    assert objections(game, "game") == []
    write("flow.yaml", flow())
    write("12.yaml", "n: 1\nmen: []\n")
    examples = "format: '1'\nexamples:\n  - {name: null, state: 12, expect: {outcome: done}}\n"
    assert errors(examples, "flow.examples.yaml") == []
    assert objections(examples, "examples") == []


@pytest.mark.parametrize("path", sorted(PACKS.rglob("*.yaml")), ids=lambda path: path.name)
def test_the_bundled_files_are_clean_in_an_editor(path):
    text = path.read_text(encoding="utf-8")
    assert objections(text, re.search(r"(\w+)\.schema\.json", text)[1]) == []


def parts(value):
    if isinstance(value, dict):
        yield value
        for inner in value.values():
            yield from parts(inner)
    elif isinstance(value, list):
        for inner in value:
            yield from parts(inner)


@pytest.mark.parametrize("kind", KINDS)
def test_no_part_of_a_schema_takes_only_one_of_yamls_spellings(kind):
    jsonschema.Draft7Validator.check_schema(schema(kind))
    for part in parts(schema(kind)):
        types = part.get("type")
        assert types not in ("string", "integer", "number", "boolean"), part
        if isinstance(types, list) and "string" in types and not {"pattern", "allOf"} & part.keys():
            assert {"number", "boolean", "null"} <= set(types), part


def test_every_required_key_has_a_purpose_in_the_catalogue():
    mappings = [part for kind in KINDS for part in parts(schema(kind)) if "properties" in part]
    required = {key for part in mappings for key in part.get("required", ())}
    assert len({purpose_of(key, Map(span=None)) for key in required}) == len(required) > 10


def test_a_missing_key_is_explained_in_german():
    (finding,) = errors("format: 1\nstart: a\nnodes:\n  a: {action: A, next: {ruling: r}}\n")[:1]
    assert finding.in_language("de").message == "hier fehlt `to`. Es nennt den nächsten Kasten."


def test_the_schema_knows_every_step():
    definitions = schema("flow")["definitions"]
    branches = json.dumps(definitions["step"])
    assert [key for key in get_args(StepKey) if f'"required": ["{key}"]' not in branches] == []
    of_no_kind = definitions["step"]
    while "else" in of_no_kind:
        of_no_kind = of_no_kind["else"]
    assert set(get_args(StepKey)) <= of_no_kind["properties"].keys()


def shown_texts(lang):
    found = [part for kind in KINDS for part in parts(schema(kind, lang))]
    texts = [part.get(key) for part in found for key in ("title", "description", "patternErrorMessage")]
    return {text for text in texts if isinstance(text, str)}


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_every_text_that_an_editor_shows_is_translated(lang):
    entries = polib.pofile(str(FOLDER / f"{lang}.po"), encoding="utf-8").translated_entries()
    assert sorted(entry.msgid for entry in entries) == sorted(shown_texts("en"))
    assert shown_texts(lang) == {entry.msgstr for entry in entries}


def test_a_new_project_has_schemas_in_its_language_that_complete_each_key_with_its_colon():
    cli("init", "regeln", "--lang", "de")
    written = {kind: json.loads(Path(f"regeln/.schemas/{kind}.schema.json").read_bytes()) for kind in KINDS}
    assert written["flow"]["definitions"]["question"]["properties"]["yes"]["description"] == "Wohin Ja führt."
    keys = [key for part in parts(written) for key in part.get("properties", {}).items()]
    # yaml-language-server leaves the colon out unless a key's own schema has one of these.
    assert [name for name, key in keys if key.keys().isdisjoint({"type", "enum", "anyOf"})] == []


def test_a_value_that_is_left_out_is_refused_though_the_same_box_was_valid_with_quotes():
    text = "format: 1\nstart: a\nnodes:\n  a: {{end: Done, note: {}}}\n"
    assert trampel.validate(write("quoted.yaml", text.format('""'))) == []
    assert [finding.id for finding in trampel.validate(write("bare.yaml", text.format("")))] == ["bad-value"]
