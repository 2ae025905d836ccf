"""Generates Python functions from checked expressions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never
from weakref import WeakKeyDictionary

from .. import builtins, limits
from ..model import expressions as nodes
from ..model.declarations import FUEL, ROSTER, ROWS, Declaration
from ..model.expressions import Expression, free_locals, size_of
from ..model.formulas import Formula, Term
from ..model.types import ListType
from ..running import functions
from ..running.context import Evaluate
from ..running.lookups import look_up, note_modifiers
from .loops import PlainLoop, counted_value, is_careful_search, plain_loop
from .python_code import PythonCode, indented

#: The work that each item counts for when a list is made or gone through.
_ITEM_COST = 2
#: A range of constants with up to so many numbers is made once, and not at each use.
_MOST_WRITTEN_OUT = 100

_expressions: WeakKeyDictionary[Expression, Evaluate] = WeakKeyDictionary()
_terms: WeakKeyDictionary[Term, Evaluate] = WeakKeyDictionary()


def compiled(expression: Expression, arity: int = 0) -> Evaluate:
    """Returns the expression's cached function. It takes the memory, the context and `arity` arguments."""
    function = _expressions.get(expression)
    if function is None:
        function = _function_for(expression, arity)
        _expressions[expression] = function
    return function


def compile_formula(formula: Formula) -> Evaluate:
    return compiled(formula.expression, formula.arity)


def _compiled_term(term: Term) -> Evaluate:
    if term not in _terms:
        _terms[term] = _function_for(term.body.expression, term.body.arity, term)
    return _terms[term]


def _function_for(expression: Expression, arity: int, term: Term | None = None) -> Evaluate:
    if loop := plain_loop(expression):
        writer = _Writer(rows="rows")
        lines = writer.body_of(loop, writer.write(loop.items))
    else:
        writer = _Writer()
        lines = [f"return {writer.write(expression)}"]
    if term:
        lines.insert(0, f"if context.reads: context.reads.terms.add({writer.name(term)})")
    if term and term.modifiers:
        lines.insert(0, writer.call(note_modifiers, "memory", "context", writer.name(term.modifiers)))
    return writer.function(["memory", "context", *map(_local, range(arity))], lines)


