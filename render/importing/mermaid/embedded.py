"""Reads the Markdown and character codes in Mermaid's labels, and the YAML in its settings."""

from __future__ import annotations

import re

import yaml
from markdown_it import MarkdownIt

#: Mermaid writes `#35;` and `#quot;` for what HTML writes `&#35;` and `&quot;`.
_CODE = re.compile(r"(?<!&)#(\w{1,32});")
_ICON = re.compile(r"\bfa[bklrs]?:fa-[\w-]+")
#: Mermaid acts on no other Markdown than this.
_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "escape"])
#: PyYAML would take a code for a comment, and refuses a question mark between braces. So letters of
#: private use stand in for the two signs.
_HASH, _QUESTION_MARK = "\U0010fff0", "\U0010fff1"
_SIGNS_BACK = str.maketrans({_HASH: "#", _QUESTION_MARK: "?"})


def as_html(written: str) -> str:
    """Returns the HTML for a label as it is written, with or without quotes."""
    text = written.strip()
    is_quoted = len(text) > 1 and text[0] == text[-1] == '"'
    if is_quoted:
        text = text[1:-1]
    if is_quoted and len(text) > 1 and text[0] == text[-1] == "`":
        tokens = _MARKDOWN.parseInline(text[1:-1])[0].children or []
        text = "".join(token.content for token in tokens)
    else:
        text = text.replace("\\n", "\n")
    return _CODE.sub(_as_entity, _ICON.sub("", text))


def _as_entity(code: re.Match[str]) -> str:
    return f"&{code[0]}" if code[1].isdigit() else f"&{code[1]};"


def read_settings(text: str) -> dict[str, str] | None:
    """Returns the texts in a YAML mapping, or None if it is no such mapping."""
    safe = _CODE.sub(rf"{_HASH}\1;", text).replace("?", _QUESTION_MARK).replace("\t", " ")
    try:
        settings = yaml.load(safe, yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError, ValueError):
        return None
    if not isinstance(settings, dict):
        return None
    return {key: value.translate(_SIGNS_BACK) for key, value in settings.items() if isinstance(value, str)}
