"""Plays a run interactively, by asking the players at a terminal."""

from __future__ import annotations

import random
import re
from collections.abc import Sequence

from trampel.engine.api import AnswerError, Finding, Request, Run, fold, random_answer, recap_of
from trampel.engine.messages import Joined

from ...i18n import Message
from .transcript import Transcript, request_lines

#: These words undo in any language. They are spelt as `fold` spells them.
_UNDO_WORDS = ("u", "undo", "zurueck", "rueckgaengig")
#: Each hint is listed under the `kind` of request that it is for.
_HOW_TO_ANSWER = {
    "roll": Message("dialogue-keys-roll"),
    "draw": Message("dialogue-keys-draw"),
    "question": Message("dialogue-keys-question"),
    "choice": Message("dialogue-keys-choice"),
}


class Dialogue:
    """Prompts for each request of a run, and passes on the answer or undoes the last one."""

    def __init__(self, run: Run, transcript: Transcript, chance: random.Random, is_automatic: bool) -> None:
        self._run = run
        self._transcript = transcript
        self._console = transcript.console
        self._chance = chance
        self._is_automatic = is_automatic
        #: An undo goes back to one of these counts of answers. There is one for each answer that a person
        #: gave.
        self._undo_points = [] if is_automatic else list(range(len(run.answers)))

    def run_to_end(self) -> None:
        """Asks until the run or the input ends."""
        while request := self._run.request:
            self._transcript.catch_up(self._run)
            try:
                self._take(request.at_the_table, self._ask(request.at_the_table))
            except AnswerError as error:
                self._console.print(error.findings[0].content, colour="red")
            except (EOFError, KeyboardInterrupt):
                self._console.print("")
                return

    def _ask(self, request: Request) -> str:
        self._console.print_wrapped(*recap_of(self._run).situation)
        question, *details = request_lines(self._run, request, self._console.lang)
        self._console.print_wrapped(f"» {question}", colour="cyan", bold=True)
        self._console.print_wrapped(*details)
        if _is_pick(request):
            for key, (id, label) in zip(_keys(request), request.offers, strict=True):
                line = key if key == label else f"{key}) {label.removeprefix(f'{id}. ')}"
                self._console.print(line, indent=2)
        hints = [_HOW_TO_ANSWER[request.kind]]
        if request.kind == "question" and len(request.options) == 1:
            hints = [Message("dialogue-keys-only", answer=request.labels[0].partition(":")[0])]
        if self._undo_points:
            hints.append(Message("dialogue-keys-undo"))
        return input(f"  [{self._console.words(Joined(tuple(hints), '; '))}] > ").strip()

    def _take(self, request: Request, typed: str) -> None:
        if fold(typed) in _UNDO_WORDS and typed not in request.options:
            self._undo()
            return
        answers_before = len(self._run.answers)
        self._run.answer(self._answer_meant(request, typed))
        self._undo_points.append(answers_before)
        if self._is_automatic:
            self._run.auto(self._chance)

    def _undo(self) -> None:
        answers = list(self._run.answers)
        kept = self._undo_points.pop() if self._undo_points else len(answers) - 1
        # With no answer given, this undoes once all the same, and the run says why it cannot.
        for _ in range(len(answers) - kept):
            self._run.undo()
        self._transcript.rewind(self._run)
        self._console.print(Message("dialogue-taken-back", answer=answers[kept]))

    def _answer_meant(self, request: Request, typed: str) -> str:
        if not typed and request.kind in ("roll", "draw"):
            return random_answer(request, self._chance) or ""
        if _is_pick(request):
            return _option_meant(request, typed)
        return request.answer_for(typed)


def _is_pick(request: Request) -> bool:
    return request.kind in ("choice", "draw")


def _keys(request: Request) -> list[str]:
    """Returns what to type for each option. Ids that begin with a digit are their own keys, to be clear."""
    if any(id[:1].isdigit() for id in request.options):
        return [offer.answer for offer in request.offers]
    return [str(number) for number in range(1, len(request.offers) + 1)]


def _option_meant(request: Request, typed: str) -> str:
    """Returns the id of the option whose key, id or start of a label has been typed."""
    keys = _keys(request)
    answers = [offer.answer for offer in request.offers]
    if keys == answers and re.fullmatch(r"[-+−]?\d+", typed):
        # The run knows best which option a number means, and which range holds it.
        return typed
    # A number must match in full, or 1 would pick the option labelled 12.
    match_labels = _places_equal_to if typed[:1].isdigit() else _places_starting_with
    readings = [
        _places_equal_to(typed, keys),
        _places_equal_to(typed, answers),
        match_labels(typed, [offer.label for offer in request.offers]),
    ]
    for places in readings:
        if typed and len(places) == 1:
            return answers[places[0]]
    if typed in request.options:
        return typed
    raise AnswerError(Finding("bad-answer", Message("dialogue-choose-from", keys=", ".join(keys))))


def _places_equal_to(typed: str, names: Sequence[str]) -> list[int]:
    return [place for place, name in enumerate(names) if fold(name) == fold(typed)]


def _places_starting_with(typed: str, names: Sequence[str]) -> list[int]:
    return [place for place, name in enumerate(names) if fold(name).startswith(fold(typed))]
