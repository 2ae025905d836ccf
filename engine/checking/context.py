"""Holds what the checkers of one load share, and reads texts, formulas and rulings for them."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import FindingLog
from ..messages import Message, Text
from ..model.formulas import Formula, Template
from ..model.rules import HOUSE_RULE, HouseRule, Ruling
from ..model.types import BOOL, UNKNOWN, Type
from ..name_log import note_lookup
from ..reading.documents import RuleDocument
from ..reading.tree import Map, Scalar, Seq
from ..source import Source, Span
from ..spelling import closest, suggestion
from .expressions.names import Parameters, check_formula, check_template, split_template
from .expressions.scope import Scope, SymbolTable
from .expressions.tokens import CONSTANTS, KEYWORDS, names_in
from .marks import HouseRuleMarks

_LANGUAGE_CODE = re.compile(r"[A-Za-z]{2,3}([-_]\w+)?")


@dataclass
class Context:
    """A Context holds what the checkers of one load share."""

    symbols: SymbolTable
    marks: HouseRuleMarks = field(default_factory=HouseRuleMarks)
    rulings: dict[str, Ruling] = field(default_factory=dict)
    house_rules: dict[Source, HouseRule] = field(default_factory=dict)
    used_rulings: set[str] = field(default_factory=set)
    #: This says where each name of each section is defined.
    definitions: dict[tuple[str, str], Scalar] = field(default_factory=dict)
    #: Every text by language and every condition is kept for the checks that only `validate` runs.
    texts: list[Text] = field(default_factory=list)
    conditions: list[Formula] = field(default_factory=list)
    #: The outcomes that expressions may name for each chart, also those that a house rule has routed around.
    outcomes: dict[Path, dict[str, Span | None]] = field(default_factory=dict)
    #: Names that `as` gives use these slots, in one node after another.
    temporary_slots: dict[Hashable, int] = field(default_factory=dict)
    #: The texts that have been read stand at these places.
    prose: set[Span] = field(default_factory=set)
    #: Some braces in a text hold no known name. With more names, they might be taken for a typo.
    has_plain_braces: bool = False

    @property
    def log(self) -> FindingLog:
        return self.symbols.log

    def keys_in(self, section: str) -> Iterator[Scalar]:
        return (key for (found_in, _), key in self.definitions.items() if found_in == section)

    def continued(self, log: FindingLog) -> Context:
        """Returns a copy in which checking can go on, while this one stays as it is.

        Checking adds to the fields' own collections, and changes nothing inside them.
        """
        symbols = SymbolTable(**_copied_fields(self.symbols))
        return replace(Context(**_copied_fields(self)), symbols=replace(symbols, log=log))

    def checkpoint(self) -> Callable[[], None]:
        """Returns a function that forgets all that is found and noted from now on."""
        symbols = self.symbols
        findings = self.log.findings
        checked_terms = dict(symbols.checked_terms)
        used = set(symbols.used)
        unknown_names = set(symbols.unknown_names)
        temporary_names = set(symbols.temporary_names)
        texts = list(self.texts)
        conditions = list(self.conditions)

        def roll_back() -> None:
            self.log.clear()
            self.log.extend(findings)
            symbols.checked_terms = dict(checked_terms)
            symbols.used = set(used)
            symbols.unknown_names = set(unknown_names)
            symbols.temporary_names = set(temporary_names)
            self.texts = list(texts)
            self.conditions = list(conditions)

        return roll_back

    def text(self, written: object) -> Text | None:
        """Reads a text. Its versions still know their places, for the expressions in them."""
        if isinstance(written, Map):
            return self._text_by_language(written)
        if isinstance(written, Scalar) and not written.broken:
            self.prose.add(written.span)
            return Text({"": written}, written.span)
        return None

    def _text_by_language(self, written: Map) -> Text:
        versions = {}
        for code, version in written.items():
            if not _LANGUAGE_CODE.fullmatch(code):
                self.log.add("bad-value", code.span, Message("not-a-language-code", code=code))
            if isinstance(version, Scalar) and version:
                self.prose.add(version.span)
                versions[code.lower().replace("_", "-")] = version
        text = Text(versions, written.span)
        if not written:
            self.log.add("bad-value", written.span, Message("text-is-empty"))
        elif len(versions) == len(written):
            self.texts.append(text)
        return text

    def optional_label(self, holder: Map, key: str) -> Text | None:
        """Reads a text that is shown as it stands, or returns None if there is none."""
        text = self.text(holder.get(key))
        if text is None:
            return None
        return without_places(text)

    def label(self, holder: Map, key: str, fallback: str = "") -> Text:
        return self.optional_label(holder, key) or Text.plain(fallback.strip())

    def template(
        self, holder: Map, key: str, scope: Scope, parameters: Parameters | None = None
    ) -> Template | None:
        text = self.text(holder.get(key))
        if text is None:
            return None
        return check_template(text, scope, parameters)

    def box_text(self, holder: Map, key: str, scope: Scope) -> Template:
        """Reads a box's text. Braces stay as typed, except around an expression."""
        text = self.text(holder.get(key)) or Text({})
        return split_template(text, partial(self._placeholder, scope=scope))

    def optional_box_text(self, holder: Map, key: str, scope: Scope) -> Template | None:
        if key not in holder:
            return None
        return self.box_text(holder, key, scope)

    def _placeholder(self, source: Scalar, found: re.Match[str], scope: Scope) -> Formula | None:
        """Returns the formula in these braces. It warns of those that seem to hold one but stay as typed."""
        name = found[1]
        span = source.part(*found.span())
        words = names_in(name)
        is_known = not set(words).isdisjoint([*scope.names, *self.symbols.tables])
        if not is_known and not (scope.inferred and any(map(scope.inferred.want, words))):
            self.has_plain_braces = True
            note_lookup(name, scope.definitions, span)
            if near := closest(name, scope.names):
                self.log.add(
                    "unknown-placeholder", span, Message("placeholder-unknown", name=name, near=near)
                )
            return None
        trial = replace(scope, symbols=self.symbols.scratch_copy())
        check_formula(source, trial, part=found.span(1))
        if errors := trial.symbols.log.errors:
            message = Message("placeholder-is-faulty", name=name, cause=errors[0].content)
            self.log.add("unknown-placeholder", span, message)
            return None
        return check_formula(source, scope, part=found.span(1))

    def formula(self, holder: Map, key: str, scope: Scope, wanted: Type = UNKNOWN) -> Formula | None:
        """Checks the expression under a key, or returns None if the key is absent."""
        if key not in holder:
            return None
        return self.required_formula(holder, key, scope, wanted)

    def condition(self, holder: Map, key: str, scope: Scope) -> Formula | None:
        condition = self.formula(holder, key, scope, BOOL)
        if condition:
            self.conditions.append(condition)
        return condition

    def required_formula(
        self,
        holder: Map,
        key: str,
        scope: Scope,
        wanted: Type = UNKNOWN,
        parameters: Parameters | None = None,
    ) -> Formula:
        source = expression_source(holder, key)
        if source is None:
            return Formula.invalid(holder.span)
        return check_formula(source, scope, wanted, parameters)

    def ruling(self, holder: Map, key: str = "ruling") -> str | None:
        """Returns the id of the ruling that an entry names, or None if it names no known one."""
        id = holder.scalar(key)
        if id is None:
            return None
        note_lookup(id, self.keys_in("rulings"))
        if id in self.rulings:
            self.used_rulings.add(id)
            return str(id)
        if meant := closest(id, self.rulings):
            self.used_rulings.add(meant)
        if not self.symbols.incomplete:
            message = Message("no-such-ruling", id=id, suggestion=suggestion(id, self.rulings))
            self.log.add("unknown-name", id.span, message)
        return None

    def add_house_rules(self, documents: Iterable[RuleDocument]) -> None:
        """Reads the title and the reason of each house rule among the documents' layers."""
        for document in documents:
            original, *layers = document.layers
            untitled = Message("untitled-house-rule", title=self.label(original, "title", document.origin))
            for layer in layers:
                source = layer.span.source
                if source not in self.house_rules:
                    self.house_rules[source] = HouseRule(
                        id=self._id_of_house_rule(source),
                        title=self.optional_label(layer, "title") or untitled,
                        reason=self.optional_label(layer, "reason"),
                        parts=frozenset(self.marks.parts.get(source, ())),
                    )

    def _id_of_house_rule(self, source: Source) -> str:
        """Returns an id from the file's name, with a number if another folder has the same name."""
        id = HOUSE_RULE + Path(source.name).stem
        is_taken = any(known.id == id for known in self.house_rules.values())
        return f"{id}-{len(self.house_rules)}" if is_taken else id

    def mark(self, source: Source) -> str:
        """Adds a house rule's mark to the rulings, and returns its id."""
        house_rule = self.house_rules[source]
        self.rulings[house_rule.id] = house_rule.mark
        return house_rule.id

    def is_name(self, name: Scalar) -> bool:
        """Returns whether expressions could use this name, and reports it if they could not."""
        if re.fullmatch(r"[^\W\d]\w*", name) and name not in KEYWORDS and name not in CONSTANTS:
            return True
        better = re.sub(r"\W+", "_", name.strip()).lstrip("0123456789_")
        if not better or better == name:
            better = f"my_{better or 'name'}"
        self.log.add("bad-name", name.span, Message("name-not-usable", name=name, better=better))
        self.symbols.incomplete = True
        return False


def _copied_fields(instance: object) -> dict[str, Any]:
    return {name: copy(value) for name, value in vars(instance).items()}


def without_places(text: Text) -> Text:
    return Text({lang: str(version.strip()) for lang, version in text.versions.items()}, text.span)


def expression_source(holder: Map, key: str) -> Scalar | None:
    value = holder.get(key)
    if isinstance(value, Seq):
        return value.as_written()
    return holder.scalar(key)
