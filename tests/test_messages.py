"""The catalogue has every message that the source names, in every language, and no other."""

import ast
import re
from collections import Counter
from string import Formatter

import polib
import pytest
from helpers import ROOT

from trampel.engine.builtins import BUILTINS
from trampel.engine.messages import LANGUAGES, Joined, Message, Text, alternatives, language, translate

LAYERS = ["engine", "render", "app"]


def files(pattern):
    return [path for layer in LAYERS for path in sorted((ROOT / layer).rglob(pattern))]


def entries(lang):
    return [entry for path in files(f"locale/{lang}/*.po") for entry in polib.pofile(str(path))]


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def placeholders(entry):
    return {name for form in forms(entry) for _, name, _, _ in Formatter().parse(form) if name}


def uses():
    """Each place that makes a message, with its id and the names of its arguments."""
    for path in files("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Message":
                place = f"{path.relative_to(ROOT)}:{node.lineno}"
                yield place, getattr(node.args[0], "value", None), {keyword.arg for keyword in node.keywords}
    for path in files("*.html"):
        for call in re.finditer(r'\bMessage\("([\w-]+)"([^)]*)', path.read_text(encoding="utf-8")):
            yield path.name, call[1], set(re.findall(r"(\w+)=", call[2]))
    for path in [*files("editor/**/*.js"), *files("editor/*.html"), *files("publishing/editor/*.js")]:
        for call in re.finditer(r'"(editor-[\w-]+)"(, \{[^}]*)?', path.read_text(encoding="utf-8")):
            yield path.name, call[1], set(re.findall(r"[{,]\s*(\w+)", (call[2] or "")[1:]))


USES = list(uses())


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_message_is_worded_with_its_own_arguments(lang):
    catalogue = {entry.msgid: entry for entry in entries(lang)}
    assert [(place, id) for place, id, _ in USES if id not in catalogue] == []
    for place, id, arguments in USES:
        entry = catalogue[id]
        assert all(forms(entry)), id
        assert placeholders(entry) - {"count"} == arguments - {"count"}, (place, id)
        assert bool(entry.msgid_plural) == ("count" in arguments), (place, id)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_catalogue_has_each_id_once_and_none_unused(lang):
    counts = Counter(entry.msgid for entry in entries(lang))
    assert [id for id, count in counts.items() if count > 1] == []
    assert counts.keys() - {id for _, id, _ in USES} == set()


def test_no_finding_is_given_words_of_one_language():
    makers = {"Finding", "at", "add", "fail", "Fault", "BadValue", "require", "UsageError", "print"}
    sentences = []
    for path in files("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", None))
            if name in makers:
                texts = [
                    ast.unparse(part) for part in node.args if isinstance(part, ast.Constant | ast.JoinedStr)
                ]
                sentences += [text for text in texts if re.search(r"[a-z]{2} [a-z]{2,} [a-z]", text)]
    assert sentences == []


def test_the_usage_of_every_built_in_function_is_translated():
    plain = [function.name for function in BUILTINS if isinstance(function.usage, str)]
    assert plain == [], "make `usage` a Message, worded in engine/messages/locale/*/expressions.po"


def test_plurals_and_large_numbers_follow_the_language():
    assert translate(Message("list-above-max", name="X", count=1), "de") == "in X passt höchstens 1 Eintrag"
    assert translate(Message("list-above-max", name="X", count=2), "de") == "in X passen höchstens 2 Einträge"
    assert translate(Message("large-number", number=50_000), "de") == "50.000"
    assert translate(Message("large-number", number=50_000), "en") == "50,000"


def test_messages_nest_and_take_the_authors_texts():
    dog = Text({"de": "Hund", "en": "dog"})
    choices = alternatives([dog, "{x}", Message("error")])
    assert translate(choices, "de-at") == "Hund, {x} oder Fehler"
    assert translate(choices, "en") == "dog, {x} or error"
    assert translate(Joined((Message("warning"), "!"), ""), "fr") == "warning!"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("de_AT.UTF-8", "de-at"),
        ("de_DE@euro", "de-de"),
        ("German_Germany.1252", "de"),
        ("English_United States.1252", "en"),
        ("French_France", "en"),
        ("C.UTF-8", "en"),
        ("POSIX", "en"),
    ],
)
def test_the_language_of_a_locale(monkeypatch, name, code):
    monkeypatch.setenv("LC_ALL", name)
    assert language() == code
