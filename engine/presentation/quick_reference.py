"""Words the numbers and meanings behind the rules, as a quick reference for those who play from paper."""

from __future__ import annotations

from collections.abc import Container, Iterable
from dataclasses import dataclass

from ..messages import Message, translate
from ..model.charts import AnswersNode, Case, Chart, Node, QuestionNode
from ..model.declarations import Declaration
from ..model.formulas import Formula
from ..model.steps import Roll, all_steps, formulas_of_step, priorities_of
from ..model.types import DiceType, Enum, IntType, ListType, Member, Type
from .assumptions import (
    Assumption,
    assumption_of_ruling,
    assumption_of_setting,
    constants_read_by,
    status_label,
)
from .node_labels import formulas_in_force, is_left_to_people, values_printed_in
from .presenter import Presenter

_MOST_NAMED = 3


@dataclass(frozen=True)
class ReferenceValue:
    """The value of a setting or of an enum's attribute, in words."""

    label: str
    value: str
    #: The assumption is None if the value is as printed.
    assumption: Assumption | None


@dataclass(frozen=True)
class AttributeTable:
    """A table of the attributes of one enum, with a row for each of its values."""

    header: list[str]
    #: A row has the value's label and a cell for each attribute.
    rows: list[tuple[str, list[ReferenceValue]]]


def reference_numbers(chart: Chart, presenter: Presenter) -> list[str]:
    """Returns lines with the numbers that decide something in the chart, but that none of its texts shows."""
    nodes = chart.nodes.values()
    cases = [exit for node in nodes for exit in node.exits if isinstance(exit, Case)]
    boxes: list[Node | Case] = [*nodes, *cases]
    read = constants_read_by(formula for node in nodes for formula in formulas_in_force(node, presenter))
    shown = constants_read_by(formula for box in boxes for formula in values_printed_in(box, presenter))
    return _numbers_in_words(read - shown, presenter)


def roll_rules_of_chart(chart: Chart, presenter: Presenter) -> list[str]:
    """Returns the meanings of the terms that judge the chart's rolls, or that its priorities choose by."""
    formulas = [formula for node in chart.nodes.values() for formula in _judging_a_roll(node, presenter)]
    steps = [step for node in chart.nodes.values() for step in all_steps(node.steps)]
    formulas += [formula for step in steps if priorities_of(step) for formula in formulas_of_step(step)]
    return meanings_of(formulas, presenter)


def roll_rules_of_box(node: Node, presenter: Presenter) -> list[str]:
    """Returns the meanings of the terms that judge the box's roll, and the numbers that those terms read."""
    formulas = _judging_a_roll(node, presenter)
    terms = [term for formula in formulas for term in formula.effects.terms]
    bodies = [term.body for term in terms if (found := presenter.rules.terms.get(term.name)) and found.means]
    return [*meanings_of(formulas, presenter), *_numbers_in_words(constants_read_by(bodies), presenter)]


def meanings_of(formulas: Iterable[Formula], presenter: Presenter) -> list[str]:
    used = {term.name for formula in formulas for term in formula.effects.terms}
    terms = presenter.rules.terms.items()
    return [term.means(presenter.lang) for name, term in terms if name in used and term.means]


def _judging_a_roll(node: Node, presenter: Presenter) -> list[Formula]:
    """Returns the formulas of a box's rolls, and the conditions by which it then decides."""
    rolls = [step for step in all_steps(node.steps) if isinstance(step, Roll)]
    if not rolls or is_left_to_people(node, presenter):
        return []
    formulas = [exit.condition for exit in node.exits if isinstance(exit, Case)]
    if isinstance(node, QuestionNode):
        formulas.append(node.condition)
    if isinstance(node, AnswersNode):
        formulas.append(node.value)
    return [*(formula for roll in rolls for formula in roll.throwing), *filter(None, formulas)]


