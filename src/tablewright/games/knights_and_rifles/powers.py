"""Extraordinary powers. Each follows a Focus, and works on its targets or else on the caster."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from tablewright.engine.log import counted
from tablewright.engine.places import Point, Position
from tablewright.engine.prompts import ask, choose
from tablewright.engine.questions import Number, Option, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import explosions, maps
from tablewright.games.knights_and_rifles.battle import hits, movement
from tablewright.games.knights_and_rifles.belongings import carried, for_a_while
from tablewright.games.knights_and_rifles.catalogue import measures
from tablewright.games.knights_and_rifles.catalogue.items import Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind, slug
from tablewright.games.knights_and_rifles.characters.qualities import Quality, book_qualities
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of, stamina
from tablewright.games.knights_and_rifles.damage import timers, wounds
from tablewright.games.knights_and_rifles.damage.restrictions import gain, release, temporary
from tablewright.games.knights_and_rifles.hooks import EFFECTS, FACTS, SUBJECTS, noughts
from tablewright.games.knights_and_rifles.state import (
    EXTRAORDINARY,
    GM,
    Boon,
    Character,
    Condition,
    Held,
    Place,
    Plan,
    Source,
)
from tablewright.games.knights_and_rifles.tasks import circumstances
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import apply, force, perform
from tablewright.games.knights_and_rifles.tasks.records import BEHIND, DAY, MINUTE, TURN, Effect, Who
from tablewright.games.knights_and_rifles.vehicles import driving
from tablewright.games.knights_and_rifles.whereabouts import say

_UNGIVEN = ("rank", "reputation", "rich", "status")
_BOOSTS = {"valor": "might", "wits": "flow", "spirit": "ward"}
_PROTECTIONS = {
    "defense": "might",
    "parry": "might",
    "armor": "might",
    "weave": "might",
    "caution": "ward",
    "shadow": "ward",
    "resolve": "spirit",
    "sentry": "spirit",
}
_FOCUSED_WITHIN = 30


def affected(attempt: Attempt) -> list[Character]:
    return [*attempt.targets, *[attempt.actor] * (not attempt.targets or bool(attempt.get("also_self")))]


@EFFECTS.add("each")
async def _each(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Do `then` with everybody that a power affects as its target, in turn."""
    targets, first = attempt.targets, attempt.target
    for each in affected(attempt):
        attempt.targets, attempt.target = (each,), each
        await apply(attempt, effect.then)
    attempt.targets, attempt.target = targets, first


def allowed(attempt: Attempt, sort: str, options: list[Option[str]]) -> list[Option[str]]:
    """A Restricted caster has only that choice and the Reliable ones."""
    holdings = attempt.sheet.holdings
    if not any(held.id == f"restricted-{sort}" for held in holdings):
        return options
    foci = {slug(held.focus) for held in holdings if held.id in (f"restricted-{sort}", f"reliable-{sort}")}
    return [option for option in options if option.value in foci]


def _reliable(attempt: Attempt, curses: bool) -> frozenset[str]:
    reliable = f"reliable-{'curse' if curses else 'bless'}"
    return frozenset(slug(held.focus) for held in attempt.sheet.holdings if held.id == reliable)


def _price(quality: Quality, reliable: frozenset[str]) -> int:
    return 1 if quality.id in reliable else quality.cost


def _cost(attempt: Attempt, quality: Quality) -> int:
    return _price(quality, _reliable(attempt, quality.restriction))


def _priced(qualities: Mapping[str, Quality], curses: bool, most: int, reliable: frozenset[str]) -> list[Option[str]]:
    fitting = [each for each in qualities.values() if each.restriction == curses and each.id not in _UNGIVEN]
    ordered = sorted((_price(each, reliable), each.name, each.id) for each in fitting if each.group != "vehicles")
    return [Option(key, f"{name} ({counted(cost, 'pick')})", key) for cost, name, key in ordered if cost <= most]


@lru_cache(32)
def _priced_from_the_book(curses: bool, most: int, reliable: frozenset[str]) -> list[Option[str]]:
    return _priced(book_qualities(), curses, most, reliable)


def _gifts(attempt: Attempt, curses: bool, most: int = 13) -> list[Option[str]]:
    state, terms = attempt.state, (curses, most, _reliable(attempt, curses))
    options = _priced(state.all_qualities(), *terms) if state.qualities else list(_priced_from_the_book(*terms))
    return allowed(attempt, "curse" if curses else "bless", options)


async def _focus_for(attempt: Attempt, quality: Quality) -> str:
    player, question = attempt.actor.player, f"{quality.name}: which {quality.focus}?"
    if not quality.focus:
        return ""
    foci = list(quality.foci) or (
        [task.id for task in attempt.state.all_tasks().values() if task.trait] if quality.focus == "task" else []
    )
    if foci and not quality.any_focus:
        return await choose(
            player,
            question,
            [Option(focus, focus.replace("-", " ").capitalize(), focus) for focus in foci],
            offer="focus",
        )
    return await ask(player, "focus", Text(question, 40, ideas=foci))


