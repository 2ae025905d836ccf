"""Makes the files of a new chart or edition: from the starter, as a house rule, or from a drawn chart."""

from __future__ import annotations

import json
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from trampel.engine.api import Finding, InputError, Procedure
from trampel.render.importing import ImportedFlow, import_chart

from ..i18n import Message, translate
from ..packs import FINDER
from ..scaffold import edition_text, starter_folder

_SCHEMA_LINE = re.compile(r"# yaml-language-server:.*\n(#\n)?")
#: The starter's first comment is about commands in a terminal.
_FIRST_COMMENT = re.compile(r"\A(#.*\n)+")


def stem_for(title: str) -> str:
    """Returns a file's name without its suffix, as `über-den-fluss` for `Über den Fluss`."""
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:60]
    if not stem:
        raise InputError(Finding("bad-name", Message("edit-title-is-empty")))
    return stem


def from_the_starter(title: str, lang: str) -> dict[str, str]:
    flow = _FIRST_COMMENT.sub("", (starter_folder(lang) / "bridge.yaml").read_text(encoding="utf-8"))
    titled = re.sub(r"(?m)^title: .*$", lambda _: f"title: {_quoted(title)}", flow)
    return {f"{stem_for(title)}.yaml": titled}


def house_rule(title: str, parent: Path, root: Path, lang: str) -> dict[str, str]:
    """Returns a house rule for a flow, or for a game file an edition."""
    is_bundled = FINDER.flows().get(parent.stem) == parent and not parent.is_relative_to(root)
    name = parent.stem if is_bundled else Path(os.path.relpath(parent, root)).as_posix()
    # Under its parent's name, the file would extend itself.
    stem = stem_for(title) if stem_for(title) != parent.stem else f"{parent.stem}-2"
    if FINDER.peek_kind(parent) == "game":
        text = _SCHEMA_LINE.sub("", edition_text(parent, _quoted(name), lang))
        text = re.sub(r"(?m)^title: .*$", lambda _: f"title: {_quoted(title)}", text)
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
