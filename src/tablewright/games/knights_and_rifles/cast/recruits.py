"""Putting the catalogue's people, creatures, vehicles and things into play."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Form, Number, OneOf, Option, Text
from tablewright.engine.refusals import Illegal, shown
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.battle.turns import action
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
from tablewright.games.knights_and_rifles.catalogue.entry import find_named, suggestion
from tablewright.games.knights_and_rifles.catalogue.items import Armour, Feature, Gear, Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Era, Period
from tablewright.games.knights_and_rifles.catalogue.rows import Row, RowKind, slug
from tablewright.games.knights_and_rifles.catalogue.vehicles import Vehicle
from tablewright.games.knights_and_rifles.catalogue.world import Planet, Structure
from tablewright.games.knights_and_rifles.characters.samples import npc_build
from tablewright.games.knights_and_rifles.maps import Facing
from tablewright.games.knights_and_rifles.scenes import MOST_CAST
from tablewright.games.knights_and_rifles.screen import bring_on
from tablewright.games.knights_and_rifles.state import (
    GM,
    Build,
    Campaign,
    Character,
    Condition,
    Held,
    Plan,
    Side,
    Source,
)
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.effects import FOR_EVER
from tablewright.games.knights_and_rifles.tasks.interpreter import force, perform, roll_dice
from tablewright.games.knights_and_rifles.tasks.planning import Fields, figures
from tablewright.games.knights_and_rifles.tasks.records import Sort, book_tasks
from tablewright.games.knights_and_rifles.vehicles import crew, motion
from tablewright.games.knights_and_rifles.vehicles.motion import vehicle_fits
from tablewright.games.knights_and_rifles.whereabouts import say
from tablewright.games.knights_and_rifles.world import ForceField, Helm, World

Recruit: TypeAlias = Npc | Animal | Vehicle | Structure | Planet | Weapon | Armour | Gear
MOST_AT_ONCE = 30
VICIOUS = "vicious"
_BODIES = {
    "chimera": "cat-large",
    "cerberus": "wolf",
    "dragon": "theropod-huge",
    "hydra": "crocodile",
    "manticore": "cat-large",
}
_ONE_OF = {
    "cat-people": "Cat Person",
    "dwarves": "Dwarf",
    "ectotherm-people": "Ectotherm",
    "elves": "Elf",
    "halflings": "Halfling",
    "orcs": "Orc",
}
_LEGLESS = ("Snake",)


def _held(picks: Iterable[Pick]) -> tuple[Held, ...]:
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
        qualities=_held(picks),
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
    return _thing(
        1, tough.size, tough.defense, tough.armor, tough.stamina, tough.serious, tough.critical, expense=row.expense
    )


def of_ancestry(build: Build, ancestry: Ancestry) -> Build:
    """Its fixed traits, laid over somebody's."""
    given = _held((*ancestry.free_strengths, *ancestry.one_free_of[:1], *ancestry.fixed_restrictions))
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


def enlist(
    state: Campaign,
    row: Recruit,
    count: int = 1,
    side: Side = Side.FOES,
    *,
    fits: tuple[str, ...] = (),
    build: Build | None = None,
    name: str = "",
    secret: bool = False,
    oblivious: bool = False,
) -> list[Character]:
    if isinstance(row, Vehicle):
        row = motion.fitted_out(row.id, fits)
    made = bring_on(state, name or row.name, build or build_of(row), count, side, secret, oblivious)
    for who in made:
        if isinstance(row, Vehicle):
            who.helm = Helm(row.id, fits, facing=Facing.EAST if side is Side.PARTY else Facing.WEST)
            if (screen := row.force_field) is not None:
                who.force_field = ForceField("force field", screen.armor, screen.stamina, screen.critical)
        elif isinstance(row, Animal):
            who.marks["animal"] = FOR_EVER
            for knack, ailment in ((Knack.POISONOUS, "poisons/animal"), (Knack.CARRIES_DISEASE, "diseases/epidemic")):
                who.marks |= {f"carries:{ailment}": FOR_EVER} if knack in row.knacks else {}
        elif isinstance(row, Npc) and row.active == 1:
            who.marks["extra"] = FOR_EVER
    return made


