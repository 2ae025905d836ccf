"""Finds the labels and aliases whose meaning differs between old and new rules, as when two are swapped.

A label is wording, but states, tables and answers may be written with it. So a word that has moved is logic.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..messages import LANGUAGES, Text, translate
from ..model.charts import AnswersNode, Case, CasesNode, Exit, NamedAnswer
from ..model.declarations import Declaration, RecordList
from ..model.own_dice import OwnDie
from ..model.rules import Rules, Setting
from ..model.types import EnumType, Named, by_spelling
from ..spelling import fold


@dataclass(frozen=True)
class Respelling:
    """A Respelling is a word, with the name that each side takes it for."""

    word: str
    old: str
    #: This is None if the new side no longer knows the word.
    new: str | None


def respellings(old: object, new: object) -> Iterator[Respelling]:
    """Yields the words that have moved among two objects' state, fields, enum values or answers."""
    match old, new:
        case Rules(), Rules():
            yield from _of_names(old.state_declarations, new.state_declarations)
        case Setting(), Setting():
            yield from respellings(old.declaration, new.declaration)
        case RecordList(), RecordList():
            yield from _of_names(old.fields, new.fields)
        case Declaration(type=EnumType(enum=old_enum)), Declaration(type=EnumType(enum=new_enum)):
            yield from _of_names(old_enum.members, new_enum.members)
        case OwnDie(), OwnDie() if old.names and new.names:
            yield from _of_names(old.names.members, new.names.members)
        case AnswersNode() | CasesNode(), AnswersNode() | CasesNode():
            if new.asking.ask_if or not new.is_computed:
                yield from _of_options(old.exits, new.exits)


def words_of_option(exit: Exit) -> frozenset[str]:
    """Returns what a person who is asked reads for this exit, in each language."""
    text = exit.text if isinstance(exit, Case) else exit.label
    if text:
        return frozenset(text.as_written.versions.values())
    label = exit.key.label if isinstance(exit, NamedAnswer) else Text({})
    return frozenset(filter(None, (translate(label, lang) for lang in LANGUAGES)))


def _of_names(old: Mapping[str, Named], new: Mapping[str, Named]) -> Iterator[Respelling]:
    """Yields the spellings that now mean something else, and the aliases that were dropped.

    A label that is merely reworded does not count, as its old words are not taken for something else.
    """
    old_meanings = by_spelling(old)
    new_meanings = by_spelling(new)
    for name, thing in old.items():
        for word in dict.fromkeys(thing.spellings):
            meaning = new_meanings.get(fold(word))
            has_moved = meaning not in (name, None)
            is_dropped = meaning is None and word in thing.aliases and name in new
            if old_meanings[fold(word)] == name and (has_moved or is_dropped):
                yield Respelling(word, name, meaning)


def _of_options(old: tuple[Exit, ...], new: tuple[Exit, ...]) -> Iterator[Respelling]:
    new_words = {exit.id: words_of_option(exit) for exit in new}
    new_meanings = {word: id for id, words in new_words.items() for word in words}
    for exit in old:
        if exit.id in new_words:
            for word in sorted((words_of_option(exit) - new_words[exit.id]) & new_meanings.keys()):
                yield Respelling(word, exit.id, new_meanings[word])
