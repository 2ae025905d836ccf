"""Random steps for the boxes of `random_flows`."""

from dataclasses import replace

from random_expressions import Scope


class StepWriter:
    """Writes the steps of one box. Its scope grows with each name that they bind."""

    def __init__(self, scope: Scope, callees=(), nesting=0):
        self.scope = scope
        self.rng = scope.rng
        self.callees = callees
        self.nesting = nesting
        self.names = 0

    def steps(self, count):
        weights = {
            self.set: 4,
            self.roll: 2,
            self.pick_figure: 5,
            self.pick_number: 1,
            self.remove: 2,
            self.remove_one_at_a_time: 3,
            self.update: 3,
            self.for_each: (3, 1, 0)[self.nesting],
        }
        if not self.nesting:
            weights[self.each_picks] = 3
        if not self.nesting and "refs" in self.scope.features:
            weights[self.pick_twice] = 6
        if self.scope.features & {"order", "ids", "failing"}:
            weights[self.wound_one] = 5
        if "order" in self.scope.features:
            weights[self.look_at_one] = 5
        if "dice" in self.scope.features:
            weights[self.roll_as_cards_say] = 6
            weights[self.roll_own_die] = 2
            weights[self.roll_for_several_scores] = 3
        if "moves" in self.scope.features:
            weights[self.add] = 3
            weights[self.move] = 6
        if "counter" in self.scope.features:
            weights[self.count] = 6
        if self.callees:
            weights[self.call] = 1
        if "posts" in self.scope.features:
            weights[self.change_posts] = 3
        writers = self.rng.choices(list(weights), list(weights.values()), k=count)
        return [step for write in writers for step in write()]

    def _new_name(self, stem):
        self.names += 1
        return f"{stem}_{self.nesting}_{self.names}"

    def _bind(self, stem, kind):
        name = self._new_name(stem)
        self.scope = self.scope.adding(**{kind: name})
        return name

    def _sometimes(self, step):
        if self.rng.random() < 0.25:
            return step | {"if": self.scope.condition()}
        return step

    def _chooser(self):
        return self.rng.choice([{"by_lot": True}, {"chosen_by": self.scope.player()}])

    def _pick_or_draw(self, items):
        return self.rng.choice([{"draw": items}, {"pick": items, "by": self.scope.player()}])

    def _small_number(self):
        if "failing" in self.scope.features and self.rng.random() < 0.3:
            return self.scope.number()
        return f"{self.scope.number()} % 3"

    def _figure_list_to_keep(self):
        figures = self.scope.figure_list()
        # In a loop, a list that is joined to itself would grow without limit.
        return f"distinct({figures})" if "+" in figures and "group" in figures else figures

    def _number_list_to_keep(self):
        numbers = self.scope.number_list()
        return f"[n % 3 for n in {numbers}][:3]" if "hand" in numbers or "marks" in numbers else numbers

    def set(self):
        writers = {
            "score": self._small_number,
            "kept": self._small_number,
            "held": self.scope.anyone,
            "other": self.scope.anyone,
            "group": self._figure_list_to_keep,
            "hand": self._number_list_to_keep,
            "marks": self._number_list_to_keep,
            "mood": lambda: f"('wild' if {self.scope.condition()} else 'calm')",
        }
        names = self.rng.choices(list(writers), [5, 2, 2, 1, 4, 1, 1, 1], k=self.rng.randint(1, 2))
        return [self._sometimes({"set": {name: writers[name]() for name in names}})]

    def count(self):
        """Nothing but a measure reads this number."""
        added = self.rng.choice(["+ 1", f"+ {self.scope.number()}", f"- {self.scope.number()} % 2"])
        return [self._sometimes({"set": {"counted": f"counted {added}"}})]

    def roll(self):
        step = {"roll": self.rng.choice(["d2", "d2", "d3", "2d2"])}
        if self.rng.random() < 0.25:
            step = {"roll": "d2", "count": f"{self.scope.number()} % 3"}
        if self.rng.random() < 0.3:
            step["by"] = self.scope.player()
        match self.rng.choice(["total", "total", "faces", "both", "var"]):
            case "total":
                step["as"] = self._bind("total", "numbers")
            case "faces":
                step["dice_as"] = self._bind("faces", "number_lists")
            case "both":
                step["as"] = self._bind("total", "numbers")
                step["dice_as"] = "hand"
            case "var":
                step = self._sometimes(step | {"as": "kept"})
        return [step]

    def roll_as_cards_say(self):
        pool = {"roll": "d3", "count": f"{self.scope.number()} % 3"}
        rolls = [
            {
                "roll": self.rng.choice(
                    ["d2+1", "2W2-1", "d3-d2", "3d2kh2", "2d3kl1", "2dF", "d2!", "3d2dh1", "1"]
                )
            },
            {"roll": f"1d2 + {self.scope.number()}"},
            {"roll": f"2d2 if {self.scope.condition()} else {self.rng.choice(['1d3', '2'])}"},
            {"roll": self.rng.choice(["d3", "2d2kh1"]), "reroll": f"[1 + {self.scope.number()} % 2]"},
            pool | {"hits_from": f"1 + {self.scope.number()} % 3"},
            pool | {"hits_from": "3", "reroll": "[1]"},
            pool | {"score": f"{self.scope.number()} % 3 if die == 3 else die - 1"},
            {"roll": "d2!", "hits_from": "2"},
            {"roll": self.rng.choice(["2d2!kh1", "2d2!kl1"])} | self.rng.choice([{}, {"hits_from": "4"}]),
        ]
        step = self.rng.choice(rolls)
        if self.rng.random() < 0.25:
            step["dice_as"] = self._bind("faces", "number_lists")
        return [step | {"as": self._bind("total", "numbers")}]

    def roll_for_several_scores(self):
        rolls = [
            {"roll": "d3", "count": f"{self.scope.number()} % 3"},
            {"roll": "2d3", "reroll": "[1]"},
            {"roll": self.rng.choice(["d2+d3", "3d3kh2", "d2!", "2d2!kh1"])},
            {"roll": "average_die", "count": "2"},
        ]
        step = self.rng.choice(rolls)
        scores = ["die >= 2", "die == 3", "1 - die % 3", f"die > {self.scope.number()} % 3"]
        if self.rng.random() < 0.2:
            step = {"roll": "omen_die", "count": "2"}
            scores = ["die == 'sun'", "die == 'skull'", "2 if die == 'sun' else 1"]
        elif self.rng.random() < 0.2:
            step["dice_as"] = self._bind("faces", "number_lists")
        chosen = self.rng.sample(scores, self.rng.choice([2, 2, 3]))
        names = [self._bind("points", "numbers") for _ in chosen[1:]]
        names.append("kept" if self.rng.random() < 0.3 else self._bind("points", "numbers"))
        return [step | {"score": dict(zip(names, chosen, strict=True))}]

    def roll_own_die(self):
        name = self._new_name("omen")
        uses = [
            ({"roll": "omen_die"}, f"{name} == 'sun'"),
            ({"roll": "omen_die", "reroll": "['skull']"}, f"{name} != 'skull'"),
            ({"roll": "omen_die", "count": "2"}, f"'skull' in {name}"),
            ({"roll": "omen_die", "count": "2", "score": "die == 'sun'"}, f"{name} > 0"),
            ({"roll": "average_die", "count": "2"}, f"{name} > 1"),
        ]
        step, condition = self.rng.choice(uses)
        self.scope = self.scope.adding(conditions=condition)
        return [step | {"as": name}]

    def add(self):
        fields = {"kind": self.rng.choice(["ox", "yak"]), "awake": self.scope.condition()}
        if "refs" in self.scope.features and self.rng.random() < 0.5:
            fields["rides"] = self.scope.anyone()
        names = [{}, {"as": "other"}, {"count": f"{self.scope.number()} % 3", "as": "group"}]
        step = {"add": self.rng.choice(["figures", "reserve"]), "with": fields} | self.rng.choice(names)
        return [step | {"if": "len(figures + reserve) < 5"}]

    def move(self):
        if self.rng.random() < 0.4:
            return [{"move": "reserve", "to": "figures"} | self.rng.choice([{}, self._one_by_one()])]
        reference = self.scope.reference()
        sources = [
            {"move": self.scope.figure_list()},
            {"move": self.scope.figure_list()} | self._one_by_one(),
            {"move": "figures"} | self._one_by_one(),
            {"move": "figures", "by_lot": True, "count": self.rng.choice(["2", "3"])},
            {"move": reference, "if": f"{reference} in figures"},
        ]
        return [self.rng.choice(sources) | {"to": self.rng.choice(["reserve", "reserve", "figures"])}]

    def _one_by_one(self):
        return self._chooser() | {"count": self.rng.choice(["1", "1", "2"])}

    def look_at_one(self):
        """A pick that may leave no trace in the order, which the rest of the box then reads."""
        name = self._new_name("seen")
        pick = self._pick_or_draw("figures") | {"as": name}
        outside = self.scope
        self.scope = outside.adding(figures=name)
        between = self.rng.choice([list, self.set, self.remove, self.update, self._pick_another])()
        self.scope = outside.adding(conditions=outside.condition_on_places())
        return [pick, *between, {"remove": name, "if": f"{name}.wounds != score"}]

    def _pick_another(self):
        figures = self.scope.figure_list()
        guard = {"if": f"any({figures})"}
        pick = self._pick_or_draw(figures) | {"as": "other"} | guard
        return [pick, *(use | {"if": "other != none"} for use in self._use("other"))]

    def pick_figure(self):
        if self.rng.random() < 0.2 and not self.nesting:
            step = self._pick_or_draw("figures")
            name = self._bind("picked", "figures")
            return [step | {"as": name}, *self._use(name)]
        figures = self.scope.figure_list()
        name = self.rng.choice(["held", "held", "other"])
        guard = {"if": f"any({figures})"}
        step = self._pick_or_draw(figures) | {"as": name} | guard
        return [step, *(use | {"if": f"{name} != none"} for use in self._use(name))]

    def _use(self, figure):
        """What most flows do with a figure that was just picked."""
        uses = [[], [], [{"remove": figure}], [self._update_of(figure)]]
        return self.rng.choice(uses)

    def pick_number(self):
        step = self._pick_or_draw(f"[1] + {self.scope.number_list()}")
        return [step | {"as": self._bind("number", "numbers")}]

    def remove(self):
        if self.scope.figures and self.rng.random() < 0.6:
            return [{"remove": self.rng.choice(self.scope.figures), "if": self.scope.condition()}]
        if self.rng.random() < 0.5:
            reference = self.scope.reference()
            return [{"remove": reference, "if": f"{reference} != none"}]
        condition = self.scope.condition_on("it")
        return [{"remove": f"[it for it in {self.scope.figure_list()} if {condition}]"}]

    def remove_one_at_a_time(self):
        count = {"count": self.rng.choice(["1", "1", "1", "2", f"{self.scope.number()} % 3"])}
        until = {"until": self.rng.choice(["len(figures) < 3", self.scope.condition()])}
        limit = self.rng.choice([count, count, count, until, count | until])
        step = {"remove": self.scope.figure_list()} | self._chooser() | limit
        if self.scope.figures and self.rng.random() < 0.5:
            return [step | {"if": f"{self.scope.figures[-1]} in figures"}]
        return [self._sometimes(step)]

    def update(self):
        targets = [self.scope.figure_list(), *self.scope.figures]
        return [self._sometimes(self._update_of(self.rng.choice(targets)))]

    def _update_of(self, figures):
        scope = replace(self.scope.adding(figures="it"), depth=1)
        values = {
            "awake": self.rng.choice(["not it.awake", scope.condition()]),
            "wounds": self.rng.choice(["(it.wounds + 1) % 3", f"{scope.number()} % 3"]),
            "kind": "('yak' if it.kind == 'ox' else 'ox')",
        }
        if "refs" in scope.features:
            values["rides"] = scope.anyone()
        names = self.rng.sample(list(values), self.rng.choice([1, 1, 2]))
        return {"update": figures, "as": "it", "to": {name: values[name] for name in names}}

    def for_each(self):
        name = self._new_name("each")
        if self.rng.random() < 0.8:
            items = self.scope.figure_list()
            scope = self.scope.adding(figures=name)
        else:
            items = self.scope.number_list()
            scope = self.scope.adding(numbers=name)
        body = StepWriter(scope, self.callees, self.nesting + 1).steps(self.rng.choice([1, 1, 2]))
        return [{"for_each": items, "as": name, "do": body}]

    def each_picks(self):
        """A `for_each` in which what a pick does depends on whether its target has had its turn."""
        name = self._new_name("each")
        others = self.rng.choice(["figures", f"[it for it in figures if it != {name}]"])
        may_act = self.rng.choice([f"{name} in figures", f"{name}.awake", f"{name}.wounds == 0"])
        guard = {"if": f"{may_act} and any({others})"}
        if self.rng.random() < 0.6:
            body = [{"remove": others, "count": "1"} | self._chooser() | guard]
        else:
            pick = self._pick_or_draw(others) | {"as": "other"}
            body = [pick | guard, self._update_of("other") | guard]
        items = self.rng.choice(["figures", "figures", "figures[:2]", self.scope.figure_list()])
        return [{"for_each": items, "as": name, "do": body}]

    def pick_twice(self):
        """Picks a rider, which may leave, and then a figure, which the rest of the box may relate to it."""
        riders = "[it for it in figures if it.rides != none]"
        first = self._pick_or_draw(riders) | {"as": "held", "if": f"any({riders})"}
        second = self._pick_or_draw("figures") | {"as": "other", "if": "any(figures)"}
        between = [{"remove": "held", "if": "held != none"}]
        if self.rng.random() < 0.3:
            between = self.remove_one_at_a_time()
        self.scope = self.scope.adding(conditions="(held != none and held.rides == other)")
        return [first, *between, second]

    def wound_one(self):
        """Sets one figure apart from its twins, so that the rest of the box may ask which one it was."""
        guard = {"if": "any(figures)"}
        pick = self._pick_or_draw("figures") | {"as": "held"}
        wound = {"update": "held", "to": {"wounds": "(held.wounds + 1) % 3"}}
        self.scope = self.scope.adding(conditions=self.scope.condition_on_places())
        return [pick | guard, wound | guard]

    def change_posts(self):
        pick = self._pick_or_draw("posts") | {"as": "site", "if": "any(posts)"}
        is_picked = {"if": "site != none"}
        return self.rng.choice(
            [
                [{"remove": "posts", "count": "1"} | self._chooser()],
                [pick, {"update": "site", "to": {"height": "1 - site.height"}} | is_picked],
                [pick, {"remove": "site"} | is_picked, {"set": {"held": "site.guard"}} | is_picked],
                [pick, {"update": self.scope.figure_list(), "to": {"post": "site"}}],
            ]
        )

    def call(self, callee=None):
        arguments = {
            "held": self.scope.anyone(),
            "kept": f"{self.scope.number()} % 3",
            "group": self._figure_list_to_keep(),
        }
        results = {"other": "answer", "kept": "amount", "group": "team"}
        step = {
            "call": callee or self.rng.choice(self.callees),
            "with": dict(self.rng.sample(list(arguments.items()), self.rng.randint(1, 2))),
            "results": dict(self.rng.sample(list(results.items()), self.rng.randint(1, 2))),
            "as": self._new_name("result"),
        }
        self.scope = self.scope.adding(conditions=f"{step['as']} == 'won'")
        return [step]
