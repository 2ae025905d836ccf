"""Gives one key to positions that differ only in which of some alike records is which."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from ..expressions.runtime import BEFORE, ORDER, ROWS
from ..expressions.typed import Uses
from ..running.constants import RunConstants
from ..running.list_ops import Choose
from ..running.machine import Position
from ..running.program import bits


class Symmetry:
    """The key is the position with its records renumbered in a sorted order.

    Any renumbering is sound, as long as nothing that is still to be evaluated reads ids or file order. How
    good the sorting is only decides how much gets merged. `final` is what will be read of the ends.
    """

    def __init__(self, k: RunConstants, final: Uses) -> None:
        self.program, self.start = k.program, k[BEFORE]
        self.is_exact = not self.start[ROWS] or bool(final.slots & ORDER)
        self.looks_back = final.before
        self.homes = {record: slot for slot in k.program.tables.refs for record in self.start[slot] or ()}
        self._sorts: dict[Hashable, int] = {}
        self._described: dict[Hashable, list[tuple[int, tuple[int | None, ...]]]] = {}
        self._holders: dict[int, list[int]] = {}

    def tells_apart(self, at: int) -> bool:
        return self.is_exact or bool(self.program.live[at] & ORDER)

    def needs_each_option(self, at: int) -> bool:
        """Whether options that the rules hold to be alike can still lead to different measures."""
        op = self.program.code[at]
        return self.tells_apart(at) or self.looks_back or (isinstance(op, Choose) and op.has_onlookers)

    def key(self, position: Position) -> Hashable:
        at, m = position[:2]
        if self.tells_apart(at):
            return at, m
        if at not in self._holders:
            self._holders[at] = list(bits(self.program.record_slots & self.program.live[at]))
        holders, tables = self._holders[at], self.program.tables.refs
        described = self._described.get(m[ROWS]) or self._describe(m[ROWS])
        ranks = [sort for sort, _ in described]
        for slot in tables:
            for record in m[slot] or ():
                ranks[record] = ~ranks[record]
        marks = [[rank] for rank in ranks]
        for slot in holders:
            for place, record in enumerate(m[slot] if type(m[slot]) is tuple else (m[slot],)):
                if record is not None:
                    marks[record] += slot, place
        for record, (_, targets) in enumerate(described):
            for target in targets:
                if target is not None:
                    marks[target].append(ranks[record])
        order = sorted(range(len(ranks)), key=marks.__getitem__)
        new: dict[int | None, int | None] = dict(zip(order, range(len(order)), strict=True))
        new[None] = None
        key = list(m)
        key[ROWS] = tuple([(ranks[record], *map(new.__getitem__, described[record][1])) for record in order])
        for slot in tables:
            key[slot] = None
        for slot in holders:
            key[slot] = tuple(map(new.__getitem__, m[slot])) if type(m[slot]) is tuple else new[m[slot]]
        return at, tuple(key)

    def _describe(self, rows: tuple[tuple[Any, ...], ...]) -> list[tuple[int, tuple[int | None, ...]]]:
        """Each record as a number for its plain fields, and the records that it refers to."""
        described = []
        for record, row in enumerate(rows):
            home = self.homes[record]
            columns = self.program.tables.refs[home]
            versions = (row, self.start[ROWS][record]) if self.looks_back else (row,)
            plain = tuple(
                [cell if n not in columns else cell is None for v in versions for n, cell in enumerate(v)]
            )
            sort = self._sorts.setdefault((home, plain), len(self._sorts))
            described.append((sort, tuple([version[n] for version in versions for n in columns])))
        self._described[rows] = described
        return described
