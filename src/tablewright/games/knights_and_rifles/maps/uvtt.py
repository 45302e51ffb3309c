"""Reading Universal VTT files (`.dd2vtt`, `.df2vtt`, `.uvtt`). Their coordinates are in squares."""

from __future__ import annotations

import base64
import binascii
import json
import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tablewright.engine.log import counted
from tablewright.engine.refusals import Illegal, shown
from tablewright.games.knights_and_rifles.maps.drawing import with_gaps
from tablewright.games.knights_and_rifles.maps.layout import (
    MOST_DOORS,
    MOST_SQUARES,
    MOST_WALLS,
    Door,
    DoorState,
    Map,
    Wall,
    blank,
    tidied,
)
from tablewright.games.knights_and_rifles.maps.squares import UNIT, Line

MOST_BYTES = 64 * 1024 * 1024
_MOST_POINTS = 200_000
# Curves come as many tiny lines. A point may be dropped if that moves the wall by less than this.
_SLACK = 3
_Length = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Spot = tuple[float, float]


class _Point(Struct):
    x: _Length
    y: _Length


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: Annotated[list[_Point], Meta(min_length=2)]
    closed: bool | None = None


class _File(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    lights: list[object] | None = None
    image: str | None = None


class Imported(NamedTuple):
    """`picture` is the file's own bytes, not yet checked. `covers` is the squares across and down that it spans."""

    map: Map
    picture: bytes
    covers: tuple[float, float]
    warnings: list[str]


def read_uvtt(data: bytes, name: str) -> Imported:
    file = _decode(data)
    size, origin = file.resolution.map_size, file.resolution.map_origin or _Point(0, 0)
    width, height = math.ceil(round(size.x, 2)), math.ceil(round(size.y, 2))
    if not (0 < width <= MOST_SQUARES and 0 < height <= MOST_SQUARES):
        raise Illegal(f"A map has 1 to {MOST_SQUARES} squares each way, and this has {size.x:g} by {size.y:g}.")
    runs, portals = [*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())], file.portals or []
    if sum(map(len, runs)) + len(portals) > _MOST_POINTS:
        raise Illegal(f"A map file may give its walls {_MOST_POINTS:,} corners at most.")

    def on_the_map(points: list[_Point]) -> list[Line]:
        spots = [((point.x - origin.x) * UNIT, (point.y - origin.y) * UNIT) for point in points]
        clipped = (_clipped(one, other, width * UNIT, height * UNIT) for one, other in pairwise(_straightened(spots)))
        return [line for line in clipped if line is not None]

    walls = [on_the_map(run) for run in runs]
    gaps = [(on_the_map([portal.bounds[0], portal.bounds[-1]]), portal.closed) for portal in portals]
    found = [Door(lines[0], DoorState.OPEN if shut is False else DoorState.SHUT) for lines, shut in gaps if lines]
    doors = tuple({door.id: door for door in found}.values())
    if len(doors) > MOST_DOORS:
        raise Illegal(f"A map holds {MOST_DOORS} doors at most, and this has {len(doors):,}.")
    lines = {line for run in walls for line in run}
    if len(lines) > 4 * MOST_WALLS:
        raise Illegal(f"A map holds {MOST_WALLS:,} lengths of wall at most, and this has {len(lines):,}.")
    board = replace(blank(name, width, height), walls=tidied(map(Wall, lines)))
    board = replace(with_gaps(board, [door.line for door in doors]), doors=doors)
    picture = _picture(file.image or "")
    warnings = list(_warnings(file, board, bool(picture), walls.count([]), len(portals) - len(found)))
    return Imported(board, picture, (size.x, size.y), warnings)


