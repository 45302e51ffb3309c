import ipaddress
import math
import os
import re
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import click
import ifaddr
import segno

from tablewright.cli.options import F, base_url, data_folder, json_option, open_storage, print_json, storage_options
from tablewright.engine.refusals import Illegal, shown
from tablewright.hosting.room import new_token
from tablewright.hosting.storage import Storage
from tablewright.web import logs, process
from tablewright.web.app import create_app
from tablewright.web.settings import Settings, is_loopback
from tablewright.web.workers import Workers

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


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


def _server_key(storage: Storage, folder: Path) -> str:
    """It outlasts a restart, and servers that share a database have the same one."""
    if given := os.environ.get("TABLEWRIGHT_KEY", "").strip():
        if not re.fullmatch(r"[\w.~-]{16,200}", given, re.ASCII):
            raise Illegal("TABLEWRIGHT_KEY should be 16 to 200 letters, digits, dots, dashes or underscores.")
        return given
    if storage.shared:
        return storage.setting("server-key", new_token())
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


def _limit(name: str, default: int, about: str) -> Callable[[F], F]:
    most = click.IntRange(1, 10**9)
    return click.option(f"--most-{name}", type=most, default=default, show_default=True, metavar="N", help=about)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets in others on your network.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one.")
@click.option("--public-url", metavar="URL", help="The address that players use, behind a proxy or tunnel.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--bot-pause", type=click.FloatRange(0, 60), default=Settings.bot_pace, show_default=True, metavar="SECONDS"
)
@click.option("--proxy", multiple=True, metavar="ADDRESS", help="A proxy to believe about clients' addresses.")
@click.option("--workers", type=click.IntRange(1, 64), default=1, show_default=True, help="Processes, for a big club.")
@_limit("tables", Settings.most_tables, "Stored tables.")
@_limit("connections", Settings.most_connections, "Sockets, and requests in progress.")
@_limit("requests", Settings.most_requests, "From one address in a minute, when open to others.")
@click.option("--log-level", type=click.Choice(logs.LEVELS), default="info", help="debug logs every request.")
@storage_options
@json_option
def serve(
    host: str,
    port: int,
    public_url: str | None,
    no_browser: bool,
    bot_pause: float,
    proxy: tuple[str, ...],
    workers: int,
    most_tables: int,
    most_connections: int,
    most_requests: int,
    log_level: str,
    data: Path | None,
    database: str | None,
    as_json: bool,
) -> None:
    """Start the server."""
    if math.isnan(bot_pause):
        raise Illegal("--bot-pause should be a number of seconds.")
    if workers > 1 and sys.platform != "linux":
        raise Illegal("--workers needs Linux. Elsewhere, run several servers on one PostgreSQL database.")
    for address in proxy:
        try:
            ipaddress.ip_network(address)
        except ValueError:
            raise Illegal(f"--proxy should be an IP address or network, not {shown(address)}.") from None
    share_url = base_url(public_url) if public_url else ""
    host = host or "0.0.0.0"
    with _listen(host, port) as listener, closing(open_storage(data, database)) as storage:
        port = listener.getsockname()[1]
        if not share_url and not is_loopback(host):
            address = lan_address() if host in _EVERYWHERE else host
            share_url = _url(address, port) if address else ""
        key = _server_key(storage, data_folder(data)) if public_url or not is_loopback(host) else ""
        settings = Settings(key, share_url, bot_pause, most_tables, most_connections, most_requests)
        # The same address as without --host, so that the browser's cookie still finds its tables.
        own_url = _url(_EVERYWHERE.get(host, host), port)
        team = Workers(workers)
        server = process.server(create_app(storage, settings, team.minds), settings, proxy, team)
        if as_json:
            print_json({"url": own_url, "share_url": share_url or None, "key": key or None})
        else:
            _announce(own_url, settings, "the database that you gave" if database else str(data_folder(data)))
        opener = threading.Timer(0.5, webbrowser.open, [f"{own_url}/?key={key}" if key else own_url])
        opener.daemon = True
        # Workers must not inherit a connection to the database.
        storage.close()
        process.run(server, listener, log_level, (lambda: None) if no_browser else opener.start)
    if team.failed:
        sys.exit(1)
