"""Builds what the flows of one run share: state, settings, terms, rulings, checks and measures."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...messages import Text
from ...reading.documents import Document, Library
from ...reading.schema import require
from ...reading.tree import Map, Scalar, Tree, is_broken, plain
from ..expressions.checker import ANY_LIST
from ..expressions.names import check_template
from ..expressions.nodes import Expr
from ..expressions.scope import Scope, TermSource, Variable
from ..expressions.typed import Formula, Template
from ..expressions.types import BOOL
from ..model import Check, Measure, Outcome, Ruling, Setting
from ..words import hint
from .context import Context, expression_source
from .declarations import Declarer

Entries = dict[str, tuple[Scalar, Tree]]
_REPORTED = Ruling("", Text({}))


class GameBuilder:
    """`documents` are the game files, then the sub-flows, then the started flow."""

    def __init__(
        self, context: Context, library: Library, documents: Sequence[Document], own: Sequence[Document]
    ) -> None:
        self.context, self.world, self.report = context, context.world, context.report
        self.library, self.documents = library, documents
        #: The games and the started flow: a sub-flow's checks and measures count only when it is started.
        self.own = own
        self.places: dict[tuple[str, str], Scalar] = {}
        self.settings: dict[str, Setting] = {}
        self._rulings()
        state = self.gather("state", documents)
        tables = [name for name, (_, entry) in state.items() if isinstance(entry, Map) and "fields" in entry]
        self.declarer = Declarer(context, tables)
        for key, entry in state.values():
            if self._is_new(key):
                variable = Variable(next(self.world.free_slots), self.declarer.declare(key, entry, "state"))
                self.world.state[str(key)] = variable
        self.declarer.check_spellings([variable.declaration for variable in self.world.state.values()])
        self._settings()
        self._terms()

    def gather(self, section: str, documents: Sequence[Document]) -> Entries:
        """One section of all files. Only a house rule may say something else under a name that is taken."""
        entries: Entries = {}
        house_rules = self.library.house_rules
        for document in documents:
            self.world.incomplete |= is_broken(document.tree.get(section))
            for key, entry in document.tree.map(section).items():
                name = key.partition("(")[0].strip() if section == "terms" else str(key)
                old_key, old = entries.get(name, (key, None))
                if old is not None and entry.span.source in house_rules:
                    entry = self.library.override(section, old, entry)
                elif old is None and entry.span.source in house_rules and _changes_nothing(section, entry):
                    message = f"there is no '{name}' under `{section}` to change{hint(name, entries)}"
                    self.report.add("unknown-name", key.span, message)
                    continue
                elif old is not None and plain(old) != plain(entry):
                    message = (
                        f"'{name}' is also defined at {old_key.span}; rename it, or change it in a house rule"
                    )
                    self.report.add("duplicate-name", key.span, message)
                entries[name] = (key, entry)
                self.places[section, name] = key
        return entries

    def _is_new(self, name: Scalar) -> bool:
        if self.world.knows(name):
            message = f"'{name}' is state or a setting already; rename one of the two"
            self.report.add("duplicate-name", name.span, message)
            return False
        return self.context.is_name(name)

    def _ruling(self, entry: Map) -> Ruling:
        require(entry, "status", self.report, "Say whether this is printed, inferred or assumed.")
        if entry.word("status") not in ("printed", None):
            require(entry, "reason", self.report, "Say in a sentence where this comes from.")
        return Ruling(entry.word("status") or "assumed", self.context.label(entry, "reason"))

    def _rulings(self) -> None:
        for name, (_, entry) in self.gather("rulings", self.documents).items():
            self.context.rulings[name] = self._ruling(entry) if isinstance(entry, Map) else _REPORTED

    def _settings(self) -> None:
        for key, entry in self.gather("settings", self.documents).values():
            if not self._is_new(key):
                continue
            variable = Variable(next(self.world.free_keys), self.declarer.declare(key, entry, "setting"))
            self.world.settings[str(key)] = variable
            if isinstance(entry, Map):
                require(entry, "default", self.report, "A setting needs the value to use when none is given.")
                id = self.context.ruling(entry)
                id = self.context.house_rule(key) if entry.changed else id
                ruling = (
                    self.context.rulings.get(id or "", _REPORTED)
                    if id or "ruling" in entry
                    else self._ruling(entry)
                )
                self.settings[str(key)] = Setting(*variable, ruling, id, entry.flag("prominent"))

    def _terms(self) -> None:
        for name, (key, entry) in self.gather("terms", self.documents).items():
            listed = re.fullmatch(r"[^(]*\((.*)\)", key.strip())
            parameters = (
                [Scalar(p.strip(), key.span) for p in listed[1].split(",") if p.strip()] if listed else []
            )
            head = Scalar(name if listed else key, key.span)
            if not (self._is_new(head) and all(map(self.context.is_name, parameters))):
                continue
            if len(set(parameters)) < len(parameters):
                self.report.add("duplicate-name", key.span, "two arguments have the same name; rename one")
                self.world.incomplete = True
                continue
            entry = self._with_is(entry)
            ruling = self.context.ruling(entry)
            self.world.terms[name] = TermSource(
                head,
                tuple(map(str, parameters)),
                expression_source(entry, "is"),
                self.context.text(entry, "explain"),
                self.context.house_rule(name) if entry.changed else ruling,
            )

    def _with_is(self, entry: Tree) -> Map:
        """The long form of a term or measure."""
        if isinstance(entry, Map):
            require(entry, "is", self.report, "It holds the expression.")
            return entry
        long = Map.blank(entry.span)
        long["is"] = entry
        return long

    def outcomes(self) -> dict[str, Outcome]:
        return {
            name: Outcome(self.context.label(entry, "label", name), entry.flag("gap"))
            for name, (_, entry) in self.gather("outcomes", self.own).items()
            if isinstance(entry, Map)
        }

    def checks(self, scope: Scope) -> tuple[Check, ...]:
        """The flow's own come first, as they say most about what is wrong."""
        games = {key for game in self.own[:-1] for key in game.tree.map("checks")}
        entries = sorted(self.gather("checks", self.own).items(), key=lambda entry: entry[0] in games)
        return tuple(self._check(id, entry, scope) for id, (_, entry) in entries if isinstance(entry, Map))

    def _check(self, id: str, entry: Map, scope: Scope) -> Check:
        require(entry, "require", self.report, "It holds what must be true of the state.")
        each, parameters = self.context.formula(entry, "for_each", scope, ANY_LIST), {}
        if each:
            require(entry, "as", self.report, "It names the item being checked.")
            parameters[entry.word("as") or "#"] = Expr("local", each.type.element, value=0)
            self.world.incomplete |= entry.word("as") is None
        condition = self.context.required(entry, "require", scope, BOOL, parameters)
        return Check(id, each, condition, self.context.template(entry, "message", scope, parameters))

    def summary(self, scope: Scope) -> tuple[Template, ...]:
        texts = (self.context.text_of(line) for document in self.own for line in document.tree.seq("summary"))
        return tuple(check_template(text, scope) for text in texts if text)

    def measures(self, scope: Scope) -> dict[str, Measure]:
        entries = {
            name: self._with_is(entry) for name, (_, entry) in self.gather("measures", self.own).items()
        }
        return {
            name: Measure(self.context.label(entry, "label", name), self.context.required(entry, "is", scope))
            for name, entry in entries.items()
        }

    def ensure(self, scope: Scope) -> dict[str, Formula]:
        entries = self.gather("ensure", self.own).items()
        return {
            name: self.context.required(self._with_is(entry), "is", scope, BOOL)
            for name, (_, entry) in entries
        }

    def bounds(self) -> dict[str, tuple[Map, ...]]:
        found: dict[str, tuple[Map, ...]] = {}
        for bounds in [document.tree.map("bounds") for document in self.own]:
            for name in bounds:
                found[str(name)] = (*found.get(name, ()), bounds.map(name))
        return found


def _changes_nothing(section: str, entry: Tree) -> bool:
    """A declaration without a type can only have been meant to change another."""
    return section in ("state", "settings") and isinstance(entry, Map) and "type" not in entry
