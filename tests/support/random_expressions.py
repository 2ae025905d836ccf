"""Well-typed random expressions over the state and vars that `random_flows` declares."""

import random
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Scope:
    """Writes expressions from the names that can be read at one place."""

    rng: random.Random
    #: What this flow may use: see `random_flows.FEATURES`.
    features: frozenset[str]
    #: Names of figures, of figures that may be none, of lists of figures, and so on.
    figures: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    figure_lists: tuple[str, ...] = ("figures",)
    numbers: tuple[str, ...] = ("score", "bonus")
    number_lists: tuple[str, ...] = ("marks",)
    conditions: tuple[str, ...] = ()
    depth: int = 0

    def adding(self, **names):
        """A name that was just bound is listed twice, so that it is likely to be read."""
        return replace(self, **{kind: (*getattr(self, kind), name, name) for kind, name in names.items()})

    def _write(self, forms, **holes):
        """Fills in one form. Each is a weight, a pattern, and the features that it needs."""
        usable = [form for form in forms if self.features.issuperset(form[2:])]
        pattern = self.rng.choices(usable, [form[0] for form in usable])[0][1]
        return pattern.format_map(_Holes(replace(self, depth=self.depth + 1), holes))

    def _is_leaf(self):
        return self.rng.random() < (0.1, 0.45, 0.75, 1)[min(self.depth, 3)]

    def number(self):
        if self._is_leaf():
            return self.rng.choice([*self.numbers, "1", "2"])
        if self.figures and self.rng.random() < 0.3:
            return self.number_of(self.rng.choice(self.figures))
        return self._write(NUMBERS)

    def number_of(self, figure):
        return self._write(NUMBERS_OF_A_FIGURE, it=figure)

    def condition(self):
        if self.conditions and self.rng.random() < 0.4:
            return self.rng.choice(self.conditions)
        if self.figures and self.rng.random() < 0.5:
            return self.condition_on(self.rng.choice(self.figures))
        if self.depth > 2:
            return f"{self.number()} > 1"
        return self._write(CONDITIONS)

    def condition_on(self, figure):
        if self.depth > 2:
            return self._write(PLAIN_CONDITIONS_ON_A_FIGURE, it=figure)
        return self._write(PLAIN_CONDITIONS_ON_A_FIGURE + CONDITIONS_ON_A_FIGURE, it=figure)

    def condition_on_places(self):
        """It tells which of two twins was changed, by their order or by their ids."""
        return self._write(CONDITIONS_ON_PLACES)

    def reference(self):
        """A figure that may be none."""
        if self.figures and "refs" in self.features and self.rng.random() < 0.3:
            return f"{self.rng.choice(self.figures)}.rides"
        if not self.references or self.rng.random() < 0.3:
            return self._write(REFERENCES)
        name = self.rng.choice(self.references)
        if "refs" in self.features and self.rng.random() < 0.4:
            return f"({name}.rides if {name} != none else none)"
        return name

    def anyone(self):
        """A figure, whether or not it may be none."""
        if self.figures and self.rng.random() < 0.5:
            return self.rng.choice(self.figures)
        return self.reference()

    def figure_list(self):
        if self._is_leaf() or self.rng.random() < 0.3:
            return self.rng.choice(("figures", *self.figure_lists))
        if self.figures and self.rng.random() < 0.3:
            return self._write(LISTS_AROUND_A_FIGURE, it=self.rng.choice(self.figures))
        return self._write(FIGURE_LISTS)

    def number_list(self):
        if self._is_leaf():
            return self.rng.choice([*self.number_lists, "[1, 1, 2]", "[0, 2]"])
        return self._write(NUMBER_LISTS)

    def player(self):
        """It never fails, as a pick that is skipped does not work out who would have been asked."""
        return self.rng.choice(["us", "us", "them", "them", "us if score > 0 else them"])


