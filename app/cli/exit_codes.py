"""How a command ends. docs/commands.md promises these numbers."""

from enum import IntEnum


class ExitCode(IntEnum):
    DONE = 0
    #: Findings, a hole, a different ruling, bad input or a failed example.
    FAILED = 1
    WRONG_USAGE = 2
    WAITING = 3
    INTERRUPTED = 130
