"""The commands speak German and English, and add their advice on flags to the engine's findings."""

import re

import pytest
from click.testing import CliRunner
from helpers import PACKS, cli, cli_json, edit, write

import trampel
from trampel.cli import main
from trampel.cli.terminal.advice import with_advice
from trampel.cli.terminal.console import Console
from trampel.engine.api import Finding
from trampel.engine.messages import Message

ENGLISH = re.compile(r"(?<!-)\b(the|and|of|to|with|Usage|Options|Show|Error|Try|FILE|FLOW|default)\b")
GAP = """
    format: 1
    start: a
    state:
      n: {type: int, min: 1, max: 2}
    nodes:
      a: {question: {en: Big, de: Groß}, if: 6 // (n - 1) > 1, yes: b, no: c}
      b: {end: B}
      c: {end: C}
    """


@pytest.mark.parametrize("command", [[], *([name] for name in main.commands)], ids=str)
def test_help_follows_the_locale_and_lang_anywhere(command, monkeypatch):
    english = cli(*command, "--help").stdout
    german = cli(*command, "--help", "--lang", "de").stdout
    assert english.startswith("Usage: trampel ")
    assert german.startswith("Aufruf: trampel ")
    assert ENGLISH.findall(german) == []
    assert cli("--lang=de", *command, "-h").stdout == german
    monkeypatch.setenv("LC_ALL", "de_AT.UTF-8")
    assert cli(*command, "--help").stdout == german
    assert cli(*command, "--lang", "en", "--help").stdout == english
    assert cli(*command, "--lang", "fr", "--help").stdout == english


def test_lang_before_the_command_holds_for_it():
    assert cli("--lang", "de", "validate", "craps").stdout == "Keine Probleme.\n"
    assert cli("--lang", "de", "validate", "craps", "--lang", "en").stdout == "No problems.\n"


def test_no_command_shows_the_help_and_fails():
    result = cli()
    assert (result.exit_code, result.stderr) == (2, cli("--help").stdout)


def test_the_version():
    assert re.fullmatch(r"trampel, version \d\S+\n", cli("--version").stdout)


def test_a_shell_completes_commands_and_options():
    def completions(line):
        environment = {
            "_TRAMPEL_COMPLETE": "fish_complete",
            "COMP_WORDS": line,
            "COMP_CWORD": line.split()[-1],
        }
        return CliRunner().invoke(main, env=environment).stdout

    assert re.search(r"explore\s+Look for holes", completions("trampel ex"))
    assert re.search(r"--seed\s+Like --auto", completions("trampel run --see"))


@pytest.mark.parametrize(
    ("words", "english", "german"),
    [
        ("run", "Missing argument 'FLOW'.", "Die Angabe ABLAUF fehlt."),
        ("rum", "No such command 'rum'. Did you mean 'run'?", "Den Befehl 'rum' gibt es nicht. Meintest du"),
        ("list --jsn", "No such option '--jsn'. Did you mean '--json'?", "Die Option '--jsn' gibt es nicht."),
        ("--zzz", "No such option '--zzz'.", "Die Option '--zzz' gibt es nicht."),
        ("list a", "Got unexpected extra argument (a)", "Diese Angabe ist zu viel: a"),
        ("list a b", "Got unexpected extra arguments (a b)", "Diese Angaben sind zu viel: a b"),
        ("list --json=1", "does not take a value", "steht ohne Wert"),
        ("run craps --seed", "'--seed' requires an argument", "'--seed' braucht einen Wert"),
        ("run craps --seed x", "'x' is not a whole number", "'x' ist keine ganze Zahl"),
        ("run craps --set x", "write NAME=VALUE, not 'x'", "Schreibe NAME=WERT"),
        ("explore craps --workers 62", "the most is 61", "höchstens 61"),
        ("explore craps --workers 0", "the least is 1", "mindestens 1"),
        ("render craps --page a6", "not one of a3, a4, a5 or letter", "nimm a3, a4, a5 oder letter"),
        ("render craps --format png -o c.svg", "does not go with 'c.svg'", "passt nicht zu 'c.svg'"),
        ("render examples -o -", "there are 7 charts", "es sind aber 7 Karten"),
        ("odds craps --for rot", "--for goes with --best", "nur zusammen mit --best"),
        ("diff craps", "give a second flow", "Nenne einen zweiten Ablauf"),
    ],
)
def test_usage_errors(words, english, german):
    result = cli(*words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("Usage: trampel ")
    assert english in result.stderr
    result = cli("--lang", "de", *words.split())
    assert german in result.stderr
    assert ENGLISH.findall(result.stderr) == []


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        ("list", ["(Unterablauf)", "Beispiele: "]),
        ("init new", ["Bearbeite diese Dateien", "trampel validate new --lang de"]),
        ("init new --from armagedon", ["Fehler: es gibt kein mitgeliefertes Paket", "'armageddon'"]),
        ("test craps", ["Benutzte Pfeile: ", " bestanden, 0 fehlgeschlagen"]),
        ("test gap.yaml", ["Fehler: zu 'gap.yaml' gibt es keine Beispiele"]),
        ("odds craps", ["Chancen – ", "49,29 %"]),
        ("run craps --answers 6", ["Es fehlt eine Antwort:", "--answers 6,ANTWORT"]),
        ("run craps --seed 1", ["Startwert 1;"]),
        ("render craps -o c.txt", ["Fehler: an 'c.txt' ist kein Format zu erkennen"]),
        ("validate empty.yaml", ["Fehler: ", "1 Fehler, 0 Warnungen."]),
        (
            "explore gap.yaml",
            ["2 erlaubte Ausgangslagen von 2", "In 1 Ausgangslage.", "1 Lücke.", "2 geprüft"],
        ),
        ("diff craps craps", ["Beide sind gleich"]),
        (
            "diff gap.yaml other.yaml",
            ["Kasten „Groß“", "1 von 2 Ausgangslagen kann anders", "Das Ergebnis ist ein anderes:"],
        ),
    ],
)
def test_each_command_in_german(words, lines):
    write("empty.yaml", "")
    write("gap.yaml", GAP)
    write("other.yaml", GAP.replace("> 1", "> 9"))
    output = cli(*words.split(), "--lang", "de").output
    assert [line for line in lines if line not in output] == [], output


