"""Runs the language server for a page, which can only send messages and wait for the answer."""

from __future__ import annotations

import gc
import json

from .features import language_server

#: Python looks for garbage after this many new objects. That takes half as long as checking an edit, so it
#: is put off until the typing pauses, which is when the page sends no message.
_OBJECTS_WHILE_TYPING = 300_000
_OBJECTS_IN_A_PAUSE = 50_000


class Channel:
    """A Channel hands messages to its own language server, and collects those that the server sends."""

    def __init__(self) -> None:
        self._server = language_server(None, works_by_itself=False)
        self._server.protocol.set_writer(self, include_headers=False)
        self._sent: list[str] = []

    def write(self, data: bytes) -> None:
        self._sent.append(data.decode())

    def close(self) -> None:
        self._sent.clear()

    def exchange(self, messages: str) -> str:
        """Takes a JSON list of messages, and returns the server's own as `messages` in a JSON object.

        Unless a request is waiting, the server checks one more file. While it `isBusy`, the page asks again.
        """
        protocol = self._server.protocol
        given = json.loads(messages)
        gc.set_threshold(_OBJECTS_WHILE_TYPING if given else _OBJECTS_IN_A_PAUSE)
        for message in given:
            protocol.handle_message(protocol.structure_message(message))
        if self._server.is_busy and not any("id" in message for message in given):
            self._server.check_next_file()
        sent, self._sent = self._sent, []
        return f'{{"messages": [{", ".join(sent)}], "isBusy": {json.dumps(self._server.is_busy)}}}'
