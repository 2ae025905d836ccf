"""What two sets of rules say differently, part by part."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import PurePath
from typing import Any, Literal, NamedTuple, assert_never

from ..messages import Text
from ..model import charts, types
from ..model.charts import Case, Chart, Exit, Node, logic_lines
from ..model.declarations import Declaration, RecordList
from ..model.formulas import Template
from ..model.rules import Rules, Ruling
from ..model.states import Entries
from ..model.tables import Table
from ..model.types import as_data
from ..running.memory import Constants
from ..running.roster import NOBODY
from ..running.state_data import value_as_word
from .respellings import respellings

ChangeKind = Literal[
    "box",
    "edge",
    "term",
    "table",
    "die",
    "setting",
    "state",
    "var",
    "check",
    "measure",
    "ruling",
    "flow",
    "afterwards",
]


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    name: str
    #: It cannot change a ruling.
    wording: bool
    #: What each side says, in the terms of the rule files. None where a side lacks the part.
    old: str | None
    new: str | None

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


class _Part(NamedTuple):
    kind: ChangeKind
    #: Kept in pieces, since a name may itself hold whatever would join them.
    name: tuple[str, ...]
    #: None for a part that is only words.
    logic: str | None
    wording: str | None = None


def changes(old: Rules, old_settings: Constants, new: Rules, new_settings: Constants) -> list[Change]:
    """Those of logic first."""
    shared_sub_flows = set(_chart_names(old).values()) & set(_chart_names(new).values())
    before = {part[:2]: part for part in _parts(old, old_settings, shared_sub_flows)}
    after = {part[:2]: part for part in _parts(new, new_settings, shared_sub_flows)}
    found: list[Change] = []
    for key in before | after:
        absent = _Part(*key, None)
        found += _changes_of(before.get(key, absent), after.get(key, absent))
    for respelling in respellings(old, new):
        name = " ".join([".".join(respelling.path), f"'{respelling.word}'"]).strip()
        found.append(Change("state", name, False, respelling.old, respelling.new))
    return sorted(found, key=lambda change: change.wording)


def _changes_of(old: _Part, new: _Part) -> Iterator[Change]:
    name = "".join(old.name)
    if old.logic != new.logic:
        yield Change(old.kind, name, False, old.logic, new.logic)
    is_added_or_removed = (old.logic is None) != (new.logic is None)
    if old.wording != new.wording and not is_added_or_removed:
        yield Change(old.kind, name, True, old.wording, new.wording)


def _parts(rules: Rules, settings: Constants, shared_sub_flows: set[str]) -> Iterator[_Part]:
    """A sub-flow that only one side has is a single part."""
    chart_names = _chart_names(rules)
    for chart in reversed(rules.charts):
        if chart is rules.chart or chart_names[chart] in shared_sub_flows:
            yield from _chart_parts(chart, rules, chart_names)
        else:
            yield _Part("flow", (chart_names[chart],), _words(chart.title))
    for name, term in rules.terms.items():
        parameters = f"({', '.join(term.parameters)}) " if term.parameters else ""
        yield _Part("term", (name,), parameters + term.source, _words(term.explain))
    for name, own_die in rules.dice.items():
        faces = [str(own_die.as_value(face)) for face in own_die.die.faces]
        logic = " ".join([", ".join(faces), *_attribute_values(own_die.type_of_faces)])
        yield _Part("die", (name,), logic, _words(own_die.label))
    for table in rules.tables.values():
        yield from _table_parts(table, rules)
    for name, setting in rules.settings.items():
        declaration = setting.declaration
        value = value_as_word(declaration.type, settings[declaration], NOBODY)
        if isinstance(types.innermost(declaration.type), types.TextType):
            # Without its quotes, a text could pass for none or for two.
            value = json.dumps(as_data(settings[declaration]), ensure_ascii=False)
        logic = " ".join([value, *_attribute_values(declaration.type)])
        yield _Part("setting", (name,), logic, _words(declaration.label, _ruling_words(setting.ruling)))
    for name, declaration in rules.state_declarations.items():
        yield from _declaration_parts("state", (name,), declaration)
    yield from _parts_about_runs(rules)


def _table_parts(table: Table, rules: Rules) -> Iterator[_Part]:
    ruling = table.ruling if table.ruling and not rules.rulings[table.ruling].is_house_rule else None
    columns = " | ".join(heading.written for heading in table.columns)
    yield _Part("table", (table.name,), columns, _words(table.title, table.corner, ruling))
    yield from _declaration_parts("table", (table.name, ".", "of"), table.declaration)
    for heading, cells in zip(table.rows, table.cells, strict=True):
        words = [value_as_word(table.declaration.type, cell.value, NOBODY) for cell in cells]
        yield _Part("table", (table.name, " ", heading.written), " | ".join(words))


def _parts_about_runs(rules: Rules) -> Iterator[_Part]:
    for check in rules.checks:
        logic = " for ".join(formula.source for formula in reversed(check.formulas))
        yield _Part("check", (check.id,), logic, _words(check.message))
    for id, ruling in rules.rulings.items():
        if not ruling.is_house_rule:
            yield _Part("ruling", (id,), None, _ruling_words(ruling))
    for name, condition in rules.ensure.items():
        yield _Part("measure", ("", name), None, condition.source)
    for name, sequel in rules.sequels.items():
        action = sequel.chart.nodes[sequel.chart.start]
        guard = sequel.condition.source if sequel.condition else None
        yield _Part("afterwards", (name,), None, _words(sequel.label, guard, *logic_lines(action)))
    for name, measure in rules.measures.items():
        yield _Part("measure", (name,), None, measure.formula.source)


def _chart_names(rules: Rules) -> dict[Chart, str]:
    """A sub-flow goes by the name of the flow that it is or changes; by its path if another does too."""
    sub_flows = rules.charts[:-1]
    counts = Counter(chart.origin for chart in sub_flows)
    names = {}
    for chart in sub_flows:
        names[chart] = chart.origin
        if counts[chart.origin] > 1:
            names[chart] = _path_from(rules.chart, chart)
    return names


def _path_from(root: Chart, chart: Chart) -> str:
    try:
        return PurePath(os.path.relpath(chart.path, root.path.parent)).as_posix()
    except ValueError:  # On Windows, they are on different drives.
        return chart.path.as_posix()


def _chart_parts(chart: Chart, rules: Rules, chart_names: Mapping[Chart, str]) -> Iterator[_Part]:
    prefix = f"{chart_names[chart]}/" if chart in chart_names else ""
    yield _Part("flow", (prefix, "title"), None, _words(chart.title))
    yield _Part("edge", (prefix, "start"), chart.start)
    for name, variable in chart.vars.items():
        yield from _declaration_parts("var", (prefix, name), variable.declaration)
    for node in chart.nodes.values():
        calls = [f"→ {chart_names[called]}" for called in node.calls]
        rulings = [id for id in node.rulings if not rules.rulings[id].is_house_rule]
        logic = "; ".join([*_node_logic(node), *calls])
        yield _Part("box", (prefix, node.id), logic, _words(node.number, *_node_texts(node), *rulings))
        for place, exit in enumerate(node.exits, 1):
            yield from _exit_parts((prefix, node.id, " ", exit.id), node, exit, place)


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


def _node_texts(node: Node) -> list[Template | None]:
    match node:
        case charts.ActionNode():
            return [node.text]
        case charts.QuestionNode() | charts.AnswersNode():
            return [node.text, node.asking.prompt, node.explain]
        case charts.CasesNode():
            return [node.text, node.asking.prompt]
        case charts.EndNode():
            return [node.text, *(ending.text for ending in node.endings[:-1])]
        case _:
            assert_never(node)


def _exit_parts(name: tuple[str, ...], node: Node, exit: Exit, place: int) -> Iterator[_Part]:
    if isinstance(exit, Case):
        order_matters = isinstance(node, charts.CasesNode) and node.first_match
        logic = "; ".join([f"case {place}" if order_matters else "case", *logic_lines(exit)])
        yield _Part("box", name, logic, _words(exit.number, exit.text, exit.explain, exit.box_ruling))
    yield _Part("edge", name, exit.target or "", _words(exit.label, exit.ruling))


def _declaration_parts(kind: ChangeKind, name: tuple[str, ...], declaration: Declaration) -> Iterator[_Part]:
    facts = {
        "default": _default_as_data(declaration),
        "min": declaration.min,
        "max": declaration.max,
        "optional": declaration.type.optional or None,
    }
    stated = [f"{key}: {value}" for key, value in facts.items() if value is not None]
    logic = "; ".join([_type_as_written(declaration), *stated])
    yield _Part(kind, name, logic, _words(declaration.label, *declaration.aliases))
    if isinstance(declaration.type, types.EnumType):
        for member in declaration.type.enum.members.values():
            attributes = ", ".join(f"{key}: {value}" for key, value in member.attributes.items())
            yield _Part(kind, (*name, " ", member.name), attributes, _words(member.label, *member.aliases))
    if declaration.item:
        yield from _declaration_parts(kind, (*name, ".", "of"), declaration.item)
    if isinstance(declaration, RecordList):
        for field in declaration.fields.values():
            yield from _declaration_parts(kind, (*name, ".", field.name), field)


def _default_as_data(declaration: Declaration) -> object:
    if isinstance(declaration.default, Entries):
        return [
            {"id": entry.id, "count": entry.count, **entry.values} for entry in declaration.default.entries
        ]
    return as_data(declaration.default)


def _type_as_written(declaration: Declaration) -> str:
    type = declaration.type
    if isinstance(declaration, RecordList):
        # Made-up ids follow the order of these fields.
        naming = [
            *declaration.required_fields(types.PlayerType),
            *declaration.required_fields(types.EnumType),
        ]
        return f"list ({', '.join(field.name for field in naming)})" if naming else "list"
    if isinstance(type, types.EnumType):
        return ", ".join(type.enum.members)
    if isinstance(type, types.RecordType):
        return f"ref: {type.record_list}"
    return types.keyword_of(type)


def _attribute_values(declared: types.Type) -> list[str]:
    type = types.innermost(declared)
    if not isinstance(type, types.EnumType):
        return []
    return [
        f"{member.name}: {member.attributes}" for member in type.enum.members.values() if member.attributes
    ]


def _ruling_words(ruling: Ruling) -> str:
    return _words(ruling.status, ruling.reason if isinstance(ruling.reason, Text) else None)


def _words(*parts: Text | Template | str | None) -> str:
    """In all languages, on one line."""
    texts: list[str] = []
    for part in filter(None, parts):
        if isinstance(part, Template):
            part = part.as_written
        texts += part.versions.values() if isinstance(part, Text) else [part]
    return " | ".join(" ".join(text.split()) for text in texts)
