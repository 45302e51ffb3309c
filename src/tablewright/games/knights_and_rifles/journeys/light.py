"""Lamps, smoke and canes: how well people see."""

from collections.abc import Callable

from tablewright.engine.prompts import choose
from tablewright.engine.questions import Option
from tablewright.games.knights_and_rifles import explosions, whereabouts
from tablewright.games.knights_and_rifles.belongings import carried, discard, use_up, used
from tablewright.games.knights_and_rifles.catalogue.items import Feature, Use
from tablewright.games.knights_and_rifles.damage.restrictions import gain
from tablewright.games.knights_and_rifles.hooks import EFFECTS, FACTS, TIME_PASSED, refined
from tablewright.games.knights_and_rifles.state import GM, INVISIBLE, Campaign, Character, Place
from tablewright.games.knights_and_rifles.tasks import circumstances
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.records import HOUR, Effect


@refined(FACTS, "light")
def _lit(usual: Callable[[Attempt], int], attempt: Attempt) -> int:
    state, dark, seen = attempt.state, usual(attempt), attempt.target or attempt.actor
    if state.world.hazards and explosions.in_smoke(state, attempt.actor, seen) and not attempt["can.dark_sight"]:
        return circumstances.DARK
    if not dark or attempt.fact("can.no_sight") or INVISIBLE in seen.conditions:
        return dark
    for bearer in state.cast.values():
        for _, item in bearer.build.lights:
            if bearer is attempt.actor or Feature.BEAM not in item.features:
                metres = whereabouts.distance(state, bearer, seen)
                weak = circumstances.BRIGHT if attempt["can.dusk_sight"] else circumstances.WEAK
                dark = min(
                    dark, circumstances.BRIGHT if metres <= item.range else weak if metres <= 2 * item.range else dark
                )
    return dark


def _cane(attempt: Attempt) -> int:
    canes = [
        item
        for thing, item in carried(attempt.actor, Use.OPTICAL_AID)
        if thing.place is Place.WIELDED and Feature.FEELS_THE_WAY in item.features
    ]
    if not canes or attempt["light"] != circumstances.DARK or attempt["distance"] > 2:
        return 0
    return 2 + (Feature.READS_MARKERS in canes[0].features and attempt["scene.sprawling_city"])


def _burn_down(state: Campaign, since: int) -> None:
    if state.levels.get("illumination", "illumination/bright") != "illumination/bright":
        for who in state.cast.values():
            if who.build.lights:
                thing, item = who.build.lights[0]
                spares = [spare for spare, each in carried(who) if each.id == "sundries/spare-light-fuel"]
                lasts = item.hours * HOUR * (3 if spares else 1)
                if spares and used(state, who, thing.id) + state.clock - since >= lasts:
                    discard(state, who, spares[0])
                use_up(state, who, thing, lasts, state.clock - since)


@EFFECTS.add("kindle")
async def _kindle(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They burn, if the GM finds them easily flammable."""
    whereabouts.say(attempt.state, attempt.actor, " puts a flame to ", who, ".")
    answers = [Option("yes", "Yes", True), Option("no", "No", False)]
    if await choose(GM, f"Is {who.name} easily flammable?", answers, offer="kindle"):
        await gain(attempt.state, who, "burning", attempt)
    else:
        whereabouts.say(attempt.state, who, " does not catch fire.")


TIME_PASSED.append(_burn_down)
FACTS.update(
    cane=_cane,
    open_flame=lambda attempt: any(Feature.OPEN_FLAME in item.features for _, item in attempt.actor.build.lights),
)
