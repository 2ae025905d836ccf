"""Adds modifiers, priorities and an undeclared var to a generated flow."""

_PICKS_OF_FIGURES = ("held", "other", "seen", "picked")


def add_mechanics(files, main, scope):
    """Changes the files in place. `scope` is what every box can read."""
    rng = scope.rng
    if rng.random() < 0.3:
        nodes = [node for chart in files.values() for node in chart["nodes"].values()]
        for node in nodes:
            _add_priorities(node.get("do", ()), scope)
    if rng.random() < 0.25:
        _add_modifiers(main, scope)


def _add_priorities(steps, scope):
    for step in steps:
        _add_priorities(step.get("do", ()), scope)
        is_a_pick = step.keys() & {"pick", "draw"} and step["as"].startswith(_PICKS_OF_FIGURES)
        takes_figures = step.keys() & {"chosen_by", "by_lot"} and step.get("remove") != "posts"
        if (is_a_pick or takes_figures) and scope.rng.random() < 0.6:
            step["prefer"] = [_priority(scope) for _ in range(scope.rng.choice([1, 1, 2]))]


def _priority(scope):
    kind = scope.rng.choice(["lowest", "highest", "if"])
    key = scope.condition_on("it") if kind == "if" else scope.number_of("it")
    return {"label": "This one first", kind: key}


def _add_modifiers(main, scope):
    """The first box rolls with them, and the last one reads that roll without a declaration."""
    rng = scope.rng
    rows = {
        "cover": {"add": rng.choice([-1, 1, "bonus"]), "if": scope.condition()},
        "numbers": {"add": rng.choice([-1, 1]), "per": rng.choice([scope.number(), scope.figure_list()])},
    }
    main["modifiers"] = {"edge": {"rows": rows, "min": -1, "max": rng.choice([1, 2])}}
    first, *_, last = [node for node in main["nodes"].values() if "do" in node] * 2
    first["do"].insert(0, {"roll": "1d2 + edge", "as": "carried"})
    if isinstance(main["start"], list) or "ask_if" in first:
        last = first
    last["do"].append({"set": {"kept": "carried % 3"}})
