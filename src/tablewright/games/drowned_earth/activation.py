"""What the player whose go it is may do."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from math import inf
from random import Random

from tablewright.engine.log import Kind, Seat, counted, tell
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer, Role, random_offer
from tablewright.engine.prompts import choose
from tablewright.engine.questions import OneOf, Option
from tablewright.games.drowned_earth import (
    actions,
    boons,
    encores,
    forecasts,
    movement,
    objectives,
    roles,
    skills,
    turns,
)
from tablewright.games.drowned_earth.abilities import Knack, Reaction
from tablewright.games.drowned_earth.deeds import Deed, Errand, Harm, Play, furthest
from tablewright.games.drowned_earth.profiles import REVEAL, Attribute
from tablewright.games.drowned_earth.ruler import Ruler
from tablewright.games.drowned_earth.state import CHARGE, DODGE, INCH, INTERACT, SHOOT, Battle, Model
from tablewright.games.drowned_earth.trials import prepare
from tablewright.games.drowned_earth.witness import ruler_of

# Some offers that are yet to be worked out: about what they weigh together, what gives them, and its arguments.
Lot = tuple[float, Callable[..., Iterable[Offer]], tuple[object, ...]]

_HINTS = {
    "activate": "Tap one of your models. Each activates once a Turn, and AP that it keeps can pay for Reactions.",
    "move": "Tap where to go. Enemies that see any of the path may shoot, so look at who does before you confirm.",
    "move_and_act": "For 2 AP, shoot or Dodge part-way through a move: step out, fire, and get back behind cover.",
    "shoot": "Tap an enemy. If it has an AP it may shoot back or Dodge, and then only the better roll counts.",
    "charge": "One AP buys both the move and a blow, at +1.",
    "fight": "In contact you can only fight, or Dodge away.",
    "interact": "First Aid and objectives need base contact: move by tapping the model or the marker.",
    "end": "Keeping an AP lets this model answer the enemy's next action.",
}


async def _go(planned: Callable[..., Play], *answer: object) -> None:
    play = planned(*answer)
    if play.act is CHARGE and play.own is None:
        options = [Option(n, deed.label, deed) for n, deed in enumerate(movement.blows(play, play.length))]
        play.own = await choose(play.actor.seat, "Strike whom, and with what?", options, offer="strike")
    await encores.play_out(play)


def _played(source: Callable[..., Iterable[Offer]], *arguments: object) -> list[Offer]:
    found = list(source(*arguments))
    for offer in found:
        offer.run = partial(_go, offer.run)
    return found


def _interactions(ruler: Ruler, model: Model) -> Iterator[Offer]:
    battle = ruler.battle
    found = [] if model.mounted or model.beast else [*objectives.errands(ruler, model), *roles.errands(ruler, model)]
    if not (found := [*found, *roles.hiding(ruler, model)] if battle.kits else found):
        return

    def foresee(errand: Errand) -> Forecast:
        if not errand.tested:
            return Forecast("No roll is needed")
        return forecasts.test_forecast(prepare(battle, model, Attribute.INTELLIGENCE, errand.rule))

    def planned(errand: Errand) -> Play:
        return Play(battle, ruler, model, INTERACT, errand=errand)

    question = OneOf("To do what?", [Option(e.id, e.label, e) for e in found], initial=found[0].id)
    label = found[0].label if len(found) == 1 else "Interact"
    yield Offer("interact", label, planned, lambda: question, rule=found[0].rule, weight=3, forecast=foresee)


def _dodge(ruler: Ruler, model: Model, id: str, label: str, source: skills.Held[Reaction] | None) -> Offer:
    play = Play(ruler.battle, ruler, model, DODGE, Deed(model, DODGE, source=source), free=source is not None)
    return Offer(id, label, lambda: play, rule="dodge", weight=0.3, forecast=partial(actions.foresee, play))


def _dodges(ruler: Ruler, model: Model, wits: Sequence[skills.Held[Reaction]]) -> Iterator[Offer]:
    if model.profile.agility is not None:
        yield _dodge(ruler, model, "dodge", "Dodge", None)
        yield from (_dodge(ruler, model, "free_dodge", f"Dodge, with {one.ability.name}", one) for one in wits[:1])


def _sequences(battle: Battle, model: Model) -> list[Lot]:
    ruler, source = ruler_of(battle), encores.source_of(battle)
    still, nearest = Play(battle, ruler, model, SHOOT), min(ruler.ranges(model).values(), default=inf)
    # No lot is made of what the nearest enemy is plainly too far off for.
    free = nearest > 2 * INCH or not ruler.engaged(model)
    wits = skills.held(battle, model, Reaction, key="free_dodge")
    lots: list[Lot] = [(3.6, _played, (source.moves, ruler, model, model.ap > 1 or bool(wits)))] if free else []
    for number, weapon in enumerate(model.profile.weapons):
        if weapon.template:
            lots.append((0.5, _played, (source.attack, still, f"blast:{number}", weapon)))
        elif nearest <= furthest(weapon):
            id = f"shoot:{number}" if weapon.ranged else f"fight:{number}"
            lots.append((3.0, _played, (source.attack, still, id, weapon)))
    if free:
        if nearest <= furthest(REVEAL):
            lots.append((3.0, _played, (source.attack, still, "reveal", REVEAL)))
        lots += (2.2, _played, (source.charges, ruler, model)), (3.0, _played, (_interactions, ruler, model))
    lots.append((0.3, _played, (_dodges, ruler, model, wits)))
    return lots


def _announce_command(battle: Battle, model: Model) -> None:
    battle.commanding = True
    tell(Kind.DETAIL, model.ref, " will Command with the next action.", by=model.seat, rule="command")


def _orders(battle: Battle, model: Model) -> Iterator[Offer]:
    if not battle.commanding and roles.may_command(battle, model):
        announce = partial(_announce_command, battle, model)
        yield Offer("command", "Announce Command", announce, rule="command", weight=0.5)
    yield from boons.offers(battle, Harm(), model, "action")
    yield from encores.orders(battle, model)


def _endings(battle: Battle, model: Model) -> Iterator[Offer]:
    label = f"Done, keeping {counted(model.ap, 'AP', 'AP')}" if model.ap else "Done"
    yield Offer("end", label, partial(turns.end_activation, battle), role=Role.PASS, rule="turn", weight=0.5)

    async def regroup() -> None:
        await encores.regroup(battle, model.seat)
        await turns.end_activation(battle)

    for _, source in encores.crew_rule(battle, model.seat, Knack.REGROUP)[:1]:
        yield Offer("regroup", f"Done, and {source.ability.name}", regroup, rule="skills", weight=0.2)


def _between(battle: Battle, seat: Seat) -> Iterator[Offer]:
    if models := turns.ready(battle, seat):
        question = OneOf("Who activates?", [Option(m.id, m.name, m, m.id, f"{m.ap} AP") for m in models])
        yield Offer("activate", "Activate", partial(turns.activate, battle), lambda: question, rule="turn")
    else:
        # Only a correction can leave the mover with nobody to activate.
        yield Offer("carry_on", "Carry on", lambda: None, role=Role.PASS)
    if battle.chain:
        yield Offer("hand_over", "Hand over", partial(turns.hand_over, battle), role=Role.PASS, rule="skills")
    elif models and turns.may_pass(battle, seat):
        label = f"Spend a Pass Token ({battle.sides[seat].pass_tokens} left)"
        yield Offer("pass_token", label, partial(turns.spend_pass_token, battle, seat), rule="turn", weight=0.3)


def _lots(battle: Battle) -> list[Lot]:
    model = battle.models[battle.active]
    lots = [*_sequences(battle, model), (0.5, _orders, (battle, model))] if model.conscious and model.ap else []
    lots.append((0.5, _endings, (battle, model)))
    return lots


def any_offer(battle: Battle, seat: Seat, rng: Random) -> Offer:
    """A random one of the mover's `offers`. Lots are drawn until one has any, and the rest are never worked out."""
    if not battle.active:
        return random_offer(list(_between(battle, seat)), rng)
    lots = _lots(battle)
    weights = [lot[0] for lot in lots]
    while True:
        bounds = list(accumulate(weights))
        number = bisect(bounds, rng.random() * bounds[-1])
        _, source, arguments = lots[number]
        if found := list(source(*arguments)):
            return random_offer(found, rng)
        weights[number] = 0.0


def offers(battle: Battle, seat: Seat) -> list[Offer]:
    if seat != battle.mover:
        return []
    if battle.active:
        found = [offer for _, source, arguments in _lots(battle) for offer in source(*arguments)]
    else:
        found = list(_between(battle, seat))
    for offer in found if battle.options.hints and not battle.options.companion else ():
        offer.hint = _HINTS.get(offer.id.partition(":")[0], offer.hint)
    return found
