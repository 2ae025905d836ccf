"""Builds the tree from YAML's parser events, which keep what its loaders lose: text, place, tags, twins."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

import yaml

from .. import limits
from ..errors import InputError, Report
from ..findings import Finding
from ..source import Source, Span
from .slips import PATCH, check_characters, diagnose
from .source import CONTROL
from .tree import Map, Scalar, Seq, Tree, broken_at

_MOST_SYNTAX_ERRORS = 20


def parse(source: Source, report: Report) -> Tree | None:
    """The file's tree, or None if too little of it can be read."""
    if not check_characters(source, report):
        return None
    lines = list(source.lines)
    for _ in range(_MOST_SYNTAX_ERRORS):
        builder = _Builder(source)
        try:
            for event in yaml.parse("\n".join(lines), yaml.CBaseLoader):
                builder.take(event)
        except yaml.MarkedYAMLError as error:
            finding, patched = diagnose(error, source, lines)
            report.extend([finding])
            if patched:
                continue
            return None
        except InputError as error:
            report.extend(error.findings)
            return None
        report.extend(builder.report.findings)
        if builder.root is None:
            report.add("wrong-kind", Span.at(source), "the file is empty")
        return builder.root
    return None


class _Builder:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.report = Report()
        self.root: Tree | None = None
        #: Each open collection with its children so far; a mapping's alternate between key and value.
        self.open: list[tuple[Map | Seq, list[Tree], bool]] = []

    def take(self, event: Any) -> None:
        start, end = event.start_mark, event.end_mark
        span = Span(self.source, start.line + 1, start.column + 1, end.line + 1, end.column + 1)
        if isinstance(event, yaml.ScalarEvent):
            self._add(broken_at(span) if self._has_feature(event, span) else self._scalar(event, span))
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(self.open) >= limits.NESTING:
                raise InputError(Finding.at("limit", span, f"this is nested over {limits.NESTING} deep"))
            new = Map() if isinstance(event, yaml.MappingStartEvent) else Seq()
            new.span, new.inline = span, bool(event.flow_style)
            self.open.append((new, [], self._has_feature(event, span)))
        elif isinstance(event, yaml.CollectionEndEvent):
            done, children, refused = self.open.pop()
            last = span if done.inline or not children else children[-1].span
            done.span = done.span._replace(end_line=last.end_line, end_column=last.end_column)
            if isinstance(done, Map):
                self._fill(done, children)
            else:
                done.extend(children)
            self._add(broken_at(done.span) if refused else done)
        elif isinstance(event, yaml.AliasEvent):
            self._has_feature(event, span)
            self._add(broken_at(span))

    def _add(self, value: Tree) -> None:
        if self.open:
            self.open[-1][1].append(value)
        elif isinstance(value, Scalar) and value.empty:
            return
        elif self.root is None:
            self.root = value
        else:
            self.report.add(
                "yaml-syntax", value.span, "a second document starts here; delete the `---` above"
            )

    def _has_feature(self, event: Any, span: Span) -> bool:
        if event.anchor is None and getattr(event, "tag", None) is None:
            return False
        sign = "*" if isinstance(event, yaml.AliasEvent) else "&" if event.anchor else "!"
        name = {"*": "an alias", "&": "an anchor", "!": "a tag"}[sign]
        fix = "for a negation write `not`" if sign == "!" else "to use something twice, name it under `terms`"
        message = f"YAML reads '{sign}' as {name}, which is not allowed; put text in quotes, and {fix}"
        self.report.add("yaml-feature", span, message)
        return True

    def _scalar(self, event: Any, span: Span) -> Scalar:
        text, style = unicodedata.normalize("NFC", event.value), event.style or ""
        if text.startswith(PATCH):
            return broken_at(span)
        if len(text) > limits.TEXT:
            self.report.add("limit", span, f"this is longer than {limits.TEXT:,} characters; shorten it")
            return broken_at(span)
        if found := CONTROL.search(text):
            message = (
                f"the control character U+{ord(found[0]):04X} cannot be shown or drawn; delete its escape"
            )
            self.report.add("control-character", span, message)
            return broken_at(span)
        if text and not style and re.match(r" #( ?\d|\w)", self._after(span)):
            message = f"YAML takes '#' for a comment, so this is just '{text[-40:]}'; put all of it in quotes"
            self.report.add("cut-comment", Span.at(self.source, span.end_line, span.end_column + 1), message)
        return Scalar(text, span, style)

    def _after(self, span: Span) -> str:
        lines = self.source.lines
        start = span.end_column - 1
        return lines[span.end_line - 1][start : start + 8] if span.end_line <= len(lines) else ""

    def _fill(self, mapping: Map, children: list[Tree]) -> None:
        keys: dict[str, Scalar] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            bare = isinstance(value, Scalar) and value.empty
            if not isinstance(key, Scalar):
                self.report.add("yaml-syntax", key.span, "a key must be a word; put this in quotes")
            elif key.broken:
                continue
            elif key == "<<" and not key.style:
                message = "YAML's `<<` is not allowed; to use something twice, name it under `terms`"
                self.report.add("yaml-feature", key.span, message)
            elif bare and mapping.inline and ":" in key:
                self.report.add("yaml-syntax", key.span, "put a space after the colon")
                mapping[Scalar(key.partition(":")[0], key.span)] = broken_at(key.span)
            elif bare and mapping.inline and keys and not self._after(key.span).lstrip().startswith(":"):
                cut = next(reversed(keys))
                message = (
                    f"inside {{…}} YAML cuts the value of `{cut}` at the comma; "
                    "put it in quotes, or write it on a line of its own without the braces"
                )
                if not getattr(mapping[cut], "broken", False):
                    self.report.add("cut-comma", key.span, message)
                mapping[cut] = broken_at(key.span)
            elif (
                key in keys
                and (last := next(reversed(keys.values()))) != key
                and getattr(mapping[last], "empty", False)
                and not mapping.inline
            ):
                message = f"'{last}' is empty and the keys below it come a second time; indent it less"
                raise InputError(Finding.at("indentation", last.span, message))
            elif key in keys:
                message = f"'{key}' is already on line {keys[key].span.line}; rename or delete one of the two"
                self.report.add("duplicate-key", key.span, message)
            else:
                keys[key] = key
                is_json_null = (
                    key.style == '"' and isinstance(value, Scalar) and value == "null" and not value.style
                )
                mapping[key] = Scalar("", key.span) if bare or is_json_null else value
