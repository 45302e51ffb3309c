"""The generator's buildings, each made of plain pieces on a turned plot."""

from random import Random

from tablewright.games.drowned_earth.terrain.pieces import Kind, Piece
from tablewright.games.drowned_earth.terrain.survey import Box, box_of

STOREY = 300
DECK = 20  # a floor's thickness, which leaves headroom for the tallest model
MASONRY = 36
DOOR = 250
PARAPET = 80


def part(plot: Box, turn: int, kind: Kind, at: tuple[float, float], size: tuple[float, float], *heights: int) -> Piece:
    """A piece placed in the plot's own coordinates. `heights` are its top and, if raised, its bottom."""
    x, y = plot.world(*at)
    top, bottom = (*heights, 0)[:2]
    return Piece(kind, max(0, round(x)), max(0, round(y)), round(size[0]), round(size[1]), top, bottom, turn)


def _wall(plot: Box, turn: int, side: int, span: tuple[float, float], top: int, bottom: int = 0) -> Piece:
    """Part of the north, east, south or west wall; `span` is measured from the middle of that side."""
    middle, length = (span[0] + span[1]) / 2, span[1] - span[0]
    sign = -1 if side in (0, 3) else 1
    if side % 2:
        at = sign * (plot.half_length - MASONRY / 2), middle
        return part(plot, turn, Kind.WALL, at, (MASONRY, length), top, bottom)
    return part(plot, turn, Kind.WALL, (middle, sign * (plot.half_width - MASONRY / 2)), (length, MASONRY), top, bottom)


def shell(rng: Random, site: Piece, storeys: int) -> list[Piece]:
    """A gutted building. Its floors hang from the north and west walls, and each has fallen in more than the last."""
    plot, turn = box_of(site), site.turn
    length, width = plot.half_length, plot.half_width
    height = storeys * STOREY
    broken = rng.uniform(-0.1, 0.4) * length
    pieces = [
        _wall(plot, turn, 0, (-length, broken), height + PARAPET),
        _wall(plot, turn, 0, (broken, length), rng.choice((180, 240, STOREY))),
    ]
    if rng.random() < 0.5:
        pieces.append(_wall(plot, turn, 3, (MASONRY - width, width), height))
    else:
        pieces += [
            _wall(plot, turn, 3, (MASONRY - width, -60), height),
            _wall(plot, turn, 3, (60, width), height),
            _wall(plot, turn, 3, (-60, 60), 90),
            _wall(plot, turn, 3, (-60, 60), height, 220),
        ]
    pieces.append(_wall(plot, turn, 2, (MASONRY - length, max(100 - length, length - DOOR - 60)), STOREY))
    if rng.random() < 0.7:
        pieces.append(_wall(plot, turn, 1, (MASONRY - width, width - DOOR), rng.choice((90, 170, 220))))
    for storey in range(1, storeys + 1):
        across = 2 * length * (rng.uniform(0.7, 0.95) if storey == 1 else rng.uniform(0.5, 0.6))
        down = 2 * width * (1 if storey == 1 else rng.uniform(0.6, 0.8))
        at, top = (across / 2 - length, down / 2 - width), storey * STOREY
        pieces.append(part(plot, turn, Kind.FLOOR, at, (across, down), top, top - DECK))
    if rng.random() < 0.6:
        pieces.append(part(plot, turn, Kind.FOLIAGE, (-length, -width), (190, 170), height + 130))
    return pieces


def block(rng: Random, site: Piece) -> list[Piece]:
    """A silted-up building with a flat roof, and steps up its south side."""
    plot, turn, stair = box_of(site), site.turn, 170
    length, width = plot.half_length, plot.half_width
    pieces = [part(plot, turn, Kind.RUIN, (0, -stair / 2), (2 * length, 2 * width - stair), STOREY)]
    for step in range(3):
        at = (step - 1) * 2 * length / 3, width - stair / 2
        pieces.append(part(plot, turn, Kind.RUIN, at, (2 * length / 3 + 2, stair + 2), (step + 1) * 100))
    corner = rng.choice((-1, 1)) * (length - 80), 70 - width
    kind, height = rng.choice(((Kind.FOLIAGE, 140), (Kind.CRATE, 90)))
    return [*pieces, part(plot, turn, kind, corner, (130, 110), STOREY + height, STOREY)]


def corner(rng: Random, site: Piece) -> list[Piece]:
    """Two walls still standing in their own rubble."""
    plot = box_of(site)
    return [
        Piece(Kind.ROUGH, site.x, site.y, site.length, site.width, turn=site.turn),
        _wall(plot, site.turn, 0, (-plot.half_length, plot.half_length), site.top),
        _wall(plot, site.turn, 3, (MASONRY - plot.half_width, plot.half_width), rng.choice((90, 180, site.top))),
    ]


def grove(rng: Random, site: Piece) -> list[Piece]:
    """Jungle on rubble, around a tree or a sheer rock."""
    plot = box_of(site)
    pieces = [Piece(Kind.ROUGH, site.x, site.y, site.length * 3 // 4, site.width * 2 // 3, turn=site.turn)]
    for _ in range(3):
        at = rng.uniform(-0.6, 0.6) * plot.half_length, rng.uniform(-0.6, 0.6) * plot.half_width
        size = rng.randint(180, 280), rng.randint(140, 220)
        pieces.append(part(plot, rng.randrange(180), Kind.FOLIAGE, at, size, rng.choice((150, 200, 260))))
    kind, size = rng.choice(((Kind.TREE, (110, 110)), (Kind.TREE, (130, 120)), (Kind.IMPASSABLE, (220, 150))))
    return [*pieces, part(plot, rng.randrange(180), kind, (0, 0), size, rng.choice((400, 500)))]
