"""Seeded generators of legal fields and of small flows."""

PLAYERS = ["rot", "blau", "gelb"]
ROOM = {"elephant": 2, "chariot": 4}
STANDING = ["warrior"] * 6 + ["archer"] * 4 + ["horse"] * 3
STANDING += ["team_horse", "elephant", "chariot", "ram", "ladder", "onager", "tortoise", "siege_tower"]
MOVERS = {
    "elefant-trampeln": ("elephant", 2),
    "quadriga-trampeln": ("team_horse", 4),
    "quadriga-rollen": ("chariot", 1),
    "quadriga-rollen-swapped": ("chariot", 1),
}


def room(figures):
    return sum(figure.get("size", ROOM.get(figure["kind"], 1)) for figure in figures)


def legal_field(rng, chart):
    kind, most = MOVERS[chart]
    ground = [{"kind": kind, "owner": "rot", "moving": True} for _ in range(rng.randint(1, most))]
    for mover in ground if kind == "team_horse" else ():
        mover["heavy"] = rng.random() < 0.4
    standing = []
    for kind in rng.choices(STANDING, k=rng.randint(0, 6)):
        figure = {"kind": kind, "owner": rng.choice(PLAYERS)}
        if kind in ("warrior", "archer", "horse", "team_horse", "elephant") and rng.random() < 0.15:
            figure[rng.choice(["paralysed", "petrified"])] = True
        if kind in ("warrior", "archer", "horse") and rng.random() < 0.3:
            figure["gp"] = rng.randint(1, 6)
        standing += [figure] if room([*standing, figure]) <= 4 else []
    figures = [{"id": f"f{n}", **figure} for n, figure in enumerate(ground + standing)]
    for carrier in [figure for figure in figures if figure["kind"] in ROOM]:
        drives = carrier.get("moving") and carrier["kind"] == "chariot"
        for seat in range(rng.randint(1 if drives else 0, 2)):
            owner = rng.choice(PLAYERS) if seat else carrier["owner"]
            figures.append(
                {
                    "id": f"f{len(figures)}",
                    "kind": rng.choice(["warrior", "archer"]),
                    "owner": owner,
                    "rides": carrier["id"],
                }
            )
    rng.shuffle(figures)
    state = {"player": "rot", "speed": rng.choice([2, 3, 3, 4, 4, 4]), "figures": figures}
    return state | ({"order": rng.sample(PLAYERS, 3)} if rng.random() < 0.4 else {})


def any_chart(rng, size):
    """Nodes with no conditions, arrows anywhere, and from each a way to an end."""
    ids = [f"n{n}" for n in range(size)] + ["won", "lost"]
    nodes = {}
    for n, id in enumerate(ids[:-2]):
        words = " ".join(
            rng.choices(["Steht", "dort", "ein", "Belagerungsturm", "oder", "WWW"], k=rng.randint(1, 12))
        )
        targets = [ids[n + 1], *rng.choices(ids, k=3)]
        match rng.choice(["question", "question", "action", "cases"]):
            case "question":
                nodes[id] = {
                    "question": f"{words}?",
                    **dict(zip(rng.sample(["yes", "no"], 2), targets, strict=False)),
                }
            case "action":
                nodes[id] = {"action": words, "next": targets[0]}
            case _:
                cases = [{"question": f"{words}?", "next": target} for target in targets[: rng.randint(1, 3)]]
                nodes[id] = {"cases": cases, **({"otherwise": targets[3]} if rng.random() < 0.5 else {})}
        nodes[id] |= {"number": str(n + 1)} if rng.random() < 0.5 else {}
    return nodes | {"won": {"end": "Won"}, "lost": {"end": "Lost the game"}}


