"""Sheets, blank and filled, in PDF."""

import asyncio
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from litestar import Response, get
from litestar.params import FromPath

from tablewright import printing
from tablewright.engine.game import Game
from tablewright.hosting.errors import Missing
from tablewright.registry import find_game
from tablewright.web import frame
from tablewright.web.api import AnyRequest
from tablewright.web.kit import Section, Sheet, pages_of
from tablewright.web.table_page import HERE, visit

_TEMPLATES = Path(__file__).parent / "print"


class Pictures(dict[str, bytes]):
    def add(self, data: str | bytes, suffix: str = "svg") -> str:
        if not data:
            return ""
        name = f"picture-{len(self)}.{suffix}"
        self[name] = data.encode() if isinstance(data, str) else data
        return name


def plain(sections: Sequence[Section]) -> list[dict[str, Any]]:
    return [section._asdict() for section in sections]


def typeset(template: str, game: Game[Any], pictures: Pictures, **data: object) -> bytes:
    credit = f"{game.title} is by {game.credit}." if game.credit else ""
    files = pictures | {"sections.typ": (_TEMPLATES / "sections.typ").read_bytes()}
    values = {"game": game.title, "credit": credit, "ink": pages_of(game).ink, **data}
    return printing.pdf(_TEMPLATES / template, values, files)


def sheets_pdf(game: Game[Any], sheets: Sequence[Sheet]) -> bytes:
    if not sheets:
        raise Missing("There is no sheet to print yet.")
    pictures = Pictures()
    pages = [s._asdict() | {"sections": plain(s.sections), "picture": pictures.add(s.picture)} for s in sheets]
    return typeset("sheets.typ", game, pictures, sheets=pages)


def attachment(title: str, extension: str) -> dict[str, str]:
    name = "-".join(re.findall("[a-z0-9]+", title.lower()))[:80] or "tablewright"
    return {"Content-Disposition": f'attachment; filename="{name}.{extension}"'}


async def download(title: str, make: Callable[[], bytes]) -> Response[bytes]:
    return Response(await asyncio.to_thread(make), media_type="application/pdf", headers=attachment(title, "pdf"))


@get("/blank/{game_id:str}")
async def blank(game_id: FromPath[str]) -> Response[bytes]:
    game = find_game(game_id)
    return await download(f"{game.title} blank sheets", lambda: sheets_pdf(game, pages_of(game).blank_sheets()))


@get(f"{HERE}/sheets.pdf")
async def filled(request: AnyRequest) -> Response[bytes]:
    async with visit(request) as (table, caller):
        scene = frame.scene_of(table, caller)
        title, sheets = frame.title_of(table, scene), pages_of(table.game).sheets(scene)
    return await download(f"{title} sheets", lambda: sheets_pdf(table.game, sheets))


routes = [blank, filled]
