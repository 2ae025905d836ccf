"""The MDP itself: the graph of all positions that can follow from one, built breadth first."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from ... import limits
from ...dataflow.liveness import each_slot
from ...errors import InputError, LimitError, TrampelError
from ...findings import Finding
from ...messages import Message
from ...model.charts import AnswersNode
from ...model.declarations import OUTCOME, ROSTER, ROWS
from ...model.types import Value
from ...reachability import predecessors, reachable
from ...running.answers import word_for
from ...running.machine import Position
from ...running.needs import DecisionNeeded, PickNeeded
from ..budget import Budget
from .growth import PathStep, endless_growth, likely_culprit
from .region_summaries import StepResult
from .rewards import RewardVariable, TransitionRewards, without_rewards
from .successors import Successor, SuccessorGenerator

#: The graph is first checked for endless growth at this many nodes, and again whenever they double.
_FIRST_LOOK_FOR_GROWTH = 256


@dataclass(slots=True)
class Transition:
    """An edge of the MDP. Its chance is its share of the weights of all edges from its node."""

    weight: int
    #: The number of the node that it leads to.
    target: int
    #: For a pick or a decision, the options that lead there.
    options: Sequence[Value] = ()
    rewards: TransitionRewards = ()


#: For each node, the transitions from it.
Transitions = Sequence[Sequence[Transition]]


class Mdp:
    """A Markov decision process whose nodes are positions and errors.

    Node 0 is the start. Nodes are numbered breadth first, so the path to each is a shortest one. Positions
    that differ only in which of some alike records is which are one node (symmetry reduction). The observer
    in the generator's context decides what counts as alike.
    """

    def __init__(
        self,
        generator: SuccessorGenerator,
        start: StepResult,
        budget: Budget,
        *,
        with_facts: bool,
        reward_variables: Sequence[RewardVariable] = (),
    ) -> None:
        """Without `with_facts`, a question that only a person can answer is refused."""
        self.nodes: list[StepResult] = []
        self.transitions: list[Sequence[Transition]] = []
        #: The nodes of each kind, by their numbers.
        self.waiting: dict[int, Position] = {}
        self.ends: dict[int, Position] = {}
        self.errors: dict[int, TrampelError] = {}
        self.generator = generator
        self.reward_variables = reward_variables
        self._observability = generator.context.observability
        self._record_slots = [
            ROSTER,
            *generator.program.record_lists.by_slot,
            *each_slot(self._observability.record_vars),
        ]
        #: For each node: from which one it was first reached, and by which answers.
        self._sources: list[int] = []
        self._answers: list[tuple[Value, ...]] = []
        self._numbers = {self._key(start): 0}
        #: The numbers of the waiting nodes. `_expand` goes through them while more are added.
        self._queue: list[int] = []
        self._add(start, 0, ())
        self._expand(budget, with_facts)

    def _add(self, node: StepResult, source: int, answers: tuple[Value, ...]) -> None:
        number = len(self.nodes)
        self.nodes.append(node)
        self._sources.append(source)
        self._answers.append(answers)
        self.transitions.append(())
        if not isinstance(node, Position):
            self.errors[number] = node
        elif node.need:
            self.waiting[number] = node
            self._queue.append(number)
        else:
            self.ends[number] = node

    def _expand(self, budget: Budget, with_facts: bool) -> None:
        transition_count = 0
        record_count = 0
        next_look = _FIRST_LOOK_FOR_GROWTH
        for number in self._queue:
            node = self.waiting[number]
            if not with_facts:
                _refuse_fact(node)
            budget.report(number, len(self.nodes))
            known = len(self.nodes)
            if known >= next_look:
                self._refuse_endless_growth(number)
                next_look = 2 * known
            self.transitions[number] = [
                self._transition(number, successor) for successor in self.generator.successors(node)
            ]
            transition_count += len(self.transitions[number])
            record_count += (len(self.nodes) - known) * len(node.memory[ROWS])
            is_too_large = len(self.nodes) > budget.positions or transition_count > budget.transitions
            if is_too_large or self._runs_out_of_steps(number):
                self._refuse_endless_growth(number)
                raise likely_culprit(self.generator.program, list(self.waiting.values())) or budget.refusal()
            if record_count > budget.records:
                raise LimitError(
                    Finding("limit", Message("too-many-records-in-positions", number=len(node.memory[ROWS])))
                )

    def _runs_out_of_steps(self, number: int) -> bool:
        """Whether the positions have led so far from the start that a run meets its limit after this one."""
        if self.waiting[number].nodes_passed < limits.STEPS // 2:
            return False
        targets = [self.nodes[transition.target] for transition in self.transitions[number]]
        return any(isinstance(target, LimitError) for target in targets)

    def _refuse_endless_growth(self, number: int) -> None:
        """Raises `LimitError` if the path to this node proves that the positions never end."""
        if refusal := endless_growth(self.generator, self._path_to(number)):
            raise refusal

    def _path_to(self, number: int) -> list[PathStep]:
        """Returns the path to a waiting node, with that node as its last step."""
        stops = [PathStep(self.waiting[source], answers) for source, answers in self._steps_to(number)]
        return [*stops, PathStep(self.waiting[number], ())]

    def _steps_to(self, number: int) -> list[tuple[int, tuple[Value, ...]]]:
        """Returns each node on the path to this one, with the answers that are given there."""
        backwards = []
        while number:
            backwards.append((self._sources[number], self._answers[number]))
            number = self._sources[number]
        return backwards[::-1]

    def _transition(self, source: int, successor: Successor) -> Transition:
        result = successor.result
        rewards: TransitionRewards = ()
        if self.reward_variables:
            rewards = (0,) * len(self.reward_variables)
            if isinstance(result, Position):
                result, rewards = without_rewards(result, self.reward_variables)
        unused = len(self.nodes)
        target = self._numbers.setdefault(self._key(result), unused)
        if target == unused:
            self._add(result, source, successor.answers)
        return Transition(successor.weight, target, successor.options, rewards)

    def _key(self, result: StepResult) -> Hashable:
        if not isinstance(result, Position):
            return result.findings
        if not result.memory[ROWS]:
            return result.op_index, *result.memory[OUTCOME:]
        key = list(result.memory)
        for slot in self._record_slots:
            key[slot] = None
        key[ROWS] = self.generator.context.symmetry.canonical_form(
            result.memory, self._observability.before(result.op_index)
        )
        return result.op_index, tuple(key)

    def answers_to(self, number: int) -> list[Value]:
        return [answer for _, answers in self._steps_to(number) for answer in answers]

    def words_to(self, number: int) -> list[str]:
        """Returns the answers that lead to a node, as they are typed."""
        return as_typed(self.generator, self.nodes[0], self.answers_to(number))

    def is_reached_in_a_game(self, number: int) -> bool:
        """Whether the path to a node takes the first option of each pick that a game does not ask."""
        for source, answers in self._steps_to(number):
            need = self.waiting[source].need
            if isinstance(need, PickNeeded) and not need.is_asked_in_a_game and answers[0] != need.options[0]:
                return False
        return True


def as_typed(generator: SuccessorGenerator, start: StepResult, answers: Iterable[Value]) -> list[str]:
    """Returns answers as a player types them, without those that a game does not ask for."""
    words = []
    position = start
    for answer in answers:
        assert isinstance(position, Position)
        assert position.need
        if not isinstance(position.need, PickNeeded) or position.need.is_asked_in_a_game:
            words.append(word_for(position.need, position.memory, answer))
        position = generator.after(position, answer)
    return words


def _refuse_fact(position: Position) -> None:
    if not isinstance(position.need, DecisionNeeded) or not position.need.is_fact:
        return
    node = position.need.node
    message = Message("needs-a-person-no-condition", node=node.id)
    if isinstance(node, AnswersNode) and node.chooses_start:
        message = Message("needs-a-start", starts=", ".join(exit.id for exit in node.exits))
    elif isinstance(node, AnswersNode) and not node.is_computed:
        message = Message("needs-a-person-no-value", node=node.id)
    elif node.asking.ask_if and node.asking.ask_if.effects.constants:
        message = Message("needs-a-person-by-setting", node=node.id)
    elif node.asking.ask_if:
        message = Message("needs-a-person-by-state", node=node.id)
    raise InputError(Finding.at("needs-a-person", node.span, message))


def sources_of(transitions: Transitions) -> list[list[int]]:
    """Returns for each node where each transition into it comes from."""
    return predecessors([[transition.target for transition in outgoing] for outgoing in transitions])


def trapped(transitions: Transitions) -> set[int]:
    """Returns the nodes from which no path leads to a node without transitions."""
    last = [number for number, outgoing in enumerate(transitions) if not outgoing]
    return set(range(len(transitions))).difference(reachable(last, sources_of(transitions).__getitem__))
