"""Building a roll: the risk that a player takes, what they spend, and what each choice does to the odds."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct, field

from tablewright.engine.dice import roll
from tablewright.engine.log import Seat, Term, counted, total, working
from tablewright.engine.odds import Chance, Forecast, percent
from tablewright.engine.offers import Offer
from tablewright.engine.prompts import ask, sealed
from tablewright.engine.questions import Form, Question, SomeOf
from tablewright.games.to_serve_the_earth import market, parts, rolls
from tablewright.games.to_serve_the_earth.ledger import post
from tablewright.games.to_serve_the_earth.sheets import Part
from tablewright.games.to_serve_the_earth.state import World
from tablewright.games.to_serve_the_earth.tray import Cast, Pool, Reading
from tablewright.games.to_serve_the_earth.words import steps

MOST_RISK, MOST_PURE_RISK, MOST_RECKLESS = 3, 6, 3
QUIRK_RISK = 3
_MOST_DARMA_SHOWN = 9


class Stake(NamedTuple):
    risk: int = 0
    reckless: int = 0
    darma: int = 0
    parts: Sequence[Part] = ()


class Gamble(Struct):
    """A roll as it stands before its roller's own choices. It is won by a result of `goal` or more."""

    seat: Seat
    label: str
    pool: Pool
    least: int = 0
    most: int = MOST_RISK
    goal: int = 1
    prize: str = "succeed"
    owned: list[Part] = field(default_factory=list)
    usable: Sequence[Part] = ()


def pure_risk(seat: Seat, label: str, reading: Reading = Reading.RAW) -> Gamble:
    return Gamble(seat, label, Pool(reading), 1, MOST_PURE_RISK, prize="score" if reading is Reading.RAW else "succeed")


def stake_fields(world: World, gamble: Gamble) -> dict[str, Question[Any]]:
    fields: dict[str, Question[Any]] = {
        "risk": steps("Risk", gamble.least, gamble.most, "risk", "each step adds a die to both pools")
    }
    if gamble.usable:
        fields["parts"] = SomeOf("Parts to use", parts.part_options(list(gamble.usable)), rule="parts")
    if world.options.reckless:
        fields["reckless"] = steps("Reckless Chance", 0, MOST_RECKLESS, "risk", "a victory and two Problems each")
    if darma := world.players[gamble.seat].darma:
        hint = "you can also buy them after the roll"
        fields["darma"] = steps("Action dice for Darma", 0, min(darma, _MOST_DARMA_SHOWN), "darma", hint)
    return fields


def stake_form(world: World, gamble: Gamble) -> Form[Stake]:
    return Form(gamble.label, stake_fields(world, gamble), Stake)


def staked(world: World, gamble: Gamble, stake: Stake) -> Pool:
    base = gamble.pool
    terms = base.action[:], base.trouble[:], base.victories[:], base.problems[:]
    pool = Pool(base.reading, *terms, base.floor, base.need)
    if stake.risk:
        pool.action.append(Term(stake.risk, "risk"))
        pool.trouble.append(Term(stake.risk, "risk"))
    if stake.darma:
        pool.action.append(Term(stake.darma, "Darma"))
    if stake.reckless:
        rolls.reckless_chance(pool, stake.reckless)
    for part in stake.parts:
        parts.apply(world, part, pool)
    return pool


def forecast(world: World, gamble: Gamble, stake: Stake) -> Forecast:
    """One bar for each step of risk. The odds are those of the dice, before any Problem is bought off."""
    sure = gamble.pool.reading is Reading.NO_FAIL
    prize = "score" if sure else gamble.prize

    def chances(pool: Pool) -> list[Fraction]:
        odds = rolls.tallies(pool)

        def won(victories: int, problems: int) -> bool:
            return victories > 0 if sure else rolls.result(pool, victories, problems) >= gamble.goal

        return [
            odds.chance(lambda tally: won(*tally)),
            odds.chance(lambda tally: won(tally[0], 0)),
            odds.chance(lambda tally: tally[1] > 0),
            odds.chance(lambda tally: rolls.result(pool, *tally) < 0),
        ]

    ladder = {
        risk: chances(staked(world, gamble, stake._replace(risk=risk))) for risk in range(gamble.least, gamble.most + 1)
    }
    win, rescued, problem, disaster = ladder[stake.risk]
    bad = "Catastrophe" if gamble.pool.reading is Reading.LEVEL else "Net Problems"
    bars = [
        Chance(f"{'▸ ' * (risk == stake.risk)}Risk {risk}", row[0], "good" if risk == stake.risk else "even")
        for risk, row in ladder.items()
    ]
    bars += [Chance("If all are bought off", rescued, "good")] * (rescued != win)
    bars += [Chance(label, chance, "bad") for label, chance in (("Any Problem", problem), (bad, disaster)) if chance]
    table = [[str(risk), *map(percent, row)] for risk, row in ladder.items()]
    header = ["Risk", f"To {prize}", "If bought off", "Any Problem", bad]
    lines = itemised(staked(world, gamble, stake))
    return Forecast(f"{percent(win)} to {prize}", bars, lines, "Every step of risk", [header, *table])


