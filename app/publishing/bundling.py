"""Puts the checked rules, their charts' layouts and the catalogue into one file."""

from __future__ import annotations

import io
import pickle
import sys
from dataclasses import is_dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any

from trampel.engine.api import NOTE_PREFIX, Procedure, Source
from trampel.engine.messages import LANGUAGES, compiled_catalogue
from trampel.render import diagram_of, precompute_layouts

from ..in_browser.bundle import Bundle, file_named, procedure_of
from ..page import FlowRegistry
from ..page.views.example_titles import TITLE_COMMENT

_PROTOCOL = 5
#: The pickler takes a dozen calls for each level of an expression and of the terms in it.
_RECURSION_LIMIT = 10_000


def bundle_of(registry: FlowRegistry, languages: list[str]) -> Bundle:
    # Errors are for the editor, who has been shown them. The pickler leaves out the warnings too.
    flows = {name: replace(flow, example_errors=()) for name, flow in registry.served.items()}
    diagrams = (
        diagram_of(flow.procedure.called(chart).presenter(flow.first_settings, lang))
        for flow in registry.served.values()
        for chart in flow.procedure.rules.charts
        for lang in dict.fromkeys([*languages, *LANGUAGES])
    )
    return Bundle(flows, languages, compiled_catalogue(), precompute_layouts(diagrams), registry.house_rules)


def pickled(bundle: Bundle) -> bytes:
    """Returns the same bytes for the same rules, wherever they lie and whichever Python runs this."""
    file = io.BytesIO()
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual_limit, _RECURSION_LIMIT))
    try:
        _ReproduciblePickler(file, _PROTOCOL).dump(bundle)
    finally:
        sys.setrecursionlimit(usual_limit)
    return file.getvalue()


class _ReproduciblePickler(pickle._Pickler):
    """This pickler leaves out all that tells of this machine or this process.

    It builds on the pickler that is written in Python, as the one in C saves sets in no fixed order.
    """

    def save(self, value: object, save_persistent_id: bool = True) -> None:
        # Pickle writes each object once, and Pythons differ in which equal texts are one object.
        unique = sys.intern(value) if type(value) is str else value
        super().save(unique, save_persistent_id)  # type: ignore[misc]

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Procedure):
            return procedure_of, (replace(value.rules, warnings=()),)
        if isinstance(value, PurePath):
            return file_named, (value.name,)
        if isinstance(value, Source):
            lines = [line if _is_read_by_the_page(line) else "" for line in value.lines]
            return Source, (PurePath(value.name).name, lines)
        if isinstance(value, set | frozenset):
            return type(value), (sorted(value, key=repr),)
        if is_dataclass(value) and not isinstance(value, type) and hasattr(value, "__dict__"):
            return object.__new__, (type(value),), _without_cached_properties(value)
        return NotImplemented


def _is_read_by_the_page(line: str) -> bool:
    """Tells whether a line holds saved settings or an example's title. All other comments are private."""
    return line.startswith(NOTE_PREFIX) or TITLE_COMMENT.match(line) is not None


def _without_cached_properties(value: object) -> dict[str, object]:
    """Returns the attributes of an object. A phone works the cached ones out again when it needs them."""
    return {
        name: attribute
        for name, attribute in vars(value).items()
        if not isinstance(getattr(type(value), name, None), cached_property)
    }
