"""After the dice: more Action dice for Darma, then Karma offers, then Darma to destroy Problems, and the reckoning."""

from __future__ import annotations

from functools import partial
from typing import Any

from tablewright.engine.dice import roll
from tablewright.engine.log import Kind, Seat, Term, counted, tell, working
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import window
from tablewright.engine.questions import Form, Question, Text
from tablewright.games.to_serve_the_earth import rolls
from tablewright.games.to_serve_the_earth.ledger import post, receive
from tablewright.games.to_serve_the_earth.sheets import Habit
from tablewright.games.to_serve_the_earth.state import World
from tablewright.games.to_serve_the_earth.tray import Bid, Cast
from tablewright.games.to_serve_the_earth.words import PHRASE, steps

_BUYING = "Each Karma takes one of their Problems away. Every second one earns you a Darma."


def tally(cast: Cast) -> str:
    return f"{counted(cast.victories, 'victory', 'victories')}, {counted(cast.kept, 'Problem')}"


async def settle(world: World, trading: bool = True) -> None:
    """Darma is credited only when every roll on the table is done. Without `trading`, Problems stay and earn none."""
    for cast in world.casts:
        await _sell(world, cast, trading)
        if trading and cast.rolled:
            await _destroy(world, cast)
        cast.settled = True
        pool = cast.pool
        lines = f"Action dice: {working(pool.action)}", f"Trouble dice: {working(pool.trouble)}"
        said = f"{cast.label}: {tally(cast)}. {rolls.verdict(pool, cast.victories, cast.kept)}."
        tell(Kind.DETAIL, said, by=cast.seat, rule="rolls", working=lines)
    for cast in world.casts if trading else ():
        for seat, count in ((cast.seat, cast.kept), *cast.sold.items()):
            if count:
                receive(world, world.players[seat], count)


def _asked(world: World, cast: Cast) -> list[Seat]:
    away = [side.seat for side in world.sides if side.unattended]
    present = [seat for seat in world.order if seat not in away]
    return [seat for seat in present if seat == cast.seat or world.players[seat].habit is Habit.ASK]


async def _sell(world: World, cast: Cast, trading: bool) -> None:
    roller = world.players[cast.seat]
    if not (roller.darma or (trading and cast.rolled)):
        return

    async def buy_die() -> list[Seat]:
        post(roller, "Bought an Action die", darma=-1)
        won, faces = await roll(cast.seat, "One more Action die, for Darma", rolls.scoring(1, cast.pool.target))
        cast.pool.action.append(Term(1, "Darma"))
        cast.action, cast.victories = cast.action + faces, cast.victories + won
        return [cast.seat]

    def bid(seat: Seat, offer: Bid) -> list[Seat]:
        cast.bids[seat] = offer
        favour = f", asking in return: {offer.favour}" if offer.favour else "."
        tell(Kind.DETAIL, world.players[seat].ref, f" offers {offer.count} Karma{favour}", by=seat, rule="karma")
        return [cast.seat]

    def accept(seat: Seat, count: int) -> list[Seat]:
        buyer, favour = world.players[seat], cast.bids.pop(seat).favour
        post(buyer, f"Bought {counted(count, 'Problem')} from {roller.title}", karma=-count)
        cast.sold[seat] = cast.sold.get(seat, 0) + count
        promise = f", who promises: {favour}" if favour else "."
        tell(Kind.DETAIL, buyer.ref, f" buys {counted(count, 'Problem')} from ", roller.ref, promise, by=seat)
        return [cast.seat]

    def bargain(most: int) -> Form[Bid]:
        fields: dict[str, Question[Any]] = {
            "count": steps("Karma", 1, most, "karma"),
            "favour": Text("The favour you want", PHRASE, optional=True, hint="nothing enforces it"),
        }
        return Form("", fields, Bid)

    def moves(seat: Seat) -> list[Offer]:
        if seat == cast.seat:
            offers = [
                Offer(f"sell:{other}", f"Sell {count} to {buyer.title}", partial(accept, other, count), hint=b.favour)
                for other, b in cast.bids.items()
                if (count := min(b.count, cast.kept, (buyer := world.players[other]).karma))
            ]
            offers += [
                Offer(f"split:{other}", f"Sell just 1 to {buyer.title}", partial(accept, other, 1), weight=0.2)
                for other, b in cast.bids.items()
                if len(cast.bids) > 1 and min(b.count, cast.kept, (buyer := world.players[other]).karma) > 1
            ]
            if roller.darma and not cast.sold:
                offers.append(Offer("buy_die", "Roll another die (1 Darma)", buy_die, weight=0.3))
            return offers
        most = min(world.players[seat].karma, cast.kept) if trading and seat not in cast.bids else 0
        if not most:
            return []
        offers = [
            Offer(f"offer:{count}", f"Offer {count} Karma", partial(bid, seat, Bid(count)), hint=hint, weight=0.3)
            for count, hint in sorted({most: "", 1: _BUYING}.items())
        ]
        haggle = partial(bargain, most)
        return [*offers, Offer("bargain", "Ask a favour", partial(bid, seat), haggle, verb="Offer", weight=0.1)]

    def passing(seat: Seat) -> str:
        return "Pass" if seat != cast.seat else "Keep the Problems" if cast.bids and cast.kept else "That will do"

    for seat in world.order if trading and cast.rolled else ():
        helper = world.players[seat]
        if seat != cast.seat and helper.habit is Habit.HELP and helper.karma:
            bid(seat, Bid(min(helper.karma, cast.rolled)))
    title = f"{roller.title} rolled {tally(cast)}"
    await window(title, partial(_asked, world, cast), moves, passing=passing, person=[cast.seat])
    if any(side.unattended and side.seat == cast.seat for side in world.sides):
        for seat, gift in list(cast.bids.items()):
            if not gift.favour and (count := min(gift.count, cast.kept, world.players[seat].karma)):
                accept(seat, count)
    cast.bids = {}


async def _destroy(world: World, cast: Cast) -> None:
    def destroy(seat: Seat, holder: Seat) -> list[Seat]:
        post(world.players[seat], "Destroyed a Problem", darma=-1)
        cast.destroyed += 1
        if holder != cast.seat:
            cast.sold[holder] -= 1
        whose = world.players[holder].ref
        tell(Kind.DETAIL, world.players[seat].ref, " spends Darma to destroy a Problem of ", whose, ".", by=seat)
        return [seat]

    def moves(seat: Seat) -> list[Offer]:
        if not world.players[seat].darma:
            return []
        offers = [
            Offer(
                f"intercept:{buyer}",
                f"Destroy one that {world.players[buyer].title} bought",
                partial(destroy, seat, buyer),
                weight=0.1,
            )
            for buyer, count in cast.sold.items()
            if count
        ]
        if cast.kept:
            offers.insert(0, Offer("destroy", "Destroy a Problem (1 Darma)", partial(destroy, seat, cast.seat)))
        return offers

    title = f"Last call for Darma: {world.players[cast.seat].title} keeps {counted(cast.kept, 'Problem')}"
    await window(title, partial(_asked, world, cast), moves, person=[cast.seat] if cast.kept else [])
