"""The server's application."""

import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from litestar import Litestar, Request, Response, Router, get
from litestar.config.compression import CompressionConfig
from litestar.datastructures import CacheControlHeader, State
from litestar.exceptions import NotFoundException
from litestar.handlers import BaseRouteHandler
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin, OpenAPIRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from litestar.static_files import create_static_files_router

from tablewright.hosting.club import Club
from tablewright.hosting.storage import Storage
from tablewright.lab.thinker import Thinker
from tablewright.registry import find_game, game_ids
from tablewright.web import (
    access,
    api,
    book,
    chronicle,
    errors,
    guide,
    home,
    host_page,
    live,
    notebook,
    odds_page,
    paper,
    replay,
    screen,
    table_page,
)
from tablewright.web.express import Express
from tablewright.web.gate import Gate
from tablewright.web.kit import FRAME, pages_of
from tablewright.web.limits import Limits
from tablewright.web.metrics import MEDIA_TYPE, Metrics
from tablewright.web.settings import MOST_BODY_BYTES, Settings

_PAGES = home, table_page, host_page, chronicle, notebook, replay, guide, screen, paper, book, odds_page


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


def create_app(storage: Storage, settings: Settings, minds: Callable[[str], bool] = lambda _: True) -> Litestar:
    """It moves the bots at the tables that it `minds`."""
    metrics = Metrics()

    @asynccontextmanager
    async def run_club(app: Litestar) -> AsyncIterator[None]:
        app.state.club = Club(storage, settings.bot_pace, settings.most_tables, minds)
        thinker = Thinker()
        app.state.club.adviser = thinker.advise
        metrics.watch(app.state.club)
        try:
            yield
        finally:
            thinker.close()
            await app.state.club.close()

    @get("/metrics", include_in_schema=False)
    async def show_metrics(request: api.AnyRequest) -> Response[bytes]:
        access.require_key(request, access.bearer(request), "Reading the metrics")
        return Response(metrics.text(), media_type=MEDIA_TYPE)

    games_own = [route for game_id in game_ids() for route in pages_of(find_game(game_id)).routes()]
    shared = [route for module in _PAGES for route in module.routes]
    pages = Router("/", route_handlers=[*shared, live.live, *games_own], include_in_schema=False)
    app = Litestar(
        [api.health, show_metrics, api.routes, pages, *_static_routes()],
        state=State({"settings": settings}),
        lifespan=[run_club],
        guards=[access.same_site_only],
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
    # Litestar's own middleware would miss the requests that match no route.
    app.asgi_handler = Gate(Express(app.asgi_handler), Limits(settings), metrics)
    return app
