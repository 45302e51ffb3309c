"""Drawing a map. It is all presentation attributes, so that the same drawing can be printed."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from tablewright.games.knights_and_rifles.maps import Barrier, Door, DoorState, Fog, Ground, Map
from tablewright.games.knights_and_rifles.maps.fog import seen_squares, watched_squares
from tablewright.games.knights_and_rifles.maps.layout import squares_by
from tablewright.games.knights_and_rifles.maps.squares import UNIT, column_name
from tablewright.games.knights_and_rifles.pages.tiles import tiles

COLOURS = {
    Ground.FLOOR: "#d8d2c4",
    Ground.BOARDS: "#cfb088",
    Ground.CARPET: "#b98b84",
    Ground.GRASS: "#a6b77c",
    Ground.ROAD: "#c9bb9b",
    Ground.RUBBLE: "#b3ab9a",
    Ground.WATER: "#7fb0c2",
    Ground.PIT: "#3b3633",
    Ground.SOLID: "#56524f",
}
_ONES = re.compile("1+")
_STANDING = Ground.TREES + Ground.FURNITURE
_UNDERFOOT = Ground.FLOOR + Ground.BOARDS + Ground.CARPET + Ground.GRASS + Ground.ROAD


class Leaf(NamedTuple):
    """A door as it is drawn: `swing` is where its far end stands when it is open."""

    door: Door
    words: str
    swing: tuple[int, int]
    squares: str


def _runs(marks: str, width: int) -> str:
    """An SVG path with a rectangle for each run along a row. `marks` has 1 or 0 for each square, row by row."""
    path = []
    for run in _ONES.finditer(marks):
        start, end = run.span()
        while start < end:
            y, x = divmod(start, width)
            length = min(end - start, width - x)
            path.append(f"M{x * UNIT} {y * UNIT}h{length * UNIT}v{UNIT}h-{length * UNIT}z")
            start += length
    return "".join(path)


def outline(squares: int, width: int) -> str:
    """An SVG path that covers a set of squares."""
    return _runs(bin(squares)[:1:-1], width)


def _beneath(board: Map, x: int, y: int) -> str:
    """Trees and furniture are drawn on whatever ground is round them."""
    around = [(x + east, y + south) for east, south in ((1, 0), (-1, 0), (0, -1), (0, 1))]
    letters = Counter(it for cell in around if board.holds(cell) and (it := board.ground_at(cell)) in _UNDERFOOT)
    usual = Ground.GRASS if board.ground_at((x, y)) is Ground.TREES else Ground.FLOOR
    return letters.most_common(1)[0][0] if letters else usual


def _grounds(board: Map) -> dict[Ground, str]:
    marks: defaultdict[str, list[str]] = defaultdict(lambda: ["0"] * len(board.ground))
    for index, letter in enumerate(board.ground):
        marks[letter][index] = "1"
        if letter in _STANDING:
            marks[_beneath(board, index % board.width, index // board.width)][index] = "1"
    # A picture shows its own floor.
    drawn = [
        ground for ground in Ground if ground is not Ground.UNSEEN and not (board.picture and ground in _UNDERFOOT)
    ]
    drawn.sort(key=_STANDING.__contains__)
    return {ground: _runs("".join(marks[ground]), board.width) for ground in drawn if ground in marks}


def door_words(door: Door) -> str:
    return f"{door.name[0].upper()}{door.name[1:]}, {'secret, ' if door.secret else ''}{door.state}"


def _leaf(door: Door) -> Leaf:
    x1, y1, x2, y2 = door.line
    share = min(0.62, 62 / max(abs(x2 - x1), abs(y2 - y1)))
    swing = round(x1 + (x2 - x1 + y2 - y1) * share * 0.8), round(y1 + (y2 - y1 - x2 + x1) * share * 0.8)
    return Leaf(door, door_words(door), swing, " ".join(f"{x},{y}" for x, y in sorted(squares_by(door.line))))


def values(board: Map) -> dict[str, object]:
    walls = {kind: "".join("M{} {}L{} {}".format(*w.line) for w in board.walls if w.kind is kind) for kind in Barrier}
    return {
        "board": board,
        "width": board.width * UNIT,
        "height": board.height * UNIT,
        "grounds": _grounds(board),
        "colours": COLOURS,
        "walls": walls,
        "leaves": [_leaf(door) for door in board.doors],
        "columns": [column_name(column) for column in range(board.width)],
        "ground_words": {ground.value: ground.word for ground in Ground},
        "open": DoorState.OPEN,
    }


def known_part(board: Map) -> tuple[int, int, int, int] | None:
    """The box round the squares that a view has, if it has any."""
    known = [divmod(index, board.width) for index, letter in enumerate(board.ground) if letter != Ground.UNSEEN]
    if not known:
        return None
    rows, columns = zip(*known, strict=True)
    left, top = min(columns), min(rows)
    return left * UNIT, top * UNIT, (max(columns) + 1 - left) * UNIT, (max(rows) + 1 - top) * UNIT


def shade(board: Map, fog: Fog) -> dict[str, object]:
    """The squares that the party has never seen, and those that it remembers but does not see now."""
    everything, seen = (1 << board.width * board.height) - 1, seen_squares(board, fog)
    return {
        "board": board,
        "unseen": outline(everything & ~seen, board.width),
        "remembered": outline(seen & ~watched_squares(board, fog), board.width),
    }


def picture_parts(board: Map, fog: Fog, address: str) -> list[tuple[int, int, int, int, str]]:
    """Where each piece of the picture goes, and its address. `address` has a place for the path's end."""
    if not board.picture:
        return []
    if re.fullmatch("[0-9a-f]{32}", board.picture):
        return [(0, 0, board.width * UNIT, board.height * UNIT, address.format(f"pictures/{board.picture}"))]
    return [
        (
            tile.left * UNIT,
            tile.top * UNIT,
            tile.width * UNIT,
            tile.height * UNIT,
            address.format(f"map/{board.picture}/{tile.left}/{tile.top}/{tile.seen:x}"),
        )
        for tile in tiles(board, fog)
    ]
