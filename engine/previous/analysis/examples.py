"""Runs the examples that are written beside a flow."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...errors import InputError, Report, TrampelError
from ...findings import Finding
from ...reading.documents import Library
from ...reading.files import bundled, head_of, in_folder
from ...reading.tree import Map, Scalar, plain
from ...spelling import fold
from ..building.loader import load_rules
from ..model import Chart
from ..procedure import Procedure, open_data
from ..running.run import Run, position_of, ruling_of_run, trace_of
from ..running.show import Presenter
from ..words import hint
from .coverage import Arrow, untaken
from .finals import broken_promises


@dataclass(frozen=True)
class ExampleResult:
    name: str
    flow: str
    #: Empty if it passed.
    findings: list[Finding]
    #: The steps that a failed example took.
    trace: list[str]


@dataclass(frozen=True)
class TestResults:
    __test__ = False

    examples: list[ExampleResult]
    edges: int
    never_taken: list[Arrow]

    @property
    def failed(self) -> int:
        return sum(bool(example.findings) for example in self.examples)

    def as_dict(self) -> dict[str, Any]:
        """What `trampel test --json` prints."""
        return {
            "passed": len(self.examples) - self.failed,
            "failed": self.failed,
            "examples": [
                {"name": e.name, "flow": e.flow, "findings": [f.as_dict() for f in e.findings]}
                for e in self.examples
            ],
            "edges": self.edges,
            "never_taken": [arrow.as_dict() for arrow in self.never_taken],
        }


def open_examples(path: Path, report: Report) -> tuple[list[Map], Path | None]:
    """The examples in a file, and the flow that they are for."""
    library = Library(report)
    document = library.open(path, "examples")
    if document is None:
        return [], None
    name = document.tree.scalar("flow") or Scalar(path.name.partition(".")[0], head_of(document.tree))
    return document.tree.seq("examples"), library.find(name)


def state_of(example: Map) -> Any:
    """Written out, or the name of a file: beside this one, in `states`, or bundled."""
    name = example.scalar("state")
    if name is None:
        return example.map("state")
    folder = Path(name.span.source.name).parent
    path = in_folder(name, folder) or in_folder(name, folder / "states") or bundled(True).get(name)
    if path is None:
        known = [found.stem for found in sorted(folder.glob("states/*"))]
        raise InputError(
            Finding.at("unknown-file", name.span, f"there is no state file '{name}'{hint(name, known)}")
        )
    return open_data(path)


def run_examples(paths: Iterable[Path], game: Path | None = None, lang: str = "en") -> TestResults:
    results: list[ExampleResult] = []
    charts: dict[Path, Chart] = {}
    missed: dict[Path, list[Arrow]] = {}
    for path in paths:
        examples, flow = open_examples(path, report := Report())
        report.raise_errors()
        assert flow
        procedure, taken = Procedure(load_rules(flow, game)), set[Any]()
        for example in examples:
            run, findings = _play(procedure, example, lang)
            taken |= trace_of(run).arrows if run else set()
            trace = ruling_of_run(run).trace_lines() if run and findings else []
            results.append(
                ExampleResult(example.word("name") or "", procedure.rules.chart.name, findings, trace)
            )
        for chart in procedure.rules.charts:
            key, left = chart.path.resolve(), untaken([chart], taken)
            ways = {(arrow.node, arrow.exit) for arrow in left}
            charts[key], missed[key] = chart, [a for a in missed.get(key, left) if (a.node, a.exit) in ways]
    edges = sum(len(node.exits) for chart in charts.values() for node in chart.nodes.values())
    return TestResults(results, edges, [arrow for arrows in missed.values() for arrow in arrows])


def _play(procedure: Procedure, example: Map, lang: str) -> tuple[Run | None, list[Finding]]:
    expect, run, asked = example.map("expect"), None, []
    where = example["name"].span
    try:
        run = procedure.start(state_of(example), example.map("settings"), lang)
        for answer in example.seq("answers"):
            where = answer.span
            if request := run.request:
                asked.append(" ".join(filter(None, [request.kind, request.player, *request.options])))
            run.answer(answer)
    except TrampelError as error:
        if error.id == expect.word("error"):
            return run, []
        return run, [
            found if found.file else Finding.at(found.id, where, found.message) for found in error.findings
        ]
    if run.request:
        message = f"the answers run out; next comes: {run.request.text} {', '.join(run.request.options)}"
        return run, [Finding.at("example-failed", where, message.strip())]
    got = run.as_dict() | {"asked": asked, "error": "no error"}
    findings = [
        Finding.at("example-failed", expect.key(key).span, message)
        for key in expect
        for message in _differences(procedure, key, expect[key], got)
    ]
    return run, findings + broken_promises(procedure.rules, position_of(run), trace_of(run).show.k)


def _differences(procedure: Procedure, key: str, wanted: Any, got: dict[str, Any]) -> Iterator[str]:
    if key == "state":
        start, k, places = procedure.lenient.read(wanted, procedure.intake.defaults)
        state = Presenter(procedure.rules, k, "en").state(start.memory)
        for name in [name for name in procedure.rules.state if places.get(name)]:
            if state.get(name) != got["state"].get(name):
                yield f"`{name}` should be {state.get(name)}, but is {got['state'].get(name)}"
    elif isinstance(wanted, Scalar):
        if fold(wanted) != fold(got[key]):
            yield f"`{key}` should be {wanted}, but is {got[key]}"
    else:
        ours, theirs = (sorted(side) if key == "removed" else side for side in (plain(wanted), got[key]))
        if ours != theirs:
            same = next(
                (n for n, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1]), None
            )
            part = (
                "" if same is None or key == "removed" else f"; they part at {ours[same]} and {theirs[same]}"
            )
            yield f"`{key}` should be [{', '.join(ours)}], but is [{', '.join(theirs)}]{part}"
