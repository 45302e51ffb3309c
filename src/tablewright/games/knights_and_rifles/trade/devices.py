"""Devices that work by themselves: bugs, automatic surgeons and workshops, and programs that do a task."""

from msgspec.structs import replace

from tablewright.engine.log import Seat
from tablewright.engine.offers import Offer
from tablewright.engine.questions import OneOf, Option
from tablewright.games.knights_and_rifles import scenes, whereabouts
from tablewright.games.knights_and_rifles.battle import arms
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.belongings import carried, discard
from tablewright.games.knights_and_rifles.cast import builds
from tablewright.games.knights_and_rifles.catalogue.items import Gear, Use
from tablewright.games.knights_and_rifles.damage import timers
from tablewright.games.knights_and_rifles.state import Campaign, Carried, Character, Place
from tablewright.games.knights_and_rifles.tasks.effects import FOR_EVER
from tablewright.games.knights_and_rifles.tasks.planning import figures
from tablewright.games.knights_and_rifles.tasks.records import UNITS, Effect
from tablewright.games.knights_and_rifles.trade import tools
from tablewright.games.knights_and_rifles.whereabouts import say

_DEVICE = "device"


def set_to_work(state: Campaign, who: Character, thing: Carried) -> Character:
    """It joins the cast as a thing that holds itself, and the GM calls for its rolls."""
    item = thing.item
    assert isinstance(item, Gear)
    build = replace(builds.build_of(item), gear=(replace(thing, count=1, place=Place.PACKED),))
    if item.use is Use.SURVEILLANCE:
        build = replace(build, wits=item.sense, printed=build.printed | {"caution": item.stealth})
    elif item.use is Use.SOFTWARE:
        build = replace(build, totals={item.serves: item.spirit})
    else:
        build = replace(build, spirit=item.spirit)
    chosen = state.screen.chosen
    device = scenes.enter(state, thing.name[:40], build, who.side, who.secret, who.at)
    device.along, device.marks[_DEVICE], state.screen.chosen = who.along, FOR_EVER, chosen
    if item.use is Use.SOFTWARE:
        device.marks[tools.RUNS_FOR + who.id] = FOR_EVER
    if item.use is Use.SURVEILLANCE:
        timers.later(state, device, UNITS["week"], "battery", Effect("become", "unconscious"), text="Runs down")
    discard(state, who, thing)
    whereabouts.look_around(state)
    say(state, who, " sets ", device, " to work.")
    return device


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    def fetch(device: Character) -> None:
        arms.receive(who, device.build.gear[0])
        say(state, who, " takes up ", device, ".")
        scenes.leave(state, device)
        whereabouts.look_around(state)

    idle = [
        Option(thing.id, thing.name, thing)
        for thing, item in carried(who)
        if item.sense or (item.spirit and (item.use is not Use.SOFTWARE or item in tools.running(state, who)))
    ]
    near = [
        each
        for each in state.cast.values()
        if _DEVICE in each.marks
        and each.side is who.side
        and each.build.gear
        and not (each.dead or each.secret)
        and whereabouts.distance(state, who, each) <= 3
    ]
    found = []
    if idle and len(state.cast) < scenes.MOST_CAST:

        def run(thing: Carried) -> None:
            set_to_work(state, who, thing)

        found.append(
            action(state, seat, "deploy", "Set a device to work", run, lambda: OneOf("Which?", idle), weight=0.1)
        )
    if near:
        found.append(
            action(state, seat, "fetch", "Take up a device", fetch, lambda: OneOf("Which?", figures(near)), weight=0.1)
        )
    return found
