"""Who is where, who can see whom, and what the players may be told."""

from collections.abc import Iterable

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


def known(state: Campaign, cast: Iterable[Character], seen: bool = True) -> list[Character]:
    """Those whom the players know of just now; or, if not `seen`, the others."""
    board, fog, found = state.map, state.fog, []
    width, watched = (0, -1) if board is None or fog.off else (board.width, fog.watched)
    for each in cast:
        if each.secret or (each.side is not PARTY and (at := each.at) and not watched >> at[1] * width + at[0] & 1):
            if not seen:
                found.append(each)
        elif seen:
            found.append(each)
    return found


def unseen(state: Campaign, character: Character) -> bool:
    """Whether the players know nothing of it just now."""
    return not known(state, (character,))


def strangers(state: Campaign, cast: Iterable[Character]) -> list[Character]:
    """Those who could come into sight."""
    return [each for each in known(state, cast, False) if not each.secret]


def knowledge(state: Campaign) -> set[str]:
    """The figures and the ground that the players know of. It gains a member whenever they learn of more."""
    return {state.fog.seen, *(each.id for each in known(state, state.cast.values()))}


def present(state: Campaign, seat: Seat | None) -> list[Character]:
    """Everybody in play that a seat knows of."""
    cast = state.cast.values()
    return [each for each in (cast if seat == GM else known(state, cast)) if each.stage is not BUILDING]


def readers(state: Campaign, *named: Character) -> tuple[Seat, ...] | None:
    for character in named:
        if not character.seat and not known(state, (character,)):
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
    reveals: bool = False,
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
    tell(kind, *words, by=who.seat or GM, to=to, rule=rule, working=working, reveals=reveals)


def distances(state: Campaign, one: Character, others: Iterable[Character]) -> list[int]:
    found, here = [], one.at
    spans = state.map.spans if state.map is not None else ()
    for other in others:
        if spans and here and (there := other.at):
            metres = spans[here[0] - there[0]][here[1] - there[1]]
        else:
            metres = 0 if other is one else max(ARMS_LENGTH, abs(one.along - other.along))
        if one.height != other.height:
            rise = abs(one.height - other.height)
            metres = max(metres, rise) + min(metres, rise) // 2
        found.append(metres)
    return found


def distance(state: Campaign, one: Character, other: Character) -> int:
    return distances(state, one, (other,))[0]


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


def enemies(state: Campaign, character: Character) -> list[Character]:
    """Those on the other side who still stand, as far as its player knows."""
    side, found = FOES if character.side is PARTY else PARTY, []
    for other in state.cast.values():
        if other.side is side and not other.secret and other.standing:
            found.append(other)
    return known(state, found) if character.seat else found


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
