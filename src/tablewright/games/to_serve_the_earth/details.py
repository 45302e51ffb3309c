"""What people owe the map: details, map problems and rises in Threat, and the votes on them. All of it can wait."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Flag, Form, OneOf, Option, Question, Text
from tablewright.games.to_serve_the_earth import judging, land, units
from tablewright.games.to_serve_the_earth.sheets import Asset, Trade, Unit
from tablewright.games.to_serve_the_earth.state import Chore, Debt, Motion, World
from tablewright.games.to_serve_the_earth.words import PHRASE, TRADES, because, ideas, phrase, which_hex

STAT_PRICE = 3
Fields = dict[str, Question[Any]]


def _offer(
    world: World, debt: Debt, label: str, hint: str, rule: str, fields: Callable[[], Fields], run: Callable[..., None]
) -> Offer:
    def pay(answer: dict[str, Any]) -> None:
        debt.count -= 1
        run(**answer)

    hint = f"{debt.count} to go. {hint}"
    return Offer(debt.chore.value, label, pay, lambda: Form("", fields(), dict), hint=hint, rule=rule)


def _own_land(world: World, seat: Seat, label: str, stock: list[str]) -> Fields:
    where = which_hex("Where?", land.territory(world, seat), "This goes in your own territory.", "mapping")
    return {"at": where, "text": phrase(world, label, stock)}


def _anywhere(world: World, stock: list[str]) -> Fields:
    where = which_hex("Where?", land.without_outposts(world), "The GM writes on any hex but an Outpost's.", "details")
    return {"at": where, "text": phrase(world, "What is there?", stock)}


def _move(world: World, debt: Debt, at: str, text: str, problem: str = "") -> None:
    """Everybody must approve a faction's first troubles; later ones are agreed with the GM."""
    seat = debt.seat
    if debt.chore is Chore.PROBLEM:
        voters = [other for other in world.order if other != seat]
    else:
        arbiter = judging.judge(world, seat)
        voters = [] if world.players[arbiter].trusting else [arbiter]
    voters = [voter for voter in voters if not world.players[voter].obliging]
    motion = Motion(world.new_id("v"), seat, debt.chore, at, text, voters, problem)
    if voters:
        world.motions.append(motion)
    else:
        _carry(world, motion)


def _carry(world: World, motion: Motion) -> None:
    problem = next((p for p in land.peek(world, motion.at).problems if p.id == motion.problem), None)
    if problem is None:
        land.add_problem(world, motion.seat, motion.at, motion.text)
        return
    problem.text, problem.threat = motion.text, problem.threat + 1
    tell(Kind.EVENT, f"Threat {problem.threat} at ", world.place(motion.at), ": ", problem.ref, rule="threat")


def _detail(world: World, debt: Debt) -> list[Offer]:
    fields = partial(_own_land, world, debt.seat, "What is there?", ideas().details)
    run = partial(land.add_detail, world, debt.seat)
    return [_offer(world, debt, "Add a detail", "A short phrase that invites a story.", "mapping", fields, run)]


def _problem(world: World, debt: Debt) -> list[Offer]:
    fields = partial(_own_land, world, debt.seat, "What is wrong there?", ideas().problems)
    hint = "Make it nasty: it needs approval."
    return [_offer(world, debt, "Propose a map problem", hint, "mapping", fields, partial(_move, world, debt))]


def _unit(world: World, debt: Debt) -> list[Offer]:
    def fields() -> Fields:
        stock = ideas().directives[Trade.SOLDIER]
        return {"trade": OneOf("Its type", TRADES), "directive": phrase(world, "Its Directive", stock)}

    def run(trade: Trade, directive: str) -> None:
        units.muster(world, debt.seat, world.faction(debt.seat).home, trade.value, directive)

    return [_offer(world, debt, "Add a work unit", "This table starts with a full set.", "units", fields, run)]


def _gm_detail(world: World, debt: Debt) -> list[Offer]:
    def fields() -> Fields:
        return {**_anywhere(world, ideas().problems), "benign": Flag("It is harmless: a detail, not a map problem")}

    def run(at: str, text: str, benign: bool) -> None:
        (land.add_detail if benign else land.add_problem)(world, debt.seat, at, text)

    return [_offer(world, debt, "Write on the map", "Trouble gives the council its choices.", "details", fields, run)]


def _gm_problem(world: World, debt: Debt) -> list[Offer]:
    fields, run = partial(_anywhere, world, ideas().problems), partial(land.add_problem, world, debt.seat)
    return [_offer(world, debt, "Add extra trouble", "It stands in for Consequences rolls.", "details", fields, run)]


def _fallout(world: World, debt: Debt) -> list[Offer]:
    def fields() -> Fields:
        return {"text": phrase(world, "What did the fight leave behind?", ideas().fallout)}

    def run(text: str) -> None:
        world.owe(world.gm, Chore.PLACE, 1, debt.at, text)

    return [_offer(world, debt, "Describe the damage", f"The GM places it beside {debt.at}.", "attacks", fields, run)]


