"""Everything that somebody at a table can do, and doing it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from tablewright.engine.log import Seat
from tablewright.engine.match import Match
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Json
from tablewright.engine.refusals import Illegal, shown
from tablewright.hosting import consent, seating, sights, stand_ins, talk
from tablewright.hosting.room import SPECTATOR, Row
from tablewright.hosting.seating import Caller
from tablewright.hosting.storage import Storage
from tablewright.hosting.table import Table, load_match, read_snapshot


def _in_view(table: Table, seat: Seat) -> list[Offer]:
    if (found := table.memo.get(("offers", seat))) is None:
        match = table.match
        found = table.memo["offers", seat] = [*match.moves(seat), *table.game.edits_in_view(match.state, seat)]
    return found


def _marks(table: Table, seat: Seat) -> dict[str, str]:
    if seat == SPECTATOR:
        return {}
    match = table.match
    marks = dict.fromkeys([offer.id for offer in _in_view(table, seat)], "") | match.occasions(seat)
    if (target := consent.undo_target(table, seat)) is not None:
        marks["table.undo"] = str(target.n)
    return marks | {f"table.{verb}:{p.id}": "" for p in table.room.proposals for verb in ("agree", "refuse")}


def new_table(table_id: str, match: Match[Any], past: Callable[[int], bytes]) -> Table:
    return Table(table_id, match, past, _marks)


def open_table(table_id: str, n: int, data: bytes, tail: Iterable[Row], past: Callable[[int], bytes]) -> Table:
    table = Table(table_id, load_match(read_snapshot(data)), past, _marks)
    table.reopen(n, data, tail)
    return table


def stored_table(storage: Storage, table_id: str) -> Table:
    n, past = storage.last_step(table_id), partial(storage.snapshot, table_id)
    return open_table(table_id, n, past(n), storage.tail(table_id, n), past)


def table_offers(table: Table, caller: Caller) -> list[Offer]:
    """Offers that every game has. Their ids begin with `table.`"""
    if caller.member.screen:
        return []
    return [
        *consent.offers(table, caller),
        *stand_ins.offers(table, caller),
        *talk.offers(table, caller),
        *seating.offers(table, caller),
    ]


def _game_offers(table: Table, seat: Seat, every: bool = False) -> list[Offer]:
    """A throw that is already waiting cannot be typed in once leave for real dice has ended."""
    found = [] if not seat else table.match.offers(seat) if every else _in_view(table, seat)
    if table.match.rolling and seat not in table.match.real_dice:
        return [offer for offer in found if offer.id != "real_dice"]
    return found


def offers(table: Table, caller: Caller) -> list[Offer]:
    return [*_game_offers(table, caller.seat, every=True), *table_offers(table, caller)]


def offers_in_view(table: Table, caller: Caller) -> list[Offer]:
    """Those that a page shows with no dialog open."""
    if caller.member.screen:
        return []
    shared = *consent.offers(table, caller), *stand_ins.passes(table, caller), talk.chat(table, caller)
    return [*_game_offers(table, caller.seat), *shared]


def _likeliest_first(table: Table, seat: Seat) -> Iterator[Offer]:
    yield from _game_offers(table, seat)
    yield from _game_offers(table, seat, every=True)


def find_offer(table: Table, caller: Caller, offer_id: str) -> Offer:
    for offer in table_offers(table, caller) if offer_id.startswith("table.") else _likeliest_first(table, caller.seat):
        if offer.id == offer_id:
            return offer
    raise Illegal(f"{shown(offer_id)} is not something that you can do just now.")


def execute(table: Table, caller: Caller, version: int, offer_id: str, answer: Json) -> None:
    """A move that is still legal is played, however old `version` is, as long as it is for the same occasion."""
    sight = table.room.sights[caller.seat]
    if not 0 <= version <= sight.version:
        raise Illegal(f"There is no version {shown(version)}; this seat is at {sight.version}.")
    sights.check_offer(sight, version, offer_id)
    offer = find_offer(table, caller, offer_id)
    if offer.id.startswith("table."):
        value = offer.question.parse(answer)
        if offer.writes is not None:
            sights.check_stand_in(sight, version, offer.writes(answer))
        offer.call(value)
    elif offer.role is Role.CORRECTION:
        consent.correct(table, caller, offer, answer)
    else:
        written = ""
        if offer.writes is not None:
            offer.question.parse(answer)
            written = offer.writes(answer)
            sights.check_field(sight, version, written)
        table.play(caller.seat, offer_id, answer, written=written)
    consent.settle(table)
