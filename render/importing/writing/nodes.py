"""Makes the entry under `nodes` for each box of a sketch."""

from __future__ import annotations

from itertools import combinations

from trampel.engine.api import fold, parse_number_key
from trampel.engine.messages import Message

from ..sketch import Sketch, SketchArrow, SketchBox, short

NodeEntry = dict[str, object]

_YES_OR_NO = {"yes": "yes", "ja": "yes", "no": "no", "nein": "no"}
_OTHERWISE = ("otherwise", "else", "sonst")
#: YAML reads no longer key on one line.
_LONGEST_KEY = 120


class NodeMaker:
    """A `NodeMaker` decides from a box's shape and arrows which kind of node it becomes."""

    def __init__(self, sketch: Sketch, ids: dict[SketchBox, str]) -> None:
        self._sketch = sketch
        self._ids = ids
        self._leaving = sketch.leaving()

    def entry(self, box: SketchBox) -> NodeEntry:
        arrows = self._leaving[box]
        is_question = len(arrows) > 1 or (box.shape == "decision" and any(arrow.label for arrow in arrows))
        if box.shape == "decision" and len(arrows) < 2:
            self._sketch.warn(box.line, Message("import-question-without-choice", text=short(box.text)))
        body: NodeEntry
        if box.shape == "cases":
            body = self._cases(box, arrows)
        elif is_question:
            body = {"question": box.text, **(self._yes_and_no(arrows) or self._answers(box, arrows))}
        elif arrows:
            body = {"action": box.text, "next": self._exit(arrows[0], arrows[0].label)}
        else:
            body = {"end": box.text}
        return _without_empty({"number": box.number, **body, "note": box.note, "ruling": box.ruling})

    def _exit(self, arrow: SketchArrow, label: str = "") -> str | NodeEntry:
        target = self._ids[arrow.target]
        if not label and not arrow.ruling:
            return target
        return _without_empty({"to": target, "label": label, "ruling": arrow.ruling})

    def _cases(self, box: SketchBox, arrows: list[SketchArrow]) -> NodeEntry:
        cases = []
        otherwise: str | NodeEntry = ""
        for case in (arrow.target for arrow in arrows):
            (onward,) = self._leaving[case]
            exit = self._exit(onward, onward.label)
            if case.shape == "otherwise":
                otherwise = exit
            else:
                entry: NodeEntry = {
                    "number": case.number,
                    "question": case.text,
                    "next": exit,
                    "ruling": case.ruling,
                }
                cases.append(_without_empty(entry))
        return {"question": box.text, "cases": cases, "otherwise": otherwise}

    def _yes_and_no(self, arrows: list[SketchArrow]) -> NodeEntry:
        """Returns the exits `yes` and `no` if those are the only two arrows, or else an empty entry."""
        exits: NodeEntry = {_YES_OR_NO.get(arrow.label.lower(), ""): self._exit(arrow) for arrow in arrows}
        if len(arrows) != 2 or exits.keys() != {"yes", "no"}:
            return {}
        return {"yes": exits["yes"], "no": exits["no"]}

    def _answers(self, box: SketchBox, arrows: list[SketchArrow]) -> NodeEntry:
        unlabelled = [arrow for arrow in arrows if not arrow.label]
        if unlabelled:
            self._sketch.warn(unlabelled[0].line, Message("import-unlabelled-fork", text=short(box.text)))
        rest = next((arrow for arrow in arrows[1:] if arrow.label.lower() in _OTHERWISE), None)
        named = [arrow for arrow in arrows if arrow is not rest]
        words = [arrow.label or short(arrow.target.text) for arrow in named]
        keys = _keys_for(words)
        if keys != words:
            self._sketch.warn(box.line, Message("import-answers-alike", text=short(box.text)))
        answers = {
            key: self._exit(arrow, "" if key == word or not arrow.label else word)
            for arrow, word, key in zip(named, words, keys, strict=True)
        }
        return {"answers": answers, "otherwise": self._exit(rest) if rest else ""}


def _keys_for(words: list[str]) -> list[str]:
    """Returns a key for each answer. A word that would take the same answer as another gets a number."""
    ranges = [parse_number_key(word) for word in words]
    overlap = all(ranges) and any(one & other for one, other in combinations(filter(None, ranges), 2))
    keys: dict[str, str] = {}
    for place, word in enumerate(words, start=1):
        key = short(word, _LONGEST_KEY)
        # `fold` drops dashes, and would take 1-2 for 12.
        spelling = key if ranges[place - 1] else fold(key)
        while spelling in keys or key == "otherwise" or (overlap and key == word):
            key = spelling = f"{key} ({place})"
        keys[spelling] = key
    return list(keys.values())


def _without_empty(entry: NodeEntry) -> NodeEntry:
    return {key: value for key, value in entry.items() if value}
