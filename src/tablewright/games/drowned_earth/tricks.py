"""Skills that rearrange a fight before its dice are rolled: ambushes, swaps, sidesteps and packs."""

from collections.abc import Iterator, Sequence
from functools import partial

from tablewright.engine.log import Kind, Term, tell
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import ask
from tablewright.engine.questions import OneOf, Option, SomeOf
from tablewright.games.drowned_earth import damage, dodging, skills
from tablewright.games.drowned_earth.abilities import Fact, Knack, Reaction
from tablewright.games.drowned_earth.deeds import Deed, Play
from tablewright.games.drowned_earth.movement import points
from tablewright.games.drowned_earth.objections import objection
from tablewright.games.drowned_earth.profiles import Attribute
from tablewright.games.drowned_earth.rolls import Result
from tablewright.games.drowned_earth.ruler import Ruler
from tablewright.games.drowned_earth.state import INCH, Act, Model, Spot
from tablewright.games.drowned_earth.terrain import Figure, Stance
from tablewright.games.drowned_earth.trials import attempt, prepare, roll_together
from tablewright.games.drowned_earth.witness import Witness, enquire, near

Special = skills.Held[Reaction]


def special(play: Play, model: Model, kind: str) -> Special | None:
    return next(iter(skills.held(play.battle, model, Reaction, key=kind)), None)


def _with_actor(play: Play, pose: Figure) -> Ruler:
    return play.ruler.again({play.actor.id: pose})


def _place(play: Play, model: Model, at: Spot, rises: bool = False) -> None:
    model.at, stance = at, play.ruler.stance_at(model, at) or Stance.STANDING
    stays_down = model.stance is Stance.PRONE and stance is Stance.STANDING and not rises
    damage.put(model, Stance.PRONE if stays_down else stance)
    play.refresh()


def _blow(play: Play, model: Model, source: Special) -> Deed:
    if isinstance(play.ruler, Witness):
        play.ruler.meets = [*play.ruler.meets, model.id]
    skills.use(play.battle, source, model)
    weapon = max(model.melee_weapons, key=lambda weapon: weapon.damage)
    return Deed(model, Act.FIGHT, weapon, play.actor, play.length, cost=1)


def _lair(play: Play, model: Model, along: int, within: int) -> Spot | None:
    """Where an ambusher would stand, to halt the mover at that point."""
    pose, ruler = play.pose(play.actor, along), play.ruler
    if play.gap(model, play.actor, along) > within * INCH or not play.in_view(model, along):
        return None
    there = _with_actor(play, pose)
    if not isinstance(ruler, Witness) and not ruler.has_room(play.actor, pose.at):
        return None
    return next(iter(there.beside(model, pose, model.at, charging=True)), None)


def _ambush(play: Play, model: Model, source: Special, along: int) -> Deed:
    assert play.route is not None
    at = _lair(play, model, along, source.effect.within)
    assert at is not None
    if not isinstance(play.ruler, Witness):
        play.cut(along)
    else:
        play.ruler.meets = []
    play.ambushed, play.leaves, play.remounts = True, False, False
    if play.act is Act.CHARGE:
        play.act, play.own = Act.MOVE, None
    _place(play, model, at, rises=True)
    deed = _blow(play, model, source)
    deed.charges = True
    return deed


def _ambushes(play: Play, model: Model) -> Iterator[Offer]:
    actor, source = play.actor, special(play, model, "ambush")
    if source is None or not play.length or play.ambushed or play.blinks or actor.stealthed:
        return
    if model.profile.size in "AC" and play.act is Act.CHARGE and skills.rule(play.battle, actor, Knack.CHARGE_THROUGH):
        return
    if stops := [n for n in play.stops if n and _lair(play, model, n, source.effect.within)]:
        question = OneOf(f"Halt {actor.name} where?", points(play, stops), initial=stops[0])
        label, run = f"{model.name}: {source.ability.name}", partial(_ambush, play, model, source)
        yield Offer(f"ambush:{model.id}", label, run, lambda: question, hint=source.ability.help, rule="skills")


def _swap(play: Play, model: Model, source: Special, at: Spot) -> Deed:
    assert play.own is not None and play.own.target is not None
    friend, lair = play.own.target, model.at
    play.own.target = model
    if isinstance(play.ruler, Witness):
        play.ruler.meets = [id for id in play.ruler.meets if id != friend.id]
    _place(play, model, at)
    _place(play, friend, _with_actor(play, play.pose(play.actor, play.length)).settle(friend, lair)[0])
    return _blow(play, model, source)


def _swaps(play: Play, model: Model) -> Iterator[Offer]:
    friend = play.own.target if play.own and play.act is Act.CHARGE else None
    source, ambush = special(play, model, "swap"), special(play, model, "ambush")
    if not (source and ambush and friend) or friend is model or play.reactions or play.ruler.engaged(friend):
        return
    if play.gap(model, friend, 0) <= ambush.effect.within * INCH:
        end = play.pose(play.actor, play.length)
        there = play.ruler.again({play.actor.id: end, friend.id: play.ruler.figure(friend).moved(model.at)})
        for at in there.beside(model, end, friend.at, charging=True)[:1]:
            label = f"{source.ability.name}: {model.name} takes {friend.name}'s place"
            yield Offer(f"swap:{model.id}", label, partial(_swap, play, model, source, at), rule="skills")


