"""Finds control characters, which a terminal would obey and a drawing cannot hold."""

import re

#: This matches what XML cannot hold, and what only YAML takes for a line break.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def without_controls(text: str) -> str:
    """Returns a text that no check has seen, such as a file's name, in a form that is safe to show."""
    return CONTROL.sub("\ufffd", text)
