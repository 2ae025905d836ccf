"""Repeats renamings in an earlier version of a folder, so that a comparison shows only the other changes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..checking.sections.gathering import without_parameters
from ..errors import FindingLog, InputError
from ..reading.files import SUFFIXES, Finder
from ..reading.tree import Map, Scalar, Seq, Tree
from .places import Place, place_of_word
from .renaming import check_no_id_is_made_of, check_no_new_finding, check_symbols_stay_apart, edits_of_symbol
from .symbols import Symbol, SymbolIndex
from .workspace import CheckResult, Workspace

#: An editor lists each renaming that it has made, as the old name and the new one. Any may be undone.
Renamings = Sequence[Sequence[str]]


class RenamedVersion(NamedTuple):
    """A RenamedVersion has the same rules as an earlier version, under later names."""

    finder: Finder
    #: These are the names that differ, each as the earlier name and the later one.
    renamed: list[tuple[str, str]]


class EarlierVersion:
    """An EarlierVersion is a workspace whose files do not change while this object is in use."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._versions: dict[frozenset[tuple[Place, str]], RenamedVersion] = {}

    @cached_property
    def _checked(self) -> CheckResult:
        return self._workspace.check()

    @cached_property
    def _symbols(self) -> SymbolIndex:
        return SymbolIndex(self._checked.names)

    def in_the_names_of(self, later: Finder, renamings: Renamings) -> RenamedVersion:
        """Returns this version with those of the renamings that hold in the later one's buffers."""
        definitions = frozenset(
            (place, name)
            for place, name in self._renamed_words(later, renamings)
            if (symbol := self._symbols.symbol_at(place)) and symbol.definition == place
        )
        if definitions not in self._versions:
            self._versions[definitions] = self._with_new_names(definitions)
        return self._versions[definitions]

    def _renamed_words(self, later: Finder, renamings: Renamings) -> Iterator[tuple[Place, str]]:
        for path in later.buffers if renamings else ():
            if path.suffix.lower() in SUFFIXES:
                before = self._workspace.finder.read_tree(path, FindingLog())
                after = later.read_tree(path, FindingLog())
                yield from _renamed_in([before], [after], renamings)

    def _with_new_names(self, definitions: Collection[tuple[Place, str]]) -> RenamedVersion:
        """Returns the version with these new names. If they would change its meaning, it keeps its own."""
        symbols = [(self._symbols.symbol_at(place), name) for place, name in sorted(definitions)]
        new_names = [(symbol, name) for symbol, name in symbols if symbol]
        if new_names:
            with suppress(InputError):
                pairs = dict.fromkeys((symbol.name, name) for symbol, name in new_names)
                return RenamedVersion(self._renamed(new_names).finder, list(pairs))
        return RenamedVersion(self._workspace.finder, [])

    def _renamed(self, new_names: Sequence[tuple[Symbol, str]]) -> Workspace:
        """Renames as `rename` does, but leaves the examples aside. Raises `InputError`."""
        for symbol, _ in new_names:
            check_no_id_is_made_of(symbol, self._checked)
        edits = list({edit for symbol, name in new_names for edit in edits_of_symbol(symbol, name)})
        workspace = self._workspace.edited(edits)
        after = workspace.check()
        kind_of = workspace.finder.peek_kind
        in_rules = [
            found for found in after.findings if found.file and kind_of(Path(found.file)) != "examples"
        ]
        check_no_new_finding(self._checked.findings, in_rules)
        check_symbols_stay_apart(new_names, edits, after)
        return workspace


def _renamed_in(
    before: Iterable[Tree | None], after: Iterable[Tree | None], renamings: Renamings
) -> Iterator[tuple[Place, str]]:
    """Yields the place of each word that has been renamed in some trees, with its later spelling."""
    old, new = _words_in(before), _words_in(after)
    successors = _successors(old, new, renamings)
    for word, inner in old.items():
        successor = successors.get(word, word)
        if successor != word and (place := place_of_word(word, word.span)):
            yield place, str(successor)
        yield from _renamed_in(inner, new.get(Scalar(successor, word.span), []), renamings)


def _words_in(trees: Iterable[Tree | None]) -> dict[Scalar, list[Tree]]:
    """Returns the keys and plain values at the top of some trees, each with the trees below it."""
    words: dict[Scalar, list[Tree]] = {}
    for tree in trees:
        match tree:
            case Map():
                for key, value in tree.items():
                    words.setdefault(Scalar(without_parameters(key), key.span), []).append(value)
            case Seq():
                for word, inner in _words_in(tree).items():
                    words.setdefault(word, []).extend(inner)
            case Scalar():
                words.setdefault(tree, [])
    return words


def _successors(before: Collection[str], after: Collection[str], renamings: Renamings) -> dict[str, str]:
    """Returns the later name of each earlier one that has been renamed."""
    old, new = _by_first_name(before, renamings), _by_first_name(after, renamings)
    moved = {old[first]: new[first] for first in old.keys() & new.keys() if old[first] != new[first]}
    # A renaming may have been of something else that is called the same. Then a name is there on both sides.
    return {
        earlier: later
        for earlier, later in moved.items()
        if (earlier not in after or earlier in moved.values()) and (later not in before or later in moved)
    }


def _by_first_name(names: Collection[str], renamings: Renamings) -> dict[str, str]:
    """Returns each name under the one that it had before all renamings."""
    found = {name: name for name in names}
    for old, new in reversed(renamings):
        if new in found and old not in found:
            found[old] = found.pop(new)
    return found
