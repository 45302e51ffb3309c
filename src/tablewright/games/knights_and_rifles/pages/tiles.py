"""A map's picture, cut into tiles and blacked out wherever the players have not been able to look."""

import io
from base64 import b64encode
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from tablewright.games.knights_and_rifles.maps import Fog, Ground, Map
from tablewright.games.knights_and_rifles.maps.fog import seen_squares

# In squares. A step shows a few new squares, and only their tiles are fetched again.
SIDE = 8
_PAPER, _PRINTED_SIDE = "#efebe2", 1600


class Tile(NamedTuple):
    """`seen` has a bit for each of its squares, row by row."""

    left: int
    top: int
    width: int
    height: int
    seen: int


def tile_at(board: Map, fog: Fog, left: int, top: int) -> Tile:
    width, height, seen = min(SIDE, board.width - left), min(SIDE, board.height - top), seen_squares(board, fog)
    rows = ((seen >> (top + row) * board.width + left & (1 << width) - 1) << row * SIDE for row in range(height))
    return Tile(left, top, width, height, sum(rows))


def tiles(board: Map, fog: Fog) -> Iterator[Tile]:
    for top in range(0, board.height, SIDE):
        for left in range(0, board.width, SIDE):
            if (tile := tile_at(board, fog, left, top)).seen:
                yield tile


@lru_cache(2)
def _decoded(picture: bytes) -> Image.Image:
    with Image.open(io.BytesIO(picture)) as opened:
        return opened.convert("RGBA")


def cut(picture: bytes, board: Map, tile: Tile) -> bytes:
    """Seen squares are copied onto black, so no pixel of any other is read."""
    whole = _decoded(picture)
    xs = [round((tile.left + n) * whole.width / board.width) for n in range(tile.width + 1)]
    ys = [round((tile.top + n) * whole.height / board.height) for n in range(tile.height + 1)]
    shown = Image.new("RGB", (max(1, xs[-1] - xs[0]), max(1, ys[-1] - ys[0])))
    for row in range(tile.height):
        for column in range(tile.width):
            if tile.seen >> row * SIDE + column & 1:
                square = whole.crop((xs[column], ys[row], xs[column + 1], ys[row + 1]))
                shown.paste(square, (xs[column] - xs[0], ys[row] - ys[0]), square)
    written = io.BytesIO()
    shown.save(written, "WEBP", quality=82, method=2)
    return written.getvalue()


def for_print(picture: bytes, board: Map) -> str:
    """A data address for the picture, with plain paper wherever this view of the map has an unseen square."""
    whole = _decoded(picture)
    known = Image.frombytes("L", (board.width, board.height), bytes(255 * (it != Ground.UNSEEN) for it in board.ground))
    shown, written = Image.new("RGB", whole.size, _PAPER), io.BytesIO()
    shown.paste(whole, mask=known.resize(whole.size, Image.Resampling.NEAREST))
    shown.thumbnail((_PRINTED_SIDE, _PRINTED_SIDE))
    shown.save(written, "JPEG", quality=85)
    return f"data:image/jpeg;base64,{b64encode(written.getvalue()).decode()}"


def padded(picture: bytes, covers: tuple[float, float], board: Map) -> bytes:
    """A picture that ends part-way through its last squares is filled out to their edges."""
    whole = _decoded(picture)
    size = round(whole.width * board.width / covers[0]), round(whole.height * board.height / covers[1])
    if size == whole.size:
        return picture
    filled, written = Image.new("RGB", size), io.BytesIO()
    filled.paste(whole, (0, 0), whole)
    filled.save(written, "WEBP", quality=88)
    return written.getvalue()


def squares_down(picture: bytes, across: float) -> float:
    whole = _decoded(picture)
    return across * whole.height / whole.width
