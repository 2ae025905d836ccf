"""Words the inferred and assumed settings and rulings that a run, an analysis or a drawn box depends on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import assert_never

from .. import limits
from ..compiling.codegen import compile_formula
from ..faults import FAULTS
from ..messages import Joined, Message, translate
from ..model.charts import Case, Node, formulas_of_node
from ..model.declarations import Declaration
from ..model.formulas import Formula
from ..model.memory import working_copy
from ..model.rules import Rules, Ruling, Status
from ..model.steps import Roll, all_steps
from ..reachability import reachable
from ..running.constants import ReadSet
from ..running.dependencies import Dependencies, dependencies_of
from ..running.state_data import value_as_word
from .node_labels import values_printed_in
from .presenter import Presenter

#: A summary names at most this many settings.
_MOST_IN_SUMMARY = 2


@dataclass(frozen=True)
class Assumption:
    """A setting or a ruling that a result depends on, with its status and its reason."""

    id: str
    status: Status
    reason: str
    #: A setting is written here as `name=value`. A ruling has None.
    setting: str | None = None
    #: This is the same with the labels of the setting and its value.
    setting_in_words: str | None = None

    @property
    def text(self) -> str:
        return f"{self.setting_as_typed}: {self.reason}" if self.setting else self.reason

    @property
    def setting_as_typed(self) -> str | None:
        """The setting as an option changes it. A house rule's is there to stay, so it keeps its labels."""
        return self.setting_in_words if self.status == "house" else self.setting

    def as_dict(self) -> dict[str, str]:
        return {"id": self.id, "status": self.status, "text": self.text}


def status_label(status: Status) -> Message:
    match status:
        case "printed":
            return Message("status-printed")
        case "inferred":
            return Message("status-inferred")
        case "assumed":
            return Message("status-assumed")
        case "house":
            return Message("status-house")
        case _:
            assert_never(status)


def assumptions_of(dependencies: Dependencies, presenter: Presenter) -> list[Assumption]:
    """Returns the settings and rulings among the dependencies that are not as printed, house rules first."""
    found = [assumption_of_setting(name, presenter) for name in dependencies.settings]
    found += [assumption_of_ruling(id, presenter) for id in dependencies.rulings]
    found.sort(key=lambda assumption: assumption.status != "house")
    return [assumption for assumption in found if assumption.status != "printed"]


def assumptions_of_odds(dependencies: Dependencies, presenter: Presenter) -> list[Assumption]:
    """Returns the assumptions of an analysis, which also cuts exploding dice short."""
    found = assumptions_of(dependencies, presenter)
    if dependencies.has_exploding_dice:
        reason = translate(Message("explosions-are-limited", limit=limits.EXPLOSIONS), presenter.lang)
        found.append(Assumption("exploding-dice", "assumed", reason))
    return found


def assumption_of_ruling(id: str, presenter: Presenter) -> Assumption:
    ruling = presenter.rules.rulings[id]
    return Assumption(id, ruling.status, translate(ruling.reason, presenter.lang))


def assumption_of_setting(name: str, presenter: Presenter) -> Assumption:
    setting = presenter.rules.settings[name]
    declaration = setting.declaration
    value = presenter.context.constants[declaration]
    written = f"{name}={value_as_word(declaration.type, value, presenter.roster)}"
    in_words = f"{declaration.label(presenter.lang)} = {presenter.value(declaration.type, value)}"
    ruling = setting.ruling
    if value != declaration.default:
        default = presenter.value(declaration.type, declaration.default)
        ruling = Ruling("assumed", Message("set-for-this-run", default=default))
    return Assumption(name, ruling.status, translate(ruling.reason, presenter.lang), written, in_words)


def assumption_lines(assumptions: Iterable[Assumption], lang: str, *, as_typed: bool = False) -> list[str]:
    """Returns a line for each reason, with its settings. `as_typed` names them as a settings file does."""
    groups: dict[tuple[Status, str], list[str]] = {}
    for assumption in assumptions:
        settings = groups.setdefault((assumption.status, assumption.reason), [])
        if setting := assumption.setting_as_typed if as_typed else assumption.setting_in_words:
            settings.append(setting)
    lines = []
    for (status, reason), settings in groups.items():
        heading = ", ".join([translate(status_label(status), lang), *settings])
        lines.append(f"{heading}: {reason}")
    return lines


