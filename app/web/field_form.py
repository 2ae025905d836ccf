"""The form in which a state is set up, made from its declarations."""

from __future__ import annotations

from dataclasses import dataclass, field

from trampel.engine.api import (
    AddRecord,
    ChangeCount,
    Declaration,
    Entry,
    EntryPlace,
    FieldPlace,
    PartialState,
    PlainValue,
    PointReference,
    RecordList,
    SetValue,
    ValuePlace,
    players_on_offer,
    types,
)
from trampel.engine.messages import Wordable

from ..catalogue import Message
from .commands import ChooseOwner
from .controls import Button, Control, as_typed, control_for


@dataclass(frozen=True, kw_only=True)
class EntryRow:
    """One line of a list of records."""

    title: str
    owner: str
    count: int
    one_less: ChangeCount
    one_more: ChangeCount
    toggles: list[Button] = field(default_factory=list)
    required: list[Control] = field(default_factory=list)
    #: The controls behind "More", and the values that only they would show.
    folded: list[Control] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Listing:
    """A list of records, and the buttons that add to it."""

    label: Wordable
    owners: list[Button]
    adders: list[Button]
    rows: list[EntryRow]
    #: It is empty, and only there for records to move into.
    is_folded: bool


@dataclass(frozen=True)
class FieldForm:
    controls: list[Control]
    listings: list[Listing]


def field_form(partial: PartialState, owner: str) -> FieldForm:
    """`owner` is for whom records are added, if somebody has been chosen."""
    players = players_on_offer(partial, owner)
    owner = owner or _first_player_in(partial) or players[0]
    form = FieldForm(controls=[], listings=[])
    for declaration in partial.declarations:
        if isinstance(declaration, RecordList):
            form.listings.append(_ListingBuilder(partial, declaration, players, owner).build())
        else:
            value = partial.state.get(declaration.name, types.as_data(declaration.default))
            form.controls.append(control_for(declaration, value, ValuePlace(declaration.name), players))
    return form


def _first_player_in(partial: PartialState) -> str | None:
    for declaration in partial.declarations:
        player = partial.state.get(declaration.name)
        if player and isinstance(declaration.type, types.PlayerType):
            return str(player)
    return None


def _first_required(record_list: RecordList, kind: type[types.Type]) -> Declaration | None:
    return next(iter(record_list.required_fields(kind)), None)


class _ListingBuilder:
    def __init__(
        self, partial: PartialState, record_list: RecordList, players: list[str], owner: str
    ) -> None:
        self._partial = partial
        self._presenter = partial.presenter
        self._record_list = record_list
        self._entries = partial.entries(record_list.name)
        self._players = players
        self._owner = owner
        #: The fields that say what a record is, and whose.
        self._kind_field = _first_required(record_list, types.EnumType)
        self._owner_field = _first_required(record_list, types.PlayerType)

    def build(self) -> Listing:
        return Listing(
            label=self._record_list.label,
            owners=self._owner_buttons(),
            adders=self._adders(),
            rows=[self._row(number, entry) for number, entry in enumerate(self._entries)],
            is_folded=self._is_later_in_its_family() and not self._entries,
        )

    def _is_later_in_its_family(self) -> bool:
        record = types.item_type(self._record_list.type)
        return isinstance(record, types.RecordType) and record.family != self._record_list.name

    def _owner_buttons(self) -> list[Button]:
        if self._owner_field is None:
            return []
        return [Button(name, ChooseOwner(name), pressed=name == self._owner) for name in self._players]

    def _adders(self) -> list[Button]:
        owned: dict[str, PlainValue] = {}
        if self._owner_field:
            owned[self._owner_field.name] = self._owner
        kind = self._kind_field
        if kind is None or not isinstance(kind.type, types.EnumType):
            return [Button(Message("page-add"), AddRecord(self._record_list.name, owned))]
        buttons = []
        for name, member in kind.type.enum.members.items():
            given = {kind.name: name, **owned}
            count = sum(entry.count for entry in self._entries if entry.fields.items() >= given.items())
            buttons.append(Button(member.label, AddRecord(self._record_list.name, given), count=count))
        return buttons

    def _row(self, number: int, entry: Entry) -> EntryRow:
        place = EntryPlace(self._record_list.name, number)
        row = EntryRow(
            title=self._title(entry),
            owner=self._presenter.owner(entry.first_record),
            count=entry.count,
            one_less=ChangeCount(place, -1),
            one_more=ChangeCount(place, 1),
        )
        for declaration in self._record_list.fields.values():
            if declaration is not self._kind_field and self._is_offered(entry, declaration):
                self._add_field(row, entry, declaration, FieldPlace(place, declaration.name))
        return row

    def _title(self, entry: Entry) -> str:
        if self._kind_field and entry.id is None:
            return self._presenter.value(self._kind_field.type, entry.fields[self._kind_field.name])
        return self._presenter.name(entry.first_record)

    def _is_offered(self, entry: Entry, declaration: Declaration) -> bool:
        """A field at its default is left out where the rules' checks would refuse the nearest other value."""
        if declaration.name in entry.fields:
            return True
        match declaration.type:
            case types.BoolType():
                return self._tolerates(entry, declaration, not declaration.default)
            case types.IntType() if declaration.default is not None:
                return self._tolerates(entry, declaration, declaration.default + 1)
        return True

    def _tolerates(self, entry: Entry, declaration: Declaration, value: int | bool) -> bool:
        return self._partial.tolerates(self._record_list, entry.first_record, declaration.name, value)

    def _add_field(self, row: EntryRow, entry: Entry, declaration: Declaration, place: FieldPlace) -> None:
        value = entry.fields.get(declaration.name, types.as_data(declaration.default))
        # The row's own line shows the owner.
        is_owner = declaration is self._owner_field
        match declaration.type:
            case types.RecordType(record_list=target_record_list):
                row.toggles.extend(self._target_buttons(entry, declaration, place, target_record_list))
            case types.BoolType():
                row.toggles.append(Button(declaration.label, SetValue(place, not value), pressed=bool(value)))
            case _ if declaration.needs_value and not is_owner:
                row.required.append(control_for(declaration, value, place, self._players))
            case _:
                row.folded.append(control_for(declaration, value, place, self._players))
                if declaration.name in entry.fields and not is_owner:
                    row.notes.append(f"{declaration.label(self._partial.lang)}: {as_typed(value)}")

    def _target_buttons(
        self, entry: Entry, reference: Declaration, place: FieldPlace, target_record_list: str
    ) -> list[Button]:
        buttons = []
        for number, target_entry in enumerate(self._partial.entries(target_record_list)):
            target = target_entry.first_record
            label = f"{reference.label(self._partial.lang)} {self._presenter.record(target)}"
            if entry.fields.get(reference.name) == self._partial.id(target):
                buttons.append(Button(label, SetValue(place, None), pressed=True))
            elif target != entry.first_record and self._tolerates(entry, reference, target):
                pointing = PointReference(place, EntryPlace(target_record_list, number))
                buttons.append(Button(label, pointing, pressed=False))
        return buttons
