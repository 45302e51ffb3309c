"""A seeded table: a few blocks of a city, with a river through its streets and the jungle moving in."""

from functools import lru_cache
from itertools import combinations, product
from math import atan2, degrees, hypot
from random import Random
from typing import NamedTuple

from tablewright.games.drowned_earth.terrain import buildings
from tablewright.games.drowned_earth.terrain.advice import OPEN, blocks, lanes, open_patches, share, squares
from tablewright.games.drowned_earth.terrain.buildings import DECK, STOREY
from tablewright.games.drowned_earth.terrain.pieces import INCH, Kind, Piece, Table
from tablewright.games.drowned_earth.terrain.survey import Box, heading

PLAZA = 170  # kept clear and dry around the centre, for a marker
DRY_CORNER = 750
STREET = 240  # the narrowest, which just takes the widest base
_FIRST = ("Sunken", "Heron", "Tidewater", "Mangrove", "Old", "Lantern", "Silt", "Eel", "Green", "Broken")
_SECOND = ("Quarter", "Exchange", "Terraces", "Wharf", "Arcade", "Crossing", "Market", "Yards", "Gardens")


class Mix(NamedTuple):
    """Percentages: of the table under terrain, of that terrain which blocks sight, and of the table under water."""

    terrain: int = 50
    blocking: int = 30
    water: int = 33


USUAL = Mix()


def _apart(one: Box, other: Box, gap: int) -> bool:
    """Whether a side of either box has all of the other at least `gap` beyond it."""
    dx, dy = other.x - one.x, other.y - one.y
    if hypot(dx, dy) < min(one.half_length, one.half_width) + min(other.half_length, other.half_width) + gap:
        return False
    for i, j in ((one.cos, one.sin), (-one.sin, one.cos), (other.cos, other.sin), (-other.sin, other.cos)):
        spread = sum(
            box.half_length * abs(box.cos * i + box.sin * j) + box.half_width * abs(box.cos * j - box.sin * i)
            for box in (one, other)
        )
        if abs(dx * i + dy * j) >= spread + gap:
            return True
    return False


