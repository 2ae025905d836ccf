"""Opens rule files, validates their form, and follows `extends`."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from .. import limits
from ..errors import FindingLog
from ..findings import Finding
from ..messages import Message, without_controls
from ..name_log import is_recording, note_lookup
from ..source import Source, Span
from .decoding import FILES_REMEMBERED
from .dropping import without_dropped
from .files import Finder, advice_on_missing, head_of, parsed_source, sheets_in
from .house_rules import apply_house_rule
from .kinds import DocumentKind, FileKind, describe_kind
from .schema.repair import check_schema
from .tree import Map, Scalar, copied

FORMAT = 1
_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")
_BRANCHES = {"yes": "yes", "ja": "yes", "no": "no", "nein": "no"}
_HOW_TO_TELL: dict[DocumentKind, Message] = {
    "flow": Message("file-mark-of-flow"),
    "game": Message("file-mark-of-game"),
    "examples": Message("file-mark-of-examples"),
}


@dataclass(frozen=True)
class RuleDocument:
    """A RuleDocument is a flow, game or examples file whose form has been validated."""

    path: Path
    #: A house rule's tree has all that it inherits, but for the sections that a load's files share.
    tree: Map
    #: The first layer extends no other file, and each later one is a house rule. All are as written.
    layers: tuple[Map, ...]
    #: These are the real paths of this file and of those that it extends.
    lineage: frozenset[Path]
    #: This is the name of the file among them that extends no other.
    origin: str

    @property
    def name(self) -> str:
        return without_controls(self.path.stem)

    @property
    def is_house_rule(self) -> bool:
        return len(self.lineage) > 1

    def owns(self, span: Span | None) -> bool:
        """Returns whether the span lies in the file itself, and not in one that it extends."""
        return span is not None and span.source is self.tree.span.source


def house_rules_of(documents: Iterable[RuleDocument]) -> list[Source]:
    """Returns the house rules of the documents, each once and after those that it extends."""
    return list(dict.fromkeys(layer.span.source for document in documents for layer in document.layers[1:]))


class DocumentStore:
    """A DocumentStore reads each rule file of one load once, and logs what is wrong with it."""

    def __init__(self, log: FindingLog, finder: Finder, left_out: Collection[Source] = ()) -> None:
        """Makes a store that reads the house rules in `left_out` as if they changed nothing."""
        self.log = log
        self.finder = finder
        self._left_out = left_out
        #: The form of these files has been validated. All loads of the same rules share them.
        self._checked: dict[tuple[Path, DocumentKind], Map | None] = {}
        #: This has each file as it was written, without what it inherits. No load may change these.
        self.trees: list[Map] = []
        #: These files hold tables.
        self.sheets: list[Source] = []
        self._documents: dict[tuple[Path, DocumentKind], RuleDocument | None] = {}
        #: These house rules wait for the file that they extend.
        self._opening: list[Path] = []

    def again(self, left_out: Collection[Source] = ()) -> DocumentStore:
        """Returns a store for another load of the same files, which are then not read again."""
        store = DocumentStore(FindingLog(), self.finder, left_out)
        store._checked = self._checked
        return store

    @property
    def house_rules(self) -> set[Source]:
        return {tree.span.source for tree in self.trees if "extends" in tree}

    def open(self, path: Path, kind: DocumentKind) -> RuleDocument | None:
        """Returns the document at a path, or None if the file cannot be used at all."""
        real_path = path.resolve()
        if (real_path, kind) not in self._documents:
            self._opening.append(real_path)
            self._documents[real_path, kind] = self._read(path, kind)
            self._opening.pop()
        return self._documents[real_path, kind]

    def find(self, name: Scalar) -> Path | None:
        """Returns the file that a name means. If there is none, it reports that and returns None."""
        path = self.finder.named_by(name)
        folder = Path(name.span.source.name).parent
        if is_recording():
            found = {name.strip(): Span.at(Source(str(path), []))} if path else {}
            note_lookup(name.strip(), dict.fromkeys(self.finder.names_near(folder)) | found, name.span)
        if path is None:
            nearest = advice_on_missing(name, [folder], self.finder.names_near(folder))
            self.log.add("unknown-file", name.span, Message("file-unknown", name=name, suggestion=nearest))
        return path

    def follow(self, name: Scalar, kind: DocumentKind) -> RuleDocument | None:
        path = self.find(name)
        if path is None:
            return None
        return self.open(path, kind)

    def open_sheet(self, name: Scalar) -> Source | None:
        """Returns the file with a table's cells. Raises `InputError` if it is there but unreadable."""
        folder = Path(name.span.source.name).parent
        path = self.finder.sheet_beside(name.strip(), folder)
        if path is None:
            nearest = advice_on_missing(name, [folder], [path.name for path in sheets_in(folder)])
            self.log.add("unknown-file", name.span, Message("sheet-unknown", name=name, suggestion=nearest))
            return None
        if path.suffix.lower() in _WORKBOOK_SUFFIXES:
            self.log.add("unreadable", name.span, Message("sheet-is-a-workbook", name=name))
            return None
        self.sheets.append(self.finder.read(path))
        return self.sheets[-1]

    def _read(self, path: Path, kind: DocumentKind) -> RuleDocument | None:
        if (path, kind) not in self._checked:
            self._checked[path, kind] = self._checked_tree(path, kind)
        tree = self._checked[path, kind]
        if tree is None:
            return None
        self.trees.append(tree)
        lineage = frozenset([path.resolve()])
        if "extends" not in tree:
            without_dropped(Map(tree.span), tree.scalars("drop"), self.log)
            return RuleDocument(path, tree, (tree,), lineage, path.stem)
        parent = self._parent(tree, kind)
        if parent is None:
            return None
        document = replace(parent, path=path, lineage=lineage | parent.lineage)
        if tree.span.source in self._left_out:
            return document
        return replace(
            document, tree=apply_house_rule(parent.tree, tree, self.log), layers=(*parent.layers, tree)
        )

    def _checked_tree(self, path: Path, kind: DocumentKind) -> Map | None:
        tree = self.finder.read_tree(path, self.log)
        if tree is None:
            return None
        found = self.finder.kind_of(tree, path)
        if found != kind or not isinstance(tree, Map):
            self.log.add("wrong-kind", head_of(tree), _wrong_kind(found, kind))
            return None
        if refusal := _other_format(tree) or _too_many_nodes(tree):
            self.log.extend([refusal])
            return None
        repaired, findings = _well_formed(tree.span.source, kind)
        self.log.extend(findings)
        return repaired

    def _parent(self, house_rule: Map, kind: DocumentKind) -> RuleDocument | None:
        name = house_rule.scalar("extends")
        if name is None:
            return None
        path = self.find(name)
        if path is None:
            return None
        if path.resolve() in self._opening or len(self._opening) > limits.CALLS:
            self.log.add("extends-cycle", name.span, Message("file-extends-itself", name=name))
            return None
        return self.open(path, kind)


