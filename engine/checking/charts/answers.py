"""Checks the named answers of a question."""

from __future__ import annotations

from collections.abc import Mapping

from ...errors import FindingLog
from ...messages import Message
from ...model.charts import ActionNode, AnswersNode, Exit, NamedAnswer, Node
from ...model.formulas import Formula
from ...model.keys import Key, Keys
from ...model.types import UNKNOWN, describe
from ...reading.tree import Map, Scalar, Tree, is_broken
from ..context import Context
from ..expressions.keys import can_have_keys, evident_type, read_keys, read_keys_for
from ..expressions.possible_values import KnownNumbers, values_without_key
from ..expressions.scope import Scope
from .exits import ExitChecker, unknown_exit


class AnswerChecker:
    """An AnswerChecker checks the answers of one node, in the scope that follows the node's steps."""

    def __init__(self, context: Context, exits: ExitChecker, scope: Scope) -> None:
        self._context = context
        self._log = context.log
        self._exits = exits
        self._scope = scope

    def check(self, id: Scalar, entry: Map, value: Formula | None) -> tuple[Keys, tuple[Exit, ...]]:
        """Returns the keys of the answers, and all exits of the node."""
        errors_before = self._log.error_count
        written = self._written_answers(id, entry)
        keys = self._keys(list(written), value)
        is_sound = self._log.error_count == errors_before
        exits: list[Exit] = [
            self._answer(key, target, value) for key, target in zip(keys.keys, written.values(), strict=True)
        ]
        if not written or not is_sound:
            exits.append(unknown_exit(id.span))
        return keys, (*exits, *self._exits.otherwise(entry))

    def _written_answers(self, id: Scalar, entry: Map) -> dict[Scalar, Tree]:
        answers = dict(entry.map("answers"))
        for key in entry:
            if key in ("if", "yes", "no") and not is_broken(entry[key]):
                self._log.add("conflicting-keys", key.span, Message("beside-answers", key=key))
        if "answers" not in entry:
            self._log.add("missing-branch", id.span, Message("value-without-answers", id=id))
        if "otherwise" in answers:
            misplaced = entry.map("answers").key("otherwise")
            self._log.add("indentation", misplaced.span, Message("otherwise-among-answers"))
            del answers["otherwise"]
        return answers

    def _keys(self, written: list[Scalar], value: Formula | None) -> Keys:
        if value is None:
            return read_keys(written, evident_type(written), self._log)
        if can_have_keys(value.type):
            return read_keys_for(value.expression, written, self._scope.known_numbers, self._log)
        message = Message("value-has-no-keys", written=value.source, found=describe(value.type))
        self._log.add("type-mismatch", value.span, message)
        return read_keys(written, UNKNOWN, self._log)

    def _answer(self, key: Key, written: Tree, value: Formula | None) -> NamedAnswer:
        exit = self._exits.exit(key.written, written)
        only_if = self._exits.only_if(written, self._scope, "value" if value else None)
        return NamedAnswer(
            id=exit.id,
            target=exit.target,
            span=key.span,
            ruling=exit.ruling,
            label=exit.label,
            connector=exit.connector,
            key=key,
            only_if=only_if,
        )


def check_gaps(
    nodes: Mapping[str, Node],
    start: str | None,
    entries: Map,
    left_by: Mapping[str, KnownNumbers],
    log: FindingLog,
) -> None:
    """Warns of each value that no answer takes. `left_by` has the numbers that each node's steps leave."""
    arriving: dict[str | None, list[KnownNumbers]] = {}
    for id, node in nodes.items():
        # A question may rule some of its numbers out.
        left = left_by[id] if isinstance(node, ActionNode) else {}
        for exit in node.exits:
            arriving.setdefault(exit.target, []).append(left)
    for id, node in nodes.items():
        if not isinstance(node, AnswersNode) or not node.value:
            continue
        entry = entries.map(id)
        if "otherwise" in entry or not all(isinstance(exit, NamedAnswer) for exit in node.exits):
            continue
        ways = [left_by[id]] if node.steps or id == start else arriving.get(id, [{}])
        gaps = (values_without_key(node.value.expression, node.keys, known) for known in ways)
        if missed := next(filter(None, gaps), None):
            message = Message("answers-have-a-gap", written=node.value.source, missed=missed)
            log.add("key-gap", entry.key("answers").span, message)
