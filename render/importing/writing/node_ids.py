"""Finds the order in which a person would read the boxes, and a telling id for each box."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter

from ...graphs import depth_first_trees
from ..sketch import Sketch, SketchBox

_MOST_WORDS = 4
_MOST_LETTERS = 28
_GERMAN_LETTERS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "'": "", "’": ""})
_FILLERS = re.compile(
    r"an?|the|is|are|does|do|of|to|for|and|or|der|die|das|den|dem|eine?[mnr]?|ist|sind|und|zu"
)
#: Other YAML tools would read these as something else than a text.
_YAML_WORDS = re.compile(r"y|n|yes|no|on|off|true|false|null|ja|nein|\d.*")


def in_reading_order(sketch: Sketch) -> list[SketchBox]:
    """Returns the boxes in reverse postorder, which follows a branch until it meets a later one."""
    leaving = sketch.leaving()
    roots = [*sketch.starts, *sketch.boxes]
    trees = depth_first_trees(roots, lambda box: (arrow.target for arrow in reversed(leaving[box])))
    return [box for tree in trees for box in reversed(tree)]


def ids_for(boxes: list[SketchBox]) -> dict[SketchBox, str]:
    ids = {}
    uses: Counter[str] = Counter()
    for box in boxes:
        stem = _kept_name(box) or _from_words(box.text) or ("cases" if box.shape == "cases" else "box")
        id = stem = f"box_{stem}" if _YAML_WORDS.fullmatch(stem) else stem
        while uses[id]:
            uses[stem] += 1
            id = f"{stem}_{uses[stem]}"
        uses[id] += 1
        ids[box] = id
    return ids


def _kept_name(box: SketchBox) -> str:
    """Returns the box's id in the file if that is made of words, or else an empty text."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", box.name).lower()
    is_numbered = re.fullmatch(r"(?:node|step|box|id|end|start)_?\d[\d_]*", name)
    if not is_numbered and re.fullmatch(r"[a-z]{4}[a-z0-9_]{0,28}|[a-z]+_[a-z]{3}[a-z0-9_]{0,24}", name):
        return name
    return ""


def _from_words(text: str) -> str:
    first_line = text.partition("\n")[0].lower().translate(_GERMAN_LETTERS)
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", first_line))
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain))
    telling = [word for word in words if not _FILLERS.fullmatch(word)] or words
    chosen = telling[:_MOST_WORDS]
    while len(chosen) > 1 and len("_".join(chosen)) > _MOST_LETTERS:
        chosen.pop()
    return "_".join(chosen)[:_MOST_LETTERS]
