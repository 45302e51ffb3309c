"""Crew files, and the rules for building a crew."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec

from tablewright.content import read_toml
from tablewright.engine.log import counted, in_words
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.abilities import Ability, bind, plain
from tablewright.games.drowned_earth.profiles import Crew, Profile, Role, Template, Type, Weapon

WAYFARERS, BEASTS = "Wayfarers", "Beasts"
LARGEST_FILE = 200_000
CAPTAIN_DISCOUNT, MOST_IN_CARDS = 2, 10
NO_LEADER = "a crew needs a Leader"
SHIPPED = ("lamplighters", "reed-stalkers", "rust-barons", "mire-choir", "first-ferrymen", "first-wreckers")


def wayfarer_limit(points: int) -> int:
    return 1 if points < 125 else 2 if points < 150 else 3


def weapon_faults(weapon: Weapon) -> Iterator[str]:
    if weapon.range is not None and weapon.range[0] > weapon.range[1]:
        yield "its Pass range is longer than its Nailed It range"
    if weapon.template in (Template.SMALL, Template.LARGE) and weapon.range is None:
        yield "a Small or Large template needs a range"
    if (weapon.clouds or weapon.deviate) and weapon.template not in (Template.SMALL, Template.LARGE):
        yield "Smoke, Choke and Deviate need a Small or Large template"
    if weapon.ranged and (weapon.reach or weapon.sneaky):
        yield "Reach and Sneaky are for close combat weapons"


def card_faults(card: Profile, own: Sequence[Ability] = ()) -> Iterator[str]:
    if card.ap[0] > card.ap[1]:
        yield f"it gains {card.ap[0]} AP but can hold only {card.ap[1]}"
    if card.speed[0] > card.speed[1]:
        yield "its Pass Speed is higher than its Nailed It Speed"
    if len({weapon.name for weapon in card.weapons}) < len(card.weapons):
        yield "two of its weapons have the same name"
    yield from (f"there is no skill called {name}" for name in card.skills if not bind(name, "skill", own))
    aimed = [weapon.name for weapon in card.weapons if weapon.ranged and weapon.template is not Template.TEARDROP]
    if aimed and card.marksmanship is None:
        yield f"it needs Marksmanship for its {aimed[0]}"
    for weapon in card.weapons:
        yield from (f"{weapon.name}: {fault}" for fault in weapon_faults(weapon))
    if card.type is not Type.CAVALRY:
        if card.rider or card.mount:
            yield "only Cavalry has a rider and a mount"
    elif card.rider is None or card.mount is None:
        yield "Cavalry needs a rider and a mount"
    elif card.mount.type is not Type.BEAST or card.rider.type not in (Type.CHARACTER, Type.TROOP):
        yield "a mount is a Beast, and a rider a Character or Troop"
    else:
        yield from (f"{half.name}: {fault}" for half in (card.rider, card.mount) for fault in card_faults(half, own))


def person(card: Profile) -> str:
    return card.version_of or card.name


def _holds(crew: Crew, name: str) -> bool:
    return any(plain(name) in (plain(card.name), plain(person(card))) for card in crew.models)


def price(crew: Crew, card: Profile) -> int:
    return max(0, card.points - CAPTAIN_DISCOUNT * bool(card.captain and _holds(crew, card.captain)))


def _cards_cost(crew: Crew) -> int:
    return sum(found.points for name in crew.cards if (found := bind(name, "card", crew.abilities)))


def cost(crew: Crew) -> int:
    """What counts against the size of game: all that it holds, less what a Leader ability's extra points pay for."""
    ability = bind(crew.leader_ability, "leader", crew.abilities)
    spent = sum(price(crew, card) for card in crew.models) + _cards_cost(crew) + (ability.points if ability else 0)
    if ability is None or ability.budget is None:
        return spent
    beasts = sum(price(crew, card) for card in crew.models if card.type is Type.BEAST)
    return spent - min(ability.budget.points, beasts if ability.budget.on == "beasts" else _cards_cost(crew))


def overspent(crew: Crew) -> str:
    return f"it costs {spent} points, and the limit is {crew.points}" if (spent := cost(crew)) > crew.points else ""


def ability_fault(crew: Crew, ability: Ability) -> str:
    """Why this crew's Leader cannot take it, if it cannot."""
    leaders = [plain(person(card)) for card in crew.models if card.role is Role.LEADER]
    if ability.factions and plain(crew.faction) not in map(plain, ability.factions):
        return f"{ability.name} is for {in_words(ability.factions)}"
    if ability.leaders and not any(plain(name) in leaders for name in ability.leaders):
        return f"{ability.name} is for {in_words(ability.leaders)} alone"
    return ""


