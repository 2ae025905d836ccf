"""Commands that the user can paste into their own shell."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Iterable, Mapping
from typing import Literal, assert_never

Shell = Literal["posix", "cmd", "powershell"]

#: What cmd and PowerShell both take as it stands. To PowerShell, a comma would make a list.
_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")
#: What PowerShell acts on even between double quotes. It takes typographic quotes for plain ones.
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
    """By default for the shell that started this process."""
    shell = shell or shell_of(sys.platform, os.environ)
    return " ".join(_quoted(word, shell) for word in words)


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
    """In the way that cmd and PowerShell share, so that it does no harm to mistake one for the other."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    escaped = _doubled(_BACKSLASHES_BEFORE_QUOTE, word).replace('"', '""')
    return f'"{escaped}"'


def _doubled(pattern: re.Pattern[str], word: str) -> str:
    return pattern.sub(r"\g<0>\g<0>", word)
