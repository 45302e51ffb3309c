"""The ways in which an item can be ordered or made differently."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tablewright.engine.refusals import Illegal, shown
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.alterations import (
    Choices,
    changed,
    cheap,
    complexities,
    copied,
    copies,
    featuring,
    helmet_of,
    improved,
    in_steps,
    is_suit,
    lightened,
    main_figure,
    program_tasks,
    programmed,
    remedying,
    rented,
    rents,
    sized,
    specialised,
    suits_of,
    upgraded,
    without,
    yes_if,
    yes_with,
)
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem, Armour, Feature, Gear, Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Era, Period
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind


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


_LIST = (
    Fitting(
        "expertise",
        "For",
        lambda kit, period: (
            {row.key: row.name for row in shelves.EXPERTISES.rows if row.period <= period}
            if kit.use is Use.TOOLKIT and not kit.expertise
            else None
        ),
        specialised,
        Gear,
        True,
    ),
    Fitting("suit", "Made like", suits_of, helmet_of, Armour, True),
    Fitting(
        "against",
        "Against",
        lambda item, _: (
            {row.id: row.name for row in shelves.AILMENTS.rows} if item.expense_from_defense is not None else None
        ),
        remedying,
        Gear,
        True,
    ),
    Fitting(
        "disease",
        "Against",
        lambda item, _: (
            {row.id: row.name for row in shelves.AILMENTS.table("diseases")} if item.id == "sundries/vaccine" else None
        ),
        lambda item, key, _: changed(item, shelves.AILMENTS[key].name, serves=key),
        Gear,
        True,
    ),
    Fitting(
        "quality",
        "Quality",
        lambda item, _: {"good": "Good", "bad": "Bad"} if item.id == "sundries/vaccine" else None,
        lambda item, quality, _: changed(item, quality, grade=1 if quality == "good" else -1),
        Gear,
    ),
    Fitting(
        "task",
        "For",
        program_tasks,
        lambda item, task, _: changed(item, task.replace("-", " "), serves=task),
        Gear,
        True,
    ),
    Fitting("complexity", "Complexity", complexities, programmed, Gear, True),
    Fitting(
        "digital",
        "As software",
        lambda item, period: yes_if(item.use is Use.LIBRARY and period.era >= Era.ATOMIC),
        lambda item, *_: changed(item, "software", load=0, complexity=item.expense - 1),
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
        lambda item, subject, _: changed(item, subject, dearer=-2, lighter=2, serves=subject),
        Gear,
    ),
    Fitting(
        "doses",
        "Only two doses",
        lambda item, _: yes_if(item.use is Use.REMEDY),
        lambda item, *_: changed(item, "", dearer=-1, load=0, uses=2),
        Gear,
    ),
    Fitting(
        "people",
        "People",
        lambda item, _: {"2": "2", "6": "6"} if item.use is Use.CAMPING else None,
        lambda item, count, _: changed(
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
        lambda item, rope, _: changed(item, f"{rope} rope", lighter=1, dearer=rope == "silk", features=()),
        Gear,
    ),
    Fitting(
        "flavoured",
        "Flavoured",
        lambda item, _: yes_if(item.use is Use.WATER),
        lambda item, *_: changed(item, "flavoured", dearer=1),
        Gear,
    ),
    Fitting(
        "inconvenient",
        "With cumbersome finery",
        lambda item, _: yes_with(item, Feature.HAS_ACCESSORIES),
        lambda item, *_: featuring(item, "cumbersome", Feature.INCONVENIENT),
        Gear,
    ),
    Fitting(
        "plain",
        "Missing an accessory",
        lambda item, _: yes_with(item, Feature.HAS_ACCESSORIES),
        lambda item, *_: changed(item, "incomplete", grade=item.grade - 1),
        Gear,
    ),
    Fitting(
        "crude",
        "Aims 1 worse, as early scopes did",
        lambda item, _: yes_if(Feature.SCOPE in item.features and item.period <= Period.EARLY_INDUSTRIAL),
        lambda item, *_: featuring(item, "crude", Feature.CRUDE_SCOPE),
        Gear,
    ),
    Fitting(
        "precise",
        "Aims 1 better",
        lambda item, period: yes_if(Feature.SCOPE in item.features and period.era >= Era.INFORMATION),
        lambda item, *_: featuring(item, "precise", Feature.FINE_SCOPE, dearer=1),
        Gear,
    ),
    Fitting(
        "faster",
        "One Grade better",
        lambda item, _: yes_if(item.use is Use.COMPUTER),
        lambda item, *_: changed(item, "fast", dearer=2, grade=item.grade + 1),
        Gear,
    ),
    Fitting(
        "cabled",
        "On a cable",
        lambda item, _: yes_if(item.use is Use.SURVEILLANCE and Feature.NO_CABLE not in item.features),
        lambda item, *_: changed(item, "cabled", stealth=item.stealth - 2),
        Gear,
    ),
    Fitting("copy", "A copy", copies, copied, Gear),
    Fitting("rented", "Rented for", rents, rented, Gear),
    Fitting(
        "upgrade",
        "With an upgrade program, for 1 more",
        lambda item, period: (
            {main_figure(item): main_figure(item).title()} if item.period >= Period.MID_INFORMATION else None
        ),
        upgraded,
    ),
    Fitting(
        "partial",
        "Partial: bare limbs",
        lambda item, _: yes_if(is_suit(item) and not (item.has.sealed or item.has.powered or item.has.pressurized)),
        lambda item, *_: changed(item, "partial", lighter=1, dearer=-1, keywords=(*item.keywords, "partial")),
        Armour,
    ),
    Fitting(
        "reinforced",
        "Proof against points",
        lambda item, _: yes_if(item.has.fabric),
        lambda item, *_: changed(
            item, "reinforced", lighter=-1, dearer=1, keywords=(*without(item, "fabric", "soft"), "soft")
        ),
        Armour,
    ),
    Fitting(
        "visor",
        "Covers the face",
        lambda item, _: yes_if(item.kind is RowKind.HELMET and item.material == "plastic"),
        lambda item, *_: changed(item, "full", dearer=1, keywords=(*item.keywords, "full")),
        Armour,
    ),
    Fitting(
        "size",
        "For a wearer of Size",
        lambda item, _: {size: size for size in ("-1", "1", "2", "3")} if is_suit(item) else None,
        sized,
        Armour,
    ),
    Fitting(
        "padded",
        "Padded",
        lambda item, _: yes_if(item.kind is RowKind.WEAPON and not item.ranged and not item.energy),
        lambda item, *_: changed(
            item, "padded", impact=item.impact - 2, damage=item.damage - 3, keywords=(*item.keywords, "padded")
        ),
        Weapon,
    ),
    Fitting(
        "sawn",
        "Sawn off",
        lambda item, _: yes_with(item, Feature.CAN_BE_SAWN_OFF),
        lambda item, *_: changed(item, "sawn off", range=20, keywords=(*without(item, "shotgun"), "canister -2")),
        Weapon,
    ),
    Fitting(
        "charges",
        "With rifle charges",
        lambda item, _: yes_with(item, Feature.TAKES_RIFLE_CHARGES),
        lambda item, *_: changed(item, "rifle charges", impact=25, ammo=3),
        Weapon,
    ),
    Fitting(
        "permeating",
        "Permeating, if the setting allows",
        lambda item, _: yes_with(item, Feature.MAY_BE_PERMEATING),
        lambda item, *_: changed(item, "permeating", keywords=(*item.keywords, "permeating")),
        Weapon,
    ),
    Fitting(
        "stun",
        "With a stun setting",
        lambda item, _: yes_if(item.energy),
        lambda item, *_: featuring(item, "", Feature.STUN_SETTING),
        Weapon,
    ),
    Fitting(
        "cheap",
        "Cheap: 1 worse, and 1 less",
        lambda item, _: yes_if(item.expense and getattr(item, main_figure(item)) > 0),
        cheap,
    ),
    Fitting(
        "brand",
        "A famous make",
        lambda item, _: yes_if(item.expense),
        lambda item, *_: changed(item, "branded", dearer=1),
    ),
    Fitting(
        "bespoke",
        "Made to order",
        lambda item, _: yes_if(item.expense),
        lambda item, *_: changed(item, "bespoke", dearer=2),
    ),
    Fitting(
        "resistance",
        "Resistance",
        lambda item, _: in_steps(9) if item.resistance else None,
        improved("resistance", "Resistance", lambda n: n),
        Armour,
        needs=lambda n: ("ward", 1 + n // 2),
    ),
    Fitting(
        "lighter",
        "Load",
        lambda item, _: in_steps(int(item.load), sign="−"),
        lightened,
        Armour,
        needs=lambda n: ("flow", 3),
    ),
    Fitting(
        "damage",
        "Damage",
        lambda item, _: in_steps(3),
        improved("damage", "Damage", lambda n: 3 * n),
        Weapon,
        needs=lambda n: ("might", 2 + n),
    ),
    Fitting(
        "impact",
        "Impact",
        lambda item, _: in_steps(9),
        improved("impact", "Impact", lambda n: n),
        Weapon,
        needs=lambda n: ("might", 1 + n // 2),
    ),
    Fitting(
        "precision",
        "Precision",
        lambda item, _: in_steps(3),
        improved("accuracy", "Precision", lambda n: 2 * n),
        Weapon,
        needs=lambda n: ("flow", 2 + n),
    ),
    Fitting(
        "bane",
        "Bane of",
        lambda item, _: {row.key: row.name for row in (*shelves.MONSTERS.rows, *shelves.ANCESTRIES.rows)},
        lambda item, key, _: changed(item, f"{key.replace('-', ' ')} bane", bane=key),
        Weapon,
        needs=lambda n: ("might", 1),
    ),
    Fitting(
        "bane-damage",
        "Damage against that",
        lambda item, _: in_steps(3),
        improved("bane_damage", "its Damage", lambda n: n),
        Weapon,
        needs=lambda n: ("might", 2 + n),
    ),
    Fitting(
        "bane-impact",
        "Impact against that",
        lambda item, _: in_steps(9, 3),
        improved("bane_impact", "its Impact", lambda n: n // 3),
        Weapon,
        needs=lambda n: ("might", 1 + n // 2),
    ),
    Fitting(
        "grade",
        "Grade",
        lambda item, _: in_steps(3) if item.grade else None,
        improved("grade", "Grade", lambda n: 3 * n),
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
        made = changed(item, "", expense=0)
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
