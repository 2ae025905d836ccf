"""Words the changes between two sets of rules in the cards' words, grouped by the house rule that made them.

`diff`, its printed sheet, and the page "What we play differently" of an edition all show this one list.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..changes import Change, Part, PartKey, boxes_using, chart_names, follows_from_a_term, in_words
from ..errors import InputError
from ..messages import Message, Translatable, translate
from ..model.charts import Case, Chart
from ..model.rules import HouseRule, Rules
from ..playing.procedure import Procedure
from ..presentation.change_groups import ChangeGroup, ChangeRow
from ..presentation.parts import PartPresenter
from ..reading.folder_games import FolderGames
from .difference import DiffSide, changes_between

_FIRST_KINDS = {
    kind: place for place, kind in enumerate(("setting", "state", "die", "table", "modifier", "term"))
}
#: A longer table is only named in the list. It stands in full beside the charts that read it.
_MOST_ROWS = 12


@dataclass(frozen=True)
class FlowPair:
    """The old and the new version of one flow."""

    old: DiffSide
    new: DiffSide

    @cached_property
    def changes(self) -> list[Change]:
        return changes_between(self.old, self.new)


@dataclass
class _Entry:
    """One change, which several flows may share, with the boxes that it reaches in any of them."""

    change: Change
    old: PartPresenter
    new: PartPresenter
    users: list[str] = field(default_factory=list)

    @property
    def house_rule(self) -> HouseRule | None:
        """The last house rule that has changed the part, unless the old version has that house rule too."""
        known = {house_rule.id for house_rule in self.old.rules.house_rules}
        key = (self.change.part.kind, self.change.part.path)
        candidates = [found for found in self.new.rules.house_rules if key in found.parts]
        return next((found for found in reversed(candidates) if found.id not in known), None)

    @property
    def chart(self) -> Chart | None:
        """The chart that the part lies in, as the old version has it. Players know it by that title."""
        part = self.change.part
        in_old = {name: chart for chart, name in chart_names(self.old.rules).items()}
        return part.chart and in_old.get(part.path[0], part.chart)

    @property
    def rank(self) -> tuple[int, int]:
        """House rules come in the order of merging, and what several boxes share comes first."""
        house_rules = [*self.new.rules.house_rules, None]
        return house_rules.index(self.house_rule), _FIRST_KINDS.get(self.change.kind, len(_FIRST_KINDS))

    @property
    def only_names_a_house_rule(self) -> bool:
        house_rule = self.house_rule
        is_a_title = self.change.kind == "flow" and self.change.wording
        return is_a_title and house_rule is not None and in_words(house_rule.title) in (self.change.new or "")

    @property
    def subject(self) -> str:
        change = self.change
        # An arrow or a box is found on the old card by its old words.
        return (
            self.old.subject(change.before, self.users)
            if change.before
            else self.new.subject(change.part, self.users)
        )

    def row(self) -> ChangeRow:
        change = self.change
        lang = self.new.lang
        if change.before is None:
            new = self._with_reason(self._alone(self.new) or translate(Message("is-new"), lang))
            return ChangeRow(self.subject, "", new, self._short_grid(self.new))
        if change.after is None:
            gone = translate(Message("is-gone"), lang)
            return ChangeRow(self.subject, self._alone(self.old), gone, self._short_grid(self.old))
        old, new = self._sides(change.before, change.after)
        return ChangeRow(self.subject, old or "–", self._with_reason(new or "–"))

    def _short_grid(self, side: PartPresenter) -> tuple[tuple[str, ...], ...]:
        grid = side.grid(self.change.part)
        return grid if len(grid) <= _MOST_ROWS + 1 else ()

    def _alone(self, side: PartPresenter) -> str:
        """Words a part that only one side has. The subject of a box already is its text."""
        part = self.change.part
        if part.kind in ("box", "flow") or side.grid(part):
            return ""
        return side.value(part) or part.summary

    def _sides(self, before: Part, after: Part) -> tuple[str, str]:
        """Returns the words of both sides. Where those do not show the change, the formulas do."""
        old, new = self.old.value(before), self.new.value(after)
        old_logic, new_logic = self._differing_logic(before, after)
        if old != new and not (old_logic or new_logic):
            return old or before.summary, new or after.summary
        if old != new:
            return f"{old} ({old_logic or '–'})", f"{new} ({new_logic or '–'})"
        if old_logic or new_logic:
            return old_logic, new_logic
        return self.change.old or "", self.change.new or ""

    def _differing_logic(self, before: Part, after: Part) -> tuple[str, str]:
        """Returns the conditions and steps that only one side of a box has, in words where those differ."""
        if before.kind != "box" or not before.node or not after.node:
            return "", ""
        old_box = before.content if isinstance(before.content, Case) else before.node
        new_box = after.content if isinstance(after.content, Case) else after.node
        old, new = self.old.logic(old_box, in_words=True), self.new.logic(new_box, in_words=True)
        if old == new:
            old, new = self.old.logic(old_box, in_words=False), self.new.logic(new_box, in_words=False)
        only_old = [line for line in old if line not in new]
        only_new = [line for line in new if line not in old]
        return "; ".join(only_old), "; ".join(only_new)

    def _own_reasons(self, *, of_house_rules: bool) -> str:
        """Returns the reasons that the new version gives for this part alone."""
        before, after = self.change.before, self.change.after
        if after is None or self.change.wording:
            return ""
        lang = self.new.lang
        known = {translate(ruling.reason, lang) for ruling in self.old.rulings(before)} if before else set()
        if house_rule := self.house_rule:
            known.add(translate(house_rule.mark.reason, lang))
        rulings = [
            ruling for ruling in self.new.rulings(after) if (ruling.status == "house") == of_house_rules
        ]
        reasons = [translate(ruling.reason, lang) for ruling in rulings]
        return " ".join(reason for reason in reasons if reason not in known)

    def _with_reason(self, words: str) -> str:
        return " – ".join(filter(None, [words, self._own_reasons(of_house_rules=False)]))

    def heading(self, otherwise: Message) -> tuple[str, str]:
        """Returns the title and the reason of the change's group, which are those of its mark on a chart."""
        heading: tuple[Translatable, Translatable] = (otherwise, "")
        if reason := self._own_reasons(of_house_rules=True):
            heading = (Message("house-rule-with-own-reason"), reason)
        elif house_rule := self.house_rule:
            heading = (house_rule.title, house_rule.reason or "")
        return translate(heading[0], self.new.lang), translate(heading[1], self.new.lang)


