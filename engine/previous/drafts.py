"""A state that somebody is still putting together."""

from __future__ import annotations

from typing import Any

from ..errors import InputError
from ..findings import Finding
from .analysis.bounds import relevant_state
from .expressions.runtime import FAULTS, IDS, PLAYERS, ROWS
from .expressions.types import Declaration
from .procedure import Data, Procedure
from .running.ops import slots_of
from .running.show import Presenter


class Draft:
    """Values may be missing and the rules' checks may fail; any other fault raises `InputError`."""

    def __init__(self, procedure: Procedure, state: Any, settings: Data, lang: str) -> None:
        self.procedure, self.rules, self.lang = procedure, procedure.rules, lang
        self._settings = procedure.constants(settings, lang)
        start, self._k, _ = procedure.lenient.read(state, self._settings, lang)
        self._memory, self.show = start.memory, Presenter(self.rules, self._k, lang)
        #: For each list of records, the first record of each of its entries in `state`.
        self.firsts: dict[str, list[int]] = {}
        #: Canonical and short: no defaults, no ids that nothing needs, and `count` for alike neighbours.
        self.state = self._tidy()

    def _tidy(self) -> dict[str, Any]:
        m, state = self._memory, self.show.state(self._memory, short=True)
        refs = self._k.program.tables.refs
        targets = {
            m[ROWS][record][n] for slot, columns in refs.items() for record in m[slot] or () for n in columns
        }
        for name in state.keys() & self.rules.tables.keys():
            entries: list[dict[str, Any]] = []
            self.firsts[name] = []
            for record, entry in zip(m[self.rules.state[name].at], state[name], strict=True):
                if record not in targets and not self.show.own_id(record):
                    del entry["id"]
                if entries and entry | {"count": 0} == entries[-1] | {"count": 0}:
                    entries[-1]["count"] = entries[-1].get("count", 1) + 1
                else:
                    entries.append(entry)
                    self.firsts[name].append(record)
            state[name] = entries
        return state

    @property
    def declarations(self) -> list[Declaration]:
        """The state that this flow has a use for, and any other that is given."""
        wanted = relevant_state(self._k.program) | self.state.keys()
        return [variable.declaration for name, variable in self.rules.state.items() if name in wanted]

    @property
    def players(self) -> tuple[str, ...]:
        players: tuple[str, ...] = self._k[PLAYERS]
        return players

    @property
    def size(self) -> int:
        return len(self._memory[ROWS])

    def id(self, record: int) -> str:
        return str(self._k[IDS][record])

    def problems(self) -> list[Finding]:
        """All that keeps a run from starting."""
        found: dict[Finding, None] = {}
        for intake in (self.procedure.intake, self.procedure.lenient):
            try:
                intake.begin(self.state, self._settings, self.lang)
            except InputError as error:
                found |= dict.fromkeys(f for f in error.findings if f.id != "no-value" or not found)
        return list(found)

    def summary(self) -> list[str]:
        lacking = sum(
            1 << slot for slot, d in self.rules.state.values() if d.needs_value and self._memory[slot] is None
        )
        return [
            self.show.template(line, self._memory)
            for line in self.rules.summary
            if not slots_of(line) & lacking
        ]

    def tolerates(self, table: Declaration, record: int, field: str, value: Any) -> bool:
        """Whether the checks on single records would pass with this one field changed."""
        m, row = list(self._memory), list(self._memory[ROWS][record])
        row[table.columns[field]] = value
        m[ROWS] = (*m[ROWS][:record], tuple(row), *m[ROWS][record + 1 :])
        checks = [(c.each, c.require) for c in self.rules.checks if c.each and c.each.type.holds_records]
        try:
            return all(
                record not in each.fn(m, self._k) or require.fn(m, self._k, record)
                for each, require in checks
            )
        except FAULTS:
            return True
