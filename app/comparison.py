"""Words what a change does: examples of runs that differ, the odds before and after, and the counts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product, starmap
from operator import attrgetter
from typing import NamedTuple

from trampel.engine.api import Assumption, Run, apart_from_house_rules, assumption_lines, presenter_of
from trampel.engine.api.changes import ChangeGroup, ChangeRow
from trampel.engine.api.odds import Distribution, Odds
from trampel.engine.api.tools import Difference, DifferenceKind, FlowPair, subject_of
from trampel.engine.messages import Translatable

from .formatting import decimal, percent
from .i18n import Message, translate

_KINDS: dict[DifferenceKind, Message] = {
    "outcome": Message("diff-in-outcome"),
    "state": Message("diff-in-state"),
    "request": Message("diff-in-request"),
    "action": Message("diff-in-action"),
    "afterwards": Message("diff-in-afterwards"),
    "legality": Message("diff-in-legality"),
}


class ComparedOdds(NamedTuple):
    """The odds of one state under the old and the new rules."""

    #: The state has this name on the command line.
    state: str
    #: This says what the state holds.
    situation: str
    old: Odds
    new: Odds


class ComparedFlow(NamedTuple):
    """The result of comparing two versions of one flow. Its name is empty if it is the only one."""

    name: str
    pair: FlowPair
    difference: Difference
    odds: Sequence[ComparedOdds]

    @property
    def has_changed_boxes(self) -> bool:
        return any(
            change.kind in ("box", "edge") and change.old != change.new for change in self.pair.changes
        )

    def titled(self, words: Translatable, lang: str) -> str:
        """Returns the words, after the flow's title if there are several flows."""
        text = translate(words, lang)
        return f"{self.pair.new.procedure.rules.chart.title(lang)}: {text}" if self.name else text


def effects_in_words(flows: Sequence[ComparedFlow], lang: str) -> list[ChangeGroup]:
    """Returns a group of examples, a group for the odds of each flow and state, and what those assume."""
    groups = [ChangeGroup(translate(Message("diff-examples"), lang), "", list(_examples(flows, lang)))]
    for flow in flows:
        title = flow.titled(Message("diff-odds"), lang)
        for odds in flow.odds:
            groups.append(ChangeGroup(title, odds.situation, list(odds_rows(odds.old, odds.new, lang))))
    groups.append(ChangeGroup(translate(Message("diff-odds-assume"), lang), "", _assumed(flows, lang)))
    return [group for group in groups if group.rows]


def _assumed(flows: Sequence[ComparedFlow], lang: str) -> list[ChangeRow]:
    """Returns a row for each inference or guess that the odds rest on, and says if only one side does."""
    old, new = (
        dict.fromkeys(found for flow in flows for odds in flow.odds for found in side(odds).assumptions)
        for side in (attrgetter("old"), attrgetter("new"))
    )
    groups: list[tuple[Translatable, list[Assumption]]] = [
        ("", [found for found in old if found in new]),
        (Message("diff-only-before"), [found for found in old if found not in new]),
        (Message("diff-only-now"), [found for found in new if found not in old]),
    ]
    return [
        ChangeRow(f"{translate(heading, lang)} {line}".lstrip(), "", "")
        for heading, found in groups
        for line in assumption_lines(apart_from_house_rules(found)[1], lang)
    ]


def _examples(flows: Sequence[ComparedFlow], lang: str) -> Iterator[ChangeRow]:
    """Yields one example of each kind, where possible from a flow that has not been shown yet.

    A flow whose own boxes have changed comes first, since no other flow can show that change.
    """
    shown = Counter[str]()
    for kind, heading in _KINDS.items():
        found = [
            (flow, example) for flow in flows for example in flow.difference.examples if example.kind == kind
        ]
        if found:
            flow, example = min(found, key=lambda pair: (shown[pair[0].name], not pair[0].has_changed_boxes))
            shown[flow.name] += 1
            subject = [flow.titled(heading, lang), *example.situation]
            yield ChangeRow("\n".join(subject), "\n".join(example.old_report), "\n".join(example.new_report))


def situation_of(old: Run, new: Run, lang: str) -> str:
    """Words the state that two runs start from, and says which values only one of them has."""
    before, after = (presenter_of(run).starting_state() for run in (old, new))
    groups: list[tuple[Translatable, list[str]]] = [
        ("", [line for line in after if line in before]),
        (Message("diff-only-before"), [line for line in before if line not in after]),
        (Message("diff-only-now"), [line for line in after if line not in before]),
    ]
    sentences = [f"{translate(heading, lang)} {'; '.join(lines)}" for heading, lines in groups if lines]
    return ". ".join(sentences).lstrip()


