"""The plain text of a label that may hold HTML."""

from __future__ import annotations

import html
import re
import unicodedata

_BREAKS = re.compile(r"</?(?:br|div|p|li|ul|ol|tr|h[1-6]|hr)(?:\s[^<>]*)?/?>", re.I)
_CELLS = re.compile(r"</t[dh]>", re.I)
#: Only tags that are known go, so that `x <limit or y> 2` stays.
_TAGS = re.compile(
    r"</?(?:a|b|big|blockquote|center|code|em|font|i|img|o|pre|small|span|strong"
    r"|table|tbody|td|th|thead|u)(?:\s[^<>]*=[^<>]*|\s*)/?>",
    re.I,
)
#: These tags change what a text means.
_SIGNS = {"<sup>": "^", "<sub>": "_", "</su[pb]>": "", "</?(?:s|strike|del)>": "~"}
_ENTITY = re.compile(r"&#?\w{1,32};")


def text_of_html(label: str) -> str:
    text = _CELLS.sub(" ", _BREAKS.sub("\n", label))
    for tag, sign in _SIGNS.items():
        text = re.sub(tag, sign, text, flags=re.I)
    return unescaped(_TAGS.sub("", text))


def unescaped(text: str) -> str:
    """An entity needs its semicolon, or `&not` in a user's text would become a sign."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text)


def tidied(text: str) -> str:
    """A line that goes on in lower case was broken only to fit its box, unless a colon began a list."""
    kept = "".join(sign for sign in text if sign in "\n\t" or unicodedata.category(sign) not in ("Cc", "Cs"))
    lines: list[str] = []
    is_a_list = False
    for line in filter(None, (" ".join(line.split()) for line in kept.splitlines())):
        if lines and not is_a_list and line[0].islower() and not re.match(r"\w[.)] ", line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
        is_a_list = is_a_list or line.endswith(":")
    return "\n".join(lines)
