"""Defines the types of values, and how two types unify."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias, assert_never

from ..dice import Dice
from ..immutable import immutable
from ..messages import Message, Text, Translatable
from ..name_log import note_lookup
from ..source import Span
from ..spelling import first_few, fold

if TYPE_CHECKING:
    # The data is recursive: a declaration has a type, and an enum's attributes are declarations.
    from .declarations import Declaration

#: This is a game value. Its checked `Type` says which: an int, bool, str, `Dice`, tuple or None.
Value: TypeAlias = Any


@immutable(kw_only=True)
class Named:
    """A Named is something that people may call by its name, its label in any language, or an alias."""

    name: str
    label: Text
    aliases: tuple[str, ...] = ()
    span: Span | None = None
    #: Messages use these words for something that has no name in a file.
    spoken_as: Translatable = ""

    @property
    def has_own_label(self) -> bool:
        """Returns whether the author wrote the label. If not, it is made from the name."""
        return self.label.span is not None

    @cached_property
    def spoken_name(self) -> Translatable:
        """Returns what a message calls this thing."""
        if self.spoken_as:
            return self.spoken_as
        if self.has_own_label:
            return Message("quoted-label", label=self.label)
        return f"`{self.name}`"

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.label.versions.values(), *self.aliases)


def by_spelling(things: Mapping[str, Named]) -> dict[str, str]:
    """Returns the name for each folded spelling. A name beats another thing's label or alias."""
    names = {}
    for name, thing in things.items():
        for spelling in thing.spellings:
            names[fold(spelling)] = name
    for name in things:
        names[fold(name)] = name
    return names


@immutable(kw_only=True)
class Member(Named):
    """A Member is one value of an enum."""

    attributes: Mapping[str, Value] = field(default_factory=dict)
    #: This has the id of the ruling for each attribute that is not as printed.
    rulings: Mapping[str, str] = field(default_factory=dict)
    #: If a house rule has added the value, this is the id of the ruling that says so.
    ruling: str | None = None


@immutable()
class Enum:
    """An Enum is a fixed set of named values, which may have attributes."""

    members: Mapping[str, Member]
    attributes: Mapping[str, Declaration] = field(default_factory=dict)

    @classmethod
    def of(cls, places: Mapping[str, Span | None]) -> Enum:
        """Returns an enum of bare names, each with the place where it is first written."""
        return cls(
            {name: Member(name=name, label=Text.plain(name), span=span) for name, span in places.items()}
        )

    @cached_property
    def by_spelling(self) -> dict[str, str]:
        return by_spelling(self.members)


class QuotedWord(NamedTuple):
    """A QuotedWord is a text in an expression, with its place."""

    word: str
    span: Span


@dataclass(frozen=True, kw_only=True)
class BaseType:
    """BaseType holds what every type has."""

    #: This word stands for the type under `type` in a rule file.
    keyword: ClassVar[str] = ""
    #: The value may be none.
    optional: bool = False


@dataclass(frozen=True)
class IntType(BaseType):
    """This is the type of whole numbers."""

    keyword = "int"


@dataclass(frozen=True)
class BoolType(BaseType):
    """This is the type of flags and conditions."""

    keyword = "bool"


@dataclass(frozen=True)
class TextType(BaseType):
    """This is the type of free text."""

    keyword = "text"
    #: The text may be known to be one of these quoted words, which may yet turn out to be enum values.
    words: tuple[QuotedWord, ...] = ()


@dataclass(frozen=True)
class PlayerType(BaseType):
    """This is the type of players, whose values are their names."""

    keyword = "player"


@dataclass(frozen=True)
class DiceType(BaseType):
    """This is the type of dice that are not yet rolled."""

    keyword = "dice"


@dataclass(frozen=True)
class EnumType(BaseType):
    """This is the type of one enum's values."""

    keyword = "enum"
    enum: Enum


@dataclass(frozen=True)
class RecordType(BaseType):
    """This is the type of the records of one family: the lists that have the same fields."""

    keyword = "ref"
    #: The record is declared to belong to the list of this name.
    record_list: str = field(compare=False)
    #: This names the first list with the same fields. A record can move among all such lists.
    family: str


@dataclass(frozen=True)
class ListType(BaseType):
    """This is the type of lists. Their items are never lists."""

    keyword = "list"
    item: Type


@dataclass(frozen=True)
class NoneType(BaseType):
    """This is the type of the word `none`."""


@dataclass(frozen=True)
class UnknownType(BaseType):
    """This type fits everywhere. An item of `[]` has it, and so has anything with a reported error."""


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
    """Returns the type of a list's items, or else the type itself."""
    if isinstance(type, ListType):
        return type.item
    return type


def holds_records(type: Type) -> bool:
    return isinstance(innermost(type), RecordType)


def common_type(first: Type, second: Type) -> Type | None:
    """Returns the type that holds the values of both types, or None if there is none."""
    if first is second:
        return first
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
    """Returns whether one type converts to the other: `none` to any, text to an enum or a player."""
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
    # Enums go together by the names of their values, so those must stay alike.
    for name, member in second.members.items():
        note_lookup(name, first.members, member.span)
    if first.members.keys().isdisjoint(second.members):
        return None
    if first.members.keys() >= second.members.keys():
        return EnumType(first)
    if second.members.keys() >= first.members.keys():
        return EnumType(second)
    members = {**first.members, **second.members}
    return EnumType(Enum.of({name: member.span for name, member in members.items()}))


def describe(type: Type) -> Translatable:
    """Returns what a message calls the type."""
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
    """Returns a value without records in the form in which JSON and YAML hold it."""
    if isinstance(value, Dice):
        return str(value)
    if isinstance(value, tuple):
        return [as_data(item) for item in value]
    return value
