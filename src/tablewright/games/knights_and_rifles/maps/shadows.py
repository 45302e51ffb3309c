"""Which squares' centres can be reached in a straight line from one of them."""

from collections.abc import Iterable
from math import gcd

from tablewright.games.knights_and_rifles.maps.squares import HALF, UNIT, Cell, Line, centre


def box(line: Line) -> Line:
    """Its left, top, right and bottom."""
    x1, y1, x2, y2 = line
    left, right = (x1, x2) if x1 < x2 else (x2, x1)
    return (left, y1, right, y2) if y1 < y2 else (left, y2, right, y1)


class Light:
    """Starts on every square, and loses those behind each obstacle. Cast the nearest first, to skip far ones."""

    def __init__(self, width: int, height: int, origin: Cell) -> None:
        self.width, self.origin = width, origin
        self.rows = [(1 << width) - 1] * height
        self._lit = 0, 0, width - 1, height - 1
        self._cast = 0

    @property
    def squares(self) -> int:
        (x, y), width, squares = self.origin, self.width, 0
        for row in reversed(self.rows):
            squares = squares << width | row
        return squares | 1 << y * width + x

    def behind_lines(self, lines: Iterable[Line]) -> None:
        x, y = centre(self.origin)
        for line in lines:
            (x1, y1, x2, y2), (left, top, right, bottom) = line, box(line)
            if self._matters(left, top, right, bottom):
                self._shade(x1 - x, y1 - y, x2 - x, y2 - y, 0)

    def less(self, line: Line) -> int | None:
        """The squares that one more line would leave lit, or None if it would shade none."""
        rows, lit = self.rows, self._lit
        self.rows, self._cast = rows.copy(), 0
        self.behind_lines([line])
        left = None if self.rows == rows else self.squares
        self.rows, self._lit = rows, lit
        return left

    def behind_square(self, cell: Cell, grazing: bool) -> None:
        """The square itself stays lit. `grazing` says whether touching its corner blocks a line."""
        left, top = cell[0] * UNIT, cell[1] * UNIT
        if cell == self.origin or not self._matters(left, top, left + UNIT, top + UNIT):
            return
        x, y = (cell[0] - self.origin[0]) * UNIT, (cell[1] - self.origin[1]) * UNIT
        east, south = HALF * ((x > 0) - (x < 0)), HALF * ((y > 0) - (y < 0))
        if not east:
            outline = x - HALF, y - south, x + HALF, y - south
        elif not south:
            outline = x - east, y - HALF, x - east, y + HALF
        else:
            outline = x + east, y - south, x - east, y + south
        own = self.rows[cell[1]] & 1 << cell[0]
        self._shade(*outline, 0 if grazing else 1)
        self.rows[cell[1]] |= own

    def _matters(self, left: int, top: int, right: int, bottom: int) -> bool:
        if self._cast >= 6:
            self._cast, columns, rows = 0, 1 << self.origin[0], [self.origin[1]]
            for index, row in enumerate(self.rows):
                if row:
                    columns |= row
                    rows.append(index)
            self._lit = (columns & -columns).bit_length() - 1, min(rows), columns.bit_length() - 1, max(rows)
        x1, y1, x2, y2 = self._lit
        return (
            right - HALF >= x1 * UNIT
            and bottom - HALF >= y1 * UNIT
            and left - HALF <= x2 * UNIT
            and top - HALF <= y2 * UNIT
        )

    def _shade(self, ax: int, ay: int, bx: int, by: int, margin: int) -> None:
        self._cast += 1
        turn = ax * by - ay * bx
        if not turn:
            return self._edge_on(ax, ay, bx, by)
        if turn < 0:
            ax, ay, bx, by = bx, by, ax, ay
        dx, dy = bx - ax, by - ay
        (x, y), rows = self.origin, self.rows
        first, last, most = self._lit[1] - y, self._lit[3] - y, self.width - 1 - x
        if ay >= 0 and by >= 0:
            first = max(first, min(ay, by) // UNIT)
        if ay <= 0 and by <= 0:
            last = min(last, -(min(-ay, -by) // UNIT))
        # The square i across and j down is shaded when p·i + q·j + r ≥ 0 for the wedge's sides and its near end.
        # Each of the three bounds i from the left or the right, or else bounds j.
        lefts, rights = [], []
        for side in (-ay, ax, -margin), (by, -bx, -margin), (UNIT * dy, -UNIT * dx, dx * ay - dy * ax):
            p, q, r = side
            if p > 0:
                lefts.append(side)
            elif p < 0:
                rights.append((-p, q, r))
            elif q > 0:
                first = max(first, -(r // q))
            else:
                last = min(last, r // -q)
        for down in range(first, last + 1):
            if lit := rows[y + down]:
                low, high = -x, most
                for p, q, r in lefts:
                    if (bound := -((q * down + r) // p)) > low:
                        low = bound
                for p, q, r in rights:
                    if (bound := (q * down + r) // p) < high:
                        high = bound
                if low <= high:
                    rows[y + down] = lit & (1 << low + x) - (2 << high + x) - 1
        return None

    def _edge_on(self, ax: int, ay: int, bx: int, by: int) -> None:
        if ax * bx + ay * by <= 0:
            self.rows[:] = [0] * len(self.rows)
            return
        common = gcd(ax, ay)
        east, south, near = ax // common, ay // common, min(common, gcd(bx, by))
        steps = -(-near // UNIT)
        x, y = self.origin[0] + east * steps, self.origin[1] + south * steps
        while 0 <= x < self.width and 0 <= y < len(self.rows):
            self.rows[y] &= ~(1 << x)
            x, y = x + east, y + south
