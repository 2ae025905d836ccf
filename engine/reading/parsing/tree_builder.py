"""Builds a tree from parser events, as YAML's loaders lose text, places and repeated keys."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field

import yaml

from ... import limits
from ...errors import FindingLog, InputError
from ...findings import Finding
from ...messages import CONTROL, Message
from ...source import Source, Span
from ..tree import Map, Scalar, Seq, Tree, broken_at, is_empty, text_after
from .characters import code_point
from .diagnosis import PATCH
from .mappings import fill_mapping
from .unclosed import has_borrowed_bracket, is_runaway_quote

#: This matches `Ziehe Karte #3`. A real comment has a space after the sign, and seldom a digit next.
_HASH_IN_TEXT = re.compile(r" #( ?\d|\w)")
_SHOWN_BEFORE_HASH = 40


@dataclass
class _OpenCollection:
    """An _OpenCollection is a mapping or sequence whose end has not come yet."""

    collection: Map | Seq
    #: This is true if it has a tag or an anchor.
    is_refused: bool
    #: The pair in `[a: b]` is an inline mapping too, but has no brackets.
    has_brackets: bool
    #: The children of a mapping alternate between key and value.
    children: list[Tree] = field(default_factory=list)


class TreeBuilder:
    """A TreeBuilder takes a file's events in order.

    It raises `InputError` where reading on would give only false errors.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.log = FindingLog()
        self.root: Tree | None = None
        self._open: list[_OpenCollection] = []
        self._first_borrower: Span | None = None

    def take(self, event: yaml.Event) -> None:
        match event:
            case yaml.ScalarEvent():
                self._add(self._scalar(event))
            case yaml.CollectionStartEvent():
                self._start_collection(event)
            case yaml.CollectionEndEvent():
                self._end_collection(event)
            case yaml.AliasEvent():
                span = self._span(event)
                self.log.add("yaml-feature", span, Message("yaml-alias"))
                self._add(broken_at(span))

    def unclosed_bracket(self) -> Span | None:
        """Returns the opening bracket that is most likely to blame, if the events stopped in brackets."""
        for entry in reversed(self._open):
            if entry.has_brackets:
                return self._first_borrower or entry.collection.span
        return None

    def _span(self, event: yaml.Event) -> Span:
        start = event.start_mark
        end = event.end_mark
        assert start and end
        return Span(self.source, start.line + 1, start.column + 1, end.line + 1, end.column + 1)

    def _add(self, value: Tree) -> None:
        if self._open:
            self._open[-1].children.append(value)
        elif is_empty(value):
            return
        elif self.root is None:
            self.root = value
        else:
            self.log.add("yaml-syntax", value.span, Message("yaml-second-document"))

    def _start_collection(self, event: yaml.CollectionStartEvent) -> None:
        span = self._span(event)
        if len(self._open) >= limits.NESTING:
            raise InputError.at("limit", span, Message("yaml-too-deep", limit=limits.NESTING))
        collection = Map(span) if isinstance(event, yaml.MappingStartEvent) else Seq(span)
        collection.inline = bool(event.flow_style)
        has_brackets = collection.inline and span.end_column > span.column
        self._open.append(_OpenCollection(collection, self._refuse_feature(event, span), has_brackets))

    def _end_collection(self, event: yaml.CollectionEndEvent) -> None:
        entry = self._open.pop()
        collection = entry.collection
        last = self._span(event)
        # An indented block's end event stands at whatever comes next, past blank lines and comments.
        if entry.children and not collection.inline:
            last = entry.children[-1].span
        start = collection.span
        collection.span = Span(self.source, start.line, start.column, last.end_line, last.end_column)
        if entry.has_brackets and last.end_line > start.line:
            self._note_borrowed_bracket(collection.span)

        if isinstance(collection, Map):
            fill_mapping(collection, entry.children, self.log)
        else:
            collection.extend(entry.children)
        self._add(broken_at(collection.span) if entry.is_refused else collection)

    def _note_borrowed_bracket(self, span: Span) -> None:
        if self._first_borrower is None and self._is_in_brackets() and has_borrowed_bracket(span):
            self._first_borrower = span

    def _is_in_brackets(self) -> bool:
        return bool(self._open) and self._open[-1].collection.inline

    def _refuse_feature(self, event: yaml.ScalarEvent | yaml.CollectionStartEvent, span: Span) -> bool:
        """Reports an anchor or a tag, and returns whether there is one."""
        if event.anchor is not None:
            self.log.add("yaml-feature", span, Message("yaml-anchor"))
            return True
        if event.tag is not None:
            self.log.add("yaml-feature", span, Message("yaml-tag"))
            return True
        return False

    def _scalar(self, event: yaml.ScalarEvent) -> Scalar:
        span = self._span(event)
        text = unicodedata.normalize("NFC", event.value)
        style = event.style or ""
        if self._refuse_feature(event, span) or text.startswith(PATCH):
            return broken_at(span)
        if style in ("'", '"') and is_runaway_quote(span, self._is_in_brackets()):
            quote = Span.at(self.source, span.line, span.column)
            raise InputError.at("yaml-syntax", quote, Message("yaml-quote-unclosed"))
        if fault := self._fault_in_text(text, span):
            self.log.extend([fault])
            return broken_at(span)
        if text and not style:
            self._warn_if_cut_at_hash(text, span)
        return Scalar(text, span, style)

    def _fault_in_text(self, text: str, span: Span) -> Finding | None:
        if len(text) > limits.TEXT and not self._is_below_grid():
            return Finding.at("limit", span, Message("yaml-text-too-long", limit=limits.TEXT))
        if found := CONTROL.search(text):
            message = Message("control-character-escaped", code=code_point(found[0]))
            return Finding.at("control-character", span, message)
        return None

    def _is_below_grid(self) -> bool:
        """Returns whether the next value is a table, whose length is limited cell by cell."""
        return bool(self._open) and self._open[-1].children[-1:] == ["grid"]

    def _warn_if_cut_at_hash(self, text: str, span: Span) -> None:
        if _HASH_IN_TEXT.match(text_after(span)):
            hash_sign = Span.at(self.source, span.end_line, span.end_column + 1)
            message = Message("yaml-cut-at-hash", text=text[-_SHOWN_BEFORE_HASH:])
            self.log.add("cut-comment", hash_sign, message)
