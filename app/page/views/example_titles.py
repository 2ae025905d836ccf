"""The titles of example states. Each key of a state belongs to its flow, so a title stands in a comment."""

from __future__ import annotations

import re

from trampel.engine.api import source_lines_of
from trampel.engine.messages import Text

#: `# title: …`, or `# title (de): …` for one language.
TITLE_COMMENT = re.compile(r"#\s*(?:title|titel)\s*(?:\((?P<lang>[a-z-]+)\))?\s*:\s*(?P<text>\S.*)", re.I)


def example_title(name: str, state: object) -> Text:
    """Returns the title that the state's file gives, or else the file's name with spaces."""
    comments = filter(None, map(TITLE_COMMENT.match, source_lines_of(state)))
    versions = {(comment["lang"] or "").lower(): comment["text"].strip() for comment in comments}
    return Text(versions or {"": re.sub("[-_]", " ", name)})
