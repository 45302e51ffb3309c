"""The MC's moves. Players get the narration and the effects; only the MC's log names the move."""

from __future__ import annotations

from functools import cache, partial
from typing import Any

from tablewright.engine.log import Kind, Term, tell
from tablewright.engine.menus import Later, Menu
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Number, OneOf, Option, SomeOf, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.ten_million_ad import damage, threats
from tablewright.games.ten_million_ad.assault import MANNERS
from tablewright.games.ten_million_ad.forms import Draft, Fields, FormOffer, among, cards, first, named, prose
from tablewright.games.ten_million_ad.scenes import narrate
from tablewright.games.ten_million_ad.state import MC, Character, Plan, Unit, War
from tablewright.games.ten_million_ad.vocabulary import SIZES, Due, Range, UnitLine

MOST_PLANS = 20
SOFT = {"reveal": "Reveal a threat or opportunity", "limit": "Limit their options"}
HARD = {"demand": "Somebody makes a demand", "expose": "Strip their cover or defences"}
_KEPT = [line for line in UnitLine if line not in (UnitLine.ROUTED, UnitLine.ANNIHILATED)]
ATTACKS = {"caution": "With caution", "force": "In force", "surprise": "By surprise"}


def _made(war: War, name: str, words: str) -> None:
    if (debt := war.owes(Due.MC_MOVE)) is None:
        war.pass_spotlight(MC)
    else:
        war.debts.remove(debt)
    tell(Kind.DETAIL, f"Your move: {name}.", to=(MC,), rule="mc_moves")
    narrate(war, words)


@cache
def _seen() -> Text:
    return prose("What do the players see?", hint="They never see the move's name.")


def _too_early(move: object) -> Illegal | None:
    early = Illegal("That move needs a miss, or a threat that the squad has ignored.", "mc_moves")
    return early if move in HARD else None


def narrate_offer(war: War, hard: bool) -> Offer:
    names = SOFT | HARD if hard else SOFT

    def make(move: str, words: str, victim: Character | None = None, harm: int = 0) -> None:
        _made(war, names[move], words)
        if move == "expose" and war.force.defended:
            war.force.defended = False
            tell(Kind.DETAIL, war.force.ref, " is in the open.")
        if victim is not None:
            damage.harm(war, victim, harm)

    def fields() -> Fields:
        move: OneOf[str] = OneOf("Which move?", labelled(names), initial="reveal", why_not=_too_early)
        found: Draft = {"move": move, "words": _seen()}
        if hard:
            found["victim"] = OneOf("Is anybody hurt, other than by an attack?", among(war.members), optional=True)
            found["harm"] = Number("By how much?", 0, 6, default=0, rule="harm")
        return found

    return FormOffer("narrate", "Narrate", make, fields, verb="Make the move", rule="mc_moves", weight=2)


def _sides(war: War, actors: list[Unit]) -> Fields:
    targets = cards([war.force, *(unit for unit in war.units.values() if unit is not war.force)])
    return {
        "unit": OneOf("Who acts?", cards(actors), initial=actors[0].id),
        "target": OneOf("Against whom?", targets, initial=first(targets)),
    }


def _apart(unit: Unit, target: Unit) -> None:
    if unit is target:
        raise Illegal("A unit cannot act against itself.", "mc_moves")


def _attack_offer(war: War, actors: list[Unit]) -> Offer:
    def check(unit: Unit, target: Unit, how: str, **_: object) -> None:
        _apart(unit, target)
        if how == "force" and unit.hold:
            raise Illegal("A unit with hold is redeploying, and cannot attack in force.", "hold")

    def landing(unit: Unit, target: Unit, how: str, distance: Range | None) -> list[damage.Blow]:
        in_force = [Term(int(how == "force"), "heavy fire")]
        return damage.blows(war, unit, unit.weapon, target, distance or unit.distance, target.defended, in_force)

    def foresee(words: str, **answer: Any) -> Forecast:
        return Forecast("", working=damage.preview(landing(**answer)))

    def attack(unit: Unit, target: Unit, how: str, distance: Range | None, words: str) -> None:
        _made(war, f"Attack {ATTACKS[how].lower()}", words)
        blows = landing(unit, target, how, distance)
        unit.defended = unit.defended and how != "force"
        damage.fire(unit.weapon, distance or unit.distance)
        tell(Kind.EVENT, target.ref, " comes under fire from ", unit.ref, ".", rule="damage")
        damage.land(war, blows)

    def fields() -> Fields:
        return {
            **_sides(war, actors),
            "how": OneOf("How?", labelled(ATTACKS), initial="caution", hint="Big units find surprise harder."),
            "distance": OneOf("At what distance, if not that on its card?", named(Range), optional=True),
            "words": _seen(),
        }

    return FormOffer("attack", "Attack", attack, fields, check=check, forecast=foresee, rule="attack", weight=3)


