"""Tells whether two paused runs ask players for the same, and pairs the answers that mean the same."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache

from ...changes import show_the_same, words_of_option
from ...dice import Result, SingleDice, Throw
from ...dice.distributions import results_of
from ...model.charts import Case, NamedAnswer
from ...model.formulas import Template
from ...model.types import Value
from ...running.answers import offered_answers
from ...running.machine import Position
from ...running.needs import DecisionNeeded, Need, PickNeeded, RollNeeded, kind_of
from .boxes import ShownBox, pair_up
from .version import VersionRun

#: An answer as the old version takes it, and as the new version does.
AnswerPair = tuple[Value, Value]
#: Each face of a die with names: its number in a throw, and the name by which both versions know it.
_Faces = tuple[tuple[int, str], ...]


class Paused:
    """A run of one version that waits at a request."""

    def __init__(self, run: VersionRun, position: Position) -> None:
        assert position.need
        self.run = run
        self.position = position
        self.need: Need = position.need


def ask_the_same(old: Paused, new: Paused) -> bool:
    if (kind_of(old.need), old.need.player) != (kind_of(new.need), new.need.player):
        return False
    prompts = [version.run.shown(_prompt_of(version.need), version.position.memory) for version in (old, new)]
    if not show_the_same(*prompts, exactly=False):
        return False
    match old.need, new.need:
        case RollNeeded() as old_roll, RollNeeded() as new_roll:
            return _roll_of(old, old_roll) == _roll_of(new, new_roll)
        case PickNeeded() as old_pick, PickNeeded() as new_pick:
            return _chances_in(old, old_pick) == _chances_in(new, new_pick)
        case DecisionNeeded() as old_fork, DecisionNeeded() as new_fork:
            return _paired_exits(old, old_fork, new, new_fork) is not None
    return False


def same_answers(old: Paused, new: Paused) -> list[AnswerPair]:
    """Pairs the answers of two runs that ask the same. Of rolls that come to the same, it takes one."""
    match old.need, new.need:
        case RollNeeded() as old_roll, RollNeeded() as new_roll:
            return _paired_rolls(old, old_roll, new, new_roll)
        case DecisionNeeded() as old_fork, DecisionNeeded() as new_fork:
            return _paired_exits(old, old_fork, new, new_fork) or []
    by_word = {answer.word: answer.value for answer in offered_answers(new.need, new.position.memory)}
    return [(answer.value, by_word[answer.word]) for answer in offered_answers(old.need, old.position.memory)]


def _prompt_of(need: Need) -> Template | None:
    return need.node.asking.prompt if isinstance(need, DecisionNeeded) else need.step.prompt


def _chances_in(paused: Paused, need: PickNeeded) -> dict[str, Fraction | None]:
    """Returns each option's word, and in a lot its chance."""
    tickets = Counter(option for group in need.groups for option in group)
    total = tickets.total()
    return {
        answer.word: Fraction(tickets[answer.value], total) if need.is_lot else None
        for answer in offered_answers(need, paused.position.memory)
    }


def _paired_exits(
    old: Paused, old_fork: DecisionNeeded, new: Paused, new_fork: DecisionNeeded
) -> list[AnswerPair] | None:
    """Pairs the options of two questions. Returns None if the questions or their options differ."""
    has_a_heading = old_fork.node.text or new_fork.node.text
    if has_a_heading and not _question(old, old_fork).matches(_question(new, new_fork)):
        return None
    pairs = pair_up(_options(old, old_fork), _options(new, new_fork))
    return pairs and [(old_fork.options[first], new_fork.options[second]) for first, second in pairs]


def _question(paused: Paused, fork: DecisionNeeded) -> ShownBox:
    run = paused.run
    op = run.version.program.ops[paused.position.op_index]
    return run.box(run.id_of(op), fork.node.text, paused.position.memory)


