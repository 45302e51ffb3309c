"""Who is asking, and whether they may."""

import re
from collections.abc import Callable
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
_COOKIE_SECONDS = 400 * 24 * 3600


def club_of(connection: Connection) -> Club:
    club: Club = connection.app.state.club
    return club


def settings_of(connection: Connection) -> Settings:
    settings: Settings = connection.app.state.settings
    return settings


def _split(url: str) -> tuple[str, str]:
    try:
        parts = urlsplit(url)
        return parts.netloc.lower(), parts.hostname or ""
    except ValueError:
        return "", ""


# Litestar would hand a plain function to a thread, on every request.
async def same_site_only(connection: Connection, _: BaseRouteHandler) -> None:
    """Other sites' pages may not act here: neither from their own origin, nor by pointing their name at loopback."""
    settings, (host, hostname) = settings_of(connection), _split(f"//{connection.headers.get('host', '')}")
    if not settings.key and not is_loopback(hostname):
        raise Forbidden("This server answers only to localhost. Start it with --host or --public-url for other names.")
    origin = connection.headers.get("origin")
    if origin is not None and _split(origin)[0] not in {host, _split(settings.share_url)[0] or host}:
        raise Forbidden("Requests from other sites are not accepted.")


def bearer(connection: Connection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def is_key(connection: Connection, given: str) -> bool:
    key = settings_of(connection).key
    return not key or compare_digest(hashed(given.strip()), hashed(key))


def require_key(connection: Connection, given: str) -> None:
    if not is_key(connection, given):
        raise NoToken("Making a table here needs the server key, which the server prints when it starts.")


def device_of(connection: Connection) -> str:
    """The browser's secret, or a new one for `cookie` to hand out."""
    device = connection.cookies.get(DEVICE_COOKIE, "")
    return device if re.fullmatch(r"[\w-]{24}", device, re.ASCII) else new_token()


def cookie(connection: Connection, name: str, value: str) -> Cookie:
    secure = connection.url.scheme == "https"
    return Cookie(name, value=value, max_age=_COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)


def _caller(connection: Connection, table: Table, member: Member, seat: str | None) -> Caller:
    return Caller(member, seating.seat_for(table, member, seat), club_of(connection).present(table.id), seat or "")


def by_token(connection: Connection, seat: str | None) -> Identify:
    if not (token := bearer(connection)):
        raise NoToken("Send a token for this table as “Authorization: Bearer <token>”.")

    def identify(table: Table) -> Caller:
        if (member := seating.by_token(table, token)) is None:
            raise Forbidden("That token does not open this table.")
        return _caller(connection, table, member, seat)

    return identify


def by_cookie(connection: Connection, member_id: str, seat: str | None) -> Identify:
    def identify(table: Table) -> Caller:
        for member in seating.on_device(table, device_of(connection)):
            if member.id == member_id:
                return _caller(connection, table, member, seat)
        raise Forbidden("This browser has no place at that table. Ask the host for an invitation.")

    return identify


def join_url(connection: Connection, table_id: str, token: str) -> str:
    base = settings_of(connection).share_url or f"{connection.url.scheme}://{connection.headers.get('host', '')}"
    return f"{base}/join/{table_id}/{token}"