def _blinks(play: Play, model: Model) -> Iterator[Offer]:
    source = special(play, model, "blink")

    def declare() -> None:
        play.blinkers.append(model)
        tell(Kind.EVENT, model.ref, " reacts: it tries to jump clear.", by=model.seat, rule="skills")

    if source and play.own and play.own.target is model and model.profile.agility is not None:
        label = f"{model.name}: {source.ability.name}"
        yield Offer(f"blink:{model.id}", label, declare, hint=source.ability.help, rule="skills")


def reactions(play: Play, crew: Sequence[Model]) -> Iterator[Offer]:
    """Each gives the Reaction to declare, if there is one."""
    for model in crew:
        if model.ap and not play.has_reacted(model):
            yield from _blinks(play, model)
            if model.melee_weapons and not play.ruler.engaged(model):
                yield from _ambushes(play, model)
                yield from _swaps(play, model)


async def rally_pack(play: Play) -> None:
    """A Pack Hunter's Charge brings others into contact."""
    battle, actor, target = play.battle, play.actor, play.own and play.own.target
    if play.act is not Act.CHARGE or not target or not (source := skills.rule(battle, actor, Knack.PACK_CHARGE)):
        return
    within, kin = source.effect.amount, [m for m in battle.standing(actor.seat) if m is not actor]
    pack = [m for m in kin if skills.kin(m, m, source.effect.named) and not play.ruler.engaged(m)]
    if not (pack := [m for m in pack if battle.options.companion or near(battle, actor, m, within)]):
        return
    question = SomeOf(f"Who joins in, from within {within}″?", [Option(m.id, m.name, m, m.id) for m in pack])
    for model in await ask(actor.seat, "pack", question):
        there = _with_actor(play, play.pose(actor, play.length))
        for at in there.beside(model, there.figure(target), model.at, charging=True)[:1]:
            _place(play, model, at)
            play.ruler.note_contact(model, [target])
            model.gain_ap(-1)
            tell(Kind.EVENT, model.ref, " darts in beside ", target.ref, ".", by=model.seat, rule="skills")


async def _footwork(play: Play, model: Model, purpose: str) -> Result:
    terms = [Term(-1, model.stance.title())] * (model.stance is not Stance.STANDING)
    dodge = partial(prepare, play.battle, model, Attribute.AGILITY, purpose, terms, {Fact.DODGE, Fact.UNOPPOSED})
    trial = await enquire(play.battle, model.seat, dodge)
    trial.dice = 1
    await roll_together(trial)
    return trial.rolled.result


def _gone(play: Play, model: Model) -> None:
    if isinstance(play.ruler, Witness):
        play.ruler.meets = [id for id in play.ruler.meets if id != model.id]
    play.refresh()


async def slip_away(play: Play, end: Figure, arrived: bool) -> None:
    """Blinks and Footwork come before the attack, which is then judged where its target has gone."""
    battle, own = play.battle, play.own
    if own is None or own.target is None or own.along > play.reached or (play.act is Act.CHARGE and not arrived):
        return
    model, moved = own.target, False
    if model in play.blinkers and (source := special(play, model, "blink")):
        await damage.pay(play, model, own.along, 1)
        result = await attempt(battle, model, Attribute.AGILITY, source.ability.name)
        play.feats += [model] * (result is Result.FEAT)
        moved = bool(result.level) and await dodging.blink(_with_actor(play, end), model, source.effect.within * INCH)
    elif play.act is Act.CHARGE and model.profile.agility and (source := special(play, model, "footwork")):
        if (await _footwork(play, model, source.ability.name)).level:
            moved = await dodging.dodge_move(_with_actor(play, end), model, False, play.actor)
            play.dodged += [model] * moved
            play.sidestepped = moved
        if sting := skills.rule(battle, model, Knack.FOOTWORK_DAMAGE):
            skills.use(battle, sting, model)
            await damage.scrape(play, play.actor, sting.effect.amount, model)
    if moved:
        _gone(play, model)
        if battle.options.companion and own.act is Act.SHOOT:
            stays = await ask(play.actor.seat, "still", _STILL)
            play.own = own if stays else None
        play.upset = True


_STILL = OneOf("Is the target still in range and in sight?", [Option("yes", "Yes", True), Option("no", "No", False)])


def thwarted(play: Play, deed: Deed) -> bool:
    """Whether somebody's trick has left a declared action with nothing to do."""
    if not (play.upset or play.ambushed) or deed.weapon is None or (play.sidestepped and deed.act is Act.FIGHT):
        return False
    return objection(play, deed, declared=True) is not None