def test_json_changes_only_its_texts():
    english = cli_json("render", "craps", "-o", "c.txt")
    german = cli_json("render", "craps", "-o", "c.txt", "--lang", "de")
    assert "tell a format" in english["error"]["message"]
    assert "kein Format" in german["error"]["message"]
    assert german["findings"] == [english["findings"][0] | {"message": german["error"]["message"]}]


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ("validate empty.yaml", [0]),
        ("explore gap.yaml", ["holes", 0]),
        ("diff gap.yaml other.yaml --max-states 1", ["refusal"]),
        ("test new", ["examples", 0, "findings", 0]),
        ("run empty.yaml", ["error"]),
    ],
)
def test_every_finding_in_json_is_prepared_for_the_user(words, keys, monkeypatch):
    write("empty.yaml", "")
    write("gap.yaml", GAP)
    write("other.yaml", GAP.replace("> 1", "> 9"))
    cli("init", "new")
    edit("new/bridge.yaml", "load > most_load", "load > 7")
    monkeypatch.setattr(
        "trampel.cli.terminal.console.with_advice", lambda found: Finding(found.id, Message("warning"))
    )
    part = cli_json(*words.split(), "--lang", "de")
    for key in keys:
        part = part[key]
    assert part["message"] == "Warnung"


@pytest.mark.slow
def test_list_gives_the_title_that_a_run_has():
    for lang in ("de", "en", "fr"):
        titles = {flow["name"]: flow["title"] for flow in cli_json("list", "--lang", lang)}
        assert titles["elefant-trampeln"] == trampel.load("elefant-trampeln", lang=lang).title


def test_only_the_severity_is_coloured_whatever_the_file_is_called():
    write("error: x.yaml", "format: 1\nstart: a\nnodes:\n  a: {ende: x}\n")
    printed = CliRunner().invoke(main, ["validate", "error: x.yaml"], color=True).stdout
    assert re.match(r"error: x\.yaml:\d+:\d+: \x1b\[31m\x1b\[1merror: \x1b\[0m", printed)


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize(
    ("id", "advised"),
    [
        ("too-many-positions", ["--answers", "--max-states"]),
        ("too-many-states", ["--bounds", "--max-states"]),
        ("needs-a-person-no-condition", ["--answers"]),
        ("needs-a-person-by-setting", ["--set", "--answers"]),
        ("reached-by-answers", ["--answers 6,4"]),
        ("stalling-picks", ["--best"]),
        ("stalling-run", ["--best"]),
        ("file-of-no-kind", ["--flow"]),
        ("no-rule-files", ["trampel init"]),
        ("file-is-game-not-flow", ["--game"]),
    ],
)
def test_advice_on_flags(id, advised, lang):
    finding = Finding("limit", Message(id, answers="6,4"), "a.yaml", 1, 2)
    prepared = Console(lang).for_user(finding)
    original, advice = prepared.content.parts
    assert (original, prepared.place(), prepared.lang) == (finding.content, "a.yaml:1:2: ", lang)
    assert [flag for flag in advised if flag not in Console(lang).words(advice)] == []
    assert with_advice(prepared) == prepared


def test_other_findings_get_no_advice():
    for content in ("too-many-states", Message("error")):
        assert with_advice(Finding("limit", content)).content == content


def test_the_advice_is_printed_and_in_json():
    assert "no flows here; `trampel init DIR`" in cli("render", ".").stderr
    assert "`trampel init ORDNER`" in cli_json("render", ".", "--lang", "de")["error"]["message"]


def test_a_game_file_in_place_of_a_flow():
    game = PACKS / "armageddon" / "armageddon.yaml"
    assert "--game does that" in cli("run", game).stderr
    assert "das geht mit --game" in cli("run", game, "--lang", "de").stderr
    with pytest.raises(trampel.InputError) as raised:
        trampel.load(game)
    assert "--game" not in str(raised.value)


def test_the_starter_is_german_for_a_german():
    cli("init", "neu", "--lang", "de")
    assert cli("validate", "--strict", "neu").exit_code == cli("test", "neu").exit_code == 0
    assert "Last: 4 → 2" in cli("run", "neu/bridge.yaml", "neu/state.yaml", "--answers", "5").stdout
