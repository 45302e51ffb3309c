"""Placing templates, seeing where they land, and who is under them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from tablewright.engine.dice import roll
from tablewright.engine.log import Kind, tell
from tablewright.engine.prompts import ask
from tablewright.engine.questions import Form, Option, SomeOf
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import damage
from tablewright.games.drowned_earth.deeds import Deed, Play, long_range
from tablewright.games.drowned_earth.modifiers import armed, sheltered, trial_for
from tablewright.games.drowned_earth.placing import Somewhere, where
from tablewright.games.drowned_earth.profiles import Template, Weapon
from tablewright.games.drowned_earth.rolls import D10, Result, damage_dealt
from tablewright.games.drowned_earth.ruler import Shape
from tablewright.games.drowned_earth.state import INCH, Cloud, Model, Spot, inches
from tablewright.games.drowned_earth.terrain import Figure, Sight, Teardrop
from tablewright.games.drowned_earth.trials import roll_together
from tablewright.games.drowned_earth.witness import HERE


class Aiming(Somewhere):
    """`laid` gives the template for a spot, to draw."""

    laid: Callable[[Spot], Shape] | None = None


def shape_at(play: Play, deed: Deed, aim: Spot) -> Shape:
    assert deed.template is not None
    firer = play.pose(deed.model, deed.along)
    if deed.template is Template.TEARDROP and deed.weapon and deed.weapon.range:
        # A ranged Teardrop has its tip on the spot, and points on along the line of fire.
        beyond = 2 * aim[0] - firer.at[0], 2 * aim[1] - firer.at[1], aim[2]
        return play.ruler.template(deed.template, Figure("", aim, 0), beyond)
    return play.ruler.template(deed.template, firer, aim)


def under(play: Play, deed: Deed, aim: Spot) -> list[Model]:
    """A model that terrain shields altogether is not covered."""
    shape = shape_at(play, deed, aim)
    return [m for m in play.ruler.models if play.ruler.caught(shape, play.pose(m, deed.along)) is not None]


def check_aim(play: Play, deed: Deed, aim: Spot) -> None:
    weapon, firer = deed.weapon, play.pose(deed.model, deed.along)
    assert weapon is not None
    if not all(low <= n <= high for n, (low, high) in zip(aim, play.ruler.table.bounds, strict=True)):
        raise Illegal("That spot is off the table.", "templates")
    if weapon.range is not None:
        if (gap := play.ruler.range_to(firer, aim)) > weapon.range[1] * INCH:
            raise Illegal(f"That spot is {inches(gap)} away, and {weapon.name} reaches {weapon.range[1]}″.", "shooting")
        if not play.ruler.sees_spot(firer, aim):
            raise Illegal(f"{deed.model.name} cannot see that spot.", "templates")
    if not weapon.harmful:
        return
    covered = under(play, deed, aim)
    for model in covered:
        if model.seat == deed.model.seat:
            raise Illegal(f"The template would cover {model.name}, a friend.", "templates")
        if model.wounds and (friends := play.foes_touching(model, deed.along)):
            raise Illegal(f"The template would cover {model.name}'s fight with {friends[0].name}.", "templates")
    if covered and all(model.stealthed for model in covered):
        raise Illegal("A template may cover Stealthed models only if it covers another enemy too.", "stealth")
    if deed.target is not None and deed.target not in covered:
        raise Illegal(f"The template must cover {deed.target.name}.", "templates")


def may_become(play: Play, deed: Deed, weapon: Weapon) -> bool:
    """Whether a harmless template that is already placed would be legal there as `weapon`."""
    if deed.aim is None or deed.weapon is None or deed.weapon.harmful or not weapon.harmful:
        return True
    try:
        check_aim(play, replace(deed, weapon=weapon), deed.aim)
    except Illegal:
        return False
    answered = [reaction.model for reaction in play.reactions] if deed.model is play.actor else [play.actor]
    return not answered or any(model in answered for model in under(play, deed, deed.aim))


def aiming(play: Play, deed: Deed) -> Somewhere:
    weapon, ruler = deed.weapon, play.ruler
    assert weapon is not None

    def ideas() -> Iterator[tuple[str, Spot]]:
        firer = play.pose(deed.model, deed.along)
        if weapon.clouds and not weapon.choke:
            yield f"On {deed.model.name}", firer.at
        foes = [deed.target] if deed.target else [m for m in ruler.models if m.seat != deed.model.seat]
        for foe in foes:
            x, y, z = at = play.pose(foe, deed.along).at
            if ruler.range_to(firer, at) <= (weapon.range or (0, play.battle.options.teardrop_length))[1] * INCH + INCH:
                yield f"On {foe.name}", at
                for name, i, j in (("North", 0, -1), ("East", 1, 0), ("South", 0, 1), ("West", -1, 0)):
                    yield f"{name} of {foe.name}", (x + i * INCH, y + j * INCH, z)
        if deed.target is None:
            x, y, z = firer.at
            for name, i, j in (("North", 0, -1), ("East", 1, 0), ("South", 0, 1), ("West", -1, 0)):
                yield f"4″ {name.lower()}", (x + i * 4 * INCH, y + j * 4 * INCH, z)

    plain = where(ruler, f"Aim {weapon.name}", ideas, lambda aim: check_aim(play, deed, aim), "templates")
    shape = partial(shape_at, play, deed)
    return Aiming(plain.label, plain.bounds, plain.sensible, plain.check, plain.found, shape, rule=plain.rule)


def drift(weapon: Weapon, result: Result, far: bool) -> int | None:
    """How many inches it scatters, with -1 for a d10. None if nothing lands."""
    if result.nailed or (result is Result.PASS and not far):
        return 0 if result.nailed else weapon.deviate
    return -1 if weapon.deviate and result is not Result.BLUNDER else None


async def throw(play: Play, deed: Deed) -> None:
    """Test and scatter. A cloud counts from now on, so it hinders the shots that it answers."""
    weapon, model, by_hand = armed(play, deed), deed.model, play.battle.options.companion
    aim: Spot | None = deed.aim or HERE
    assert aim is not None
    if weapon.template is not Template.TEARDROP:
        await roll_together(trial := trial_for(play, deed))
        deed.rolled = trial.rolled
        if deed.rolled.result is Result.FEAT:
            play.feats.append(model)
        if (far := drift(weapon, deed.rolled.result, long_range(play, deed))) is None:
            return
        if far < 0:
            far, _ = await roll(model.seat, "How far it scatters", D10, rule="templates")
        if far:
            pip, _ = await roll(model.seat, "Which way it scatters", D10, rule="templates")
            aim = aim if by_hand else play.ruler.scatter(aim, play.pose(model, deed.along), pip, far * INCH)
            way = f", {36 * (pip - 1)}° clockwise from the way to the table's centre" * by_hand
            tell(Kind.EVENT, f"It scatters {f'up to {far}″' if aim else 'off the table'}{way}.", rule="templates")
        if aim is None:
            return
    deed.shape = shape = shape_at(play, deed, aim)
    for declared in play.battle.action.declared if play.battle.action else ():
        if declared.model == model.id and not by_hand:
            declared.aim = aim
    if weapon.clouds and not isinstance(shape, Teardrop):
        play.battle.clouds.append(Cloud(aim, shape.radius, model.seat, weapon.choke))
        tell(Kind.EVENT, model.ref, f" lays {'noxious ' * weapon.choke}Smoke.", by=model.seat, rule="properties")


def _after_dodging(play: Play, model: Model, along: int, start: Spot | None) -> Figure:
    """Only the Dodge move takes a model clear, not the rest of its path."""
    pose = play.pose(model, along)
    if start is None:
        return pose
    x, y, z = (at + end - begin for at, end, begin in zip(pose.at, model.at, start, strict=True))
    return pose.moved((x, y, z), model.stance if pose.at == start else pose.stance)


async def _caught(play: Play, deed: Deed, dodged: dict[str, Spot]) -> list[tuple[Model, Sight]]:
    models, shape = play.ruler.models, deed.shape
    assert shape is not None
    if not play.battle.options.companion:
        poses = [_after_dodging(play, model, deed.along, dodged.get(model.id)) for model in models]
        return [(m, sight) for m, pose in zip(models, poses, strict=True) if (sight := play.ruler.caught(shape, pose))]
    options = [Option(model.id, model.name, model) for model in models]
    fields = {
        "under": SomeOf("Who is under it now?", options),
        "hard": SomeOf("Which of them have Hard Cover?", options),
    }
    said: dict[str, list[Model]] = await ask(deed.model.seat, "under", Form("The template lands", fields, dict))
    return [(model, Sight(True, "terrain" * (model in said["hard"]))) for model in said["under"]]


async def burst(play: Play, deed: Deed, dodged: dict[str, Spot]) -> None:
    """Hit whoever is under it. `dodged` has where each Dodge move began."""
    weapon, firer = armed(play, deed), deed.model
    lasting = weapon.blind or weapon.slow or weapon.knockdown or weapon.stun or weapon.tokens
    if deed.shape is None or not (weapon.harmful or lasting):
        return
    result = deed.rolled.result if deed.rolled else Result.PASS
    dealt = damage_dealt(result, weapon.damage, long_range(play, deed))
    for model, bare in await _caught(play, deed, dodged):
        sight = sheltered(play.battle, model, bare)
        if model.stealthed and weapon.harmful:
            wit = firer.profile.intelligence or 0
            face, _ = await roll(firer.seat, f"Finding {model.name}, needing {wit}", D10, rule="stealth")
            if face > wit:
                continue
            play.effects.append(partial(reveal, model))
        await damage.hit(play, deed, model, weapon.damage[0] if dealt is None else dealt, bool(sight.hard), picks=True)


def reveal(model: Model) -> None:
    if model.stealthed:
        model.stealthed = False
        tell(Kind.EVENT, model.ref, " is no longer Stealthed.", rule="stealth")