def itemised(pool: Pool) -> list[str]:
    action, trouble = rolls.action_dice(pool).summary.count, rolls.trouble_dice(pool).summary.count
    lines = [
        f"{counted(count, f'{name} die', f'{name} dice')}{f': {working(terms)}' if terms else ''}"
        for name, count, terms in (("Action", action, pool.action), ("Trouble", trouble, pool.trouble))
    ]
    lines += [f"Automatic victories: {working(pool.victories)}"] * bool(pool.victories)
    lines += [f"Automatic Problems: {working(pool.problems)}"] * bool(pool.problems)
    lines += [f"{pool.need} victories are needed"] * (pool.need > 1)
    return lines + [f"Action dice score from {pool.target}"] * (pool.target != rolls.SCORES_FROM)


async def throw(world: World, gamble: Gamble, stake: Stake) -> Cast:
    player = world.players[gamble.seat]
    if stake.darma:
        stake = stake._replace(darma=min(stake.darma, player.darma))
        post(player, "Bought Action dice", darma=-stake.darma)
    pool = staked(world, gamble, stake)
    parts.use_up(gamble.owned, list(stake.parts))
    won, action = await roll(gamble.seat, f"{gamble.label}, Action dice", rolls.action_dice(pool))
    bad, trouble = await roll(gamble.seat, "Trouble dice", rolls.trouble_dice(pool))
    return Cast(
        gamble.seat, gamble.label, pool, action, trouble, won + total(pool.victories), bad + total(pool.problems)
    )


async def stake_on(world: World, gamble: Gamble) -> Stake:
    return await ask(
        gamble.seat,
        "roll",
        lambda: stake_form(world, gamble),
        verb="Roll",
        forecast=lambda stake: forecast(world, gamble, stake),
    )


def gamble_offer(
    world: World,
    offer: str,
    label: str,
    gamble: Gamble,
    run: Callable[[World, Gamble, Stake], Awaitable[None]],
    hint: str,
    rule: str,
) -> Offer:
    """A roll that needs nothing but its roller's stake."""
    form, odds = partial(stake_form, world, gamble), partial(forecast, world, gamble)
    return Offer(offer, label, partial(run, world, gamble), form, hint=hint, verb="Roll", rule=rule, forecast=odds)


async def play(world: World, gamble: Gamble, stake: Stake) -> Cast:
    """One roll, from the throw to the last Problem settled."""
    world.casts = [await throw(world, gamble, stake)]
    await market.settle(world)
    return world.casts[0]


async def contend(
    world: World,
    title: str,
    gambles: Sequence[Gamble],
    trading: bool = True,
    standing: Mapping[Seat, Stake] | None = None,
) -> list[Cast]:
    """Several seats choose their risk unseen, and roll together. Those with a `standing` stake are not asked."""

    def asking(gamble: Gamble) -> Callable[[], Form[Stake]]:
        return lambda: stake_form(world, gamble)

    stakes = dict(standing or {})
    by_seat = {gamble.seat: gamble for gamble in gambles if gamble.seat not in stakes}
    stakes |= await sealed(
        title,
        "roll",
        {seat: asking(gamble) for seat, gamble in by_seat.items()},
        forecast=lambda seat, stake: forecast(world, by_seat[seat], stake),
    )
    world.casts = [await throw(world, gamble, stakes[gamble.seat]) for gamble in gambles]
    await market.settle(world, trading)
    return world.casts
