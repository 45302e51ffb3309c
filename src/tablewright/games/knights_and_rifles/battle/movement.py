"""Moving, sprinting and stepping: over the squares of a map or, with none, along a line."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Any

from tablewright.engine.log import Kind, Seat, heard
from tablewright.engine.menus import Later, Menu, listed
from tablewright.engine.offers import Offer
from tablewright.engine.places import Point, Position
from tablewright.engine.questions import Form, Number, OneOf, Option, Question
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import maps, whereabouts
from tablewright.games.knights_and_rifles.battle import carrying, turns
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of
from tablewright.games.knights_and_rifles.damage import clock
from tablewright.games.knights_and_rifles.maps import Cell, Map, Region, Scale
from tablewright.games.knights_and_rifles.maps.squares import AROUND
from tablewright.games.knights_and_rifles.maps.survey import FLY, SWIM, WALK
from tablewright.games.knights_and_rifles.state import (
    COVERED,
    COWERING,
    FOES,
    GM,
    HANGING,
    OUT,
    PARTY,
    PRONE,
    RESTRAINED,
    RUNNING,
    VOLTING,
    Campaign,
    Character,
    Go,
)
from tablewright.games.knights_and_rifles.tasks.checks import Grade
from tablewright.games.knights_and_rifles.tasks.interpreter import fire, force, witness
from tablewright.games.knights_and_rifles.tasks.records import TURN
from tablewright.games.knights_and_rifles.whereabouts import ARMS_LENGTH, say

RUNNING_FROM, STEP, FAST = 3, 2, 50
# Outside battle, one move goes as far as so many turns would.
STROLL = 4
_LISTED, _WEIGHT = 10, 0.6
_GROUNDED = frozenset((PRONE, COWERING, HANGING))
STRIDES = ("walk", "swim", "leap", "ghost")


class Way(StrEnum):
    MOVE = "move"
    SPRINT = "sprint"
    STEP = "step"
    STRIDE = "stride"  # what a swim, a jump or a sneak has earned


_MOVE, _SPRINT, _STEP, _STRIDE = Way
_INDOOR, _OUTDOOR = Scale.INDOOR, Scale.OUTDOOR
_NOWHERE = maps.measured({}, 1, 1)


def _turns_of_a_move(state: Campaign, who: Character) -> int:
    if state.battle is not None:
        return 1
    return min(STROLL, who.grip.turns or STROLL) if who.grip is not None else STROLL


def _outdoors(state: Campaign) -> bool:
    return state.map is not None and state.map.scale is _OUTDOOR


def allowance(state: Campaign, who: Character, way: Way) -> int:
    values = sheet_of(state, who).values
    if way is _MOVE:
        return max(values["move"], values["flight"]) * _turns_of_a_move(state, who)
    if way is _SPRINT and _outdoors(state):
        # Crossing an edge uses up 10 m of what a move and a sprint come to, however slow the mover.
        whole, go = values["move"] + values["sprint"], state.go_of(who)
        return max(0, min(values["sprint"], whole - Scale.OUTDOOR.straight)) if go is not None and go.moved else whole
    return values["sprint"] if way is _SPRINT else STEP if way is _STEP else who.counts.get("stride", 0)


def _run_up_fits(state: Campaign, who: Character, go: Go) -> bool:
    return not go.moved and _outdoors(state) and sheet_of(state, who).values["move"] >= RUNNING_FROM


def menu(state: Campaign, who: Character, go: Go | None) -> Menu:
    """How they can move just now."""
    if who.aboard:
        return []
    found: Menu = [_STRIDING] if who.counts.get("stride") else []
    upright = _GROUNDED.isdisjoint(who.conditions)
    if upright and (go is None or not go.moved):
        found.append(_MOVING)
    if go is None:
        return found
    if go.acted:
        late = state.options.late_steps and state.battle is not None and not state.battle.stepping
        if not late and turns.may_step(state, who):
            found.append(_STEPPING)
    # Outdoors the move that starts a sprint may be less than a square, so the two can be made as one.
    elif upright and (RUNNING in who.conditions or _run_up_fits(state, who, go)):
        values = sheet_of(state, who).values
        if values["valor"] and not values["inconvenient"]:
            found.append(_SPRINTING)
    return found


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    return listed(menu(state, who, state.go_of(who)), state, seat, who)


def occupied(state: Campaign, who: Character, seat: Seat = GM) -> tuple[int, int]:
    """The squares of others, as far as a seat knows, and those of foes who stand. Outdoor squares can be shared."""
    if (board := state.map) is None or board.scale is not _INDOOR:
        return 0, 0
    others = foes = 0
    width, cast, hostile = board.width, state.cast.values(), FOES if who.side is PARTY else PARTY
    for each in cast if seat == GM else whereabouts.known(state, cast):
        if (at := each.at) and not (each is who or each.secret) and OUT.isdisjoint(each.conditions):
            square = 1 << at[1] * width + at[0]
            if not each.aboard:
                others |= square
            if each.side is hostile and each.standing:
                foes |= square
    return others, foes & others


def is_taken(state: Campaign, who: Character, cell: Cell) -> bool:
    for each in state.cast.values():
        if each.at == cell and each is not who and state.map is not None:
            return bool(occupied(state, who)[0] >> cell[1] * state.map.width + cell[0] & 1)
    return False


def squares(state: Campaign, seat: Seat, who: Character, way: Way) -> Region:
    """Where they can go, and how far each is. Friends can be passed, but not stood on."""
    board, start = state.map, who.at
    if board is None or start is None or (way is _STEP and board.scale is not _INDOOR):
        return _NOWHERE
    metres, fog = allowance(state, who, way), None if seat == GM else state.fog
    others, walls = occupied(state, who, seat)
    gait = STRIDES[who.counts.get("gait", 0)] if way is _STRIDE else "walk"
    if gait == "ghost":
        around = ((start[0] + east, start[1] + south) for east, south in AROUND[::2])
        known = board if fog is None else maps.known(board, fog)
        passable = {cell: STEP for cell in around if known.holds(cell) and known.ground_at(cell) not in "#x"}
        found = maps.measured(passable, board.width, board.height)
    elif way is _SPRINT or gait == "leap":
        found = maps.dash(board, start, metres, fog, FLY if gait == "leap" else WALK)
    else:
        values = sheet_of(state, who).values
        if way is _MOVE and values["flight"]:
            share = metres // max(values["move"], values["flight"])
            flying = maps.reach(board, start, values["flight"] * share, (), fog, FLY)
            walking = maps.reach(board, start, values["move"] * share, walls, fog)
            found = maps.measured({**flying, **walking}, board.width, board.height)
        else:
            found = maps.reach(board, start, metres, walls, fog, SWIM if gait == "swim" else WALK)
    return found.without(others)


def _going(way: Way) -> Later:
    key, title = way.value, way.title()

    def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
        ask: Callable[[], Question[Any]]
        if state.map is None:
            if allowance(state, who, way) <= 0:
                return []
            ask, drawn = partial(_along, state, seat, who, way), None
        elif (open_to := squares(state, seat, who, way)).squares:
            ask, drawn = partial(_square, state, who, way, state.map, open_to), open_to.any_square
        else:
            return []
        label = f"Go on {allowance(state, who, way)} m" if way is _STRIDE else title
        offer = turns.action(
            state, seat, key, label, partial(travel, state, who, way), ask, rule="movement", weight=_WEIGHT
        )
        offer.drawn = drawn
        return [offer]

    return Later(_WEIGHT, offers)


_MOVING, _SPRINTING, _STEPPING, _STRIDING = map(_going, Way)


def _square(state: Campaign, who: Character, way: Way, board: Map, open_to: Region) -> Form[tuple[Cell, int]]:
    def sensible() -> list[tuple[str, Position]]:
        cells = list(open_to)
        picked = cells[:: -max(1, len(cells) // _LISTED)]
        return [(f"{maps.square_name(cell)}, {open_to[cell]} m", cell) for cell in picked]

    def check(cell: Position) -> None:
        if cell not in open_to:
            metres = allowance(state, who, way)
            raise Illegal(f"{who.name} cannot get to {maps.square_name((cell[0], cell[1]))} in {metres} m.", "movement")

    point = Point(
        "Where to?", board.bounds, sensible, check, hint=f"Up to {allowance(state, who, way)} m. Tap the map."
    )
    return Form(
        "", {"to": point}, lambda to: (to, open_to[to]), None, lambda rng: {"to": list(open_to.any_square(rng)[0])}
    )


def _along(state: Campaign, seat: Seat, who: Character, way: Way) -> Form[tuple[int, int]]:
    most = allowance(state, who, way)
    others = sorted(
        (each for each in whereabouts.present(state, seat) if each is not who), key=lambda each: each.side is who.side
    )
    options: list[Option[Character | None]] = [
        Option(each.id, f"Towards {each.name}, {whereabouts.distance(state, who, each)} m", each, each.id)
        for each in others
    ]

    def make(towards: Character | None, metres: int) -> tuple[int, int]:
        if towards is None:
            foe = min(whereabouts.enemies(state, who), key=lambda each: abs(each.along - who.along), default=None)
            away = (
                (-1 if who.side is PARTY else 1)
                if foe is None or foe.along == who.along
                else 1
                if foe.along < who.along
                else -1
            )
            return who.along + away * metres, metres
        gap = towards.along - who.along
        metres = max(0, min(metres, abs(gap) - ARMS_LENGTH))
        return who.along + (metres if gap > 0 else -metres), metres

    fields: dict[str, Question[Any]] = {
        "towards": OneOf("Which way?", [*options, Option("away", "Away from the enemy", None)]),
        "metres": Number("Metres at most", 1, most, most),
    }
    return Form("", fields, make)


def _gaps(state: Campaign, who: Character) -> list[int]:
    return whereabouts.distances(state, who, whereabouts.enemies(state, who))


async def travel(state: Campaign, who: Character, way: Way, journey: tuple[Cell | int, int]) -> None:
    """To a goal that is so many metres off."""
    (goal, metres), go, holder = journey, state.go_of(who), None
    if go is not None:
        go.moved, go.acted, go.halted = True, go.acted or way is _SPRINT, way is _STEP
    who.counts.pop("stride", None)
    if RESTRAINED in who.conditions:
        holder = state.cast.get(who.held_by)
        result = await force(state, who, "avoid-restrainment", None, holder, sprinting=way is _SPRINT)
        if result is not None and not result.success:
            return
        holder = holder if result is not None and result.grade is Grade.QUALIFIED else None
    before, left = _gaps(state, who) if way is _STEP else [], (who.at, who.along)
    knew = whereabouts.knowledge(state) if heard() else None
    await arrive(state, who, goal, go is None and way is _MOVE)
    if who.at != goal and who.at is not None and left[0] is not None and state.map is not None:
        metres = 0 if who.at == left[0] else maps.reach(state.map, left[0], metres).get(who.at, metres)
    if knew is not None:
        words = f" {'moves' if way is _STRIDE else f'{way}s'} {metres} m."
        say(state, who, words, kind=Kind.DETAIL, reveals=not whereabouts.knowledge(state) <= knew)
    if holder is not None:
        holder.along += who.along - left[1]
        whereabouts.place(state, holder, who.at)
    if go is None:
        spent = -(-metres * _turns_of_a_move(state, who) // max(1, allowance(state, who, _MOVE)))
        if who.grip is not None:
            who.grip.tire(spent)
        await clock.spend_time(state, who, TURN * spent)
    elif way is _STEP:
        if before and all(now > then for now, then in zip(_gaps(state, who), before, strict=False)):
            who.become(VOLTING)
    elif metres >= RUNNING_FROM and way is not _STRIDE:
        who.become(RUNNING)
        if metres > FAST or "speed" in who.counts or sheet_of(state, who).values["sprint"] > FAST // 2:
            who.counts["speed"] = who.counts.get("speed", 0) + metres
    if way is _SPRINT:
        await force(state, who, "resist-fatigue")


async def arrive(state: Campaign, who: Character, goal: Cell | int, watchful: bool = False) -> None:
    """Somebody `watchful` stops as soon as a stranger comes into sight."""
    if COVERED in who.conditions:
        who.cease(COVERED)
    who.marks.pop("set_up", None)
    who.counts.pop("concealed", None)
    if who.boons:
        who.boons = [boon for boon in who.boons if not boon.still]
    board = state.map
    if isinstance(goal, int):
        who.along = goal
    elif board is not None and who.at is not None:
        if who.side is PARTY:
            strangers = whereabouts.strangers(state, state.cast.values())
            _scout(state, who, maps.path(board, who.at, goal, (), state.fog) if watchful else [], goal, strangers)
        else:
            strangers = [] if "met" in who.marks or who.id not in state.cast else whereabouts.strangers(state, (who,))
            who.at = goal
        if strangers:
            await sighted(state, strangers)
    carrying.moved(state, who)
    await fire(state, who, "moved")


def _scout(state: Campaign, who: Character, route: list[Cell], goal: Cell, strangers: list[Character]) -> None:
    """One of the party goes along a route, or straight to the goal, and the party sees what they see."""
    for cell in route or [goal]:
        who.at = cell
        whereabouts.look_around(state)
        if route and whereabouts.known(state, strangers) and not is_taken(state, who, cell):
            break
    if (route or strangers) and is_taken(state, who, cell):
        whereabouts.place(state, who, who.at)
        whereabouts.look_around(state)


async def sighted(state: Campaign, strangers: list[Character]) -> None:
    for each in whereabouts.known(state, strangers):
        if "met" not in each.marks:
            each.marks["met"] = 0
            say(state, each, " comes into sight.", rule="heists", reveals=True)
            await fire(state, each, "appears")
            await witness(state, each, "met_stranger")
