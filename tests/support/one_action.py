"""Flows of a single action, and a state with records to try them on."""

from helpers import load_data

END = {"end": {"end": "End"}}
PETS = {
    "pets": {
        "type": "list",
        "default": [],
        "fields": {
            "kind": {"type": "enum", "values": ["dog", "big cat"]},
            "owner": {"type": "player"},
            "friend": {"type": "ref", "to": "pets", "optional": True},
        },
    },
    "toys": {"type": "list", "default": [], "fields": {"of": {"type": "ref", "to": "pets"}}},
}
DOG = {"kind": "dog", "owner": "ann"}


def doing(*steps, **sections):
    return load_data({"a": {"action": "A", "do": steps, "next": "end"}} | END, **sections)
