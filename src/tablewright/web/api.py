"""The HTTP API."""

from functools import partial
from typing import Annotated, Any, TypeAlias

import msgspec
from litestar import Request, Response, Router, delete, get, post
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Struct

from tablewright.engine.log import Dice, Seat
from tablewright.engine.match import Match
from tablewright.engine.offers import Move
from tablewright.hosting import commands, seating, stand_ins, story
from tablewright.hosting.club import Club, Command
from tablewright.hosting.errors import Unavailable
from tablewright.hosting.room import Row
from tablewright.hosting.seating import Caller
from tablewright.hosting.table import TAIL_LINES, Table
from tablewright.registry import find_game, game_ids
from tablewright.web import access
from tablewright.web.errors import Problem

AnyRequest: TypeAlias = Request[Any, Any, Any]
SeatQuery: TypeAlias = Annotated[str | None, QueryParameter(description="Which seat, for a token that holds several.")]
_LOG_PAGE = 200
_REFUSALS = {
    400: "The request has the wrong shape.",
    401: "No token was sent.",
    403: "The token does not open this table, or may not do this.",
    404: "There is no such table or person.",
    409: "That offer, or the edited field, has changed since `version`; or the server holds all the tables it may.",
    413: "The body is too large.",
    422: "The answer is illegal, or the key was used for another command.",
    429: "A limit on requests or connections has been reached. See `Retry-After`.",
    503: "The database did not confirm it. Send it again.",
}


def _refusals(*statuses: int) -> dict[int, ResponseSpec]:
    return {status: ResponseSpec(Problem, False, _REFUSALS[status]) for status in sorted({*statuses, 429, 503})}


_AT_TABLE = _refusals(400, 401, 403, 404)


class NewTable(Struct, forbid_unknown_fields=True):
    game: str
    demo: bool = False
    seats: int | None = None
    options: dict[str, Any] | None = None
    setup: dict[str, Any] | None = None


class Way(Struct):
    """`seat` is null for an invitation to watch."""

    seat: Seat | None
    name: str
    token: str
    url: str


class MadeTable(Struct, omit_defaults=True):
    id: str
    host_token: str
    invitations: list[Way]
    seats: list[Way] | None = None


class Arrival(Struct, forbid_unknown_fields=True):
    invitation: str
    name: str = "Guest"


class Admission(Struct):
    token: str
    seat: Seat | None


class Person(Struct):
    id: str
    name: str
    host: bool
    seats: list[Seat]


class OfferShown(Struct):
    id: str
    label: str
    role: str
    schema: dict[str, Any]


class LogLine(Struct):
    version: int
    kind: str
    text: str
    seat: Seat | None
    private: bool
    undone: bool
    rule: str
    working: tuple[str, ...]
    dice: Dice | None


class TableShown(Struct):
    """`more` says that the log goes on after this page."""

    game: str
    seat: Seat | None
    version: int
    over: bool
    waiting: list[Seat]
    view: Any
    offers: list[OfferShown]
    log: list[LogLine]
    more: bool


class Suggestion(Struct):
    offer: str
    answer: Any


class Accepted(Struct):
    version: int


class GameShown(Struct):
    id: str
    title: str


def invitations_for(request: AnyRequest, table: Table, secret: str) -> list[Way]:
    """One for each seat that nobody holds, and one to watch."""
    ways = []
    for seat in [*seating.open_seats(table), ""]:
        token = seating.invite(table, secret, seat)
        name = table.name(seat) if seat else "Watch"
        ways.append(Way(seat or None, name, token, access.join_url(request, table.id, token)))
    return ways


@get("/healthz", summary="Whether the server is ready", responses=_refusals())
async def health(request: AnyRequest) -> dict[str, str]:
    club = access.club_of(request)
    await club.chores.waiting(club.storage.ping)
    if club.trouble:
        raise Unavailable(club.trouble)
    return {"status": "ok"}


@get("/games", summary="The installed games")
async def list_games() -> list[GameShown]:
    return [GameShown(game_id, find_game(game_id).title) for game_id in game_ids()]


@post("/tables", summary="Make a table", status_code=201, responses=_refusals(400, 401, 409, 413, 422))
async def make_table(request: AnyRequest, data: JSONBody[NewTable]) -> MadeTable:
    """A demo is set up and ready to play, and comes with a token for each seat.

    A server that is open to others wants its server key as the bearer token.
    """
    access.require_key(request, access.bearer(request))
    club, game = access.club_of(request), find_game(data.game)
    begin = partial(Match.begin, game, demo=data.demo, seats=data.seats, options=data.options, setup=data.setup)
    match = await club.chores.heavy(begin)

    def furnish(table: Table) -> MadeTable:
        host_token = seating.give_token(seating.admit(table, "The host", host=True))
        seats = []
        for number, seat in enumerate(match.seats if data.demo else (), 1):
            token = seating.give_token(seating.admit(table, f"Player {number}", [seat]))
            seats.append(Way(seat, table.name(seat), token, access.join_url(request, table.id, token)))
        return MadeTable(table.id, host_token, invitations_for(request, table, host_token), seats or None)

    return (await club.create(match, furnish))[1]


@post("/tables/{table_id:str}/invitations", summary="List the invitations", status_code=200, responses=_AT_TABLE)
async def invitations(request: AnyRequest, table_id: FromPath[str]) -> list[Way]:
    """For the host. Any that have been used or withdrawn are made anew."""
    identify = access.as_host(access.by_token(request, None))

    def work(table: Table) -> list[Way]:
        identify(table)
        serial = table.room.serial
        ways = invitations_for(request, table, access.bearer(request))
        if table.room.serial != serial:
            table.record()
        return ways

    return await access.club_of(request).change(table_id, work)


