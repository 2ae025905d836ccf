"""Compares two sets of rules for `diff`, and words the counterexamples that the search finds."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from ..analysis.bounds.initial_states import InitialStates, no_legal_state
from ..analysis.budget import Budget
from ..analysis.diff.change_coverage import Coverage, unreached
from ..analysis.diff.comparer import Comparer, Counterexample, DiffTotals
from ..analysis.diff.search import DifferenceKind
from ..analysis.diff.state_variants import without_foreign
from ..analysis.parallel import SearchOptions, parallel_map
from ..changes import Change, changes
from ..errors import InputError, LimitError, TrampelError
from ..findings import Finding
from ..messages import Message, Translatable, translate
from ..model.memory import Snapshot
from ..model.own_dice import OwnDie
from ..model.types import Value
from ..playing.data_files import Data
from ..playing.procedure import Procedure, ProcedureSpec
from ..playing.run import Run, position_of, presenter_of, report_of, trace_of
from ..presentation.afterwards import worded_options
from ..presentation.presenter import Presenter
from ..presentation.requests import Request
from ..running.needs import Need, RollNeeded
from ..running.state_data import StateData
from .short_reports import tell_apart


class DiffSide(NamedTuple):
    """One of the two sets of rules that are compared, with its settings."""

    procedure: Procedure
    settings: Data


@dataclass(frozen=True)
class DiffExample:
    """A counterexample in words: a state and answers on which the two sides differ, and what each does."""

    kind: DifferenceKind
    state: StateData
    answers: list[str]
    old: str
    new: str
    #: These tell the same for people: the state and the answers in words, and a short report of each side.
    situation: list[str]
    old_report: list[str]
    new_report: list[str]


@dataclass(frozen=True)
class Difference:
    """The result of `diff`: what has changed, and which states it makes a difference to."""

    changes: list[Change]
    bounds: str | None = None
    bounds_text: tuple[str, ...] = ()
    #: These count the states tried and those that can get another report. None is tried if no run reads a
    #: change.
    states: int = 0
    differing: int = 0
    examples: tuple[DiffExample, ...] = ()
    #: The refusal says why no states could be tried, although more than wording changed.
    refusal: Finding | None = None
    #: This is false if the order of a state's records matters to the rules, and only one was tried.
    all_orders: bool = True
    #: If no state differs, these are the changes that no state within the bounds reaches, so they are
    #: untested.
    unreached: tuple[Change, ...] = ()

    @property
    def wording_only(self) -> bool:
        return all(change.wording for change in self.changes)

    def as_dict(self) -> dict[str, Any]:
        """Returns the result as JSON data."""
        return {
            "changes": [change.as_dict() for change in self.changes],
            "wording_only": self.wording_only,
            "bounds": {"name": self.bounds, "text": list(self.bounds_text)},
            "states": self.states,
            "differing": None if self.refusal else self.differing,
            "all_orders": self.all_orders,
            "unreached": [change.as_dict() for change in self.unreached],
            "examples": [asdict(example) for example in self.examples],
            "refusal": self.refusal and self.refusal.as_dict(),
        }


def changes_between(old: DiffSide, new: DiffSide) -> list[Change]:
    return changes(old.procedure.rules, new.procedure.rules, _values_of(old), _values_of(new))


def diff_from_small_bounds(
    old: DiffSide, new: DiffSide, search: SearchOptions, lang: str, on_widening: Callable[[str], None]
) -> Difference:
    """Tries the smallest declared bounds first, as a difference within them needs no further proof.

    A change that they do not reach is reported as such. But they are too few to say that nothing changes:
    for that, `on_widening` gets their name and the usual bounds are tried.
    """
    program = new.procedure.program
    with suppress(InputError):
        sizes = {name: InitialStates(program, name).size for name in program.rules.bounds}
        smallest = min(sizes, key=sizes.__getitem__, default=None)
        if smallest and smallest != next(iter(sizes)):
            difference = diff(old, new, replace(search, bounds=smallest), lang)
            if difference.differing or difference.unreached:
                return difference
            on_widening(smallest)
    return diff(old, new, replace(search, bounds=None), lang)


def diff(old: DiffSide, new: DiffSide, search: SearchOptions, lang: str) -> Difference:
    found = changes_between(old, new)
    if not any(change.can_change_a_run for change in found):
        return Difference(found)
    try:
        comparer, totals = _compare(old, new, search)
    except (InputError, LimitError) as error:
        return Difference(found, refusal=error.findings[0].in_language(lang))
    return Difference(
        changes=found,
        bounds=comparer.initial_states.name,
        bounds_text=tuple(translate(line, lang) for line in comparer.initial_states.describe()),
        states=totals.states,
        differing=totals.differing,
        examples=tuple(_divergence(counterexample, old, new, lang) for _, counterexample in totals.examples),
        all_orders=comparer.covers_all_orders,
        unreached=() if totals.differing else tuple(_unreached(found, old, new, totals)),
    )


def _unreached(found: list[Change], old: DiffSide, new: DiffSide, totals: DiffTotals) -> list[Change]:
    old_coverage = Coverage(old.procedure.program, totals.old_coverage)
    new_coverage = Coverage(new.procedure.program, totals.new_coverage)
    return unreached(found, old_coverage, new_coverage)


def _values_of(side: DiffSide) -> dict[str, Value]:
    constants = side.procedure.constants(side.settings)
    return {name: constants[setting.declaration] for name, setting in side.procedure.rules.settings.items()}


def _compare(old: DiffSide, new: DiffSide, search: SearchOptions) -> tuple[Comparer, DiffTotals]:
    targets = [side.procedure.target(side.settings) for side in (old, new)]
    specs = [side.procedure.spec(side.settings) for side in (old, new)]
    comparer = Comparer(targets[0], targets[1], search.bounds, search.budget)
    comparer.initial_states.check_size(search.max_states)
    make_comparer = partial(_comparer_in_worker, specs[0], specs[1], search.bounds, search.budget)
    totals = DiffTotals()
    for share in parallel_map(comparer, make_comparer, comparer.initial_states.size, search):
        totals.add(share)
    if not totals.states:
        raise no_legal_state()
    return comparer, totals


def _comparer_in_worker(
    old: ProcedureSpec, new: ProcedureSpec, bounds: str | None, budget: Budget
) -> Comparer:
    return Comparer(old.target(), new.target(), bounds, budget)


def _divergence(counterexample: Counterexample, old: DiffSide, new: DiffSide, lang: str) -> DiffExample:
    runs = [
        _replayed(counterexample.state, counterexample.old_answers, old, new, lang),
        _replayed(counterexample.state, counterexample.new_answers, new, old, lang),
    ]
    words = [translate(_what_happens(counterexample.kind, run), lang) for run in runs]
    if words[0] == words[1]:
        words = [
            f"{words[0]} ({_what_words_hide(run)})" if isinstance(run, Run) else words[0] for run in runs
        ]
    told = tell_apart(counterexample.kind, runs, words, lang)
    return DiffExample(
        counterexample.kind, counterexample.state, counterexample.old_answers, words[0], words[1], *told
    )


def _what_words_hide(run: Run) -> str:
    """Returns what tells two runs apart that read alike: the options' labels, or the outcome and state."""
    if run.request:
        return ", ".join(run.request.labels)
    return json.dumps({"outcome": run.outcome, "state": run.state}, ensure_ascii=False)


