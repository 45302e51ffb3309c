"""The home page, making a table, and coming in by a link."""

import asyncio
from typing import Any
from urllib.parse import parse_qsl, quote, unquote

import msgspec
from litestar import MediaType, Response, get, post
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect

from tablewright.engine.match import Match
from tablewright.engine.refusals import Illegal, Unreadable
from tablewright.hosting import seating
from tablewright.hosting.errors import Forbidden
from tablewright.hosting.room import Chair, hashed
from tablewright.hosting.seating import Caller
from tablewright.hosting.table import Table
from tablewright.registry import find_game, game_ids
from tablewright.web import access, frame
from tablewright.web.api import AnyRequest
from tablewright.web.guide import course_of
from tablewright.web.kit import FRAME, pages_of
from tablewright.web.table_page import table_page

_TABLES_LISTED = 30
_NAME_COOKIE = "tablewright-name"


async def _fields(request: AnyRequest) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(), keep_blank_values=True))


def _last_name(request: AnyRequest) -> str:
    return unquote(request.cookies.get(_NAME_COOKIE, ""))


def _to_table(request: AnyRequest, device: str, path: str, name: str = "") -> Redirect:
    """A `name` is offered again at this browser's next table."""
    cookies = [access.cookie(request, access.DEVICE_COOKIE, device)]
    if name:
        cookies.append(access.cookie(request, _NAME_COOKIE, quote(name[: seating.NAME.most])))
    return Redirect(path, status_code=303, cookies=cookies)


async def _own_tables(request: AnyRequest) -> list[dict[str, Any]]:
    club, device = access.club_of(request), access.device_of(request)
    found: list[dict[str, Any]] = []
    for table_id, _ in await asyncio.to_thread(club.storage.tables_on, hashed(device), _TABLES_LISTED):
        try:
            async with club.table(table_id) as table:
                for member in seating.on_device(table, device):
                    if member.screen:
                        continue
                    seats = table.room.seats_of(member.id)
                    scene = frame.scene_of(table, Caller(member, next(iter(seats), "")))
                    chapter = table.game.chapter(table.match.state)
                    title, progress = frame.title_of(table, scene), f"{table.game.chapter_name} {chapter}"
                    progress = progress.capitalize() if title == table.game.title else f"{table.game.title}, {progress}"
                    found.append(
                        {
                            "url": f"/t/{table_id}/{member.id}",
                            "title": title,
                            "progress": progress * bool(chapter),
                            "seats": [scene.names[seat] for seat in seats],
                            "cover": (cover := pages_of(table.game).cover) and f"/games/{table.game.id}/{cover}",
                            "over": table.match.over,
                            "up": any(seat in scene.waiting for seat in seats),
                            "waiting": [scene.names[seat] for seat in scene.waiting],
                        }
                    )
        except (Unreadable, Illegal) as error:
            found.append({"url": "", "title": f"A table cannot be opened. {error}"})
    return sorted(found, key=lambda table: not table.get("up"))


@get("/", media_type=MediaType.HTML)
async def home(request: AnyRequest, key: FromQuery[str] = "") -> Response[Any]:
    if key:
        access.require_key(request, key)
        return Redirect("/", status_code=303, cookies=[access.cookie(request, access.KEY_COOKIE, key.strip())])
    games = [(game, pages_of(game), course_of(pages_of(game))) for game in map(find_game, game_ids())]
    locked = not access.is_key(request, request.cookies.get(access.KEY_COOKIE, ""))
    tables = await _own_tables(request)
    page = FRAME.render("home.html", games=games, tables=tables, locked=locked, own_name=_last_name(request))
    return Response(page, media_type=MediaType.HTML)


@post("/tables")
async def make_table(request: AnyRequest) -> Redirect:
    access.require_key(request, request.cookies.get(access.KEY_COOKIE, ""))
    fields, device = await _fields(request), access.device_of(request)
    game, company = find_game(fields.get("game", "")), fields.get("company", "friends")
    count, typed = fields.get("seats", ""), fields.get("name", "").strip()
    name = seating.NAME.parse(typed or "The host")
    options = {key.removeprefix("option."): value for key, value in fields.items() if key.startswith("option.")}
    seats = int(count) if count.isdecimal() and len(count) < 4 else None
    try:
        setup = msgspec.json.decode(fields.get("setup") or "null")
    except (msgspec.DecodeError, RecursionError) as error:
        raise Illegal("The table's set-up cannot be read.") from error
    course = course_of(pages_of(game)) if "guided" in fields else None
    match = Match.begin(
        game, demo="ready" in fields, seats=seats, options=course.options if course else options, setup=setup
    )
    own = [course.seat or match.waiting[0]] if course else match.seats[: None if company == "myself" else 1]

    def furnish(table: Table) -> str:
        for seat in match.seats:
            table.room.chairs[seat] = Chair(bot=company == "bots")
        host = seating.admit(table, name, own, host=True)
        seating.add_device(host, device)
        return host.id

    table_id, member_id = await access.club_of(request).create(match, furnish, device)
    return _to_table(request, device, f"/t/{table_id}/{member_id}" + "?guide" * bool(course), typed)


@get("/join/{table_id:str}/{token:str}", media_type=MediaType.HTML)
async def open_link(request: AnyRequest, table_id: FromPath[str], token: FromPath[str]) -> Response[Any]:
    """Merely opening an invitation does not use it up, since chat programs open links to preview them."""
    club, device = access.club_of(request), access.device_of(request)
    async with club.table(table_id) as table:
        if seating.by_token(table, token) is None:
            if hashed(token) not in table.room.invitations and (known := seating.on_device(table, device)):
                return _to_table(request, device, f"/t/{table_id}/{known[-1].id}")
            invitation = seating.find_invitation(table, token)
            host = next(member for member in table.room.members.values() if member.host)
            page = FRAME.render(
                "join.html",
                game=table.game,
                pages=pages_of(table.game),
                host=host.name,
                own_name=_last_name(request),
                screen=invitation.screen,
                seat=table.name(invitation.seat) if invitation.seat else "",
                member=table.room.members[invitation.member].name if invitation.member else "",
            )
            return Response(page, media_type=MediaType.HTML)

    def let_in(table: Table) -> str:
        if (member := seating.by_token(table, token)) is None:
            raise Forbidden("That link no longer opens this table.")
        if hashed(device) not in member.devices:
            seating.add_device(member, device)
            table.record()
        return member.id

    member_id = await club.change(table_id, let_in, device)
    async with club.table(table_id) as table:
        member = table.room.members[member_id]
        return table_page(request, table, Caller(member, seating.seat_for(table, member, None)), device)


@post("/join/{table_id:str}/{token:str}")
async def accept(request: AnyRequest, table_id: FromPath[str], token: FromPath[str]) -> Redirect:
    name, device = (await _fields(request)).get("name", "").strip(), access.device_of(request)

    def work(table: Table) -> str:
        return seating.redeem(table, token, name or "Guest", lambda member: seating.add_device(member, device))[0].id

    member_id = await access.club_of(request).change(table_id, work, device)
    return _to_table(request, device, f"/t/{table_id}/{member_id}?joined", name)


routes = [home, make_table, open_link, accept]
