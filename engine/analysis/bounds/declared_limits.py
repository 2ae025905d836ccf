"""Derives the values to try from a declaration's own limits, for state that no `bounds` name."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import product
from typing import assert_never

from ...messages import Message
from ...model import types
from ...model.declarations import Declaration, RecordList
from ...model.rules import Rules
from ...model.types import Value
from .domains import LEFT_OUT, RecordDomain, length
from .named_words import NamedWords
from .unbounded import UnboundedError

_MOST_VALUES = 1_000_000


class DeclaredLimits:
    """Lists the values that declarations allow. Its methods raise `UnboundedError` if they are too many."""

    def __init__(self, rules: Rules, named: NamedWords, told_apart: Collection[str]) -> None:
        self._told_apart = sorted(told_apart)
        self._rules = rules
        self._named = named

    def group(self, record_list: RecordList) -> RecordDomain:
        most = _max_of(record_list)
        sort = {name: self.values(field, is_part=True) for name, field in record_list.fields.items()}
        return RecordDomain(
            record_list.min or 0,
            most,
            [sort],
            {},
            may_be_none=record_list.type.optional and record_list.default is None,
        )

    def values(self, declaration: Declaration, *, is_part: bool = False) -> Sequence[Value]:
        """Returns the values to try. `is_part` is set for a record's field or a list's item."""
        values = self._values_but_none(declaration, is_part)
        if values is None:
            has_other_default = declaration.type.optional and declaration.default is not None
            return [LEFT_OUT, None] if has_other_default else [LEFT_OUT]
        if not declaration.type.optional:
            return values
        none = LEFT_OUT if declaration.default is None else None
        return [none, *values[:_MOST_VALUES]]

    def _values_but_none(self, declaration: Declaration, is_part: bool) -> Sequence[Value] | None:
        """Returns the values apart from none, or None for a type whose values are not tried."""
        type = declaration.type
        match type:
            case types.IntType():
                return _numbers(declaration)
            case types.BoolType():
                return [False, True]
            case types.EnumType():
                return list(type.enum.members)
            case types.PlayerType():
                keeps_default = declaration.default and not is_part and not self._named.players
                return [declaration.default] if keeps_default else self._players
            case types.ListType():
                return self._lists(declaration)
            case types.RecordType(optional=False):
                raise UnboundedError(declaration, Message("advice-make-optional"))
            case types.RecordType():
                raise UnboundedError(declaration, Message("advice-use-each-with"))
            case types.TextType() | types.DiceType() if others := self._other_values(declaration):
                return [LEFT_OUT, *others] if declaration.default is not None else others
            case types.TextType() | types.DiceType() | types.NoneType() | types.UnknownType():
                if declaration.needs_value:
                    raise UnboundedError(declaration, Message("advice-give-default"))
                return None
            case _:
                assert_never(type)

    def _other_values(self, declaration: Declaration) -> list[str]:
        """Returns the texts or dice to try beside the default."""
        name = declaration.name
        is_told_apart = name in self._told_apart
        if isinstance(declaration.type, types.DiceType):
            return [f"1d2+{self._told_apart.index(name) + 1}"] if is_told_apart else []
        texts = self._named.texts_for(declaration)
        others = [text for text in texts if text != declaration.default]
        return [*others, f"other {name}"] if texts or is_told_apart else []

    def _lists(self, declaration: Declaration) -> list[list[Value]]:
        assert declaration.item
        items = self.values(declaration.item, is_part=True)
        longest = _max_of(declaration)
        # The exponent is capped, as a huge power takes long to work out and tells no more.
        if length(items) ** min(longest, 64) > _MOST_VALUES:
            raise UnboundedError(declaration, Message("advice-lower-max"))
        items = [item for item in items if item is not LEFT_OUT] if longest else []
        lists = []
        for count in range(declaration.min or 0, longest + 1):
            lists += [list(found) for found in product(items, repeat=count)]
        return lists

    @cached_property
    def _players(self) -> list[str]:
        """The players that the rules name. There are at least two, and one that no step singles out."""
        declarations = [
            found for found in self._rules.state_and_fields if isinstance(found.type, types.PlayerType)
        ]
        defaults = [declaration.default for declaration in declarations if declaration.default]
        named = list(dict.fromkeys([*defaults, *self._named.players]))
        wanted = max(len(named), len(self._named.players) + 1, 2)
        suggested = [name.lower() for declaration in declarations for name in declaration.suggest]
        return list(dict.fromkeys([*named, *suggested, "a", "b"]))[:wanted]


def _numbers(declaration: Declaration) -> range:
    if declaration.min is None:
        raise UnboundedError(declaration, Message("advice-add-limit", key="min"))
    return range(declaration.min, _max_of(declaration) + 1)


def _max_of(declaration: Declaration) -> int:
    if declaration.max is None:
        raise UnboundedError(declaration, Message("advice-add-limit", key="max"))
    return declaration.max
