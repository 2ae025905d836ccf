"""Measures and wraps text as Helvetica, Arial and Liberation Sans set it; the three have the same widths."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass

SIZE = 10.0
LEADING = 12.2


def _by_character(characters: dict[int, str]) -> dict[str, int]:
    return {character: width for width, group in characters.items() for character in group}


# In thousandths of the font size.
_REGULAR = _by_character({
    191: "'", 222: 'ijl‚‘’', 260: '|', 278: ' !,./:;I[\\]ft·', 333: '()-`r„“”', 334: '{}', 355: '"',
    389: '*', 400: '°', 469: '^', 500: 'Jcksvxyz', 556: '#$0123456789?L_abdeghnopqu–§€«»',
    584: '+<=>~×', 611: 'FTZß', 667: '&ABEKPSVXY', 722: 'CDHNRUw', 778: 'GOQ', 833: 'Mm', 889: '%',
    944: 'W', 1000: '—…', 1015: '@',
})  # fmt: skip
_BOLD = _by_character({
    238: "'", 278: ' ,./I\\ijl‚‘’·', 280: '|', 333: '!()-:;[]`ft', 389: '*r{}', 400: '°', 474: '"',
    500: 'z„“”', 556: '#$0123456789J_aceksvxy–§€«»', 584: '+<=>^~×', 611: '?FLTZbdghnopquß',
    667: 'EPSVXY', 722: '&ABCDHKNRU', 778: 'GOQw', 833: 'M', 889: '%m', 944: 'W', 975: '@', 1000: '—…',
})  # fmt: skip


def _base(character: str) -> str:
    """An accented letter is as wide as the plain one."""
    return unicodedata.normalize("NFD", character)[0].replace("\xa0", " ")


def is_measurable(text: str) -> bool:
    return all(_base(character) in _REGULAR for character in text)


@dataclass(frozen=True)
class Metrics:
    #: How much wider the font at hand is.
    stretch: float = 1.0

    def width(self, text: str, bold: bool = False) -> float:
        """Other scripts are guessed, on the generous side."""
        known = _BOLD if bold else _REGULAR
        widths = (
            known.get(c) or known.get(_base(c)) or (1300 if unicodedata.east_asian_width(c) in "WF" else 900)
            for c in text
        )
        return sum(widths) * SIZE * self.stretch / 1000

    def wrap(self, text: str, width: float, bold: bool = False) -> list[str]:
        """Breaks at spaces and at the text's own line ends, and inside a word only if it fills a line."""
        lines, space = [], self.width(" ")
        for paragraph in text.splitlines():
            line, used = "", 0.0
            for word in filter(None, paragraph.replace("\t", " ").split(" ")):
                for piece in [word] if self.width(word, bold) <= width else self._pieces(word, width, bold):
                    needed = self.width(piece, bold)
                    if line and used + space + needed > width:
                        lines.append(line)
                        line = ""
                    line, used = (f"{line} {piece}", used + space + needed) if line else (piece, needed)
            lines.append(line)
        return lines

    def wrap_evenly(self, text: str, width: float, bold: bool = False) -> list[str]:
        """As few lines as `wrap` needs, but of like length, so that no word is left alone on the last."""
        lines = self.wrap(text, width, bold)
        longest_word = max((self.width(word, bold) for word in text.split(" ")), default=0)
        while lines[1:] and (width := max(self.width(line, bold) for line in lines) - 1) > longest_word:
            if len(narrower := self.wrap(text, width, bold)) > len(lines) or narrower == lines:
                break
            lines = narrower
        return lines

    def _pieces(self, word: str, width: float, bold: bool) -> list[str]:
        pieces = [""]
        for character in word:
            if self.width(pieces[-1] + character, bold) > width:
                pieces.append("")
            pieces[-1] += character
        return pieces
