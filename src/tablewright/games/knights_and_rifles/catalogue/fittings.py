"""The ways in which an item can be ordered or made differently."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from tablewright.engine.refusals import Illegal, shown
from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.formulas import formula
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem, Armour, Feature, Gear, Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Era, Period
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.tasks.records import Sort, book_tasks

Choices: TypeAlias = Mapping[str, str]
YES: Choices = {"yes": "Yes"}
MOST_AUTOMATED_RANK = 5


class Fitting(NamedTuple):
    """`choices` is empty for an item that it does not suit. An `extraordinary` one `needs` a rank of its maker."""

    id: str
    label: str
    choices: Callable[[Any, Period], Choices | None]
    fit: Callable[[Any, str, Period], AnyItem]
    suits: type[AnyItem] | None = None
    required: bool = False
    needs: Callable[[int], tuple[str, int]] | None = None

    def offered(self, item: AnyItem, period: Period) -> Choices:
        return (self.choices(item, period) if self.suits in (None, type(item)) else None) or {}


def _changed(item: Any, tag: str, *, lighter: float = 0, dearer: int = 0, **figures: Any) -> AnyItem:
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


def _featuring(item: Any, tag: str, feature: Feature, **changes: Any) -> AnyItem:
    return _changed(item, tag, features=(*item.features, feature), **changes)


def _steps(most: int, each: int = 1, sign: str = "+") -> Choices:
    return {str(step): f"{sign}{step}" for step in range(each, most + 1, each)}


def _yes(holds: object) -> Choices | None:
    return YES if holds else None


def _quality(item: AnyItem) -> str:
    return {Weapon: "accuracy", Armour: "resistance", Gear: "grade"}[type(item)]


def _cheap(item: AnyItem, _: str, period: Period) -> AnyItem:
    figure = _quality(item)
    return _changed(item, "cheap", dearer=-1, **{figure: getattr(item, figure) - 1})


def _toolkit(kit: Gear, expertise: str, period: Period) -> AnyItem:
    alone = (
        0 if period < Period.MID_ROBOTIC or not kit.grade else 2 if kit.grade < 3 else 4 + (period.era >= Era.COSMIC)
    )
    grade = kit.grade + measures.toolkit_bonus(expertise, period)
    return _changed(kit, expertise, expertise=expertise, grade=grade, period=period, spirit=alone)


def _helmet(helmet: Armour, key: str, period: Period) -> AnyItem:
    suit = shelves.ARMOUR[f"armour/{key}"]
    keywords = tuple(word for word in suit.keywords if not word.startswith("powered"))
    figures: dict[str, Any] = {
        "resistance": suit.resistance,
        "material": suit.material,
        "period": suit.period,
        "keywords": keywords,
    }
    return _changed(helmet, "", dearer=suit.has.full, name=f"{suit.name} Helmet", features=(), **figures)


def _suits_of(helmet: Armour, period: Period) -> Choices | None:
    materials = {"soft": ("cloth", "leather", "paper"), "metal": ("bronze", "iron", "steel")}
    wanted = materials.get(helmet.key, ("composite", "super-dense"))
    suits = (suit for suit in shelves.ARMOUR.table("armour") if suit.material in wanted and suit.period <= period)
    return {suit.key: suit.name for suit in suits} if Feature.AS_ITS_SUIT in helmet.features else None


def _sized(suit: Armour, size: str, period: Period) -> AnyItem:
    more = 2 * max(0, int(size))
    return _changed(suit, f"Size {size}", lighter=-more or 1, dearer=more)


def _lightened(suit: Armour, steps: str, period: Period) -> AnyItem:
    to_half = suit.load - int(steps) < 1
    return _changed(suit, "lightened", lighter=int(steps), dearer=3 * int(steps) - to_half)


def _remedy(remedy: Gear, key: str, period: Period) -> AnyItem:
    ailment = shelves.AILMENTS[key]
    price = max(0, ailment.defense + (remedy.expense_from_defense or 0))
    return _changed(remedy, f"for {ailment.name}", serves=key, expense=price, expense_from_defense=None)


def _figure(program: Gear, name: str, complexity: int) -> int:
    row = shelves.SOFTWARE[program.like or program.id]
    return formula(getattr(row, name))({"complexity": complexity})


def _complexities(program: Gear, period: Period) -> Choices | None:
    if program.table != "software" or program.key in ("remote", "library"):
        return None
    best = 1 + max((each.grade for each in shelves.GEAR.table("computers") if each.period <= period), default=2)
    most = MOST_AUTOMATED_RANK if program.key in ("automation", "learning") else 99
    return {str(level): str(level) for level in range(1, best + 1) if 0 < _figure(program, "rating", level) <= most}


def _program(program: Gear, level: str, period: Period) -> AnyItem:
    figure = {"assisting": "grade", "security": "security"}.get(program.key, "spirit")
    rating, expense = (_figure(program, name, int(level)) for name in ("rating", "expense"))
    return _changed(program, f"Complexity {level}", complexity=int(level), expense=expense, **{figure: rating})


def _program_tasks(program: Gear, period: Period) -> Choices | None:
    table = {"software/assisting": "assisted-tasks", "software/automation": "basic-tasks"}.get(program.id)
    tasks = [row.task for row in shelves.SOFTWARE_TASKS.table(table)] if table else []
    if program.id == "software/learning":
        basic = {row.task for row in shelves.SOFTWARE_TASKS.table("basic-tasks")}
        rolled = (task for task in book_tasks().values() if task.trait and task.listed)
        tasks = sorted(task.id for task in rolled if task.sort is not Sort.MITIGATION and task.id not in basic)
    return {task: task.replace("-", " ").capitalize() for task in tasks}


def _improved(figure: str, tag: str, price: Callable[[int], int]) -> Callable[[Any, str, Period], AnyItem]:
    def fit(item: Any, steps: str, period: Period) -> AnyItem:
        figures = {figure: getattr(item, figure) + int(steps)}
        return _changed(item, f"{tag} +{steps}", dearer=price(int(steps)), **figures)

    return fit


def _copies(work: Gear, period: Period) -> Choices | None:
    printed = Feature.WRITTEN in work.features and period.era >= Era.EXPLORATION
    if not printed and work.key not in ("short-movie", "movie", "blockbuster"):
        return None
    return {"print": "Printed"} | ({"digital": "Digital"} if period.era >= Era.INFORMATION else {})


def _copy(work: Gear, sort: str, period: Period) -> AnyItem:
    printed = 6 if Feature.WRITTEN not in work.features else 4 * (period.era < Era.STEAM)
    return _changed(work, "copy", expense=0 if sort == "digital" else min(work.expense, printed))


def _rents(computer: Gear, period: Period) -> Choices | None:
    daily = {"day": "A day"} if computer.key.startswith(("mainframe", "super")) else {}
    return {"month": "A month", **daily} if computer.use is Use.COMPUTER else None


def _rented(computer: Gear, term: str, period: Period) -> AnyItem:
    return _changed(computer, f"for a {term}", dearer=-5 if term == "day" else -2)


def _upgraded(item: AnyItem, figure: str, period: Period) -> AnyItem:
    """The dearer of the item and the program sets the price of both."""
    changes: dict[str, Any] = {figure: getattr(item, figure) + 1, "expense": max(8, item.expense)}
    return _changed(item, "upgraded", **changes)


def _without(item: Any, *starts: str) -> tuple[str, ...]:
    return tuple(word for word in item.keywords if not word.startswith(starts))


def _is_suit(item: Armour) -> bool:
    return item.kind is RowKind.ARMOUR and item.resistance > 0


def _has(item: AnyItem, feature: Feature) -> Choices | None:
    return _yes(feature in item.features)


_LIST = (
    Fitting(
        "expertise",
        "For",
        lambda kit, period: (
            {row.key: row.name for row in shelves.EXPERTISES.rows if row.period <= period}
            if kit.use is Use.TOOLKIT and not kit.expertise
            else None
        ),
        _toolkit,
        Gear,
        True,
    ),
    Fitting("suit", "Made like", _suits_of, _helmet, Armour, True),
    Fitting(
        "against",
        "Against",
        lambda item, _: (
            {row.id: row.name for row in shelves.AILMENTS.rows} if item.expense_from_defense is not None else None
        ),
        _remedy,
        Gear,
        True,
    ),
    Fitting(
        "disease",
        "Against",
        lambda item, _: (
            {row.id: row.name for row in shelves.AILMENTS.table("diseases")} if item.id == "sundries/vaccine" else None
        ),
        lambda item, key, _: _changed(item, shelves.AILMENTS[key].name, serves=key),
        Gear,
        True,
    ),
    Fitting(
        "quality",
        "Quality",
        lambda item, _: {"good": "Good", "bad": "Bad"} if item.id == "sundries/vaccine" else None,
        lambda item, quality, _: _changed(item, quality, grade=1 if quality == "good" else -1),
        Gear,
    ),
    Fitting(
        "task",
        "For",
        _program_tasks,
        lambda item, task, _: _changed(item, task.replace("-", " "), serves=task),
        Gear,
        True,
    ),
    Fitting("complexity", "Complexity", _complexities, _program, Gear, True),
    Fitting(
        "digital",
        "As software",
        lambda item, period: _yes(item.use is Use.LIBRARY and period.era >= Era.ATOMIC),
        lambda item, *_: _changed(item, "software", load=0, complexity=item.expense - 1),
        Gear,
    ),
    Fitting(
        "subject",
        "One subject only",
        lambda item, _: (
            {name: name.title() for row in shelves.RESEARCH.rows for name in row.subjects}
            if item.use is Use.LIBRARY
            else None
        ),
        lambda item, subject, _: _changed(item, subject, dearer=-2, lighter=2, serves=subject),
        Gear,
    ),
    Fitting(
        "doses",
        "Only two doses",
        lambda item, _: _yes(item.use is Use.REMEDY),
        lambda item, *_: _changed(item, "", dearer=-1, load=0, uses=2),
        Gear,
    ),
    Fitting(
        "people",
        "People",
        lambda item, _: {"2": "2", "6": "6"} if item.use is Use.CAMPING else None,
        lambda item, count, _: _changed(
            item, f"for {count}", lighter=-1 - (count == "6"), dearer=1 + (count == "6"), people=int(count)
        ),
        Gear,
    ),
    Fitting(
        "rope",
        "Lighter rope",
        lambda item, period: (
            {"silk": "Silk"} | ({"synth": "Synth"} if period >= Period.MID_ATOMIC else {})
            if Feature.HEMP_ROPE in item.features
            else None
        ),
        lambda item, rope, _: _changed(item, f"{rope} rope", lighter=1, dearer=rope == "silk", features=()),
        Gear,
    ),
    Fitting(
        "flavoured",
        "Flavoured",
        lambda item, _: _yes(item.use is Use.WATER),
        lambda item, *_: _changed(item, "flavoured", dearer=1),
        Gear,
    ),
    Fitting(
        "inconvenient",
        "With cumbersome finery",
        lambda item, _: _has(item, Feature.HAS_ACCESSORIES),
        lambda item, *_: _featuring(item, "cumbersome", Feature.INCONVENIENT),
        Gear,
    ),
    Fitting(
        "plain",
        "Missing an accessory",
        lambda item, _: _has(item, Feature.HAS_ACCESSORIES),
        lambda item, *_: _changed(item, "incomplete", grade=item.grade - 1),
        Gear,
    ),
    Fitting(
        "crude",
        "Aims 1 worse, as early scopes did",
        lambda item, _: _yes(Feature.SCOPE in item.features and item.period <= Period.EARLY_INDUSTRIAL),
        lambda item, *_: _featuring(item, "crude", Feature.CRUDE_SCOPE),
        Gear,
    ),
    Fitting(
        "precise",
        "Aims 1 better",
        lambda item, period: _yes(Feature.SCOPE in item.features and period.era >= Era.INFORMATION),
        lambda item, *_: _featuring(item, "precise", Feature.FINE_SCOPE, dearer=1),
        Gear,
    ),
    Fitting(
        "faster",
        "One Grade better",
        lambda item, _: _yes(item.use is Use.COMPUTER),
        lambda item, *_: _changed(item, "fast", dearer=2, grade=item.grade + 1),
        Gear,
    ),
    Fitting(
        "cabled",
        "On a cable",
        lambda item, _: _yes(item.use is Use.SURVEILLANCE and Feature.NO_CABLE not in item.features),
        lambda item, *_: _changed(item, "cabled", stealth=item.stealth - 2),
        Gear,
    ),
    Fitting("copy", "A copy", _copies, _copy, Gear),
    Fitting("rented", "Rented for", _rents, _rented, Gear),
    Fitting(
        "upgrade",
        "With an upgrade program, for 1 more",
        lambda item, period: (
            {_quality(item): _quality(item).title()} if item.period >= Period.MID_INFORMATION else None
        ),
        _upgraded,
    ),
    Fitting(
        "partial",
        "Partial: bare limbs",
        lambda item, _: _yes(_is_suit(item) and not (item.has.sealed or item.has.powered or item.has.pressurized)),
        lambda item, *_: _changed(item, "partial", lighter=1, dearer=-1, keywords=(*item.keywords, "partial")),
        Armour,
    ),
    Fitting(
        "reinforced",
        "Proof against points",
        lambda item, _: _yes(item.has.fabric),
        lambda item, *_: _changed(
            item, "reinforced", lighter=-1, dearer=1, keywords=(*_without(item, "fabric", "soft"), "soft")
        ),
        Armour,
    ),
    Fitting(
        "visor",
        "Covers the face",
        lambda item, _: _yes(item.kind is RowKind.HELMET and item.material == "plastic"),
        lambda item, *_: _changed(item, "full", dearer=1, keywords=(*item.keywords, "full")),
        Armour,
    ),
    Fitting(
        "size",
        "For a wearer of Size",
        lambda item, _: {size: size for size in ("-1", "1", "2", "3")} if _is_suit(item) else None,
        _sized,
        Armour,
    ),
    Fitting(
        "padded",
        "Padded",
        lambda item, _: _yes(item.kind is RowKind.WEAPON and not item.ranged and not item.energy),
        lambda item, *_: _changed(
            item, "padded", impact=item.impact - 2, damage=item.damage - 3, keywords=(*item.keywords, "padded")
        ),
        Weapon,
    ),
    Fitting(
        "sawn",
        "Sawn off",
        lambda item, _: _has(item, Feature.CAN_BE_SAWN_OFF),
        lambda item, *_: _changed(item, "sawn off", range=20, keywords=(*_without(item, "shotgun"), "canister -2")),
        Weapon,
    ),
    Fitting(
        "charges",
        "With rifle charges",
        lambda item, _: _has(item, Feature.TAKES_RIFLE_CHARGES),
        lambda item, *_: _changed(item, "rifle charges", impact=25, ammo=3),
        Weapon,
    ),
    Fitting(
        "permeating",
        "Permeating, if the setting allows",
        lambda item, _: _has(item, Feature.MAY_BE_PERMEATING),
        lambda item, *_: _changed(item, "permeating", keywords=(*item.keywords, "permeating")),
        Weapon,
    ),
    Fitting(
        "stun",
        "With a stun setting",
        lambda item, _: _yes(item.energy),
        lambda item, *_: _featuring(item, "", Feature.STUN_SETTING),
        Weapon,
    ),
    Fitting(
        "cheap",
        "Cheap: 1 worse, and 1 less",
        lambda item, _: _yes(item.expense and getattr(item, _quality(item)) > 0),
        _cheap,
    ),
    Fitting(
        "brand",
        "A famous make",
        lambda item, _: _yes(item.expense),
        lambda item, *_: _changed(item, "branded", dearer=1),
    ),
    Fitting(
        "bespoke",
        "Made to order",
        lambda item, _: _yes(item.expense),
        lambda item, *_: _changed(item, "bespoke", dearer=2),
    ),
    Fitting(
        "resistance",
        "Resistance",
        lambda item, _: _steps(9) if item.resistance else None,
        _improved("resistance", "Resistance", lambda n: n),
        Armour,
        needs=lambda n: ("ward", 1 + n // 2),
    ),
    Fitting(
        "lighter",
        "Load",
        lambda item, _: _steps(int(item.load), sign="−"),
        _lightened,
        Armour,
        needs=lambda n: ("flow", 3),
    ),
    Fitting(
        "damage",
        "Damage",
        lambda item, _: _steps(3),
        _improved("damage", "Damage", lambda n: 3 * n),
        Weapon,
        needs=lambda n: ("might", 2 + n),
    ),
    Fitting(
        "impact",
        "Impact",
        lambda item, _: _steps(9),
        _improved("impact", "Impact", lambda n: n),
        Weapon,
        needs=lambda n: ("might", 1 + n // 2),
    ),
    Fitting(
        "precision",
        "Precision",
        lambda item, _: _steps(3),
        _improved("accuracy", "Precision", lambda n: 2 * n),
        Weapon,
        needs=lambda n: ("flow", 2 + n),
    ),
    Fitting(
        "bane",
        "Bane of",
        lambda item, _: {row.key: row.name for row in (*shelves.MONSTERS.rows, *shelves.ANCESTRIES.rows)},
        lambda item, key, _: _changed(item, f"{key.replace('-', ' ')} bane", bane=key),
        Weapon,
        needs=lambda n: ("might", 1),
    ),
    Fitting(
        "bane-damage",
        "Damage against that",
        lambda item, _: _steps(3),
        _improved("bane_damage", "its Damage", lambda n: n),
        Weapon,
        needs=lambda n: ("might", 2 + n),
    ),
    Fitting(
        "bane-impact",
        "Impact against that",
        lambda item, _: _steps(9, 3),
        _improved("bane_impact", "its Impact", lambda n: n // 3),
        Weapon,
        needs=lambda n: ("might", 1 + n // 2),
    ),
    Fitting(
        "grade",
        "Grade",
        lambda item, _: _steps(3) if item.grade else None,
        _improved("grade", "Grade", lambda n: 3 * n),
        Gear,
        needs=lambda n: ("might", 2 + n),
    ),
)
FITTINGS: Mapping[str, Fitting] = {fitting.id: fitting for fitting in _LIST}
_MAKERS = {Use.BEACON: "flow", Use.CHARM: "ward", Use.PORTENT: "might", Use.MARKER: "flow"}


def fitted(item: AnyItem, chosen: Mapping[str, str], period: Period) -> AnyItem:
    """A fitting that an item cannot do without takes its last choice, unless one is given."""
    for key in chosen.keys() - FITTINGS.keys():
        raise Illegal(f"There is no fitting {shown(key)}.")
    if ("bane-damage" in chosen or "bane-impact" in chosen) and "bane" not in chosen:
        raise Illegal("Say what the weapon is the bane of.")
    made = item
    if item.id.startswith("computers/calculator") and period.era >= Era.INFORMATION:
        made = _changed(item, "", expense=0)
    for fitting in _LIST:
        if fitting.id in chosen or fitting.required:
            choices = fitting.offered(item, period)
            if fitting.id in chosen and chosen[fitting.id] not in choices:
                known = f"; the choices are {', '.join(choices)}" if choices else ""
                raise Illegal(f"{item.name} cannot have {fitting.id} {shown(chosen[fitting.id])}{known}.")
            if choices:
                made = fitting.fit(made, chosen.get(fitting.id) or list(choices)[-1], period)
    return made


def ranks_to_make(item: AnyItem, chosen: Mapping[str, str]) -> dict[str, int]:
    """The extraordinary ranks that its maker must have."""
    needs = [(_MAKERS[item.use], 2)] if isinstance(item, Gear) and item.use in _MAKERS else []
    for key, choice in chosen.items():
        if key in FITTINGS and (need := FITTINGS[key].needs) is not None:
            needs.append(need(int(choice) if choice.isdigit() else 0))
    return dict(sorted(needs))
