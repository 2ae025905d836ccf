"""The commands on machines with full disks, closed streams, other shells and many cores."""

import errno
import json
import os
import shlex
import socket
import subprocess
import sys
from io import StringIO
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock
from xml.etree import ElementTree

import pytest
from helpers import TRAMPEL, cli, write

from trampel import Flow
from trampel.cli.commands import diff
from trampel.cli.terminal import search, streams
from trampel.cli.terminal.shell import command_line, shell_of

posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
has_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")

EVERY_COMMAND = [
    "--help",
    "--version",
    "list",
    "run craps --seed 1",
    "run nowhere --json",
    "validate craps",
    "render craps",
    "render craps -o -",
    "test craps",
    "init new",
    "odds craps --json",
    "explore craps --json",
    "diff craps craps",
    "serve examples --port 0",
]


def in_shell(words, before=""):
    command = f"unset PYTHONUNBUFFERED; {before} exec {shlex.join(TRAMPEL)} {words}"
    return subprocess.run(["sh", "-c", command], capture_output=True, text=True, timeout=120, check=False)


def everything_here():
    return sorted(path.as_posix() for path in Path().rglob("*"))


@pytest.mark.slow
@has_full_device
@pytest.mark.parametrize("words", EVERY_COMMAND)
def test_a_full_standard_output(words):
    done = in_shell(f"{words} >/dev/full")
    problems = [line for line in done.stderr.splitlines() if not line.endswith(" tried")]
    assert problems == ["error: cannot write to standard output: no space is left on the device [system]"]
    assert done.returncode == 1


@pytest.mark.slow
@posix
@pytest.mark.parametrize("words", ["--help", "run craps --seed 1", "run nowhere --json", "render craps -o -"])
def test_a_closed_standard_output(words):
    done = in_shell(f"{words} --lang de >&-")
    assert done.stderr == "Fehler: die Ausgabe lässt sich nicht schreiben: sie ist geschlossen [system]\n"
    assert done.returncode == 1


@pytest.mark.slow
@posix
@pytest.mark.parametrize("words", ["run risk - <&-", "odds risk - <&-", "run risk - 0>/dev/null"])
def test_a_state_from_a_closed_standard_input(words):
    done = in_shell(words)
    assert done.stderr == "error: cannot read the state from standard input: it is closed [unreadable]\n"
    assert done.returncode == 1


@pytest.mark.slow
@posix
def test_a_run_with_closed_standard_input_waits():
    done = in_shell("run craps <&-")
    assert (done.returncode, done.stderr) == (3, "")


@pytest.mark.slow
@has_full_device
@pytest.mark.parametrize("streams", ["2>/dev/full", "<&- 2>&-"])
def test_workers_and_results_do_without_the_other_streams(streams):
    write(
        "many.yaml",
        "format: 1\nstart: a\nstate:\n  n: {type: int, min: 1, max: 50}\n  m: {type: int, min: 1, max: 50}\n"
        "nodes:\n  a: {question: A, if: n > m, yes: b, no: b}\n  b: {end: B}\n",
    )
    done = in_shell(f"explore many.yaml --workers 2 --json {streams}")
    assert (done.returncode, json.loads(done.stdout)["states"]) == (0, 2500)
    done = in_shell(f"run {streams}")
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.slow
@posix
@pytest.mark.parametrize("words", ["init a/b", "init a/b --from armageddon", "render examples -o a/b"])
def test_a_failed_write_leaves_nothing_behind(words):
    # Under this limit, Python would leave its own caches cut short.
    done = in_shell(words, before="ulimit -f 1; export PYTHONDONTWRITEBYTECODE=1;")
    assert "the file would be larger than the system allows [system]" in done.stderr
    assert (done.returncode, everything_here()) == (1, [])
    assert cli(*words.split()).exit_code == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", ["new", "new/states", "new/.schemas"])
