"""What the player whose go it is may do."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from math import inf
from operator import itemgetter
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
from tablewright.games.drowned_earth.profiles import REVEAL, Attribute, Weapon
from tablewright.games.drowned_earth.ruler import Ruler
from tablewright.games.drowned_earth.state import CHARGE, DODGE, INCH, INTERACT, SHOOT, Battle, Model
from tablewright.games.drowned_earth.trials import prepare
from tablewright.games.drowned_earth.witness import ruler_of

# Some offers that are yet to be worked out: about what they weigh together, what gives them, its arguments, and
# whether each only plans a sequence that is then to be played.
Lot = tuple[float, Callable[..., Iterable[Offer]], tuple[object, ...], bool]
_WEIGHT, _REVEALING = itemgetter(0), furthest(REVEAL)

_HINTS = {
    "activate": "Tap one of your models. Each activates once a Turn, and AP that it keeps can pay for Reactions.",
    "move": "Tap the table. Enemies that see any of the path may shoot, so look at who does before you confirm.",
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


def _attacks(ruler: Ruler, model: Model, number: int, weapon: Weapon) -> Iterable[Offer]:
    kind = "blast" if weapon.template else "shoot" if weapon.ranged else "fight"
    still, id = Play(ruler.battle, ruler, model, SHOOT), "reveal" if weapon is REVEAL else f"{kind}:{number}"
    found: Iterable[Offer] = encores.source_of(ruler.battle).attack(still, id, weapon)
    return found


def _sequences(battle: Battle, model: Model) -> list[Lot]:
    ruler, source = ruler_of(battle), encores.source_of(battle)
    nearest = min(ranges.values()) if (ranges := ruler.ranges(model)) else inf
    # No lot is made of what the nearest enemy is plainly too far off for.
    free = nearest > 2 * INCH or not ruler.engaged(model)
    wits = skills.held(battle, model, Reaction, key="free_dodge") if battle.kits else ()
    lots: list[Lot] = [(3.6, source.moves, (ruler, model, model.ap > 1 or bool(wits)), True)] if free else []
    for number, weapon in enumerate(model.profile.weapons):
        if weapon.template or nearest <= furthest(weapon):
            lots.append((0.5 if weapon.template else 3.0, _attacks, (ruler, model, number, weapon), True))
    if free:
        if nearest <= _REVEALING:
            lots.append((3.0, _attacks, (ruler, model, 0, REVEAL), True))
        lots += (2.2, source.charges, (ruler, model), True), (3.0, _interactions, (ruler, model), True)
    lots.append((0.3, _dodges, (ruler, model, wits), True))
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


def _any_of(models: list[Model], rng: Random) -> Model:
    return models[int(rng.random() * len(models))]


def _who(models: list[Model]) -> OneOf[Model]:
    return OneOf("Who activates?", [Option(m.id, m.name, m, m.id, f"{m.ap} AP") for m in models])


def _between(battle: Battle, seat: Seat) -> list[Offer]:
    if models := turns.ready(battle, seat):
        run, question, drawn = partial(turns.activate, battle), partial(_who, models), partial(_any_of, models)
        found = [Offer("activate", "Activate", run, question, rule="turn", drawn=drawn)]
    else:
        # Only a correction can leave the mover with nobody to activate.
        found = [Offer("carry_on", "Carry on", lambda: None, role=Role.PASS)]
    if battle.chain:
        found.append(Offer("hand_over", "Hand over", partial(turns.hand_over, battle), role=Role.PASS, rule="skills"))
    elif models and turns.may_pass(battle, seat):
        label = f"Spend a Pass Token ({battle.sides[seat].pass_tokens} left)"
        found.append(Offer("pass_token", label, partial(turns.spend_pass_token, battle, seat), rule="turn", weight=0.3))
    return found


def _lots(battle: Battle) -> list[Lot]:
    model = battle.models[battle.active]
    if not (model.ap and model.conscious):
        return [(0.5, _endings, (battle, model), False)]
    lots = _sequences(battle, model)
    lots += (0.5, _orders, (battle, model), False), (0.5, _endings, (battle, model), False)
    return lots


def _ready(offer: Offer, plans: bool) -> Offer:
    if plans:
        offer.run = partial(_go, offer.run)
    return offer


def any_offer(battle: Battle, seat: Seat, rng: Random) -> Offer:
    """A random one of the mover's `offers`. Lots are drawn until one has any, and the rest are never worked out."""
    if not battle.active:
        return random_offer(_between(battle, seat), rng)
    lots = _lots(battle)
    while True:
        bounds = list(accumulate(map(_WEIGHT, lots)))
        _, source, arguments, plans = lots.pop(bisect(bounds, rng.random() * bounds[-1]))
        if found := list(source(*arguments)):
            return _ready(random_offer(found, rng), plans)


def offers(battle: Battle, seat: Seat) -> list[Offer]:
    if seat != battle.mover:
        return []
    if battle.active:
        found = [_ready(offer, plans) for _, source, arguments, plans in _lots(battle) for offer in source(*arguments)]
    else:
        found = _between(battle, seat)
    for offer in found if battle.options.hints and not battle.options.companion else ():
        offer.hint = _HINTS.get(offer.id.partition(":")[0], offer.hint)
    return found
