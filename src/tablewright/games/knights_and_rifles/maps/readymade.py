"""The maps that come with the game."""

from functools import cache
from itertools import pairwise
from pathlib import Path

import msgspec

from tablewright.engine.log import Record
from tablewright.games.knights_and_rifles.maps.layout import Barrier, Door, DoorState, Label, Map, Wall, tidied
from tablewright.games.knights_and_rifles.maps.squares import UNIT, Cell, Line, Scale

_FOLDER = Path(__file__).parent / "data"
READY = tuple(sorted(file.stem for file in _FOLDER.glob("*.toml")))


class Ready(Record):
    """`spots` are where a scene puts its party, guards, leader and prize."""

    map: Map
    spots: dict[str, list[Cell]]


class _Door(Record):
    at: tuple[float, float, float, float]
    title: str = ""
    state: DoorState = DoorState.SHUT
    secret: bool = False
    security: int = 9


class _Sheet(Record):
    """Lengths are in squares. A wall is the x and y of each of its corners in turn."""

    name: str
    ground: str
    walls: dict[Barrier, list[list[float]]]
    doors: list[_Door]
    labels: dict[str, Cell]
    spots: dict[str, list[Cell]]
    scale: Scale = Scale.INDOOR


def _line(x1: float, y1: float, x2: float, y2: float) -> Line:
    return round(x1 * UNIT), round(y1 * UNIT), round(x2 * UNIT), round(y2 * UNIT)


@cache
def ready(name: str) -> Ready:
    sheet = msgspec.toml.decode((_FOLDER / f"{name}.toml").read_bytes(), type=_Sheet)
    rows = sheet.ground.split()
    walls = tidied(
        Wall(_line(*one, *other), kind)
        for kind, runs in sheet.walls.items()
        for run in runs
        for one, other in pairwise(zip(run[::2], run[1::2], strict=True))
    )
    doors = tuple(Door(_line(*door.at), door.state, door.secret, door.security, door.title) for door in sheet.doors)
    labels = tuple(Label(cell, text) for text, cell in sheet.labels.items())
    return Ready(
        Map(sheet.name, len(rows[0]), len(rows), "".join(rows), sheet.scale, walls, doors, labels), sheet.spots
    )
