"""Runs the examples that are written beside a flow."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..analysis.budget import Budget
from ..analysis.coverage import Edge, never_taken
from ..checking.inputs.states import read_state
from ..errors import FindingLog, TrampelError
from ..findings import Finding
from ..messages import Message, Translatable
from ..model.charts import Chart, Exit
from ..playing.example_files import open_examples, state_of
from ..playing.procedure import Procedure
from ..playing.run import Run, position_of, report_of, trace_of
from ..reading.files import Finder
from ..reading.folder_games import FolderGames
from ..reading.tree import Map, Tree, plain
from ..running.measuring import ensure_violations
from ..running.state_data import state_as_data
from ..source import Span
from ..spelling import fold
from .expected_values import odds_differences, var_differences
from .odds import OddsQuestion, odds

#: These findings only say that an example has taken another course than it expects.
_OTHER_COURSE = {"example-failed", "bad-answer", "answer-left-over", "illegal-state"}


@dataclass(frozen=True)
class ExampleResult:
    """The result of one example."""

    name: str
    flow: str
    #: There are no findings if the example passed.
    findings: list[Finding]
    #: A failed example has here the steps that it took.
    trace: list[str]
    #: An overruled example is one of the printed rules that goes differently under an edition's house rules.
    is_overruled: bool = False

    def as_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "flow": self.flow,
            "findings": [finding.as_dict() for finding in self.findings],
            "overruled": self.is_overruled,
        }


@dataclass(frozen=True)
class TestResults:
    """The results of all examples, with the exits that none of them took."""

    # Keeps pytest from taking this for a class of tests.
    __test__ = False

    examples: list[ExampleResult]
    edges: int
    never_taken: list[Edge]

    @property
    def failed(self) -> int:
        return sum(bool(example.findings) for example in self.examples)

    @property
    def overruled(self) -> int:
        return sum(example.is_overruled for example in self.examples)

    @property
    def passed(self) -> int:
        return len(self.examples) - self.failed - self.overruled

    def as_dict(self) -> dict[str, Any]:
        """Returns the results as JSON data."""
        return {
            "passed": self.passed,
            "failed": self.failed,
            "overruled": self.overruled,
            "examples": [example.as_dict() for example in self.examples],
            "edges": self.edges,
            "never_taken": [edge.as_dict() for edge in self.never_taken],
        }


def run_examples(paths: Iterable[Path], finder: Finder, games: FolderGames, lang: str) -> TestResults:
    results = []
    editions = {flow.resolve(): game for flow, game in games.edition_flows().items()}
    coverage = _Coverage(
        {folder for game in editions.values() for folder in _folders_of_parents(game, games)}
    )
    for path in paths:
        report = FindingLog()
        examples, flow = open_examples(path, finder, report)
        report.raise_errors()
        assert flow
        edition = editions.get(flow.resolve())
        procedure = Procedure.load(flow, finder, edition or games.game_for(flow, path))
        runs = [_ExampleRun(procedure, example, procedure.rules.language(lang)) for example in examples]
        if edition and path.resolve().parent in _folders_of_parents(edition, games):
            printed = Procedure.load(flow, finder)
            results += [run.result_unless_overruled(printed) for run in runs]
        else:
            results += [run.result() for run in runs]
        coverage.add(procedure.rules.charts, {exit for run in runs for exit in run.exits_taken()})
    return TestResults(results, coverage.edge_count(), coverage.edges_missed())


def _folders_of_parents(edition: Path, games: FolderGames) -> set[Path]:
    """Returns the folders whose examples were written for the game that an edition changes."""
    own, *parents = games.lineage(edition)
    return {parent.parent for parent in parents} - {own.parent}


@dataclass
class _Coverage:
    """The branch coverage of the examples, by a chart's file, since each caller loads the chart anew."""

    #: An edition answers only for its own arrows, and not for those in these folders of the printed game.
    inherited: set[Path]
    charts: dict[Path, Chart] = field(default_factory=dict)
    missed: dict[Path, list[Edge]] = field(default_factory=dict)

    def add(self, charts: Iterable[Chart], taken: set[Exit]) -> None:
        for chart in charts:
            path = chart.path.resolve()
            missed_here = never_taken([chart], taken | set(self._inherited_exits(chart)))
            names = {(edge.node, edge.exit) for edge in missed_here}
            missed_so_far = self.missed.get(path, missed_here)
            self.charts[path] = chart
            self.missed[path] = [edge for edge in missed_so_far if (edge.node, edge.exit) in names]

    def _inherited_exits(self, chart: Chart) -> list[Exit]:
        exits = [exit for node in chart.nodes.values() for exit in node.exits]
        return [exit for exit in exits if Path(exit.span.source.name).resolve().parent in self.inherited]

    def edge_count(self) -> int:
        charts = self.charts.values()
        count = sum(len(node.exits) for chart in charts for node in chart.nodes.values())
        return count - sum(len(self._inherited_exits(chart)) for chart in charts)

    def edges_missed(self) -> list[Edge]:
        return [edge for edges in self.missed.values() for edge in edges]


