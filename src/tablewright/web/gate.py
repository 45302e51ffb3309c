"""What every request passes, whether or not it has a route: limits, protective headers, the log and metrics."""

import logging
import time
from typing import Any

import msgspec
from litestar import Request
from litestar.types import ASGIApp

from tablewright.hosting.errors import Crowded
from tablewright.web import errors
from tablewright.web.limits import Limits, household
from tablewright.web.metrics import Metrics

log = logging.getLogger("tablewright")

TRY_AGAIN_LATER = 1013
_FILES = ("/static/", "/games/")
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    # Invitations are in the path. With no-referrer, a form's Origin would be null.
    (b"referrer-policy", b"strict-origin"),
    (b"x-content-type-options", b"nosniff"),
]


class Gate:
    def __init__(self, app: ASGIApp, limits: Limits, metrics: Metrics) -> None:
        self._app, self._limits, self._metrics = app, limits, metrics

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path, client = scope["path"], household((scope.get("client") or ("",))[0])
        began, status = time.perf_counter(), 0

        async def send_with_headers(message: Any) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, own = message["status"], list(message["headers"])
                kept = any(name == b"cache-control" for name, _ in own)
                message["headers"] = [*own, *_HEADERS, *([] if kept else [(b"cache-control", b"no-store")])]
            await send(message)

        http = scope["type"] == "http"
        try:
            self._limits.enter(client, counted=path != "/healthz" and not path.startswith(_FILES))
        except Crowded as refusal:
            await _refuse(refusal, scope, receive, send_with_headers)
        else:
            try:
                await self._app(scope, receive, send_with_headers if http else send)
            finally:
                self._limits.leave(client)
        if http:
            self._note(scope, client, status, time.perf_counter() - began)

    def _note(self, scope: Any, client: str, status: int, seconds: float) -> None:
        """The route's pattern, and never the path, which may hold a token."""
        route = scope.get("path_template") or "none"
        self._metrics.answered(route, status, seconds)
        if log.isEnabledFor(level := logging.WARNING if status == 500 else logging.DEBUG):
            table = scope.get("path_params", {}).get("table_id", "")
            fields = {"method": scope["method"], "route": route, "status": status, "ms": round(seconds * 1000, 1)}
            log.log(level, "Request", extra=fields | {"client": client, "table": table if len(table) <= 12 else ""})


async def _refuse(refusal: Crowded, scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "http":
        request: Request[Any, Any, Any] = Request(scope)
        await errors.respond(request, refusal).to_asgi_response(None, request)(scope, receive, send)
        return
    # A browser tells a page nothing about a socket that was never accepted.
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "bytes": msgspec.json.encode({"trouble": refusal.message})})
    await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})