def _replayed(
    state: StateData, answers: list[str], side: DiffSide, other: DiffSide, lang: str
) -> Run | Message:
    """Returns the run after these answers, or what stops it."""
    own_state = without_foreign(state, side.procedure.rules, other.procedure.rules)
    try:
        beginning = side.procedure.builder.begin(own_state, side.procedure.constants(side.settings), lang)
    except InputError as error:
        return Message("refuses-the-state", cause=error.findings[0].content)
    try:
        run = Run(*beginning, lang)
        for answer in answers:
            run.answer(answer)
    except TrampelError as error:
        return Message("stops-with-error", cause=error.findings[0].content)
    return run


def _what_happens(kind: DifferenceKind, run: Run | Message) -> Translatable:
    if isinstance(run, Message):
        return run
    if kind == "legality":
        return Message("accepts-the-state")
    if kind == "action":
        return " → ".join([*_last_boxes(run), *([run.request.text] if run.request else [])])
    if request := run.request:
        return _request_in_full(request, position_of(run).need, presenter_of(run).lang)
    presenter = presenter_of(run)
    if kind == "afterwards":
        afterwards = worded_options(position_of(run), presenter)
        return " | ".join(
            "; ".join(filter(None, [option.label, *_whole_state(option.last_memory, presenter)]))
            for option in afterwards
        )
    return "; ".join([report_of(run).verdict or "", *_whole_state(position_of(run).memory, presenter)])


def _whole_state(memory: Snapshot, presenter: Presenter) -> list[str]:
    return presenter.at(memory).state_lines(memory, in_full=True)


def _request_in_full(request: Request, need: Need | None, lang: str) -> Translatable:
    """Adds to a request what players see at the table: a lot's chances, or the faces of a game's own die."""
    options = [offer.label for offer in request.offers] if request.kind == "draw" else request.options
    asked = f"{request.player or ''}: {request.text} {', '.join(options)}".strip(": ")
    if not isinstance(need, RollNeeded):
        return asked
    if die := need.step.own_die:
        asked += f" ({', '.join(_face_in_words(die, face, lang) for face in reversed(die.die.faces))})"
    return Message("asks-for-each-die", roll=asked) if need.each_die else asked


def _face_in_words(die: OwnDie, face: int, lang: str) -> str:
    return die.names.members[die.as_value(face)].label(lang) if die.names else str(face)


def _last_boxes(run: Run) -> list[str]:
    """Returns the texts of the actions, arrows and ends since the last answer."""
    steps = run.steps[trace_of(run).last_answer_at :]
    return [
        step.text.removeprefix("→ ")
        for step in steps
        if step.kind in ("action", "end") or step.text.startswith("→ ")
    ]
