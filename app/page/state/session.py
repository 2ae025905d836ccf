"""The session is an immutable value that holds all that a device remembers. Players call it their evening."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from trampel.engine.api import StateData

from ..json_values import digest
from .records import GameRecord
from .url_state import UrlState

#: This names what a change has discarded, where that is more than players meant to change with one tap.
#: Browsers store these words.
Discarded = Literal[
    "game",
    "chart",
    "field",
    "field-and-settings",
    "settings",
    "carrier",
    "ruling",
    "rules",
    "evening",
    "player",
]

_MOST_UNDO_ENTRIES = 50
_MOST_RECORDS = 100
#: This many of the latest records keep their steps. The others keep only their verdict and losses.
_FULL_RECORDS = 12
_MOST_EARLIER = 10


@dataclass(frozen=True)
class Workspace:
    """Holds what the charts of one game share: the state, the settings and the players.

    The names of its attributes are keys of the stored format.
    """

    #: This is the chart in which the workspace was last changed.
    flow: str
    #: The state has the values of all charts together.
    state: StateData = field(default_factory=dict)
    #: The players have chosen these settings. All others follow the club's rules.
    choices: Mapping[str, object] = field(default_factory=dict)
    owner: str = ""
    players: tuple[str, ...] = ()
    #: This has the URL state at which each chart was left. Only a chart with a game keeps a state and
    #: settings there, namely those of that game.
    charts: Mapping[str, UrlState] = field(default_factory=dict)


@dataclass(frozen=True)
class UndoEntry:
    """Holds a workspace as it was before a change, as one entry of an undo stack."""

    before: Workspace
    discarded: Discarded | None = None


@dataclass(frozen=True)
class Session:
    """Holds a workspace and an undo stack for each game, by the game's name, and one log for all."""

    workspaces: Mapping[str, Workspace] = field(default_factory=dict)
    undo_stacks: Mapping[str, tuple[UndoEntry, ...]] = field(default_factory=dict)
    #: The log has the finished games, oldest first.
    log: tuple[GameRecord, ...] = ()
    #: These are the sessions that this one has replaced, latest first.
    earlier: tuple[Session, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not self.workspaces and not self.log

    @property
    def would_drop_the_oldest(self) -> bool:
        """Tells whether setting this session aside would delete one that was set aside before."""
        return len(self.earlier) >= _MOST_EARLIER and not self.is_empty

    @property
    def name(self) -> str:
        """Returns a short name that tells this session from the others which a device keeps."""
        return digest(repr((self.workspaces, self.log)))

    def last_undo_entry(self, game: str) -> UndoEntry | None:
        stack = self.undo_stacks.get(game)
        return stack[-1] if stack else None

    def with_workspace(self, game: str, workspace: Workspace, entry: UndoEntry | None = None) -> Session:
        stack = (*self.undo_stacks.get(game, ()), *([entry] if entry else []))
        return replace(
            self,
            workspaces={**self.workspaces, game: workspace},
            undo_stacks={**self.undo_stacks, game: stack[-_MOST_UNDO_ENTRIES:]},
        )

    def without_last_undo_entry(self, game: str) -> Session:
        return replace(self, undo_stacks={**self.undo_stacks, game: self.undo_stacks[game][:-1]})

    def record_of(self, url_state: UrlState) -> GameRecord | None:
        """Returns the record of the URL state's game, if that game has ended with these answers."""
        return next((record for record in self.log if record.is_of(url_state)), None)

    @property
    def saved_charts(self) -> list[UrlState]:
        """Returns where each chart of each workspace was left."""
        return [saved for workspace in self.workspaces.values() for saved in workspace.charts.values()]

    def with_record(self, record: GameRecord) -> Session:
        """Adds a record to the log, or updates it. Of several ends of one game, only the latest counts."""
        log = {known.key: known for known in self.log}
        for key, known in log.items():
            if known.game_id == record.game_id and not record.is_withdrawn:
                log[key] = replace(known, is_withdrawn=True)
        log[record.key] = record
        return replace(self, log=tuple(log.values())).with_log_cut(_MOST_RECORDS, _FULL_RECORDS)

    def with_log_cut(self, most: int, most_in_full: int) -> Session:
        """Returns the session with only its latest records, and those of the games still in play."""
        in_play = {saved.game_id for saved in self.saved_charts}
        log = []
        for age, record in enumerate(reversed(self.log)):
            if age < most_in_full or record.game_id in in_play:
                log.append(record)
            elif age < most:
                log.append(record.in_short())
        return replace(self, log=tuple(reversed(log)))

    def without_records(self, game_ids: Collection[str]) -> Session:
        return replace(self, log=tuple(record for record in self.log if record.game_id not in game_ids))

    def in_place_of(self, replaced: Session) -> Session:
        """Returns this session, with the replaced one set aside in it so that it can be restored."""
        set_aside = () if replaced.is_empty else (replace(replaced, undo_stacks={}, earlier=()),)
        others = [session for session in replaced.earlier if session != self]
        return replace(self, earlier=(*set_aside, *others)[:_MOST_EARLIER])
