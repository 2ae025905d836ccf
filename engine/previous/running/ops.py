"""The operations that a flow compiles to. Those over lists are in `list_ops`.

An op's `run` works on the memory and returns the number of the exit to take. Where it needs an answer it
returns a `Need` instead, and `resume` later takes the answer and returns the exit.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ... import limits
from ...dice import Dice
from ...findings import CheckId
from ...source import Span
from .. import model
from ..expressions.runtime import ORDER, OUTCOME, Constants, Fault, Memory, fit
from ..expressions.scope import Variable
from ..expressions.typed import Formula, Template
from ..expressions.types import Declaration


class Need(NamedTuple):
    """What a paused run waits for. A roll is answered with a total or its faces, all else with an option."""

    kind: str
    player: str | None = None
    options: tuple[Any, ...] = ()
    #: The options sorted into alike ones. A lot lists an option once for each chance that it has.
    alike: tuple[tuple[Any, ...], ...] = ()
    dice: Dice | None = None
    single: bool = False
    #: A fact about the table, which no machine may choose.
    fact: bool = False


def slots_of(*parts: Formula | Template | None) -> int:
    slots = 0
    for part in filter(None, parts):
        for formula in part.formulas if isinstance(part, Template) else [part]:
            slots |= formula.uses.slots
    return slots


def checked(declaration: Declaration, value: Any) -> Any:
    """A value about to be stored, if its declaration allows it."""
    type, name = declaration.type, declaration.name
    if value is None:
        if not type.optional:
            raise Fault("no-value", f"`{name}` would be left without a value")
    elif type.enum and value not in type.enum.members:
        raise Fault("out-of-range", f"`{name}` would become '{value}', which is not among its `values`")
    elif type.kind in ("int", "list"):
        size, verb = (fit(value), "become") if type.kind == "int" else (len(value), "have the length")
        if declaration.max is not None and size > declaration.max:
            raise Fault("out-of-range", f"`{name}` would {verb} {size}, past its max of {declaration.max}")
        if declaration.min is not None and size < declaration.min:
            raise Fault("out-of-range", f"`{name}` would {verb} {size}, below its min of {declaration.min}")
        for item in value if declaration.item else ():
            checked(declaration.item or declaration, item)
    return value


class Op:
    """Does nothing and takes its only exit; that is all that a box's entry and its arrow need."""

    # Set by the compiler.
    at: int
    chart: model.Chart
    node: model.Node
    span: Span
    step: model.Step | None = None
    exits: list[int]
    #: The chart's arrow that each exit stands for, if it is one.
    arrows: Sequence[model.Exit] = ()
    opens_box = False
    #: Sets of slots, as bits: those read, always overwritten, and read only for words and measures.
    reads = writes = shows = 0

    def run(self, m: Memory, k: Constants) -> int | Need | None:
        return 0

    def resume(self, m: Memory, k: Constants, answer: Any) -> int:
        raise NotImplementedError

    def rulings(self, way: int) -> list[str | None]:
        """The rulings that running this op and taking that exit rests on."""
        own = [self.step.ruling] if self.step else []
        taken = [self.arrows[way].ruling, self.arrows[way].box_ruling] if self.arrows else []
        return [*self.node.rulings, *own, *taken]


class Test(Op):
    """Exit 0 if the condition holds, else 1."""

    def __init__(self, condition: Formula, explain: Template | None = None) -> None:
        self.condition, self.reads, self.shows = condition, slots_of(condition), slots_of(explain)

    def run(self, m: Memory, k: Constants) -> int:
        return 0 if self.condition.fn(m, k) else 1


class Select(Op):
    def __init__(self, node: model.Node) -> None:
        self.cases = [(way, e.only_if, e.condition) for way, e in enumerate(node.exits) if e.condition]
        self.reads = slots_of(*(part for e in node.exits for part in (e.only_if, e.condition)))
        self.shows = slots_of(*(exit.explain for exit in node.exits))

    def run(self, m: Memory, k: Constants) -> int:
        found = None
        for way, only_if, condition in self.cases:
            if (only_if is None or only_if.fn(m, k)) and condition.fn(m, k):
                if self.node.first_match:
                    return way
                if found is not None:
                    both = f"{self.arrows[found].id} and {self.arrows[way].id}"
                    raise Fault("two-cases", f"the cases {both} both hold; narrow one, or add `match: first`")
                found = way
        if found is None and len(self.arrows) == len(self.cases):
            raise Fault("no-case", "no case holds; widen one, or add `otherwise`")
        return len(self.cases) if found is None else found


