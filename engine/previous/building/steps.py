"""Builds the steps of one box."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ...dice import Dice
from ...messages import Text
from ...reading.tree import Map, Scalar, Seq, is_broken
from .. import model
from ..expressions.checker import ANY_LIST
from ..expressions.nodes import INVALID, Expr
from ..expressions.scope import Scope, Variable
from ..expressions.typed import Formula, Uses
from ..expressions.types import (
    BOOL,
    DICE,
    INT,
    PLAYER,
    UNKNOWN,
    Declaration,
    Enum,
    Type,
    common,
    list_of,
)
from ..words import hint
from .context import Context

KINDS = ("roll", "set", "pick", "draw", "remove", "update", "for_each", "call")
Callees = Callable[[Scalar], model.Chart | None]


class StepBuilder:
    def __init__(self, context: Context, scope: Scope, callee: Callees) -> None:
        self.context, self.report, self.scope, self.callee = context, context.report, scope, callee
        self.bound = 0

    def steps(self, holder: Map) -> tuple[model.Step, ...]:
        if is_broken(holder.get("do")) or len(holder.seq("do")) < len(holder.get("do", ())):
            self.context.world.incomplete = True
        built = (self._step(entry) for entry in holder.seq("do"))
        return tuple(step for step in built if step)

    def _step(self, entry: Map) -> model.Step | None:
        kind = next((kind for kind in KINDS if kind in entry), None)
        if kind is None:
            message = (
                f"a step starts with one of {', '.join(KINDS)}; "
                "if this continues the step above, drop the dash"
            )
            self.report.add("missing-key", entry.span, message)
            self._bind(entry, "as", UNKNOWN)
            return None
        shared = {
            "span": entry.key(kind).span,
            "source": _one_line(entry, ("prompt", "ruling")),
            "guard": self.condition(entry, "if"),
            "ruling": self.context.ruling(entry),
        }
        step: model.Step | None = getattr(self, f"_{kind}")(entry, shared)
        return step

    def condition(self, holder: Map, key: str) -> Formula | None:
        formula = self.formula(holder, key, BOOL)
        self.context.conditions += [formula] if formula else []
        return formula

    def formula(self, holder: Map, key: str, wanted: Type = UNKNOWN) -> Formula | None:
        return self.context.formula(holder, key, self.scope, wanted)

    def _prompt(self, entry: Map) -> Any:
        return self.context.template(entry, "prompt", self.scope)

    def _bind(
        self, entry: Map, key: str, type: Type, least: int | None = None, most: int | None = None
    ) -> Any:
        """The var that `as` names, or a new name for the rest of the box."""
        name, scope, world = entry.scalar(key), self.scope, self.context.world
        if name is None or not self.context.is_name(name):
            return None
        if name in scope.vars:
            self._check_fits(name, scope.vars[name], type)
            world.used.add(name)
            return scope.vars[name]
        if "if" in entry and "for_each" not in entry:
            message = (
                f"this step's `if` may leave '{name}' without a value; declare it under `vars`, "
                "or, if the `if` belongs to the box, indent it like `do`"
            )
            self.report.add("conflicting-keys", name.span, message)
        if world.knows(name):
            fix = "choose another name, and use `set` to store the value"
            self.report.add("duplicate-name", name.span, f"'{name}' is state, a setting or a term; {fix}")
        type = replace(type, words=())
        declaration = Declaration(str(name), Text.plain(str(name)), (), name.span, type, min=least, max=most)
        self.bound += 1
        world.passing_names.add(name)
        place = (id(scope.vars), type, self.bound)
        if place not in self.context.temporaries:
            self.context.temporaries[place] = Variable(next(world.free_slots), declaration)
        scope.temporaries[str(name)] = Variable(self.context.temporaries[place].at, declaration)
        return scope.temporaries[name]

    def _check_fits(self, name: Scalar, variable: Variable, type: Type) -> None:
        wanted = variable.declaration.type
        lacking = (
            [v for v in type.enum.members if v not in wanted.enum.members]
            if type.enum and wanted.enum
            else []
        )
        if common(wanted, type) is None or (wanted.kind != type.kind and UNKNOWN not in (wanted, type)):
            self.report.add("type-mismatch", name.span, f"'{name}' holds {wanted}, but gets {type} here")
        elif lacking:
            self.report.add(
                "type-mismatch", name.span, f"'{name}' can get '{lacking[0]}'; add that to its `values`"
            )

    def _roll(self, entry: Map, shared: Any) -> model.Step:
        source = entry.scalar("roll")
        dice = Dice.parse(source or "")
        if source and re.match(r"\s*\d*[dDwW]\d+\s*[-+*]", source):
            self.report.add(
                "bad-value", source.span, "roll just the dice, and add to the total in `set` or `if`"
            )
            dice = Dice(1, 1)
        if source and dice:
            formula = Formula(Expr("constant", DICE, value=dice), str(dice), source.span, Uses())
            if not dice.possible:
                self.report.add("limit", source.span, "a roll has 1 to 100 dice of 1 to 1,000 sides")
        else:
            formula = self.context.required(entry, "roll", self.scope, DICE)
        count, by, about = (
            self.formula(entry, "count", INT),
            self.formula(entry, "by", PLAYER),
            self.formula(entry, "for"),
        )
        prompt = self._prompt(entry)
        ends = (dice.number, dice.number * dice.sides) if dice and not count else (None, None)
        total, faces = self._bind(entry, "as", INT, *ends), self._bind(entry, "dice_as", list_of(INT))
        return model.Roll(formula, count, by, about, total, faces, prompt, **shared)

    def _value(self, holder: Map, name: Scalar, wanted: Type, parameters: Any = None) -> Formula:
        """The expression for a value to store, with a word on quotes that YAML has eaten."""
        source = holder.scalar(name)
        is_json = name.style == '"'
        if (
            source
            and source.style in ("'", '"')
            and wanted.kind in ("text", "player", "enum")
            and not is_json
        ):
            bare = re.fullmatch(r"\w+", source) or not (
                re.search(r"""['"(.\[]""", source) or " if " in source
            )
            if bare and source != "none":
                message = (
                    "YAML takes these quotes for its own; "
                    f"for the text write \"'{source}'\", for a name no quotes"
                )
                self.report.add("quoted-text", source.span, message)
                return Formula(INVALID, "", source.span, Uses())
        return self.context.required(holder, name, self.scope, wanted, parameters)

    def _target(self, name: Scalar) -> Variable | None:
        world, variable = self.context.world, self.scope.variable(name)
        world.used.add(name)
        if variable and variable.declaration.fields is None:
            return variable
        if variable or world.knows(name):
            what = (
                "a list of records; use `update` or `remove`" if variable else "a setting or term, and fixed"
            )
            self.report.add("type-mismatch", name.span, f"'{name}' cannot be set: it is {what}")
        elif not world.incomplete:
            near = hint(name, [*self.scope.vars, *world.state])
            fix = near if "did you mean" in near else "; declare it under `vars` or `state`"
            self.report.add("unknown-name", name.span, f"nothing is called '{name}'{fix}")
        return None

    def _set(self, entry: Map, shared: Any) -> model.Step:
        pairs = []
        for name in (values := entry.map("set")):
            target = self._target(name)
            value = self._value(values, name, target.declaration.type if target else UNKNOWN)
            pairs += [(target, value)] if target else []
        return model.Set(tuple(pairs), **shared)

    def _pick(self, entry: Map, shared: Any, key: str = "pick") -> model.Step:
        items = self.context.required(entry, key, self.scope, ANY_LIST)
        by, prompt = self.formula(entry, "by", PLAYER), self._prompt(entry)
        return model.Pick(items, by, self._bind(entry, "as", items.type.element), prompt, **shared)

    def _draw(self, entry: Map, shared: Any) -> model.Step:
        return self._pick(entry, shared, "draw")

    def _records(self, entry: Map, key: str) -> Formula:
        """A record or a list of them, as a list."""
        formula = self.context.required(entry, key, self.scope)
        expr = formula.expr
        if expr.type.optional:
            expr = Expr("present", expr.type.required, (expr,), formula.source)
        if expr.type.kind == "record":
            expr = Expr("list", list_of(expr.type), (expr,))
        if expr.type.element.kind != "record" and expr is not INVALID and expr.type != ANY_LIST:
            message = f"`{key}` takes a record or a list of records, but `{formula.source}` is {expr.type}"
            self.report.add("type-mismatch", formula.span, message)
        return replace(formula, expr=expr)

    def _remove(self, entry: Map, shared: Any) -> model.Step:
        records, by_lot = self._records(entry, "remove"), entry.flag("by_lot")
        by = self.formula(entry, "chosen_by", PLAYER)
        until, count = self.condition(entry, "until"), self.formula(entry, "count", INT)
        if by and by_lot:
            self.report.add(
                "conflicting-keys", entry.key("by_lot").span, "keep `chosen_by` or `by_lot`, not both"
            )
        if (until or count) and not (by or ("by_lot" in entry and (by_lot or entry["by_lot"].broken))):
            self.report.add("missing-key", shared["span"], "say who picks: add `chosen_by` or `by_lot: true`")
        if not (by or by_lot):
            return model.Remove(records, **shared)
        if not (until or count):
            self.report.add("missing-key", shared["span"], "say how many go: add `until` or `count`")
        return model.ThinOut(records, by, until, count, self._prompt(entry), **shared)

    def _update(self, entry: Map, shared: Any) -> model.Step:
        records = self._records(entry, "update")
        table = self.context.world.tables.get(records.type.element.table)
        fields: Mapping[str, Declaration] = (table and table.declaration.fields) or {}
        parameters = {entry.word("as") or "#": Expr("local", records.type.element, value=0)}
        pairs = []
        for name in (values := entry.map("to")):
            if name in fields:
                pairs.append((fields[name], self._value(values, name, fields[name].type, parameters)))
            elif table:
                message = f"these records have no field '{name}' to change{hint(name, fields)}"
                self.report.add("unknown-field", name.span, message)
        return model.Update(records, tuple(pairs), **shared)

    def _for_each(self, entry: Map, shared: Any) -> model.Step:
        items = self.context.required(entry, "for_each", self.scope, ANY_LIST)
        outer = dict(self.scope.temporaries)
        step = model.ForEach(items, self._bind(entry, "as", items.type.element), self.steps(entry), **shared)
        self.scope.temporaries.clear()
        self.scope.temporaries.update(outer)
        return step

    def _call(self, entry: Map, shared: Any) -> model.Step | None:
        name = entry.scalar("call")
        chart = self.callee(name) if name else None
        if name is None or chart is None:
            self._bind(entry, "as", UNKNOWN)
            return None
        given, arguments, results = entry.map("with"), [], []
        for key in given:
            if self._offers(chart, key, "args"):
                arguments.append((chart.vars[key], self._value(given, key, chart.vars[key].declaration.type)))
        lacking = [arg for arg in chart.args if arg not in given and chart.vars[arg].declaration.needs_value]
        if lacking and len(arguments) == len(given):
            message = f"'{name}' needs the argument {', '.join(lacking)}; add it under `with`"
            self.report.add("wrong-arguments", name.span, message)
        for key in (taken := entry.map("results")):
            target, result = self._target(key), taken.scalar(key)
            if result and self._offers(chart, result, "results") and target:
                self._check_fits(key, target, chart.vars[result].declaration.type)
                results.append((target, chart.vars[result]))
        outcome = self._bind(entry, "as", Type("enum", enum=Enum.of(chart.outcomes)))
        return model.Call(chart, tuple(arguments), outcome, tuple(results), **shared)

    def _offers(self, chart: model.Chart, name: Scalar, section: str) -> bool:
        known = getattr(chart, section)
        if name not in known:
            message = f"'{chart.name}' has no '{name}' under `{section}`{hint(name, known)}"
            self.report.add("wrong-arguments", name.span, message)
        return name in known


def _one_line(value: Any, without: tuple[str, ...] = ()) -> str:
    if isinstance(value, Map):
        return ", ".join(f"{key}: {_one_line(inner)}" for key, inner in value.items() if key not in without)
    if isinstance(value, Seq):
        steps = "; ".join(_one_line(step, ("prompt", "ruling")) for step in value)
        return " ".join(value.as_written().split()) if value.inline else f"({steps})"
    return " ".join(value.split())
