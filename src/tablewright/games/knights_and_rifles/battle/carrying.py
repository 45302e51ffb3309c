"""Carrying somebody: they weigh on their bearer and go along, for as many turns as the lift has earned."""

from msgspec.structs import replace

from tablewright.engine.offers import Offer
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.battle import turns
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.hooks import EFFECTS
from tablewright.games.knights_and_rifles.state import Campaign, Character, Grip
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.records import Effect
from tablewright.games.knights_and_rifles.whereabouts import say


@EFFECTS.add("carry")
def _carry(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They are carried for `amount` turns or, with 0, until they are put down. An opponent must be down first."""
    state, bearer = attempt.state, attempt.actor
    if who.build.thing or who.aboard or (who.standing and who.side is not bearer.side):
        return
    for each in state.cast.values():
        if each.grip is not None and (each is bearer or each is who or each.grip.on == who.id):
            put_down(state, each)
    bearer.grip = Grip(who.id, attempt.value(effect.amount) or None)
    bearer.build = replace(bearer.build, borne_load=sheet_of(state, who).values["own_load"])
    say(state, bearer, " lifts ", who, ".")


def put_down(state: Campaign, bearer: Character) -> None:
    if bearer.grip is not None and (borne := state.cast.get(bearer.grip.on)) is not None:
        say(state, bearer, " puts ", borne, " down.")
    bearer.grip, bearer.build = None, replace(bearer.build, borne_load=0)
    bearer.forms = [replace(form, borne_load=0) for form in bearer.forms]
    if bearer.true_form is not None:
        bearer.true_form = replace(bearer.true_form, borne_load=0)


def moved(state: Campaign, who: Character) -> None:
    """Whoever they carry comes along, and whoever carried them has let go."""
    for each in state.cast.values():
        if each.grip is not None and each.grip.on == who.id:
            put_down(state, each)
    if who.grip is not None and (borne := state.cast.get(who.grip.on)) is not None:
        borne.along, borne.height = who.along, who.height
        whereabouts.place(state, borne, who.at)
        whereabouts.look_around(state)


def let_fall(state: Campaign) -> None:
    for who in state.cast.values():
        if (grip := who.grip) is not None:
            borne = state.cast.get(grip.on)
            spent = grip.turns == 0 and state.go_of(who) is None
            if spent or borne is None or borne.aboard or who.aboard or not who.standing:
                put_down(state, who)


def putting_down(state: Campaign, who: Character) -> Offer:
    return turns.action(state, who.player, "put_down", "Put them down", lambda: put_down(state, who), weight=0.3)
