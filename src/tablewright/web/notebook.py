"""The notebook's dialogs, and pictures."""

import asyncio
import secrets

import msgspec
from litestar import MediaType, Response, get, post
from litestar.params import FromPath, FromQuery

from tablewright.engine.refusals import Illegal
from tablewright.hosting import pictures
from tablewright.hosting.errors import Forbidden, Missing
from tablewright.web import access, frame
from tablewright.web.api import AnyRequest
from tablewright.web.kit import pages_of
from tablewright.web.table_page import HERE, render, visit


@get(f"{HERE}/notebook", media_type=MediaType.HTML)
async def notebook(request: AnyRequest, find: FromQuery[str] = "") -> str:
    async with visit(request) as (table, caller):
        scene = frame.scene_of(table, caller)
        if (book := pages_of(table.game).notebook(scene)) is None:
            raise Missing("This game has no notebook.")
        words = find.casefold().split()
        notes = [n for n in book.notes if all(word in f"{n.title} {n.text} {n.sort}".casefold() for word in words)]
        return render(table, caller, "dialogs/notebook.html", scene=scene, notes=notes, find=find)


@post(f"{HERE}/pictures", request_max_body_size=pictures.MOST_BYTES)
async def upload(request: AnyRequest, table_id: FromPath[str]) -> dict[str, str]:
    """The body is the file. Nobody can fetch it until its id is in something that they see."""
    async with visit(request) as (_, caller):
        if not caller.seat:
            raise Forbidden("Only somebody with a seat can add a picture.")
    data, picture_id = await asyncio.to_thread(pictures.reencode, await request.body()), secrets.token_hex(16)
    storage = access.club_of(request).storage
    if not await asyncio.to_thread(storage.add_picture, table_id, picture_id, data, pictures.MOST_A_TABLE):
        raise Illegal(f"A table holds {pictures.MOST_A_TABLE} pictures at most.")
    return {"id": picture_id}


@get(f"{HERE}/pictures/{{picture_id:str}}")
async def picture(request: AnyRequest, table_id: FromPath[str], picture_id: FromPath[str]) -> Response[bytes]:
    async with visit(request) as (table, caller):
        view = msgspec.json.encode(table.game.seen_by(table.match.state, caller.seat or None))
    storage, seen = access.club_of(request).storage, msgspec.json.encode(picture_id) in view
    if not seen or (data := await asyncio.to_thread(storage.picture, table_id, picture_id)) is None:
        raise Missing("There is no such picture.")
    return Response(data, media_type=pictures.MEDIA_TYPE, headers={"Cache-Control": "private, max-age=86400"})


routes = [notebook, upload, picture]
