"""Facts and effects that only particular strengths and restrictions need."""

from msgspec.structs import replace

from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.catalogue.items import Feature, Gear
from tablewright.games.knights_and_rifles.catalogue.shelves import AILMENTS
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.damage import wounds
from tablewright.games.knights_and_rifles.damage.restrictions import gain
from tablewright.games.knights_and_rifles.hooks import EFFECTS, FACTS, noughts
from tablewright.games.knights_and_rifles.state import Character, Place, Side
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.effects import FOR_EVER
from tablewright.games.knights_and_rifles.tasks.interpreter import force, roll_dice
from tablewright.games.knights_and_rifles.tasks.records import BEHIND, Effect
from tablewright.games.knights_and_rifles.whereabouts import say

THINNEST_WALL, LEAST_HORROR, PARANOIA_HORROR, MOST_DICE = 25, 5, 9, 20
_RESTRICTED = {
    "reliable-bless": "restricted-bless",
    "reliable-curse": "restricted-curse",
    "reliable-transformation": "restricted-transformation",
}


def _focus(attempt: Attempt) -> str:
    return attempt.held.focus if attempt.held is not None else ""


def _today(attempt: Attempt) -> str:
    return f"today_{attempt.held.key if attempt.held is not None else ''}"


def _focus_rank(attempt: Attempt) -> int:
    """Of the trait that is the focus, or that the task in focus tests."""
    task, values = attempt.state.task(_focus(attempt)), attempt.sheet.values
    traits = task.trait if task is not None else (_focus(attempt),)
    return max((values.get(BEHIND.get(trait, trait), 0) for trait in traits), default=0)


def _tested_focus(attempt: Attempt) -> int:
    return attempt.cause is not None and any(
        BEHIND.get(each, each) == _focus(attempt) for each in attempt.cause.task.trait
    )


def _restricted_first(attempt: Attempt) -> int:
    key, holdings = attempt.held.id if attempt.held is not None else "", attempt.sheet.holdings
    reliable = {held.focus for held in holdings if held.id == key}
    return all(held.focus in reliable for held in holdings if held.id == _RESTRICTED.get(key))


def _new_gear(attempt: Attempt) -> int:
    period, used = attempt.state.options.period, {modifier.gear for modifier in attempt.task.modifiers if modifier.gear}
    if attempt.arm is not None and attempt.arm.item is not None:
        return "location" not in attempt and attempt.arm.item.period >= period
    gear = (each.item for each in attempt.actor.build.gear if each.place is not Place.ELSEWHERE)
    return any(
        isinstance(item, Gear)
        and item.period >= period
        and (item.use in used or (item.use == "toolkit" and "tool" in used))
        for item in gear
    )


noughts("sixes")
FACTS.update(
    focus_rank=_focus_rank,
    focus_cost=lambda attempt: quality.cost if (quality := attempt.state.all_qualities().get(_focus(attempt))) else 0,
    tested=lambda attempt: bool(attempt.task.trait),
    tested_focus=_tested_focus,
    about_focus=lambda attempt: attempt.plan.subject == _focus(attempt),
    restricted_first=_restricted_first,
    of_comrades=lambda attempt: _focus(attempt) == "comrades",
    felt_today=lambda attempt: _today(attempt) in attempt.actor.marks,
    owing=lambda attempt: attempt.held is not None and attempt.held.key in attempt.actor.due,
    claimed=lambda attempt: (
        attempt.held is not None and any(each.startswith(attempt.held.key) for each in attempt.plan.claims)
    ),
    hostile=lambda attempt: (
        attempt.target is not None and {attempt.target.side, attempt.actor.side} == {Side.PARTY, Side.FOES}
    ),
    new_gear=_new_gear,
    farthest=lambda attempt: max(
        (whereabouts.distance(attempt.state, attempt.actor, each) for each in attempt.targets), default=0
    ),
    passable=lambda attempt: THINNEST_WALL << min(20, max(0, attempt.sheet.can("pass_through") - 1)),
)