def subject_of(change: Change, pair: FlowPair, lang: str) -> str:
    return _entries([pair], lang, [change])[0].subject


def change_groups(
    pairs: Sequence[FlowPair], lang: str, added: Iterable[Procedure] = (), removed: Iterable[Procedure] = ()
) -> list[ChangeGroup]:
    """Returns a group for each house rule, one for other changes of logic, and one for whole charts."""
    groups: dict[tuple[str, str], list[ChangeRow]] = {}
    entries = [entry for entry in _entries(pairs, lang) if not entry.change.wording]
    rest = Message("other-changes") if any(entry.house_rule for entry in entries) else Message("changes")
    for entry in sorted(entries, key=lambda entry: entry.rank):
        title, reason = entry.heading(rest)
        groups.setdefault((title, reason), []).append(_in_its_chart(entry, title, names_all=len(pairs) > 1))
    whole = [(procedure, _novelty_of(procedure, pairs, lang)) for procedure in added]
    whole += [(procedure, Message("is-gone")) for procedure in removed]
    for procedure, fate in whole:
        row = ChangeRow(procedure.rules.chart.title(lang), "", translate(fate, lang))
        groups.setdefault((translate(Message("whole-charts"), lang), ""), []).append(row)
    return [ChangeGroup(*heading, list(dict.fromkeys(rows))) for heading, rows in groups.items()]


def _novelty_of(added: Procedure, pairs: Sequence[FlowPair], lang: str) -> Message:
    """Says that a chart is new, and that the chart which it extends still holds if it does."""
    for chart in (pair.new.procedure.rules.chart for pair in pairs):
        if chart.origin == added.rules.chart.origin:
            return Message("is-new-beside", title=chart.title(lang))
    return Message("is-new")


