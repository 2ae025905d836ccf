"""Tells by plain runs alone whether two flows have players do different things.

It uses only what `Flow.start` and `Run` show to any program. It relies on the texts of `worded_flows`.
"""

import re
from collections import Counter
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import trampel

_WORDING = re.compile(r"«[^»]*»")
_SHOWN = re.compile(r"» \[([^\]{]*)\]")


class Side(NamedTuple):
    flow: trampel.Flow
    #: The data of its main file.
    data: dict


class Parting(NamedTuple):
    what: str
    #: The new side's run at that point, if it can show a mark by then.
    run: trampel.Run | None


class TooManyRuns(Exception):
    pass


class PlainComparison:
    def __init__(self, old, new):
        self._sides = (old, new)
        self._answers_left = 0

    def on_all_answers(self, state, most_answers):
        """Returns a parting or None. Raises `TooManyRuns` if it cannot try everything."""
        self._answers_left = most_answers
        runs = self._started(state)
        return self._parting(runs) or self._search(runs)

    def on_these_answers(self, state, answers):
        runs = self._started(state)
        for answer in answers:
            if parting := self._parting(runs):
                return parting
            runs = list(map(_answered, runs, self._pair_for(answer, runs)))
        return self._parting(runs)

    def _started(self, state):
        return [_attempt(side.flow.start, _own_part(state, side, other)) for side, other in self._both_ways()]

    def _both_ways(self):
        return self._sides, self._sides[::-1]

    def _search(self, runs):
        if isinstance(runs[0], str) or not runs[0].request:
            return None
        for answer in _all_answers(runs[0].request, self._sides[0]):
            self._answers_left -= 1
            if self._answers_left < 0:
                raise TooManyRuns
            after = list(map(_answered, runs, self._pair_for(answer, runs)))
            if after != ["bad-answer"] * 2 and (parting := self._parting(after) or self._search(after)):
                return parting
            for run in after:
                if not isinstance(run, str):
                    run.undo()
        return None

    def _pair_for(self, answer, runs):
        old, new = (run.request for run in runs)
        return answer, answer if old.kind == "roll" else _partners(old, new)[answer]

    def _parting(self, runs):
        old, new = runs
        if isinstance(old, str) or isinstance(new, str):
            what = "an error" if old != new else None
        else:
            what = self._difference(old, new)
        # Twins are offered only if a later step tells them apart, and that step bears the mark.
        has_no_mark_yet = isinstance(new, str) or any(map(_offers_twins, runs))
        return what and Parting(what, None if has_no_mark_yet else new)

    def _difference(self, old, new):
        old_boxes, new_boxes = (
            [step for step in run.steps if step.kind in ("action", "end")] for run in (old, new)
        )
        if len(old_boxes) != len(new_boxes) or not all(map(_is_the_same_box, old_boxes, new_boxes)):
            return "the boxes"
        if old.request or new.request:
            return None if old.request and new.request and self._ask_the_same(old, new) else "the request"
        if _state_of(old, *self._sides) != _state_of(new, *self._sides[::-1]):
            return "the state"
        return None if _go_on_alike(old, new) else "what comes afterwards"

    def _ask_the_same(self, old_run, new_run):
        old = old_run.request
        new = new_run.request
        if (old.kind, old.player) != (new.kind, new.player) or not _show_the_same(old.text, new.text):
            return False
        if old.kind == "roll":
            return _roll_of(old, self._sides[0]) == _roll_of(new, self._sides[1])
        if old.kind == "draw":
            return _chances_of(old) == _chances_of(new)
        return _partners(old, new) is not None and _is_the_same_question(old_run, new_run)


def _attempt(action, *arguments):
    """Returns the run, or the id of the error. All refusals of a state are one."""
    try:
        return action(*arguments)
    except trampel.InputError:
        return "refused"
    except trampel.LimitError:
        raise TooManyRuns from None
    except trampel.TrampelError as error:
        return error.id


def _offers_twins(run):
    request = None if isinstance(run, str) else run.request
    labels = request.labels if request else []
    return len(labels) > 1 and len(set(map(_without_number, labels))) == 1


def _answered(run, answer):
    return _attempt(run.answer, answer) or run


def _fields_of(side, name):
    fields = side.data["state"].get(name, {}).get("fields", {})
    return _fields_of(side, fields) if isinstance(fields, str) else fields


def _own_part(state, side, other):
    """Leaves out what only the other side declares."""
    own = {}
    for name, value in state.items():
        foreign = _fields_of(other, name).keys() - _fields_of(side, name).keys()
        if foreign and value:
            value = [{key: inner for key, inner in record.items() if key not in foreign} for record in value]
        if name in side.data["state"] or name not in other.data["state"]:
            own[name] = value
    return own