def _pin_offer(war: War, actors: list[Unit]) -> Offer:
    def check(unit: Unit, target: Unit, **_: object) -> None:
        _apart(unit, target)
        if not damage.may_pin(unit, unit.weapon, target):
            raise Illegal("A smaller unit cannot pin, cut off or drive back a larger one.", "size")

    def pin(unit: Unit, target: Unit, manner: str, words: str) -> None:
        _made(war, "Pin, drive back or cut off", words)
        target.checked = MANNERS[manner]
        tell(Kind.EVENT, target.ref, f": {target.checked.lower()} by ", unit.ref, ".", rule="size")

    def fields() -> Fields:
        return {**_sides(war, actors), "manner": OneOf("How?", labelled(MANNERS), initial="pinned"), "words": _seen()}

    return FormOffer("pin", "Pin", pin, fields, check=check, verb="Make the move", rule="size")


def belongings(pc: Character) -> dict[str, str]:
    return {
        **({"kit": "A medi-kit"} if pc.kits else {}),
        **({"armour": "Armour"} if pc.armour else {}),
        **{f"weapon:{number}": weapon.name for number, weapon in enumerate(pc.weapons)},
        **{f"gear:{number}": name for number, name in enumerate(pc.gear)},
    }


def lose(pc: Character, key: str) -> None:
    tell(Kind.EVENT, pc.ref, f" loses: {belongings(pc)[key]}.")
    kind, _, number = key.partition(":")
    if kind == "kit":
        pc.kits -= 1
    elif kind == "armour":
        pc.armour = False
    else:
        del (pc.weapons if kind == "weapon" else pc.gear)[int(number)]


def _take_offer(war: War) -> Offer:
    def take(thing: tuple[Character, str] | None, words: str) -> None:
        _made(war, "Use up, take or wreck a resource", words)
        if thing is not None:
            lose(*thing)

    def fields() -> Fields:
        things = [
            Option(f"{pc.seat}:{key}", f"{pc.name}: {name}", (pc, key))
            for pc in war.members
            for key, name in belongings(pc).items()
        ]
        return {"thing": OneOf("What comes off a sheet, if anything?", things, optional=True), "words": _seen()}

    return FormOffer("take", "Take a resource", take, fields, verb="Make the move", rule="mc_moves")


def _movable(war: War) -> list[Option[Unit]]:
    reserve = [Option(unit.id, f"{unit.name} (reserve)", unit) for unit in war.screen.reserve.values()]
    room = len(war.units) < threats.MOST_UNITS
    return [*(reserve if room else ()), *cards(unit for unit in war.units.values() if not unit.routed)]


def _hold_offer(war: War, units: list[Option[Unit]]) -> Offer:
    def give(unit: Unit, words: str) -> None:
        unit.hold += 1
        _made(war, f"{unit.name} has {unit.hold} hold, and needs {threats.hold_needed(war, unit)}", words)

    def fields() -> Fields:
        return {"unit": OneOf("Which unit gets 1 hold?", units, initial=first(units)), "words": _seen()}

    return FormOffer("hold", "Give hold", give, fields, verb="Make the move", rule="hold")


def _redeploy_offer(war: War, ready: list[Option[Unit]]) -> Offer:
    def check(unit: Unit, merge: Unit | None, split: int | None, size: int | None, **_: object) -> None:
        if merge is None and not split and size not in (None, unit.size):
            raise Illegal("A unit changes size only by merging or splitting.", "hold")
        if merge is not None and (merge is unit or merge.ally != unit.ally or split):
            raise Illegal("Merge with another unit of the same side, or split, but not both.", "hold")

    def redeploy(
        unit: Unit,
        distance: Range,
        words: str,
        merge: Unit | None,
        split: int | None,
        size: int | None,
        lines: list[UnitLine],
    ) -> None:
        _made(war, "Redeploy, or call in reserves", words)
        unit.hold, unit.distance, unit.checked, unit.size = 0, distance, "", size or unit.size
        if merge is not None or split:
            unit.marks = lines
        if war.screen.reserve.pop(unit.id, None) is not None:
            threats.deploy(war, unit)
        else:
            tell(Kind.EVENT, unit.ref, f" is now at {distance} range.")
        if merge is not None:
            tell(Kind.EVENT, merge.ref, " joins ", unit.ref, ".")
            war.host = unit.id if war.host == merge.id else war.host
            damage.remove_unit(war, merge)
        if split:
            half = threats.copied(unit)
            half.name, half.size = f"Part of {unit.name.removeprefix('Part of ')}", split
            threats.deploy(war, half)

    def fields() -> Fields:
        slow = Illegal("That unit needs more hold before it can move.", "hold")
        room = len(war.units) < threats.MOST_UNITS - 1
        return {
            "unit": OneOf("Which unit?", ready, initial=first(ready), why_not=lambda _: slow),
            "distance": OneOf("Its new distance", named(Range), initial="close"),
            "words": _seen(),
            "merge": OneOf("It absorbs", cards(unit for unit in war.units.values() if not unit.routed), optional=True),
            "split": OneOf("Or it splits off a unit of size", labelled(SIZES if room else {}), optional=True),
            "size": OneOf("Its own size after merging or splitting", labelled(SIZES), optional=True),
            "lines": SomeOf("Lines marked after merging or splitting", named(_KEPT)),
        }

    return FormOffer("redeploy", "Redeploy", redeploy, fields, check=check, verb="Make the move", rule="hold")


