"""Writes a folder of rules to start from, for `trampel init`."""

from __future__ import annotations

import os
import re
from collections.abc import Collection
from pathlib import Path

from trampel import schemas
from trampel.engine.api import SHEET_SUFFIXES, Finding, InputError, files_under, suggestion

from .i18n import Message
from .packs import bundled_packs
from .state_schema import state_schema
from .writing import create_files

_STARTERS = Path(__file__).with_name("starter")
_SCHEMA_FOLDER = ".schemas"
_SCHEMA_LINK = re.compile(r"\$schema=(\.\./)+schemas/")
_MOST_NAMED = 3


def scaffold(folder: Path, pack: str | None, lang: str) -> list[Path]:
    """Writes all files or none, and returns the rule files among them."""
    source = _source(pack, lang)
    files = [*files_under(source), *files_under(source, SHEET_SUFFIXES)]
    rules = {folder / path.relative_to(source): _relinked(path, source) for path in files}
    # A second pack may join the first in a folder, and then shares its schemas.
    missing_schemas = {
        folder / _SCHEMA_FOLDER / name: text
        for name, text in _schemas(source, lang).items()
        if not os.path.lexists(folder / _SCHEMA_FOLDER / name)
    }
    texts = rules | missing_schemas
    _check_nothing_in_the_way(texts)
    create_files({path: text.encode() for path, text in texts.items()})
    return list(rules)


def _source(pack: str | None, lang: str) -> Path:
    if pack is None:
        return _STARTERS / ("de" if lang.startswith("de") else "en")
    packs = bundled_packs()
    if pack not in packs:
        problem = Message("no-such-pack", pack=pack, suggestion=suggestion(pack, packs))
        raise InputError(Finding("not-found", problem))
    return packs[pack]


def _relinked(path: Path, source: Path) -> str:
    """Returns the file's text, with its link changed to the schemas that are copied along."""
    depth = len(path.relative_to(source).parts) - 1
    link = f"$schema={'../' * depth}{_SCHEMA_FOLDER}/"
    return _SCHEMA_LINK.sub(link, path.read_text(encoding="utf-8"), count=1)


def _schemas(source: Path, lang: str) -> dict[str, str]:
    texts = {path.name: path.read_text(encoding="utf-8") for path in schemas.FOLDER.glob("*.json")}
    texts["state.schema.json"] = state_schema(source, lang)
    return texts


def _check_nothing_in_the_way(files: Collection[Path]) -> None:
    folders = sorted({folder for file in files for folder in file.parents})
    taken = [folder for folder in folders if os.path.lexists(folder) and not folder.is_dir()]
    taken += [file for file in files if os.path.lexists(file)]
    if taken:
        names = ", ".join(map(str, taken[:_MOST_NAMED]))
        raise InputError(
            Finding("would-overwrite", Message("init-in-the-way", count=len(taken), names=names))
        )