class City:
    def __init__(self, rng: Random, width: int, depth: int, mix: Mix) -> None:
        self.mix = mix
        self.rng, self.bare, self.width, self.depth = rng, Table(width, depth), width, depth
        self.grain = rng.choice((-1, 1)) * rng.randint(8, 35)  # the direction of the streets
        self.pieces: list[Piece] = []
        self.plots: list[Box] = []

    def fits(self, piece: Piece, gap: int, border: int) -> bool:
        box = Box(piece)
        wide, deep = box.reach()
        if not (
            border + wide <= box.x <= self.width - border - wide
            and border + deep <= box.y <= self.depth - border - deep
        ):
            return False
        near = (
            other
            for other in self.plots
            if hypot(other.x - box.x, other.y - box.y) < box.span + other.span + 1.42 * gap
        )
        return box.outside(self.width / 2, self.depth / 2) > PLAZA and all(_apart(box, other, gap) for other in near)

    def spot(self, clear: int, border: int) -> tuple[int, int] | None:
        """Somewhere at random, unless it is plainly too near a plot or the edge."""
        x, y = self.anywhere()
        if not (border <= x <= self.width - border and border <= y <= self.depth - border):
            return None
        for other in self.plots:
            if abs(other.x - x) < other.span + clear and other.outside(x, y) < clear:
                return None
        return x, y

    def tries(self, area: int) -> int:
        """How often to look for a plot. The usual number all but fills the table, so fewer must be far fewer."""
        density = self.mix.terrain * self.mix.blocking / (USUAL.terrain * USUAL.blocking)
        return round(self.width * self.depth // area * min(3, density**4))

    def turn(self) -> int:
        return (self.grain + 90 * self.rng.randrange(4) + self.rng.randint(-4, 4)) % 360

    def anywhere(self) -> tuple[int, int]:
        return int(self.rng.random() * self.width), int(self.rng.random() * self.depth)

    def site(self, x: float, y: float, largest: int) -> Piece | None:
        size = self.rng.randint(460, largest), self.rng.randint(420, largest - 40)
        piece = Piece(Kind.RUIN, max(0, round(x)), max(0, round(y)), *size, STOREY, turn=self.turn())
        if not self.fits(piece, STREET, 220):
            return None
        self.plots.append(Box(piece))
        return piece

    def build(self) -> None:
        rng = self.rng
        towers, first = rng.choice((3, 3, 4)), rng.randrange(360)
        for number in range(towers):
            for _ in range(40):
                (i, j), out = heading(first + number * 360 // towers + rng.randint(-8, 8)), rng.uniform(0.25, 0.31)
                if site := self.site(self.width * (0.5 + i * out), self.depth * (0.5 + j * out), 620):
                    self.pieces += buildings.shell(rng, site, 2)
                    break
        built = rng.randrange(4)
        for attempt in range(self.tries(25_000)):
            if (at := self.spot(STREET + 210, 430)) and (site := self.site(*at, 700 if attempt < 80 else 520)):
                built += 1
                if built % 2:
                    self.pieces += buildings.shell(rng, site, 1)
                else:
                    self.pieces += buildings.block(rng, site) if built % 4 else buildings.grove(rng, site)

    def infill(self) -> None:
        """Small ruins, on plots that no whole building fits."""
        rng = self.rng
        for _ in range(self.tries(30_000)):
            if (at := self.spot(STREET + 110, 260)) is None:
                continue
            size = rng.randint(260, 400), rng.randint(220, 320)
            site = Piece(Kind.RUIN, *at, *size, rng.choice((200, 250, STOREY)), turn=self.turn())
            if self.fits(site, STREET, 150):
                self.plots.append(Box(site))
                self.pieces += [site] if rng.random() < 0.5 else buildings.corner(rng, site)

    def bridge(self) -> None:
        """Walkways between some first floors. The other gaps are left to be leapt."""
        decks = [Box(p) for p in self.pieces if p.top == STOREY and min(p.length, p.width) > 200]
        walls = [Box(p) for p in self.pieces if p.kind.solid and p.top > STOREY + INCH and p.bottom < 2 * STOREY - DECK]
        pairs = list(combinations(decks, 2))
        self.rng.shuffle(pairs)
        made: list[Box] = []
        for one, other in pairs:
            x, y = one.nearest(other.x, other.y, -70)
            u, v = other.nearest(x, y, -70)
            length, turn = round(hypot(u - x, v - y)), round(degrees(atan2(v - y, u - x))) % 360
            if length > 850 or len(made) == 4 or any(wall.clip(x, y, u - x, v - y, 70) for wall in walls):
                continue
            piece = Piece(Kind.WALKWAY, round(x + u) // 2, round(y + v) // 2, length, 130, STOREY, STOREY - DECK, turn)
            box = Box(piece)
            if box.outside(self.width / 2, self.depth / 2) > PLAZA and all(_apart(box, old, 50) for old in made):
                made.append(box)
                self.pieces.append(piece)

    def flood(self) -> None:
        rng, width, depth = self.rng, self.width, self.depth
        wet: set[tuple[int, int]] = set()
        pools: list[Piece] = []
        # Each edge's deployment zone stays three quarters dry, so that no side has to start by swimming.
        columns, rows = range(width // INCH), range(depth // INCH)
        strips = (columns[:4], rows), (columns[-4:], rows), (columns, rows[:4]), (columns, rows[-4:])
        zones = [set(product(*strip)) for strip in strips]

        def pour(x: float, y: float, length: int, breadth: int, turn: int) -> bool:
            if not (0 <= x <= width and 0 <= y <= depth):
                return False
            box = Box(piece := Piece(Kind.WATER, round(x), round(y), length, breadth, turn=turn % 360))
            if box.outside(width / 2, depth / 2) < PLAZA:
                return False
            if any(box.outside(u, v) < DRY_CORNER for u in (0, width) for v in (0, depth)):
                return False
            more = squares(self.bare, [box])
            if any(len(zone & wet) + len(zone & more - wet) > len(zone) // 4 for zone in zones):
                return False
            pools.append(piece)
            wet.update(more)
            return True

        # Canals run with the streets, and branch from each other at right angles.
        wanted = self.mix.water / 100 * rng.uniform(0.85, 1.06)
        for attempt in range(400):
            if share(self.bare, wet) >= wanted:
                break
            x, y = map(float, self.anywhere())
            if pools and attempt % 8:
                source = Box(rng.choice(pools[-3:]))
                x, y = source.world(rng.choice((-0.8, 0.8)) * source.half_length, 0)
            turn, length = self.turn(), rng.randint(800, 1500)
            i, j = heading(turn)
            x, y = x + i * (length / 2 - 150), y + j * (length / 2 - 150)
            if (int(x) // INCH, int(y) // INCH) not in wet:
                pour(x, y, length, rng.randint(300, 520), turn)
        self.pieces[:0] = pools

    def drop(self, piece: Piece, gap: int) -> bool:
        if not self.fits(piece, gap, 30):
            return False
        self.plots.append(Box(piece))
        self.pieces.append(piece)
        return True

    def close_lanes(self) -> None:
        rng, walls = self.rng, [Box(p) for p in self.pieces if p.kind.solid]
        for lane in lanes(self.bare):
            if wall := next((wall for wall in walls if blocks(wall, lane)), None):
                # The next lane lies beside this one, so the same wall probably closes it.
                walls.remove(wall)
                walls.insert(0, wall)
                continue
            x, y, u, v = lane
            for attempt in range(120):
                along, square = rng.uniform(0.03, 0.97), 0 if y == 0 else 90
                size, turn = rng.randint(200, 360) if attempt < 60 else 120, (square + self.grain) % 360
                at = round(x + (u - x) * along), round(y + (v - y) * along)
                piece = Piece(Kind.WALL, *at, size, 45, rng.choice((180, 220, 260)), turn=turn)
                if self.drop(piece, 170 if attempt < 90 else 0):
                    walls.insert(0, Box(piece))
                    break

    def litter(self, x: int, y: int) -> Piece:
        rng = self.rng
        # The usual table has all the buildings that fit, so any more that blocks sight comes as stumps of ruins.
        if self.mix.blocking > USUAL.blocking and rng.random() < (self.mix.blocking - USUAL.blocking) / 25:
            return Piece(Kind.RUIN, x, y, rng.randint(160, 260), rng.randint(120, 180), 220, turn=self.turn())
        kind, length, width, top = rng.choice(
            (
                (Kind.CRATE, rng.randint(120, 220), 110, rng.choice((80, 100, 140))),
                (Kind.WALL, rng.randint(200, 320), 40, 90),
                (Kind.FOLIAGE, rng.randint(200, 340), rng.randint(160, 240), rng.choice((120, 180))),
                (Kind.FOLIAGE, rng.randint(200, 340), rng.randint(160, 240), 220),
            )
        )
        return Piece(kind, x, y, length, width, top, turn=rng.randrange(180))

    def overgrow(self) -> None:
        rng = self.rng
        covered = squares(self.bare, (Box(p) for p in self.pieces if p.kind is not Kind.WATER), 50)
        for _ in range(1000):
            if share(self.bare, covered) >= self.mix.terrain / 100 - 0.02:
                break
            if (at := self.spot(80, 100)) is None:
                continue
            piece = self.litter(*at)
            if self.drop(piece, 130 if piece.kind.solid else 0):
                covered |= squares(self.bare, [Box(piece)], 50)
        cover = squares(self.bare, (Box(p) for p in self.pieces if not p.kind.flat), 50)
        for i, j in open_patches(self.bare, cover):
            for _ in range(40):
                piece = self.litter(*((side + 1) * INCH + rng.randrange((OPEN - 2) * INCH) for side in (i, j)))
                if self.drop(piece, 130 if piece.kind.solid else -100):
                    cover |= squares(self.bare, [Box(piece)], 50)
                    break


@lru_cache(maxsize=32)
def generate(seed: int, width: int = 3600, depth: int = 3600, mix: Mix = USUAL) -> Table:
    """The same table for the same seed. Its corners and its centre are dry, and its centre is clear."""
    rng = Random(seed)
    city = City(rng, width, depth, mix)
    city.build()
    city.infill()
    city.bridge()
    city.flood()
    city.close_lanes()
    city.overgrow()
    return Table(width, depth, tuple(city.pieces), f"{rng.choice(_FIRST)} {rng.choice(_SECOND)}")
