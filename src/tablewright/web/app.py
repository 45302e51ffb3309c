"""The server's application."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from litestar import Litestar, Request, Router
from litestar.channels import ChannelsPlugin
from litestar.channels.backends.memory import MemoryChannelsBackend
from litestar.config.compression import CompressionConfig
from litestar.datastructures import CacheControlHeader, State
from litestar.exceptions import NotFoundException
from litestar.handlers import BaseRouteHandler
from litestar.middleware.rate_limit import RateLimitConfig
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin, OpenAPIRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from litestar.static_files import create_static_files_router

from tablewright.hosting.club import Club
from tablewright.hosting.storage import Storage
from tablewright.registry import find_game, game_ids
from tablewright.web import access, api, errors, live, page_routes
from tablewright.web.kit import FRAME, pages_of
from tablewright.web.settings import MOST_BODY_BYTES, REQUESTS_A_MINUTE, Settings

_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Reference(OpenAPIRenderPlugin):
    """The usual OpenAPI viewers load their scripts from other hosts."""

    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        return FRAME.render("reference.html", spec=openapi_schema).encode()


async def _plain_name(connection: access.Connection, _: BaseRouteHandler) -> None:
    """The file system raises on a name with a null in it, or a very long one."""
    if not re.fullmatch(r"[ -~]{1,200}", connection.scope["path"]):
        raise NotFoundException


def _static_routes() -> list[Router]:
    folders = {"/static": Path(__file__).parent}
    for game_id in game_ids():
        if (folder := pages_of(find_game(game_id)).folder) is not None:
            folders[f"/games/{game_id}"] = folder
    briefly = CacheControlHeader(max_age=60)
    return [
        create_static_files_router(path, [folder / "static"], name=path, cache_control=briefly, guards=[_plain_name])
        for path, folder in folders.items()
    ]


def create_app(storage: Storage, settings: Settings) -> Litestar:
    # A notification says only that a table changed, so one waiting is as good as many. The old one is
    # dropped, since unsubscribing would otherwise wait for ever for room in a queue that nobody reads.
    channels = ChannelsPlugin(
        MemoryChannelsBackend(),
        arbitrary_channels_allowed=True,
        subscriber_max_backlog=1,
        subscriber_backlog_strategy="dropleft",
    )

    @asynccontextmanager
    async def run_club(app: Litestar) -> AsyncIterator[None]:
        app.state.club = Club(storage, lambda table_id: channels.publish(b"", table_id), settings.bot_pace)
        try:
            yield
        finally:
            await app.state.club.close()

    games_own = [route for game_id in game_ids() for route in pages_of(find_game(game_id)).routes()]
    pages = Router(
        "/",
        route_handlers=[*page_routes.routes, live.live, *games_own],
        response_headers=_PAGE_HEADERS,
        include_in_schema=False,
    )
    limit = RateLimitConfig(("minute", REQUESTS_A_MINUTE), exclude=["^/static", "^/games", "^/healthz"])
    return Litestar(
        [api.health, api.routes, pages, *_static_routes()],
        state=State({"settings": settings}),
        plugins=[channels],
        lifespan=[channels, run_club],
        guards=[access.same_site_only],
        middleware=[limit.middleware] if settings.key else [],
        exception_handlers={Exception: errors.respond},
        request_max_body_size=MOST_BODY_BYTES,
        compression_config=CompressionConfig("gzip", 1400, 5, exclude=["^/api", "woff2$"]),
        logging_config=None,
        openapi_config=OpenAPIConfig(
            "Tablewright",
            version("tablewright"),
            description="Errors are a `code` and a `message`.",
            use_handler_docstrings=True,
            components=Components(security_schemes={"token": SecurityScheme("http", scheme="bearer")}),
            security=[{"token": []}, {}],
            render_plugins=[_Reference(path="/"), JsonRenderPlugin()],
        ),
    )
