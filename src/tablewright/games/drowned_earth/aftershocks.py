"""Skills that follow a hit: splashes, throws, shoves and hauls."""

from functools import partial
from math import dist

from tablewright.engine.log import Kind, tell
from tablewright.engine.prompts import choose
from tablewright.engine.questions import labelled
from tablewright.games.drowned_earth import damage, skills
from tablewright.games.drowned_earth.abilities import Fact, Knack, Splash
from tablewright.games.drowned_earth.deeds import Deed, Play, long_range
from tablewright.games.drowned_earth.modifiers import armed
from tablewright.games.drowned_earth.objections import out_of_reach
from tablewright.games.drowned_earth.rolls import stands
from tablewright.games.drowned_earth.state import INCH, Act, Model, Spot
from tablewright.games.drowned_earth.terrain import Stance
from tablewright.games.drowned_earth.travel import fall_damage
from tablewright.games.drowned_earth.witness import enquire, ruler_of, told


def _knock_down(play: Play, model: Model) -> None:
    firm = model.mounted or skills.immune(play.battle, model, "knockdown")
    if model.present and model.stance is Stance.STANDING and not firm:
        model.stance = Stance.PRONE
        tell(Kind.EVENT, model.ref, " is knocked Prone.", rule="skills")


async def _fling(play: Play, model: Model, origin: Spot, length: int, felling: bool) -> None:
    battle, ruler = play.battle, ruler_of(play.battle)
    if not model.present:
        return
    tell(Kind.EVENT, model.ref, f" is flung up to {length}″ straight back.", rule="skills")
    away = model.at[0] - origin[0], model.at[1] - origin[1]
    if felling:
        fall, crossed = await enquire(battle, model.seat, lambda: ruler.fling(model, away, length * INCH))
    else:
        fall, crossed = ruler.fling(model, away, length * INCH)
    model.at = fall.at
    damage.put(model, Stance.PRONE if model.stance is Stance.PRONE and fall.stance is Stance.STANDING else fall.stance)
    ruler.note_contact(model, [])
    for one in (model, *crossed) if felling else ():
        _knock_down(play, one)
    if fall.stance is not Stance.SWIMMING and not skills.immune(battle, model, "falling"):
        faller = battle.models[model.partner] if model.mounted else model
        play.harm.add(faller, (await damage.wounds_from(battle, faller, fall_damage(fall.height))).wounds)


async def _fling_from(play: Play, model: Model, source: Model, length: int, felling: bool) -> None:
    await _fling(play, model, source.at, length, felling)


async def trade(play: Play, deed: Deed, dealt: int) -> int:
    """A Mighty Blow gives up half its Damage for a throw."""
    target, model = deed.target, deed.model
    if deed.act is not Act.FIGHT or not target or not (source := skills.rule(play.battle, model, Knack.THROW)):
        return dealt
    most = source.effect.amount
    ways = {0: f"{dealt} Damage"} | {n: f"{dealt // 2} Damage, and throw {n}″" for n in range(most, 0, -1)}
    if not (length := await choose(model.seat, f"{source.ability.name}?", labelled(ways), offer="throw")):
        return dealt
    skills.use(play.battle, source, model)
    play.shocks.append(partial(_fling_from, play, target, model, length, True))
    return dealt // 2


def _splashed(play: Play, deed: Deed, splash: Splash) -> list[Model]:
    model, along = deed.model, deed.along
    others = [m for m in play.ruler.models if m is not model and (splash.friends or m.seat != model.seat)]
    others = [m for m in others if not (splash.spares_target and m is deed.target) and not m.stealthed]
    if not splash.within:
        return [m for m in others if play.touch(model, m, along)]
    return [m for m in others if play.ruler.within(play.pose(model, along), play.pose(m, along), splash.within)]


async def _splash(play: Play, deed: Deed, source: skills.Held[Splash]) -> None:
    splash, model = source.effect, deed.model
    if victims := await enquire(play.battle, model.seat, lambda: _splashed(play, deed, splash)):
        skills.use(play.battle, source, model)
    for victim in victims:
        await damage.hit(play, deed, victim, splash.damage, False, picks=True, direct=False)
        if splash.push:
            play.shocks.append(partial(_fling_from, play, victim, model, splash.push, False))


