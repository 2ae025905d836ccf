"""Opens rule files, and lays a house rule over the file that it extends."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from .. import limits
from ..errors import Report
from ..messages import translate
from ..source import Source, Span
from ..spelling import parse_flag
from ..words import hint
from .files import Finder, as_finder, head_of, read_tree
from .kinds import FileKind, describe_kind
from .schema import check_schema
from .tree import Map, Scalar, Tree, plain

FORMAT = 1
NODE_KINDS = ("cases", "question", "action", "end")
#: Sections whose entries a house rule changes key by key. In the others it replaces whole entries.
_BY_KEY = ("nodes", "state", "settings", "terms", "rulings", "checks", "vars", "args", "results", "outcomes")
_BY_ENTRY = ("measures", "ensure", "bounds", "replace", "accept")
_WORDING = {
    *("question", "action", "end", "prompt", "explain", "label", "aliases", "reason", "number"),
    *("quiet", "turn_over", "accept", "prominent"),
}


@dataclass(frozen=True)
class Document:
    path: Path
    tree: Map
    #: This file and those that it extends.
    lineage: frozenset[Path]

    @property
    def name(self) -> str:
        return self.path.stem

    def owns(self, span: Span | None) -> bool:
        """Whether this was written in the file itself, not inherited."""
        return span is not None and span.source is self.tree.span.source


class Library:
    """The rule files of one load."""

    def __init__(self, report: Report, finder: Finder | Sequence[Path] = ()) -> None:
        self.report = report
        self.finder = as_finder(finder)
        self.trees: list[Map] = []
        self._documents: dict[tuple[Path, str], Document | None] = {}
        self._opening: list[Path] = []

    @property
    def house_rules(self) -> set[Source]:
        return {tree.span.source for tree in self.trees if "extends" in tree}

    def open(self, path: Path, kind: str) -> Document | None:
        key = (path.resolve(), kind)
        if key not in self._documents:
            self._opening.append(key[0])
            self._documents[key] = self._read(path, kind)
            self._opening.pop()
        return self._documents[key]

    def find(self, name: Scalar) -> Path | None:
        """The file that a name means, seen from the file that it was written in."""
        folder = Path(name.span.source.name).parent
        if path := self.finder.beside(name.strip(), folder):
            return path
        message = f"there is no '{name}' beside this file or among the bundled ones"
        self.report.add("unknown-file", name.span, message + hint(name, self.finder.names_near(folder)))
        return None

    def follow(self, name: Scalar, kind: str) -> Document | None:
        path = self.find(name)
        return self.open(path, kind) if path else None

    def _read(self, path: Path, kind: str) -> Document | None:
        tree = read_tree(path, self.report)
        if tree is None or not self._is_usable(tree, path, kind):
            return None
        assert isinstance(tree, Map)
        self.trees.append(tree)
        for node in tree.map("nodes").values():
            self._name_branches(node)
        check_schema(tree, kind, self.report)
        document = Document(path, tree, frozenset([path.resolve()]))
        if "extends" not in tree:
            return document
        parent = self._parent(tree.scalar("extends"), kind)
        return parent and self.lay_over(parent, document)

    def _is_usable(self, tree: Tree, path: Path, kind: str) -> bool:
        found = self.finder.kind_of(tree, path)
        if found != kind or not isinstance(tree, Map):
            fix = {"flow": "a flow has `format`, `start` and `nodes`", "game": "a game file has no `nodes`"}
            extra = "; to use it with a flow, give it as --game" if (found, kind) == ("game", "flow") else ""
            is_a = translate(describe_kind(found), "en")
            wanted = translate(describe_kind(cast("FileKind", kind)), "en")
            message = f"this looks like {is_a}, but {wanted} belongs here"
            self.report.add(
                "wrong-kind", head_of(tree), f"{message}; {fix.get(kind, 'add `examples`')}{extra}"
            )
        elif (version := tree.number("format")) not in (None, FORMAT):
            fix_text = "update trampel" if version and version > FORMAT else f"write `format: {FORMAT}`"
            message = f"this trampel reads format {FORMAT}, not {version}; {fix_text}"
            self.report.add("format-version", tree["format"].span, message)
        elif len(tree.map("nodes")) > limits.NODES:
            message = f"this flow has more than {limits.NODES:,} nodes; move some into sub-flows"
            self.report.add("limit", tree.key("nodes").span, message)
        else:
            return True
        return False

    def _name_branches(self, node: Tree) -> None:
        """`Ja:` and `No:` become `yes:` and `no:`."""
        if not isinstance(node, Map):
            return
        for key in [key for key in node if key.lower() in ("yes", "no", "ja", "nein")]:
            name = "yes" if parse_flag(key) else "no"
            if key != name and name in node:
                message = f"'{key}' means the same as '{name}' on line {node.key(name).span.line}; delete one"
                self.report.add("duplicate-key", key.span, message)
                del node[key]
            elif key != name:
                node[Scalar(name, key.span)] = node.pop(key)

    def _parent(self, name: Scalar | None, kind: str) -> Document | None:
        path = None if name is None else self.find(name)
        if name is None or path is None:
            return None
        if path.resolve() in self._opening or len(self._opening) > limits.CALLS:
            message = f"extending '{name}' leads back to this file; give the house rule a name of its own"
            self.report.add("extends-cycle", name.span, message)
            return None
        return self.open(path, kind)

    def lay_over(self, parent: Document, child: Document) -> Document:
        tree = Map.blank(child.tree.span)
        tree.update({key: value for key, value in parent.tree.items() if key not in child.tree})
        for section, value in child.tree.items():
            tree[section] = value
            if section in _BY_KEY + _BY_ENTRY:
                tree[section] = merged = Map.blank(value.span)
                merged.update(parent.tree.map(section))
                for name, entry in child.tree.map(section).items():
                    merged[name] = self.override(section, merged.get(name), entry)
        return replace(child, tree=tree, lineage=child.lineage | parent.lineage)

    def override(self, section: str, old: Tree | None, new: Tree) -> Tree:
        """One entry as a house rule leaves it. What it changes never passes for print."""
        if section not in _BY_KEY or (isinstance(new, Scalar) and new.broken):
            return new
        if section == "terms":
            old, new = old and _as_term(old), _as_term(new)
        if not isinstance(new, Map):
            return new
        inherited = old if isinstance(old, Map) else Map()
        if section == "nodes" and any(kind in new and kind not in inherited for kind in NODE_KINDS):
            inherited = Map()
        dropped = {*new.seq("drop"), "drop", *new}
        if section == "terms" and "is" in new:
            dropped.add("explain")
        if section == "settings" and new.keys() & {"status", "ruling"}:
            dropped |= {"status", "ruling"}
        merged = Map.blank(new.span)
        merged.update({key: value for key, value in inherited.items() if key not in dropped})
        merged.update({key: value for key, value in new.items() if key != "drop"})
        changed = _logic(merged) != _logic(old) and (old is not None or section == "nodes")
        merged.changed = (changed or inherited.changed or new.changed) and not new.keys() & {
            "ruling",
            "status",
        }
        if section == "nodes" and inherited:
            check_schema(merged, "flow", self.report, "node")
        return merged


def _as_term(term: Tree) -> Map:
    if isinstance(term, Map):
        return term
    wrapped = Map.blank(term.span)
    wrapped[Scalar("is", term.span)] = term
    return wrapped


def _logic(tree: object) -> object:
    """An entry without its wording."""
    if isinstance(tree, Map):
        return {str(key): _logic(value) for key, value in tree.items() if key not in _WORDING}
    return [_logic(item) for item in tree] if isinstance(tree, list) else plain(tree)
