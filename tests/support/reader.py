"""Uses the page as a browser would, with or without scripts, and with no server in between."""

import json
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qsl, unquote, urlsplit

from trampel.page import HttpRequest, Router, Upload

_EMPTY = {"br", "input", "meta", "link"}


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict
    parent: "Element | None" = None
    children: list = field(default_factory=list)

    @property
    def raw_text(self):
        return "".join(child if isinstance(child, str) else child.raw_text for child in self.children)

    @property
    def text(self):
        return " ".join(self.raw_text.split())

    def all(self, *tags):
        for child in self.children:
            if isinstance(child, Element):
                if not tags or child.tag in tags:
                    yield child
                yield from child.all(*tags)

    def around(self, tag):
        return self if self.tag == tag else self.parent.around(tag)


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = self.root = Element("", {})

    def handle_starttag(self, tag, attributes):
        element = Element(tag, dict(attributes), self.open)
        self.open.children.append(element)
        if tag not in _EMPTY:
            self.open = element

    def handle_endtag(self, tag):
        if tag not in _EMPTY:
            assert self.open.tag == tag
            self.open = self.open.parent

    def handle_data(self, text):
        self.open.children.append(text)


@dataclass
class Device:
    """The storage that a browser's tabs share."""

    kept: str = ""


class Reader:
    """One tab. Without a `device` it has no scripts."""

    def __init__(self, catalog, device=None):
        self._catalog = catalog
        self.device = device
        self._typed = {}

    def open(self, flow=None, state=None, **parameters):
        if state is not None:
            parameters["state"] = state
        texts = {
            name: value if isinstance(value, str) else json.dumps(value) for name, value in parameters.items()
        }
        return self._ask(f"/flow/{flow}" if flow else "/", texts, via="link")

    @property
    def url(self):
        return next(self.page.all("body")).attributes["data-url"]

    def visit(self, url, via="link"):
        return self._follow(url, via=via)

    def reload(self):
        return self.visit(self.url, "link" if self.part("offer") else "reload")

    def _follow(self, url, upload=None, via="tap"):
        parts = urlsplit(url)
        return self._ask(unquote(parts.path), dict(parse_qsl(parts.query)), upload, via)

    def _ask(self, path, parameters, upload=None, via="tap"):
        kept = self.device.kept if self.device else None
        request = HttpRequest(path=path, parameters=parameters, upload=upload, kept=kept, via=via)
        self.response = Router(self._catalog.registry()).respond(request)
        self._typed = {}
        if "Location" in self.response.headers:
            return self._follow(self.response.headers["Location"])
        if self.response.media_type == "text/html":
            parser = _Parser()
            parser.feed(self.response.text)
            self.page = parser.root
            if to_keep := next(self.page.all("body")).attributes["data-to-keep"]:
                self.device.kept = to_keep
        return self

    def part(self, id):
        return next((element for element in self.page.all() if element.attributes.get("id") == id), None)

    def text(self, id="main"):
        return self.part(id).text if self.part(id) else ""

    def parameter(self, name):
        return dict(parse_qsl(urlsplit(self.url).query)).get(name, "")

    def data(self, name):
        return json.loads(self.parameter(name) or "{}")

    def fill(self, label, text):
        labelled = [element for element in self.page.all("input") if label in _names_of(element)]
        self._typed[labelled[-1]] = text
        return self

    def tap(self, *names, within=None):
        """The first link or button of each name."""
        for name in names:
            area = self.part(within) if within else self.page
            control = next(element for element in area.all("a", "button") if name in _names_of(element))
            if control.tag == "a":
                self._follow(control.attributes["href"])
            else:
                self._submit(control)
        return self

    def _submit(self, button):
        form = button.around("form")
        fields = {
            element.attributes["name"]: self._typed.get(element, element.attributes.get("value", ""))
            for element in form.all("input")
            if "form" not in element.attributes
        }
        self._ask(unquote(form.attributes["action"]), fields | {"do": button.attributes["value"]})

    def load(self, content, name="feld.yaml"):
        return self._follow(self.part("upload").attributes["action"], Upload(name, content.encode()))


def _names_of(element):
    names = [element.attributes.get("aria-label"), element.text, *(one.text for one in element.all("strong"))]
    if element.parent.tag == "label":
        names.append(next(element.parent.all("span")).text)
    return names
