"""Moving, sprinting and stepping: over the squares of a map or, with none, along a line."""

from __future__ import annotations

from enum import StrEnum
from operator import attrgetter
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
from tablewright.games.knights_and_rifles.hooks import EFFECTS, FACTS, SUBJECTS
from tablewright.games.knights_and_rifles.maps import Cell, Map, Region, Scale
from tablewright.games.knights_and_rifles.maps.squares import AROUND
from tablewright.games.knights_and_rifles.maps.survey import FLY, SWIM, WALK
from tablewright.games.knights_and_rifles.state import (
    COVERED,
    COWERING,
    GM,
    HANGING,
    PARTY,
    PRONE,
    RESTRAINED,
    RUNNING,
    Campaign,
    Character,
    Condition,
    Go,
)
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.checks import Grade
from tablewright.games.knights_and_rifles.tasks.interpreter import fire, force, witness
from tablewright.games.knights_and_rifles.tasks.records import TURN, Effect
from tablewright.games.knights_and_rifles.whereabouts import ARMS_LENGTH, say

RUNNING_FROM, STEP, FAST = 3, 2, 50
# Outside battle, one move goes as far as so many turns would.
STROLL = 4
# A square from which the target cannot be seen counts as so many metres worse.
_OUT_OF_VIEW = 4
_LISTED, _WEIGHT = 10, 0.6
_at = attrgetter("at")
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
_LABELS = {way: (way.value, way.title()) for way in Way}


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
    return _outdoors(state) and not go.moved and sheet_of(state, who).values["move"] >= RUNNING_FROM


def ways(state: Campaign, who: Character) -> list[Way]:
    """How they can move just now."""
    go, conditions = state.go_of(who), who.conditions
    if who.aboard:
        return []
    found = [_STRIDE] if who.counts.get("stride") else []
    upright = _GROUNDED.isdisjoint(conditions)
    if upright and (go is None or not go.moved):
        found.append(_MOVE)
    # Outdoors the move that starts a sprint may be less than a square, so the two can be made as one.
    if go is not None and not go.acted and upright and (RUNNING in conditions or _run_up_fits(state, who, go)):
        values = sheet_of(state, who).values
        found += [_SPRINT] if values["valor"] and not values["inconvenient"] else []
    late = state.options.late_steps and state.battle is not None and not state.battle.stepping
    if go is not None and go.acted and not late and turns.may_step(state, who):
        found.append(_STEP)
    return found


def _taken(state: Campaign, who: Character, seat: Seat) -> list[Cell]:
    """Only indoor squares are too small to share."""
    if state.map is None or state.map.scale is not _INDOOR:
        return []
    return [
        each.at
        for each in state.cast.values()
        if each.at is not None
        and not (each is who or each.secret or each.aboard or (each.conditions and each.out))
        and (seat == GM or not whereabouts.unseen(state, each))
    ]


def squares(state: Campaign, seat: Seat, who: Character, way: Way) -> Region:
    """Where they can go, and how far each is. Friends can be passed, but not stood on."""
    board, start = state.map, who.at
    if board is None or start is None or (way is _STEP and board.scale is not _INDOOR):
        return _NOWHERE
    metres, fog, taken = allowance(state, who, way), None if seat == GM else state.fog, _taken(state, who, seat)
    gait = STRIDES[who.counts.get("gait", 0)] if way is _STRIDE else "walk"
    if gait == "ghost":
        around = ((start[0] + east, start[1] + south) for east, south in AROUND[::2])
        known = board if fog is None else maps.known(board, fog)
        passable = {cell: STEP for cell in around if known.holds(cell) and known.ground_at(cell) not in "#x"}
        found = maps.measured(passable, board.width, board.height)
    elif way is _SPRINT or gait == "leap":
        found = maps.dash(board, start, metres, fog, FLY if gait == "leap" else WALK)
    else:
        walls = taken and [at for each in whereabouts.enemies(state, who) if (at := each.at) and at in taken]
        values = sheet_of(state, who).values
        if way is _MOVE and values["flight"]:
            share = metres // max(values["move"], values["flight"])
            flying = maps.reach(board, start, values["flight"] * share, (), fog, FLY)
            walking = maps.reach(board, start, values["move"] * share, walls, fog)
            found = maps.measured({**flying, **walking}, board.width, board.height)
        else:
            found = maps.reach(board, start, metres, walls, fog, SWIM if gait == "swim" else WALK)
    return found.only(~maps.as_bits(taken, board.width, board.height)) if taken else found


def _has_room(state: Campaign, seat: Seat, who: Character, way: Way) -> bool:
    """A quick look at the next squares spares most searches."""
    board, start = state.map, who.at
    if board is None or start is None:
        return allowance(state, who, way) > 0
    if not (metres := allowance(state, who, way)):
        return False
    if way is not _STRIDE and metres >= board.scale.straight:
        for cell in maps.beside_it(board, start, None if seat == GM else state.fog):
            if cell not in map(_at, state.cast.values()):
                return True
    return bool(squares(state, seat, who, way))


