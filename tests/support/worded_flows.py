"""Generated flows with every optional key filled in, so that there is something to edit under each.

All wording stands in «guillemets» and every value that a text shows in [brackets], so that a reader of plain
runs can tell the two apart. No two texts are the same.
"""

import json
import random
from itertools import count

from random_flows import LUCK, MAIN, TWINS, random_sample

GAMES = ["game.json", "other-game.json"]
SHEETS = ["tolls.csv", "other-tolls.csv"]
_NUMBERS = ["kept", "score", "bonus", "len(figures)"]


def worded_sample(seed):
    """Returns the files of a flow, and the states within its bounds."""
    sample = random_sample(seed)
    text = json.dumps(sample.files).replace(TWINS[1], "right/other.json")
    files = json.loads(text)
    writer = _Writer(random.Random(seed))
    for chart in files.values():
        writer.chart(chart)
    writer.game(files[MAIN])
    for name, fee in zip(GAMES, (1, 2), strict=True):
        fee = {"type": "int", "default": fee, "status": "printed"}
        files[name] = {"format": 1, "title": writer.words(), "version": "1", "settings": {"fee": fee}}
    files |= {SHEETS[0]: LUCK.replace("|", ",").strip(), SHEETS[1]: "Number,calm,wild\n0-2,0,2"}
    return files, sample.bounded_states


class _Writer:
    def __init__(self, rng):
        self._rng = rng
        self._numbers = count()

    def words(self, *shown):
        return f"«Text {next(self._numbers)}»" + "".join(f" [{{{name}}}]" for name in shown)

    def _with_a_value(self, names=_NUMBERS):
        return self.words(*self._rng.sample(names, self._rng.choice([0, 1])))

    def _sometimes(self, holder, **keys):
        holder.update({key: value for key, value in keys.items() if self._rng.random() < 0.4})

    def chart(self, chart):
        nodes = chart["nodes"]
        for node in nodes.values():
            self._node(node)
        # An action with words and no steps, on one of the arrows.
        arrows = [(node, key) for node in nodes.values() for key in ("yes", "no", "next") if key in node]
        # An action's `next` cannot take over an `only_if`.
        arrows = [(node, key) for node, key in arrows if "only_if" not in node[key]]
        if arrows:
            node, key = self._rng.choice(arrows)
            nodes["aside"] = {"action": self._with_a_value(["fee"]), "next": node[key]}
            node[key] = {"to": "aside", "label": self.words(), "ruling": "guess", "connector": False}
        chart["title"] = self.words()

    def _node(self, node):
        self._sometimes(node, number=str(next(self._numbers)), ruling="guess", quiet=True, turn_over=True)
        if "question" in node:
            node["question"] = self.words()
        if "action" in node:
            node["action"] = self._with_a_value()
            self._sometimes(node, note=self.words())
        if "end" in node:
            node["end"] = self._with_a_value()
            self._sometimes(node, outcome="won" if "except" in node else "drawn")
        for ending in node.get("except", ()):
            self._sometimes(ending, end=self._with_a_value(), ruling="guess")
        for case in node.get("cases", ()):
            case["question"] = self.words()
            self._sometimes(case, number=str(next(self._numbers)), ruling="guess")
        for answer in node.get("answers", {}).values():
            if "label" in answer:
                answer["label"] = self.words()
        if "if" in node:
            self._sometimes(node, explain=self._with_a_value())
        if "ask_if" in node:
            node["ask"] = "us"
        if "by" in node:
            self._sometimes(node, prompt=self._with_a_value())
        self._steps(node.get("do", ()))

    def _steps(self, steps):
        for step in steps:
            self._sometimes(step, ruling="guess")
            if step.keys() & {"roll", "pick", "draw", "chosen_by", "by_lot"}:
                self._sometimes(step, prompt=self._with_a_value())
            if "roll" in step:
                self._sometimes(step, **{"by": "us", "for": self._rng.choice(_NUMBERS)})
            for priority in step.get("prefer", ()):
                priority["label"] = self.words()
            self._steps(step.get("do", ()))

    def game(self, main):
        state = main["state"]
        state["purse"] = {"type": "int", "default": 1, "min": 0, "max": 4}
        main["bounds"]["tiny"]["purse"] = {"min": 1, "max": 1}
        state["us"]["suggest"] = ["ann", "cy"]
        state["mood"]["label"] = self.words()
        state["figures"]["fields"]["rides"]["when_lost"] = self.words()
        main["game"] = GAMES[0]
        main["version"] = "1"
        main["accept"] = {"unused": self.words()}
        main["summary"] = [self.words("score")]
        main["rulings"] = {
            "guess": {"status": "assumed", "reason": self.words()},
            "reading": {"status": "inferred", "reason": self.words()},
        }
        main["settings"]["bonus"] |= {"label": self.words(), "prominent": True}
        main["outcomes"]["odd"]["label"] = self.words()
        spent = self._rng.choice(
            ["purse - 1", "purse + score", "purse + fee", "purse - len(removed(figures))"]
        )
        main["afterwards"] = {
            "rest": {
                "label": self._with_a_value(["score"]),
                "if": "outcome != 'odd'",
                "do": [{"set": {"purse": spent}}],
            }
        }
        main.setdefault("measures", {})["left"] = {"is": "len(figures)", "label": self.words()}
        alive = {"for_each": "figures", "as": "it", "require": "it.wounds < 2", "message": self.words()}
        main.setdefault("checks", {})["alive"] = alive
        if "terms" in main:
            body = main["terms"]["strong(it)"]
            main["terms"]["strong(it)"] = {"is": body, "explain": self.words(), "means": self.words()}
        for modifiers in main.get("modifiers", {}).values():
            modifiers["title"] = self.words()
            for row in modifiers["rows"].values():
                self._sometimes(row, label=self.words(), ruling="guess")
        if "tables" in main:
            main["tables"]["luck"] = {"title": self.words(), "file": SHEETS[0], "of": {"type": "int"}}
