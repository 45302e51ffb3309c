"""Declaring a path, and finding out how far along it a model gets."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache, partial
from random import Random
from typing import cast

from tablewright.engine.log import Kind, tell
from tablewright.engine.places import Path, Position
from tablewright.engine.prompts import ask, choose
from tablewright.engine.questions import Json, OneOf, Option, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import boons, skills
from tablewright.games.drowned_earth.abilities import Fact, Knack
from tablewright.games.drowned_earth.deeds import Deed, Play, objection
from tablewright.games.drowned_earth.placing import bearing
from tablewright.games.drowned_earth.profiles import Attribute
from tablewright.games.drowned_earth.rolls import Result
from tablewright.games.drowned_earth.ruler import Ruler, legal
from tablewright.games.drowned_earth.state import (
    CHARGE,
    FIGHT,
    INCH,
    MOVE,
    Battle,
    Model,
    Spot,
    inches,
    other,
)
from tablewright.games.drowned_earth.terrain import (
    CLIMBING,
    PRONE,
    STANDING,
    SWIMMING,
    Figure,
    Gait,
    Route,
    Stance,
    Ways,
)
from tablewright.games.drowned_earth.trials import attempt
from tablewright.games.drowned_earth.witness import enquire, told

EDGE_SLACK = 25  # how near to the edge a base must be brought to leave by it
_WAYPOINTS = 12


class Style(StrEnum):
    RUN = "run"
    DIVE = "dive"  # run, then drop Prone
    CRAWL = "crawl"
    CREEP = "creep"  # crawl, then stand up
    DISMOUNT = "dismount"
    REMOUNT = "remount"
    LEAVE = "leave"
    CHARGE = "charge"

    @property
    def crawls(self) -> bool:
        return self in _CRAWLING

    @property
    def ends_prone(self) -> bool:
        return self in _ENDING_PRONE


_CRAWLING, _ENDING_PRONE = (Style.CRAWL, Style.CREEP), (Style.CRAWL, Style.DIVE)
_AIMED = _CHARGING, _REMOUNTING, _LEAVING = Style.CHARGE, Style.REMOUNT, Style.LEAVE
_DISMOUNTING = Style.DISMOUNT
_SADDLE_COST = {Style.DISMOUNT: 2, Style.REMOUNT: 1}
STYLE_OF = {
    "move": Style.RUN,
    "move_and_act": Style.RUN,
    "charge_by": Style.CHARGE,
    "leave": Style.LEAVE,
    "remount": Style.REMOUNT,
}


def speed(battle: Battle, model: Model, style: Style = Style.RUN) -> tuple[int, int]:
    crawls, printed = style in _CRAWLING, skills.speed(battle, model, style is _CHARGING)
    cost = ((model.stance is PRONE) != crawls) + (crawls != (style in _ENDING_PRONE)) + _SADDLE_COST.get(style, 0)
    return _less(printed, model.slow or (0, 0), cost)


@lru_cache(maxsize=256)
def _less(printed: tuple[int, int], slow: tuple[int, int], cost: int) -> tuple[int, int]:
    nailed = max(0, printed[1] - slow[1] - cost) * INCH
    return min(nailed, max(0, printed[0] - slow[0] - cost) * INCH), nailed


def pace(battle: Battle, model: Model, style: Style = Style.RUN) -> tuple[int, int]:
    """How far it may go with a Restricted stretch, and how far without."""
    slow, fast = speed(battle, model, style)
    return fast if battle.kits and not style.crawls and skills.rule(battle, model, Knack.SWIM_FAST) else slow, fast


def may_remount(battle: Battle, model: Model) -> bool:
    return model.card.mount is not None and not model.mounted and battle.models[model.partner].conscious


def blows(play: Play, along: int) -> list[Deed]:
    """What the active model could strike from that point."""
    model = play.actor
    foes = [foe for foe in play.ruler.models if foe.seat != model.seat]
    weapons = [weapon for weapon in model.profile.weapons if not weapon.ranged]
    deeds = (Deed(model, FIGHT, weapon, foe, along) for foe in foes for weapon in weapons)
    return [deed for deed in deeds if objection(play, deed) is None]


def plan(
    ruler: Ruler, model: Model, style: Style, path: Sequence[Position] | Route, ways: Ways = Ways.OVERLONG
) -> Play:
    """The sequence that this path would begin, or `Illegal`. An overlong way only words the refusal."""
    battle, charging = ruler.battle, style is _CHARGING
    own = speed(battle, model, style)
    allowed = pace(battle, model, style) if battle.kits else own
    if not isinstance(route := path, Route):
        through = charging and skills.rule(battle, model, Knack.CHARGE_THROUGH) is not None
        route = ruler.route(model, cast("Sequence[Spot]", route), allowed, style in _CRAWLING, charging, ways, through)
    if route.length > (limit := allowed[0 if route.restricted else 1]):
        why = "crawling or swimming holds it to" if route.restricted else "its Speed allows"
        raise Illegal(f"That path is {inches(route.length)} long, and {why} {inches(limit)}.", "movement")
    if model.profile.agility is None and route.dynamic:
        raise Illegal(f"{model.name} has no Agility, so it cannot {route.dynamic}.", "dynamic")
    act = CHARGE if charging else MOVE
    play = Play(battle, ruler, model, act, None, route, own, style in _ENDING_PRONE)
    play.dismounts, play.remounts, play.leaves = style is _DISMOUNTING, style is _REMOUNTING, style is _LEAVING
    if style not in _AIMED:
        return play
    end = play.pose(model, play.length)
    if ruler.stance_at(model, route.end) is None:
        raise Illegal("This move cannot end in the air.", "falling")
    if charging and not (route.length and blows(play, play.length)):
        raise Illegal("A Charge must move, and end with an enemy in contact or within Reach.", "charge")
    if play.remounts and not play.touch(model, mount := battle.models[model.partner], play.length):
        gap = inches(play.gap(model, mount, play.length))
        raise Illegal(f"That path ends {gap} from {mount.name}, and must touch it.", "cavalry")
    if play.leaves and (left := ruler.to_edge(end, battle.sides[other(model.seat)].edge or 0)) > EDGE_SLACK:
        raise Illegal(f"That path ends {inches(left)} short of the enemy's edge.", "couriers")
    return play


def preview(battle: Battle, offer: str, path: Sequence[Position], style: str = Style.RUN) -> Play:
    """What the active model's Path answer would begin, for drawing. `style` is the field of a `manoeuvre`."""
    return plan(Ruler(battle), battle.models[battle.active], STYLE_OF.get(offer) or Style(style), path)


