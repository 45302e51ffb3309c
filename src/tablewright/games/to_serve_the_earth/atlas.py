"""The hex paper. A hex is named by its page's letter, its column and its row: `A54`. Odd columns sit half a hex low."""

from functools import lru_cache
from string import ascii_uppercase
from typing import TypeAlias

Place: TypeAlias = tuple[int, int]

COLUMNS, ROWS = 10, 7
MOST_PAGES = len(ascii_uppercase)
ZERO_PRIME = "A44"
MIDDLE = (ZERO_PRIME, "A54")
# Clockwise from the lower right edge, for even and for odd columns.
_STEPS = (
    ((1, 0), (0, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)),
    ((1, 1), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, 0)),
)


class Atlas:
    """`sides` has all six neighbours of a hex, with "" where the paper ends; `beside` only those that exist."""

    def __init__(self, pages: tuple[Place, ...]) -> None:
        self.places = {
            f"{letter}{column}{row + 1}": (across * COLUMNS + column, down * ROWS + row)
            for letter, (across, down) in zip(ascii_uppercase, pages, strict=False)
            for column in range(COLUMNS)
            for row in range(ROWS)
        }
        named = {place: at for at, place in self.places.items()}
        self.sides = {
            at: tuple(named.get((x + dx, y + dy), "") for dx, dy in _STEPS[x % 2]) for at, (x, y) in self.places.items()
        }
        self.beside = {at: tuple(filter(None, sides)) for at, sides in self.sides.items()}
        self.around = {at: (at, *beside) for at, beside in self.beside.items()}
        self._routes: dict[tuple[str, int], dict[str, tuple[str, ...]]] = {}

    def routes(self, start: str, most: int) -> dict[str, tuple[str, ...]]:
        """The hexes entered on a shortest way to each hex within `most` of `start`."""
        if (start, most) not in self._routes:
            found: dict[str, tuple[str, ...]] = {start: ()}
            for _ in range(most):
                for at, route in list(found.items()):
                    for step in self.beside[at]:
                        found.setdefault(step, (*route, step))
            del found[start]
            self._routes[start, most] = found
        return self._routes[start, most]


@lru_cache(maxsize=32)
def atlas_of(pages: tuple[Place, ...]) -> Atlas:
    return Atlas(pages)


def edges(pages: tuple[Place, ...]) -> dict[Place, str]:
    """Where another page could go, in words."""
    ways = {"east": (1, 0), "west": (-1, 0), "north": (0, -1), "south": (0, 1)}
    found: dict[Place, str] = {}
    for letter, (across, down) in zip(ascii_uppercase, pages, strict=False):
        for way, (dx, dy) in ways.items():
            if (across + dx, down + dy) not in pages:
                found.setdefault((across + dx, down + dy), f"One page {way} of page {letter}")
    return found
