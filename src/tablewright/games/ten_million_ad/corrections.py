"""Overriding the rules, with a logged reason."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Kind, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Number, OneOf, Option, SomeOf, Text, labelled
from tablewright.games.ten_million_ad import (
    attempts,
    campaign,
    characters,
    options,
    trust,
)
from tablewright.games.ten_million_ad.forms import Draft, Fields, FormOffer, among, named
from tablewright.games.ten_million_ad.state import (
    MC,
    Campaign,
    Character,
    Debt,
    Trait,
    Unit,
    War,
    Weapon,
    remember,
)
from tablewright.games.ten_million_ad.vocabulary import (
    SIZES,
    Due,
    Effect,
    Line,
    Range,
    Result,
    Stage,
    Stat,
    Tag,
    UnitLine,
    UnitTag,
)

_WAIVABLE = (
    Due.PICK,
    Due.ANSWER,
    Due.MC_MOVE,
    Due.MARK,
    Due.MARK_UNIT,
    Due.STRAIN,
    Due.TREAT,
    Due.HEAL,
    Due.LORE,
    Due.NOTICE,
)


def _override(
    offer: str, label: str, run: Callable[..., str], fields: Callable[[], Fields], secret: bool = False, **more: Any
) -> Offer:
    """`run` makes the change and says what it was."""
    readers = (MC,) if secret else None

    def logged(reason: str, **answer: Any) -> None:
        tell(Kind.CORRECTION, f"Override: {run(**answer)}. Reason: {reason}", to=readers, rule="override")

    def with_reason() -> Fields:
        return {
            **fields(),
            "reason": Text("The reason, for the log", 200, example="The fiction demands it.", readers=readers),
        }

    return FormOffer(offer, label, logged, with_reason, role=Role.CORRECTION, rule="override", verb="Override", **more)


def _assign(thing: object, values: dict[str, Any]) -> list[str]:
    changed = [f"{key} {value}" for key, value in values.items() if getattr(thing, key) != value]
    for key, value in values.items():
        setattr(thing, key, value)
    return [change.replace("True", "yes").replace("False", "no") for change in changed]


def _toggle(items: list[Any], toggled: list[Any]) -> list[str]:
    changes = [f"{item.label} {'off' if item in items else 'on'}" for item in toggled]
    items[:] = [item for item in items if item not in toggled] + [item for item in toggled if item not in items]
    return changes


def sheet(war: War, pc: Character) -> Offer:
    def run(lines: list[Line], temporary: list[Line], for_good: bool, without: Trait | None, **values: Any) -> str:
        changes = []
        for key in ("species", "people"):
            if (origin := values.pop(key)) not in (None, getattr(pc, key)):
                setattr(pc, key, origin)
                changes.append((war.species if key == "species" else war.peoples)[origin].name)
        if (scratches := values.pop("scratches", 0)) != pc.marks.count(Line.SCRATCH) and pc.count(Effect.SCRATCH):
            pc.marks = [Line.SCRATCH] * scratches + [line for line in pc.marks if line is not Line.SCRATCH]
            changes.append(f"Scratches {scratches}")
        for stat in Stat:
            if (value := values.pop(stat)) != pc.stats[stat]:
                pc.stats[stat] = value
                changes.append(f"{stat.label} {value}")
        for other in trust.known(war, pc):
            if change := values.pop(f"trust_{other.seat}") - trust.rating(pc, other.seat):
                trust.shift(pc, other, change, "By an override.")
                changes.append(f"Trust with {other.name}")
        pc.marks += [line for line in lines if line in pc.temporary and line not in pc.marks]
        pc.temporary = {line: last for line, last in pc.temporary.items() if line not in lines}
        changes += _assign(pc, values) + _toggle(pc.marks, lines)
        pc.temporary |= dict.fromkeys(temporary, war.scene + 1)
        changes += [f"{line.label} for a while" for line in temporary]
        if pc.lost != (lost := for_good and not pc.alive):
            pc.lost = lost
            changes.append("dead for good" if lost else "not dead for good")
        if without is not None:
            pc.traits.remove(without)
            changes.append(f"without {without.name}")
            if pc.marks.count(Line.SCRATCH) > pc.count(Effect.SCRATCH):
                pc.marks.remove(Line.SCRATCH)
        return f"{pc.name}, {', '.join(changes) or 'unchanged'}"

    def fields() -> Fields:
        def number(label: str, value: int, least: int = 0, most: int = 999) -> Number:
            return Number(label, least, max(most, value), default=value)

        lines = [line for line in Line if line is not Line.SCRATCH]
        scratches = number("Scratches marked", pc.marks.count(Line.SCRATCH), most=pc.count(Effect.SCRATCH))
        return {
            "lines": SomeOf("Mark or clear these lines", named(lines)),
            **({"scratches": scratches} if pc.count(Effect.SCRATCH) else {}),
            "temporary": SomeOf("Mark these temporarily", named(line for line in lines if line is not Line.DEAD)),
            "for_good": Flag("If Dead, it is for good", pc.lost),
            "ep": number("EP", pc.ep, most=20),
            "hold": number("Hold", pc.hold, most=9),
            "kits": number("Medi-kits", pc.kits, most=9),
            "armour": Flag("Armour", pc.armour),
            "lieutenant": Flag("Lieutenant", pc.lieutenant),
            **{stat.value: number(f"{stat.label}, before Traits", pc.stats[stat], -3, 3) for stat in Stat},
            **{
                f"trust_{other.seat}": number(f"Trust with {other.name}", trust.rating(pc, other.seat), -3, 3)
                for other in trust.known(war, pc)
            },
            "species": OneOf("Species", labelled({k: kind.name for k, kind in war.species.items()}), True, pc.species),
            "people": OneOf("People", labelled({k: folk.name for k, folk in war.peoples.items()}), True, pc.people),
            "without": OneOf("Remove a Trait or Skill", [Option(n, t.name, t) for n, t in enumerate(pc.traits)], True),
        }

    return _override(f"override:{pc.seat}", f"Override {pc.name}", run, fields, writes=lambda _: f"sheet:{pc.seat}")


def outfit(war: War, pc: Character) -> list[Offer]:
    def arm(name: str, reach: Range, tags: list[Tag], notes: str) -> str:
        remember(pc.weapons, Weapon(name, reach, tags, notes), 6)
        return f"{pc.name} gains {name}"

    def weapon() -> Fields:
        return {
            "name": Text("Weapon", 40, example="Captured rifle"),
            "reach": OneOf("Range", named(Range), initial="close"),
            "tags": SomeOf("Tags", named(Tag), rule="tags"),
            "notes": Text("Tags of your own", 80, optional=True),
        }

    def endow(**answer: str) -> str:
        characters.gain(war, pc, characters.make_trait(**answer))
        return f"{pc.name} gains {answer['name']}"

    offers = [_override(f"weapon:{pc.seat}", f"A weapon for {pc.name}", arm, weapon)]
    if not war.owes(Due.TRAIT, pc.seat):
        fields, label = partial(characters.trait_fields, pc), f"A Trait for {pc.name}"
        offers.append(_override(f"endow:{pc.seat}", label, endow, fields, check=characters.make_trait))
    return offers


def card(war: War, unit: Unit) -> Offer:
    hidden = unit.id in war.screen.reserve

    def run(lines: list[UnitLine], tags: list[Tag | UnitTag], reach: Range, gone: bool = False, **values: Any) -> str:
        if gone:
            del war.screen.reserve[unit.id]
            return f"{unit.name} leaves the reserve"
        changes = _assign(unit, values) + _assign(unit.weapon, {"range": reach}) + _toggle(unit.marks, lines)
        changes += _toggle(unit.tags, [tag for tag in tags if isinstance(tag, UnitTag)])
        changes += _toggle(unit.weapon.tags, [tag for tag in tags if isinstance(tag, Tag)])
        return f"{unit.name}, {', '.join(changes) or 'unchanged'}"

    def fields() -> Fields:
        return {
            "name": Text("Name", 48, initial=unit.name, readers=[MC] if hidden else None),
            "size": OneOf("Size", labelled(SIZES), initial=unit.size),
            "lines": SomeOf("Mark or clear these lines", named(UnitLine)),
            "tags": SomeOf("Add or remove these tags", [*named(UnitTag), *named(Tag)]),
            "reach": OneOf("Weapon range", named(Range), initial=unit.weapon.range.value),
            "hold": Number("Hold", 0, max(9, unit.hold), default=unit.hold),
            "notes": Text("Tags of your own", 120, optional=True, initial=unit.notes),
            **({"gone": Flag("Take it out of the reserve for good")} if hidden else {}),
        }

    return _override(f"override:{unit.id}", f"Override {unit.name}", run, fields, hidden)


def briefing(current: Campaign) -> Offer:
    def brief(**answer: str) -> None:
        _assign(current, answer)
        tell(Kind.EVENT, f"New orders. {current.mission} {current.resources}".strip(), by=MC, rule="campaign")

    return FormOffer("briefing", "Edit the briefing", brief, partial(campaign.briefing_fields, current), role=Role.EDIT)


def campaign_edits(war: War, current: Campaign) -> list[Offer]:
    def decide(outcome: str) -> str:
        campaign.conclude(war, outcome == "won", outcome)
        return f"the campaign is {'won' if outcome == 'won' else 'lost'}"

    def set_meters(meter: int, planet: int) -> str:
        current.meter, war.planet = meter, planet
        return f"the campaign meter is {meter}, and the planet meter {planet}"

    def meters() -> Fields:
        return {"meter": Number("Campaign", -2, 2, current.meter), "planet": Number("Planet", -2, 2, war.planet)}

    ends = {"outcome": OneOf[str]("How does it end?", labelled({"won": "The Sapients win", **campaign.FATES}))}
    return [
        briefing(current),
        _override("decide", "Decide the campaign", decide, lambda: ends, weight=0.2),
        _override("meters", "Set the meters", set_meters, meters),
    ]


def table_edits(war: War) -> list[Offer]:
    def waive(debt: Debt) -> str:
        war.debts.remove(debt)
        return f"{war.name(debt.seat)} need not {debt.text}"

    def settle(pc: Character, result: Result) -> str:
        attempt = war.attempts[pc.seat]
        war.cast = None if attempt.faces else war.cast
        attempts.finish(war, attempt, result)
        return f"{pc.name}'s move is a {result.label.lower()}"

    def appoint(pc: Character) -> str:
        war.leader = pc.seat
        war.forgive(Due.LEADER)
        return f"{pc.name} leads the squad"

    def set_options(**answer: str | None) -> str:
        war.options = replace(war.options, **{key: value for key, value in answer.items() if value})
        chosen = (f"{label.rstrip('?')}: {value}." for label, value in options.describe_options(war.options).items())
        return "table options. " + " ".join(chosen).rstrip(".")

    def set_planet(planet: int) -> str:
        war.planet = planet
        return f"the planet meter is {planet}"

    offers = [_override("options", "Table options", set_options, lambda: options.options_form(war.options).fields)]
    if war.stage is Stage.PLAY and war.campaign is None and not campaign.victor(war):
        planet = {"planet": Number("Planet", -2, 2, war.planet)}
        offers.append(_override("meters", "Set the meters", set_planet, lambda: planet))
    if debts := [Option(n, f"{war.name(d.seat)}: {d.text}", d) for n, d in enumerate(war.debts) if d.due in _WAIVABLE]:
        offers.append(_override("waive", "Waive something owed", waive, lambda: {"debt": OneOf("What?", debts)}))
    if war.attempts:
        movers = among(war.characters[seat] for seat in war.attempts)
        verdict: Draft = {"pc": OneOf("Whose move?", movers), "result": OneOf("Its result", named(Result))}
        offers.append(_override("settle", "Set a move's result", settle, lambda: verdict))
    if members := war.members:
        offers.append(_override("appoint", "Change the leader", appoint, lambda: {"pc": OneOf("Who?", among(members))}))
    return offers
