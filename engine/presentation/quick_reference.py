"""The numbers and meanings that rules rest on, for those who referee from paper."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..messages import Message, translate
from ..model.charts import AnswersNode, Case, Chart, Node, QuestionNode
from ..model.declarations import Declaration
from ..model.formulas import Formula
from ..model.steps import Roll, all_steps
from ..model.types import DiceType, Enum, IntType, ListType, Member, Type, Value
from .assumptions import Assumption, assumption_of_ruling, assumption_of_setting, status_label
from .node_labels import formulas_in_force, is_left_to_people
from .presenter import Presenter

_MOST_NAMED = 3


@dataclass(frozen=True)
class ReferenceValue:
    label: str
    value: str
    #: None if it is as printed.
    assumption: Assumption | None


@dataclass(frozen=True)
class AttributeTable:
    """What the values of one enum stand for."""

    header: list[str]
    #: Each value's label, and a fact for each attribute.
    rows: list[tuple[str, list[ReferenceValue]]]


def reference_numbers(chart: Chart, presenter: Presenter) -> list[str]:
    """The numbers that decide something in the chart's own boxes, and that none of its texts shows."""
    return _numbers_in_words(_constants_not_shown(chart, presenter), presenter)


def roll_rules_of_chart(chart: Chart, presenter: Presenter) -> list[str]:
    """Returns the meanings of the terms that judge the chart's rolls."""
    formulas = [formula for node in chart.nodes.values() for formula in _judging_a_roll(node, presenter)]
    return meanings_of(formulas, presenter)


def roll_rules_of_box(node: Node, presenter: Presenter) -> list[str]:
    """Returns the meanings of the terms that judge the box's roll, and the numbers that those terms read."""
    formulas = _judging_a_roll(node, presenter)
    terms = [term for formula in formulas for term in formula.effects.terms]
    bodies = [term.body for term in terms if presenter.rules.terms[term.name].means]
    return [*meanings_of(formulas, presenter), *_numbers_in_words(_constants_of(bodies), presenter)]


def meanings_of(formulas: Iterable[Formula], presenter: Presenter) -> list[str]:
    used = {term.name for formula in formulas for term in formula.effects.terms}
    terms = presenter.rules.terms.items()
    return [term.means(presenter.lang) for name, term in terms if name in used and term.means]


def _judging_a_roll(node: Node, presenter: Presenter) -> list[Formula]:
    """Returns the conditions of a box that rolls and then decides."""
    rolls = any(isinstance(step, Roll) for step in all_steps(node.steps))
    if not rolls or is_left_to_people(node, presenter):
        return []
    formulas = [exit.condition for exit in node.exits if isinstance(exit, Case)]
    if isinstance(node, QuestionNode):
        formulas.append(node.condition)
    if isinstance(node, AnswersNode):
        formulas.append(node.value)
    return [formula for formula in formulas if formula]


def _numbers_in_words(constants: Iterable[Declaration], presenter: Presenter) -> list[str]:
    wanted = {constant for constant in constants if _is_a_number(constant.type)}
    settings = presenter.rules.settings.items()
    facts = [_of_setting(name, presenter) for name, setting in settings if setting.declaration in wanted]
    lines = [" · ".join(f"{fact.label}: {fact.value}{_status([fact], presenter)}" for fact in facts)]
    for enum in dict.fromkeys(presenter.rules.enums_with_attributes):
        lines += [
            _attribute_line(enum, attribute, presenter)
            for attribute in enum.attributes.values()
            if attribute in wanted
        ]
    return [line for line in lines if line]


def setting_values(presenter: Presenter) -> list[ReferenceValue]:
    return [_of_setting(name, presenter) for name in presenter.rules.settings]


def attribute_tables(presenter: Presenter) -> list[AttributeTable]:
    tables = []
    for enum in dict.fromkeys(presenter.rules.enums_with_attributes):
        attributes = enum.attributes.values()
        rows = [
            (
                member.label(presenter.lang),
                [_of_attribute(member, attribute, presenter) for attribute in attributes],
            )
            for member in enum.members.values()
        ]
        tables.append(AttributeTable([attribute.label(presenter.lang) for attribute in attributes], rows))
    return tables


def term_meanings(presenter: Presenter) -> list[tuple[str, Assumption | None]]:
    """Of the terms that say in words what they stand for."""
    terms = presenter.rules.terms.values()
    return [
        (term.means(presenter.lang), _unless_printed(term.ruling, presenter)) for term in terms if term.means
    ]


def _constants_not_shown(chart: Chart, presenter: Presenter) -> set[Declaration]:
    nodes = chart.nodes.values()
    cases = [exit for node in nodes for exit in node.exits if isinstance(exit, Case)]
    texts = [node.text for node in nodes] + [case.text for case in cases]
    read = _constants_of(formula for node in nodes for formula in formulas_in_force(node, presenter))
    shown = _constants_of(formula for text in texts if text for formula in text.formulas)
    return read - shown


def _constants_of(formulas: Iterable[Formula]) -> set[Declaration]:
    return {constant for formula in formulas for constant in formula.effects.constants}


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
    values: Mapping[str, Value] = presenter.context.constants[attribute]
    value = presenter.value(attribute.type, values[member.name])
    return ReferenceValue(
        member.label(presenter.lang), value, _unless_printed(member.rulings.get(attribute.name), presenter)
    )


def _unless_printed(ruling: str | None, presenter: Presenter) -> Assumption | None:
    if ruling is None or presenter.rules.rulings[ruling].status == "printed":
        return None
    return assumption_of_ruling(ruling, presenter)


def _attribute_line(enum: Enum, attribute: Declaration, presenter: Presenter) -> str:
    """The value that most have comes last, for "all others"."""
    facts = [_of_attribute(member, attribute, presenter) for member in enum.members.values()]
    groups: dict[str, list[str]] = {}
    for fact in facts:
        groups.setdefault(fact.value, []).append(fact.label)
    usual = max(groups, key=lambda value: len(groups[value]))
    if len(groups[usual]) > _MOST_NAMED and len(groups) > 1:
        del groups[usual]
        groups[usual] = [translate(Message("all-others"), presenter.lang)]
    parts = [f"{', '.join(labels)} {value}" for value, labels in groups.items()]
    return f"{attribute.label(presenter.lang)}{_status(facts, presenter)}: {' · '.join(parts)}"


def _status(facts: Iterable[ReferenceValue], presenter: Presenter) -> str:
    statuses = sorted({fact.assumption.status for fact in facts if fact.assumption}, reverse=True)
    words = [translate(status_label(status), presenter.lang) for status in statuses]
    return f" ({', '.join(words)})" if words else ""
