"""What a type checker knows of the installed package. `--strict` reports each `ignore` that is not needed."""

from typing import assert_type

import trampel

trampel.laod  # type: ignore[attr-defined]

run = trampel.load("craps").start()
if run.request and run.request.kind == "rol":  # type: ignore[comparison-overlap]
    run.answer(7)

assert_type(run.steps[0], trampel.TraceStep)
assert_type(run.losses[0].id, str)
is_a_roll = run.steps[0].kind == "rol"  # type: ignore[comparison-overlap]
run.state["point"] + 1  # type: ignore[operator]
