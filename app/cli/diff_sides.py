"""Loads the two sides of `diff`, each one flow or a whole edition, and pairs their flows by name."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from trampel.engine.api import Finding, FolderGames, InputError
from trampel.engine.api.changes import ChangeGroup
from trampel.engine.api.tools import DiffSide, FlowPair, change_groups, concerns, reworded

from ..comparison import ComparedOdds, situation_of
from ..i18n import Message
from ..packs import FINDER, locate_all, stands_for_several
from ..page.registry import title_of
from .loading import LoadedFlow, load_all, without_sub_flows
from .options import DiffOptions
from .parsing.parameters import UsageError

_Flows = dict[str, LoadedFlow]


class Sides:
    """The old and the new flows of one comparison, by name."""

    def __init__(self, old: _Flows, new: _Flows, *, are_several: bool) -> None:
        self._old = old
        self._new = new
        self.are_several = are_several
        self.console = next(iter(new.values())).console
        self.title = title_of([loaded.flow._procedure for loaded in new.values()], self.console.lang)
        if not are_several:
            self.title = next(iter(new.values())).flow.title
        self.inputs = [path for loaded in (*old.values(), *new.values()) for path in loaded.inputs]
        self._pairs = {
            name: FlowPair(_side_of(old[name]), _side_of(new[name])) for name in new if name in old
        }
        self.pairs = list(self._pairs.values())
        self.added = {name: new[name].flow._procedure for name in new if name not in old}
        # An edition that replaces a flow has no use for that flow's variants.
        gone = {name: old[name].flow._procedure for name in old if name not in new}
        self.removed = {name: flow for name, flow in gone.items() if flow.rules.chart.origin == name}

    @property
    def differ_in_charts(self) -> bool:
        return bool(self.added or self.removed)

    @cached_property
    def changing(self) -> dict[str, FlowPair]:
        """The flows to report on. Of several, those are left out that use nothing of what has changed."""
        return {
            name: pair for name, pair in self._pairs.items() if not self.are_several or _is_concerned(pair)
        }

    def declare(self, bounds: str) -> bool:
        return any(bounds in pair.new.procedure.rules.bounds for pair in self.pairs)

    def changes_in_words(self) -> list[ChangeGroup]:
        lang = self.console.lang
        return [
            *change_groups(self.pairs, lang, self.added.values(), self.removed.values()),
            *reworded(self.pairs, lang),
        ]

    def odds(self, state_name: str) -> dict[str, ComparedOdds]:
        """Returns the old and new odds of each changing flow, but of several only if it takes the state."""
        state = next(iter(self._new.values())).read_state(state_name)
        names = list(self.changing)
        if self.are_several:
            names = [
                name for name in names if self._old[name].accepts(state) and self._new[name].accepts(state)
            ]
        if self.changing and not names:
            raise InputError(Finding("illegal-state", Message("diff-no-flow-for-state", state=state_name)))
        compared = {}
        for name in names:
            old, new = self._old[name], self._new[name]
            both = old.odds(state), new.odds(state)
            lang = self.console.lang
            before = old.flow._procedure.start(state, old.given_settings, lang)
            after = new.flow._procedure.start(state, new.given_settings, lang)
            compared[name] = ComparedOdds(state_name, situation_of(before, after, lang), *both)
        return compared


def _side_of(loaded: LoadedFlow) -> DiffSide:
    return DiffSide(loaded.flow._procedure, loaded.settings)


def _is_concerned(pair: FlowPair) -> bool:
    both = (pair.old.procedure.rules, pair.new.procedure.rules)
    return any(change.can_change_a_run and concerns(change, *both) for change in pair.changes)


def load_sides(options: DiffOptions) -> Sides:
    """Loads both sides. With one name, the options make the new side, or the old is what it extends."""
    old_path, new_path = locate_all([options.old, options.new or options.old])
    old_options = options
    if options.new in (None, options.old):
        # These options are then the very edit whose effect is asked for.
        old_options = replace(options, set_values={}, settings_file=None, game=None)
    if not _names_two_versions(options):
        old_path = _extended_by(new_path)
    old_options = replace(old_options, set_values=old_options.set_values | options.old_set_values)
    new_options = replace(options, set_values=options.set_values | options.new_set_values)
    if not stands_for_several(old_path) and not stands_for_several(new_path):
        return Sides(
            {"": LoadedFlow(old_path, old_options)},
            {"": LoadedFlow(new_path, new_options)},
            are_several=False,
        )
    old, new = _flows_at(old_path, old_options), _flows_at(new_path, new_options)
    if stands_for_several(old_path) and stands_for_several(new_path):
        return Sides(old, new, are_several=True)
    # One side is a single flow, which is held against the edition's flow of that name or origin.
    (single,) = (new if stands_for_several(old_path) else old).values()
    edition = old if stands_for_several(old_path) else new
    counterpart = edition.get(single.asked_name) or edition.get(single.flow._procedure.rules.chart.origin)
    if counterpart is None:
        raise InputError(Finding("not-found", Message("diff-flow-not-in-edition", name=single.asked_name)))
    before, after = (counterpart, single) if edition is old else (single, counterpart)
    return Sides({"": before}, {"": after}, are_several=False)


def _flows_at(path: Path, options: DiffOptions) -> _Flows:
    flows = without_sub_flows(load_all([path], options))
    return {loaded.asked_name: loaded for loaded in sorted(flows, key=lambda loaded: loaded.asked_name)}


def _names_two_versions(options: DiffOptions) -> bool:
    files = [options.new, options.settings_file, options.game]
    values = [options.set_values, options.old_set_values, options.new_set_values]
    return any(file is not None for file in files) or any(values)


def _extended_by(path: Path) -> Path:
    """Returns the printed flow or game that a house rule or an edition changes."""
    games = FolderGames([path], FINDER)
    house_rule = next(iter(games.edition_flows().values()), path)
    lineage = [] if house_rule.is_dir() else games.lineage(house_rule)
    if len(lineage) < 2:
        raise UsageError(Message("usage-nothing-to-compare"))
    return lineage[-1]
