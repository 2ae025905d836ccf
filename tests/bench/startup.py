"""Whole processes, against importing the three libraries that loading needs."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

from timing import interleaved, line, times

TRAMPEL = str(Path(sys.executable).with_name("trampel"))
COMMANDS = {
    "import": [sys.executable, "-c", "import yaml, jsonschema, networkx"],
    "run": [TRAMPEL, "run", "elefant-trampeln", "elefant-gegen-krieger", "--seed", "1"],
    "help": [TRAMPEL, "--help"],
}


def run():
    # An install comes with its bytecode, and so do the three libraries.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    contenders = {
        name: partial(subprocess.run, words, check=True, capture_output=True)
        for name, words in COMMANDS.items()
    }
    times(found := interleaved(contenders, 15))
    ratios = {name: seconds / found["import"] for name, seconds in found.items()}
    line("trampel run / the import", ratios["run"])
    line("trampel --help / the import", ratios["help"])
