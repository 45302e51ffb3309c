"""A robot's Bad and Good Consequences, and what they buy."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from tablewright.engine.log import Kind, counted, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.prompts import decide
from tablewright.engine.questions import Number, OneOf, Option, Question, Text
from tablewright.games.to_serve_the_earth import conflict, judging, parts
from tablewright.games.to_serve_the_earth.ledger import post
from tablewright.games.to_serve_the_earth.sheets import Part, Robot, Stat
from tablewright.games.to_serve_the_earth.state import World
from tablewright.games.to_serve_the_earth.words import PHRASE, because, ideas, phrase

PART_PRICE, STAT_PRICE, QUIRK_PRICE = 1, 3, 5
MOST_QUIRKS, MOST_GOOD_DICE = 3, 10


async def roll_bad(robot: Robot) -> None:
    count, robot.consequence = robot.consequence, 0
    if count:
        bad = await conflict.consequence_dice(robot.seat, f"{robot.name}, Consequence dice", count)
        robot.bad += bad
        tell(Kind.EVENT, robot.ref, f" takes {counted(bad, 'Bad Consequence')}.", by=robot.seat, rule="consequences")


async def roll_good(robot: Robot, awarded: int) -> None:
    count, robot.good = min(MOST_GOOD_DICE, robot.good + awarded), 0
    good = await conflict.consequence_dice(robot.seat, f"{robot.name}, Good Consequence dice", count)
    robot.credit += good
    tell(Kind.EVENT, robot.ref, f" earns {counted(good, 'Good Consequence')}.", by=robot.seat, rule="advancement")


def must_spend(robot: Robot) -> bool:
    return robot.bad >= (PART_PRICE if robot.parts else STAT_PRICE) and not robot.totaled


def _suffer(robot: Robot, price: int, what: str) -> None:
    robot.bad -= price
    tell(Kind.EVENT, robot.ref, f": {what}", by=robot.seat, rule="consequences")
    if robot.totaled:
        tell(Kind.EVENT, robot.ref, " is totaled.", by=robot.seat, rule="consequences")


def bad_offers(world: World, robot: Robot) -> list[Offer]:
    def wear(chosen: tuple[Part, int]) -> None:
        part, lost = chosen[0], chosen[0].upgrades[chosen[1]]
        parts.strip(robot.parts, *chosen)
        _suffer(robot, PART_PRICE, f"{part.name} {f'loses {lost}' if part.upgrades else 'is destroyed'}.")

    def damage(stat: Stat) -> None:
        robot.now[stat] -= 1
        _suffer(robot, STAT_PRICE, f"{stat} falls to {robot.now[stat]}.")

    def fault(stat: Stat) -> None:
        robot.trouble[stat] += 1
        _suffer(robot, STAT_PRICE, f"a permanent Trouble die on {stat}.")

    def glitch(text: str) -> None:
        robot.quirks.append(text)
        _suffer(robot, QUIRK_PRICE, f"a new Quirk. {text}")

    def take_deal() -> None:
        deal, player, robot.deal = robot.deal, world.players[robot.seat], None
        assert deal is not None
        if deal.karma or deal.darma:
            post(player, deal.text, -deal.karma, -deal.darma)
        _suffer(robot, deal.price, deal.text)

    def upgrades() -> OneOf[tuple[Part, int]]:
        options = [
            Option(f"{part.id}:{part.upgrades[index]}:{index}", f"{part.name}: {part.upgrades[index]}", (part, index))
            for part in robot.parts
            for index in parts.removable(part)
        ]
        why_not = because("Give up an upgrade that no other depends on.", "parts")
        return OneOf("Which upgrade goes?", options, initial=options[0].id, why_not=why_not)

    def stats(least: int) -> OneOf[Stat]:
        options = [Option(stat, f"{stat} {value}", stat) for stat, value in robot.now.items() if value >= least]
        return OneOf("Which stat?", options, why_not=because("A stat stops at 0.", "consequences"))

    shop: list[tuple[str, str, int, bool, Callable[..., None], Callable[[], Question[Any]]]] = [
        ("wear", "Damage a Part", PART_PRICE, bool(robot.parts), wear, upgrades),
        ("damage", "Lower a stat", STAT_PRICE, True, damage, partial(stats, 1)),
        ("fault", "Take a Trouble die", STAT_PRICE, True, fault, partial(stats, 0)),
        ("glitch", "Gain a Quirk", QUIRK_PRICE, len(robot.quirks) < MOST_QUIRKS, glitch, partial(_quirk, world)),
    ]
    hint = f"{robot.name} has {counted(robot.bad, 'Bad Consequence')} to spend."
    offers = [
        Offer(name, f"{label} ({price})", run, form, hint=hint, rule="consequences")
        for name, label, price, stocked, run, form in shop
        if stocked and price <= robot.bad
    ]
    deal, player = robot.deal, world.players[robot.seat]
    if deal is not None and deal.price <= robot.bad and deal.karma <= player.karma and deal.darma <= player.darma:
        losses = f", {deal.karma} Karma" * bool(deal.karma) + f", {deal.darma} Darma" * bool(deal.darma)
        offers.append(Offer("take_deal", f"Take the GM's deal: {deal.text} ({deal.price}{losses})", take_deal))
    return offers


def _quirk(world: World) -> Text:
    return phrase(world, "The new Quirk", ideas().quirks)


def _repairs(world: World, robot: Robot) -> list[Option[tuple[int, str, Callable[[], object]]]]:
    def shift(values: dict[Stat, int], stat: Stat, change: int) -> None:
        values[stat] += change

    def clear() -> None:
        robot.bad -= 1

    found: list[tuple[str, str, int, Callable[[], object]]] = []
    for stat in Stat:
        if robot.now[stat] < robot.real[stat]:
            found.append((stat, f"Restore 1 {stat}", STAT_PRICE, partial(shift, robot.now, stat, 1)))
        if robot.trouble[stat]:
            lift = partial(shift, robot.trouble, stat, -1)
            found.append((f"trouble:{stat}", f"Lose a Trouble die on {stat}", STAT_PRICE, lift))
    for index, quirk in enumerate(robot.quirks[1:], 1):
        found.append((f"quirk:{index}", f"Lose a Quirk: {quirk}", QUIRK_PRICE, partial(robot.quirks.pop, index)))
    found += [("bad", "Clear an unspent Bad Consequence", 1, clear)] * bool(robot.bad)
    priced = [(key, label, 1 if world.options.cheap_repairs else price, run) for key, label, price, run in found]
    return [Option(key, f"{label} ({n})", (n, label, run)) for key, label, n, run in priced if n <= robot.credit]


def good_offers(world: World, robot: Robot) -> list[Offer]:
    seat = robot.seat

    def pay(price: int, what: str) -> None:
        robot.credit -= price
        tell(Kind.EVENT, robot.ref, f" spends {price}. {what}", by=seat, rule="advancement")

    async def fit(fitting: parts.Fitting) -> None:
        if (part := await parts.fit(world, seat, robot.parts, fitting)) is not None:
            pay(PART_PRICE, f"{part.name} gains {fitting.upgrade}, and has value {len(part.upgrades)}.")

    def repair(chosen: tuple[int, str, Callable[[], object]]) -> None:
        chosen[2]()
        pay(chosen[0], f"{chosen[1]}.")

    async def wish(text: str) -> None:
        hint = f"{robot.name} has {robot.credit} to spend, and wants: {text}"
        quote = Offer("price", "Name a price", int, partial(Number, "Good Consequences", 1, 10, 1), hint=hint)
        price = await decide(judging.judge(world, seat), lambda: [quote, Offer("refuse", "Refuse", lambda: 0)])
        if not 0 < price <= robot.credit:
            tell(Kind.DETAIL, f"The GM's price is {price}, which is too much." if price else "The GM refuses.")
        elif await judging.consent(seat, f"The price is {price}: {text}", "advancement"):
            world.facts.append(text)
            pay(price, text)

    hint = f"{robot.name} has {counted(robot.credit, 'Good Consequence')}. What is not spent is kept."
    form = partial(parts.fitting_form, world, robot.parts)
    offers = [Offer("fit", f"Improve a Part ({PART_PRICE})", fit, form, hint=hint, rule="parts")]
    if repairs := _repairs(world, robot):
        why_not = because("Only damage can be repaired, and only if you can pay. Real stats never rise.", "advancement")
        which = partial(OneOf, "What?", repairs, why_not=why_not)
        offers.append(Offer("repair", "Repair", repair, which, hint=hint, rule="advancement"))
    want = partial(Text, "An ally, a lasting detail or a hook", PHRASE, ideas=ideas().facts[:1])
    offers.append(Offer("wish", "Ask for more", wish, want, hint=hint, verb="Ask the price", rule="advancement"))
    return [*offers, Offer("keep", "Keep the rest", partial(world.pending.remove, seat), role=Role.PASS)]
