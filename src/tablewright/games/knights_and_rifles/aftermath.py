"""What is put in order after every action. Most actions leave nothing to do, and this finds that out in one pass."""

from collections.abc import Awaitable

from tablewright.games.knights_and_rifles import ailments, ammunition, bot
from tablewright.games.knights_and_rifles.battle import carrying
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.characters.wealth import weigh_purse
from tablewright.games.knights_and_rifles.hooks import AFTERWARDS
from tablewright.games.knights_and_rifles.journeys import land
from tablewright.games.knights_and_rifles.state import Campaign
from tablewright.games.knights_and_rifles.vehicles import crew


def _follow(state: Campaign) -> Awaitable[None] | None:
    return _with_the_bot(state) if state.screen.autopilot else _tidy(state)


async def _with_the_bot(state: Campaign) -> None:
    carrying.let_fall(state)
    await bot.autopilot(state)
    if (work := _tidy(state)) is not None:
        await work


def _tidy(state: Campaign) -> Awaitable[None] | None:
    world, cast, options = state.world, state.cast, state.options
    attached = changed = False
    for who in cast.values():
        if who.grip is not None or who.aboard:
            attached = True
        known_for, sheet = who.build.worked_out
        if known_for is not options or sheet.tidy_with != who.purse:
            changed = True
    if attached:
        carrying.let_fall(state)
        crew.keep_together(state)
    weighed = supplied = gone = False
    for key, needs in world.needs.items():
        if needs.gravity:
            weighed = True
        if needs.used:
            supplied = True
        if key not in cast:
            gone = True
    if supplied:
        ammunition.take_stock(state)
    work = land.feel_the_place(state, weighed) if weighed or world.warmth is not None or world.land.harsh else None
    if changed or attached:
        _tidy_builds(state)
    if gone:
        for key in world.needs.keys() - cast.keys():
            del world.needs[key]
    return work


def _tidy_builds(state: Campaign) -> None:
    """What depends only on a build, a purse and the options is not looked at again until one of those changes."""
    for who in state.cast.values():
        if sheet_of(state, who).tidy_with != who.purse:
            if who.build.with_poison and who.build.qualities[-1].temporary:
                ailments.wear_off(state, who)
            weigh_purse(state, who)
            sheet_of(state, who).tidy_with = who.purse.copy()


AFTERWARDS.append(_follow)
