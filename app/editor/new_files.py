"""Makes the files of a new chart or edition: from the starter, as a house rule, or from a drawn chart."""

from __future__ import annotations

import json
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from trampel.engine.api import Finding, InputError, Procedure
from trampel.engine.messages import LANGUAGES
from trampel.render.importing import ImportedFlow, import_chart

from ..i18n import Message, translate
from ..packs import FINDER
from ..scaffold import edition_text, starter_folder

_SCHEMA_LINE = re.compile(r"# yaml-language-server:.*\n(#\n)?")
_TITLE = re.compile(r"(?m)^title: .*$")
#: The starter's first comment is about commands in a terminal.
_FIRST_COMMENT = re.compile(r"\A(#.*\n)+")


def stem_for(title: str) -> str:
    """Returns a file's name without its suffix, as `über-den-fluss` for `Über den Fluss`."""
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:60]
    if not stem:
        raise InputError(Finding("bad-name", Message("edit-title-is-empty")))
    return stem


def from_the_starter(title: str, lang: str) -> dict[str, str]:
    return {f"{stem_for(title)}.yaml": _TITLE.sub(lambda _: f"title: {_quoted(title)}", _starter(lang))}


def is_the_starter(flow: Path) -> bool:
    """Tells whether a flow's saved file is still as `from_the_starter` has made it."""
    text = "\n".join(FINDER.read(flow).lines)
    return any(_TITLE.sub("", text) == _TITLE.sub("", _starter(lang)) for lang in LANGUAGES)


def _starter(lang: str) -> str:
    return _FIRST_COMMENT.sub("", (starter_folder(lang) / "bridge.yaml").read_text(encoding="utf-8"))


def house_rule(title: str, parent: Path, root: Path, lang: str) -> dict[str, str]:
    """Returns a house rule for a flow, or for a game file an edition."""
    is_bundled = FINDER.flows().get(parent.stem) == parent and not parent.is_relative_to(root)
    name = parent.stem if is_bundled else Path(os.path.relpath(parent, root)).as_posix()
    # Under its parent's name, the file would extend itself.
    stem = stem_for(title) if stem_for(title) != parent.stem else f"{parent.stem}-2"
    if FINDER.peek_kind(parent) == "game":
        text = _SCHEMA_LINE.sub("", edition_text(parent, _quoted(name), lang, example_holds=False))
        text = _TITLE.sub(lambda _: f"title: {_quoted(title)}", text)
    else:
        title = _with_title_of(parent, title, lang)
        text = f"format: 1\ntitle: {_quoted(title)}\nextends: {_quoted(name)}\n\n"
        text += translate(Message("edit-advice-in-house-rule", chart=parent.stem, file=stem), lang)
    return {f"{stem}.yaml": text}


def _with_title_of(parent: Path, title: str, lang: str) -> str:
    """Keeps the name of the card in its house rule's title, since players look it up by that."""
    with suppress(InputError):
        card = Procedure.load(parent, FINDER).rules.chart.title(lang)
        return title if card.casefold() in title.casefold() else f"{card} ({title})"
    return title


def imported(name: str, content: bytes, lang: str) -> ImportedFlow:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{stem_for(name.partition('.')[0])}.{stem_for(name.rpartition('.')[2])}")
        path.write_bytes(content)
        return import_chart(path, lang)


def _quoted(text: str) -> str:
    """Returns a text as YAML reads it back, with quotes only where it needs them."""
    return text if re.fullmatch(r"\w[\w .()/-]*(?<! )", text) else json.dumps(text, ensure_ascii=False)
