"""Aftermath dice and Chaos: how a result rewrites a sheet."""

from tablewright.engine.dice import Faces, Roll, roll
from tablewright.engine.log import Kind, Seat, counted, tell
from tablewright.games.change import naming
from tablewright.games.change.hits import Hit, chaos_replaces, describe_hit, hit_on
from tablewright.games.change.institutions import offer_institution_for
from tablewright.games.change.placing import pick_row, settle_as_peripheral, settle_as_regular, to_periphery
from tablewright.games.change.rolls import DOUBLE, SIDES
from tablewright.games.change.state import Advice, Column, Group, Handful, Mark, Rank, World

_CHAOS_DICE = 4


def _by_row(faces: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    return tuple([(row, faces.count(row)) for row in sorted(set(faces))])


async def _handful(
    world: World, group: Group, roller: Seat, count: int, title: str, winning: bool, rule: str
) -> tuple[tuple[int, int], ...]:
    """Each row that was rolled, ascending, with how many dice show it."""
    assert world.contest is not None
    rows, faces = await roll(roller, f"{title} for {group.name}", Roll(Faces(count, SIDES), _by_row), rule=rule)
    world.contest.handfuls.append(Handful(title, group.seat, winning, faces))
    return rows


async def aftermath(world: World, group: Group, count: int, *, winning: bool, victor: Seat = "") -> None:
    """Singles, then doubles, then free hits, then Chaos. A `victor` rolls, names and places free hits."""
    if not count:
        return
    chooser, kind = victor or group.seat, "winning" if winning else "losing"
    title = counted(count, f"{kind} die", f"{kind} dice")
    rows = await _handful(world, group, chooser, count, title, winning, kind)
    for row, dice in rows:
        if dice < DOUBLE:
            _hit(world, group, chooser, row, winning, f"A {kind} {row}")
    upheavals = 0
    for row, dice in rows:
        if dice >= DOUBLE:
            upheavals += await _double(world, group, chooser, row, winning)
    for _ in range(sum(max(0, dice - DOUBLE) for _, dice in rows)):
        await _free_hit(world, group, chooser, winning)
    for _ in range(upheavals):
        await chaos(world, group)


def _hit(world: World, group: Group, namer: Seat, row: int, winning: bool, cause: str) -> None:
    regular, peripheral = group.regular[row - 1], group.peripheral[row - 1]
    hit, rank = hit_on(world.options, regular, peripheral, winning)
    rule, seat = "winning" if winning else "losing", group.seat
    why = (f"{cause} hit row {row}, which held {regular.label if regular else 'no Regular trait'}.",)
    if regular is None:
        advice = Advice.FRESH if winning else Advice.UNSAVOURY
        new = naming.create(world, group, namer, Column.REGULAR, row, rank, cause, advice)
        verb = " gained " if winning else " were saddled with "
        tell(Kind.DETAIL, group.ref, verb, new.ref, ".", by=seat, rule=rule, working=why)
    elif hit is Hit.PUSH:
        advice = Advice.REFINED if winning else Advice.DECAYED
        new = naming.create(world, group, namer, Column.REGULAR, row, rank, cause, advice)
        tell(Kind.DETAIL, regular.ref, " gave way to ", new.ref, ".", by=seat, rule=rule, working=why)
        to_periphery(world, group, regular, row, rule)
    elif hit is Hit.SWAP and peripheral is not None:
        group.regular[row - 1], group.peripheral[row - 1], peripheral.rank = peripheral, regular, rank
        world.mark(peripheral, Mark.MOVED)
        world.mark(regular, Mark.MOVED)
        words = (peripheral.ref, " came back, and ", regular.ref, " went to the margins.")
        tell(Kind.DETAIL, *words, by=seat, rule="comeback", working=why)
    else:
        shift = f" {'grew' if winning else 'declined'} to {rank.sign}."
        tell(Kind.DETAIL, regular.ref, shift, by=seat, rule=rule, working=why)
        regular.rank = rank
        world.mark(regular, Mark.UP if winning else Mark.DOWN)
        if hit is Hit.LOWER and peripheral is not None and peripheral.rank is not Rank.GOOD:
            peripheral.rank = peripheral.rank.up
            world.mark(peripheral, Mark.UP)
            tell(Kind.DETAIL, "At the margins, ", peripheral.ref, " stirred.", by=seat, rule="comeback", working=why)


async def _double(world: World, group: Group, namer: Seat, row: int, winning: bool) -> bool:
    """Make a Defining trait, and say whether Chaos must follow."""
    old, cause = group.defining[row - 1], f"A {'winning' if winning else 'losing'} double {row}"
    rank = Rank.GREAT if winning else Rank.BAD
    new = naming.create(world, group, namer, Column.DEFINING, row, rank, cause, Advice.DEFINING)
    instead = (", in place of ", old.ref, ".") if old else (".",)
    tell(Kind.EVENT, new.ref, " came to define ", group.ref, *instead, by=group.seat, rule="double", working=(cause,))
    if old is None:
        return False
    if old.rank is Rank.GREAT:
        await offer_institution_for(world, group, old)
        await settle_as_regular(world, group, old, "displaced")
        return False
    await settle_as_peripheral(world, group, old, "displaced")
    return not winning


async def _free_hit(world: World, group: Group, chooser: Seat, winning: bool) -> None:
    def effect(row: int) -> str:
        return describe_hit(world.options, group.regular[row - 1], group.peripheral[row - 1], winning)

    kind = "winning" if winning else "losing"
    label = f"A free {kind} hit on {group.name}. Which row?"
    row = await pick_row(chooser, "free_hit", label, group, Column.REGULAR, effect, "free_hit")
    _hit(world, group, chooser, row, winning, f"A free {kind} hit")


async def chaos(world: World, group: Group) -> None:
    """Four losing dice on the Regular column, then four on the Peripheral. A repeated face counts once."""
    seat = group.seat
    tell(Kind.EVENT, "Chaos swept through ", group.ref, ".", by=seat, rule="chaos")
    for row, _ in await _handful(world, group, seat, _CHAOS_DICE, "Chaos among Regular traits", False, "chaos"):
        _hit(world, group, seat, row, False, f"A Chaos {row}")
    for row, _ in await _handful(world, group, seat, _CHAOS_DICE, "Chaos among Peripheral traits", False, "chaos"):
        old, cause = group.peripheral[row - 1], f"A Chaos {row}"
        why = (f"{cause} hit Peripheral row {row}, which held {old.label if old else 'nothing'}.",)
        if old is not None and not chaos_replaces(old):
            old.rank = old.rank.down
            world.mark(old, Mark.DOWN)
            tell(Kind.DETAIL, old.ref, " faded further.", by=seat, rule="chaos", working=why)
            continue
        new = naming.create(world, group, seat, Column.PERIPHERAL, row, Rank.POOR, cause, Advice.RESENTMENT)
        if old is not None:
            world.lose(old)
        gone = (old.ref, " vanished for good, and ") if old else ()
        tell(Kind.DETAIL, *gone, new.ref, " took root at the margins.", by=seat, rule="chaos", working=why)
