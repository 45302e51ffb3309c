"""A game of nothing but a notebook and taking turns."""

from msgspec import field

from tablewright.engine.game import Game
from tablewright.engine.log import Record
from tablewright.engine.offers import Offer
from tablewright.props import notebook
from tablewright.props.notebook import Notebook


class Room(Record):
    turn: int = 0
    notebook: Notebook = field(default_factory=Notebook)


class Salon(Game[Room]):
    id, title, state_type, seat_range, usual_seats = "salon", "Salon", Room, (2, 2), 2

    def begin(self, start):
        return Room()

    def seats(self, state):
        return ("gm", "guest")

    def actions(self, state, seat):
        return [Offer("speak", "Speak", lambda: setattr(state, "turn", state.turn + 1))] * (seat == "gm")

    def edits(self, state, seat):
        return notebook.edits(state.notebook, seat)

    def seen_by(self, state, seat):
        return Room(state.turn, notebook.seen_by(state.notebook, seat))

    def redraw(self, state, seat, rng):
        notebook.redraw(state.notebook, seat)
