"""The GM's edit of a vehicle: how it is moving, and who is aboard."""

from __future__ import annotations

from tablewright.engine.log import Kind
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Flag, Number, OneOf, Option
from tablewright.games.knights_and_rifles import whereabouts
from tablewright.games.knights_and_rifles.characters.builder import edit
from tablewright.games.knights_and_rifles.maps import Facing
from tablewright.games.knights_and_rifles.state import GM, Campaign, Character
from tablewright.games.knights_and_rifles.tasks.planning import Fields
from tablewright.games.knights_and_rifles.vehicles import crew, motion
from tablewright.games.knights_and_rifles.whereabouts import say

FASTEST, HIGHEST = 10**7, 200_000


def edits(state: Campaign, vehicle: Character | None) -> list[Offer]:
    if vehicle is None or (helm := vehicle.helm) is None:
        return []

    def people() -> list[Character]:
        return [each for each in whereabouts.present(state, GM) if not (each.build.thing or each.dead)]

    def ask() -> Fields:
        row, driver = crew.model(helm), crew.driver_of(state, vehicle)
        ways = [Option(way.word, way.word.capitalize(), way) for way in Facing]
        fields: Fields = {
            "facing": OneOf("Facing", ways, initial=helm.facing.word),
            "speed": Number("Speed, in metres a turn", 0, FASTEST, min(FASTEST, int(helm.speed))),
        }
        if row.drive in motion.FLYING or row.dives_to:
            low, high = -row.dives_to, 0 if row.dives_to else row.ceiling or HIGHEST
            fields["height"] = Number("Metres up", low, high, min(high, vehicle.height))
        if row.ftl:
            fields["ftl"] = Flag("Its FTL drive is active", helm.ftl)
        names = [Option(each.id, each.name, each) for each in people()]
        fields["driver"] = OneOf("At the controls", names, True, driver.id if driver is not None else None)
        return fields | {each.id: Flag(f"{each.name} is aboard", each.aboard == vehicle.id) for each in people()}

    def run(facing: Facing, speed: int, driver: Character | None, height: int = 0, **aboard: bool) -> None:
        helm.ftl = aboard.pop("ftl", False)
        helm.facing, helm.speed, helm.pending, helm.drift, helm.wild = facing, speed, 0, 0, False
        vehicle.height = height
        for each in people():
            if aboard[each.id] or each is driver:
                crew.embark(state, each, vehicle)
            elif each.aboard == vehicle.id:
                crew.alight(state, each)
        helm.driver = helm.driver if driver is None else driver.id
        whereabouts.look_around(state)
        say(state, vehicle, f" faces {facing.word}, at speed {speed:,}.", kind=Kind.EDIT)

    return [edit("helm", vehicle, "Speed, facing and crew", run, ask, verb="Save")]
