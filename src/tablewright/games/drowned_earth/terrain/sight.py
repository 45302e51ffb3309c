"""Line of sight and cover.

The target's outline, turned to face the viewer, is cut into five upright strips. What each piece hides of a strip is
worked out exactly, so a gap of any height counts; a slit narrower than a quarter of the base may be missed.
"""

from collections.abc import Sequence
from math import hypot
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


def _across(index: Survey, bits: int, fan: Fan, own: float = 0.0) -> list[Box]:
    """Which of some pieces may meet a fan that is `own` wide either way at its start, the nearest first."""
    met: list[tuple[float, int, Box]] = []
    (x, y, i, j, length, radius), boxes = fan, index.boxes
    flare, offset, widest = radius / length, x * j - y * i, radius + own
    while bits:
        box = boxes[bits.bit_length() - 1]
        bits ^= box.bit
        u, v, span = box.disc
        if (aside := abs(u * j - v * i - offset)) < span + widest:
            _, _, c, s, long, wide = box.plan
            with_it, against = abs(c * i + s * j), abs(c * j - s * i)
            clear = aside - long * against - wide * with_it - own
            if clear < radius:
                along, deep = (u - x) * i + (v - y) * j, long * with_it + wide * against + own
                if along - deep < length and clear < (along + deep) * flare + 1.0:
                    met.append((along - deep, box.bit, box))
    if len(met) < 2:
        return [met[0][2]] if met else []
    met.sort()
    return [entry[2] for entry in met]


def _between(others: Sequence[Figure], ids: tuple[str | None, str], fan: Fan) -> list[Figure]:
    """The models, but for those with these ids, that stand near a line of sight."""
    (x, y, i, j, length, radius), found = fan, []
    for other in others:
        (p, q, _), size = other.at, other.radius
        u, v = p - x, q - y
        if abs(u * j - v * i) < size + radius and other.id not in ids and -size < u * i + v * j < length + size:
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
    near = index.along(fan[0], fan[1], u, v, fan[5] + own)
    return near & index.reaching(eye if eye < low else low, eye if eye > high else high)


def _unhidden(solids: list[Box], eye: Eye, dx: float, dy: float, whole: Span) -> tuple[list[Span], Box | None, bool]:
    """What the terrain leaves of a strip, the first piece that hides any of it, and whether that hides it all."""
    (x, y, z), parts, first = eye, [whole], None
    for box in solids:
        if span := box.clip(x, y, dx, dy):
            if not box.bottom and box.top >= z and box.top >= whole[1]:
                return [], first or box, not first
            if _meets(parts, shadow := _shadow(span, box.bottom, box.top, z)):
                first = first or box
                if not (parts := _without(parts, shadow)):
                    return parts, first, first is box
    return parts, first, False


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
    solids, foliage = _across(index, near & index.solid, fan), _across(index, near & index.foliage, fan)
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
    solids = _across(index, _in_the_way(index, fan, z, target, whole, own) & index.solid, fan, own)
    for eye in _eyes(viewer, target.at) if own else ((x, y, z),):
        if own:
            fan = _fan(eye[0], eye[1], target)
        strips, between = _strips(fan, target), None
        # The edges first, since a model that comes into view shows one of them.
        strips[0], strips[2] = strips[2], strips[0]
        wall = None
        for dx, dy in strips:
            parts, hider, alone = _unhidden(solids, eye, dx, dy, whole)
            if parts:
                if between is None:
                    between = _between(others, (viewer.id, target.id), fan)
                if not between or _unscreened(between, eye, dx, dy, parts, {}):
                    return True
            elif alone and hider is wall and (dx, dy) == strips[1]:
                del strips[2:5]  # a piece is convex, so one that hides both edges hides all between them
            elif hider and alone:
                wall, solids = hider, solids if hider is solids[0] else [hider, *solids]
    return False


def sees_spot(table: Table, viewer: Figure, spot: Spot, others: Sequence[Figure] = ()) -> bool:
    """Whether a template may be centred there. Whoever stands on the spot does not hide it."""
    mark = Figure("", spot, 1, SLAB, PRONE)
    others = [other for other in others if hypot(other.at[0] - spot[0], other.at[1] - spot[1]) > other.radius]
    return sees(table, viewer, mark, others)
