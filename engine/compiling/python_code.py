"""Makes Python functions from generated source.

That source holds only operators, whole numbers and names made up by trampel. Every other value, and so all
of a file's text, is handed over as an object. There are no builtins.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any


class PythonCode:
    """A builder for one generated function, which keeps the objects that its source refers to."""

    def __init__(self) -> None:
        self._objects: dict[str, object] = {"__builtins__": {}}

    def name(self, value: object) -> str:
        """Returns source that stands for this value."""
        if value is None or type(value) in (int, bool):
            return f"({value!r})"
        name = f"c{len(self._objects)}"
        self._objects[name] = value
        return name

    def call(self, function: Callable[..., object], *arguments: str) -> str:
        return f"{self.name(function)}({', '.join(arguments)})"

    def function(self, parameters: Sequence[str], lines: Sequence[str]) -> Callable[..., Any]:
        code = _compile(", ".join(parameters), "\n".join(indented(lines)))
        # Python tunes a code object to the globals that it runs with, so each function gets a copy.
        return FunctionType(code.replace(), self._objects)


def indented(lines: Sequence[str]) -> list[str]:
    return [f" {line}" for line in lines]


@lru_cache(maxsize=256)
def _compile(parameters: str, body: str) -> CodeType:
    module = compile(f"def generated({parameters}):\n{body}", "<trampel>", "exec")
    return next(constant for constant in module.co_consts if isinstance(constant, CodeType))
