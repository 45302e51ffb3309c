"""What the GM can begin, apart from playing a character: rulings, battles, scenes and the passing of time."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from random import Random
from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.menus import Later, Menu, listed
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Flag, Form, Json, Number, OneOf, Option, SomeOf, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import hooks, scenes, whereabouts
from tablewright.games.knights_and_rifles.battle import turns
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.characters import builder, improvement
from tablewright.games.knights_and_rifles.characters.qualities import Quality, book_qualities
from tablewright.games.knights_and_rifles.damage import clock, timers
from tablewright.games.knights_and_rifles.damage.restrictions import gain
from tablewright.games.knights_and_rifles.state import (
    BUILDING,
    GM,
    Campaign,
    Character,
)
from tablewright.games.knights_and_rifles.tasks import heists, picking, planning
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import apply
from tablewright.games.knights_and_rifles.tasks.records import UNITS, Effect, in_units

LONGEST_WAIT = 10 * UNITS["year"]
_BLOWS = {
    "harm": "Harm",
    "trauma": "Trauma",
    "fatigue": "Fatigue",
    "slam": "A slam of that Impact",
    "burn": "That many dice of fire",
    "heal": "Stamina regained",
    "pay": "A payment of that Expense",
    "suffocate": "No air: a roll every so many turns",
}


def _restrictions(state: Campaign) -> list[Option[Quality]]:
    return _unexplained(state.all_qualities()) if state.qualities else _book_restrictions()


@cache
def _book_restrictions() -> list[Option[Quality]]:
    return _unexplained(book_qualities())


def _unexplained(qualities: Mapping[str, Quality]) -> list[Option[Quality]]:
    return [replace(each, hint="") for each in builder.quality_options(qualities, True)]


def _inflicting(state: Campaign) -> Offer:
    def ask() -> Form[dict[str, Any]]:
        def check(answer: dict[str, Any]) -> None:
            if answer["what"] is None and answer["restriction"] is None:
                raise Illegal("Choose what befalls them, or a restriction.")

        cast = [each for each in whereabouts.present(state, GM) if not each.dead]
        fields: planning.Fields = {
            "whom": SomeOf("Whom?", planning.figures(cast), 1, 12),
            "what": OneOf("What?", labelled(_BLOWS), True, "harm"),
            "amount": Number("How much", 0, 999, 0, usual={1: "1", 3: "3", 6: "6", 10: "10"}),
            "restriction": OneOf("And a restriction?", _restrictions(state), True),
            "lasting": Flag("It is permanent"),
        }

        def sample(rng: Random) -> Json:
            """Seldom one that goes on and on."""
            what = rng.choice(list(_BLOWS) if rng.random() < 0.1 else ("harm", "trauma", "fatigue", "slam", "heal"))
            answer = {"whom": [rng.choice(cast).id], "what": what, "amount": rng.randint(1, 15)}
            return answer | ({"restriction": fields["restriction"].sample(rng)} if rng.random() < 0.3 else {})

        return Form("", fields, dict, check, sample)

    async def run(answer: dict[str, Any]) -> None:
        quality: Quality | None = answer["restriction"]
        for who in answer["whom"]:
            if answer["what"] and answer["amount"]:
                await apply(Attempt(state, who), [Effect(answer["what"], amount=answer["amount"])])
            if quality is not None:
                await gain(state, who, quality.id, lasting=answer["lasting"])

    return action(state, GM, "inflict", "Hurt or heal", run, ask, verb="Apply", rule="damage", weight=0.03)


def _between_battles(state: Campaign) -> list[Offer]:
    def ask_time() -> Form[int]:
        def check(length: int) -> None:
            if length > LONGEST_WAIT:
                raise Illegal(f"At most {in_units(LONGEST_WAIT)} can pass at once.")

        units = labelled({unit: f"{unit.title()}s" for unit in UNITS if unit != "second"})
        fields: planning.Fields = {
            "amount": Number("How many", 1, 9999, 1, usual={1: "1", 5: "5", 10: "10", 30: "30"}),
            "unit": OneOf("Of", units, initial="hour"),
        }
        return Form(
            "",
            fields,
            lambda amount, unit: amount * UNITS[unit],
            check,
            lambda rng: {"amount": rng.randint(1, 30), "unit": rng.choice(("turn", "minute", "hour"))},
        )

    async def wait(length: int) -> None:
        tell(Kind.EVENT, f"Time passes: {in_units(length)}.", rule="clock")
        await clock.pass_time(state, length)
        tell(Kind.DETAIL, f"It is now {timers.time_of_day(state.clock)}.")

    def ask_scene() -> Form[dict[str, Any]]:
        fields: planning.Fields = {
            "key": OneOf("Which?", scenes.scene_options()),
            "with_party": Flag(
                "With its own era and characters", hint="They take the place of the players' present ones."
            ),
        }
        return Form("", fields, dict)

    refund = Flag("Give back the Determination spent in this session")
    return [
        action(
            state,
            GM,
            "ready_scene",
            "Ready scene",
            lambda answer: scenes.set_scene(state, **answer),
            ask_scene,
            verb="Set it",
            weight=0.05 if turns.contested(state) else 0.49,
        ),
        action(state, GM, "time", "Time", wait, ask_time, verb="Let it pass", rule="clock", weight=0.1),
        action(
            state,
            GM,
            "session",
            "Next session",
            lambda back: improvement.next_session(state, back),
            lambda: refund,
            verb="Begin it",
            rule="improvement",
            weight=0.01,
        ),
    ]


def _in_play(who: Character) -> bool:
    return who.stage is not BUILDING and not who.dead


def _rulings(state: Campaign, seat: Seat, who: object) -> list[Offer]:
    return [picking.call(state), _inflicting(state)] if any(map(_in_play, state.cast.values())) else []


def _running_battle(state: Campaign) -> list[Offer]:
    offers, acting = [], state.acting()
    if acting is None or acting.seat:
        label = "Next turn" if acting is None else f"Skip {acting.name}"
        offers.append(Offer("skip", label, lambda: turns.skip(state), weight=1 if acting is None else 0.01))
    return [*offers, action(state, GM, "end_battle", "End the battle", lambda: turns.end(state), weight=0.01)]


_RULINGS = Later(0.13, _rulings)


def menu(state: Campaign) -> Menu:
    found: Menu = [_RULINGS]
    if state.battle is None:
        if turns.contested(state):
            found.append(
                action(state, GM, "battle", "Begin a battle", lambda: turns.begin(state), rule="turns", weight=3)
            )
        found += heists.first_sight(state) + _between_battles(state)
    else:
        found += _running_battle(state)
    for more in hooks.OF_THE_GM:
        found += more(state)
    return found


# While somebody has their turn, the GM seldom does any of that.
OVERSEEING = Later(0.21, lambda state, seat, who: listed(menu(state), state, seat, who))
