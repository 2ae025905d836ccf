"""Small seeded edits of a generated flow, for `diff` to find or to dismiss."""

import json
import re
from dataclasses import dataclass, field

from random_flows import MAIN, TWINS, box_scope

#: A digit that stands alone in an expression, and so is not part of a name, of an id or of dice.
_DIGIT = re.compile(r"(?<![\w-])\d(?![\w'])")


@dataclass
class Edit:
    files: dict
    kind: str = ""
    settings: dict | None = None
    #: The values and keys of a state that have an alias which the edit moves, each with that alias.
    value_aliases: dict = field(default_factory=dict)
    key_aliases: dict = field(default_factory=dict)

    @property
    def state(self):
        return self.files[MAIN]["state"]

    @property
    def figure(self):
        return self.state["figures"]["fields"]


def random_edit(sample, rng):
    edit = Edit(json.loads(json.dumps(sample.files)))
    weights = {
        _condition: 3,
        _number: 4,
        _default: 2,
        _enum_alias: 1,
        _field_alias: 1,
        _attribute: 1,
        _setting: 1,
        _rewording: 1,
    }
    if "tables" in sample.features:
        weights[_cell] = 6
    if "dice" in sample.features:
        weights[_face] = 3
    if len(sample.files) > 1:
        weights[_sub_flow] = 12
    change = rng.choices(list(weights), list(weights.values()))[0]
    edit.kind = change(edit, box_scope(rng, sample.features))
    return edit


def _places(data):
    """Each mapping with each of its keys that holds a text."""
    if isinstance(data, list):
        for item in data:
            yield from _places(item)
    elif isinstance(data, dict):
        for key, value in data.items():
            if isinstance(value, str):
                yield data, key
            yield from _places(value)


def _replace_condition(nodes, scope):
    holder = scope.rng.choice([holder for holder, key in _places(nodes) if key == "if"])
    holder["if"] = scope.condition()


def _condition(edit, scope):
    _replace_condition(edit.files[MAIN]["nodes"], scope)
    return "condition"


def _number(edit, scope):
    logic = [edit.files[MAIN].get(section) for section in ("nodes", "terms", "checks")]
    places = [(holder, key) for holder, key in _places(logic) if _DIGIT.search(holder[key])]
    if not places:
        return _condition(edit, scope)
    holder, key = scope.rng.choice(places)
    text = holder[key]
    digit = scope.rng.choice(list(_DIGIT.finditer(text)))
    holder[key] = f"{text[: digit.start()]}{int(digit[0]) % 2 + 1}{text[digit.end() :]}"
    return "number"


def _default(edit, scope):
    declarations = [edit.state["score"], edit.figure["wounds"], edit.files[MAIN]["vars"]["kept"]]
    scope.rng.choice(declarations)["default"] += 1
    return "default"


def _sub_flow(edit, scope):
    name = scope.rng.choice([name for name in edit.files if name != MAIN])
    _replace_condition(edit.files[name]["nodes"], scope)
    return "twin sub-flow" if name in TWINS else "sub-flow"


def _enum_alias(edit, scope):
    members = scope.rng.choice([edit.state["mood"], edit.figure["kind"]])["values"]
    old_owner, new_owner = members
    members[new_owner]["aliases"] = members[old_owner].pop("aliases")
    edit.value_aliases = {old_owner: members[new_owner]["aliases"][0]}
    return "enum alias"


def _field_alias(edit, _scope):
    edit.figure["shy"]["aliases"] = edit.figure["awake"].pop("aliases")
    edit.key_aliases = {"awake": edit.figure["shy"]["aliases"][0]}
    return "field alias"


def _attribute(edit, scope):
    if scope.rng.random() < 0.5:
        edit.figure["kind"]["values"]["ox"]["power"] += 1
    else:
        edit.state["mood"]["values"]["calm"]["pace"] += 1
    return "attribute"


def _cell(edit, scope):
    table = edit.files[MAIN]["tables"]["luck"]
    table["grid"] = table["grid"].replace(*scope.rng.choice([("| 2", "| 0"), ("| 0", "| 1")]))
    return "cell"


def _face(edit, scope):
    faces = scope.rng.choice(list(edit.files[MAIN]["dice"].values()))["faces"]
    faces.append(faces[-1])
    return "face"


def _setting(edit, scope):
    if scope.rng.random() < 0.5:
        edit.settings = {"bonus": 2}
    else:
        edit.files[MAIN]["settings"]["bonus"]["default"] = 0
    return "setting"


def _rewording(edit, scope):
    nodes = [chart["nodes"] for chart in edit.files.values()]
    texts = [(holder, key) for holder, key in _places(nodes) if key in ("question", "action", "end")]
    holder, key = scope.rng.choice(texts)
    holder[key] = "In other words"
    return "rewording"
