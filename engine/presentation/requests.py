"""What a paused run asks for, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple, assert_never

from ..messages import Joined, Message, Translatable, translate
from ..model.charts import CasesNode, lookups_of_node
from ..model.declarations import ROSTER, ROWS
from ..model.formulas import Template
from ..model.memory import Record, Snapshot
from ..model.steps import TakeOneByOne
from ..model.types import Value, holds_records, item_type
from ..running.answers import counts_one_die, offered_answers
from ..running.machine import Position
from ..running.needs import DecisionNeeded, Need, PickNeeded, RequestKind, RollNeeded, is_fact, kind_of
from .node_labels import exit_label, numbered
from .presenter import Presenter
from .roll_hints import on_one_line
from .rolls import RollToMake, ask_for_roll, die_to_roll, roll_to_make
from .tables import WordedTable, worded_table

#: A pick among more options than this offers alike ones once, as a lot always does.
_MOST_OFFERED_SINGLY = 6


class Offer(NamedTuple):
    """What to show for an option, or for several that are alike."""

    answer: str
    label: str


class Request:
    """A roll, choice, draw or question that a run waits for."""

    def __init__(self, position: Position, presenter: Presenter, *, by_face: bool = False) -> None:
        assert position.need
        #: Whether it asks for the face of a single die, in place of the hits or the score.
        self._by_face = by_face
        self._position = position
        self._need: Need = position.need
        self._presenter = presenter
        self._offered = offered_answers(self._need, position.memory)
        self.kind: RequestKind = kind_of(self._need)
        #: Who rolls or decides; None for a lot, or where the rules name nobody.
        self.player: str | None = self._need.player
        #: The answers on offer; empty for a roll.
        self.options: list[str] = [answer.word for answer in self._offered]

    def __repr__(self) -> str:
        return f"Request(kind={self.kind!r}, player={self.player!r}, options={self.options!r})"

    @cached_property
    def at_the_table(self) -> Request:
        """The request as players with dice in hand are asked: for one die, they give what it shows.

        What they type must go through `answer_for`, since a stored `1` means one hit.
        """
        if not counts_one_die(self._need):
            return self
        return Request(self._position, self._presenter, by_face=True)

    def answer_for(self, typed: str) -> str:
        """Returns the answer that a run takes for what a player has typed at this request."""
        return f"[{typed.strip().strip('[]')}]" if self._by_face else typed

    @cached_property
    def text(self) -> str:
        """The request in words."""
        return translate(self._wording(), self._presenter.lang)

    @cached_property
    def labels(self) -> list[str]:
        """Each option in words."""
        need = self._need
        match need:
            case RollNeeded():
                return []
            case PickNeeded():
                labels = [
                    option_label(need, option, self._position.memory, self._presenter)
                    for option in need.options
                ]
                if not holds_records(need.step.items.type):
                    return labels
                return list(map(self._with_referrers, labels, need.options))
            case DecisionNeeded():
                return [
                    exit_label(need.node, need.node.exits[option], self._presenter) for option in need.options
                ]
            case _:
                assert_never(need)

    def _with_referrers(self, label: str, record: Record) -> str:
        """Adds the records that refer to this one, such as its riders, since they may be all that differs."""
        if record not in self._referrers:
            return label
        return f"{label} – {self._presenter.records(self._referrers[record], self._position.memory)}"

    @cached_property
    def _referrers(self) -> dict[Record, list[Record]]:
        memory = self._position.memory
        referrers: dict[Record, list[Record]] = {}
        for record in self._presenter.context.program.record_lists.members(memory):
            record_list = memory[ROSTER].homes[record]
            row = memory[ROWS][record]
            targets = {row[record_list.columns[field.name]] for field in record_list.references.values()}
            for target in targets - {None, record}:
                referrers.setdefault(target, []).append(record)
        return referrers

    @cached_property
    def offers(self) -> list[Offer]:
        """The options, with alike records once and their number. One with an id of its own stands alone.

        In a lot, that number is the number of chances.
        """
        singly = list(map(Offer, self.options, self.labels))
        need = self._need
        if not isinstance(need, PickNeeded):
            return singly
        chances = Counter(option for group in need.groups for option in group)
        if not holds_records(need.step.items.type):
            return list(map(_with_number, singly, map(chances.__getitem__, need.options)))
        if not need.is_lot and len(singly) <= _MOST_OFFERED_SINGLY:
            return singly
        group_of = {record: group for group in need.groups for record in group}
        together: dict[Hashable, list[int]] = {}
        for place, record in enumerate(need.options):
            together.setdefault(self._presenter.roster.own_id(record) or group_of[record][0], []).append(
                place
            )
        offers = []
        for places in together.values():
            offer = singly[places[0]]
            if len(places) > 1:
                first = need.options[places[0]]
                label = self._presenter.one_of_several(first, self._position.memory)
                offer = Offer(offer.answer, self._with_referrers(label, first))
            offers.append(_with_number(offer, sum(chances[need.options[place]] for place in places)))
        return offers

    @property
    def is_fact(self) -> bool:
        """Only a person can answer it."""
        return is_fact(self._need)

    @cached_property
    def roll(self) -> RollToMake | None:
        """None unless dice are asked for."""
        need = self._need
        if not isinstance(need, RollNeeded):
            return None
        if self._by_face:
            return die_to_roll(self._position, need, self._presenter)
        return roll_to_make(self._position, need, self._presenter)

    @cached_property
    def tables(self) -> list[WordedTable]:
        """Those that the question would be decided by, if a person were not asked."""
        if not isinstance(self._need, DecisionNeeded) or not self._need.is_fact:
            return []
        return [worded_table(lookup, self._presenter) for lookup in lookups_of_node(self._need.node)]

    def as_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "kind": self.kind,
            "player": self.player,
            "options": list(self.options),
            "labels": list(self.labels),
            "text": self.text,
            "fact": self.is_fact,
        }
        if roll := self.roll:
            data["dice"] = roll.dice
            data["min"] = roll.lowest
            data["max"] = roll.highest
            data["single_dice"] = roll.needs_each_die
            data["needs"] = on_one_line(roll.hints)
            data["takes"] = roll.takes
            data["faces"] = [face.answer for face in roll.faces]
        return data

    def _wording(self) -> Translatable:
        need = self._need
        match need:
            case RollNeeded():
                return self._roll_wording(need)
            case PickNeeded():
                return self._prompt(need.step.prompt) or _pick_wording(need)
            case DecisionNeeded():
                return self._decision_wording(need)
            case _:
                assert_never(need)

    def _prompt(self, prompt: Template | None) -> str:
        if prompt is None:
            return ""
        return self._presenter.template(prompt, self._position.memory)

    def _roll_wording(self, need: RollNeeded) -> Translatable:
        about = what_for(need, self._position.memory, self._presenter)
        roll = ask_for_roll(need, about, self._presenter, by_face=self._by_face)
        if prompt := self._prompt(need.step.prompt):
            return Message("ask-roll-with-prompt", prompt=prompt, roll=roll)
        return roll

    def _decision_wording(self, need: DecisionNeeded) -> Translatable:
        node = need.node
        if need.has_prompt and (prompt := self._prompt(node.asking.prompt)):
            return prompt
        question: Translatable = Message("ask-case")
        if node.text:
            question = numbered(node.number, self._presenter.box(node.text))
        if isinstance(node, CasesNode) and node.has_unnumbered_order:
            return Joined((question, Message("take-the-first-case")), " ")
        return question


def _with_number(offer: Offer, number: int) -> Offer:
    if number == 1:
        return offer
    return Offer(offer.answer, f"{offer.label} ({number}×)")


def _pick_wording(need: PickNeeded) -> Message:
    if need.is_lot:
        return Message("ask-draw")
    if isinstance(need.step, TakeOneByOne) and need.step.destination:
        return Message("ask-move", list=need.step.destination.declaration.label)
    if isinstance(need.step, TakeOneByOne):
        return Message("ask-remove")
    return Message("ask-choice")


def option_label(need: PickNeeded, option: Value, memory: Snapshot, presenter: Presenter) -> str:
    type = item_type(need.step.items.type)
    if holds_records(type):
        return presenter.records([option], memory)
    return presenter.value(type, option)


def what_for(need: RollNeeded, memory: Snapshot, presenter: Presenter) -> Translatable:
    """The words to follow those of a roll, if the rules say what it is for."""
    about = need.step.about and presenter.formula(need.step.about, memory, failed="")
    if not about:
        return ""
    return Message("roll-is-for", about=about)
