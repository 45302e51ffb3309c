"""Line of sight and cover.

The target's outline, turned to face the viewer, is cut into five upright strips. What each piece hides of a strip is
worked out exactly, so a gap of any height counts; a slit narrower than a quarter of the base may be missed.
"""

from collections.abc import Iterator, Sequence
from math import hypot
from typing import NamedTuple

from tablewright.games.drowned_earth.terrain.pieces import SLAB, Cloud, Figure, Spot, Stance, Table
from tablewright.games.drowned_earth.terrain.survey import Box, Span, clip_circle, survey

Eye = tuple[float, float, float]
_STRIPS = (0.0, -0.97, 0.97, -0.5, 0.5)
_SLIVER = 0.01
_STANDING = Stance.STANDING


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
    if figure.stance is _STANDING:
        return z + SLAB, z + figure.height
    return z, z + (2 * figure.radius if figure.stance is Stance.CLIMBING else SLAB)


def eye_of(figure: Figure) -> Eye:
    x, y, z = figure.at
    return x, y, z + figure.height * 0.9 if figure.stance is _STANDING else extent(figure)[1]


def _eyes(viewer: Figure, toward: Spot) -> list[Eye]:
    """A model that is not Standing looks from any part of its base."""
    x, y, z = eye = eye_of(viewer)
    if viewer.stance is _STANDING:
        return [eye]
    dx, dy = toward[0] - x, toward[1] - y
    scale = viewer.radius * 0.95 / (hypot(dx, dy) or 1)
    dx, dy = dx * scale, dy * scale
    return [(x + dx, y + dy, z), (x - dy, y + dx, z), (x + dy, y - dx, z)]


def _shadow(span: Span, bottom: float, top: float, eye: float) -> Span:
    """The heights at the target that something between `bottom` and `top` hides, over a span of the way there."""
    near, far = span
    near, far = near if near > 1e-9 else 1e-9, far if far < 1 else 1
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
    flare = radius / length
    for box in boxes:
        u, v, c, s, long, wide = box.plan
        u, v = u - x, v - y
        with_it, against = abs(c * i + s * j), abs(c * j - s * i)
        clear = abs(u * j - v * i) - long * against - wide * with_it
        if clear < radius:
            along, deep = u * i + v * j, long * with_it + wide * against
            if along - deep < length and clear < (along + deep) * flare + 1:
                met.append((along - deep, len(met), box))
    met.sort()
    return [entry[2] for entry in met]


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
    x, y, z = eye
    id, (u, v, w), radius, _, stance = target
    dx, dy = u - x, v - y
    length = hypot(dx, dy)
    i, j, length = (dx / length, dy / length, length) if length else (1, 0, 1)
    low, high = extent(target)
    if with_base:
        low = w
    index = survey(table)
    near = index.within(x, y, u, v, radius) & index.reaching(z if z < low else low, z if z > high else high)
    solids = _across(index.listed(near & index.solid), x, y, i, j, length, radius)
    foliage = [] if glance else _across(index.listed(near & index.foliage), x, y, i, j, length, radius)
    between = []
    for other in others:
        name, (p, q, _), size, _, _ = other
        beside = abs((p - x) * j - (q - y) * i) < size + radius
        if beside and name != id and name != viewer and -size < (p - x) * i + (q - y) * j < length + size:
            between.append(other)
    hard, soft = "", "water" if stance is Stance.SWIMMING else ""
    if not (solids or foliage or between or clouds):
        return Sight(True, hard, soft)
    i, j = i * radius, j * radius
    strips = [(dx - j * side, dy + i * side) for side in _STRIPS]
    if stance is not _STANDING and length > radius:
        strips.append((dx - i * 0.97, dy - j * 0.97))
    seen = smoke = False
    screens: dict[str, float] = {}
    for dx, dy in strips:
        parts: list[Span] = [(low, high)]
        for box in solids:
            if (span := box.clip(x, y, dx, dy)) and _meets(parts, shadow := _shadow(span, box.bottom, box.top, z)):
                hard = hard or box.noun
                if not (parts := _without(parts, shadow)):
                    break
        if not (unscreened := parts):
            continue
        for other in between:
            p, q, bottom = other.at
            span = clip_circle(x - p, y - q, dx, dy, other.radius)
            if span and _meets(parts, shadow := _shadow(span, bottom, extent(other)[1], z)):
                screens[other.id] = hypot(x - p, y - q) - other.radius
                unscreened = _without(unscreened, shadow)
        if not unscreened:
            continue
        seen = True
        if glance:
            break
        for box in () if soft else foliage:
            if (span := box.clip(x, y, dx, dy)) and _meets(unscreened, _shadow(span, box.bottom, box.top, z)):
                soft = box.noun
        for cloud in () if smoke else clouds:
            (p, q, middle), reach = cloud.at, cloud.radius
            span = clip_circle(x - p, y - q, dx, dy, reach)
            if span and _meets(unscreened, _shadow(span, middle - reach, middle + reach, z)):
                smoke = True
        if hard and (soft or not foliage) and not (between or clouds):
            break
    nearest_first = tuple(sorted(screens, key=lambda id: (round(screens[id], 3), id))) if screens else ()
    if not seen:
        return Sight(False, "" if screens else hard, screens=nearest_first)
    return Sight(True, hard, soft, smoke, nearest_first)


