"""10 Million A.D., as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from tablewright.content import read_rules
from tablewright.engine.game import Game
from tablewright.engine.log import Seat
from tablewright.engine.odds import OddsRoll
from tablewright.engine.offers import Offer, Role
from tablewright.games.ten_million_ad import (
    bot,
    campaign,
    evening,
    floor,
    founding,
)
from tablewright.games.ten_million_ad.edits import screen_edits, sheet_edits
from tablewright.games.ten_million_ad.odds import ODDS
from tablewright.games.ten_million_ad.options import options_form
from tablewright.games.ten_million_ad.state import MC, Screen, War
from tablewright.games.ten_million_ad.vocabulary import Stage
from tablewright.props import notebook


class TenMillionAD(Game[War]):
    """Every action is one step, and what it leaves to do is kept as debts. Only typed-in dice suspend one."""

    id = "ten-million-ad"
    title = "10 Million A.D."
    blurb = "Humanity is back, and wants its planet. You are the squad that Earth's new peoples send to stop it."
    state_type = War
    seat_range = (4, founding.MOST_PLAYERS + 1)
    usual_seats = 4
    chapter_name = "scene"
    pages = "tablewright.games.ten_million_ad.pages:WarPages"
    study = "tablewright.games.ten_million_ad.study:WarStudy"

    begin = staticmethod(founding.begin)
    options = staticmethod(options_form)
    add_seat = staticmethod(founding.add_seat)
    actions = staticmethod(floor.actions)
    any_action = staticmethod(floor.any_action)
    waiting = staticmethod(floor.waiting)
    advise = staticmethod(bot.advise)
    rules = staticmethod(partial(read_rules, __name__))

    def seats(self, state: War) -> Sequence[Seat]:
        return state.seats

    def seat_name(self, state: War, seat: Seat) -> str:
        return "Humanity" if seat == MC and campaign.victor(state) < 0 else state.name(seat)

    def gm(self, state: War) -> Seat:
        return MC

    def owing(self, state: War) -> Sequence[Seat]:
        return ()

    def edits(self, state: War, seat: Seat) -> Sequence[Offer]:
        offers = sheet_edits(state, seat) + notebook.edits(state.notebook, seat)
        if state.stage is not Stage.WORLD:
            offers += evening.world_offers(state, seat, Role.EDIT)
        return floor.mc_edits(state) + offers if seat == MC else offers

    def edits_in_view(self, state: War, seat: Seat) -> Sequence[Offer]:
        offers = notebook.edits_in_view(state.notebook, seat)
        return floor.mc_edits(state) + screen_edits(state) + offers if seat == MC else offers

    def sees_as_spectator(self, state: War, seat: Seat) -> bool:
        return seat != MC and not notebook.has_secrets(state.notebook, seat)

    def seen_by(self, state: War, seat: Seat | None) -> War:
        screen = state.screen if seat == MC else Screen()
        return replace(state, screen=screen, notebook=notebook.seen_by(state.notebook, seat))

    def redraw(self, state: War, seat: Seat | None, rng: Random) -> None:
        notebook.redraw(state.notebook, seat)
        if seat != MC:
            state.screen = Screen()

    def odds(self) -> Mapping[str, OddsRoll]:
        return ODDS

    def chapter(self, state: War) -> int:
        return state.scene

    def winners(self, state: War) -> Sequence[Seat] | None:
        victor = campaign.victor(state)
        return None if not victor else state.players if victor > 0 else [MC]
