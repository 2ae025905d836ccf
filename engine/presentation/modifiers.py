"""Words a list of modifiers: as the table that a card prints, and itemised for a run."""

from __future__ import annotations

from ..faults import FAULTS
from ..messages import Joined, Message, Translatable, translate
from ..model.formulas import ModifierRow, Modifiers
from ..model.memory import Snapshot
from .presenter import Presenter
from .tables import WordedTable


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def worded_modifiers(modifiers: Modifiers, presenter: Presenter) -> WordedTable:
    """Returns a table with a row for each modifier, and a last one for the limits if there are any."""
    lang = presenter.lang
    rows = [[presenter.box(row.label), row_in_words(row, presenter)] for row in modifiers.rows.values()]
    if limits := limits_in_words(modifiers, lang):
        rows.append([translate(Message("modifiers-in-all"), lang), limits])
    header = [translate(Message("modifiers-heading-of-labels"), lang), "+/−"]
    return WordedTable(modifiers.title(lang), header, rows)


def row_in_words(row: ModifierRow, presenter: Presenter) -> str:
    """Words what a row adds, as in `−2` or `+1 each`."""
    words = presenter.in_advance(row.add).replace("-", "−")
    if words != "0" and not words.startswith("−"):
        words = f"+{words}"
    return translate(Message("modifier-each", number=words), presenter.lang) if row.per else words


def limits_in_words(modifiers: Modifiers, lang: str) -> str:
    limits = []
    if modifiers.min is not None:
        limits.append(Message("modifiers-at-least", limit=signed(modifiers.min)))
    if modifiers.max is not None:
        limits.append(Message("modifiers-at-most", limit=signed(modifiers.max)))
    return translate(Joined(tuple(limits)), lang)


def modifiers_on_one_line(modifiers: Modifiers, presenter: Presenter) -> str:
    table = worded_modifiers(modifiers, presenter)
    return f"{table.title}: {' · '.join(map(' '.join, table.rows))}"


def itemised(modifiers: Modifiers, memory: Snapshot, presenter: Presenter) -> Translatable:
    """Words the sum, with the rows that applied and the limit that held it.

    A condition such as `any` can hold although a sum within it fails, which then gives no words.
    """
    try:
        return _itemised(modifiers, memory, presenter)
    except FAULTS:
        return ""


def _itemised(modifiers: Modifiers, memory: Snapshot, presenter: Presenter) -> Translatable:
    items: list[Translatable] = []
    total = 0
    for row in modifiers.rows.values():
        applies = row.condition is None or presenter.evaluate(row.condition, memory)
        times = (presenter.evaluate(row.per, memory) if row.per else 1) if applies else 0
        number = presenter.evaluate(row.add, memory) if times else 0
        total += times * number
        if number:
            count = f"{times} × " if times != 1 else ""
            items.append(Joined((presenter.box(row.label, memory), count + signed(number)), " "))
    if modifiers.min is not None and total < modifiers.min:
        items.append(Message("modifiers-raised", sum=signed(total), limit=signed(modifiers.min)))
        total = modifiers.min
    if modifiers.max is not None and total > modifiers.max:
        items.append(Message("modifiers-lowered", sum=signed(total), limit=signed(modifiers.max)))
        total = modifiers.max
    if not items:
        return Joined((modifiers.title, "0"), ": ")
    return Message(
        "modifiers-itemised", title=modifiers.title, sum=signed(total), items=Joined(tuple(items), " · ")
    )
