"""Packs, which are folders of rule files: finding them and what is in them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from trampel.engine.api import (
    BUNDLED,
    Finding,
    InputError,
    Procedure,
    TrampelError,
    bundled,
    files_under,
    locate,
    open_data,
    peek_kind,
)


def bundled_packs() -> dict[str, Path]:
    return {folder.name: folder for folder in sorted(BUNDLED.iterdir()) if any(folder.glob("*.yaml"))}


def locate_all(names: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """Files and folders, by path or by bundled name. No name means the current folder."""
    return [_locate(name) for name in names] or [Path()]


def _locate(name: str | os.PathLike[str]) -> Path:
    if isinstance(name, str) and not os.path.exists(name) and name in bundled_packs():
        return bundled_packs()[name]
    return Path(name) if os.path.isdir(name) else locate(name, state=name in bundled(True))


def files_of_kind(folder: Path, *kinds: str | None) -> list[Path]:
    """The kind of a file that cannot be read is None."""
    return [path for path in files_under(folder) if peek_kind(path) in kinds]


def flow_files(paths: Iterable[Path]) -> list[Path]:
    """A file that cannot be read may be a flow, so it is not passed over in silence."""
    found = [
        file for path in paths for file in (files_of_kind(path, "flow", None) if path.is_dir() else [path])
    ]
    if not found:
        raise InputError(Finding("not-found", "there are no flows here; `trampel init DIR` makes one"))
    return list(dict.fromkeys(found))


def example_files(paths: Iterable[Path]) -> list[Path]:
    found = []
    for path in paths:
        if path.is_dir():
            beside = [p for p in files_under(path) if ".examples." in p.name or peek_kind(p) == "examples"]
        else:
            is_flow = peek_kind(path) == "flow"
            beside = (
                [p for p in sorted(path.parent.iterdir()) if p.stem == f"{path.stem}.examples"]
                if is_flow
                else [path]
            )
        if not beside:
            name = "NAME" if path.is_dir() else path.stem
            message = (
                f"there are no examples for '{path}'; write them in {name}.examples.yaml beside the flow"
            )
            raise InputError(Finding("not-found", message))
        found += beside
    return list(dict.fromkeys(found))


def states_for(procedure: Procedure, candidates: Iterable[Path]) -> list[Path]:
    """The state files that this flow accepts."""
    found = []
    for path in candidates:
        with suppress(TrampelError):
            procedure.intake.begin(open_data(path), procedure.intake.defaults)
            found.append(path)
    return found


def sub_flows(procedures: Iterable[Procedure]) -> set[Path]:
    return {chart.path.resolve() for procedure in procedures for chart in procedure.rules.charts[:-1]}
