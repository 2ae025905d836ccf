"""Runs, checks and draws rules that are written as YAML flowcharts.

flow = trampel.load("craps")
run = flow.start()
run.answer(7)
run.outcome  # 'win'
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "AnswerError",
    "Assumption",
    "Difference",
    "Drawing",
    "DrawingError",
    "Exploration",
    "Finding",
    "Flow",
    "ImportedFlow",
    "InputError",
    "LimitError",
    "Loss",
    "Odds",
    "Request",
    "Run",
    "RunError",
    "Sweep",
    "TestResults",
    "TraceStep",
    "TrampelError",
    "booklet",
    "diff",
    "import_chart",
    "interview",
    "load",
    "publish",
    "run_examples",
    "validate",
]

if TYPE_CHECKING:
    from trampel.engine.api import (
        AnswerError,
        Assumption,
        Finding,
        InputError,
        LimitError,
        Loss,
        Request,
        Run,
        RunError,
        TraceStep,
        TrampelError,
    )
    from trampel.engine.api.odds import Odds
    from trampel.engine.api.tools import Difference, Exploration, Sweep, TestResults
    from trampel.render import Drawing, DrawingError
    from trampel.render.importing import ImportedFlow

    from .api import Flow, booklet, diff, import_chart, interview, load, publish, run_examples, validate
else:
    # A type checker must not see this, or it would take any name for one of the package's.

    def __getattr__(name: str) -> object:
        """Loads the engine on first use, so that `trampel --help` does not wait for it."""
        if name not in __all__:
            raise AttributeError(f"module 'trampel' has no attribute '{name}'")
        homes = map(
            import_module, ("trampel.api", "trampel.engine.api", "trampel.render", "trampel.render.importing")
        )
        globals()[name] = next(getattr(home, name) for home in homes if hasattr(home, name))
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
