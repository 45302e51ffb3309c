"""Line of sight and cover.

The target's outline, turned to face the viewer, is cut into five upright strips. What each piece hides of a strip is
worked out exactly, so a gap of any height counts; a slit narrower than a quarter of the base may be missed.
"""

from collections.abc import Sequence
from math import hypot
from operator import itemgetter
from typing import NamedTuple

from tablewright.games.drowned_earth.terrain.pieces import (
    CLIMBING,
    PRONE,
    SLAB,
    STANDING,
    SWIMMING,
    Cloud,
    Figure,
    Spot,
    Table,
)
from tablewright.games.drowned_earth.terrain.survey import Box, Span, Survey, clip_circle, survey

Eye = tuple[float, float, float]
# From (x, y) along a unit vector for some length, to a target of some radius.
Fan = tuple[float, float, float, float, float, float]
# A piece on a line of sight: how far it keeps clear of the middle, how far along it begins, its bit, and itself.
Met = tuple[float, float, int, Box]
_NEARNESS, _PIECE = itemgetter(1, 2), itemgetter(3)
_SLIVER = 0.01


class Sight(NamedTuple):
    """`hard` and `soft` name what gives that cover, or are empty. Unseen, `hard` names what is in the way."""

    seen: bool
    hard: str = ""
    soft: str = ""
    smoke: bool = False
    screens: tuple[str, ...] = ()  # the models that hide some of the target, the nearest to the viewer first

    @property
    def reason(self) -> str:
        if not self.seen:
            return f"No line of sight: {f'the {self.hard}' if self.hard else 'another model'} is in the way."
        parts = [f"Hard Cover: the {self.hard} hides part of the target."] if self.hard else []
        if self.soft:
            parts.append(f"Soft Cover: the {self.soft} breaks up its outline.")
        if self.smoke:
            parts.append("The line of sight passes through smoke.")
        return " ".join(parts) or "In the open: no terrain hides any of the target."


def extent(figure: Figure) -> tuple[int, int]:
    """The heights between which a model can be seen. A climber's base lies against the face."""
    z = figure.at[2]
    if figure.stance is STANDING:
        return z + SLAB, z + figure.height
    return z, z + (2 * figure.radius if figure.stance is CLIMBING else SLAB)


def eye_of(figure: Figure) -> Eye:
    x, y, z = figure.at
    return float(x), float(y), z + figure.height * 0.9 if figure.stance is STANDING else float(extent(figure)[1])


def _eyes(viewer: Figure, toward: Spot) -> list[Eye]:
    """A model that is not Standing looks from any part of its base."""
    x, y, z = eye = eye_of(viewer)
    if viewer.stance is STANDING:
        return [eye]
    dx, dy = toward[0] - x, toward[1] - y
    scale = viewer.radius * 0.95 / (hypot(dx, dy) or 1)
    dx, dy = dx * scale, dy * scale
    return [(x + dx, y + dy, z), (x - dy, y + dx, z), (x + dy, y - dx, z)]


def _shadow(span: Span, bottom: float, top: float, eye: float) -> Span:
    """The heights at the target that something between `bottom` and `top` hides, over a span of the way there."""
    near, far = span
    near, far = near if near > 1e-9 else 1e-9, far if far < 1.0 else 1.0
    return eye + (bottom - eye) / (near if bottom < eye else far), eye + (top - eye) / (near if top > eye else far)


def _meets(parts: list[Span], shadow: Span) -> bool:
    low, high = shadow
    for bottom, top in parts:  # noqa: SIM110 (a generator costs more than the test)
        if (top if top < high else high) - (bottom if bottom > low else low) > _SLIVER:
            return True
    return False


def _without(parts: list[Span], shadow: Span) -> list[Span]:
    (low, high), left = shadow, []
    for bottom, top in parts:
        if low - bottom > _SLIVER:
            left.append((bottom, top if top < low else low))
        if top - high > _SLIVER:
            left.append((bottom if bottom > high else high, top))
    return left


