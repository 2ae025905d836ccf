"""Loads a flow with its game and sub-flows, and builds the model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ... import limits
from ...errors import Report
from ...messages import Text
from ...reading.documents import Document, Library
from ...reading.schema import require
from ...reading.tree import Map, Scalar, is_broken, walk
from ...spelling import closest
from ..expressions.names import check_term
from ..expressions.nodes import INVALID
from ..expressions.scope import Scope, Variable, World
from ..expressions.types import UNKNOWN, Enum, Type
from ..model import Chart, Rules
from ..words import hint
from .accepting import without_accepted
from .context import Context
from .game import GameBuilder
from .graph import check_graph
from .nodes import NodeBuilder


def load_rules(path: Path, game: Path | None = None, fence: Sequence[Path] = ()) -> Rules:
    """Raises `InputError` with every error found."""
    loader = Loader(fence)
    rules = loader.load(path, "flow", game)
    loader.report.raise_errors()
    assert rules is not None
    return replace(rules, warnings=tuple(without_accepted(loader.report.findings, loader.library.trees)))


class Loader:
    """One load. It goes on past errors, to find them all; its result may only run if there were none."""

    def __init__(self, fence: Sequence[Path] = ()) -> None:
        self.report = Report()
        self.library = Library(self.report, fence)
        self.context = Context(World(self.report))
        self.game: GameBuilder
        self.charts: dict[Path, Chart] = {}
        self._flows: dict[Path, Document] = {}
        self._callees: dict[int, Path] = {}
        self._called: set[str] = set()
        self._depths: dict[Path, int] = {}
        self._replaced: dict[Scalar, Scalar | None] = {}

    def load(self, path: Path, kind: str, game: Path | None = None) -> Rules | None:
        """A game file is loaded as a flow without boxes."""
        root = self.library.open(path, kind)
        if root is None:
            return None
        games = [root] if kind == "game" else self._games(root, game)
        for document in (*games, root):
            replacements = document.tree.map("replace")
            self._replaced |= {name: replacements.scalar(name) for name in replacements}
        if kind == "flow":
            self._discover(root, [])
        for name in [name for name in self._replaced if name not in self._called]:
            # A game file may replace sub-flows that only its other charts call, but they must exist.
            if kind == "game" or name not in root.tree.map("replace"):
                self.library.find(name)
            else:
                self.report.add(
                    "unknown-name", name.span, f"nothing calls '{name}'{hint(name, sorted(self._called))}"
                )
        own = games if kind == "game" else [*games, root]
        for flow in self._flows.values():
            found = self._games(flow, None) if flow is not root and not game else []
            games += [new for new in found if not any(new.path.resolve() in old.lineage for old in games)]
        self.game = GameBuilder(self.context, self.library, [*games, *self._flows.values()], own)
        for key, flow in self._flows.items():
            self.charts[key] = self._chart(flow)
        return self._rules(root, own)

    def _games(self, flow: Document, given: Path | None) -> list[Document]:
        name = flow.tree.scalar("game")
        found = self.library.open(given, "game") if given else name and self.library.follow(name, "game")
        self.context.world.incomplete |= not found and bool(given or "game" in flow.tree)
        return [found] if isinstance(found, Document) else []

    def _discover(self, flow: Document, callers: list[Document]) -> None:
        """Finds the sub-flows, and orders them before their callers."""
        callers, depth = [*callers, flow], 0
        holders = [found for found in walk(flow.tree.map("nodes")) if isinstance(found, Map)]
        steps = [step for holder in holders for step in holder.seq("do") if isinstance(step, Map)]
        for name in [name for step in steps if (name := step.scalar("call"))]:
            self._called.add(name)
            callee = self.library.follow(self._replaced.get(name) or name, "flow")
            if callee is None:
                self.context.world.incomplete = True
            elif any(callee is caller for caller in callers):
                circle = " → ".join(document.name for document in (*callers, callee))
                self.report.add(
                    "call-cycle", name.span, f"a flow cannot call itself ({circle}); use a loop of arrows"
                )
            elif len(callers) + self._depths.get(key := callee.path.resolve(), 0) > limits.CALLS:
                self.report.add("limit", name.span, f"calls are nested over {limits.CALLS} deep here")
            else:
                if key not in self._flows:
                    self._discover(callee, callers)
                self._callees[id(name)], depth = key, max(depth, self._depths[key] + 1)
        self._flows[flow.path.resolve()], self._depths[flow.path.resolve()] = flow, depth

    def _chart(self, flow: Document) -> Chart:
        tree = flow.tree
        require(tree, "nodes", self.report, "It holds the boxes of the chart.")
        require(tree, "start", self.report, "It names the first box.")
        scope = Scope(self.context.world, self._vars(tree))
        builder = NodeBuilder(self.context, scope, tree, self._callee)
        start = None if is_broken(tree["nodes"]) else builder.target(tree.scalar("start"))
        nodes = {str(id): builder.node(id, entry) for id, entry in tree.map("nodes").items()}
        nodes = check_graph(nodes, start, self.report, lambda span: "extends" not in tree or flow.owns(span))
        title = self.context.label(tree, "title", flow.name)
        args, results = (
            tuple(str(n) for n in tree.map(key) if n in scope.vars) for key in ("args", "results")
        )
        return Chart(flow.name, flow.path, title, start or "", nodes, scope.vars, args, results)

    def _callee(self, name: Scalar) -> Chart | None:
        return self.charts[self._callees[id(name)]] if id(name) in self._callees else None

    def _vars(self, tree: Map) -> dict[str, Variable]:
        world, found = self.context.world, dict[str, Variable]()
        for section in ("args", "results", "vars"):
            world.incomplete |= is_broken(tree.get(section))
            for name, entry in tree.map(section).items():
                if name in found or world.knows(name):
                    self.report.add(
                        "duplicate-name", name.span, f"'{name}' is declared twice; rename one of the two"
                    )
                elif self.context.is_name(name):
                    found[str(name)] = Variable(
                        next(world.free_slots), self.game.declarer.declare(name, entry, "var")
                    )
                    self.game.places["vars", str(name)] = name
        return found

    def _rules(self, root: Document, own: list[Document]) -> Rules:
        world, game = self.context.world, self.game
        chart = self.charts.get(root.path.resolve()) or Chart(
            root.name, root.path, Text({}), "", {}, {}, (), ()
        )
        outcomes, start = game.outcomes(), Scope(world)
        self._check_outcomes(chart, list(outcomes))
        names = list(dict.fromkeys([*chart.outcomes, *outcomes]))
        end = Scope(world, chart.vars, outcome=Type("enum", enum=Enum.of(names)) if chart.nodes else UNKNOWN)
        versions = [version for document in own if (version := document.tree.word("version"))]
        rules = Rules(
            chart=chart,
            charts=tuple(self.charts.values()),
            scope=end,
            pack=self.context.label(own[0].tree, "title", own[0].name) if own[0] is not root else None,
            version=versions[-1] if versions else None,
            settings=game.settings,
            rulings=self.context.rulings,
            outcomes=outcomes,
            checks=game.checks(start),
            summary=game.summary(start),
            measures=game.measures(end),
            ensure=game.ensure(end),
            bounds=game.bounds(),
            temporaries=tuple(self.context.temporaries.values()),
            sources=tuple(tree.span.source for tree in self.library.trees),
        )
        self._check_idle_terms(end)
        end.measures.update((name, measure.formula) for name, measure in rules.measures.items())
        return rules

    def _check_outcomes(self, chart: Chart, declared: list[str]) -> None:
        """Where outcomes are declared, a near miss of one is a slip."""
        idle = [name for name in declared if name not in chart.outcomes]
        for node in chart.nodes.values():
            for name in [ending.outcome for ending in node.endings if ending.outcome not in declared]:
                if near := closest(name, idle):
                    message = f"'{name}' is not under `outcomes`; did you mean '{near}'? If not, add it there"
                    self.report.add("unknown-value", node.span, message)

    def _check_idle_terms(self, scope: Scope) -> None:
        """A term that nothing uses is checked all the same, without counting as a use of others."""
        world = self.context.world
        used = set(world.used)
        everyones = {name: var for chart in self.charts.values() for name, var in chart.vars.items()}
        scope = replace(scope, vars=everyones)
        for name, term in world.terms.items():
            if name not in used:
                check_term(term, scope, [INVALID] * len(term.parameters))
                near = closest(name, (other for other in world.terms if other != name), 0.8)
                if near and term.name.span.source in self.library.house_rules and not term.ruling:
                    message = f"the term '{name}' changes nothing and nothing uses it; did you mean '{near}'?"
                    self.report.add("unknown-name", term.name.span, message)
        world.used = used
