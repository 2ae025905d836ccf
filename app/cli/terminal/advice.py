"""Adds advice on flags to the engine's findings, since only the command line knows which flag would help."""

from __future__ import annotations

from dataclasses import replace

from trampel.engine.api import Finding
from trampel.engine.messages import Joined

from ...i18n import Message
from .shell import command_line

#: Each advice is listed under the id of the message that it follows.
_ADVICE = {
    "too-many-positions": Message("advice-fewer-positions"),
    "number-has-many-values": Message("advice-more-positions"),
    "too-many-hands": Message("advice-more-positions"),
    "takes-too-long": Message("advice-more-time"),
    "too-many-states": Message("advice-fewer-states"),
    "too-many-records-in-positions": Message("advice-fewer-positions"),
    "needs-a-person-no-condition": Message("advice-give-the-answer"),
    "needs-a-person-no-value": Message("advice-give-the-answer"),
    "needs-a-person-by-state": Message("advice-give-the-answer"),
    "needs-a-start": Message("advice-give-the-answer"),
    "needs-a-person-by-setting": Message("advice-set-or-answer"),
    "stalling-picks": Message("advice-leave-out-best"),
    "stalling-run": Message("advice-leave-out-best"),
    "file-of-no-kind": Message("advice-name-the-flow"),
    "no-rule-files": Message("advice-init"),
    "no-flows-here": Message("advice-init"),
    "rival-games": Message("advice-choose-the-game"),
    "file-is-game-not-flow": Message("advice-give-as-game"),
}


def with_advice(finding: Finding) -> Finding:
    if not isinstance(finding.content, Message):
        return finding
    advice = _advice_on(finding.content)
    if advice is None:
        return finding
    return replace(finding, content=Joined((finding.content, advice), "; "))


def _advice_on(message: Message) -> Message | None:
    if message.id == "reached-by-answers":
        answers = str(dict(message.arguments)["answers"])
        return Message("advice-replay", option=command_line(["--answers", answers]))
    return _ADVICE.get(message.id)
