"""Enumerates the initial states that `explore` and `diff` try, from the flow's `bounds`."""
