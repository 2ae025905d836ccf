"""Asks the players at a terminal."""

from __future__ import annotations

import random

import click

from trampel.engine.api import (
    AnswerError,
    Finding,
    Request,
    Run,
    fold,
    random_answer,
    ruling_of_run,
    trace_of,
)

from ..wording import tell
from .console import echo, fitted, heading

_UNDO = ("u", "undo", "zurueck", "rueckgaengig")


def request_lines(run: Run) -> list[str]:
    assert run.request
    request = run.request.as_dict()
    player = request["player"] and trace_of(run).show.player(request["player"])
    text = f"{player}: {request['text']}" if player else request["text"]
    if request["kind"] != "roll":
        return [text]
    return [
        f"{text} ({_what_to_type(run.request, trace_of(run).lang)})",
        *(f"  {part}" for part in request["needs"].split(" · ") if part),
    ]


def _what_to_type(request: Request, lang: str) -> str:
    roll = request.as_dict()
    if roll["single_dice"]:
        return tell("each_die", lang, example=random_answer(request, random.Random(1)))
    return f"{roll['min']}–{roll['max']}"


class Dialogue:
    def __init__(self, run: Run, lang: str, rng: random.Random, auto: bool) -> None:
        self.run, self.lang, self.rng, self.auto = run, lang, rng, auto
        #: How many answers there were before each one that a person gave.
        self._marks = list(range(0 if auto else len(run.answers)))

    def hold(self) -> int:
        """Asks until the run or the input ends. Returns how many lines of the ruling it has printed."""
        run, shown = self.run, 0
        while run.request:
            lines = self._lines()
            echo(*fitted(lines[shown:]))
            shown = len(lines)
            try:
                self._take(run.request, self._ask(run.request))
            except AnswerError as error:
                echo(click.style(error.findings[0].message, "red"))
            except (EOFError, KeyboardInterrupt):
                echo("")
                break
            shown = min(shown, len(self._lines()))
        return shown

    def _lines(self) -> list[str]:
        ruling = ruling_of_run(self.run)
        return [heading(ruling.title), "", *ruling.trace_lines()]

    def _ask(self, request: Request) -> str:
        first, *more = request_lines(self.run)
        echo(click.style(fitted([f"» {first}"])[0], "cyan", bold=True), *fitted(more))
        if request.kind in ("choice", "draw"):
            for n, (id, label) in enumerate(zip(request.options, request.labels, strict=True), 1):
                key = n if _is_numbered(request) else id
                echo(f"  {key}) {label.removeprefix(f'{id}. ')}")
        hints = [tell(f"keys_{request.kind}", self.lang), *[tell("keys_undo", self.lang)] * bool(self._marks)]
        return input(f"  [{'; '.join(hints)}] > ").strip()

    def _take(self, request: Request, typed: str) -> None:
        run, before = self.run, len(self.run.answers)
        if fold(typed) in _UNDO and typed not in request.options:
            mark, given = self._marks.pop() if self._marks else before - 1, run.answers
            for _ in range(before - mark):
                run.undo()
            echo(tell("taken_back", self.lang, answer=given[mark]))
            return
        if not typed and request.kind in ("roll", "draw"):
            typed = random_answer(request, self.rng) or ""
        elif request.kind in ("choice", "draw"):
            typed = self._option(request, typed)
        run.answer(typed)
        self._marks.append(before)
        if self.auto:
            run.auto(self.rng)

    def _option(self, request: Request, typed: str) -> str:
        """The id meant by an option's key, its id, or the start of its label."""
        keys = (
            [str(n) for n in range(1, len(request.options) + 1)] if _is_numbered(request) else request.options
        )
        for names, is_start in (
            (keys, False),
            (request.options, False),
            (request.labels, not typed[:1].isdigit()),
        ):
            found = [
                n
                for n, name in enumerate(map(fold, names))
                if (name[: len(fold(typed))] if is_start else name) == fold(typed)
            ]
            if typed and len(found) == 1:
                return request.options[found[0]]
        raise AnswerError(Finding("bad-answer", tell("choose_from", self.lang, keys=", ".join(keys))))


def _is_numbered(request: Request) -> bool:
    """Options whose ids begin with a digit go by those, or 2 could mean two things."""
    return not any(id[:1].isdigit() for id in request.options)
