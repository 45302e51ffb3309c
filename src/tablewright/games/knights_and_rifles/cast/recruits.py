"""Putting the catalogue's people, creatures, vehicles and things into play."""

from __future__ import annotations

from typing import Any, NamedTuple

from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Form, Number, OneOf, Option, Text
from tablewright.engine.refusals import Illegal, shown
from tablewright.games.knights_and_rifles.cast.builds import (
    Recruit,
    animal_build,
    body_for,
    build_of,
    of_ancestry,
    of_level,
)
from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.cast import (
    Ancestry,
    Animal,
    Knack,
    MonsterTemplate,
    Npc,
    NpcLevel,
)
from tablewright.games.knights_and_rifles.catalogue.entry import find_named, suggestion
from tablewright.games.knights_and_rifles.catalogue.rows import Row, slug
from tablewright.games.knights_and_rifles.catalogue.vehicles import Vehicle
from tablewright.games.knights_and_rifles.characters.samples import npc_build
from tablewright.games.knights_and_rifles.damage.locations import LOCATIONS, TORSO
from tablewright.games.knights_and_rifles.hooks import HITTING
from tablewright.games.knights_and_rifles.maps import Facing
from tablewright.games.knights_and_rifles.scenes import MOST_CAST
from tablewright.games.knights_and_rifles.screen import bring_on
from tablewright.games.knights_and_rifles.state import (
    Build,
    Campaign,
    Character,
    Side,
)
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.effects import FOR_EVER
from tablewright.games.knights_and_rifles.tasks.planning import Fields
from tablewright.games.knights_and_rifles.vehicles import crew, motion
from tablewright.games.knights_and_rifles.vehicles.motion import vehicle_fits
from tablewright.games.knights_and_rifles.world import ForceField, Helm, World

MOST_AT_ONCE = 30
VICIOUS = "vicious"
_ONE_OF = {
    "cat-people": "Cat Person",
    "dwarves": "Dwarf",
    "ectotherm-people": "Ectotherm",
    "elves": "Elf",
    "halflings": "Halfling",
    "orcs": "Orc",
}


def _armament(row: Vehicle) -> str:
    mounts = (
        f"{mount.count} × {shelves.WEAPONS[mount.weapon].name} ({', '.join(mount.arcs) or 'all round'})"
        for mount in row.weapons
    )
    return "\n".join([f"Crew {row.crew:,}, passengers {row.passengers:,}.", *mounts])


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
            who.about = _armament(row)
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
            "side": OneOf("Side", [Option(side.value, side.title(), side) for side in Side], True),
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


def _frill(hit: Attempt) -> None:
    """A beast with an armoured head turns it to an attacker that it is aware of, and that is not behind it."""
    target = hit.targets[0]
    if (
        "animal" in target.marks
        and LOCATIONS[hit["location"]] is TORSO
        and not (hit["target.unwary"] or hit["flanking"])
    ):
        hit["armor_there"] = max(hit["armor_there"], target.build.printed.get("head_armor", 0))


HITTING.append(_frill)
