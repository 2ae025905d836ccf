"""The constants that expressions read, and the read set that tracks which of them a run has used."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias, TypeVar

from ..faults import Fault
from ..messages import Message
from ..model.declarations import Declaration
from ..model.formulas import Formula, Term
from ..model.rules import Rules
from ..model.tables import Table
from ..model.types import Value

#: The value of each setting, and for each attribute of an enum a mapping from members to values.
Constants: TypeAlias = Mapping[Declaration, Value]
Key = TypeVar("Key")


class _AttributeValues(dict[str, Value]):
    """The values of one attribute of an enum, by member."""

    def __missing__(self, word: str) -> Value:
        raise Fault("no-value", Message("not-an-enum-value", word=word))


def default_constants(rules: Rules) -> dict[Declaration, Value]:
    """Returns the constants of a run that changes no setting."""
    constants = {setting.declaration: setting.declaration.default for setting in rules.settings.values()}
    for enum in rules.enums_with_attributes:
        for name, attribute in enum.attributes.items():
            values = {member.name: member.attributes[name] for member in enum.members.values()}
            constants[attribute] = _AttributeValues(values)
    return constants


class _ReadThroughCache(dict[Key, Value]):
    """A stand-in for a mapping. It begins empty, so its keys are those that have been read."""

    def __init__(self, source: Mapping[Key, Value]) -> None:
        self.source = source

    def __missing__(self, key: Key) -> Value:
        value = self.source[key]
        if isinstance(value, _AttributeValues):
            value = _ReadThroughCache(value)
        self[key] = value
        return value


class ReadSet:
    """The constants, terms and tables that a run has read, and that its result therefore rests on."""

    def __init__(self, constants: Constants) -> None:
        self.constants = _ReadThroughCache(constants)
        self.terms: set[Term] = set()
        self.tables: set[Table] = set()
        self.has_exploding_dice = False

    def attributes(self) -> Iterator[tuple[Declaration, str]]:
        """Yields each attribute that was read, with the enum member that it was read from."""
        for attribute, members in self.constants.items():
            if isinstance(members, _ReadThroughCache):
                yield from ((attribute, member) for member in members)

    def add_constants(self, declarations: Iterable[Declaration]) -> None:
        for declaration in declarations:
            self.constants[declaration]

    def add_formulas(self, formulas: Iterable[Formula]) -> None:
        """Adds all that these formulas may read."""
        for effects in (formula.effects for formula in formulas):
            self.add_constants(effects.constants)
            self.terms.update(effects.terms)
            self.tables.update(effects.lookups)

    def update(self, other: ReadSet) -> None:
        self.add_constants(other.constants)
        for attribute, member in other.attributes():
            self.constants[attribute][member]
        self.terms |= other.terms
        self.tables |= other.tables
        self.has_exploding_dice |= other.has_exploding_dice

    def holds_for(self, constants: Constants) -> bool:
        """Whether every constant that was read has the same value there."""
        return all(self.constants.source[key] == constants[key] for key in self.constants)
