"""Weapons in hand: what can be used on whom, and drawing, dropping and loading them."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablewright.engine.log import Term
from tablewright.engine.questions import Option
from tablewright.games.knights_and_rifles import maps, whereabouts
from tablewright.games.knights_and_rifles.catalogue.items import Armour, Gear, Weapon
from tablewright.games.knights_and_rifles.catalogue.rows import RowKind
from tablewright.games.knights_and_rifles.characters.figures import Arm
from tablewright.games.knights_and_rifles.characters.sheets import Sheet, sheet_for, sheet_of
from tablewright.games.knights_and_rifles.damage.locations import LOCATIONS
from tablewright.games.knights_and_rifles.hooks import CIRCUMSTANCES, EFFECTS, FACTS, SUBJECTS, noughts
from tablewright.games.knights_and_rifles.state import COVERED, Campaign, Carried, Character, Place
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.records import Effect
from tablewright.games.knights_and_rifles.whereabouts import say

INDIRECT_LEAST = 50


def loaded(who: Character, arm: Arm) -> bool:
    return not arm.shots or arm.reload == 0 or who.fired.get(arm.id, 0) < arm.shots


def usable(who: Character, sheet: Sheet, arm: Arm) -> bool:
    if arm.slams:
        return True
    values = sheet.values
    if ("immune.ranged_attack" if arm.ranged else "immune.melee_attack") in values or not loaded(who, arm):
        return False
    if "has.crippled_arm" in values and values["has.crippled_arm"] + arm.has.two_handed >= sheet.build.arms:
        return False
    return arm.ready and not (arm.has.set_up and "set_up" not in who.marks) and f"empty:{arm.id}" not in who.marks


def reaches(state: Campaign, who: Character, arm: Arm, target: Character) -> bool:
    return bool(reached(state, who, arm, (target,), whereabouts.distances(state, who, (target,))))


def reached(
    state: Campaign, who: Character, arm: Arm, targets: Sequence[Character], gaps: Sequence[int]
) -> list[tuple[Character, int]]:
    """Those of the targets, so many metres off, that it can be used on."""
    (least, beyond), indirect, found = arm.reach, arm.has.indirect, []
    for place, metres in enumerate(gaps):
        target = targets[place]
        if indirect:
            if INDIRECT_LEAST <= metres < beyond:
                found.append((target, metres))
        elif (least <= metres < beyond or target is who) and whereabouts.sees(state, who, target):
            found.append((target, metres))
    return found


def hands_for(item: Carried) -> int:
    return 2 if isinstance(weapon := item.item, Weapon) and weapon.has.two_handed else 1


def worn_as(item: Carried) -> str:
    """Only one thing of each of these sorts is worn at a time."""
    thing = item.item
    if isinstance(thing, Armour):
        return thing.kind
    return "clothing" if isinstance(thing, Gear) and thing.use == "clothing" else ""


def put(who: Character, key: str, place: Place) -> None:
    """Whatever is then one too many to hold or wear is packed."""
    moved = who.build.thing_called(key)
    if moved is None:
        return
    free, gear = who.build.arms - hands_for(moved), []
    for each in reversed(who.build.gear):
        if each is moved:
            each = replace(each, place=place)
        elif each.place is place is Place.WIELDED:
            if hands_for(each) > free:
                each = replace(each, place=Place.PACKED)
            else:
                free -= hands_for(each)
        elif each.place is place is Place.WORN and worn_as(each) == worn_as(moved) != "":
            each = replace(each, place=Place.PACKED)
        gear.append(each)
    who.build = replace(who.build, gear=tuple(reversed(gear)))


def too_heavy(state: Campaign, who: Character, thing: Carried, place: Place) -> str:
    """Why, with encumbrance on, they cannot take up something that they do not carry yet."""
    if not state.options.encumbrance or who.build.thing or place is Place.ELSEWHERE:
        return ""
    gear = (*(each for each in who.build.gear if each is not thing), replace(thing, place=place))
    after = sheet_for(replace(who.build, gear=gear), state.options).values
    if int(thing.item.load) > after["max_lift"]:
        return f"its Load {int(thing.item.load)} is more than Max Lift {after['max_lift']}"
    if after["overloaded"] and after["load"] > sheet_of(state, who).values["load"]:
        return f"Load {after['load']} would be more than Max Load {after['max_load']}"
    return ""


def _overloads(attempt: Attempt, thing: Carried | None) -> bool:
    """Whether it is too heavy for whoever would have it after this task."""
    if thing is None or (attempt.target is None and thing.place is not Place.ELSEWHERE):
        return False
    place = Place.WORN if attempt.task.subject == "thing to wear" else Place.PACKED
    return bool(too_heavy(attempt.state, attempt.target or attempt.actor, thing, place))


def _bearable_first(attempt: Attempt, things: list[Carried], *others: Option[str]) -> list[Option[str]]:
    heavy = [each for each in things if _overloads(attempt, each)]
    return [*_options([each for each in things if each not in heavy]), *others, *_options(heavy)]


def _options(things: list[Arm] | list[Carried]) -> list[Option[str]]:
    return [Option(each.id, each.name, each.id) for each in things]


def _fit(attempt: Attempt, ranged: bool | None) -> list[Option[str]]:
    """Those that reach the target, if any do."""
    actor, target = attempt.actor, attempt.target
    arms = [
        arm
        for arm in attempt.sheet.ready
        if not arm.slams and ranged in (None, arm.ranged) and usable(actor, attempt.sheet, arm)
    ]
    return _options([arm for arm in arms if target is None or reaches(attempt.state, actor, arm, target)] or arms[:1])


SUBJECTS.update(
    {
        "weapon": lambda attempt: _fit(attempt, None),
        "melee weapon": lambda attempt: _fit(attempt, False),
        "ranged weapon": lambda attempt: _fit(attempt, True),
        "weapon to aim": lambda attempt: _options(
            [arm for arm in attempt.sheet.ready if arm.ranged and not arm.has.small]
        ),
        "weapon to set up": lambda attempt: _options([arm for arm in attempt.sheet.ready if arm.has.set_up]),
        "weapon to draw": lambda attempt: _options([arm for arm in attempt.sheet.arms.values() if not arm.ready]),
        "weapon to load": lambda attempt: _options(
            [arm for arm in attempt.sheet.ready if arm.reload and attempt.actor.fired.get(arm.id)]
        ),
        "thing in hand": lambda attempt: _options(attempt.sheet.hands),
        "thing carried": lambda attempt: _bearable_first(
            attempt,
            [
                each
                for each in attempt.actor.build.gear
                if each.place in (Place.PACKED, Place.WIELDED) or each.item.kind is RowKind.HELMET
            ],
        ),
        "thing put down": lambda attempt: _bearable_first(
            attempt,
            [each for each in attempt.actor.build.gear if each.place is Place.ELSEWHERE and not attempt.targets],
            Option("other", "Something else", "other"),
        ),
        "thing to wear": lambda attempt: _bearable_first(
            attempt, [each for each in attempt.actor.build.gear if worn_as(each)]
        ),
    }
)


def _subject(attempt: Attempt) -> Carried | None:
    return attempt.actor.build.thing_called(attempt.plan.subject)


@EFFECTS.add("put")
def _put(attempt: Attempt, effect: Effect, who: Character) -> None:
    """The task's subject goes to the place `what`. What is worn already is taken off."""
    if (thing := _subject(attempt)) is not None:
        place = Place.PACKED if thing.place is Place.WORN and effect.what == Place.WORN else Place(effect.what)
        put(who, thing.id, place)
        words = {Place.PACKED: "stows", Place.WORN: "puts on", Place.WIELDED: "readies", Place.ELSEWHERE: "drops"}
        say(attempt.state, who, f" {words[place]} {thing.name}.")


