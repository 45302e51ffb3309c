"""Command, First Aid and Repair."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from random import Random

from tablewright.engine.log import Kind, counted, tell
from tablewright.engine.offers import Offer
from tablewright.engine.offers import Role as OfferRole
from tablewright.engine.prompts import choose, decide
from tablewright.engine.questions import Form, Json, OneOf, Option, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import damage, forecasts, skills
from tablewright.games.drowned_earth.abilities import Knack
from tablewright.games.drowned_earth.deeds import Errand, Play
from tablewright.games.drowned_earth.profiles import Attribute, Role, Weapon
from tablewright.games.drowned_earth.rolls import Result
from tablewright.games.drowned_earth.ruler import Ruler
from tablewright.games.drowned_earth.skills import has_role
from tablewright.games.drowned_earth.state import Battle, Model
from tablewright.games.drowned_earth.trials import attempt, prepare

Order = tuple[Model, Model]
_MEDIC, _MECH = Role.MEDIC, Role.MECH


async def _wits(play: Play, purpose: str) -> Result:
    result = await attempt(play.battle, play.actor, Attribute.INTELLIGENCE, purpose)
    if result is Result.FEAT:
        play.feats.append(play.actor)
    return result


async def _first_aid(patient: Model, play: Play) -> None:
    result = await _wits(play, "First Aid")

    def heal() -> None:
        revived, gain = not patient.wounds, min(1 + result.nailed, patient.profile.wounds - patient.wounds)
        patient.wounds += gain
        words = f" recovers {counted(gain, 'Wound')}{' and comes round' * revived}."
        tell(Kind.EVENT, patient.ref, words, by=patient.seat, rule="first_aid")

    if result.level:
        play.effects.append(heal)
    elif result is Result.BLUNDER:
        play.harm.add(patient, 1)


async def _repair(owner: Model, weapon: Weapon, play: Play) -> None:
    result = await _wits(play, "Repair")

    def settle() -> None:
        owner.jammed.remove(weapon.name)
        owner.ruined += [] if result.level else [weapon.name]
        tell(
            Kind.EVENT, owner.ref, f"'s {weapon.name} {'works again' if result.level else 'is ruined'}.", rule="repair"
        )

    if result is not Result.FAIL:
        play.effects.append(settle)


def errands(ruler: Ruler, model: Model) -> Iterator[Errand]:
    if model.profile.intelligence is None:
        return
    medic, mech = has_role(ruler.battle, model, _MEDIC), has_role(ruler.battle, model, _MECH)
    for friend in (model, *ruler.touching(model)):
        if friend.seat != model.seat or friend.faction != model.faction:
            continue
        if medic and friend.wounds < friend.profile.wounds and not (friend.mounted or friend.beast):
            run = partial(_first_aid, friend)
            yield Errand(f"first_aid:{friend.id}", f"First Aid for {friend.name}", friend.id, run, "first_aid", True)
        for number, weapon in enumerate(friend.profile.weapons) if friend.jammed else ():
            if weapon.name in friend.jammed and (mech or weapon.primitive):
                label, run = f"Repair {friend.name}'s {weapon.name}", partial(_repair, friend, weapon)
                yield Errand(f"repair:{friend.id}:{number}", label, friend.id, run, "repair", True)


def hiding(ruler: Ruler, model: Model) -> Iterator[Errand]:
    async def run(play: Play) -> None:
        def hide() -> None:
            model.stealthed = True
            tell(Kind.EVENT, model.ref, " is Stealthed again.", by=model.seat, rule="stealth")

        play.effects.append(hide)

    if not model.stealthed and skills.rule(ruler.battle, model, Knack.RESTEALTH) and ruler.hidden(model):
        yield Errand("hide", "Become Stealthed, out of all sight", model.id, run, "stealth")


def followers(battle: Battle, leader: Model) -> list[Model]:
    crew = [model for model in battle.standing(leader.seat) if model.faction == leader.faction]
    if has_role(battle, leader, Role.LEADER):
        return crew
    return [m for m in crew if m.beast or m is leader] if skills.rule(battle, leader, Knack.COMMAND_BEASTS) else []


def may_command(battle: Battle, model: Model) -> bool:
    able = not model.commanded and model.profile.intelligence is not None and (model.leader or bool(battle.kits))
    return able and len(followers(battle, model)) > 1


def _orders(play: Play, unseen: bool = False) -> list[Order]:
    """Every giver and receiver that the Leader saw in that order."""
    leader, seen = play.actor, {}
    stops, ruler = [*(along for along in play.paces if along < play.reached), play.reached], play.ruler
    crew = [m for m in followers(play.battle, leader) if m.id in ruler.figures and (unseen or not m.stealthed)]
    # A Dodge move is part of the action too.
    eyes = [*(play.pose(leader, along) for along in stops), leader.figure(play.battle.options)]
    for model in crew:
        figure, sure = ruler.figure(model), unseen or model is leader
        first = next((n for n, eye in enumerate(eyes) if sure or ruler.sees(eye, figure)), None)
        if first is not None:
            seen[model.id] = first, next(n for n in reversed(range(len(eyes))) if sure or ruler.sees(eyes[n], figure))
    crew = [model for model in crew if model.id in seen]
    return [(a, b) for a in crew for b in crew if a is not b and a.ap and seen[a.id][0] <= seen[b.id][-1]]


def _order_form(orders: list[Order]) -> Form[Order]:
    def models(index: int) -> list[Option[Model]]:
        found = {order[index].id: order[index] for order in orders}
        return [Option(m.id, f"{m.name} ({m.ap} AP)", m) for m in found.values()]

    def check(order: Order) -> None:
        if order not in orders:
            raise Illegal("The Leader must have seen the giver first, and then a different receiver.", "command")

    def sample(rng: Random) -> Json:
        donor, recipient = rng.choice(orders)
        return {"donor": donor.id, "recipient": recipient.id}

    fields = {"donor": OneOf("Take AP from", models(0)), "recipient": OneOf("Give them to", models(1))}
    return Form("Give an order", fields, lambda donor, recipient: (donor, recipient), check, sample)


async def _order_result(play: Play, recipient: Model) -> Result:
    leader, result = play.actor, await _wits(play, "Command")
    if result is Result.FAIL and (source := skills.rule(play.battle, leader, Knack.MOTIVATE)):
        ways = [Option("no", "Let it fail", False), Option("yes", f"Wound {recipient.name}, and Pass", True)]
        if await choose(leader.seat, f"{source.ability.name}?", ways, offer="motivate"):
            skills.use(play.battle, source, leader)
            play.harm.add(await damage.half(play.battle, recipient, leader.seat), 1)
            return Result.PASS
    return result


async def command(play: Play) -> None:
    battle, leader = play.battle, play.actor
    trial = prepare(battle, leader, Attribute.INTELLIGENCE, "Command")
    unseen, second_chance = False, skills.rule(battle, leader, Knack.SECOND_ORDER)

    def offers() -> list[Offer]:
        form, odds = partial(_order_form, orders), lambda _: forecasts.test_forecast(trial)
        found = [Offer("order", "Give an order", lambda order: order, form, rule="command", forecast=odds)] * bool(
            orders
        )
        if urgent:
            found.append(Offer("urgent", urgent.ability.name, lambda: True, hint=urgent.ability.help, rule="skills"))
        return [*found, Offer("pass", "No more orders", lambda: None, role=OfferRole.PASS)]

    while True:
        orders, urgent = _orders(play, unseen), None if unseen else skills.rule(battle, leader, Knack.UNSEEN_ORDERS)
        if not (orders or urgent) or not (order := await decide(leader.seat, offers)):
            return
        if order is True and urgent:
            skills.use(battle, urgent, leader)
            unseen = True
            continue
        donor, recipient = order
        result = await _order_result(play, recipient)
        if result is Result.BLUNDER:
            donor.ap -= 1
            tell(Kind.EVENT, "In the confusion ", donor.ref, " loses 1 AP.", rule="command")
        if not result.level:
            if not second_chance:
                return
            skills.use(battle, second_chance, leader)
            second_chance = None
            continue
        amounts = labelled({n: f"{n} AP" for n in range(min(donor.ap, 1 + result.nailed), 0, -1)})
        count = await choose(leader.seat, f"How many AP go to {recipient.name}?", amounts, offer="order_size")
        donor.ap -= count
        recipient.gain_ap(count)
        tell(Kind.EVENT, donor.ref, f" gives {count} AP to ", recipient.ref, ".", by=leader.seat, rule="command")