@lru_cache(FILES_REMEMBERED)
def _well_formed(source: Source, kind: DocumentKind) -> tuple[Map, list[Finding]]:
    """Returns a file's tree, repaired so that it fits the schema, and the findings of that repair."""
    parsed, _ = parsed_source(source)
    assert isinstance(parsed, Map)
    tree = copied(parsed)
    log = FindingLog()
    for node in tree.map("nodes").values():
        if isinstance(node, Map):
            _rename_branches(node, log)
    check_schema(tree, kind, log)
    return tree, log.findings


def _wrong_kind(found: FileKind, wanted: DocumentKind) -> Message:
    if found == "game" and wanted == "flow":
        return Message("file-is-game-not-flow")
    return Message(
        "file-wrong-kind",
        found=describe_kind(found),
        wanted=describe_kind(wanted),
        advice=_HOW_TO_TELL[wanted],
    )


def _other_format(tree: Map) -> Finding | None:
    version = tree.number("format")
    if version is None or version == FORMAT:
        return None
    message = Message("file-format-unknown", known=FORMAT, found=version)
    if version > FORMAT:
        message = Message("file-format-later", known=FORMAT, found=version)
    return Finding.at("format-version", tree["format"].span, message)


def _too_many_nodes(tree: Map) -> Finding | None:
    if len(tree.map("nodes")) <= limits.NODES:
        return None
    return Finding.at("limit", tree.key("nodes").span, Message("file-too-many-nodes", limit=limits.NODES))


def _rename_branches(node: Map, log: FindingLog) -> None:
    """Turns keys such as `Ja:` and `No:` into `yes:` and `no:`."""
    for key in list(node):
        name = _BRANCHES.get(key.lower())
        if name is None or key == name:
            continue
        target = node.pop(key)
        if name in node:
            message = Message("file-branch-twice", key=key, name=name, line=node.key(name).span.line)
            log.add("duplicate-key", key.span, message)
        else:
            node[Scalar(name, key.span)] = target
