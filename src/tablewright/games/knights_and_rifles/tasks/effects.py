"""The kinds of effect that any task, strength or restriction may use. Those of battle are with its rules."""

from tablewright.engine.prompts import choose
from tablewright.engine.questions import Option
from tablewright.games.knights_and_rifles.damage import timers
from tablewright.games.knights_and_rifles.damage.restrictions import gain, release
from tablewright.games.knights_and_rifles.hooks import EFFECTS
from tablewright.games.knights_and_rifles.state import Boon, Character, Condition, Opening
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import amount_of, apply, fire, force
from tablewright.games.knights_and_rifles.tasks.records import TURN, UNITS, Effect
from tablewright.games.knights_and_rifles.whereabouts import say

FOR_EVER = 10**12


async def length_of(attempt: Attempt, effect: Effect, who: Character) -> int:
    """`amount` of `unit`, on the clock."""
    label = f"time until “{effect.text}”" if effect.text else "how long"
    return await amount_of(attempt, effect.amount, who, label) * UNITS[effect.unit]


async def given_by(attempt: Attempt, effect: Effect, who: Character) -> dict[str, int]:
    given = {}
    for name, amount in effect.given.items():
        given[name] = await amount_of(attempt, amount, who, name)
    return given


@EFFECTS.add("all")
async def _all(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Do `then`; or `otherwise`, where `when` does not hold."""
    await apply(attempt, effect.then)


@EFFECTS.add("choose")
async def _choose(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Their player picks one of `then` by its `text`."""
    possible = [each for each in effect.then if not each.when or attempt.value(each.when)]
    options = [Option(index, each.text, each) for index, each in enumerate(possible)]
    if options:
        await apply(attempt, [await choose(who.player, f"{who.name}: {effect.text}", options)])


@EFFECTS.add("table")
async def _table(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Roll `amount`, which `then` can read under the name `what`, or as `roll`."""
    attempt[effect.what or "roll"] = await amount_of(attempt, effect.amount, who, effect.text or attempt.title)
    await apply(attempt, effect.then)


@EFFECTS.add("tell")
async def _tell(attempt: Attempt, effect: Effect, who: Character) -> None:
    """`text` follows their name, with `amount` in the place of `{n}`."""
    amount = await amount_of(attempt, effect.amount, who, attempt.title)
    say(attempt.state, who, f" {effect.text.replace('{n}', str(amount))}", hidden=attempt.plan.hidden)


@EFFECTS.add("force")
async def _force(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They must roll the task `what`, with `given`. `then` follows a success, and `otherwise` a failure."""
    against = attempt.target if who is attempt.actor else attempt.actor
    result = await force(attempt.state, who, effect.what, attempt, against, **await given_by(attempt, effect, who))
    if result is not None:
        await apply(attempt, effect.then if result.success else effect.otherwise)


@EFFECTS.add("open")
def _open(attempt: Attempt, effect: Effect, who: Character) -> None:
    """One of `tasks` may follow, with `amount` as the prerequisite's effect die."""
    targets = attempt.targets if who is attempt.actor else [attempt.actor]
    if tasks := tuple(key for key in effect.tasks if attempt.state.task(key) is not None):
        subject = attempt.plan.subject if who is attempt.actor else ""
        who.opening = Opening(tasks, [each.id for each in targets], attempt.value(effect.amount), subject)


@EFFECTS.add("later")
async def _later(attempt: Attempt, effect: Effect, who: Character) -> None:
    """After `amount` of `unit`, do `then` to them, or else fire the event `what`. Sheets show `text` until then."""
    held = attempt.held.key if attempt.held is not None and who is attempt.actor else ""
    wait, given = await length_of(attempt, effect, who), await given_by(attempt, effect, who)
    if not who.dead:
        timers.later(attempt.state, who, wait, effect.what, *effect.then, text=effect.text, held=held).given = given


@EFFECTS.add("soon")
async def _soon(attempt: Attempt, effect: Effect, who: Character) -> None:
    """As `later`, unless that is already waiting."""
    if not timers.pending(who, effect.what, attempt.held.key if attempt.held is not None else ""):
        await _later(attempt, effect, who)  # type: ignore[misc]


@EFFECTS.add("cancel")
def _cancel(attempt: Attempt, effect: Effect, who: Character) -> None:
    timers.cancel(who, effect.what, attempt.held.key if attempt.held is not None else "")


@EFFECTS.add("event")
async def _event(attempt: Attempt, effect: Effect, who: Character) -> None:
    await fire(attempt.state, who, effect.what, attempt)


@EFFECTS.add("mark")
async def _mark(attempt: Attempt, effect: Effect, who: Character) -> None:
    """`marked.<what>` holds for `amount` of `unit`; with no unit, until the day or battle in its name is over."""
    who.marks[effect.what] = attempt.state.clock + await length_of(attempt, effect, who) if effect.unit else FOR_EVER


@EFFECTS.add("unmark")
def _unmark(attempt: Attempt, effect: Effect, who: Character) -> None:
    who.marks.pop(effect.what, None)


@EFFECTS.add("count")
def _count(attempt: Attempt, effect: Effect, who: Character) -> None:
    """`count.<what>` becomes `amount`."""
    who.counts[effect.what] = attempt.value(effect.amount)


@EFFECTS.add("boon")
def _boon(attempt: Attempt, effect: Effect, who: Character) -> None:
    """A line named `text` for the next of `tasks`. `given` may limit its `turns`, and make it `still` or `lasts`."""
    state, given = attempt.state, effect.given
    until = state.clock + max(attempt.value(given["turns"]), state.battle is None) * TURN if "turns" in given else 0
    boon = Boon(effect.text, attempt.value(effect.amount), effect.tasks, until, "lasts" in given, "still" in given)
    others = [each for each in who.boons if (each.name, each.tasks) != (boon.name, boon.tasks)]
    who.boons = [*others, boon] if boon.add else others


@EFFECTS.add("become")
def _become(attempt: Attempt, effect: Effect, who: Character) -> None:
    condition = Condition(effect.what)
    if condition is Condition.RESTRAINED:
        other = attempt.target if who is attempt.actor else attempt.actor
        who.held_by = other.id if other is not None else ""
    if condition not in who.conditions and not who.dead:
        who.become(condition)
        say(attempt.state, who, f" is {'in cover' if condition is Condition.COVERED else condition}.", rule="states")


@EFFECTS.add("cease")
def _cease(attempt: Attempt, effect: Effect, who: Character) -> None:
    who.cease(*map(Condition, effect.what.split()))


@EFFECTS.add("gain")
async def _gain(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The strength or restriction `what`. It is temporary, unless `given` says that it is `lasting`."""
    lasting = bool(attempt.value(effect.given.get("lasting", 0)))
    await gain(attempt.state, who, effect.what, attempt, levels=attempt.value(effect.amount) or 1, lasting=lasting)


@EFFECTS.add("lose")
def _lose(attempt: Attempt, effect: Effect, who: Character) -> None:
    """`amount` levels, or all, of `what`; or of the one whose effect this is, or that is the task's subject."""
    key = attempt.held.key if attempt.held is not None else attempt.plan.subject
    for held in who.build.qualities:
        if held.id == effect.what if effect.what else held.key == key:
            release(who, held, levels := attempt.value(effect.amount))
            say(
                attempt.state,
                who,
                f" is rid of {'a level of ' if 0 < levels < held.levels else ''}{held.quality.name}.",
            )


@EFFECTS.add("prevent")
def _prevent(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They lose the task that they were about to begin, and the rest of their turn."""
    cause: Attempt | None = attempt
    while cause is not None and cause.actor is who:
        cause.stopped, cause = True, cause.cause
    if (go := attempt.state.go_of(who)) is not None:
        go.moved = go.acted = go.halted = True
        go.more = []
