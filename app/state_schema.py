"""Makes a JSON Schema of a pack's states, from which a text editor completes them."""

from __future__ import annotations

from pathlib import Path

from trampel import schemas
from trampel.engine.api import Declaration, Procedure, RecordList, types

from .i18n import Message, translate
from .packs import FINDER, files_of_kind


def state_schema(source: Path, lang: str) -> dict[str, object]:
    """Returns the schema. It forbids nothing, as aliases and later edits are legal too."""
    properties = {}
    for flow in files_of_kind(source, "flow"):
        for name, declaration in Procedure.load(flow, FINDER).rules.state_declarations.items():
            properties[name] = _described(declaration, lang)
    return schemas.schema("state", lang) | {"properties": properties}


def _any_value(description: str) -> dict[str, object]:
    # An editor completes a key without its colon unless the schema has a `type` or an `anyOf`.
    return {"description": description, "anyOf": [{}]}


def _described(declaration: Declaration, lang: str) -> dict[str, object]:
    labels = " / ".join(dict.fromkeys(declaration.label.versions.values()))
    schema = _any_value(f"{labels}: {translate(types.describe(declaration.type), lang)}")
    if isinstance(declaration, RecordList):
        fields = {name: _described(field, lang) for name, field in declaration.fields.items()}
        fields["id"] = _any_value(translate(Message("schema-record-id"), lang))
        fields["count"] = _any_value(translate(Message("schema-record-count"), lang))
        schema["items"] = {"properties": fields}
    elif isinstance(declaration.type, types.EnumType):
        schema["examples"] = list(declaration.type.enum.members)
    elif isinstance(declaration.type, types.BoolType):
        schema["examples"] = [True, False]
    return schema