def _numbers_in_words(constants: Iterable[Declaration], presenter: Presenter) -> list[str]:
    wanted = {constant for constant in constants if _is_a_number(constant.type)}
    settings = presenter.rules.settings.items()
    shown = [_of_setting(name, presenter) for name, setting in settings if setting.declaration in wanted]
    lines = [" · ".join(f"{item.label}: {item.value}{_status([item], presenter)}" for item in shown)]
    for enum in dict.fromkeys(presenter.rules.enums_with_attributes):
        attributes = [attribute for attribute in enum.attributes.values() if attribute in wanted]
        lines += [_attribute_line(enum, attribute, presenter) for attribute in attributes]
    return [line for line in lines if line]


def setting_values(presenter: Presenter, names: Container[str] | None = None) -> list[ReferenceValue]:
    """Returns the values of the named settings, or else of all that the rules use."""
    wanted = presenter.rules.used_names if names is None else names
    return [_of_setting(name, presenter) for name in presenter.rules.settings if name in wanted]


def attribute_tables(presenter: Presenter) -> list[AttributeTable]:
    tables = []
    for enum in dict.fromkeys(presenter.rules.enums_with_attributes):
        attributes = enum.attributes.values()
        rows = []
        for member in enum.members.values():
            values = [_of_attribute(member, attribute, presenter) for attribute in attributes]
            rows.append((member.label(presenter.lang), values))
        tables.append(AttributeTable([attribute.label(presenter.lang) for attribute in attributes], rows))
    return tables


def term_meanings(presenter: Presenter) -> list[tuple[str, Assumption | None]]:
    """Returns the meaning of each term that has one, with its assumption unless it is as printed."""
    terms = presenter.rules.terms.values()
    return [
        (term.means(presenter.lang), _unless_printed(term.ruling, presenter)) for term in terms if term.means
    ]


def _is_a_number(type: Type) -> bool:
    return isinstance(type.item if isinstance(type, ListType) else type, IntType | DiceType)


def _of_setting(name: str, presenter: Presenter) -> ReferenceValue:
    declaration = presenter.rules.settings[name].declaration
    assumption = assumption_of_setting(name, presenter)
    value = presenter.value(declaration.type, presenter.context.constants[declaration])
    return ReferenceValue(
        declaration.label(presenter.lang), value, None if assumption.status == "printed" else assumption
    )


def _of_attribute(member: Member, attribute: Declaration, presenter: Presenter) -> ReferenceValue:
    value = presenter.value(attribute.type, presenter.context.constants[attribute][member.name])
    assumption = _unless_printed(member.rulings.get(attribute.name), presenter)
    return ReferenceValue(member.label(presenter.lang), value, assumption)


def _unless_printed(ruling: str | None, presenter: Presenter) -> Assumption | None:
    if ruling is None or presenter.rules.rulings[ruling].status == "printed":
        return None
    return assumption_of_ruling(ruling, presenter)


def _attribute_line(enum: Enum, attribute: Declaration, presenter: Presenter) -> str:
    """Words an attribute for all values of its enum. What most of them have comes last, for "all others"."""
    shown = [_of_attribute(member, attribute, presenter) for member in enum.members.values()]
    groups: dict[str, list[str]] = {}
    for item in shown:
        groups.setdefault(item.value, []).append(item.label)
    usual = max(groups, key=lambda value: len(groups[value]))
    if len(groups[usual]) > _MOST_NAMED and len(groups) > 1:
        del groups[usual]
        groups[usual] = [translate(Message("all-others"), presenter.lang)]
    parts = [f"{', '.join(labels)} {value}" for value, labels in groups.items()]
    return f"{attribute.label(presenter.lang)}{_status(shown, presenter)}: {' · '.join(parts)}"


def _status(shown: Iterable[ReferenceValue], presenter: Presenter) -> str:
    statuses = sorted({item.assumption.status for item in shown if item.assumption}, reverse=True)
    words = [translate(status_label(status), presenter.lang) for status in statuses]
    return f" ({', '.join(words)})" if words else ""
