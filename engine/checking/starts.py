"""Where a chart begins. Several starts become one question, so that nothing later has to know of them."""

from __future__ import annotations

from collections.abc import Mapping

from ..errors import Report
from ..messages import LANGUAGES, Message, translate
from ..model.charts import AnswersNode, Asking, Exit, NamedAnswer, Node
from ..model.formulas import Template
from ..model.keys import Key, Keys
from ..reading.tree import Seq, Tree
from .exits import ExitChecker, unknown_exit


def check_start(
    written: Tree, nodes: Mapping[str, Node], exits: ExitChecker, report: Report
) -> tuple[str | None, dict[str, Node]]:
    """The id of the first node, or None after an error; and all nodes."""
    entries = list(written) if isinstance(written, Seq) else [written]
    ways_in = [exits.exit("start", entry) for entry in entries]
    if len(ways_in) == 1:
        return ways_in[0].target, dict(nodes)
    answers: dict[str, NamedAnswer] = {}
    unknown = []
    for way_in in ways_in:
        if way_in.target is None:
            unknown.append(unknown_exit(way_in.span))
        elif way_in.target in answers:
            report.add("duplicate-name", way_in.span, Message("start-twice", id=way_in.target))
        else:
            answers[way_in.target] = _answer_for(way_in, way_in.target)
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


def _answer_for(way_in: Exit, target: str) -> NamedAnswer:
    return NamedAnswer(
        id=target,
        target=target,
        span=way_in.span,
        ruling=way_in.ruling,
        label=way_in.label,
        key=Key(target, way_in.span, target),
    )
