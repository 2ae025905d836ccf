"""Quotes commands so that users can paste them into their own shell."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, assert_never

Shell = Literal["posix", "cmd", "powershell"]

#: cmd and PowerShell both take such a word as it stands. To PowerShell, a comma would make a list.
_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")
#: PowerShell acts on these even between double quotes. It takes typographic quotes for plain ones.
_ACTIVE_IN_POWERSHELL = re.compile(r"[$`„“”]")
_SINGLE_QUOTE = re.compile(r"['‘’‚‛]")
_BACKSLASHES_BEFORE_QUOTE = re.compile(r'\\+(?="|\Z)')


def shell_of(platform: str, environment: Mapping[str, str]) -> Shell:
    if platform != "win32":
        return "posix"
    # Git Bash sets MSYSTEM, and cmd sets PROMPT. PowerShell has no such mark.
    if "MSYSTEM" in environment:
        return "posix"
    if "PROMPT" in environment:
        return "cmd"
    return "powershell"


def command_line(words: Iterable[str], shell: Shell | None = None) -> str:
    """Quotes a command, by default for the shell that started this process."""
    shell = shell or shell_of(sys.platform, os.environ)
    program, *arguments = words
    # On Windows, pip puts its scripts into a folder that is seldom on the PATH.
    if program == "trampel" and sys.platform == "win32" and not shutil.which(program):
        program, arguments = python_program(), ["-m", program, *arguments]
    line = " ".join(_quoted(word, shell) for word in (program, *arguments))
    # PowerShell takes a quoted word for a text, unless it is told to call it.
    return f"& {line}" if shell == "powershell" and not line.startswith(program) else line


def python_program() -> str:
    """Returns what starts the Python that trampel is installed in."""
    is_in_environment = sys.prefix != sys.base_prefix
    if sys.platform == "win32" and not is_in_environment and shutil.which("py"):
        return "py"
    return sys.executable


def as_argument(path: Path) -> str:
    """Spells a path so that it is not taken for an option."""
    return os.path.join(os.curdir, path) if str(path).startswith("-") else str(path)


def _quoted(word: str, shell: Shell) -> str:
    match shell:
        case "posix":
            return shlex.quote(word)
        case "cmd":
            return _quoted_for_windows(word)
        case "powershell":
            if _ACTIVE_IN_POWERSHELL.search(word):
                return "'" + _doubled(_SINGLE_QUOTE, word) + "'"
            return _quoted_for_windows(word)
        case _:
            assert_never(shell)


def _quoted_for_windows(word: str) -> str:
    """Quotes a word in the way that cmd and PowerShell share, so that either may be the real shell."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    escaped = _doubled(_BACKSLASHES_BEFORE_QUOTE, word).replace('"', '""')
    return f'"{escaped}"'


def _doubled(pattern: re.Pattern[str], word: str) -> str:
    return pattern.sub(r"\g<0>\g<0>", word)
