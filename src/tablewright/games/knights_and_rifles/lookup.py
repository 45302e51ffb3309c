"""Everything that can be looked up: the catalogue, tasks, strengths and restrictions, and a table's own."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import msgspec

from tablewright.engine.reference import Index, Listing
from tablewright.games.knights_and_rifles.catalogue.entry import decoded
from tablewright.games.knights_and_rifles.catalogue.listings import listing_of, table_listings
from tablewright.games.knights_and_rifles.catalogue.rows import Row
from tablewright.games.knights_and_rifles.characters.qualities import Quality, book_qualities
from tablewright.games.knights_and_rifles.homebrew.brews import Brew, add, read_brew
from tablewright.games.knights_and_rifles.tasks.records import Amount, Task, book_tasks

_GROUPS = {
    "avoiding": "Avoiding and resisting",
    "brawling": "Brawling and fighting",
    "crafting": "Crafting and healing",
    "healing": "Crafting and healing",
    "hiding": "Hiding and seeking",
    "moving": "Moving",
    "traveling": "Traveling",
    "praying": "Praying and casting",
    "riding": "Riding and piloting",
    "studying": "Studying and researching",
    "talking": "Talking and trading",
}
OWN = "This table's own"


def _spoken(amount: Amount) -> Amount:
    return amount if isinstance(amount, int) else amount.replace("_", " ").replace(".", " ")


def _task(task: Task, own: bool = False) -> Listing:
    figures: dict[str, Any] = {"text": task.text, "type": task.sort.value, "trait": list(task.trait)}
    if task.trait:
        figures["target"] = (
            _spoken(task.target)
            if task.versus == "difficulty" or isinstance(task.target, int)
            else task.versus.removeprefix("for ")
        )
    figures["time"], figures["haste"] = "varies" if task.turns else task.time, task.haste
    figures["modifiers"] = [
        f"{each.name} {each.add:+}" if isinstance(each.add, int) and each.add else each.name for each in task.modifiers
    ]
    figures["circumstances"] = [table.replace("-", " ") for table in task.circumstances]
    figures = {name: value for name, value in figures.items() if value or value == 0}
    return Listing(
        f"tasks/{task.id}",
        task.name,
        "task",
        figures,
        OWN if own else _GROUPS.get(task.group, "Further tasks"),
        listed=own or task.group in _GROUPS,
    )


def _quality(quality: Quality, own: bool = False) -> Listing:
    figures: dict[str, Any] = {"text": f"{quality.text} {quality.narrative}".strip(), "picks": quality.cost}
    figures |= {"levels": quality.levels} if quality.levels > 1 else {}
    figures |= {"focus": quality.focus} if quality.focus else {}
    table = OWN if own else f"{quality.kind.title()}s: {quality.group}"
    return Listing(f"qualities/{quality.id}", quality.name, quality.kind, figures, table)


@cache
def book_index() -> Index:
    return Index((*table_listings(), *map(_task, book_tasks().values()), *map(_quality, book_qualities().values())))


def index_with(own: Brew) -> Index:
    return _index_with(msgspec.msgpack.encode(own)) if len(own) else book_index()


@lru_cache(8)
def _index_with(packed: bytes) -> Index:
    own = msgspec.msgpack.decode(packed, type=Brew)
    rows: list[Row] = [*own.items.values(), *own.npcs.values(), *own.animals.values()]
    added = [
        *(listing_of(row, OWN) for row in rows),
        *(_task(each, True) for each in own.tasks.values()),
        *(_quality(each, True) for each in own.qualities.values()),
    ]
    replaced = {listing.id for listing in added}
    return Index((*added, *(listing for listing in book_index().listings if listing.id not in replaced)))


def with_packs(packs: Sequence[tuple[str, bytes]]) -> Index:
    own = Brew()
    for file, data in packs:
        add(own, read_brew(file, decoded(file, data), own))
    return index_with(own)
