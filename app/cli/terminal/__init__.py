"""Prints results at the terminal, and asks the players there."""
