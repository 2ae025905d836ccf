"""Carries a trial game over to rules in which names have been renamed, or a renaming has been undone."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from trampel.engine.api import (
    AnswerError,
    Declaration,
    Procedure,
    RecordList,
    Run,
    StateData,
    TrampelError,
    fold,
    reachable,
    types,
)

from ..page.state.restoring import start_run
from ..page.state.url_state import UrlState

#: The page lists each renaming that it has made, as the old name and the new one.
Renamings = Sequence[Sequence[str]]


def names_of(word: str, renamings: Renamings) -> list[str]:
    """Returns the word, and then each name that it has had or got, the nearest and latest first."""

    def neighbours(name: str) -> list[str]:
        return [other for pair in reversed(renamings) if name in pair for other in pair]

    return reachable([word], neighbours)


def carried_over(game: UrlState, procedure: Procedure, renamings: Renamings) -> UrlState:
    """Returns the game in the names of these rules.

    A word changes only where the rules do not know it, and do know an earlier or later name of it.
    """
    respeller = _Respeller(procedure, renamings)
    game = replace(
        game,
        state=respeller.values(game.state, procedure.rules.state_declarations),
        settings=respeller.values(game.settings, procedure.rules.setting_declarations),
    )
    answers = list(game.answers)
    # The page says why a game cannot go on.
    with suppress(TrampelError):
        run = start_run(procedure, game.in_view("play"))
        for place, answer in enumerate(answers):
            answers[place] = respeller.answer(run, answer)
    return replace(game, answers=tuple(answers))


class _Respeller:
    """Replaces each word of a game by that one of its names which the rules know at its place."""

    def __init__(self, procedure: Procedure, renamings: Renamings) -> None:
        self._renamings = renamings
        #: Made-up ids, such as `ann-horse-1`, are made of these words.
        self._words_of_ids = set(map(fold, procedure.rules.record_lists))
        for record_list in procedure.rules.record_lists.values():
            for field in record_list.required_fields(types.EnumType):
                assert isinstance(field.type, types.EnumType)
                self._words_of_ids.update(map(fold, field.type.enum.members))

    def _known(self, word: str, spellings: Container[str]) -> str:
        return next((name for name in names_of(word, self._renamings) if fold(name) in spellings), word)

    def _id(self, id: str) -> str:
        for word in dict.fromkeys(chain.from_iterable(self._renamings)):
            id = re.sub(rf"\b{re.escape(word)}(?=-)", self._known(word, self._words_of_ids), id)
        return id

    def values(self, given: Mapping[str, object], declarations: Mapping[str, Declaration]) -> StateData:
        names = types.by_spelling(declarations)
        # A value that is there under its present name is not overwritten.
        lacking = names.keys() - set(map(fold, given))
        values: StateData = {}
        for key, value in given.items():
            name = key if fold(key) in names else self._known(key, lacking)
            declaration = declarations.get(names.get(fold(name), ""))
            values[name] = self._value(value, declaration) if declaration else value
        return values

    def _value(self, value: object, declaration: Declaration) -> object:
        match value, declaration.type:
            case list(items), _:
                return [self._value(item, declaration.item or declaration) for item in items]
            case dict(record), _ if isinstance(declaration, RecordList):
                id = {"id": self._id(record["id"])} if isinstance(record.get("id"), str) else {}
                return self.values(record | id, declaration.fields)
            case str(word), types.EnumType(enum=enum):
                return self._known(word, enum.by_spelling)
            case str(word), types.RecordType():
                return self._id(word)
        return value

    def answer(self, run: Run, answer: str) -> str:
        """Gives an answer in the first of its spellings that the run takes, and returns that one."""
        for spelling in names_of(answer, self._renamings):
            with suppress(AnswerError):
                run.answer(spelling)
                return spelling
        run.answer(self._id(answer))
        return self._id(answer)
