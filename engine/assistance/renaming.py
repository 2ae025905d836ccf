"""Renames a symbol in all files of a workspace, and refuses if that would change what the rules mean."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import FindingLog, InputError, TrampelError
from ..findings import Finding
from ..messages import Message
from ..playing.example_files import open_examples
from ..reading.files import files_under
from ..reading.tree import Map, Scalar, Tree, walk
from ..reports.examples import run_examples
from ..spelling import fold
from .places import Place, TextEdit, places_of_word
from .symbols import Symbol, SymbolIndex
from .workspace import CheckResult, Workspace, games_in


def renamable_symbol(workspace: Workspace, cursor: Place) -> tuple[Symbol, CheckResult]:
    """Returns the symbol at the cursor, with the check that found it. Raises `InputError` if it must stay."""
    checked = workspace.check()
    # A file with an error may use the name unseen.
    if error := next((found for found in checked.findings if found.severity == "error"), None):
        raise _refusal(Message("rename-among-errors", place=_where(error), cause=error.content))
    symbol = SymbolIndex(checked.names).symbol_at(cursor)
    if symbol is None or not all(symbol.occurrences.values()):
        raise _refusal(Message("rename-nothing-here"))
    for place in symbol.occurrences:
        if not place.path.is_relative_to(workspace.root):
            raise _refusal(Message("rename-outside-the-folder", name=symbol.name, file=place.path.name))
    return symbol, checked


def rename(workspace: Workspace, cursor: Place, new_name: str) -> list[TextEdit]:
    """Returns the edits that rename the symbol at the cursor. Raises `InputError` with the cause if not."""
    symbol, before = renamable_symbol(workspace, cursor)
    if not re.fullmatch(r"\w[\w-]*", new_name):
        raise _refusal(Message("rename-to-no-name", name=new_name))
    check_no_id_is_made_of(symbol, before)
    edits = edits_of_symbol(symbol, new_name)
    failing = set(_failing_examples(workspace))
    edits += _edits_of_examples(workspace, edits, failing, symbol.name, new_name)
    renamed = workspace.edited(edits)
    after = renamed.check()
    check_no_new_finding(before.findings, after.findings)
    check_symbols_stay_apart([(symbol, new_name)], edits, after)
    if broken := set(_failing_examples(renamed)) - failing:
        path, position = min(broken)
        name = _examples_in(path, workspace)[position].word("name") or ""
        raise _refusal(Message("rename-would-fail-example", name=name, file=path.name))
    return edits


def edits_of_symbol(symbol: Symbol, new_name: str) -> list[TextEdit]:
    """Returns an edit for each place that spells out the name. A label or an alias keeps its meaning."""
    places = sorted(place for place, word in symbol.occurrences.items() if fold(word) == fold(symbol.name))
    return [TextEdit(place, new_name) for place in places]


def check_symbols_stay_apart(
    new_names: Iterable[tuple[Symbol, str]], edits: list[TextEdit], after: CheckResult
) -> None:
    """Raises `InputError` if the edits have given a renamed symbol more or fewer occurrences."""
    index = SymbolIndex(after.names)
    for symbol, name in new_names:
        successor = index.symbol_at(_start_after(edits, edits_of_symbol(symbol, name)[0].place))
        if successor is None or len(successor.occurrences) != len(symbol.occurrences):
            raise _refusal(Message("rename-to-a-taken-name", name=name))


def check_no_id_is_made_of(symbol: Symbol, checked: CheckResult) -> None:
    """Refuses if an expression has a text such as `'horse-1'`, which only a run compares with an id."""
    made_up_id = re.compile(rf"(.*-)?{re.escape(symbol.name)}-(.*-)?\d+")
    for lookup in checked.names.lookups:
        if lookup.is_a_guess and made_up_id.fullmatch(lookup.word):
            place = f"{Path(lookup.span.source.name).name}:{lookup.span.line}"
            raise _refusal(Message("rename-would-change-an-id", id=lookup.word, place=place))


def check_no_new_finding(before: list[Finding], after: list[Finding]) -> None:
    new = Counter(map(_kind_and_line, after)) - Counter(map(_kind_and_line, before))
    if found := next((found for found in after if _kind_and_line(found) in new), None):
        raise _refusal(Message("rename-would-break", place=_where(found), cause=found.content))


def _start_after(edits: list[TextEdit], place: Place) -> Place:
    """Returns where a place begins once the edits before it in its line are made."""
    earlier = [edit for edit in edits if edit.place[:2] == place[:2] and edit.place < place]
    column = place.column + sum(len(text) - (at.end_column - at.column) for at, text in earlier)
    return place._replace(column=column, end_column=column)


def _edits_of_examples(
    workspace: Workspace, edits: list[TextEdit], failing: set[tuple[Path, int]], old: str, new: str
) -> list[TextEdit]:
    """Renames the word throughout each example that the edits would make fail.

    Only a run resolves the words in answers and in made-up ids, such as `horse-1`.
    """
    places: set[Place] = set()
    for path, place in set(_failing_examples(workspace.edited(edits))) - failing:
        example = _examples_in(path, workspace)[place].without(["name"])
        places.update(
            found
            for scalar in _scalars_in(example)
            for found in places_of_word(old, scalar.span, re.IGNORECASE)
        )
    return [TextEdit(place, new) for place in places - {edit.place for edit in edits}]


def _failing_examples(workspace: Workspace) -> Iterator[tuple[Path, int]]:
    """Yields the file and the position of each example that does not pass."""
    finder = workspace.finder
    games = games_in(workspace.root, finder)
    for path in files_under(workspace.root):
        if finder.peek_kind(path) == "examples":
            try:
                results = run_examples([path], finder, games, workspace.lang).examples
            except TrampelError:
                # The check of the file says why.
                continue
            yield from ((path, place) for place, result in enumerate(results) if result.findings)


def _examples_in(path: Path, workspace: Workspace) -> list[Map]:
    return open_examples(path, workspace.finder, FindingLog())[0]


def _scalars_in(tree: Tree) -> Iterable[Scalar]:
    for part in walk(tree):
        if isinstance(part, Scalar):
            yield part
        elif isinstance(part, Map):
            yield from part.map("vars")


def _kind_and_line(finding: Finding) -> tuple[str, str | None, int | None]:
    return finding.id, finding.file, finding.line


def _where(finding: Finding) -> str:
    return f"{Path(finding.file or '').name}:{finding.line}"


def _refusal(message: Message) -> InputError:
    return InputError(Finding("bad-name", message))
