"""A ruling in parts, for the terminal and the web page to set."""

from __future__ import annotations

from dataclasses import dataclass

from ..expressions.runtime import PLAYERS
from ..phrases import say
from .assumptions import assumption_lines, assumptions
from .list_ops import RemoveAll, RemoveOne
from .trace import Tracer, TraceStep


@dataclass(frozen=True)
class Ruling:
    lang: str
    title: str
    steps: list[TraceStep]
    #: None while the run waits.
    verdict: str | None
    losses: list[str]
    afterwards: list[str]
    assumptions: list[str]

    def trace_lines(self) -> list[str]:
        return [entry.indented(self.lang) for entry in self.steps]

    def sections(self) -> list[tuple[str, list[str]]]:
        """Headings with their lines, for what follows the trace."""
        if self.verdict is None:
            return []
        parts = {"losses": self.losses, "afterwards": self.afterwards, "assumptions": self.assumptions}
        found = [(f"{say(key, self.lang)}:", lines) for key, lines in parts.items() if lines]
        return [(f"{say('outcome', self.lang)}: {self.verdict}", []), *found]

    def __str__(self) -> str:
        closing = [
            line for head, lines in self.sections() for line in (head, *(f"  {text}" for text in lines))
        ]
        return "\n".join([self.title, "", *self.trace_lines(), "", *closing]).rstrip()


def ruling_of(trace: Tracer) -> Ruling:
    show, position, lang = trace.show, trace.position, trace.lang
    rules, verdict, steps = show.rules, None, [entry for entry in trace.steps if not entry.quiet]
    if position.need is None:
        label = rules.outcome(position.outcome or "").label(lang)
        last = trace.steps[-1]
        says_more = position.outcome != last.node and label.lower() not in last.text.lower()
        verdict = last.line(lang) + (f" [{label}]" if says_more else "")
        steps = [entry for entry in steps if entry is not last]
    losses = show.by_owner(trace.removed)
    if losses and show.owner(trace.removed[0]):
        spared = set(map(show.player, show.k[PLAYERS])) - set(map(show.owner, trace.removed))
        losses += [f"{player}: {say('nothing', lang)}" for player in sorted(spared)]
    has_state = not trace.program.interview
    return Ruling(
        lang=lang,
        title=rules.chart.title(lang),
        steps=steps,
        verdict=verdict,
        losses=losses
        or [say("nothing", lang)] * any(isinstance(op, RemoveAll | RemoveOne) for op in trace.program.code),
        afterwards=show.state_lines(position.memory) if has_state else [],
        assumptions=assumption_lines(assumptions(trace.k, trace.rulings, show), lang),
    )
