"""Shows the players' page for a draft. It keeps no session, so each request plays all answers again."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import NamedTuple, TypedDict
from urllib.parse import parse_qsl, unquote, urlsplit

import yaml

from trampel.engine.api import (
    Finding,
    InputError,
    Presenter,
    Procedure,
    Run,
    StateData,
    TrampelError,
    files_under,
    open_data,
    report_of,
    trace_of,
)
from trampel.engine.api.assistance import Renamings
from trampel.render import diagram_of, svg_id_of

from ..i18n import Message, translate
from ..page import FlowRegistry, HttpRequest, Router, ServedFlow
from ..page.http_messages import HttpResponse
from ..page.state.reconciliation import reconciled_settings, reconciled_state
from ..page.state.restoring import blank_state_of, run_at
from ..page.state.url_parser import UrlParser
from ..page.state.url_state import CARRIED, UrlState
from .charts import FolderCharts
from .renamings import carried_over
from .results import Remark, in_words, remark_of

_FLOW = "draft"
#: These parameters would tie a game to the rules that it began under.
_OF_A_SESSION = (CARRIED, "game", "rules")


class PlayedPage(TypedDict):
    """A PlayedPage is one screen of the players' page."""

    html: str
    #: The game has passed the boxes with these ids in the SVG. An end has one for each arrow into it.
    boxes: list[str]
    has_ended: bool
    #: The game or its odds have met these problems in the rules.
    problems: list[Remark]
    #: This names the values of the URL that the rules no longer accept. It is empty if there are none.
    notice: str


class TrialGame(NamedTuple):
    """A TrialGame is what the present rules make of a URL."""

    game: UrlState
    #: This names the values that they have left out. It is empty if there are none.
    notice: str


def played_page(
    charts: FolderCharts,
    procedure: Procedure,
    url: str,
    renamings: Renamings,
    lang: str,
    watch: Callable[[], object],
) -> PlayedPage:
    """Answers a URL of the page as for a browser without scripts, whose URLs hold all there is."""
    flow = ServedFlow(
        name=_FLOW,
        procedure=procedure,
        fingerprint="draft",
        edition="draft",
        examples=_example_states(charts, procedure),
        is_sub_flow=False,
        first_settings={},
    )
    router = Router(FlowRegistry({_FLOW: flow}, stamp="draft", identity="draft"), lang)
    if unquote(urlsplit(url).path) == f"/edit/{_FLOW}":
        request = HttpRequest(path=f"/edit/{_FLOW}", parameters=_parameters(url))
        response = router.respond(request)
        if response.status == HTTPStatus.CONFLICT:
            # Players are asked before a change ends their game. A trial game is not worth the question.
            response = router.respond(replace(request, parameters={**request.parameters, "answers": ""}))
        if "Location" not in response.headers:
            return {
                "html": response.text,
                "boxes": [],
                "has_ended": False,
                "problems": _problems(response, lang),
                "notice": "",
            }
        url = response.headers["Location"]
    game, notice = game_at(url, renamings, procedure, lang)
    response = router.respond(HttpRequest(path=f"/flow/{_FLOW}", parameters=game.parameters, watch=watch))
    try:
        run = run_at(procedure, game) if game.view in ("play", "ask") else None
    except TrampelError:
        # The page says why.
        run = None
    return {
        "html": response.text,
        "boxes": _boxes_passed_by(run, procedure.presenter(game.settings, lang)) if run else [],
        "has_ended": bool(run and run.outcome and game.view == "play"),
        "problems": _problems(response, lang),
        "notice": notice,
    }


def _boxes_passed_by(run: Run, presenter: Presenter) -> list[str]:
    diagram = diagram_of(presenter, trace=trace_of(run))
    return [svg_id_of(box) for box in diagram.boxes if box.visited]


def _problems(response: HttpResponse, lang: str) -> list[Remark]:
    return [remark_of(finding.in_language(lang)) for finding in response.findings_in_rules]


def game_at(url: str, renamings: Renamings, procedure: Procedure, lang: str) -> TrialGame:
    """Reads a URL, and keeps as much of its state and settings as the rules now accept."""
    parser = UrlParser(_parameters(url), lang)
    game = carried_over(parser.read(_FLOW), procedure, renamings)
    given = blank_state_of(procedure, lang) if parser.is_plain else game.state
    state = reconciled_state(procedure, given, lang)
    settings = reconciled_settings(procedure, game.settings)
    dropped = "; ".join([*state.dropped, *settings.dropped])
    notice = dropped and translate(Message("edit-values-left-out", values=dropped), lang)
    return TrialGame(replace(game, state=state.values, settings=settings.values), notice)


def url_after(renamings: Renamings, url: str, procedure: Procedure, lang: str) -> str:
    """Returns the URL of the same game in the names of these rules."""
    game = UrlParser(_parameters(url), lang).read(_FLOW)
    respelt = carried_over(game, procedure, renamings)
    return url if respelt == game else respelt.url()


def _parameters(url: str) -> dict[str, str]:
    pairs = parse_qsl(urlsplit(url).query, keep_blank_values=True)
    return {name: value for name, value in reversed(pairs) if name not in _OF_A_SESSION}


def _example_states(charts: FolderCharts, procedure: Procedure) -> dict[str, StateData]:
    """Returns the states that the flow accepts: those of the folder, and those of its own pack."""
    states = {}
    for path in (*files_under(procedure.path.parent / "states"), *files_under(charts.root)):
        with suppress(InputError):
            state = open_data(path, charts.finder) if charts.finder.peek_kind(path) == "data" else None
            if state and procedure.accepts(state):
                states[path.stem] = state
    return states


def example_of(game: UrlState, procedure: Procedure) -> str:
    """Returns a game that has ended as an entry of an examples file, which expects what has happened."""
    run = run_at(procedure, game.in_view("play"))
    if run.outcome is None:
        raise InputError(Finding("bad-value", Message("edit-game-not-over")))
    trace = trace_of(run)
    plain = {
        key: variable
        for key, variable in procedure.rules.state.items()
        if key not in procedure.rules.record_lists
    }
    changed = [
        key
        for key, variable in plain.items()
        if trace.memory[variable.slot] != trace.context.start[variable.slot]
    ]
    expect = {
        "outcome": run.outcome,
        "path": run.path,
        "removed": [loss.id for loss in run.losses],
        "state": {key: value for key, value in run.state.items() if key in changed},
    }
    answers = [in_words(answer, game.lang) for answer in run.answers]
    example = {
        "name": " · ".join([report_of(run).verdict or run.outcome, *answers]),
        "state": game.state,
        "settings": game.settings,
        "answers": run.answers,
        "expect": {key: value for key, value in expect.items() if value},
    }
    # JSON leaves only the plain types, which are all that YAML writes without tags.
    data = json.loads(json.dumps([{key: value for key, value in example.items() if value}]))
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, default_flow_style=None, width=100)
