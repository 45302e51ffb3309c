"""Setting up, and opening a Turn: the tasks of `Battle.agenda`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from tablewright.engine.dice import roll
from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Form, OneOf, Option, SomeOf, labelled
from tablewright.games.drowned_earth import skills, zones
from tablewright.games.drowned_earth.abilities import Knack
from tablewright.games.drowned_earth.deployment import make_room, marker_question, marker_zone, placing_offers
from tablewright.games.drowned_earth.placing import Somewhere
from tablewright.games.drowned_earth.profiles import Attribute, Role
from tablewright.games.drowned_earth.rolls import D10, Result
from tablewright.games.drowned_earth.scenarios import RULES
from tablewright.games.drowned_earth.skills import has_role
from tablewright.games.drowned_earth.state import (
    INCH,
    SEATS,
    Battle,
    Chore,
    Model,
    Place,
    Scenario,
    Task,
    Zone,
    other,
)
from tablewright.games.drowned_earth.trials import attempt
from tablewright.games.drowned_earth.witness import HERE


async def roll_off(battle: Battle) -> Seat:
    """The lower die wins."""
    while True:
        red, blue = [(await roll(s, f"Initiative for {battle.sides[s].name}", D10, rule="turn"))[0] for s in SEATS]
        if red != blue:
            return SEATS[blue < red]


def characters(battle: Battle, seat: Seat) -> list[Model]:
    return [model for model in battle.crew(seat) if model.card.type == "character"]


def _party(battle: Battle, seat: Seat) -> tuple[Model, list[Model]] | None:
    """An infiltrator that has yet to pick its companions, and those that it may pick from."""
    for guide in map(battle.models.__getitem__, battle.held_back):
        source = skills.rule(battle, guide, Knack.ADVANCE_PARTY) if guide.seat == seat else None
        if source and guide.id not in battle.parties:
            crew = map(battle.models.__getitem__, _unplaced(battle, seat))
            if kin := [model for model in crew if skills.kin(guide, model, source.effect.named)]:
                return guide, kin
    return None


def _scouts(battle: Battle, seat: Seat) -> list[Model]:
    crew = [m for m in battle.crew(seat) if m.place is Place.RESERVE and m.id != battle.sides[seat].courier]
    able = [m for m in crew if m.profile.intelligence or not RULES[battle.scenario].tests_infiltration]
    return [m for m in able if not m.leader and has_role(battle, m, Role.SCOUT)]


def _unplaced(battle: Battle, seat: Seat) -> list[str]:
    apart = [*battle.held_back, *(id for party in battle.parties.values() for id in party), battle.sides[seat].courier]
    return [model.id for model in battle.crew(seat) if model.place is Place.RESERVE and model.id not in apart]


def _placing(seat: Seat, models: list[str], zone: Zone) -> Task:
    return Task(Chore.PLACE, seat, models, zone, len(models), len(models))


async def _infiltrate(battle: Battle, model: Model) -> None:
    rules, task = RULES[battle.scenario], battle.agenda[0]
    battle.held_back.remove(model.id)
    tested = rules.tests_infiltration
    result = await attempt(battle, model, Attribute.INTELLIGENCE, "Infiltration") if tested else Result.PASS
    task.seat, zone = other(model.seat), rules.infiltration(battle, model, result)
    if zone is None:
        model.due = 2
        tell(Kind.EVENT, model.ref, " is lost, and will come on in Turn 2.", by=model.seat, rule=battle.scenario)
        return
    model.first_ap = (result is Result.FEAT) - (result is Result.BLUNDER)
    may_wait = result.nailed and battle.scenario is Scenario.COURIERS
    model.due = 2 * may_wait
    battle.agenda.insert(0, Task(Chore.PLACE, model.seat, [model.id], zone, 1 - may_wait, 1, infiltrating=True))


def _corners(battle: Battle, seat: Seat) -> list[int]:
    """On a long table, Assassinate puts a side's Leader and crew at the ends of one long edge."""
    free = [n for n in range(4) if all(n not in side.corners for side in battle.sides.values())]
    own, width, depth = battle.sides[seat].corners, battle.table.width, battle.table.depth
    return [own[0] ^ 1 if width > depth else 3 - own[0]] if own and width != depth else free


