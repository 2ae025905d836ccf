"""Splits a set of rules into named parts, such as boxes and terms, to compare one by one."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import PurePath
from typing import Literal, assert_never

from ..dice import Dice
from ..model import charts, types
from ..model.charts import Case, Chart, Exit, Node, logic_lines
from ..model.declarations import Declaration, RecordList
from ..model.rules import Rules, Setting
from ..model.states import RecordEntries
from ..model.tables import Table
from ..model.types import Enum, Value, as_data

ChangeKind = Literal[
    "box",
    "edge",
    "term",
    "table",
    "modifier",
    "die",
    "setting",
    "state",
    "var",
    "check",
    "measure",
    "ruling",
    "flow",
    "afterwards",
    "outcome",
    "bounds",
]
#: A key is a part's kind and the names that lead to it. An empty name is the started flow, or `of`.
PartKey = tuple[ChangeKind, tuple[str, ...]]

_OF_AN_ARROW = tuple(field.name for field in fields(Exit))
_OF_A_CASE = tuple(field.name for field in fields(Case) if field.name not in _OF_AN_ARROW)


@dataclass(frozen=True)
class Part:
    """A Part is one named piece of a set of rules."""

    kind: ChangeKind
    path: tuple[str, ...]
    #: This is the path as people read it.
    name: str
    #: This object of the model is compared.
    content: object
    #: This is the part's logic on one line, in the terms of the rule files.
    summary: str = ""
    #: If two parts share their content, these properties of it belong to this one.
    properties: tuple[str, ...] | None = None
    #: The part lies in this chart and this box, if in any.
    chart: Chart | None = None
    node: Node | None = None


def split_into_parts(rules: Rules, settings: Mapping[str, Value]) -> dict[PartKey, Part]:
    """Returns the parts of the rules by key. The values in `settings` stand in for the defaults."""
    return {(part.kind, part.path): part for part in _parts(rules, settings)}


def chart_names(rules: Rules) -> dict[Chart, str]:
    """Returns the names by which the charts of two sides are paired. The started flow's is empty.

    A sub-flow goes by the name of the flow that it is or extends, and by its path if another does too.
    """
    sub_flows = rules.charts[:-1]
    counts = Counter(chart.origin for chart in sub_flows)
    names = {rules.chart: ""}
    for chart in reversed(sub_flows):
        names[chart] = chart.origin if counts[chart.origin] == 1 else _path_from(rules.chart, chart)
    return names


def _path_from(root: Chart, chart: Chart) -> str:
    try:
        return PurePath(os.path.relpath(chart.path, root.path.parent)).as_posix()
    except ValueError:  # On Windows, they are on different drives.
        return chart.path.as_posix()


def _parts(rules: Rules, settings: Mapping[str, Value]) -> Iterator[Part]:
    yield Part("flow", (), rules.game or rules.chart.name, rules)
    names = chart_names(rules)
    for chart in names:
        for part in _chart_parts(chart, names):
            yield _within(names[chart], chart, part)
    for name, term in rules.terms.items():
        parameters = f"({', '.join(term.parameters)}) " if term.parameters else ""
        yield _entry("term", name, term, parameters + term.source)
    for name, own_die in rules.dice.items():
        die = _entry("die", name, own_die, _listed([own_die.as_value(face) for face in own_die.die.faces]))
        yield die
        if own_die.names:
            yield from _enum_parts(die, own_die.names)
    for table in rules.tables.values():
        yield from _table_parts(table)
    for name, modifiers in rules.modifiers.items():
        yield _entry("modifier", name, modifiers, modifiers.limits_source)
        for id, row in modifiers.rows.items():
            yield Part("modifier", (name, id), f"{name}.{id}", row, row.source)
    for name, setting in rules.settings.items():
        yield from _setting_parts(setting, settings.get(name, setting.declaration.default))
    for name, declaration in rules.state_declarations.items():
        yield from _declaration_parts("state", (name,), name, declaration)
    yield from _parts_about_runs(rules)


def _entry(kind: ChangeKind, name: str, content: object, summary: str = "") -> Part:
    return Part(kind, (name,), name, content, summary)


def _within(chart_name: str, chart: Chart, part: Part) -> Part:
    name = "/".join(filter(None, [chart_name, part.name])) or chart.name
    return replace(part, path=(chart_name, *part.path), name=name, chart=chart)


def _chart_parts(chart: Chart, names: Mapping[Chart, str]) -> Iterator[Part]:
    yield Part("flow", (), "", chart)
    yield _entry("edge", "start", chart.start, chart.start)
    for name, variable in chart.vars.items():
        yield from _declaration_parts("var", (name,), name, variable.declaration)
    for node in chart.nodes.values():
        calls = [f"→ {names[called]}" for called in node.calls]
        yield Part("box", (node.id,), node.id, node, "; ".join([*_node_logic(node), *calls]), node=node)
        for exit in node.exits:
            yield from _exit_parts(node, exit)


def _node_logic(node: Node) -> list[str]:
    match node:
        case charts.ActionNode():
            return ["action", *logic_lines(node)]
        case charts.QuestionNode() | charts.AnswersNode():
            return ["question", *logic_lines(node)]
        case charts.CasesNode():
            return ["cases", *logic_lines(node)]
        case charts.EndNode():
            return ["end", *logic_lines(node), f"outcome: {node.endings[-1].outcome}"]
        case _:
            assert_never(node)


def _exit_parts(node: Node, exit: Exit) -> Iterator[Part]:
    """Yields the part for an arrow. A case is two parts: its box and its arrow."""
    path = (node.id, exit.id)
    arrow = Part("edge", path, " ".join(path), exit, exit.target or "", node=node)
    if not isinstance(exit, Case):
        yield arrow
        return
    summary = "; ".join(["case", *logic_lines(exit)])
    yield replace(arrow, kind="box", summary=summary, properties=_OF_A_CASE)
    yield replace(arrow, properties=_OF_AN_ARROW)


def _table_parts(table: Table) -> Iterator[Part]:
    yield _entry("table", table.name, table, " | ".join(heading.written for heading in table.columns))
    yield from _declaration_parts("table", (table.name, ""), f"{table.name}.of", table.declaration)
    for heading, cells in zip(table.rows, table.cells, strict=True):
        path = (table.name, heading.written)
        yield Part("table", path, " ".join(path), cells, " | ".join(_word(cell.value) for cell in cells))


def _setting_parts(setting: Setting, value: Value) -> Iterator[Part]:
    name = setting.declaration.name
    declaration = replace(setting.declaration, default=value)
    own, *inner = _declaration_parts("setting", (name,), name, declaration)
    # Without its quotes, a text could pass for none or for two.
    is_text = isinstance(types.innermost(declaration.type), types.TextType)
    summary = json.dumps(as_data(value), ensure_ascii=False) if is_text else _word(value)
    yield replace(own, content=replace(setting, declaration=declaration), summary=summary)
    yield from inner


def _declaration_parts(
    kind: ChangeKind, path: tuple[str, ...], name: str, declaration: Declaration
) -> Iterator[Part]:
    part = Part(kind, path, name, declaration, _declaration_summary(declaration))
    yield part
    if isinstance(declaration.type, types.EnumType):
        yield from _enum_parts(part, declaration.type.enum)
    if declaration.item:
        yield from _declaration_parts(kind, (*path, ""), f"{name}.of", declaration.item)
    if isinstance(declaration, RecordList):
        for key, field in declaration.fields.items():
            yield from _declaration_parts(kind, (*path, key), f"{name}.{key}", field)


def _enum_parts(holder: Part, enum: Enum) -> Iterator[Part]:
    for key, member in enum.members.items():
        attributes = ", ".join(f"{name}: {_word(value)}" for name, value in member.attributes.items())
        yield Part(holder.kind, (*holder.path, key), f"{holder.name} {key}", member, attributes)
    for key, attribute in enum.attributes.items():
        yield from _declaration_parts(holder.kind, (*holder.path, "", key), f"{holder.name}.{key}", attribute)


def _parts_about_runs(rules: Rules) -> Iterator[Part]:
    for check in rules.checks:
        sources = [formula.source for formula in reversed(check.formulas)]
        yield _entry("check", check.id, check, " for ".join(sources))
    for name, entry in rules.afterwards.items():
        guard = [f"if: {entry.condition.source}"] if entry.condition else []
        yield _entry("afterwards", name, entry, "; ".join([*guard, *logic_lines(entry.action)]))
    for id, ruling in rules.rulings.items():
        if not ruling.is_mark:
            yield _entry("ruling", id, ruling, ruling.status)
    for name, outcome in rules.outcomes.items():
        yield _entry("outcome", name, outcome)
    for name, measure in rules.measures.items():
        yield _entry("measure", name, measure, measure.formula.source)
    for name, condition in rules.ensure.items():
        yield Part("measure", (name, "ensure"), name, condition, condition.source)
    for name, bounds in rules.bounds.items():
        yield _entry("bounds", name, bounds)


def _declaration_summary(declaration: Declaration) -> str:
    type = declaration.type
    facts = {
        "to": type.record_list if isinstance(type, types.RecordType) else None,
        "default": _default_as_data(declaration),
        "min": declaration.min,
        "max": declaration.max,
        "optional": type.optional or None,
    }
    stated = [f"{key}: {_word(value)}" for key, value in facts.items() if value is not None]
    return "; ".join([type.keyword, *stated])


def _default_as_data(declaration: Declaration) -> object:
    if isinstance(declaration.default, Dice):
        return declaration.default.in_one_order()
    if not isinstance(declaration.default, RecordEntries):
        return declaration.default
    entries = [
        ", ".join(f"{key}: {_word(value)}" for key, value in {**entry.values, "count": entry.count}.items())
        for entry in declaration.default.entries
    ]
    return tuple(f"{{{entry}}}" for entry in entries)


def _word(value: object) -> str:
    """Returns a value as a rule file has it."""
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if type(value) is tuple:
        return f"[{_listed(value)}]"
    return str(value)


def _listed(values: Iterable[object]) -> str:
    return ", ".join(map(_word, values))
