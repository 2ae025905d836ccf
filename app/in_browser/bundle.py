"""All that is worked out when a site is published, so that no phone has to."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from trampel.engine.api import Finder, Procedure, Rules
from trampel.render import MemoTables

from ..page import ServedFlow


class Bundle(NamedTuple):
    flows: Mapping[str, ServedFlow]
    #: With several, each browser chooses.
    languages: list[str]
    catalogue: Mapping[str, bytes]
    layouts: MemoTables


def file_named(name: str) -> PurePosixPath:
    """Makes a path of a pickled bundle, which cannot name a class whose module differs among Pythons."""
    return PurePosixPath(name)


def procedure_of(rules: Rules) -> Procedure:
    """Makes a procedure of a pickled bundle, which holds checked rules and no compiled code."""
    return Procedure(rules, Finder())
