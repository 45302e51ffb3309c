"""Effects that hurt and heal."""

from msgspec.structs import replace

from tablewright.engine.prompts import choose
from tablewright.engine.questions import Option
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.damage import timers, wounds
from tablewright.games.knights_and_rifles.damage.restrictions import held_as, release, temporary
from tablewright.games.knights_and_rifles.damage.wounds import FIRST_AID_WINDOW, Blow, Damage
from tablewright.games.knights_and_rifles.hooks import EFFECTS, FACTS, SUBJECTS, listener
from tablewright.games.knights_and_rifles.state import Character, Condition
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.effects import length_of
from tablewright.games.knights_and_rifles.tasks.interpreter import amount_of, apply, force
from tablewright.games.knights_and_rifles.tasks.records import MINUTE, TURN, Effect
from tablewright.games.knights_and_rifles.whereabouts import say

SEALED_AGAINST_FIRE, FIRE_SPREADS = 5, 2
_BREAKDOWN = Effect(
    "choose",
    text="how do they break down?",
    when="not out",
    then=(
        Effect("gain", "gloominess", text="Gloominess"),
        Effect("gain", "loose-cannon", text="Loose Cannon"),
        Effect("force", "resist-unconsciousness", text="Resist unconsciousness"),
    ),
)
# Sleep does not cure these.
_STUBBORN = ("inner-bleeding", "malignant-cancer")


@EFFECTS.add("fatigue")
async def _fatigue(attempt: Attempt, effect: Effect, who: Character) -> None:
    amount = await amount_of(attempt, effect.amount, who, "fatigue")
    if attempt.get("failed") and who is attempt.actor:
        amount -= sheet_of(attempt.state, who).values.get("can.tireless", 0)
    await wounds.damage(attempt.state, who, wounds.FATIGUE, amount, attempt)


@EFFECTS.add("trauma")
async def _trauma(attempt: Attempt, effect: Effect, who: Character) -> None:
    await wounds.damage(
        attempt.state, who, Damage.TRAUMA, await amount_of(attempt, effect.amount, who, "trauma"), attempt
    )


@EFFECTS.add("harm")
async def _harm(attempt: Attempt, effect: Effect, who: Character) -> None:
    """A serious wound gives the restriction `what`, if one is named."""
    blow = Blow(restriction=effect.what) if effect.what else Blow()
    amount = await amount_of(attempt, effect.amount, who, "harm")
    await wounds.damage(attempt.state, who, Damage.HARM, amount, attempt, blow)


@EFFECTS.add("burn")
async def _burn(attempt: Attempt, effect: Effect, who: Character) -> None:
    """`amount` dice of harm by fire, to them and to all who are close."""
    state = attempt.state
    harm = await amount_of(attempt, f"{min(20, attempt.value(effect.amount))}d6", who, "fire")
    near = [each for each in state.cast.values() if each is not who and each.at is not None and not each.secret]
    for each in [who, *(each for each in near if whereabouts.distance(state, who, each) <= FIRE_SPREADS)]:
        amount = harm - SEALED_AGAINST_FIRE * sheet_of(state, each).values["sealed"]
        await wounds.damage(state, each, Damage.HARM, amount, attempt, Blow(fire=True))


