"""Declaring a path: how far it may go, whether it is legal, and which ones to suggest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache, partial
from random import Random
from typing import cast

from tablewright.engine.places import Path, Position
from tablewright.engine.questions import Json, Option
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import skills
from tablewright.games.drowned_earth.abilities import Knack
from tablewright.games.drowned_earth.deeds import Deed, Play
from tablewright.games.drowned_earth.objections import objection
from tablewright.games.drowned_earth.placing import bearing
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
    PRONE,
    Route,
    Ways,
)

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
