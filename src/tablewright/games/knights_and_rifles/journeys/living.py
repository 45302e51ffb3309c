"""Food, water, washing and sleep, where the table keeps track of them."""

from tablewright.engine.log import Term, counted
from tablewright.engine.prompts import choose
from tablewright.engine.questions import Option
from tablewright.games.knights_and_rifles import ailments, whereabouts
from tablewright.games.knights_and_rifles.belongings import carried, discard, use_up, used
from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.items import Feature, Gear, Use
from tablewright.games.knights_and_rifles.catalogue.periods import Era
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.characters.wealth import adjust, take_from_purse
from tablewright.games.knights_and_rifles.damage import timers
from tablewright.games.knights_and_rifles.damage.restrictions import gain, held_as, release
from tablewright.games.knights_and_rifles.hooks import BEGINNINGS, CIRCUMSTANCES, EFFECTS, FACTS, TIME_PASSED, listener
from tablewright.games.knights_and_rifles.state import (
    BUILDING,
    DEAD,
    PARTY,
    Boon,
    Campaign,
    Carried,
    Character,
    Place,
)
from tablewright.games.knights_and_rifles.tasks import circumstances
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.effects import FOR_EVER
from tablewright.games.knights_and_rifles.tasks.interpreter import force
from tablewright.games.knights_and_rifles.tasks.reckoning import duration
from tablewright.games.knights_and_rifles.tasks.records import DAY, HOUR, UNITS, Effect
from tablewright.games.knights_and_rifles.whereabouts import say
from tablewright.games.knights_and_rifles.world import Needs, Upkeep

WAKING_HOURS, WEARY_EVERY = 16, 4
DAYS_UNWASHED = 3
_WELL_OFF = 2
_SHORTEST_DAY = 20 * HOUR
_UNTRACKED, _WILD = Upkeep.UNTRACKED, Upkeep.WILD


def party(state: Campaign) -> list[Character]:
    """Its people. Beasts look after themselves."""
    return [
        each
        for each in state.cast.values()
        if each.side is PARTY
        and not (
            DEAD in each.conditions
            or each.secret
            or each.build.thing
            or each.stage is BUILDING
            or "animal" in each.marks
        )
    ]


def start_keeping(state: Campaign, before: Upkeep) -> None:
    if before is Upkeep.UNTRACKED and state.world.land.upkeep is not Upkeep.UNTRACKED:
        for who in party(state):
            needs = state.world.needs_of(who.id)
            needs.ate = needs.woke = state.clock
            timers.start_day(state, who, anew=False)


def days_of(state: Campaign, who: Character, *uses: Use) -> int:
    return sum(item.days * thing.count - used(state, who, thing.id) for thing, item in carried(who, *uses))


def _spoilt(state: Campaign, who: Character, thing: Carried, item: Gear) -> bool:
    since = state.world.needs_of(who.id).bought.setdefault(thing.id, state.clock)
    return bool(item.keeps_months) and state.clock - since > item.keeps_months * UNITS["month"]


async def _draw_on(state: Campaign, who: Character, found: str, *uses: Use) -> bool:
    """Whether they get a day's worth: of what was found, or else of what is carried. The party shares."""
    owners = sorted(party(state), key=lambda each: each is not who)
    for owner in owners:
        if left := getattr(needs := state.world.needs_of(owner.id), found):
            setattr(needs, found, left - 1)
            return True
    stores = [
        (owner, *pair)
        for owner in owners
        for pair in carried(owner, *uses)
        if used(state, owner, pair[0].id) < pair[1].days * pair[0].count
    ]
    if not stores:
        return False
    owner, thing, item = min(stores, key=lambda store: _spoilt(state, *store))
    spoilt = _spoilt(state, owner, thing, item)
    # An empty water container is kept, to be filled again.
    use_up(state, owner, thing, FOR_EVER if item.use is Use.WATER else item.days)
    if spoilt:
        say(state, who, f" finds {thing.name} spoilt.", rule="journeys")
        await ailments.expose(state, who, shelves.AILMENTS["poisons/gradual-poison"])
    return not spoilt