def _plan_offer(war: War) -> Offer:
    kinds = {"commit": "Commit to a future action", "off_screen": "Make a move off-screen"}

    def plan(move: str, secret: str, words: str) -> None:
        war.screen.plans.append(Plan(war.screen.new_id(), secret, move == "off_screen", war.scene))
        _made(war, f"{kinds[move]}. {secret}".rstrip("."), words)

    def fields() -> Fields:
        secret = prose("What is it? Only you see this.", "A gunship lifts off.", optional=False, readers=[MC])
        return {"move": OneOf("Which move?", labelled(kinds), initial="commit"), "secret": secret, "words": _seen()}

    return FormOffer(
        "plan", "In secret", plan, fields, hint="It cannot be withdrawn.", verb="Write it down", rule="plans"
    )


def _plans(war: War) -> OneOf[Plan]:
    return OneOf("Which?", [Option(plan.id, plan.text, plan) for plan in war.screen.plans])


def _unveil(war: War, plan: Plan) -> None:
    war.screen.plans.remove(plan)
    war.narration = plan.text
    tell(Kind.STORY, plan.text, by=MC, reveals=True)
    if not plan.happened:
        war.owe(MC, Due.MC_MOVE, "make a move")


def _against(war: War, _: object) -> list[Offer]:
    # A unit's damage is marked before it acts again.
    fit = [unit for unit in war.units.values() if not unit.routed and not war.owes(Due.MARK_UNIT, MC, unit.id)]
    actors, targets = [unit for unit in fit if unit is not war.force], [war.force, *war.units.values()]
    found = [_attack_offer(war, actors)] if actors else []
    if any(unit is not other and damage.may_pin(unit, unit.weapon, other) for unit in actors for other in targets):
        found.append(_pin_offer(war, actors))
    return found


def _manoeuvres(war: War, _: object) -> list[Offer]:
    found = [_hold_offer(war, units)] if (units := _movable(war)) else []
    if ready := [option for option in units if option.value.hold >= threats.hold_needed(war, option.value)]:
        found.append(_redeploy_offer(war, ready))
    return found


def _ignored(war: War, _: object) -> list[Offer]:
    owe = partial(war.owe, MC, Due.MC_MOVE, "make a move")
    hint = "If the squad lets a danger that you have described come on, you may answer with a hard move."
    label = "Ignored danger: make a hard move"
    return [Offer("ignored", label, owe, rule="mc_moves", weight=0.5, hint=hint)] if war.campaign else []


def _unveiling(war: War, _: object) -> list[Offer]:
    return [Offer("unveil", "Trigger or reveal", partial(_unveil, war), partial(_plans, war), rule="plans")]


_SOFT_MOVES: Menu = [Later(2, lambda war, _: [narrate_offer(war, hard=False)]), Later(0.5, _ignored)]
_HARD_MOVES: Menu = [
    Later(2, lambda war, _: [narrate_offer(war, hard=True)]),
    Later(4, _against),
    Later(1, lambda war, _: [_take_offer(war)]),
    Later(2, _manoeuvres),
    Later(1, lambda war, _: [_plan_offer(war)] if len(war.screen.plans) < MOST_PLANS else []),
]
_UNVEILING = Later(1, _unveiling)


def menu(war: War) -> Menu:
    moves = _SOFT_MOVES if war.owes(Due.MC_MOVE) is None else _HARD_MOVES
    return [*moves, _UNVEILING] if war.screen.plans else [*moves]
