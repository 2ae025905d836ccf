"""Checks a `roll` step."""

from __future__ import annotations

import re
from dataclasses import replace

from ... import builtins, limits
from ...dice import Dice, Pool, Throw, parse_dice
from ...messages import Message
from ...model import expressions as nodes
from ...model.declarations import Variable
from ...model.formulas import Formula
from ...model.own_dice import OwnDie
from ...model.steps import Assignment, Roll, StepHead
from ...model.types import DICE, INT, PLAYER, UNKNOWN, BoolType, IntType, ListType, Type, describe
from ...name_log import note_lookup
from ...number_keys import parse_least, parse_number_key
from ...number_sets import ALL_NUMBERS, NO_LAST, NumberSet
from ...reading.tree import Map, Scalar, Seq
from ..context import Context
from ..expressions.names import check_formula
from ..expressions.possible_values import possible_numbers
from ..expressions.scope import Scope
from ..inputs.values import check_dice
from .variables import VariableBinder

#: These always mean dice. Any other notation gives way to a name that is spelt the same.
_PLAIN_DICE = re.compile(r"[dDwW][0-9]+")
_NAME_BEFORE_A_DIE = re.compile(r"([^\W\d]\w*) +([dDwW][0-9]+)")
_WITH_A_REROLL = re.compile(r"([0-9]+[dDwW][0-9]+)r([0-9]+)")
_EXPLODING_NAME = re.compile(r"\w+!")


class RollChecker:
    """A RollChecker checks one `roll` step."""

    def __init__(self, context: Context, scope: Scope, binder: VariableBinder, entry: Map) -> None:
        self._context = context
        self._log = context.log
        self._scope = scope
        self._binder = binder
        self._entry = entry
        self._own_die = context.symbols.dice.get(entry.word("roll") or "")
        self._face: Type = self._own_die.type_of_faces if self._own_die else INT
        self._names_its_scores = isinstance(entry.get("score"), Map)

    def check(self, head: StepHead) -> Roll:
        roll = Roll(
            head,
            dice=self._dice(),
            count=self._formula("count", INT),
            by=self._formula("by", PLAYER),
            about=self._formula("for", UNKNOWN),
            prompt=self._context.template(self._entry, "prompt", self._scope),
            own_die=self._own_die,
            reroll=self._reroll(),
            hits_from=self._hits_from(),
            score=None,
            several_scores=(),
            total=None,
            faces=(),
        )
        self._check_counting(roll)
        roll = self._with_results(self._with_scores(roll))
        return replace(roll, faces=(*roll.faces, *self._bind_faces("dice_as", ListType(self._face))))

    def _formula(self, key: str, wanted: Type) -> Formula | None:
        return self._context.formula(self._entry, key, self._scope, wanted)

    def _dice(self) -> Formula:
        source = self._entry.scalar("roll")
        if source is None:
            return self._context.required_formula(self._entry, "roll", self._scope, DICE)
        name = source.strip()
        if name in self._context.symbols.dice:
            self._context.symbols.used.add(name)
            note_lookup(name, self._context.symbols.keys, source.span)
            return _of_own_die(self._own_die, source)
        if found := _NAME_BEFORE_A_DIE.fullmatch(name):
            self._log.add("bad-value", source.span, Message("say-count", name=found[1], die=found[2]))
            return Formula.invalid(source.span)
        if found := _WITH_A_REROLL.fullmatch(name):
            self._log.add("bad-value", source.span, Message("say-reroll", dice=found[1], face=found[2]))
            return Formula.invalid(source.span)
        if _EXPLODING_NAME.fullmatch(name) and name[:-1] in self._scope.names:
            return _exploding(check_formula(Scalar(name[:-1], source.span), self._scope, DICE))
        dice = parse_dice(name)
        if dice is None or (name in self._scope.names and not _PLAIN_DICE.fullmatch(name)):
            return self._context.required_formula(self._entry, "roll", self._scope, DICE)
        if not check_dice(dice, source.span, self._log):
            return Formula.invalid(source.span)
        return Formula(nodes.Constant(DICE, dice), str(dice), source.span)

    def _hits_from(self) -> Formula | None:
        written = self._entry.scalar("hits_from")
        if written and (least := parse_least(written)) is not None:
            return Formula(nodes.Constant(INT, least), str(written), written.span)
        return self._formula("hits_from", INT)

    def _reroll(self) -> Formula | None:
        """Returns the faces to roll again as a list, also where just one is written."""
        written = self._entry.get("reroll")
        names = self._own_die.numbers if self._own_die else {}
        listed = list(written) if isinstance(written, Seq) else [written]
        if written and all(isinstance(name, Scalar) and name in names for name in listed):
            # Here the name of a face needs no quotes.
            faces = nodes.Constant(ListType(self._face), tuple(map(str, listed)))
            return Formula(faces, ", ".join(faces.value), written.span)
        if isinstance(written, Scalar) and (listed_faces := _faces_in_ranges(written)):
            return Formula(nodes.Constant(ListType(INT), listed_faces), str(written), written.span)
        untyped = self._formula("reroll", UNKNOWN)
        is_list = untyped is not None and isinstance(untyped.type, ListType)
        formula = self._formula("reroll", ListType(self._face) if is_list else self._face)
        if formula is None or is_list:
            return formula
        return replace(formula, expression=nodes.ListLiteral(ListType(self._face), (formula.expression,)))

    def _with_scores(self, roll: Roll) -> Roll:
        """Adds the `score`. A mapping with one name is the same as a plain `score` with `as`."""
        written = self._entry.get("score")
        if not isinstance(written, Map):
            return roll if written is None else replace(roll, score=self._score(self._entry, "score"))
        # All formulas are checked before any name is bound, as they are worked out before the roll.
        formulas = {name: self._score(written, name) for name in written}
        scores = []
        for name, formula in formulas.items():
            if name == self._entry.word("dice_as"):
                self._log.add("duplicate-name", name.span, Message("score-named-like-dice", name=name))
            elif variable := self._binder.bind_name(self._entry, name, INT):
                scores.append(Assignment(variable, formula))
        if len(scores) == 1:
            return replace(roll, score=scores[0].value, total=scores[0].target)
        return replace(roll, several_scores=tuple(scores))

    def _score(self, holder: Map, key: str) -> Formula:
        score = self._context.required_formula(holder, key, self._scope, parameters={"die": self._face})
        is_number = isinstance(score.type, IntType | BoolType) and not score.type.optional
        if not is_number and score.type != UNKNOWN:
            self._log.add(
                "type-mismatch", score.span, Message("score-is-no-number", found=describe(score.type))
            )
        return score

    def _check_counting(self, roll: Roll) -> None:
        has_score = "score" in self._entry
        if self._names_its_scores and "as" in self._entry:
            self._log.add("conflicting-keys", self._entry.key("as").span, Message("as-beside-named-scores"))
        if roll.hits_from and self._names_its_scores:
            message = Message("hits-beside-named-scores", least=roll.hits_from.source.removesuffix("+"))
            self._log.add("conflicting-keys", self._entry.key("hits_from").span, message)
        elif roll.hits_from and has_score:
            self._log.add("conflicting-keys", self._entry.key("score").span, Message("hits-and-score"))
        elif roll.hits_from and self._face != INT:
            self._log.add("conflicting-keys", roll.hits_from.span, Message("hits-of-named-faces"))
        elif (roll.hits_from or has_score) and _has_modifier(roll.dice.expression):
            self._log.add("conflicting-keys", roll.dice.span, Message("modifier-beside-hits"))

    def _with_results(self, roll: Roll) -> Roll:
        """Adds the variable that `as` names."""
        if self._names_its_scores:
            # An `as` has been reported. It is bound so that those who read it are not reported too.
            self._binder.bind(self._entry, "as", UNKNOWN)
            return roll
        if self._face == INT or roll.score:
            return replace(roll, total=self._bind_total(roll))
        return replace(roll, faces=self._bind_faces("as", ListType(self._face) if roll.count else self._face))

    def _bind_faces(self, key: str, type: Type) -> tuple[Variable, ...]:
        variable = self._binder.bind(self._entry, key, type)
        return (variable,) if variable else ()

    def _bind_total(self, roll: Roll) -> Variable | None:
        results = self._possible_results(roll)
        is_fixed = (
            isinstance(roll.dice.expression, nodes.Constant) and not roll.count and results != ALL_NUMBERS
        )
        return self._binder.bind(self._entry, "as", INT, results, are_limits=is_fixed)

    def _possible_results(self, roll: Roll) -> NumberSet:
        known = self._scope.known_numbers
        if roll.score:
            return ALL_NUMBERS
        counts = possible_numbers(roll.count.expression, known) if roll.count else NumberSet.of([1])
        if counts == ALL_NUMBERS:
            return ALL_NUMBERS
        if roll.hits_from:
            return _possible_hits(roll.dice.expression, counts)
        once = possible_numbers(roll.dice.expression, known)
        results = NumberSet()
        sums = NumberSet.of([0])
        for count in range(min(counts.most if counts else 0, limits.DICE) + 1):
            if count in counts:
                results |= sums
            sums = sums.plus(once)
        return results


