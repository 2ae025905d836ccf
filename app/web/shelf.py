"""The flows that a server offers. They are loaded again when a file changes."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trampel.engine.api import (
    Finder,
    Finding,
    InputError,
    Procedure,
    TrampelError,
    files_under,
)

from ..packs import BUNDLED, FINDER, states_for, sub_flows


@dataclass(frozen=True)
class Card:
    """One flow. It has a procedure, or errors."""

    name: str
    procedure: Procedure | None
    findings: Sequence[Finding]
    fingerprint: str = ""
    examples: Sequence[Path] = ()
    is_sub_flow: bool = False


class Shelf:
    def __init__(self, path: Path | None, game: Path | None = None, settings: Sequence[Any] = ()) -> None:
        """`path` is a folder or one flow; None means the bundled packs. `settings` go into each new link."""
        self._only = path if path and not path.is_dir() else None
        self._folder = BUNDLED if path is None else path.parent if self._only else path
        self._game, self._settings, self._lock = (
            game,
            [layer for layer in settings if layer],
            threading.Lock(),
        )
        self._stamp, self._cards = "", dict[str, Card]()
        procedures = [card.procedure for card in self.cards().values() if card.procedure]
        if not self._cards:
            raise InputError(
                Finding("not-found", f"there are no flows in '{path}'; `trampel init DIR` makes one")
            )
        if procedures and self._settings and not any(map(self.settings_for, procedures)):
            max(procedures, key=lambda p: len(p.rules.settings)).tidy_settings(*self._settings)

    def settings_for(self, procedure: Procedure) -> dict[str, Any]:
        """Settings that are meant for another game on the shelf are passed over."""
        with suppress(InputError):
            return procedure.tidy_settings(*self._settings)
        return {}

    def _files(self) -> list[Path]:
        inside = self._folder.resolve()
        return [path for path in files_under(self._folder) if path.resolve().is_relative_to(inside)]

    def stamp(self) -> str:
        """Changes whenever a file does."""
        seen = []
        for path in [*self._files(), *filter(None, [self._game])]:
            with suppress(OSError):
                seen.append((str(path), (found := path.stat()).st_mtime_ns, found.st_size))
        return _digest(repr(seen))

    def cards(self) -> dict[str, Card]:
        with self._lock:
            if (stamp := self.stamp()) != self._stamp:
                self._stamp, self._cards = stamp, self._load()
            return self._cards

    def _load(self) -> dict[str, Card]:
        kinds = {path: FINDER.peek_kind(path) for path in self._files()}
        fence = [self._folder, BUNDLED, *([self._game.parent] if self._game else [])]
        loaded, cards = dict[str, Procedure](), dict[str, Card]()
        for path in [self._only] if self._only else sorted(kinds, key=lambda path: path.with_suffix("")):
            name = (
                path.stem
                if self._folder is BUNDLED
                else path.relative_to(self._folder).with_suffix("").as_posix()
            )
            # A flow that is half edited may look like anything; its open pages must show why.
            if self._only or kinds[path] in ("flow", None) or (name in self._cards and kinds[path] == "data"):
                try:
                    loaded[name] = Procedure.load(path, Finder(BUNDLED, tuple(fence)), self._game)
                except TrampelError as error:
                    cards[name] = Card(name, None, error.findings)
        called, states = sub_flows(loaded.values()), [path for path, kind in kinds.items() if kind == "data"]
        for name, procedure in loaded.items():
            rules = procedure.rules
            fingerprint = _digest(repr(sorted(list(source.lines) for source in rules.sources)))
            is_sub_flow = rules.chart.path.resolve() in called
            cards[name] = Card(
                name, procedure, rules.warnings, fingerprint, states_for(procedure, states), is_sub_flow
            )
        return cards


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]
