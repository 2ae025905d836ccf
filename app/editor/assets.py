"""Gathers the files of the editor's page: its scripts and styles, its words, and CodeMirror."""

from __future__ import annotations

import base64
import hashlib
import json
from pathlib import Path

from trampel.engine.messages import LANGUAGES, ids_beginning_with, pattern_for

from .. import page
from ..fetching.pinned import Pin, cached_folder, from_npm
from ..i18n import Message

_HERE = Path(__file__).parent
#: The pane "Play" shows the players' page, with these of its files.
_OF_THE_PAGE = ("colours.css", "page.css", "setup.css", "play.css", "morph.js")


def static_files() -> dict[str, bytes]:
    """Returns the files that `index_page` names. CodeMirror is fetched if the cache lacks it."""
    paths = [
        *(_HERE / "static").iterdir(),
        *(Path(page.__file__).with_name("static") / name for name in _OF_THE_PAGE),
    ]
    pins = {_file_name(pin): pin for pin in _codemirror()}
    folder = cached_folder(
        "codemirror", pins, from_npm, lambda cause: Message("edit-cannot-fetch", cause=cause)
    )
    paths += [folder / name for name in pins]
    return {path.name: path.read_bytes() for path in paths} | {"catalogue.js": _catalogue().encode()}


def index_page(folder: str, head: str = "") -> str:
    """Returns the page, for static files in that folder. `head` is added to its head."""
    modules = {_module_name(pin): f"./{folder}/{_file_name(pin)}" for pin in _codemirror()}
    import_map = json.dumps({"imports": modules})
    digest = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    template = (_HERE / "index.html").read_text(encoding="utf-8")
    return template.format(folder=folder, import_map=import_map, digest=digest, head=head)


def _codemirror() -> list[Pin]:
    """Returns a pin for each module of CodeMirror. All of them have the MIT licence."""
    return [
        Pin(*line.split()) for line in (_HERE / "codemirror.txt").read_text(encoding="utf-8").splitlines()
    ]


def _module_name(pin: Pin) -> str:
    return pin.package.rpartition("@")[0]


def _file_name(pin: Pin) -> str:
    return _module_name(pin).removeprefix("@").replace("/", "-") + ".js"


def _catalogue() -> str:
    ids = ids_beginning_with("editor-")
    patterns = {lang: {id: pattern_for(id, lang, None) for id in ids} for lang in LANGUAGES}
    return f"export const CATALOGUE = {json.dumps(patterns, indent=1)};\n"