def _faces_in_ranges(written: str) -> tuple[int, ...]:
    """Returns the faces of `1-2` or `1, 2`, which as expressions would be a subtraction and an error."""
    numbers = parse_number_key(written) or NumberSet()
    return tuple(numbers & NumberSet.between(1, limits.SIDES)) if numbers.size > 1 else ()


def _of_own_die(own_die: OwnDie | None, source: Scalar) -> Formula:
    if own_die is None:
        return Formula.invalid(source.span)
    return Formula(nodes.Constant(DICE, Dice((Pool(1, own_die.die),))), str(source), source.span)


def _exploding(dice: Formula) -> Formula:
    exploding = nodes.FunctionCall(DICE, builtins.EXPLODING, (dice.expression,))
    return Formula(exploding, f"{dice.source}!", dice.span)


def _has_modifier(dice: nodes.Expression) -> bool:
    if isinstance(dice, nodes.Constant):
        return bool(dice.value.has_modifier)
    return isinstance(dice, nodes.DiceSum) and any(isinstance(part.type, IntType) for part in dice.operands)


def _possible_hits(dice: nodes.Expression, counts: NumberSet) -> NumberSet:
    if not isinstance(dice, nodes.Constant) or not counts or counts.most > limits.DICE:
        return NumberSet.between(0, NO_LAST)
    if_all_hit = Throw(dice.value, hits_from=limits.SMALLEST_INT).totals.most
    return NumberSet.between(0, if_all_hit * counts.most)
