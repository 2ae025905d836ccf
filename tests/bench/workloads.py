"""The child process of the `release` benchmark. For each name on its input it works and prints the result."""

import random
import sys
from functools import partial
from pathlib import Path

import yaml
from scaling import chain, rule_on, validate_and_run
from six_questions import FLOW, random_state

import trampel

BOARD_WALK = Path(__file__).with_name("problems") / "board-walk.yaml"
FIELD = Path(__file__).parents[2] / "flows/armageddon/states/elefant-gegen-krieger.yaml"


def outcomes(flow, states):
    return "".join(flow.start(state).outcome for state in states)


def odds(flow, state):
    return sorted(flow.odds(state).outcomes.items())


def played(flow, state):
    """Twenty rulings, each with its text. Only the outcomes are compared, as the wording has changed."""
    results = []
    for game in range(20):
        run = flow.start(state)
        rng = random.Random(game)
        while request := run.request:
            run.answer(rng.choice(request.options) if request.options else sum(rng.choices(range(1, 7), k=3)))
        assert run.text()
        results.append((run.outcome, len(run.answers)))
    return results


def explore(flow):
    exploration = flow.explore(bounds="small")
    return exploration.states, len(exploration.holes), len(exploration.never_taken)


def workloads(folder):
    """Each takes some milliseconds at least, so that the pipe between the processes does not count."""
    rng = random.Random(1)
    states = [random_state(rng) for _ in range(1000)]
    elephant = trampel.load("elefant-trampeln")
    field = yaml.safe_load(FIELD.read_bytes())
    return {
        "six questions": partial(outcomes, trampel.load(FLOW), states),
        "Risk odds": partial(odds, trampel.load("risk"), {"attackers": 10, "defenders": 10}),
        "2,000 nodes": partial(validate_and_run, chain(folder, 2000)),
        "1,000 records": partial(rule_on, elephant, 1000),
        "elephant, explore within small bounds": partial(explore, elephant),
        "elephant, odds": partial(odds, elephant, "elefant-gegen-krieger"),
        "a played ruling with its text": partial(played, elephant, field),
        "board walk, 40 by 40": partial(odds, trampel.load(BOARD_WALK), {}),
    }


if __name__ == "__main__":
    by_name = workloads(Path(sys.argv[1]))
    print(*by_name, sep="\t", flush=True)
    for line in sys.stdin:
        print(by_name[line.strip()](), flush=True)
