"""How far along its path a model gets: Dynamic tests, stopping short and falling."""

from __future__ import annotations

from tablewright.engine.log import Kind, tell
from tablewright.engine.prompts import ask, choose
from tablewright.engine.questions import OneOf, Option, labelled
from tablewright.games.drowned_earth import boons, skills
from tablewright.games.drowned_earth.abilities import Fact, Knack
from tablewright.games.drowned_earth.deeds import Play
from tablewright.games.drowned_earth.movement import points
from tablewright.games.drowned_earth.profiles import Attribute
from tablewright.games.drowned_earth.rolls import Result
from tablewright.games.drowned_earth.state import CHARGE, INCH, Spot, inches, other
from tablewright.games.drowned_earth.terrain import (
    CLIMBING,
    PRONE,
    STANDING,
    SWIMMING,
    Figure,
    Gait,
    Stance,
)
from tablewright.games.drowned_earth.trials import attempt
from tablewright.games.drowned_earth.witness import enquire, told


def allowance(play: Play, result: Result) -> int:
    """How far along its path a Dynamic test takes the model, a Blunder aside."""
    assert play.route is not None
    if result.level:
        return min(play.length, play.speed[result.nailed])
    return min(play.route.dynamic_from, play.speed[0] if play.battle.options.fail_capped else play.length)


def fall_damage(height: int, round_up: bool = True) -> int:
    return max(0, (-(-height // INCH) if round_up else height // INCH) - 1)


async def _dynamic(play: Play, gait: Gait) -> Result:
    battle, model, route = play.battle, play.actor, play.route
    assert route is not None
    if gait is Gait.CLIMB and all(stretch.gait is not Gait.LEAP for stretch in route.stretches):
        source = await enquire(battle, model.seat, lambda: skills.rule(battle, model, Knack.BOOST))
        ways = labelled({"boost": "Take a Pass", "roll": "Roll"})
        if source and await choose(model.seat, f"{source.bearer.name} gives a leg up", ways, offer="boost") == "boost":
            skills.use(battle, source, source.bearer)
            return Result.PASS
    facts = {Fact.MOVEMENT, Fact(gait)}
    await boons.consider(play, model.seat, "movement", [(model, facts)])
    result = await attempt(battle, model, Attribute.AGILITY, gait)
    if result is Result.FEAT:
        play.feats.append(model)
    return (
        Result.NAILED_IT
        if result is Result.PASS and skills.rule(battle, model, Knack.PASS_IS_NAILED, facts)
        else result
    )


def _landed(play: Play, height: int, stance: Stance) -> tuple[Stance, int]:
    model, options = play.actor, play.battle.options
    tell(Kind.EVENT, model.ref, f" falls {inches(height)}.", by=model.seat, rule="falling")
    if stance is SWIMMING:
        return stance, 0
    prone = play.ends_prone or (play.blundered and not model.mounted)
    damage = (
        0
        if skills.immune(play.battle, model, "falling")
        else fall_damage(height, not play.blundered or options.falls_round_up)
    )
    return PRONE if prone else STANDING, damage


def _drops(round_up: bool) -> list[Option[tuple[int, Stance]]]:
    """Each height that makes a difference, for the players to pick from."""
    words = [f"Up to {n + 1}″" if round_up else f"Under {n + 2}″" for n in range(12)]
    heights = [Option(n + 1, label, ((n + 1) * INCH, STANDING)) for n, label in enumerate(words)]
    return [*heights[:9], Option("water", "Into water", (0, SWIMMING))]


async def _travel_by_hand(play: Play, result: Result | None) -> tuple[Figure, int]:
    battle, model = play.battle, play.actor
    figure, stance, hurt = play.ruler.figure(model), play.ends, 0
    if result is None or result.nailed:
        fate = "arrives"
    elif result is Result.BLUNDER:
        fate = "falls"
    else:
        fates = {"arrives": "It gets there"} if result.level else {}
        fates |= {"stops": "It stops short"} | (
            {"clings": "It stops on the face", "falls": "It falls"} if result.level else {}
        )
        fate = await choose(model.seat, f"{model.name} moves {inches(play.speed[0])}", labelled(fates), offer="how_far")
        if not result.level:
            tell(Kind.EVENT, model.ref, " gets only to where the leap or climb begins.", rule="dynamic")
    if fate == "falls":
        chooser = other(model.seat) if play.blundered else model.seat
        drops = _drops(not play.blundered or battle.options.falls_round_up)
        stance, hurt = _landed(play, *await ask(chooser, "fall", OneOf(f"How far does {model.name} fall?", drops)))
    elif fate != "arrives":
        stance = CLIMBING if fate == "clings" else STANDING
    play.reached = play.length * (fate == "arrives")
    declared = [deed for deed in play.deeds if not deed.along and fate != "arrives"]
    claims = [(f"short:{d.model.id}", f"It stopped short of the point for {d.model.name}: {d.label}") for d in declared]
    short = await enquire(battle, model.seat, lambda: [told(battle, *claim) for claim in claims])
    for deed, lapses in zip(declared, short, strict=True):
        deed.along += lapses
    return figure.moved(figure.at, stance), hurt


async def travel(play: Play) -> tuple[Figure, int]:
    """Make any Dynamic test, and set how far the model gets. Gives where it ends, and its Damage from falling."""
    battle, ruler, model, route = play.battle, play.ruler, play.actor, play.route
    assert route is not None
    figure, go = ruler.figure(model), play.length
    result = await _dynamic(play, gait) if (gait := route.dynamic) else None
    if result and result is Result.BLUNDER:
        play.blundered = True
        play.harm.add(battle.models[model.partner] if model.mounted else model, 1)
    if battle.options.companion:
        return await _travel_by_hand(play, result)
    if play.blinks:
        play.reached = go
        return play.pose(model, go), 0
    if play.blundered:
        question = OneOf(f"Where does {model.name} fall?", points(play, play.stops), rule="dynamic")
        go = await ask(other(model.seat), "fall_point", question)
        drop: Spot | None = route.point(go)
    else:
        go = allowance(play, result) if result else go
        stop = ruler.stop(model, route, go, charging=play.act is CHARGE or play.ambushed)
        drop = stop.airborne
        # A path declared into the air is a deliberate drop, and needs no second thought.
        if drop is not None and go < play.length:
            fall = ruler.fall(model, drop)
            hurt = 0 if fall.stance is SWIMMING else fall_damage(fall.height)
            options: list[Option[Spot | None]] = [
                Option("back", "Stay at the last firm spot", None),
                Option("fall", f"Fall {inches(fall.height)}, for {hurt} Damage", drop),
            ]
            drop = await choose(model.seat, f"{model.name} runs out of Speed in the air", options, offer="mid_air")
        if drop is None:
            play.reached = stop.along
            if stop.along < play.length:
                words = f" gets {inches(stop.along)} of the {inches(play.length)}."
                tell(Kind.EVENT, model.ref, words, by=model.seat, rule="dynamic")
            crawling = stop.along < play.length and route.inside(max(1, stop.along - 1)) is Gait.CRAWL
            prone = stop.stance is STANDING and (play.ends_prone or crawling)
            return figure.moved(stop.at, PRONE if prone else stop.stance), 0
    assert drop is not None
    play.reached, fall = go, ruler.fall(model, drop)
    stance, damage = _landed(play, fall.height, fall.stance)
    return figure.moved(fall.at, stance), damage