class _Writer(PythonCode):
    """Writes the Python source of one function."""

    def __init__(self, rows: str = f"memory[{ROWS}]") -> None:
        super().__init__()
        #: The source for all records' fields.
        self._rows = rows

    def write(self, node: Expression) -> str:
        if loop := plain_loop(node):
            return self._call_of(loop)
        match node:
            case nodes.Invalid():
                return "None"
            case nodes.Constant():
                return self.name(node.value)
            case nodes.ReadVariable():
                return f"memory[{node.variable.slot:d}]"
            case nodes.ReadSetting():
                return self.constant(node.setting)
            case nodes.Local():
                return _local(node.number)
            case nodes.Players():
                return "context.players"
            case nodes.AsPlayer():
                return self._charged(node, self.call(functions.as_player, "context", self.write(node.text)))
            case nodes.Present():
                return self._present(node)
            case nodes.FieldAccess():
                return f"{self._rows}[{self.write(node.record)}][{node.column:d}]"
            case nodes.RecordId():
                return f"memory[{ROSTER}].ids[{self.write(node.record)}]"
            case nodes.AttributeAccess():
                return f"{self.constant(node.attribute)}[{self.write(node.member)}]"
            case nodes.Index():
                return f"{self.write(node.items)}[{self.write(node.position)}]"
            case nodes.Slice():
                return self._slice(node)
            case nodes.ListLiteral():
                return f"({''.join(f'{self.write(item)}, ' for item in node.items)})"
            case nodes.NumberRange():
                return self._number_range(node)
            case nodes.Concatenation():
                return self._charged(node, self.call(builtins.check_list_size, self._joined(node.lists, "+")))
            case nodes.Comprehension():
                # It has several loops, and so can grow.
                return self.call(builtins.check_list_size, f"[{self._generator(node)}]")
            case nodes.Negative():
                return f"(-{self.write(node.number)})"
            case nodes.Arithmetic():
                return self._arithmetic(node)
            case nodes.DiceSum():
                return self.call(functions.dice_sum, self.name(node.signs), *map(self.write, node.operands))
            case nodes.Comparison():
                return self._comparison(node)
            case nodes.Not():
                return f"(not {self.write(node.condition)})"
            case nodes.Logic():
                return self._joined(node.conditions, node.word)
            case nodes.Conditional():
                condition = self.write(node.condition)
                return f"({self.write(node.then)} if {condition} else {self.write(node.otherwise)})"
            case nodes.FunctionCall():
                return self._function_call(node)
            case nodes.TermCall():
                arguments = map(self.write, node.arguments)
                return self.call(_compiled_term(node.term), "memory", "context", *arguments)
            case nodes.Lookup():
                asked = map(self.write, node.parts)
                return self.call(look_up, "context", self.name(node), *asked)
            case nodes.Before():
                evaluate = f"lambda memory, rows: {self.write(node.value)}"
                return self.call(functions.value_at_start, "memory", "context", evaluate)
            case nodes.Removed():
                lists = self.name({variable.declaration: variable.slot for variable in node.record_lists})
                return self._charged(node, self.call(functions.removed_records, "memory", lists))
            case _:
                assert_never(node)

    def constant(self, declaration: Declaration) -> str:
        return f"context.constants[{self.name(declaration)}]"

    def _joined(self, operands: Sequence[Expression], sign: str) -> str:
        return "(" + f" {sign} ".join(map(self.write, operands)) + ")"

    def _charged(self, node: Expression, source: str) -> str:
        """Wraps source that makes or goes through a list so that it uses fuel, unless its own loop does."""
        is_list = isinstance(node.type, ListType) and not node.type.optional
        if not is_list or isinstance(node, nodes.Constant | nodes.ListLiteral | nodes.Comprehension):
            return source
        return self.call(functions.charge, "memory", source, self.name(_ITEM_COST))

    def _gone_through(self, node: Expression) -> str:
        return self._charged(node, self.write(node))

    def _number_range(self, node: nodes.NumberRange) -> str:
        match node.first, node.last:
            case nodes.Constant(value=first), nodes.Constant(value=last) if last - first < _MOST_WRITTEN_OUT:
                return self.name(tuple(range(first, last + 1)))
        numbers = self.call(builtins.number_range, self.write(node.first), f"{self.write(node.last)} + 1")
        return self._charged(node, numbers)

    def _present(self, node: nodes.Present) -> str:
        value = self.write(node.value)
        name = self.name(node.name)
        if isinstance(node.value, nodes.ReadVariable):
            # Reading a slot twice is quicker than a call.
            return f"({value} if {value} is not None else {self.call(functions.missing, name)})"
        return self.call(functions.present, value, name)

    def _slice(self, node: nodes.Slice) -> str:
        end = ""
        if node.end:
            end = self.write(node.end)
        return self._charged(node, f"{self.write(node.items)}[{self.write(node.start)}:{end}]")

    def _comparison(self, node: nodes.Comparison) -> str:
        if node.sign in ("in", "not in") and isinstance(node.right, nodes.NumberRange):
            # A range may be far longer than a list can be.
            ends = map(self.write, (node.right.first, node.right.last))
            is_within = self.call(functions.is_within, self.write(node.left), *ends)
            return f"({is_within} is {node.sign == 'in'})"
        return f"({self._gone_through(node.left)} {node.sign} {self._gone_through(node.right)})"

    def _arithmetic(self, node: nodes.Arithmetic) -> str:
        source = self.write(node.operands[0])
        for sign, operand in zip(node.signs, node.operands[1:], strict=True):
            source += f" {sign} {self.write(operand)}"
        if "*" in node.signs:
            return self.call(functions.check_int64, source)
        return f"({source})"

    def _generator(self, node: nodes.Comprehension) -> str:
        words = [self.write(node.element)]
        for loop in node.loops:
            words.append(f"for {self.write(loop.item)} in {self._items(loop, node)}")
            words += [f"if {self.write(condition)}" for condition in loop.conditions]
        return " ".join(words)

    def _items(self, loop: nodes.Loop, whole: nodes.Comprehension) -> str:
        return self.call(functions.charge, "memory", self.write(loop.items), self.name(size_of(whole)))

    def _function_call(self, call: nodes.FunctionCall) -> str:
        function = call.function.code
        items = call.arguments[0]
        if call.function in (builtins.LEN, builtins.HAS_ITEMS):
            return self.call(function, self.write(items))
        takes_a_generator = call.function in (builtins.ANY, builtins.ALL, builtins.SUM)
        if takes_a_generator and isinstance(items, nodes.Comprehension):
            if call.function is not builtins.SUM and is_careful_search(items):
                return self._search(call.function, items)
            if call.function is builtins.SUM and (wanted := counted_value(items)):
                return f"{self._items(items.loops[0], items)}.count({self.write(wanted)})"
            return self.call(function, self._generator(items))
        return self._charged(call, self.call(function, *map(self._gone_through, call.arguments)))

    def _call_of(self, loop: PlainLoop) -> str:
        inner = _Writer(rows="rows")
        passed = ["memory", "context", *map(_local, sorted(free_locals(loop.comprehension)))]
        function = inner.function([*passed, "given"], inner.body_of(loop, "given"))
        return self.call(function, *passed, self.write(loop.items))

    def body_of(self, plain: PlainLoop, items: str) -> list[str]:
        """Returns the body of a function that loops over these items, with all records' fields in `rows`."""
        comprehension = plain.comprehension
        (loop,) = comprehension.loops
        element = self.write(comprehension.element)
        result = "found"
        match plain.gathering:
            case "list":
                at_first = "[]"
                body = f"found.append({element})"
                result = self.call(tuple, "found")
            case "sum":
                at_first = "0"
                body = f"found += {element}"
            case "any":
                at_first = "False"
                body = f"if {element}: return True"
            case "all":
                at_first = "True"
                body = f"if not {element}: return False"
        skips = [f"if not {self.write(condition)}: continue" for condition in loop.conditions]
        return [
            f"rows = memory[{ROWS}]",
            f"items = {items}",
            f"memory[{FUEL}] += {self.call(len, 'items')} * {size_of(comprehension):d}",
            f"if memory[{FUEL}] > {limits.WORK:d}: {self.call(functions.run_out_of_fuel)}",
            f"found = {at_first}",
            f"for {self.write(loop.item)} in items:",
            *indented([*skips, body]),
            f"return {result}",
        ]

    def _search(self, function: builtins.Builtin, comprehension: nodes.Comprehension) -> str:
        """Writes `any` as a search for a record for which the element holds, and `all` for one for which it
        fails.
        """
        (loop,) = comprehension.loops
        negation = ""
        if function is builtins.ALL:
            negation = "not "
        conditions = [*map(self.write, loop.conditions), negation + self.write(comprehension.element)]
        is_wanted = f"lambda {self.write(loop.item)}: {' and '.join(conditions)}"
        return f"({negation}{self.call(functions.search, self._items(loop, comprehension), is_wanted)})"


def _local(number: int) -> str:
    return f"local{number:d}"