def watchers(play: Play) -> list[tuple[Model, list[int]]]:
    """Each Conscious enemy that sees some of the action, with the points at which it does."""
    foes = play.battle.standing(other(play.actor.seat))
    return [(foe, seen) for foe in foes if (seen := list(play.glimpses(foe)))]


def _ideas(ruler: Ruler, model: Model, style: Style, first: int) -> Iterator[tuple[str, Spot]]:
    battle, figure, allowed = ruler.battle, ruler.figure(model), pace(ruler.battle, model, style)
    near = (m for m in ruler.models if m is not model and ruler.gap(figure, ruler.figure(m)) <= allowed[1])
    if style is Style.LEAVE:
        edge, (x, y, z) = battle.sides[other(model.seat)].edge or 0, model.at
        gap = ruler.to_edge(figure, edge)
        i, j = ((0, -1), (1, 0), (0, 1), (-1, 0))[edge]
        for aside in (0, 150, -150, 300, -300) if gap <= allowed[1] else ():
            for at in ruler.surfaces(x + i * gap + j * aside, y + j * gap + i * aside, z)[:1]:
                yield f"{bearing(model.at, at)}, off the table", at
    elif style is Style.REMOUNT or style is Style.CHARGE:
        wanted = [m for m in near if (m.id == model.partner if style is Style.REMOUNT else m.seat != model.seat)]
        yield from ((f"To {one.name}", one.at) for one in wanted)
    else:
        for turn in range(8):
            if found := ruler.heading(model, (first + turn) % 8, allowed, style.crawls):
                yield found
        for marker in battle.markers.values():
            if marker.at is not None and ruler.range_to(figure, marker.at) <= allowed[1]:
                yield f"To {marker.name}", marker.at
        yield from ((f"Beside {m.name}", m.at) for m in near if m.seat == model.seat and m.wounds < m.profile.wounds)
        yield "Stay here", model.at