async def _haul(play: Play, model: Model, target: Model) -> None:
    ruler = ruler_of(play.battle)
    mover, anchor = (model, target) if ruler.figure(target).radius > ruler.figure(model).radius else (target, model)
    if mover.present and anchor.present:
        for at in ruler.beside(mover, ruler.figure(anchor), mover.at, charging=True)[:1]:
            mover.at, stance = at, ruler.stance_at(mover, at) or Stance.STANDING
            damage.put(mover, Stance.PRONE if mover.stance is Stance.PRONE and stance is Stance.STANDING else stance)
            ruler.note_contact(mover, [anchor])
            tell(Kind.EVENT, mover.ref, " is hauled into contact with ", anchor.ref, ".", rule="skills")


def _trampled(play: Play) -> list[tuple[Model, Spot]]:
    """The enemies that a Charge went through, each with the nearest point of its path."""
    actor, ruler, found = play.actor, play.ruler, []
    poses = [play.pose(actor, along) for along in play.stops if along <= play.reached]
    for foe in ruler.models:
        if foe.seat == actor.seat or foe.stealthed or not foe.wounds or ruler.touch(poses[-1], ruler.figure(foe)):
            continue
        if play.battle.options.companion:
            found += [(foe, foe.at)] * told(play.battle, f"through:{foe.id}", f"The Charge went through {foe.name}")
        elif ruler.touch(nearest := min(poses, key=lambda pose: dist(pose.at, foe.at)), ruler.figure(foe)):
            found.append((foe, nearest.at))
    return found


async def _barge(play: Play) -> None:
    battle, actor = play.battle, play.actor
    weapons = [weapon for weapon in actor.profile.weapons if not weapon.ranged]
    if play.act is not Act.CHARGE or not (source := skills.rule(battle, actor, Knack.CHARGE_THROUGH)):
        return
    weapon = play.own.weapon if play.own and play.own.weapon else weapons[0]
    for foe, origin in await enquire(battle, actor.seat, lambda: _trampled(play)):
        skills.use(battle, source, actor)
        await damage.scrape(play, foe, weapon.damage[0] // 2, actor)
        play.shocks.append(partial(_fling, play, foe, origin, source.effect.amount, True))


async def follow_through(play: Play) -> None:
    """At the end of the Test step."""
    battle = play.battle
    if not battle.kits:
        return
    for deed in play.deeds:
        if deed.weapon is None or deed.target is None:
            continue
        model, target, facts, hit = deed.model, deed.target, play.facts(deed), deed in play.landed
        for source in skills.held(battle, model, Splash, facts):
            if hit or source.effect.always:
                await _splash(play, deed, source)
        if hit and Fact.SHOT in facts and not long_range(play, deed) and skills.rule(battle, model, Knack.GRAPPLE):
            play.shocks.append(partial(_haul, play, model, target))
        if Fact.CHARGE not in facts or out_of_reach(play, deed):
            continue
        answers = [other.rolled for other in play.rivals(deed) if other.model is target]
        beaten = any(a and stands(a, deed.rolled) and not (deed.rolled and stands(deed.rolled, a)) for a in answers)
        aura = partial(skills.rule, battle, model, Knack.SURE_KNOCKDOWN, facts)
        sure = await enquire(battle, model.seat, aura) if armed(play, deed).knockdown and not hit else None
        if skills.rule(battle, model, Knack.MOMENTUM) and not beaten:
            play.effects.append(partial(_knock_down, play, target))
        if sure:
            play.effects += [partial(damage.trample, play, model, target), partial(_knock_down, play, target)]
    await _barge(play)


def slips(play: Play, taken: list[Model]) -> list[Model]:
    """Those that have earned a free Dodge move by hitting, apart from the `taken`."""
    found: list[Model] = []
    for deed in play.landed if play.battle.kits else ():
        if deed.model not in (*taken, *found) and skills.rule(play.battle, deed.model, Knack.SLIP, play.facts(deed)):
            found.append(deed.model)
    return found
