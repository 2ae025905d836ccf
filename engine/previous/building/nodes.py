"""Builds the boxes of one chart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from ...reading.documents import NODE_KINDS
from ...reading.tree import Map, Scalar, Tree, is_broken
from ...spelling import closest, fold
from ..expressions.scope import Scope
from ..expressions.typed import Template
from ..expressions.types import BOOL, PLAYER
from ..model import Ending, Exit, Node
from ..words import hint
from .context import Context
from .steps import Callees, StepBuilder


class NodeBuilder:
    def __init__(self, context: Context, scope: Scope, tree: Map, callee: Callees) -> None:
        self.context, self.report = context, context.report
        self.scope, self.callee = scope, callee
        self.entries, self.inherits = tree.map("nodes"), "extends" in tree

    def target(self, name: Scalar | None) -> str | None:
        """The node that an arrow means. A near miss is reported, then followed, so no more comes of it."""
        if name is None or name in self.entries:
            return name and str(name)
        near, fix = self._meant(name, self.entries)
        self.report.add(
            "unknown-target", name.span, f"there is no node '{name}'{fix or hint(name, self.entries)}"
        )
        return near

    def _meant(self, name: str, ids: Iterable[str]) -> tuple[str | None, str]:
        """The node with that step number, or with nearly that id, and the words to say so."""
        for id in (ids := list(islice(ids, 500))):
            entry = self.entries.map(id)
            if any(part.word("number") == name.rstrip(".") for part in (entry, *entry.seq("cases"))):
                return str(id), f"; step {name} has the id '{id}'"
        near = closest(name, ids)
        return (str(near), f"; did you mean '{near}'?") if near else (None, "")

    def node(self, id: Scalar, entry: Tree) -> Node:
        kind = next((kind for kind in NODE_KINDS if kind in entry), None) if isinstance(entry, Map) else None
        if kind is None or not isinstance(entry, Map):
            if not is_broken(entry):
                fix = (
                    self._meant(id, (other for other in self.entries if other != id))[1]
                    if self.inherits
                    else ""
                )
                cause = "is not a box to change" if fix else "needs one of question, action, cases or end"
                self.report.add("missing-key", id.span, f"'{id}' {cause}{fix}")
            return Node(
                id=str(id), kind="action", span=id.span, text=Template({}), exits=(Exit("", None, id.span),)
            )
        steps = StepBuilder(self.context, self.scope.for_box(), self.callee)
        rulings = (self.context.ruling(entry), self.context.house_rule(id) if entry.changed else None)
        world = self.context.world
        used_before, world.used = world.used, set()
        node = Node(
            id=str(id),
            kind=kind,
            span=id.span,
            text=Template({}) if kind == "cases" else self.context.box_text(entry, kind, self.scope),
            number=entry.word("number"),
            rulings=tuple(filter(None, rulings)),
            quiet=entry.flag("quiet"),
            turn_over=entry.flag("turn_over"),
            **(self._deciders(entry, steps) if kind in ("question", "cases") else {}),
        )
        node = replace(node, steps=steps.steps(entry))
        built: Node = getattr(self, f"_{kind}")(node, entry, steps)
        self._check_deciders(built, entry)
        built = replace(built, names=frozenset(world.used))
        used_before |= world.used
        world.used = used_before
        return built

    def _deciders(self, entry: Map, steps: StepBuilder) -> dict[str, Any]:
        return {
            "by": steps.formula(entry, "by", PLAYER),
            "ask": steps.formula(entry, "ask", PLAYER),
            "ask_if": steps.condition(entry, "ask_if"),
            "prompt": self.context.template(entry, "prompt", steps.scope),
        }

    def _check_deciders(self, node: Node, entry: Map) -> None:
        if node.by and (node.is_computed or node.ask or node.ask_if):
            message = "a box is decided by a player (`by`) or by the facts (`if`, `ask`), not both"
            self.report.add("conflicting-keys", entry.key("by").span, message)
        elif node.is_computed and node.ask and not node.ask_if:
            self.report.add(
                "conflicting-keys", entry.key("ask").span, "`if` decides here; add `ask_if`, or drop one"
            )
        elif node.ask_if and not node.is_computed:
            message = "without `if` a person is always asked; add `if`, or drop `ask_if`"
            self.report.add("conflicting-keys", entry.key("ask_if").span, message)

    def _exit(self, holder: Map, key: str, owner: Scalar | Node | Map, name: str) -> Exit:
        if key not in holder:
            self.report.add(
                "missing-branch", owner.span, f"{name} has no `{key}`; add the node that it leads to"
            )
            return Exit(key, None, owner.span)
        value = holder[key]
        if isinstance(value, Map):
            return Exit(key, self.target(value.scalar("to")), value.span, self.context.ruling(value))
        return Exit(key, self.target(holder.scalar(key)), value.span)

    def _action(self, node: Node, entry: Map, _: StepBuilder) -> Node:
        return replace(node, exits=(self._exit(entry, "next", node, f"the action '{node.id}'"),))

    def _question(self, node: Node, entry: Map, steps: StepBuilder) -> Node:
        return replace(
            node,
            condition=steps.condition(entry, "if"),
            explain=self.context.template(entry, "explain", steps.scope),
            exits=tuple(self._exit(entry, key, node, f"the question '{node.id}'") for key in ("yes", "no")),
        )

    def _cases(self, node: Node, entry: Map, steps: StepBuilder) -> Node:
        cases = entry.seq("cases")
        exits = [self._case(case, steps) for case in cases]
        if any("if" in case for case in cases):
            for case in [case for case in cases if "if" not in case]:
                message = "this case has no `if`, but the others have; add one, or use `otherwise`"
                self.report.add("missing-key", next(iter(case), case).span, message)
        exits = self._with_ids(cases, exits)
        if len(cases) < len(entry["cases"]) or not cases:
            exits.append(Exit("", None, node.span))
        if "otherwise" in entry:
            exits.append(self._exit(entry, "otherwise", node, ""))
        return replace(node, exits=tuple(exits), first_match=entry.word("match") == "first")

    def _case(self, case: Map, steps: StepBuilder) -> Exit:
        first = next(iter(case), case)
        return replace(
            self._exit(case, "next", first, "this case"),
            span=first.span,
            number=case.word("number"),
            text=self.context.box_text(case, "question", self.scope),
            only_if=self.context.formula(case, "only_if", self.scope, BOOL),
            condition=steps.condition(case, "if"),
            explain=self.context.template(case, "explain", steps.scope),
            box_ruling=self.context.ruling(case),
        )

    def _with_ids(self, cases: list[Map], exits: list[Exit]) -> list[Exit]:
        """A case answers to its `id`, else to the first that is unique of number, target and place."""
        numbers, targets = Counter(e.number for e in exits), Counter(e.target for e in exits)
        taken, named = {"otherwise"}, []
        for place, (case, exit) in enumerate(zip(cases, exits, strict=True), 1):
            unique = [
                name for name, n in ((exit.number, numbers), (exit.target, targets)) if name and n[name] == 1
            ]
            usable = (name for name in unique if fold(name) not in taken and "," not in name)
            id = case.word("id") or next(usable, f"case-{place}")
            if fold(id) in taken or "," in id:
                self.report.add(
                    "duplicate-name", exit.span, f"'{id}' cannot name this case; give it another `id`"
                )
            taken.add(fold(id))
            named.append(replace(exit, id=id))
        return named

    def _end(self, node: Node, entry: Map, steps: StepBuilder) -> Node:
        endings = [
            Ending(
                other.word("outcome") or node.id,
                self.context.box_text(other, "end", self.scope) if "end" in other else node.text,
                steps.condition(other, "if"),
                self.context.ruling(other),
            )
            for other in entry.seq("except")
        ]
        return replace(node, endings=(*endings, Ending(entry.word("outcome") or node.id, node.text)))