def _going(way: Way) -> Later:
    def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
        return [_offer(state, seat, who, way)] if _has_room(state, seat, who, way) else []

    return Later(_WEIGHT, offers)


_GOING = {way: _going(way) for way in Way}


def menu(state: Campaign, who: Character) -> Menu:
    return [*map(_GOING.__getitem__, ways(state, who))]


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    return listed(menu(state, who), state, seat, who)


def _offer(state: Campaign, seat: Seat, who: Character, way: Way) -> Offer:
    def ask() -> Question[Any]:
        return _along(state, seat, who, way) if state.map is None else _square(state, seat, who, way, state.map)

    key, label = _LABELS[way]
    if way is _STRIDE:
        label = f"Go on {allowance(state, who, way)} m"
    offer = turns.action(
        state, seat, key, label, lambda goal: travel(state, who, way, *goal), ask, rule="movement", weight=_WEIGHT
    )
    if state.map is not None:
        offer.drawn = lambda rng: squares(state, seat, who, way).any_square(rng)
    return offer


def _square(state: Campaign, seat: Seat, who: Character, way: Way, board: Map) -> Form[tuple[Cell, int]]:
    open_to = squares(state, seat, who, way)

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
    return [whereabouts.distance(state, who, each) for each in whereabouts.enemies(state, who)]


