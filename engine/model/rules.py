"""Defines the root of the model: a flow with its sub-flows and its game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..findings import Finding
from ..immutable import immutable
from ..messages import LANGUAGES, Joined, Text, Translatable
from ..messages.languages import without_region
from ..source import Source
from .bounds import Bounds
from .charts import Chart, Check, Node, formulas_of_node
from .declarations import Declaration, RecordList, Variable, declarations_within, with_their_fields
from .formulas import Formula, Modifiers, Template
from .own_dice import OwnDie
from .tables import Table
from .types import Enum, EnumType, by_spelling, innermost

Status = Literal["printed", "inferred", "assumed", "house"]
#: The ids of the rulings that mark a house rule's changes begin with this.
HOUSE_RULE = "house-rule:"


@dataclass(frozen=True)
class Ruling:
    """A Ruling is an entry under `rulings`. It says how far something is what the print says, and why."""

    status: Status
    reason: Translatable
    #: A mark is no entry of a file. It stands for the changes for which a house rule names no ruling.
    is_mark: bool = False

    @property
    def is_house_rule(self) -> bool:
        return self.is_mark or self.status == "house"


@dataclass(frozen=True)
class HouseRule:
    """A HouseRule is a file that extends another. Its title and reason speak for all that it changes."""

    #: This is the id of its mark among the rulings.
    id: str
    title: Translatable
    reason: Text | None
    #: These are the parts of the rules that it changes, each by its kind and its path.
    parts: frozenset[tuple[str, tuple[str, ...]]]

    @property
    def mark(self) -> Ruling:
        return Ruling("house", Joined((self.title, self.reason), " – ") if self.reason else self.title, True)


@immutable()
class Setting:
    """A Setting is an entry under `settings`."""

    declaration: Declaration
    ruling: Ruling
    #: This is None if the setting has a status and a reason of its own.
    ruling_id: str | None
    prominent: bool


@immutable()
class TermDefinition:
    """A TermDefinition is a term as written. Each use holds a `Term` that is checked for its arguments."""

    parameters: tuple[str, ...]
    source: str
    explain: Text | None
    #: This says what the term stands for, in words for a booklet.
    means: Text | None
    ruling: str | None


@immutable()
class Measure:
    """A Measure is an entry under `measures`: a value of a finished run that odds are given for."""

    label: Text
    formula: Formula


@immutable()
class AfterwardsEntry:
    """An AfterwardsEntry says what is done to a run's last state before the next run begins with it."""

    #: The label is None if the entry is no choice, but is always carried out.
    label: Template | None
    condition: Formula | None
    #: This chart has one action with the entry's steps, and an end.
    chart: Chart

    @property
    def action(self) -> Node:
        return self.chart.nodes[self.chart.start]

    @property
    def formulas(self) -> list[Formula]:
        of_steps = formulas_of_node(self.action)
        return [self.condition, *of_steps] if self.condition else of_steps


@dataclass(frozen=True)
class Outcome:
    """An Outcome is an entry under `outcomes`."""

    label: Text
    gap: bool = False


@immutable(kw_only=True)
class Rules:
    """Rules are all that is needed to run, draw or analyse one flow."""

    chart: Chart
    #: Sub-flows come before their callers, so `chart` is the last.
    charts: tuple[Chart, ...]
    pack: Text | None
    #: This is the name of the game file.
    game: str | None
    #: This is true if the game file is a club's edition, which extends another.
    is_of_an_edition: bool
    version: str | None
    state: Mapping[str, Variable]
    settings: Mapping[str, Setting]
    terms: Mapping[str, TermDefinition]
    dice: Mapping[str, OwnDie]
    tables: Mapping[str, Table]
    modifiers: Mapping[str, Modifiers]
    rulings: Mapping[str, Ruling]
    outcomes: Mapping[str, Outcome]
    checks: tuple[Check, ...]
    summary: tuple[Template, ...]
    afterwards: Mapping[str, AfterwardsEntry]
    measures: Mapping[str, Measure]
    ensure: Mapping[str, Formula]
    bounds: Mapping[str, Bounds]
    #: Expressions name these players. They are in lower case and sorted.
    named_players: tuple[str, ...]
    #: The variables take this many slots of the memory.
    slot_count: int
    #: These are the names that any expression or text uses.
    used_names: frozenset[str]
    house_rules: tuple[HouseRule, ...]
    sources: tuple[Source, ...]
    warnings: tuple[Finding, ...] = ()

    @property
    def sub_flows(self) -> list[Chart]:
        """Returns the charts that are only there to be called. One with checks is also played alone."""
        return [chart for chart in self.charts[:-1] if not chart.checks]

    @cached_property
    def state_by_spelling(self) -> dict[str, str]:
        return by_spelling(self.state_declarations)

    @cached_property
    def record_lists(self) -> dict[str, RecordList]:
        declarations = self.state_declarations.items()
        return {name: found for name, found in declarations if isinstance(found, RecordList)}

    @cached_property
    def state_declarations(self) -> dict[str, Declaration]:
        return {name: variable.declaration for name, variable in self.state.items()}

    @cached_property
    def setting_declarations(self) -> dict[str, Declaration]:
        return {name: setting.declaration for name, setting in self.settings.items()}

    @property
    def state_and_fields(self) -> list[Declaration]:
        return with_their_fields(self.state.values())

    @cached_property
    def enums_with_attributes(self) -> list[Enum]:
        outermost = [*self.state_declarations.values()]
        outermost += [setting.declaration for setting in self.settings.values()]
        for chart in self.charts:
            outermost += [variable.declaration for variable in chart.vars.values()]
        types = [inner.type for declaration in outermost for inner in declarations_within(declaration)]
        types += [table.declaration.type for table in self.tables.values()]
        types += [die.type_of_faces for die in self.dice.values()]
        return [type.enum for type in types if isinstance(type, EnumType) and type.enum.attributes]

    @cached_property
    def has_house_rulings(self) -> bool:
        rulings = [*self.rulings.values(), *(setting.ruling for setting in self.settings.values())]
        return any(ruling.is_house_rule for ruling in rulings)

    @cached_property
    def has_added_values(self) -> bool:
        """Returns whether a house rule has added a value to an enum of the state."""
        types = [innermost(declaration.type) for declaration in self.state_and_fields]
        enums = [type.enum for type in types if isinstance(type, EnumType)]
        return any(member.ruling for enum in enums for member in enum.members.values())

    def language(self, code: str) -> str:
        """Returns the language to speak to someone who asks for this one.

        A language that neither trampel nor the title has is replaced, so that no text mixes two.
        """
        of_title = [lang for lang in self.chart.title.versions if lang]
        known = [*of_title, *LANGUAGES]
        if code in known or without_region(code) in known:
            return code
        if LANGUAGES[0] in map(without_region, of_title):
            return LANGUAGES[0]
        return known[0]

    def outcome(self, name: str) -> Outcome:
        return self.outcomes.get(name) or Outcome(Text.plain(name))


def shared_pack(all_rules: Sequence[Rules], lang: str) -> Rules | None:
    """Returns the rules whose game's title holds for all. That of an edition covers charts of no game too."""
    is_an_edition = any(rules.is_of_an_edition for rules in all_rules)
    named = [rules for rules in all_rules if rules.pack or not is_an_edition]
    titles = {rules.pack(lang) if rules.pack else "" for rules in named}
    return named[0] if len(titles) == 1 and any(titles) else None
