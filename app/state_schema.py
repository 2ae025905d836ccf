"""Makes a JSON Schema of a pack's states, from which a text editor completes them."""

from __future__ import annotations

import json
from pathlib import Path

from trampel import schemas
from trampel.engine.api import Declaration, Procedure, RecordList, types

from .i18n import Message, translate
from .packs import FINDER, files_of_kind


def state_schema(source: Path, lang: str) -> str:
    """Returns the schema as JSON. It forbids nothing, as aliases and later edits are legal too."""
    properties = {}
    for flow in files_of_kind(source, "flow"):
        for name, declaration in Procedure.load(flow, FINDER).rules.state_declarations.items():
            properties[name] = _described(declaration, lang)
    schema = schemas.schema("state") | {"properties": properties}
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"


def _described(declaration: Declaration, lang: str) -> dict[str, object]:
    labels = " / ".join(dict.fromkeys(declaration.label.versions.values()))
    schema: dict[str, object] = {
        "description": f"{labels}: {translate(types.describe(declaration.type), lang)}"
    }
    if isinstance(declaration, RecordList):
        fields = {name: _described(field, lang) for name, field in declaration.fields.items()}
        fields["id"] = {"description": translate(Message("schema-record-id"), lang)}
        fields["count"] = {"description": translate(Message("schema-record-count"), lang)}
        schema["items"] = {"properties": fields}
    elif isinstance(declaration.type, types.EnumType):
        schema["examples"] = list(declaration.type.enum.members)
    elif isinstance(declaration.type, types.BoolType):
        schema["examples"] = [True, False]
    return schema
