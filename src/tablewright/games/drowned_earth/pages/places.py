"""What a tap on the board may mean. Seen from above, one place can be the ground, a floor, or a wall to cling to."""

from collections.abc import Iterator, Mapping

from tablewright.engine.offers import Offer
from tablewright.engine.places import Point
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.ruler import Ruler
from tablewright.games.drowned_earth.state import INCH, Battle, Spot, inches
from tablewright.games.drowned_earth.terrain import Figure, Stance, Table, describe, levels, nearest_rest, stance_at
from tablewright.games.drowned_earth.terrain.footing import around
from tablewright.games.drowned_earth.terrain.survey import survey
from tablewright.web.kit import Scene

FINGER = 130  # how far a tap may be moved to make it legal


def _accepts(offer: Offer, spot: Spot) -> bool:
    try:
        offer.question.parse(list(spot))
    except Illegal:
        return False
    return True


def _holds(table: Table, figure: Figure, x: int, y: int) -> Iterator[Spot]:
    """Each whole inch up the nearest face."""
    near = survey(table).near(x, y, x, y, FINGER).solids
    faces = [(u, v, box.top) for box in near if box.top > INCH for u, v in box.beside(x, y, figure.radius + 1)]
    if faces:
        u, v, top = min(faces, key=lambda face: (face[0] - x) ** 2 + (face[1] - y) ** 2)
        for z in range(INCH, top, INCH) if (u - x) ** 2 + (v - y) ** 2 < FINGER**2 else ():
            if stance_at(table, figure, spot := (round(u), round(v), z)) is Stance.CLIMBING:
                yield spot


def meant(scene: Scene, query: Mapping[str, str]) -> list[tuple[str, Spot]]:
    """Named spots, the likeliest first. Floors above `ceiling` have been cut away, so they come later."""
    battle: Battle = scene.view
    table, offer = battle.table, scene.offer(query.get("offer", ""))
    try:
        x, y, ceiling = (int(query.get(name, "")) for name in ("x", "y", "ceiling"))
    except ValueError:
        return []
    if offer is None:
        return []
    x, y = max(0, min(table.width, x)), max(0, min(table.depth, y))
    heights = sorted({0, *levels(table, x, y)}, key=lambda z: (z > ceiling, -z))
    spots: list[Spot | None]
    extras: list[tuple[str, Spot]] = []
    if isinstance(offer.question, Point) or not battle.active:
        nearby = list(around(x, y, FINGER))
        spots = [next(((u, v, z) for u, v in nearby if _accepts(offer, (u, v, z))), None) for z in heights]
    else:
        model, ruler = battle.models[battle.active], Ruler(battle)
        figure = ruler.figure(model)
        spots = [nearest_rest(table, figure, (x, y, z), ruler.crowd(model), FINGER) for z in heights]
        extras = [(f"Cling at {inches(spot[2])}", spot) for spot in _holds(table, figure, x, y)]
        if model.at[2] > max(heights) + INCH:
            extras.append(("Leap out and fall", (x, y, model.at[2])))
    # With nowhere legal, the refusal of the place itself says why.
    found = [spot for spot in spots if spot] or [(x, y, heights[0])]
    return [(describe(table, spot).capitalize(), spot) for spot in found] + extras