@EFFECTS.add("drain")
async def _drain(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Stamina is lost, but not as damage."""
    wounds.drain(attempt.state, who, amount := await amount_of(attempt, effect.amount, who, "Stamina lost"))
    say(attempt.state, who, f" loses {amount} Stamina.")


@EFFECTS.add("heal")
async def _heal(attempt: Attempt, effect: Effect, who: Character) -> None:
    await wounds.heal(attempt.state, who, await amount_of(attempt, effect.amount, who, "Stamina regained"))


@EFFECTS.add("weaken")
async def _weaken(attempt: Attempt, effect: Effect, who: Character) -> None:
    await wounds.weaken(attempt.state, who)


@EFFECTS.add("knock_out")
async def _knock_out(attempt: Attempt, effect: Effect, who: Character) -> None:
    """For `amount` of `unit`. With `what` as "asleep" there is no risk of a coma."""
    lasts = await length_of(attempt, effect, who) if effect.unit and not who.out else int(bool(effect.unit))
    await wounds.knock_out(attempt.state, who, attempt, lasts, effect.what == "asleep")


@EFFECTS.add("coma")
async def _coma(attempt: Attempt, effect: Effect, who: Character) -> None:
    await wounds.coma(attempt.state, who, attempt, effect.what == "respite")


@EFFECTS.add("wake")
async def _wake(attempt: Attempt, effect: Effect, who: Character) -> None:
    if Condition.COMATOSE not in who.conditions:
        await wounds.revive(attempt.state, who)


@EFFECTS.add("revive")
async def _revive(attempt: Attempt, effect: Effect, who: Character) -> None:
    await wounds.revive(attempt.state, who)


@EFFECTS.add("die")
async def _die(attempt: Attempt, effect: Effect, who: Character) -> None:
    if effect.what == "beheaded" and sheet_of(attempt.state, who).can("heads"):
        await wounds.grow_a_head(attempt.state, who, attempt.cause.arm if attempt.cause is not None else None)
    else:
        await wounds.die(attempt.state, who, attempt)


@EFFECTS.add("lower")
async def _lower(attempt: Attempt, effect: Effect, who: Character) -> None:
    """A rank of the trait `what` is lost for good. With none to lose, they die."""
    if rank := getattr(who.build, effect.what):
        who.build = replace(who.build, **{effect.what: rank - 1})
        say(attempt.state, who, f" loses a rank of {effect.what.title()}.")
    else:
        await wounds.die(attempt.state, who, attempt)


@EFFECTS.add("first_aid")
async def _first_aid(attempt: Attempt, effect: Effect, who: Character) -> None:
    """It mends only what had happened within twenty minutes of its start, and cleans the wounds."""
    since = attempt.get("began", attempt.state.clock) - FIRST_AID_WINDOW
    fresh = sum(amount for at, amount in who.hurts if at >= since)
    mended = max(0, min(fresh, attempt.value(effect.amount)))
    who.hurts = [(max(at for at, _ in who.hurts), fresh - mended)] if fresh > mended else []
    timers.cancel(who, "dirty_wound")
    await wounds.heal(attempt.state, who, mended)
    if attempt["decisive"] and (attempt["carries.first_aid"] or attempt["improvise"]):
        await _cure(attempt, who, [held.key for held in temporary(who) if held.since >= since], attempt.actor)


@EFFECTS.add("sleep_off")
async def _sleep_off(attempt: Attempt, effect: Effect, who: Character) -> None:
    await _cure(attempt, who, [held.key for held in temporary(who) if held.id not in _STUBBORN], who)


async def _cure(attempt: Attempt, who: Character, keys: list[str], chooser: Character) -> None:
    if options := [Option(held.key, held.name, held.key) for held in temporary(who) if held.key in keys]:
        key = await choose(chooser.player, f"Which restriction is {who.name} rid of?", options, offer="cure")
        if (held := held_as(who, key)) is not None:
            release(who, held)
            say(attempt.state, who, f" is rid of {held.name}.")


@SUBJECTS.add("ailment")
def _ailments(attempt: Attempt) -> list[Option[str]]:
    return [Option(held.key, held.name, held.key) for held in temporary(attempt.target or attempt.actor)]


@SUBJECTS.add("complaint")
def _complaints(attempt: Attempt) -> list[Option[str]]:
    return [Option("injuries", "Their injuries", "injuries"), *_ailments(attempt)]


def _figure(attempt: Attempt, name: str, otherwise: int) -> int:
    held = held_as(attempt.target or attempt.actor, attempt.plan.subject)
    if held is None:
        return otherwise
    printed = getattr(held.quality, name)
    return held.figures.get(name, printed if isinstance(printed, int) else otherwise)


def _ailment_is(*keys: str) -> None:
    FACTS[f"ailment.{keys[0]}"] = lambda attempt: attempt.plan.subject.lstrip("~").partition(":")[0] in keys[1:]


FACTS["in_a_turn"] = lambda attempt: attempt.plan.haste == "1 turn"
FACTS["ailment.caution"] = lambda attempt: _figure(attempt, "caution", 5)
FACTS["ailment.defense"] = lambda attempt: _figure(attempt, "defense", 13)
_ailment_is("surgical", "crippled-arm", "crippled-eye", "crippled-leg", *_STUBBORN, "serious-injury")
_ailment_is("medical", "disease", "poisoned")
_ailment_is("urgent", "burning", "dazed", "poisoned")


@listener("harmed")
async def _after_harm(attempt: Attempt) -> None:
    state, who = attempt.state, attempt.actor
    if (
        attempt["hit"]
        and state.dirty
        and not who.dead
        and not who.build.thing
        and not timers.pending(who, "dirty_wound")
    ):
        timers.later(state, who, 30 * MINUTE, "dirty_wound", text="A dirty wound may fester")
    if not attempt["valor"] and not who.build.thing and not who.out:
        await force(state, who, "resist-stun", attempt)
    if who.work is not None:
        say(state, who, " is interrupted.")
        who.work.given["interrupted"], who.work.ends = 1, state.clock


@listener("breaks_down")
async def _break_down(attempt: Attempt) -> None:
    await apply(attempt, [_BREAKDOWN])


@EFFECTS.add("suffocate")
def _suffocate(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They resist suffocation every `amount` turns, for as long as they are suffocating."""
    who.become(Condition.SUFFOCATING)
    again = Effect("all", when="suffocating", then=(Effect("force", "resist-suffocation", given=effect.given), effect))
    if not who.dead:
        timers.later(attempt.state, who, attempt.value(effect.amount) * TURN, "suffocation", again, text="Suffocating")
