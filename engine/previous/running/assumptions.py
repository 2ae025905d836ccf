"""The inferred and assumed settings and rulings that a run or an analysis relied on."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from ..expressions.runtime import FAULTS
from ..graphs import reachable
from ..model import HOUSE_RULE, Chart, Exit, Node, Setting
from ..phrases import say
from .constants import Noting
from .show import Presenter


@dataclass(frozen=True)
class Assumption:
    id: str
    status: str
    reason: str
    #: For a setting, `name=value` as `--set` takes it.
    setting: str | None = None

    @property
    def text(self) -> str:
        return f"{self.setting}: {self.reason}" if self.setting else self.reason

    def as_dict(self) -> dict[str, str]:
        return {"id": self.id, "status": self.status, "text": self.text}


def assumptions(read: Noting, passed: Iterable[str | None], show: Presenter) -> list[Assumption]:
    """From the constants that were `read`, and the rulings of the boxes, steps and arrows `passed`."""
    rules, world = show.rules, show.rules.scope.world
    settings = {name: setting for name, setting in rules.settings.items() if setting.key in read}
    ids = {*passed, *(id for id, key in world.ruling_keys.items() if key in read)}
    for (enum, attribute), key in world.attribute_keys.items():
        ids |= {enum.members[name].rulings.get(attribute) for name in read.get(key, ())}
    ids -= {*settings, *(setting.ruling_id for setting in settings.values())}
    found = [_of_setting(name, setting, show) for name, setting in settings.items()]
    found += [Assumption(id, r.status, r.reason(show.lang)) for id, r in rules.rulings.items() if id in ids]
    return [assumption for assumption in found if assumption.status != "printed"]


def box_assumptions(
    box: Node | Exit | None, rulings: Iterable[str | None], show: Presenter
) -> list[Assumption]:
    """What a drawn box must not pass off as print: its rulings, values in its text, a house rule's work."""
    read, terms = Noting(show.k), show.rules.scope.world.terms
    for formula in box.text.formulas if box and box.text else ():
        with suppress(*FAULTS):
            formula.fn([0], read)
    inside = [node for chart in _charts_below(box) for node in chart.nodes.values()]
    names = {name for part in (box, *inside) if isinstance(part, Node) for name in part.names} & terms.keys()
    found = [*(terms[name].ruling for name in names), *(id for node in inside for id in node.rulings)]
    return assumptions(
        read, [*rulings, *(id for id in found if id and id.startswith(f"{HOUSE_RULE}:"))], show
    )


def _charts_below(box: Node | Exit | None) -> set[Chart]:
    def called(chart: Chart) -> list[Chart]:
        return [inner for node in chart.nodes.values() for inner in node.calls]

    return reachable(box.calls, called) if isinstance(box, Node) else set()


def _of_setting(name: str, setting: Setting, show: Presenter) -> Assumption:
    value, type, default = show.k[setting.key], setting.declaration.type, setting.declaration.default
    written = f"{name}={show.word(type, value)}"
    if value == default:
        return Assumption(name, setting.ruling.status, setting.ruling.reason(show.lang), written)
    return Assumption(
        name, "assumed", say("set_by_you", show.lang, default=show.word(type, default)), written
    )


def assumption_lines(found: Iterable[Assumption], lang: str) -> list[str]:
    """Settings with one reason share a line."""
    groups: dict[tuple[str, str], list[str]] = {}
    for assumption in found:
        groups.setdefault((assumption.status, assumption.reason), []).extend(
            filter(None, [assumption.setting])
        )
    return [
        f"{say(status, lang)}{''.join(f', {setting}' for setting in settings)}: {reason}"
        for (status, reason), settings in groups.items()
    ]
