"""The sheet of each sort of catalogue entry."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec.structs import replace

from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.cast import (
    Ancestry,
    Animal,
    Attack,
    Knack,
    MonsterTemplate,
    Npc,
    NpcLevel,
    Pick,
)
from tablewright.games.knights_and_rifles.catalogue.items import Armour, Gear, Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Era, Period
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.catalogue.vehicles import Vehicle
from tablewright.games.knights_and_rifles.catalogue.world import Planet, Structure
from tablewright.games.knights_and_rifles.characters.samples import npc_build
from tablewright.games.knights_and_rifles.state import (
    Build,
    Held,
    Source,
)
from tablewright.games.knights_and_rifles.tasks.records import Sort, book_tasks

Recruit: TypeAlias = Npc | Animal | Vehicle | Structure | Planet | Weapon | Armour | Gear

_BODIES = {
    "chimera": "cat-large",
    "cerberus": "wolf",
    "dragon": "theropod-huge",
    "hydra": "crocodile",
    "manticore": "cat-large",
}
_LEGLESS = ("Snake",)


def holdings(picks: Iterable[Pick]) -> tuple[Held, ...]:
    return tuple(
        Held(
            pick.id, pick.focus or ("incinerating" if pick.id == "multiplying-heads" else ""), pick.levels, Source.FREE
        )
        for pick in picks
    )


def body_for(template: MonsterTemplate) -> Animal:
    return shelves.ANIMALS[f"animals/{_BODIES[template.key]}"]


def animal_build(animal: Animal, template: MonsterTemplate | None = None, vicious: bool = False) -> Build:
    """Its Spirit is its Valor only when it resists something."""
    valor = max(3, animal.valor) if vicious or template is not None else animal.valor
    printed = {
        name: getattr(animal, name)
        for name in ("defense", "parry", "caution", "resolve", "armor", "move", "stamina", "size", "impact", "expense")
    }
    printed |= {
        "serious_wound": animal.serious,
        "critical_wound": animal.critical,
        "serious_trauma": 4 + 2 * valor,
        "max_lift": animal.max_lifting,
        "max_load": animal.max_load,
    }
    printed |= {name: value for name in ("sluggishness", "head_armor") if (value := getattr(animal, name)) is not None}
    totals = {
        task.id: valor for task in book_tasks().values() if task.sort is Sort.MITIGATION and task.trait == ("spirit",)
    }
    if Knack.STEALTHY in animal.knacks:
        totals |= dict.fromkeys(("ambush", "hide", "sneak"), animal.wits + 2)
    if Knack.KEEN_NOSE in animal.knacks:
        totals |= dict.fromkeys(("locate", "investigate-the-area"), animal.wits + 3)
    attacks = (
        [Attack("Teeth and claws", valor, animal.impact, animal.damage, keywords=("pointed", "smashing"))]
        if animal.damage
        else []
    )
    picks = [Pick("martial-artist")] * vicious + list(template.strengths if template is not None else ())
    if template is not None and template.weapon:
        spear = shelves.WEAPONS[template.weapon]
        figures = valor + 2, spear.impact + valor, spear.damage + valor
        attacks += [
            Attack("Tail spikes", *figures, keywords=spear.keywords),
            Attack("Hurled spikes", *figures, 20 * valor, True, keywords=("pointed",)),
        ]
    if template is not None and template.key == "dragon":
        printed["armor"] += 8
    winged, legs = any(pick.id == "flight" for pick in picks), 0 if animal.name.startswith(_LEGLESS) else 4
    return Build(
        valor,
        animal.wits,
        qualities=holdings(picks),
        printed=printed,
        attacks=tuple(attacks),
        totals=totals,
        arms=0,
        legs=legs,
        wings=winged,
    )


def _thing(
    valor: int, size: int, defense: int, armor: int, stamina: int, serious: int, critical: int, **more: int
) -> Build:
    printed = {"size": size, "defense": defense, "parry": defense, "armor": armor, "stamina": stamina, "move": 0}
    printed |= {"serious_wound": serious, "critical_wound": critical, **more}
    return Build(valor, printed=printed, keywords=("full",), thing=True, arms=0, legs=0)


def build_of(row: Recruit) -> Build:
    match row:
        case Npc():
            return npc_build(row)
        case Animal():
            return animal_build(row)
        case Vehicle():
            more = {
                "front_armor": row.front_armor,
                "sluggishness": row.sluggishness,
                "expense": row.expense,
                "move": row.move,
                "guns": len(row.weapons),
            }
            return _thing(row.valor, row.size, 7 - row.size, row.armor, row.stamina, row.serious, row.critical, **more)
        case Structure():
            return _thing(
                row.valor, row.size, row.defense, row.armor, row.stamina, row.serious, row.critical, expense=row.expense
            )
        case Planet():
            return _thing(5, row.size, row.defense, row.armor, 10**6, row.serious, row.critical)
    tough = measures.toughness(row)
    more = {"expense": row.expense, "mechanism": int(measures.is_mechanism(row))}
    return _thing(1, tough.size, tough.defense, tough.armor, tough.stamina, tough.serious, tough.critical, **more)


def of_ancestry(build: Build, ancestry: Ancestry) -> Build:
    """Its fixed traits, laid over somebody's."""
    given = holdings((*ancestry.free_strengths, *ancestry.one_free_of[:1], *ancestry.fixed_restrictions))
    size, adjusted = ancestry.size, dict(build.adjusted)
    changes = {"size": size, "armor": ancestry.armor}
    if "defense" in build.printed:
        changes |= {
            "armor": ancestry.armor + size,
            "defense": -size,
            "caution": -size,
            "move": size,
            "serious_wound": size,
            "critical_wound": size,
        }
    adjusted |= {name: adjusted.get(name, 0) + change for name, change in changes.items() if change}
    own = {held.key for held in build.qualities}
    return replace(
        build, qualities=(*build.qualities, *(held for held in given if held.key not in own)), adjusted=adjusted
    )


def of_level(level: NpcLevel, period: Period, military: bool, task: str = "") -> Npc:
    """With the gear of the era. A soldier has the best of it, and is a master of their weapons."""
    era, active = measures.baseline(period), level.active
    resistance = era.resistance if active > 2 else era.high if active > 1 or military else 0
    damage, mastery = max(era.high, active), 2 * military
    attacks = (
        Attack(
            "Melee", active + 2 + mastery, era.melee_impact if military else min(era.high, era.melee_impact), damage
        ),
        Attack(
            "Ranged",
            active + era.low + mastery,
            era.impact if military else era.high,
            damage,
            60 * active if period.era < Era.EXPLORATION else 500,
            True,
        ),
    )
    figures = {name: getattr(level, name) for name in ("active", "passive", "stamina", "serious", "critical")}
    tasks = {task: active + 1 + (active > 1)} if task else {}
    return Npc(
        id=level.id,
        name=level.name,
        kind=RowKind.NPC,
        parry=8 + active + military,
        armor=7 + active + resistance,
        attacks=attacks,
        tasks=tasks,
        **figures,
    )
