"""Which traits can be used, and what using one costs."""

from collections.abc import Collection, Iterable

from tablewright.engine.questions import Option
from tablewright.engine.refusals import Illegal
from tablewright.games.change.state import ROWS, Column, Group, Mark, Rank, Trait, World

_GREAT, _POOR, _BAD = Rank.GREAT, Rank.POOR, Rank.BAD
_WEAR = {Rank.GOOD: (Rank.NEUTRAL, Mark.DOWN), Rank.NEUTRAL: (_POOR, Mark.DOWN), _POOR: (Rank.NEUTRAL, Mark.UP)}
COSTS = {
    Rank.GREAT: "then recharges",
    Rank.BAD: "then recharges",
    Rank.GOOD: "drops to 0",
    Rank.NEUTRAL: "drops to −",
    Rank.POOR: "rises to 0",
}


def spendable(group: Group) -> list[Trait]:
    """Regular traits at + or 0."""
    return [trait for trait in group.regular if trait is not None and trait.rank is not _POOR]


def _ready(group: Group, used: Collection[str], weak: bool, most: int = 2 * ROWS) -> list[Trait]:
    found, defining = [], _BAD if weak else _GREAT
    for trait in filter(None, group.defining):
        if trait.rank is defining and not trait.recharge and trait.id not in used:
            found.append(trait)
            if len(found) == most:
                return found
    for trait in filter(None, group.regular):
        if (trait.rank is _POOR) is weak and trait.id not in used:
            found.append(trait)
            if len(found) == most:
                break
    return found


def strengths(group: Group, used: Collection[str] = ()) -> list[Trait]:
    return _ready(group, used, False)


def weaknesses(group: Group, used: Collection[str] = ()) -> list[Trait]:
    return _ready(group, used, True)


def any_ready(group: Group, used: Collection[str], weak: bool) -> bool:
    return bool(_ready(group, used, weak, 1))


def pay(world: World, owner: Group, trait: Trait) -> None:
    """A Defining trait recharges, a poor one rises, and any other drops."""
    if (worn := _WEAR.get(trait.rank)) is None:
        trait.recharge = world.one_turn(owner.seat)
    else:
        trait.rank, mark = worn
        world.mark(trait, mark)


def choices(traits: Iterable[Trait]) -> list[Option[Trait]]:
    return [Option(trait.id, trait.label, trait, trait.id, COSTS[trait.rank]) for trait in traits]


def weakness_choices(owned: Iterable[tuple[Group, Trait]]) -> list[Option[tuple[Group, Trait]]]:
    return [Option(trait.id, trait.label, (owner, trait), trait.id, COSTS[trait.rank]) for owner, trait in owned]


def why_not(world: World, trait_id: object, spender: Group | None, used: Collection[str] = ()) -> Illegal | None:
    """The rule that stops `spender` from spending a trait or, with no spender, anybody from invoking it."""
    cell = world.find(trait_id)
    if cell is None:
        return None
    owner, column, _, trait = cell
    negative = trait.rank in (_POOR, _BAD)
    if column is Column.PERIPHERAL:
        return Illegal(f"{trait.name} is Peripheral, so it cannot be used.", "peripheral")
    if trait.id in used:
        return Illegal(f"{trait.name} has already been used in this Challenge.", "once")
    if trait.recharge:
        return Illegal(f"{trait.name} is recharging until {owner.name} finish their next turn.", "recharge")
    if spender is None:
        if not negative:
            return Illegal(f"{trait.label} is no weakness, so it cannot be invoked.", "weaknesses")
        return Illegal(f"Weaknesses of {owner.name} do not count just now.", "weaknesses")
    if owner is not spender:
        return Illegal(f"{trait.name} belongs to {owner.name}; you can spend only your own traits.", "traits")
    return Illegal(f"{trait.label} is a weakness, so it cannot be spent.", "traits")
