"""The commands."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from helpers import PACKS, ROOT, TRAMPEL, at_a_terminal, cli, cli_json, edit, write
from referencing import Registry, Resource

WALL = ROOT / "tests/support/wall.yaml"
ELEPHANT = ["elefant-trampeln", "elefant-gegen-krieger"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal or signals")


def test_a_waiting_run_says_how_to_go_on():
    result = cli("run", *ELEPHANT, "--set", "dice=2W6", "--answers", "blau-archer-1")
    assert result.exit_code == 3
    assert "blau: Roll 2d6 for archer 1 (blau) (2–12)" in result.stdout
    command = shlex.split(re.search(r"^  trampel (run .*)", result.stdout, re.M)[1].replace("ANSWER", "3,4"))
    assert cli_json(*command)["removed"] == ["blau-archer-1", "blau-warrior-1"]


def test_auto_prints_a_seed_that_repeats_it_and_answers_replay_it():
    first = cli("run", *ELEPHANT, "--auto")
    seed = re.search(r"--seed (\d+)", first.stdout)[1]
    assert (first.exit_code, cli("run", *ELEPHANT, "--seed", seed).stdout) == (0, first.stdout)
    result = cli_json("run", *ELEPHANT, "--seed", seed)
    assert cli_json("run", *ELEPHANT, "--answers", ",".join(result["answers"])) == result


def test_settings_from_a_file_and_an_option():
    write("club.yaml", "Kapazität: 9\n")
    assert cli_json("run", *ELEPHANT, "--settings", "club.yaml")["outcome"] == "not_needed"
    assert cli_json("run", *ELEPHANT, "--settings", "club.yaml", "--set", "capacity=4")["status"] == "waiting"
    assert "did you mean 'capacity'" in cli("run", *ELEPHANT, "--set", "capasity=5").stderr


def test_the_language_is_the_locales_and_ids_stay(monkeypatch):
    english = cli_json("run", *ELEPHANT, "--seed", 1)
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    german = cli_json("run", *ELEPHANT, "--seed", 1)
    assert german["steps"][3]["text"] == "Überbesetzung?"
    assert all(german[key] == english[key] for key in ("outcome", "path", "removed", "state", "answers"))


def test_a_state_from_standard_input():
    assert cli("run", WALL, "-", input="guards: [{kind: Dog}]").exit_code == 0
    result = cli("run", WALL, "-", input="tries: 4")
    assert (result.exit_code, result.stderr[:20]) == (1, "<stdin>:1:8: error: ")


def test_a_failure_shows_the_trace_and_the_place():
    edit(write("wall.yaml", WALL.read_bytes()), "min(height + total, 30)", "height + 20 * total")
    result = cli("run", "wall.yaml", "--answers", 2)
    assert (result.exit_code, "Roll: 2" in result.stdout) == (1, True)
    assert result.stderr.startswith("wall.yaml:30:19: error: at the node 'climb': `height` would become 40")
    failure = cli_json("run", "wall.yaml", "--answers", 2)
    assert (failure["error"]["id"], failure["error"]["line"], len(failure["steps"])) == (
        "out-of-range",
        30,
        3,
    )
    assert cli_json("run", "craps", "--answers", "7,7")["steps"][-1]["answer"] == "win"


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("run", 2),
        ("run craps --set x", 2),
        ("odds craps --for rot", 2),
        ("diff craps", 2),
        ("render armageddon -o all.svg", 2),
        ("render craps --page a4 -o c.svg", 2),
        ("run nowhere.yaml", 1),
        ("run craps --answers 19", 1),
        ("run elefant-trampeln", 1),
        ("run craps --diagram c.txt", 1),
        ("render craps -o c.txt", 1),
        ("validate", 1),
        ("test", 1),
        ("init x --from nowhere", 1),
        ("explore craps --bounds none", 1),
        ("serve .", 1),
        ("explore craps", 0),
        ("diff craps craps", 0),
    ],
)
def test_exit_codes(words, code):
    assert cli(*words.split()).exit_code == code
    assert list(Path().iterdir()) == []


def test_warnings_fail_only_under_strict():
    edit(write("wall.yaml", WALL.read_bytes()), "Roll and climb", "Roll card #3")
    assert [cli("validate", *flag).exit_code for flag in ([], ["--strict"])] == [0, 1]
    assert "cut-comment" in cli("run", "wall.yaml").stderr


def test_a_state_is_validated_under_the_clubs_settings_and_in_its_language():
    write(
        "s.yaml",
        "player: rot\nfigures: [{kind: elephant, owner: rot, moving: yes}, {kind: ram, owner: b, count: 5}]",
    )
    assert "schon vor dem Zug überbesetzt" in cli("validate", "s.yaml", "--lang", "de").stdout
    assert cli("validate", "s.yaml", "--set", "capacity=5").exit_code == 0


def test_a_copy_and_its_original_are_never_confused():
    cli("init", ".", "--from", "armageddon")
    result = cli("run", *ELEPHANT)
    assert result.exit_code == 1
    assert "./elefant-trampeln.yaml" in result.stderr
    assert str(Path("armageddon", "elefant-trampeln.yaml")) in result.stderr


def test_list_names_what_runs():
    flows = cli_json("list")
    assert {"elefant-trampeln", "quadriga-trampeln", "quadriga-rollen", "craps", "risk"} <= {
        flow["name"] for flow in flows
    }
    pairs = [(flow["name"], example) for flow in flows for example in flow["examples"]]
    assert {example for _, example in pairs} == {path.stem for path in PACKS.glob("*/states/*")}
    assert all(cli("run", *pair, "--seed", 1).exit_code == 0 for pair in pairs)


def test_nothing_is_overwritten(monkeypatch):
    write("wall.svg", WALL.read_bytes())
    for words in (
        ["render", "wall.svg", "-o", "wall.svg"],
        ["render", "wall.svg"],
        ["run", "wall.svg", "--diagram", "./wall.svg"],
    ):
        assert cli_json(*words)["error"]["id"] == "would-overwrite"
    write("old.pdf", b"old")
    monkeypatch.setitem(sys.modules, "typst", None)
    assert cli("render", "craps", "-o", "old.pdf").exit_code == 1
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {
        "wall.svg": WALL.read_bytes(),
        "old.pdf": b"old",
    }


def test_a_folder_renders_all_its_charts():
    assert cli_json("render", "examples", "-o", "a b/ü")["files"] == [
        str(Path("a b/ü", f"{name}.svg"))
        for name in (
            "craps",
            "marsh-troll",
            "omen-cards",
            "rally",
            "risk",
            "river-assault",
            "volley-of-arrows",
        )
    ]


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--from", "armageddon"], ["--from", "examples"]])
def test_init_writes_a_pack_that_passes_and_that_an_editor_accepts(options):
    assert [
        cli(*words).exit_code
        for words in (["init", "new", *options], ["validate", "--strict", "new"], ["test", "new"])
    ] == [0, 0, 0]
    schemas = {path.name: json.loads(path.read_text("utf-8")) for path in Path("new/.schemas").iterdir()}
    registry = Registry().with_resources(
        (name, Resource.from_contents(schema)) for name, schema in schemas.items()
    )

    class Editor(yaml.SafeLoader):
        """Editors read YAML 1.2, in which only true and false are flags."""

    Editor.add_constructor(
        "tag:yaml.org,2002:bool", lambda _, node: {"true": True, "false": False}.get(node.value, node.value)
    )
    for path in Path("new").rglob("*.yaml"):
        text = path.read_text("utf-8")
        schema = path.parent / re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]
        jsonschema.validate(yaml.load(text, Editor), json.loads(schema.read_text("utf-8")), registry=registry)


def test_init_never_overwrites():
    write("new/state.yaml", b"mine")
    assert cli("init", "new").exit_code == 1
    assert [(path.name, path.read_bytes()) for path in Path("new").iterdir()] == [("state.yaml", b"mine")]


def test_a_failed_example_shows_the_difference_and_the_edges_never_taken():
    cli("init", ".")
    edit("bridge.yaml", "load > most_load", "load > 7")
    edit("bridge.yaml", "load // 2", "load // 4")
    result = cli("test", "bridge.yaml")
    assert result.exit_code == 1
    for line in (
        "bridge.examples.yaml:8:14: error: `outcome` should be turn_back, but is across",
        "`path` should be [1], but is [1, 2]",
        "`load` should be 2, but is 1",
        "bridge: heavy ─yes→ turn_back",
        "3 passed, 2 failed",
    ):
        assert line in result.stdout


def test_markup_stays_text():
    write("flow.yaml", "format: 1\nstart: a\nnodes:\n  a: {end: '[bold]x[/] {0} %s'}\n")
    assert all("[bold]x[/] {0} %s" in cli(command, "flow.yaml").stdout for command in ("run", "odds"))


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_output_is_utf_8_under_any_locale(encoding):
    command = [*TRAMPEL, "run", *ELEPHANT, "--seed", "1", "--lang", "de"]
    text, data = (
        subprocess.check_output(command + more, env=os.environ | {"PYTHONIOENCODING": encoding})
        for more in ([], ["--json"])
    )
    assert "3–11 → Die Figur fällt" in text.decode()
    assert json.loads(data)["steps"][3]["text"] == "Überbesetzung?"


@pytest.mark.slow
@posix
def test_a_closed_pipe():
    process = subprocess.Popen([*TRAMPEL, "odds", *ELEPHANT], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    assert process.stderr.read() == b""


@pytest.mark.slow
def test_the_terminal_asks_again_undoes_and_rolls():
    done = at_a_terminal(ELEPHANT, "9\narcher\n19\n3\nu\n17\n")
    for part in (
        "» blau: Which figure is trampled?",
        "Choose from 1, 2, 3, 4.",
        "from 3 to 18",
        "Taken back: 3",
        "10b. Did an elephant panic? Yes",
    ):
        assert part in done.stdout
    assert done.returncode == 0
    assert re.search(r"Roll: \d+", at_a_terminal(["craps"], "\n\x04").stdout)
    assert at_a_terminal(["elefant-trampeln", "--ask"], "n\nnein\n4c\n\x04").returncode == 3


@pytest.mark.slow
@posix
def test_ctrl_c_leaves_no_process_behind():
    command = [*TRAMPEL, "explore", "quadriga-trampeln", "--workers", "2"]
    process = subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert "tried" in process.stderr.readline()
    os.killpg(process.pid, signal.SIGINT)
    # Every worker holds this pipe, so it ends only when the last of them has gone.
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130


def test_help_does_not_load_the_engine():
    code = (
        "import sys, trampel.cli; "
        "print([m for m in ('trampel.engine.api', 'yaml', 'rich') if m in sys.modules])"
    )
    assert subprocess.check_output([TRAMPEL[0], "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize("words", [["run", "--seed", 1], ["odds"]])
def test_assumptions_take_three_lines_unless_all_are_asked_for(words):
    command = [*words, "elefant-trampeln", "elefant-gegen-krieger"]
    brief = cli(*command).stdout.partition("This rests on")[2].partition("Seed")[0]
    assert len(brief.strip().splitlines()) == 3
    assert "Combat = by roll and Gutpunkte" in brief
    assert "assumed, combat=formula" in cli(*command, "--assumptions").stdout
