"""One faction's unit against another's unit or armed facility."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

from tablewright.engine.log import Kind, Ref, Term, tell
from tablewright.engine.odds import Chance, Forecast, percent
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Flag, Form, OneOf, Option, Question
from tablewright.games.to_serve_the_earth import conflict, land, pools, rolls, units
from tablewright.games.to_serve_the_earth.hexes import Design, Facility
from tablewright.games.to_serve_the_earth.sheets import Asset, Stat, Trade, Unit
from tablewright.games.to_serve_the_earth.state import Chore, World
from tablewright.games.to_serve_the_earth.tray import Pool, Reading, Side
from tablewright.games.to_serve_the_earth.words import because
from tablewright.games.to_serve_the_earth.work import OUT_OF_TYPE, Actor, stat_dice


class Clash(NamedTuple):
    actor: Actor
    target: Unit | Facility
    at: str

    @property
    def penalty(self) -> int:
        return OUT_OF_TYPE * (Trade.SOLDIER not in self.actor.trades)


def clashes(world: World, able: list[Actor]) -> list[Clash]:
    found = []
    for actor in able:
        near = world.atlas.around[actor.at]
        found += [Clash(actor, u, u.at) for u in world.units.values() if u.seat != actor.seat and u.at in near]
        for at in near:
            built = land.peek(world, at).facilities
            found += [Clash(actor, f, at) for f in built if f.seat != actor.seat and land.fights(f)] if built else []
    return found


def _defeat(world: World, loser: str, at: str) -> None:
    if (unit := world.units.get(loser)) is not None:
        if world.options.retreat:
            unit.at = world.faction(unit.seat).home
            tell(Kind.EVENT, unit.ref, " falls back to its Outpost.", by=unit.seat, rule="attacks")
        else:
            del world.units[loser]
            tell(Kind.EVENT, unit.ref, " is destroyed.", by=unit.seat, rule="attacks")
        return
    built = world.hexes[at].facilities
    facility = next(facility for facility in built if facility.id == loser)
    if facility.design is not Design.OUTPOST:
        built.remove(facility)
        world.faction(facility.seat).lost = True
        tell(Kind.EVENT, facility.ref, " is destroyed.", by=facility.seat, rule="attacks")


async def _attack(world: World, answer: dict[str, Any]) -> None:
    clash: Clash = answer["clash"]
    actor, target, at = clash
    units.spend_action(world, actor.seat, actor.id)
    sides = [
        Side(seat, ref, rolls.unit_limit(world.faction(seat).stats[Asset.MEMBERSHIP]))
        for seat, ref in ((actor.seat, Ref(actor.id, actor.name)), (target.seat, target.ref))
    ]
    sides[1].unattended = world.players[target.seat].steadfast
    tell(Kind.EVENT, sides[0].ref, " attacks ", target.ref, " at ", world.place(at), ".", by=actor.seat, rule="attacks")
    owned = actor.parts, target.parts if isinstance(target, Unit) else []
    ground = await conflict.lay_ground(world, sides, [*owned[0], *owned[1]], factions=True)

    def gamble_of(index: int, stat: Stat | None) -> pools.Gamble:
        side, enemy = sides[index], sides[1 - index]
        action = [stat_dice(world, side.seat, Asset.POWER, ground.extreme)]
        trouble = [Term(world.faction(enemy.seat).stats[Asset.ADAPTABILITY], "the enemy's Adaptability")]
        trouble += [Term(clash.penalty, "out of type")] * bool(clash.penalty and not index)
        usable = [part for part in owned[index] if part not in ground.barred]
        pool = Pool(Reading.NO_FAIL, action, trouble)
        ground.impose(world, index, pool)
        return pools.Gamble(side.seat, side.ref.name, pool, owned=owned[index], usable=usable)

    winner = (await conflict.fight(world, gamble_of, False, lambda *_: None)).winner
    if winner is not None:
        tell(Kind.EVENT, sides[winner].ref, " wins the fight.", by=sides[winner].seat, rule="attacks")
        _defeat(world, sides[1 - winner].ref.id, actor.at if winner else at)
    held = target.seat in land.peek(world, at).claims and land.can_change_hands(world, at, actor.seat)
    if winner == 0 and answer["take"] and held and all(d is target for d in land.defenders(world, at, actor.seat)):
        land.conquer(world, at, actor.seat)
    for side in sides:
        harm = await conflict.consequence_dice(side.seat, f"{side.ref.name}, Consequence dice", side.consequence)
        world.owe(side.seat, Chore.FALLOUT, harm, at)
    world.sides = []


def _odds(world: World, answer: dict[str, Any]) -> Forecast:
    clash: Clash = answer["clash"]
    ours, theirs = world.faction(clash.actor.seat).stats, world.faction(clash.target.seat).stats
    odds = rolls.fight_odds(
        (ours[Asset.POWER], theirs[Asset.POWER]),
        (theirs[Asset.ADAPTABILITY] + clash.penalty, ours[Asset.ADAPTABILITY]),
        (rolls.unit_limit(ours[Asset.MEMBERSHIP]), rolls.unit_limit(theirs[Asset.MEMBERSHIP])),
    )
    win, both, loss = (odds.chance(name.__eq__) for name in ("attacker_wins", "both_break", "defender_wins"))
    bars = [Chance("They break", win, "good"), Chance("Both break", both), Chance("You break", loss, "bad")]
    notes = ["The whole fight, with no risk, Parts, Karma or Darma."]
    notes += [f"Not Soldiers: +{OUT_OF_TYPE} Trouble dice every round."] * bool(clash.penalty)
    return Forecast(f"{percent(win)} to win", bars, notes)


def _form(found: list[Clash]) -> Form[dict[str, Any]]:
    options = [
        Option(f"{c.actor.id}>{c.target.id}", f"{c.actor.name} on {c.target.name} ({c.at})", c, c.at) for c in found
    ]
    why_not = because("The target must be another faction's, on the same hex or the next.", "attacks")
    fields: dict[str, Question[Any]] = {
        "clash": OneOf("Who attacks what?", options, initial=options[0].id, why_not=why_not),
        "take": Flag("Take the hex, if its last defender falls", initial=True),
    }
    return Form("", fields, dict)


def offers(world: World, able: list[Actor]) -> list[Offer]:
    if not (found := clashes(world, able)):
        return []
    run, form, odds = partial(_attack, world), partial(_form, found), partial(_odds, world)
    return [Offer("attack", "Attack", run, form, hint="1 action for the whole fight.", rule="attacks", forecast=odds)]
