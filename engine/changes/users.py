"""Finds the boxes that a change reaches through something named, such as a setting, a term or a table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..model.charts import Case, Node, formulas_of_node
from ..model.formulas import Formula
from ..model.rules import Rules
from ..model.steps import Roll, all_steps
from ..model.types import Member
from .comparison import Change

#: The parts of these kinds act only where an expression or a text names them.
NAMED_KINDS = ("setting", "term", "table", "modifier", "die")


def concerns(change: Change, *both: Rules) -> bool:
    """Returns false if the change is to something that neither set of rules uses."""
    return change.kind not in NAMED_KINDS or any(change.part.path[0] in rules.used_names for rules in both)


def boxes_using(change: Change, rules: Rules) -> list[Node | Case]:
    names = _changed_names(change)
    nodes = [node for chart in reversed(rules.charts) for node in chart.nodes.values()] if names else []
    boxes: list[Node | Case] = []
    for node in nodes:
        boxes += [node, *_cases_of(node)]
    return [box for box in boxes if not names.isdisjoint(_names_used_by(box))]


def is_only_checked(change: Change, rules: Rules) -> bool:
    """Returns whether the change reaches a check of the state, and no box."""
    in_checks = _names_in(formula for check in rules.checks for formula in check.formulas)
    return not _changed_names(change).isdisjoint(in_checks) and not boxes_using(change, rules)


def follows_from_a_term(change: Change, found: Iterable[Change], rules: Rules) -> bool:
    """Returns whether a box is written as before, and differs only in how a changed term takes its values."""
    if change.kind != "box" or change.old != change.new:
        return False
    users = [box for other in found if other.kind == "term" for box in boxes_using(other, rules)]
    return any(box is change.part.content for box in users)


def _changed_names(change: Change) -> set[str]:
    if change.kind in NAMED_KINDS:
        return {change.part.path[0]}
    match change.before and change.before.content, change.part.content:
        case Member(attributes=old), Member(attributes=new):
            return {name for name, value in new.items() if value != old.get(name, value)}
    return set()


def _cases_of(node: Node) -> list[Case]:
    return [exit for exit in node.exits if isinstance(exit, Case)]


def _own_formulas(box: Node | Case) -> list[Formula]:
    """Returns the formulas that a box decides by or shows. Those of its cases are theirs."""
    shown = list(box.text.formulas) if box.text else []
    if isinstance(box, Case):
        return [*shown, *filter(None, [box.only_if, box.condition])]
    of_cases = [formula for case in _cases_of(box) for formula in _own_formulas(case)]
    return [*shown, *(formula for formula in formulas_of_node(box) if formula not in of_cases)]


def _names_in(formulas: Iterable[Formula]) -> Iterator[str]:
    for effects in (formula.effects for formula in formulas):
        yield from (constant.name for constant in effects.constants)
        yield from (term.name for term in effects.terms)
        yield from (table.name for table in effects.lookups)


def _names_used_by(box: Node | Case) -> Iterator[str]:
    yield from _names_in(_own_formulas(box))
    for step in () if isinstance(box, Case) else all_steps(box.steps):
        if isinstance(step, Roll) and step.own_die:
            yield step.own_die.die.name
