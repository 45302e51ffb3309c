"""Beginning a table, and making a group."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec

from tablewright.engine.game import Start
from tablewright.engine.log import Kind, Record, Seat, listed, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Form, OneOf, Option, Question, Text
from tablewright.engine.refusals import Illegal, shown
from tablewright.games.change.commitments import STORY_LENGTH
from tablewright.games.change.naming import NAME_LENGTH
from tablewright.games.change.state import ROWS, Column, Group, Rank, Trait, World
from tablewright.games.change.turns import begin_turn
from tablewright.games.change.words import People, words

MOST_GROUPS = 8
_STARTING = {
    "great": (Column.DEFINING, 1, Rank.GREAT, "A great strength (++)", "Immortal"),
    "second_great": (Column.DEFINING, 2, Rank.GREAT, "Another (++)", "Speak with storms"),
    "bad": (Column.DEFINING, 3, Rank.BAD, "A deep flaw (−−)", "Oath-bound"),
    "good": (Column.REGULAR, 1, Rank.GOOD, "Something in good shape (+)", "Longships"),
    "neutral": (Column.REGULAR, 2, Rank.NEUTRAL, "Something passable (0)", "Herb lore"),
    "poor": (Column.REGULAR, 3, Rank.POOR, "Something going badly (−)", "Thin harvests"),
}


class _Sheet(Record):
    """A sheet in any layout: row numbers to traits written like `Flying++`."""

    name: str
    about: str = ""
    defining: dict[int, str] = msgspec.field(default_factory=dict)
    regular: dict[int, str] = msgspec.field(default_factory=dict)
    peripheral: dict[int, str] = msgspec.field(default_factory=dict)


class _Setup(Record):
    groups: list[_Sheet]
    name: str = ""
    tone: str = ""
    region: str = ""


def begin(start: Start[World]) -> World:
    world = World(start.options, {})
    if start.setup is not None:
        _import(world, start.setup)
        return world
    for _ in range(start.seats):
        add_seat(world)
    if start.demo:
        setting = msgspec.json.decode(msgspec.json.encode(words().setting), type=type(words().setting))
        world.name, world.tone, world.region = setting.name, setting.tone, setting.region
        world.places, world.lines = setting.places, setting.lines
        for group, people in zip(world.groups.values(), start.rng.sample(words().peoples, start.seats), strict=True):
            _found(world, group, True, people)
    return world


def add_seat(world: World) -> Group:
    if len(world.groups) >= MOST_GROUPS:
        raise Illegal(f"A table holds {MOST_GROUPS} groups at most.")
    seat = f"p{len(world.groups) + 1}"
    world.groups[seat] = Group(seat)
    return world.groups[seat]


def _import(world: World, given: object) -> None:
    try:
        setup = msgspec.convert(given, _Setup, strict=False)
    except msgspec.ValidationError as error:
        raise Illegal(f"The setup cannot be read: {error}.") from error
    if not setup.groups:
        raise Illegal("The setup needs at least one group.")
    prose = Text("The setup's text", STORY_LENGTH, optional=True, lines=2)
    world.name = Text("The world's name", NAME_LENGTH, optional=True).parse(setup.name)
    world.tone, world.region = prose.parse(setup.tone), prose.parse(setup.region)
    for sheet in setup.groups:
        group = add_seat(world)
        group.name, group.about = Text("A group's name", NAME_LENGTH).parse(sheet.name), prose.parse(sheet.about)
        for column in Column:
            for row, written in getattr(sheet, column).items():
                name, rank = _read_trait(written)
                if not 1 <= row <= ROWS or not column.holds(rank):
                    raise Illegal(f"{shown(written)} cannot stand in {column.title()} row {row}.", "sheet")
                group.column(column)[row - 1] = Trait(world.new_id("t", group.seat), name, rank, group.seat)
        _announce(world, group)
    begin_turn(world, world.order[0])


def _read_trait(written: str) -> tuple[str, Rank]:
    found = re.fullmatch(r"(.{0,200}?)\s*\(?(\+\+|--|\+|-|0)\)?", written.strip().replace("−", "-"))
    if found is None or not found[1]:
        raise Illegal(f"{shown(written)} needs a name and then its rank: ++, --, +, 0 or -.", "sheet")
    return Text("A trait's name", NAME_LENGTH).parse(found[1]), Rank(found[2])


def _announce(world: World, group: Group) -> None:
    world.order.append(group.seat)
    known_for = [cell.trait.ref for cell in group.cells()]
    known = (", known for ", *listed(known_for)) if known_for else ()
    tell(Kind.EVENT, group.ref, " entered history", *known, ".", by=group.seat, rule="sheet")
    if group.about:
        tell(Kind.STORY, group.about, by=group.seat)


def _found(world: World, group: Group, ready_made: bool, people: People) -> None:
    group.name, group.about, group.ready_made = people.name, people.about, ready_made
    for (column, row, rank, _, _), name in zip(_STARTING.values(), people.traits, strict=True):
        group.column(column)[row - 1] = Trait(world.new_id("t", group.seat), name, rank, group.seat)
    _announce(world, group)
    if not world.turn and len(world.order) == len(world.groups):
        begin_turn(world, world.order[0])


def _own_form() -> Form[People]:
    fields: dict[str, Question[Any]] = {
        "name": Text("What are your people called?", NAME_LENGTH, example="The Marsh Kings"),
        "about": Text("Who are they, in a line?", STORY_LENGTH, optional=True),
        **{key: Text(label, NAME_LENGTH, example=example) for key, (*_, label, example) in _STARTING.items()},
    }
    return Form("", fields, lambda name, about, **traits: People(name, about, tuple(traits.values())))


def unclaimed(world: World) -> list[Option[People]]:
    taken = {group.name for group in world.groups.values()}
    return [Option(p.name, p.name, p, hint=p.about) for p in words().peoples if p.name not in taken]


def founding_offers(world: World, seat: Seat) -> Sequence[Offer]:
    group = world.groups[seat]
    return [
        Offer(
            "make_group",
            "Make your people",
            partial(_found, world, group, False),
            _own_form,
            hint="A plain idea will do: play will make them strange. Traits can be tools, skills, beliefs or places.",
            verb="Enter history",
            rule="sheet",
        ),
        Offer(
            "ready_made",
            "Take a ready-made people",
            partial(_found, world, group, True),
            lambda: OneOf("Which people?", unclaimed(world)),
            verb="Enter history",
            rule="sheet",
        ),
    ]


def early_start(world: World, seat: Seat) -> list[Offer]:
    if world.turn or seat not in world.order:
        return []
    hint = "The others join the turn order as soon as they have made their people."
    return [
        Offer("begin", "Begin without the others", lambda: begin_turn(world, world.order[0]), None, Role.EDIT, hint)
    ]