def _decode(data: bytes) -> _File:
    if len(data) > MOST_BYTES:
        raise Illegal(f"A map file is limited to {MOST_BYTES // 2**20} MB.")
    # Nothing that is used lies outside ASCII, so a wrong guess at other letters does no harm.
    text = data.decode(json.detect_encoding(data), "replace").strip("\ufeff\x00\x1a \t\r\n")
    if not text:
        raise Illegal("That file is empty.")
    if not text.startswith("{"):
        raise Illegal(
            "That is neither a Universal VTT file nor a PNG, JPEG, WebP, GIF or BMP picture: "
            f"it begins with {shown(text[:12])}, where a map file has '{{'."
        )
    try:
        tree = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Illegal(f"The map file is damaged or cut off at {where}: {error.msg.removesuffix(' at')}.") from None
    except (RecursionError, ValueError):
        raise Illegal("The map file is nested too deeply, or has a number that is far too long.") from None
    if "resolution" not in tree:
        own = "dungeondraft" in str(tree.get("header", ""))[:2000].lower() or "world" in tree
        advice = " It looks like a map editor's own file: export it as Universal VTT." if own else ""
        raise Illegal(f"That is no Universal VTT file, as it gives no `resolution`.{advice}")
    try:
        return msgspec.convert(tree, _File, strict=False)
    except msgspec.ValidationError as error:
        raise Illegal(f"The map file cannot be read: {str(error).replace('$.', '')}.") from None


def _picture(image: str) -> bytes:
    """Nothing, if the file only names its picture. That name is never opened."""
    digits = "".join(re.sub(r"^\s*data:[^,]{0,80},", "", image).split()).rstrip("=")
    try:
        data = base64.b64decode(digits + "=" * (-len(digits) % 4), altchars="-_", validate=True)
    except (binascii.Error, ValueError):
        return b""
    return data if is_picture(data) else b""


def is_picture(data: bytes) -> bool:
    return data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"GIF8", b"BM"))


def _warnings(file: _File, board: Map, pictured: bool, walls_outside: int, doors_outside: int) -> Iterator[str]:
    if not pictured:
        why = "The file names a picture but does not hold it" if file.image else "The file holds no picture"
        long = len(file.image or "") > 1000
        yield f"{'The picture in the file is damaged' if long else why}. You can add one in the map's settings."
    if walls_outside or doors_outside:
        left = [counted(n, what) for n, what in ((walls_outside, "wall"), (doors_outside, "door")) if n]
        yield f"Left out, for lying off the map or having no length: {' and '.join(left)}."
    if not board.walls:
        yield "The file has no walls, so nothing blocks sight until you draw some."
    if opened := sum(door.state is DoorState.OPEN for door in board.doors):
        yield f"Open doors: {opened}. Some editors save a window as an open door; draw a window over any that is one."
    if file.lights:
        yield f"Lights are not imported ({len(file.lights)} in the file)."


def _straightened(spots: list[_Spot]) -> list[_Spot]:
    kept = spots[:1]
    skipped: list[_Spot] = []
    for spot, following in pairwise(spots[1:]):
        if len(skipped) < 20 and all(_gap(point, kept[-1], following) < _SLACK for point in (*skipped, spot)):
            skipped.append(spot)
        else:
            kept.append(spot)
            skipped = []
    return kept + spots[1:][-1:]


def _gap(point: _Spot, start: _Spot, end: _Spot) -> float:
    """From a point to the nearest part of a line."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(max(along, 0), 1)
    return math.dist(point, (start[0] + along * dx, start[1] + along * dy))


def _clipped(start: _Spot, end: _Spot, width: int, height: int) -> Line | None:
    """The part of a line that lies on the map."""
    first, last = 0.0, 1.0
    dx, dy = end[0] - start[0], end[1] - start[1]
    for origin, change, limit in ((start[0], dx, width), (start[1], dy, height)):
        if abs(change) >= 0.5:
            enters, leaves = sorted((-origin / change, (limit - origin) / change))
            first, last = max(first, enters), min(last, leaves)
        elif not -0.5 <= origin <= limit + 0.5:
            return None

    def at(share: float) -> tuple[int, int]:
        return min(max(round(start[0] + share * dx), 0), width), min(max(round(start[1] + share * dy), 0), height)

    return None if first >= last or at(first) == at(last) else (*at(first), *at(last))
