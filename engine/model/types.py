"""The types of values."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, assert_never

from ..dice import Dice
from ..messages import Message, Text, Translatable
from ..source import Span
from ..spelling import first_few, fold

if TYPE_CHECKING:
    from .declarations import Declaration

#: A value of a run. Its checked `Type` says what it is: an int, bool, str, `Dice`, tuple or None.
Value: TypeAlias = Any


@dataclass(frozen=True, eq=False, kw_only=True)
class Named:
    """Something that people may call by its name, by its label in any language, or by an alias."""

    name: str
    label: Text
    aliases: tuple[str, ...] = ()
    span: Span | None = None
    #: What a message calls something that has no name in a file.
    spoken_as: Translatable = ""

    @property
    def has_own_label(self) -> bool:
        """Whether its author wrote the label. If not, it is made from the name."""
        return self.label.span is not None

    @property
    def spoken_name(self) -> Translatable:
        """What a message calls it."""
        if self.spoken_as:
            return self.spoken_as
        if self.has_own_label:
            return Message("quoted-label", label=self.label)
        return f"`{self.name}`"

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.label.versions.values(), *self.aliases)


def by_spelling(things: Mapping[str, Named]) -> dict[str, str]:
    """Names by folded spelling. A name beats another thing's label or alias."""
    names = {}
    for name, thing in things.items():
        for spelling in thing.spellings:
            names[fold(spelling)] = name
    for name in things:
        names[fold(name)] = name
    return names


@dataclass(frozen=True, eq=False, kw_only=True)
class Member(Named):
    """One value of an enum."""

    attributes: Mapping[str, Value] = field(default_factory=dict)
    #: For each attribute that is not as printed, the id of its ruling.
    rulings: Mapping[str, str] = field(default_factory=dict)
    #: If a house rule has added it, the id of the ruling that says so.
    ruling: str | None = None


@dataclass(frozen=True, eq=False)
class Enum:
    members: Mapping[str, Member]
    attributes: Mapping[str, Declaration] = field(default_factory=dict)

    @classmethod
    def of(cls, names: Iterable[str]) -> Enum:
        return cls({name: Member(name=name, label=Text.plain(name)) for name in names})

    @cached_property
    def by_spelling(self) -> dict[str, str]:
        return by_spelling(self.members)


class QuotedWord(NamedTuple):
    word: str
    span: Span


@dataclass(frozen=True, kw_only=True)
class BaseType:
    #: The value may be none.
    optional: bool = False


@dataclass(frozen=True)
class IntType(BaseType):
    pass


@dataclass(frozen=True)
class BoolType(BaseType):
    pass


@dataclass(frozen=True)
class TextType(BaseType):
    #: If the text is known to be one of some quoted words, those. They may yet turn out to be enum values.
    words: tuple[QuotedWord, ...] = ()


@dataclass(frozen=True)
class PlayerType(BaseType):
    pass


@dataclass(frozen=True)
class DiceType(BaseType):
    pass


@dataclass(frozen=True)
class EnumType(BaseType):
    enum: Enum


@dataclass(frozen=True)
class RecordType(BaseType):
    #: The name of the list of records that it is declared to belong to.
    record_list: str = field(compare=False)
    #: That of the first list with the same fields. A record can move among all such lists.
    family: str


@dataclass(frozen=True)
class ListType(BaseType):
    item: Type


@dataclass(frozen=True)
class NoneType(BaseType):
    """The type of the word `none`."""


@dataclass(frozen=True)
class UnknownType(BaseType):
    """Of an item of `[]`, or of anything whose error has been reported. It fits everywhere."""


Type: TypeAlias = (
    IntType
    | BoolType
    | TextType
    | PlayerType
    | DiceType
    | EnumType
    | RecordType
    | ListType
    | NoneType
    | UnknownType
)

INT = IntType()
BOOL = BoolType()
TEXT = TextType()
PLAYER = PlayerType()
DICE = DiceType()
NONE = NoneType(optional=True)
UNKNOWN = UnknownType()
ANY_LIST = ListType(UNKNOWN)


def with_optional(type: Type, optional: bool) -> Type:
    if type.optional == optional:
        return type
    return replace(type, optional=optional)


def required(type: Type) -> Type:
    return with_optional(type, False)


def item_type(type: Type) -> Type:
    if isinstance(type, ListType):
        return type.item
    return UNKNOWN


def innermost(type: Type) -> Type:
    """The type itself, or for a list that of its items."""
    if isinstance(type, ListType):
        return type.item
    return type


def holds_records(type: Type) -> bool:
    return isinstance(innermost(type), RecordType)


def common_type(first: Type, second: Type) -> Type | None:
    """The type that holds the values of both, if there is one."""
    optional = first.optional or second.optional
    for one, other in ((first, second), (second, first)):
        if isinstance(one, UnknownType):
            return other
        if _gives_way(one, other):
            return with_optional(other, optional)
    joined = _join(first, second)
    if joined is None:
        return None
    return with_optional(joined, optional)


def _gives_way(one: Type, other: Type) -> bool:
    """`none` can stand for a value of any type, and text for an enum value or a player."""
    if isinstance(one, TextType):
        return isinstance(other, EnumType | PlayerType)
    return isinstance(one, NoneType)


def _join(first: Type, second: Type) -> Type | None:
    match first, second:
        case EnumType(), EnumType():
            return _join_enums(first.enum, second.enum)
        case ListType(), ListType():
            item = common_type(first.item, second.item)
            return item and ListType(item)
        case TextType(), TextType():
            if first.words and second.words:
                return TextType(tuple(dict.fromkeys(first.words + second.words)))
            return TEXT
    if required(first) == required(second):
        return first
    return None


def _join_enums(first: Enum, second: Enum) -> EnumType | None:
    if first is second:
        return EnumType(first)
    if first.members.keys().isdisjoint(second.members):
        return None
    if first.members.keys() >= second.members.keys():
        return EnumType(first)
    if second.members.keys() >= first.members.keys():
        return EnumType(second)
    return EnumType(Enum.of([*first.members, *second.members]))


def describe(type: Type) -> Translatable:
    """The type as a message names it."""
    match type:
        case IntType():
            return Message("type-int")
        case BoolType():
            return Message("type-bool")
        case TextType():
            return Message("type-text")
        case PlayerType():
            return Message("type-player")
        case DiceType():
            return Message("type-dice")
        case EnumType():
            return Message("type-enum", values=first_few(list(type.enum.members), 6))
        case RecordType():
            return Message("type-record", record_list=type.record_list)
        case ListType(item=UnknownType()):
            return Message("type-list")
        case ListType():
            return Message("type-list-of", item=describe(type.item))
        case NoneType():
            return "none"
        case UnknownType():
            return Message("type-unknown")
        case _:
            assert_never(type)


def as_data(value: Value) -> Value:
    """A value without records as JSON and YAML hold it."""
    if isinstance(value, Dice):
        return str(value)
    if isinstance(value, tuple):
        return [as_data(item) for item in value]
    return value


def keyword_of(type: Type) -> str:
    """The word for the type under `type` in a rule file."""
    match type:
        case IntType():
            return "int"
        case BoolType():
            return "bool"
        case TextType():
            return "text"
        case PlayerType():
            return "player"
        case DiceType():
            return "dice"
        case EnumType():
            return "enum"
        case RecordType():
            return "ref"
        case ListType():
            return "list"
        case NoneType() | UnknownType():
            return ""
        case _:
            assert_never(type)
