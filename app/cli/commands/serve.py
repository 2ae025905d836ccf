"""`trampel serve` serves the web page, or a published site, with waitress."""

from __future__ import annotations

import socket
from contextlib import suppress
from ipaddress import ip_address

import flask
import ifaddr

from trampel.engine.api import open_data
from trampel.engine.messages import language

from ...i18n import Message
from ...packs import FINDER, locate_all
from ...publishing.preview import create_preview
from ...publishing.site_folder import published_files
from ...web import Catalog, create_app
from ..exit_codes import ExitCode
from ..listening import listen, serve
from ..options import ServeOptions
from ..parsing.parameters import UsageError
from ..terminal.console import Console


def perform(options: ServeOptions) -> ExitCode:
    with listen(options.host, options.port) as listener, suppress(KeyboardInterrupt):
        address, port = listener.getsockname()[:2]
        public_host = None if ip_address(address).is_loopback else options.host
        app = _app(options, public_host)
        _print_addresses(Console(language(options.lang)), address, port)
        serve(app, listener)
    return ExitCode.DONE


def _app(options: ServeOptions, public_host: str | None) -> flask.Flask:
    folder = locate_all([options.path])[0] if options.path else None
    if folder and published_files(folder):
        if options.game or options.settings_file or options.set_values:
            raise UsageError(Message("usage-rules-for-a-site", path=str(folder)))
        return create_preview(folder, host=public_host, names=options.host_names)
    game = FINDER.locate(options.game) if options.game else None
    catalog = Catalog(folder, game, [open_data(options.settings_file, FINDER), options.set_values])
    # Without --lang, each browser gets its own language.
    page_language = language(options.lang) if options.lang else None
    return create_app(catalog, host=public_host, lang=page_language, names=options.host_names)


def _print_addresses(console: Console, address: str, port: int) -> None:
    is_every_address = ip_address(address).is_unspecified
    console.print(Message("serve-address", url=_url("localhost" if is_every_address else address, port)))
    if ip_address(address).is_loopback:
        console.print(Message("serve-private"))
    else:
        reachable = _network_addresses(ip_address(address).version) if is_every_address else [address]
        console.print(*(Message("serve-for-phones", url=_url(found, port)) for found in reachable))
    console.print(Message("serve-how-to-stop"))


def _url(address: str, port: int) -> str:
    if ":" in address:
        return f"http://[{address}]:{port}/"
    return f"http://{address}:{port}/"


def _network_addresses(ip_version: int) -> list[str]:
    """Returns the addresses by which other devices reach this computer, or else its name."""
    found = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            # ifaddr gives an IPv6 address in a tuple with its flow and scope.
            address = ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if address.version == ip_version and not address.is_loopback and not address.is_link_local:
                found.append(str(address))
    return found or [socket.gethostname()]
