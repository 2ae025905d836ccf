"""Slips in YAML are reported where they were made, with libyaml and without."""

import errno
import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from helpers import PACKS, marked

from trampel.engine.errors import FindingLog, InputError
from trampel.engine.messages import cause_of, translate
from trampel.engine.reading.decoding import decode, read_source
from trampel.engine.reading.parsing.parser import parse
from trampel.engine.reading.tree import plain, walk

BUNDLED = {path.name: path.read_text(encoding="utf-8") for path in sorted(PACKS.rglob("*.yaml"))}


@pytest.fixture(params=["as installed", "without libyaml"])
def either_parser(request, monkeypatch):
    if request.param == "without libyaml":
        monkeypatch.setattr(yaml, "__with_libyaml__", False)


def read(text):
    report = FindingLog()
    tree = parse(decode(text.encode(), "file.yaml"), report)
    return tree, report.findings


def closers(text):
    """For each quote, bracket and brace of YAML's own: where it closes, and the line where it opens."""
    open_lines = []
    for token in yaml.scan(text):
        if isinstance(token, yaml.FlowMappingStartToken | yaml.FlowSequenceStartToken):
            open_lines.append(token.start_mark.line + 1)
        elif isinstance(token, yaml.FlowMappingEndToken | yaml.FlowSequenceEndToken):
            yield token.start_mark.index, open_lines.pop()
        elif isinstance(token, yaml.ScalarToken) and token.style in ("'", '"'):
            yield token.end_mark.index - 1, token.start_mark.line + 1


def assert_each_is_missed_on_its_line(text, places):
    for index, line in places:
        _, findings = read(text[:index] + text[index + 1 :])
        words = "never closed" if text[index] in "'\"" else "bracket is not closed"
        assert [(f.line, words in f.message) for f in findings] == [(line, True)], text[
            index - 60 : index + 1
        ]


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED)
def test_each_closing_sign_of_the_bundled_files(name):
    # The pure scanner, which finds the places, would stop at a question mark in braces.
    places = list(closers(BUNDLED[name].replace("?", "x")))
    assert_each_is_missed_on_its_line(BUNDLED[name], places)


@pytest.mark.usefixtures("either_parser")
def test_each_closing_sign_of_a_json_file():
    data = {"title": {"de": "Tor", "en": "Gate"}, "figures": [{"id": "a", "tags": ["x", "y"]}, {"id": "b"}]}
    text = json.dumps(data, indent=2)
    assert_each_is_missed_on_its_line(text, closers(text))


@pytest.mark.usefixtures("either_parser")
@pytest.mark.parametrize(
    "text",
    [
        'a: §"2\nb: x\nc: "3"\n',
        "a: §'2\nb: x\nc: it's\n",
        'a: §"2\nb: 12"\n',
        "a: §'2\n# the players'\nb: x\n",
        'a: §"2\nb: C:\\games\n',
        'a:\n  - §"x\n  - y"\n',
        '- a: §"x\n  b: y"\n',
        'a: §"long\n  text\nb: "x"\n',
        'a: {de: §"Halt, en: "Stop"}\n',
        'a: {de: §"Halt, en: Stop}\nb: "x"\n',
        "a: {de: Halt, en: §'Stop}\n",
        'a: 1\n§"b: 2\nc: "x"\n',
    ],
)
def test_an_open_quote_is_reported_where_it_opens(text):
    text, line, column = marked(text)
    _, findings = read(text)
    assert [(f.line, f.column, "never closed" in f.message) for f in findings] == [(line, column, True)]


@pytest.mark.usefixtures("either_parser")
@pytest.mark.parametrize(
    ("text", "data"),
    [
        ('a: "one\n  note: two"\n', {"a": "one note: two"}),
        ('a:\n  "one\n  note: two" # fine\n', {"a": "one note: two"}),
        ("a: 'one\ntwo'\n", {"a": "one two"}),
        ("{question: Feind nah?}", {"question": "Feind nah?"}),
        ("a: [Wer? Wo?, b ?]", {"a": ["Wer? Wo?", "b ?"]}),
        ("a:\tone\ttwo\t# note\nb: >-\t# note\n  x\ty\n", {"a": "one\ttwo", "b": "x\ty"}),
        ('{\n\t"a":\t[1,\t2]\n}', {"a": ["1", "2"]}),
    ],
)
def test_what_is_meant_is_read(text, data):
    tree, findings = read(text)
    assert (plain(tree), findings) == (data, [])


@pytest.mark.usefixtures("either_parser")
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('a: "\\UFFFFFFFF"', "in doppelten Anführungszeichen"),
        ('a: "\\ud800"', "in doppelten Anführungszeichen"),
        ('- "C:\\Users"', "in doppelten Anführungszeichen"),
        ("-\ta", "Tabulator"),
        ("- > 3", "in der nächsten Zeile"),
        ("- @home", "kann diese Stelle nicht lesen"),
    ],
)
def test_the_parsers_own_errors_speak_german(text, words):
    _, (finding,) = read(text)
    assert words in finding.in_language("de").message


def with_a_slip(seed):
    rng = random.Random(seed)
    lines = rng.choice(list(BUNDLED.values())).splitlines()
    text = "\n".join(lines[: rng.randrange(5, 60)])
    place = rng.randrange(len(text))
    return text[:place] + rng.choice(["", *"?:,'\"[]{}#-|>&*!\\\t\n "]) + text[place + rng.randrange(2) :]


def all_that_is_read(text):
    tree, findings = read(text)
    places = [] if tree is None else [value.span[1:] for value in walk(tree)]
    return plain(tree), places, [str(finding) for finding in findings]


@pytest.mark.skipif(not yaml.__with_libyaml__, reason="needs libyaml to compare with")
def test_both_parsers_give_the_same_trees_and_findings(monkeypatch):
    texts = [*BUNDLED.values(), *map(with_a_slip, range(300))]
    expected = [all_that_is_read(text) for text in texts]
    monkeypatch.setattr(yaml, "__with_libyaml__", False)
    for text, with_libyaml in zip(texts, expected, strict=True):
        assert all_that_is_read(text) == with_libyaml


def test_a_file_is_read_where_libyaml_is_not_installed():
    program = (
        "import sys; sys.modules['yaml._yaml'] = None; import yaml;"
        "from trampel.engine.api import read_data;"
        "print(yaml.__with_libyaml__, read_data(b'{a: nah?}', 'a.yaml')['a'])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["False", "nah?"]


@pytest.mark.parametrize(
    ("name", "words"), [("missing.yaml", "gibt es nicht"), ("a\0b", "nicht erlaubt"), (".", "ein Ordner")]
)
def test_a_file_that_cannot_be_read_speaks_german(name, words):
    with pytest.raises(InputError) as caught:
        read_source(Path(name))
    assert words in caught.value.findings[0].in_language("de").message


def test_a_rare_system_error_is_quoted_in_a_german_sentence():
    cause = cause_of(OSError(errno.EBUSY, "Device busy"))
    assert translate(cause, "de") == "das Betriebssystem lehnt es ab (es meldet: Device busy)"
