"""Cards and modes that a player chooses at some moment, and that last until the sequence ends."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce

from tablewright.engine.log import Seat, counted
from tablewright.engine.offers import Offer, Role
from tablewright.engine.prompts import decide
from tablewright.games.drowned_earth import damage, skills, templates
from tablewright.games.drowned_earth.abilities import Ability, Arming, Armour, Choice, Fact, Knack
from tablewright.games.drowned_earth.deeds import Deed, Harm, Play
from tablewright.games.drowned_earth.modifiers import arm
from tablewright.games.drowned_earth.profiles import REVEAL
from tablewright.games.drowned_earth.state import Act, Battle, Model
from tablewright.games.drowned_earth.witness import enquire

Fits = Callable[[Choice], bool]


def _any(choice: Choice) -> bool:
    return True


async def _take(battle: Battle, harm: Harm, model: Model, source: skills.Held[Choice]) -> bool:
    skills.use(battle, source, model)
    model.boons.append(Ability(source.ability.name, effects=source.effect.effects))
    if source.effect.wounds:
        harm.add(await damage.half(battle, model, model.seat), source.effect.wounds)
    return True


def offers(
    battle: Battle, harm: Harm, model: Model, moment: str, facts: skills.Facts = skills.NONE, fits: Fits = _any
) -> Iterator[Offer]:
    taken = [boon.name for boon in model.boons]
    for number, source in enumerate(skills.held(battle, model, Choice, facts, f"at_{moment}")):
        ability, choice = source.ability, source.effect
        if ability.name not in taken and not (moment == "action" and choice.wounds) and fits(choice):
            label = ability.name + f": {choice.label}" * bool(choice.label)
            label += f" for {model.name}" * (moment == "defence")
            label += f" ({counted(choice.wounds, 'Wound')})" * bool(choice.wounds)
            take = partial(_take, battle, harm, model, source)
            yield Offer(f"boon:{model.id}:{number}", label, take, hint=ability.help, rule="skills")


async def consider(
    play: Play, seat: Seat, moment: str, cases: Sequence[tuple[Model, skills.Facts]], fits: Fits = _any
) -> None:
    def found() -> list[Offer]:
        every = (o for model, facts in cases for o in offers(play.battle, play.harm, model, moment, facts, fits))
        return list({offer.id: offer for offer in every}.values())

    while seat in play.battle.kits and len(await enquire(play.battle, seat, found)):
        if not await decide(seat, lambda: [*found(), Offer("pass", "Go on", lambda: False, role=Role.PASS)]):
            return


async def on_attack(play: Play, deed: Deed) -> None:
    battle, model = play.battle, deed.model
    if deed.weapon in (None, REVEAL) or model.seat not in battle.kits:
        return

    def fits(choice: Choice) -> bool:
        assert deed.weapon is not None
        more = [effect for effect in choice.effects if isinstance(effect, Arming)]
        return templates.may_become(play, deed, reduce(arm, more, deed.weapon))

    await consider(play, model.seat, "attack", [(model, play.facts(deed))], fits)
    if deed.act is Act.FIGHT and (cloak := skills.rule(battle, model, Knack.SMOKE_ARMOUR)):
        stops = play.stops if Fact.CHARGE in play.facts(deed) else [deed.along]
        if await enquire(battle, model.seat, lambda: any(play.ruler.in_smoke(play.pose(model, n)) for n in stops)):
            model.boons.append(Ability(cloak.ability.name, effects=(Armour(min(9, cloak.effect.amount)),)))


async def on_defence(play: Play) -> None:
    """After everything is declared, for each model that is attacked."""
    for seat in play.battle.kits:
        cases = [(deed.target, play.facts(deed)) for deed in play.deeds if deed.target and deed.target.seat == seat]
        await consider(play, seat, "defence", cases)


def lose_on_blunder(battle: Battle, model: Model) -> list[str]:
    """The names of the cards that a Blundered shot takes from this model."""
    kit = battle.kits.get(model.seat)
    if kit is None:
        return []
    own = [*(kit.skills[name] for name in model.profile.skills), *([kit.leader] if kit.leader and model.leader else [])]
    lost = [ability for ability in own if ability.lost_on_blunder and not kit.used_up(ability, model.id)]
    for ability in lost:
        kit.spend(ability, model.id)
    return [ability.name for ability in lost]
