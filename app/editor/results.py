"""Says what the drafts do: how the examples fare, and what has changed since the last save."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypedDict

from trampel.engine.api import (
    Budget,
    Finding,
    LimitError,
    Procedure,
    TrampelError,
    files_under,
    yes_or_no,
)
from trampel.engine.api.changes import ChangeGroup, ChangeRow
from trampel.engine.api.odds import Odds, OddsQuestion, odds
from trampel.engine.api.tools import DiffSide, FlowPair, change_groups, reworded, run_examples

from ..comparison import odds_rows, paired_chances, situation_of
from ..i18n import Message, translate
from ..page.state.restoring import start_run
from ..page.state.url_state import UrlState
from .charts import FolderCharts
from .new_files import is_the_starter

#: The chances beside the changes are given up if they take longer than this.
_SECONDS_FOR_ODDS = 2


class Remark(TypedDict):
    """A Remark is a sentence about one line of a file."""

    text: str
    path: str
    line: int


class ExampleResult(TypedDict):
    """An ExampleResult says how one example has fared. One that has passed has no remarks."""

    name: str
    is_overruled: bool
    remarks: list[Remark]
    trace: list[str]


class ExampleResults(TypedDict):
    """ExampleResults are those of one flow, with the arrows that none of its examples takes."""

    examples: list[ExampleResult]
    never_taken: list[Remark]


def remark_of(finding: Finding) -> Remark:
    return {
        "text": finding.message,
        "path": Path(finding.file).resolve().as_posix() if finding.file else "",
        "line": finding.line or 1,
    }


def in_words(answer: str, lang: str) -> str:
    """Translates `yes` and `no`. Any other answer or name of an arrow stays as it is."""
    return translate(yes_or_no(answer == "yes"), lang) if answer in ("yes", "no") else answer


def examples_files(charts: FolderCharts, procedure: Procedure) -> list[Path]:
    """Returns the files with a flow's examples: those of the folder first, then those of a bundled pack."""
    flows = {procedure.path.resolve(), procedure.rules.chart.path.resolve()}
    files = dict.fromkeys(
        [*files_under(charts.root), *procedure.path.parent.glob(f"{procedure.path.stem}.examples.*")]
    )
    return [
        path
        for path in files
        if path not in flows
        and charts.flow_for(path) in flows
        and charts.finder.peek_kind(path) == "examples"
    ]


def example_results(charts: FolderCharts, procedure: Procedure, lang: str) -> ExampleResults:
    results = run_examples(examples_files(charts, procedure), charts.finder, charts.games, lang)
    examples: list[ExampleResult] = [
        {
            "name": example.name,
            "is_overruled": example.is_overruled,
            "remarks": list(map(remark_of, example.findings)),
            "trace": example.trace,
        }
        for example in results.examples
    ]
    never_taken: list[Remark] = [
        {
            "text": f"{edge.node} → {edge.target} ({in_words(edge.exit, lang)})",
            "path": Path(edge.file).resolve().as_posix(),
            "line": edge.line,
        }
        for edge in results.never_taken
    ]
    return {"examples": examples, "never_taken": never_taken}


def versions_of(flow: Path, saved: FolderCharts, drafted: FolderCharts) -> tuple[Path, Path]:
    """Returns the saved flow and the drafted one. They differ if a draft changes what is played for it."""
    before, after = (charts.games.played_for(flow).resolve() for charts in (saved, drafted))
    return (flow, flow) if before == after else (before, after)


def changes(
    saved: FolderCharts, drafted: FolderCharts, lang: str, watch: Callable[[], object]
) -> list[ChangeGroup]:
    """Compares each chart that reads a draft with its saved version. A draft's errors are raised."""
    pairs = []
    faulty = []
    begun = []
    # A change that a house rule inherits is listed under the first chart that has it.
    for flow in sorted(drafted.flows(), key=lambda flow: len(drafted.games.lineage(flow))):
        watch()
        before, after = versions_of(flow, saved, drafted)
        try:
            old = saved.load(before)
        except TrampelError:
            faulty.append(before)
            continue
        if before == after and old.is_current(drafted.finder):
            continue
        if before == after and is_the_starter(before):
            begun.append(drafted.load(after))
        else:
            pairs.append(FlowPair(DiffSide(old, None), DiffSide(drafted.load(after), None)))
    rows = [ChangeRow(flow.name, "", translate(Message("edit-saved-has-errors"), lang)) for flow in faulty]
    not_compared = [ChangeGroup(translate(Message("edit-not-compared"), lang), "", rows)] if rows else []
    return [*change_groups(pairs, lang, begun), *reworded(pairs, lang), *not_compared]


def renamed(names: Iterable[tuple[str, str]], lang: str) -> list[ChangeGroup]:
    """Returns the old and new names as one group or none."""
    rows = [ChangeRow("", old, new) for old, new in names]
    return [ChangeGroup(translate(Message("edit-renamed"), lang), "", rows)] if rows else []


def changed_odds(
    old: Procedure, new: Procedure, game: UrlState, notice: str, watch: Callable[[], object]
) -> ChangeGroup:
    """Returns the chances that differ for a game's starting state, or says why there are none.

    The `notice` says why the game is unfit for the comparison, and is empty if it is fit.
    """
    title = translate(Message("edit-changed-odds"), game.lang)

    def not_compared(cause: str) -> ChangeGroup:
        return ChangeGroup(title, translate(Message("edit-odds-not-compared", cause=cause), game.lang), [])

    if notice:
        return not_compared(notice)
    try:
        before = _odds_at_the_start(old, game, watch)
        after = _odds_at_the_start(new, game, watch)
    except LimitError:
        return not_compared(translate(Message("edit-odds-take-too-long"), game.lang))
    except TrampelError as error:
        cause = Message("edit-a-version-has-no-odds", cause=error.findings[0].content)
        return not_compared(translate(cause, game.lang))
    # A chance may move by less than its row shows.
    moved = {label for label, saved, drafted in paired_chances(before, after) if saved != drafted}
    rows = [row for row in odds_rows(before, after, game.lang) if row.old != row.new or row.subject in moved]
    start = game.in_view("play")
    state = situation_of(start_run(old, start), start_run(new, start), game.lang)
    charts = dict.fromkeys(side.rules.chart.title(game.lang) for side in (old, new))
    title += ": " + " → ".join(charts)
    verdict = "" if rows else translate(Message("edit-odds-are-the-same"), game.lang)
    return ChangeGroup(title, ". ".join(filter(None, [state, verdict])), rows)


def _odds_at_the_start(procedure: Procedure, game: UrlState, watch: Callable[[], object]) -> Odds:
    budget = Budget(seconds=_SECONDS_FOR_ODDS, progress=lambda *_: watch())
    return odds(procedure, OddsQuestion(state=game.state, settings=game.settings), game.lang, budget)
