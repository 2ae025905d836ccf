"""Warns of rules that run, but probably not as their author meant."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..checking.expressions.scope import SymbolTable
from ..checking.loader import Loader
from ..findings import Finding
from ..messages import Message, Text, strings_in
from ..model.types import PlayerType
from ..source import Source
from ..spelling import closest, fold


def missing_translations(texts: Iterable[Text]) -> Iterator[Finding]:
    """Finds texts that lack a language which their file's first text has, or half of its texts have."""
    by_file: dict[Source | None, list[Text]] = {}
    for text in texts:
        by_file.setdefault(text.span and text.span.source, []).append(text)
    for of_file in by_file.values():
        usual = _usual_languages(of_file)
        for text in of_file:
            if lacking := [f"`{lang}`" for lang in usual if lang not in text.versions]:
                message = Message("text-lacks-languages", languages=", ".join(lacking))
                yield Finding.at("missing-translation", text.span, message)


def _usual_languages(texts: Sequence[Text]) -> list[str]:
    counts = Counter(lang for text in texts for lang in text.versions)
    first = min(texts, key=lambda text: text.span.line if text.span else 0)
    return [lang for lang, count in counts.items() if 2 * count >= len(texts) or lang in first.versions]


def unknown_players(symbols: SymbolTable) -> Iterator[Finding]:
    """Finds near misses of a declared player's name. Any other name can be a player's."""
    known = {}
    for declaration in symbols.declarations:
        if isinstance(declaration.type, PlayerType):
            known.update({fold(name): name for name in (declaration.default, *declaration.suggest) if name})
    for word, span in symbols.named_players:
        if fold(word) not in known and (near := closest(word, known.values())):
            yield Finding.at("unknown-player", span, Message("player-not-declared", name=word, near=near))


def unused_names(path: Path, loader: Loader, users: Sequence[Loader]) -> Iterator[Finding]:
    """Finds the names that the file at `path` defines, and that neither its own load nor the `users` use."""
    used = {name for chart in loader.charts.values() for name in chart.results}
    for user in (loader, *users):
        used |= user.context.symbols.used | user.context.used_rulings
        used.update(outcome for chart in user.charts.values() for outcome in chart.outcomes)
    mentions = _mentions_beside_errors([loader, *users])
    for (section, name), key in loader.context.definitions.items():
        is_idle = name not in used and mentions[name] < 2 and key.span.source.name == str(path)
        if is_idle and (message := _unused(section, name)):
            yield Finding.at("unused", key.span, message)


def _mentions_beside_errors(loaders: Sequence[Loader]) -> Counter[str]:
    """Counts the words in files with errors, where a name may be used unseen or be misspelt."""
    errors = [error for loader in loaders for error in loader.log.errors]
    if not errors:
        return Counter()
    sources = {tree.span.source.name: tree.span.source for loader in loaders for tree in loader.store.trees}
    texts = [line for source in sources.values() for line in source.lines]
    texts += [word for error in errors for word in strings_in(error.content)]
    text = "\n".join(texts)
    # A ruling's id may hold dashes.
    return Counter(re.findall(r"\w+", text)) + Counter(re.findall(r"\w+(?:-\w+)+", text))


def _unused(section: str, name: str) -> Message | None:
    messages = {
        "state": Message("unused-state", name=name),
        "settings": Message("unused-setting", name=name),
        "terms": Message("unused-term", name=name),
        "dice": Message("unused-die", name=name),
        "tables": Message("unused-table", name=name),
        "modifiers": Message("unused-modifiers", name=name),
        "vars": Message("unused-var", name=name),
        "rulings": Message("unused-ruling", name=name),
        "outcomes": Message("unused-outcome", name=name),
    }
    return messages.get(section)
