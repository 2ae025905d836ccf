"""Merges a house rule into what it inherits. What it does not name stays, unless `drop` takes it away."""

from __future__ import annotations

from collections.abc import Collection

from ..errors import FindingLog
from ..messages import Message
from ..spelling import did_you_mean, fold, suggestion
from .dropping import without_dropped
from .kinds import NODE_KINDS, TYPES_OF_KEY
from .schema.repair import check_node
from .tree import Map, Scalar, Seq, Tree, is_broken, is_empty

#: All files of a load share these sections, so they are merged only once all files are known.
SHARED_SECTIONS = (
    *("state", "settings", "dice", "tables", "terms", "rulings"),
    *("outcomes", "checks", "afterwards", "measures", "ensure", "bounds"),
)
_OWN_SECTIONS = ("nodes", "vars", "args", "results", "replace", "accept")
#: The mappings whose entries are declarations, and those whose entries can hold such a mapping.
_DECLARATIONS = ("state", "settings", "vars", "args", "results", "fields", "attributes")
_NESTING = (*_DECLARATIONS, "of", "dice", "tables", "values")
#: The mappings whose entries a state or settings file may name by label or alias.
_SPELT_FREELY = ("state", "settings", "fields", "values")
#: The mappings whose entries have keys that their author chose, so that `drop` is no keyword there.
_FREELY_KEYED = ("values", "bounds")
#: For the entries that have a short form, the key that it stands for.
_SHORT_FORMS = {"terms": "is", "measures": "is", "of": "type"}


def apply_house_rule(parent: Map, house_rule: Map, log: FindingLog) -> Map:
    """The file as the house rule leaves it, without the shared sections. Neither tree is changed."""
    paths = [path for path in house_rule.seq("drop") if section_of(path) not in SHARED_SECTIONS]
    inherited = without_dropped(parent, paths, log)
    merged = _overlaid(inherited, house_rule)
    for section in _OWN_SECTIONS:
        if isinstance(house_rule.get(section), Map):
            merged[section] = merged_entries(section, inherited.map(section), house_rule[section], log)
    return _without(merged, (*SHARED_SECTIONS, "drop"))


def section_of(path: str) -> str:
    """The section that a path under a file's `drop` leads into."""
    return path.partition(".")[0].strip()


def merged_entries(section: str, inherited: Map, given: Map, log: FindingLog) -> Map:
    """The entries of one section, or the fields or values of one declaration."""
    accepted = Map.blank(given.span)
    for name, entry in given.items():
        if name not in inherited and _is_a_typo(section, name, entry, inherited, log):
            continue
        accepted[name] = _merged_entry(section, inherited.get(name), entry, log)
    merged = _overlaid(inherited, accepted)
    if section == "values":
        _check_labels(accepted, inherited, merged, log)
    return merged


def _is_a_typo(section: str, name: Scalar, entry: Tree, inherited: Map, log: FindingLog) -> bool:
    """Whether a new entry can only have been meant to change an inherited one. If so, that is reported."""
    meant = _owner_of(name, inherited) if section in _SPELT_FREELY else None
    if meant is not None:
        log.add(
            "duplicate-name", name.span, Message("name-is-a-label", name=name, advice=did_you_mean(meant))
        )
        return True
    if section in _DECLARATIONS and isinstance(entry, Map) and "type" not in entry:
        advice = suggestion(name, inherited)
        log.add(
            "unknown-name",
            name.span,
            Message("nothing-to-change", name=name, section=section, suggestion=advice),
        )
        return True
    return False


def _check_labels(given: Map, inherited: Map, merged: Map, log: FindingLog) -> None:
    """A label or alias that a house rule brings in must not be another enum value's too."""
    for name, entry in given.items():
        known = set(map(fold, _labels_of(inherited.get(name))))
        others = _without(merged, [name])
        for word in _labels_of(entry):
            if fold(word) not in known and (other := _owner_of(word, others)) is not None:
                log.add("duplicate-name", word.span, Message("label-is-taken", word=word, other=other))


def _owner_of(word: str, entries: Map) -> str | None:
    """The entry that has this word for a label or an alias."""
    return next((name for name, entry in entries.items() if fold(word) in map(fold, _labels_of(entry))), None)


