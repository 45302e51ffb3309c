"""The smallest game that has a winner."""

from functools import partial

from tablewright.engine.game import Game
from tablewright.engine.log import Record
from tablewright.engine.offers import Offer


class Bids(Record):
    made: list[int]


class Auction(Game[Bids]):
    """Each of two seats bids once, and the higher bid wins."""

    id = title = "auction"
    state_type, seat_range, usual_seats, secrets = Bids, (2, 2), 2, False

    def begin(self, start):
        return Bids([])

    def seats(self, state):
        return ("first", "second")

    def actions(self, state, seat):
        up = seat == self.seats(state)[len(state.made)]
        return [Offer(str(bid), "Bid", partial(state.made.append, bid)) for bid in (1, 2) if up]

    def winners(self, state):
        if len(state.made) < 2:
            return None
        return [seat for seat, bid in zip(self.seats(state), state.made, strict=True) if bid > min(state.made)]
