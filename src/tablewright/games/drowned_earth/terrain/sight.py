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
from tablewright.games.drowned_earth.terrain.survey import Box, Span, clip_circle, survey

Eye = tuple[float, float, float]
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


_SEEN = Sight(True)


def extent(figure: Figure) -> tuple[int, int]:
    """The heights between which a model can be seen. A climber's base lies against the face."""
    z = figure.at[2]
    if figure.stance is STANDING:
        return z + SLAB, z + figure.height
    return z, z + (2 * figure.radius if figure.stance is CLIMBING else SLAB)


def eye_of(figure: Figure) -> Eye:
    x, y, z = figure.at
    return x, y, z + figure.height * 0.9 if figure.stance is STANDING else extent(figure)[1]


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


def _across(boxes: list[Box], x: float, y: float, i: float, j: float, length: float, radius: float) -> list[Box]:
    """The boxes that may meet a fan from (x, y) that is `radius` wide either way at its end, the nearest first."""
    met: list[tuple[float, int, Box]] = []
    flare, offset = radius / length, x * j - y * i
    for box in boxes:
        u, v, span = box.disc
        if (aside := abs(u * j - v * i - offset)) < span + radius:
            _, _, c, s, long, wide = box.plan
            with_it, against = abs(c * i + s * j), abs(c * j - s * i)
            clear = aside - long * against - wide * with_it
            if clear < radius:
                along, deep = (u - x) * i + (v - y) * j, long * with_it + wide * against
                if along - deep < length and clear < (along + deep) * flare + 1.0:
                    met.append((along - deep, len(met), box))
    if len(met) < 2:
        return [met[0][2]] if met else []
    met.sort()
    return [entry[2] for entry in met]


def _between(others: Sequence[Figure], ids: tuple[str | None, str], line: tuple[float, ...]) -> list[Figure]:
    """The models, but for those with these ids, that stand near a line of sight."""
    (x, y, i, j, length, radius), found = line, []
    for other in others:
        (p, q, _), size = other.at, other.radius
        u, v = p - x, q - y
        if abs(u * j - v * i) < size + radius and other.id not in ids and -size < u * i + v * j < length + size:
            found.append(other)
    return found


def look_from(
    table: Table,
    eye: Eye,
    target: Figure,
    others: Sequence[Figure] = (),
    clouds: Sequence[Cloud] = (),
    with_base: bool = False,
    viewer: str | None = None,
    glance: bool = False,
) -> Sight:
    """A `glance` ends as soon as any of the target is seen, so only `seen` can be relied on."""
    x, y, z = float(eye[0]), float(eye[1]), float(eye[2])
    (u, v, w), radius, stance = target.at, float(target.radius), target.stance
    dx, dy = u - x, v - y
    length = hypot(dx, dy)
    i, j, length = (dx / length, dy / length, length) if length else (1.0, 0.0, 1.0)
    low, high = extent(target)
    whole = float(w if with_base else low), float(high)
    index = survey(table)
    near = index.within(x, y, u, v, radius) & index.reaching(z if z < whole[0] else whole[0], z if z > high else high)
    solids = _across(index.listed(near & index.solid), x, y, i, j, length, radius)
    foliage = [] if glance else _across(index.listed(near & index.foliage), x, y, i, j, length, radius)
    line, between = (x, y, i, j, length, radius), None
    hard, soft = "", "water" if stance is SWIMMING else ""
    i, j = i * radius, j * radius
    # The middle first, then the edges, and then what is left.
    p, q = j * 0.97, i * 0.97
    strips = [(dx, dy), (dx + p, dy - q), (dx - p, dy + q), (dx + j / 2, dy - i / 2), (dx - j / 2, dy + i / 2)]
    if stance is not STANDING and length > radius:
        strips.append((dx - q, dy - p))
    seen = smoke = False
    screens: dict[str, float] = {}
    for dx, dy in strips:
        parts: list[Span] = [whole]
        for box in solids:
            if (span := box.clip(x, y, dx, dy)) and _meets(parts, shadow := _shadow(span, box.bottom, box.top, z)):
                hard = hard or box.noun
                if not (parts := _without(parts, shadow)):
                    break
        if not (unscreened := parts):
            continue
        if between is None:
            between = _between(others, (viewer, target.id), line)
        for other in between:
            p, q, bottom = other.at
            span = clip_circle(x - p, y - q, dx, dy, other.radius)
            if span and _meets(parts, shadow := _shadow(span, bottom, extent(other)[1], z)):
                screens[other.id] = hypot(x - p, y - q) - other.radius
                unscreened = _without(unscreened, shadow)
        if not unscreened:
            continue
        if glance:
            return _SEEN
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
    for eye in _eyes(viewer, target.at):
        if look_from(table, eye, target, others, viewer=viewer.id, glance=True).seen:
            return True
    return False


def sees_spot(table: Table, viewer: Figure, spot: Spot, others: Sequence[Figure] = ()) -> bool:
    """Whether a template may be centred there. Whoever stands on the spot does not hide it."""
    mark = Figure("", spot, 1, SLAB, PRONE)
    others = [other for other in others if hypot(other.at[0] - spot[0], other.at[1] - spot[1]) > other.radius]
    return sees(table, viewer, mark, others)
