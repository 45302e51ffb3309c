"""A short way to the handlers of the requests that every move makes. Litestar's would cost more than the move does.

Only a request in its plainest form takes it. Any other goes the long way, and is answered or refused there.
"""

import re
from typing import Any

import msgspec
from litestar import Request
from litestar.types import ASGIApp

from tablewright.hosting.club import Command
from tablewright.web import access, api, errors
from tablewright.web.settings import MOST_BODY_BYTES

_PATH = re.compile(r"/(?:api/tables/([a-z0-9]+)|t/([a-z0-9]+)/(m[0-9]+))/(commands|suggestion)")
_QUERY = re.compile(rb"(?:seat=([\w-]*))?")
_LENGTH = re.compile(r"[0-9]{1,9}")
# By method, last word, and whether it is a page's.
_ROUTES = {
    ("POST", "commands", False): "/api/tables/{table_id}/commands",
    ("POST", "commands", True): "/t/{table_id}/{member_id}/commands",
    ("GET", "suggestion", False): "/api/tables/{table_id}/suggestion",
}
_decode = msgspec.json.Decoder(Command).decode


class Express:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path = _PATH.fullmatch(scope["path"]) if scope["type"] == "http" else None
        route = path and _ROUTES.get((scope["method"], path[4], path[3] is not None))
        if path is None or route is None or (query := _QUERY.fullmatch(scope["query_string"])) is None:
            return await self._app(scope, receive, send)
        request: api.AnyRequest = Request(scope)
        command = None
        if path[4] == "commands":
            length = request.headers.get("content-length", "")
            if not _LENGTH.fullmatch(length) or int(length) > MOST_BODY_BYTES:
                return await self._app(scope, receive, send)
            first = await receive()
            if (command := _command_in(first)) is None:
                return await self._app(scope, _after(first, receive), send)
        table_id, seat = path[1] or path[2], query[1].decode() if query[1] else None
        scope["path_template"], scope["path_params"] = route, {"table_id": table_id}
        try:
            reply = await _answer(request, table_id, path[3], seat, command)
            body = b"" if reply is None else msgspec.json.encode(reply)
        except Exception as error:
            return await errors.respond(request, error).to_asgi_response(None, request)(scope, receive, send)
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))] if body else []
        await send({"type": "http.response.start", "status": 200 if body else 204, "headers": headers})
        await send({"type": "http.response.body", "body": body})
        return None


async def _answer(
    request: api.AnyRequest, table_id: str, member_id: str | None, seat: str | None, command: Command | None
) -> object:
    access.check_site(request)
    club = access.club_of(request)
    identify = access.by_token(request, seat) if member_id is None else access.by_cookie(request, member_id, seat)
    if command is None:
        return await api.suggestion_for(club, table_id, identify)
    return api.Accepted(await club.command(table_id, identify, command))


def _command_in(message: Any) -> Command | None:
    try:
        return None if message.get("more_body") else _decode(message.get("body", b""))
    except (ValueError, RecursionError, msgspec.DecodeError):
        return None


def _after(first: Any, receive: Any) -> Any:
    """A `receive` that begins with a message that was already taken from it."""
    taken = [first]

    async def again() -> Any:
        return taken.pop() if taken else await receive()

    return again
