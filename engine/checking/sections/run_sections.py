"""Checks the sections about a run as a whole, such as `outcomes`, `checks` and `measures`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...messages import Message
from ...model.bounds import Bounds
from ...model.charts import Check
from ...model.formulas import Formula, Template
from ...model.rules import AfterwardsEntry, Measure, Outcome
from ...model.types import ANY_LIST, BOOL, item_type
from ...reachability import reachable
from ...reading.documents import RuleDocument
from ...reading.schema.repair import require
from ...reading.tree import Map, Tree
from ..context import Context
from ..expressions.names import check_template
from ..expressions.scope import Scope
from ..expressions.tokens import names_in
from .afterwards import check_afterwards_entry
from .bounds import check_bounds
from .gathering import gather
from .shared import long_form


class RunSections:
    """RunSections check those sections in the games and, last, the started flow. Sub-flows do not count."""

    def __init__(self, context: Context, documents: Sequence[RuleDocument]) -> None:
        self._context = context
        self._documents = documents

    def _entries(self, section: str) -> dict[str, Tree]:
        definitions = gather(section, self._documents, self._context)
        return {name: definition.entry for name, definition in definitions.items()}

    def outcomes(self) -> dict[str, Outcome]:
        outcomes = {}
        for name, entry in self._entries("outcomes").items():
            if isinstance(entry, Map):
                outcomes[name] = Outcome(self._context.label(entry, "label", name), entry.flag("gap"))
        return outcomes

    def checks(self, scope: Scope) -> tuple[Check, ...]:
        """Returns the checks. The flow's own come first, as they say most about what is wrong."""
        of_games = {id for game in self._documents[:-1] for file in game.layers for id in file.map("checks")}
        checks = []
        for id, entry in self._entries("checks").items():
            if isinstance(entry, Map):
                checks.append(self._check(id, entry, scope))
        return tuple(sorted(checks, key=lambda check: check.id in of_games))

    def _check(self, id: str, entry: Map, scope: Scope) -> Check:
        context = self._context
        require(entry, "require", context.log, Message("purpose-of-require"))
        each = context.formula(entry, "for_each", scope, ANY_LIST)
        parameters = {}
        if each:
            require(entry, "as", context.log, Message("purpose-of-as-in-check"))
            item_name = entry.word("as")
            if item_name is None:
                context.symbols.incomplete = True
            parameters[item_name or ""] = item_type(each.type)
        condition = context.required_formula(entry, "require", scope, BOOL, parameters)
        return Check(id, each, condition, context.template(entry, "message", scope, parameters))

    def summary(self, scope: Scope) -> tuple[Template, ...]:
        lines = []
        for document in self._documents:
            for line in document.tree.seq("summary"):
                if text := self._context.text(line):
                    lines.append(check_template(text, scope))
        return tuple(lines)

    def afterwards(self, scope: Scope) -> dict[str, AfterwardsEntry]:
        entries = self._entries("afterwards").items()
        return {
            name: check_afterwards_entry(name, entry, scope, self._context)
            for name, entry in entries
            if isinstance(entry, Map)
        }

    def measures(self, scope: Scope) -> dict[str, Measure]:
        measures = {}
        for name, entry in self._entries("measures").items():
            entry = long_form(entry, self._context)
            formula = self._context.required_formula(entry, "is", scope)
            measures[name] = Measure(self._context.label(entry, "label", name), formula)
        return measures

    def ensure(self, scope: Scope) -> dict[str, Formula]:
        conditions = {}
        for name, entry in self._entries("ensure").items():
            conditions[name] = self._context.required_formula(
                long_form(entry, self._context), "is", scope, BOOL
            )
        return conditions

    def names_read_at_the_end(self) -> Iterable[str]:
        """Returns all that may be a name in `measures` and `ensure`, or in the terms that they use."""
        layers = [layer for document in self._documents for layer in document.layers]
        entries = [
            entry for layer in layers for key in ("measures", "ensure") for entry in layer.map(key).values()
        ]
        sources = [entry.get("is") if isinstance(entry, Map) else entry for entry in entries]
        terms = self._context.symbols.terms

        def names_in_term(name: str) -> list[str]:
            return names_in(terms[name].text) if name in terms else []

        return reachable(names_in(" ".join(map(str, sources))), names_in_term)

    def bounds(self) -> dict[str, Bounds]:
        """Returns the bounds by name. A game file and a flow may each have a part of the same bounds."""
        parts: dict[str, list[Map]] = {}
        for document in self._documents:
            for name, (_, entry) in gather("bounds", [document], self._context).items():
                parts.setdefault(name, []).append(entry if isinstance(entry, Map) else Map(entry.span))
        state = {name: variable.declaration for name, variable in self._context.symbols.state.items()}
        return {name: check_bounds(found, state) for name, found in parts.items()}
