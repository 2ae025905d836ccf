"""`trampel edit` opens the editor in the browser, on the rule files of one folder."""

from __future__ import annotations

import os
import secrets
import threading
import webbrowser
import zlib
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from trampel.engine.api import Finding, InputError
from trampel.engine.messages import language

from ...editor.server import create_editor
from ...i18n import Message
from ...packs import FINDER, bundled_packs
from ..exit_codes import ExitCode
from ..listening import listen, serve
from ..options import EditOptions
from ..terminal.console import Console

_PORTS = range(8100, 8900)


def perform(options: EditOptions) -> ExitCode:
    console = Console(language(options.lang))
    path = _existing_or_new(options.path or ".")
    root = path.parent if path.is_file() else path
    key = secrets.token_urlsafe(18)
    app = create_editor(root, key)
    with (
        listen("127.0.0.1", _port_for(root) if options.port is None else options.port) as listener,
        suppress(KeyboardInterrupt),
    ):
        wishes = {"key": key, "lang": options.lang and console.lang, "file": path.is_file() and path.name}
        # What stands behind the `#` is in no request, and so in no log.
        fragment = urlencode({name: wish for name, wish in wishes.items() if wish})
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/#{fragment}"
        console.print(Message("edit-address", url=url), Message("serve-how-to-stop"))
        if not options.no_browser:
            # A browser in the terminal would not return.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        serve(app, listener)
    return ExitCode.DONE


def _existing_or_new(given: str) -> Path:
    """Returns the real path. A folder that does not exist yet comes with its first file."""
    if not os.path.exists(given) and (given in bundled_packs() or given in FINDER.flows()):
        raise InputError(Finding("not-found", Message("edit-a-bundled-pack", name=given)))
    return Path(given).resolve() if os.path.exists(given) or not Path(given).suffix else FINDER.locate(given)


def _port_for(root: Path) -> int:
    """Returns the same port for a folder each time, since a browser keeps drafts under the page's address."""
    return _PORTS[zlib.crc32(os.fsencode(root)) % len(_PORTS)]
