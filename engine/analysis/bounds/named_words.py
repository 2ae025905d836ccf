"""Collects the texts and players that rules name, which are worth trying where any word is allowed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from ...model import expressions as nodes
from ...model.charts import AnswersNode, Node, formulas_of_node
from ...model.declarations import Declaration
from ...model.expressions import Expression
from ...model.formulas import Formula
from ...model.keys import Keys
from ...model.rules import Rules
from ...model.types import PlayerType, TextType, Type, Value, innermost

_SourceOfValues = nodes.Constant | nodes.ReadSetting | nodes.Lookup


class NamedWords:
    """The words in the conditions, steps and keys of some sets of rules."""

    def __init__(self, all_rules: Sequence[Rules]) -> None:
        self._all_rules = all_rules

    def texts_for(self, declaration: Declaration) -> list[str]:
        """Returns each named text, unless nothing that decides reads the declaration."""
        return self._words(TextType) if declaration.name in self._names_read else []

    @cached_property
    def players(self) -> list[str]:
        in_expressions = [player for rules in self._all_rules for player in rules.named_players]
        return list(dict.fromkeys([*in_expressions, *map(str.lower, self._words(PlayerType))]))

    def _words(self, kind: type[Type]) -> list[str]:
        words = [(type, word) for type, word in self._values if isinstance(word, str)]
        return list(dict.fromkeys(word for type, word in words if isinstance(innermost(type), kind)))

    @cached_property
    def _values(self) -> list[tuple[Type, Value]]:
        terms = dict.fromkeys(
            term
            for formula in self._formulas
            for term in sorted(formula.effects.terms, key=lambda term: term.name)
        )
        formulas = [*self._formulas, *(term.body for term in terms)]
        found: list[tuple[Type, Value]] = []
        for formula in formulas:
            _gather_values(formula.expression, found)
        for node in self._nodes:
            if isinstance(node, AnswersNode) and node.value:
                found += _values_of_keys(node.value.type, node.keys)
        return found

    @cached_property
    def _nodes(self) -> list[Node]:
        return [node for rules in self._all_rules for chart in rules.charts for node in chart.nodes.values()]

    @cached_property
    def _formulas(self) -> list[Formula]:
        formulas = [formula for node in self._nodes for formula in formulas_of_node(node)]
        for rules in self._all_rules:
            formulas += [formula for check in rules.checks for formula in check.formulas]
            formulas += [formula for entry in rules.afterwards.values() for formula in entry.formulas]
        return formulas

    @cached_property
    def _names_read(self) -> set[str]:
        names = {
            variable.declaration.name for formula in self._formulas for variable in formula.effects.reads
        }
        return names | {field.name for formula in self._formulas for field in formula.effects.fields}


def _gather_values(expression: Expression, found: list[tuple[Type, Value]]) -> None:
    if isinstance(expression, _SourceOfValues):
        found += _values_of(expression)
    for part in expression.parts:
        _gather_values(part, found)


def _values_of(source: _SourceOfValues) -> list[tuple[Type, Value]]:
    if isinstance(source, nodes.Lookup):
        found = [(source.type, cell.value) for row in source.table.cells for cell in row]
        for axis in (source.row, source.column):
            if isinstance(axis, nodes.TableAxis):
                found += _values_of_keys(axis.value.type, axis.keys)
        return found
    value = source.value if isinstance(source, nodes.Constant) else source.setting.default
    return [(source.type, item) for item in (value if type(value) is tuple else [value])]


def _values_of_keys(type: Type, keys: Keys) -> Iterator[tuple[Type, Value]]:
    for key in keys.keys:
        # Each part of `sword, axe` is a text of its own.
        yield from ((type, part.strip()) for part in key.written.split(","))
