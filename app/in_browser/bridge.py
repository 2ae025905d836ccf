"""Hands the web worker's requests to the page."""

from __future__ import annotations

import json
import pickle
import re
import time
from collections.abc import Callable
from urllib.parse import parse_qsl, unquote

from trampel.engine.messages import take_over_catalogue
from trampel.render import load_memos

from ..page import FlowRegistry, HttpRequest, Router, Upload, via_named
from ..page.templating import use_templates_as_modules
from .bundle import Bundle

_SECONDS_BETWEEN_LOOKS = 0.1
_TAG_WITH_ADDRESSES = re.compile(r"<(a|body)\b[^<>]*>")
_ADDRESS = re.compile(r'( (?:href|data-url|data-home)=")/')


class Cancelled(Exception):
    """Ends long work whose result the player no longer waits for."""


class Bridge:
    """Takes the place of the server: JavaScript calls its methods, and it asks the page's router."""

    def __init__(self, bundle: Bundle, rules_folder: str) -> None:
        interviews = {lang: f"{rules_folder}/interview.{lang}.html" for lang in bundle.languages}
        registry = FlowRegistry(
            bundle.flows,
            stamp="published",
            identity="site",
            interviews=interviews,
            house_rules=bundle.house_rules,
        )
        self._router = Router(registry, bundle.languages[0] if len(bundle.languages) == 1 else None)

    def respond(
        self,
        address: str,
        languages: str,
        kept: str = "",
        via: str = "link",
        is_cancelled: Callable[[], bool] = lambda: False,
        upload: Upload | None = None,
    ) -> str:
        """Returns the response's status and text as JSON. Raises `Cancelled`."""
        path, _, query = address.partition("?")
        # Of a parameter that stands twice, the first counts.
        parameters: dict[str, str] = {}
        for name, value in parse_qsl(query, keep_blank_values=True):
            parameters.setdefault(name, value)
        request = HttpRequest(
            path=unquote(path),
            parameters=parameters,
            languages=languages,
            upload=upload,
            kept=kept,
            via=via_named(via),
            watch=_Watch(is_cancelled),
        )
        response = self._router.respond(request)
        text = response.text
        if response.media_type == "text/html":
            # A web space has no routes, so they stand behind the `#`.
            text = _TAG_WITH_ADDRESSES.sub(lambda tag: _ADDRESS.sub(r"\1#/", tag[0]), text)
        return json.dumps({"status": response.status, "text": text})

    def respond_to_file(self, address: str, languages: str, kept: str, name: str, path: str) -> str:
        with open(path, "rb") as file:
            return self.respond(address, languages, kept, "tap", upload=Upload(name, file.read()))


class _Watch:
    """Raises `Cancelled` once the request is cancelled. It polls only now and then, as that is slow."""

    def __init__(self, is_cancelled: Callable[[], bool]) -> None:
        self._is_cancelled = is_cancelled
        self._due = time.monotonic() + _SECONDS_BETWEEN_LOOKS

    def __call__(self) -> None:
        if time.monotonic() < self._due:
            return
        if self._is_cancelled():
            raise Cancelled
        self._due = time.monotonic() + _SECONDS_BETWEEN_LOOKS


def start(bundle_path: str, templates: str, rules_folder: str) -> Bridge:
    """Unpickles the bundle, which is the site's own file and is trusted just as its code is."""
    with open(bundle_path, "rb") as file:
        bundle: Bundle = pickle.load(file)
    take_over_catalogue(bundle.catalogue)
    load_memos(bundle.layouts)
    use_templates_as_modules(templates)
    return Bridge(bundle, rules_folder)
