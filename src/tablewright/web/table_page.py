"""The table's page, and the dialogs that it opens."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import msgspec
import segno
from litestar import MediaType, Response, get, post
from litestar.params import FromPath, FromQuery, JSONBody
from markupsafe import Markup

from tablewright.engine.log import Kind
from tablewright.engine.offers import Role
from tablewright.engine.refusals import Illegal
from tablewright.hosting import commands, consent, seating, story
from tablewright.hosting.club import Command
from tablewright.hosting.errors import Forbidden, Missing
from tablewright.hosting.seating import Caller
from tablewright.hosting.table import Table
from tablewright.web import access, frame
from tablewright.web.api import Accepted, AnyRequest, Way, invitations_for
from tablewright.web.kit import pages_of, whole

T = TypeVar("T")
HERE = "/t/{table_id:str}/{member_id:str}"
_BREAK_SECONDS = 3 * 3600
_RECAP_CHAPTERS = 4
_RECAP_LINES = 8


@asynccontextmanager
async def visit(request: AnyRequest) -> AsyncIterator[tuple[Table, Caller]]:
    """The table in the request's path, and the browser's place at it."""
    async with access.club_of(request).table(request.path_params["table_id"]) as table:
        yield table, identify(request)(table)


async def look(request: AnyRequest, work: Callable[[Table, Caller], T], kind: Hashable) -> T:
    """A visit that may take long, and so must not hold up other tables. See `Club.read`."""
    who = identify(request)
    return await access.club_of(request).read(request.path_params["table_id"], lambda t: work(t, who(t)), kind)


def identify(request: AnyRequest) -> access.Identify:
    return access.by_cookie(request, request.path_params["member_id"], request.query_params.get("seat"))


def render(table: Table, caller: Caller, template: str, /, **values: object) -> Markup:
    pages = pages_of(table.game)
    here = f"/t/{table.id}/{caller.member.id}"
    return pages.render(template, game=table.game, pages=pages, here=here, seat=caller.seat, **values)


def qr_code(url: str) -> Markup:
    return Markup(segno.make(url, error="l").svg_inline(omitsize=True, border=2))


def table_page(request: AnyRequest, table: Table, caller: Caller, device: str) -> Response[Any]:
    caller = frame.follow_the_move(table, caller)
    scene, room = frame.scene_of(table, caller, commands.offers_in_view), table.room
    guests_to_come = any(not chair.holder and not chair.bot for chair in room.chairs.values())
    opening = (
        "recap" if room.moved_at and time.time() - room.moved_at > _BREAK_SECONDS and not caller.member.screen else ""
    )
    page = render(
        table,
        caller,
        "table.html",
        title=frame.title_of(table, scene),
        version=table.version(caller.seat),
        screen=caller.member.screen,
        regions=frame.regions(table, caller, scene, whole),
        log=frame.log_html(table, scene, frame.recent_lines(table, caller)),
        opening="invitations" if caller.member.host and guests_to_come and not room.invitations else opening,
    )
    return Response(page, media_type=MediaType.HTML, cookies=[access.cookie(request, access.DEVICE_COOKIE, device)])


@get(HERE, media_type=MediaType.HTML)
async def show(request: AnyRequest) -> Response[Any]:
    device = access.device_of(request)
    return await look(request, lambda table, caller: table_page(request, table, caller, device), "page")


@post(f"{HERE}/commands", status_code=200)
async def command(request: AnyRequest, table_id: FromPath[str], data: JSONBody[Command]) -> Accepted:
    return Accepted(await access.club_of(request).command(table_id, identify(request), data))


class Draft(msgspec.Struct):
    offer: str
    answer: Any = None


@post(f"{HERE}/forecast", status_code=200, media_type=MediaType.HTML)
async def forecast(request: AnyRequest, data: JSONBody[Draft]) -> str:
    def work(table: Table, caller: Caller) -> str:
        known = table.match.imagine(caller.seat or None) if table.game.secrets else table.match
        offer = next((o for o in known.moves(caller.seat) if o.id == data.offer), None) if caller.seat else None
        try:
            return render(table, caller, "forecast.html", forecast=offer and offer.foresee(data.answer), refusal=None)
        except Illegal as refusal:
            return render(table, caller, "forecast.html", forecast=None, refusal=refusal)

    return await look(request, work, "forecast")


@post(f"{HERE}/dice", status_code=200)
async def dice(request: AnyRequest, data: JSONBody[Draft]) -> dict[str, object]:
    def work(table: Table, caller: Caller) -> dict[str, object]:
        own = caller.seat in table.match.real_dice
        ahead = table.match.dice_ahead(caller.seat, data.offer, data.answer) if own else None
        return {"sides": ahead.sides, "names": ahead.names, "label": ahead.label} if ahead else {}

    return await look(request, work, "dice")


@get(f"{HERE}/form", media_type=MediaType.HTML)
async def form(request: AnyRequest, offer: FromQuery[str]) -> str:
    async with visit(request) as (table, caller):
        scene, pages = frame.scene_of(table, caller), pages_of(table.game)
        note = pages.note(scene, offer.partition(":")[2])
        return render(
            table,
            caller,
            "dialogs/form.html",
            offer=commands.find_offer(table, caller, offer),
            version=table.version(caller.seat),
            backdrop=lambda: (
                pages.render("note_sketch.html", note=note, scene=scene) if note else pages.backdrop(scene)
            ),
        )


@get(f"{HERE}/people", media_type=MediaType.HTML)
async def people(request: AnyRequest) -> str:
    async with visit(request) as (table, caller):
        scene, room = frame.scene_of(table, caller), table.room
        return render(
            table,
            caller,
            "dialogs/people.html",
            scene=scene,
            me=caller.member,
            seats=frame.people(table, caller, scene),
            chair=room.chairs.get(caller.seat),
            watchers=[member for member in room.members.values() if not room.seats_of(member.id)],
            real_dice=room.real_dice,
        )


@get(f"{HERE}/menu", media_type=MediaType.HTML)
async def menu(request: AnyRequest) -> str:
    async with visit(request) as (table, caller):
        offers = table.match.offers(caller.seat) if caller.seat else []
        return render(
            table,
            caller,
            "dialogs/menu.html",
            edits=[offer for offer in offers if offer.role is Role.EDIT and not offer.id.startswith("notebook.")],
            notebook=pages_of(table.game).notebook(frame.scene_of(table, caller)) is not None,
            corrections=[offer for offer in offers if offer.role is Role.CORRECTION],
            host=caller.member.host,
            levels=any(offer.id == "table.bot_level" for offer in commands.offers(table, caller)),
            can_undo=consent.undo_target(table, caller.seat) is not None,
            tally=sorted(table.room.tally.items()),
        )


@post(f"{HERE}/invitations", status_code=200, media_type=MediaType.HTML)
async def invitations(request: AnyRequest, table_id: FromPath[str], own: FromQuery[bool] = False) -> str:
    """For the host's guests or, with `own`, for the member's other device."""
    device = access.device_of(request)

    def work(table: Table) -> str:
        caller, serial = identify(request)(table), table.room.serial
        if own:
            token = seating.invite(table, device, member=caller.member.id)
            ways = [Way(None, caller.member.name, token, access.join_url(request, table_id, token))]
        elif caller.member.host:
            ways = invitations_for(request, table, device)
        else:
            raise Forbidden("Only the host can invite.")
        if table.room.serial != serial:
            table.record()
        bots = {seat for seat, chair in table.room.chairs.items() if chair.bot}
        ways.sort(key=lambda way: (way.seat is None, way.seat in bots))
        codes = [(way, qr_code(way.url), way.seat in bots) for way in ways]
        local = not access.settings_of(request).key
        return render(table, caller, "dialogs/invitations.html", ways=codes, own=own, local=local)

    return await access.club_of(request).change(table_id, work)


@get(f"{HERE}/card", media_type=MediaType.HTML)
async def card(request: AnyRequest, table_id: FromPath[str], thing: FromQuery[str]) -> str:
    """A thing's present state, and every line of the log that mentions it."""
    async with visit(request) as (table, _):
        last = table.n
    found = await asyncio.to_thread(access.club_of(request).storage.rows, table_id, 0, None, thing[:80])

    def work(table: Table, caller: Caller) -> str:
        rows = [row for row in found if row.n <= last and not row.undone]
        life = story.mentions(rows, caller.seat, thing)
        scene = frame.scene_of(table, caller)
        names = story.names_in([*story.lines(rows, caller.seat), *frame.recent_lines(table, caller)])
        pages = pages_of(table.game)
        note = pages.note(scene, thing)
        head = pages.render("note_card.html", note=note, scene=scene) if note else pages.card(scene, thing)
        name = names.get(thing, "")
        return render(table, caller, "dialogs/card.html", head=head, name=name, life=life, names=names, scene=scene)

    return await look(request, work, ("card", len(found).bit_length()))