def roster(world: World) -> dict[str, Row]:
    shelved = (
        shelves.NPCS,
        shelves.NPC_LEVELS,
        shelves.ANIMALS,
        shelves.MONSTERS,
        shelves.VEHICLES,
        shelves.STRUCTURES,
        shelves.PLANETS,
    )
    found: dict[str, Row] = {row.id: row for shelf in shelved for row in shelf.rows}
    return found | {row.id: row for row in shelves.ANCESTRIES.table("ancestries")} | world.npcs | world.animals


class Call(NamedTuple):
    row: Row
    number: int
    side: Side
    secret: bool
    oblivious: bool
    name: str
    twists: list[str]


def twists(row: Row) -> dict[str, str]:
    """The ways in which an entry can be varied."""
    if isinstance(row, Vehicle):
        return {slug(fit): fit for fit in vehicle_fits(row)} | {"crewed": "With a driver"}
    if isinstance(row, Animal):
        return {VICIOUS: "Vicious"} | {each.key: f"As a {each.name.lower()}" for each in shelves.MONSTERS.rows}
    ancestries = (
        {each.key: each.name for each in shelves.ANCESTRIES.table("ancestries")}
        if isinstance(row, Npc | NpcLevel)
        else {}
    )
    return ({"military": "Military"} if isinstance(row, NpcLevel | Ancestry) else {}) | ancestries


def summon(state: Campaign, call: Call) -> list[Character]:
    row: Any = call.row
    chosen, name, build, fits = call.twists, call.name, None, ()
    ancestry = (
        row
        if isinstance(row, Ancestry)
        else next((each for each in shelves.ANCESTRIES.rows if each.key in chosen), None)
    )
    template = (
        row
        if isinstance(row, MonsterTemplate)
        else next((each for each in shelves.MONSTERS.rows if each.key in chosen), None)
    )
    if isinstance(row, Ancestry | NpcLevel):
        name = name or (row.name if isinstance(row, NpcLevel) else _ONE_OF.get(row.key, row.name))
        row = of_level(
            row if isinstance(row, NpcLevel) else shelves.NPC_LEVELS.rows[0], state.options.period, "military" in chosen
        )
    if isinstance(row, Npc) and ancestry is not None:
        build = of_ancestry(npc_build(row), ancestry)
    elif isinstance(row, Animal | MonsterTemplate):
        row = row if isinstance(row, Animal) else body_for(row)
        name, build = name or (template or row).name, animal_build(row, template, VICIOUS in chosen)
    elif isinstance(row, Vehicle):
        fits = tuple(fit for fit in vehicle_fits(row) if slug(fit) in chosen)  # type: ignore[assignment]
    made = enlist(
        state,
        row,
        call.number,
        call.side,
        fits=fits,
        build=build,
        name=name,
        secret=call.secret,
        oblivious=call.oblivious,
    )
    for who in made:
        who.marks |= {f"monster:{each.key}": FOR_EVER for each in (template, ancestry) if each is not None}
        if who.helm is not None and "crewed" in chosen:
            extra = of_level(shelves.NPC_LEVELS.rows[1], state.options.period, False)
            crew.embark(
                state, enlist(state, extra, 1, call.side, name=f"Driver of {who.name}", secret=call.secret)[0], who
            )
    return made


def calling(state: Campaign) -> Offer:
    def make(what: str, count: int, side: Side | None, secret: bool, oblivious: bool, name: str) -> Call:
        key, *chosen = (part.strip() for part in what.split(";"))
        known = roster(state.world)
        row = (
            known.get(key)
            or find_named(known.values(), key)
            or state.world.items.get(key)
            or find_named(shelves.ITEMS.values(), key)
        )
        if row is None:
            raise Illegal(f"There is no {shown(key)}{suggestion(key, (each.name for each in known.values()))}.")
        for each in chosen:
            if slug(each) not in twists(row):
                raise Illegal(f"{row.name} cannot be {shown(each)}.")
        if len(state.cast) + 2 * count > MOST_CAST:
            raise Illegal(f"A table has at most {MOST_CAST} figures in play.")
        living = isinstance(row, Npc | NpcLevel | Animal | MonsterTemplate | Ancestry | Vehicle)
        return Call(
            row,
            count,
            side or (Side.FOES if living else Side.BYSTANDERS),
            secret,
            oblivious,
            name,
            [slug(each) for each in chosen],
        )

    def ask() -> Form[Call]:
        fields: Fields = {
            "what": Text("Who or what?", 200, example="Guard; orcs"),
            "count": Number("How many?", 1, MOST_AT_ONCE, 1),
            "side": OneOf("Side", [Option(side.value, side.title(), side) for side in Side], True, "foes"),
            "secret": Flag("The players do not know of them yet"),
            "oblivious": Flag("They have not noticed the party"),
            "name": Text("Name", 36, optional=True),
        }
        return Form(
            "",
            fields,
            make,
            None,
            lambda rng: {"what": rng.choice(list(roster(state.world))), "count": rng.randint(1, 2)},
        )

    def run(call: Call) -> None:
        summon(state, call)

    return Offer("summon", "Add from the catalogue", run, ask, Role.EDIT, verb="Add")


