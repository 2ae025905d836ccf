"""Words rolls: what the players are to roll, and what they have rolled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from math import comb
from typing import Literal, NamedTuple

from ..dice import Dice, Pool, RolledDice, Scores, Throw, dice_in_words
from ..messages import Joined, Message, Translatable, alternatives, translate
from ..model.steps import Roll
from ..number_sets import NumberSet
from ..running.answers import (
    Answer,
    dice_to_take,
    example_of_dice,
    has_only_names,
    how_to_give_scores,
    scores_in_words,
)
from ..running.given_scores import scores_of
from ..running.machine import Position
from ..running.needs import RollNeeded
from .presenter import Presenter
from .roll_hints import as_ranges, roll_hints

#: The players answer a roll with one of these.
RollAnswer = Literal["total", "hits", "score", "scores", "faces"]

#: At most this many answers are listed to choose from.
_MOST_CHOICES = 42
_MOST_COMBINATIONS = 15
#: At most this many dice, with this many different faces, can be given one by one from a list.
_MOST_DICE_IN_TURN = 12
_MOST_FACES = 20


class RollChoice(NamedTuple):
    """An answer to a roll that can be picked from a list, with its label."""

    answer: str
    label: str


class ScoreToGive(NamedTuple):
    """One of several scores that players may give for a roll, with its limits."""

    name: str
    lowest: int
    highest: int


@dataclass(frozen=True)
class RollToMake:
    """A description of the roll that a run waits for, from which a form or a prompt is built."""

    dice: str
    #: The limits are those of the answer, without a bonus. Both are 0 for faces with names and for several
    #: scores, which have no total.
    lowest: int
    highest: int
    #: If this is true, the total will not do as an answer.
    needs_each_die: bool
    #: The hints say what the totals would lead to.
    hints: list[str]
    takes: RollAnswer
    #: The example shows how the single dice may be typed.
    example: str
    #: The faces are listed here if they have names.
    faces: list[RollChoice]
    #: Every answer is listed here if there are few.
    choices: list[RollChoice]
    #: Otherwise the faces of a die are listed here, if the dice are few enough to be given in turn.
    single_faces: list[RollChoice]
    #: If the roll takes several scores, they are listed here in order, with words on how to type them.
    scores: list[ScoreToGive] = field(default_factory=list)
    how_to_give_scores: str = ""


def roll_to_make(position: Position, need: RollNeeded, presenter: Presenter) -> RollToMake:
    has_no_total = has_only_names(need) or need.throw.several_scores
    totals = NumberSet.of([0]) if has_no_total else need.throw.totals
    takes_scores = _answer_taken(need) == "scores"
    faces = _named_faces(need, presenter)
    choices = []
    if faces and need.throw.dice.number == 1:
        choices = faces
    elif totals.size <= _MOST_CHOICES and _is_one_number(need):
        choices = [RollChoice(str(total), str(total)) for total in totals]
    elif faces:
        choices = _combinations(faces, need.throw.dice)
    return RollToMake(
        dice=str(need.throw.dice),
        lowest=totals.least,
        highest=totals.most,
        needs_each_die=need.each_die or has_only_names(need),
        hints=roll_hints(position, need, presenter),
        takes=_answer_taken(need),
        example=example_of_dice(need),
        faces=faces,
        choices=choices,
        single_faces=[] if choices else _single_faces(faces, need.throw.dice),
        scores=_scores_to_give(need) if takes_scores else [],
        how_to_give_scores=translate(how_to_give_scores(need), presenter.lang) if takes_scores else "",
    )


def _scores_to_give(need: RollNeeded) -> list[ScoreToGive]:
    return [
        ScoreToGive(score.name, throw.totals.least, throw.totals.most)
        for score, throw in zip(scores_of(need), need.throw.for_each_score, strict=True)
    ]


def die_to_roll(position: Position, need: RollNeeded, presenter: Presenter) -> RollToMake:
    """Describes a roll of one die for hits or a score by the face that it shows."""
    faces = need.throw.faces
    choices = []
    if faces.size <= _MOST_CHOICES and not need.throw.dice.explodes:
        choices = [RollChoice(f"[{face}]", str(face)) for face in faces]
    return RollToMake(
        dice=str(need.throw.dice),
        lowest=faces.least,
        highest=faces.most,
        needs_each_die=False,
        hints=roll_hints(position, need, presenter, by_face=True),
        takes="total",
        example=str(faces.least),
        faces=[],
        choices=choices,
        single_faces=[] if choices else _single_faces([], need.throw.dice),
    )


def _combinations(faces: Sequence[RollChoice], dice: Dice) -> list[RollChoice]:
    if comb(len(faces) + dice.number - 1, dice.number) > _MOST_COMBINATIONS:
        return []
    choices = []
    for shown in combinations_with_replacement(faces, dice.number):
        counts = Counter(face.label for face in shown)
        labels = [label if count == 1 else f"{count} × {label}" for label, count in counts.items()]
        choices.append(RollChoice("+".join(face.answer for face in shown), ", ".join(labels)))
    return choices


def _single_faces(named: list[RollChoice], dice: Dice) -> list[RollChoice]:
    numbers = sorted({face for pool in dice.pools for face in pool.die.faces})
    if dice.number > _MOST_DICE_IN_TURN or len(named or numbers) > _MOST_FACES or dice.compounds:
        return []
    return named or [RollChoice(str(number), str(number)) for number in numbers]


def _is_one_number(need: RollNeeded) -> bool:
    if has_only_names(need) or need.throw.several_scores:
        return False
    throw = need.throw
    return not need.each_die or (throw.dice.number == 1 and throw.adds_faces and not throw.dice.explodes)


def _answer_taken(need: RollNeeded) -> RollAnswer:
    if need.each_die or has_only_names(need):
        return "faces"
    if need.throw.hits_from is not None:
        return "hits"
    if need.throw.scores is not None:
        return "score"
    if need.throw.several_scores:
        return "scores"
    return "total"


def _named_faces(need: RollNeeded, presenter: Presenter) -> list[RollChoice]:
    own_die = need.step.own_die
    if own_die is None or own_die.names is None:
        return []
    members = own_die.names.members.items()
    return [
        RollChoice(name, member.label(presenter.lang))
        for name, member in members
        if own_die.numbers[name] in own_die.die.faces
    ]


def ask_for_roll(
    need: RollNeeded, about: Translatable, presenter: Presenter, *, by_face: bool = False
) -> Translatable:
    """Words the request for a roll, and spells out the notation for players who do not read it."""
    throw = need.throw
    dice = dice_to_take(need)
    clauses: list[Translatable] = []
    if len(throw.dice.pools) == 1 and not need.step.own_die:
        (pool,) = throw.dice.pools
        dice = dice_in_words(Dice((pool._replace(kept=None, explodes=False),)))
        clauses += clauses_of_pool(pool)
    elif throw.dice.compounds:
        clauses.append(Message("ask-compound-before-keeping"))
    if throw.rerolled:
        faces = alternatives(_face(need.step, face, presenter) for face in throw.rerolled)
        clauses.insert(0, Message("ask-reroll", faces=faces))
    if throw.dice.bonus:
        clauses.append(Message("ask-without-bonus", bonus=f"{throw.dice.bonus:+}".replace("-", "−")))
    if clause := _counting_clause(need, presenter, by_face=by_face):
        clauses.append(clause)
    return Joined((Message("ask-roll", dice=dice, about=about), *clauses), "; ")


def _counting_clause(need: RollNeeded, presenter: Presenter, *, by_face: bool) -> Message | None:
    """Returns the words that say how the hits or the score are counted, if the players must count them."""
    if _answer_taken(need) == "scores":
        named = zip(scores_of(need), need.throw.several_scores, strict=True)
        each = Joined(
            tuple(
                Message("named-score", name=score.label, scores=scores_by_face(need.step, scores, presenter))
                for score, scores in named
            )
        )
        return Message("ask-die-for-scores", scores=each) if by_face else Message("ask-scores", scores=each)
    if _answer_taken(need) == "score":
        scores = scores_by_face(need.step, need.throw.scores or (), presenter)
        return Message("ask-die-for-score", scores=scores) if by_face else Message("ask-score", scores=scores)
    least = need.throw.hits_from
    if _answer_taken(need) == "hits" and least is not None:
        return Message("ask-die-for-hit", least=least) if by_face else Message("ask-hits", least=least)
    return None


def clauses_of_pool(pool: Pool) -> list[Message]:
    clauses = []
    if pool.compounds:
        clauses.append(Message("ask-compound", face=pool.die.top))
    elif pool.explodes:
        clauses.append(Message("ask-explode", face=pool.die.top))
    if pool.kept is not None and pool.keeps_lowest:
        clauses.append(Message("ask-keep-lowest", count=pool.kept))
    elif pool.kept is not None:
        clauses.append(Message("ask-keep-highest", count=pool.kept))
    elif pool.die.kind == "tens and units":
        clauses.append(Message("ask-tens-and-units"))
    return clauses


def _face(roll: Roll, face: int, presenter: Presenter) -> str:
    if own_die := roll.own_die:
        return presenter.value(own_die.type_of_faces, own_die.as_value(face))
    return str(face)


def scores_by_face(roll: Roll, scores: Scores, presenter: Presenter) -> str:
    """Words the scores as in `3–5 = 1, 6 = 2`, without the faces that count nothing."""
    faces_by_score: dict[int, list[int]] = {}
    for face, score in scores:
        if score:
            faces_by_score.setdefault(score, []).append(face)
    parts = []
    for score, faces in faces_by_score.items():
        words = as_ranges(faces, dict(scores))
        if roll.own_die and roll.own_die.names:
            words = ", ".join(_face(roll, face, presenter) for face in faces)
        parts.append(f"{words.replace(', ', '/')} = {score}")
    return ", ".join(parts) or presenter.nothing


def rolled_in_words(need: RollNeeded, answer: Answer, presenter: Presenter) -> Translatable:
    throw = need.throw
    result = answer.value.result if need.each_die else answer.value
    faces = [_face(need.step, face, presenter) for of_pool in answer.rolled for face in of_pool]
    if has_only_names(need):
        return ", ".join(faces)
    if throw.adds_faces:
        return _sum_in_words(throw, answer, result, presenter)
    dice = Joined(tuple(filter(None, [dice_to_take(need), ", ".join(faces)])), ": ")
    if throw.several_scores:
        return Message("rolled-scores", scores=scores_in_words(need, result), dice=dice)
    if throw.hits_from is not None:
        return Message("rolled-hits", count=result, least=throw.hits_from, dice=dice)
    return Message("rolled-score", count=result, dice=dice)


def _sum_in_words(throw: Throw, answer: Answer, result: int, presenter: Presenter) -> str:
    text = answer.word
    is_worked_out = bool(answer.rolled) and not isinstance(answer.value, tuple)
    dropped = _dropped(throw, answer.rolled) if answer.rolled else ""
    if is_worked_out or dropped:
        text = _as_sum(throw.counted(answer.rolled))
    if dropped:
        text = translate(Message("rolled-without", kept=text, dropped=dropped), presenter.lang)
    if throw.dice.bonus:
        text += _as_sum([0, throw.dice.bonus]).removeprefix("0")
    if text != str(result) and (is_worked_out or throw.dice.bonus):
        text += f" = {result}"
    return text


def _as_sum(numbers: Sequence[int]) -> str:
    return " + ".join(map(str, numbers)).replace("+ -", "− ")


def _dropped(throw: Throw, rolled: RolledDice) -> str:
    dropped: list[int] = []
    for pool, faces in zip(throw.dice.pools, rolled, strict=True):
        dropped += (Counter(faces) - Counter(pool.keep(faces))).elements()
    return ", ".join(map(str, dropped))
