"""Beginning a battle: its crews, its table and its markers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

import msgspec

from tablewright.engine.game import Start
from tablewright.engine.log import Kind, Record, Seat, tell
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import crews, skills
from tablewright.games.drowned_earth.options import FIRST_GAME, ROLLED
from tablewright.games.drowned_earth.profiles import Crew, Profile, Role, Type
from tablewright.games.drowned_earth.state import (
    SEATS,
    Battle,
    Chore,
    Marker,
    Model,
    Place,
    Scenario,
    Side,
    Task,
)
from tablewright.games.drowned_earth.terrain import Mix, Table, generate
from tablewright.games.drowned_earth.terrain.advice import advice
from tablewright.games.drowned_earth.witness import ruler_of

LONG_TABLE = 4800


class Setup(Record):
    """What Python may give as `setup`: crews by seat, as TOML text or its plain data, and a table."""

    crews: dict[Seat, Any] = msgspec.field(default_factory=dict)
    table: Table | None = None


def enlist(battle: Battle, seat: Seat, crew: Crew) -> None:
    """Give a seat its models, in place of any that it had."""
    models = {id: model for id, model in battle.models.items() if model.seat != seat}
    copies, seen = Counter(card.name for card in crew.models), Counter[str]()

    def add(id: str, name: str, card: Profile) -> Model:
        models[id] = Model(id, seat, name, card, card.wounds, card.faction or crew.faction, stealthed=card.stealth)
        return models[id]

    for number, card in enumerate(crew.models, 1):
        seen[card.name] += 1
        model = add(f"{seat}{number}", card.name + f" {seen[card.name]}" * (copies[card.name] > 1), card)
        if card.mount is not None:
            mount = add(f"{model.id}m", card.mount.name, card.mount)
            model.mounted, model.partner, mount.partner, mount.place = True, mount.id, model.id, Place.RIDDEN
            mount.wounds = mount.profile.wounds
    twin = any(side.name == crew.name for one, side in battle.sides.items() if one != seat)
    battle.sides[seat] = Side(f"{seat.title()} {crew.name}" if twin else crew.name, points=crew.points)
    battle.models = dict(sorted(models.items(), key=lambda item: SEATS.index(item[1].seat)))
    skills.equip(battle, seat, crew)
    if reason := unfit(crew, battle.scenario):
        raise Illegal(reason, battle.scenario)


def unfit(crew: Crew, scenario: Scenario) -> str:
    if scenario is Scenario.ASSASSINATE and any(card.role is Role.LEADER and card.mount for card in crew.models):
        return f"{crew.name} have a mounted Leader, which Assassinate does not allow."
    if scenario in (Scenario.GRUDGE_MATCH, Scenario.COURIERS) and all(
        c.type is not Type.CHARACTER for c in crew.models
    ):
        return f"{crew.name} have no Character, and {scenario.label} needs one."
    return ""


def warn_of_table(table: Table) -> None:
    for note in advice(table):
        tell(Kind.DETAIL, note, rule="deployment")


def warn_of_size(battle: Battle) -> None:
    small, large = sorted(side.points for side in battle.sides.values())
    if small != large:
        tell(Kind.EVENT, f"One crew is built for {small} points, and the other for {large}.", rule="crews")
    if large > battle.options.long_table_above and max(battle.table.width, battle.table.depth) < LONG_TABLE:
        tell(Kind.DETAIL, f"A game of {large} points plays better on a table 48″ long.", rule="crews")


def _markers(battle: Battle, rng: Random) -> list[Marker]:
    centre = Marker("centre", "the central marker", ruler_of(battle).centre())
    match battle.scenario:
        case Scenario.ASSASSINATE:
            return [centre]
        case Scenario.ATTACK_AND_DEFEND:
            return [centre, *(Marker(f"{seat}-post", f"the {seat} marker", owner=seat) for seat in SEATS)]
        case Scenario.COURIERS:
            return [Marker(f"{seat}-prize", f"the {seat} prize", owner=seat, loose=True) for seat in SEATS]
        case Scenario.SCAVENGER_HUNT:
            numbers = zip("abcdef", rng.sample(range(1, 7), 6), strict=True)
            return [Marker(f"cache-{letter}", f"cache {letter.upper()}", number=number) for letter, number in numbers]
    return []


def _own_crew(given: object, seat: Seat) -> Crew:
    source = f"The {seat} crew"
    return crews.parse_crew(given, source) if isinstance(given, str | bytes) else crews.crew_from(given, source)


def begin(start: Start[Battle]) -> Battle:
    wishes, rng = start.options, start.rng
    try:
        setup = msgspec.convert(msgspec.to_builtins(start.setup or {}), Setup)
    except (msgspec.ValidationError, TypeError) as error:
        raise Illegal(f"The setup cannot be read: {error}.") from error
    if strangers := sorted(set(setup.crews) - set(SEATS)):
        raise Illegal(f"The setup has a crew for {strangers[0]}, and the seats are red and blue.")
    first = wishes.scenario == FIRST_GAME
    picked: Mapping[Seat, Crew] = {
        seat: _own_crew(setup.crews[seat], seat) if seat in setup.crews else crews.shipped(name)
        for seat, name in zip(SEATS, crews.SHIPPED[4:] if first else wishes.crews, strict=True)
    }
    if wishes.scenario == ROLLED:
        # The die is rolled again for a scenario that a crew cannot play.
        scenario = rng.choice([s for s in list(Scenario)[:5] if not any(unfit(crew, s) for crew in picked.values())])
        face = list(Scenario).index(scenario) + 1
        tell(Kind.DETAIL, f"The D5 for the scenario shows {face}.", rule=scenario)
    else:
        scenario = Scenario.SKIRMISH if first else Scenario(wishes.scenario)
    options = wishes.options
    width = LONG_TABLE if max(crew.points for crew in picked.values()) > options.long_table_above else 3600
    mix = Mix(options.terrain_share, options.blocking_share, options.water_share)
    table = Table(width) if options.companion else setup.table or generate(rng.randrange(10**6), width, 3600, mix)
    battle = Battle(
        table, scenario, msgspec.structs.replace(wishes.options, hints=first or wishes.options.hints), {}, {}
    )
    for seat, crew in picked.items():
        enlist(battle, seat, crew)
    battle.markers = {marker.id: marker for marker in _markers(battle, rng)}
    battle.agenda = [*[Task(Chore.GRUDGE)] * (scenario is Scenario.GRUDGE_MATCH), Task(Chore.INITIATIVE, SEATS[0])]
    tell(Kind.EVENT, f"{scenario.label}: ", battle.ref(SEATS[0]), " against ", battle.ref(SEATS[1]), ".", rule=scenario)
    if setup.table:
        warn_of_table(table)
    warn_of_size(battle)
    return battle
