"""Seeded small flows that mix all steps, each with a state, measures and tiny bounds."""

import json
import random
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, product

from random_expressions import Scope
from random_mechanics import add_mechanics
from random_steps import StepWriter

#: The chance that a flow may use each. With all at once, the engine would never take a shortcut.
FEATURES = {
    "refs": 0.5,
    "posts": 0.2,
    "order": 0.25,
    "ids": 0.1,
    "failing": 0.12,
    "terms": 0.3,
    "loops": 0.3,
    "calls": 0.25,
    "answers": 0.35,
    "starts": 0.04,
    "tables": 0.2,
    "dice": 0.25,
    "moves": 0.25,
    "counter": 0.3,
}
BOXES = ["box0", "box1", "box2"]
MAIN = "main.json"
TWINS = ["left/sub.json", "right/sub.json"]
REFERENCE_FIELDS = {"rides", "post", "guard"}
RECORD_LISTS = ("figures", "reserve", "posts")
GAP = "odd"
ODDS = """
Roll | 1:2 | 1:1 | 3:2
0    | 0   | 1   | 1
1+   | 0   | 1   | 2
"""
LUCK = """
Number | calm | wild
0      | 1    | 0
1-2    | 2    | 1
"""
#: Changes with nearly every change to the figures, and reads neither their order nor their ids.
CENSUS = "sum((3 + it.wounds + 4 * it.kind.power) * (7 if it.awake else 1) for it in figures)"


@dataclass(frozen=True)
class Sample:
    seed: int
    features: frozenset[str]
    #: The data of each file, by its path.
    files: dict
    state: dict
    measures: list[str]
    #: A number or condition to play for.
    goal: str
    #: Each state within the flow's bounds, in one order of its records.
    bounded_states: list[dict]


def write_files(files, folder):
    """One value a line, so that a line number tells the places of errors apart."""
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(data if isinstance(data, str) else json.dumps(data, indent=1), encoding="utf-8")
    return folder / MAIN


def random_sample(seed):
    rng = random.Random(seed)
    features = frozenset(name for name, chance in FEATURES.items() if rng.random() < chance)
    scope = box_scope(rng, features)
    callees = rng.choice([["sub.json"], TWINS]) if "calls" in features else []
    main = _chart(scope, rng.choice([1, 2, 2, 3]), callees) | _game(scope)
    if "starts" in features:
        main["start"] = [main["start"], rng.choice(list(main["nodes"])[1:])]
    bounds, bounded_states = _bounds(rng, features)
    main["bounds"] = {"tiny": bounds}
    files = {MAIN: main} | {name: _sub_flow(scope) for name in callees}
    add_mechanics(files, main, box_scope(random.Random(f"mechanics {seed}"), features))
    final = _final_scope(scope)
    goal = rng.choice(["outcome == 'won'", final.number(), final.condition(), f"-{final.number()}"])
    measures = [_measure(final) for _ in range(rng.choice([0, 1, 1, 2]))]
    if "counter" in features:
        measures.append(rng.choice(["counted", "2 * counted - kept", "counted * counted"]))
    if rng.random() < 0.6:
        measures.append(CENSUS)
        goal = rng.choice([goal, f"{CENSUS} % 5"])
    return Sample(seed, features, files, _state(rng, features), measures, goal, bounded_states)


def box_scope(rng, features):
    """What every box of every generated flow can read."""
    return Scope(
        rng,
        features,
        references=("held", "held", "other"),
        figure_lists=("figures", "group"),
        numbers=("score", "bonus", "kept"),
        number_lists=("marks", "hand"),
    )


def _final_scope(scope):
    """Measures and `ensure` may read order and ids, although the flow itself does not."""
    extra = {name for name in ("order", "ids") if scope.rng.random() < 0.2}
    return replace(
        scope,
        features=scope.features | extra,
        figure_lists=(*scope.figure_lists, "removed(figures)", "removed(figures)", "before(figures)"),
    )


def _measure(scope):
    at_the_start = Scope(scope.rng, scope.features, figures=("it",), depth=1)
    looking_back = f"sum(before({at_the_start.condition_on('it')}) for it in {scope.figure_list()})"
    numbers = [scope.number(), scope.number(), scope.condition(), looking_back]
    return scope.rng.choice([*numbers, *numbers, scope.reference(), scope.figure_list(), scope.number_list()])


def _game(scope):
    rng = scope.rng
    game = {
        "state": _declarations(rng),
        "settings": {"bonus": {"type": "int", "default": 1, "status": "assumed", "reason": "A guess."}},
        "outcomes": {GAP: {"gap": True}},
    }
    if "tables" in scope.features:
        game["tables"] = {"luck": {"grid": LUCK}, "odds_table": {"grid": ODDS}}
    if "dice" in scope.features:
        game["dice"] = {"omen_die": {"faces": ["sun", "sun", "skull"]}, "average_die": {"faces": [0, 1, 1]}}
    if "terms" in scope.features:
        inner = Scope(rng, scope.features - {"terms"}, depth=1)
        game["terms"] = {
            "chosen": f"[it for it in figures if {inner.condition_on('it')}]",
            "strong(it)": inner.condition_on("it"),
            "worth(it, extra)": f"{inner.number_of('it')} + extra",
        }
    if rng.random() < 0.4:
        game["ensure"] = {"promise": _final_scope(scope).condition()}
    if rng.random() < 0.2:
        game["measures"] = {"tally": "kept + len(group) + len(removed(figures))"}
    if rng.random() < 0.1:
        game["checks"] = {"enough": {"require": "score == 0 or len(figures) > 2", "message": "Too few"}}
    return game


