import ipaddress
import logging
import math
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click
import ifaddr
import segno
import uvicorn

from tablewright.cli.options import base_url, data_folder, json_option, open_storage, print_json, storage_options
from tablewright.engine.refusals import Illegal
from tablewright.hosting.room import new_token
from tablewright.web.app import create_app
from tablewright.web.settings import Settings, is_loopback

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_SOCKET_MESSAGE_BYTES = 1024


def lan_address() -> str:
    """This machine's likeliest address on the local network: home routers' range first, container bridges' last."""
    found = [ipaddress.ip_address(ip.ip) for a in ifaddr.get_adapters() for ip in a.ips if isinstance(ip.ip, str)]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return min(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")), default="")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        known = isinstance(error, OSError) and error.errno is not None and error.errno > 0
        cause = os.strerror(error.args[0]) if known else "no such address"
        raise Illegal(f"Cannot listen on {host} port {port}: {cause.lower()}. Try another --port or --host.") from error


def _server_key(folder: Path) -> str:
    """Kept in the data folder, so that it outlasts a restart."""
    path = folder / "server-key"
    if not path.exists() or not path.read_text().strip():
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        path.touch(mode=0o600)
        path.write_text(new_token())
    return path.read_text().strip()


def _announce(own_url: str, settings: Settings, stored: str) -> None:
    click.echo(f"Tablewright is at {own_url}\nTables are kept in {stored}")
    if not settings.key:
        click.echo("Only this computer can reach it. To play with others on your network, add --host 0.0.0.0")
        return
    click.echo(f"Server key, for making tables: {settings.key}")
    if settings.share_url:
        click.echo(f"Others reach it at {settings.share_url}")
        with suppress(UnicodeError):
            "█▀▄".encode(sys.stdout.encoding)  # a code of question marks would be no use
            segno.make(settings.share_url, micro=False).terminal(compact=True, border=2)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets in others on your network.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one.")
@click.option("--public-url", metavar="URL", help="The address that players use, behind a proxy or tunnel.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--bot-pause", type=click.FloatRange(0, 60), default=Settings.bot_pace, show_default=True, metavar="SECONDS"
)
@storage_options
@json_option
def serve(
    host: str,
    port: int,
    public_url: str | None,
    no_browser: bool,
    bot_pause: float,
    data: Path | None,
    database: str | None,
    as_json: bool,
) -> None:
    """Start the server."""
    if math.isnan(bot_pause):
        raise Illegal("--bot-pause should be a number of seconds.")
    share_url = base_url(public_url) if public_url else ""
    host = host or "0.0.0.0"
    with _listen(host, port) as listener:
        port = listener.getsockname()[1]
        # Connections inherit this. Without uvloop nothing else sets it, and small writes would wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        storage = open_storage(data, database)
        if not share_url and not is_loopback(host):
            address = lan_address() if host in _EVERYWHERE else host
            share_url = _url(address, port) if address else ""
        key = _server_key(data_folder(data)) if public_url or not is_loopback(host) else ""
        settings = Settings(key, share_url, bot_pause)
        # The same address as without --host, so that the browser's cookie still finds its tables.
        own_url = _url(_EVERYWHERE.get(host, host), port)
        logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
        # No access log: invitations are in the paths. Compressing socket messages costs more than it saves.
        config = uvicorn.Config(
            create_app(storage, settings),
            log_config=None,
            access_log=False,
            ws_per_message_deflate=False,
            ws_max_size=_SOCKET_MESSAGE_BYTES,
            timeout_graceful_shutdown=5,
            timeout_keep_alive=30,
        )
        if as_json:
            print_json({"url": own_url, "share_url": share_url or None, "key": key or None})
        else:
            _announce(own_url, settings, "the database that you gave" if database else str(data_folder(data)))
        if not no_browser:
            opener = threading.Timer(0.5, webbrowser.open, [f"{own_url}/?key={key}" if key else own_url])
            opener.daemon = True
            opener.start()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
    storage.close()
