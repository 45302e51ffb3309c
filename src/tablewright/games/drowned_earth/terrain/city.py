"""A seeded table: a few blocks of a city, with a river through its streets and the jungle moving in."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product, starmap
from math import atan2, degrees, floor, hypot
from random import Random
from typing import NamedTuple

from tablewright.games.drowned_earth.terrain import buildings
from tablewright.games.drowned_earth.terrain.advice import (
    OPEN,
    at_eye_level,
    open_lanes,
    open_patches,
    patch,
    share,
    squares,
)
from tablewright.games.drowned_earth.terrain.buildings import DECK, STOREY
from tablewright.games.drowned_earth.terrain.pieces import INCH, Kind, Piece, Table
from tablewright.games.drowned_earth.terrain.survey import Box, Plan, box_of, heading, plan_of

PLAZA = 170  # kept clear and dry around the centre, for a marker
DRY_CORNER = 750
STREET = 240  # the narrowest, which just takes the widest base
# Plots are listed by the squares of this size that they come near to. Those of buildings are kept clear for further.
_WARD, _WARD_MARGIN, _PLOT_MARGIN = 400, 140, STREET + 210
_LONGEST_WALKWAY = 850.0
_FIRST = ("Sunken", "Heron", "Tidewater", "Mangrove", "Old", "Lantern", "Silt", "Eel", "Green", "Broken")
_SECOND = ("Quarter", "Exchange", "Terraces", "Wharf", "Arcade", "Crossing", "Market", "Yards", "Gardens")


class Mix(NamedTuple):
    """Percentages: of the table under terrain, of that terrain which blocks sight, and of the table under water."""

    terrain: int = 50
    blocking: int = 30
    water: int = 33


USUAL = Mix()
# What is drawn for a piece of litter: the measures of each of four kinds, then the kind and the turn.
_MEASURES = (120, 220), (0, 2), (200, 320), (200, 340), (160, 240), (0, 1), (200, 340), (160, 240), (0, 3), (0, 179)
_LITTER = [(least, most, (most - least + 1).bit_length()) for least, most in _MEASURES]
_CRATE, _WALL, _FOLIAGE = Kind.CRATE, Kind.WALL, Kind.FOLIAGE


def _apart(one: Plan, other: Plan, gap: float) -> bool:
    """Whether a side of either rectangle has all of the other at least `gap` beyond it."""
    x, y, c, s, length, width = one
    u, v, i, j, long, wide = other
    dx, dy, with_it, against = u - x, v - y, abs(c * i + s * j), abs(c * j - s * i)
    return (
        abs(dy * c - dx * s) >= width + long * against + wide * with_it + gap
        or abs(dx * c + dy * s) >= length + long * with_it + wide * against + gap
        or abs(dx * i + dy * j) >= long + length * with_it + width * against + gap
        or abs(dy * i - dx * j) >= wide + length * against + width * with_it + gap
    )


class City:
    def __init__(self, rng: Random, width: int, depth: int, mix: Mix) -> None:
        self.mix = mix
        self.rng, self.bare, self.width, self.depth = rng, Table(width, depth), width, depth
        self.grain = rng.choice((-1, 1)) * rng.randint(8, 35)  # the direction of the streets
        self.pieces: list[Piece] = []
        self.boxes: list[Box] = []  # of the pieces, water aside
        self.plots: list[Box] = []
        self.list_plots(_PLOT_MARGIN)

    def add(self, pieces: list[Piece]) -> None:
        self.pieces += pieces
        self.boxes += map(box_of, pieces)

    def claim(self, piece: Piece, gap: int, border: int) -> Box | None:
        """Make it a plot, if it fits."""
        if piece.x > self.width or piece.y > self.depth:
            return None
        x, y, _, _, length, width = plan = plan_of(piece)
        room, span = float(gap), hypot(length, width) + 1.42 * gap
        # Whatever is in the way is most likely to be in its own ward.
        ward = self.wards[piece.x // _WARD][piece.y // _WARD]
        for other in ward:
            u, v, size = other.disc
            if hypot(u - x, v - y) < span + size and not _apart(plan, other.plan, room):
                return None
        box = box_of(piece)
        wide, deep = box.reach()
        if not (border + wide <= x <= self.width - border - wide and border + deep <= y <= self.depth - border - deep):
            return None
        if box.outside(self.width / 2, self.depth / 2) <= PLAZA:
            return None
        for other in self.plots:
            u, v, size = other.disc
            if hypot(u - x, v - y) < span + size and other not in ward and not _apart(plan, other.plan, room):
                return None
        self.plots.append(box)
        self._list(box)
        return box

    def list_plots(self, margin: int) -> None:
        """List the plots, and those to come, by the wards that they come within `margin` of."""
        self.margin = float(margin)
        self.wards: list[list[list[Box]]] = [
            [[] for _ in range(self.depth // _WARD + 1)] for _ in range(self.width // _WARD + 1)
        ]
        for box in self.plots:
            self._list(box)

    def _list(self, box: Box) -> None:
        wide, deep = box.reach(self.margin)
        rows = slice(max(0, floor(box.y - deep) // _WARD), floor(box.y + deep) // _WARD + 1)
        for column in self.wards[max(0, floor(box.x - wide) // _WARD) : floor(box.x + wide) // _WARD + 1]:
            for ward in column[rows]:
                ward.append(box)

    def covered(self, x: int, y: int, margin: float) -> bool:
        """Whether a place is within a margin of a plot, no wider than that by which they are listed."""
        p, q = float(x), float(y)
        for other in self.wards[x // _WARD][y // _WARD]:
            u, v, c, s, length, width = other.plan
            u, v = p - u, q - v
            if abs(v * c - u * s) - width < margin and abs(u * c + v * s) - length < margin:
                return True
        return False

    def spots(self, tries: int, clear: int, border: int) -> Iterator[tuple[int, int, int]]:
        """Random places, each with the number of its try, but for those plainly too near a plot or the edge."""
        random, wards, room = self.rng.random, self.wards, float(clear)
        width, depth, east, south = float(self.width), float(self.depth), self.width - border, self.depth - border
        for attempt in range(tries):
            x, y = floor(random() * width), floor(random() * depth)
            if border <= x <= east and border <= y <= south:
                p, q = float(x), float(y)
                for other in wards[x // _WARD][y // _WARD]:
                    u, v, c, s, long, wide = other.plan
                    u, v = p - u, q - v
                    if abs(v * c - u * s) - wide >= room or abs(u * c + v * s) - long >= room:
                        continue
                    if abs(u) < other.span + room and abs(v) < other.span + room * 1.42:
                        break
                else:
                    yield attempt, x, y

    def tries(self, area: int) -> int:
        """How often to look for a plot. The usual number all but fills the table, so fewer must be far fewer."""
        density = self.mix.terrain * self.mix.blocking / (USUAL.terrain * USUAL.blocking)
        return round(self.width * self.depth // area * min(3, density**4))

    def between(self, least: int, most: int) -> int:
        """`randint`, at a third of the cost."""
        bits = (most - least + 1).bit_length()
        while (drawn := least + self.rng.getrandbits(bits)) > most:
            pass
        return drawn

    def turn(self) -> int:
        return (self.grain + 90 * self.between(0, 3) + self.between(-4, 4)) % 360

    def anywhere(self) -> tuple[int, int]:
        return int(self.rng.random() * self.width), int(self.rng.random() * self.depth)

    def site(self, x: float, y: float, largest: int) -> Piece | None:
        size = self.between(460, largest), self.between(420, largest - 40)
        piece = Piece(Kind.RUIN, max(0, round(x)), max(0, round(y)), *size, STOREY, turn=self.turn())
        return piece if self.claim(piece, STREET, 220) else None

    def build(self) -> None:
        rng = self.rng
        towers, first = rng.choice((3, 3, 4)), rng.randrange(360)
        for number in range(towers):
            for _ in range(40):
                (i, j), out = heading(first + number * 360 // towers + self.between(-8, 8)), rng.uniform(0.25, 0.31)
                if site := self.site(self.width * (0.5 + i * out), self.depth * (0.5 + j * out), 620):
                    self.add(buildings.shell(rng, site, 2))
                    break
        built = rng.randrange(4)
        for attempt, x, y in self.spots(self.tries(25_000), _PLOT_MARGIN, 430):
            if site := self.site(x, y, 700 if attempt < 80 else 520):
                built += 1
                if built % 2:
                    self.add(buildings.shell(rng, site, 1))
                else:
                    self.add(buildings.block(rng, site) if built % 4 else buildings.grove(rng, site))

    def infill(self) -> None:
        """Small ruins, on plots that no whole building fits."""
        rng = self.rng
        for _, x, y in self.spots(self.tries(30_000), STREET + 110, 260):
            size = self.between(260, 400), self.between(220, 320)
            site = Piece(Kind.RUIN, x, y, *size, rng.choice((200, 250, STOREY)), turn=self.turn())
            if self.claim(site, STREET, 150):
                self.add([site] if rng.random() < 0.5 else buildings.corner(rng, site))

    def bridge(self) -> None:
        """Walkways between some first floors. The other gaps are left to be leapt."""
        decks = [b for b in self.boxes if b.top == STOREY and b.half_length > 100 and b.half_width > 100]
        walls = [b for b in self.boxes if b.top > STOREY + INCH and b.bottom < 2 * STOREY - DECK and b.kind.solid]
        pairs = list(combinations(decks, 2))
        self.rng.shuffle(pairs)
        made: list[Box] = []
        for one, other in pairs:
            (x, y, size), (u, v, span) = one.disc, other.disc
            if hypot(x - u, y - v) - size - span > _LONGEST_WALKWAY:
                continue
            x, y = one.nearest(u, v, -70.0)
            u, v = other.nearest(x, y, -70.0)
            length, turn = round(hypot(u - x, v - y)), round(degrees(atan2(v - y, u - x))) % 360
            if length > _LONGEST_WALKWAY or any(wall.clip(x, y, u - x, v - y, 70.0) for wall in walls):
                continue
            piece = Piece(Kind.WALKWAY, round(x + u) // 2, round(y + v) // 2, length, 130, STOREY, STOREY - DECK, turn)
            box = box_of(piece)
            if box.outside(self.width / 2, self.depth / 2) > PLAZA and all(
                _apart(box.plan, old.plan, 50) for old in made
            ):
                made.append(box)
                self.add([piece])
                if len(made) == 4:
                    return

    def flood(self) -> None:
        rng, width, depth = self.rng, self.width, self.depth
        wet = 0
        pools: list[tuple[Piece, Box]] = []
        # Each edge's deployment zone stays three quarters dry, so that no side has to start by swimming.
        columns, rows = range(width // INCH), range(depth // INCH)
        strips = (columns[:4], rows), (columns[-4:], rows), (columns, rows[:4]), (columns, rows[-4:])
        zones = [patch(self.bare, *strip) for strip in strips]
        corners = list(product((0.0, float(width)), (0.0, float(depth))))

        def pour(x: float, y: float, length: int, breadth: int, turn: int) -> bool:
            nonlocal wet
            if not (0 <= x <= width and 0 <= y <= depth):
                return False
            box = box_of(piece := Piece(Kind.WATER, round(x), round(y), length, breadth, turn=turn % 360))
            if box.outside(width / 2, depth / 2) < PLAZA:
                return False
            if min(starmap(box.outside, corners)) < DRY_CORNER:
                return False
            more = squares(self.bare, [box])
            if any((zone & (wet | more)).bit_count() > zone.bit_count() // 4 for zone in zones):
                return False
            pools.append((piece, box))
            wet |= more
            return True

        # Canals run with the streets, and branch from each other at right angles.
        wanted = self.mix.water / 100 * rng.uniform(0.85, 1.06)
        for attempt in range(400):
            if share(self.bare, wet) >= wanted:
                break
            x, y = map(float, self.anywhere())
            if pools and attempt % 8:
                source = rng.choice(pools[-3:])[1]
                x, y = source.world(rng.choice((-0.8, 0.8)) * source.half_length, 0)
            turn, length = self.turn(), self.between(800, 1500)
            i, j = heading(turn)
            x, y = x + i * (length / 2 - 150), y + j * (length / 2 - 150)
            column, row = int(x) // INCH, int(y) // INCH
            if not (column in columns and row in rows and wet >> row * len(columns) + column & 1):
                pour(x, y, length, self.between(300, 520), turn)
        self.pieces[:0] = [piece for piece, _ in pools]

    def drop(self, piece: Piece, gap: int) -> Box | None:
        if box := self.claim(piece, gap, 30):
            self.pieces.append(piece)
            self.boxes.append(box)
        return box

    def close_lanes(self) -> None:
        rng, walls = self.rng, at_eye_level(self.boxes)
        for lane in open_lanes(self.bare, walls):
            turn = (self.grain + 90 * (lane[1] > 0)) % 360
            x, y, dx, dy = float(lane[0]), float(lane[1]), float(lane[2] - lane[0]), float(lane[3] - lane[1])
            for attempt in range(120):
                along, size = rng.uniform(0.03, 0.97), self.between(200, 360) if attempt < 60 else 120
                p, q, top = round(x + dx * along), round(y + dy * along), 180 + 40 * self.between(0, 2)
                # Within `margin` of a plot, a wall's middle is certainly too near to leave the gap.
                gap, margin = (170, 134.0) if attempt < 90 else (0, 15.0)
                if self.covered(p, q, margin):
                    continue
                if wall := self.drop(Piece(_WALL, p, q, size, 45, top, 0, turn), gap):
                    walls.insert(0, wall)
                    break

    def litter(self, x: int, y: int) -> Piece:
        rng = self.rng
        # The usual table has all the buildings that fit, so any more that blocks sight comes as stumps of ruins.
        if self.mix.blocking > USUAL.blocking and rng.random() < (self.mix.blocking - USUAL.blocking) / 25:
            return Piece(Kind.RUIN, x, y, self.between(160, 260), self.between(120, 180), 220, turn=self.turn())
        drawn = []
        for least, most, bits in _LITTER:
            while (number := least + rng.getrandbits(bits)) > most:
                pass
            drawn.append(number)
        crate, tall, wall, bush, across, high, tree, wide, kind, turn = drawn
        if kind == 0:
            return Piece(_CRATE, x, y, crate, 110, (80, 100, 140)[tall], 0, turn)
        if kind == 1:
            return Piece(_WALL, x, y, wall, 40, 90, 0, turn)
        length, width, top = (bush, across, (120, 180)[high]) if kind == 2 else (tree, wide, 220)
        return Piece(_FOLIAGE, x, y, length, width, top, 0, turn)

    def overgrow(self) -> None:
        rng, bare, wanted = self.rng, self.bare, self.mix.terrain / 100 - 0.02
        cover = squares(bare, [box for box in self.boxes if box.top], 50)
        rubble = squares(bare, [box for box in self.boxes if not box.top], 50)
        for _, x, y in self.spots(1000 if share(bare, cover | rubble) < wanted else 0, 80, 100):
            piece = self.litter(x, y)
            if box := self.drop(piece, 130 if piece.kind.solid else 0):
                cover |= squares(bare, [box], 50)
                if share(bare, cover | rubble) >= wanted:
                    break
        for i, j in open_patches(bare, lambda: cover):  # noqa: B023 (it is meant to see the changes)
            for _ in range(40):
                piece = self.litter(*((side + 1) * INCH + rng.randrange((OPEN - 2) * INCH) for side in (i, j)))
                if box := self.drop(piece, 130 if piece.kind.solid else -100):
                    cover |= squares(bare, [box], 50)
                    break


@lru_cache(maxsize=8)
def generate(seed: int, width: int = 3600, depth: int = 3600, mix: Mix = USUAL) -> Table:
    """The same table for the same seed. Its corners and its centre are dry, and its centre is clear."""
    rng = Random(seed)
    city = City(rng, width, depth, mix)
    city.build()
    city.infill()
    city.list_plots(_WARD_MARGIN)
    city.bridge()
    city.flood()
    city.close_lanes()
    city.overgrow()
    return Table(width, depth, tuple(city.pieces), f"{rng.choice(_FIRST)} {rng.choice(_SECOND)}")