def refill(state: Campaign, who: Character) -> None:
    needs = state.world.needs_of(who.id)
    for thing, _ in carried(who, Use.WATER):
        needs.used.pop(thing.id, None)
        needs.bought[thing.id] = state.clock


def wash(who: Character, needs: Needs) -> None:
    adjust(who, "impression", needs.unwashed >= DAYS_UNWASHED)
    needs.unwashed = 0


def _recycles(state: Campaign, who: Character, needs: Needs) -> bool:
    suit = sheet_of(state, who).suit
    if suit is not None and suit.has.sealed >= 24 and suit.period.era >= Era.ROBOTIC:
        days = suit.has.sealed // 24
    else:
        days = 30 * any(
            thing.place is Place.WORN and Feature.RECYCLES_WATER in item.features for thing, item in carried(who)
        )
    if days > needs.used.get("recycled", 0):
        needs.used["recycled"] = needs.used.get("recycled", 0) + 1
        return True
    return False


async def _in_town(state: Campaign, who: Character, needs: Needs) -> None:
    refill(state, who)
    needs.unfed = needs.dry = 0
    needs.used.pop("recycled", None)
    fed = (
        sheet_of(state, who).values["wealth"] >= _WELL_OFF
        or await _draw_on(state, who, "food", Use.PROVISIONS)
        or take_from_purse(who, 1)
    )
    starving = held_as(who, "~malnutrition:")
    if fed:
        wash(who, needs)
    if fed and starving is not None:
        release(who, starving)
    elif not fed and starving is None:
        await gain(state, who, "malnutrition", resistible=False)


