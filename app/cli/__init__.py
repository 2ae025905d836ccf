"""The `trampel` command line.

`declarations.py` declares each command, and its module in `commands/` does its work. `parsing/` reads the
arguments, and `terminal/` prints and asks.
"""

from .declarations import main

__all__ = ["main"]
