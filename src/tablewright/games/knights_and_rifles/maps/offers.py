"""The GM's edits of the map."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from msgspec.structs import replace

from tablewright.engine.log import Kind, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.places import Path, Point, Position
from tablewright.engine.questions import Flag, Form, Number, OneOf, Option, Picture, Question, Text
from tablewright.games.knights_and_rifles.maps import drawing
from tablewright.games.knights_and_rifles.maps.fog import Fog, revealed
from tablewright.games.knights_and_rifles.maps.layout import MOST_SQUARES, Barrier, Door, DoorState, Ground, Map, blank
from tablewright.games.knights_and_rifles.maps.readymade import READY, ready
from tablewright.games.knights_and_rifles.maps.squares import Scale, square_name
from tablewright.games.knights_and_rifles.maps.tracing import Tracing

# Stores the map and the fog. The flag says that this is another map, so that figures must be placed afresh.
Apply: TypeAlias = Callable[[Map | None, Fog, bool], None]
Fields: TypeAlias = dict[str, Question[Any]]
GROUNDS = [Option(ground.word, ground.word.title(), ground) for ground in Ground if ground is not Ground.UNSEEN]
DOORS = {"shut": "Door", "locked": "Locked door", "secret": "Secret door"}


def _edit(name: str, label: str, run: Callable[..., None], fields: Callable[[], Fields], hint: str = "") -> Offer:
    return Offer(f"map.{name}", label, lambda answer: run(**answer), lambda: Form("", fields(), dict), Role.EDIT, hint)


def _scale(initial: Scale = Scale.INDOOR) -> OneOf[Scale]:
    options = [Option(scale.value, f"{scale.square} ({scale})", scale) for scale in Scale]
    return OneOf("A square is", options, initial=initial.value)


def edits(board: Map | None, fog: Fog, apply: Apply) -> list[Offer]:
    return [*_choosing(board, apply), *([] if board is None else _drawing(board, fog, apply))]


def _choosing(board: Map | None, apply: Apply) -> list[Offer]:
    def lay(new: Map, fogged: bool = True) -> None:
        tell(Kind.EVENT, f"A new map is on the table: {new.name}.")
        apply(new, Fog(off=not fogged), True)

    def ask_new() -> Fields:
        return {
            "name": Text("Name", initial="The battlefield", hint="Players see this."),
            "width": Number("Squares across", 1, MOST_SQUARES, 24),
            "height": Number("Squares down", 1, MOST_SQUARES, 16),
            "scale": _scale(),
            "ground": OneOf("Ground", GROUNDS[:5], initial="floor"),
            "picture": Picture("A picture, if you have one", hint="It is stretched to fit the squares."),
            "fogged": Flag("Hide what the players have not seen", initial=True),
        }

    def new(name: str, width: int, height: int, scale: Scale, ground: Ground, picture: str, fogged: bool) -> None:
        lay(replace(blank(name, width, height, scale, ground), picture=picture), fogged)

    def ask_ready() -> Fields:
        return {"which": OneOf("Which?", [Option(name, ready(name).map.name, name) for name in READY])}

    def put_away() -> None:
        tell(Kind.EVENT, "The map is put away.")
        apply(None, Fog(), True)

    offers = [
        _edit("new", "Start a new map", new, ask_new),
        _edit("ready", "Use a ready-made map", lambda which: lay(ready(which).map), ask_ready),
        _edit("import", "Import a map", lambda map: lay(map), lambda: {"map": Tracing("The map")}),
    ]
    return offers if board is None else [*offers, Offer("map.remove", "Put the map away", put_away, role=Role.EDIT)]


def _drawing(board: Map, fog: Fog, apply: Apply) -> list[Offer]:
    def change(new: Map) -> None:
        apply(new, fog, False)

    def corners(most: int = 2) -> Path:
        top_left = [("The top left edge", [(0, 0), (1, 0)])]
        return Path("From corner to corner", ((0, board.width), (0, board.height)), lambda: top_left, most)

    def squares() -> Path:
        whole = [("The whole map", [(0, 0), (board.width - 1, board.height - 1)])]
        return Path("From square to square", board.bounds, lambda: whole, 2)

    def wall(kind: Barrier, line: list[Position]) -> None:
        change(drawing.with_walls(board, drawing.lines_through(line), kind))

    def ask_wall() -> Fields:
        kinds = [Option(kind.value, kind.capitalize(), kind) for kind in Barrier]
        return {"kind": OneOf("What?", kinds, initial="wall"), "line": corners(100)}

    def door(kind: str, line: list[Position]) -> None:
        state = DoorState.LOCKED if kind == "locked" else DoorState.SHUT
        change(drawing.with_new_door(board, Door(drawing.lines_through(line)[0], state, kind == "secret")))

    def ask_door() -> Fields:
        kinds = [Option(kind, label, kind) for kind, label in DOORS.items()]
        return {"kind": OneOf("What?", kinds, initial="shut"), "line": corners()}

    def set_door(door: Door, state: DoorState, secret: bool, security: int, title: str) -> None:
        new = Door(door.line, state, secret and state is not DoorState.OPEN, security, title)
        change(replace(board, doors=tuple(new if other == door else other for other in board.doors)))

    def ask_set_door() -> Fields:
        return {
            "door": OneOf("Which door?", [Option(door.id, door.name, door) for door in board.doors]),
            "state": OneOf("It is", [Option(state.value, state.title(), state) for state in DoorState]),
            "secret": Flag("Secret: players see a wall"),
            "security": Number("Security", 0, 40, 9, hint="What breaking in must beat."),
            "title": Text("Name", optional=True, example="the cellar door"),
        }

    def erase(line: list[Position]) -> None:
        change(drawing.erased(board, line[0], line[-1]))

    def paint(kind: Ground, line: list[Position]) -> None:
        change(drawing.painted(board, drawing.block(line[0], line[-1]), kind))

    def reveal(kind: bool, line: list[Position]) -> None:
        apply(board, revealed(board, fog, drawing.block(line[0], line[-1]), kind), False)

    def ask_reveal() -> Fields:
        kinds = [Option("show", "Reveal", True), Option("hide", "Hide again", False)]
        return {"kind": OneOf("What?", kinds, initial="show"), "line": squares()}

    def label(text: str, at: Position) -> None:
        change(drawing.with_label(board, (at[0], at[1]), text))

    def ask_label() -> Fields:
        middle = board.width // 2, board.height // 2
        return {
            "text": Text("Label", 30, optional=True, hint="Players read it once they have seen its square."),
            "at": Point("Where?", board.bounds, lambda: [(square_name(middle), middle)]),
        }

    def settle(name: str, scale: Scale, picture: str, fogged: bool) -> None:
        new = replace(board, name=name, scale=scale, picture=picture or board.picture)
        apply(new, replace(fog, off=not fogged), False)

    def ask_settings() -> Fields:
        return {
            "name": Text("Name", initial=board.name),
            "scale": _scale(board.scale),
            "picture": Picture("Another picture", hint="It is stretched to fit the squares."),
            "fogged": Flag("Hide what the players have not seen", initial=not fog.off),
        }

    offers = [
        _edit("wall", "Draw a wall", wall, ask_wall),
        _edit("door", "Draw a door", door, ask_door),
        _edit("erase", "Rub out walls and doors", erase, lambda: {"line": corners()}),
        _edit("paint", "Paint the ground", paint, lambda: {"kind": OneOf("What?", GROUNDS), "line": squares()}),
        _edit("reveal", "Reveal or hide squares", reveal, ask_reveal),
        _edit("label", "Label a place", label, ask_label),
        _edit("settings", "Map settings", settle, ask_settings),
    ]
    return [*offers, _edit("set_door", "Change a door", set_door, ask_set_door)] if board.doors else offers
