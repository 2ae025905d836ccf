"""Words nodes and their exits, so that reports, requests and charts all call them the same."""

from __future__ import annotations

from ..messages import Message, translate
from ..model.charts import (
    AnswersNode,
    Case,
    Ending,
    Exit,
    Fork,
    NamedAnswer,
    Node,
    QuestionNode,
    formulas_of_node,
)
from ..model.formulas import Formula
from ..model.memory import Snapshot
from ..model.steps import Roll, all_steps
from .presenter import Presenter, yes_or_no


def numbered(number: str | None, text: str) -> str:
    if not number:
        return text
    return f"{number.rstrip('.')}. {text}"


def exit_label(node: Node, exit: Exit, presenter: Presenter, memory: Snapshot | None = None) -> str:
    """Returns the words for an exit as an option that a person can choose."""
    if isinstance(exit, Case):
        return numbered(exit.number, presenter.box(exit.text, memory))
    if isinstance(node, AnswersNode) and node.chooses_start and not exit.label:
        return destination(node, exit, presenter)
    if exit.id == "otherwise" and not exit.label:
        return translate(Message("none-of-these"), presenter.lang)
    return arrow_label(node, exit, presenter, memory)


def arrow_label(node: Node, exit: Exit, presenter: Presenter, memory: Snapshot | None = None) -> str:
    """Returns the words on an exit's arrow: its label or its answer.

    Yes, No and numbers stay before a label, since they say when the exit is taken.
    """
    label = presenter.box(exit.label, memory) if exit.label else ""
    word = ""
    if isinstance(node, QuestionNode):
        word = translate(yes_or_no(exit.id == "yes"), presenter.lang)
    elif isinstance(exit, NamedAnswer) and (exit.key.numbers or not label):
        word = translate(exit.key.label, presenter.lang)
    return ": ".join(filter(None, [word, label]))


def target_of(node: Node, exit: Exit, presenter: Presenter) -> Node:
    chart = next(chart for chart in presenter.rules.charts if chart.nodes.get(node.id) is node)
    return chart.nodes[exit.target or ""]


def destination(node: Node, exit: Exit, presenter: Presenter) -> str:
    """Returns the words of the box that an exit leads to."""
    target = target_of(node, exit, presenter)
    return numbered(target.number, presenter.box(target.text) if target.text else target.id)


def exception_in_words(ending: Ending, presenter: Presenter) -> str:
    """Words an end's exception for players who must judge for themselves whether it applies."""
    outcome = presenter.rules.outcome(ending.outcome).label(presenter.lang)
    return f"{presenter.box(ending.text)} → {outcome}"


def is_left_to_people(node: Node, presenter: Presenter) -> bool:
    """Tells whether the settings make `ask_if` hold, so that the node's steps and conditions go unused."""
    ask_if = node.asking.ask_if if isinstance(node, Fork) else None
    return bool(ask_if and presenter.value_in_advance(ask_if))


def values_printed_in(box: Node | Case, presenter: Presenter) -> list[Formula]:
    """Returns the formulas whose values a card prints in the box: in its texts, and for its dice."""
    texts = [box.text] if isinstance(box, Case) else [box.text, box.note]
    shown = [formula for text in texts if text for formula in text.formulas]
    formulas = [formula for formula in shown if not formula.effects.needs_a_run]
    if not isinstance(box, Case) and not is_left_to_people(box, presenter):
        for roll in (step for step in all_steps(box.steps) if isinstance(step, Roll)):
            # What each face counts can be printed only for known dice.
            left_open = [] if is_printed_by_value(roll.dice) else roll.scoring
            formulas += [
                part for part in roll.throwing if is_printed_by_value(part) and part not in left_open
            ]
    return formulas


def is_printed_by_value(formula: Formula) -> bool:
    """Tells whether a card prints the value of a step's formula. It prints modifiers as a table instead."""
    effects = formula.effects
    return not effects.needs_a_run and not any(term.modifiers for term in effects.terms)


def formulas_in_force(node: Node, presenter: Presenter) -> list[Formula]:
    """Returns the formulas that can decide something in the box under the present settings."""
    if not is_left_to_people(node, presenter):
        return formulas_of_node(node)
    return list(node.only_ifs.values())
