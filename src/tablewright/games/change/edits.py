"""Edits that need nobody's consent: the World sheet, its map, and names."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from tablewright.engine.log import Kind, Ref, Seat, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.places import Path, Point
from tablewright.engine.questions import Flag, Form, Json, OneOf, Option, Question, SomeOf, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.change.commitments import STORY_LENGTH
from tablewright.games.change.naming import NAME_LENGTH
from tablewright.games.change.state import Arena, Group, Institution, Line, Pen, Place, Segment, Terrain, Trait, World
from tablewright.props import sketch

_MOST_PLACES, _MOST_LINES = 60, 60
_PROSE = {
    "name": ("Name the world", "The world's name", NAME_LENGTH, ""),
    "tone": ("Set the tone", "What kind of story is this?", STORY_LENGTH, "Bronze-age myth; rival guilds; far stars."),
    "region": ("Describe the region", "Where does it happen?", STORY_LENGTH, "The groups should be able to meet."),
}
_STANDING = {"ask": "Decide each time", "for": "Always for", "against": "Always against", "neither": "Never a side"}

Nameable = Group | Trait | Institution | Segment | Place


def edit(
    offer: str, label: str, run: Callable[[Any], None], ask: Callable[[], Question[Any]], key: str | None = None
) -> Offer:
    """`key` is the answer's field that says what is overwritten; empty, the offer has one thing to overwrite."""

    def writes(answer: Json) -> str:
        return f"{offer}:{answer.get(key) if key and isinstance(answer, dict) else ''}"

    return Offer(offer, label, run, ask, Role.EDIT, verb="Save", writes=None if key is None else writes)


def _prose(world: World, seat: Seat, name: str) -> Offer:
    label, question, most, hint = _PROSE[name]

    def run(text: str) -> None:
        setattr(world, name, text)
        tell(Kind.EDIT, f"The world's {name}: {text or 'left blank'}", by=seat)

    lines = 1 if most == NAME_LENGTH else 3
    return edit(name, label, run, lambda: Text(question, most, True, lines, getattr(world, name), hint=hint), "")


def nameable(world: World, seat: Seat) -> dict[str, Nameable]:
    """A seat renames what it named, and any placeholder. A name that a rival gave needs a correction."""
    unnamed = {naming.trait for naming in world.contest.namings} if world.contest else set()
    things: dict[str, Nameable] = {}
    for group in world.groups.values():
        open_to_seat = group.seat == seat or group.ready_made
        if group.name and open_to_seat:
            things[group.seat] = group
            things |= {institution.id: institution for institution in group.institutions}
        for *_, trait in group.cells():
            own = trait.named_by in ("", seat) or (open_to_seat and trait.named_by == group.seat)
            if own and trait.id not in unnamed:
                things[trait.id] = trait
    things |= {t.id: t for t in world.lost if t.named_by in ("", seat) and t.id not in unnamed}
    things |= {s.id: s for arena in world.arenas for s in arena.segments if s.holder == seat}
    return things | {place.id: place for place in world.places}


def _name_of(thing: Nameable) -> str:
    return thing.text if isinstance(thing, Segment) else thing.name


def _rename(world: World, seat: Seat) -> Offer:
    def why_not(thing_id: object) -> Illegal | None:
        cell = world.find(thing_id)
        return Illegal(f"{cell.trait.name} is not yours to rename; propose a correction.", "naming") if cell else None

    def ask() -> Form[tuple[str, Nameable, str]]:
        options = [Option(key, _name_of(thing), (key, thing)) for key, thing in nameable(world, seat).items()]
        fields: dict[str, Question[Any]] = {
            "thing": OneOf("Rename what?", options, why_not=why_not),
            "name": Text("The new name", NAME_LENGTH),
        }
        return Form("", fields, lambda thing, name: (*thing, name))

    def run(answer: tuple[str, Nameable, str]) -> None:
        key, thing, name = answer
        tell(Kind.EDIT, f"{_name_of(thing)} is now written ", Ref(key, name), ".", by=seat, rule="naming")
        setattr(thing, "text" if isinstance(thing, Segment) else "name", name)
        if isinstance(thing, Trait) and not thing.named_by:
            thing.named_by = seat
        for use in (use for side in world.contest.sides for use in side.uses) if world.contest else ():
            if use.id == key and isinstance(thing, Trait):
                use.name = name

    return edit("rename", "Rename something", run, ask, "thing")


