"""The plain text of a label that may hold HTML."""

from __future__ import annotations

import html
import re
import unicodedata

_BREAKS = re.compile(r"</?(?:br|div|p|li|ul|ol|tr|h[1-6]|hr)(?:\s[^<>]*)?/?>", re.I)
_CELLS = re.compile(r"</t[dh]>", re.I)
#: Only tags that are known go, so that `x <limit or y> 2` stays.
_TAGS = re.compile(
    r"</?(?:a|b|big|blockquote|center|code|em|font|i|img|o|pre|s|small|span|strike|strong|sub|sup"
    r"|table|tbody|td|th|thead|u)(?:\s[^<>]*=[^<>]*|\s*)/?>",
    re.I,
)
_ENTITY = re.compile(r"&#?\w{1,32};")


def text_of_html(label: str) -> str:
    return unescaped(_TAGS.sub("", _CELLS.sub(" ", _BREAKS.sub("\n", label))))


def unescaped(text: str) -> str:
    """An entity needs its semicolon, or `&not` in a user's text would become a sign."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text)


def tidied(text: str) -> str:
    """A line that goes on in lower case was broken only to fit its box."""
    kept = "".join(sign for sign in text if sign in "\n\t" or unicodedata.category(sign) not in ("Cc", "Cs"))
    lines: list[str] = []
    for line in filter(None, (" ".join(line.split()) for line in kept.splitlines())):
        if lines and line[0].islower() and not re.match(r"\w[.)] ", line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return "\n".join(lines)
