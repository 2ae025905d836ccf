"""Writes a folder of rules to start from, for `trampel init`."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Collection
from pathlib import Path
from string import Template
from textwrap import indent

from trampel import schemas
from trampel.engine.api import (
    SHEET_SUFFIXES,
    Finding,
    FolderGames,
    InputError,
    Procedure,
    Rules,
    files_under,
    suggestion,
)

from .i18n import Message
from .packs import FINDER, bundled_packs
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
    return _create(folder, rules, source, lang)


def scaffold_edition(folder: Path, game_name: str, lang: str) -> list[Path]:
    """Writes a game file that extends this game, with one example of a changed setting."""
    game = FINDER.locate(game_name)
    is_bundled = FINDER.flows().get(game_name) == game
    extends = game_name if is_bundled else json.dumps(Path(os.path.relpath(game, folder)).as_posix())
    text = edition_text(game, extends, lang, example_holds=True)
    return _create(folder, {folder / f"{_edition_name(lang)}.yaml": text}, game.parent, lang)


def edition_text(game: Path, extends: str, lang: str, *, example_holds: bool) -> str:
    """Returns the text of a game file that extends this one, which it names as `extends` does.

    It has an example of a changed setting, which is a comment unless `example_holds`.
    """
    flows = FolderGames([], FINDER).flows_of(game) if FINDER.peek_kind(game) == "game" else []
    if not flows:
        raise InputError(Finding("wrong-kind", Message("extends-no-game", name=game.stem)))
    name = _edition_name(lang)
    setting = _example_setting(Procedure.load(flows[0], FINDER).rules, f"{name}-setting", lang)
    if not example_holds:
        setting = indent(setting, "# ")
    return _edition_template(name).substitute(game=extends, setting=setting, flow=flows[0].stem)


def starter_folder(lang: str) -> Path:
    return _STARTERS / ("de" if lang.startswith("de") else "en")


def _edition_name(lang: str) -> str:
    return "verein" if lang.startswith("de") else "club"


def _edition_template(name: str) -> Template:
    return Template((_STARTERS / "editions" / f"{name}.txt").read_text(encoding="utf-8"))


def _example_setting(rules: Rules, template: str, lang: str) -> str:
    """Raises the first number among the settings that can be raised. A game may have none."""
    for name, declaration in rules.setting_declarations.items():
        old = declaration.default
        if type(old) is int and old + 1 in declaration.numbers:
            label = " ".join(declaration.label(lang).split())
            return _edition_template(template).substitute(name=name, label=label, old=old, new=old + 1)
    return ""


def _create(folder: Path, rules: dict[Path, str], source: Path, lang: str) -> list[Path]:
    """Writes the rule files with the schemas for the flows in `source`."""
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
        return starter_folder(lang)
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
    by_kind = {kind: schemas.schema(kind, lang) for kind in schemas.KINDS}
    by_kind["state"] = state_schema(source, lang)
    return {
        f"{kind}.schema.json": json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
        for kind, schema in by_kind.items()
    }


def _check_nothing_in_the_way(files: Collection[Path]) -> None:
    folders = sorted({folder for file in files for folder in file.parents})
    taken = [folder for folder in folders if os.path.lexists(folder) and not folder.is_dir()]
    taken += [file for file in files if os.path.lexists(file)]
    if taken:
        names = ", ".join(map(str, taken[:_MOST_NAMED]))
        raise InputError(
            Finding("would-overwrite", Message("init-in-the-way", count=len(taken), names=names))
        )