def _place(world: World, debt: Debt) -> list[Offer]:
    def fields() -> Fields:
        near = [at for at in world.atlas.beside[debt.at] if land.peek(world, at).outpost is None]
        refusal = "It goes beside the defender's hex, and not on an Outpost."
        return {"at": which_hex("Where?", near or land.without_outposts(world), refusal, "attacks")}

    run = partial(land.add_problem, world, debt.seat, text=debt.text)
    return [_offer(world, debt, "Place the damage", debt.text, "attacks", fields, run)]


def _unrest(world: World, debt: Debt) -> list[Offer]:
    faction, own = world.faction(debt.seat), land.problems_of(world, debt.seat)

    def fields() -> Fields:
        options = [Option(p.id, f"{p.text} ({at}, Threat {p.threat})", (at, p), at) for at, p in own]
        which = OneOf("Which gets worse?", options, why_not=because("Choose a problem in your land.", "reckoning"))
        return {"which": which, "text": Text("Reword it", PHRASE, optional=True)}

    def worsen(which: Any, text: str) -> None:
        _move(world, debt, which[0], text or which[1].text, which[1].id)

    def decline(asset: Asset) -> None:
        debt.count -= STAT_PRICE
        units.shift_stat(world, debt.seat, asset, -1)

    hint = "Your land is troubled. The GM must agree."
    offers = (
        [_offer(world, debt, "Raise a Threat", hint, "reckoning", fields, worsen)] if own else _problem(world, debt)
    )
    lowerable = [Option(asset, asset, asset) for asset, value in faction.stats.items() if value > 1]
    if faction.lost and debt.count >= STAT_PRICE and lowerable:
        which = partial(OneOf, "Which stat?", lowerable)
        offers.append(Offer("decline", f"Lower a stat for {STAT_PRICE}", decline, which, rule="reckoning"))
    return offers


def _disband(world: World, debt: Debt) -> list[Offer]:
    def fields() -> Fields:
        return {"unit": OneOf("Which unit?", [Option(u.id, u.name, u, u.id) for u in world.units_of(debt.seat)])}

    def run(unit: Unit) -> None:
        del world.units[unit.id]
        tell(Kind.EVENT, unit.ref, " is disbanded.", by=unit.seat, rule="units")

    return [_offer(world, debt, "Disband a unit", "You have more units than Membership.", "units", fields, run)]


_CHORES = {
    Chore.DETAIL: _detail,
    Chore.PROBLEM: _problem,
    Chore.UNIT: _unit,
    Chore.GM_DETAIL: _gm_detail,
    Chore.GM_PROBLEM: _gm_problem,
    Chore.FALLOUT: _fallout,
    Chore.PLACE: _place,
    Chore.UNREST: _unrest,
    Chore.DISBAND: _disband,
}


def _vote(world: World, motion: Motion, seat: Seat, approved: bool) -> None:
    motion.voters.remove(seat)
    if approved and motion.voters:
        return
    world.motions.remove(motion)
    if approved:
        _carry(world, motion)
    else:
        world.owe(motion.seat, motion.chore, 1)
        tell(Kind.DETAIL, world.players[seat].ref, f" sends it back: {motion.text}", by=seat, rule="mapping")


def _payable(world: World, debt: Debt) -> bool:
    """A unit cannot be disbanded while it may be in the middle of a roll."""
    return not (world.busy and debt.chore is Chore.DISBAND)


def owed(world: World, seat: Seat) -> list[Offer]:
    """One debt and one vote at a time."""
    debt = next((debt for debt in world.debts if debt.seat == seat and _payable(world, debt)), None)
    offers = [] if debt is None else _CHORES[debt.chore](world, debt)
    if (motion := next((motion for motion in world.motions if seat in motion.voters), None)) is not None:
        what = "a higher Threat" if motion.problem else "a map problem"
        hint = f"{world.players[motion.seat].title} proposes {what} at {motion.at}: {motion.text}"
        offers += [
            Offer(f"aye:{motion.id}", f"Approve “{motion.text}”", partial(_vote, world, motion, seat, True), hint=hint),
            Offer(f"nay:{motion.id}", "Send it back", partial(_vote, world, motion, seat, False), weight=0.1),
        ]
    return offers


def owing(world: World) -> list[Seat]:
    debtors = [debt.seat for debt in world.debts if _payable(world, debt)]
    return debtors + [seat for motion in world.motions for seat in motion.voters]


def tidy(world: World) -> None:
    """Drop what has been paid, and keep each debt of units equal to the excess."""
    for debt in world.debts:
        if debt.chore is Chore.DISBAND:
            debt.count = -units.room(world, debt.seat)
        elif debt.chore is Chore.UNIT:
            debt.count = min(debt.count, units.room(world, debt.seat))
    world.debts = [debt for debt in world.debts if debt.count > 0]