def _declarations(rng):
    kinds = {"ox": {"power": 1, "aliases": ["beast"]}, "yak": {"power": 2}}
    moods = {"calm": {"pace": 0, "aliases": ["usual"]}, "wild": {"pace": 2}}
    figure = {
        "kind": {"type": "enum", "attributes": {"power": {"type": "int"}}, "values": kinds},
        "awake": {"type": "bool", "default": False, "aliases": ["alert"]},
        "shy": {"type": "bool", "default": False},
        "wounds": {"type": "int", "default": 0, "min": 0, "max": 2},
        "rides": {"type": "ref", "to": "figures", "optional": True},
        "post": {"type": "ref", "to": "posts", "optional": True},
    }
    post = {
        "height": {"type": "int", "default": 0},
        "guard": {"type": "ref", "to": "figures", "optional": rng.random() < 0.5},
    }
    return {
        "us": {"type": "player", "default": "ann"},
        "them": {"type": "player", "default": "bob"},
        "score": {"type": "int", "default": 0, "min": 0, "max": 2},
        "mood": {"type": "enum", "attributes": {"pace": {"type": "int"}}, "values": moods, "default": "calm"},
        "marks": {"type": "list", "of": {"type": "int"}, "default": []},
        "figures": {"type": "list", "fields": figure},
        "reserve": {"type": "list", "fields": "figures", "default": []},
        "posts": {"type": "list", "fields": post, "default": []},
    }


def _variables():
    return {
        "kept": {"type": "int", "default": 1},
        "counted": {"type": "int", "default": 0},
        "held": {"type": "ref", "to": "figures", "optional": True},
        "other": {"type": "ref", "to": "figures", "optional": True},
        "site": {"type": "ref", "to": "posts", "optional": True},
        "group": {"type": "list", "of": {"type": "ref", "to": "figures"}, "default": []},
        "hand": {"type": "list", "of": {"type": "int"}, "default": []},
    }


def _sub_flow(scope):
    chart = _chart(scope, 1, [])
    arguments = {name: chart["vars"].pop(name) for name in ("held", "kept", "group")}
    sources = {"answer": "held", "amount": "kept", "team": "group"}
    chart["nodes"][chart["start"]]["do"].append({"set": sources})
    return chart | {
        "args": arguments,
        "results": {name: arguments[source] for name, source in sources.items()},
    }


def _chart(scope, size, callees):
    """Each box has an arrow to the next, so that all are reached and each has a way to an end."""
    rng = scope.rng
    boxes = BOXES[:size]
    names = [*boxes, "won", "lost"]
    calls = defaultdict(list)
    for callee in callees:
        calls[rng.choice(boxes)].append(callee)
    nodes = {}
    for place, name in enumerate(boxes):
        writer = StepWriter(scope, callees)
        steps = writer.steps(rng.choice([2, 2, 3, 4] if size == 1 and not callees else [1, 1, 2]))
        for callee in calls[name]:
            steps += writer.call(callee)
        elsewhere = names[place + 1 :]
        if "loops" in scope.features and rng.random() < 0.7:
            elsewhere = boxes[: place + 1]
        if name == boxes[-1]:
            nodes[name] = _last_box(writer.scope, steps, elsewhere)
        else:
            nodes[name] = _box(writer.scope, steps, [names[place + 1], rng.choice(elsewhere)])
    nodes["won"] = {"end": "Won", "except": [{"if": scope.condition(), "outcome": GAP}]}
    nodes["lost"] = {"end": "Lost"}
    return {"format": 1, "vars": _variables(), "start": boxes[0], "nodes": nodes}


def _last_box(scope, steps, elsewhere):
    if scope.rng.random() < 0.6 and "won" in elsewhere:
        return _question(scope, steps, ["won", "lost"])
    return _cases(scope, steps, ["won", scope.rng.choice(elsewhere), "lost"])


def _box(scope, steps, targets):
    match scope.rng.choice(["action", "action", "question", "question", "cases"]):
        case "action":
            return {"action": "Act", "do": steps, "next": targets[0]}
        case "question":
            return _question(scope, steps, targets)
        case _:
            return _cases(scope, steps, [*targets, targets[0]])


