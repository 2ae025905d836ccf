"""The bundle holds all that is worked out when a site is published, so that no phone has to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from trampel.engine.api import Finder, Procedure, Rules
from trampel.engine.api.changes import ChangeGroup
from trampel.render import MemoTables

from ..page import ServedFlow


class Bundle(NamedTuple):
    """Holds the checked flows, the compiled messages and the charts' layouts."""

    flows: Mapping[str, ServedFlow]
    #: If there are several languages, each browser chooses its own.
    languages: list[str]
    catalogue: Mapping[str, bytes]
    layouts: MemoTables
    house_rules: Mapping[str, Sequence[ChangeGroup]]


def file_named(name: str) -> PurePosixPath:
    """Makes a path of a pickled bundle, which cannot name a class whose module differs among Pythons."""
    return PurePosixPath(name)


def procedure_of(rules: Rules) -> Procedure:
    """Makes a procedure of a pickled bundle, which holds checked rules and no compiled code."""
    return Procedure(rules, Finder())
