"""What comes of talking somebody round."""

from msgspec.structs import replace

from tablewright.engine.log import counted
from tablewright.engine.odds import Forecast
from tablewright.engine.prompts import choose
from tablewright.engine.questions import Option
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.damage import timers, wounds
from tablewright.games.knights_and_rifles.hooks import EFFECTS, FACTS, FORECASTS
from tablewright.games.knights_and_rifles.state import Character
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.reckoning import one_roll
from tablewright.games.knights_and_rifles.tasks.records import UNITS, Effect
from tablewright.games.knights_and_rifles.whereabouts import say

IMPRESSIVE_WEAPON = 3


@FORECASTS.add("assess-situation")
def _who_speaks_first(attempt: Attempt) -> Forecast:
    """A talker's Wits is set against another talker's Wits, or against a doer's Valor."""
    usual, wits = one_roll(attempt), attempt["wits"]
    if (other := attempt.target) is None:
        return usual
    values = sheet_of(attempt.state, other).values
    talk, deed = ("before" if wits > it else "after" if wits < it else "as" for it in (values["wits"], values["valor"]))
    order = f"{attempt.actor.name} speaks {talk} {other.name} does, and {deed} {other.name} acts."
    return replace(usual, working=(*usual.working, order))


@EFFECTS.add("plea")
async def _plea(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They comply for `amount` of `unit`, or take the `trauma` in `given`. Only a player can refuse a decisive plea."""
    state, amount, trauma = attempt.state, attempt.value(effect.amount), attempt.value(effect.given["trauma"])
    how_long = f" for {counted(amount, effect.unit)}" if effect.unit else ""
    if not attempt["decisive"] or who.seat:
        options = [
            Option("comply", f"Give in{how_long}", True),
            Option("refuse", f"Refuse, and take {trauma} trauma", False),
        ]
        if not await choose(who.player, f"Does {who.name} give in?", options, offer="plea"):
            say(state, who, " refuses.", rule="persuasion")
            await wounds.damage(state, who, wounds.Damage.TRAUMA, trauma, attempt)
            return
    say(state, who, f" {effect.text} ", attempt.actor, f"{how_long}.", rule="persuasion")
    if effect.unit:
        over = Effect("tell", text="no longer feels bound to comply.")
        timers.later(state, who, amount * UNITS[effect.unit], "complies", over, text="Stops complying")


FACTS["impressive_weapon"] = lambda attempt: any(
    arm.item is not None and arm.item.expense >= IMPRESSIVE_WEAPON for arm in attempt.sheet.ready
)
