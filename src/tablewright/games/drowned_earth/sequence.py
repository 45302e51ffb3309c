"""Declare, Test, Apply: one action with everything that answers it."""

from tablewright.engine.dice import roll
from tablewright.engine.log import Kind, heard, tell
from tablewright.engine.prompts import choose
from tablewright.engine.questions import Option
from tablewright.games.drowned_earth import (
    aftershocks,
    boons,
    cavalry,
    damage,
    dodging,
    forecasts,
    movement,
    objectives,
    reactions,
    roles,
    skills,
    templates,
    travel,
    tricks,
)
from tablewright.games.drowned_earth.abilities import Knack
from tablewright.games.drowned_earth.deeds import Deed, Play, long_range
from tablewright.games.drowned_earth.modifiers import armed, cover, evaded, strikes_first, trial_for
from tablewright.games.drowned_earth.objections import out_of_reach
from tablewright.games.drowned_earth.profiles import REVEAL
from tablewright.games.drowned_earth.rolls import D10, Result, at_range, damage_dealt, stands
from tablewright.games.drowned_earth.scenarios import suffer
from tablewright.games.drowned_earth.state import CHARGE, FIGHT, INTERACT, MOVE, SHOOT, Action, Model, Spot, inches
from tablewright.games.drowned_earth.terrain import SWIMMING, Figure, Gait
from tablewright.games.drowned_earth.trials import roll_together
from tablewright.games.drowned_earth.witness import Witness, enquire, ruler_of


async def resolve(play: Play) -> None:
    battle, actor = play.battle, play.actor
    commands, battle.commanding = battle.commanding, False
    actor.commanded |= commands
    await _declare(play)
    end, fall = await travel.travel(play) if play.route else (play.ruler.figure(actor), 0)
    arrived = play.reached == play.length and not play.blundered
    dodgers: list[Deed] = []
    if play.own or play.reactions or play.errand or battle.kits:
        await tricks.slip_away(play, end, arrived)
        await _commit(play, arrived)
        dodgers = await _test(play)
        await aftershocks.follow_through(play)
    # The moves are made before the last Armour Rolls, since those depend on where the dodgers go.
    _move(play, end, arrived)
    dodged = await _dodge(play, dodgers, play.leaves and arrived) if dodgers else {}
    for deed in play.deeds:
        if deed.shape is not None:
            await templates.burst(play, deed, dodged)
    for model in aftershocks.slips(play, [deed.model for deed in dodgers]) if play.landed else ():
        if not (model is actor and play.leaves and arrived):
            play.dodged += [model] * await dodging.dodge_move(ruler_of(battle), model, False, _foe(play, model))
    for shock in play.shocks:
        await shock()
    if fall:
        faller = battle.models[actor.partner] if actor.mounted else actor
        play.harm.add(faller, (await damage.wounds_from(battle, faller, fall)).wounds)
    await _apply(play, commands, arrived)
    battle.action, battle.said = None, {}
    for model in battle.models.values() if battle.kits else ():
        model.boons = []


def _foe(play: Play, model: Model) -> Model | None:
    """Whom it is Dodging."""
    if model is not play.actor:
        return play.actor
    return (play.own and play.own.target) or next((reaction.model for reaction in play.reactions), None)


async def _dodge(play: Play, dodgers: list[Deed], gone: bool) -> dict[str, Spot]:
    """The active model moves first. Gives where each Dodge move began."""
    began = {deed.model.id: deed.model.at for deed in dodgers}
    nailed = {deed.model.id: deed.rolled is not None and deed.rolled.result.nailed for deed in dodgers}
    waiting = [deed.model for deed in dodgers if not (gone and deed.model is play.actor)]
    while waiting:
        if (model := waiting[0]) is not play.actor and not play.battle.options.companion:
            options = [Option(one.id, one.name, one, one.id) for one in waiting]
            model = await choose(model.seat, "Who Dodges next?", options, offer="dodge_order")
        waiting = [one for one in waiting if one is not model]
        moved = await dodging.dodge_move(ruler_of(play.battle), model, nailed[model.id], _foe(play, model))
        play.dodged += [model] * moved
    return began


