"""Working out damage, and marking it on characters and units."""

from __future__ import annotations

from collections.abc import Sequence

from tablewright.engine.log import Kind, Term, counted, heard, in_words, tell, total, working
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Option, SomeOf
from tablewright.games.ten_million_ad.forms import named
from tablewright.games.ten_million_ad.state import MC, SQUAD, Character, Debt, Unit, War, Weapon
from tablewright.games.ten_million_ad.vocabulary import Due, Effect, Line, Range, Tag, UnitLine, UnitTag

LINE_EFFECTS = {
    Line.SCRATCH: "No penalty",
    Line.DAZED: "−1 Wise",
    Line.SHAKEN: "−1 Savage",
    Line.LIMPING: "A slow walk at most",
    Line.BLEEDING: "Exertion costs 1 damage",
    Line.UNCONSCIOUS: "No actions at all",
    Line.DEAD: "Only a medi-kit may undo it",
}
UNIT_EFFECTS = {
    UnitLine.SHAKEN: "Deals 1 less damage",
    UnitLine.DISORGANISED: "Slow, and a size larger for redeploying",
    UnitLine.BLOODIED: "A size smaller for damage",
    UnitLine.WALKING_WOUNDED: "Loses a size",
    UnitLine.ROUTED: "Can only flee",
    UnitLine.ANNIHILATED: "Destroyed",
}
_REACH = {reach: place for place, reach in enumerate(Range)}
Victim = Unit | Character
Blow = tuple[Victim, list[Term]]


def usual_harm(weapon: Weapon) -> int:
    """Before size, armour and the state of either side."""
    return 2 + (Tag.DEADLY in weapon.tags) - (Tag.WEAK in weapon.tags)


def wielded(pc: Character, number: int) -> Weapon:
    """The weapon as this character fights with it. Number 0 is bare hands."""
    weapon = pc.weapons[number - 1] if 0 < number <= len(pc.weapons) else Weapon("Unarmed", Range.TOUCH, [Tag.WEAK])
    if weapon.range is Range.TOUCH and pc.count(Effect.DEADLY):
        return Weapon(weapon.name, weapon.range, [*weapon.tags, Tag.DEADLY], loaded=weapon.loaded)
    return weapon


def fire(weapon: Weapon, distance: Range) -> None:
    if Tag.SLOW in weapon.tags and _REACH[weapon.range] >= _REACH[distance]:
        weapon.loaded = False


def silenced(attacker: Unit, weapon: Weapon, distance: Range) -> str:
    """Why this attack deals nothing at all."""
    if attacker.routed:
        return "routed"
    if _REACH[weapon.range] < _REACH[distance]:
        return "out of range"
    return "" if weapon.loaded else "not reloaded"


def may_pin(attacker: Unit, weapon: Weapon, target: Unit) -> bool:
    return attacker.size + (Tag.VOLLEY in weapon.tags) >= target.size


def victims(war: War, target: Unit) -> list[Victim]:
    if target is not war.force:
        return [target]
    inside: list[Victim] = [pc for pc in war.members if pc.present and pc.alive]
    return inside if target is war.squad and war.options.squad_lines == "no" else [target, *inside]


def _protection(war: War, victim: Victim) -> list[Term]:
    if isinstance(victim, Unit):
        armour, tough = UnitTag.ARMOUR in victim.tags, UnitTag.TOUGH in victim.tags
    else:
        armour, tough = victim.armour, victim.count(Effect.TOUGH) > 0
    return [Term(-armour, "armour"), Term(-(tough and (not armour or war.options.protection == "stack")), "tough")]


def blows(
    war: War, attacker: Unit, weapon: Weapon, target: Unit, distance: Range, defended: bool, extras: Sequence[Term] = ()
) -> list[Blow]:
    """What one attack does to a unit and to each character in it. The terms of each add up to its damage."""
    if reason := silenced(attacker, weapon, distance):
        return [(victim, [Term(0, f"({reason})")]) for victim in victims(war, target)]
    shared = [
        Term(2, "weapon"),
        Term(int(Tag.DEADLY in weapon.tags), "deadly"),
        Term(-(Tag.WEAK in weapon.tags), "weak"),
        Term(-(UnitLine.SHAKEN in attacker.marks), "Shaken"),
        Term(attacker.size - target.size, "size"),
        Term(int(Tag.BARRAGE in weapon.tags), "barrage"),
        Term(-(UnitLine.BLOODIED in attacker.marks), "attacker Bloodied"),
        Term(int(UnitLine.BLOODIED in target.marks), "target Bloodied"),
        Term(-defended, "defences"),
        *extras,
    ]
    least, found = int(war.options.least_damage == "one"), []
    for victim in victims(war, target):
        terms = [term for term in (*shared, *_protection(war, victim)) if term.value]
        if (short := least - total(terms)) > 0:
            terms.append(Term(short, f"to reach {least}"))
        found.append((victim, terms))
    return found


