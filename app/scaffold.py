"""`trampel init`: a folder of rules to start from."""

from __future__ import annotations

import re
from pathlib import Path

from trampel import schemas
from trampel.engine.api import Finding, InputError, files_under, hint

from .packs import bundled_packs
from .state_schema import state_schema

_STARTER = Path(__file__).with_name("starter")
_SCHEMAS = ".schemas"


def scaffold(folder: Path, pack: str | None) -> list[Path]:
    """Writes the files and returns the rule files among them. If one is in the way, it writes none."""
    packs = bundled_packs()
    if pack is not None and pack not in packs:
        raise InputError(Finding("not-found", f"there is no bundled pack '{pack}'{hint(pack, packs)}"))
    source = packs[pack] if pack else _STARTER
    rules = {folder / path.relative_to(source): _relinked(path, source) for path in files_under(source)}
    helpers = {
        folder / _SCHEMAS / path.name: path.read_text(encoding="utf-8")
        for path in schemas.FOLDER.glob("*.json")
    }
    helpers[folder / _SCHEMAS / "state.schema.json"] = state_schema(source)
    if taken := [str(path) for path in rules if path.exists() or path.is_symlink()]:
        message = (
            f"{', '.join(taken[:3])} {'exist' if taken[1:] else 'exists'} already, so nothing was written"
        )
        raise InputError(Finding("would-overwrite", f"{message}; choose another folder"))
    for path, text in (rules | {path: text for path, text in helpers.items() if not path.exists()}).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    return list(rules)


def _relinked(path: Path, source: Path) -> str:
    """Points an editor to the schemas that are copied along."""
    up = "../" * (len(path.relative_to(source).parts) - 1)
    return re.sub(
        r"\$schema=(\.\./)+schemas/", f"$schema={up}{_SCHEMAS}/", path.read_text(encoding="utf-8"), count=1
    )
