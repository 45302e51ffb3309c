"""The sheet that maps are sketched on."""

from collections.abc import Sequence
from itertools import pairwise

from tablewright.engine.places import Position

WIDTH, HEIGHT = 1000, 620
BOUNDS = ((0, WIDTH), (0, HEIGHT))
LINE_POINTS = 80
_COMPASS = ("North-west", "North", "North-east", "West", "The middle", "East", "South-west", "South", "South-east")


def compass_points(already: int) -> list[tuple[str, Position]]:
    """Nudged by how many things are `already` there, so that those put down from the keyboard do not pile up."""
    nudge = already * 37 % 120 - 60
    return [
        (name, (WIDTH * (1 + 2 * (n % 3)) // 6 + nudge, HEIGHT * (1 + 2 * (n // 3)) // 6 + nudge // 2))
        for n, name in enumerate(_COMPASS)
    ]


def lines_across() -> list[tuple[str, list[Position]]]:
    return [
        ("West to east", [(0, 330), (300, 280), (650, 350), (WIDTH, 300)]),
        ("North to south", [(480, 0), (530, 200), (470, 420), (510, HEIGHT)]),
    ]


def smooth(points: Sequence[tuple[int, int]]) -> str:
    """An SVG path that rounds each corner of a hand-drawn line."""
    curves = "".join(f"Q{x} {y} {(x + nx) / 2:g} {(y + ny) / 2:g}" for (x, y), (nx, ny) in pairwise(points[1:]))
    return f"M{points[0][0]} {points[0][1]}{curves}L{points[-1][0]} {points[-1][1]}"


def label_x(x: int, label: str) -> int:
    """Where to centre a label so that it stays on the sheet."""
    half = min(len(label) * 7 + 16, WIDTH // 2)
    return min(max(x, half), WIDTH - half)