def _question(scope, steps, targets):
    rng = scope.rng
    if "answers" in scope.features and rng.random() < 0.7:
        return {"question": "Which is it?", "do": steps} | _answers(scope, *rng.sample(targets, 2))
    yes, no = rng.sample(targets, 2)
    deciders = [
        {"if": scope.condition()},
        {"by": scope.player()},
        {"if": scope.condition(), "ask_if": "score == 2"},
    ]
    decider = rng.choices(deciders, [16, 4, 1])[0]
    if "by" in decider and "answers" in scope.features:
        yes = {"to": yes, "only_if": box_scope(rng, scope.features).condition()}
    return {"question": "Is it so?", "do": steps, **decider, "yes": yes, "no": no}


def _answers(scope, one, another):
    """`only_if` is worked out before the box's steps, and so cannot read the names that they bind."""
    limited = {"to": one, "only_if": box_scope(scope.rng, scope.features).condition()}
    forms = [
        {"value": f"{scope.number()} % 3", "answers": {"0": one, "1-2": {"to": another, "label": "Else"}}},
        {"value": scope.number(), "answers": {"≤0": one, "2+": one}, "otherwise": another},
        {"value": "mood", "answers": {"calm": one, "wild": another}},
        {"value": scope.player(), "answers": {"Ann": one}, "otherwise": another},
        {"by": scope.player(), "answers": {"Left": limited, "Ahead": another, "Right": one}},
    ]
    if "failing" in scope.features:
        forms.append({"value": scope.number(), "answers": {"0, 3": one, "1": another}})
    return scope.rng.choice(forms)


def _cases(scope, steps, targets):
    rng = scope.rng
    cases = [{"question": "This?", "id": f"way{n}", "next": target} for n, target in enumerate(targets)]
    box = {"cases": cases, "do": steps}
    if "answers" in scope.features:
        box["question"] = "Which of these?"
    if rng.random() < 0.25:
        # `only_if` is worked out before the box's steps, and so cannot read the names that they bind.
        cases[0]["only_if"] = box_scope(rng, scope.features).condition()
        return box | {"by": scope.player()}
    for case in cases:
        case["if"] = scope.condition()
    if "failing" in scope.features and rng.random() < 0.5:
        return box
    return box | {"cases": cases[:-1], "otherwise": targets[-1], "match": "first"}


def _figure(rng):
    return {
        "kind": rng.choice(["ox", "ox", "yak"]),
        "awake": rng.random() < 0.5,
        "wounds": rng.choice([0, 0, 1]),
    }


def _figures(rng):
    """Most figures are twins. Their ids are those that they would get anyway."""
    twin = _figure(rng)
    figures = []
    for _ in range(rng.choice([2, 3, 3, 4, 4, 4, 4, 5])):
        figure = dict(twin) if rng.random() < 0.7 else _figure(rng)
        number = 1 + sum(earlier["kind"] == figure["kind"] for earlier in figures)
        figures.append({"id": f"{figure['kind']}-{number}", **figure})
    return figures


def _state(rng, features):
    figures = _figures(rng)
    state = {"figures": figures, "score": rng.randint(0, 1) if len(figures) > 2 else 0}
    if "refs" in features:
        for rider in rng.sample(figures, rng.choice([1, 1, 1, 2])):
            rider["rides"] = rng.choice([mount["id"] for mount in figures if mount is not rider])
    if "posts" in features:
        state["posts"] = [
            {"id": f"post-{number}", "height": rng.choice([0, 1, 1]), "guard": rng.choice(figures)["id"]}
            for number in (1, 2)
        ]
        rng.choice(figures)["post"] = "post-1"
    return state


def _bounds(rng, features):
    """Bounds of two to six states with up to three figures, and those states."""
    plain = {"us": ["ann"], "them": ["bob"], "score": [0], "mood": ["calm"]}
    twin = _figure(rng)
    if "refs" in features and rng.random() < 0.7:
        groups, fields = _mounts(twin, _figure(rng))
    else:
        groups, fields = _herd(rng, twin)
    if len(fields) < 4 and rng.random() < 0.3:
        plain |= rng.choice([{"score": [0, 1]}, {"mood": ["calm", "wild"]}])
    states = [
        dict(zip(plain, values, strict=True)) | {"figures": figures}
        for values in product(*plain.values())
        for figures in fields
    ]
    return plain | {"figures": groups}, states


def _group(least, most, *figures):
    sorts = [{name: [value] for name, value in figure.items()} for figure in figures]
    return {"at_least": least, "up_to": most, "any_of": sorts}


def _mounts(mount, rider):
    """Two twins, of which the second may carry a rider."""
    groups = [_group(1, 1, mount), _group(1, 1, mount) | {"each_with": {"rides": _group(0, 1, rider)}}]
    return groups, [[mount, mount], [mount, mount | {"id": "x1"}, rider | {"rides": "x1"}]]


def _herd(rng, twin):
    stranger = twin | rng.choice([{"awake": not twin["awake"]}, {"wounds": 1 - twin["wounds"]}])
    if rng.random() < 0.7:
        return [_group(2, 2, twin), _group(0, 1, stranger)], [[twin, twin], [twin, twin, stranger]]
    pairs = combinations_with_replacement([twin, stranger], 2)
    return [_group(2, 2, twin, stranger)], [list(pair) for pair in pairs]
