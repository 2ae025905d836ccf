"""`trampel serve`."""

from __future__ import annotations

import errno
import logging
import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr
import waitress

from trampel.engine.api import Finding, InputError, language, locate, open_data

from ..packs import locate_all
from ..web import Shelf, create_app
from .console import DONE, echo

_REQUEST_BYTES = 128 * 1024


def perform(
    path: str | None,
    port: int,
    host: str,
    pairs: dict[str, str],
    settings: str | None,
    game: str | None,
    lang: str | None,
) -> int:
    shelf = Shelf(
        locate_all([path])[0] if path else None, locate(game) if game else None, [open_data(settings), pairs]
    )
    listener = _listen(host, port)
    address, port = listener.getsockname()[:2]
    is_private = ip_address(address).is_loopback
    app = create_app(shelf, host=None if is_private else host, lang=lang and language(lang))
    echo(f"trampel is at {_url('localhost' if ip_address(address).is_unspecified else address, port)}")
    if is_private:
        echo("Only this computer can open it; --host 0.0.0.0 lets phones on your network in.")
    else:
        echo(*(f"For phones: {_url(found, port)}" for found in _reachable(address)))
    echo("Ctrl-C stops it.")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with suppress(KeyboardInterrupt):
        sizes = {"max_request_header_size": _REQUEST_BYTES, "max_request_body_size": _REQUEST_BYTES * 3}
        waitress.serve(app, sockets=[listener], threads=8, ident="trampel", _quiet=True, **sizes)  # type: ignore[arg-type]
    return DONE


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                Finding("port-busy", f"port {port} is in use; try another, as in --port {port % 65535 + 1}")
            ) from None
        raise InputError(Finding("system", f"cannot listen on {host}, port {port}: {error}")) from None


def _url(address: str, port: int) -> str:
    return f"http://{f'[{address}]' if ':' in address else address}:{port}/"


def _reachable(address: str) -> list[str]:
    if not ip_address(address).is_unspecified:
        return [address]
    own = [
        ip.ip if isinstance(ip.ip, str) else ip.ip[0]
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    usable = [ip for ip in map(ip_address, own) if ip.version == ip_address(address).version]
    return [str(ip) for ip in usable if not (ip.is_loopback or ip.is_link_local)] or [socket.gethostname()]
