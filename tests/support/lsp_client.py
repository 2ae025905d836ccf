"""Clients of the language server: pygls's own on a real process, and a quick one in this process."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from helpers import TRAMPEL
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from trampel.lsp.channel import Channel

PATIENCE = 60


def uri(name):
    return Path(name).resolve().as_uri()


class Editor(LanguageClient):
    """What an editor does with a real `trampel lsp`."""

    def __init__(self):
        super().__init__("test", "1")
        self.diagnostics = {}
        self._version = 0

        @self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def note(params):
            self.diagnostics[params.uri] = list(params.diagnostics)

    def open(self, name, text=None):
        text = Path(name).read_text() if text is None else text
        self.diagnostics.pop(uri(name), None)
        item = types.TextDocumentItem(uri(name), "yaml", 0, text)
        self.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def change(self, name, text):
        self._version += 1
        self.diagnostics.pop(uri(name), None)
        document = types.VersionedTextDocumentIdentifier(self._version, uri(name))
        changes = [types.TextDocumentContentChangeWholeDocument(text)]
        self.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))

    async def found_in(self, name, count):
        """The diagnostics of a file, once there are that many."""
        async with asyncio.timeout(PATIENCE):
            while uri(name) not in self.diagnostics or len(self.diagnostics[uri(name)]) != count:
                await asyncio.sleep(0.01)
        return self.diagnostics[uri(name)]


def at(name, line, character):
    return {
        "text_document": types.TextDocumentIdentifier(uri(name)),
        "position": types.Position(line, character),
    }


def with_a_server(session, locale=None, root="."):
    async def run():
        editor = Editor()
        await editor.start_io(*TRAMPEL, "lsp", "--stdio")
        params = types.InitializeParams(
            types.ClientCapabilities(), locale=locale, root_uri=root and uri(root)
        )
        await editor.initialize_async(params)
        editor.initialized(types.InitializedParams())
        try:
            await session(editor)
        finally:
            await editor.shutdown_async(None)
            editor.exit(None)
            await editor.stop()

    # Playwright may have an event loop running in this thread.
    with ThreadPoolExecutor() as threads:
        threads.submit(asyncio.run, run()).result()


class QuickEditor:
    """An editor of one file in the current folder. A request that fails, fails the test."""

    def __init__(self, name):
        self._channel = Channel()
        self._document = {"uri": uri(name)}
        self.diagnostics = []
        self.ask("initialize", capabilities={}, rootUri=uri("."))
        self._tell(
            "textDocument/didOpen",
            textDocument=self._document | {"languageId": "yaml", "version": 0, "text": ""},
        )

    def _exchange(self, *messages):
        answer = json.loads(
            self._channel.exchange(json.dumps([{"jsonrpc": "2.0", **found} for found in messages]))
        )
        for message in answer["messages"]:
            assert "error" not in message and message.get("method") != "window/showMessage", message
            if message.get("params", {}).get("uri") == self._document["uri"]:
                self.diagnostics = message["params"]["diagnostics"]
        return answer

    def _tell(self, method, **params):
        answer = self._exchange({"method": method, "params": params})
        while answer["isBusy"]:
            answer = self._exchange()

    def ask(self, method, **params):
        params = {"textDocument": self._document, **params}
        return self._exchange({"id": 1, "method": method, "params": params})["messages"][-1].get("result")

    def type(self, text):
        self._tell(
            "textDocument/didChange",
            textDocument=self._document | {"version": 1},
            contentChanges=[{"text": text}],
        )
