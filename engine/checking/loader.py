"""Checks a flow with its game and sub-flows in one pass, and puts the model together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ..messages import Message, Text
from ..model.charts import AnswersNode, Chart, Check, Node, outcomes_of
from ..model.declarations import Variable
from ..model.formulas import Formula
from ..model.rules import Rules
from ..model.types import UNKNOWN, Enum, EnumType
from ..name_log import note_lookup
from ..reading.documents import DocumentStore, RuleDocument
from ..reading.schema.repair import require
from ..reading.short_vars import VAR_SECTIONS
from ..reading.tree import Map, Scalar, is_broken
from ..source import Source, Span
from ..spelling import closest
from .call_graph import CallGraph
from .charts.answers import check_gaps
from .charts.definite_assignment import check_assignment
from .charts.graph import check_graph
from .charts.nodes import NodeChecker
from .charts.starts import check_start
from .context import Context
from .expressions.inferred_vars import InferredVars
from .expressions.lookups import check_unused_table
from .expressions.names import check_formula, check_term
from .expressions.scope import Scope, SymbolTable
from .foundations import Foundation, FoundationKey, Foundations
from .marks import HouseRuleMarks
from .replacements import Replacement, applying_to, holding_inside, replacements_in
from .sections.run_sections import RunSections
from .sections.shared import SharedSections


@dataclass(frozen=True)
class LoadedRules:
    """LoadedRules are the model, with what is needed to check one more measure."""

    rules: Rules
    scope_at_end: Scope

    def check_measure(self, text: str, origin: str) -> Formula:
        """Checks an expression about a finished run, or raises `InputError`.

        In messages, `origin` stands in place of a file name.
        """
        symbols = self.scope_at_end.symbols.scratch_copy()
        source = Scalar(text, Span.at(Source(origin, [text]), width=len(text)))
        formula = check_formula(source, replace(self.scope_at_end, symbols=symbols))
        symbols.log.raise_errors()
        return formula


class Loader:
    """A Loader makes one load. Its result may only run if it has reported no error."""

    def __init__(
        self,
        store: DocumentStore,
        marks: HouseRuleMarks | None = None,
        *,
        as_named: bool = False,
        foundations: Foundations | None = None,
    ) -> None:
        """Makes a loader.

        With `as_named`, it loads the flow that is asked for even if the game replaces it.
        `foundations` are shared with other loads that have no `marks`.
        """
        self._as_named = as_named
        self._foundations = foundations
        self.log = store.log
        self.store = store
        self.context = Context(SymbolTable(self.log), marks or HouseRuleMarks())
        self.games: list[RuleDocument] = []
        #: Each sub-flow comes before its callers.
        self.flows: list[RuleDocument] = []
        self.charts: dict[Path, Chart] = {}
        self._inferred: dict[Path, InferredVars] = {}

    def load(self, path: Path, kind: Literal["flow", "game"], game: Path | None = None) -> LoadedRules | None:
        """Loads a flow, or a game file like a flow without nodes.

        `game` stands in for the game file that the flow names.
        """
        root = self.store.open(path, kind)
        if root is None:
            return None
        self.games = [root] if kind == "game" else self._game_of(root, game)
        if self.context.symbols.incomplete:
            # Without its game file, nearly every name in a flow would be reported.
            return None
        own = list(self.games)
        in_force = self._replacements_of_game()
        calls = CallGraph(self.store, self.context.symbols)
        if kind == "flow":
            started = root if self._as_named else self._started_flow(root, in_force)
            if started is None:
                return None
            own.append(started)
            self._warn_of_replaced_parents(started, in_force)
            calls.add(started, holding_inside(started, in_force, self.store.finder))
        calls.report_unused(in_force)
        self.flows = list(calls.flows.values())
        if game is None:
            self.games = self._with_games_of(self.flows)
        elif self.games[0].is_house_rule:
            self.games = self._with_games_of(self.flows[:-1])
        shared = self._check_on_a_foundation(calls) or self._check(self.games, self.flows, calls)
        return self._rules(own, shared)

    def _check(
        self,
        games: list[RuleDocument],
        flows: list[RuleDocument],
        calls: CallGraph,
        earlier: SharedSections | None = None,
    ) -> SharedSections:
        """Checks the shared sections of these files, and the charts of the flows."""
        self.context.add_house_rules([*games, *flows])
        shared = SharedSections(self.context, self.store, [*games, *flows], earlier)
        for flow in flows:
            self.charts[flow.path.resolve()] = self._chart(flow, shared, calls)
        return shared

    def _check_on_a_foundation(self, calls: CallGraph) -> SharedSections | None:
        """Checks only the started flow, or returns None if all files have to be checked together."""
        if self._foundations is None or not self.flows or self.context.symbols.incomplete:
            return None
        *sub_flows, flow = self.flows
        below = [*self.games, *sub_flows]

        def check() -> Foundation:
            loader = Loader(self.store.again())
            loader.games = self.games
            shared = loader._check(self.games, sub_flows, calls)
            return Foundation(below, loader.context, shared, loader.charts, loader.store.sheets)

        foundation = self._foundations.get(FoundationKey.of(below, calls), self.store.finder, check)
        if not foundation.bears(flow):
            return None
        self.context = foundation.context.continued(self.log)
        self.charts.update(foundation.charts)
        self.store.sheets += foundation.sheets
        return self._check([], [flow], calls, foundation.shared)

    def _game_of(self, flow: RuleDocument, given: Path | None) -> list[RuleDocument]:
        if given is None and "game" not in flow.tree:
            return []
        game = None
        if given:
            game = self.store.open(given, "game")
        elif name := flow.tree.scalar("game"):
            game = self.store.follow(name, "game")
        if game is None:
            self.context.symbols.incomplete = True
            return []
        return [game]

    def _with_games_of(self, flows: list[RuleDocument]) -> list[RuleDocument]:
        games = list(self.games)
        for flow in flows:
            for game in self._game_of(flow, None):
                if not any(game.path.resolve() in known.lineage for known in games):
                    games.append(game)
        return games

    def _replacements_of_game(self) -> tuple[Replacement, ...]:
        """Returns the game's `replace` entries. Their flows must exist, even if this load needs none."""
        found = tuple(entry for game in self.games for entry in replacements_in(game, self.store.finder))
        for replacement in found:
            self.store.find(replacement.substitute)
        return found

    def _started_flow(self, flow: RuleDocument, in_force: Sequence[Replacement]) -> RuleDocument | None:
        chain = applying_to(None, flow.path, in_force, self.store.finder)
        return self.store.follow(chain[-1].substitute, "flow") if chain else flow

    def _warn_of_replaced_parents(self, flow: RuleDocument, in_force: Sequence[Replacement]) -> None:
        """Warns that a house rule changes the very flow that it extends, though the game replaces that."""
        parents = flow.lineage - {flow.path.resolve()}
        for name, paths, substitute in in_force:
            path = self.store.finder.named_by(substitute)
            if paths & parents and path and path.resolve() not in flow.lineage:
                message = Message("extends-a-replaced-flow", flow=flow.name, name=name, substitute=substitute)
                self.log.add("unused", name.span, message)

    def _chart(self, flow: RuleDocument, shared: SharedSections, calls: CallGraph) -> Chart:
        tree = flow.tree
        written_nodes = require(tree, "nodes", self.log, Message("purpose-of-nodes"))
        written_start = require(tree, "start", self.log, Message("purpose-of-start"))

        def callee(name: Scalar) -> Chart | None:
            path = calls.callees.get((flow.path.resolve(), name.span))
            return self.charts[path] if path else None

        def is_own(span: Span) -> bool:
            return "extends" not in tree or flow.owns(span)

        inferred = self._inferred[flow.path] = InferredVars(self.context.symbols.free_slots)
        for name in RunSections(self.context, [*self.games, flow]).names_read_at_the_end():
            inferred.want(name)
        scope = Scope(self.context.symbols, self._vars(tree, shared), inferred=inferred)
        checker = NodeChecker(self.context, scope, flow, callee)
        nodes = checker.nodes()
        start = None
        if not is_broken(written_nodes):
            start, nodes = check_start(written_start, nodes, checker.exits, self.log)
        nodes = self._with_marks_of_chart(flow, nodes, start)
        self.context.outcomes[flow.path] = outcomes_of(nodes.values())
        nodes = check_graph(nodes, start, self.log, is_own)
        check_gaps(nodes, start, tree.map("nodes"), checker.numbers_left, self.log)
        return Chart(
            name=flow.name,
            path=flow.path,
            title=self.context.label(tree, "title", flow.name),
            start=start or "",
            nodes=nodes,
            vars=scope.vars,
            inferred_vars=tuple(inferred.variables.values()),
            args=tuple(str(name) for name in tree.map("args") if name in scope.vars),
            results=tuple(str(name) for name in tree.map("results") if name in scope.vars),
            origin=flow.origin,
            checks=self._checks_of_sub_flow(flow) if flow.path.resolve() in calls.callees.values() else (),
        )

    def _with_marks_of_chart(
        self, flow: RuleDocument, nodes: dict[str, Node], start: str | None
    ) -> dict[str, Node]:
        """Marks each change that no single box stands for where the runs of the chart begin."""
        house_rules = self.context.marks.charts.get(flow.path)
        if not house_rules or start is None:
            return nodes
        first = nodes[start]
        has_several_starts = isinstance(first, AnswersNode) and first.chooses_start
        firsts = [nodes[exit.target or ""] for exit in first.exits] if has_several_starts else [first]
        rulings = tuple(map(self.context.mark, house_rules))
        return nodes | {
            node.id: replace(node, rulings=tuple(dict.fromkeys(node.rulings + rulings))) for node in firsts
        }

    def _checks_of_sub_flow(self, flow: RuleDocument) -> tuple[Check, ...]:
        """Returns a sub-flow's checks, or none if one has an error. Its caller can run without them."""
        context = Context(self.context.symbols.scratch_copy())
        checks = RunSections(context, [flow]).checks(Scope(context.symbols))
        return () if context.log.error_count else checks

    def _vars(self, tree: Map, shared: SharedSections) -> dict[str, Variable]:
        symbols = self.context.symbols
        variables: dict[str, Variable] = {}
        for section in VAR_SECTIONS:
            if is_broken(tree.get(section)):
                symbols.incomplete = True
            for name, entry in tree.map(section).items():
                if name in variables or symbols.knows(name):
                    self.log.add("duplicate-name", name.span, Message("declared-twice", name=name))
                elif self.context.is_name(name):
                    declaration = shared.declarations.declare(name, entry, "var")
                    variables[str(name)] = Variable(next(symbols.free_slots), declaration, "var")
                    self.context.definitions["vars", str(name)] = name
        return variables

    def _outcome_places(self, chart: Chart, outcomes: Iterable[str]) -> dict[str, Span | None]:
        """Returns where each outcome of the started chart is defined, and logs the ends that name one."""
        declared = {str(key): key.span for key in self.context.keys_in("outcomes")}
        places = self.context.outcomes.get(chart.path, {}) | {name: declared[name] for name in outcomes}
        for each in self.charts.values():
            for ending in each.endings:
                known = places if each is chart else self.context.outcomes[each.path]
                note_lookup(ending.outcome, known, ending.span)
        return places

    def _rules(self, own: list[RuleDocument], shared: SharedSections) -> LoadedRules:
        root = own[-1]
        symbols = self.context.symbols
        chart = self.charts.get(root.path.resolve()) or Chart(
            root.name, root.path, Text({}), "", {}, {}, (), ()
        )
        sections = RunSections(self.context, own)
        outcomes = sections.outcomes()
        self._check_outcomes(chart, list(outcomes))
        at_start = Scope(symbols)
        places = self._outcome_places(chart, outcomes)
        inferred = self._inferred.get(chart.path)
        at_end = Scope(
            symbols,
            dict(chart.vars),
            outcome=EnumType(Enum.of(places)) if chart.nodes else UNKNOWN,
            inferred=inferred and inferred.closed(),
        )
        checks = sections.checks(at_start)
        summary = sections.summary(at_start)
        afterwards = sections.afterwards(Scope(symbols, outcome=at_end.outcome))
        measures = sections.measures(at_end)
        ensure = sections.ensure(at_end)
        read_at_ends = [*(measure.formula for measure in measures.values()), *ensure.values()]
        for each in self.charts.values():
            check_assignment(each, read_at_ends, self.log)
        self._check_unused_terms(replace(at_end, inferred=inferred))
        tables = {name: table for name, table in symbols.tables.items() if table}
        for name in tables.keys() - symbols.used:
            check_unused_table(tables[name], self.log)
        at_end.measures.update({name: measure.formula for name, measure in measures.items()})
        versions = [version for document in own if (version := document.tree.word("version"))]
        rules = Rules(
            chart=chart,
            charts=tuple(self.charts.values()),
            pack=None if own[0] is root else self.context.label(own[0].tree, "title", own[0].name),
            game=None if own[0] is root else own[0].name,
            is_of_an_edition=own[0] is not root and own[0].is_house_rule,
            version=versions[-1] if versions else None,
            state=symbols.state,
            settings=shared.settings,
            terms=shared.terms,
            dice={name: die for name, die in symbols.dice.items() if die},
            tables=tables,
            modifiers=shared.modifiers,
            rulings=self.context.rulings,
            outcomes=outcomes,
            checks=checks,
            summary=summary,
            afterwards=afterwards,
            measures=measures,
            ensure=ensure,
            bounds=sections.bounds(),
            named_players=tuple(sorted({quoted.word.lower() for quoted in symbols.named_players})),
            slot_count=next(symbols.free_slots),
            used_names=frozenset(map(str, symbols.used)),
            house_rules=tuple(self.context.house_rules.values()),
            sources=(*(tree.span.source for tree in self.store.trees), *self.store.sheets),
        )
        return LoadedRules(rules, at_end)

    def _check_outcomes(self, chart: Chart, declared: list[str]) -> None:
        """Reports each outcome that is probably a typo for a declared one."""
        reached = chart.outcomes
        unused = [name for name in declared if name not in reached]
        for end in chart.ends:
            for ending in end.endings:
                if ending.outcome not in declared and (near := closest(ending.outcome, unused)):
                    message = Message("outcome-nearly-declared", name=ending.outcome, near=near)
                    self.log.add("unknown-value", end.span, message)

    def _check_unused_terms(self, scope: Scope) -> None:
        """Checks the terms that nothing uses, without counting that as a use of other names."""
        symbols = self.context.symbols
        used = set(symbols.used)
        all_vars = [variable for chart in self.charts.values() for variable in chart.all_vars]
        scope = replace(scope, vars={variable.declaration.name: variable for variable in all_vars})
        for name, term in symbols.terms.items():
            if name in used:
                continue
            check_term(term, scope, [UNKNOWN] * len(term.parameters))
            is_house_rule = term.name.span.source in self.store.house_rules
            near = closest(name, (other for other in symbols.terms if other != name), likeness=0.8)
            if near and is_house_rule and not term.ruling:
                self.log.add(
                    "unknown-name", term.name.span, Message("term-changes-nothing", name=name, near=near)
                )
        symbols.used = used
