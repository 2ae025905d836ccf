"""Yields YAML's parser events, the same ones whether or not PyYAML was built with libyaml."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Protocol

import yaml
from yaml.scanner import ScannerError

_TAB_AS_SPACE = {"\t": " "}
_SURROGATE = re.compile("[\ud800-\udfff]")


class Mark(Protocol):
    """A Mark is a place as either parser gives it. Both numbers count from 0."""

    @property
    def line(self) -> int: ...

    @property
    def column(self) -> int: ...


def yaml_events(text: str) -> Iterator[yaml.Event]:
    """Yields a text's events. Raises `yaml.MarkedYAMLError` when it comes to something that is not YAML."""
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else _LikeLibyaml
    events: Iterator[yaml.Event] = yaml.parse(text, loader)
    return events


class _LikeLibyaml(yaml.BaseLoader):
    """This is PyYAML's own scanner, brought into line with that of libyaml.

    It ends a word at `?` inside brackets, and takes no tab for a space. As it decides by `peek` and takes
    the text by other means, showing it a stand-in changes its decision and leaves the text as typed.
    """

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._stand_ins: Mapping[str, str] = {}

    def peek(self, index: int = 0) -> str:
        character: str = self.buffer[self.pointer + index]
        return self._stand_ins.get(character, character)

    @contextmanager
    def _seeing(self, stand_ins: Mapping[str, str]) -> Iterator[None]:
        self._stand_ins = stand_ins
        try:
            yield
        finally:
            self._stand_ins = {}

    def scan_to_next_token(self) -> None:
        super().scan_to_next_token()
        # Where a key could start, a tab would be indentation.
        while self.peek() == "\t" and (self.flow_level or not self.allow_simple_key):
            self.forward()
            super().scan_to_next_token()

    def scan_plain(self) -> yaml.ScalarToken:
        with self._seeing({**_TAB_AS_SPACE, "?": "x"}):
            token: yaml.ScalarToken = super().scan_plain()
        ends_at_bare_colon = self.peek() == ":" and self.peek(1) in ",[]{}"
        if self.flow_level and (ends_at_bare_colon or ":?" in token.value):
            raise self._error("while scanning a plain scalar", token.start_mark, "found unexpected ':'")
        return token

    def scan_tag(self) -> yaml.TagToken:
        with self._seeing({**_TAB_AS_SPACE, ",": " "}):
            token: yaml.TagToken = super().scan_tag()
        return token

    def scan_block_scalar_indicators(self, start_mark: yaml.Mark) -> tuple[bool | None, int | None]:
        with self._seeing(_TAB_AS_SPACE):
            indicators: tuple[bool | None, int | None] = super().scan_block_scalar_indicators(start_mark)
        return indicators

    def scan_block_scalar_ignored_line(self, start_mark: yaml.Mark) -> None:
        with self._seeing(_TAB_AS_SPACE):
            super().scan_block_scalar_ignored_line(start_mark)

    def scan_flow_scalar(self, style: str) -> yaml.ScalarToken:
        """Also refuses an escape that names no character, such as a lone surrogate."""
        start_mark = self.get_mark()
        try:
            token: yaml.ScalarToken = super().scan_flow_scalar(style)
        except (ValueError, OverflowError):
            raise self._error("while scanning a quoted scalar", start_mark, "found invalid escape") from None
        if _SURROGATE.search(token.value):
            raise self._error("while scanning a quoted scalar", start_mark, "found invalid escape")
        return token

    def _error(self, context: str, start_mark: yaml.Mark, problem: str) -> ScannerError:
        return ScannerError(context, start_mark, problem, self.get_mark())