async def _panel(request: AnyRequest, name: str, query: dict[str, str]) -> str:
    def work(table: Table, caller: Caller) -> Markup | None:
        return pages_of(table.game).panel(frame.scene_of(table, caller), name, query)

    if (html := await look(request, work, ("panel", name[:40]))) is None:
        raise Missing("This game has no such panel.")
    return html


@get(f"{HERE}/panel/{{name:str}}", media_type=MediaType.HTML)
async def panel(request: AnyRequest, name: FromPath[str]) -> str:
    return await _panel(request, name, dict(request.query_params))


@post(f"{HERE}/panel/{{name:str}}", status_code=200, media_type=MediaType.HTML)
async def posted_panel(request: AnyRequest, name: FromPath[str], data: JSONBody[dict[str, str]]) -> str:
    """The same, for a query too long for an address."""
    return await _panel(request, name, data)


@get(f"{HERE}/file/{{name:str}}")
async def file(request: AnyRequest, name: FromPath[str]) -> Response[bytes]:
    def work(table: Table, caller: Caller) -> tuple[str, bytes] | None:
        return pages_of(table.game).file(frame.scene_of(table, caller), name)

    if (found := await look(request, work, ("file", name[:40]))) is None:
        raise Missing("This game has no such file.")
    return Response(found[1], media_type=found[0], headers={"Content-Disposition": "attachment"})


