"""Writes an evening as JSON for the browser to keep, or packed for an address, and reads both back."""

from __future__ import annotations

import base64
import zlib
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, get_args

from trampel.engine.api import Finding, InputError, NextState

from ...i18n import Message
from ..address import Address
from ..address_reader import AddressReader
from ..assumptions import Assumptions
from ..json_values import json_text, parse_json
from .model import Discarded, Evening, Step, Table
from .records import GameRecord, Verdict

FORMAT = 2
MOST_BYTES = 2 * 1024 * 1024
#: An address has little room, so it carries only the last few steps and records.
_CARRIED_STEPS = 5
_CARRIED_RECORDS = 30
_CARRIED_IN_FULL = 2

#: Parsed JSON. Data of another shape makes its reader raise one of `_FAULTS`.
Json = Any
_FAULTS = (AttributeError, KeyError, TypeError, ValueError, zlib.error)


def as_text(evening: Evening, *, has_open_game: bool = False) -> str:
    """The site's script reads `open`, to hold new rules back."""
    return json_text({"format": FORMAT, "open": has_open_game, **_evening_data(evening)})


def packed(evening: Evening) -> str:
    if evening.is_empty and not evening.earlier:
        return ""
    return base64.urlsafe_b64encode(zlib.compress(as_text(_lightened(evening)).encode())).decode().rstrip("=")


def _lightened(evening: Evening) -> Evening:
    return Evening(
        tables=evening.tables,
        steps={game: steps[-_CARRIED_STEPS:] for game, steps in evening.steps.items()},
        log=evening.with_log_cut(_CARRIED_RECORDS, _CARRIED_IN_FULL).log,
        earlier=tuple(map(_lightened, evening.earlier[:1])),
    )


def unpacked(text: str) -> Evening:
    """Raises `InputError` if the text is no packed evening."""
    try:
        data = zlib.decompressobj().decompress(base64.urlsafe_b64decode(f"{text}=="), MOST_BYTES)
        return evening_from(parse_json(data.decode()))
    except _FAULTS:
        raise unreadable_evening() from None


def unreadable_evening() -> InputError:
    return InputError(Finding("bad-link", Message("page-evening-is-damaged")))


def _evening_data(evening: Evening) -> dict[str, object]:
    steps = {
        game: [[step.discarded, _table_data(step.before)] for step in steps]
        for game, steps in evening.steps.items()
    }
    return {
        "tables": {game: _table_data(table) for game, table in evening.tables.items()},
        "steps": steps,
        "log": [asdict(record) for record in evening.log],
        "earlier": [_evening_data(earlier) for earlier in evening.earlier],
    }


def _table_data(table: Table) -> dict[str, object]:
    return vars(table) | {"charts": {name: left.as_data() for name, left in table.charts.items()}}


def evening_from(data: Json) -> Evening:
    """Raises `InputError` if the data is no evening."""
    try:
        return Evening(
            tables={game: _table_from(table) for game, table in data["tables"].items()},
            steps={game: tuple(map(_step_from, steps)) for game, steps in data["steps"].items()},
            log=tuple(map(_record_from, data["log"])),
            earlier=tuple(map(evening_from, data["earlier"])),
        )
    except _FAULTS:
        raise unreadable_evening() from None


def _step_from(data: Json) -> Step:
    discarded, before = data
    return Step(_table_from(before), discarded if discarded in get_args(Discarded) else None)


def _table_from(data: Json) -> Table:
    return Table(
        flow=str(data["flow"]),
        state={**data["state"]},
        choices={**data["choices"]},
        owner=str(data["owner"]),
        players=tuple(map(str, data["players"])),
        charts={name: address_from(name, left) for name, left in data["charts"].items()},
    )


def address_from(flow: str, data: Mapping[str, object]) -> Address:
    reader = AddressReader(data, lang="")
    address = reader.read(flow)
    if reader.findings:
        raise unreadable_evening()
    return address


def _record_from(data: Json) -> GameRecord:
    return GameRecord(
        game_id=str(data["game_id"]),
        answers=tuple(_texts(data["answers"])),
        basis=str(data["basis"]),
        verdict=_verdict_from(data["verdict"]),
        is_withdrawn=bool(data["is_withdrawn"]),
        flow=str(data.get("flow", "")),
        fingerprint=str(data.get("fingerprint", "")),
    )


def _verdict_from(data: Json) -> Verdict:
    return Verdict(
        lang=str(data["lang"]),
        title=str(data["title"]),
        field=_texts(data["field"]),
        steps=_texts(data["steps"]),
        outcome=str(data["outcome"]),
        is_a_gap=bool(data["is_a_gap"]),
        exceptions=_texts(data["exceptions"]),
        losses=_texts(data["losses"]),
        afterwards=_texts(data["afterwards"]),
        assumptions=Assumptions(str(data["assumptions"]["summary"]), _texts(data["assumptions"]["lines"])),
        ways=[
            NextState(str(way["id"]), str(way["label"]), {**way["state"]}, _texts(way["lines"]))
            for way in data["ways"]
        ],
    )


def _texts(data: Json) -> list[str]:
    return [str(text) for text in data]
