"""What many tests share."""

import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

import trampel
from trampel.cli import main

ROOT = Path(__file__).parents[2]
PACKS = ROOT / "flows"
TRAMPEL = [sys.executable, "-m", "trampel"]
ELEPHANT = {"id": "e1", "kind": "elephant", "owner": "rot", "moving": True}


def write(name, text):
    """Writes into the test's own folder, which is the current one."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
    return path


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new, 1), encoding="utf-8")


def load(text, name="flow.yaml", **options):
    return trampel.load(write(name, text), **options)


def load_data(nodes, name="flow.json", lang=None, **sections):
    """A flow from Python data. It starts at its first node."""
    return load(
        json.dumps({"format": 1, "start": next(iter(nodes)), "nodes": nodes, **sections}).encode(),
        name,
        lang=lang,
    )


def cli(*words, input=None):
    """Runs a command in this process. An exception that gets out of it fails the test."""
    return CliRunner().invoke(main, list(map(str, words)), input=input, catch_exceptions=False)


def cli_json(*words):
    return json.loads(cli(*words, "--json").stdout)


def played(flow, state=None, answers=(), **options):
    run = flow.start(state, **options)
    for answer in answers:
        run.answer(answer)
    return run


def field(*figures, **values):
    return {"player": "rot", "figures": list(figures), **values}


def figure(kind, owner="blau", **fields):
    return {"kind": kind, "owner": owner, **fields}


def marked(text):
    """A text without its mark `§`, and the line and column where the mark stood."""
    text = textwrap.dedent(text).lstrip("\n")
    before = text[: text.index("§")]
    return text.replace("§", ""), before.count("\n") + 1, len(re.split("\n", before)[-1]) + 1


def needs(found, what):
    """Skips a test for want of a tool, except in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


def only_finding(text, name="flow.yaml"):
    """The one finding on a file. It must point at the mark `§`."""
    source, line, column = marked(text)
    (finding,) = trampel.validate(write(name, source))
    assert (finding.line, finding.column) == (line, column), finding
    return finding


def at_a_terminal(words, typed):
    pty = pytest.importorskip("pty", reason="needs a POSIX terminal")

    ours, theirs = pty.openpty()
    os.write(ours, typed.encode())
    done = subprocess.run(
        [*TRAMPEL, "run", *words], stdin=theirs, capture_output=True, text=True, timeout=60, check=False
    )
    os.close(ours)
    os.close(theirs)
    return done
