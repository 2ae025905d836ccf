"""Words what a paused run asks for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple, assert_never

from ..messages import Joined, Message, Translatable, translate
from ..model.charts import CasesNode, lookups_of_node, modifiers_of_node
from ..model.declarations import ROSTER, ROWS
from ..model.formulas import Template
from ..model.memory import Record, Snapshot
from ..model.steps import TakeOneByOne
from ..model.types import Value, holds_records, item_type
from ..running.answers import counts_one_die, offered_answers
from ..running.machine import Position
from ..running.needs import DecisionNeeded, Need, PickNeeded, RequestKind, RollNeeded, is_fact, kind_of
from .modifiers import worded_modifiers
from .node_labels import exit_label, numbered
from .presenter import Presenter
from .roll_hints import on_one_line
from .rolls import RollToMake, ask_for_roll, die_to_roll, roll_to_make
from .tables import WordedTable, worded_table

#: A pick among more options than this offers alike ones once, as a lot always does.
_MOST_OFFERED_SINGLY = 6


class Offer(NamedTuple):
    """An answer and the label to show for it. It may stand for several options that are alike."""

    answer: str
    label: str


class Request:
    """A roll, choice, draw or question that a run waits for."""

    def __init__(self, position: Position, presenter: Presenter, *, by_face: bool = False) -> None:
        assert position.need
        #: The request may ask for the face of a single die, in place of the hits or the score.
        self._by_face = by_face
        self._position = position
        self._need: Need = position.need
        self._presenter = presenter
        self._offered = offered_answers(self._need, position.memory)
        self.kind: RequestKind = kind_of(self._need)
        #: This player rolls or decides. It is None for a lot, or where the rules name nobody.
        self.player: str | None = self._need.player
        #: These answers are on offer. A roll has none.
        self.options: list[str] = [answer.word for answer in self._offered]

    def __repr__(self) -> str:
        return f"Request(kind={self.kind!r}, player={self.player!r}, options={self.options!r})"

    @cached_property
    def at_the_table(self) -> Request:
        """Returns the request as players with dice in hand are asked: for one die, they give what it shows.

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
        """Returns the request in words."""
        return translate(self._wording(), self._presenter.lang)

    @cached_property
    def labels(self) -> list[str]:
        """Returns each option in words."""
        need = self._need
        if isinstance(need, RollNeeded):
            return []
        if isinstance(need, DecisionNeeded):
            exits = [need.node.exits[index] for index in need.options]
            return [exit_label(need.node, exit, self._presenter, self._position.memory) for exit in exits]
        labels = [option_label(need, item, self._position.memory, self._presenter) for item in need.options]
        if holds_records(need.step.items.type):
            return list(map(self._with_referrers, labels, need.options))
        return labels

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
        """Returns the options, with alike records once and their number, which in a lot is their chances.

        A record with an id of its own stands alone.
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
        return list(self._grouped_offers(need, singly, chances))

    def _grouped_offers(
        self, need: PickNeeded, singly: list[Offer], chances: Counter[Record]
    ) -> Iterator[Offer]:
        offer_for = dict(zip(need.options, singly, strict=True))
        leader_of = {record: group[0] for group in need.groups for record in group}
        groups: dict[str | Record, list[Record]] = {}
        for record in need.options:
            groups.setdefault(self._presenter.roster.own_id(record) or leader_of[record], []).append(record)
        for group in groups.values():
            offer = offer_for[group[0]]
            if len(group) > 1:
                label = self._presenter.one_of_several(group[0], self._position.memory)
                offer = Offer(offer.answer, self._with_referrers(label, group[0]))
            yield _with_number(offer, sum(chances[record] for record in group))

    @property
    def is_fact(self) -> bool:
        """Tells whether only a person can answer the request."""
        return is_fact(self._need)

    @cached_property
    def roll(self) -> RollToMake | None:
        """Returns the roll to make, or None unless dice are asked for."""
        need = self._need
        if not isinstance(need, RollNeeded):
            return None
        if self._by_face:
            return die_to_roll(self._position, need, self._presenter)
        return roll_to_make(self._position, need, self._presenter)

    @cached_property
    def tables(self) -> list[WordedTable]:
        """Returns the tables that would decide the question if a person were not asked."""
        if not isinstance(self._need, DecisionNeeded) or not self._need.is_fact:
            return []
        node = self._need.node
        return [
            *(worded_modifiers(modifiers, self._presenter) for modifiers in modifiers_of_node(node)),
            *(worded_table(lookup, self._presenter) for lookup in lookups_of_node(node)),
        ]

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
            if roll.scores:
                data["scores"] = [
                    {"name": name, "min": least, "max": most} for name, least, most in roll.scores
                ]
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
        return self._presenter.template(prompt, self._position.memory) if prompt else ""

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
            question = numbered(node.number, self._presenter.box(node.text, self._position.memory))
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
    """Returns the words that follow those of a roll, if the rules say what the roll is for."""
    about = need.step.about and presenter.formula(need.step.about, memory, failed="")
    if not about:
        return ""
    return Message("roll-is-for", about=about)
