"""Parses a source as YAML. It recovers from a faulty value, to find the other faults too."""

from __future__ import annotations

import yaml

from ...errors import FindingLog, InputError
from ...messages import Message
from ...source import Source, Span
from ..tree import Tree
from .characters import invisible_character_faults, with_corners_filled
from .diagnosis import diagnose
from .events import yaml_events
from .tree_builder import TreeBuilder

_MOST_SYNTAX_ERRORS = 20


def parse(source: Source, log: FindingLog) -> Tree | None:
    """Returns the file's tree, or None if too little of it can be read."""
    if faults := invisible_character_faults(source):
        log.extend(faults)
        return None
    try:
        return _parse_with_patches(source, log)
    except InputError as error:
        log.extend(error.findings)
        return None


def _parse_with_patches(source: Source, log: FindingLog) -> Tree | None:
    lines = with_corners_filled(source.lines)
    for _ in range(_MOST_SYNTAX_ERRORS):
        builder = TreeBuilder(source)
        try:
            for event in yaml_events("\n".join(lines)):
                builder.take(event)
        except yaml.MarkedYAMLError as error:
            diagnosis = diagnose(error, source, lines, builder.unclosed_bracket())
            log.extend([diagnosis.finding])
            if diagnosis.patch is None:
                return None
            lines[diagnosis.patch.index] = diagnosis.patch.text
            continue
        log.extend(builder.log.findings)
        if builder.root is None:
            log.add("wrong-kind", Span.at(source), Message("file-empty"))
        return builder.root
    return None
