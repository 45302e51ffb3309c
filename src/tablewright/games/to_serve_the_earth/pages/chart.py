"""The hex map, drawn in strips of two columns so that a change to one hex sends only its strip."""

import textwrap
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from tablewright.engine.log import Seat, counted
from tablewright.games.to_serve_the_earth import council
from tablewright.games.to_serve_the_earth.atlas import COLUMNS, ROWS, Place, atlas_of
from tablewright.games.to_serve_the_earth.hexes import Hex, Terrain
from tablewright.games.to_serve_the_earth.land import BLANK
from tablewright.games.to_serve_the_earth.sheets import Unit
from tablewright.games.to_serve_the_earth.state import Phase, World

ACROSS, DOWN, STRIP = 75, 86, 2
# Clockwise from the right, so that edge n runs from corner n to corner n + 1, as in `Atlas.sides`.
_CORNERS = ((47, 0), (23.5, 40.5), (-23.5, 40.5), (-47, 0), (-23.5, -40.5), (23.5, -40.5))
INKS = ("#1f6f94", "#b8431c", "#7443a8", "#3f7a1c", "#b02a68", "#8f6a00", "#0f7668", "#3f4ba8")
_EMBLEMS = "●■◆★▼✚✖◐"
GROUNDS = {
    None: "#d9d6c8",
    Terrain.WASTE: "#cdbfa6",
    Terrain.RUINS: "#bfc0bb",
    Terrain.DESERT: "#ecd398",
    Terrain.PLAINS: "#d3dba0",
    Terrain.FOREST: "#9fc48c",
    Terrain.SWAMP: "#a6bda4",
    Terrain.MOUNTAINS: "#c4b0a6",
    Terrain.WATER: "#9cc9d6",
}


class Cell(NamedTuple):
    """All that the picture of a hex depends on. `borders` are the edges where its owner's land ends."""

    at: str
    land: Hex
    units: list[tuple[str, Seat, str, str]]
    borders: list[int]
    near: int
    mission: bool


def ink(seat: Seat) -> str:
    return INKS[(int(seat[1:]) - 1) % len(INKS)]


def emblem(seat: Seat) -> str:
    """It tells whose land a hex is, without its colour."""
    return _EMBLEMS[(int(seat[1:]) - 1) % len(_EMBLEMS)]


@lru_cache(maxsize=32)
def strips(pages: tuple[Place, ...]) -> dict[Place, list[tuple[str, ...]]]:
    names, size = list(atlas_of(pages).places), STRIP * ROWS
    cut = [tuple(names[start : start + size]) for start in range(0, len(names), size)]
    each = COLUMNS // STRIP
    return {page: cut[index * each : (index + 1) * each] for index, page in enumerate(pages)}


def grid(pages: tuple[Place, ...]) -> Iterator[list[Place]]:
    columns, rows = zip(*pages, strict=True)
    for down in range(min(rows), max(rows) + 1):
        yield [(across, down) for across in range(min(columns), max(columns) + 1)]


def cells(world: World) -> dict[str, Cell]:
    """Only the hexes that are not blank."""
    standing: dict[str, list[Unit]] = {}
    for unit in world.units.values():
        standing.setdefault(unit.at, []).append(unit)
    near = council.candidates(world) if world.phase is Phase.COUNCIL else {}
    mission, sides, hexes = world.mission.at if world.mission else "", world.atlas.sides, world.hexes
    found = {}
    for at in {*hexes, *standing, *near, mission} - {""}:
        land = hexes.get(at, BLANK)
        borders = [
            n for n, side in enumerate(sides[at]) if land.claims and hexes.get(side, BLANK).claims != land.claims
        ]
        tokens = [(unit.id, unit.seat, unit.trade.value, unit.name) for unit in standing.get(at, ())]
        found[at] = Cell(at, land, tokens, borders, near.get(at, 0), at == mission)
    return found


def lettering(name: str) -> tuple[list[str], int, str]:
    """A name's lines and their size within a hex, and its telling word, for a map too small for those."""
    words = name.split() or [name]
    lines = [name] if len(name) <= 10 else textwrap.wrap(name, 13, max_lines=2, placeholder="…")
    if len(lines) == 1 and len(name) > 10 and words[1:]:
        lines = [words[0], " ".join(words[1:])]
    size = 14 if len(name) <= 8 else 12 if len(name) <= 10 else 11
    word = next((word for word in words if len(word) > 3), name)
    return lines, size, name if len(name) <= 8 else word if len(word) <= 8 else f"{word[:7]}…"


def _described(cell: Cell, names: dict[Seat, str]) -> str:
    land = cell.land
    facts = [f"{land.name} {cell.at}".strip(), f"{land.stage.name.title()} {land.terrain or ''}".strip()]
    facts += [f"held by {' and '.join(names[seat] for seat in land.claims)}"] * bool(land.claims)
    facts += [facility.name for facility in land.facilities] + [name for *_, name in cell.units] + land.details
    facts += [f"{problem.text} (Threat {problem.threat})" for problem in land.problems]
    return "; ".join(facts + [f"{counted(cell.near, 'map problem')} near"] * bool(cell.near))


def values(world: World, strip: tuple[str, ...], drawn: dict[str, Cell], names: dict[Seat, str]) -> dict[str, Any]:
    hexes = []
    for index, at in enumerate(strip):
        cell, (column, row) = drawn.get(at) or Cell(at, BLANK, [], [], 0, False), divmod(index, ROWS)
        edges = "".join("M{} {}L{} {}".format(*_CORNERS[n], *_CORNERS[(n + 1) % 6]) for n in cell.borders)
        hexes.append(
            {
                **cell._asdict(),
                "x": 50 + column * ACROSS,
                "y": (2 * row + 1 + column) * DOWN // 2,
                "place": "{} {}".format(*world.atlas.places[at]),
                "edges": edges,
                "ground": GROUNDS[cell.land.terrain],
                "capital": at == world.capital,
                "text": _described(cell, names),
            }
        )
    return {"hexes": hexes, "ink": ink, "emblem": emblem, "lettering": lettering}
