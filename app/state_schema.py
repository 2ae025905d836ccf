"""A JSON Schema of a pack's states, from which an editor completes them."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from trampel import schemas
from trampel.engine.api import Declaration, load_rules

from .packs import files_of_kind


def state_schema(source: Path) -> str:
    """Completion for this pack's states. It never forbids, as aliases and later edits are legal too."""
    states = [load_rules(flow).state for flow in files_of_kind(source, "flow")]
    properties = {
        name: _described(variable.declaration) for state in states for name, variable in state.items()
    }
    return (
        json.dumps(schemas.schema("state") | {"properties": properties}, indent=2, ensure_ascii=False) + "\n"
    )


def _described(declaration: Declaration) -> dict[str, Any]:
    labels = " / ".join(dict.fromkeys(declaration.label.versions.values()))
    schema: dict[str, Any] = {"description": f"{labels}: {declaration.type}"}
    if declaration.fields is not None:
        fields = {name: _described(field) for name, field in declaration.fields.items()}
        fields["id"] = {"description": "A name for this record; made up if missing."}
        fields["count"] = {"description": "How many alike records this stands for."}
        schema["items"] = {"properties": fields}
    elif declaration.type.enum or declaration.type.kind == "bool":
        schema["examples"] = list(declaration.type.enum.members) if declaration.type.enum else [True, False]
    return schema
