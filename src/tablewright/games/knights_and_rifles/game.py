"""Knights + Rifles, as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import cache

from tablewright.content import read_rules
from tablewright.engine.game import Game, Rule
from tablewright.engine.log import Seat
from tablewright.engine.odds import OddsRoll
from tablewright.engine.reference import Index
from tablewright.games.knights_and_rifles import (
    bot,
    edits,
    floor,
    founding,
    hidden,
    odds,
    screen,
    topics,
)
from tablewright.games.knights_and_rifles.characters.qualities import book_qualities
from tablewright.games.knights_and_rifles.lookup import with_packs
from tablewright.games.knights_and_rifles.state import GM, Campaign
from tablewright.games.knights_and_rifles.tasks.records import book_tasks

assert topics.LOADED


@cache
def explanations() -> Mapping[str, Rule]:
    rules = read_rules(__name__) | {f"task:{key}": Rule(task.name, task.text) for key, task in book_tasks().items()}
    return rules | {
        f"quality:{key}": Rule(each.name, f"{each.text} {each.narrative}".strip())
        for key, each in book_qualities().items()
    }


class KnightsAndRifles(Game[Campaign]):
    id = "knights-and-rifles"
    title = "Knights + Rifles"
    blurb = "Any era, from flint to starships. Talk, sneak and fight, and never add up a modifier."
    state_type = Campaign
    seat_range = (2, founding.MOST_PLAYERS + 1)
    usual_seats = 4
    chapter_name = "scene"
    pages = "tablewright.games.knights_and_rifles.pages:CampaignPages"
    study = "tablewright.games.knights_and_rifles.study:CampaignStudy"

    begin = staticmethod(founding.begin)
    add_seat = staticmethod(founding.add_seat)
    options = staticmethod(founding.options_form)
    actions = staticmethod(floor.actions)
    any_action = staticmethod(floor.any_action)
    owed = staticmethod(floor.owed)
    owing = staticmethod(floor.owing)
    waiting = staticmethod(floor.waiting)
    edits_in_view = staticmethod(edits.in_view)
    edits = staticmethod(edits.offers)
    sees_as_spectator = staticmethod(hidden.sees_as_spectator)
    seen_by = staticmethod(hidden.seen_by)
    redraw = staticmethod(hidden.redraw)
    seat_name = staticmethod(screen.seat_name)
    advise = staticmethod(bot.advise)
    rules = staticmethod(explanations)

    def seats(self, state: Campaign) -> Sequence[Seat]:
        return state.seats

    def gm(self, state: Campaign) -> Seat:
        return GM

    def abandon(self, state: Campaign) -> None:
        state.ticking = state.screen.piloting = False

    def reference(self, packs: Sequence[tuple[str, bytes]] = ()) -> Index:
        return with_packs(packs)

    def odds(self) -> Mapping[str, OddsRoll]:
        return odds.ODDS

    def chapter(self, state: Campaign) -> int:
        return state.scene
