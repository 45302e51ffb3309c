"""Models as the board, the roster, their cards and the 3D view show them."""

from itertools import chain
from typing import NamedTuple

from markupsafe import Markup

from tablewright.games.drowned_earth.pages.cards import explained
from tablewright.games.drowned_earth.state import Battle, Kit, Model, Place, Spot, inches
from tablewright.games.drowned_earth.terrain import Stance, describe, levels
from tablewright.games.drowned_earth.terrain.sight import extent, eye_of
from tablewright.games.drowned_earth.witness import ruler_of
from tablewright.web.kit import Pages, Scene

_AWAY = {Place.RESERVE: "Not deployed", Place.TAKEN_OUT: "Taken Out", Place.LEFT: "Left the table"}


class Token(NamedTuple):
    model: Model
    initials: str
    radius: int
    classes: str
    states: list[str]
    badge: str
    where: str


def _where(battle: Battle, spot: Spot) -> str:
    return f"{spot[0] / 100:.1f} east, {spot[1] / 100:.1f} south, {describe(battle.table, spot)}"


def _initials(battle: Battle) -> dict[str, str]:
    """Two characters for each model, which no other in its crew has."""
    found: dict[str, str] = {}
    for seat in battle.sides:
        taken = set()
        for model in battle.crew(seat):
            words = model.name.split() or ["?"]
            first = words[0][0]
            letters = [first + words[-1][0]] * (len(words) > 1) + [words[0][:2]]
            ideas = chain(letters, (first + str(n) for n in range(2, 99)))
            found[model.id] = next(idea for idea in ideas if idea not in taken)
            taken.add(found[model.id])
    return found


def key(battle: Battle) -> str:
    """Who is who on a printed plan."""
    initials = _initials(battle)
    return " · ".join(f"{initials[model.id]}\N{NO-BREAK SPACE}{model.name}" for model in battle.present())


def _conditions(battle: Battle, model: Model) -> list[str]:
    flags = (
        (model.down, "Down"),
        (model.stance is not Stance.STANDING and not model.down, model.stance.title()),
        (model.stealthed, "Stealthed"),
        (model.blind, "Blind"),
        (model.fire, f"Fire {model.fire}"),
        (model.slow, "Slowed"),
        (model.jammed, "Jammed"),
    )
    foes = ruler_of(battle).engaged(model) if battle.contacts and model.conscious else []
    words = [word for flag, word in flags if flag] + [f"Fighting {foe.name}" for foe in foes]
    return [*words, *model.notes, *(f"Has {marker.name}" for marker in battle.carried(model))]


def _token(scene: Scene, model: Model, initials: str) -> Token:
    token = scene.once(("token", model.id, initials), lambda: _anybodys_token(scene, model, initials))
    return token._replace(classes=f"{token.classes} own") if model.seat == scene.seat else token


def _anybodys_token(scene: Scene, model: Model, initials: str) -> Token:
    battle: Battle = scene.view
    active = model.id == battle.active
    flags = {
        "active": active,
        "spent": model.activated and not active,
        "down": model.down,
        "stealthed": model.stealthed,
        "gone": model.place in (Place.TAKEN_OUT, Place.LEFT),
    }
    classes = " ".join([scene.colour(model.seat), *(name for name, flag in flags.items() if flag)])
    radius = model.figure(battle.options).radius
    if not model.present:
        return Token(model, initials, radius, classes, [_AWAY.get(model.place, "Ridden")], "", "")
    x, y, z = model.at
    states = _conditions(battle, model)
    notes = [f"↑{inches(z)}"] * bool(z) + ["under"] * any(level > z for level in levels(battle.table, x, y))
    notes += ["◆" if state.startswith("Has ") else state for state in states if state != "Stealthed"]
    states += ["Activated"] * flags["spent"]
    return Token(
        model, initials, radius, classes, states, ", ".join(notes).replace(", ◆", " ◆"), _where(battle, model.at)
    )


def values(scene: Scene, pages: Pages) -> dict[str, object]:
    battle: Battle = scene.view
    initials, task = scene.once("initials", lambda: _initials(battle)), next(iter(battle.agenda), None)
    threats = []
    for declared in battle.action.declared if battle.action else ():
        model, target = battle.models[declared.model], battle.models.get(declared.target)
        if model.id == battle.active:
            line = declared.at, declared.aim or (target.at if target else declared.at)
        else:
            line = model.at, declared.aim or declared.at
        threats.append((*line, scene.colour(model.seat)))
    tokens = [_token(scene, model, initials[model.id]) for model in battle.models.values()]

    def drawn(template: str, token: Token) -> Markup:
        model = token.model
        key = model.id, model.name, model.at, model.ap, model.wounds, model.profile.role, model.profile.type, token[1:]
        return pages.remember(template, key, lambda: {"token": token})

    return {
        "battle": battle,
        "drawn": drawn,
        "standing": sorted((token for token in tokens if token.model.present), key=lambda token: token.model.at[2]),
        "colours": {seat: scene.colour(seat) for seat in battle.sides},
        "tokens": tokens,
        "markers": [
            (m, _where(battle, m.at)) for m in battle.markers.values() if m.at and not m.carrier and not m.gone
        ],
        "zone": task and task.zone,
        "zone_colour": scene.colour(task.seat if task else None),
        "threats": threats,
    }


def card(scene: Scene, model: Model) -> dict[str, object]:
    battle: Battle = scene.view
    profile = model.profile
    figures = {
        "AP now": model.ap,
        "AP a Turn": f"{profile.ap[0]}[{profile.ap[1]}]",
        "Wounds": f"{model.wounds} of {profile.wounds}",
        "Speed": f"{profile.speed[0]}/{profile.speed[1]}",
        "Toughness": profile.toughness,
        "Armour": model.armour,
        "Close Combat": profile.cc,
        "Agility": profile.agility,
        "Marksmanship": profile.marksmanship,
        "Intelligence": profile.intelligence,
        "Size": profile.size,
    }
    mount = battle.models[model.partner] if model.mounted else None
    kit, placed = battle.kits.get(model.seat, Kit()), model.present and not battle.options.companion
    held = [*(kit.skills[name] for name in profile.skills), *((kit.leader, *kit.cards) if model.leader else ())]
    skills = [(one.name, explained(one), kit.used_up(one, model.id)) for one in held if one]
    return {
        "token": _token(scene, model, ""),
        "figures": figures.items(),
        "mount": mount,
        "skills": skills,
        "placed": placed,
    }


def relief(scene: Scene) -> dict[str, object]:
    """What the 3D view draws. A model is as tall as line of sight takes it to be."""
    battle: Battle = scene.view
    initials, models = _initials(battle), []
    for model in battle.present():
        figure = model.figure(battle.options)
        shape = {"at": model.at, "radius": figure.radius, "height": extent(figure)[1] - model.at[2]}
        names = {"id": model.id, "name": model.name, "initials": initials[model.id]}
        models.append({**names, **shape, "eye": eye_of(figure), "colour": scene.colour(model.seat)})
    table = {"width": battle.table.width, "depth": battle.table.depth, "pieces": battle.table.pieces}
    markers = [m.at for m in battle.markers.values() if m.at and not m.carrier and not m.gone]
    return {"table": table, "models": models, "markers": markers, "clouds": battle.clouds}