@post("/tables/{table_id:str}/members", summary="Accept an invitation", responses=_refusals(400, 403, 404, 413, 422))
async def accept_invitation(request: AnyRequest, table_id: FromPath[str], data: JSONBody[Arrival]) -> Admission:
    """Trades an invitation's token, once, for a bearer token."""

    def work(table: Table) -> Admission:
        member, token = seating.redeem(table, data.invitation, data.name, seating.give_token)
        return Admission(token, seating.seat_for(table, member, None) or None)

    return await access.club_of(request).change(table_id, work)


@get("/tables/{table_id:str}/members", summary="The people at a table", responses=_AT_TABLE)
async def list_members(request: AnyRequest, table_id: FromPath[str]) -> list[Person]:
    identify = access.by_token(request, None)
    async with access.club_of(request).table(table_id) as table:
        identify(table)
        return [Person(m.id, m.name, m.host, table.room.seats_of(m.id)) for m in table.room.members.values()]


@post(
    "/tables/{table_id:str}/members/{member_id:str}/invitation",
    summary="Replace a lost link",
    responses=_AT_TABLE | _refusals(422),
)
async def replace_link(request: AnyRequest, table_id: FromPath[str], member_id: FromPath[str]) -> Way:
    """For the host. The person keeps their seats; their old token and browsers stop working."""
    identify = access.as_host(access.by_token(request, None))

    def work(table: Table) -> Way:
        token = seating.replace_link(table, identify(table).member, member_id)
        member = table.room.members[member_id]
        seat = seating.seat_for(table, member, None) or None
        return Way(seat, member.name, token, access.join_url(request, table_id, token))

    return await access.club_of(request).change(table_id, work)


@delete("/tables/{table_id:str}", summary="Delete a table for good", responses=_AT_TABLE)
async def delete_table(request: AnyRequest, table_id: FromPath[str]) -> None:
    """For the host."""
    await access.club_of(request).delete(table_id, access.as_host(access.by_token(request, None)))


@get("/tables/{table_id:str}", summary="The table as one seat sees it", responses=_AT_TABLE)
async def show_table(
    request: AnyRequest,
    table_id: FromPath[str],
    seat: SeatQuery = None,
    after: Annotated[int | None, QueryParameter(description="Give the log from just after this version.")] = None,
) -> TableShown:
    """Without `after`, the log has its latest lines."""
    club, identify = access.club_of(request), access.by_token(request, seat)

    def look(table: Table) -> tuple[TableShown, Caller, int, list[Row]]:
        caller, match = identify(table), table.match
        shown = TableShown(
            table.game.id,
            caller.seat or None,
            table.version(caller.seat),
            match.over,
            list(match.waiting),
            msgspec.Raw(msgspec.json.encode(table.game.seen_by(match.state, caller.seat or None))),
            [OfferShown(o.id, o.label, o.role, o.schema) for o in commands.offers(table, caller)],
            [],
            False,
        )
        return shown, caller, table.n, list(table.tail)

    shown, caller, last, rows = await club.read(table_id, look, "api")
    if after is None:
        lines = story.lines(rows, caller.seat)[-TAIL_LINES:]
    elif rows and rows[0].happening.version(caller.seat) <= after:
        lines = [line for line in story.lines(rows, caller.seat) if line.version > after]
    else:
        lines = await club.chores.waiting(story.read_after, club.storage, table_id, caller.seat, after, last, _LOG_PAGE)
    names = story.names_in(lines)
    for line in lines:
        # A page ends between steps, so that the next can begin at a version.
        if len(shown.log) >= _LOG_PAGE and line.version != shown.log[-1].version:
            shown.more = True
            break
        e = line.entry
        text = e.text({} if line.undone else names)
        shown.log.append(
            LogLine(line.version, e.kind, text, e.by, e.to is not None, line.undone, e.rule, e.working, e.dice)
        )
    return shown


@get(
    "/tables/{table_id:str}/suggestion",
    summary="A legal move",
    responses={204: ResponseSpec(None, False, "The seat has nothing to do."), **_AT_TABLE},
)
async def suggest(request: AnyRequest, table_id: FromPath[str], seat: SeatQuery = None) -> Response[Suggestion | None]:
    """What the `rules` bot would do in this seat."""
    move = await suggestion_for(access.club_of(request), table_id, access.by_token(request, seat))
    return Response(None, status_code=204) if move is None else Response(move)


async def suggestion_for(club: Club, table_id: str, identify: access.Identify) -> Suggestion | None:
    def think(table: Table) -> Move | None:
        return stand_ins.suggestion(table, own) if (own := identify(table).seat) else None

    move = await club.read(table_id, think, "bot")
    return None if move is None else Suggestion(*move)


@post("/tables/{table_id:str}/commands", summary="Take an offer", status_code=200, responses=_refusals(*_REFUSALS))
async def command(
    request: AnyRequest, table_id: FromPath[str], data: JSONBody[Command], seat: SeatQuery = None
) -> Accepted:
    """It is on the disk before the reply. Sending the same command again gets the same reply, and does nothing."""
    return Accepted(await access.club_of(request).command(table_id, access.by_token(request, seat), data))


routes = Router(
    "/api",
    route_handlers=[
        list_games,
        make_table,
        invitations,
        accept_invitation,
        list_members,
        replace_link,
        delete_table,
        show_table,
        suggest,
        command,
    ],
)
