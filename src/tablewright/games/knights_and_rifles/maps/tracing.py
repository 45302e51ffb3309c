"""A whole map as the answer to a question: how an imported one comes to the table."""

import re
from random import Random
from typing import ClassVar

import msgspec
from msgspec.structs import replace

from tablewright.engine.questions import Json, Question, Schema, Text
from tablewright.games.knights_and_rifles.maps.layout import (
    MOST_DOORS,
    MOST_LABELS,
    MOST_WALLS,
    Ground,
    Label,
    Map,
    blank,
    tidied,
)
from tablewright.games.knights_and_rifles.maps.squares import UNIT


class Tracing(Question[Map]):
    control: ClassVar[str] = "map"

    def parse(self, answer: Json) -> Map:
        try:
            board = msgspec.convert(answer, Map)
        except msgspec.ValidationError as error:
            raise self.refuse(str(error).rstrip(".")) from None
        if len(board.walls) > MOST_WALLS or len(board.doors) > MOST_DOORS or len(board.labels) > MOST_LABELS:
            raise self.refuse(f"the limits are {MOST_WALLS:,} walls, {MOST_DOORS} doors and {MOST_LABELS} labels")
        if not set(board.ground) <= set(Ground) - {Ground.UNSEEN}:
            raise self.refuse("it has ground of an unknown kind")
        if not re.fullmatch("([0-9a-f]{32})?", board.picture):
            raise self.refuse("its picture is not an uploaded one")
        lines = [wall.line for wall in board.walls] + [door.line for door in board.doors]
        limits = board.width * UNIT, board.height * UNIT
        if not all(0 <= n <= limits[index % 2] for line in lines for index, n in enumerate(line)):
            raise self.refuse("a wall or a door is off the map")
        if any(line[:2] == line[2:] for line in lines):
            raise self.refuse("a wall or a door has no length")
        if not all(board.holds(label.cell) for label in board.labels):
            raise self.refuse("a label is off the map")
        words = Text("A name on the map", optional=True).parse
        doors = {door.id: replace(door, title=words(door.title)) for door in board.doors}
        return replace(
            board,
            name=words(board.name) or "The map",
            walls=tidied(board.walls),
            doors=tuple(doors.values()),
            labels=tuple(Label(label.cell, words(label.text)) for label in board.labels),
        )

    def sample(self, rng: Random) -> Json:
        return msgspec.to_builtins(blank("The map", rng.randint(4, 12), rng.randint(4, 12)))

    def shape(self) -> Schema:
        return {"type": "object", "required": ["name", "width", "height", "ground"]}
