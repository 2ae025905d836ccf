"""Answers as people type them, and as the step function takes them."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, assert_never

from ..dice import Dice
from ..errors import AnswerError
from ..findings import Finding
from ..messages import LANGUAGES, Joined, Message, translate
from ..model.charts import AnswersNode, NamedAnswer, QuestionNode
from ..model.declarations import ROSTER
from ..model.types import Value, item_type
from ..number_keys import parse_number_key
from ..spelling import fold, parse_flag, parse_int
from .memory import Snapshot
from .needs import DecisionNeeded, Need, PickNeeded, RollNeeded
from .state_data import value_as_word


class Answer(NamedTuple):
    #: For the step function.
    value: Value
    #: As a run records it.
    word: str


def offered_answers(need: Need, memory: Snapshot) -> list[Answer]:
    """There are none for a roll."""
    match need:
        case RollNeeded():
            return []
        case PickNeeded():
            type = item_type(need.step.items.type)
            return [Answer(option, value_as_word(type, option, memory[ROSTER])) for option in need.options]
        case DecisionNeeded():
            return [Answer(option, need.node.exits[option].id) for option in need.options]
        case _:
            assert_never(need)


def word_for(need: Need, memory: Snapshot, value: Value) -> str:
    """What to type for an answer that the step function takes."""
    if not isinstance(need, RollNeeded):
        return _without_commas(offered_answers(need, memory)[need.options.index(value)].word)
    if need.each_die:
        return "+".join(map(str, value))
    return str(value)


def read_answer(need: Need, offered: Sequence[Answer], given: object) -> Answer:
    """Raises `AnswerError`."""
    word = str(given).strip()
    if isinstance(need, RollNeeded):
        return _read_roll(need, word)
    if isinstance(need, DecisionNeeded) and isinstance(need.node, QuestionNode):
        word = _as_yes_or_no(word)
    for is_meant in _readings(need, word):
        matches = list(filter(is_meant, offered))
        if len(matches) == 1:
            return Answer(matches[0].value, _without_commas(matches[0].word))
    choices = Joined(tuple(_without_commas(answer.word) for answer in offered))
    raise AnswerError(Finding("bad-answer", Message("not-on-offer", word=word, choices=choices)))


def _without_commas(word: str) -> str:
    """Commas part the answers in a command line and in a link."""
    if "," not in word:
        return word
    return " ".join(word.replace(",", " ").split())


def _readings(need: PickNeeded | DecisionNeeded, word: str) -> Iterator[Callable[[Answer], bool]]:
    """The ways in which a word can mean an answer, from the strictest."""
    yield lambda answer: answer.word == word
    yield lambda answer: _without_commas(answer.word) == word
    named: dict[Value, NamedAnswer] = {}
    if isinstance(need, DecisionNeeded) and isinstance(need.node, AnswersNode):
        named = dict(enumerate(need.node.answers))
    if any(answer.key.numbers for answer in named.values()) and (numbers := parse_number_key(word)):
        # `fold` drops dashes, and would take 26 for 2-6.
        yield lambda answer: answer.value in named and not numbers.without(named[answer.value].key.numbers)
        return
    yield lambda answer: fold(_without_commas(answer.word)) == fold(_without_commas(word))
    yield lambda answer: answer.value in named and fold(word) in _labels_of(named[answer.value])


def _labels_of(answer: NamedAnswer) -> set[str]:
    """In every language, folded."""
    labels = [translate(answer.key.label, lang) for lang in LANGUAGES]
    if answer.label:
        labels += answer.label.as_written.versions.values()
    return set(map(fold, labels))


def _as_yes_or_no(word: str) -> str:
    """A digit is more likely a roll given at the wrong time."""
    flag = parse_flag(word)
    if flag is None or word.isdigit():
        return word
    return "yes" if flag else "no"


def _read_roll(need: RollNeeded, word: str) -> Answer:
    dice = need.dice
    numbers = [parse_int(part) or 0 for part in re.split(r"\s*\+\s*|\s+", word.removeprefix("+"))]
    are_faces = len(numbers) == dice.number and all(1 <= number <= dice.sides for number in numbers)
    if need.each_die:
        if not are_faces:
            message = Message("not-each-die", word=word, dice=dice.in_words(), example=_example_faces(dice))
            raise AnswerError(Finding("bad-answer", message))
        return Answer(tuple(sorted(numbers, reverse=True)), "+".join(map(str, numbers)))
    total = sum(numbers)
    if are_faces or (len(numbers) == 1 and total in dice.totals):
        return Answer(total, str(total))
    message = Message(
        "not-a-total", word=word, dice=dice.in_words(), least=dice.totals[0], most=dice.totals[-1]
    )
    raise AnswerError(Finding("bad-answer", message))


def _example_faces(dice: Dice) -> str:
    return "+".join(str(dice.sides - number % dice.sides) for number in range(dice.number))


def random_word(need: Need, offered: Sequence[Answer], rng: random.Random) -> str | None:
    """A fair roll or lot, or a pick in which each distinct option is equally likely. None for a fact."""
    match need:
        case RollNeeded():
            return "+".join(str(rng.randint(1, need.dice.sides)) for _ in range(need.dice.number))
        case PickNeeded() if need.is_lot:
            option = rng.choice([option for group in need.groups for option in group])
        case PickNeeded():
            option = rng.choice(rng.choice(need.groups))
        case DecisionNeeded() if need.is_fact:
            return None
        case DecisionNeeded():
            option = rng.choice(rng.choice([(option,) for option in need.options]))
        case _:
            assert_never(need)
    return offered[need.options.index(option)].word
