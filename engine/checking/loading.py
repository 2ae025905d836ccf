"""Loads a flow so that it can run: checked, and with the changes of its house rules marked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import FindingLog
from ..model.rules import Rules
from ..reading.documents import DocumentStore, house_rules_of
from ..reading.files import Finder
from ..source import Source
from .accepting import acceptances_in, without_accepted
from .loader import LoadedRules, Loader
from .marks import find_marks


def load_rules(path: Path, game: Path | None, finder: Finder, *, to_draw: bool = False) -> LoadedRules:
    """Loads a flow, or raises `InputError` with every error found.

    With `to_draw`, loops that have no way out are only warnings, unless there are other errors.
    """
    loader = Loader(DocumentStore(FindingLog(), finder))
    loaded = loader.load(path, "flow", game)
    if not to_draw or any(error.id != "no-exit" for error in loader.log.errors):
        loader.log.raise_errors()
    assert loaded is not None
    if loader.store.house_rules:
        marks = find_marks(
            loaded.rules,
            house_rules_of([*loader.games, *loader.flows]),
            _stages(loader, loaded.rules, path, game),
        )
        loaded = Loader(loader.store.again(), marks).load(path, "flow", game)
        assert loaded is not None
    findings = [
        replace(found, id="drawn-only") if found.id == "no-exit" else found for found in loader.log.findings
    ]
    warnings = without_accepted(findings, acceptances_in(loader.store.trees))
    return replace(loaded, rules=replace(loaded.rules, warnings=tuple(warnings)))


def _stages(
    loader: Loader, rules: Rules, path: Path, game: Path | None
) -> Iterator[tuple[Source, Rules | None, Rules | None]]:
    """Yields each house rule of a load, with the rules before and after it is put in force."""

    def load_without(left_out: Sequence[Source], game: Path | None) -> Rules | None:
        loaded = Loader(loader.store.again(left_out)).load(path, "flow", game)
        return loaded.rules if loaded else None

    # A sub-flow's house rule can show only once its caller's has brought that sub-flow in.
    waiting = house_rules_of([*loader.games, *reversed(loader.flows)])
    before = load_without(waiting, game)
    game_in_force = loader.games[0].path if rules.game else None
    while waiting:
        house_rule = waiting.pop(0)
        after = load_without(waiting, game_in_force) if waiting else rules
        yield house_rule, before, after
        before = after
