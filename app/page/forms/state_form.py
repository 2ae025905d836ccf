"""Builds the form in which players set up a state, from the state's declarations."""

from __future__ import annotations

from dataclasses import dataclass

from trampel.engine.api import PlainValue, RecordList, fold, types
from trampel.engine.api.editing import AddRecord, PartialState, ValuePlace, players_on_offer
from trampel.engine.messages import Translatable

from ...i18n import Message
from ..state.url_state import UrlState
from .commands import AddForOwner, ChooseOwner
from .controls import Button, Control, control_for
from .entry_rows import EntryRow, RowBuilder, kind_field, owner_field


@dataclass(frozen=True, kw_only=True)
class Listing:
    """Describes a list of records, and the buttons that add to it."""

    name: str
    label: Translatable
    owners: list[Button]
    adders: list[Button]
    rows: list[EntryRow]
    #: A list is folded if it is empty and only there for records to move into.
    is_folded: bool


@dataclass(frozen=True)
class StateForm:
    """Describes the whole form: a control for each single value, and a listing for each list of records."""

    controls: list[Control]
    listings: list[Listing]
    #: These are the keys of the controls by which the first problem may be corrected.
    remedies: list[str]


def state_form(partial: PartialState, url_state: UrlState) -> StateForm:
    # New names are typed beside the owners of records. Where there are none, a player's input takes a name.
    record_lists = partial.rules.record_lists.values()
    has_owners = any(record_list.required_fields(types.PlayerType) for record_list in record_lists)
    is_offered = has_owners or any(declaration.suggest for declaration in partial.declarations)
    players = players_at(partial, url_state) if is_offered else []
    form = StateForm(controls=[], listings=[], remedies=[])
    for declaration in partial.declarations:
        if isinstance(declaration, RecordList):
            form.listings.append(_listing(partial, declaration, url_state))
        else:
            value = partial.state.get(declaration.name, types.as_data(declaration.default))
            form.controls.append(control_for(declaration, value, ValuePlace(declaration.name), players))
    form.remedies.extend(_remedies(partial, form))
    return form


def _remedies(partial: PartialState, form: StateForm) -> list[str]:
    """Returns the keys of the controls for the suspect values, or else of the buttons that add records."""
    declarations, record = partial.suspects()
    keys = [control.key for control in form.controls if control.declaration in declarations]
    adders = []
    for listing in form.listings:
        for entry, row in zip(partial.entries(listing.name), listing.rows, strict=True):
            if record is None or record in entry.records:
                keys += [key for key, field in row.fields.items() if field in declarations]
        if partial.rules.record_lists[listing.name] in declarations:
            adders += [button.key for button in listing.adders]
    return keys or adders


def players_at(partial: PartialState, url_state: UrlState) -> list[str]:
    return players_on_offer(partial, filter(None, [*url_state.players, url_state.owner]))


def owner_at(partial: PartialState, url_state: UrlState) -> str:
    """Returns for whom records are added: the chosen player, or else the first that the state names."""
    named = [
        partial.state.get(value.name)
        for value in partial.declarations
        if isinstance(value.type, types.PlayerType)
    ]
    players = players_at(partial, url_state)
    wanted = fold(str(next(filter(None, [url_state.owner, *named]), "")))
    return next((name for name in players if fold(name) == wanted), players[0])


def addition(record_list: RecordList, kind: str | None, owner: str) -> AddRecord:
    given: dict[str, PlainValue] = {}
    if field := kind_field(record_list):
        given[field.name] = kind
    if field := owner_field(record_list):
        given[field.name] = owner
    return AddRecord(record_list.name, given)


def _listing(partial: PartialState, record_list: RecordList, url_state: UrlState) -> Listing:
    players = players_at(partial, url_state)
    owner = owner_at(partial, url_state)
    entries = partial.entries(record_list.name)
    builder = RowBuilder(partial, record_list, players, url_state.whole_entry)
    owners = []
    if owner_field(record_list):
        owners = [
            Button(name, ChooseOwner(name), f"{record_list.name} for {name}", pressed=name == owner)
            for name in players
        ]
    return Listing(
        name=record_list.name,
        label=record_list.label,
        owners=owners,
        adders=_adders(partial, record_list, owner),
        rows=[builder.row(entry) for entry in entries],
        is_folded=_is_later_in_its_family(record_list) and not entries,
    )


def _is_later_in_its_family(record_list: RecordList) -> bool:
    record = types.item_type(record_list.type)
    return isinstance(record, types.RecordType) and record.family != record_list.name


def _adders(partial: PartialState, record_list: RecordList, owner: str) -> list[Button]:
    name = record_list.name
    field = kind_field(record_list)
    if field is None or not isinstance(field.type, types.EnumType):
        return [Button(Message("page-add"), AddForOwner(name, None), f"{name} add")]
    buttons = []
    for kind, member in field.type.enum.members.items():
        given = addition(record_list, kind, owner).given
        count = sum(entry.count for entry in partial.entries(name) if entry.fields.items() >= given.items())
        buttons.append(Button(member.label, AddForOwner(name, kind), f"{name} add {kind}", count=count))
    return buttons
