"""Runs two sets of rules side by side, with the same rolls and picks, from every state within bounds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from ...errors import InputError, LimitError, TrampelError
from ...findings import Finding
from ..expressions.runtime import BEFORE
from ..procedure import Procedure
from ..running.constants import RunConstants
from ..running.machine import Position
from ..running.requests import Request
from ..running.show import Presenter
from .bounds import Space, relevant_state
from .chain import Budget
from .changes import Change, changes
from .dice import results
from .explore import legal_start, no_legal_state, size_of
from .finals import as_typed
from .moves import Mover, Result
from .workers import Recipe, Search, share_out

_EXAMPLES = 3


@dataclass(frozen=True)
class Divergence:
    #: What differs: `outcome`, `state`, `request`, or `legality` where only one side accepts the state.
    kind: str
    state: dict[str, Any]
    answers: list[str]
    old: str
    new: str


@dataclass(frozen=True)
class Difference:
    changes: list[Change]
    bounds: str | None = None
    bounds_text: tuple[str, ...] = ()
    #: States tried, and those that can get another ruling. None were tried if only wording changed.
    states: int = 0
    differing: int = 0
    examples: tuple[Divergence, ...] = ()
    #: Why no states could be tried, although more than wording changed.
    refusal: Finding | None = None

    @property
    def wording_only(self) -> bool:
        return all(change.wording for change in self.changes)

    def as_dict(self) -> dict[str, Any]:
        """What `trampel diff --json` prints."""
        return {
            "changes": [change.as_dict() for change in self.changes],
            "wording_only": self.wording_only,
            "bounds": {"name": self.bounds, "text": list(self.bounds_text)},
            "states": self.states,
            "differing": None if self.refusal else self.differing,
            "examples": [asdict(example) for example in self.examples],
            "refusal": self.refusal and self.refusal.as_dict(),
        }


class _Side:
    """One of the two rule sets, started on one state."""

    def __init__(self, start: Position, k: RunConstants, lang: str) -> None:
        self.start, self.k = start, k
        self.mover, self.show = Mover(k.program, k), Presenter(k.program.rules, k, lang)

    def face(self, result: Result) -> tuple[Any, ...]:
        """What a player sees of a result, apart from the state."""
        if isinstance(result, TrampelError):
            return "error", result.id
        if result.need is None:
            return "outcome", result.outcome
        options = Request(result, self.show).options if result.need.options else []
        return (
            "request",
            result.need.kind,
            result.need.player,
            result.need.dice,
            result.need.single,
            sorted(options),
        )

    def describe(self, result: Result) -> str:
        if isinstance(result, TrampelError):
            return f"error: {result.findings[0].message}"
        if result.need:
            request = Request(result, self.show)
            return f"{request.player or ''}: {request.text} {', '.join(request.options)}".strip(": ")
        return "; ".join([result.outcome or "", *self.show.state_lines(result.memory)])


class _Comparer:
    def __init__(
        self,
        recipes: tuple[Recipe, Recipe],
        bounds: str | None,
        lang: str,
        budget: Budget,
        loaded: tuple[Procedure, ...] = (),
    ) -> None:
        self.procedures = loaded or tuple(recipe.load() for recipe in recipes)
        self.settings = [
            p.constants(recipe.settings) for p, recipe in zip(self.procedures, recipes, strict=True)
        ]
        self.lang, self.budget = lang, budget
        old, new = (procedure.intake.program for procedure in self.procedures)
        # Without declared bounds, the side that allows more decides, so that a dropped value is tried.
        pairs = [pair for pair in ((new, old), (old, new)) if pair[0].rules.bounds][:1] or [
            (new, old),
            (old, new),
        ]
        self.space = max(
            (Space(one, bounds, relevant_state(other)) for one, other in pairs), key=lambda s: s.size
        )
        self.shared = old.rules.state.keys() & new.rules.state.keys()
        defaults = [[(d.name, d.default) for d in side.rules.scope.world.declarations] for side in (old, new)]
        self.defaults_differ = repr(defaults[0]) != repr(defaults[1])

    def __call__(self, numbers: range) -> tuple[int, int, list[tuple[Any, Divergence]]]:
        states = differing = 0
        examples: list[tuple[Any, Divergence]] = []
        for number in numbers:
            is_legal, found = self._try(state := self.space[number], self.defaults_differ)
            states += is_legal
            if found:
                differing += 1
                rank = (found.kind == "legality", size_of(state), len(found.answers), number)
                examples = _smallest([*examples, (rank, found)])
        return states, differing, examples

    def _try(self, state: dict[str, Any], also_short: bool) -> tuple[bool, Divergence | None]:
        """With `also_short`, the state is tried again as people write it, with its defaults left out."""
        starts = [
            legal_start(
                p.intake, {name: value for name, value in state.items() if name in p.rules.state}, settings
            )
            for p, settings in zip(self.procedures, self.settings, strict=True)
        ]
        sides = [_Side(*start, self.lang) for start in starts if start]
        if not sides:
            return False, None
        old, new = ("accepts the state" if start else "refuses the state" for start in starts)
        found = self._compare(*sides) if sides[1:] else ("legality", [], old, new)
        if not (found or also_short):
            return True, None
        short = sides[0].show.state(sides[0].k[BEFORE], short=True)
        if found:
            return True, Divergence(found[0], state if self.defaults_differ else short, *found[1:])
        return True, self._try(short, False)[1]

    def _compare(self, old: _Side, new: _Side) -> tuple[str, list[str], str, str] | None:
        pairs: list[tuple[Result, Result, tuple[Any, ...]]] = [
            (old.mover.after(old.start), new.mover.after(new.start), ())
        ]
        seen = set()
        for ours, theirs, answers in pairs:
            faces = old.face(ours), new.face(theirs)
            kind = (
                None
                if faces[0] == faces[1]
                else "request"
                if "request" in (faces[0][0], faces[1][0])
                else "outcome"
            )
            if not kind and isinstance(ours, Position) and isinstance(theirs, Position):
                if (ours[:2], theirs[:2]) in seen:
                    continue
                seen.add((ours[:2], theirs[:2]))
                if len(seen) > self.budget.positions:
                    raise self.budget.refusal()
                for mine, yours in self._answers(old, ours, new, theirs):
                    pairs.append(
                        (old.mover.after(ours, mine), new.mover.after(theirs, yours), (*answers, mine))
                    )
                if ours.need is None:
                    ends = old.show.state(ours.memory), new.show.state(theirs.memory)
                    kind = (
                        "state"
                        if any(ends[0].get(name) != ends[1].get(name) for name in self.shared)
                        else None
                    )
            if kind:
                return kind, as_typed(old.start, old.k, answers), old.describe(ours), new.describe(theirs)
        return None

    @staticmethod
    def _answers(old: _Side, ours: Position, new: _Side, theirs: Position) -> Iterator[tuple[Any, Any]]:
        """The same answer for each side, leaving out rolls that are equivalent on both."""
        if ours.need is None or theirs.need is None:
            return
        if ours.need.dice:
            rolls = [roll for roll, _ in results(ours.need.dice, ours.need.single)]
            classes = zip(old.mover.equivalence(ours), new.mover.equivalence(theirs), strict=True)
            firsts = dict(reversed(list(zip(classes, rolls, strict=True))))
            yield from ((roll, roll) for roll in sorted(firsts.values()))
        else:
            by_id = dict(zip(Request(theirs, new.show).options, theirs.need.options, strict=True))
            yield from zip(ours.need.options, map(by_id.get, Request(ours, old.show).options), strict=True)


def _smallest(examples: list[tuple[Any, Divergence]]) -> list[tuple[Any, Divergence]]:
    return sorted(examples, key=lambda example: example[0])[:_EXAMPLES]


def diff(
    procedures: tuple[Procedure, Procedure],
    recipes: tuple[Recipe, Recipe],
    search: Search,
    lang: str,
) -> Difference:
    found = changes(
        *(p.presenter(recipe.settings, lang) for p, recipe in zip(procedures, recipes, strict=True))
    )
    if all(change.wording for change in found):
        return Difference(found)
    try:
        make = partial(_Comparer, recipes, search.bounds, lang, search.budget)
        comparer = make(procedures)
        space = comparer.space
        space.check_size(search.max_states)
        shares = list(share_out(comparer, make, space.size, search))
        if not any(share[0] for share in shares):
            raise no_legal_state()
    except (InputError, LimitError) as error:
        return Difference(found, refusal=error.findings[0])
    examples = _smallest([example for share in shares for example in share[2]])
    states, differing = sum(share[0] for share in shares), sum(share[1] for share in shares)
    return Difference(
        found, space.name, tuple(space.lines()), states, differing, tuple(e for _, e in examples)
    )
