"""Measures and wraps text as Helvetica, Arial and Liberation Sans set it; the three have the same widths."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass

FONT_SIZE = 10.0
LINE_HEIGHT = 12.2


def _by_character(characters_by_width: dict[int, str]) -> dict[str, int]:
    return {character: width for width, characters in characters_by_width.items() for character in characters}


# In thousandths of the font size.
_REGULAR = _by_character(
    {
        191: "'",
        222: "ijl‚‘’",
        260: "|",
        278: " !,./:;I[\\]ft·",
        333: "()-`r„“”",
        334: "{}",
        355: '"',
        389: "*",
        400: "°",
        469: "^",
        500: "Jcksvxyz",
        556: "#$0123456789?L_abdeghnopqu–§€«»",
        584: "+<=>~×",
        611: "FTZß",
        667: "&ABEKPSVXY",
        722: "CDHNRUw",
        778: "GOQ",
        833: "Mm",
        889: "%",
        944: "W",
        1000: "—…",
        1015: "@",
    }
)
_BOLD = _by_character(
    {
        238: "'",
        278: " ,./I\\ijl‚‘’·",
        280: "|",
        333: "!()-:;[]`ft",
        389: "*r{}",
        400: "°",
        474: '"',
        500: "z„“”",
        556: "#$0123456789J_aceksvxy–§€«»",
        584: "+<=>^~×",
        611: "?FLTZbdghnopquß",
        667: "EPSVXY",
        722: "&ABCDHKNRU",
        778: "GOQw",
        833: "M",
        889: "%m",
        944: "W",
        975: "@",
        1000: "—…",
    }
)
# Other scripts are guessed, on the generous side.
_EAST_ASIAN_WIDTH = 1300
_UNKNOWN_WIDTH = 900


def _plain_form(character: str) -> str:
    """An accented letter is as wide as the plain one, and a no-break space as a space."""
    return unicodedata.normalize("NFD", character)[0].replace("\xa0", " ")


def _unlisted_width(character: str, widths: dict[str, int]) -> int:
    if plain_width := widths.get(_plain_form(character)):
        return plain_width
    if unicodedata.east_asian_width(character) in ("W", "F"):
        return _EAST_ASIAN_WIDTH
    return _UNKNOWN_WIDTH


def is_measurable(text: str) -> bool:
    """Whether its width is known, and not guessed."""
    return all(_plain_form(character) in _REGULAR for character in text)


@dataclass(frozen=True)
class Metrics:
    #: How much wider than Helvetica the font at hand is.
    stretch: float = 1.0

    def width(self, text: str, *, bold: bool = False) -> float:
        widths = _BOLD if bold else _REGULAR
        thousandths = sum(widths.get(character) or _unlisted_width(character, widths) for character in text)
        return thousandths * FONT_SIZE * self.stretch / 1000

    def widest(self, lines: list[str], *, bold: bool = False) -> float:
        return max((self.width(line, bold=bold) for line in lines), default=0)

    def wrap(self, text: str, room: float, *, bold: bool = False) -> list[str]:
        """Breaks at spaces and at the text's own line ends, and inside a word only if it fills a line."""
        lines = []
        for paragraph in text.splitlines():
            lines += self._wrap_paragraph(paragraph, room, bold)
        return lines

    def wrap_evenly(self, text: str, room: float, *, bold: bool = False) -> list[str]:
        """As few lines as `wrap` needs, but of like length, so that no word is left alone on the last."""
        lines = self.wrap(text, room, bold=bold)
        longest_word = self.widest(text.split(" "), bold=bold)
        while len(lines) > 1:
            less_room = self.widest(lines, bold=bold) - 1
            if less_room <= longest_word:
                break
            narrower = self.wrap(text, less_room, bold=bold)
            if len(narrower) > len(lines) or narrower == lines:
                break
            lines = narrower
        return lines

    def _wrap_paragraph(self, paragraph: str, room: float, bold: bool) -> list[str]:
        space = self.width(" ")
        lines = []
        line = ""
        used = 0.0
        for word in self._words_that_fit(paragraph, room, bold):
            needed = self.width(word, bold=bold)
            if line and used + space + needed <= room:
                line = f"{line} {word}"
                used = used + space + needed
                continue
            if line:
                lines.append(line)
            line = word
            used = needed
        lines.append(line)
        return lines

    def _words_that_fit(self, paragraph: str, room: float, bold: bool) -> list[str]:
        words = []
        for word in paragraph.replace("\t", " ").split(" "):
            if not word:
                continue
            if self.width(word, bold=bold) <= room:
                words.append(word)
            else:
                words += self._split_word(word, room, bold)
        return words

    def _split_word(self, word: str, room: float, bold: bool) -> list[str]:
        pieces = [""]
        for character in word:
            if self.width(pieces[-1] + character, bold=bold) > room:
                pieces.append("")
            pieces[-1] += character
        return pieces
