"""Defines the exit codes, which docs/commands.md promises."""

from enum import IntEnum


class ExitCode(IntEnum):
    """Says how a command has ended."""

    DONE = 0
    #: A command fails on findings, a hole, a difference, bad input or a failed example.
    FAILED = 1
    WRONG_USAGE = 2
    WAITING = 3
    INTERRUPTED = 130
