"""Setting any value by hand. A hosted table asks for consent first."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from tablewright.engine.log import Kind, Ref, Seat, listed, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Form, Number, OneOf, Option, Question, SomeOf, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.change.institutions import held
from tablewright.games.change.naming import NAME_LENGTH, follow_correction
from tablewright.games.change.options import describe_options, options_form
from tablewright.games.change.rolls import FOUNDERS_BONUS
from tablewright.games.change.state import (
    ROWS,
    Arena,
    Cell,
    Column,
    Group,
    Institution,
    Mark,
    Options,
    Rank,
    Segment,
    Trait,
    World,
)
from tablewright.games.change.turns import begin_turn

Fields = dict[str, Question[Any]]
Words = list[str | Ref]

_RANKS = labelled({rank: rank.sign for rank in Rank})
_COLUMNS = labelled({column: column.title() for column in Column})
_ROWS = labelled({row: str(row) for row in range(1, ROWS + 1)})
_WAITS = labelled({0: "Ready", 1: "After one more turn of theirs ends", 2: "After two"})
_POWERS = labelled({1: "1", 3: "3"})
_NEW_NAME = Text("A new name", NAME_LENGTH, optional=True)


def _groups(world: World) -> list[Option[Group]]:
    return [Option(seat, world.groups[seat].name, world.groups[seat]) for seat in world.order]


def _institutions(world: World) -> list[Option[tuple[Group, Institution]]]:
    return [Option(i.id, f"{i.name} ({g.name})", (g, i)) for g in world.groups.values() for i in g.institutions]


def _put(world: World, cell: Cell) -> Words:
    group, column, row, trait = cell
    if not column.holds(trait.rank):
        raise Illegal("Defining traits are ++ or −−; all others are +, 0 or −.", "sheet")
    if (other := group.column(column)[row - 1]) is not None:
        raise Illegal(f"{column.title()} row {row} already holds {other.name}.", "sheet")
    group.column(column)[row - 1] = trait
    world.mark(trait, Mark.MOVED)
    return [group.ref, " have ", trait.ref, f" in {column.title()} row {row}", ", recharging" * bool(trait.recharge)]


def _trait_fields(world: World) -> Fields:
    cells = [Option(c.trait.id, f"{c.trait.label}, {c.group.name}", c) for c in world.cells()]
    return {
        "trait": OneOf("Which trait?", cells),
        "rank": OneOf("Rank", _RANKS, optional=True),
        "column": OneOf("Column", _COLUMNS, optional=True),
        "row": OneOf("Row", _ROWS, optional=True),
        "recharge": OneOf("Recharged", _WAITS, optional=True),
        "name": _NEW_NAME,
        "remove": Flag("Remove it from the sheet"),
    }


def _correct_trait(
    world: World,
    trait: Cell,
    rank: Rank | None,
    column: Column | None,
    row: int | None,
    recharge: int | None,
    name: str,
    remove: bool,
) -> Words:
    cell, it = trait, trait.trait
    cell.clear()
    if remove:
        return [cell.group.ref, " no longer have ", it.ref]
    before, column = it.label, column or cell.column
    it.rank, it.name = rank or it.rank, name or it.name
    it.recharge = (it.recharge if recharge is None else recharge) if column is Column.DEFINING else 0
    if name:
        it.named_by = it.named_by or cell.group.seat
    corrected = Cell(cell.group, column, row or cell.row, it)
    follow_correction(world, corrected)
    return [*_put(world, corrected), f" (it was {before})"]


def _new_trait_fields(world: World) -> Fields:
    return {
        "group": OneOf("Whose?", _groups(world)),
        "name": Text("Its name", NAME_LENGTH),
        "rank": OneOf("Rank", _RANKS),
        "column": OneOf("Column", _COLUMNS),
        "row": OneOf("Row", _ROWS),
    }


def _add_trait(world: World, group: Group, name: str, rank: Rank, column: Column, row: int) -> Words:
    return _put(world, Cell(group, column, row, Trait(world.new_id("t", "fix"), name, rank, group.seat)))


def _new_institution_fields(world: World) -> Fields:
    name = Text("Its name", NAME_LENGTH)
    return {"group": OneOf("Whose?", _groups(world)), "name": name, "power": OneOf("Power", _POWERS, initial=1)}


def _add_institution(world: World, group: Group, name: str, power: int) -> Words:
    group.institutions.append(Institution(world.new_id("i", "fix"), name, power))
    return [group.ref, " have ", group.institutions[-1].ref, f", of power {power}"]


def _institution_fields(world: World) -> Fields:
    return {
        "institution": OneOf("Which Institution?", _institutions(world)),
        "power": OneOf("Power", _POWERS, optional=True),
        "locked": OneOf("Able to act", _WAITS, optional=True),
        "resting": OneOf("Resting points", labelled({n: str(n) for n in range(4)}), optional=True),
        "unbind": Flag("Free it to enter another Arena"),
        "remove": Flag("Remove it"),
    }


def _correct_institution(
    world: World,
    institution: tuple[Group, Institution],
    power: int | None,
    locked: int | None,
    resting: int | None,
    unbind: bool,
    remove: bool,
) -> Words:
    group, it = institution
    if (remove or unbind) and held(world, it):
        raise Illegal(f"{it.name} still holds a Segment. Correct that first.", "bound")
    if remove:
        group.institutions.remove(it)
        return [group.ref, " no longer have ", it.ref]
    it.power, it.locked, it.arena = power or it.power, it.locked if locked is None else locked, it.arena * (not unbind)
    it.resting = it.resting if resting is None else [world.one_turn(group.seat)] * resting
    if held(world, it) + len(it.resting) > it.power:
        raise Illegal(f"{it.name} would have more points in use than its power.", "points")
    state = f"{'locked' if it.locked else 'able to act'} and {'bound' if it.arena else 'unbound'}"
    return [it.ref, f" has power {it.power} with {len(it.resting)} resting, {state}"]


def _segment_fields(world: World) -> Fields:
    targets: list[Option[tuple[Arena | None, Segment | None]]] = [Option("new", "A new Arena", (None, None))]
    for arena in world.arenas:
        targets.append(Option(arena.id, f"A new Segment of {arena.sentence}", (arena, None)))
        targets += [Option(segment.id, f"({segment.text})", (arena, segment)) for segment in arena.segments]
    return {
        "segment": OneOf("Which Segment?", targets),
        "text": Text("Its words", NAME_LENGTH, optional=True),
        "holder": OneOf("Held by", _institutions(world), optional=True),
        "remove": Flag("Remove it"),
    }


def _correct_segment(
    world: World,
    segment: tuple[Arena | None, Segment | None],
    text: str,
    holder: tuple[Group, Institution] | None,
    remove: bool,
) -> Words:
    arena, it = segment
    if remove:
        if arena is None or it is None:
            raise Illegal("Pick the Segment that is to be removed.", "arena")
        return _remove_segment(world, arena, it)
    if it is None and (holder is None or not text):
        raise Illegal("A new Segment needs its words and an Institution to hold it.", "arena")
    if arena is None:
        arena = Arena(world.new_id("a", "fix"), holder[0].seat if holder else "", FOUNDERS_BONUS, [])
        world.arenas.append(arena)
    if it is None:
        made = max((other.made for other in arena.segments), default=0) + 1
        it = Segment(world.new_id("s", "fix"), text, "", "", made, verb=not arena.segments)
        arena.segments.append(it)
    it.text = text or it.text
    if holder is not None:
        group, institution = holder
        if institution.arena not in ("", arena.id):
            raise Illegal(f"{institution.name} has entered another Arena.", "bound")
        it.holder, it.institution, institution.arena = group.seat, institution.id, arena.id
        if held(world, institution) + len(institution.resting) > institution.power:
            raise Illegal(f"{institution.name} has no free point.", "points")
    return [f"the Arena reads {arena.sentence}, and ", world.groups[it.holder].ref, " hold (", it.ref, ")"]


def _remove_segment(world: World, arena: Arena, segment: Segment) -> Words:
    if segment.verb and len(arena.segments) > 1:
        raise Illegal("An Arena keeps its verb until its other Segments are gone.", "arena")
    arena.segments.remove(segment)
    if not arena.segments:
        world.arenas.remove(arena)
        if world.contest is not None and world.contest.arena == arena.id:
            world.contest = None
        for option in _institutions(world):
            if option.value[1].arena == arena.id:
                option.value[1].arena = ""
    return ["(", segment.ref, ") is gone"]


def _founder_fields(world: World) -> Fields:
    return {
        "arena": OneOf("Which Arena?", [Option(arena.id, arena.sentence, arena) for arena in world.arenas]),
        "bonus": Number("Founder's Bonus", 0, FOUNDERS_BONUS),
        "founder": OneOf("Founder", _groups(world), optional=True),
    }


def _correct_founder(world: World, arena: Arena, bonus: int, founder: Group | None) -> Words:
    arena.bonus, arena.founder = bonus, founder.seat if founder else arena.founder
    return [world.groups[arena.founder].ref, f" have a Founder's Bonus of {bonus} in {arena.sentence}"]


def _order_fields(world: World) -> Fields:
    hint = "The present turn is finished first." if world.busy else "The first takes the turn now."
    return {"order": SomeOf("Tap the groups in turn order", _groups(world), len(world.order), ordered=True, hint=hint)}


def _set_order(world: World, order: list[Group]) -> Words:
    world.order = [group.seat for group in order]
    return ["the turn order is ", *listed([group.ref for group in order])]


def _set_options(world: World, options: Options) -> Words:
    before, world.options = describe_options(world.options), options
    changed = [f"{label}: {value}" for label, value in describe_options(options).items() if value != before[label]]
    return ["; ".join(changed).lower() or "the options stay as they were"]


def _offer(
    world: World, seat: Seat, offer: str, label: str, fields: Callable[[World], Fields], change: Callable[..., Words]
) -> Offer:
    def ask() -> Form[dict[str, Any]]:
        return Form("", {**fields(world), "reason": Text("Why?", 200, optional=True)}, dict)

    def run(answer: dict[str, Any]) -> None:
        reason = answer.pop("reason")
        said = change(world, **answer)
        tell(Kind.CORRECTION, "Correction: ", *said, f". {reason}".strip(), by=seat, rule="correction")
        if change is _set_order and not world.busy and world.actor not in ("", world.order[0]):
            begin_turn(world, world.order[0])

    return Offer(offer, label, run, ask, Role.CORRECTION, verb="Propose it", rule="correction")


def corrections(world: World, seat: Seat) -> list[Offer]:
    if not world.order:
        return []
    offer = partial(_offer, world, seat)
    offers = [offer("correct_trait", "Correct a trait", _trait_fields, _correct_trait)] if any(world.cells()) else []
    offers.append(offer("add_trait", "Add a trait", _new_trait_fields, _add_trait))
    offers.append(offer("turn_order", "Change the turn order", _order_fields, _set_order))
    # An action holds on to its Institution, its Arena and the options.
    if not world.busy:
        offers.append(offer("options", "Table options", lambda w: {"options": options_form(w.options)}, _set_options))
        offers.append(offer("add_institution", "Add an Institution", _new_institution_fields, _add_institution))
        if any(group.institutions for group in world.groups.values()):
            offers.append(
                offer("correct_institution", "Correct an Institution", _institution_fields, _correct_institution)
            )
            offers.append(offer("correct_segment", "Correct a Segment", _segment_fields, _correct_segment))
        if world.arenas:
            offers.append(offer("correct_founder", "Correct a Founder's Bonus", _founder_fields, _correct_founder))
    return offers
