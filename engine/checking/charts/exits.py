"""Checks the arrows of one chart."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from ...messages import Message, Translatable
from ...model.charts import Exit, Option
from ...model.formulas import Formula
from ...model.types import BOOL
from ...name_log import note_lookup
from ...reading.tree import Map, Scalar, Tree
from ...source import Span
from ...spelling import MOST_CANDIDATES, closest, did_you_mean, suggestion
from ..context import Context
from ..expressions.scope import Scope


class ExitChecker:
    """An ExitChecker resolves the target of each arrow among the nodes of one chart."""

    def __init__(self, context: Context, scope: Scope, nodes: Map) -> None:
        self._context = context
        self._log = context.log
        self._scope = scope
        self._nodes = nodes

    def required(self, holder: Map, key: str, owner: Span, owner_name: Translatable) -> Exit:
        if key not in holder:
            self._log.add("missing-branch", owner, Message("branch-missing", owner=owner_name, key=key))
            return Exit(id=key, target=None, span=owner)
        return self.exit(key, holder[key])

    def otherwise(self, holder: Map) -> list[Exit]:
        """Returns the exit under `otherwise` in a list, which is empty if there is none."""
        if "otherwise" not in holder:
            return []
        return [self.exit("otherwise", holder["otherwise"])]

    def exit(self, id: str, written: Tree) -> Exit:
        if not isinstance(written, Map):
            name = written if isinstance(written, Scalar) and not written.broken else None
            return Exit(id=id, target=self._target(name), span=written.span)
        return Exit(
            id=id,
            target=self._target(written.scalar("to")),
            span=written.span,
            ruling=self._context.ruling(written),
            label=self._context.optional_box_text(written, "label", self._scope),
            connector=written.flag("connector"),
        )

    def only_if(self, written: Tree | None, scope: Scope, decider: str | None) -> Formula | None:
        """Checks an answer's `only_if`. The `decider` is the key that answers in place of a person."""
        if not isinstance(written, Map) or "only_if" not in written:
            return None
        if decider:
            message = Message("only-if-beside-decider", key=decider)
            self._log.add("conflicting-keys", written.key("only_if").span, message)
        return self._context.formula(written, "only_if", scope, BOOL)

    def yes_or_no(self, question: Map, key: str, id: Scalar, scope: Scope) -> Option:
        """Returns one of a question's two exits. `scope` is the one that follows the question's steps."""
        exit = self.required(question, key, id.span, Message("the-question", id=id))
        only_if = self.only_if(question.get(key), scope, "if" if "if" in question else None)
        return Option(
            id=exit.id,
            target=exit.target,
            span=exit.span,
            ruling=exit.ruling,
            label=exit.label,
            connector=exit.connector,
            only_if=only_if,
        )

    def _target(self, name: Scalar | None) -> str | None:
        """Returns the node that an arrow means.

        A typo is reported and then followed, to avoid more errors.
        """
        if name is None:
            return None
        note_lookup(name, self._nodes)
        if name in self._nodes:
            return str(name)
        meant, advice = self.meant(name, self._nodes)
        message = Message("no-such-node", name=name, suggestion=advice or suggestion(name, self._nodes))
        self._log.add("unknown-target", name.span, message)
        return meant

    def meant(self, name: str, ids: Iterable[str]) -> tuple[str | None, Translatable]:
        """Returns the node with that step number or with nearly that id, and the words that suggest it."""
        candidates = [str(id) for id in islice(ids, MOST_CANDIDATES)]
        for id in candidates:
            entry = self._nodes.map(id)
            if any(box.word("number") == name.rstrip(".") for box in (entry, *entry.maps("cases"))):
                return id, Message("step-has-the-id", number=name, id=id)
        if near := closest(name, candidates):
            return near, did_you_mean(near)
        return None, ""


def unknown_exit(span: Span) -> Exit:
    """Returns a stand-in for exits that could not be read."""
    return Exit(id="", target=None, span=span)