@get(f"{HERE}/recap", media_type=MediaType.HTML)
async def recap(request: AnyRequest, since: FromQuery[int | None] = None) -> Response[str]:
    """The last few chapters, or what has happened `since` a version."""
    async with visit(request) as (table, caller):
        lines = [line for line in story.lines(table.tail, caller.seat) if not line.undone]
        headings = [index for index, line in enumerate(lines) if line.entry.kind is Kind.HEADING]
        told = lines[headings[-_RECAP_CHAPTERS] if len(headings) >= _RECAP_CHAPTERS else 0 :]
        kinds = Kind.HEADING, Kind.EVENT, Kind.STORY
        if since is not None:
            told = [
                line
                for line in lines
                if line.version > since and line.entry.kind in (*kinds, Kind.CHAT, Kind.CORRECTION)
            ]
            if not told:
                return Response("", status_code=204)
        retelling = pages_of(table.game).retelling
        # A few lines are clearest as they stand.
        all_of_it = told if since is None else [line for line in lines if line.version > since]
        prose = retelling.passages(all_of_it, since is not None) if retelling and len(told) > _RECAP_LINES else []
        html = render(
            table,
            caller,
            "dialogs/recap.html",
            passages=prose,
            since=since,
            lines=told if since is not None else [line for line in told if line.entry.kind in kinds],
            names=story.names_in(lines),
            scene=frame.scene_of(table, caller),
            suspended=table.match.suspended,
        )
    return Response(html, media_type=MediaType.HTML)


routes = [show, command, forecast, dice, form, people, menu, invitations, card, panel, posted_panel, file, recap]
