"""Words that a state file may use and that two sets of rules read differently."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..model.declarations import Declaration, RecordList
from ..model.rules import Rules
from ..model.types import EnumType, Named, Value, by_spelling, innermost
from ..running.state_data import StateData
from ..spelling import fold


@dataclass(frozen=True)
class Respelling:
    #: Where the word is used: a name in the state, and perhaps one of its fields. Empty at the top.
    path: tuple[str, ...]
    word: str
    #: What each side takes it for. None if the new one no longer knows it.
    old: str
    new: str | None

    def applied_to(self, state: StateData) -> StateData:
        """The state, with this word wherever the old rules read it as what stands there."""
        respelt: StateData = self._respell(state, self.path)
        return respelt

    def _respell(self, value: Value, path: tuple[str, ...]) -> Value:
        if isinstance(value, list):
            return [self._respell(item, path) for item in value]
        if not isinstance(value, dict):
            return self.word if value == self.old else value
        if not path:
            return {self.word if key == self.old else key: inner for key, inner in value.items()}
        if path[0] not in value:
            return value
        return value | {path[0]: self._respell(value[path[0]], path[1:])}


def respellings(old: Rules, new: Rules) -> list[Respelling]:
    return list(_of_declarations((), old.state_declarations, new.state_declarations))


def _of_declarations(
    path: tuple[str, ...], old: Mapping[str, Declaration], new: Mapping[str, Declaration]
) -> Iterator[Respelling]:
    yield from _of_names(path, old, new)
    for name, before in old.items():
        after = new.get(name)
        if isinstance(before, RecordList) and isinstance(after, RecordList):
            yield from _of_declarations((*path, name), before.fields, after.fields)
        elif after:
            match innermost(before.type), innermost(after.type):
                case EnumType(enum=old_enum), EnumType(enum=new_enum):
                    yield from _of_names((*path, name), old_enum.members, new_enum.members)


def _of_names(
    path: tuple[str, ...], old: Mapping[str, Named], new: Mapping[str, Named]
) -> Iterator[Respelling]:
    """A label that is merely reworded does not count, as its old words are not taken for something else."""
    old_meanings = by_spelling(old)
    new_meanings = by_spelling(new)
    for name, thing in old.items():
        for word in dict.fromkeys(thing.spellings):
            meaning = new_meanings.get(fold(word))
            has_moved = meaning not in (name, None)
            is_dropped = meaning is None and word in thing.aliases and name in new
            if old_meanings[fold(word)] == name and (has_moved or is_dropped):
                yield Respelling(path, word, name, meaning)