def _add_place(world: World, seat: Seat) -> Offer:
    def ask() -> Form[dict[str, Any]]:
        fields: dict[str, Question[Any]] = {
            "name": Text("What is it called?", NAME_LENGTH),
            "terrain": OneOf("What is it?", labelled({t: t.title() for t in Terrain}), initial=Terrain.TOWN),
            "at": Point(
                "Where?", sketch.BOUNDS, partial(sketch.compass_points, len(world.places)), hint="Tap the map."
            ),
            "about": Text("What is known of it?", STORY_LENGTH, optional=True),
        }
        return Form("", fields, dict)

    def run(answer: dict[str, Any]) -> None:
        if len(world.places) >= _MOST_PLACES:
            raise Illegal(f"The map holds {_MOST_PLACES} places at most.")
        x, y = answer["at"]
        place = Place(world.new_id("m", seat), answer["name"], answer["terrain"], x, y, answer["about"])
        world.places.append(place)
        about = f": {place.about}" if place.about else "."
        tell(Kind.EVENT, Ref(place.id, place.name), " was added to the map", about, by=seat)

    return edit("add_place", "Add a place", run, ask)


def _draw(world: World, seat: Seat) -> Offer:
    def ask() -> Form[tuple[Pen, list[tuple[int, int]]]]:
        fields: dict[str, Question[Any]] = {
            "pen": OneOf("What is it?", labelled({pen: pen.title() for pen in Pen}), initial=Pen.RIVER),
            "line": Path(
                "Where does it run?",
                sketch.BOUNDS,
                sketch.lines_across,
                sketch.LINE_POINTS,
                hint="Drag across the map.",
            ),
        }
        return Form("", fields, lambda pen, line: (pen, line))

    def run(answer: tuple[Pen, list[tuple[int, int]]]) -> None:
        if len(world.lines) >= _MOST_LINES:
            raise Illegal(f"The map holds {_MOST_LINES} lines at most.")
        world.lines.append(Line(world.new_id("m", seat), *answer))
        tell(Kind.EDIT, f"A {answer[0]} was drawn on the map.", by=seat)

    return edit("draw", "Draw on the map", run, ask)


def _erase(world: World, seat: Seat) -> Offer:
    def ask() -> OneOf[tuple[str, str]]:
        labels = {place.id: place.name for place in world.places}
        labels |= {line.id: f"{line.pen.title()} (line {number})" for number, line in enumerate(world.lines, 1)}
        return OneOf("Erase what?", [Option(key, label, (key, label)) for key, label in labels.items()])

    def run(answer: tuple[str, str]) -> None:
        world.places = [place for place in world.places if place.id != answer[0]]
        world.lines = [line for line in world.lines if line.id != answer[0]]
        tell(Kind.EDIT, f"{answer[1]} was erased from the map.", by=seat)

    return edit("erase", "Erase from the map", run, ask)


def _reorder(arena: Arena, seat: Seat) -> Offer:
    def ask() -> SomeOf[Segment]:
        options = [Option(segment.id, segment.text, segment) for segment in arena.segments]
        return SomeOf("Tap the Segments in their new order", options, len(options), ordered=True, rule="arena")

    def run(segments: list[Segment]) -> None:
        arena.segments = segments
        tell(Kind.EDIT, f"An Arena is now written {arena.sentence}.", by=seat, rule="arena")

    return edit(f"reorder:{arena.id}", f"Reorder {arena.sentence}", run, ask, "")


def _own_group(group: Group) -> list[Offer]:
    def describe(text: str) -> None:
        group.about = text
        tell(Kind.EDIT, group.ref, f" are now described so: {text or 'not at all'}", by=group.seat)

    def trust_fate(on: bool) -> None:
        group.fate = on
        invoker = "Chance now invokes" if on else "Chance no longer invokes"
        tell(Kind.EDIT, f"{invoker} the weaknesses of ", group.ref, ".", by=group.seat, rule="fate")

    def stand(stance: Any) -> None:
        group.standing = stance
        tell(Kind.EDIT, group.ref, f" on every proposal: {_STANDING[stance].lower()}.", by=group.seat, rule="stance")

    def ask_stance() -> OneOf[str]:
        return OneOf("On proposals in your Arenas", labelled(_STANDING), initial=group.standing, rule="stance")

    fate = "Have a bot invoke my weaknesses, each one time in three"
    return [
        edit("about", "Describe your people", describe, lambda: Text("Who?", STORY_LENGTH, True, 3, group.about)),
        edit("standing_stance", "Take a standing side in Arenas", stand, ask_stance),
        edit("fate", "Leave my weaknesses to a bot", trust_fate, lambda: Flag(fate, group.fate, rule="fate")),
    ]


def world_edits(world: World, seat: Seat) -> list[Offer]:
    offers = [_prose(world, seat, name) for name in _PROSE] + [_add_place(world, seat), _draw(world, seat)]
    if world.places or world.lines:
        offers.append(_erase(world, seat))
    if seat in world.order:
        offers += [_rename(world, seat), *_own_group(world.groups[seat])]
    return offers + [_reorder(a, seat) for a in world.arenas if len(a.segments) > 1 and a.held_by(seat)]
