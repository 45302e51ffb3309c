"""What an answer looks like on the board before it is sent: a route and who sees it, a line of fire, a template."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from math import asin, atan2, cos, dist, pi, sin

import msgspec

from tablewright.engine.offers import Offer
from tablewright.engine.places import Path, Point
from tablewright.engine.questions import Form, Json, Question
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import movement, travel
from tablewright.games.drowned_earth.deeds import Deed, Play
from tablewright.games.drowned_earth.pages.scenery import points
from tablewright.games.drowned_earth.placing import spot
from tablewright.games.drowned_earth.rolls import Result
from tablewright.games.drowned_earth.ruler import Shape
from tablewright.games.drowned_earth.state import MARKER_RADIUS, Act, Battle, Spot, inches
from tablewright.games.drowned_earth.templates import Aiming
from tablewright.games.drowned_earth.terrain import Gait, Route, Teardrop
from tablewright.games.drowned_earth.witness import ruler_of
from tablewright.web.kit import Scene


@dataclass
class Drawing:
    route: Route | None = None
    ghosts: list[tuple[Spot, int, str]] = field(default_factory=list)  # with a radius and a class
    notes: list[tuple[float, float, str, str]] = field(default_factory=list)  # with the text and a class
    lines: list[tuple[Spot, Spot, str]] = field(default_factory=list)
    template: str = ""
    # For a path that is too long, the furthest place on it that can be declared.
    furthest: Spot | None = None

    def note(self, x: float, y: float, text: str, classes: str = "") -> None:
        """Write at a place, or below whatever is written there already."""
        while any(abs(x - u) < 15 * (len(text) + len(other)) and abs(y - v) < 65 for u, v, other, _ in self.notes):
            y += 35
        self.notes.append((x, y, text, classes))


def outline(shape: Shape) -> str:
    """A template from above."""
    if not isinstance(shape, Teardrop):
        x, y, _ = shape.at
        return points((x + shape.radius * cos(n * pi / 24), y + shape.radius * sin(n * pi / 24)) for n in range(48))
    (u, v, w), end = shape.tip, shape.width / 2
    axis, way = (
        max(shape.length - end, end + 1),
        atan2(shape.toward[1] - shape.firer.at[1], shape.toward[0] - shape.firer.at[0]),
    )
    level = cos(atan2(shape.toward[2] - w, max(1, dist((u, v), shape.toward[:2]))))
    sweep = pi / 2 + asin(end / axis)
    flat = [
        (0.0, 0.0),
        *(((axis + end * cos(n * sweep / 12)) * level, end * sin(n * sweep / 12)) for n in range(-12, 13)),
    ]
    return points((u + a * cos(way) - b * sin(way), v + a * sin(way) + b * cos(way)) for a, b in flat)


def _trace(drawing: Drawing, route: Route) -> None:
    drawing.route = route
    for gait, group in groupby(route.stretches, key=lambda stretch: stretch.gait):
        if gait is not Gait.NORMAL:
            stretches = list(group)
            longest = max(stretches, key=lambda stretch: stretch.length)
            x, y, _ = longest.point(longest.length / 2)
            drawing.note(x, y + 60, f"{gait} {inches(round(sum(s.length for s in stretches), -1))}", gait)


def _outcomes(drawing: Drawing, scene: Scene, play: Play) -> None:
    route, model = play.route, play.actor
    assert route is not None
    radius = play.ruler.figure(model).radius
    ends: dict[Spot, list[str]] = {route.end: []}
    for result in (Result.FAIL, Result.PASS, Result.NAILED_IT) if route.dynamic else ():
        allowed = travel.allowance(play, result)
        at = route.end if allowed == play.length else play.ruler.stop(model, route, allowed, play.act is Act.CHARGE).at
        ends.setdefault(at, []).append(result.label)
    for at, results in ends.items():
        drawing.ghosts.append((at, radius, "" if at == route.end else "short"))
        if results:
            drawing.note(at[0], at[1] - radius - 30, ", ".join(results))
    for foe, seen in movement.watchers(play):
        drawing.lines.append((foe.at, route.point(seen[len(seen) // 2]), f"threat {scene.colour(foe.seat)}"))


def _path(drawing: Drawing, scene: Scene, offer: Offer, path: list[Spot], style: str) -> None:
    battle: Battle = scene.view
    ruler, model = ruler_of(battle), battle.models[battle.active]
    manner = movement.STYLE_OF.get(offer.id) or next((s for s in movement.Style if s == style), movement.Style.RUN)
    drawing.ghosts += [(waypoint, 16, "") for waypoint in path[:-1]]
    try:
        play = movement.plan(ruler, model, manner, path)
    except Illegal:
        drawing.ghosts.append((path[-1], ruler.figure(model).radius, "refused"))
        speed = movement.pace(battle, model, manner)
        with suppress(Illegal):
            _trace(drawing, route := ruler.route(model, path, speed, manner.crawls))
            for allowance in (speed[1], speed[0]):
                with suppress(Illegal):
                    furthest = ruler.stop(model, route, allowance - 5).at
                    movement.plan(ruler, model, manner, [furthest])
                    drawing.furthest = furthest
                    break
        return
    assert play.route is not None
    _trace(drawing, play.route)
    _outcomes(drawing, scene, play)


def _point(drawing: Drawing, battle: Battle, offer: Offer, question: Point, at: Spot) -> None:
    kind, _, which = offer.id.partition(":")
    radius = battle.models[which].figure(battle.options).radius if kind == "deploy" else MARKER_RADIUS
    if isinstance(question, Aiming) and question.laid:
        drawing.template, radius = outline(question.laid(at)), 12
    try:
        question.parse(list(at))
        drawing.ghosts.append((at, radius, ""))
    except Illegal:
        drawing.ghosts.append((at, radius, "refused"))


def _attack(drawing: Drawing, battle: Battle, chosen: object) -> None:
    actor = battle.models[battle.active]
    if isinstance(chosen, Play):
        if chosen.route:
            _trace(drawing, chosen.route)
        if chosen.own and chosen.own.target:
            drawing.lines.append((chosen.route.end if chosen.route else actor.at, chosen.own.target.at, "sightline"))
    elif isinstance(chosen, Deed):
        at = battle.action.stops.get(chosen.along, actor.at) if battle.action else actor.at
        if battle.action and battle.action.route:
            drawing.ghosts.append((at, actor.figure(battle.options).radius, ""))
        if (foe := chosen.target if chosen.model.id == actor.id else chosen.model) is not None:
            drawing.lines.append((at, foe.at, "sightline"))


def draw(scene: Scene, query: Mapping[str, str]) -> Drawing:
    """An answer that is unfinished or malformed draws nothing."""
    battle: Battle = scene.view
    drawing, offer = Drawing(), scene.offer(query.get("offer", ""))
    if offer is None or not offer.plays:
        return drawing
    with suppress(Illegal, msgspec.DecodeError, RecursionError):
        answer: Json = msgspec.json.decode(query.get("answer", "null"))
        question: Question[object] = offer.question
        style = ""
        if isinstance(question, Form) and "path" in question.fields and isinstance(answer, dict):
            question, answer, style = question.fields["path"], answer.get("path"), str(answer.get("style"))
        if isinstance(question, Path) and battle.active:
            unchecked = Path("", question.bounds, list, question.most)
            _path(drawing, scene, offer, [spot(place) for place in unchecked.parse(answer)], style)
        elif isinstance(question, Point):
            _point(drawing, battle, offer, question, spot(Point("", question.bounds, list).parse(answer)))
        elif battle.active and offer.ask is not None:
            _attack(drawing, battle, question.parse(answer))
    return drawing
