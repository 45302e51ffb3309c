"""Who is where, who can see whom, and what the players may be told."""

from collections.abc import Iterator

from tablewright.engine.log import Kind, Ref, Seat, heard, tell
from tablewright.games.knights_and_rifles import maps
from tablewright.games.knights_and_rifles.state import (
    BUILDING,
    FOES,
    GM,
    PARTY,
    Campaign,
    Character,
    Condition,
)

# With no map, two figures are never taken to be closer than this.
ARMS_LENGTH = 2
_UNAWARE = frozenset((Condition.DEAD, Condition.COMATOSE, Condition.UNCONSCIOUS, Condition.ASLEEP))


def unseen(state: Campaign, character: Character) -> bool:
    """Whether the players know nothing of it just now."""
    if character.secret:
        return True
    if character.side is PARTY or (board := state.map) is None or (at := character.at) is None or state.fog.off:
        return False
    return not state.fog.watched >> at[1] * board.width + at[0] & 1


def present(state: Campaign, seat: Seat | None) -> list[Character]:
    """Everybody in play that a seat knows of."""
    return [
        each for each in state.cast.values() if each.stage is not BUILDING and (seat == GM or not unseen(state, each))
    ]


def readers(state: Campaign, *named: Character) -> tuple[Seat, ...] | None:
    for character in named:
        if not character.seat and unseen(state, character):
            return (GM,)
    return None


def say(
    state: Campaign,
    who: Character,
    *parts: str | Character,
    kind: Kind = Kind.EVENT,
    rule: str = "",
    working: tuple[str, ...] = (),
    hidden: bool = False,
) -> None:
    """Log a sentence about `who`. Only the GM reads one that names somebody unseen."""
    if not heard():
        return
    words: list[str | Ref] = [who.ref]
    to = (GM,) if hidden else readers(state, who)
    for part in parts:
        if isinstance(part, str):
            words.append(part)
        else:
            words.append(part.ref)
            to = to or readers(state, part)
    tell(kind, *words, by=who.seat or GM, to=to, rule=rule, working=working)


def distance(state: Campaign, one: Character, other: Character) -> int:
    if one is other:
        return 0
    if state.map is not None and one.at is not None and other.at is not None:
        flat = state.map.scale.between(one.at, other.at)
    else:
        flat = max(ARMS_LENGTH, abs(one.along - other.along))
    if one.height == other.height:
        return flat
    rise = abs(one.height - other.height)
    return max(flat, rise) + min(flat, rise) // 2


def in_ftl(state: Campaign, who: Character) -> str:
    """The id of the ship that they are, or are in, if its FTL drive is active."""
    ship = state.cast.get(who.aboard, who)
    return ship.id if ship.helm is not None and ship.helm.ftl else ""


def sees(state: Campaign, one: Character, other: Character) -> bool:
    if (one.aboard or other.aboard or one.helm or other.helm) and in_ftl(state, one) != in_ftl(state, other):
        return False
    if state.map is None or one.at is None or other.at is None:
        return True
    return maps.sees(state.map, one.at, other.at, (one.height, other.height) if state.options.elevation else None)


def aware(character: Character) -> bool:
    return character.stage is not BUILDING and _UNAWARE.isdisjoint(character.conditions)


def enemies(state: Campaign, character: Character) -> Iterator[Character]:
    """Those on the other side who still stand, as far as its player knows."""
    side = FOES if character.side is PARTY else PARTY
    for other in state.cast.values():
        if other.side is side and other.standing and not other.secret and not (character.seat and unseen(state, other)):
            yield other


def look_around(state: Campaign) -> None:
    """Bring the fog up to date. The party shares what it sees."""
    if state.map is not None:
        eyes = [each.at for each in state.cast.values() if each.side is PARTY and not each.secret and each.at]
        state.fog = maps.look(state.map, state.fog, eyes)


def place(state: Campaign, character: Character, near: maps.Cell | None = None) -> None:
    """Put a newcomer on the map: near a square, or else with its own side."""
    board = state.map
    if board is None:
        character.at = None
        return
    others = [each for each in state.cast.values() if each is not character and each.at is not None]
    if near is None:
        friend = next((each.at for each in others if each.side is character.side and not each.secret), None)
        near = friend or (board.width // 5 if character.side is PARTY else board.width * 4 // 5, board.height // 2)
    taken = [each.at for each in others if each.at is not None]
    if near in taken or not maps.standable(board, near):
        near = next(iter(maps.free_near(board, near, taken, 1)), near)
    character.at = near
