"""Undoes what trampel's own Mermaid and DOT exports do to a chart.

They put numbers, marks and small print into the text, copy the ends, and draw the cases and the legend as
boxes.
"""

from __future__ import annotations

import re
from collections import Counter
from itertools import product
from typing import get_args

from trampel.engine.api import Status, status_label
from trampel.engine.messages import LANGUAGES, Message, translate

from ...diagram import FOOTNOTE, SMALL_PRINT
from ..sketch import Sketch, SketchArrow, SketchBox

_OWN_NAME = re.compile(r"(?:n|start|table)\d+|end\d+(?:_\d+)?|footer")
_NUMBER = re.compile(r"(\d[\w.]{0,7}|[A-Z]\d?)\.(?: |$)(.*)", re.S)
_STEP = re.compile(r"(\d{1,3}[a-z]?)\. +([^\W\d].*)", re.S)
_WITH_SMALL_PRINT = re.compile(rf"(.+?)\s{SMALL_PRINT}(.+)", re.S)
_MARKS = re.compile(r"(.*?) ?\(?\b([HR]\d+(?:, [HR]\d+)*)\)?", re.S)
_LEGEND_ENTRY = re.compile(r"([HR]\d+|\*) (.*)")


def restore_own_export(sketch: Sketch) -> None:
    """Restores the flow behind an export, and leaves a chart from another tool as it is."""
    if not _is_own_export(sketch):
        return
    by_name = {box.name: box for box in sketch.boxes}
    # The styles are trampel's own.
    sketch.styled_line = None
    legend, other_lines = _read_legend(by_name["footer"].text)
    tables = [box for box in sketch.boxes if box.name.startswith("table")]
    for table in tables:
        sketch.add_note(table.text, table.line)
    sketch.remove({by_name["footer"], *tables})

    for box in sketch.boxes:
        text = " ".join(box.text.split()) if sketch.is_wrapped_by_hand else box.text
        if found := _WITH_SMALL_PRINT.fullmatch(text):
            text, box.note = found.groups()
        text, box.ruling = _without_marks(text, legend, sketch)
        if box.shape == "terminal" and FOOTNOTE in legend:
            text = text.removesuffix(FOOTNOTE)
        numbered = _NUMBER.fullmatch(text)
        box.number, box.text = numbered.groups() if numbered else ("", text)
    for arrow in sketch.arrows:
        arrow.label, arrow.ruling = _without_marks(" ".join(arrow.label.split()), legend, sketch)
    used = {mark.upper() for id in sketch.rulings for mark in id.split("-")}
    sketch.notes += [*other_lines, *(text for mark, text in legend.items() if mark not in used)]
    _join_copies_of_ends(sketch)
    _restore_starts(sketch)
    _restore_cases(sketch)


def _is_own_export(sketch: Sketch) -> bool:
    """Returns whether there is one footer, and each box still is what its exported name says."""
    if sum(box.name == "footer" for box in sketch.boxes) != 1:
        return False
    entering, leaving = sketch.entering(), sketch.leaving()
    return all(_fits_its_name(box, entering[box], leaving[box]) for box in sketch.boxes)


def _fits_its_name(box: SketchBox, ways_in: list[SketchArrow], ways_out: list[SketchArrow]) -> bool:
    if not _OWN_NAME.fullmatch(box.name) or (box.shape == "terminal") != box.name.startswith("end"):
        return False
    if box.name.startswith(("footer", "table")):
        return not ways_in and not ways_out
    if box.name.startswith("start"):
        says_start = box.text.partition(":")[0] in _in_each_language(Message("drawing-start"))
        return says_start and not ways_in and [arrow.label for arrow in ways_out] == [""]
    return box.shape != "terminal" or not ways_out


def _in_each_language(message: Message) -> set[str]:
    return {translate(message, lang) for lang in LANGUAGES}


def take_numbers_from_texts(sketch: Sketch) -> None:
    """Takes step numbers out of the texts, if several have one. A lone `1. Reihe` is text."""
    numbered = {box: found for box in sketch.boxes if not box.number and (found := _STEP.fullmatch(box.text))}
    if len(numbered) > 1:
        for box, found in numbered.items():
            box.number, box.text = found.groups()


