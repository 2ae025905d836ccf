"""Defines the decorator for the many small classes that rules are made of."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

Instance = TypeVar("Instance")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def immutable(*, kw_only: bool = False) -> Callable[[type[Instance]], type[Instance]]:
    """Makes a dataclass whose objects are equal only to themselves, and must not be changed.

    The type checker refuses any change. `frozen` would do so at run time, and make each object slow to build.
    """
    return dataclass(eq=False, repr=False, kw_only=kw_only)