def _wall(boxes: Sequence[Box], viewer: Figure, at: Spot, radius: int, height: int) -> Box | None:
    """A piece that by itself hides all of a model at `at`, in any stance. It is quick, and may miss one.

    One of the piece's diagonals must lie right across every line between the two, and part them.
    """
    (x, y, _), (p, q, w), z = viewer.at, at, eye_of(viewer)[2]
    length, own = hypot(p - x, q - y), 0 if viewer.stance is _STANDING else viewer.radius
    if length < 3 * (radius + own):
        return None
    i, j, flare = (p - x) / length, (q - y) / length, (radius - own) / length
    low, high = z if z < w else w, z if z > w + height else w + height
    for box in boxes:
        u, v, c, s, long, wide = box.plan
        u, v = u - x, v - y
        with_it, against, aside = c * i + s * j, c * j - s * i, u * j - v * i
        spread = long * abs(against) + wide * abs(with_it)
        if spread <= abs(aside) or box.bottom > low or box.top < high:
            continue
        lean = (long if against > 0 else -long) * with_it - (wide if with_it > 0 else -wide) * against
        along = u * i + v * j
        crossing, diagonal = along - aside * lean / spread, hypot(long, wide) / spread
        if own * diagonal + 1 < crossing < length - radius * diagonal:
            one, other = own + flare * (along + lean), own + flare * (along - lean)
            if spread + aside > one * 1.07 + 1 and spread - aside > other * 1.07 + 1:
                return box
    return None


def unwalled(table: Table, viewer: Figure, target: Figure, spots: Sequence[Spot]) -> Iterator[int]:
    """The places in `spots` at which `target` is worth looking for. At the rest a single wall hides it."""
    index, (x, y, _), eye = survey(table), viewer.at, eye_of(viewer)[2]
    radius, height = target.radius, max(target.height, 2 * target.radius)
    last: tuple[Box, ...] = ()
    for number, at in enumerate(spots):
        if last and _wall(last, viewer, at, radius, height):
            continue
        tall = index.reaching(max(eye, at[2] + height), min(eye, at[2])) & index.solid
        if wall := _wall(index.listed(index.within(x, y, at[0], at[1]) & tall), viewer, at, radius, height):
            last = (wall,)
        else:
            yield number


def look(
    table: Table, viewer: Figure, target: Figure, others: Sequence[Figure] = (), clouds: Sequence[Cloud] = ()
) -> Sight:
    """What `viewer` sees of `target`. `others` are the models that block sight; these two may be among them."""
    if viewer.stance is _STANDING:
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
    mark = Figure("", spot, 1, SLAB, Stance.PRONE)
    others = [other for other in others if hypot(other.at[0] - spot[0], other.at[1] - spot[1]) > other.radius]
    return sees(table, viewer, mark, others)
