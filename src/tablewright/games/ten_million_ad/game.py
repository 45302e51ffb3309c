"""10 Million A.D., as the engine sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from tablewright.engine import menus
from tablewright.engine.game import Game, Rule, Start
from tablewright.engine.log import Seat
from tablewright.engine.odds import OddsRoll
from tablewright.engine.offers import Move, Offer, Role
from tablewright.engine.questions import Form
from tablewright.games.ten_million_ad import bot, campaign, evening, floor, founding, overrides, rolls
from tablewright.games.ten_million_ad.state import MC, Options, Screen, War
from tablewright.games.ten_million_ad.vocabulary import Stage
from tablewright.games.ten_million_ad.words import explanations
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

    def begin(self, start: Start[War]) -> War:
        return founding.begin(start)

    def seats(self, state: War) -> Sequence[Seat]:
        return state.seats

    def seat_name(self, state: War, seat: Seat) -> str:
        return "Humanity" if seat == MC and campaign.victor(state) < 0 else state.name(seat)

    def add_seat(self, state: War) -> None:
        founding.add_seat(state)

    def gm(self, state: War) -> Seat:
        return MC

    def actions(self, state: War, seat: Seat) -> Sequence[Offer]:
        return menus.listed(floor.menu_of(state, seat), state, state.characters.get(seat))

    def any_action(self, state: War, seat: Seat, rng: Random) -> Offer | None:
        return menus.drawn(floor.menu_of(state, seat), rng, state, state.characters.get(seat))

    def waiting(self, state: War) -> Sequence[Seat]:
        return floor.waiting(state)

    def owing(self, state: War) -> Sequence[Seat]:
        return ()

    def edits(self, state: War, seat: Seat) -> Sequence[Offer]:
        offers = overrides.edits(state, seat) + notebook.edits(state.notebook, seat)
        if state.stage is not Stage.WORLD:
            offers += evening.world_offers(state, seat, Role.EDIT)
        return floor.mc_edits(state) + offers if seat == MC else offers

    def seen_by(self, state: War, seat: Seat | None) -> War:
        screen = state.screen if seat == MC else Screen()
        return replace(state, screen=screen, notebook=notebook.seen_by(state.notebook, seat))

    def redraw(self, state: War, seat: Seat | None, rng: Random) -> None:
        notebook.redraw(state.notebook, seat)
        if seat != MC:
            state.screen = Screen()

    def advise(self, state: War, seat: Seat, offers: Sequence[Offer], rng: Random) -> Move:
        return bot.advise(state, seat, offers, rng)

    def options(self) -> Form[Any]:
        return founding.options_form(Options())

    def rules(self) -> Mapping[str, Rule]:
        return explanations()

    def odds(self) -> Mapping[str, OddsRoll]:
        return rolls.ODDS

    def chapter(self, state: War) -> int:
        return state.scene

    def winners(self, state: War) -> Sequence[Seat] | None:
        victor = campaign.victor(state)
        return None if not victor else state.players if victor > 0 else [MC]
