"""The `trampel` command. `commands.py` declares each command, and the module of its name does its work."""

from .declarations import main

__all__ = ["main"]
