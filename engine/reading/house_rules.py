"""Merges a house rule into what it inherits. What it does not name or `drop` stays."""

from __future__ import annotations

from collections.abc import Collection

from ..errors import FindingLog
from ..messages import Message
from ..name_log import note_lookup
from ..spelling import closest, did_you_mean, fold, suggestion
from .dropping import without_dropped
from .kinds import NODE_KINDS, TYPES_OF_KEY
from .schema.repair import check_schema
from .short_vars import VAR_SECTIONS, var_in_long_form
from .tree import Map, Scalar, Seq, Tree, copied, is_broken, is_empty

#: All files of a load share these sections, so they are merged only once all files are known.
SHARED_SECTIONS = (
    *("state", "settings", "dice", "tables", "modifiers", "terms", "rulings"),
    *("outcomes", "checks", "afterwards", "measures", "ensure", "bounds"),
)
_OWN_SECTIONS = ("nodes", "vars", "args", "results", "replace", "accept")
#: The entries of the first mappings are declarations. Those of the second can hold such a mapping.
_DECLARATIONS = ("state", "settings", "vars", "args", "results", "fields", "attributes")
_NESTING = (*_DECLARATIONS, "of", "dice", "tables", "modifiers", "values")
#: A state or settings file may name the entries of these mappings by label or alias.
_SPELT_FREELY = ("state", "settings", "fields", "values")
#: Authors choose the keys in the entries of these mappings, so `drop` is no keyword there.
_FREELY_KEYED = ("values", "bounds")
#: The entries of these sections have a short form, which stands for this key.
_SHORT_FORMS = {"terms": "is", "measures": "is", "of": "type"}


def apply_house_rule(parent: Map, house_rule: Map, log: FindingLog) -> Map:
    """Returns the file as the house rule leaves it, without the shared sections. It changes no tree."""
    paths = [path for path in house_rule.scalars("drop") if section_of(path) not in SHARED_SECTIONS]
    inherited = without_dropped(parent, paths, log)
    merged = _overlaid(inherited, house_rule)
    for section in _OWN_SECTIONS:
        if isinstance(given := house_rule.get(section), Map):
            merged[section] = merged_entries(section, inherited.map(section), given, log)
    return merged.without((*SHARED_SECTIONS, "drop"))


def section_of(path: str) -> str:
    """Returns the section that a path under a file's `drop` leads into."""
    return path.partition(".")[0].strip()


def merged_entries(section: str, inherited: Map, given: Map, log: FindingLog) -> Map:
    """Merges the entries of one section, or the fields or values of one declaration."""
    accepted = Map(given.span)
    for name, entry in given.items():
        note_lookup(name, inherited)
        if name not in inherited and _is_a_typo(section, name, entry, inherited, log):
            continue
        accepted[name] = _merged_entry(section, inherited.get(name), entry, log)
    merged = _overlaid(inherited, accepted)
    if section == "values":
        _check_labels(accepted, inherited, merged, log)
    return merged


def _is_a_typo(section: str, name: Scalar, entry: Tree, inherited: Map, log: FindingLog) -> bool:
    """Returns whether a new entry must have been meant to change an inherited one, and reports that."""
    meant = _owner_of(name, inherited) if section in _SPELT_FREELY else None
    if meant is not None:
        log.add(
            "duplicate-name", name.span, Message("name-is-a-label", name=name, advice=did_you_mean(meant))
        )
        return True
    if isinstance(entry, Map) and _is_incomplete(section, name, entry, inherited):
        advice = suggestion(name, inherited)
        message = Message("nothing-to-change", name=name, section=section, suggestion=advice)
        log.add("unknown-name", name.span, message)
        return True
    return False


def _is_incomplete(section: str, name: str, entry: Map, inherited: Map) -> bool:
    """Returns whether an entry lacks what a new one would have."""
    if section == "rows":
        return "add" not in entry or ("label" not in entry and closest(name, inherited) is not None)
    if section == "modifiers":
        return "rows" not in entry or ("title" not in entry and closest(name, inherited) is not None)
    if section in VAR_SECTIONS and "default" in entry:
        return "type" not in entry and closest(name, inherited) is not None
    return section in _DECLARATIONS and "type" not in entry


def _check_labels(given: Map, inherited: Map, merged: Map, log: FindingLog) -> None:
    """Reports each label or alias that a house rule brings in and another enum value has too."""
    for name, entry in given.items():
        known = set(map(fold, _labels_of(inherited.get(name))))
        others = merged.without([name])
        for word in _labels_of(entry):
            if fold(word) not in known and (other := _owner_of(word, others)) is not None:
                log.add("duplicate-name", word.span, Message("label-is-taken", word=word, other=other))


def _owner_of(word: str, entries: Map) -> str | None:
    """Returns the name of the entry that has this word for a label or an alias, or None."""
    return next((name for name, entry in entries.items() if fold(word) in map(fold, _labels_of(entry))), None)


