"""Help with a move: the guided first play's lessons and examples, and hints."""

import tomllib
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any

import msgspec
from litestar import MediaType, get
from litestar.params import FromQuery

from tablewright.engine.log import Record, Seat
from tablewright.engine.match import Match
from tablewright.engine.offers import Move, random_move
from tablewright.engine.refusals import Illegal
from tablewright.hosting import stand_ins
from tablewright.hosting.errors import Missing
from tablewright.hosting.seating import Caller
from tablewright.hosting.table import Table
from tablewright.web import access
from tablewright.web.api import AnyRequest
from tablewright.web.kit import Pages, pages_of
from tablewright.web.table_page import HERE, look, render, visit

_TRIES = 12


class Lesson(Record):
    """Taught while one of its `offers` stands, and learnt by making that move. One that comes `by_chance` is extra.

    "Show me" fills in the `example` answer, if there is one and it is allowed.
    """

    title: str
    text: str
    offers: list[str]
    by_chance: bool = False
    example: Any = None


class Course(Record):
    """It is played from `seat`, or else by whoever moves first, at a ready-made table with these `options`."""

    welcome: str
    farewell: str
    lesson: list[Lesson]
    seat: Seat = ""
    options: dict[str, Any] = msgspec.field(default_factory=dict)


@cache
def course_of(pages: Pages) -> Course | None:
    if pages.folder is None or not (path := pages.folder / "lessons.toml").exists():
        return None
    return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), Course)


def example(match: Match[Any], seat: Seat, kinds: Collection[str], rng: Random) -> Move | None:
    """The bot's move, if it ever picks one of these kinds, and otherwise any such move."""
    wanted = [offer for offer in match.moves(seat) if offer.id.partition(":")[0] in kinds]
    if not wanted:
        return match.suggest(seat, rng)
    course = course_of(pages_of(match.game))
    for lesson in course.lesson if course else ():
        if lesson.example is not None and wanted[0].id in lesson.offers:
            with suppress(Illegal):
                wanted[0].question.parse(lesson.example)
                return Move(wanted[0].id, lesson.example)
    for _ in range(_TRIES):
        if (move := match.suggest(seat, rng)) is not None and move.offer.partition(":")[0] in kinds:
            return move
    return random_move([offer for offer in wanted if offer.question.possible] or wanted, rng)


@get(f"{HERE}/guide", media_type=MediaType.HTML)
async def guide(request: AnyRequest) -> str:
    async with visit(request) as (table, caller):
        if (course := course_of(pages_of(table.game))) is None:
            raise Missing("This game has no guide.")
        return render(table, caller, "guide.html", course=course)


@get(f"{HERE}/example")
async def show_me(request: AnyRequest, kinds: FromQuery[str] = "") -> dict[str, Any]:
    def work(table: Table, caller: Caller) -> Move | None:
        rng = Random(f"{table.id}:{caller.seat}:{table.version(caller.seat)}")
        return example(table.match, caller.seat, kinds.split(), rng) if caller.seat else None

    if (move := await look(request, work, "example")) is None:
        raise Missing("You have no move to make just now.")
    return move._asdict()


@get(f"{HERE}/hint")
async def hint(request: AnyRequest) -> dict[str, Any]:
    def work(table: Table, caller: Caller) -> tuple[str, int, bytes, Move | None]:
        move = stand_ins.suggestion(table, caller.seat) if caller.seat else None
        return caller.seat, table.version(caller.seat), msgspec.json.encode(table.match.save()), move

    seat, version, saved, move = await look(request, work, "bot")
    if move is None:
        raise Missing("You have no move to make just now.")
    adviser = access.club_of(request).adviser
    advice = await adviser(saved, seat, "hardest", version) if adviser else None
    move, reason = advice or (move, "It is what the rules of thumb choose here.")
    return {**move._asdict(), "reason": reason}


routes = [guide, show_me, hint]
