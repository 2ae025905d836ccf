"""Opens a file of examples, and finds the flow and the states that it names."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..errors import FindingLog, InputError
from ..findings import Finding
from ..messages import Message
from ..model.types import Value
from ..reading.documents import DocumentStore
from ..reading.files import Finder, advice_on_missing, head_of, in_folder
from ..reading.tree import Map, Scalar
from .data_files import open_data, source_of


def open_examples(path: Path, finder: Finder, report: FindingLog) -> tuple[list[Map], Path | None]:
    """Returns the examples in a file, and the path of the flow that they are for."""
    store = DocumentStore(report, finder)
    document = store.open(path, "examples")
    if document is None:
        return [], None
    name = document.tree.scalar("flow") or Scalar(path.name.partition(".")[0], head_of(document.tree))
    return document.tree.maps("examples"), store.find(name)


def flow_of_examples(path: Path, finder: Finder) -> Path | None:
    return open_examples(path, finder, FindingLog())[1]


def states_of_examples(path: Path, finder: Finder) -> Iterator[Path]:
    """Yields the real path of each file that holds the state of one of a file's examples."""
    for example in open_examples(path, finder, FindingLog())[0]:
        with suppress(InputError):
            if source := source_of(state_of(example, finder)):
                yield Path(source.name).resolve()


def state_of(example: Map, finder: Finder) -> Value:
    """Returns an example's state. It is written out, or names a file: beside it, in `states`, or bundled."""
    name = example.scalar("state")
    if name is None:
        return example.map("state")
    folder = Path(name.span.source.name).parent
    path = in_folder(name, folder) or in_folder(name, folder / "states") or finder.states().get(name)
    if path is None:
        known = [found.stem for found in sorted(folder.glob("states/*"))]
        advice = advice_on_missing(name, [folder, folder / "states"], known)
        message = Message("no-such-state-file", name=name, suggestion=advice)
        raise InputError(Finding.at("unknown-file", name.span, message))
    return open_data(path, finder)