def _labels_of(entry: Tree | None) -> list[Scalar]:
    """Returns an entry's label in each language, and its aliases."""
    if not isinstance(entry, Map):
        return []
    words = [entry.get("label"), *entry.map("label").values(), *entry.scalars("aliases")]
    return [word for word in words if isinstance(word, Scalar) and word]


def _merged_entry(section: str, old: Tree | None, new: Tree, log: FindingLog) -> Tree:
    if section == "values" and old is not None and is_empty(new):
        return old
    given = _in_long_form(section, new)
    if not isinstance(given, Map):
        return given
    inherited = None if old is None else _in_long_form(section, old)
    if not isinstance(inherited, Map):
        inherited = Map(given.span)
    if section not in _FREELY_KEYED:
        inherited = without_dropped(inherited, given.scalars("drop"), log)
        given = given.without(["drop"])
    inherited = inherited.without(_superseded(section, inherited, given))
    merged = _overlaid(inherited, given)
    if section in _NESTING:
        for key in given.keys() & inherited.keys():
            merged[key] = _merged_part(section, key, inherited[key], given[key], log)
    if section == "nodes" and inherited:
        # Each half of a box can be right on its own, and still have keys that the other's kind forbids.
        merged = copied(merged)
        check_schema(merged, "node", log)
    return merged


def _merged_part(section: str, key: str, old: Tree, new: Tree, log: FindingLog) -> Tree:
    """Merges one key of a declaration that both sides give."""
    match key, old, new:
        case "aliases", Seq(), Seq():
            return Seq(new.span, [*old, *(item for item in new if item not in old)])
        case "ruling", Map(), Map():
            return _overlaid(old, new)
        case _ if section == "values":
            return new
        case "of", _, _:
            return _merged_entry(key, old, new, log)
        case "fields" | "attributes" | "rows", Map(), Map():
            return merged_entries(key, old, new, log)
        case "values", Map() | Seq(), Map() | Seq():
            _check_adds_a_value(old, new, log)
            return _in_restated_order(merged_entries(key, _by_name(old), _by_name(new), log), _by_name(new))
    return new


def _in_restated_order(merged: Map, given: Map) -> Map:
    """Puts an enum's values in the house rule's order, if that names them all."""
    if merged.keys() != given.keys():
        return merged
    return Map(merged.span, {name: merged[name] for name in given})


def _check_adds_a_value(old: Map | Seq, new: Map | Seq, log: FindingLog) -> None:
    """Warns of a list of fewer values, which only looks as if it took the others away."""
    left_out = [name for name in _by_name(old) if name not in new]
    if isinstance(new, Seq) and left_out and all(name in old for name in _by_name(new)):
        log.add("unused", new.span, Message("values-change-nothing", name=left_out[0]))


def _superseded(section: str, inherited: Map, given: Map) -> Collection[str]:
    """Returns the inherited keys that must go, as the given ones say the same thing another way."""
    match section:
        case "nodes" if _becomes_another_kind(inherited, given):
            return inherited.keys()
        case "nodes" if "answers" in given:
            return ("if", "yes", "no")
        case "nodes" if "yes" in given and "no" in given:
            return ("value", "answers", "otherwise")
        case "tables" if "grid" in given or "file" in given:
            return ("grid", "file")
        case "terms" if "is" in given:
            return ("explain", "means")
    keys = []
    if section in (*_DECLARATIONS, "of") and (type := given.word("type")):
        keys += [key for key, types in TYPES_OF_KEY.items() if type not in types]
    if section == "settings" and "ruling" in given:
        keys += ["status", "reason"]
    if section == "settings" and "status" in given:
        keys += ["ruling"]
    return keys


def _becomes_another_kind(old: Map, new: Map) -> bool:
    if "cases" in old and "question" in new:
        # With no arrows of its own, that question is the heading of the cases.
        return not new.keys().isdisjoint({"yes", "no", "answers"})
    if "cases" in new and old.keys().isdisjoint({"action", "end", "yes", "no", "answers"}):
        # The old box had cases too, even if `drop` has taken them away.
        return False
    return any(kind in new and kind not in old for kind in NODE_KINDS)


def _in_long_form(section: str, entry: Tree) -> Tree:
    """Expands `name: expression` to `name: {is: expression}`, and `of: int` to `of: {type: int}`."""
    if section in VAR_SECTIONS:
        return var_in_long_form(entry)
    if isinstance(entry, Map) or is_broken(entry) or section not in _SHORT_FORMS:
        return entry
    return Map.single(_SHORT_FORMS[section], entry)


def _by_name(values: Map | Seq) -> Map:
    """Returns an enum's values as a mapping, also where they are written as a list."""
    if isinstance(values, Map):
        return values
    return Map(values.span, {name: Map(name.span) for name in values if not is_broken(name)})


def _overlaid(old: Map, new: Map) -> Map:
    """Returns the old entries in their order, updated by the new ones and with their places."""
    keys = {key: key for key in new}
    merged = Map(new.span, {keys.get(key, key): value for key, value in old.items()})
    merged.update(new)
    return merged