def _try(ruler: Ruler, model: Model, style: Style, at: Spot) -> None:
    plan(ruler, model, style, [at], Ways.FITTING)


def destinations(ruler: Ruler, model: Model, style: Style, first: int = 0) -> Iterator[tuple[str, Spot]]:
    return legal(_ideas(ruler, model, style, first), partial(_try, ruler, model, style))


def may_leave(ruler: Ruler, model: Model) -> bool:
    gap = ruler.to_edge(ruler.figure(model), ruler.battle.sides[other(model.seat)].edge or 0)
    return gap <= speed(ruler.battle, model, _LEAVING)[1] and any(destinations(ruler, model, _LEAVING))


def _ramble(ruler: Ruler, model: Model, style: Style, rng: Random) -> list[Spot] | None:
    allowed = pace(ruler.battle, model, style)
    for route, plain in ruler.rambles(model, rng, allowed, style in _CRAWLING):
        if plain:
            return [route.end]
        # With waypoints where it leaves the surface and where it lands, little is left to search for.
        path = [*route.flight, route.end] if route.start[2] != route.end[2] else [route.end]
        path = [at for at in dict.fromkeys(path) if at != route.start]
        try:
            plan(ruler, model, style, path, Ways.FITTING)
        except Illegal:
            continue
        return path
    return None


def somewhere(ruler: Ruler, model: Model, style: Style, rng: Random) -> list[Spot]:
    """A random legal path."""
    path = None if style in _AIMED else _ramble(ruler, model, style, rng)
    return path or [next(destinations(ruler, model, style, rng.randrange(8)))[1]]


class Way(Path, kw_only=True):
    """A path whose random answer costs one route, not all the sensible ones."""

    mover: tuple[Ruler, Model, Style]

    def sample(self, rng: Random) -> Json:
        return [list(at) for at in somewhere(*self.mover, rng)]

    @property
    def possible(self) -> bool:
        return any(destinations(*self.mover))


def _sensible(
    ruler: Ruler, model: Model, style: Style, known: list[tuple[str, list[Spot]]]
) -> list[tuple[str, list[Spot]]]:
    if known:
        return known
    # A straight way to each compass destination is known already, so the best way need not be sought.
    trusted, allowed = style not in _AIMED and model.profile.agility is not None, pace(ruler.battle, model, style)
    sure = {ruler.heading(model, n, allowed, style.crawls) for n in range(8)} if trusted else set()
    for name, at in _ideas(ruler, model, style, 0):
        if (name, at) in sure or any(legal(iter([(name, at)]), partial(_try, ruler, model, style))):
            known.append((name, [at]))
    return known


def _check(ruler: Ruler, model: Model, style: Style, path: list[Position]) -> None:
    plan(ruler, model, style, path)


def way(ruler: Ruler, model: Model, style: Style, checked: bool = True) -> Way:
    mover = ruler, model, style
    check = partial(_check, *mover) if checked else None
    return Way("Where to?", ruler.table.bounds, partial(_sensible, *mover, []), _WAYPOINTS, check, mover=mover)


def points(play: Play, stops: Sequence[int]) -> list[Option[int]]:
    def name(along: int) -> str:
        if play.battle.options.companion:
            return "On the way"
        return "The start" if not along else "The end" if along == play.length else f"{inches(along)} along"

    return [Option(along, name(along), along, spot=f"along:{along}") for along in stops]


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