def reworded(pairs: Sequence[FlowPair], lang: str) -> list[ChangeGroup]:
    """Returns the changes that are only wording, as one group or none."""
    entries = [
        entry for entry in _entries(pairs, lang) if entry.change.wording and not entry.only_names_a_house_rule
    ]
    rows = dict.fromkeys(_in_its_chart(entry, "", names_all=len(pairs) > 1) for entry in entries)
    return [ChangeGroup(translate(Message("only-reworded"), lang), "", list(rows))] if rows else []


def _in_its_chart(entry: _Entry, heading: str, *, names_all: bool) -> ChangeRow:
    """Returns the entry's row, with the title of its chart unless that goes without saying."""
    row = entry.row()
    chart = entry.chart
    if chart is None or entry.change.kind == "flow" or chart.title(entry.new.lang) == heading:
        return row
    is_a_sub_flow = bool(entry.change.part.path[0])
    return (
        row._replace(subject=f"{chart.title(entry.new.lang)}: {row.subject}")
        if names_all or is_a_sub_flow
        else row
    )


def _entries(pairs: Sequence[FlowPair], lang: str, only: Sequence[Change] = ()) -> list[_Entry]:
    """Returns each change once, though several flows have it, and without those that others imply."""
    entries: dict[Hashable, _Entry] = {}
    for pair in pairs:
        old, new = (
            PartPresenter(side.procedure.presenter(side.settings, lang)) for side in (pair.old, pair.new)
        )
        for change in only or _worth_telling(pair.changes, new.rules):
            part = change.part
            place = (part.chart.origin, *part.path[1:]) if part.chart else part.path
            key = (change.kind, place, change.wording, change.old, change.new)
            entry = entries.setdefault(key, _Entry(change, old, new))
            side = new if change.after else old
            entry.users = list(dict.fromkeys([*entry.users, *map(side.box, boxes_using(change, side.rules))]))
    return list(entries.values())


def _worth_telling(found: Sequence[Change], rules: Rules) -> list[Change]:
    """Leaves out the parts of a part that is new or gone, and the wording of one whose logic has changed."""
    one_sided = {
        (change.kind, change.part.path): change for change in found if not (change.before and change.after)
    }
    of_logic = {(change.kind, change.part.path) for change in found if not change.wording}

    def is_implied(change: Change) -> bool:
        kind, path = change.kind, change.part.path
        if change.wording and change.before:
            return (kind, path) in of_logic
        if follows_from_a_term(change, found, rules):
            return True
        holders: list[PartKey] = [(kind, path[:end]) for end in range(1, len(path))]
        if kind == "edge" and change.after is None:
            holders += [("box", path), ("box", path[:-1])]
        return not one_sided.keys().isdisjoint(holders)

    return [change for change in found if not is_implied(change)]


def differences_from_print(
    procedures: Sequence[Procedure], languages: Iterable[str]
) -> dict[str, list[ChangeGroup]]:
    """Returns for each language what these flows do differently because their game file is a house rule."""
    pairs = []
    added = []
    for procedure in procedures:
        games = FolderGames([], procedure.finder)
        game = procedure.game or games.game_named_by(procedure.path)
        original: Path | None = games.lineage(game)[-1] if game and games.lineage(game)[1:] else None
        if original is None:
            continue
        if procedure.path.resolve() not in [flow.resolve() for flow in games.flows_of(original)]:
            added.append(procedure)
            continue
        # A flow that does not load under the printed game has nothing to be compared with.
        with suppress(InputError):
            printed = Procedure.load(procedure.path, procedure.finder, original, to_draw=True)
            pairs.append(FlowPair(DiffSide(printed, None), DiffSide(procedure, None)))
    if any(procedure.rules.is_of_an_edition for procedure in procedures):
        pairs += _replaced_charts_of_no_game(procedures)
    return {lang: change_groups(pairs, lang, added) for lang in languages}


def _replaced_charts_of_no_game(procedures: Sequence[Procedure]) -> Iterator[FlowPair]:
    """Pairs each house rule that has no game with the chart that it extends, unless that is played too."""
    played = {procedure.path.resolve() for procedure in procedures}
    for procedure in procedures:
        original = FolderGames([], procedure.finder).lineage(procedure.path)[-1]
        if procedure.rules.game is None and original not in played:
            with suppress(InputError):
                printed = Procedure.load(original, procedure.finder, to_draw=True)
                yield FlowPair(DiffSide(printed, None), DiffSide(procedure, None))