def _state_of(run, side, other):
    """No edit makes a step set what the other side lacks, so such values are left out."""
    lacking = side.data["state"].keys() - other.data["state"].keys()
    state = _own_part(run.state, other, side)
    return {name: value for name, value in state.items() if name not in lacking and value is not None}


def _show_the_same(old, new, *, exactly=False):
    shown = [_SHOWN.findall(text) for text in (old, new)]
    return shown[0] == shown[1] or (not exactly and not all(shown))


def _place_of(step):
    return step.flow.removeprefix("club-"), step.node


def _is_the_same_box(old, new):
    if old.kind != new.kind or not _show_the_same(old.text, new.text, exactly=old.kind == "end"):
        return False
    is_only_renamed = (old.answer, new.answer) == (old.node, new.node)
    is_the_same = _place_of(old) == _place_of(new) or _WORDING.findall(old.text) == _WORDING.findall(new.text)
    return is_the_same and (old.answer == new.answer or is_only_renamed)


def _is_the_same_question(old, new):
    """Which box has asked shows once it is answered."""
    places = []
    for run in (old, new):
        known = len(run.steps)
        try:
            run.answer(run.request.options[0])
        except trampel.TrampelError as error:
            asked = error.steps[known]
        else:
            asked = run.steps[known].as_dict()
            run.undo()
        is_a_pick = asked["kind"] == "pick"
        places.append(None if is_a_pick else (asked["flow"].removeprefix("club-"), asked["node"]))
    return places[0] == places[1]


def _partners(old, new):
    """Maps each old option to the new one with its own words, or else with its id. None if one has none."""
    new_words = {label: option for option, label in zip(new.options, new.labels, strict=True) if "«" in label}
    is_named = old.kind != "question"
    partners = {
        option: new_words.get(label, option) if is_named else option
        for option, label in zip(old.options, old.labels, strict=True)
    }
    return partners if sorted(partners.values()) == sorted(new.options) else None


def _chances_of(request):
    """Twins may be offered singly or as one, so their chances are added up."""
    labels = dict(zip(request.options, request.labels, strict=True))
    tickets = Counter()
    for offer in request.offers:
        number = re.search(r"\((\d+)×\)$", offer.label)
        tickets[_without_number(labels[offer.answer])] += int(number[1]) if number else 1
    return sorted(request.options), sorted(number / tickets.total() for number in tickets.values())


def _without_number(label):
    return re.sub(r"^(ox|yak) \d+", r"\1", label)


def _own_faces(request, side):
    dice = side.data.get("dice", {})
    return [sorted(die["faces"]) for name, die in dice.items() if name in request.roll.dice]


def _roll_of(request, side):
    """Players are told all about a roll in its request, but they do not add its bonus."""
    clauses = request.text.rpartition(" – ")[2].split("; ")
    scores = []
    if request.roll.takes == "scores":
        # What the scores are called, and their order, change nothing that players do.
        scores = sorted(map(_words_in, re.findall(r"\((.*?)\)", clauses.pop())))
    words = " ".join(clause for clause in clauses if "counted in" not in clause)
    return _words_in(words), scores, request.roll.takes, _own_faces(request, side)


def _words_in(text):
    return sorted(re.findall(r"-?\w+", text))


def _all_answers(request, side):
    roll = request.roll
    if roll is None:
        return request.options
    if roll.choices:
        return [choice.answer for choice in roll.choices]
    if not (roll.needs_each_die or roll.scores) or "!" in roll.dice or not roll.single_faces:
        raise TooManyRuns
    faces = [face.answer for face in roll.single_faces]
    number = len(re.split(r"[+ ,]+", roll.example.strip("[]")))
    has_one_sort = len(re.findall("d|×", roll.dice)) == 1
    ways = combinations_with_replacement(faces, number) if has_one_sort else product(faces, repeat=number)
    return ["+".join(way) for way in ways]


def _afterwards(run):
    """Returns the label and the purse under "Afterwards", or that the steps fail."""
    lines = run.text().partition("\nAfterwards:\n")[2].partition("\nThis rests on")[0].splitlines()
    if any("the rules for going on fail" in line for line in lines):
        return "", "fails"
    label = lines[0] if lines and lines[0].lstrip().startswith("«") and ": " not in lines[0] else ""
    return label, [line for line in lines if "purse: " in line]


def _go_on_alike(old, new):
    (old_label, old_purse), (new_label, new_purse) = map(_afterwards, (old, new))
    return (
        bool(old_label) == bool(new_label) and _show_the_same(old_label, new_label) and old_purse == new_purse
    )
