"""The compiled program of a flow, and what static analysis knows about it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

from ..dataflow.control_flow import ControlFlowGraph
from ..dataflow.liveness import Slots, each_slot, has_slot, live_slots, slot_set
from ..dataflow.observability import Observability
from ..dataflow.symmetry import Observables
from ..model.charts import formulas_of_node
from ..model.declarations import FUEL, OUTCOME, ROSTER, ROWS, Variable, has_players
from ..model.formulas import Formula
from ..model.memory import Memory
from ..model.rules import Rules
from ..reachability import reachable
from .context import RunContext
from .needs import Need
from .ops import Assign, BasePick, Compile, Halt, Op, PickOne, TakeNext, is_inert
from .record_lists import RecordLists
from .roster import NOBODY

#: An op with its `run`, `targets` and `opens_node`, which Python would look up slowly on so many classes.
DispatchEntry = tuple[Op, Callable[[Memory, RunContext], int | Need | None], list[int], bool]


class Program:
    """The ops of a flow and of all its sub-flows in one list, with the results of their dataflow analyses."""

    def __init__(
        self,
        rules: Rules,
        ops: Sequence[Op],
        start: int,
        slot_count: int,
        record_lists: RecordLists,
        compile: Compile,
        *,
        interview: bool,
    ) -> None:
        self.rules = rules
        self.ops = ops
        self.dispatch_table: list[DispatchEntry] = [(op, op.run, op.targets, op.opens_node) for op in ops]
        self.start = start
        self.record_lists = record_lists
        #: The compiler for formulas that an analysis makes up.
        self.compile = compile
        #: Whether it is an interview, in which every question is asked and no step is run.
        self.interview = interview
        self._last_observability: Observability | None = None
        self.accesses = [op.access().showing(*(() if interview else op.texts)) for op in ops]
        self.state_slots = slot_set([ROWS, ROSTER, *(variable.slot for variable in rules.state.values())])
        self.blank_memory = _blank_memory(rules, slot_count)

    @cached_property
    def control_flow(self) -> ControlFlowGraph:
        ops = self.ops
        return ControlFlowGraph(
            successors=[op.targets for op in ops],
            accesses=self.accesses,
            record_picks={op.index: op.into.slot for op in ops if isinstance(op, PickOne) and op.of_records},
            inert_ops={op.index for op in ops if is_inert(op)},
        )

    @cached_property
    def live(self) -> list[Slots]:
        """For each op, the slots whose values may still be read or shown from there on."""
        return live_slots(self.control_flow, with_wording=True)

    @cached_property
    def dead_slots(self) -> _DeadSlots:
        """For each op, the slots that nothing will read again. Clearing them makes like runs equal."""
        working_slots = slot_set(range(OUTCOME, len(self.blank_memory))) & ~self.state_slots
        return _DeadSlots(Slots(working_slots), self.live)

    @cached_property
    def observables(self) -> dict[int, Observables]:
        """For each pick, what later steps can observe of records."""
        picks = [op.index for op in self.ops if isinstance(op, BasePick)]
        return {index: self.observability.after_pick(index) for index in picks}

    @cached_property
    def unordered_observables(self) -> dict[int, Observables]:
        """The `observables` without the order of records, and without whose turn it is in a `for_each`."""
        turn_slots = {slot for op in self.ops if isinstance(op, TakeNext) for slot in op.turn_slots}
        return {index: found.without_order(turn_slots) for index, found in self.observables.items()}

    @cached_property
    def observability(self) -> Observability:
        """What the steps alone can observe. It decides which picks a game asks."""
        return Observability(self.control_flow)

    def observability_with(self, measures: Sequence[Formula]) -> Observability:
        """Returns what the steps and these measures can observe. The last result is cached."""
        last = self._last_observability
        if last is None or last.measures != tuple(measures):
            last = self._last_observability = Observability(self.control_flow, measures)
        return last

    @cached_property
    def loop_heads(self) -> set[int]:
        """The targets of all backward jumps. Every loop goes through one of them."""
        return {target for op in self.ops for target in op.targets if target <= op.index}

    def ops_from(self, index: int) -> list[Op]:
        """Returns that op, and all that can follow it."""
        return [self.ops[found] for found in reachable([index], self.control_flow.successors.__getitem__)]

    @cached_property
    def summed_variables(self) -> dict[Variable, Formula]:
        """The state and vars that some step works out from their own old value, each with such a formula."""
        assignments = [op for op in self.ops if isinstance(op, Assign) and op.target.role in ("state", "var")]
        return {
            op.target: op.value.formula for op in assignments if op.target in op.value.formula.effects.reads
        }

    def keeps_to_the_end(self, measures: Sequence[Formula]) -> bool:
        """Whether all that these measures read is still live when a run has ended."""
        kept = self.state_slots | next(self.live[op.index] for op in self.ops if isinstance(op, Halt))
        read = slot_set(variable.slot for measure in measures for variable in measure.effects.reads)
        return not read & ~kept

    def reads_from_the_start(self, slot: int) -> bool:
        return has_slot(self.live[self.start], slot)

    @cached_property
    def state_behind_players(self) -> frozenset[str]:
        """The state that holds players, if anything that decides lists the `players`."""
        rules = self.rules
        formulas = [
            *rules.ensure.values(),
            *(formula for check in rules.checks for formula in check.formulas),
        ]
        for chart in rules.charts:
            for node in chart.nodes.values():
                formulas += formulas_of_node(node)
        if not any(formula.effects.lists_players for formula in formulas):
            return frozenset()
        return frozenset(
            name for name, declaration in rules.state_declarations.items() if has_players(declaration)
        )

    @cached_property
    def relevant_state(self) -> frozenset[str]:
        """The state that a step, a check or an `ensure` condition has a use for."""
        slots = set()
        for access in self.accesses:
            slots |= access.reads | access.writes | access.shows
        formulas = [formula for check in self.rules.checks for formula in check.formulas]
        for formula in (*formulas, *self.rules.ensure.values()):
            slots |= {variable.slot for variable in formula.effects.reads}
        return frozenset(name for name, variable in self.rules.state.items() if variable.slot in slots)


def _blank_memory(rules: Rules, slot_count: int) -> Memory:
    """Returns the memory before any state is filled in."""
    memory: Memory = [None] * slot_count
    memory[FUEL] = 0
    memory[ROWS] = ()
    memory[ROSTER] = NOBODY
    for variable in rules.chart.vars.values():
        memory[variable.slot] = variable.declaration.default
    return memory


class _DeadSlots(dict[int, tuple[int, ...]]):
    """The dead slots at each op. They are worked out on demand, as a run pauses at few ops."""

    def __init__(self, working_slots: Slots, live: Sequence[Slots]) -> None:
        self._working_slots = working_slots
        self._live = live

    def __missing__(self, index: int) -> tuple[int, ...]:
        self[index] = tuple(each_slot(self._working_slots & ~self._live[index]))
        return self[index]
