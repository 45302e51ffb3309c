"""Distance, line of sight and cover."""

from collections.abc import Iterator

from tablewright.games.knights_and_rifles.maps.layout import Barrier, DoorState, Ground, Map
from tablewright.games.knights_and_rifles.maps.squares import UNIT, Cell, Line, centre, square_name, touches
from tablewright.games.knights_and_rifles.maps.survey import surveyed

# In metres, for the elevation option. A wall is one storey, and a solid square outdoors is a building.
_WALL_HEIGHT, _HEIGHTS = 3, {Ground.TREES: 10, Ground.SOLID: 10}
_SHELTER: dict[str, str] = {Ground.TREES: "trees", Ground.RUBBLE: "rubble"}


def distance(board: Map, one: Cell, other: Cell) -> int:
    return board.scale.between(one, other)


def sees(board: Map, one: Cell, other: Cell, heights: tuple[int, int] | None = None) -> bool:
    """From centre to centre, ignoring what is on those two squares. `heights` are the two parties', in metres."""
    if (board.surveyed or surveyed(board)).views[one] >> other[1] * board.width + other[0] & 1:
        return True
    return heights is not None and max(heights) != 0 and _sees_over(board, one, other, heights)


def _sees_over(board: Map, one: Cell, other: Cell, heights: tuple[int, int]) -> bool:
    high, low = (one, other) if heights[0] >= heights[1] else (other, one)
    return all(
        height < min(heights) or height * 10 <= max(heights) or (height * 2 < sum(heights) and near_the_high)
        for height, near_the_high in _obstacles(board, high, low)
    )


def in_view(board: Map, cell: Cell) -> int:
    """The squares that can be seen from one, on the level."""
    return surveyed(board).views[cell]


def _obstacles(board: Map, start: Cell, end: Cell) -> Iterator[tuple[int, bool]]:
    """The height of everything in the way, and whether it is nearer the start."""
    line = ax, ay, bx, by = (*centre(start), *centre(end))
    first_half = 2 * ax, 2 * ay, ax + bx, ay + by
    screens = [wall.line for wall in board.walls if wall.kind in (Barrier.WALL, Barrier.CURTAIN)]
    for x1, y1, x2, y2 in screens + [door.line for door in board.doors if door.state is not DoorState.OPEN]:
        if touches(line, (x1, y1, x2, y2)):
            doubled = 2 * x1, 2 * y1, 2 * x2, 2 * y2
            yield _WALL_HEIGHT, touches(first_half, doubled) and not touches((ax + bx, ay + by) * 2, doubled)
    for x in range(min(start[0], end[0]), max(start[0], end[0]) + 1):
        for y in range(min(start[1], end[1]), max(start[1], end[1]) + 1):
            cell = x, y
            if (height := _HEIGHTS.get(board.ground_at(cell))) and cell not in (start, end) and _over(line, cell):
                yield height, distance(board, cell, start) < distance(board, cell, end)


def _over(line: Line, cell: Cell) -> bool:
    """Whether a line passes over a square, and not just by its corner."""
    (ax, ay, bx, by), (x, y) = line, centre(cell)
    return 2 * abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) < UNIT * (abs(bx - ax) + abs(by - ay))


def cover(board: Map, attacker: Cell, target: Cell) -> str:
    """What the target can shelter behind, on or beside its own square, or nothing."""
    survey = surveyed(board).survey
    if attacker == target or not survey.sheltered >> target[1] * board.width + target[0] & 1:
        return ""
    if shelter := _SHELTER.get(board.ground[target[1] * board.width + target[0]]):
        return shelter
    line = centre(attacker) + centre(target)
    if target in survey.low_walls and (
        low := [wall.kind for wall in survey.low_walls[target] if touches(line, wall.line)]
    ):
        return "a low wall" if Barrier.LOW in low else "a window"
    for cell in survey.furniture_by.get(target, ()):
        if (
            cell != attacker
            and _over(line, cell)
            and distance(board, attacker, cell) < distance(board, attacker, target)
        ):
            return "furniture"
    return ""


def describe(board: Map, cell: Cell) -> str:
    """A square's name, with the nearest label if that is close and in sight."""
    close = [
        label
        for label in board.labels
        if max(abs(label.cell[0] - cell[0]), abs(label.cell[1] - cell[1])) <= 4 and sees(board, label.cell, cell)
    ]
    if not close:
        return square_name(cell)
    return f"{square_name(cell)}, {min(close, key=lambda label: distance(board, label.cell, cell)).text}"
