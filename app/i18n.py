"""Adds the messages of the commands and the web page, which are worded in `locale/`, to the catalogue.

Take `Message` and `translate` from here, so that those words are in the catalogue when they are needed.
"""

from pathlib import Path

from trampel.engine.messages import Message, include_catalogue, translate

__all__ = ["Message", "translate"]

include_catalogue(Path(__file__).with_name("locale"))
