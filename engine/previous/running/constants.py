"""`k`: what one run never changes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..expressions.runtime import BEFORE, IDS, PLAYERS, ROWS, Fault
from ..expressions.types import Type
from ..model import Rules
from .program import Program
from .states import make_ids


class _Attribute(dict[str, Any]):
    def __missing__(self, word: str) -> Any:
        raise Fault("no-value", f"'{word}' is not one of the enum's values")


def fixed_constants(rules: Rules) -> dict[int, Any]:
    """The default settings, the enums' attributes, and the keys that only mark a ruling."""
    world = rules.scope.world
    k: dict[int, Any] = dict.fromkeys(world.ruling_keys.values())
    for (enum, attribute), key in list(world.attribute_keys.items()):
        k[key] = _Attribute((name, member.attributes[attribute]) for name, member in enum.members.items())
    return k | {setting.key: setting.declaration.default for setting in rules.settings.values()}


class RunConstants(dict[int, Any]):
    """Players and ids are worked out when first read; many runs never do."""

    __slots__ = ("given_ids", "program", "spellings")
    program: Program
    given_ids: Sequence[str | None]
    spellings: Mapping[str, str]

    def __missing__(self, key: int) -> Any:
        if key == IDS:
            self[key] = make_ids(self.program.tables.declarations, self[BEFORE], self.given_ids)
        elif key == PLAYERS:
            self[key] = tuple(sorted(self._players() - {None}))
        else:  # An expression that was checked after the run began, such as a measure.
            self[key] = fixed_constants(self.program.rules)[key]
        return self[key]

    def _players(self) -> set[Any]:
        m, found = self[BEFORE], set[Any]()

        def note(type: Type, value: Any) -> None:
            found.update(
                [value] if type.kind == "player" else value or () if type.element.kind == "player" else ()
            )

        for slot, declaration in self.program.rules.state.values():
            note(declaration.type, m[slot])
            for column, field in enumerate((declaration.fields or {}).values()):
                if "player" in (field.type.kind, field.type.element.kind):
                    for record in m[slot] or ():
                        note(field.type, m[ROWS][record][column])
        return found


class Noting(dict[Any, Any]):
    """Stands in for `k` and keeps what was read from it, down to the single entries of attribute tables."""

    def __init__(self, source: Mapping[Any, Any]) -> None:
        self._source = source

    def __missing__(self, key: Any) -> Any:
        value = self._source[key]
        self[key] = Noting(value) if isinstance(value, _Attribute) else value
        return self[key]