async def _declare(play: Play) -> None:
    actor, route = play.actor, play.route
    # The stops are there to be drawn.
    logged = heard()
    stops = route.points(play.stops) if route and logged else {}
    play.battle.action = Action(actor.id, play.act, route, stops)
    if play.dismounts and not play.measured:
        play.separation = play.length
    elif play.dismounts:
        options = movement.points(play, play.stops[::-1])
        play.separation = await choose(actor.seat, "Where does the rider get off?", options, offer="separation")
    await damage.pay(play, actor, 0, int(not play.free))
    if play.own:
        await reactions.declare(play, play.own)
        await tricks.rally_pack(play)
    elif play.errand:
        tell(Kind.EVENT, actor.ref, f" Interacts: {play.errand.label}.", by=actor.seat, rule=play.errand.rule)
        reactions.break_stealth(play, actor)
    elif route and logged:
        far = inches(play.length) if play.measured else f"up to {inches(play.speed[not route.restricted])}"
        words = f" {'jumps' if play.blinks else 'moves'} {far}{f', with a {route.dynamic}' if route.dynamic else ''}."
        tell(Kind.EVENT, actor.ref, words, by=actor.seat, rule="dynamic" if route.dynamic else "movement")
    if play.nests:
        await reactions.nest(play)
    await reactions.react(play)
    if play.reactions:
        await reactions.firefight(play)
    if play.battle.kits:
        await boons.on_defence(play)


async def _commit(play: Play, arrived: bool) -> None:
    """Whatever was declared at a point that the model did not reach lapses. The rest is paid for."""
    own, declared = play.own, play.deeds
    short = (play.act is CHARGE or play.ambushed) and not arrived
    play.reactions = [r for r in play.reactions if r.along <= play.reached and not (short and r.act is FIGHT)]
    play.reactions = [r for r in play.reactions if not tricks.thwarted(play, r)]
    if own is not None:
        answered = [r for r in play.reactions if own.target in (None, r.model)]
        firefight = play.act in (MOVE, INTERACT) and not play.nests
        if (
            (short and own.act is FIGHT)
            or own.along > play.reached
            or (firefight and not answered)
            or tricks.thwarted(play, own)
        ):
            play.own = None
    for deed in declared:
        if deed not in play.deeds:
            tell(Kind.DETAIL, deed.model.ref, f"'s action lapses: {deed.label}.", rule="reactions")
            continue
        await damage.pay(play, deed.model, deed.along, deed.cost)
        if deed.source is not None:
            skills.use(play.battle, deed.source, deed.model)
        if deed.weapon and deed.weapon.scarce:
            deed.model.uses[deed.weapon.name] = deed.model.uses.get(deed.weapon.name, 0) + 1


async def _roll(play: Play, deeds: list[Deed]) -> None:
    trials = [trial_for(play, deed) for deed in deeds]
    await roll_together(*trials)
    for deed, trial in zip(deeds, trials, strict=True):
        deed.rolled = at_range(trial.rolled, long_range(play, deed), play.battle.options.long_pass_fails)


def _stands(deed: Deed, against: Deed | None) -> bool:
    return deed.rolled is not None and stands(deed.rolled, against.rolled if against else None)


async def _succeed(play: Play, deed: Deed, dodgers: list[Deed]) -> None:
    assert deed.rolled is not None
    result = deed.rolled.result
    if result is Result.FEAT:
        play.feats.append(deed.model)
    if deed.target is None:
        dodgers.append(deed)
    elif out_of_reach(play, deed):
        tell(Kind.DETAIL, deed.model.ref, f" cannot reach {deed.target.name}.", rule="close_combat")
    elif (dealt := damage_dealt(result, armed(play, deed).damage, long_range(play, deed), evaded(play, deed))) is None:
        why = "at that range" if long_range(play, deed) else f"against {deed.target.name}"
        tell(Kind.DETAIL, deed.model.ref, f" misses: {why} a Pass is not enough.", rule="shooting")
    elif deed.weapon is REVEAL:
        templates.reveal(deed.target)
    else:
        dealt = await aftershocks.trade(play, deed, dealt)
        saved = await damage.hit(play, deed, deed.target, dealt, bool(cover(play, deed).hard), picks=result.nailed)
        beaten = [
            r
            for r in play.rivals(deed)
            if r.model is deed.target and r.act is deed.act is FIGHT and not _stands(r, deed)
        ]
        if saved and beaten and (source := skills.rule(play.battle, deed.target, Knack.COUNTERSTRIKE)):
            skills.use(play.battle, source, deed.target)
            await damage.scrape(play, deed.model, saved, deed.target)


