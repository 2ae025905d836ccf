"""Checks where a chart begins. Several starts become one question, for all later stages."""

from __future__ import annotations

from collections.abc import Mapping

from ...errors import FindingLog
from ...messages import LANGUAGES, Message, translate
from ...model.charts import AnswersNode, Asking, Exit, NamedAnswer, Node
from ...model.formulas import Template
from ...model.keys import Key, Keys
from ...reading.tree import Seq, Tree
from .exits import ExitChecker, unknown_exit


def check_start(
    written: Tree, nodes: Mapping[str, Node], exits: ExitChecker, log: FindingLog
) -> tuple[str | None, dict[str, Node]]:
    """Returns the id of the first node, or None after an error, together with all nodes."""
    entries = list(written) if isinstance(written, Seq) else [written]
    starts = [exits.exit("start", entry) for entry in entries]
    if len(starts) == 1:
        return starts[0].target, dict(nodes)
    answers: dict[str, NamedAnswer] = {}
    unknown = []
    for start in starts:
        if start.target is None:
            unknown.append(unknown_exit(start.span))
        elif start.target in answers:
            log.add("duplicate-name", start.span, Message("start-twice", id=start.target))
        else:
            answers[start.target] = _answer_for(start, start.target)
    id = "start"
    while id in nodes:
        id += "_"
    question = AnswersNode(
        id=id,
        span=written.span,
        text=Template({lang: (translate(Message("ask-start"), lang),) for lang in LANGUAGES}),
        asking=Asking(by=None, ask=None, ask_if=None, prompt=None),
        keys=Keys(tuple(answer.key for answer in answers.values())),
        exits=(*answers.values(), *unknown),
        chooses_start=True,
    )
    return id, {id: question, **nodes}


def _answer_for(start: Exit, target: str) -> NamedAnswer:
    return NamedAnswer(
        id=target,
        target=target,
        span=start.span,
        ruling=start.ruling,
        label=start.label,
        key=Key(target, start.span, target),
    )
