"""A memo caches results that are slow to compute. They are plain data, so a site can take them to a phone."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Generic, TypeVar, cast

Result = TypeVar("Result")
#: This holds the results of each memo, under the memo's name.
MemoTables = Mapping[str, Mapping[Hashable, object]]

_MOST_KEPT = 2_000
_results: dict[str, dict[Hashable, object]] = {}


class Memo(Generic[Result]):
    """A memo is a named cache, which is emptied when it is full."""

    def __init__(self, name: str) -> None:
        self._known = cast(dict[Hashable, Result], _results.setdefault(name, {}))

    def get(self, key: Hashable, work_out: Callable[[], Result]) -> Result:
        result = self.known(key)
        if result is None:
            result = work_out()
            self.keep(key, result)
        return result

    def known(self, key: Hashable) -> Result | None:
        return self._known.get(key)

    def keep(self, key: Hashable, result: Result) -> None:
        if len(self._known) >= _MOST_KEPT:
            self._known.clear()
        self._known[key] = result


def saved_memos() -> MemoTables:
    return {name: dict(known) for name, known in _results.items()}


def forget_all() -> None:
    for known in _results.values():
        known.clear()


def load_memos(results: MemoTables) -> None:
    for name, known in results.items():
        _results.setdefault(name, {}).update(known)