def _kit_faults(crew: Crew) -> Iterator[str]:
    if crew.leader_ability:
        ability = bind(crew.leader_ability, "leader", crew.abilities)
        if (
            fault := ability_fault(crew, ability)
            if ability
            else f"there is no Leader ability called {crew.leader_ability}"
        ):
            yield fault
    cards = [bind(name, "card", crew.abilities) for name in crew.cards]
    yield from (
        f"there is no Effect Card called {name}" for name, card in zip(crew.cards, cards, strict=True) if not card
    )
    yield from (f"it holds {card.name} twice" for card, count in Counter(cards).items() if card and count > 1)
    if (points := _cards_cost(crew)) > MOST_IN_CARDS:
        yield f"its Effect Cards cost {points} points, and the limit is {MOST_IN_CARDS}"


def faults(crew: Crew) -> Iterator[str]:
    """Every reason why this crew cannot be played."""
    for number, card in enumerate(crew.models, 1):
        yield from (f"model {number} ({card.name}): {fault}" for fault in card_faults(card, crew.abilities))
        if card.faction not in ("", crew.faction, WAYFARERS) and (card.faction, card.type) != (BEASTS, Type.BEAST):
            yield f"model {number} ({card.name}) is of {card.faction}, which is neither {crew.faction} nor neutral"
        if card.needs and not _holds(crew, card.needs):
            yield f"{card.name} comes only with {card.needs}"
    if fault := overspent(crew):
        yield fault
    yield from _kit_faults(crew)
    leaders = [card for card in crew.models if card.role is Role.LEADER]
    if len(leaders) != 1:
        yield "a crew has only one Leader" if leaders else NO_LEADER
    elif leaders[0].faction not in ("", crew.faction):
        yield f"the Leader must be of {crew.faction}"
    copies = Counter(card.name for card in crew.models)
    for name, most in {card.name: card.frequency for card in crew.models}.items():
        if copies[name] > most:
            yield f"a crew has at most {most} of {name}"
    versions: dict[str, set[str]] = {}
    for card in crew.models:
        versions.setdefault(person(card), set()).add(card.name)
    yield from (f"{in_words(sorted(names))} are versions of one model" for names in versions.values() if len(names) > 1)
    hired, most = sum(card.faction == WAYFARERS for card in crew.models), wayfarer_limit(crew.points)
    if crew.faction != WAYFARERS and hired > most:
        yield f"a crew of {crew.points} points hires at most {counted(most, 'Wayfarer')}"


def crew_from(given: object, source: str, legal: bool = True) -> Crew:
    try:
        crew = msgspec.convert(given, Crew, strict=False)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Illegal(f"{source}: {error}.", "crews") from error
    if legal and (found := list(faults(crew))):
        raise Illegal(f"{source}: {'; '.join(found[:5])}.", "crews")
    return crew


def _in_usual_case(given: object, field: str = "") -> object:
    """A card prints "Leader", and people type it so."""
    if isinstance(given, dict):
        return {key: _in_usual_case(value, key) for key, value in given.items()}
    if isinstance(given, list):
        return [_in_usual_case(value) for value in given]
    if isinstance(given, str) and field in ("role", "type", "template", "size"):
        return given.upper() if field == "size" else given.lower()
    return given


def parse_crew(data: bytes | str, source: str = "The crew file", legal: bool = True) -> Crew:
    """`source` names the file in a refusal."""
    if len(data) > LARGEST_FILE:
        raise Illegal(f"{source}: a crew file has at most {LARGEST_FILE:,} bytes.", "crews")
    return crew_from(_in_usual_case(read_toml(source, data)), source, legal)


def looks_like_crew(data: bytes) -> bool:
    text = data[:LARGEST_FILE].replace(b"\0", b"")
    return re.search(rb"(?m)^[ \t]*(\[\[ *models *\]\]|faction *=)", text) is not None


def write_crew(crew: Crew) -> str:
    return msgspec.toml.encode(crew).decode()


def read_crew(path: Path | str) -> Crew:
    try:
        with Path(path).open("rb") as file:
            return parse_crew(file.read(LARGEST_FILE + 1), Path(path).name)
    except OSError as error:
        raise Illegal(f"{path} cannot be read: {error.strerror}.", "crews") from error


@cache
def shipped(name: str) -> Crew:
    return parse_crew((files(__package__) / "data" / "crews" / f"{name}.toml").read_bytes(), name)