async def travel(state: Campaign, who: Character, way: Way, goal: Cell | int, metres: int) -> None:
    go, holder = state.go_of(who), None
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
    await arrive(state, who, goal, watchful=go is None and way is _MOVE)
    if heard():
        say(state, who, f" {'moves' if way is _STRIDE else f'{way}s'} {metres} m.", kind=Kind.DETAIL)
    if holder is not None:
        holder.along += who.along - left[1]
        whereabouts.place(state, holder, who.at)
    if go is None:
        taken = -(-metres * _turns_of_a_move(state, who) // max(1, allowance(state, who, _MOVE)))
        if who.grip is not None:
            who.grip.tire(taken)
        await clock.spend_time(state, who, TURN * taken)
    elif way is _STEP:
        if before and all(now > then for now, then in zip(_gaps(state, who), before, strict=False)):
            who.become(Condition.VOLTING)
    elif metres >= RUNNING_FROM and way is not _STRIDE:
        who.become(RUNNING)
        if metres > FAST or "speed" in who.counts or sheet_of(state, who).values["sprint"] > FAST // 2:
            who.counts["speed"] = who.counts.get("speed", 0) + metres
    if way is _SPRINT:
        await force(state, who, "resist-fatigue")


async def arrive(state: Campaign, who: Character, goal: Cell | int, watchful: bool = False) -> None:
    """Somebody `watchful` stops as soon as a stranger comes into sight."""
    who.cease(COVERED)
    who.marks.pop("set_up", None)
    who.counts.pop("concealed", None)
    if who.boons:
        who.boons = [boon for boon in who.boons if not boon.still]
    board = state.map
    if isinstance(goal, int):
        who.along = goal
    elif board is not None and who.at is not None:
        watched = state.cast.values() if who.side is PARTY else [who] * (who.id in state.cast)
        strangers = [each for each in watched if not each.secret and whereabouts.unseen(state, each)]
        if who.side is PARTY:
            _scout(state, who, maps.path(board, who.at, goal, (), state.fog) if watchful else [], goal, strangers)
        else:
            who.at = goal
        if strangers:
            await sighted(state, strangers)
    carrying.moved(state, who)
    await fire(state, who, "moved")


def _scout(state: Campaign, who: Character, route: list[Cell], goal: Cell, strangers: list[Character]) -> None:
    """One of the party goes along a route, or straight to the goal, and the party sees what they see."""
    taken = _taken(state, who, GM) if route or strangers else []
    for cell in route or [goal]:
        who.at = cell
        whereabouts.look_around(state)
        if route and cell not in taken and any(not whereabouts.unseen(state, each) for each in strangers):
            break
    if who.at in taken:
        whereabouts.place(state, who, who.at)
        whereabouts.look_around(state)


async def sighted(state: Campaign, strangers: list[Character]) -> None:
    for each in strangers:
        if not whereabouts.unseen(state, each) and "met" not in each.marks:
            each.marks["met"] = 0
            say(state, each, " comes into sight.", rule="heists")
            await fire(state, each, "appears")
            await witness(state, each, "met_stranger")


def closest(
    state: Campaign, who: Character, target: Character, metres: int, gap: int, straight: bool
) -> tuple[Cell | int, int]:
    """Where they get to on the way to `gap` metres from the target, and how far that is."""
    board = state.map
    if board is None or who.at is None or target.at is None:
        metres = max(0, min(metres, abs(target.along - who.along) - max(gap, ARMS_LENGTH)))
        return who.along + (metres if target.along > who.along else -metres), metres
    here, there, between, width = who.at, target.at, board.scale.between, board.width
    metres = min(metres, 2 * between(here, there) + gap)
    found = maps.dash(board, here, metres) if straight else maps.reach(board, here, metres)
    free = found.squares & ~maps.as_bits(_taken(state, who, who.player), width, board.height)
    view = maps.in_view(board, there)

    def amiss(cell: Cell) -> int:
        return abs(between(cell, there) - gap) + (0 if view >> cell[1] * width + cell[0] & 1 else _OUT_OF_VIEW)

    # Squares are scored outwards from the target, until no further one could do as well.
    scores, radius = {here: amiss(here)}, max(gap, between(here, there) - metres)
    least, stride = scores[here], board.scale.straight
    while free and radius - stride < gap + least:
        nearby = free & (maps.disc(board, there, radius) | 1 << there[1] * width + there[0])
        scores |= {cell: amiss(cell) for cell in maps.as_cells(nearby, width)}
        least, free, stride = min(scores.values()), free ^ nearby, 2 * stride
        radius += stride
    metres, best = min((found.get(cell, 0), cell) for cell, score in scores.items() if score == least)
    return best, metres


def _charge(attempt: Attempt) -> tuple[Cell | int, int]:
    gap = max(ARMS_LENGTH, attempt.arm.reach[0]) if attempt.arm is not None else ARMS_LENGTH
    return closest(attempt.state, attempt.actor, attempt.targets[0], attempt["sprint"], gap, True)


def _can_charge(attempt: Attempt) -> int:
    (goal, metres), target, board = _charge(attempt), attempt.targets[0], attempt.state.map
    if isinstance(goal, int) or board is None or target.at is None:
        return metres > 0 and attempt["distance"] - metres < attempt["weapon_reach"]
    return (
        metres > 0
        and board.scale.between(goal, target.at) < attempt["weapon_reach"]
        and maps.sees(board, goal, target.at)
    )


@EFFECTS.add("charge")
async def _run_up(attempt: Attempt, effect: Effect, who: Character) -> None:
    goal, attempt["run_up"] = _charge(attempt)
    await arrive(attempt.state, who, goal)


@EFFECTS.add("approach")
async def _approach(attempt: Attempt, effect: Effect, who: Character) -> None:
    """Up to `amount` metres towards the target, stopping `gap` from it."""
    if attempt.target is not None:
        goal, metres = closest(
            attempt.state, who, attempt.target, min(300, attempt.value(effect.amount)), attempt["gap"], False
        )
        await arrive(attempt.state, who, goal)
        say(attempt.state, who, f" creeps {metres} m.", kind=Kind.DETAIL)


@EFFECTS.add("shove")
async def _shove(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They are pushed `amount` metres straight away, or until something is in the way."""
    state, pusher, metres = attempt.state, attempt.actor, attempt.value(effect.amount)
    if state.map is None or who.at is None or pusher.at is None:
        goal: Cell | int = who.along + (metres if who.along >= pusher.along else -metres)
    else:
        way, clear, taken = (
            maps.bearing(pusher.at, who.at),
            maps.dash(state.map, who.at, metres),
            _taken(state, who, GM),
        )
        goal = cell = who.at
        while (cell := way.ahead(cell)) in clear and cell not in taken:
            goal = cell
        metres = clear.get(goal, 0)
    say(state, who, f" is pushed {metres} m.")
    await arrive(state, who, goal)


@EFFECTS.add("stride")
def _stride(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They may now move `amount` metres, in the manner `what`."""
    who.counts["stride"], who.counts["gait"] = (
        max(0, attempt.value(effect.amount)),
        STRIDES.index(effect.what or "walk"),
    )


@EFFECTS.add("rise")
def _rise(attempt: Attempt, effect: Effect, who: Character) -> None:
    who.height = max(0, who.height + attempt.value(effect.amount))
    say(attempt.state, who, f" is now {who.height} m up." if who.height else " is on the ground.", kind=Kind.DETAIL)


@SUBJECTS.add("position")
def _positions(attempt: Attempt) -> list[Option[str]]:
    conditions = attempt.actor.conditions
    now = next((each.value for each in (PRONE, COWERING) if each in conditions), "standing")
    return [Option(each, each.title(), each) for each in ("standing", "prone", "cowering") if each != now]


@EFFECTS.add("position")
def _position(attempt: Attempt, effect: Effect, who: Character) -> None:
    who.cease(PRONE, COWERING, RUNNING)
    if attempt.plan.subject != "standing":
        who.become(Condition(attempt.plan.subject))
    say(attempt.state, who, f" is {attempt.plan.subject}.", kind=Kind.DETAIL)


@EFFECTS.add("out_of_turn")
def _out_of_turn(attempt: Attempt, effect: Effect, who: Character) -> None:
    """It costs their action: this one if it is still to come, or else the next."""
    if (go := attempt.state.go_of(who)) is not None and not go.acted:
        go.moved = go.acted = True
    elif attempt.state.battle is not None:
        who.counts["owes_go"] = 1


FACTS.update(
    can_charge=_can_charge, height=lambda attempt: attempt.actor.height, elevation=lambda attempt: attempt.actor.height
)
