"""Compares two objects of the model structurally, property by property.

A property is logic unless one of the tables below says otherwise. So a property that the model gains is
compared from the start, and can at worst raise a false alarm.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from ..builtins import Builtin
from ..dice import Dice, Pool
from ..messages import Text
from ..model import charts, steps
from ..model import expressions as nodes
from ..model.bounds import Bounds
from ..model.declarations import Declaration, RecordList, Variable
from ..model.formulas import Formula, ModifierRow, Modifiers, Template, Term
from ..model.keys import Key
from ..model.own_dice import OwnDie
from ..model.rules import (
    HOUSE_RULE,
    AfterwardsEntry,
    Measure,
    Outcome,
    Rules,
    Ruling,
    Setting,
    TermDefinition,
)
from ..model.states import RecordEntries, RecordEntry
from ..model.tables import Cell, Table
from ..model.types import Enum, ListType, Member, Named
from ..source import Span
from .placeholders import show_the_same

#: These properties only change how the rules read or are drawn.
_WORDING: dict[type, set[str]] = {
    Rules: {"pack", "version", "summary"},
    charts.Chart: {"title"},
    charts.BaseNode: {"number", "rulings", "quiet", "turn_over"},
    charts.QuestionNode: {"explain"},
    charts.AnswersNode: {"explain"},
    charts.Exit: {"ruling", "connector"},
    charts.Case: {"number", "explain", "box_ruling"},
    charts.Ending: {"ruling"},
    charts.Check: {"message"},
    steps.StepHead: {"ruling"},
    steps.Priority: {"label"},
    Named: {"label", "aliases"},
    Member: {"rulings", "ruling"},
    Declaration: {"suggest", "when_lost"},
    Setting: {"ruling", "prominent"},
    TermDefinition: {"explain", "means", "ruling"},
    OwnDie: {"label", "ruling"},
    Table: {"title", "corner", "ruling"},
    Cell: {"written"},
    Modifiers: {"title", "ruling"},
    ModifierRow: {"label", "ruling"},
    Ruling: {"status", "reason"},
    Outcome: {"label"},
    Measure: {"label"},
}
#: These properties are compared as parts of their own, follow from others, or only name a file.
_COMPARED_ELSEWHERE: dict[type, set[str]] = {
    Rules: {
        *("chart", "charts", "settings", "terms", "dice", "tables", "rulings", "outcomes", "checks"),
        *("measures", "ensure", "bounds", "game", "named_players", "slot_count", "sources", "warnings"),
        *("modifiers", "used_names", "house_rules", "is_of_an_edition"),
    },
    charts.Chart: {"start", "nodes", "vars", "inferred_vars", "name", "path", "origin"},
    charts.AnswersNode: {"keys"},
    steps.StepHead: {"source"},
    steps.FieldAssignment: {"column"},
    nodes.BaseExpression: {"type"},
    nodes.FieldAccess: {"column"},
    nodes.TableAxis: {"keys"},
    nodes.RatioAxis: {"ratios"},
    Named: {"spoken_as"},
    Declaration: {"item"},
    ListType: {"item"},
    Enum: {"attributes"},
    Setting: {"declaration", "ruling_id"},
    Table: {"rows", "cells", "declaration"},
    Modifiers: {"rows"},
    Key: {"label"},
    RecordEntry: {"places"},
    RecordEntries: {"faults"},
    Bounds: {"faults"},
}
#: The entries of these mappings are parts of their own, so only their order is compared.
_ORDERED: dict[type, set[str]] = {
    Rules: {"state", "afterwards"},
    charts.BaseNode: {"exits"},
    RecordList: {"fields"},
    Enum: {"members"},
}

_Role = Literal["logic", "wording", "order", "elsewhere"]


class Mismatch(NamedTuple):
    """A Mismatch is one property in which two objects differ, with what each has there."""

    is_wording: bool
    key: str
    old: object
    new: object


class Matcher:
    """A Matcher finds the mismatches between the objects of two sets of rules."""

    def __init__(self, chart_names: Mapping[charts.Chart, str]) -> None:
        self._chart_names = chart_names
        self._terms: dict[tuple[Term, Term], list[Mismatch]] = {}

    def of_properties(
        self, old: object, new: object, only: Iterable[str] | None = None
    ) -> Iterator[Mismatch]:
        """Compares the properties of two objects, even of those that are otherwise compared by name."""
        if type(old) is not type(new):
            yield Mismatch(False, "", old, new)
            return
        roles = _roles(old)
        if not roles:
            yield from self._of_values("", old, new)
        if isinstance(old, Setting) and isinstance(new, Setting):
            yield from self.of_properties(old.declaration, new.declaration)
        for name in only or roles:
            values = (_property(old, name), _property(new, name))
            match roles[name]:
                case "logic":
                    yield from self._of_values(name, *values, exactly=isinstance(old, charts.Ending))
                case "wording":
                    yield from _of_wording(name, *values)
                case "order":
                    yield from _of_order(name, *values, is_wording=_is_order_only_drawn(new))

    def _of_values(self, key: str, old: object, new: object, *, exactly: bool = False) -> Iterator[Mismatch]:
        match _without_guard(old), _without_guard(new):
            case Span() | None, Span() | None:
                pass
            case (Template() | None) as old_text, (Template() | None) as new_text:
                yield from _of_texts(key, old_text, new_text, exactly=exactly)
            case Dice() as old_dice, Dice() as new_dice:
                if str(old_dice) != str(new_dice):
                    yield Mismatch(
                        old_dice.in_one_order() == new_dice.in_one_order(), key, str(old_dice), str(new_dice)
                    )
            case Formula() as old_formula, Formula() as new_formula:
                yield from self._of_formulas(key, old_formula, new_formula)
            case Term() as old_term, Term() as new_term:
                yield from self._of_terms(old_term, new_term)
            case Mapping() as old_mapping, Mapping() as new_mapping:
                for name in {**old_mapping, **new_mapping}:
                    yield from self._of_values(name, old_mapping.get(name), new_mapping.get(name))
            case old, new if type(old) is type(new) is tuple:
                for items in zip_longest(old, new, fillvalue=()):
                    yield from self._of_values(key, *items)
            case old, new:
                yield from self._of_objects(key, self._by_name(old), self._by_name(new))

    def _of_objects(self, key: str, old: object, new: object) -> Iterator[Mismatch]:
        if type(old) is type(new) and _roles(old):
            yield from self.of_properties(old, new)
        elif old != new or isinstance(old, bool) != isinstance(new, bool):
            yield Mismatch(False, key, old, new)

    def _by_name(self, value: object) -> object:
        """Returns the name of the part that a value refers to, or else the value itself."""
        match value:
            case Variable():
                return value.declaration.name
            case Declaration() | Table():
                return value.name
            case Builtin():
                return value.code
            case OwnDie():
                return value.die.name
            case Pool() if value.die.is_declared:
                return value._replace(die=value.die._replace(faces=()))
            case charts.Chart():
                return self._chart_names[value]
        return value

    def _of_formulas(self, key: str, old: Formula, new: Formula) -> Iterator[Mismatch]:
        """Compares two formulas by their trees, or by their sources if one has an error."""
        if any(isinstance(formula.expression, nodes.Invalid) for formula in (old, new)):
            is_same = old.source == new.source
        else:
            is_same = not any(self._of_values(key, old.expression, new.expression))
        if not is_same or old.source != new.source:
            yield Mismatch(is_same, key, old.source, new.source)

    def _of_terms(self, old: Term, new: Term) -> list[Mismatch]:
        """Compares the bodies of two terms that are written alike, as they may still read other names.

        A term that is written differently is a part of its own.
        """
        if old.name != new.name:
            return [Mismatch(False, "term", old.name, new.name)]
        if old.body.source != new.body.source:
            return []
        if (old, new) not in self._terms:
            self._terms[old, new] = list(self._of_formulas(old.name, old.body, new.body))
        return self._terms[old, new]


def _roles(value: object) -> dict[str, _Role]:
    kind: type = type(value)
    return _roles_in(kind)


@cache
def _roles_in(kind: type) -> dict[str, _Role]:
    """Returns how each property of a dataclass or named tuple is compared. Other classes have none."""
    names = [field.name for field in fields(kind)] if is_dataclass(kind) else getattr(kind, "_fields", ())
    roles: dict[str, _Role] = dict.fromkeys(names, "logic")
    for base in kind.__mro__:
        roles.update(dict.fromkeys(_WORDING.get(base, ()), "wording"))
        roles.update(dict.fromkeys(_COMPARED_ELSEWHERE.get(base, ()), "elsewhere"))
        roles.update(dict.fromkeys(_ORDERED.get(base, ()), "order"))
    return roles


def _property(holder: object, name: str) -> object:
    """Returns the value of a property, or that part of it which its author wrote."""
    match holder, name:
        case steps.Add() as add, "values":
            return add.given_values
        case AfterwardsEntry() as entry, "chart":
            return entry.label is None, entry.action.steps
        case charts.BaseNode() as node, "exits":
            return {exit.id: exit for exit in node.exits}
        case charts.Chart() as chart, "title" if chart.title.span is None:
            return None
    return getattr(holder, name)


def _without_guard(value: object) -> object:
    """Strips the check against none from an expression, as that follows from a declaration."""
    return value.value if isinstance(value, nodes.Present) else value


def _is_order_only_drawn(holder: object) -> bool:
    """Returns whether the order decides nothing. That of exits does only if the first match is taken."""
    if isinstance(holder, charts.CasesNode):
        return not holder.first_match
    return isinstance(holder, charts.BaseNode)


def _of_order(key: str, old: object, new: object, *, is_wording: bool) -> Iterator[Mismatch]:
    assert isinstance(old, Mapping) and isinstance(new, Mapping)
    if [name for name in old if name in new] != [name for name in new if name in old]:
        yield Mismatch(is_wording, key, list(old), list(new))


def _of_texts(key: str, old: Template | None, new: Template | None, *, exactly: bool) -> Iterator[Mismatch]:
    """Compares two texts. Their words are wording, but which values they show is logic."""
    shown = [text.placeholders(lambda formula: formula.source) if text else {} for text in (old, new)]
    if show_the_same(*shown, exactly=exactly):
        yield from _of_wording(key, old, new)
    else:
        yield Mismatch(False, key, old, new)


def _of_wording(key: str, old: object, new: object) -> Iterator[Mismatch]:
    old_words = in_words(old)
    new_words = in_words(new)
    # The mark on a house rule's change only repeats that change.
    if old_words != new_words and HOUSE_RULE not in old_words + new_words:
        yield Mismatch(True, key, old_words, new_words)


def in_words(value: object) -> str:
    """Returns any value of the model on one line. A text is given in all its languages."""
    match value:
        case None | False | Span():
            return ""
        case True:
            return "true"
        case Template():
            return in_words(value.as_written)
        case Text():
            return " | ".join(" ".join(text.split()) for text in value.versions.values())
        case Formula():
            return value.source
        case Named():
            return value.name
        case Ruling():
            return HOUSE_RULE if value.is_mark else in_words((value.status, value.reason))
        case Mapping():
            return ", ".join(f"{key}: {in_words(inner)}" for key, inner in value.items())
        case tuple() | list():
            return ", ".join(filter(None, map(in_words, value)))
    if is_dataclass(value):
        return in_words([getattr(value, field.name) for field in fields(value)])
    return str(value)
