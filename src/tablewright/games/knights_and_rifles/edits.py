"""What each seat may change at any time."""

from collections.abc import Sequence

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.games.knights_and_rifles import floor, hooks, screen
from tablewright.games.knights_and_rifles.characters import builder, gear
from tablewright.games.knights_and_rifles.state import GM, Campaign, Stage
from tablewright.games.knights_and_rifles.tasks import adjusting
from tablewright.games.knights_and_rifles.tasks.undertaking import able
from tablewright.games.knights_and_rifles.vehicles import placing
from tablewright.props import notebook


def _of_screen_and_sheet(state: Campaign, seat: Seat) -> list[Offer]:
    found = screen.edits(state) if seat == GM else []
    if (who := state.played_by(seat)) is not None:
        if seat != GM and state.plans and state.battle is None and who.stage is not Stage.BUILDING and able(state, who):
            found += adjusting.joining(state, who)
        found += builder.edits(state, seat, who) + gear.edits(state, seat, who)
    return found


def in_view(state: Campaign, seat: Seat) -> Sequence[Offer]:
    helm = placing.edits(state, state.played_by(seat)) if seat == GM else []
    return _of_screen_and_sheet(state, seat) + helm + notebook.edits_in_view(state.notebook, seat)


def offers(state: Campaign, seat: Seat) -> Sequence[Offer]:
    found = _of_screen_and_sheet(state, seat)
    for more in hooks.EDITS:
        found += more(state, seat)
    return found + floor.preferences(state, seat) + notebook.edits(state.notebook, seat)
