"""Every card, as plain words and figures that can be searched and drawn alike."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablewright.engine.log import Seat, counted
from tablewright.games.to_serve_the_earth import facilities, land
from tablewright.games.to_serve_the_earth.sheets import Faction, Part, Player, Robot, Unit, Upgrade
from tablewright.games.to_serve_the_earth.state import Story, World

KINDS = ("Character", "Faction", "Player", "Story", "Special Part", "Territory", "Fact")


class Card(NamedTuple):
    kind: str
    title: str
    lines: Sequence[tuple[str, str]] = ()
    figures: Sequence[tuple[str, object]] = ()
    boxes: Sequence[tuple[str, bool]] = ()
    seat: Seat | None = None

    def matches(self, query: str) -> bool:
        words = [self.kind, self.title, *(text for _, text in self.lines), *(name for name, on in self.boxes if on)]
        return all(word in " ".join(words).casefold() for word in query.casefold().split())


def _parts(parts: list[Part]) -> str:
    return "\n".join(f"{part.name} {len(part.upgrades)}: {part.use} ({', '.join(part.upgrades)})" for part in parts)


def character(world: World, robot: Robot) -> Card:
    player = world.players[robot.seat]
    waiting = {
        "Consequence dice": robot.consequence,
        "Good Consequence dice": robot.good,
        "Bad Consequences": robot.bad,
        "Good Consequences": robot.credit,
        "set-up dice": robot.set_up,
    }
    lines = [
        ("Status", "Totaled" if robot.totaled else "Renegade" * robot.renegade),
        ("Controller", player.name or player.title),
        ("Model", robot.model),
        ("Dream", robot.dream),
        ("Directive", robot.directive),
        ("Desire", robot.desire),
        ("Parts", _parts(robot.parts)),
        ("Quirks", "\n".join(robot.quirks)),
        ("Trouble dice", ", ".join(f"{stat} {count}" for stat, count in robot.trouble.items() if count)),
        ("Holds", ", ".join(f"{name}: {count}" for name, count in waiting.items() if count)),
        ("Work unit", robot.unit),
        ("Involved", robot.stake),
    ]
    figures = [
        (stat, now if now == robot.real[stat] else f"{now}/{robot.real[stat]}") for stat, now in robot.now.items()
    ]
    return Card("Character", robot.name, lines, figures, seat=robot.seat)


def faction_card(faction: Faction, seat: Seat | None) -> Card:
    lines = [("Leader", faction.leader), ("Dream", faction.dream), ("Notes", faction.notes)]
    lines += [("Growth dice", ", ".join(f"{asset} +{dice}" for asset, dice in faction.favour.items()))]
    lines += [("Status", "Dissolved")] * (seat is None)
    return Card("Faction", faction.name, lines, list(faction.stats.items()), seat=seat)


def player_card(world: World, player: Player) -> Card:
    def posting(karma: int, darma: int, reason: str) -> str:
        return f"{reason}: " + ", ".join(f"{n:+} {name}" for n, name in ((karma, "Karma"), (darma, "Darma")) if n)

    lines = [
        ("Faction", player.faction.name),
        ("Characters", ", ".join(robot.name for robot in world.robots.values() if robot.seat == player.seat)),
        ("Odd Problem", "One more makes a Darma" * player.odd),
        ("Ledger", "\n".join(posting(p.karma, p.darma, p.reason) for p in reversed(player.ledger))),
    ]
    figures = [("Karma", player.karma), ("Darma", player.darma), ("Times GM", player.times_gm)]
    return Card("Player", player.name or player.title, lines, figures, seat=player.seat)


def story_card(story: Story) -> Card:
    lines = [
        ("Director", story.director),
        ("Cast", ", ".join(story.cast)),
        ("Synopsis", story.synopsis),
        ("Resolved", "\n".join(story.resolved)),
        ("Helped", ", ".join(story.helped)),
        ("At the close", "\n".join(f"{name}: {karma} Karma, {darma} Darma" for name, karma, darma in story.points)),
    ]
    return Card("Story", f"Episode {story.episode}", lines)


def part_card(owner: Robot | Unit, part: Part) -> Card:
    lines = [("Fitted to", owner.name), ("Description", "\n".join(dict.fromkeys([part.use, *part.notes])))]
    boxes = [(upgrade.value, upgrade in part.upgrades) for upgrade in Upgrade]
    return Card("Special Part", part.name, lines, [("Value", len(part.upgrades))], boxes, owner.seat)


def unit_card(unit: Unit) -> Card:
    lines = [("Type", unit.type), ("Directive", unit.directive), ("At", unit.at), ("Parts", _parts(unit.parts))]
    return Card("Work unit", unit.name, lines, seat=unit.seat)


def territory(world: World, at: str) -> Card:
    hex_ = land.peek(world, at)
    holders = " and ".join(world.players[seat].title for seat in hex_.claims)
    standing = " (contested)" if len(hex_.claims) > 1 else " (not enforced)" * (not land.enforced(world, at))
    built = [f"{f.name} ({facilities.Plan(f.design, f.focus).label})" for f in hex_.facilities]
    built += [f"{hex_.site.name}: {hex_.steps} of {counted(facilities.cost(hex_), 'step')}"] if hex_.site else []
    lines = [
        ("Stage", hex_.stage.name.title()),
        ("Terrain", ". ".join(filter(None, [(hex_.terrain or "").title(), hex_.features]))),
        ("Held by", holders and holders + standing),
        ("Facilities", "\n".join(built)),
        ("Work units", "\n".join(f"{u.name} ({u.type}): {u.directive}" for u in world.units.values() if u.at == at)),
        ("Details", "\n".join(hex_.details)),
        ("Problems", "\n".join(f"{problem.text} (Threat {problem.threat})" for problem in hex_.problems)),
    ]
    return Card("Territory", world.place(at).name, lines, seat=hex_.claims[0] if len(hex_.claims) == 1 else None)


def every_card(world: World) -> Iterator[Card]:
    yield from (character(world, robot) for robot in world.robots.values())
    yield from (faction_card(world.faction(seat), seat) for seat in world.order)
    yield from (faction_card(faction, None) for faction in world.former)
    yield from (player_card(world, player) for player in world.players.values())
    yield from map(story_card, world.stories)
    owners: list[Robot | Unit] = [*world.robots.values(), *world.units.values()]
    yield from (part_card(owner, part) for owner in owners for part in owner.parts)
    yield from (territory(world, at) for at in sorted(world.hexes))
    yield from (Card("Fact", fact) for fact in world.facts)


def cards_of(world: World, thing: str) -> list[Card]:
    """A facility or a map problem is shown on the card of its hex."""
    if thing in world.players:
        founded = [faction_card(world.faction(thing), thing)] if thing in world.order else []
        return [*founded, player_card(world, world.players[thing])]
    if (robot := world.robots.get(thing)) is not None:
        return [character(world, robot), *(part_card(robot, part) for part in robot.parts)]
    if (unit := world.units.get(thing)) is not None:
        return [unit_card(unit), territory(world, unit.at)]
    for at, hex_ in world.hexes.items():
        if thing in [*(problem.id for problem in hex_.problems), *(facility.id for facility in hex_.facilities)]:
            return [territory(world, at)]
    return [territory(world, thing)] if thing in world.atlas.places else []
