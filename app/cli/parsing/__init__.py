"""Parses the command line with click, and words help and usage errors in the user's language."""
