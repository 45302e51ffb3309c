"""A shared screen: a place at the table that holds no seat, and shows the way in to those that are open."""

from litestar import MediaType, post
from litestar.params import FromPath

from tablewright.hosting import seating
from tablewright.hosting.errors import Forbidden
from tablewright.hosting.table import Table
from tablewright.web import access
from tablewright.web.api import AnyRequest, invitations_for
from tablewright.web.table_page import HERE, identify, qr_code, render


@post(f"{HERE}/screen", status_code=200, media_type=MediaType.HTML)
async def invite_screen(request: AnyRequest, table_id: FromPath[str]) -> str:
    def work(table: Table) -> str:
        caller, serial = identify(request)(table), table.room.serial
        if not caller.member.host:
            raise Forbidden("Only the host can set up a shared screen.")
        token = seating.invite(table, access.device_of(request), screen=True)
        if table.room.serial != serial:
            table.record()
        url = access.join_url(request, table_id, token)
        return render(table, caller, "dialogs/screen.html", url=url, code=qr_code(url))

    return await access.club_of(request).change(table_id, work)


@post(f"{HERE}/ways-in", status_code=200, media_type=MediaType.HTML)
async def ways_in(request: AnyRequest, table_id: FromPath[str]) -> str:
    """A code for each open seat or, when all are taken, one to watch."""

    def work(table: Table) -> str:
        caller, serial = identify(request)(table), table.room.serial
        if not caller.member.screen:
            raise Forbidden("Only a shared screen shows the ways in.")
        ways = invitations_for(request, table, access.device_of(request))
        if table.room.serial != serial:
            table.record()
        codes = [(way, qr_code(way.url)) for way in ways[:-1] or ways]
        return render(table, caller, "ways_in.html", codes=codes, local=not access.settings_of(request).key)

    return await access.club_of(request).change(table_id, work)


routes = [invite_screen, ways_in]
