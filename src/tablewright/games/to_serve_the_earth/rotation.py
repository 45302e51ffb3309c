"""Choosing the GM: volunteers, passes, the cycle and the roll-off."""

from __future__ import annotations

from functools import partial

from tablewright.engine.log import Kind, Seat, counted, listed, tell
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import window
from tablewright.games.to_serve_the_earth import pools
from tablewright.games.to_serve_the_earth.state import Chore, Phase, World

GM_PAY = 2
_STANCES = {
    "volunteer": ("Volunteer as GM", " volunteers to be the GM."),
    "leave": ("Leave it to the others, or the dice", " leaves the GM's seat to the others, or the dice."),
    "sit_out": ("Pass up my turn as GM", " passes, so no trouble in its land can be resolved this episode."),
}


def eligible(world: World) -> list[Seat]:
    return [seat for seat in world.order if seat != world.last_gm and not world.players[seat].served]


def open_choice(world: World) -> None:
    if not eligible(world):
        for player in world.players.values():
            player.served = False
        tell(Kind.DETAIL, "Everybody has had their chance as GM, so the cycle starts again.", rule="gm")
    world.enter(Phase.CHOOSING, eligible(world))


def seat_gm(world: World, seat: Seat, budget: int, rolled: bool) -> None:
    player, budget = world.players[seat], max(budget, len(world.order))
    world.gm, world.gm_paid = seat, world.options.pay_every_gm or not rolled
    player.served, player.passed, player.times_gm = True, False, player.times_gm + 1
    world.enter(Phase.DETAILS, [])
    world.owe(seat, Chore.GM_DETAIL, budget)
    world.owe(seat, Chore.GM_PROBLEM, len(world.order) * world.options.safer)
    tell(Kind.EVENT, player.ref, f" takes the GM's seat, with {counted(budget, 'detail')} to add.", by=seat, rule="gm")


async def _roll_off(world: World, rivals: list[Seat]) -> None:
    tell(Kind.EVENT, *listed([world.players[seat].ref for seat in rivals]), " roll for the GM's seat.", rule="gm")
    latest, leaders = {}, rivals
    while len(leaders) > 1:
        gambles = [pools.pure_risk(seat, f"{world.players[seat].title} for the GM's seat") for seat in leaders]
        casts = await pools.contend(world, "The roll-off: most victories is GM", gambles, trading=False)
        latest.update({cast.seat: cast for cast in casts})
        best = max(cast.victories for cast in casts)
        leaders = [cast.seat for cast in casts if cast.victories == best]
    seat_gm(world, leaders[0], -sum(cast.net for seat, cast in latest.items() if seat != leaders[0]), rolled=True)


async def _negotiate(world: World, volunteers: list[Seat]) -> None:
    def withdraw(seat: Seat) -> list[Seat]:
        volunteers.remove(seat)
        tell(Kind.DETAIL, world.players[seat].ref, " withdraws.", by=seat)
        return []

    def moves(seat: Seat) -> list[Offer]:
        return [Offer("withdraw", "Withdraw", partial(withdraw, seat))] if len(volunteers) > 1 else []

    title = "Several want to be GM: talk it over"
    await window(title, volunteers.copy, moves, passing=lambda _: "Roll for it", standing=False)


async def _unopposed(world: World, volunteer: Seat) -> bool:
    objectors: list[Seat] = []

    def object_to(seat: Seat) -> list[Seat]:
        objectors.append(seat)
        tell(Kind.DETAIL, world.players[seat].ref, " objects, so the dice will decide.", by=seat, rule="gm")
        return []

    def moves(seat: Seat) -> list[Offer]:
        return [] if objectors else [Offer("object", "Object", partial(object_to, seat), weight=0.1)]

    others = [seat for seat in world.order if seat != volunteer]
    await window(f"{world.players[volunteer].title} is to be GM", others.copy, moves, passing=lambda _: "Agree")
    return not objectors


async def decide_gm(world: World) -> None:
    willing = [seat for seat in world.order if world.votes.get(seat, "sit_out") != "sit_out"]
    if not willing:
        open_choice(world)
        return
    volunteers = [seat for seat in willing if world.votes[seat] == "volunteer"]
    await _negotiate(world, volunteers)
    if len(willing) > 1 and len(volunteers) == 1 and not await _unopposed(world, volunteers[0]):
        volunteers = []
    if len(rivals := volunteers or willing) > 1:
        await _roll_off(world, rivals)
    else:
        seat_gm(world, rivals[0], 0, rolled=False)


async def _declare(world: World, seat: Seat, stance: str) -> None:
    player = world.players[seat]
    world.pending.remove(seat)
    world.votes[seat] = stance
    if stance == "sit_out":
        player.served = player.passed = True
    tell(Kind.DETAIL, player.ref, _STANCES[stance][1], by=seat, rule="gm")
    if not world.pending:
        await decide_gm(world)


def waiting(world: World) -> list[Seat]:
    return world.pending or world.order[:1]


def offers(world: World, seat: Seat) -> list[Offer]:
    if not world.pending:
        return [Offer("decide_gm", "Settle who is GM", partial(decide_gm, world))]
    if seat not in world.pending:
        return []
    hints = {"volunteer": f"A GM chosen without dice earns {GM_PAY} Karma and {GM_PAY} Darma."}
    hints["sit_out"] = "If you pass, trouble in your land cannot be resolved this episode."
    # Somebody who has passed once this episode, and is asked again because everybody did, cannot pass twice.
    return [
        Offer(stance, label, partial(_declare, world, seat, stance), hint=hints.get(stance, ""))
        for stance, (label, _) in _STANCES.items()
        if stance != "sit_out" or not world.players[seat].passed
    ]
