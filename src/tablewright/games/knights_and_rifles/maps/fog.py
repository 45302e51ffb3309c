"""What the players have seen, and the part of a map that they may be sent."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

from msgspec.structs import replace

from tablewright.engine.log import Fixed
from tablewright.games.knights_and_rifles.caching import kept
from tablewright.games.knights_and_rifles.maps.layout import (
    Door,
    DoorState,
    Ground,
    Map,
    Wall,
    pieces,
    squares_by,
    tidied,
)
from tablewright.games.knights_and_rifles.maps.regions import as_bits
from tablewright.games.knights_and_rifles.maps.squares import Cell, Line, beside
from tablewright.games.knights_and_rifles.maps.survey import surveyed

MASKED = "masked-"


class Fog(Fixed, frozen=True, dict=True):
    """The squares that the party has ever seen, and sees now, as bits in hexadecimal. `off` shows it everything."""

    seen: str = "0"
    now: str = "0"
    off: bool = False

    @kept
    def ever(self) -> int:
        return int(self.seen, 16)

    @kept
    def watched(self) -> int:
        return int(self.now, 16)


def seen_squares(board: Map, fog: Fog) -> int:
    return (1 << board.width * board.height) - 1 if fog.off else fog.ever


def watched_squares(board: Map, fog: Fog) -> int:
    return (1 << board.width * board.height) - 1 if fog.off else fog.watched


def in_sight(board: Map, fog: Fog, cell: Cell) -> bool:
    return fog.off or bool(fog.watched >> cell[1] * board.width + cell[0] & 1)


def has_seen(board: Map, fog: Fog, cell: Cell) -> bool:
    return fog.off or bool(fog.ever >> cell[1] * board.width + cell[0] & 1)


def look(board: Map, fog: Fog, eyes: Iterable[Cell]) -> Fog:
    found, now = surveyed(board), 0
    survey, views = found.survey, found.views
    for cell in eyes:
        now |= views[cell]
    now &= survey.charted
    seen = (ever := fog.ever) | now
    if survey.solid:
        # Seen at a slant, each solid square hides the next one's centre, though its face is plain to see.
        width, open_ground = board.width, now & ~survey.solid
        first_column = survey.first_column
        sideways = (open_ground << 1 & ~first_column) | (open_ground & ~first_column) >> 1
        seen |= (sideways | open_ground << width | open_ground >> width) & survey.solid
    if seen == ever and now == fog.watched:
        return fog
    new = Fog(fog.seen if seen == ever else f"{seen:x}", f"{now:x}", fog.off)
    new.__dict__.update(ever=seen, watched=now)
    return new


def revealed(board: Map, fog: Fog, cells: Iterable[Cell], shown: bool = True) -> Fog:
    squares = as_bits(cells, board.width, board.height)
    return replace(fog, seen=f"{fog.ever | squares if shown else fog.ever & ~squares:x}")


def known(board: Map, fog: Fog) -> Map:
    """Only what is on or beside seen squares. A secret door is a wall, and a locked one looks shut."""
    return _known(board, seen_squares(board, fog))


def masked(picture: str) -> str:
    """Stands for a picture's id, with which all of it could be fetched."""
    if not picture or picture.startswith(MASKED):
        return picture
    return MASKED + sha256(picture.encode()).hexdigest()[:12]


@lru_cache(128)
def _known(board: Map, seen: int) -> Map:
    width, height = board.width, board.height
    secret = tuple(door.line for door in board.doors if door.secret)
    ground, walls = _seen_of(width, board.ground, board.walls, secret, seen)
    doors = tuple(
        Door(door.line, door.state if door.state is DoorState.OPEN else DoorState.SHUT, title=door.title)
        for door in board.doors
        if not door.secret and _sides(door.line, width, height) & seen
    )
    labels = tuple(label for label in board.labels if seen >> label.cell[1] * width + label.cell[0] & 1)
    return Map(board.name, width, height, ground, board.scale, walls, doors, labels, masked(board.picture))


@lru_cache(128)
def _seen_of(
    width: int, ground: str, walls: tuple[Wall, ...], secret: tuple[Line, ...], seen: int
) -> tuple[str, tuple[Wall, ...]]:
    bits = bin(seen)[:1:-1].ljust(len(ground), "0")
    shown = "".join([letter if bit == "1" else Ground.UNSEEN for letter, bit in zip(ground, bits, strict=False)])
    cut = _cut(walls, secret, width, len(ground) // width)
    return shown, tidied(piece for piece, sides in cut if sides & seen)


@lru_cache(32)
def _cut(walls: tuple[Wall, ...], secret: tuple[Line, ...], width: int, height: int) -> list[tuple[Wall, int]]:
    return [
        (Wall(piece, wall.kind), as_bits(beside(piece), width, height))
        for wall in tidied([*walls, *map(Wall, secret)])
        for piece in pieces(wall.line)
    ]


@lru_cache(2048)
def _sides(line: Line, width: int, height: int) -> int:
    return as_bits(squares_by(line), width, height)
