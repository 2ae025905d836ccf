"""The flow of six questions, and random states for it."""

from pathlib import Path

FLOW = Path(__file__).with_name("six-questions.yaml")
KINDS = ["warrior", "horse", "elephant", "ram", "tower"]


def random_state(rng):
    figures = [
        {
            "kind": rng.choices(KINDS, [12, 6, 3, 3, 1])[0],
            "owner": rng.choices(["rot", "blau"], [5, 1])[0],
            "size": rng.choice([1, 1, 1, 1, 2]),
            "paralysed": rng.random() < 0.05,
        }
        for _ in range(8)
    ]
    return {"player": "rot", "speed": rng.choice([2, 3, 3, 4, 4]), "figures": figures}
