"""Tells a counterexample for people: its state in words, and each side's report from where the two part."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ..analysis.diff.search import DifferenceKind
from ..messages import Message
from ..playing.run import Run, presenter_of, recap_of, report_of
from ..presentation.narration import TraceStep

#: Of a longer report, only so many steps are told from its beginning.
_MOST_STEPS = 3


class ShortReports(NamedTuple):
    """What both sides share, and then what each of them tells the players."""

    situation: list[str]
    old: list[str]
    new: list[str]


def tell_apart(
    kind: DifferenceKind, runs: Sequence[Run | Message], summaries: Sequence[str], lang: str
) -> ShortReports:
    """`runs` has each side's run or what stopped it. `summaries` serve where the reports read alike."""
    played = [run for run in runs if isinstance(run, Run)]
    situation = presenter_of(played[-1]).starting_state() if played else []
    if len(played) < len(runs):
        return ShortReports(situation, [summaries[0]], [summaries[1]])
    old_steps, new_steps = (report_of(run).steps for run in played)
    shared = list(takewhile(lambda steps: _go_alike(*steps), zip(old_steps, new_steps, strict=False)))
    situation += [step.text for step, _ in shared if step.kind in ("roll", "pick")]
    old, new = (_rest_of(run, len(shared), kind, lang) for run in played)
    if old == new or kind == "afterwards":
        return ShortReports(situation, [summaries[0]], [summaries[1]])
    return ShortReports(situation, old, new)


def _go_alike(old: TraceStep, new: TraceStep) -> bool:
    """Whether two steps do the same. A question may still give other numbers as its reason."""
    return (old.kind, old.text, old.answer) == (new.kind, new.text, new.answer)


def _rest_of(run: Run, first_step: int, kind: DifferenceKind, lang: str) -> list[str]:
    report = report_of(run)
    lines = [_without_hints(step, lang) for step in report.steps[first_step:]]
    if len(lines) > _MOST_STEPS + 1:
        lines[_MOST_STEPS:] = ["…"]
    if request := run.request:
        about = [line for line in recap_of(run).situation if line not in lines]
        # Where a bare roll is all there is to tell, its hints say what it is for.
        hints = request.roll.hints if request.roll and not lines else ()
        return [*lines, *about, ": ".join(filter(None, [request.player, request.text])), *hints]
    outcome, *others = report.sections()
    told = [section for section in others if kind == "state" or section.lines == report.losses]
    return [*lines, outcome.heading, *(f"{section.heading} {'; '.join(section.lines)}" for section in told)]


def _without_hints(step: TraceStep, lang: str) -> str:
    return step.text if step.kind == "roll" else step.line(lang)