def _options(paused: Paused, fork: DecisionNeeded) -> list[ShownBox]:
    options = []
    for exit in (fork.node.exits[option] for option in fork.options):
        text = exit.text if isinstance(exit, Case) else exit.label
        # Under a heading, the question has been matched. Without one, a case's id counts only in its own box.
        holder = () if fork.node.text else _question(paused, fork).id
        words = frozenset() if kind_of(fork) == "question" else words_of_option(exit)
        # A range is the same however it is written.
        id = (
            repr(exit.key.numbers.intervals)
            if isinstance(exit, NamedAnswer) and exit.key.numbers
            else exit.id
        )
        options.append(ShownBox((*holder, id), words, paused.run.shown(text, paused.position.memory)))
    return options


def _roll_of(paused: Paused, need: RollNeeded) -> Hashable:
    about = need.step.about
    purpose = about and paused.run.value_of(about, paused.position.memory)
    # Players who give the single dice do not count hits or scores themselves.
    throw = Throw(need.throw.dice, need.throw.rerolled) if need.each_die else need.throw
    return _dice_in_hand(throw, _faces_of(paused, need)), need.each_die, throw.hits_from, repr(purpose)


@lru_cache(maxsize=256)
def _dice_in_hand(throw: Throw, names: _Faces) -> Hashable:
    """Describes a throw whatever the order of its dice and of their faces. Players never give the bonus."""
    pools: Counter[Hashable] = Counter()
    for pool in throw.dice.pools:
        faces = Counter(_face(face, throw, names) for face in pool.values)
        rerolled = frozenset(dict(names).get(face, face) for face in throw.rerolled if face in pool.die.faces)
        sort = (frozenset(faces.items()), rerolled, pool.sign, pool.explodes, pool.compounds)
        if pool.kept in (None, pool.number):
            pools[sort] += pool.number
        else:
            pools[sort, pool.number, pool.kept, pool.keeps_lowest] += 1
    return frozenset(pools.items())


def _faces_of(paused: Paused, need: RollNeeded) -> _Faces:
    die = need.step.own_die
    if die is None:
        return ()
    moved = paused.run.version.faces
    return tuple((number, moved.get((die.die.name, name)) or name) for name, number in die.numbers.items())


def _face(face: int, throw: Throw, names: _Faces) -> Hashable:
    """Describes a face by what it shows and what it counts."""
    value = dict(names).get(face, face)
    if throw.several_scores:
        singles = throw.for_each_score
        return value, tuple(singles[place].points(face) for place in _order_of_scores(throw, names))
    return value, value if throw.adds_faces else throw.points(face)


@lru_cache(maxsize=256)
def _order_of_scores(throw: Throw, names: _Faces) -> list[int]:
    """Returns the places of several scores in an order that depends only on what each of them counts."""
    tables = [
        sorted((dict(names).get(face, face), points) for face, points in scores)
        for scores in throw.several_scores
    ]
    return sorted(range(len(tables)), key=tables.__getitem__)


def _paired_rolls(old: Paused, old_roll: RollNeeded, new: Paused, new_roll: RollNeeded) -> list[AnswerPair]:
    new_results = _results(new, new_roll)
    pairs: dict[Hashable, AnswerPair] = {}
    for rolled, (old_answer, old_class) in _results(old, old_roll).items():
        new_answer, new_class = new_results[rolled]
        pairs.setdefault((old_class, new_class), (old_answer, new_answer))
    return sorted(pairs.values())


def _results(paused: Paused, need: RollNeeded) -> dict[Hashable, tuple[Value, Hashable]]:
    """Maps each result as players give it to its answer, and to a value that equivalent results share."""
    answers = [answer for answer, _ in results_of(need.throw, need.each_die).results]
    classes = paused.run.generator.roll_classes(paused.position, need)
    names = _faces_of(paused, need)
    return {
        _as_given(answer, need, names): (answer, kind) for answer, kind in zip(answers, classes, strict=True)
    }


def _as_given(answer: Result | SingleDice, need: RollNeeded, names: _Faces) -> Hashable:
    if isinstance(answer, int):
        return answer - need.throw.dice.bonus
    if not isinstance(answer, SingleDice):
        return tuple(answer[place] for place in _order_of_scores(need.throw, names))
    return tuple(sorted(map(dict(names).__getitem__, answer.counted))) if names else answer.counted
