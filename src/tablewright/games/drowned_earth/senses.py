"""A battle and its moves as numbers, for learning agents. It is given only what one seat sees."""

from collections.abc import Iterator
from typing import Any

from tablewright.engine.log import Seat
from tablewright.engine.offers import Move
from tablewright.games.drowned_earth.state import Act, Battle, Model, Scenario, Spot, other
from tablewright.games.drowned_earth.terrain import Stance, describe, surface_below

MODELS, MARKERS, SQUARES = 16, 6, 12
_KINDS = (
    "activate", "move", "move_and_act", "manoeuvre", "shoot", "blast", "fight", "charge", "dodge", "interact",
    "command", "order", "react", "firefight", "nest", "dodge_move", "leave", "end", "pass",
)  # fmt: skip
_MODEL, _MARKER = 24, 8


def _place(battle: Battle, at: Spot) -> list[float]:
    return [at[0] / battle.table.width, at[1] / battle.table.depth, at[2] / 1200]


def _model(battle: Battle, seat: Seat, model: Model) -> list[float]:
    card, side = model.profile, battle.sides[seat]
    scores = [(score or 0) / 9 for score in (card.cc, card.agility, card.marksmanship, card.toughness + model.armour)]
    return [
        1, *_place(battle, model.at), model.wounds / 10, model.ap / 6, *scores, card.speed[1] / 12,
        max((weapon.range[1] for weapon in card.weapons if weapon.range), default=0) / 30,
        *(model.stance is stance for stance in (Stance.PRONE, Stance.SWIMMING, Stance.CLIMBING)),
        model.id == battle.active, model.activated, model.leader, model.beast or model.mounted, model.stealthed,
        model.fire / 3, bool(model.jammed), bool(battle.carried(model)), model.id in (side.holder, side.target),
    ]  # fmt: skip


def _padded(rows: list[list[float]], count: int, width: int) -> Iterator[float]:
    for row in [*rows, *[[0.0] * width] * count][:count]:
        yield from row


def _ground(battle: Battle) -> Iterator[float]:
    """A coarse map: the height of each square, or less than 0 for water."""
    table = battle.table
    for n in range(SQUARES**2):
        x, y = (
            (n % SQUARES * 2 + 1) * table.width // (2 * SQUARES),
            (n // SQUARES * 2 + 1) * table.depth // (2 * SQUARES),
        )
        yield surface_below(table, (x, y, 2400)) / 1200 or -0.5 * ("water" in describe(table, (x, y, 0)))


def observe(battle: Battle, seat: Seat) -> list[float]:
    own, foe = battle.sides[seat], battle.sides[other(seat)]
    found: list[float] = [battle.scenario is scenario for scenario in Scenario]
    found += [battle.turn / 6, own.score / 12, foe.score / 12, own.pass_tokens / 6, foe.pass_tokens / 6]
    found += [*(own.edge == edge for edge in range(4)), *(bool(battle.action and battle.action.act is a) for a in Act)]
    for one in (seat, other(seat)):
        found += _padded([_model(battle, seat, m) for m in battle.present() if m.seat == one], MODELS, _MODEL)
    markers: list[list[float]] = [
        [
            1,
            *_place(battle, m.at),
            m.control == seat,
            m.control == other(seat),
            seat in m.seen,
            0 < m.number == own.sought,
        ]
        for m in battle.markers.values()
        if m.at is not None
    ]
    return [*found, *_padded(markers, MARKERS, _MARKER), *_ground(battle)]


def _named(battle: Battle, answer: Any) -> Spot | None:
    """The place or the model that an answer ends with."""
    if isinstance(answer, dict):
        return next((at for part in reversed(answer.values()) if (at := _named(battle, part))), None)
    if isinstance(answer, list) and answer:
        return (answer[0], answer[1], answer[2]) if isinstance(answer[0], int) else _named(battle, answer[-1])
    return next((battle.models[id].at for id in str(answer).split(":") if id in battle.models), None)


def describe_move(battle: Battle, move: Move) -> list[float]:
    kind, at = move.offer.partition(":")[0], _named(battle, move.answer) or _named(battle, move.offer)
    place = [1, *_place(battle, at)] if at else [0] * 4
    return [*(kind == known for known in _KINDS), kind not in _KINDS, "dodge" in str(move.answer), *place]
