"""How fittings change an item, and the choices that they give. `fittings` has the table of them."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from msgspec.structs import replace

from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.formulas import formula
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem, Armour, Feature, Gear, Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Era, Period
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.tasks.records import Sort, book_tasks

Choices: TypeAlias = Mapping[str, str]
YES: Choices = {"yes": "Yes"}
MOST_AUTOMATED_RANK = 5


def changed(item: Any, tag: str, *, lighter: float = 0, dearer: int = 0, **figures: Any) -> AnyItem:
    load = (
        max(0.5, item.load - lighter)
        if lighter > 0 and item.load
        else int(item.load) - lighter
        if lighter
        else item.load
    )
    name = f"{item.name}, {tag}"[:80] if tag else item.name
    changes = {"name": name, "load": load, "expense": max(0, item.expense + dearer), "like": item.like or item.id}
    made: AnyItem = replace(item, **changes | figures)
    return made


def featuring(item: Any, tag: str, feature: Feature, **changes: Any) -> AnyItem:
    return changed(item, tag, features=(*item.features, feature), **changes)


def in_steps(most: int, each: int = 1, sign: str = "+") -> Choices:
    return {str(step): f"{sign}{step}" for step in range(each, most + 1, each)}


def yes_if(holds: object) -> Choices | None:
    return YES if holds else None


def main_figure(item: AnyItem) -> str:
    return {Weapon: "accuracy", Armour: "resistance", Gear: "grade"}[type(item)]


def cheap(item: AnyItem, _: str, period: Period) -> AnyItem:
    figure = main_figure(item)
    return changed(item, "cheap", dearer=-1, **{figure: getattr(item, figure) - 1})


def specialised(kit: Gear, expertise: str, period: Period) -> AnyItem:
    alone = (
        0 if period < Period.MID_ROBOTIC or not kit.grade else 2 if kit.grade < 3 else 4 + (period.era >= Era.COSMIC)
    )
    grade = kit.grade + measures.toolkit_bonus(expertise, period)
    return changed(kit, expertise, expertise=expertise, grade=grade, period=period, spirit=alone)


def helmet_of(helmet: Armour, key: str, period: Period) -> AnyItem:
    suit = shelves.ARMOUR[f"armour/{key}"]
    keywords = tuple(word for word in suit.keywords if not word.startswith("powered"))
    figures: dict[str, Any] = {
        "resistance": suit.resistance,
        "material": suit.material,
        "period": suit.period,
        "keywords": keywords,
    }
    return changed(helmet, "", dearer=suit.has.full, name=f"{suit.name} Helmet", features=(), **figures)


def suits_of(helmet: Armour, period: Period) -> Choices | None:
    materials = {"soft": ("cloth", "leather", "paper"), "metal": ("bronze", "iron", "steel")}
    wanted = materials.get(helmet.key, ("composite", "super-dense"))
    suits = (suit for suit in shelves.ARMOUR.table("armour") if suit.material in wanted and suit.period <= period)
    return {suit.key: suit.name for suit in suits} if Feature.AS_ITS_SUIT in helmet.features else None


def sized(suit: Armour, size: str, period: Period) -> AnyItem:
    more = 2 * max(0, int(size))
    return changed(suit, f"Size {size}", lighter=-more or 1, dearer=more)


def lightened(suit: Armour, steps: str, period: Period) -> AnyItem:
    to_half = suit.load - int(steps) < 1
    return changed(suit, "lightened", lighter=int(steps), dearer=3 * int(steps) - to_half)


def remedying(remedy: Gear, key: str, period: Period) -> AnyItem:
    ailment = shelves.AILMENTS[key]
    price = max(0, ailment.defense + (remedy.expense_from_defense or 0))
    return changed(remedy, f"for {ailment.name}", serves=key, expense=price, expense_from_defense=None)


def _figure(program: Gear, name: str, complexity: int) -> int:
    row = shelves.SOFTWARE[program.like or program.id]
    return formula(getattr(row, name))({"complexity": complexity})


def complexities(program: Gear, period: Period) -> Choices | None:
    if program.table != "software" or program.key in ("remote", "library"):
        return None
    best = 1 + max((each.grade for each in shelves.GEAR.table("computers") if each.period <= period), default=2)
    most = MOST_AUTOMATED_RANK if program.key in ("automation", "learning") else 99
    return {str(level): str(level) for level in range(1, best + 1) if 0 < _figure(program, "rating", level) <= most}


def programmed(program: Gear, level: str, period: Period) -> AnyItem:
    figure = {"assisting": "grade", "security": "security"}.get(program.key, "spirit")
    rating, expense = (_figure(program, name, int(level)) for name in ("rating", "expense"))
    return changed(program, f"Complexity {level}", complexity=int(level), expense=expense, **{figure: rating})


def program_tasks(program: Gear, period: Period) -> Choices | None:
    table = {"software/assisting": "assisted-tasks", "software/automation": "basic-tasks"}.get(program.id)
    tasks = [row.task for row in shelves.SOFTWARE_TASKS.table(table)] if table else []
    if program.id == "software/learning":
        basic = {row.task for row in shelves.SOFTWARE_TASKS.table("basic-tasks")}
        rolled = (task for task in book_tasks().values() if task.trait and task.listed)
        tasks = sorted(task.id for task in rolled if task.sort is not Sort.MITIGATION and task.id not in basic)
    return {task: task.replace("-", " ").capitalize() for task in tasks}


def improved(figure: str, tag: str, price: Callable[[int], int]) -> Callable[[Any, str, Period], AnyItem]:
    def fit(item: Any, steps: str, period: Period) -> AnyItem:
        figures = {figure: getattr(item, figure) + int(steps)}
        return changed(item, f"{tag} +{steps}", dearer=price(int(steps)), **figures)

    return fit


def copies(work: Gear, period: Period) -> Choices | None:
    printed = Feature.WRITTEN in work.features and period.era >= Era.EXPLORATION
    if not printed and work.key not in ("short-movie", "movie", "blockbuster"):
        return None
    return {"print": "Printed"} | ({"digital": "Digital"} if period.era >= Era.INFORMATION else {})


def copied(work: Gear, sort: str, period: Period) -> AnyItem:
    printed = 6 if Feature.WRITTEN not in work.features else 4 * (period.era < Era.STEAM)
    return changed(work, "copy", expense=0 if sort == "digital" else min(work.expense, printed))


def rents(computer: Gear, period: Period) -> Choices | None:
    daily = {"day": "A day"} if computer.key.startswith(("mainframe", "super")) else {}
    return {"month": "A month", **daily} if computer.use is Use.COMPUTER else None


def rented(computer: Gear, term: str, period: Period) -> AnyItem:
    return changed(computer, f"for a {term}", dearer=-5 if term == "day" else -2)


def upgraded(item: AnyItem, figure: str, period: Period) -> AnyItem:
    """The dearer of the item and the program sets the price of both."""
    changes: dict[str, Any] = {figure: getattr(item, figure) + 1, "expense": max(8, item.expense)}
    return changed(item, "upgraded", **changes)


def without(item: Any, *starts: str) -> tuple[str, ...]:
    return tuple(word for word in item.keywords if not word.startswith(starts))


def is_suit(item: Armour) -> bool:
    return item.kind is RowKind.ARMOUR and item.resistance > 0


def yes_with(item: AnyItem, feature: Feature) -> Choices | None:
    return yes_if(feature in item.features)