@EFFECTS.add("hand_over")
def _hand_over(attempt: Attempt, effect: Effect, who: Character) -> None:
    giver = attempt.actor
    if (thing := _subject(attempt)) is not None:
        giver.build = replace(giver.build, gear=tuple(each for each in giver.build.gear if each is not thing))
        receive(who, replace(thing, place=Place.PACKED))
        say(attempt.state, giver, f" hands {thing.name} to ", who, ".")


def receive(who: Character, thing: Carried) -> Carried:
    """It gets an id of its own among their gear."""
    taken = {each.id for each in who.build.gear}
    thing = replace(thing, id=next(key for number in range(1, len(taken) + 2) if (key := f"g{number}") not in taken))
    who.build = replace(who.build, gear=(*who.build.gear, thing))
    who.fired.pop(thing.id, None)
    return thing


@EFFECTS.add("let_go")
def _let_go(attempt: Attempt, effect: Effect, who: Character) -> None:
    """They drop a weapon or, with `what` as "shield", a shield."""
    for arm in sheet_of(attempt.state, who).ready:
        if not arm.slams and bool(arm.facts["a_shield"]) == (effect.what == "shield"):
            put(who, arm.id, Place.ELSEWHERE)
            kept = tuple(each for index, each in enumerate(who.build.attacks) if f"a{index}" != arm.id)
            who.build = replace(who.build, attacks=kept)
            say(attempt.state, who, f" drops {arm.name}.")
            return


