"""Translates between answers as people type them and answers as the step function takes them."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, assert_never

from ..dice import Dice, RolledDice, SingleDice, Throw, dice_in_words
from ..dice.distributions import results_of
from ..errors import AnswerError, LimitError
from ..findings import Finding
from ..messages import LANGUAGES, Joined, Message, Translatable, translate
from ..model.charts import AnswersNode, NamedAnswer, QuestionNode
from ..model.declarations import ROSTER
from ..model.memory import Snapshot
from ..model.types import Value, holds_records, item_type
from ..number_keys import parse_number_key
from ..spelling import fold, parse_flag, parse_int
from .given_scores import read_scores, scores_of, word_for_scores
from .needs import DecisionNeeded, Need, PickNeeded, RollNeeded
from .rolled_dice import random_dice, read_rolled_dice, word_for_rolled_dice
from .state_data import value_as_word

_SEED_OF_EXAMPLES = 5
_NUMBER_OF_AN_ID = re.compile(r"-[0-9]+$")


class Answer(NamedTuple):
    """An answer to a request, in both its forms."""

    #: The answer as the step function takes it.
    value: Value
    #: The answer as a run records it.
    word: str
    #: For a roll, the dice as they were given, where they tell more than their total.
    rolled: RolledDice = ()


def offered_answers(need: Need, memory: Snapshot) -> list[Answer]:
    """Returns the options of a pick or a decision. A roll offers none."""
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
    """Returns what to type for an answer that the step function takes."""
    if not isinstance(need, RollNeeded):
        return without_commas(offered_answers(need, memory)[need.options.index(value)].word)
    if need.each_die:
        return word_for_rolled_dice(need, value.rolled)
    if need.throw.several_scores:
        return word_for_scores(need, value)
    return str(value - need.throw.dice.bonus)


def has_only_names(need: RollNeeded) -> bool:
    """Whether the roll's dice have named faces and so come to no number at all."""
    own_die = need.step.own_die
    return own_die is not None and own_die.names is not None and need.throw.adds_faces


def counts_one_die(need: Need) -> bool:
    """Whether a single die is rolled for hits or a score, so that a bare number could mean two things."""
    if not isinstance(need, RollNeeded) or need.each_die or need.throw.adds_faces:
        return False
    return need.throw.dice.number == 1 and need.throw.dice.pools[0].die.kind != "named"


def read_answer(need: Need, offered: Sequence[Answer], given: object) -> Answer:
    """Returns the answer that a typed word means. Raises `AnswerError` if it means none."""
    word = str(given).strip()
    if isinstance(need, RollNeeded):
        return _read_roll(need, word)
    if isinstance(need, DecisionNeeded) and isinstance(need.node, QuestionNode):
        word = _as_yes_or_no(word)
    for is_meant in _readings(need, word):
        matches = list(filter(is_meant, offered))
        if len(matches) == 1 or _are_alike(need, matches):
            return Answer(matches[0].value, without_commas(matches[0].word))
    choices = Joined(tuple(without_commas(answer.word) for answer in offered))
    raise AnswerError(Finding("bad-answer", Message("not-on-offer", word=word, choices=choices)))


def _are_alike(need: PickNeeded | DecisionNeeded, matches: Sequence[Answer]) -> bool:
    """Whether the matches are alike records, of which any will do."""
    if not isinstance(need, PickNeeded) or not matches:
        return False
    return any({answer.value for answer in matches} <= set(group) for group in need.groups)


def without_commas(word: str) -> str:
    """Returns the word without commas, which separate the answers in a command line and in a link."""
    if "," not in word:
        return word
    return " ".join(word.replace(",", " ").split())


def _readings(need: PickNeeded | DecisionNeeded, word: str) -> Iterator[Callable[[Answer], bool]]:
    """Yields tests for whether a word means an answer, from the strictest to the loosest."""
    yield lambda answer: answer.word == word
    yield lambda answer: without_commas(answer.word) == word
    named: dict[Value, NamedAnswer] = {}
    if isinstance(need, DecisionNeeded) and isinstance(need.node, AnswersNode):
        named = dict(enumerate(need.node.answers))
    if any(answer.key.numbers for answer in named.values()) and (numbers := parse_number_key(word)):
        # `fold` drops dashes, and would take 26 for 2-6.
        yield lambda answer: answer.value in named and not numbers.without(named[answer.value].key.numbers)
        if not any(numbers & answer.key.numbers for answer in named.values()):
            yield lambda answer: answer.value not in named
        return
    yield lambda answer: fold(without_commas(answer.word)) == fold(without_commas(word))
    yield lambda answer: answer.value in named and fold(word) in _labels_of(named[answer.value])
    yield lambda answer: answer.value in named and fold(word) in _parts_of(named[answer.value])
    if isinstance(need, PickNeeded) and holds_records(need.step.items.type):
        yield lambda answer: fold(_NUMBER_OF_AN_ID.sub("", answer.word)) == fold(word)


def _labels_of(answer: NamedAnswer) -> set[str]:
    """Returns the answer's labels in every language, folded."""
    labels = [translate(answer.key.label, lang) for lang in LANGUAGES]
    if answer.label:
        labels += answer.label.as_written.versions.values()
    return set(map(fold, labels))


def _parts_of(answer: NamedAnswer) -> set[str]:
    """Returns each of the values that share one answer, folded."""
    texts = [answer.key.written, *(translate(answer.key.label, lang) for lang in LANGUAGES)]
    return {fold(part) for text in texts for part in text.split(",")}


def _as_yes_or_no(word: str) -> str:
    """Returns `yes` or `no` for a word that means one. A digit is more likely a roll at the wrong time."""
    flag = parse_flag(word)
    if flag is None or word.isdigit():
        return word
    return "yes" if flag else "no"