def paired_chances(old: Odds, new: Odds) -> Iterator[tuple[str, Fraction, Fraction]]:
    """Yields each outcome's label with its chance before and after."""
    successors = _successors(old.labels, new.labels)
    for id, label in old.labels.items():
        before = old.outcomes.get(id, Fraction())
        if successor := successors.get(id):
            yield new.labels[successor], before, new.outcomes.get(successor, Fraction())
        else:
            yield label, before, Fraction()
    for id, label in new.labels.items():
        if id not in successors.values():
            yield label, Fraction(), new.outcomes.get(id, Fraction())


def _successors(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    """Pairs the ids of old and new outcomes. Players go by labels, so an equal label beats an equal id."""
    same_label = [(before, after) for before, after in product(old, new) if old[before] == new[after]]
    same_id = [(id, id) for id in old if id in new]
    unchanged = [pair for pair in same_id if pair in same_label]
    successors: dict[str, str] = {}
    for before, after in (*unchanged, *same_label, *same_id):
        if before not in successors and after not in successors.values():
            successors[before] = after
    return successors


def odds_rows(old: Odds, new: Odds, lang: str) -> Iterator[ChangeRow]:
    """Yields each outcome's chance and each measure's mean, before and after."""

    def chances(label: str, before: Fraction, after: Fraction) -> ChangeRow:
        return ChangeRow(label, percent(before, lang), percent(after, lang))

    yield from starmap(chances, paired_chances(old, new))
    if old.never_ends or new.never_ends:
        yield chances(translate(Message("odds-never-ends"), lang), old.never_ends, new.never_ends)
    for name, measure in (old.measures | new.measures).items():
        means = [_mean(odds.measures.get(name), lang) for odds in (old, new)]
        label = translate(
            Message("diff-mean-of", measure=measure.label) if measure.is_number else measure.label, lang
        )
        if any(means):
            yield ChangeRow(label, means[0] or "–", means[1] or "–")


def _mean(measure: Distribution | None, lang: str) -> str:
    """Returns the mean of a number, or the chance that a condition holds."""
    if measure is None or measure.mean is None:
        return ""
    return decimal(measure.mean, lang) if measure.is_number else percent(measure.mean, lang)


def verdicts_in_words(
    pairs: Sequence[FlowPair], flows: Sequence[ComparedFlow], lang: str, *, has_other_charts: bool
) -> list[Translatable]:
    """Returns the closing line for each flow that was searched, or one that says why none was."""
    searched = [flow for flow in flows if any(change.can_change_a_run for change in flow.difference.changes)]
    if searched or has_other_charts:
        return [line for flow in searched for line in _verdict(flow, lang)]
    changes = [change for pair in pairs for change in pair.changes]
    if not changes:
        return [Message("diff-same")]
    if all(change.wording for change in changes):
        return [Message("diff-only-wording")]
    if any(change.can_change_a_run for change in changes):
        return [Message("diff-nothing-uses-it")]
    return [Message("diff-only-for-analyses")]


def _verdict(flow: ComparedFlow, lang: str) -> Iterator[str]:
    difference = flow.difference
    if difference.refusal:
        yield flow.titled(Message("diff-not-compared"), lang)
        return
    if not difference.all_orders and not difference.differing:
        yield flow.titled(Message("one-order-only"), lang)
    bounds: Translatable = Message("diff-named-bounds", name=difference.bounds or "")
    if difference.bounds is None:
        bounds = "; ".join(difference.bounds_text)
    tally = translate(_tally(difference), lang)
    yield flow.titled(f"{tally} ({translate(bounds, lang)})" if bounds else tally, lang)
    yield from dict.fromkeys(f"  {subject_of(change, flow.pair, lang)}" for change in difference.unreached)


def _tally(difference: Difference) -> Message:
    if difference.unreached:
        return Message("diff-unreached", count=len(difference.unreached))
    if not difference.differing:
        return Message("diff-no-ruling-changes", count=difference.states)
    tried = Message("diff-of-states", count=difference.states)
    return Message("diff-rulings-change", count=difference.differing, tried=tried)
