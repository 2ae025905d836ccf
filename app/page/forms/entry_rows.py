"""Builds the row in which one entry of a list of records is shown and changed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from trampel.engine.api import Declaration, RecordList, types
from trampel.engine.api.editing import (
    ChangeCount,
    EntryPlace,
    FieldPlace,
    FormEntry,
    PartialState,
    PointReference,
    SetValue,
    as_typed,
)

from ...i18n import Message
from .commands import ChooseWholeEntry, entry_key, place_key
from .controls import Button, Control, control_for


@dataclass(frozen=True, kw_only=True)
class EntryRow:
    """Describes the row of one entry, which stands for one or more alike records."""

    key: str
    title: str
    owner: str
    count: int
    one_less: ChangeCount
    one_more: ChangeCount
    toggles: list[Button] = field(default_factory=list)
    required: list[Control] = field(default_factory=list)
    #: The folded controls stand behind "More", and the notes tell the values that only they would show.
    folded: list[Control] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    #: This maps the key of each button and control to the field that it changes.
    fields: dict[str, Declaration] = field(default_factory=dict)
    #: If the entry has several records, this button makes the controls change them all.
    for_all: Button | None = None


def kind_field(record_list: RecordList) -> Declaration | None:
    """Returns the field that says what a record is: the first enum that needs a value."""
    return next(iter(record_list.required_fields(types.EnumType)), None)


def owner_field(record_list: RecordList) -> Declaration | None:
    return next(iter(record_list.required_fields(types.PlayerType)), None)


class RowBuilder:
    """Builds the rows of one list of records."""

    def __init__(
        self, partial: PartialState, record_list: RecordList, players: list[str], whole_entry: str
    ) -> None:
        self._partial = partial
        self._presenter = partial.presenter
        self._record_list = record_list
        self._players = players
        self._whole_entry = whole_entry
        self._kind_field = kind_field(record_list)
        self._owner_field = owner_field(record_list)

    def row(self, entry: FormEntry) -> EntryRow:
        place = EntryPlace(self._record_list.name, entry.key)
        key = entry_key(place)
        is_whole = key == self._whole_entry
        for_all = None
        if entry.count > 1 and len(self._record_list.fields) > bool(self._kind_field):
            choice = ChooseWholeEntry(None if is_whole else place)
            for_all = Button(Message("page-for-all", number=entry.count), choice, f"{key} all", is_whole)
        row = EntryRow(
            key=key,
            title=self._title(entry),
            owner=as_typed(entry.fields.get(self._owner_field.name)) if self._owner_field else "",
            count=entry.count,
            one_less=ChangeCount(place, -1),
            one_more=ChangeCount(place, 1),
            for_all=for_all,
        )
        for declaration in self._record_list.fields.values():
            if declaration is not self._kind_field and self._is_offered(entry, declaration):
                self._add_field(row, entry, declaration, FieldPlace(place, declaration.name, is_whole))
        return row

    def _title(self, entry: FormEntry) -> str:
        if entry.first_record is not None and (entry.id is not None or not self._kind_field):
            return self._presenter.name(entry.first_record)
        if self._kind_field:
            return self._presenter.value(
                self._kind_field.type, as_typed(entry.fields.get(self._kind_field.name))
            )
        texts = self._record_list.required_fields(types.TextType)
        return " ".join(as_typed(entry.fields.get(text.name)) for text in texts) or "–"

    def _is_offered(self, entry: FormEntry, declaration: Declaration) -> bool:
        """Tells whether a field gets a control.

        A field at its default gets none if the rules' checks would refuse the nearest other value.
        """
        if entry.first_record is None:
            return False
        if declaration.name in entry.fields:
            return True
        match declaration.type:
            case types.BoolType():
                return self._tolerates(entry, declaration, not declaration.default)
            case types.IntType() if declaration.default is not None:
                return self._tolerates(entry, declaration, declaration.default + 1)
        return True

    def _tolerates(self, entry: FormEntry, declaration: Declaration, value: int | bool) -> bool:
        assert entry.first_record is not None
        return self._partial.tolerates(self._record_list, entry.first_record, declaration.name, value)

    def _add_field(
        self, row: EntryRow, entry: FormEntry, declaration: Declaration, place: FieldPlace
    ) -> None:
        value = entry.fields.get(declaration.name, types.as_data(declaration.default))
        # The row's own line shows the owner.
        is_owner = declaration is self._owner_field
        match declaration.type:
            case types.RecordType(record_list=target_list):
                row.toggles.extend(self._target_buttons(entry, declaration, place, target_list))
            case types.BoolType():
                row.toggles.append(
                    Button(declaration.label, SetValue(place, not value), place_key(place), bool(value))
                )
            case _ if declaration.needs_value and not is_owner:
                row.required.append(control_for(declaration, value, place, self._players))
            case _:
                row.folded.append(control_for(declaration, value, place, self._players))
                if declaration.name in entry.fields and not is_owner:
                    row.notes.append(self._note(declaration, value))
        controls: list[Button | Control] = [*row.toggles, *row.required, *row.folded]
        for control in controls:
            row.fields.setdefault(control.key, declaration)

    def _note(self, declaration: Declaration, value: object) -> str:
        words = as_typed(value)
        if isinstance(declaration.type, types.EnumType):
            words = self._presenter.value(declaration.type, value)
        return f"{declaration.label(self._partial.lang)}: {words}"

    def _target_buttons(
        self, entry: FormEntry, reference: Declaration, place: FieldPlace, target_list: str
    ) -> Iterator[Button]:
        for target, pointing in self._targets(place, target_list):
            label = f"{reference.label(self._partial.lang)} {self._presenter.record(target)}"
            key = f"{place_key(place)}>{pointing.target.key}{'+' if pointing.to_second else ''}"
            if entry.fields.get(reference.name) == self._partial.id(target):
                yield Button(label, SetValue(place, None), key, pressed=True)
            elif target != entry.first_record and self._tolerates(entry, reference, target):
                yield Button(label, pointing, key, pressed=False)

    def _targets(self, place: FieldPlace, target_list: str) -> Iterator[tuple[int, PointReference]]:
        """Yields one record of each entry, and two where the first differs from the others by its id."""
        for entry in self._partial.entries(target_list):
            if entry.first_record is None:
                continue
            target = EntryPlace(target_list, entry.key)
            yield entry.first_record, PointReference(place, target)
            if entry.id is not None and entry.count > 1:
                yield entry.first_record + 1, PointReference(place, target, to_second=True)
