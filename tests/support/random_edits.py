"""Changes one thing in a generated flow, at any key of the schema, directly or as a house rule."""

import json
import re
from copy import deepcopy
from pathlib import PurePosixPath
from typing import NamedTuple

from helpers import ROOT
from random_flows import MAIN
from worded_flows import GAMES, SHEETS

#: A digit that stands alone in an expression, or that counts dice or their sides.
_DIGIT = re.compile(r"(?<![A-Za-ce-z_-])\d(?![\d'»])")
_GONE = object()
#: Words that can stand in for each other.
_ALTERNATIVES = [
    ("us", "them"),
    ("guess", "reading"),
    ("assumed", "inferred", "printed"),
    ("won", "lost", "aside", "box0", "box1"),
    ("figures", "reserve"),
    ("int", "bool", "text"),
    ("calm", "wild"),
    ("kept", "score", "bonus", "counted"),
    ("held", "other"),
    ("kh1", "kl1", "kh2"),
    tuple(GAMES),
    tuple(SHEETS),
]


def _keys_in(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        schema = list(schema.values())
    for inner in schema if isinstance(schema, list) else ():
        yield from _keys_in(inner)


_SCHEMA = json.loads((ROOT / "schemas/flow.schema.json").read_text(encoding="utf-8"))
#: A house rule is itself written with these, and there is only one format.
KEYS = frozenset(_keys_in(_SCHEMA)) - {"extends", "drop", "replace", "format"}


class Edit(NamedTuple):
    #: The key of the schema that is edited.
    key: str
    #: The file, and the keys and list places that lead to the edited value.
    path: tuple
    files: dict


def _places(data, path=()):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*path, key), value
            yield from _places(value, (*path, key))


def _at(data, path):
    for key in path:
        data = data[key]
    return data


def random_edit(files, donor, rng):
    """Each key is as likely as any other. New values may come from the same key of the `donor`."""
    places = {path: value for path, value in _places(files) if path[0] != GAMES[1]}
    key = rng.choice(sorted({path[-1] for path in places} & KEYS))
    path = rng.choice([path for path in places if path[-1] == key])
    spare = [value for other, value in [*_places(donor), *places.items()] if other[-1] == key]
    edited = deepcopy(files)
    holder = _at(edited, path[:-1])
    way = rng.choice(["delete", "borrow", "borrow", "vary", "vary", "vary"])
    if way == "delete":
        del holder[key]
    elif key in ("yes", "no") and way == "vary":
        holder["yes"], holder["no"] = holder["no"], holder["yes"]
    else:
        holder[key] = deepcopy(rng.choice(spare)) if way == "borrow" else _varied(holder[key], rng)
    return Edit(key, path, edited)


def _varied(value, rng):
    match value:
        case bool():
            return not value
        case int():
            return value + rng.choice([-1, 1])
        case str():
            return _varied_text(value, rng)
        case list() | dict() if value:
            return _varied_collection(value, rng)
    return value


def _varied_text(text, rng):
    options = [text.replace("«", "«Reworded ")] if "«" in text else []
    for digit in _DIGIT.finditer(text):
        options.append(
            f"{text[: digit.start()]}{int(digit[0]) % 2 + 1 + (digit[0] == '2') * 2}{text[digit.end() :]}"
        )
    for words in _ALTERNATIVES:
        for word in words:
            options.append(re.sub(rf"(?<![\w-]){re.escape(word)}\b", rng.choice(words), text, count=1))
    return rng.choice([option for option in options if option != text] or [text])


def _varied_collection(collection, rng):
    entries = list(collection.items() if isinstance(collection, dict) else enumerate(collection))
    place = rng.randrange(len(entries))
    key, value = entries[place]
    match rng.choice(["reverse", "shorten", "lengthen", "inside", "inside"]):
        case "reverse":
            entries.reverse()
        case "shorten":
            del entries[place]
        case "lengthen":
            entries.append((f"{key}_too", deepcopy(value)))
        case _:
            entries[place] = (key, _varied(value, rng))
    return dict(entries) if isinstance(collection, dict) else [value for _, value in entries]


def as_house_rule(files, edit):
    """Returns the unedited files with a house rule that makes the edit, and the name of the flow to start."""
    name = edit.path[0]
    own_name = str(PurePosixPath(name).with_stem(f"club-{PurePosixPath(name).stem}"))
    drops = []
    patch = _patch(files[name], edit.files[name], (), drops)
    house_rule = {"format": 1, "extends": PurePosixPath(name).name, **patch, "drop": drops}
    files = files | {own_name: house_rule}
    if name == MAIN:
        return files, own_name
    link = {"game": own_name} if name in GAMES else {"replace": {name: own_name}}
    return files | {"club-main.json": {"format": 1, "extends": MAIN, **link}}, "club-main.json"


def _patch(old, new, path, drops):
    """Returns what a house rule must state. It adds to `drops` what the house rule must take away."""
    patch = {}
    for key in [key for key in old if key not in new]:
        # A whole section is shared with the game file, whose entries must stay.
        gone = [(key, name) for name in old[key]] if not path and isinstance(old[key], dict) else [(key,)]
        # A term is dropped by its name, without its parameters.
        drops += [re.sub(r"\(.*\)", "", ".".join((*path, *keys))) for keys in gone]
    for key, value in new.items():
        inherited = old.get(key, _GONE)
        if json.dumps(value) == json.dumps(inherited, default=id):
            continue
        if isinstance(value, dict) and isinstance(inherited, dict) and _merges(key, inherited, value, path):
            if inner := _patch(inherited, value, (*path, key), drops):
                patch[key] = inner
            continue
        if inherited is not _GONE and isinstance(inherited, dict | list) and path:
            drops.append(".".join((*path, key)))
        patch[key] = value
    return patch


def _merges(key, old, new, path):
    """A box's answers and arrows are replaced whole, and so must anything be whose order changes."""
    keeps_order = [name for name in old if name in new] == [name for name in new if name in old]
    return not path or (keeps_order and path[0] != "nodes") or (keeps_order and len(path) == 1)