def _labels_of(entry: Tree | None) -> list[Scalar]:
    """An entry's label in each language, and its aliases."""
    if not isinstance(entry, Map):
        return []
    words = [entry.get("label"), *entry.map("label").values(), *entry.seq("aliases")]
    return [word for word in words if isinstance(word, Scalar) and word]


def _merged_entry(section: str, old: Tree | None, new: Tree, log: FindingLog) -> Tree:
    if section == "values" and old is not None and is_empty(new):
        return old
    given = _in_long_form(section, new)
    if not isinstance(given, Map):
        return given
    inherited = None if old is None else _in_long_form(section, old)
    if not isinstance(inherited, Map):
        inherited = Map.blank(given.span)
    if section not in _FREELY_KEYED:
        inherited = without_dropped(inherited, given.seq("drop"), log)
        given = _without(given, ["drop"])
    inherited = _without(inherited, _superseded(section, inherited, given))
    merged = _overlaid(inherited, given)
    if section in _NESTING:
        for key in given.keys() & inherited.keys():
            merged[key] = _merged_part(section, key, inherited[key], given[key], log)
    if section == "nodes" and inherited:
        # Each half of a box can be right on its own, and still have keys that the other's kind forbids.
        check_node(merged, log)
    return merged


def _merged_part(section: str, key: str, old: Tree, new: Tree, log: FindingLog) -> Tree:
    """One key of a declaration that both sides give."""
    match key, old, new:
        case "aliases", Seq(), Seq():
            return _joined(old, new)
        case "ruling", Map(), Map():
            return _overlaid(old, new)
        case _ if section == "values":
            return new
        case "of", _, _:
            return _merged_entry(key, old, new, log)
        case "fields" | "attributes", Map(), Map():
            return merged_entries(key, old, new, log)
        case "values", Map() | Seq(), Map() | Seq():
            _check_adds_a_value(old, new, log)
            return _in_restated_order(merged_entries(key, _by_name(old), _by_name(new), log), _by_name(new))
    return new


def _in_restated_order(merged: Map, given: Map) -> Map:
    """A house rule that names all values also gives their order."""
    if merged.keys() != given.keys():
        return merged
    ordered = Map.blank(merged.span)
    ordered.update({name: merged[name] for name in given})
    return ordered


def _check_adds_a_value(old: Map | Seq, new: Map | Seq, log: FindingLog) -> None:
    """A list of fewer values looks as if it took the others away."""
    left_out = [name for name in _by_name(old) if name not in new]
    if isinstance(new, Seq) and left_out and all(name in old for name in _by_name(new)):
        log.add("unused", new.span, Message("values-change-nothing", name=left_out[0]))


def _superseded(section: str, inherited: Map, given: Map) -> Collection[str]:
    """The inherited keys that cannot stand beside the given ones, as they say the same thing another way."""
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
    """`name: expression` is short for `name: {is: expression}`, and `of: int` for `of: {type: int}`."""
    if isinstance(entry, Map) or is_broken(entry) or section not in _SHORT_FORMS:
        return entry
    long_form = Map.blank(entry.span)
    long_form[Scalar(_SHORT_FORMS[section], entry.span)] = entry
    return long_form


def _by_name(values: Map | Seq) -> Map:
    """An enum's values as a mapping, also where they are written as a list."""
    if isinstance(values, Map):
        return values
    mapping = Map.blank(values.span)
    mapping.update({name: Map.blank(name.span) for name in values if not is_broken(name)})
    return mapping


def _joined(old: Seq, new: Seq) -> Seq:
    joined = Seq([*old, *(item for item in new if item not in old)])
    joined.span = new.span
    return joined


def _overlaid(old: Map, new: Map) -> Map:
    """Inherited keys keep their order. One that is given again points to its place in the house rule."""
    keys = {key: key for key in new}
    merged = Map.blank(new.span)
    merged.update({keys.get(key, key): value for key, value in old.items()})
    merged.update(new)
    return merged


def _without(mapping: Map, keys: Collection[str]) -> Map:
    rest = Map.blank(mapping.span)
    rest.update({key: value for key, value in mapping.items() if key not in keys})
    return rest