def _across(index: Survey, bits: int, fan: Fan, own: float = 0.0) -> list[Met]:
    """Which of some pieces may meet a fan that is `own` wide either way at its start."""
    met: list[Met] = []
    (x, y, i, j, length, radius), boxes = fan, index.boxes
    offset, behind, widest = x * j - y * i, x * i + y * j, radius if radius > own else own
    flare, slack = radius / length, own + 1.0
    while bits:
        box = boxes[bits.bit_length() - 1]
        bits ^= box.bit
        u, v, span = box.disc
        if (aside := abs(u * j - v * i - offset)) < span + widest:
            _, _, c, s, long, wide = box.plan
            with_it, against = abs(c * i + s * j), abs(c * j - s * i)
            if (clear := aside - long * against - wide * with_it) < widest:
                along, deep = u * i + v * j - behind, long * with_it + wide * against + own
                if (begins := along - deep) < length and clear < (along + deep) * flare + slack:
                    met.append((clear, begins, box.bit, box))
    return met


def _nearest_first(met: list[Met]) -> list[Box]:
    return list(map(_PIECE, sorted(met, key=_NEARNESS)))


def _between(others: Sequence[Figure], ids: tuple[str | None, str], fan: Fan) -> list[Figure]:
    """The models, but for those with these ids, that stand near a line of sight."""
    (x, y, i, j, length, radius), found = fan, []
    offset = x * j - y * i
    for other in others:
        p, q, _ = other.at
        beside = abs(j * p - i * q - offset) < radius + other.radius and other.id not in ids
        if beside and -other.radius < i * (p - x) + j * (q - y) < length + other.radius:
            found.append(other)
    return found


def _fan(x: float, y: float, target: Figure) -> Fan:
    dx, dy, radius = target.at[0] - x, target.at[1] - y, float(target.radius)
    length = hypot(dx, dy)
    return (x, y, dx / length, dy / length, length, radius) if length else (x, y, 1.0, 0.0, 1.0, radius)


def _strips(fan: Fan, target: Figure) -> list[tuple[float, float]]:
    """The way to each: the middle, the two edges, the two between, and for a model that lies flat its near edge."""
    x, y, i, j, length, radius = fan
    dx, dy, i, j = target.at[0] - x, target.at[1] - y, i * radius, j * radius
    p, q, r, s = j * 0.97, i * 0.97, j * 0.5, i * 0.5
    strips = [(dx, dy), (dx + p, dy - q), (dx - p, dy + q), (dx + r, dy - s), (dx - r, dy + s)]
    if target.stance is not STANDING and length > radius:
        strips.append((dx - q, dy - p))
    return strips


def _in_the_way(index: Survey, fan: Fan, eye: float, target: Figure, whole: Span, own: float = 0.0) -> int:
    (u, v, _), (low, high) = target.at, whole
    near = index.along(fan[0], fan[1], float(u), float(v), fan[5] if fan[5] > own else own)
    return near & index.reaching((eye if eye < low else low) - 1.0, (eye if eye > high else high) + 1.0)


def _unhidden(
    solids: list[Box], eye: Eye, dx: float, dy: float, whole: Span
) -> tuple[list[Span], Box | None, Box | None]:
    """What the terrain leaves of a strip, the first piece that hides any of it, and one that alone hides it all."""
    (x, y, z), parts, first = eye, [whole], None
    for box in solids:
        if span := box.clip(x, y, dx, dy):
            if not box.bottom and box.top >= z and box.top >= whole[1]:
                return [], first or box, box
            low, high = shadow = _shadow(span, box.bottom, box.top, z)
            if low <= whole[0] and high >= whole[1]:
                return [], first or box, box
            if _meets(parts, shadow):
                first = first or box
                if not (parts := _without(parts, shadow)):
                    break
    return parts, first, None


def _unscreened(
    between: list[Figure], eye: Eye, dx: float, dy: float, parts: list[Span], screens: dict[str, float]
) -> list[Span]:
    """What models leave of those parts. Each that hides any goes into `screens`, with its distance."""
    (x, y, z), left = eye, parts
    for other in between:
        p, q, bottom = other.at
        span = clip_circle(x - p, y - q, dx, dy, other.radius)
        if span and _meets(parts, shadow := _shadow(span, bottom, extent(other)[1], z)):
            screens[other.id] = hypot(x - p, y - q) - other.radius
            left = _without(left, shadow)
    return left


