"""Reads the title of an example state. All keys of a state belong to its flow, so the title is a comment."""

from __future__ import annotations

import re

from trampel.engine.api import source_lines_of
from trampel.engine.messages import Text

#: This matches `# title: …`, and `# title (de): …` for one language.
TITLE_COMMENT = re.compile(r"#\s*(?:title|titel)\s*(?:\((?P<lang>[a-z-]+)\))?\s*:\s*(?P<text>\S.*)", re.I)


def example_title(name: str, state: object) -> Text:
    """Returns the title that the state's file gives, or else the file's name with spaces."""
    comments = filter(None, map(TITLE_COMMENT.match, source_lines_of(state)))
    versions = {(comment["lang"] or "").lower(): comment["text"].strip() for comment in comments}
    return Text(versions or {"": re.sub("[-_]", " ", name)})
