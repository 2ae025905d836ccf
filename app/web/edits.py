"""Carries out what a form sends: first its inputs, then the command of the button that was pressed."""

from __future__ import annotations

import copy
import json
import random
from collections.abc import Mapping
from typing import Any

from trampel.engine.api import (
    Declaration,
    Finding,
    InputError,
    LimitError,
    PartialState,
    Procedure,
    Run,
    open_data,
    random_answer,
    types,
)

from ..wording import tell
from .forms import players_on_offer
from .link import Link
from .shelf import Card

MOST_RECORDS = 100


def draft_of(procedure: Procedure, link: Link) -> PartialState:
    draft = PartialState(procedure, link.state, link.settings, link.lang)
    if draft.size > MOST_RECORDS:
        raise LimitError(Finding("limit", tell("too_big", link.lang, limit=MOST_RECORDS)))
    return draft


def blank_state(procedure: Procedure, lang: str) -> dict[str, Any]:
    """No records, and the first player on offer wherever one is needed."""
    draft = PartialState(procedure, {}, None, lang)
    needed = [
        d for d in draft.declarations if d.needs_value and types.keyword_of(d.type) in ("list", "player")
    ]
    return {
        d.name: [] if types.keyword_of(d.type) == "list" else players_on_offer(draft)[0]
        for d in needed
        if not d.min
    }


def with_state(procedure: Procedure, link: Link, state: Any) -> Link:
    """Any change to the state or the settings begins the game anew."""
    return link.but(state=draft_of(procedure, link.but(state=state)).state, answers=())


def replay(procedure: Procedure, link: Link) -> Run:
    is_ask = link.view == "ask"
    run = procedure.start({} if is_ask else link.state, link.settings, link.lang, is_ask)
    for answer in link.asked if is_ask else link.answers:
        run.answer(answer)
    return run


def apply(card: Card, link: Link, form: Mapping[str, str]) -> Link:
    assert card.procedure
    editor = _Editor(card, card.procedure, link, form)
    try:
        for name in [name for name in form if name.startswith("[")]:
            editor.set(json.loads(name), form[name].strip() or None)
        verb, *arguments = json.loads(form.get("do") or '["apply"]')
        if verb != "apply":
            editor.commands[verb](*arguments)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        # Only a hand-made address gets here.
        raise InputError(Finding("bad-link", tell("bad_link", link.lang, name="do"))) from None
    return editor.result()


class _Editor:
    def __init__(self, card: Card, procedure: Procedure, link: Link, form: Mapping[str, str]) -> None:
        self.card, self.procedure, self.link, self.form = card, procedure, link, form
        self.start = draft_of(procedure, link)
        self.data: dict[str, Any] = copy.deepcopy({"state": self.start.state, "settings": link.settings})
        if owner := form.get("new_owner", "").strip():
            self.owner(owner)
        verbs = (
            self.set,
            self.add,
            self.count,
            self.point,
            self.owner,
            self.example,
            self.reset,
            self.view,
            self.answer,
        )
        self.commands: dict[str, Any] = {verb.__name__: verb for verb in verbs}

    def result(self) -> Link:
        procedure, link = self.procedure, self.link
        settings = procedure.tidy_settings(self.data["settings"])
        changed = with_state(procedure, link.but(settings=settings), self.data["state"])
        is_same = changed.state == self.start.state and settings == procedure.tidy_settings(link.settings)
        return changed.but(answers=link.answers) if is_same else changed

    def set(self, place: list[Any], value: Any) -> None:
        holder = self.data[place[0]]
        for step in place[1:-1]:
            holder = holder[step]
        if value is None:
            holder.pop(place[-1], None)
        else:
            holder[place[-1]] = value

    def add(self, table: str, given: dict[str, Any]) -> None:
        entries, declaration = (
            self.data["state"].setdefault(table, []),
            self.procedure.rules.tables[table],
        )
        fields = (declaration.fields or {}).values()
        new = {field.name: self._some_value(field) for field in fields if field.needs_value} | given
        alike = next((entry for entry in entries if entry | {"count": 0} == new | {"count": 0}), None)
        if alike is None:
            entries.append(new)
        else:
            alike["count"] = alike.get("count", 1) + 1

    def _some_value(self, field: Declaration) -> Any:
        """A start for a required field that no button asked for."""
        if isinstance(field.type, types.EnumType):
            return next(iter(field.type.enum.members))
        firsts = (
            self.start.first_records.get(field.type.table)
            if isinstance(field.type, types.RecordType)
            else None
        )
        return {
            "int": min(field.max or 0, 0) if field.min is None else field.min,
            "bool": False,
            "list": [],
            "dice": "1d6",
            "player": players_on_offer(self.start)[0],
            "record": self.start.id(firsts[0]) if firsts else None,
        }.get(types.keyword_of(field.type), f"{field.label(self.link.lang)} {self.start.size + 1}")

    def count(self, table: str, number: int, step: int) -> None:
        entries = self.data["state"][table]
        entry = entries[number]
        if "id" in entry and step > 0:
            entries.insert(number + 1, {key: value for key, value in entry.items() if key != "id"})
            return
        entry["count"] = entry.get("count", 1) + step
        if entry["count"] == 0 and "id" in entry:
            for name, declaration in self.procedure.rules.tables.items():
                refs = [
                    key
                    for key, field in (declaration.fields or {}).items()
                    if types.keyword_of(field.type) == "record"
                ]
                for other in self.data["state"].get(name, ()):
                    for key in [key for key in refs if other.get(key) == entry["id"]]:
                        del other[key]

    def point(self, place: list[Any], table: str, number: int) -> None:
        """A record that is pointed to needs an id, and so an entry of its own."""
        entries, id = self.data["state"][table], self.start.id(self.start.first_records[table][number])
        self.set(place, id)
        entries.insert(number, entries[number] | {"id": id, "count": 1})
        entries[number + 1] = {key: value for key, value in entries[number + 1].items() if key != "id"}
        entries[number + 1]["count"] = entries[number + 1].get("count", 1) - 1

    def owner(self, name: str) -> None:
        self.link = self.link.but(owner=" ".join(name.lower().split())[:40])

    def example(self, name: str | None) -> None:
        paths = {path.stem: path for path in self.card.examples}
        self.data["state"] = (
            blank_state(self.procedure, self.link.lang)
            if name is None
            else open_data(paths[name], self.procedure.finder)
        )

    def reset(self) -> None:
        self.data["settings"] = {}

    def view(self, name: str) -> None:
        self.link = self.link.but(view={"play": "play", "odds": "odds"}[name])

    def answer(self, given: str | None = "") -> None:
        """None lets chance answer; no argument takes what was typed."""
        run = replay(self.procedure, self.link)
        if given is None and run.request:
            given = random_answer(run.request, random.Random())
        run.answer(given or self.form.get("typed", ""))
        self.link = self.link.but(**{"asked" if self.link.view == "ask" else "answers": tuple(run.answers)})
