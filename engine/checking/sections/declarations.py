"""Checks the declarations of state, settings, vars and record fields."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Literal, TypeVar

from ...dice import Dice
from ...messages import Message, alternatives
from ...model import types
from ...model.declarations import Declaration, RecordList
from ...model.types import UNKNOWN, Enum, Member, Named, RecordType, Type, Value
from ...name_log import note_definition, note_lookup
from ...reading.kinds import TYPES_OF_KEY
from ...reading.schema.repair import require
from ...reading.short_vars import var_in_long_form, with_type_of_default
from ...reading.tree import Map, Scalar, Seq, Tree, is_broken
from ...spelling import closest, fold, suggestion
from ..context import Context
from ..inputs.states import read_entries
from ..inputs.values import BadValue, check_dice, read_value, says_none
from ..marks import WHOLE_VALUE

#: A site is where a declaration stands. It decides which shapes the declaration may have.
Site = Literal["state", "setting", "var", "field", "item of a var", "item"]
Shape = Literal["record_list", "list", "ref"]

_SHAPES: dict[Site, tuple[Shape, ...]] = {
    "state": ("list", "record_list"),
    "setting": ("list",),
    "var": ("list", "ref"),
    "field": ("list", "ref"),
    "item of a var": ("ref",),
    "item": (),
}
_SIMPLE_TYPES = {type.keyword: type for type in (types.INT, types.BOOL, types.TEXT, types.PLAYER, types.DICE)}

SomeNamed = TypeVar("SomeNamed", bound=Named)


class DeclarationChecker:
    """A DeclarationChecker turns entries with a `type` into declarations."""

    def __init__(self, context: Context, record_types: Mapping[str, RecordType]) -> None:
        self.context = context
        self.log = context.log
        self._record_types = record_types

    def declare(self, name: Scalar, entry: Tree, site: Site) -> Declaration:
        """Returns an entry's declaration, which has the unknown type if there is an error in it."""
        if site == "var":
            entry = with_type_of_default(var_in_long_form(entry))
        note_definition(name, site, entry)
        untyped = self._named(Declaration, name, entry)
        if not isinstance(entry, Map):
            return untyped
        errors_before = self.log.error_count
        require(entry, "type", self.log, Message("purpose-of-type"))
        declaration = self._typed(untyped, entry, site)
        if self.log.error_count > errors_before or any(map(is_broken, entry.values())):
            return untyped
        if entry.flag("optional"):
            declaration = replace(declaration, type=types.with_optional(declaration.type, True))
        if "default" not in entry:
            return declaration
        return replace(declaration, default=self._default(declaration, entry["default"]))

    def declare_item(self, name: str, entry: Tree, site: Site) -> Declaration:
        """Checks what stands under `of`, where `int` is short for `{type: int}` and a die for its faces."""
        if isinstance(entry, Scalar) and not entry.broken:
            if entry not in _SIMPLE_TYPES:
                return self._face_of(entry, self._named(Declaration, Scalar(name, entry.span), entry))
            entry = Map.single("type", entry)
        return self.declare(Scalar(name, entry.span), entry, site)

    def _face_of(self, name: Scalar, untyped: Declaration) -> Declaration:
        symbols = self.context.symbols
        symbols.used.add(name)
        note_lookup(name, [*_SIMPLE_TYPES, *self.context.keys_in("dice")])
        if name not in symbols.dice and not symbols.incomplete:
            advice = suggestion(name, [*_SIMPLE_TYPES, *symbols.dice])
            message = Message("schema-not-a-choice", value=name, name="`of`", suggestion=advice)
            self.log.add("bad-value", name.span, message)
        own_die = symbols.dice.get(name)
        if own_die is None:
            return untyped
        if own_die.names:
            return replace(untyped, type=own_die.type_of_faces)
        return replace(untyped, type=types.INT, min=min(own_die.die.faces), max=max(own_die.die.faces))

    def _named(self, kind: type[SomeNamed], name: Scalar, entry: Tree) -> SomeNamed:
        if not isinstance(entry, Map):
            entry = Map(name.span)
        label = self.context.label(entry, "label", name.replace("_", " "))
        aliases = tuple(map(str, entry.scalars("aliases")))
        return kind(name=str(name), label=label, aliases=aliases, span=name.span)

    def _typed(self, untyped: Declaration, entry: Map, site: Site) -> Declaration:
        word = entry.word("type")
        if word is None:
            return untyped
        self._check_keys(entry, word)
        shape = _shape_of(word, entry)
        if shape and shape not in _SHAPES[site]:
            self.log.add("bad-value", entry["type"].span, _shape_not_allowed(shape, site))
            return untyped
        least, most = self.limits(entry)
        limited = untyped if least is None and most is None else replace(untyped, min=least, max=most)
        if shape == "record_list":
            return self._record_list(limited, entry)
        if shape == "list":
            return self._list(limited, entry, site)
        if shape == "ref":
            return replace(
                limited, type=self._ref(entry), when_lost=self.context.optional_label(entry, "when_lost")
            )
        if word == "enum":
            return replace(limited, type=types.EnumType(self._enum(entry)))
        return replace(limited, type=_SIMPLE_TYPES[word], suggest=tuple(map(str, entry.scalars("suggest"))))

    def _check_keys(self, entry: Map, type_word: str) -> None:
        for key in entry:
            if key in TYPES_OF_KEY and type_word not in TYPES_OF_KEY[key]:
                suited = alternatives(TYPES_OF_KEY[key])
                message = Message("key-of-another-type", key=key, suited=suited, type=type_word)
                self.log.add("unknown-key", key.span, message)

    def limits(self, entry: Map) -> tuple[int | None, int | None]:
        least = entry.number("min")
        most = entry.number("max")
        if least is not None and most is not None and least > most:
            self.log.add("bad-value", entry["max"].span, Message("max-below-min"))
        return least, most

    def _record_list(self, base: Declaration, entry: Map) -> RecordList:
        if "of" in entry:
            self.log.add("unknown-key", entry.key("of").span, Message("of-and-fields"))
        fields = {}
        for name, field in entry.map("fields").items():
            if name in ("id", "count"):
                self.log.add("duplicate-name", name.span, Message("every-record-has", name=name))
            elif self.context.is_name(name):
                fields[str(name)] = self.declare(name, field, "field")
        self.check_spellings(fields.values())
        return RecordList(
            name=base.name,
            label=base.label,
            aliases=base.aliases,
            span=base.span,
            type=types.ListType(self._record_types[base.name]),
            min=base.min,
            max=base.max,
            fields=fields,
        )

    def _list(self, base: Declaration, entry: Map, site: Site) -> Declaration:
        of = require(entry, "of", self.log, Message("purpose-of-of"))
        item_site: Site = "item of a var" if site == "var" else "item"
        item = self.declare_item(base.name, of, item_site)
        if item.type == UNKNOWN:
            return base
        if not item.has_own_label:
            item = replace(item, label=base.label)
        return replace(base, type=types.ListType(item.type), item=item)

    def _ref(self, entry: Map) -> Type:
        require(entry, "to", self.log, Message("purpose-of-to"))
        record_list = entry.scalar("to")
        if record_list is None:
            return UNKNOWN
        note_lookup(record_list, (key for key in self.context.keys_in("state") if key in self._record_types))
        if record_list in self._record_types:
            return self._record_types[record_list]
        if not self.context.symbols.incomplete:
            advice = suggestion(record_list, self._record_types)
            message = Message("no-such-record-list", name=record_list, suggestion=advice)
            self.log.add("unknown-name", record_list.span, message)
        return UNKNOWN

    def _enum(self, entry: Map) -> Enum:
        require(entry, "values", self.log, Message("purpose-of-values"))
        attributes = {}
        for name, attribute in entry.map("attributes").items():
            attributes[str(name)] = self.declare(name, attribute, "item")
        members = [self._member(name, member, attributes) for name, member in entry.map("values").items()]
        members += [self._member(name, name, attributes) for name in entry.scalars("values")]
        self.check_spellings(members)
        return Enum({member.name: member for member in members}, attributes)

    def _member(self, name: Scalar, entry: Tree, attributes: Mapping[str, Declaration]) -> Member:
        member = self._named(Member, name, entry)
        note_definition(name, "values", entry)
        self.context.symbols.enum_values.setdefault(member.name, name.span)
        if is_broken(entry):
            return member
        if not isinstance(entry, Map):
            entry = Map(name.span)
        values = self._attribute_values(name, entry, attributes)
        rulings = {}
        cited = entry.map("ruling")
        for key in cited:
            if ruling := self.context.ruling(cited, key):
                rulings[str(key)] = ruling
        marks = self.context.marks
        mark = None
        for attribute in attributes or [WHOLE_VALUE]:
            if house_rule := marks.unexplained(
                marks.attributes.get((name.span, attribute)), cited, attribute
            ):
                mark = rulings[attribute] = self.context.mark(house_rule)
        rulings.pop(WHOLE_VALUE, None)
        is_added = (name.span, WHOLE_VALUE) in marks.attributes
        return replace(member, attributes=values, rulings=rulings, ruling=mark if is_added else None)

    def _attribute_values(
        self, member: Scalar, entry: Map, attributes: Mapping[str, Declaration]
    ) -> dict[str, Value]:
        known = [*attributes, "label", "aliases", "ruling"]
        misspelt = set()
        for key in (*entry, *entry.map("ruling")):
            note_lookup(key, dict.fromkeys(known) | dict(attributes))
            if key not in known:
                misspelt.add(closest(key, known))
                message = Message("not-an-attribute", name=key, suggestion=suggestion(key, known))
                self.log.add("unknown-key", key.span, message)
        values = {}
        for name, attribute in attributes.items():
            values[name] = attribute.default
            if name in entry:
                values[name] = self._default(attribute, entry[name])
            elif attribute.needs_value and name not in misspelt:
                self.log.add(
                    "missing-key", member.span, Message("attribute-missing", member=member, name=name)
                )
        return values

    def _default(self, declaration: Declaration, raw: Tree) -> Value:
        if is_broken(raw) or isinstance(declaration.type, types.UnknownType):
            return None
        if types.holds_records(declaration.type):
            return self._default_of_records(declaration, raw)
        try:
            value = read_value(declaration, raw)
        except BadValue as bad:
            self.log.add(bad.id, bad.span or raw.span, bad.cause)
            return None
        if isinstance(value, Dice):
            check_dice(value, raw.span, self.log)
        return value

    def _default_of_records(self, declaration: Declaration, raw: Tree) -> Value:
        if isinstance(declaration, RecordList) and isinstance(raw, Seq):
            return read_entries(declaration, raw)
        if isinstance(declaration.type, types.ListType) and raw == []:
            return ()
        if not (says_none(raw) and declaration.type.optional):
            self.log.add("bad-value", raw.span, Message("default-not-possible", name=declaration.name))
        return None

    def check_spellings(self, things: Collection[Named]) -> None:
        """Reports each name or alias that stands for two things."""
        taken: dict[str, Named] = {}
        for thing in things:
            for word in (thing.name, *thing.aliases):
                other = taken.setdefault(fold(word), thing)
                if other is not thing:
                    message = Message("stands-for-two", word=word, other=other.name, place=str(other.span))
                    self.log.add("duplicate-name", thing.span, message)


def _shape_of(type_word: str, entry: Map) -> Shape | None:
    if type_word == "list" and "fields" in entry:
        return "record_list"
    if type_word == "list":
        return "list"
    if type_word == "ref":
        return "ref"
    return None


def _shape_not_allowed(shape: Shape, site: Site) -> Message:
    if shape == "record_list" and site == "var":
        return Message("var-cannot-be-a-record-list")
    if shape == "record_list":
        return Message("only-state-is-a-record-list")
    if shape == "list":
        return Message("item-cannot-be-a-list")
    return Message("cannot-be-a-ref")