@EFFECTS.add("felt_today")
def _felt_today(attempt: Attempt, effect: Effect, who: Character) -> None:
    who.marks[_today(attempt)] = FOR_EVER


@EFFECTS.add("harm_dice")
async def _harm_dice(attempt: Attempt, effect: Effect, who: Character) -> None:
    """`amount` dice of harm, which if serious gives `what`. Later effects can read how many were `sixes`."""
    faces = await roll_dice(attempt.state, who, "harm", (6,) * min(MOST_DICE, attempt.value(effect.amount)))
    attempt["sixes"] = faces.count(6)
    await wounds.damage(
        attempt.state, who, wounds.Damage.HARM, sum(faces), attempt, wounds.Blow(restriction=effect.what)
    )


@EFFECTS.add("suspect_company")
async def _suspect_company(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They assess whoever is easiest to read among those with them. A failure frightens them, and so does a foe."""
    state = attempt.state
    company = [
        each
        for each in whereabouts.present(state, who.player)
        if each is not who and not each.out and not each.build.thing
    ]
    if company and not who.out:
        easiest = min(company, key=lambda each: sheet_of(state, each).values["caution"])
        result = await force(state, who, "assess-situation", attempt, easiest)
        if result is not None and (not result.success or {who.side, easiest.side} == {Side.PARTY, Side.FOES}):
            await force(state, who, "resist-fear", attempt, horror=PARANOIA_HORROR)


@EFFECTS.add("dose")
async def _dose(attempt: Attempt, effect: Effect, who: Character) -> None:
    if (poison := AILMENTS.get(f"poisons/{_focus(attempt)}")) is not None:
        figures = {name: getattr(poison, name) for name in ("caution", "damage", "lethality", "defense")}
        figures["seconds"] = 60 * poison.interval_minutes
        await gain(attempt.state, who, "poisoned", attempt, focus=poison.key, figures=figures, resistible=False)


@EFFECTS.add("envenom")
async def _envenom(attempt: Attempt, effect: Effect, who: Character) -> None:
    """A natural poison with `amount` levels. Each past the first makes it stronger and twice as quick."""
    more = attempt.value(effect.amount) - 1
    figures = {
        "caution": 7,
        "damage": 3 + more,
        "lethality": 7 + more,
        "defense": 3 + more,
        "seconds": max(4, 480 >> more),
    }
    await gain(attempt.state, who, "poisoned", attempt, focus="venom", figures=figures)


@EFFECTS.add("break_glasses")
def _break_glasses(attempt: Attempt, effect: Effect, who: Character) -> None:
    worn = next(each for each in who.build.gear if Feature.CORRECTS_NEAR_SIGHT in each.item.features)
    who.build = replace(who.build, gear=tuple(each for each in who.build.gear if each is not worn))
    say(attempt.state, who, f" has their {worn.name} broken.")


@EFFECTS.add("horrify")
async def _horrify(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Those of other sides who see them for the first time resist a Horror of `amount`."""
    state, mark = attempt.state, f"has_seen_{who.id}"
    for each in list(state.cast.values()):
        looking = each.side is not who.side and whereabouts.aware(each) and not each.secret and not who.secret
        if looking and mark not in each.marks and whereabouts.sees(state, each, who):
            each.marks[mark] = FOR_EVER
            await force(state, each, "resist-fear", attempt, horror=max(LEAST_HORROR, attempt.value(effect.amount)))


@EFFECTS.add("breathe")
async def _breathe(attempt: Attempt, effect: Effect, who: Character) -> None:
    impact = attempt.value(effect.amount)
    await force(attempt.state, attempt.actor, "explosive-attack", attempt, who, impact=impact, magical=1)


@EFFECTS.add("change_form")
def _change_form(attempt: Attempt, effect: Effect, who: Character) -> None:
    if who.forms:
        who.build, *who.forms = [*who.forms, who.build]
        say(attempt.state, who, " changes form.")