class _Holes(dict):
    """What a pattern's braces stand for. A name that stands twice is the same both times."""

    def __init__(self, scope, given):
        super().__init__(given, x=f"x{scope.depth}")
        self.scope = scope

    def __missing__(self, name):
        self[name] = self._fill(name.rstrip("2"))
        return self[name]

    def _fill(self, name):
        scope = self.scope
        writers = {
            "number": scope.number,
            "condition": scope.condition,
            "reference": scope.reference,
            "anyone": scope.anyone,
            "figures": scope.figure_list,
            "numbers": scope.number_list,
            "compare": lambda: scope.rng.choice(["==", "!=", "<", ">", ">="]),
            "condition_on_x": lambda: scope.condition_on(self["x"]),
            "condition_on_item": lambda: scope.condition_on("it"),
            "number_of_x": lambda: scope.number_of(self["x"]),
            "condition_on_mount": lambda: scope.condition_on(f"{self['it']}.rides"),
            "condition_on_reference": lambda: scope.condition_on(self["reference"]),
            "number_of_reference": lambda: scope.number_of(self["reference"]),
        }
        return writers[name]()


NUMBERS = [
    (2, "({number} + {number2})"),
    (1, "abs({number} - {number2})"),
    (1, "min({number}, {number2})"),
    (1, "({number} if {condition} else {number2})"),
    (2, "len({figures})"),
    (3, "sum({number_of_x} for {x} in {figures})"),
    (3, "sum({condition_on_x} for {x} in {figures})"),
    (2, "({number_of_reference} if {reference} != none else 0)"),
    (1, "sum({numbers})"),
    (1, "max({numbers}, default=0)"),
    (1, "mood.pace"),
    (2, "sum({figures}, wounds + kind.power)"),
    (6, "luck({number} % 3, mood)", "tables"),
    (3, "odds_table({number} % 2, {number2}, 2, score - 1)", "tables"),
    (2, "luck({number}, mood)", "tables", "failing"),
    (3, "first({numbers}, default=0)", "order"),
    (1, "(2 // {number})", "failing"),
    (1, "only({numbers}, default=1)", "failing"),
]
NUMBERS_OF_A_FIGURE = [
    (4, "{it}.wounds"),
    (2, "{it}.kind.power"),
    (1, "worth({it}, 1)", "terms"),
    (2, "sum({x}.rides == {it} for {x} in figures)", "refs"),
    (2, "sum({x}.height for {x} in posts if {x}.guard == {it})", "posts"),
]
CONDITIONS = [
    (4, "{number} {compare} {number2}"),
    (4, "any({condition_on_x} for {x} in {figures})"),
    (2, "all({condition_on_x} for {x} in {figures})"),
    (4, "({reference} != none and {condition_on_reference})"),
    (2, "{reference} == {anyone}"),
    (2, "{reference} in {figures}"),
    (1, "({condition} and {condition2})"),
    (1, "({condition} or not ({condition2}))"),
    (1, "{number} in {numbers}"),
    (1, "mood == 'calm'"),
    (1, "{number} in 1..({number2} % 3)"),
    (1, "{number} ≥ {number2}"),
    (1, "majority({numbers}) == 1"),
    (2, "any({x}.guard in figures and {x}.height > 0 for {x} in posts)", "posts"),
    (2, "{figures} == {figures2}", "order"),
    (2, "{numbers} == {numbers2}", "order"),
    (2, "[{number_of_x} for {x} in figures] == sorted([{number_of_x} for {x} in figures])", "order"),
    (3, "any(2 // {x}.wounds > 0 for {x} in {figures})", "failing"),
    (3, "all({x}.awake and 2 // {x}.wounds > 0 for {x} in {figures})", "failing"),
]
CONDITIONS_ON_PLACES = [
    (1, "(any(figures) and figures[0].wounds == 1)", "order"),
    (1, "first([{x}.wounds for {x} in reversed(figures)], default=0) == 1", "order"),
    (1, "held in figures[:2]", "order"),
    (1, "(held in figures and after(held, figures).kind == held.kind)", "order"),
    (1, "[{x}.wounds for {x} in figures] == sorted([{x}.wounds for {x} in figures])", "order"),
    (1, "[{x}.wounds for {x} in figures] == [{x}.wounds for {x} in reversed(figures)]", "order"),
    (1, "[{x} for {x} in figures if {x} != held] + [held] == figures", "order"),
    (2, "(held != none and held.id in ['ox-1', 'yak-2'])", "ids"),
    (2, "any({x}.id in ['ox-2', 'yak-1'] and {x}.wounds == 1 for {x} in figures)", "ids"),
    (2, "any(2 // ({x}.wounds % 2) > 0 for {x} in figures)", "failing"),
    (2, "all({x} != held and 2 // ({x}.wounds - {x}.wounds) > 0 for {x} in figures)", "failing"),
]
PLAIN_CONDITIONS_ON_A_FIGURE = [
    (3, "{it}.awake"),
    (1, "(not {it}.awake)"),
    (2, "{it}.kind == 'ox'"),
    (2, "{it}.wounds > 0"),
    (1, "{it} in figures"),
    (1, "{it}.rides == none", "refs"),
    (2, "{it}.id in ['ox-1', 'ox-3', 'yak-2']", "ids"),
]
CONDITIONS_ON_A_FIGURE = [
    (3, "{it} == {anyone}"),
    (3, "{it} != {anyone}"),
    (2, "{it} in {figures}"),
    (1, "{it}.wounds {compare} {number}"),
    (2, "strong({it})", "terms"),
    (2, "{it}.rides == {anyone}", "refs"),
    (2, "({it}.rides != none and {condition_on_mount})", "refs"),
    (2, "any({x}.rides == {it} and {condition_on_x} for {x} in figures)", "refs"),
    (2, "any({x}.guard == {it} for {x} in posts)", "posts"),
    (2, "({it}.post != none and {it}.post.height > 0)", "posts"),
    (1, "({it}.post != none and {it}.post.guard == {it})", "posts"),
    (1, "{it}.id == min([{x}.id for {x} in figures], default='')", "ids"),
    (2, "({it} in figures and after({it}, figures).awake)", "order"),
    (2, "{it}.rides.awake", "refs", "failing"),
]
REFERENCES = [
    (1, "majority({figures}, wounds)"),
    (1, "(only([{x} for {x} in figures if {x}.awake]) if sum(y.awake for y in figures) == 1 else none)"),
    (6, "first({figures}, default=none)", "order"),
    (3, "(figures[-1] if any(figures) else none)", "order"),
    (2, "({figures}[1] if score < 2 else none)", "order", "failing"),
]
FIGURE_LISTS = [
    (8, "[{x} for {x} in {figures} if {condition_on_x}]"),
    (3, "({figures} where {condition_on_item})"),
    (1, "({figures} where awake or wounds > 0)"),
    (1, "({figures} where strong)", "terms"),
    (1, "sorted({figures}, wounds)"),
    (1, "in_turn({figures}, kind, ['yak', 'ox'])"),
    (4, "reserve", "moves"),
    (1, "({figures} + {figures2})"),
    (1, "distinct({figures})"),
    (1, "reversed({figures})"),
    (2, "chosen", "terms"),
    (2, "[{x}.rides for {x} in {figures} if {x}.rides != none]", "refs"),
    (2, "[{x}.guard for {x} in posts if {x}.guard in figures]", "posts"),
    (2, "{figures}[:2]", "order"),
    (2, "{figures}[1:]", "order"),
]
LISTS_AROUND_A_FIGURE = [
    (4, "[{x} for {x} in figures if {x} != {it}]"),
    (1, "([{it}] + {figures})"),
    (2, "[{x} for {x} in figures if {x}.rides == {it}]", "refs"),
    (2, "(starting_with({it}, figures) if {it} in figures else figures)", "order"),
]
NUMBER_LISTS = [
    (4, "[{number_of_x} for {x} in {figures}]"),
    (2, "sorted([{number_of_x} for {x} in {figures}])"),
    (1, "({figures}).wounds"),
    (1, "[{number}, {number2}]"),
    (1, "range({number} % 3)"),
    (1, "distinct({numbers})"),
    (1, "({numbers} + [{number}])"),
    (1, "{numbers}[:2]", "order"),
]
