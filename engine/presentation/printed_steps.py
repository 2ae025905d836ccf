"""Words what a card prints of a box's steps, so that nobody retypes it: its dice and its priorities."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from ..dice import Dice, dice_in_words
from ..faults import FAULTS
from ..messages import Joined, Message, Translatable, translate
from ..model import expressions as nodes
from ..model.charts import Node, QuestionNode
from ..model.declarations import Variable
from ..model.expressions import Expression
from ..model.formulas import Formula
from ..model.steps import ForEach, Pick, Roll, Step, TakeOneByOne
from ..model.types import Value
from .explain import COMPARISON_SIGNS, SIGNS
from .expression_words import expression_in_words, formula_in_words, is_value_of
from .node_labels import is_left_to_people, is_printed_by_value
from .presenter import Presenter
from .rolls import clauses_of_pool, scores_by_face


def printed_steps(node: Node, presenter: Presenter) -> list[str]:
    """Returns the lines below a box's text. Plain dice that the text names already are left out."""
    if is_left_to_people(node, presenter):
        return []
    text = presenter.box(node.text).lower() if node.text else ""
    steps = [step for step in node.steps if not _is_named_in(text, step, presenter)]
    return [
        *(line for step in steps for line in lines_of_step(step, presenter)),
        *target_of_roll(node, presenter),
    ]


def target_of_roll(node: Node, presenter: Presenter) -> list[str]:
    """Returns a line for a question that compares its last roll with numbers that its text does not name."""
    if not isinstance(node, QuestionNode) or node.condition is None or not node.steps:
        return []
    roll, condition = node.steps[-1], node.condition
    if not isinstance(roll, Roll) or is_left_to_people(node, presenter) or node.text.formulas:
        return []
    named = {"0", *re.findall(r"\w+", presenter.box(node.text))}
    match condition.expression:
        case nodes.Comparison(left=left, sign=sign, right=right) if sign in COMPARISON_SIGNS and is_value_of(
            roll.total, left
        ):
            number = expression_in_words(right, presenter)
            line = Message("yes-on-result", sign=SIGNS[sign], number=number)
            is_needed = bool(number) and number not in named
        case whole:
            words = expression_in_words(whole, presenter, roll.total)
            line = Message("yes-if", condition=words or f"‹{condition.source}›")
            numbers = set(re.findall(r"\b\d+\b", words or condition.source))
            is_needed = _compares(whole, roll.total) and not (numbers and numbers <= named)
    return [translate(line, presenter.lang)] if is_needed else []


def _compares(node: Expression, variable: Variable | None) -> bool:
    """Returns whether a condition compares the variable itself, alone or in a sum, and not through a term."""
    match node:
        case nodes.Logic() | nodes.Not():
            parts = node.parts
            return any(_compares(part, variable) for part in parts)
        case nodes.Comparison() | nodes.Arithmetic():
            parts = node.parts
            return any(is_value_of(variable, part) or _compares(part, variable) for part in parts)
    return False


def _is_named_in(text: str, step: Step, presenter: Presenter) -> bool:
    if not isinstance(step, Roll) or step.head.guard:
        return False
    parts = list(_RollWords(step, presenter).parts())
    return len(parts) == 1 and translate(parts[0], presenter.lang).lower() in text.replace("?", " ").split()


def lines_of_step(step: Step, presenter: Presenter) -> list[str]:
    """Returns the lines for a step's dice or priorities, after a line that says when they apply."""
    lines = _lines_without_guard(step, presenter)
    guard = step.head.guard
    if guard and is_printed_by_value(guard):
        lines = lines if presenter.value_in_advance(guard) else []
    elif guard and lines:
        lines.insert(0, Message("only-if-this", condition=formula_in_words(guard, presenter)))
    return [translate(line, presenter.lang) for line in lines]


