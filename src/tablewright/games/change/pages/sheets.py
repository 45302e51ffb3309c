"""What a group-sheet shows about each cell and Institution."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tablewright.engine.log import Seat
from tablewright.games.change.institutions import held
from tablewright.games.change.naming import UNNAMED
from tablewright.games.change.state import Cell, Column, Group, Mark, Rank, Trait, World
from tablewright.web.kit import Pages

_COLUMNS = tuple(Column)
_MARKS = {Mark.NEW: ("✦", "new"), Mark.UP: ("▲", "rose"), Mark.DOWN: ("▼", "fell"), Mark.MOVED: ("⇄", "moved")}


class Standing(NamedTuple):
    state: str
    text: str
    rule: str


def _standing(column: Column, trait: Trait, used: bool, acting: bool) -> Standing:
    if column is Column.PERIPHERAL:
        return Standing("dormant", "Peripheral: it cannot be used until it comes back.", "peripheral")
    if trait.recharge:
        until = "this turn ends" if acting and trait.recharge == 1 else "their next turn has ended"
        return Standing("used" if used else "recharging", f"Recharging until {until}.", "recharge")
    if used:
        return Standing("used", "Already used in this Challenge.", "once")
    if trait.rank in (Rank.POOR, Rank.BAD):
        return Standing("weak", "A weakness: anybody may invoke it when its owners face a Challenge.", "weaknesses")
    return Standing("ready", "Its owners can spend it for +1.", "traits")


def _used(world: World) -> list[str]:
    return world.contest.used if world.contest is not None and world.busy and world.contest.won is None else []


def standing(world: World, cell: Cell) -> Standing:
    return _standing(cell.column, cell.trait, cell.trait.id in _used(world), cell.group.seat == world.actor)


class Facts(NamedTuple):
    """All that one sheet is drawn from."""

    group: Group
    name: str
    colour: str
    acting: bool
    used: list[str]
    marks: dict[str, Mark]
    held: list[int]

    @classmethod
    def of(cls, world: World, seat: Seat, name: str, colour: str) -> "Facts":
        group = world.groups[seat]
        own = {trait.id for trait in (*group.defining, *group.regular, *group.peripheral) if trait is not None}
        return cls(
            group,
            name,
            colour,
            seat == world.actor,
            [trait for trait in _used(world) if trait in own],
            {trait: mark for trait, mark in world.marks.items() if trait in own},
            [held(world, institution) for institution in group.institutions],
        )

    def _row(self, number: int, traits: Sequence[Trait | None]) -> dict[str, object]:
        def cell(column: Column, trait: Trait | None) -> dict[str, object]:
            shown: dict[str, object] = {"spot": self.group.spot(column, number), "column": column.title()}
            if trait is None:
                return shown | {"trait": None}
            return shown | {
                "trait": trait,
                "rank": trait.rank.name.lower(),
                "standing": _standing(column, trait, trait.id in self.used, self.acting),
                "mark": _MARKS[self.marks[trait.id]] if trait.id in self.marks else None,
                "long": len(trait.name) > 22 or any(len(word) > 9 for word in trait.name.split()),
                "name": "…" if trait.name == UNNAMED and not trait.named_by else trait.name,
            }

        return {"number": number, "row": list(map(cell, _COLUMNS, traits))}

    def values(self, pages: Pages) -> dict[str, object]:
        """A move changes a row or two, so the others are remembered."""
        rows, seat = [], self.group.seat
        for number, traits in enumerate(zip(*map(self.group.column, _COLUMNS), strict=True), 1):
            shown = [t and (t, t.id in self.used, self.marks.get(t.id), self.acting and t.recharge) for t in traits]
            rows.append(pages.remember("row.html", (seat, number, shown), partial(self._row, number, traits)))
        return {"sheet": self, "rows": rows, "institutions": zip(self.group.institutions, self.held, strict=True)}
