"""What a new character has spent, and which rules of building they break."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tablewright.engine.log import total
from tablewright.games.knights_and_rifles.catalogue.cast import Pick
from tablewright.games.knights_and_rifles.catalogue.shelves import AILMENTS, ANCESTRIES
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.state import (
    EXTRAORDINARY,
    MUNDANE,
    TRAITS,
    Build,
    Campaign,
    Carried,
    Character,
    Held,
    Place,
    Source,
)
from tablewright.games.knights_and_rifles.tasks.interpreter import answering

POINTS, TOP_RANK, MOST_PICKS, FREE_RANKS = 7, 4, 3, 4
_FREE_CLOTHES = {"clothing/fine": 2, "clothing/noble": 4}


class Problem(NamedTuple):
    text: str
    rule: str


class Budget(NamedTuple):
    """Gear is counted in items of Expense 0, and each point of Expense triples an item's worth."""

    points: int
    earned: int
    spent: int
    gear: int
    most_gear: int


def points_of(build: Build) -> int:
    return sum(getattr(build, trait) for trait in MUNDANE) + sum(
        -(-getattr(build, trait) // 2) for trait in EXTRAORDINARY
    )


def top_rank(build: Build, trait: str) -> int:
    return TOP_RANK + any(
        held.id == "out-of-the-ordinary" and trait in held.focus.split("-") for held in build.qualities
    )


def picks_of(build: Build, held: Held) -> int:
    quality = held.quality
    if held.id == "addiction" and (poison := AILMENTS.get(f"poisons/{held.focus}")) is not None:
        return poison.expense or 1
    if held.id == "rank" and any(each.id in ("rhetoric", "status") for each in build.qualities):
        return max(1, held.levels - FREE_RANKS + 1)
    return quality.focus_costs.get(held.focus, quality.cost) * held.levels


def _inborn(build: Build, held: Held) -> int:
    """The levels of it that come with the ancestry."""
    ancestry = ANCESTRIES[build.ancestry]
    others = {each.id for each in build.qualities if each.source is Source.FREE and each is not held}
    choice = () if any(pick.id in others for pick in ancestry.one_free_of) else ancestry.one_free_of
    picks = (*ancestry.free_strengths, *ancestry.fixed_restrictions, *choice)
    return next((pick.levels for pick in picks if pick.id == held.id), 0)


def _paid(build: Build, held: Held) -> int:
    """What comes with the ancestry is free, and so is the first pick of a distinguishing one."""
    if held.source is Source.PICKED:
        return picks_of(build, held)
    inborn, special = _inborn(build, held), held.source is Source.DISTINGUISHING
    if not special and not (inborn and held.source is Source.FREE):
        return 0
    return max(0, picks_of(build, replace(held, levels=held.levels - inborn)) - special)


def _worth(state: Campaign, who: Character, thing: Carried) -> int:
    sheet = sheet_of(state, who)
    if sheet.values.get("has.status", 0) >= _FREE_CLOTHES.get(thing.key, 99):
        return 0
    item = thing.item
    fitted = item.kind in ("armour", "helmet") or item.table == "clothing"
    return int(3 ** (item.expense + fitted * sheet.can("outsize"))) * thing.count


def budget(state: Campaign, who: Character) -> Budget:
    build, wealth = who.build, sheet_of(state, who).values["wealth"]
    earned, spent = (
        sum(_paid(build, held) for held in build.qualities if held.quality.restriction is kind)
        for kind in (True, False)
    )
    gear = sum(_worth(state, who, each) for each in build.gear) + sum(3**stack for stack in who.purse)
    return Budget(points_of(build), earned, spent, gear, (2 * 9 + 3 * 3 + 5) * 3**wealth // 3 + 4 * (not wealth))


def _listed(picks: tuple[Pick, ...], held: Held) -> bool:
    return any(pick.id in (held.id, *held.quality.replaces) and pick.focus in ("", held.focus) for pick in picks)


def quality_problems(state: Campaign, who: Character, held: Held) -> Iterator[Problem]:
    quality, rule = held.quality, f"quality:{held.id}"
    if quality.focus and not held.focus:
        yield Problem(f"{quality.name} needs its {quality.focus} chosen.", "picks")
        return
    about = answering(state, who, None, held)
    for need in quality.needs:
        if not about.value(need.holds):
            yield Problem(f"{held.name} {need.says}.", rule)
    for other in who.build.qualities:
        if other.id in quality.replaces and other.focus == held.focus:
            yield Problem(f"{held.name} takes the place of {other.name}.", rule)
    if (
        quality.group == "extraordinary"
        and not quality.restriction
        and held.source is not Source.FREE
        and not state.options.extraordinary
    ):
        yield Problem(f"{quality.name} is extraordinary, and this table plays without such strengths.", "picks")


def problems(state: Campaign, who: Character) -> list[Problem]:
    build, spent, found = who.build, budget(state, who), []
    ancestry = ANCESTRIES[build.ancestry]
    if spent.points > POINTS:
        found.append(Problem(f"The traits cost {spent.points} points, and there are {POINTS}.", "traits"))
    found += [
        Problem(f"{trait.title()} cannot be above {top_rank(build, trait)}.", "traits")
        for trait in TRAITS
        if getattr(build, trait) > top_rank(build, trait)
    ]
    if spent.earned > MOST_PICKS:
        found.append(Problem(f"The restrictions come to {spent.earned} picks, and {MOST_PICKS} is the most.", "picks"))
    if spent.spent > (earned := min(spent.earned, MOST_PICKS) + build.traded):
        payers = "restrictions and Wealth" if build.traded else "restrictions"
        found.append(Problem(f"The strengths cost {spent.spent}, and the {payers} pay for {earned}.", "picks"))
    if build.traded and total(sheet_of(state, who).terms["wealth"]) < 0:
        found.append(Problem("More Wealth is traded for picks than there is.", "picks"))
    special = [held for held in build.qualities if held.source is Source.DISTINGUISHING]
    burdens, gifts = ([held for held in special if held.quality.restriction is kind] for kind in (True, False))
    if len(burdens) > 1 or len(gifts) > len(burdens):
        found.append(
            Problem("One distinguishing restriction pays for one distinguishing strength, and no more.", "picks")
        )
    for held in special:
        if not _listed(ancestry.restrictions if held.quality.restriction else ancestry.strengths, held):
            found.append(Problem(f"{held.name} is not distinguishing for {ancestry.name}.", "picks"))
    found += [
        Problem(f"{ancestry.name} always have {state.all_qualities()[pick.id].name}.", "picks")
        for pick in ancestry.fixed_restrictions
        if all(held.id != pick.id for held in build.qualities)
    ]
    for held in build.qualities:
        if held.source is not Source.FREE:
            found += quality_problems(state, who, held)
    values = sheet_of(state, who).values
    if len(who.languages) > values["languages"]:
        found.append(Problem(f"{who.name} can know {values['languages']} languages at most.", "picks"))
    if spent.gear > spent.most_gear:
        found.append(Problem(f"The gear is more than Wealth {values['wealth']} starts with.", "gear"))
    found += [
        Problem(f"{each.name} is not made until the {each.item.period} period.", "gear")
        for each in build.gear
        if each.item.period > state.options.period
    ]
    if values["overloaded"]:
        found.append(Problem(f"Load {values['load']} is more than Max Load {values['max_load']}.", "encumbrance"))
    found += [
        Problem(f"{each.name} is heavier than Max Lift {values['max_lift']}.", "encumbrance")
        for each in build.gear
        if state.options.encumbrance and each.place is not Place.ELSEWHERE and int(each.item.load) > values["max_lift"]
    ]
    return found


def may_play(state: Campaign, who: Character) -> bool:
    return all(each.text in who.allowed for each in problems(state, who))