def _lines_without_guard(step: Step, presenter: Presenter) -> list[Translatable]:
    match step:
        case Roll() if parts := list(_RollWords(step, presenter).parts()):
            return [Joined((Message("ask-roll", dice=parts[0], about=""), *parts[1:]), "; ")]
        case Pick() | TakeOneByOne() if step.priorities:
            chooser = step.by and formula_in_words(step.by, presenter)
            tie = Message("tie-by-player", player=chooser) if chooser else Message("tie-by-lot")
            items: list[Translatable] = [
                *(presenter.box(priority.label) for priority in step.priorities),
                tie,
            ]
            return [Joined((f"{place})", item), " ") for place, item in enumerate(items, 1)]
        case ForEach() if inner := [line for each in step.steps for line in lines_of_step(each, presenter)]:
            items_named = expression_in_words(step.items.expression, presenter)
            return [Message("for-each-of", items=items_named) if items_named else Message("for-each"), *inner]
    return []


class _RollWords:
    """Words one roll without a run: by its values where the settings give them, and else by blanks."""

    def __init__(self, roll: Roll, presenter: Presenter) -> None:
        self._roll = roll
        self._presenter = presenter
        #: The dice are None if only a run can tell them.
        self._dice: Dice | None = self._value(roll.dice)

    def _value(self, formula: Formula) -> Value:
        return self._presenter.value_in_advance(formula) if is_printed_by_value(formula) else None

    def parts(self) -> Iterator[Translatable]:
        """Yields the dice to take, and then each rule for rolling and counting them. A number has none."""
        roll = self._roll
        if self._dice and not self._dice.pools:
            return
        yield from self._dice_with_their_rules()
        if roll.reroll:
            yield Message("ask-reroll", faces=formula_in_words(roll.reroll, self._presenter))
        if roll.hits_from:
            yield self._named(
                Message("card-hits-from", least=formula_in_words(roll.hits_from, self._presenter))
            )
        if roll.score:
            yield self._named(Message("card-score", scores=self._scores(roll.score)))
        for variable, score in roll.several_scores:
            counting = Message("card-score", scores=self._scores(score))
            yield Message("card-count-as", counting=counting, name=variable.declaration.label)

    def _named(self, counting: Message) -> Translatable:
        """Adds the name by which later boxes know the count."""
        total = self._roll.total
        if total is None or total.role == "temporary":
            return counting
        return Message("card-count-as", counting=counting, name=total.declaration.label)

    def _dice_with_their_rules(self) -> Iterator[Translatable]:
        roll, dice = self._roll, self._dice
        times = self._value(roll.count) if roll.count else 1
        is_multiplied = times is not None and dice is not None and not roll.own_die and 0 < times < 1000
        if dice and is_multiplied:
            dice = dice.times(times)
        rules = []
        words: Translatable = (
            roll.own_die.label if roll.own_die else formula_in_words(roll.dice, self._presenter)
        )
        is_a_sum = (
            bool(dice.bonus or dice.pools[1:]) if dice else isinstance(roll.dice.expression, nodes.DiceSum)
        )
        if dice and not roll.own_die:
            if len(dice.pools) == 1:
                rules = clauses_of_pool(dice.pools[0])
                dice = Dice((dice.pools[0]._replace(kept=None, explodes=False),), dice.bonus)
            words = dice_in_words(dice)
        if roll.count and not is_multiplied:
            count = formula_in_words(roll.count, self._presenter, is_a_factor=True)
            factor = Joined(("(", words, ")"), "") if is_a_sum else words
            words = Message("card-dice-times", dice=factor, times=count)
        yield words
        yield from rules

    def _scores(self, score: Formula) -> str:
        if self._dice and is_printed_by_value(score):
            own_die = self._roll.own_die
            faces = sorted({face for pool in self._dice.pools for face in pool.values})
            start = self._presenter.context.start
            with suppress(*FAULTS):
                points = [
                    int(self._presenter.evaluate(score, start, own_die.as_value(face) if own_die else face))
                    for face in faces
                ]
                words = scores_by_face(self._roll, tuple(zip(faces, points, strict=True)), self._presenter)
                return words.removesuffix(" = 1") if set(points) == {0, 1} else words
        return formula_in_words(score, self._presenter)
