"""Indexes the symbols of some files. A symbol is all the places that mean the same thing."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from ..name_log import Definition, NameLog
from ..reachability import reachable
from ..source import Span
from .places import Place, place_of_word, real_path


class Symbol(NamedTuple):
    """A Symbol is a name with all its occurrences."""

    name: str
    #: The place that was asked for comes first. Each has the word that stands there, which may be a label.
    occurrences: dict[Place, str]
    #: The name is defined here, as seen from the place that was asked for.
    definition: Place


class SymbolIndex:
    """A SymbolIndex links each use of a name with its definition. A symbol is a connected component.

    So a setting of a game, its new value in a house rule and their uses in all flows are one symbol.
    """

    def __init__(self, log: NameLog) -> None:
        self._words: dict[Place, str] = {}
        self._names: dict[Place, str] = {}
        self._links: defaultdict[Place, set[Place]] = defaultdict(set)
        self._targets: dict[Place, Place] = {}
        self.definitions: dict[Place, Definition] = {}
        looked_up = {lookup.span for lookup in log.lookups if not lookup.is_a_guess}
        for word, span, known, name, is_a_guess in log.lookups:
            meaning = None if is_a_guess and span in looked_up else known.get(name)
            if isinstance(meaning, Span) and (use := self._add(word, span, name)):
                self._link(use, self._add(name, meaning, name) or _start_of(meaning))
        for definition in log.definitions:
            if place := self._add(definition.name, definition.span, definition.name):
                self.definitions.setdefault(place, definition)

    def _add(self, word: str, span: Span, name: str) -> Place | None:
        place = place_of_word(word, span) if word else None
        if place:
            self._words[place] = word
            self._names[place] = name
        return place

    def _link(self, use: Place, definition: Place) -> None:
        self._links[use].add(definition)
        self._links[definition].add(use)
        self._targets[use] = definition

    def symbol_at(self, cursor: Place) -> Symbol | None:
        place = next((place for place in self._words if place.touches(cursor)), None)
        if place is None:
            return None
        occurrences = {
            found: self._words.get(found, "") for found in reachable([place], self._links.__getitem__)
        }
        return Symbol(self._names[place], occurrences, self._targets.get(place, place))

    def definition_behind(self, word: str, span: Span) -> Definition | None:
        """Returns the definition that a word in a span stands for."""
        place = place_of_word(word, span)
        return self.definitions.get(self._targets.get(place, place)) if place else None


def _start_of(span: Span) -> Place:
    """Returns the place of a definition that does not spell out its name, such as a whole file."""
    return Place(real_path(span.source.name), span.line, span.column, span.column)