def _read_roll(need: RollNeeded, word: str) -> Answer:
    throw = need.throw
    if answer := _read_result(need, word):
        return answer
    rolled = read_rolled_dice(need, word)
    if rolled is None:
        raise AnswerError(Finding("bad-answer", _not_a_roll(need, word)))
    dice = SingleDice.of(throw, rolled)
    if need.each_die:
        return Answer(dice, word_for_rolled_dice(need, rolled), rolled)
    if _total_says_it_all(throw):
        return Answer(dice.result, str(throw.total(dice.counted)))
    return Answer(dice.result, word_for_rolled_dice(need, rolled), rolled)


def _read_result(need: RollNeeded, word: str) -> Answer | None:
    """Reads what the players have counted. A lone number is the total, hits or score wherever it can be."""
    if need.each_die or has_only_names(need):
        return None
    if need.throw.several_scores:
        return _read_several_scores(need, word)
    number = parse_int(word)
    if number is None or number not in need.throw.totals:
        return None
    return Answer(number + need.throw.dice.bonus, str(number))


def _read_several_scores(need: RollNeeded, word: str) -> Answer | None:
    """Reads the scores, and refuses those that no dice give together, such as more sixes than hits."""
    numbers = read_scores(need, word)
    if numbers is None:
        return None
    try:
        is_possible = numbers in dict(results_of(need.throw, False).results)
    except LimitError:
        message = Message("too-many-scores-to-check", example=example_of_dice(need))
        raise AnswerError(Finding("bad-answer", message)) from None
    if not is_possible:
        message = Message("impossible-scores", dice=dice_to_take(need), scores=scores_in_words(need, numbers))
        raise AnswerError(Finding("bad-answer", message))
    return Answer(numbers, word_for_scores(need, numbers))


def scores_in_words(need: RollNeeded, numbers: Sequence[int]) -> Translatable:
    pairs = zip(scores_of(need), numbers, strict=True)
    return Joined(tuple(Joined((score.label, str(number)), " ") for score, number in pairs))


def how_to_give_scores(need: RollNeeded) -> Message:
    """Says how players may type several scores, with those of the example's dice."""
    counted = need.throw.counted(random_dice(need.throw, random.Random(_SEED_OF_EXAMPLES)))
    example = "/".join(str(throw.total(counted)) for throw in need.throw.for_each_score)
    names = Joined(tuple(score.label for score in scores_of(need)), "/")
    return Message("how-to-give-scores", names=names, example=example)


def _total_says_it_all(throw: Throw) -> bool:
    pools = throw.dice.pools
    is_plain = [
        not (pool.kept or pool.explodes or pool.sign < 0 or pool.die.kind == "named") for pool in pools
    ]
    return throw.adds_faces and all(is_plain)


def example_of_dice(need: RollNeeded) -> str:
    """Returns an example of how players may type each die."""
    throw = need.throw
    if throw.dice.number == 1 and not throw.adds_faces and not need.each_die and not need.step.own_die:
        # A bare 1 would be one hit.
        return f"[{throw.faces.least}]"
    return word_for_rolled_dice(need, random_dice(throw, random.Random(_SEED_OF_EXAMPLES)))


def _not_a_roll(need: RollNeeded, word: str) -> Translatable:
    refusal = _what_a_roll_takes(need, word)
    for pool in need.throw.dice.pools:
        if pool.compounds:
            advice = Message("advice-add-up-each-die", top=pool.die.top, total=pool.die.top + 1)
            return Joined((refusal, advice), "; ")
    return refusal


def _what_a_roll_takes(need: RollNeeded, word: str) -> Message:
    throw = need.throw
    dice = dice_to_take(need)
    example = example_of_dice(need)
    if need.each_die or has_only_names(need):
        return Message("not-each-die", word=word, dice=dice, example=example)
    if counts_one_die(need) and word.startswith("["):
        return Message("not-a-face", word=word.strip("[]"), dice=dice)
    if throw.several_scores:
        return Message("not-scores", word=word, dice=dice, scores=how_to_give_scores(need), example=example)
    least = throw.totals.least
    most = throw.totals.most
    if throw.hits_from is not None:
        return Message("not-hits", word=word, dice=dice, least=least, most=most, example=example)
    if throw.scores is not None:
        return Message("not-a-score", word=word, dice=dice, least=least, most=most, example=example)
    if throw.dice.compounds:
        return Message("not-kept-totals", word=word, dice=dice, example=example)
    if throw.dice.explodes:
        return Message("not-exploded", word=word, dice=dice)
    advice = Message("advice-leave-out-bonus", bonus=f"{throw.dice.bonus:+}") if throw.dice.bonus else ""
    return Message("not-a-total", word=word, dice=dice, least=least, most=most, advice=advice)


def dice_to_take(need: RollNeeded) -> Translatable:
    """Names the dice that a player takes in hand, without the bonus."""
    if own_die := need.step.own_die:
        return Message("own-dice", number=need.throw.dice.number, die=own_die.label)
    return dice_in_words(Dice(need.throw.dice.pools))


def random_word(need: Need, offered: Sequence[Answer], rng: random.Random) -> str | None:
    """Returns a fair roll or lot, or a pick with each distinct option equally likely. A fact gets None."""
    match need:
        case RollNeeded():
            return word_for_rolled_dice(need, random_dice(need.throw, rng))
        case PickNeeded() if need.is_lot:
            option = rng.choice([option for group in need.groups for option in group])
        case PickNeeded():
            option = rng.choice(rng.choice(need.distinct))
        case DecisionNeeded() if need.is_fact:
            return None
        case DecisionNeeded():
            option = rng.choice(rng.choice([(option,) for option in need.options]))
        case _:
            assert_never(need)
    return offered[need.options.index(option)].word
