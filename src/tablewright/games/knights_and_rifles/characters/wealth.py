"""Wealth, currency and paying for things."""

from functools import cache

from msgspec.structs import replace

from tablewright.games.knights_and_rifles.caching import bounded_cache
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.world import Currency
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.hooks import EFFECTS
from tablewright.games.knights_and_rifles.state import Campaign, Character
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import amount_of, fire, force
from tablewright.games.knights_and_rifles.tasks.records import Effect
from tablewright.games.knights_and_rifles.whereabouts import say


def adjust(who: Character, name: str, change: int) -> None:
    adjusted = who.build.adjusted | {name: who.build.adjusted.get(name, 0) + change}
    who.build = replace(who.build, adjusted={key: value for key, value in adjusted.items() if value})


def take_from_purse(who: Character, expense: int) -> bool:
    """Three stacks of currency make one of the next Expense, so a larger stack leaves change."""
    worth = sum(3**stack for stack in who.purse) - 3**expense
    if worth < 0:
        return False
    who.purse, stack = [], 0
    while worth:
        worth, count = divmod(worth, 3)
        who.purse += [stack] * count
        stack += 1
    return True


@cache
def coin_of(period: Period, expense: int) -> Currency | None:
    """The era's newest money. A stack too large for that is a tablet or a note, where there are any."""
    known = [row for row in shelves.CURRENCY.rows if row.period <= period]
    fitting = [row for row in known if row.least <= expense <= (expense if row.most is None else row.most)]
    return max(fitting, key=lambda row: (row.divisible, row.period.order), default=known[-1] if known else None)


@bounded_cache(256)
def _load_of(period: Period, *stacks: int) -> float:
    return sum(coin.load for stack in stacks if (coin := coin_of(period, stack)) is not None)


def weigh_purse(state: Campaign, who: Character) -> None:
    if (load := _load_of(state.options.period, *who.purse)) != who.build.purse_load:
        who.build = replace(who.build, purse_load=load)


async def change_wealth(state: Campaign, who: Character, change: int, cause: Attempt | None = None) -> None:
    adjust(who, "wealth", change)
    say(state, who, f" now has Wealth {sheet_of(state, who).values['wealth']}.", rule="wealth")
    await fire(state, who, "wealth_rose" if change > 0 else "wealth_fell", cause)


async def pay(state: Campaign, who: Character, expense: int, cause: Attempt | None = None) -> None:
    wealth = sheet_of(state, who).values["wealth"]
    if expense < wealth:
        say(state, who, f" easily pays Expense {expense}.", rule="wealth")
    elif take_from_purse(who, expense):
        say(state, who, f" pays Expense {expense} in currency.", rule="wealth")
    elif wealth:
        await change_wealth(state, who, -1, cause)
    elif cause is None or cause.task.id != "avoid-legal-trouble":
        say(state, who, f" cannot pay Expense {expense}.", rule="wealth")
        await force(state, who, "avoid-legal-trouble", cause)
    else:
        say(state, who, " cannot pay the fine, and is taken into custody.")


@EFFECTS.add("pay")
async def _pay(attempt: Attempt, effect: Effect, who: Character) -> None:
    await pay(attempt.state, who, await amount_of(attempt, effect.amount, who, "Expense"), attempt)