def any_tree(rng, depth, most_answers, strays=0.0):
    """A decision tree. A share of its answers leads astray, to any earlier question or to its own."""
    nodes = {}

    def branch(id, level):
        if rng.random() < strays and nodes:
            return rng.choice([other for other, node in nodes.items() if "question" in node])
        return grow(id, level)

    def grow(id, level):
        words = " ".join(rng.choices(["Steht", "dort", "ein", "Turm", "oder"], k=rng.randint(1, 7)))
        if level == depth or (level > 1 and rng.random() < 0.2):
            nodes[id] = {"end": words}
            return id
        node = nodes[id] = {"question": f"{words}?"}
        count = rng.randint(2, most_answers)
        targets = [grow(f"{id}0", level + 1), *(branch(f"{id}{n}", level + 1) for n in range(1, count))]
        if count == 2:
            node.update(zip(["yes", "no"], targets, strict=True))
        else:
            node["answers"] = {f"Kind {n}": target for n, target in enumerate(targets)}
        return id

    grow("t", 0)
    return nodes


GAME_STATE = {
    "a": {"type": "player", "default": "ann"},
    "b": {"type": "player", "default": "bob"},
    "score": {"type": "int", "default": 0},
    "cards": {"type": "list", "fields": {"value": {"type": "int"}, "up": {"type": "bool", "default": False}}},
}
_STEPS = [
    [{"roll": "1d3", "as": "r"}, {"set": {"score": "(score + r) % 4"}}],
    [{"roll": "2d2", "as": "r"}, {"set": {"score": "r % 2"}, "if": "r > score + 1"}],
    [
        {"roll": "d2", "count": "score % 3", "dice_as": "d"},
        {"roll": "d2", "as": "r"},
        {"set": {"score": "(sum(d) + r) % 4"}},
    ],
    [{"roll": "d3", "as": "kept"}],
    [{"set": {"score": "(score + kept) % 4"}}],
    [{"remove": "cards", "by_lot": True, "count": "1"}],
    [{"remove": "c for c in cards if not c.up", "chosen_by": "b", "count": "1"}],
    [{"pick": "cards", "by": "a", "as": "held", "if": "any(cards)"}],
    [{"draw": "cards", "as": "held", "if": "any(cards)"}],
    [{"update": "held", "to": {"up": "true"}, "if": "held != none"}],
    [{"set": {"score": "cards[0].value"}, "if": "any(cards)"}],
    [
        {
            "for_each": "cards",
            "as": "c",
            "do": [{"roll": "d2", "as": "r"}, {"remove": "c", "if": "r == 1 and len(cards) > 1"}],
        }
    ],
]
_TESTS = [
    "score > 1",
    "kept == 2",
    "any(c.up for c in cards)",
    "sum(c.value for c in cards) > 3",
    "held in cards",
]
GAME_VARS = {"kept": {"type": "int", "default": 1}, "held": {"type": "ref", "to": "cards", "optional": True}}


def small_game(rng, loops=False):
    """Nodes with rolls, lots and both players' picks, and a state for them."""
    size = rng.randint(3, 6)
    ids, nodes = [f"n{n}" for n in range(size)] + ["won", "lost"], {}
    for n, id in enumerate(ids[:-2]):
        onward, other = ids[n + 1], rng.choice(ids if loops else ids[n + 1 :])
        if (kind := rng.random()) < 0.6:
            nodes[id] = {"action": id, "do": rng.choice(_STEPS), "next": onward}
        elif loops and kind < 0.85:
            nodes[id] = {
                "question": id,
                "do": [{"roll": "d3", "as": "r"}],
                "if": "r > 1 + score % 2",
                "yes": onward,
                "no": other,
            }
        else:
            decider = {"by": rng.choice("ab")} if rng.random() < 0.5 else {"if": rng.choice(_TESTS)}
            nodes[id] = {"question": id, **decider, "yes": onward, "no": rng.choice(ids[n + 1 :])}
    cards = [{"id": f"c{n}", "value": rng.randint(1, 2)} for n in range(3)]
    return nodes | {"won": {"end": "Won"}, "lost": {"end": "Lost"}}, {"cards": cards}
