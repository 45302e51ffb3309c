"""Who is asking, and whether they may."""

import ipaddress
import re
from collections.abc import Callable
from functools import lru_cache
from hmac import compare_digest
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from litestar.connection import ASGIConnection
from litestar.datastructures import Cookie
from litestar.handlers import BaseRouteHandler

from tablewright.hosting import seating
from tablewright.hosting.club import Club
from tablewright.hosting.errors import Forbidden, NoToken
from tablewright.hosting.room import Member, hashed, new_token
from tablewright.hosting.seating import Caller
from tablewright.hosting.table import Table
from tablewright.web.settings import Settings, is_loopback

Connection: TypeAlias = ASGIConnection[Any, Any, Any, Any]
Identify: TypeAlias = Callable[[Table], Caller]

DEVICE_COOKIE, KEY_COOKIE = "tablewright-device", "tablewright-key"
_LOCAL_NAMES = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal")
_COOKIE_SECONDS = 400 * 24 * 3600


def club_of(connection: Connection) -> Club:
    club: Club = connection.app.state["club"]
    return club


def settings_of(connection: Connection) -> Settings:
    settings: Settings = connection.app.state["settings"]
    return settings


def _split(url: str) -> tuple[str, str]:
    try:
        parts = urlsplit(url)
        return parts.netloc.lower(), parts.hostname or ""
    except ValueError:
        return "", ""


@lru_cache(256)
def _check_site(settings: Settings, given_host: str, origin: str | None) -> None:
    (host, hostname), shared = _split(f"//{given_host}"), _split(settings.share_url)
    if not settings.key and not is_loopback(hostname):
        raise Forbidden("This server answers only to localhost. Start it with --host or --public-url for other names.")
    if hostname != shared[1] and not _is_local(hostname):
        raise Forbidden("This server does not answer to that name. Start it with that address as its --public-url.")
    # A page that came by plain HTTP may have been changed on its way.
    own = (
        {f"http://{host}", f"https://{host}"}
        if hostname != shared[1] or settings.share_url.startswith("http:")
        else {f"https://{host}"}
    )
    if origin is not None and origin.lower() not in own | ({settings.share_url.lower()} - {""}):
        raise Forbidden("Requests from other sites are not accepted.")


def _is_local(hostname: str) -> bool:
    """Whether it is a name that nobody on the internet could point here."""
    try:
        ipaddress.ip_address(hostname)
    except ValueError:
        return bool(hostname) and ("." not in hostname or hostname.endswith(_LOCAL_NAMES))
    return True


def check_site(connection: Connection) -> None:
    """Other sites' pages may not act here: neither from their own origin, nor by pointing their name at us."""
    headers = connection.headers
    _check_site(settings_of(connection), headers.get("host", ""), headers.get("origin"))


# Litestar would hand a plain function to a thread, on every request.
async def same_site_only(connection: Connection, _: BaseRouteHandler) -> None:
    check_site(connection)


def bearer(connection: Connection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def is_key(connection: Connection, given: str) -> bool:
    key = settings_of(connection).key
    return not key or compare_digest(hashed(given.strip()), hashed(key))


def require_key(connection: Connection, given: str, deed: str = "Making a table") -> None:
    if not is_key(connection, given):
        raise NoToken(f"{deed} here needs the server key, which the server prints when it starts.")


def device_of(connection: Connection) -> str:
    """The browser's secret, or a new one for `cookie` to hand out."""
    device = connection.cookies.get(DEVICE_COOKIE, "")
    return device if re.fullmatch(r"[\w-]{24}", device, re.ASCII) else new_token()


def cookie(connection: Connection, name: str, value: str) -> Cookie:
    # A proxy on another machine is not believed about the scheme.
    public = f"https://{connection.headers.get('host')}" == settings_of(connection).share_url
    secure = public or connection.url.scheme == "https"
    return Cookie(name, value=value, max_age=_COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)


def _caller(club: Club, table: Table, member: Member, seat: str | None) -> Caller:
    return Caller(member, seating.seat_for(table, member, seat), club.present(table.id), seat or "")


def by_token(connection: Connection, seat: str | None) -> Identify:
    if not (token := bearer(connection)):
        raise NoToken("Send a token for this table as “Authorization: Bearer <token>”.")
    club = club_of(connection)

    def identify(table: Table) -> Caller:
        if (member := seating.by_token(table, token)) is None:
            raise Forbidden("That token does not open this table.")
        return _caller(club, table, member, seat)

    return identify


def by_cookie(connection: Connection, member_id: str, seat: str | None) -> Identify:
    club, device = club_of(connection), hashed(device_of(connection))

    def identify(table: Table) -> Caller:
        if (member := table.room.members.get(member_id)) is not None and device in member.devices:
            return _caller(club, table, member, seat)
        raise Forbidden("This browser has no place at that table. Use its newest link, or ask the host for one.")

    return identify


def as_host(identify: Identify) -> Identify:
    def checked(table: Table) -> Caller:
        if not (caller := identify(table)).member.host:
            raise Forbidden("Only the host can do that.")
        return caller

    return checked


def join_url(connection: Connection, table_id: str, token: str) -> str:
    base = settings_of(connection).share_url or f"{connection.url.scheme}://{connection.headers.get('host', '')}"
    return f"{base}/join/{table_id}/{token}"
