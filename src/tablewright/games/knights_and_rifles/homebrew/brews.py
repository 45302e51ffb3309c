"""A table's own gear, creatures, strengths and tasks: from a pack or a sheet."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import field
from msgspec.structs import replace

from tablewright.engine.log import Fixed, Kind, counted, tell
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.cast import Animal, Npc
from tablewright.games.knights_and_rifles.catalogue.entry import Fault, converted
from tablewright.games.knights_and_rifles.catalogue.homebrew import brewed
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem
from tablewright.games.knights_and_rifles.catalogue.packs import Entry, looks_like_a_pack, read_entries
from tablewright.games.knights_and_rifles.catalogue.rows import slug
from tablewright.games.knights_and_rifles.catalogue.spreadsheet import find_header, read_sheet
from tablewright.games.knights_and_rifles.characters.qualities import Quality, book_qualities
from tablewright.games.knights_and_rifles.homebrew.checking import Checker
from tablewright.games.knights_and_rifles.state import GM, Build, Campaign
from tablewright.games.knights_and_rifles.tasks.records import Task, book_tasks

SECTIONS = (
    "weapon",
    "shield",
    "explosive",
    "armour",
    "helmet",
    "gear",
    "npc",
    "animal",
    "strength",
    "restriction",
    "task",
)
MOST_OWN = 2_000


class Brew(Fixed, frozen=True):
    """What a file adds."""

    items: dict[str, AnyItem] = field(default_factory=dict)
    npcs: dict[str, Npc] = field(default_factory=dict)
    animals: dict[str, Animal] = field(default_factory=dict)
    qualities: dict[str, Quality] = field(default_factory=dict)
    tasks: dict[str, Task] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def parts(self) -> tuple[dict[str, Any], ...]:
        return self.items, self.npcs, self.animals, self.qualities, self.tasks

    def __len__(self) -> int:
        return sum(map(len, self.parts))


def brew_of(state: Campaign) -> Brew:
    """The table's own, which it shares its dictionaries with."""
    return Brew(state.world.items, state.world.npcs, state.world.animals, state.qualities, state.tasks)


def _rule(entry: Entry) -> Task | Quality:
    figures, is_task = dict(entry.figures), entry.section == "task"
    if not isinstance(name := figures.get("name"), str) or not slug(name) or len(name) > 60:
        raise Fault("it needs a name of up to 60 characters", "name")
    book: Mapping[str, Any] = book_tasks() if is_task else book_qualities()
    old = next((each for each in book.values() if slug(each.name) == slug(name)), None)
    if old is None and slug(name) in book:
        old = book[slug(name)]
    if isinstance(figures.get("trait"), str):
        figures["trait"] = [figures["trait"].lower()]
    labels = {"id": old.id if old is not None else slug(name)} | (
        {} if is_task else {"restriction": entry.section == "restriction"}
    )
    kept = msgspec.json.decode(msgspec.json.encode(old)) if old is not None else {}
    return converted(kept | figures | labels, Task) if is_task else converted(kept | figures | labels, Quality)


def _read_pack(file: str, text: str, own: Brew) -> Brew:
    new, rules, lines = Brew(), [], dict[tuple[bool, str], int]()
    known: dict[str, Any] = {**shelves.ITEMS, **own.items}
    creatures: dict[str, dict[str, Any]] = {
        "npc": {**shelves.NPCS, **own.npcs},
        "animal": {**shelves.ANIMALS, **own.animals},
    }
    for entry in read_entries(file, text, SECTIONS):
        try:
            if entry.section in ("task", "strength", "restriction"):
                record: Any = _rule(entry)
                rules.append((entry, record))
                (new.tasks if entry.section == "task" else new.qualities)[record.id] = record
            else:
                among = creatures.get(entry.section, known)
                record = brewed(entry.figures | {"kind": entry.section}, among)
                among[record.id] = record
                new.parts[{"npc": 1, "animal": 2}.get(entry.section, 0)][record.id] = record
            if (first := lines.setdefault((entry.section == "task", record.id), entry.first)) != entry.first:
                raise Fault(f"it is already on line {first}")
        except Fault as fault:
            raise entry.refusal(file, fault) from None
    tasks, qualities = (
        {**book_tasks(), **own.tasks, **new.tasks},
        {**book_qualities(), **own.qualities, **new.qualities},
    )
    for entry, record in rules:
        try:
            if isinstance(record, Task):
                Checker(tasks, qualities, book_tasks().get(record.id)).task(record)
            else:
                Checker(tasks, qualities, book_qualities().get(record.id)).quality(record)
        except Fault as fault:
            raise entry.refusal(file, fault) from None
    return new


def read_brew(file: str, text: str, own: Brew) -> Brew:
    """A TOML pack or a CSV sheet, told apart by what it holds. Nothing changes until it is added."""
    if find_header(text) is None and (looks_like_a_pack(text) or file.lower().endswith(".toml")):
        new = _read_pack(file, text, own)
    else:
        sheet = read_sheet(file, text, {**shelves.ITEMS, **own.items})
        new = Brew(sheet.items, warnings=sheet.warnings)
    if len(own) + len(new) > MOST_OWN:
        raise Illegal(f"{file}: a table has at most {MOST_OWN:,} entries of its own.")
    return new


def add(own: Brew, new: Brew) -> None:
    for mine, more in zip(own.parts, new.parts, strict=True):
        mine.update(more)


def adopt(state: Campaign, new: Brew, source: str) -> None:
    """Those who have the book's own thing or strength get the table's."""
    add(brew_of(state), new)

    def updated(build: Build) -> Build:
        gear = tuple(
            replace(each, own=new.items[each.key])
            if each.key in new.items and not (each.own and each.own.like == each.key)
            else each
            for each in build.gear
        )
        held = tuple(
            replace(each, own=new.qualities[each.id]) if each.id in new.qualities else each for each in build.qualities
        )
        return replace(build, gear=gear, qualities=held)

    for who in state.cast.values():
        who.build, who.forms = updated(who.build), [updated(form) for form in who.forms]
        if who.true_form is not None:
            who.true_form = updated(who.true_form)
    for line in report(new, source):
        tell(Kind.EDIT, line, to=(GM,))


def report(new: Brew, source: str) -> list[str]:
    return [f"{source}: {counted(len(new), 'entry', 'entries')} added or changed.", *new.warnings[:20]]
