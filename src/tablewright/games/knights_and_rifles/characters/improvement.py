"""Sessions, and spending the Determination that they bring."""

from __future__ import annotations

from msgspec.structs import replace

from tablewright.engine.log import Kind, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import OneOf, Option
from tablewright.games.knights_and_rifles.characters import legality
from tablewright.games.knights_and_rifles.characters.builder import MOST_QUALITIES
from tablewright.games.knights_and_rifles.characters.qualities import Quality
from tablewright.games.knights_and_rifles.damage import clock
from tablewright.games.knights_and_rifles.damage.restrictions import held_as, hold, holding, release
from tablewright.games.knights_and_rifles.state import (
    MUNDANE,
    TRAITS,
    Campaign,
    Character,
    Held,
    Pace,
    Source,
    Stage,
    Tone,
)
from tablewright.games.knights_and_rifles.tasks.interpreter import fire
from tablewright.games.knights_and_rifles.whereabouts import say

PER_PICK, PER_MUNDANE_RANK, PER_EXTRAORDINARY_RANK = 2, 20, 10
SESSIONS_A_POINT = {Pace.FAST: 1, Pace.AVERAGE: 2, Pace.SLOW: 4}
CAPS = {Tone.GRITTY: 3, Tone.DANGEROUS: 6, Tone.HEROIC: 19}


async def next_session(state: Campaign, refund: bool) -> None:
    state.session += 1
    tell(Kind.HEADING, f"Session {state.session + 1}")
    every = SESSIONS_A_POINT.get(state.options.pace)
    for who in [
        each for each in state.cast.values() if each.seat and each.stage is not Stage.BUILDING and not each.dead
    ]:
        if who.stage is Stage.IMPROVING:
            _cap(state, who)
        who.determination += who.spent if refund else 0
        who.spent, who.counts = 0, {}
        if every and state.session % every == 0:
            who.determination += 1
            who.stage = Stage.IMPROVING
            say(state, who, f" gains a point of Determination, and has {who.determination}.", rule="improvement")
        await fire(state, who, "session_begins")
        if not who.dead:
            await clock.begin_day(state, who)


def _cap(state: Campaign, who: Character) -> None:
    who.stage = Stage.PLAYING
    if who.determination > (cap := CAPS.get(state.options.tone, who.determination)):
        who.determination = cap
        say(state, who, f" keeps {cap} Determination, which is this campaign's limit.", rule="improvement")


def purchases(state: Campaign, who: Character, each: int, means: int) -> list[Option[tuple[Held, Held | None, int]]]:
    """Each strength that they can afford at `each` a pick: as they would hold it, what it replaces, and its price."""
    found, build = [], who.build
    for quality in sorted(state.all_qualities().values(), key=lambda quality: quality.name):
        if quality.restriction or (quality.group == "extraordinary" and not state.options.extraordinary):
            continue
        for new, old in _ways_to_gain(state, who, quality):
            price = each * max(1, legality.picks_of(build, new) - (legality.picks_of(build, old) if old else 0))
            trial = replace(
                who, build=replace(build, qualities=(*(held for held in build.qualities if held is not old), new))
            )
            unfocused = bool(quality.focus) and not new.focus
            if price <= means and (
                unfocused
                or not (quality.needs or quality.replaces)
                or not any(legality.quality_problems(state, trial, new))
            ):
                found.append(Option(f"{new.key}:{new.levels}", f"{new.name}, for {price}", (new, old, price)))
    return found


def _ways_to_gain(state: Campaign, who: Character, quality: Quality) -> list[tuple[Held, Held | None]]:
    fresh, own = holding(state, quality.id, source=Source.GAINED), who.build.qualities
    ways: list[tuple[Held, Held | None]] = []
    lesser = [held for held in own if held.id in quality.replaces]
    covered = any(quality.id in held.quality.replaces and not held.focus for held in own)
    if held_as(who, fresh.key) is None and len(own) < MOST_QUALITIES and not covered and (quality.focus or not lesser):
        ways.append((fresh, None))
    ways += [
        (replace(held, levels=held.levels + 1), held)
        for held in own
        if held.id == quality.id and held.levels < quality.levels and not held.temporary
    ]
    return ways + [
        (replace(fresh, focus=held.focus), held)
        for held in lesser[: None if quality.focus else 1]
        if held.focus or not quality.focus
    ]


def learn(who: Character, new: Held, old: Held | None) -> None:
    for lost in [
        held
        for held in who.build.qualities
        if (held is old and old.key != new.key) or (new.id == "reputation" and held.id == "blank")
    ]:
        release(who, lost)
    hold(who, new)


def owed(state: Campaign, who: Character) -> list[Offer]:
    def buy(choice: tuple[Held, Held | None, int]) -> None:
        new, old, price = choice
        learn(who, new, old)
        who.determination -= price
        say(state, who, f" learns {new.name}, for {price} Determination.", rule="improvement")

    def raise_trait(choice: tuple[str, int]) -> None:
        trait, price = choice
        who.build = replace(who.build, **{trait: getattr(who.build, trait) + 1})
        who.determination -= price
        say(state, who, f" raises {trait.title()}, for {price} Determination.", rule="improvement")

    offers = [Offer("improved", "Keep the rest of my Determination", lambda: _cap(state, who), weight=2)]
    if who.determination >= PER_PICK and len(who.build.qualities) < MOST_QUALITIES:
        offers.append(
            Offer(
                "improve",
                "Learn a strength",
                buy,
                lambda: OneOf("Which?", purchases(state, who, PER_PICK, who.determination)),
                rule="improvement",
                verb="Learn it",
            )
        )
    prices = {
        trait: PER_MUNDANE_RANK if trait in MUNDANE else PER_EXTRAORDINARY_RANK
        for trait in TRAITS
        if state.options.raise_traits
    }
    ranks = [
        Option(trait, f"{trait.title()}, for {price}", (trait, price))
        for trait, price in prices.items()
        if price <= who.determination and 0 < getattr(who.build, trait) < legality.top_rank(who.build, trait)
    ]
    return (
        [*offers, Offer("raise", "Raise a trait", raise_trait, lambda: OneOf("Which?", ranks), rule="improvement")]
        if ranks
        else offers
    )
