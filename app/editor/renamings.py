"""Carries a trial game over to rules in which names have been renamed, or a renaming has been undone."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Mapping, Sequence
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
from trampel.engine.api.assistance import Renamings

from ..page.state.reconciliation import reconciled_settings, reconciled_state
from ..page.state.restoring import start_run
from ..page.state.url_state import UrlState


def _names_of(word: str, renamings: Renamings) -> list[str]:
    """Returns the word, and then each name that it has had or got, the nearest and latest first."""

    def neighbours(name: str) -> list[str]:
        return [other for pair in reversed(renamings) if name in pair for other in pair]

    return reachable([word], neighbours)


def reused_name_in(game: UrlState, made: Renamings, repeated: Renamings) -> str | None:
    """Returns a word of the game that may mean one thing in the saved rules and another in the drafts.

    The renamings in `made` have given that word to something else, and the saved rules have not followed.
    """
    first_names: dict[str, str] = {}
    for old, new in made:
        first_names[new] = first_names.pop(old, old)
    given_up = {first for name, first in first_names.items() if name != first}
    reused = (given_up & first_names.keys()) - {new for _, new in repeated}
    words = re.findall(r"\w+", f"{game.state} {game.settings}")
    return next((word for word in words if word in reused), None)


def carried_over(game: UrlState, procedure: Procedure, renamings: Renamings) -> UrlState:
    """Returns the game in the names of these rules.

    A word changes only where the rules do not know it, and do know an earlier or later name of it.
    """
    if not renamings:
        return game
    respeller = _Respeller(procedure, renamings)
    state = respeller.values(game.state, procedure.rules.state_declarations)
    settings = respeller.values(game.settings, procedure.rules.setting_declarations)
    playable = replace(
        game,
        state=reconciled_state(procedure, state, game.lang).values,
        settings=reconciled_settings(procedure, settings).values,
        inside=(),
    )
    answers = respeller.answers(playable.in_view("play"))
    asked = respeller.answers(playable.in_view("ask"))
    return replace(game, state=state, settings=settings, answers=answers, asked=asked)


class _Respeller:
    """Replaces each word of a game by that one of its names which the rules know at its place."""

    def __init__(self, procedure: Procedure, renamings: Renamings) -> None:
        self._procedure = procedure
        self._renamings = renamings
        self._renamed = list(dict.fromkeys(chain.from_iterable(renamings)))

    def _known(self, word: str, spellings: Container[str]) -> str:
        return next((name for name in _names_of(word, self._renamings) if fold(name) in spellings), word)

    def _id(self, id: str, record_list: RecordList) -> str:
        """Respells an id such as `ann-horse-1`, which is made of its list's name or of enum values."""
        known = {fold(record_list.name)}
        for field in record_list.required_fields(types.EnumType):
            assert isinstance(field.type, types.EnumType)
            known.update(map(fold, field.type.enum.members))
        for word in self._renamed if re.search(r"-\d+$", id) else ():
            id = _with_word(id, word, self._known(word, known))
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
                return self._record(record, declaration)
            case str(word), types.EnumType(enum=enum):
                return self._known(word, enum.by_spelling)
            case str(word), types.RecordType(record_list=name):
                return self._id(word, self._procedure.rules.record_lists[name])
        return value

    def _record(self, record: StateData, record_list: RecordList) -> StateData:
        own = {key: value for key, value in record.items() if key in ("id", "count")}
        if isinstance(id := own.get("id"), str):
            own["id"] = self._id(id, record_list)
        fields = {key: value for key, value in record.items() if key not in own}
        return own | self.values(fields, record_list.fields)

    def answers(self, game: UrlState) -> tuple[str, ...]:
        """Returns the answers in the game's view, respelt as far as the game can be played."""
        answers = list(game.answers_in_view)
        # The page says why a game cannot go on.
        with suppress(TrampelError):
            for place, spelling in enumerate(self._given_to(start_run(self._procedure, game), answers)):
                answers[place] = spelling
        return tuple(answers)

    def _given_to(self, run: Run, answers: Sequence[str]) -> Iterator[str]:
        """Gives the run each answer in the first spelling that it takes, and yields that spelling."""
        for answer in answers:
            taken = next((spelling for spelling in self._spellings(answer) if _takes(run, spelling)), None)
            if taken is None:
                return
            yield taken

    def _spellings(self, answer: str) -> list[str]:
        ids = [self._id(answer, record_list) for record_list in self._procedure.rules.record_lists.values()]
        with_one_word = [
            _with_word(answer, word, name)
            for word in self._renamed
            for name in _names_of(word, self._renamings)
        ]
        return list(dict.fromkeys([answer, *ids, *with_one_word]))


def _takes(run: Run, answer: str) -> bool:
    try:
        run.answer(answer)
    except AnswerError:
        return False
    return True


def _with_word(text: str, old: str, new: str) -> str:
    return re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: new, text)
