"""The parsers for DOT and Mermaid read their text through this scanner."""

from __future__ import annotations

import re
from bisect import bisect_right

from trampel.engine.api import InputError
from trampel.engine.messages import Message

from .sketch import Sketch, short


class Scanner:
    """A scanner matches patterns from left to right, and knows its line and column for errors."""

    def __init__(self, text: str, sketch: Sketch, first_line: int = 1) -> None:
        self.text = text
        self.offset = 0
        self._sketch = sketch
        self._first_line = first_line
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text))]

    @property
    def line(self) -> int:
        return self._first_line + bisect_right(self._line_starts, self.offset) - 1

    @property
    def is_at_end(self) -> bool:
        return self.offset >= len(self.text)

    def sees(self, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self.text, self.offset) is not None

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.offset)
        if found:
            self.offset = found.end()
        return found

    def error(self, cause: Message) -> InputError:
        column = self.offset - self._line_starts[self.line - self._first_line] + 1
        return self._sketch.error(self.line, cause, column)

    def unexpected(self, wanted: Message) -> InputError:
        rest = self.text[self.offset :].partition("\n")[0].strip()
        if rest:
            return self.error(Message("import-unexpected", found=short(rest[:60], 20), wanted=wanted))
        return self.error(Message("import-ends-early", wanted=wanted))