@EFFECTS.add("bestow")
async def _bestow(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Strengths worth `amount` picks, for the `minutes` in `given`; or with `what` as "curse", one restriction."""
    state, curse, picks = attempt.state, effect.what == "curse", attempt.value(effect.amount)
    key, chosen = attempt.plan.subject, list[tuple[str, str]]()
    while options := [each for each in _gifts(attempt, curse, picks) if each.value not in [gift for gift, _ in chosen]]:
        if all(option.value != key for option in options):
            enough = [Option("enough", "That is all", "")] * bool(chosen)
            key = await choose(
                who.player,
                f"What else, for {counted(picks, 'pick')}?" if chosen else "That is too much. What instead?",
                [*enough, *options],
                offer="bestow",
            )
        if not key:
            break
        quality = state.all_qualities()[key]
        chosen.append((key, await _focus_for(attempt, quality)))
        picks -= _cost(attempt, quality)
        if curse or any(held.id == "reliable-bless" and held.focus == key for held in attempt.sheet.holdings):
            break
    for each in affected(attempt):
        for key, focus in chosen:
            if await gain(state, each, key, attempt, focus=focus) and not curse:
                lasts = attempt.value(effect.given["minutes"]) * MINUTE
                timers.later(
                    state, each, lasts, "blessing", Effect("lose"), text="The blessing fades", held=f"~{key}:{focus}"
                )


@EFFECTS.add("boost")
def _boost(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The trait that is the subject rises, with `amount` more, for their next task on it."""
    state, trait = attempt.state, attempt.plan.subject
    tasks = tuple(
        task.id for task in state.all_tasks().values() if any(BEHIND.get(each, each) == trait for each in task.trait)
    )
    add = attempt[_BOOSTS[trait]] + attempt.value(effect.amount)
    until = state.clock + (2 * TURN if state.battle is not None else DAY)
    who.boons = [*(boon for boon in who.boons if boon.name != "boost"), Boon("boost", add, tasks, until)]
    say(state, who, f" has {add:+} {trait.title()} for their next task.", rule="powers")


@EFFECTS.add("protect")
def _protect(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The passive trait that is the subject rises for a minute, with `amount` added to both."""
    trait, more = attempt.plan.subject, attempt.value(effect.amount)
    add, minutes = attempt[_PROTECTIONS[trait]] + more, 1 + more + 2 * attempt["can.earth"]
    for_a_while(
        attempt.state,
        who,
        f"protected:{trait}",
        trait,
        add,
        minutes * MINUTE,
        f"The protection of {trait.title()} ends",
    )
    say(attempt.state, who, f" has {add:+} {trait.title()} for {counted(minutes, 'minute')}.", rule="powers")


@EFFECTS.add("blast")
async def _blast(attempt: Attempt, effect: Effect, who: Character) -> None:
    """An explosion of Impact `amount`, centred on the first target."""
    impact, centre = attempt.value(effect.amount), attempt.targets[0]
    if impact < 1:
        say(attempt.state, who, "'s blast fizzles out.", rule="powers")
        return
    radius = measures.banded("blast-radius", "impact", impact)
    attempt["chill"] = attempt["can.water"] and not (attempt["can.fire"] and attempt["burn"])
    say(attempt.state, who, " blasts ", centre, f": Impact {impact}, radius {radius} m.", rule="explosions")
    blast = Weapon(id="", name="The blast", kind=RowKind.EXPLOSIVE, blast_impact=impact, blast_radius=radius)
    await explosions.explode(attempt, explosions.spot_of(centre), blast, centre, magical=True)


@EFFECTS.add("smite")
async def _smite(attempt: Attempt, effect: Effect, who: Character) -> None:
    """A slam of Impact `amount`, with whatever the caster's element adds."""
    state = attempt.state
    attempt["incendiary"] = attempt["burn"]
    result = await hits.strike(attempt, attempt.actor, who, None, impact=attempt.value(effect.amount))
    if result is not None and result.success and not who.dead:
        if attempt["can.earth"]:
            await force(state, who, "avoid-entanglement", attempt, attempt.actor, grip=attempt["flow"])
        if attempt["slow"]:
            await gain(state, who, "slow", attempt)


@EFFECTS.add("compel")
async def _compel(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They obey for `amount` minutes. Against a qualified success they may spend Stamina and do nothing."""
    state, minutes, flow = attempt.state, attempt.value(effect.amount), attempt["flow"]
    if not attempt["decisive"] and stamina(state, who) >= flow:
        options = [Option("obey", "Obey", False), Option("resist", f"Spend {flow} Stamina, and do nothing", True)]
        if await choose(who.player, f"Does {who.name} obey?", options, offer="plea"):
            wounds.drain(state, who, flow)
            who.marks["idle"] = state.clock + TURN
            say(state, who, f" spends {flow} Stamina, and does nothing.", rule="powers")
            return
    say(state, who, " obeys ", attempt.actor, f" for {counted(minutes, 'minute')}.", rule="powers")
    timers.later(
        state,
        who,
        minutes * MINUTE,
        "complies",
        Effect("tell", text="is their own master again."),
        text="Stops obeying",
    )


@EFFECTS.add("probe")
def _probe(attempt: Attempt, effect: Effect, who: Character) -> None:
    theirs, own = (
        max(sheet_of(attempt.state, each).values[trait] for trait in EXTRAORDINARY) for each in (who, attempt.actor)
    )
    power = "no extraordinary power" if not theirs else "extraordinary power"
    if theirs and attempt["decisive"]:
        power += f" {'greater than' if theirs > own else 'equal to' if theirs == own else 'less than'} their own"
    thoughts = ", and knows their thoughts" * attempt["decisive"]
    say(attempt.state, attempt.actor, " senses that ", who, f" has {power}{thoughts}.", rule="powers")


@EFFECTS.add("raise")
async def _raise(attempt: Attempt, effect: Effect, who: Character) -> None:
    """After a decisive healing the caster may try to remove a restriction, or death itself, at once."""
    state, healer = attempt.state, attempt.actor
    ills = [held for held in who.build.qualities if held.quality.restriction and held.source is Source.GAINED]
    options: list[Option[Held | None]] = [Option(held.key, held.name, held) for held in ills if not who.dead]
    task = state.task("remove-a-temporary-restriction")
    if task is None or not (options or (who.dead and attempt["can.raise_dead"])):
        return
    held = (
        await choose(healer.player, f"What does the healing try to lift from {who.name}?", options, offer="cure")
        if options
        else None
    )
    if held is not None:
        await perform(Attempt(state, healer, task, (who,), Plan(healer.id, task.id, [who.id], held.key), attempt))
        return
    death = replace(
        task,
        name="Raise the Dead",
        target=13 + attempt["days_dead"],
        circumstances=(),
        modifiers=(),
        decisive=(),
        qualified=(),
        failure=task.failure[:1],
    )
    if (await perform(Attempt(state, healer, death, (who,), cause=attempt))).success:
        who.conditions, who.lost = [Condition.PRONE], sheet_of(state, who).values["stamina"]
        for each in temporary(who):
            release(who, each)
        say(state, who, " lives again.", rule="powers")


@EFFECTS.add("hurl")
async def _hurl(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They are thrown `amount` metres away from the caster, and collide with whatever stops them."""
    state, metres, start = attempt.state, attempt.value(effect.amount), (who.at, who.along)
    if who is attempt.actor:
        who.counts["stride"], who.counts["gait"] = metres, movement.STRIDES.index("leap")
        return
    await apply(attempt, [Effect("shove", amount=metres, who=Who.TARGET)])
    if (board := state.map) is None or who.at is None or start[0] is None or attempt.actor.at is None:
        return
    way = maps.bearing(attempt.actor.at, start[0])
    if board.scale.between(start[0], ahead := way.ahead(who.at)) <= metres and board.holds(ahead):
        await driving.crash(
            attempt,
            who,
            next((each for each in state.cast.values() if each.at == ahead and not each.secret), None),
            metres,
        )


@EFFECTS.add("teleport")
async def _teleport(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They are moved up to `amount` metres, or as far as was declared, through anything."""
    state, board, seat = attempt.state, attempt.state.map, attempt.actor.player
    metres = max(attempt.value(effect.amount), attempt["journey_metres"])
    say(state, who, f" is teleported up to {metres:,} m.", rule="powers")
    if board is None or (start := who.at) is None:
        step = Number(f"How far does {who.name} go, towards the foes' side or back?", -metres, metres, 0)
        await movement.arrive(state, who, who.along + await ask(seat, "teleport", step))
        return
    known = board if seat == GM else maps.known(board, state.fog)

    def check(cell: Position) -> None:
        if cell != start and (
            board.scale.between(start, (cell[0], cell[1])) > metres or not maps.standable(known, (cell[0], cell[1]))
        ):
            raise Illegal(f"Choose an open square within {metres} m.", "powers")

    near = [start, *list(maps.reach(known, start, min(metres, _FOCUSED_WITHIN)))[-8:]]
    goal = await ask(
        seat,
        "teleport",
        Point(
            f"Where does {who.name} appear?",
            board.bounds,
            lambda: [(maps.square_name(cell), cell) for cell in near],
            check,
        ),
    )
    await movement.arrive(state, who, (goal[0], goal[1]))


def _rising(traits: Mapping[str, str]) -> Callable[[Attempt], list[Option[str]]]:
    return lambda attempt: [Option(trait, f"{trait.title()}, by {attempt[by]}", trait) for trait, by in traits.items()]


SUBJECTS.update(
    {
        "blessing": lambda attempt: _gifts(attempt, False),
        "curse": lambda attempt: _gifts(attempt, True),
        "trait to boost": _rising(_BOOSTS),
        "trait to protect": _rising(_PROTECTIONS),
    }
)
noughts("burn")
FACTS.update(
    portent=lambda attempt: max(
        (item.grade for each, item in carried(attempt.actor, Use.PORTENT) if each.place is Place.WIELDED), default=0
    ),
    range_penalty=lambda attempt: circumstances.graded("distance", attempt["distance"]),
    leap_penalty=lambda attempt: circumstances.graded("distance", attempt["journey_metres"]) // 2,
)