def look_from(
    table: Table,
    eye: Eye,
    target: Figure,
    others: Sequence[Figure] = (),
    clouds: Sequence[Cloud] = (),
    with_base: bool = False,
    viewer: str | None = None,
) -> Sight:
    (x, y, z), (low, high), index = eye, extent(target), survey(table)
    fan, whole = _fan(x, y, target), (float(target.at[2] if with_base else low), float(high))
    near = _in_the_way(index, fan, z, target, whole)
    solids = _nearest_first(_across(index, near & index.solid, fan))
    foliage = _nearest_first(_across(index, near & index.foliage, fan))
    between = _between(others, (viewer, target.id), fan)
    hard, soft = "", "water" if target.stance is SWIMMING else ""
    seen = smoke = False
    screens: dict[str, float] = {}
    for dx, dy in _strips(fan, target):
        parts, hider, _ = _unhidden(solids, eye, dx, dy, whole)
        hard = hard or (hider.noun if hider else "")
        if not parts or not (unscreened := _unscreened(between, eye, dx, dy, parts, screens)):
            continue
        seen = True
        for box in () if soft else foliage:
            if (span := box.clip(x, y, dx, dy)) and _meets(unscreened, _shadow(span, box.bottom, box.top, z)):
                soft = box.noun
        for cloud in () if smoke else clouds:
            (p, q, middle), reach = cloud.at, cloud.radius
            span = clip_circle(x - p, y - q, dx, dy, reach)
            if span and _meets(unscreened, _shadow(span, middle - reach, middle + reach, z)):
                smoke = True
        if (hard or not solids) and (soft or not foliage) and not (between or clouds):
            break
    nearest_first = tuple(sorted(screens, key=lambda id: (round(screens[id], 3), id))) if screens else ()
    if not seen:
        return Sight(False, "" if screens else hard, screens=nearest_first)
    return Sight(True, hard, soft, smoke, nearest_first)


def look(
    table: Table, viewer: Figure, target: Figure, others: Sequence[Figure] = (), clouds: Sequence[Cloud] = ()
) -> Sight:
    """What `viewer` sees of `target`. `others` are the models that block sight; these two may be among them."""
    if viewer.stance is STANDING:
        return look_from(table, eye_of(viewer), target, others, clouds, viewer=viewer.id)
    views = [look_from(table, eye, target, others, clouds, viewer=viewer.id) for eye in _eyes(viewer, target.at)]
    return min(views, key=lambda v: (not v.seen, bool(v.screens), v.smoke, bool(v.hard), bool(v.soft), v))


def sees(table: Table, viewer: Figure, target: Figure, others: Sequence[Figure] = ()) -> bool:
    """`look(...).seen`, without working out the cover."""
    (x, y, z), (low, high), index = eye_of(viewer), extent(target), survey(table)
    fan, whole = _fan(x, y, target), (float(low), float(high))
    # One list of pieces serves for all its eyes. The margin allows for their fans being turned a little.
    own = 0.0 if viewer.stance is STANDING else viewer.radius * (1.0 + fan[5] / fan[4])
    met = _across(index, _in_the_way(index, fan, z, target, whole, own) & index.solid, fan, own)
    # Those that lie most squarely in the way are tried first.
    met.sort()
    solids = list(map(_PIECE, met))
    for eye in _eyes(viewer, target.at) if own else ((x, y, z),):
        if own:
            fan = _fan(eye[0], eye[1], target)
        strips, between = _strips(fan, target), None
        # The edges first, since a model that comes into view shows one of them.
        strips[0], strips[2] = strips[2], strips[0]
        last = None
        for dx, dy in strips:
            parts, _, wall = _unhidden(solids, eye, dx, dy, whole)
            if parts:
                if between is None:
                    between = _between(others, (viewer.id, target.id), fan)
                if not between or _unscreened(between, eye, dx, dy, parts, {}):
                    return True
            elif wall and wall is last and (dx, dy) == strips[1]:
                del strips[2:5]  # a piece is convex, so one that hides both edges hides all between them
            elif wall and wall is not solids[0]:
                solids.remove(wall)
                solids.insert(0, wall)
            last = wall
    return False


def sees_spot(table: Table, viewer: Figure, spot: Spot, others: Sequence[Figure] = ()) -> bool:
    """Whether a template may be centred there. Whoever stands on the spot does not hide it."""
    mark = Figure("", spot, 1, SLAB, PRONE)
    others = [other for other in others if hypot(other.at[0] - spot[0], other.at[1] - spot[1]) > other.radius]
    return sees(table, viewer, mark, others)
