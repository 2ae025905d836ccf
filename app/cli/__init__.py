"""The `trampel` command. `commands.py` declares each command, and the module of its name does its work."""

from .commands import main

__all__ = ["main"]
