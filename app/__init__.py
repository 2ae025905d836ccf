"""Runs, checks and draws rules that are written as YAML flowcharts.

flow = trampel.load("craps")
run = flow.start()
run.answer(7)
run.outcome  # 'win'
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import (
        AnswerError,
        Difference,
        Drawing,
        DrawingError,
        Exploration,
        Finding,
        Flow,
        InputError,
        LimitError,
        Odds,
        Request,
        Run,
        RunError,
        TestResults,
        TrampelError,
        diff,
        load,
        run_examples,
        validate,
    )

__all__ = [
    "AnswerError",
    "Difference",
    "Drawing",
    "DrawingError",
    "Exploration",
    "Finding",
    "Flow",
    "InputError",
    "LimitError",
    "Odds",
    "Request",
    "Run",
    "RunError",
    "TestResults",
    "TrampelError",
    "diff",
    "load",
    "run_examples",
    "validate",
]


def __getattr__(name: str) -> Any:
    """Loads the engine on first use, so that `trampel --help` does not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'trampel' has no attribute '{name}'")
    from . import api

    globals()[name] = getattr(api, name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
