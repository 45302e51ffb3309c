"""What one Aftermath die does to one row. It changes nothing, so previews share it with play."""

from enum import Enum, auto

from tablewright.games.change.state import Options, Rank, Trait


class Hit(Enum):
    FILL = auto()  # a new trait in the empty cell
    RAISE = auto()
    LOWER = auto()  # and the Peripheral trait rises
    PUSH = auto()  # to Peripheral, for a new trait
    SWAP = auto()  # with the Peripheral trait


def hit_on(options: Options, regular: Trait | None, peripheral: Trait | None, winning: bool) -> tuple[Hit, Rank]:
    """What happens, and the rank of the trait that is then in the Regular cell."""
    if regular is None:
        return Hit.FILL, Rank.GOOD if winning else Rank.POOR
    if winning:
        return Hit.PUSH if regular.rank is Rank.GOOD else Hit.RAISE, regular.rank.up
    if regular.rank is not Rank.POOR:
        return Hit.LOWER, regular.rank.down
    if peripheral is None:
        return Hit.PUSH, Rank.NEUTRAL
    return Hit.SWAP, peripheral.rank.up if options.comeback_rank == "earned" else Rank.NEUTRAL


def chaos_replaces(peripheral: Trait | None) -> bool:
    """Whether a Chaos die puts a new − in this Peripheral cell. Otherwise the trait there drops a rank."""
    return peripheral is None or peripheral.rank is Rank.POOR


def describe_chaos(peripheral: Trait | None) -> str:
    if peripheral is None:
        return "A new − trait"
    if chaos_replaces(peripheral):
        return f"{peripheral.name} is lost to a new −"
    return f"{peripheral.name} falls to {peripheral.rank.down.sign}"


def describe_hit(options: Options, regular: Trait | None, peripheral: Trait | None, winning: bool) -> str:
    hit, rank = hit_on(options, regular, peripheral, winning)
    if regular is None:
        return f"A new {rank.sign} trait"
    if hit is Hit.PUSH:
        return f"{regular.name} gives way to a new {rank.sign}" + (f"; {peripheral.name} is lost" if peripheral else "")
    if hit is Hit.SWAP and peripheral is not None:
        return f"{peripheral.name} returns at {rank.sign} for {regular.name}"
    if hit is Hit.RAISE:
        return f"{regular.name} rises to {rank.sign}"
    stirs = peripheral is not None and peripheral.rank is not Rank.GOOD
    return f"{regular.name} falls to {rank.sign}" + (f"; {peripheral.name} rises" if peripheral and stirs else "")