def apart_from_house_rules(assumptions: Iterable[Assumption]) -> tuple[list[Assumption], list[Assumption]]:
    """Returns the house rules among the assumptions, and then all the others."""
    house_rules: list[Assumption] = []
    others: list[Assumption] = []
    for assumption in assumptions:
        (house_rules if assumption.status == "house" else others).append(assumption)
    return house_rules, others


def assumption_summary(assumptions: Sequence[Assumption], lang: str) -> str:
    """Returns one line that counts the assumptions by status and names the least certain settings."""
    ordered = sorted(assumptions, key=lambda assumption: assumption.status != "assumed")
    counts = Counter(assumption.status for assumption in ordered)
    tally = Joined(tuple(Joined((str(count), status_label(status)), " ") for status, count in counts.items()))
    settings = [assumption.setting_in_words for assumption in ordered if assumption.setting_in_words]
    if not settings:
        return translate(tally, lang)
    examples = Joined(tuple(settings[:_MOST_IN_SUMMARY]))
    return translate(Message("assumptions-such-as", tally=tally, examples=examples), lang)


def box_assumptions(
    box: Node | Case | None, rulings: Iterable[str | None], presenter: Presenter
) -> list[Assumption]:
    """Returns what a drawn box must not pass off as print.

    That is its rulings, the settings that its text shows, and whatever a house rule has changed behind it.
    A setting that only a sub-flow reads is marked in that sub-flow, whose chart prints its value.
    """
    reads = ReadSet(presenter.context.constants)
    passed = list(rulings)
    if box:
        for formula in values_printed_in(box, presenter):
            if formula.arity:
                reads.add_formulas([formula])
                continue
            context = presenter.context.tracked(reads)
            with suppress(*FAULTS):
                compile_formula(formula)(working_copy(context.start), context)
    rules = presenter.rules
    if box and rules.has_house_rulings:
        formulas, named = _behind(box)
        behind = [*named, *_rulings_of_names(formulas, rules)]
        passed += [id for id in behind if id and rules.rulings[id].is_house_rule]
        changed = {setting.declaration for setting in rules.settings.values() if setting.ruling.is_house_rule}
        reads.add_constants(changed & constants_read_by(_own_formulas(box)))
    return assumptions_of(dependencies_of(presenter.context, reads, passed, checks=()), presenter)


def _own_formulas(box: Node | Case) -> list[Formula]:
    if isinstance(box, Case):
        return list(filter(None, [box.only_if, box.condition]))
    return list(formulas_of_node(box))


def _behind(box: Node | Case) -> tuple[list[Formula], list[str | None]]:
    """Returns the formulas that decide in a box and in all that it calls, and the rulings of those nodes."""
    if isinstance(box, Case):
        return _own_formulas(box), []
    sub_flows = reachable(box.calls, lambda chart: chart.calls)
    nodes = [box, *(node for chart in sub_flows for node in chart.nodes.values())]
    rolls = [step for node in nodes for step in all_steps(node.steps) if isinstance(step, Roll)]
    rulings: list[str | None] = [id for node in nodes for id in node.rulings]
    rulings += [roll.own_die.ruling for roll in rolls if roll.own_die]
    return [formula for node in nodes for formula in formulas_of_node(node)], rulings


def _rulings_of_names(formulas: Sequence[Formula], rules: Rules) -> Iterator[str | None]:
    """Yields the rulings of the terms, tables and attributes that the formulas use."""
    for formula in formulas:
        yield from (term.ruling for term in formula.effects.terms)
        yield from (table.ruling for table in formula.effects.lookups)
    constants = constants_read_by(formulas)
    for enum in rules.enums_with_attributes:
        names = [name for name, attribute in enum.attributes.items() if attribute in constants]
        # An added value changes nothing for the printed ones.
        printed = [member for member in enum.members.values() if not member.ruling]
        yield from (member.rulings.get(name) for member in printed for name in names)


def constants_read_by(formulas: Iterable[Formula]) -> set[Declaration]:
    return {constant for formula in formulas for constant in formula.effects.constants}
