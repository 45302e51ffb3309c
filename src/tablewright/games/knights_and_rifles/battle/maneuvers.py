"""The movement that tasks bring about: charging, creeping up, shoving, and changes of height and position."""

from __future__ import annotations

from tablewright.engine.log import Kind
from tablewright.engine.questions import Option
from tablewright.games.knights_and_rifles import maps
from tablewright.games.knights_and_rifles.battle.movement import STRIDES, arrive, is_taken, occupied
from tablewright.games.knights_and_rifles.hooks import EFFECTS, FACTS, SUBJECTS
from tablewright.games.knights_and_rifles.maps import Cell
from tablewright.games.knights_and_rifles.state import (
    COWERING,
    PRONE,
    RUNNING,
    Campaign,
    Character,
    Condition,
)
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.records import Effect
from tablewright.games.knights_and_rifles.whereabouts import ARMS_LENGTH, say

# A square from which the target cannot be seen counts as so many metres worse.
_OUT_OF_VIEW = 4
_POSITIONS = ("standing", "prone", "cowering")
_OTHER_POSITIONS = {now: [Option(each, each.title(), each) for each in _POSITIONS if each != now] for now in _POSITIONS}


def closest(
    state: Campaign, who: Character, target: Character, metres: int, gap: int, straight: bool
) -> tuple[Cell | int, int]:
    """Where they get to on the way to `gap` metres from the target, and how far that is."""
    board = state.map
    if board is None or who.at is None or target.at is None:
        metres = max(0, min(metres, abs(target.along - who.along) - max(gap, ARMS_LENGTH)))
        return who.along + (metres if target.along > who.along else -metres), metres
    here, (x, y), spans, width = who.at, target.at, board.spans, board.width
    apart = spans[here[0] - x][here[1] - y]
    metres = min(metres, 2 * apart + gap)
    found = maps.dash(board, here, metres) if straight else maps.reach(board, here, metres)
    free, view = found.squares & ~occupied(state, who, who.player)[0], maps.in_view(board, target.at)

    def scored(squares: int) -> list[tuple[int, Cell]]:
        return [
            (abs(spans[cell[0] - x][cell[1] - y] - gap) + worse, cell)
            for worse, part in ((0, squares & view), (_OUT_OF_VIEW, squares & ~view))
            if part
            for cell in maps.as_cells(part, width)
        ]

    # Squares are scored outwards from the target, until no further one could do as well.
    scores, radius = scored(1 << here[1] * width + here[0]), max(gap, apart - metres)
    least, stride = scores[0][0], board.scale.straight
    while free and radius - stride < gap + least:
        if nearby := free & (maps.disc(board, target.at, radius) | 1 << y * width + x):
            scores += scored(nearby)
            least, free = min(scores)[0], free ^ nearby
        stride *= 2
        radius += stride
    metres, best = min([(found.get(cell, 0), cell) for score, cell in scores if score == least])
    return best, metres


def _charge(attempt: Attempt) -> tuple[Cell | int, int]:
    gap = max(ARMS_LENGTH, attempt.arm.reach[0]) if attempt.arm is not None else ARMS_LENGTH
    return closest(attempt.state, attempt.actor, attempt.targets[0], attempt["sprint"], gap, True)


def _can_charge(attempt: Attempt) -> int:
    if (
        attempt.actor.height == attempt.targets[0].height
        and attempt["distance"] >= attempt["sprint"] + attempt["weapon_reach"]
    ):
        return False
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
        way, clear = maps.bearing(pusher.at, who.at), maps.dash(state.map, who.at, metres)
        goal = cell = who.at
        while (cell := way.ahead(cell)) in clear and not is_taken(state, who, cell):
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
    return _OTHER_POSITIONS["prone" if PRONE in conditions else "cowering" if COWERING in conditions else "standing"]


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
