"""CHANGE's sheets, for print and for the chronicle."""

from tablewright.games.change.state import ROWS, Column, Group, World
from tablewright.web.kit import Section, Sheet

_HEADER = ["Row", *(column.title() for column in Column)]


def traits(group: Group | None) -> list[list[str]]:
    cells = [[t.label if t else "" for t in group.column(column)] if group else [""] * ROWS for column in Column]
    return [_HEADER, *([str(row + 1), *(column[row] for column in cells)] for row in range(ROWS))]


def group_sheet(group: Group | None = None) -> Sheet:
    made = [(one.name, str(one.power)) for one in group.institutions] if group else []
    sections = [
        Section("", entries=[("Who they are", group.about if group else "\n")]),
        Section("Traits", table=traits(group)),
        Section("Institutions", table=[("Name", "Power"), *made, *[("", "")] * max(1, 4 - len(made))]),
        Section("", entries=[("Notes", "\n" * 4)]),
    ]
    return Sheet("A people", group.name if group else "", sections)


def world_sheet(world: World | None = None, map: str = "") -> Sheet:
    arenas = "\n".join(arena.sentence for arena in world.arenas) if world else ""
    words = [("Tone", world and world.tone), ("Region", world and world.region), ("Arenas", arenas)]
    return Sheet(
        "The world", world.name if world else "", [Section("", entries=[(n, w or "\n\n") for n, w in words])], map
    )
