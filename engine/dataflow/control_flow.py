"""The control-flow graph of a program, which is all that the dataflow analyses know of its ops."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from .access import Access


class ControlFlowGraph(NamedTuple):
    """The ops of a program by their indexes. An op without successors is the end of a run."""

    successors: Sequence[Sequence[int]]
    accesses: Sequence[Access]
    #: For each op that picks one record into a var, the slot of that var.
    record_picks: Mapping[int, int]
    #: The ops that change no record, or only remove the one that a var holds.
    inert_ops: Container[int]