def test_init_names_a_file_that_stands_where_a_folder_belongs(name):
    write(name, b"mine")
    before = everything_here()
    result = cli("init", "new", "--from", "armageddon")
    assert f"{Path(name)} exists already" in result.stderr
    assert (result.exit_code, everything_here(), Path(name).read_bytes()) == (1, before, b"mine")


@pytest.mark.parametrize(
    ("failure", "code"), [(OSError(errno.ENOSPC, "full"), 1), (KeyboardInterrupt(), 130)]
)
def test_init_takes_back_only_what_it_made(failure, code, monkeypatch):
    write("club/notes.txt", b"mine")
    real_open = Path.open

    def failing_late(path, *arguments, **options):
        if path.parent.name == ".schemas":
            raise failure
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", failing_late)
    assert cli("init", "club", "--from", "examples").exit_code == code
    assert everything_here() == ["club", "club/notes.txt"]


@pytest.mark.slow
@posix
@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
@pytest.mark.parametrize("words", ["run craps --seed 1", "run nowhere"])
def test_colours_on_a_terminal(words, no_color, is_coloured):
    ours, theirs = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color}
    subprocess.run([*TRAMPEL, *words.split()], stdout=theirs, stderr=theirs, env=environment, check=False)
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert (b"\x1b" in shown) == is_coloured


def test_the_classic_windows_console_is_made_to_understand_colours(monkeypatch):
    colorama = Mock()
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    windows = SimpleNamespace(platform="win32", stdin=StringIO(), stdout=StringIO(), stderr=StringIO())
    monkeypatch.setattr(streams, "sys", windows)
    streams.prepare()
    colorama.just_fix_windows_console.assert_called_once()


@posix
@pytest.mark.parametrize("name", ["a\x1b]0;b\x07", "a\x9b2J", "gr\udcfcn"])
def test_a_control_character_in_a_files_name_is_not_passed_on(name):
    path = write(
        f"{name}.yaml", "format: 1\nstart: a\nnodes:\n  a: {question: A, yes: b, no: b}\n  b: {end: B}\n"
    )
    for words in (
        "run",
        "run --json",
        "run --ask",
        "explore",
        "render",
        "render --format html",
        "test",
        "list",
    ):
        shown = cli(*words.split(), path).output
        assert shown.replace("\n", "").isprintable()
    assert "\ufffd" in "".join(ElementTree.fromstring(cli("render", path, "-o", "-").stdout_bytes).itertext())


def test_a_busy_port():
    with socket.create_server(("127.0.0.1", 0)) as ours:
        port = ours.getsockname()[1]
        result = cli("serve", "examples", "--port", port, "--lang", "de")
    assert result.exit_code == 1
    assert f"Fehler: Port {port} ist belegt" in result.stderr


@pytest.mark.parametrize(
    "failure", [OSError(errno.EADDRNOTAVAIL, "no"), socket.gaierror(socket.EAI_NONAME, "no"), TypeError()]
)
def test_an_address_that_is_not_this_computers(failure, monkeypatch):
    def refusing(*_arguments, **_options):
        raise failure

    monkeypatch.setattr(socket, "create_server", refusing)
    assert "port 8000: that is no address of this computer" in cli("serve", "examples").stderr


@pytest.mark.parametrize(
    ("platform", "environment", "shell"),
    [
        ("linux", {"PROMPT": "$ "}, "posix"),
        ("darwin", {}, "posix"),
        ("win32", {"PROMPT": "$P$G"}, "cmd"),
        ("win32", {}, "powershell"),
        ("win32", {"MSYSTEM": "MINGW64"}, "posix"),
    ],
)
def test_the_shell_of_a_platform(platform, environment, shell):
    assert shell_of(platform, environment) == shell


