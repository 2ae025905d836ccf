"""Words the session's finished games, for players to read aloud or to save."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from trampel.engine.messages import Translatable

from ...i18n import Message, translate
from ..state.records import GameRecord


@dataclass(frozen=True)
class LogEntry:
    """Describes one game by a line to read aloud and the details below it."""

    key: str
    #: The notice is empty unless the rules have changed since the game before.
    rules_notice: str
    heading: str
    losses: list[str]
    details: list[str]


@dataclass(frozen=True)
class Log:
    """Describes the log as the page shows it."""

    #: The latest game comes first.
    entries: list[LogEntry]
    #: The count leaves out the games that were taken back.
    count: int
    save_url: str


def log_entries(records: Sequence[GameRecord], lang: str) -> list[LogEntry]:
    entries = []
    last_editions: dict[str, str] = {}
    for number, record in enumerate(records, 1):
        has_other_rules = last_editions.get(record.game, record.edition) != record.edition
        last_editions[record.game] = record.edition
        entries.append(_entry(number, record, has_other_rules, lang))
    return entries


def _entry(number: int, record: GameRecord, has_other_rules: bool, lang: str) -> LogEntry:
    verdict = record.verdict
    rules_notice = Message("page-log-other-rules", number=number)
    heading = f"{number}. {verdict.title}: {verdict.outcome}"
    if record.is_withdrawn:
        heading = translate(Message("page-log-withdrawn", game=heading), lang)
    before = [Message("page-log-before", lines="; ".join(verdict.field))] if verdict.field else []
    after = [Message("page-log-after", lines="; ".join(verdict.afterwards))] if verdict.afterwards else []
    losses = [Message("page-log-losses", lines="; ".join(verdict.losses))] if verdict.losses else []
    details: list[Translatable] = [*before, *verdict.steps, *after]
    return LogEntry(
        key=f"log {record.game_id} {number}",
        rules_notice=translate(rules_notice, lang) if has_other_rules else "",
        heading=heading,
        losses=[translate(line, lang) for line in losses],
        details=[translate(line, lang) for line in details],
    )


def log_text(records: Sequence[GameRecord], lang: str) -> str:
    lines = []
    for entry in log_entries(records, lang):
        if entry.rules_notice:
            lines += [entry.rules_notice, ""]
        lines += [entry.heading, *(f"    {line}" for line in (*entry.details, *entry.losses)), ""]
    return "\n".join(lines)


def log_of(records: Sequence[GameRecord], lang: str, save_url: str) -> Log:
    return Log(log_entries(records, lang)[::-1], count_of_games(records), save_url)


def count_of_games(records: Sequence[GameRecord]) -> int:
    return sum(not record.is_withdrawn for record in records)
