"""This step writes a sketch as YAML that reads as if a person had written it."""

from __future__ import annotations

import re
import textwrap
from pathlib import Path

import yaml

from trampel.engine.messages import Message

from ..labels.plain_text import tidied
from ..sketch import Sketch, SketchBox
from .node_ids import ids_for, in_reading_order
from .nodes import NodeEntry, NodeMaker

_LINE_WIDTH = 110


class _Dumper(yaml.SafeDumper):
    """This dumper indents lists, and writes no aliases."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        """Indents the items of a list farther than its key."""
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)


def _represent_mapping(dumper: _Dumper, entry: NodeEntry) -> yaml.MappingNode:
    is_arrow = "to" in entry and entry.keys() <= {"to", "label", "ruling"}
    return dumper.represent_mapping("tag:yaml.org,2002:map", entry.items(), flow_style=is_arrow)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(dict, _represent_mapping)


def flow_text(sketch: Sketch, path: Path) -> str:
    boxes = [box for box in in_reading_order(sketch) if box.shape not in ("case", "otherwise")]
    ids = ids_for(boxes)
    comments = [sketch.words(Message("import-heading", file=path.name)), *dict.fromkeys(sketch.notes)]
    title = sketch.title or tidied(path.stem.removesuffix(".drawio")) or "…"
    head = {"format": 1, "title": title, "start": _starts(sketch, ids)}
    paragraphs = ["".join(map(_comment, comments)) + _dump(head)]

    maker = NodeMaker(sketch, ids)
    nodes = []
    groups: tuple[str, ...] = ()
    for box in boxes:
        heading = _comment(" / ".join(box.groups)) if box.groups != groups else ""
        groups = box.groups
        # trampel reads these two keys as words, so they need no quotes.
        entry = re.sub(r"^  '(yes|no)':", r"  \1:", _dump({ids[box]: maker.entry(box)}), flags=re.M)
        nodes.append(textwrap.indent(heading + entry, "  "))
    paragraphs.append("nodes:\n" + "\n".join(nodes))
    if sketch.rulings:
        paragraphs.append(_dump({"rulings": sketch.rulings}))
    return "\n".join(paragraphs)


def _starts(sketch: Sketch, ids: dict[SketchBox, str]) -> object:
    starts = [{"to": ids[box], "label": label} if label else ids[box] for box, label in sketch.starts.items()]
    return starts[0] if len(starts) == 1 else starts


def _comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in tidied(text).splitlines())


def _dump(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=_LINE_WIDTH)
