"""Round and teardrop templates, and scatter."""

from math import hypot
from typing import NamedTuple

from tablewright.games.drowned_earth.terrain.footing import surface_below
from tablewright.games.drowned_earth.terrain.pieces import SLAB, Cloud, Figure, Spot, Table
from tablewright.games.drowned_earth.terrain.sight import Sight, look_from
from tablewright.games.drowned_earth.terrain.survey import heading, survey

BURST = 50  # how far above its spot a round template looks from


class Teardrop(NamedTuple):
    """Its tip touches the firer's base, and it points, tilted if need be, at `toward`."""

    firer: Figure
    toward: Spot
    length: int = 800
    width: int = 300

    @property
    def tip(self) -> tuple[float, float, float]:
        x, y, z = self.firer.at
        i, j = self._way
        return x + i * self.firer.radius, y + j * self.firer.radius, z

    @property
    def _way(self) -> tuple[float, float]:
        dx, dy = self.toward[0] - self.firer.at[0], self.toward[1] - self.firer.at[1]
        apart = hypot(dx, dy)
        return (dx / apart, dy / apart) if apart else (1, 0)

    def covers(self, figure: Figure) -> bool:
        """Whether any of the base is under it, terrain aside."""
        (x, y, z), (i, j), end = self.tip, self._way, self.width / 2
        run, rise = max(1, (self.toward[0] - x) * i + (self.toward[1] - y) * j), self.toward[2] - z
        level, steep = run / hypot(run, rise), rise / hypot(run, rise)
        dx, dy, dz = figure.at[0] - x, figure.at[1] - y, figure.at[2] - z
        ahead, aside = dx * i + dy * j, abs(dy * i - dx * j)
        along, above = ahead * level + dz * steep, dz * level - ahead * steep
        if abs(above) > end:
            return False
        # The shape is a circle swept from the tip, growing as it goes; `nearest` is the one closest to the base.
        axis = max(self.length - end, end + 1)
        flare = end / axis
        nearest = max(0, min(axis, along + aside * flare / (1 - flare**2) ** 0.5))
        return hypot(along - nearest, aside) - nearest * flare < figure.radius


def covers(cloud: Cloud, figure: Figure) -> bool:
    """Whether any of the base is under a round template or in smoke, terrain aside."""
    (x, y, z), (u, v, w) = cloud.at, figure.at
    return abs(z - w) <= cloud.radius and hypot(x - u, y - v) < cloud.radius + figure.radius


def caught(table: Table, template: Cloud | Teardrop, figure: Figure) -> Sight | None:
    """The model as seen from the template's origin, with its cover. None if it is outside or wholly shielded."""
    if isinstance(template, Cloud):
        if not covers(template, figure):
            return None
        x, y, z = template.at
        origin = float(x), float(y), float(z + BURST)
    else:
        if figure.id == template.firer.id or not template.covers(figure):
            return None
        # A base may touch a wall, and its edge must not count as being through it.
        (u, v, w), (x, y, _) = template.tip, template.firer.at
        origin = u + (x - u) * 0.05, v + (y - v) * 0.05, float(w + BURST)
    sight = look_from(table, origin, figure)
    if sight.seen:
        return sight
    base = look_from(table, origin, figure, with_base=True)
    return base if base.seen else None


def scatter(table: Table, spot: Spot, firer: Spot, pip: int, distance: int) -> Spot | None:
    """Where a template aimed at `spot` lands, or None if it leaves the table. A 1 points at the table's centre."""
    x, y, z = spot
    dx, dy = table.width / 2 - x, table.depth / 2 - y
    if not (dx or dy):
        dx, dy = x - firer[0], y - firer[1]
    if not (dx or dy):
        dx = 1
    (i, j), scale = heading(36 * (pip - 1)), distance / hypot(dx, dy)
    dx, dy = (dx * i - dy * j) * scale, (dx * j + dy * i) * scale
    share = 1.0
    for box in survey(table).near(x, y, x + dx, y + dy).solids:
        if box.bottom <= z + SLAB < box.top and (span := box.clip(x, y, dx, dy, 2)) and box.clip(x, y, dx, dy):
            share = min(share, max(0, span[0]))
    x, y = round(x + dx * share), round(y + dy * share)
    if not (0 <= x <= table.width and 0 <= y <= table.depth):
        return None
    return x, y, surface_below(table, (x, y, z + SLAB))
