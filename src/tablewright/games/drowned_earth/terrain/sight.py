"""Line of sight and cover.

The target's outline, turned to face the viewer, is cut into five upright strips. What each piece hides of a strip is
worked out exactly, so a gap of any height counts; a slit narrower than a quarter of the base may be missed.
"""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from tablewright.games.drowned_earth.terrain.pieces import SLAB, Cloud, Figure, Spot, Stance, Table
from tablewright.games.drowned_earth.terrain.survey import Box, Span, clip_circle, survey

Eye = tuple[float, float, float]
_STRIPS = (0.0, -0.97, 0.97, -0.5, 0.5)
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
    if figure.stance is Stance.STANDING:
        return z + SLAB, z + figure.height
    return z, z + (2 * figure.radius if figure.stance is Stance.CLIMBING else SLAB)


def eye_of(figure: Figure) -> Eye:
    x, y, z = figure.at
    return x, y, z + figure.height * 0.9 if figure.stance is Stance.STANDING else extent(figure)[1]


def _eyes(viewer: Figure, toward: Spot) -> list[Eye]:
    """A model that is not Standing looks from any part of its base."""
    x, y, z = eye = eye_of(viewer)
    if viewer.stance is Stance.STANDING:
        return [eye]
    dx, dy = toward[0] - x, toward[1] - y
    scale = viewer.radius * 0.95 / (hypot(dx, dy) or 1)
    dx, dy = dx * scale, dy * scale
    return [(x + dx, y + dy, z), (x - dy, y + dx, z), (x + dy, y - dx, z)]


def _shadow(span: Span, bottom: float, top: float, eye: float) -> Span:
    """The heights at the target that something between `bottom` and `top` hides, over a span of the way there."""
    near, far = max(span[0], 1e-9), min(span[1], 1)
    return eye + (bottom - eye) / (near if bottom < eye else far), eye + (top - eye) / (near if top > eye else far)


def _meets(parts: list[Span], shadow: Span) -> bool:
    low, high = shadow
    return any(min(top, high) - max(bottom, low) > _SLIVER for bottom, top in parts)


def _without(parts: list[Span], shadow: Span) -> list[Span]:
    low, high = shadow
    cut = [part for bottom, top in parts for part in ((bottom, min(top, low)), (max(bottom, high), top))]
    return [part for part in cut if part[1] - part[0] > _SLIVER]


def _across(boxes: list[Box], x: float, y: float, dx: float, dy: float, margin: float) -> list[Box]:
    """The boxes near a line, the first met first."""
    met = [(span[0], box.kind, n) for n, box in enumerate(boxes) if (span := box.clip(x, y, dx, dy, margin))]
    return [boxes[n] for _, _, n in sorted(met)]


def look_from(
    table: Table,
    eye: Eye,
    target: Figure,
    others: Sequence[Figure] = (),
    clouds: Sequence[Cloud] = (),
    with_base: bool = False,
) -> Sight:
    x, y, z = eye
    u, v, _ = target.at
    radius, dx, dy = target.radius, u - x, v - y
    length = hypot(dx, dy) or 1
    i, j = dx / length * radius, dy / length * radius
    near = survey(table).near(x, y, u, v, radius)
    low, high = extent(target)
    if with_base:
        low = target.at[2]
    solids = _across(near.solids, x, y, dx, dy, radius)
    # Most lines end at one wall, which hides both edges and so everything between them.
    for box in solids:
        if box.bottom <= min(z, low) and box.top >= max(z, high):
            left = box.clip(x, y, dx - j, dy + i)
            if left and box.clip(x, y, dx + j, dy - i):
                return Sight(False, box.kind.noun)
    foliage = _across(near.foliage, x, y, dx, dy, radius)
    between = [
        other
        for other in others
        if abs((other.at[0] - x) * dy - (other.at[1] - y) * dx) < (other.radius + radius) * length
        and other.id != target.id
    ]
    strips = [(dx - j * side, dy + i * side) for side in _STRIPS]
    if target.stance is not Stance.STANDING and length > radius:
        strips.append((dx - i * 0.97, dy - j * 0.97))
    seen = smoke = False
    hard, soft = "", "water" if target.stance is Stance.SWIMMING else ""
    screens: dict[str, float] = {}
    for dx, dy in strips:
        parts: list[Span] = [(low, high)]
        for box in solids:
            if (span := box.clip(x, y, dx, dy)) and _meets(parts, shadow := _shadow(span, box.bottom, box.top, z)):
                hard = hard or box.kind.noun
                if not (parts := _without(parts, shadow)):
                    break
        unscreened = parts
        for other in between if parts else ():
            p, q, bottom = other.at
            span = clip_circle(x - p, y - q, dx, dy, other.radius)
            if span and _meets(parts, shadow := _shadow(span, bottom, extent(other)[1], z)):
                screens[other.id] = hypot(x - p, y - q) - other.radius
                unscreened = _without(unscreened, shadow)
        if not unscreened:
            continue
        seen = True
        for box in () if soft else foliage:
            if (span := box.clip(x, y, dx, dy)) and _meets(unscreened, _shadow(span, box.bottom, box.top, z)):
                soft = box.kind.noun
        for cloud in () if smoke else clouds:
            (p, q, middle), reach = cloud.at, cloud.radius
            span = clip_circle(x - p, y - q, dx, dy, reach)
            if span and _meets(unscreened, _shadow(span, middle - reach, middle + reach, z)):
                smoke = True
    nearest_first = tuple(sorted(screens, key=lambda id: (round(screens[id], 3), id)))
    if not seen:
        return Sight(False, "" if screens else hard, screens=nearest_first)
    return Sight(True, hard, soft, smoke, nearest_first)


def look(
    table: Table, viewer: Figure, target: Figure, others: Sequence[Figure] = (), clouds: Sequence[Cloud] = ()
) -> Sight:
    """What `viewer` sees of `target`. `others` are the models that block sight; these two may be among them."""
    others = [other for other in others if other.id != viewer.id]
    views = [look_from(table, eye, target, others, clouds) for eye in _eyes(viewer, target.at)]
    if len(views) == 1:
        return views[0]
    return min(views, key=lambda v: (not v.seen, bool(v.screens), v.smoke, bool(v.hard), bool(v.soft), v))


def sees_spot(table: Table, viewer: Figure, spot: Spot, others: Sequence[Figure] = ()) -> bool:
    """Whether a template may be centred there. Whoever stands on the spot does not hide it."""
    mark = Figure("", spot, 1, SLAB, Stance.PRONE)
    others = [other for other in others if hypot(other.at[0] - spot[0], other.at[1] - spot[1]) > other.radius]
    return look(table, viewer, mark, others).seen
