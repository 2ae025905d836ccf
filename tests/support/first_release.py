"""Installs the first release beside the working copy, and runs a script with either in a child process."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMIT = "8e40459"
ROOT = Path(__file__).resolve().parents[2]


@contextmanager
def installed_release():
    """A folder that holds the release's package. It uses this environment's libraries."""
    with tempfile.TemporaryDirectory(prefix="trampel-release-") as name:
        archive = Path(name, "source.tar.gz")
        target = Path(name, "installed")
        export = ["git", "archive", "--prefix", "trampel/", "--output", archive, COMMIT]
        subprocess.run(export, cwd=ROOT, check=True)
        install = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "--quiet",
            "--no-deps",
            "--target",
            target,
            archive,
        ]
        subprocess.run(install, check=True)
        _check_that_it_is_imported(target)
        yield target


def _check_that_it_is_imported(release):
    """Otherwise the working copy would be compared with itself, and always agree."""
    with child(["-c", "import trampel.engine; print(trampel.engine.__file__)"], release) as process:
        found = process.stdout.read().strip()
    if not Path(found).is_relative_to(release):
        sys.exit(f"the release is in {release}, but the child process imports '{found}'")


@contextmanager
def child(arguments, release=None):
    """Python with pipes for its input and output. It imports the release if given, else the working copy."""
    environment = os.environ | {"PYTHONUTF8": "1"}
    if release:
        environment["PYTHONPATH"] = str(release)
    command = [sys.executable, *map(str, arguments)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()
