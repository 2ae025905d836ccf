"""`transcripts.py FIRST COUNT`: a line of JSON for each seeded ARMAGEDDON field, with its play and odds.

It keeps to the API of the first release, and makes all its random choices itself.
"""

import json
import random
import sys
from functools import cache

from generators import MOVERS, PLAYERS, legal_field

import trampel

OTHER_SETTINGS = {
    "kill_base": [9, 14],
    "stand_base": [10, 15],
    "capacity": [5, 6],
    "chariot_capacity": [1, 3],
    "dice": ["2d6", "2d10"],
    "panic_by": ["anyone"],
    "panic_rolls": [[10, 11]],
    "survive_from": [9, 15],
    "elephant_gp": [2],
    "speeds": [[2, 3, 4]],
}
GOALS = ["foreign_losses", "-own_losses", "foreign_losses - own_losses", "animal_dies", "panic"]
#: Far above what a field needs, so that a side which merges fewer positions still gives its odds.
MOST_POSITIONS = 500_000


@cache
def load(chart):
    return trampel.load(chart, lang="en")


def transcript(seed):
    rng = random.Random(seed)
    chart = list(MOVERS)[seed % len(MOVERS)]
    settings = _settings(rng)
    state = _field(rng, chart, settings)
    goal = {"best": rng.choice(GOALS), "player": rng.choice([None, "rot", rng.choice(PLAYERS)])}
    flow = load(chart)
    requests, run = _play(flow, state, settings, rng)
    answers = run.get("answers", [])
    found = {"chart": chart, "state": state, "settings": settings, "requests": requests, "run": run}
    found["odds"] = _odds(flow, state, settings, {})
    if seed % 3 == 0:
        found["best"] = _odds(flow, state, settings, goal)
    if seed % 5 == 0 and answers:
        found["odds_midway"] = _odds(flow, state, settings, {"answers": answers[: len(answers) // 2 + 1]})
    return found


def _settings(rng):
    names = rng.sample(list(OTHER_SETTINGS), rng.choice([0, 0, 0, 1, 3]))
    settings = {name: rng.choice(OTHER_SETTINGS[name]) for name in names}
    if rng.random() < 0.15:
        settings["combat"] = "ask"
    return settings


def _field(rng, chart, settings):
    """Most random fields end before anything is asked, so most of those are drawn again."""
    while True:
        state = legal_field(rng, chart)
        if rng.random() < 0.05 or _asks_something(load(chart), state, settings):
            return state


def _asks_something(flow, state, settings):
    try:
        return flow.start(state, settings).request is not None
    except trampel.TrampelError:
        return False


def _play(flow, state, settings, rng):
    """Each request, and the run's JSON or its error's."""
    requests = []
    try:
        run = flow.start(state, settings)
        while run.request:
            requests.append(run.request.as_dict())
            run.answer(_answer(requests[-1], rng))
    except trampel.TrampelError as error:
        return requests, error.as_dict()
    return requests, run.as_dict()


def _answer(request, rng):
    if request["options"]:
        return rng.choice(request["options"])
    # Every face is as likely as any other, and so is every total: rare results get their turn too.
    if request["single_dice"]:
        sides = request["max"] // request["min"]
        return "+".join(str(rng.randint(1, sides)) for _ in range(request["min"]))
    return rng.randint(request["min"], request["max"])


def _odds(flow, state, settings, options):
    try:
        return flow.odds(state, settings, max_states=MOST_POSITIONS, **options).as_dict()
    except trampel.TrampelError as error:
        return error.as_dict()


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        print(json.dumps(transcript(seed)), flush=True)
