"""What tools, computers and libraries add to a task."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablewright.games.knights_and_rifles.battle.arms import hands_for
from tablewright.games.knights_and_rifles.belongings import carried
from tablewright.games.knights_and_rifles.catalogue import measures, shelves
from tablewright.games.knights_and_rifles.catalogue.items import Armour, Feature, Gear, Use, Weapon
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.damage.restrictions import held_as
from tablewright.games.knights_and_rifles.hooks import CHARACTER_FACTS, EFFECTS, FACTS
from tablewright.games.knights_and_rifles.state import Campaign, Carried, Character, Place
from tablewright.games.knights_and_rifles.tasks import circumstances
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.records import Effect
from tablewright.games.knights_and_rifles.trade.orders import period_of
from tablewright.games.knights_and_rifles.trade.shop import ordered
from tablewright.games.knights_and_rifles.whereabouts import say

LACKING = -2
OPEN_NETWORK = BUILT_IN_FINDER = 2
# The mark of a program at work, before the id of whoever has its computer.
RUNS_FOR = "runs_for:"
_PRIME = 25
_OF_THE_MIND = ("instabilities", "convictions")


def runs(computer: Gear, program: Gear, programs: Sequence[Gear]) -> bool:
    """A machine with a built-in program runs only the first that it is given."""
    if Feature.NEEDS_NO_SOFTWARE in computer.features or program.complexity > computer.grade:
        return False
    fixed = Feature.ONE_FIXED_PROGRAM in computer.features or Feature.REPROGRAMMED_BY_ASSEMBLING in computer.features
    return not fixed or program is next(each for each in programs if each.complexity <= computer.grade)


def computers(state: Campaign, who: Character) -> list[Gear]:
    found = [item for _, item in carried(who, Use.COMPUTER)]
    if (vehicle := state.cast.get(who.aboard)) is not None and vehicle.helm is not None:
        row = shelves.VEHICLES[vehicle.helm.key]
        load = next((mass.load for mass in shelves.MASSES.rows if mass.size >= row.size), 24)
        if (built_in := measures.on_board_computer(load, row.expense, state.options.period)) is not None:
            found.append(replace(built_in, grade=built_in.grade - 1))
    return found


def _share(computer: Gear, program: Gear) -> int:
    """The hundredths of a computer that a program takes up."""
    spare = 0 if Feature.ONE_PROGRAM_AT_A_TIME in computer.features else computer.grade - program.complexity
    return 100 if spare <= 0 else 10 if spare == 1 else 1


def _room_left(state: Campaign, who: Character, machines: Sequence[Gear]) -> list[int]:
    """On each computer, beside the programs that they have set to work."""
    room, mark = [100] * len(machines), RUNS_FOR + who.id
    at_work = (thing for each in state.cast.values() if mark in each.marks and not each.dead for thing in carried(each))
    for _, program in at_work:
        for number, machine in sorted(enumerate(machines), key=lambda pair: pair[1].grade):
            if runs(machine, program, [program]) and _share(machine, program) <= room[number]:
                room[number] -= _share(machine, program)
                break
    return room


def running(state: Campaign, who: Character) -> list[Gear]:
    """The programs that they have room for on a computer. A remote interface reaches any other."""
    programs, machines = [item for _, item in carried(who) if item.complexity], computers(state, who)
    free = list(zip(machines, _room_left(state, who, machines), strict=True)) if programs else []
    able = [
        each
        for each in programs
        if any(runs(machine, each, programs) and _share(machine, each) <= room for machine, room in free)
    ]
    return programs if any(each.id == "software/remote" for each in able) else able


def _software(attempt: Attempt) -> int:
    state, who, task = attempt.state, attempt.actor, attempt.task.id
    if "software" not in attempt.sheet.grades and "computer" not in attempt.sheet.grades:
        return 0
    grades = [each.grade for each in running(state, who) if each.use is Use.SOFTWARE and each.serves in (task, "")]
    if any(row.task == task for row in shelves.SOFTWARE_TASKS.table("assisted-tasks")):
        grades += [each.grade for each in computers(state, who) if Feature.NEEDS_NO_SOFTWARE in each.features]
    return max(grades, default=0)


def _library(attempt: Attempt) -> int:
    state, who = attempt.state, attempt.actor
    open_to = running(state, who)
    subjects = {name for row in shelves.RESEARCH.rows if row.task == attempt.plan.subject for name in row.subjects}
    shelved = [item for each in who.build.gear if isinstance(item := each.item, Gear) and item.use is Use.LIBRARY]
    grades = [
        each.grade for each in shelved if (not each.complexity or each in open_to) and each.serves in ("", *subjects)
    ]
    online = any(each.period >= Period.LATE_INFORMATION for each in computers(state, who))
    return max([OPEN_NETWORK * online, *grades])


def security(state: Campaign, who: Character) -> int:
    """Of their computer."""
    return max(
        [0, *(each.grade + 9 for each in computers(state, who)), *(each.security for each in running(state, who))]
    )


def kit_for(who: Character, needed: str) -> int | None:
    grades = [measures.kit_grade(item, needed) for _, item in carried(who, Use.TOOLKIT)]
    if needed in ("sewing", "cooking") and carried(who, Use.CAMPING):
        grades.append(1)
    if needed == "photography" and any(
        item.period >= Period.LATE_INFORMATION for _, item in carried(who, Use.COMPUTER)
    ):
        grades.append(1)
    if needed in ("mechanical", "woodworking"):
        knives = (each.item for each in who.build.gear if each.place is not Place.ELSEWHERE)
        grades += [
            item.has.tool for item in knives if isinstance(item, Weapon) and Feature.CRAFTS_AND_REPAIRS in item.features
        ]
    return max((grade for grade in grades if grade is not None), default=None)


def crafts_for(attempt: Attempt) -> tuple[str, ...]:
    if attempt.get("substance"):
        return ("chemical",)
    order, target = ordered(attempt), attempt.target
    if order is not None and isinstance(order.ware, Weapon | Armour | Gear):
        return measures.expertises(order.ware)
    if order is not None or (target is not None and target.helm is not None):
        ware = order.ware if order is not None else shelves.VEHICLES[target.helm.key]  # type: ignore[union-attr]
        return (measures.era_expertise(period_of(ware)),)
    own = next((each for each in attempt.actor.build.gear if each.id == attempt.plan.subject), None)
    return measures.expertises(own.item) if own is not None else (measures.era_expertise(attempt.state.options.period),)


def _tools(attempt: Attempt) -> int:
    """Where two crafts are needed, the poorer kit counts."""
    grades = [kit_for(attempt.actor, craft) for craft in crafts_for(attempt)]
    return min(LACKING if grade is None else grade for grade in grades)


def _radios(state: Campaign, who: Character) -> list[Gear]:
    """A late computer is a phone as well."""
    found = [item for _, item in carried(who, Use.COMMUNICATION)]
    for _, computer in carried(who, Use.COMPUTER):
        if computer.period >= Period.LATE_INFORMATION:
            found += [shelves.GEAR["communication/cell-phone"], shelves.GEAR["communication/wi-fi"]]
        if computer.period >= Period.MID_ROBOTIC:
            found.append(replace(shelves.GEAR["communication/wi-fi"], signal="", range=10_000))
    return found


def _radio(attempt: Attempt) -> int:
    """The best Grade among the sets that reach, or -1. Masts and satellites are taken to be there."""
    metres = attempt.get("kilometres", 0) * 1000
    sets = _radios(attempt.state, attempt.actor)
    return max(
        (each.grade for each in sets if each.signal in ("cell", "wi-fi", "orbit") or each.range >= metres), default=-1
    )


def _has(who: Character, feature: Feature) -> bool:
    return any(feature in item.features for _, item in carried(who))


def _usable(attempt: Attempt, thing: Carried, sensor: Gear) -> bool:
    """Outside battle there is time to free the hands."""
    who, features = attempt.actor, sensor.features
    if attempt["running"] and Feature.STABILIZED not in features:
        return False
    if attempt.state.battle is None:
        return True
    free = who.build.arms - sum(hands_for(each) for each in attempt.sheet.hands if each.id != thing.id)
    return max(0, free) >= (2 if Feature.HELD_IN_BOTH_HANDS in features else Feature.HELD_IN_ONE_HAND in features)


def _optics(attempt: Attempt, close_up: bool = False) -> int:
    """The Grade of the best optical sensor that they can use just now."""
    grades = [
        item.grade if item.use is Use.OPTICAL_SENSOR else item.also[Use.OPTICAL_SENSOR]
        for thing, item in carried(attempt.actor)
        if (item.use is Use.OPTICAL_SENSOR or Use.OPTICAL_SENSOR in item.also)
        and (close_up or Feature.CLOSE_UP_ONLY not in item.features)
        and _usable(attempt, thing, item)
    ]
    return max(grades) if grades and attempt["light"] != circumstances.DARK else 0


def _finder(attempt: Attempt) -> int:
    """A late computer is a direction finder as well."""
    late = any(item.period >= Period.MID_ROBOTIC for _, item in carried(attempt.actor, Use.COMPUTER))
    return max(attempt["grade.direction_finder"], BUILT_IN_FINDER * late)


def _metal_reach(attempt: Attempt) -> int:
    """In centimetres."""
    depths = [item.depth for _, item in carried(attempt.actor, Use.METAL_DETECTOR, Use.DIRECTION_FINDER)]
    return int(100 * (max(depths, default=0) + attempt["bulk"] * _has(attempt.actor, Feature.ADDS_SIZE_TO_DEPTH)))


def _treats_the_mind(attempt: Attempt) -> int:
    held = held_as(attempt.target or attempt.actor, attempt.plan.subject)
    return held is not None and held.quality.group in _OF_THE_MIND and _has(attempt.actor, Feature.TREATS_THE_MIND)


@EFFECTS.add("read_radiation")
def _read_radiation(attempt: Attempt, effect: Effect, who: Character) -> None:
    say(attempt.state, who, f" finds {attempt.state.world.land.radiation or 'no'} contamination.", rule="climate")


@EFFECTS.add("rejuvenate")
def _rejuvenate(attempt: Attempt, effect: Effect, who: Character) -> None:
    who.age = min(who.age, _PRIME)
    say(attempt.state, who, f" is as if {who.age} again.")


FACTS.update(
    optics=_optics,
    lens=lambda attempt: _optics(attempt, close_up=True) - _optics(attempt),
    finder=_finder,
    metal_reach=_metal_reach,
    treats_the_mind=_treats_the_mind,
    reverses_age=lambda attempt: _has(attempt.actor, Feature.REVERSES_AGE),
    software=_software,
    library=_library,
    tools=_tools,
    radio=_radio,
    interceptor=lambda attempt: any(
        Feature.INTERCEPTS in each.features for each in _radios(attempt.state, attempt.actor)
    ),
    long_way=lambda attempt: circumstances.graded("distance", attempt["kilometres"] * 1000) // 2,
)
CHARACTER_FACTS["computer_security"] = security