async def _in_the_wild(state: Campaign, who: Character, needs: Needs) -> None:
    needs.unwashed += 1
    adjust(who, "impression", -(needs.unwashed == DAYS_UNWASHED))
    needs.unfed = 0 if await _draw_on(state, who, "food", Use.PROVISIONS) else needs.unfed + 1
    drank = _recycles(state, who, needs) or await _draw_on(state, who, "water", Use.WATER)
    drank = drank or (not state.world.land.dry and await _draw_on(state, who, "water", Use.PURIFIER))
    needs.dry = 0 if drank else needs.dry + 1
    if needs.unfed:
        await force(state, who, "resist-hunger", weeks=needs.unfed // 7)
    if needs.dry:
        await force(state, who, "resist-thirst", days=needs.dry)


def _tracked(state: Campaign, who: Character) -> bool:
    return state.world.land.upkeep is not _UNTRACKED


@listener("day_ends", when=lambda state, who: who.side is PARTY and _tracked(state, who))
async def _day_ends(attempt: Attempt) -> None:
    state, who, upkeep = attempt.state, attempt.actor, attempt.state.world.land.upkeep
    if any(each is who for each in party(state)):
        needs = state.world.needs_of(who.id)
        if state.clock - needs.ate >= _SHORTEST_DAY:
            needs.ate = state.clock
            await (_in_the_wild if upkeep is Upkeep.WILD else _in_town)(state, who, needs)


@BEGINNINGS.add("sleep")
def _lies_down(attempt: Attempt) -> None:
    if _tracked(attempt.state, attempt.actor):
        attempt.state.world.needs_of(attempt.actor.id).woke = attempt.state.clock + duration(attempt)


async def _grow_weary(state: Campaign, since: int) -> None:
    """Over a day or more, people are taken to sleep when they should."""
    for who in party(state):
        needs = state.world.needs_of(who.id)
        if state.clock - since >= DAY or not whereabouts.aware(who) or not needs.woke:
            needs.woke = state.clock
        if state.clock - needs.woke <= WAKING_HOURS * HOUR:
            continue
        rolled = max(0, -((needs.woke + WAKING_HOURS * HOUR - since) // (WEARY_EVERY * HOUR)))
        for hours in range(
            WAKING_HOURS + rolled * WEARY_EVERY, (state.clock - needs.woke - 1) // HOUR + 1, WEARY_EVERY
        ):
            if not who.out:
                await force(state, who, "resist-sleep", days=hours // 24)


@EFFECTS.add("provide")
def _provide(attempt: Attempt, effect: Effect, who: Character) -> None:
    """`amount` days of food; and of water too, if `what` says so."""
    days, needs = attempt.value(effect.amount), attempt.state.world.needs_of(who.id)
    needs.food += days
    needs.water += days * (effect.what == "water")
    say(
        attempt.state,
        who,
        f" has food{' and water' * (effect.what == 'water')} for {counted(days, 'more day')} for one.",
        rule="journeys",
    )


@EFFECTS.add("lose_gear")
async def _lose_gear(attempt: Attempt, effect: Effect, who: Character) -> None:
    if packed := [each for each in who.build.gear if each.place is Place.PACKED]:
        thing = await choose(
            who.player,
            f"What has {who.name} lost?",
            [Option(each.id, each.name, each) for each in packed],
            offer="lose",
        )
        discard(attempt.state, who, thing)
        say(attempt.state, who, f" loses {thing.name}.")


def _needs(attempt: Attempt) -> Needs:
    return attempt.state.world.needs.get(attempt.actor.id) or Needs()


def _hours_awake(attempt: Attempt) -> int:
    woke = _needs(attempt).woke
    return max(0, attempt.state.clock - woke) // HOUR if woke and attempt.state.world.land.upkeep is Upkeep.WILD else 0


def _bearable(attempt: Attempt) -> int:
    """Whether it is possible to rest."""
    levels, sheltered = attempt.state.levels, attempt["sheltered"]
    harsh = (
        levels.get("temperature", "").partition("/")[2] in ("frigid", "freezing", "searing", "blazing")
        and not attempt["sealed"]
    )
    stormy = levels.get("weather", "").partition("/")[2] not in ("", "clear", "fog")
    return not harsh and (sheltered or not stormy)


def _hunting_arm(attempt: Attempt) -> int:
    arms = (arm for arm in attempt.sheet.arms.values() if not arm.slams)
    return max(
        (arm.facts["damage"] + arm.ranged * ((arm.reach[1] > 10) + (arm.reach[1] > 150)) for arm in arms), default=0
    )


def _traps(attempt: Attempt) -> int:
    traps = carried(attempt.actor, Use.TRAP)
    count = sum(thing.count for thing, _ in traps)
    return (
        min((item.grade for _, item in traps), default=0)
        + (count >= 2) * 2
        + (count >= 4)
        + (count >= 10)
        + (count >= 20)
    )


TIME_PASSED.append(lambda state, since: _grow_weary(state, since) if state.world.land.upkeep is _WILD else None)
FACTS.update(
    era_low=lambda attempt: measures.baseline(attempt.state.options.period).low,
    days_dry=lambda attempt: _needs(attempt).dry,
    days_unfed=lambda attempt: _needs(attempt).unfed,
    hours_awake=_hours_awake,
    bearable=_bearable,
    sheltered=lambda attempt: attempt["marked.camped"] or attempt["marked.lodged"] or attempt["enclosed"],
    hunting_arm=_hunting_arm,
    traps=_traps,
    group=lambda attempt: 1 + len(attempt.plan.members),
    leads=lambda attempt: attempt.actor.id == attempt.plan.actor,
)


@EFFECTS.add("camp")
def _camp(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Their side sleeps at `amount`. A good camp is shelter."""
    state, add = attempt.state, attempt.value(effect.amount)
    for each in party(state) if who.side is PARTY else [who]:
        each.boons = [boon for boon in each.boons if boon.name != "the camp"] + [
            Boon("the camp", add, ("sleep",), state.clock + DAY)
        ] * bool(add)
        each.marks["camped"] = state.clock + 16 * HOUR if add >= 0 else -1
    say(state, who, f" makes a {'poor' if add < 0 else 'fine' if add else 'good'} camp.", rule="journeys")


@CIRCUMSTANCES.add("weather-outside")
def _weather_outside(attempt: Attempt) -> Term | None:
    return None if attempt["sheltered"] else circumstances.penalty(attempt, "weather")
