"""Special Parts: what their upgrades do to a roll, and how they gain and lose them."""

from __future__ import annotations

from typing import Any, NamedTuple

from tablewright.engine.log import Kind, Seat, Term, tell
from tablewright.engine.questions import Form, OneOf, Option, Question, Text
from tablewright.engine.refusals import Illegal
from tablewright.games.to_serve_the_earth import judging
from tablewright.games.to_serve_the_earth.rolls import ONE_TIME_FROM, WIDE_ONE_TIME_FROM
from tablewright.games.to_serve_the_earth.sheets import Part, Upgrade
from tablewright.games.to_serve_the_earth.state import World
from tablewright.games.to_serve_the_earth.tray import Pool
from tablewright.games.to_serve_the_earth.words import NAME, PHRASE, ideas

MOST_VALUE = 5
NEEDS = {
    Upgrade.POWERFUL: Upgrade.ENHANCES,
    Upgrade.EXTREME: Upgrade.POWERFUL,
    Upgrade.NEVER_FAILS: Upgrade.POWERFUL,
    Upgrade.STURDY: Upgrade.RELIABLE,
    Upgrade.HARDENED: Upgrade.STURDY,
}
WORDED = (Upgrade.USEFUL, Upgrade.OTHER)
_DICE = {Upgrade.ENHANCES: 1, Upgrade.POWERFUL: 1, Upgrade.EXTREME: 1, Upgrade.NEVER_FAILS: -2}
_GUARDS = (Upgrade.RELIABLE, Upgrade.STURDY, Upgrade.HARDENED)
EFFECTS = {
    Upgrade.ENHANCES: "+1 Action die",
    Upgrade.POWERFUL: "+2 Action dice in all",
    Upgrade.EXTREME: "+3 Action dice in all",
    Upgrade.NEVER_FAILS: "a victory in place of two of its dice",
    Upgrade.ONE_TIME: "Action dice score on lower faces, and it is used up",
    Upgrade.USEFUL: "applies in one more circumstance",
    Upgrade.RELIABLE: "−1 Trouble die",
    Upgrade.STURDY: "−2 Trouble dice in all",
    Upgrade.HARDENED: "−3 Trouble dice in all",
    Upgrade.OTHER: "a power of your own, if the GM agrees",
}


def apply(world: World, part: Part, pool: Pool) -> None:
    if dice := sum(_DICE.get(upgrade, 0) for upgrade in part.upgrades):
        pool.action.append(Term(dice, part.name))
    if guard := sum(upgrade in _GUARDS for upgrade in part.upgrades):
        pool.trouble.append(Term(-guard, part.name))
    if Upgrade.NEVER_FAILS in part.upgrades:
        pool.victories.append(Term(1, part.name))
    if Upgrade.ONE_TIME in part.upgrades:
        pool.target = WIDE_ONE_TIME_FROM if world.options.wide_one_time else ONE_TIME_FROM


def use_up(owned: list[Part], used: list[Part]) -> None:
    for part in used:
        if Upgrade.ONE_TIME in part.upgrades:
            owned.remove(part)
            tell(Kind.DETAIL, f"{part.name} is used up.", rule="parts")


def part_options(parts: list[Part]) -> list[Option[Part]]:
    return [Option(part.id, f"{part.name} ({', '.join(part.upgrades)})", part) for part in parts]


def obstacle(upgrades: list[Upgrade], upgrade: Upgrade) -> str:
    if len(upgrades) >= MOST_VALUE:
        return f"A Part's value is {MOST_VALUE} at most."
    if upgrade in upgrades and upgrade not in WORDED:
        return f"That Part already has {upgrade}."
    if upgrade in NEEDS and NEEDS[upgrade] not in upgrades:
        return f"{upgrade} needs {NEEDS[upgrade]} first."
    return ""


def removable(part: Part) -> list[int]:
    """The places of the upgrades that no other depends on."""
    needed = {NEEDS.get(upgrade) for upgrade in part.upgrades}
    return [index for index, upgrade in enumerate(part.upgrades) if upgrade not in needed]


def strip(owned: list[Part], part: Part, index: int) -> None:
    if part.upgrades[index] in WORDED:
        del part.notes[sum(upgrade in WORDED for upgrade in part.upgrades[:index])]
    del part.upgrades[index]
    if not part.upgrades:
        owned.remove(part)


class Fitting(NamedTuple):
    """One upgrade, for a Part that is owned or, if `part` is None, for a new one."""

    part: Part | None
    upgrade: Upgrade
    name: str
    words: str


def fitting_form(world: World, owned: list[Part]) -> Form[Fitting]:
    holders = {part.id: part for part in owned}
    options = [
        Option(
            f"{key}:{upgrade}",
            f"{part.name if part else 'A new Part'}: {upgrade} ({EFFECTS[upgrade]})",
            (part, upgrade),
        )
        for key, part in (*holders.items(), ("new", None))
        for upgrade in Upgrade
        if not obstacle(part.upgrades if part else [], upgrade)
    ]

    def why_not(answer: object) -> Illegal | None:
        key, _, upgrade = str(answer).partition(":")
        if upgrade not in EFFECTS or not (key in holders or key == "new"):
            return None
        return Illegal(obstacle(holders[key].upgrades if key in holders else [], Upgrade(upgrade)), "parts")

    def make(upgrade: tuple[Part | None, Upgrade], name: str, words: str) -> Fitting:
        if upgrade[0] is None and not name:
            raise Illegal("A new Part needs a name.", "parts")
        if (upgrade[0] is None or upgrade[1] in WORDED) and not words:
            raise Illegal("Say when it applies, or what it does.", "parts")
        return Fitting(*upgrade, name, words)

    name, use = ideas().parts[world.serial % len(ideas().parts)]
    fields: dict[str, Question[Any]] = {
        "upgrade": OneOf("Which upgrade?", options, why_not=why_not),
        "name": Text("Its name", NAME, optional=True, hint="for a new Part", ideas=[name]),
        "words": Text("When it applies", PHRASE, optional=True, hint="for a new Part, Useful or Other", ideas=[use]),
    }
    return Form("", fields, make)


async def fit(world: World, seat: Seat, owned: list[Part], fitting: Fitting) -> Part | None:
    """None if the GM refuses a custom power."""
    part, upgrade, name, words = fitting
    if upgrade is Upgrade.OTHER:
        if (proviso := await judging.approval(world, seat, f"a custom power: {words}", "parts")) is None:
            return None
        words = f"{words} ({proviso})" if proviso else words
    if part is None:
        owned.append(part := Part(world.new_id("s"), name, words, []))
    part.upgrades.append(upgrade)
    if upgrade in WORDED:
        part.notes.append(words)
    return part
