"""The inputs that a paused run can wait for: a roll, a pick or a decision."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias, assert_never

from ..dice import Throw
from ..model.charts import Case, Fork, QuestionNode
from ..model.formulas import Formula, Template
from ..model.steps import Pick, Roll, TakeOneByOne
from ..model.types import Value

RequestKind = Literal["roll", "choice", "draw", "question"]


class RollNeeded(NamedTuple):
    """A roll. Its answer is the throw's `Result`, or `SingleDice` if the step keeps the single dice."""

    step: Roll
    player: str | None
    throw: Throw

    @property
    def each_die(self) -> bool:
        return bool(self.step.faces)


class PickNeeded(NamedTuple):
    """A player's pick, or a lot. Its answer is one of the options."""

    step: Pick | TakeOneByOne
    #: The player who picks. A lot has None.
    player: str | None
    options: tuple[Value, ...]
    #: The options sorted into alike ones. A lot lists an option once for each chance that it has.
    groups: tuple[tuple[Value, ...], ...]
    #: The options as a player tells them apart: the groups, joined where only their order differs.
    #: Odds and automatic runs take each of these to be equally likely. A lot does not use them.
    distinct: tuple[tuple[Value, ...], ...]

    @property
    def is_lot(self) -> bool:
        return self.step.by is None

    @property
    def is_asked_in_a_game(self) -> bool:
        """Whether a game pauses here. It takes the first of options that are all alike, and an analysis does
        not.
        """
        return len(self.groups) > 1


class DecisionNeeded(NamedTuple):
    """A question, or a choice among cases. Its answer is the number of one of the node's exits."""

    node: Fork
    player: str | None
    options: tuple[int, ...]
    #: In an interview, where nothing is evaluated, the node's own prompt is not used.
    has_prompt: bool

    @property
    def is_fact(self) -> bool:
        """Whether it is about the game in front of the players, so that no machine may choose the answer."""
        return self.node.asking.by is None


Need: TypeAlias = RollNeeded | PickNeeded | DecisionNeeded


def kind_of(need: Need) -> RequestKind:
    match need:
        case RollNeeded():
            return "roll"
        case PickNeeded():
            return "draw" if need.is_lot else "choice"
        case DecisionNeeded():
            return "question" if isinstance(need.node, QuestionNode) else "choice"
        case _:
            assert_never(need)


def texts_of_request(need: Need) -> list[Template | Formula | None]:
    """Returns the parts of a request that can show values."""
    match need:
        case RollNeeded():
            return [need.step.prompt, need.step.about]
        case PickNeeded():
            return [need.step.prompt]
        case DecisionNeeded():
            exits = [need.node.exits[option] for option in need.options]
            options = [exit.text if isinstance(exit, Case) else exit.label for exit in exits]
            return [need.node.asking.prompt, need.node.text, *options]
        case _:
            assert_never(need)


def is_fact(need: Need) -> bool:
    return isinstance(need, DecisionNeeded) and need.is_fact
