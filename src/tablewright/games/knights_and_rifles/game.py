"""Knights + Rifles, as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import Any

from msgspec.structs import replace

from tablewright.content import read_data
from tablewright.engine.game import Game, Rule, Start
from tablewright.engine.log import Seat
from tablewright.engine.odds import OddsRoll
from tablewright.engine.offers import Move, Offer
from tablewright.engine.questions import Form
from tablewright.engine.reference import Index
from tablewright.games.knights_and_rifles import bot, floor, hooks, maps, odds, scenes, screen, topics, whereabouts
from tablewright.games.knights_and_rifles.adventuring import known_world
from tablewright.games.knights_and_rifles.characters import builder, gear
from tablewright.games.knights_and_rifles.characters.qualities import book_qualities
from tablewright.games.knights_and_rifles.lookup import with_packs
from tablewright.games.knights_and_rifles.state import GM, Campaign, Go, Screen, Stage
from tablewright.games.knights_and_rifles.tasks import adjusting
from tablewright.games.knights_and_rifles.tasks.records import book_tasks
from tablewright.games.knights_and_rifles.tasks.undertaking import able
from tablewright.props import notebook

assert topics.LOADED


@cache
def explanations() -> Mapping[str, Rule]:
    rules = read_data(__name__, "rules.toml", dict[str, Rule])
    rules |= {f"task:{key}": Rule(task.name, task.text) for key, task in book_tasks().items()}
    return rules | {
        f"quality:{key}": Rule(each.name, f"{each.text} {each.narrative}".strip())
        for key, each in book_qualities().items()
    }


def _known(state: Campaign) -> dict[str, Any]:
    """The parts of the state that differ for the players, as they know them."""
    cast = {key: who for key, who in state.cast.items() if who.seat or not whereabouts.unseen(state, who)}
    battle = state.battle
    if battle is not None:
        head = battle.queue[:1]
        hidden = bool(head) and head[0] not in cast
        queue = ([""] if hidden else head) + [key for key in battle.queue[1:] if key in cast]
        battle = replace(battle, queue=queue, go=Go() if hidden else battle.go)
    return {
        "cast": cast,
        "battle": battle,
        "plans": {seat: plan for seat, plan in state.plans.items() if seat != GM},
        "map": None if state.map is None else maps.known(state.map, state.fog),
        "world": known_world(state, cast),
        "screen": Screen(),
        "tally": {},
    }


class KnightsAndRifles(Game[Campaign]):
    id = "knights-and-rifles"
    title = "Knights + Rifles"
    blurb = "Any era, from flint to starships. Talk, sneak and fight, and never add up a modifier."
    state_type = Campaign
    seat_range = (2, scenes.MOST_PLAYERS + 1)
    usual_seats = 4
    chapter_name = "scene"
    pages = "tablewright.games.knights_and_rifles.pages:CampaignPages"
    study = "tablewright.games.knights_and_rifles.study:CampaignStudy"

    def begin(self, start: Start[Campaign]) -> Campaign:
        return scenes.begin(start)

    def seats(self, state: Campaign) -> Sequence[Seat]:
        return state.seats

    def seat_name(self, state: Campaign, seat: Seat) -> str:
        return screen.seat_name(state, seat)

    def add_seat(self, state: Campaign) -> None:
        scenes.add_seat(state)

    def gm(self, state: Campaign) -> Seat:
        return GM

    actions = staticmethod(floor.actions)
    any_action = staticmethod(floor.any_action)
    owed = staticmethod(floor.owed)
    owing = staticmethod(floor.owing)
    waiting = staticmethod(floor.waiting)

    def edits(self, state: Campaign, seat: Seat) -> Sequence[Offer]:
        offers = screen.edits(state) if seat == GM else []
        if (who := state.played_by(seat)) is not None:
            if (
                seat != GM
                and state.plans
                and state.battle is None
                and who.stage is not Stage.BUILDING
                and able(state, who)
            ):
                offers += adjusting.joining(state, who)
            offers += builder.edits(state, seat, who) + gear.edits(state, seat, who)
        for more in hooks.EDITS:
            offers += more(state, seat)
        return offers + floor.preferences(state, seat) + notebook.edits(state.notebook, seat)

    def seen_by(self, state: Campaign, seat: Seat | None) -> Campaign:
        book = notebook.seen_by(state.notebook, seat)
        if seat == GM:
            return replace(state, notebook=book)
        known = _known(state)
        known["cast"] = {key: replace(who, notes="") if who.notes else who for key, who in known["cast"].items()}
        return replace(state, notebook=book, **known)

    def redraw(self, state: Campaign, seat: Seat | None, rng: Random) -> None:
        notebook.redraw(state.notebook, seat)
        if seat != GM:
            for name, value in _known(state).items():
                setattr(state, name, value)
            for who in state.cast.values():
                who.notes = ""

    def abandon(self, state: Campaign) -> None:
        state.ticking = state.screen.piloting = False

    def advise(self, state: Campaign, seat: Seat, offers: Sequence[Offer], rng: Random) -> Move:
        return bot.advise(state, seat, offers, rng)

    def options(self) -> Form[Any]:
        return scenes.options_form()

    def rules(self) -> Mapping[str, Rule]:
        return explanations()

    def reference(self, packs: Sequence[tuple[str, bytes]] = ()) -> Index:
        return with_packs(packs)

    def odds(self) -> Mapping[str, OddsRoll]:
        return odds.ROLLS

    def chapter(self, state: Campaign) -> int:
        return state.scene
