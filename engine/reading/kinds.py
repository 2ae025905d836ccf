"""Lists the kinds of file that trampel reads, and of node and declaration in them."""

from __future__ import annotations

from typing import Literal, get_args

from ..messages import Message

#: These kinds of file have a `format` and a schema.
DocumentKind = Literal["flow", "game", "examples"]
#: `data` is a state or a settings file; only a flow can tell those two apart.
FileKind = DocumentKind | Literal["data"]

#: A node has one of these keys, which says what kind it is. The first that it has counts.
NodeKind = Literal["cases", "question", "action", "end"]
NODE_KINDS: tuple[NodeKind, ...] = get_args(NodeKind)
#: These keys of a declaration go only with some types.
TYPES_OF_KEY = {
    "min": ("int", "list"),
    "max": ("int", "list"),
    "values": ("enum",),
    "attributes": ("enum",),
    "of": ("list",),
    "fields": ("list",),
    "to": ("ref",),
    "when_lost": ("ref",),
    "suggest": ("player",),
}
_DESCRIPTIONS: dict[FileKind, Message] = {
    "flow": Message("file-kind-flow"),
    "game": Message("file-kind-game"),
    "examples": Message("file-kind-examples"),
    "data": Message("file-kind-data"),
}


def describe_kind(kind: FileKind) -> Message:
    return _DESCRIPTIONS[kind]