class Decide(Op):
    """A person answers a question or chooses a case. In an interview nothing is evaluated."""

    def __init__(self, node: model.Node, interview: bool) -> None:
        self.player = None if interview else node.by or node.ask
        self.limits = [None if interview else exit.only_if for exit in node.exits]
        self.prompt = None if interview else node.prompt
        self.reads, self.shows = slots_of(self.player, *self.limits), slots_of(self.prompt)

    def run(self, m: Memory, k: Constants) -> Need:
        ways = tuple(way for way, only_if in enumerate(self.limits) if only_if is None or only_if.fn(m, k))
        if not ways:
            raise Fault("no-case", "no case is possible; widen an `only_if`, or add `otherwise`")
        kind = "question" if self.node.kind == "question" else "choice"
        player = self.player.fn(m, k) if self.player else None
        return Need(kind, player, ways, tuple((way,) for way in ways), fact=self.node.by is None)

    def resume(self, m: Memory, k: Constants, answer: int) -> int:
        return answer


class Assign(Op):
    def __init__(self, target: Variable, value: Formula) -> None:
        (self.slot, self.declaration), self.value = target, value
        ordered = value.expr.in_file_order and not value.type.holds_records
        self.reads, self.writes = value.uses.slots | (ORDER if ordered else 0), 1 << self.slot

    def run(self, m: Memory, k: Constants) -> int:
        m[self.slot] = checked(self.declaration, self.value.fn(m, k))
        return 0


class Throw(Op):
    def __init__(self, step: model.Roll) -> None:
        self.roll, self.prompt = step, step.prompt
        self.reads, self.shows = slots_of(step.dice, step.count, step.by), slots_of(step.about, step.prompt)
        self.writes = sum({1 << target.at for target in (step.total, step.faces) if target})

    def run(self, m: Memory, k: Constants) -> int | Need:
        roll = self.roll
        dice = roll.dice.fn(m, k)
        if roll.count:
            dice = Dice(dice.number * roll.count.fn(m, k), dice.sides)
            if dice.number == 0:
                return self.resume(m, k, ())
            if not dice.possible:
                id: CheckId = "limit" if dice.number > 0 else "out-of-range"
                raise Fault(id, f"a roll has 0 to {limits.DICE} dice, not {dice.number}")
        return Need("roll", roll.by.fn(m, k) if roll.by else None, dice=dice, single=roll.faces is not None)

    def resume(self, m: Memory, k: Constants, answer: int | tuple[int, ...]) -> int:
        total, faces = self.roll.total, self.roll.faces
        if total:
            m[total.at] = checked(total.declaration, answer if isinstance(answer, int) else sum(answer))
        if faces:
            m[faces.at] = checked(faces.declaration, answer) if faces.declaration.item else answer
        return 0


class Enter(Op):
    """Starts a sub-flow. Flows never call themselves, so each needs just one slot for where to return."""

    def __init__(self, step: model.Call, return_slot: int, site: int) -> None:
        self.call, self.return_slot, self.site = step, return_slot, site
        self.defaults = [(slot, declaration.default) for slot, declaration in step.chart.vars.values()]
        self.reads = slots_of(*(value for _, value in step.arguments))
        self.reads |= (
            ORDER if any(v.expr.in_file_order and not v.type.holds_records for _, v in step.arguments) else 0
        )
        self.writes = sum(1 << slot for slot, _ in self.defaults) | 1 << return_slot

    def run(self, m: Memory, k: Constants) -> int:
        given = [(slot, checked(declared, value.fn(m, k))) for (slot, declared), value in self.call.arguments]
        for slot, value in (*self.defaults, *given, (self.return_slot, self.site)):
            m[slot] = value
        return 0


class Finish(Op):
    """An end box. The exit is the number of its ending."""

    def __init__(self, endings: Sequence[model.Ending]) -> None:
        self.endings, self.writes = endings, 1 << OUTCOME
        self.reads = slots_of(*(ending.condition for ending in endings))
        self.shows = slots_of(*(ending.text for ending in endings))

    def run(self, m: Memory, k: Constants) -> int:
        way = 0
        while (condition := self.endings[way].condition) and not condition.fn(m, k):
            way += 1
        m[OUTCOME] = self.endings[way].outcome
        return way

    def rulings(self, way: int) -> list[str | None]:
        return [*self.node.rulings, self.endings[way].ruling]


class Return(Op):
    def __init__(self, slot: int) -> None:
        self.slot, self.reads = slot, 1 << slot

    def run(self, m: Memory, k: Constants) -> int:
        site: int = m[self.slot]
        return site

    def rulings(self, way: int) -> list[str | None]:
        return []


class Halt(Op):
    def __init__(self, keep: int) -> None:
        self.reads, self.shows = 1 << OUTCOME, keep

    def run(self, m: Memory, k: Constants) -> None:
        return None
