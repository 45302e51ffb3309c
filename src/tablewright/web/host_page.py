"""The host's dialogs for replacing a lost link and deleting the table."""

import segno
from litestar import MediaType, get, post
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect
from markupsafe import Markup

from tablewright.hosting import seating
from tablewright.hosting.table import Table
from tablewright.web import access
from tablewright.web.api import AnyRequest
from tablewright.web.kit import FRAME

_HERE = "/t/{table_id:str}/{member_id:str}"


def _as_host(request: AnyRequest) -> access.Identify:
    return access.as_host(access.by_cookie(request, request.path_params["member_id"], None))


@get(f"{_HERE}/host/links", media_type=MediaType.HTML)
async def lost_links(request: AnyRequest, table_id: FromPath[str]) -> str:
    async with access.club_of(request).table(table_id) as table:
        _as_host(request)(table)
        guests = [
            (member, [table.name(seat) for seat in table.room.seats_of(member.id)])
            for member in table.room.members.values()
            if not member.host
        ]
        return FRAME.render("dialogs/lost_links.html", guests=guests)


@post(f"{_HERE}/invitations/again", status_code=200, media_type=MediaType.HTML)
async def new_link(request: AnyRequest, table_id: FromPath[str], member: FromQuery[str]) -> str:
    def work(table: Table) -> tuple[str, str]:
        token = seating.replace_link(table, _as_host(request)(table).member, member)
        return table.room.members[member].name, access.join_url(request, table_id, token)

    name, url = await access.club_of(request).change(table_id, work)
    code = Markup(segno.make(url, error="l").svg_inline(omitsize=True, border=2))
    return FRAME.render("dialogs/new_link.html", name=name, url=url, code=code)


@get(f"{_HERE}/host/delete", media_type=MediaType.HTML)
async def ask_to_delete(request: AnyRequest, table_id: FromPath[str], member_id: FromPath[str]) -> str:
    async with access.club_of(request).table(table_id) as table:
        _as_host(request)(table)
    return FRAME.render("dialogs/delete.html", here=f"/t/{table_id}/{member_id}")


@post(f"{_HERE}/host/delete")
async def delete(request: AnyRequest, table_id: FromPath[str]) -> Redirect:
    await access.club_of(request).delete(table_id, _as_host(request))
    return Redirect("/", status_code=303)


routes = [lost_links, new_link, ask_to_delete, delete]
