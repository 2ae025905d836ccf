"""Inlines sub-flows. A link remembers nothing, so a sub-flow knows its way back only by being a copy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from trampel.engine.api import Chart, reachable

from .cards import Card

#: Copies may make the file this many times as long, or have this many screens.
_MOST_GROWTH = 4
_SCREENS_ALWAYS_ALLOWED = 400


class Caller(NamedTuple):
    """Names the screen from which a sub-flow is entered."""

    instance: CardInstance
    screen: int


@dataclass(eq=False)
class CardInstance:
    """Stands for one copy of a card's screens in the file."""

    number: int
    card: Card
    #: The ends lead back to these callers. If there are several, the players choose.
    callers: list[Caller] = field(default_factory=list)
    #: This has the instance to enter for each screen and each sub-flow that is named there.
    sub_flows: dict[tuple[int, Chart], CardInstance] = field(default_factory=dict)

    def anchor(self, screen: int | str = 0) -> str:
        return f"s{self.number}-{screen}"

    @cached_property
    def only_ways_in(self) -> dict[int, int]:
        """Maps each screen that has exactly one predecessor to that predecessor."""
        sources: dict[int, set[int]] = {0: {-1}}
        for number, screen in enumerate(self.card.screens):
            for target in [screen.next_screen, *(way.target for way in screen.options)]:
                if target is not None:
                    sources.setdefault(target, set()).add(number)
        return {target: min(found) for target, found in sources.items() if target and len(found) == 1}


def instances_of(first_cards: Sequence[Card]) -> list[CardInstance]:
    """Returns an instance for each of these cards, and then those of their sub-flows."""
    instances = [CardInstance(number, card) for number, card in enumerate(first_cards)]
    cards = reachable(first_cards, lambda card: card.sub_flows.values())
    room = max(_MOST_GROWTH * sum(len(card.screens) for card in cards), _SCREENS_ALWAYS_ALLOWED)
    shared: dict[Card, CardInstance] = {}
    for instance in instances:
        for number, screen in enumerate(instance.card.screens):
            for chart in dict.fromkeys(news.sub_flow for news in screen.recap.news if news.sub_flow):
                card = instance.card.sub_flows[chart]
                inner = shared.get(card)
                if inner is None:
                    inner = CardInstance(len(instances), card)
                    instances.append(inner)
                    room -= len(card.screens)
                    if room < 0:
                        shared[card] = inner
                inner.callers.append(Caller(instance, number))
                instance.sub_flows[number, chart] = inner
    return instances