@EFFECTS.add("reload")
def _reload(attempt: Attempt, effect: Effect, who: Character) -> None:
    who.fired.pop(attempt.plan.subject, None)
    say(attempt.state, who, " has reloaded.")


@EFFECTS.add("shoot")
def _shoot(attempt: Attempt, effect: Effect, who: Character) -> None:
    """A turn of fire is used up, however many shots are in it."""
    arm = attempt.arm
    if arm is not None and arm.shots and arm.reload != 0 and not attempt.get("follow_up"):
        who.fired[arm.id] = who.fired.get(arm.id, 0) + 1


@CIRCUMSTANCES.add("hit-location")
def _aimed(attempt: Attempt) -> Term | None:
    aim = attempt.get("aim", 0)
    return Term(LOCATIONS[aim].penalty, f"for the {LOCATIONS[aim].name}") if aim > 0 else None


def _in_cover(attempt: Attempt) -> int:
    board, actor, target = attempt.state.map, attempt.actor, attempt.target
    if target is None or COVERED in target.conditions:
        return target is not None
    return (
        board is not None
        and actor.at is not None
        and target.at is not None
        and bool(maps.cover(board, actor.at, target.at))
    )


def _flanking(attempt: Attempt) -> int:
    actor, target, cast = attempt.actor, attempt.target, attempt.state.cast.values()
    if target is None:
        return False
    allies = (
        each for each in cast if each.side is actor.side and each is not actor and each.standing and not each.secret
    )
    if actor.at is not None and target.at is not None:
        opposite = 2 * target.at[0] - actor.at[0], 2 * target.at[1] - actor.at[1]
        return opposite != target.at and any(each.at == opposite for each in allies)
    side = target.along - actor.along
    return any((each.along - target.along) * side > 0 and abs(each.along - target.along) < 3 for each in allies)


def _their_weapon(attempt: Attempt) -> Arm | None:
    ready = sheet_of(attempt.state, attempt.target).ready if attempt.target is not None else ()
    return next((arm for arm in ready if not arm.slams and not arm.facts["a_shield"]), None)


def _load_to_lift(attempt: Attempt) -> int:
    if attempt.target is not None:
        return attempt["target.own_load"]
    return int(thing.item.load) if (thing := _subject(attempt)) is not None else attempt["burden_of"]


def set_against_charge(attempt: Attempt) -> Arm | None:
    charger = attempt.cause.arm if attempt.cause is not None else None
    long = charger is not None and (charger.has.polearm or charger.has.long_polearm)
    for arm in attempt.sheet.ready:
        if arm.has.long_polearm or (not long and (arm.has.polearm or arm.facts["short_spear"])):
            return arm
    return None


noughts("aim", "volley", "burst", "suppress")
FACTS.update(
    precision=lambda attempt: attempt.arm.facts["precision"] if attempt.arm is not None else attempt["valor"],
    in_reach=lambda attempt: (
        attempt.arm is not None
        and attempt.target is not None
        and reaches(attempt.state, attempt.actor, attempt.arm, attempt.target)
    ),
    in_cover=_in_cover,
    flanking=_flanking,
    their_weapon=lambda attempt: _their_weapon(attempt) is not None,
    their_firm_grip=lambda attempt: (
        (arm := _their_weapon(attempt)) is not None and (arm.has.light or arm.has.two_handed)
    ),
    set_against_charge=lambda attempt: set_against_charge(attempt) is not None,
    reload_turns=lambda attempt: (attempt.arm.reload or 0) if attempt.arm is not None else 0,
    weapon_reach=lambda attempt: attempt.arm.reach[1] if attempt.arm is not None else 0,
    subject_load=_load_to_lift,
    too_heavy=lambda attempt: _overloads(attempt, _subject(attempt)),
    bulky_suit=lambda attempt: (
        (thing := _subject(attempt)) is not None
        and isinstance(suit := thing.item, Armour)
        and suit.kind is RowKind.ARMOUR
        and bool(suit.has.full or suit.has.powered)
    ),
)