@pytest.mark.parametrize(
    ("word", "in_cmd", "in_powershell"),
    [
        (r"C:\Regeln\größe.yaml", r"C:\Regeln\größe.yaml", None),
        ("dice=2W6", "dice=2W6", None),
        ("6,ANSWER", '"6,ANSWER"', None),
        ("Jörg's rules & more (2)", '"Jörg\'s rules & more (2)"', None),
        ("my rules\\", '"my rules\\\\"', None),
        ('a"b', '"a""b"', None),
        ("@home", '"@home"', None),
        ("", '""', None),
        ("$it's", '"$it\'s"', "'$it''s'"),
        ("„Rot“", '"„Rot“"', "'„Rot“'"),
    ],
)
def test_quoting(word, in_cmd, in_powershell):
    assert command_line(["trampel", word], "cmd") == f"trampel {in_cmd}"
    assert command_line(["trampel", word], "powershell") == f"trampel {in_powershell or in_cmd}"
    assert shlex.split(command_line(["trampel", word], "posix")) == ["trampel", word]


def test_suggested_commands_are_quoted_for_the_shell(monkeypatch):
    monkeypatch.setattr("trampel.cli.terminal.shell.shell_of", lambda *_: "cmd")
    assert '  trampel validate "für uns"\n' in cli("init", "für uns").stdout
    assert '  trampel run craps --answers "6,ANSWER"\n' in cli("run", "craps", "--answers", 6).stdout


@pytest.mark.parametrize(
    ("on_the_path", "shell", "line"),
    [
        (["trampel", "py"], "cmd", "trampel list"),
        (["py"], "powershell", "py -m trampel list"),
        ([], "cmd", r'"C:\My Python\python.exe" -m trampel list'),
        ([], "powershell", r'& "C:\My Python\python.exe" -m trampel list'),
    ],
)
def test_a_suggested_command_starts_on_windows(on_the_path, shell, line, monkeypatch):
    windows = SimpleNamespace(
        platform="win32", prefix="C:", base_prefix="C:", executable=r"C:\My Python\python.exe"
    )
    monkeypatch.setattr("trampel.cli.terminal.shell.sys", windows)
    monkeypatch.setattr("shutil.which", on_the_path.__contains__)
    assert command_line(["trampel", "list"], shell) == line


def test_a_suggested_folder_is_not_taken_for_an_option():
    command = cli("init", "--", "-new").stdout.splitlines()[-3]
    assert cli(*command.split()[1:]).stdout == "No problems.\n"


@pytest.mark.parametrize(("cores", "workers"), [(2, 2), (61, 61), (128, 61)])
@pytest.mark.parametrize(
    ("command", "owner", "function"), [("explore craps", Flow, "explore"), ("diff craps craps", diff, "diff")]
)
def test_the_default_number_of_workers(command, owner, function, cores, workers, monkeypatch):
    real = getattr(owner, function)
    asked_for = []

    def recording(*arguments, **options):
        asked_for.append(options["workers"] if owner is Flow else arguments[2].workers)
        return real(*arguments, **options)

    monkeypatch.setattr(owner, function, recording)
    monkeypatch.setattr(search, "cores", lambda: cores)
    assert (cli(*command.split()).exit_code, asked_for) == (0, [workers])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        ("run --help --lang de", ["trampel.engine.api", "yaml", "rich"]),
        ("run", ["trampel.engine.api", "yaml", "rich"]),
        ("validate craps", ["trampel.render", "flask", "rich", "trampel.cli.commands.run"]),
        ("validate risk", [f"trampel.engine.{stage}" for stage in ("editing", "analysis.odds")]),
        ("run craps", ["flask", "rich", "trampel.cli.commands.odds"]),
    ],
)
def test_a_command_imports_only_what_it_needs(words, unwanted):
    code = (
        "import atexit, sys, trampel.cli;"
        f"atexit.register(lambda: print([name for name in {unwanted} if name in sys.modules]));"
        "trampel.cli.main()"
    )
    command = [TRAMPEL[0], "-c", code, *words.split()]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    assert done.stdout.splitlines()[-1] == "[]"