def fleshing_out(state: Campaign, who: Character) -> Offer:
    async def run() -> None:
        faces = await roll_dice(state, who, "looks and ways", (6,) * 6, hidden=True)
        details = [
            shelves.NPC_DETAILS.table(table)[face - 1]
            for table, face in zip(shelves.NPC_DETAILS.tables, faces, strict=True)
        ]
        printed = {
            name: value
            for each in details
            for name in ("impression", "presence", "resolve")
            if (value := getattr(each, name)) is not None
        }
        picks = _held(Pick(key) for each in details for key in (each.strength, each.restriction) if key)
        own = {held.key for held in who.build.qualities}
        who.build = replace(
            who.build,
            spirit=details[2].spirit or 0,
            printed=who.build.printed | printed,
            qualities=(*who.build.qualities, *(held for held in picks if held.key not in own)),
        )
        look, manner, drive, motive, ways, stress = (each.name.lower() for each in details)
        gives = details[5].temporary_restriction.replace("-", " ")
        line = f"Dress {look}; {manner}, {drive} and {ways}; moved by {motive}. Under stress: {stress} ({gives})."
        who.notes, who.marks["detailed"] = f"{who.notes}\n{line}".strip(), FOR_EVER
        say(state, who, f": {line}", hidden=True)

    return action(state, GM, "flesh_out", f"Roll a personality for {who.name}", run, weight=0.01)


def springing(state: Campaign) -> Offer:
    """Its victim may notice it in time. Otherwise it attacks, with its Grade for every figure."""

    def ask() -> Form[dict[str, Any]]:
        traps = [
            Option(each.id, each.name, each)
            for each in (*shelves.GEAR.rows, *state.world.items.values())
            if isinstance(each, Gear) and each.use is Use.TRAP
        ]
        fields: Fields = {
            "trap": OneOf("Which trap?", traps),
            "victim": OneOf("On whom?", figures(whereabouts.present(state, GM))),
            "caution": Number("Caution of whoever hid it", 0, 30, 8),
        }
        return Form("", fields, dict)

    async def run(answer: dict[str, Any]) -> None:
        trap, victim = answer["trap"], answer["victim"]
        keywords = ("tangling",) * (Feature.ENTANGLING in trap.features)
        build = Build(
            trap.grade,
            thing=True,
            printed={"caution": answer["caution"] + trap.camouflage},
            attacks=(Attack(trap.name, trap.grade, trap.grade, trap.grade, 10, True, keywords=keywords),),
        )
        source = Character(
            "trap",
            trap.name,
            build,
            at=victim.at,
            along=victim.along,
            height=victim.height,
            secret=whereabouts.unseen(state, victim),
        )
        seen = (
            await force(state, victim, "locate", None, source) if victim.standing and not victim.build.thing else None
        )
        victim.opening = None
        if (seen is None or not seen.success) and (task := state.task("ranged-attack")) is not None:
            await perform(
                Attempt(
                    state, source, replace(task, always=(), failure=()), (victim,), Plan("trap", task.id, subject="a0")
                )
            )
            if "Pit" in trap.name and Condition.PRONE not in victim.conditions and victim.lost:
                say(state, victim, " is in the pit. Climbing out must beat 11.")

    return action(state, GM, "trap", "Spring a trap", run, ask, verb="Spring it", weight=0.01)