def preview(landing: Sequence[Blow]) -> list[str]:
    """Victims who take the same blow share a line."""
    alike: dict[str, list[str]] = {}
    for victim, terms in landing:
        alike.setdefault(f"{total(terms)} damage = {working(terms)}", []).append(victim.name)
    return [f"{in_words(names)}: {sum_}" for sum_, names in alike.items()]


def land(war: War, landing: Sequence[Blow]) -> None:
    for victim, terms in landing:
        if heard():
            tell(Kind.DETAIL, victim.ref, f" takes {total(terms)} damage.", rule="damage", working=(working(terms),))
        if isinstance(victim, Unit):
            _hurt_unit(war, victim, total(terms))
        else:
            hurt(war, victim, total(terms))


def hurt(war: War, pc: Character, points: int) -> None:
    if points <= 0 or not pc.free:
        return
    debt = war.owes(Due.MARK, pc.seat) or war.owe(pc.seat, Due.MARK, "")
    debt.count += points
    debt.text = f"mark {counted(debt.count, 'line')}"
    if debt.count >= len(pc.free):
        _mark(war, debt, pc.free)


def harm(war: War, pc: Character, points: int) -> None:
    """Damage that is no attack, which nothing reduces."""
    if points:
        tell(Kind.DETAIL, pc.ref, f" takes {points} damage.", rule="harm")
        hurt(war, pc, points)


def _mark(war: War, debt: Debt, lines: list[Line]) -> None:
    pc = war.characters[debt.seat]
    war.debts.remove(debt)
    pc.marks += lines
    if lines:
        tell(Kind.EVENT, pc.ref, f" marks {in_words([line.label for line in lines])}.", by=pc.seat, rule="lines")


def line_options(lines: Sequence[Line]) -> list[Option[Line]]:
    return [Option(o.id, o.label, o.value, hint=LINE_EFFECTS[o.value]) for o in named(lines)]


def mark_offers(war: War, debt: Debt) -> list[Offer]:
    free = war.characters[debt.seat].free
    count = min(debt.count, len(free))

    def question() -> SomeOf[Line]:
        return SomeOf(f"Choose {counted(count, 'line')}", line_options(free), count, count, rule="lines")

    return [Offer("mark", f"Take {debt.count} damage", lambda lines: _mark(war, debt, lines), question, verb="Mark")]


def _unmarked(unit: Unit) -> list[UnitLine]:
    return [line for line in UnitLine if line not in unit.marks]


def _hurt_unit(war: War, unit: Unit, points: int) -> None:
    if points <= 0:
        return
    controller = war.leader if unit.ally and war.leader else MC
    debt = war.owes(Due.MARK_UNIT, about=unit.id) or war.owe(controller, Due.MARK_UNIT, "", unit.id)
    debt.count += points
    debt.text = f"mark {counted(debt.count, 'line')} on {unit.name}"
    if war.options.unit_order == "printed" or debt.count >= len(_unmarked(unit)):
        _mark_unit(war, debt, _unmarked(unit)[: debt.count])


def _unit_of(war: War, debt: Debt) -> Unit:
    return war.squad if debt.about == SQUAD else war.units[debt.about]


def _mark_unit(war: War, debt: Debt, lines: list[UnitLine]) -> None:
    unit, was_routed = _unit_of(war, debt), _unit_of(war, debt).routed
    war.debts.remove(debt)
    unit.marks += lines
    if UnitLine.WALKING_WOUNDED in lines:
        unit.shrunk = int(unit.size > 1)
        unit.size -= unit.shrunk
    if lines:
        tell(Kind.EVENT, unit.ref, f": {in_words([line.label for line in lines])}.", rule="unit_lines")
    if unit.routed and not was_routed:
        war.tide += -2 if unit.ally else 2
    if UnitLine.ANNIHILATED in lines and unit is not war.squad:
        remove_unit(war, unit)


def remove_unit(war: War, unit: Unit) -> None:
    del war.units[unit.id]
    war.forgive(Due.MARK_UNIT, unit.id)
    war.host = "" if war.host == unit.id else war.host


def mark_unit_offers(war: War, debt: Debt) -> list[Offer]:
    unit = _unit_of(war, debt)

    def question() -> SomeOf[UnitLine]:
        free = [Option(line.value, line.label, line, hint=UNIT_EFFECTS[line]) for line in _unmarked(unit)]
        count = min(debt.count, len(free))
        return SomeOf(f"Choose {counted(count, 'line')}", free, count, count, rule="unit_lines")

    label = f"{debt.count} damage to {unit.name}"
    return [Offer("mark_unit", label, lambda lines: _mark_unit(war, debt, lines), question, verb="Mark")]