async def _blunder(play: Play, deed: Deed) -> None:
    battle, model, weapon = play.battle, deed.model, deed.weapon
    if deed.rolled is None or deed.rolled.result is not Result.BLUNDER or weapon is REVEAL:
        return
    natural = weapon is not None and weapon.natural
    if natural or deed.act is not SHOOT:
        victim = await damage.half(battle, model, model.seat)
        play.harm.add(victim, 1 if natural else (await damage.wounds_from(battle, victim, 1)).wounds)
    for name in boons.lose_on_blunder(battle, model) if deed.act is SHOOT else ():
        tell(Kind.EVENT, model.ref, f" loses {name}.", rule="skills")
    if weapon is not None and (weapon.finite or (deed.act is SHOOT and not natural)):

        def fail() -> None:
            (model.ruined if weapon.finite else model.jammed).append(weapon.name)
            tell(
                Kind.EVENT, model.ref, f"'s {weapon.name} {'is used up' if weapon.finite else 'Jams'}.", rule="shooting"
            )

        play.effects.append(fail)


async def _opposed(play: Play, own: Deed, rivals: list[Deed], dodgers: list[Deed]) -> None:
    await _roll(play, [own, *rivals])
    deeds = [own, *rivals]
    first = [deed for deed in deeds if strikes_first(play, deed)]
    first = [] if len(first) == len(deeds) else first
    for deed in first:
        if _stands(deed, None):
            await _succeed(play, deed, dodgers)
    for deed in deeds:
        against = rivals if deed is own else [own]
        felled = any(d in first for d in against) and play.harm.wounds.get(deed.model.id, 0) >= deed.model.wounds
        if deed in first or felled:
            continue
        if any(_stands(deed, rival) for rival in against):
            await _succeed(play, deed, dodgers)
        elif _stands(deed, None):
            tell(Kind.DETAIL, deed.model.ref, " loses the opposed roll.", rule="opposed")
    for deed in deeds:
        await _blunder(play, deed)


async def _test(play: Play) -> list[Deed]:
    """Templates, then the opposed rolls, then the rest. Gives the Dodges that earned a move."""
    dodgers: list[Deed] = []
    if play.battle.options.companion:
        await enquire(play.battle, play.actor.seat, lambda: [forecasts.side(play, deed) for deed in play.deeds])
    for deed in play.deeds:
        if deed.template:
            await templates.throw(play, deed)
            await _blunder(play, deed)
    rivals = [reaction for reaction in play.reactions if play.opposes(reaction, play.own)]
    if play.own and rivals:
        await _opposed(play, play.own, rivals, dodgers)
    if play.errand:
        await play.errand.run(play)
    for deed in play.deeds:
        if deed.rolled is None and not deed.template:
            await _roll(play, [deed])
            if _stands(deed, None):
                await _succeed(play, deed, dodgers)
            await _blunder(play, deed)
    for deed in play.deeds if play.battle.kits else ():
        deed.model.shots += deed.act is SHOOT
    return sorted(dodgers, key=play.deeds.index)


def _move(play: Play, end: Figure, arrived: bool) -> None:
    actor = play.actor
    if play.route and isinstance(play.ruler, Witness):
        play.ruler.note_contact(actor, [play.battle.models[id] for id in play.ruler.meets if arrived])
        actor.fire *= play.route.stretches[0].gait is not Gait.SWIM
    actor.at = end.at
    damage.put(actor, end.stance)
    if actor.fire and any(play.pose(actor, n).stance is SWIMMING for n in play.stops if n <= play.reached):
        actor.fire = 0


async def _apply(play: Play, commands: bool, arrived: bool) -> None:
    battle, actor = play.battle, play.actor
    if play.separation is not None and play.separation <= play.reached:
        await cavalry.dismount(battle, actor, play.pose(actor, play.separation))
        play.feats = [battle.models[battle.active] if model is actor else model for model in play.feats]
    if commands:
        await roles.command(play)
    if play.leaves and arrived:
        objectives.leave(battle, actor)
    for model in play.feats:
        model.gain_ap(1)
        tell(Kind.DETAIL, model.ref, " earns 1 AP for a Feat.", by=model.seat, rule="test")
    for effect in play.effects:
        effect()
    damage.give_tokens(play)
    if play.blinks:
        face, _ = await roll(
            actor.seat, f"Can {actor.name} jump again? Needing {actor.profile.agility}", D10, rule="skills"
        )
        actor.grounded = face > (actor.profile.agility or 0)
    if play.harm.wounds or play.hits:
        await suffer(battle, play.harm)
        await damage.stun(play)
    if play.remounts and arrived and actor.conscious and battle.models[actor.partner].conscious:
        cavalry.remount(battle, actor)