def _read_legend(footer: str) -> tuple[dict[str, str], list[str]]:
    """Returns the footer's text for each mark, and its other lines: the facts, and the chart's name."""
    legend: dict[str, str] = {}
    facts = []
    mark = None
    lines = footer.replace("\xa0", " ").strip().splitlines()
    for line in lines[:-1]:
        if found := _LEGEND_ENTRY.fullmatch(line):
            mark = found[1]
            legend[mark] = f"{legend.get(mark, '')}\n{found[2]}".strip()
        elif mark:
            legend[mark] += f" {line}"
        else:
            facts.append(line)
    return legend, facts + lines[-1:]


def _without_marks(text: str, legend: dict[str, str], sketch: Sketch) -> tuple[str, str]:
    """Returns the text, and the id of a ruling that says what its marks did."""
    found = _MARKS.fullmatch(text)
    marks = found[2].split(", ") if found else []
    if found is None or not legend.keys() >= set(marks):
        return text, ""
    statuses, reasons = zip(*(_status_and_reason(legend[mark]) for mark in marks), strict=True)
    id = "-".join(marks).lower()
    status = statuses[0] if len(set(statuses)) == 1 else "assumed"
    sketch.rulings[id] = {"status": status, "reason": " ".join(reasons)}
    return found[1], id


def _status_and_reason(entry: str) -> tuple[Status, str]:
    """Splits an entry of the legend, which begins with its status in the export's language."""
    for status, lang in product(get_args(Status), LANGUAGES):
        label = translate(status_label(status), lang)
        if entry.startswith((f"{label}: ", f"{label}, ")):
            return status, entry[len(label) + 2 :]
    return "assumed", entry


def _join_copies_of_ends(sketch: Sketch) -> None:
    """Merges `end3_2` and so on into `end3`. A copy whose text was changed stays an end."""
    firsts: dict[tuple[str, str, str], SketchBox] = {}
    originals = {}
    for box in sketch.boxes:
        if box.shape == "terminal":
            originals[box] = firsts.setdefault((box.name.partition("_")[0], box.number, box.text), box)
    for arrow in sketch.arrows:
        arrow.target = originals.get(arrow.target, arrow.target)
    sketch.remove({copy for copy, original in originals.items() if copy is not original})


def _restore_starts(sketch: Sketch) -> None:
    for arrow in sketch.arrows:
        if arrow.source.name.startswith("start"):
            sketch.starts[arrow.target] = arrow.source.text.partition(":")[2].strip()
    sketch.remove({box for box in sketch.boxes if box.name.startswith("start")})
    if not sketch.starts and sketch.boxes:
        sketch.starts[sketch.boxes[0]] = ""


def _restore_cases(sketch: Sketch) -> None:
    """Marks each fork that stands for a question with cases, and the boxes of its cases."""
    leaving = sketch.leaving()
    entering = Counter([*sketch.starts, *(arrow.target for arrow in sketch.arrows)])
    otherwise = _in_each_language(Message("drawing-otherwise"))
    yes = _in_each_language(Message("yes"))

    def leads_to_a_case(arrow: SketchArrow) -> bool:
        case = arrow.target
        is_alone = entering[case] == 1 and len(leaving[case]) == 1
        is_otherwise = case.shape == "words" and case.text in otherwise
        return is_alone and not arrow.label and (case.shape == "decision" or is_otherwise)

    for fork in sketch.boxes:
        if fork.shape not in ("dot", "rounded", "decision") or not all(map(leads_to_a_case, leaving[fork])):
            continue
        shapes = Counter(arrow.target.shape for arrow in leaving[fork])
        if shapes["decision"] and shapes["words"] <= 1:
            fork.shape = "cases"
            for case in (arrow.target for arrow in leaving[fork]):
                case.shape = "case" if case.shape == "decision" else "otherwise"
                (onward,) = leaving[case]
                onward.label = "" if onward.label in yes else onward.label
