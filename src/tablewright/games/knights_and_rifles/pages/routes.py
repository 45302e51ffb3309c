"""Uploading a map or a pack, and fetching the parts of its picture that the players have seen."""

import asyncio
import math
import re
import secrets
from copy import deepcopy
from pathlib import PureWindowsPath

import msgspec
from litestar import Response, get, post
from litestar.params import FromPath, FromQuery
from msgspec.structs import replace

from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.catalogue import entry
from tablewright.games.knights_and_rifles.homebrew import brews
from tablewright.games.knights_and_rifles.maps import Map, blank, uvtt
from tablewright.games.knights_and_rifles.maps.fog import masked
from tablewright.games.knights_and_rifles.maps.layout import MOST_SQUARES
from tablewright.games.knights_and_rifles.pages import tiles
from tablewright.hosting import commands, pictures
from tablewright.hosting.club import Command
from tablewright.hosting.errors import Missing
from tablewright.web import access
from tablewright.web.api import AnyRequest
from tablewright.web.table_page import HERE, visit

_LONGEST_SIDE = 4000


def read_map(data: bytes, name: str, across: int = 0) -> uvtt.Imported:
    """A Universal VTT file, or a picture with so many squares `across`. Its picture comes back ready to store."""
    if not uvtt.is_picture(data):
        found = uvtt.read_uvtt(data, name)
        if not found.picture:
            return found
        picture = pictures.reencode(found.picture, _LONGEST_SIDE)
        if not math.isclose(tiles.squares_down(picture, found.covers[0]), found.covers[1], rel_tol=0.02):
            found.warnings.append("The picture is not the shape of the grid, and is stretched to fit it.")
        return found._replace(picture=tiles.padded(picture, found.covers, found.map))
    if not 1 <= across <= MOST_SQUARES:
        raise Illegal(f"Say how many squares the picture is across, from 1 to {MOST_SQUARES}.")
    picture = pictures.reencode(data, _LONGEST_SIDE)
    down = tiles.squares_down(picture, across)
    board = blank(name, across, max(1, math.ceil(down - 0.1)))
    advice = "A picture has no walls, so nothing blocks sight until you draw some."
    return uvtt.Imported(board, tiles.padded(picture, (across, down), board), (across, down), [advice])


@post(f"{HERE}/map", request_max_body_size=uvtt.MOST_BYTES)
async def upload(
    request: AnyRequest, table_id: FromPath[str], file: FromQuery[str], name: FromQuery[str], across: FromQuery[int] = 0
) -> dict[str, object]:
    """The body is the file. Players see `name`, but never the file's own."""
    async with visit(request) as (table, caller):
        commands.find_offer(table, caller, "map.import")
        version = table.version(caller.seat)
    club = access.club_of(request)
    try:
        found = await asyncio.to_thread(read_map, await request.body(), name, across)
    except Illegal as refusal:
        raise Illegal(f"{PureWindowsPath(file).name[:80]}: {refusal.message}") from None
    board = replace(found.map, picture=secrets.token_hex(16) if found.picture else "")
    stored = (table_id, board.picture, found.picture, pictures.MOST_A_TABLE)
    if found.picture and not await asyncio.to_thread(club.storage.add_picture, *stored):
        raise Illegal(f"A table holds {pictures.MOST_A_TABLE} pictures at most.")
    answer = msgspec.json.decode(msgspec.json.encode({"map": board}))
    identify = access.by_cookie(request, caller.member.id, caller.seat)
    await club.command(table_id, identify, Command(secrets.token_hex(16), version, "map.import", answer))
    return {"size": [board.width, board.height], "doors": len(board.doors), "warnings": found.warnings}


@get(HERE + "/map/{picture:str}/{left:int}/{top:int}/{squares:str}")
async def tile(
    request: AnyRequest,
    table_id: FromPath[str],
    picture: FromPath[str],
    left: FromPath[int],
    top: FromPath[int],
    squares: FromPath[str],
) -> Response[bytes]:
    """`squares` are those that the page asks for. It gets only those of them that the party has seen."""
    async with visit(request) as (table, _):
        state = table.match.state
        board: Map | None = getattr(state, "map", None)
        if not isinstance(board, Map) or masked(board.picture) != picture or not board.holds((left, top)):
            raise Missing("There is no such picture.")
        allowed = tiles.tile_at(board, state.fog, left, top)
    whole = await asyncio.to_thread(access.club_of(request).storage.picture, table_id, board.picture)
    if whole is None or not re.fullmatch("[0-9a-f]{1,16}", squares):
        raise Missing("There is no such picture.")
    asked = int(squares, 16)
    data = await asyncio.to_thread(tiles.cut, whole, board, allowed._replace(seen=asked & allowed.seen))
    keep = "no-store" if asked & ~allowed.seen else "private, max-age=86400"
    return Response(data, media_type=pictures.MEDIA_TYPE, headers={"Cache-Control": keep})


@post(f"{HERE}/pack", request_max_body_size=entry.MOST_BYTES)
async def upload_pack(request: AnyRequest, table_id: FromPath[str], file: FromQuery[str]) -> dict[str, object]:
    """The body is a TOML pack or a CSV sheet, which may be longer than a command can be."""
    async with visit(request) as (table, caller):
        commands.find_offer(table, caller, "brew.pack")
        version, own = table.version(caller.seat), deepcopy(brews.brew_of(table.match.state))
    name = PureWindowsPath(file).name[-80:]
    text = entry.decoded(name, await request.body())
    new = await asyncio.to_thread(brews.read_brew, name, text, own)
    identify = access.by_cookie(request, caller.member.id, caller.seat)
    command = Command(secrets.token_hex(16), version, "brew.pack", {"text": text, "file": name})
    await access.club_of(request).command(table_id, identify, command)
    return {"said": " ".join(brews.report(new, name)[:4])}


ROUTES = [upload, tile, upload_pack]
