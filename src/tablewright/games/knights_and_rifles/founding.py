"""Setting the table: its options, a new campaign and its seats."""

from typing import Any

from tablewright.engine.game import Start
from tablewright.engine.log import Kind, tell
from tablewright.engine.questions import Form, OneOf
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import options
from tablewright.games.knights_and_rifles.characters import builder
from tablewright.games.knights_and_rifles.scenes import ready_scenes, scene_options, set_scene
from tablewright.games.knights_and_rifles.state import GM, Campaign, Options

MOST_PLAYERS = 8


def options_form() -> Form[tuple[Options, str | None]]:
    scene = OneOf("Begin with a ready-made scene and its characters?", scene_options(), True, hint="It sets the era.")

    def make(scenario: str | None, **answers: Any) -> tuple[Options, str | None]:
        return options.changed(Options(), **answers), scenario

    return Form("Table options", {"scenario": scene, **options.fields(Options())}, make)


def begin(start: Start[Campaign]) -> Campaign:
    chosen, scene = start.options
    state = Campaign([GM], chosen)
    for _ in range(start.seats - 1):
        add_seat(state)
    if scene or start.demo:
        set_scene(state, scene or next(iter(ready_scenes())), with_party=True)
    else:
        tell(Kind.HEADING, "Session 1")
    return state


def add_seat(state: Campaign) -> None:
    if (number := len(state.seats)) > MOST_PLAYERS:
        raise Illegal(f"A table seats {MOST_PLAYERS} players at most.")
    state.seats.append(seat := f"p{number}")
    state.cast[seat] = builder.newcomer(seat, number)
