"""Puts the checked rules, their charts' layouts and the catalogue into one file."""

from __future__ import annotations

import io
import pickle
from dataclasses import replace
from pathlib import PurePath, PurePosixPath
from typing import Any

from trampel.engine.api import Source
from trampel.engine.messages import LANGUAGES, compiled_catalogue
from trampel.render import diagram_of, prepared_for

from ..in_browser.bundle import Bundle, PublishedFlow
from ..page import Library

_PROTOCOL = 5


def bundle_of(library: Library, languages: list[str]) -> Bundle:
    flows = {}
    for name, flow in library.served.items():
        # Warnings are for the editor, who has been shown them.
        rules = replace(flow.procedure.rules, warnings=())
        flows[name] = PublishedFlow(
            rules, flow.fingerprint, flow.examples, flow.is_sub_flow, flow.first_settings
        )
    diagrams = (
        diagram_of(flow.procedure.called(chart).presenter(flow.first_settings, lang))
        for flow in library.served.values()
        for chart in flow.procedure.rules.charts
        for lang in dict.fromkeys([*languages, *LANGUAGES])
    )
    return Bundle(flows, languages, compiled_catalogue(), prepared_for(diagrams))


def pickled(bundle: Bundle) -> bytes:
    file = io.BytesIO()
    _WithoutFolders(file, _PROTOCOL).dump(bundle)
    return file.getvalue()


class _WithoutFolders(pickle.Pickler):
    """A site does not tell where its editor keeps the files."""

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, PurePath):
            return PurePosixPath, (value.name,)
        if isinstance(value, Source):
            return Source, (PurePath(value.name).name, value.lines)
        return NotImplemented
