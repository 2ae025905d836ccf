"""What two sets of rules say differently, part by part."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from ...messages import Text
from ...reading.tree import plain
from ..expressions.typed import Template
from ..expressions.types import Declaration
from ..model import HOUSE_RULE, Chart, logic_lines
from ..running.show import Presenter

#: What a part is, its name, whether it is only wording, and what it says.
_Part = tuple[str, str, bool, str]


@dataclass(frozen=True)
class Change:
    #: `box`, `edge`, `term`, `setting`, `state`, `var`, `check`, `measure`, `ruling` or `flow`.
    kind: str
    name: str
    #: It cannot change a ruling.
    wording: bool
    old: str | None
    new: str | None

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def changes(old: Presenter, new: Presenter) -> list[Change]:
    before, after = ({part[:3]: part[3] for part in _parts(side)} for side in (old, new))
    found = [
        Change(*key, before.get(key), after.get(key))
        for key in before | after
        if before.get(key) != after.get(key)
    ]
    whole = {
        (change.kind, change.name)
        for change in found
        if None in (change.old, change.new) and not change.wording
    }
    kept = [change for change in found if not (change.wording and (change.kind, change.name) in whole)]
    return sorted(kept, key=lambda change: change.wording)


def _parts(show: Presenter) -> Iterator[_Part]:
    rules = show.rules
    for chart in reversed(rules.charts):
        yield from _chart(chart, "" if chart is rules.chart else f"{chart.name}/")
    for name, term in rules.scope.world.terms.items():
        arguments = f"({', '.join(term.parameters)}) " if term.parameters else ""
        yield "term", name, False, arguments + " ".join(plain(term.body).split())
        yield "term", name, True, _words(term.explain)
    for name, setting in rules.settings.items():
        value = show.word(setting.declaration.type, show.k[setting.key])
        yield "setting", name, False, " ".join([value, *_attributes(setting.declaration)])
        yield (
            "setting",
            name,
            True,
            _words(setting.declaration.label, setting.ruling.status, setting.ruling.reason),
        )
    for name, variable in rules.state.items():
        yield from _declared("state", name, variable.declaration)
    for check in rules.checks:
        yield (
            "check",
            check.id,
            False,
            f"{check.require.source}{f' for {check.each.source}' if check.each else ''}",
        )
        yield "check", check.id, True, _words(check.message)
    for name, ruling in rules.rulings.items():
        if not name.startswith(f"{HOUSE_RULE}:"):
            yield "ruling", name, True, _words(ruling.status, ruling.reason)
    for name, formula in (
        dict(rules.ensure) | {name: m.formula for name, m in rules.measures.items()}
    ).items():
        yield "measure", name, True, formula.source


def _chart(chart: Chart, prefix: str) -> Iterator[_Part]:
    yield "flow", f"{prefix}title", True, _words(chart.title)
    yield "edge", f"{prefix}start", False, chart.start
    for name, variable in chart.vars.items():
        yield from _declared("var", prefix + name, variable.declaration)
    for node in chart.nodes.values():
        name = prefix + node.id
        called = [f"runs {called.name}" for called in node.calls]
        outcome = [f"outcome: {ending.outcome}" for ending in node.endings[-1:]]
        yield "box", name, False, "; ".join([node.kind, *logic_lines(node), *called, *outcome])
        others = [ending.text for ending in node.endings[:-1]]
        yield (
            "box",
            name,
            True,
            _words(
                node.number,
                node.text,
                *others,
                node.prompt,
                node.explain,
                *(id for id in node.rulings if not id.startswith(f"{HOUSE_RULE}:")),
            ),
        )
        for place, exit in enumerate(node.exits, 1):
            if exit.text:
                order = [f"case {place}"] if node.first_match else ["case"]
                yield "box", f"{name} {exit.id}", False, "; ".join(order + logic_lines(exit))
                yield (
                    "box",
                    f"{name} {exit.id}",
                    True,
                    _words(exit.number, exit.text, exit.explain, exit.box_ruling),
                )
            yield "edge", f"{name} {exit.id}", False, exit.target or ""
            yield "edge", f"{name} {exit.id}", True, _words(exit.ruling)


def _declared(kind: str, name: str, declaration: Declaration) -> Iterator[_Part]:
    type = declaration.type
    facts = {
        "default": declaration.default,
        "min": declaration.min,
        "max": declaration.max,
        "optional": type.optional or None,
    }
    head = ", ".join(type.enum.members) if type.enum else type.kind
    yield (
        kind,
        name,
        False,
        "; ".join([head, *(f"{key}: {value}" for key, value in facts.items() if value is not None)]),
    )
    yield kind, name, True, _words(declaration.label, *declaration.aliases)
    for member in type.enum.members.values() if type.enum else ():
        yield (
            kind,
            f"{name} {member.name}",
            False,
            ", ".join(f"{k}: {v}" for k, v in member.attributes.items()),
        )
        yield kind, f"{name} {member.name}", True, _words(member.label, *member.aliases)
    for inner in [declaration.item] if declaration.item else (declaration.fields or {}).values():
        yield from _declared(kind, f"{name}.{inner.name}", inner)


def _attributes(declaration: Declaration) -> list[str]:
    enum = declaration.type.enum or declaration.type.element.enum
    return [f"{m.name}: {m.attributes}" for m in enum.members.values() if m.attributes] if enum else []


def _words(*parts: Text | Template | str | None) -> str:
    versions = (
        p.as_written if isinstance(p, Template) else p.versions if isinstance(p, Text) else {"": p}
        for p in parts
        if p
    )
    return " | ".join(" ".join(text.split()) for by_language in versions for text in by_language.values())
