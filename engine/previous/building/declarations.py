"""Builds the declarations of state, settings, vars and record fields."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ...messages import Text
from ...reading.schema import require
from ...reading.tree import Map, Scalar, Seq, Tree, is_broken
from ...spelling import closest, fold
from ..expressions.types import UNKNOWN, Declaration, Enum, Member, Named, Type, list_of
from ..values import Misfit, read_value, says_none
from ..words import hint
from .context import Context

#: The types that each key goes with.
_ONLY_FOR = {
    "min": ("int", "list"),
    "max": ("int", "list"),
    "values": ("enum",),
    "attributes": ("enum",),
    "of": ("list",),
    "fields": ("list",),
    "to": ("ref",),
    "when_lost": ("ref",),
    "suggest": ("player",),
}
#: What a declaration may hold, by where it stands.
_ALLOWED = {
    "state": ("list", "fields"),
    "setting": ("list",),
    "var": ("list", "ref"),
    "field": ("list", "ref"),
    "item of a var": ("ref",),
    "item": (),
}


class Declarer:
    def __init__(self, context: Context, tables: Collection[str]) -> None:
        self.context, self.report, self.tables = context, context.report, tables

    def declare(self, name: Scalar, entry: Tree, place: str) -> Declaration:
        """A declaration with an error in it has the unknown type."""
        named = self._named(name, entry)
        if not isinstance(entry, Map):
            return Declaration(*named)
        errors = self.report.error_count
        require(entry, "type", self.report, "It says what kind of value this is, such as int or bool.")
        declared = self._typed(Declaration(*named), entry, place)
        if self.report.error_count > errors or any(map(is_broken, entry.values())):
            return Declaration(*named)
        declared = replace(declared, type=replace(declared.type, optional=entry.flag("optional")))
        return (
            replace(declared, default=self._default(declared, entry["default"]))
            if "default" in entry
            else declared
        )

    def _named(self, name: Scalar, entry: Tree) -> tuple[str, Text, tuple[str, ...], Any]:
        entry = entry if isinstance(entry, Map) else Map()
        label = self.context.label(entry, "label", name.replace("_", " "))
        return str(name), label, tuple(map(str, entry.seq("aliases"))), name.span

    def _typed(self, base: Declaration, entry: Map, place: str) -> Declaration:
        kind = entry.word("type")
        if kind is None:
            return base
        for key in [key for key in entry if kind not in _ONLY_FOR.get(key, (kind,))]:
            message = f"`{key}` goes with the type {' or '.join(_ONLY_FOR[key])}, not {kind}"
            self.report.add("unknown-key", key.span, message)
        needs = "fields" if "fields" in entry and kind == "list" else kind
        if needs in ("list", "fields", "ref") and needs not in _ALLOWED[place]:
            what = {"fields": "a list of records", "ref": "a ref", "list": "a list"}[needs]
            fix = "; list refs with `of: {type: ref, to: …}`" if (needs, place) == ("fields", "var") else ""
            self.report.add("bad-value", entry["type"].span, f"this {place} cannot be {what}{fix}")
            return base
        base = replace(base, min=entry.number("min"), max=entry.number("max"))
        if base.min is not None and base.max is not None and base.min > base.max:
            self.report.add("bad-value", entry["max"].span, "`max` is below `min`")
        match needs:
            case "fields":
                return replace(
                    base, type=list_of(Type("record", table=base.name)), fields=self._fields(entry)
                )
            case "list":
                require(
                    entry, "of", self.report, "A list needs `of` for plain values, or `fields` for records."
                )
                name = Scalar(base.name, entry["of"].span)
                item = self.declare(name, entry["of"], "item of a var" if place == "var" else "item")
                return replace(base, type=list_of(item.type), item=item) if item.type != UNKNOWN else base
            case "enum":
                return replace(base, type=Type("enum", enum=self._enum(entry)))
            case "ref":
                return replace(base, type=self._ref(entry), when_lost=self.context.text(entry, "when_lost"))
        return replace(base, type=Type(kind), suggest=tuple(map(str, entry.seq("suggest"))))

    def _ref(self, entry: Map) -> Type:
        require(entry, "to", self.report, "It names the list of records that this points into.")
        table = entry.scalar("to")
        if table is not None and table not in self.tables and not self.context.world.incomplete:
            message = f"the state has no list of records called '{table}'{hint(table, self.tables)}"
            self.report.add("unknown-name", table.span, message)
        return Type("record", table=str(table)) if table in self.tables else UNKNOWN

    def _fields(self, entry: Map) -> dict[str, Declaration]:
        if "of" in entry:
            self.report.add("unknown-key", entry.key("of").span, "a list has `of` or `fields`, not both")
        fields = {}
        for name, field in entry.map("fields").items():
            if name in ("id", "count"):
                self.report.add(
                    "duplicate-name", name.span, f"every record has `{name}` already; delete this"
                )
            elif self.context.is_name(name):
                fields[str(name)] = self.declare(name, field, "field")
        self.check_spellings(fields.values())
        return fields

    def _enum(self, entry: Map) -> Enum:
        require(entry, "values", self.report, "It lists the values of the enum.")
        attributes = {str(n): self.declare(n, a, "item") for n, a in entry.map("attributes").items()}
        values = entry["values"]
        pairs = values.items() if isinstance(values, Map) else [(name, name) for name in entry.seq("values")]
        members = [self._member(name, value, attributes) for name, value in pairs]
        self.check_spellings(members)
        return Enum({member.name: member for member in members}, attributes)

    def _member(self, name: Scalar, entry: Tree, attributes: dict[str, Declaration]) -> Member:
        if is_broken(entry):
            return Member(*self._named(name, entry))
        given = entry if isinstance(entry, Map) else Map.blank(name.span)
        known, meant = [*attributes, "label", "aliases", "ruling"], set()
        for key in [key for key in (*given, *given.map("ruling")) if key not in known]:
            meant.add(closest(key, known))
            self.report.add("unknown-key", key.span, f"'{key}' is not under `attributes`{hint(key, known)}")
        values = {}
        for key, attribute in attributes.items():
            values[key] = self._default(attribute, given[key]) if key in given else attribute.default
            if key not in given and key not in meant and attribute.needs_value:
                self.report.add("missing-key", name.span, f"'{name}' has no `{key}`; add it")
        rulings = {key: self.context.ruling(given.map("ruling"), key) for key in given.map("ruling")}
        return Member(*self._named(name, entry), values, {str(k): id for k, id in rulings.items() if id})

    def _default(self, declared: Declaration, raw: Tree) -> Any:
        if is_broken(raw) or declared.type.kind == "unknown":
            return None
        if declared.fields is not None and isinstance(raw, Seq):
            return tuple(raw)  # read like a state's records, once the rules are complete
        if declared.type.holds_records:
            if declared.type.kind == "list" and raw == []:
                return ()
            if not (says_none(raw) and declared.type.optional):
                self.report.add(
                    "bad-value", raw.span, f"`{declared.name}` cannot have this default; delete it"
                )
            return None
        try:
            return read_value(declared, raw)
        except Misfit as misfit:
            self.report.add(misfit.id, misfit.span or raw.span, misfit.message(declared.name, "en"))
            return None

    def check_spellings(self, things: Collection[Named]) -> None:
        """No name, and no alias, may stand for two things."""
        taken: dict[str, Named] = {}
        for thing in things:
            for word in (thing.name, *thing.aliases):
                other = taken.setdefault(fold(word), thing)
                if other is not thing:
                    message = f"'{word}' also stands for '{other.name}' ({other.span}); rename one of the two"
                    self.report.add("duplicate-name", thing.span, message)