class _ExampleRun:
    """One example, played as far as it goes."""

    def __init__(self, procedure: Procedure, example: Map, lang: str) -> None:
        self._procedure = procedure
        self._example = example
        self._expect = example.map("expect")
        self._lang = lang
        self._run: Run | None = None
        #: Each request is noted as an example writes it.
        self._asked: list[str] = []
        #: The example has been read up to here. A finding without a place of its own points to it.
        self._place: Span = example["name"].span
        self._findings = self._play()

    def exits_taken(self) -> set[Exit]:
        return trace_of(self._run).exits if self._run else set()

    def result(self) -> ExampleResult:
        trace = report_of(self._run).trace_lines() if self._run and self._findings else []
        findings = [finding.in_language(self._lang) for finding in self._findings]
        name = self._example.word("name") or ""
        return ExampleResult(name, self._procedure.rules.chart.name, findings, trace)

    def result_unless_overruled(self, printed: Procedure) -> ExampleResult:
        """Does not hold it against an edition that an example of the printed rules goes differently.

        An error of the rules themselves still fails.
        """
        result = self.result()
        ids = {finding.id for finding in self._findings}
        if ids and ids <= _OTHER_COURSE and not _ExampleRun(printed, self._example, self._lang)._findings:
            return replace(result, findings=[], trace=[], is_overruled=True)
        return result

    def _play(self) -> list[Finding]:
        try:
            run = self._answer_all()
        except TrampelError as error:
            if error.id == self._expect.word("error"):
                return []
            return [found if found.file else self._placed(found) for found in error.findings]
        if (request := run.request) and set(self._expect) != {"odds"}:
            coming = f"{request.text} {', '.join(request.options)}".strip()
            return [Finding.at("example-failed", self._place, Message("answers-run-out", request=coming))]
        findings = [
            Finding.at("example-failed", key.span, difference)
            for key, wanted in self._expect.items()
            for difference in self._differences(key, wanted, run)
        ]
        findings += var_differences(self._expect.map("vars"), run)
        findings += self._odds_differences(run)
        if run.request:
            return findings
        return findings + ensure_violations(self._procedure.ensure, position_of(run), trace_of(run).context)

    def _placed(self, finding: Finding) -> Finding:
        content = finding.content
        if finding.id == "bad-answer":
            content = Message("example-answer-does-not-fit", cause=content)
        return Finding.at(finding.id, self._place, content)

    def _odds_differences(self, run: Run) -> list[Finding]:
        if "odds" not in self._expect:
            return []
        state = state_of(self._example, self._procedure.finder)
        question = OddsQuestion(state=state, settings=self._example.map("settings"), answers=run.answers)
        try:
            found = odds(self._procedure, question, self._lang, Budget())
        except TrampelError as error:
            return [
                Finding.at(fault.id, self._expect.key("odds").span, fault.content) for fault in error.findings
            ]
        return list(odds_differences(self._expect.map("odds"), found, self._procedure.rules.chart.outcomes))

    def _answer_all(self) -> Run:
        state = state_of(self._example, self._procedure.finder)
        settings = self._example.map("settings")
        run = self._run = self._procedure.start(state, settings, self._lang, why="vars" in self._expect)
        for answer in self._example.scalars("answers"):
            self._place = answer.span
            if request := run.request:
                self._asked.append(" ".join(filter(None, [request.kind, request.player, *request.options])))
            run.answer(answer)
        return run

    def _differences(self, key: str, wanted: Tree, run: Run) -> Iterator[Message]:
        match key:
            case "state":
                yield from self._state_differences(wanted, run)
            case "error":
                yield Message("expected-an-error", wanted=str(wanted))
            case "outcome" if fold(str(wanted)) not in _names_of_outcome(run):
                yield Message("should-be", key=key, wanted=str(wanted), found=run.outcome or "", detail="")
            case "path":
                yield from _list_differences(key, plain(wanted), run.path)
            case "asked":
                yield from _list_differences(key, plain(wanted), self._asked)
            case "removed":
                lost = {fold(loss.id): loss.id for loss in run.losses}
                exact = {loss.id for loss in run.losses}
                ids = [id if id in exact else lost.get(fold(id), id) for id in plain(wanted)]
                yield from _list_differences(key, sorted(ids), sorted(loss.id for loss in run.losses))

    def _state_differences(self, written: Tree, run: Run) -> Iterator[Message]:
        rules = self._procedure.rules
        start, _ = self._procedure.lenient_builder.read(written, self._procedure.defaults)
        wanted = state_as_data(rules, start.memory)
        found = run.state
        for name in read_state(written, rules.state_declarations, ()).places:
            if wanted.get(name) != found.get(name):
                sides = [json.dumps(state.get(name), ensure_ascii=False) for state in (wanted, found)]
                yield Message("should-be", key=name, wanted=sides[0], found=sides[1], detail="")


def _names_of_outcome(run: Run) -> set[str]:
    """Returns the outcome's id and the text of its end, both folded."""
    return {fold(run.outcome or ""), fold(run.steps[-1].text)}


def _list_differences(key: str, wanted: list[str], found: list[str]) -> Iterator[Message]:
    if wanted == found:
        return
    detail: Translatable = ""
    unequal = [(ours, theirs) for ours, theirs in zip(wanted, found, strict=False) if ours != theirs]
    if unequal and key != "removed":
        detail = Message("they-part-at", wanted=unequal[0][0], found=unequal[0][1])
    yield Message(
        "should-be", key=key, wanted=f"[{', '.join(wanted)}]", found=f"[{', '.join(found)}]", detail=detail
    )
