"""Cleans a text of entities, control characters and needless line breaks."""

from __future__ import annotations

import html
import re
import unicodedata

_ENTITY = re.compile(r"&#?\w{1,32};")


def unescaped(text: str) -> str:
    """Replaces entities. Each needs its semicolon, or `&not` in a user's text would become a sign."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text)


def tidied(text: str) -> str:
    """Drops control characters, and joins a line in lower case to the last, except in a list."""
    kept = "".join(filter(_may_stand_in_yaml, text))
    lines: list[str] = []
    is_a_list = False
    for line in filter(None, (" ".join(line.split()) for line in kept.splitlines())):
        if lines and not is_a_list and line[0].islower() and not re.match(r"\w[.)] ", line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
        is_a_list = is_a_list or line.endswith(":")
    return "\n".join(lines)


def _may_stand_in_yaml(sign: str) -> bool:
    return sign.isspace() or (unicodedata.category(sign) not in ("Cc", "Cs") and sign not in "\ufffe\uffff")