def _take_corner(battle: Battle, seat: Seat, corner: int) -> None:
    battle.sides[seat].corners.append(corner)
    battle.sides[other(seat) if battle.scenario is Scenario.ASSASSINATE else seat].corners.append((corner + 2) % 4)
    tell(Kind.DETAIL, battle.ref(seat), f" take the {zones.CORNERS[corner]} corner.", by=seat, rule="deployment")


async def carry_out(battle: Battle, task: Task) -> bool:
    """Do the first task of the agenda, unless it is somebody's to decide. Says whether it did."""
    seat, rules, follows = task.seat, RULES[battle.scenario], []
    match task.chore:
        case Chore.GRUDGE if all(side.sworn for side in battle.sides.values()):
            pass
        case Chore.HOLD_BACK if not _scouts(battle, seat):
            pass
        case Chore.COURIER if len(found := characters(battle, seat)) == 1:
            _name_courier(battle, found[0])
        case Chore.CORNER if len(corners := _corners(battle, seat)) == 1:
            _take_corner(battle, seat, corners[0])
        case Chore.MARKER:
            task.zone = marker_zone(battle, seat)[0]
            if battle.options.companion or marker_question(battle, task).possible:
                return False
            tell(Kind.DETAIL, f"There is no room for {battle.markers[task.marker].name}.", rule=battle.scenario)
        case Chore.DEPLOY_LEADER:
            leaders = [model.id for model in battle.crew(seat) if model.leader]
            follows = [_placing(seat, leaders, zones.corner(battle, battle.sides[seat].corners[0]))]
        case Chore.DEPLOY_COURIER:
            follows = [_placing(seat, [battle.sides[seat].courier], zones.home(battle, seat))]
        case Chore.DEPLOY_CREW | Chore.DEPLOY_HALF:
            if rules.infiltrates and rules.most_held_back is None:
                battle.held_back += [m.id for m in _scouts(battle, seat) if m.id not in battle.held_back]
            if _party(battle, seat):
                battle.agenda.insert(0, Task(Chore.PARTY, seat))
                return True
            crew = _unplaced(battle, seat)
            if task.chore is Chore.DEPLOY_CREW:
                follows = [_placing(seat, crew, rules.crew_zone(battle, seat))]
            else:
                zone = zones.corner(battle, battle.sides[seat].corners[0])
                follows = [Task(Chore.PLACE, seat, crew, zone, len(crew) // 2, (len(crew) + 1) // 2)]
        case Chore.INFILTRATE if battle.held_back:
            waiting = [battle.models[id] for id in battle.held_back if battle.models[id].seat == seat]
            if len(waiting) == 1:
                await _infiltrate(battle, waiting[0])
            elif not waiting:
                task.seat = other(seat)
            return len(waiting) < 2
        case Chore.INFILTRATE:
            pass
        case Chore.ARRIVE:
            late = [m.id for m in battle.crew(seat) if 0 < m.due <= battle.turn and m.place is Place.RESERVE]
            if late:
                optional = battle.scenario is Scenario.COURIERS
                zone = zones.anywhere(battle, on_edge=True) if optional else zones.home(battle, seat, on_edge=True)
                follows = [Task(Chore.PLACE, seat, late, zone, 0 if optional else len(late), len(late))]
        case Chore.PLACE if task.most:
            make_room(battle, task)
            return False
        case Chore.PLACE:
            pass
        case _:
            return False
    battle.agenda[:1] = follows
    return True


def _name_courier(battle: Battle, model: Model) -> None:
    battle.sides[model.seat].courier = battle.markers[f"{model.seat}-prize"].carrier = model.id
    tell(Kind.EVENT, model.ref, " is the Courier.", by=model.seat, rule="couriers")


def _swear(battle: Battle, seat: Seat, pair: tuple[Model, Model]) -> None:
    side, (holder, target) = battle.sides[seat], pair
    side.holder, side.target, side.sworn = holder.id, target.id, True
    tell(Kind.DETAIL, battle.ref(seat), " have sworn a Grudge.", by=seat, rule="grudge_match")
    tell(Kind.DETAIL, holder.ref, " holds it, against ", target.ref, ".", by=seat, to=(seat,), rule="grudge_match")


def _assign(battle: Battle, b: Seat) -> None:
    battle.sides[b].letter, battle.sides[other(b)].letter, battle.initiative = "B", "A", b
    battle.agenda += [*RULES[battle.scenario].setting_up(other(b), b), Task(Chore.NEW_TURN)]
    for task in battle.agenda:
        if task.marker:
            battle.markers[task.marker].owner = task.seat
    tell(Kind.EVENT, battle.ref(b), " are player B, and will activate first.", rule=battle.scenario)


def _take_edge(battle: Battle, seat: Seat, edge: int) -> None:
    battle.sides[seat].edge, battle.sides[other(seat)].edge = edge, (edge + 2) % 4
    tell(Kind.DETAIL, battle.ref(seat), f" take the {zones.EDGES[edge]} edge.", by=seat, rule="deployment")


def offers(battle: Battle, seat: Seat) -> list[Offer]:
    task = battle.agenda[0]

    def asked(id: str, question: OneOf[Any] | SomeOf[Any] | Somewhere, run: Callable[[Any], object]) -> list[Offer]:
        def settle(answer: object) -> None:
            battle.agenda.pop(0)
            run(answer)

        return [Offer(id, question.label, settle, lambda: question, rule=battle.scenario)]

    if task.chore is Chore.GRUDGE and not battle.sides[seat].sworn:
        fields = {
            "holder": OneOf("Your Grudge Holder", [Option(m.id, m.name, m) for m in characters(battle, seat)]),
            "target": OneOf("Its Target", [Option(m.id, m.name, m) for m in characters(battle, other(seat))]),
        }
        form = Form("Swear a secret Grudge", fields, lambda holder, target: (holder, target))
        return [Offer("grudge", form.label, partial(_swear, battle, seat), lambda: form, rule="grudge_match")]
    if seat != task.seat:
        return []
    match task.chore:
        case Chore.INITIATIVE:

            async def begin() -> None:
                battle.agenda[0] = Task(Chore.LETTER, await roll_off(battle))

            hint = "" if battle.turn else "Agree on the crews and the table first: this roll fixes them."
            return [Offer("initiative", "Roll for initiative", begin, hint=hint, rule="turn")]
        case Chore.LETTER:
            sides = [
                Option("b", "Player B, who activates first", seat),
                Option("a", "Player A, who activates second", other(seat)),
            ]
            return asked("letter", OneOf("You rolled lower. Which will you be?", sides), partial(_assign, battle))
        case Chore.COURIER:
            question = OneOf("Who is your Courier?", [Option(m.id, m.name, m) for m in characters(battle, seat)])
            return asked("courier", question, partial(_name_courier, battle))
        case Chore.HOLD_BACK:
            scouts = [Option(m.id, m.name, m.id) for m in _scouts(battle, seat)]
            most = RULES[battle.scenario].most_held_back
            return asked("hold_back", SomeOf("Who will infiltrate?", scouts, most=most), battle.held_back.extend)
        case Chore.EDGE:
            width, depth = battle.table.width, battle.table.depth
            edges = {n: zones.EDGES[n].title() for n in range(4) if (width, depth)[n % 2] == max(width, depth)}
            return asked(
                "edge",
                OneOf("Which edge is yours?", labelled(edges), hint="North is at the top."),
                partial(_take_edge, battle, seat),
            )
        case Chore.CORNER:
            corners = labelled({n: zones.CORNERS[n].capitalize() for n in _corners(battle, seat)})
            return asked(
                "corner",
                OneOf("Which corner is yours?", corners, hint="North is at the top."),
                partial(_take_corner, battle, seat),
            )
        case Chore.PARTY if party := _party(battle, seat):
            guide, kin = party
            company = SomeOf(f"Who infiltrates with {guide.name}?", [Option(m.id, m.name, m.id) for m in kin], most=4)
            return asked("party", company, partial(battle.parties.__setitem__, guide.id))
        case Chore.MARKER if battle.options.companion:
            marker, (zone, least) = battle.markers[task.marker], marker_zone(battle, seat)

            def placed() -> None:
                marker.at = HERE
                battle.agenda.pop(0)

            hint = f"On the table, {zone.name} and {least // INCH}″ from the others."
            return [Offer("place_marker", f"I have placed {marker.name}", placed, hint=hint, rule=battle.scenario)]
        case Chore.MARKER:
            put = partial(setattr, battle.markers[task.marker], "at")
            return asked("place_marker", marker_question(battle, task), put)
        case Chore.INFILTRATE:
            waiting = [Option(m.id, m.name, m) for m in battle.crew(seat) if m.id in battle.held_back]
            question = OneOf("Who infiltrates next?", waiting)
            return [Offer("infiltrate", question.label, partial(_infiltrate, battle), lambda: question)]
        case Chore.PLACE:
            return placing_offers(battle, task)
    return []
