"""Declaring a player move, and what the MC rules before it is rolled."""

from __future__ import annotations

from functools import cache
from operator import attrgetter
from typing import Any

from msgspec.msgpack import encode

from tablewright.engine.log import Kind, listed, tell
from tablewright.engine.menus import Later, Menu
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Number, OneOf, Option, SomeOf, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.ten_million_ad import attempts, damage, outcomes
from tablewright.games.ten_million_ad.characters import describe
from tablewright.games.ten_million_ad.forms import Draft, FormOffer, among, cards, first, prose
from tablewright.games.ten_million_ad.state import MC, Attempt, Character, Debt, Order, War, signed
from tablewright.games.ten_million_ad.vocabulary import ASSAULT, Deed, Due, Effect, Line, Stat
from tablewright.games.ten_million_ad.words import moves

LEVERAGE = {"reason": "An argument", "incentive": "An incentive", "emotion": "An emotional pull", "threat": "A threat"}
STUFF = {"gear": "Supplies, equipment or support", "kit": "A medi-kit", "armour": "Armour"}
CONDITIONS = {
    "parts": "Parts, and where to get them",
    "skills": "Expertise, and who has it",
    "equipment": "Equipment, and where to get it",
    "time": "Time it takes",
}
_FIRST_QUESTIONS = {
    Deed.COVERT: "Does it risk notice? If not, it simply works.",
    Deed.DEMAND: "Is it beyond their duty, with credible leverage? An ordinary order simply works.",
    Deed.REPAIR: "Set every condition that fits.",
}

_ABILITY = Effect.ABILITY
_loaded, _allied = attrgetter("loaded"), attrgetter("ally")


def _own_fields(war: War, pc: Character, deed: Deed) -> Draft:
    if deed is ASSAULT:
        enemies = cards(war.enemies)
        fields: Draft = {"target": OneOf("Which unit?", enemies, initial=first(enemies))}
        if war.force is war.squad:
            arms = [Option(n, damage.wielded(pc, n).name, n) for n in (*range(1, len(pc.weapons) + 1), 0)]
            fields["weapon"] = OneOf("With what?", arms, initial=first(arms))
        return fields
    if deed is Deed.SOURCE:
        fields = {"stuff": OneOf("What do you need?", labelled(STUFF), initial="gear")}
        fields["item"] = Text("What exactly?", 60, optional=True, example="Blasting resin")
        if pc.hold:
            fields["hold"] = Number("Hold to spend, a bonus die each", 0, pc.hold, default=0, rule="favour")
        return fields
    if deed is Deed.STUDY:
        others = among(other for other in war.members if other is not pc)
        return {"subject": OneOf("A comrade? Leave this alone for an NPC.", others, optional=True)}
    if deed is Deed.DEMAND:
        hint = "A demand on another player's character is never rolled: they decide."
        leverage: OneOf[str] = OneOf("Your leverage", labelled(LEVERAGE), initial="reason", hint=hint)
        return {"leverage": leverage, "savage": Flag("Roll Savage (a threat only)")}
    return {}


def _abilities(pc: Character) -> list[Option[str]]:
    return [Option(n, t.name, f"{t.name}. {describe(t)}") for n, t in enumerate(pc.traits) if t.effect is _ABILITY]


def _free(war: War, pc: Character) -> list[Character]:
    return [other for other in war.members if other is not pc and other.able and other.seat not in war.attempts]


def _fields(war: War, pc: Character, deed: Deed) -> Draft:
    fields: Draft = {"words": prose("What do you do?", moves()[deed].examples[0])}
    fields |= _own_fields(war, pc, deed) | attempts.claim_fields(pc, deed)
    if abilities := _abilities(pc):
        fields["ability"] = OneOf("Call on a special ability?", abilities, optional=True)
    if free := _free(war, pc):
        fields["ask"] = Flag("Ask the squad for help first")
        hint = "The best modifier rolls, and the rest help."
        free = [other for other in free if other.present or deed is not ASSAULT]
        fields["partners"] = SomeOf("Making the same move with you", among(free), hint=hint, rule="together")
    return fields


def question_keys(war: War, pc: Character) -> dict[str, object]:
    """By move, all that `_fields` reads. The pages find its form by that."""
    others = [other for other in war.members if other is not pc]
    free = [(other.seat, other.name, other.present) for other in _free(war, pc)]
    usual = encode((_abilities(pc), [insight.deed for insight in pc.insights], free))
    arms = [weapon.name for weapon in pc.weapons] if war.force is war.squad else None
    return dict.fromkeys(_rolled(), usual) | {
        "assault": (usual, [(unit.id, unit.name) for unit in war.enemies], arms),
        "source": (usual, pc.hold),
        "study": (usual, [(other.seat, other.name) for other in others]),
    }


def _check(savage: bool = False, leverage: str = "", **_: object) -> None:
    if savage and leverage != "threat":
        raise Illegal("Only a threat can be rolled with Savage.", "demand")


def _draft(war: War, pc: Character, deed: Deed, /, **answer: Any) -> Attempt:
    attempt = Attempt(pc.seat, deed, pc.seat, answer["words"], weapon=answer.get("weapon", 0))
    attempt.threat, attempt.hold = answer.get("savage", False), answer.get("hold", 0)
    attempt.claims = [kind for kind in (Deed.SURVEY, Deed.STUDY) if answer.get(kind)]
    attempt.ability = answer.get("ability") or ""
    if deed is ASSAULT:
        attempt.target = answer["target"].id
    elif deed is Deed.SOURCE:
        attempt.order = Order(answer["stuff"], answer["item"] or STUFF[answer["stuff"]])
    elif answer.get("subject") is not None:
        attempt.target = answer["subject"].seat
    attempt.partners = [other.seat for other in answer.get("partners", ())]
    everybody = [other.seat for other in war.members if other is not pc and other.able]
    attempt.asked = everybody if answer.get("ask") else list(attempt.partners)
    if attempt.partners:
        attempts.give_to(war, attempt, attempts.best_placed(war, attempt)[0])
    return attempt


def _declare(war: War, pc: Character, deed: Deed, /, **answer: Any) -> None:
    attempt = _draft(war, pc, deed, **answer)
    war.attempts[attempt.seat] = attempt
    pc.hold -= attempt.hold
    war.pass_spotlight(pc.seat)
    group = listed([war.characters[seat].ref for seat in (attempt.seat, *attempt.partners)])
    heading = attempts.title(war, attempt)
    means = f", with {LEVERAGE[answer['leverage']].lower()}" if deed is Deed.DEMAND else ""
    claims = "".join(f" {pc.name} claims +1 for {claim} answers." for claim in attempt.claims)
    tell(Kind.DETAIL, *group, f": {heading}{means}.{claims}", by=pc.seat, rule=deed)
    if attempt.words:
        tell(Kind.STORY, pc.ref, f": {attempt.words}", by=pc.seat)
    if deed in _FIRST_QUESTIONS or attempt.ability:
        attempt.judged = False
        war.owe(MC, Due.JUDGE, f"rule on {war.name(attempt.seat)}'s move", attempt.seat)


@cache
def _rolled() -> dict[str, Stat]:
    return {deed.value: text.stat for deed, text in moves().items() if text.stat is not None}


@cache
def menu() -> Menu:
    """Each rolled move that a player may declare."""
    return [_move(Deed(key), stat) for key, stat in _rolled().items()]


def _move(deed: Deed, stat: Stat) -> Later:
    key, text, weight = deed.value, moves()[deed], 3 if deed is ASSAULT else 1
    check, hint = _check if deed is Deed.DEMAND else None, f"{text.title}: {stat.label}"

    def offers(war: War, pc: Character) -> list[Offer]:
        if deed in war.closed or (deed is ASSAULT and not may_assault(war, pc)):
            return []
        offer = FormOffer(key, text.tab, _declare, _fields, verb="Make the move", rule=key, weight=weight, check=check)
        offer.hint = f"{hint} {signed(pc.stat(stat))}."
        offer.forecast, offer.given = _foresee, (war, pc, deed)
        return [offer]

    return Later(weight, offers)


def _foresee(war: War, pc: Character, deed: Deed, /, **answer: Any) -> Any:
    return attempts.foresee(war, _draft(war, pc, deed, **answer))


def may_assault(war: War, pc: Character) -> bool:
    return pc.present and not all(map(_allied, war.units.values())) and not war.force.routed


def ruling_offer(war: War, attempt: Attempt, offer: str, role: Role) -> Offer:
    """Owed before some moves, and open to the MC before any."""
    pc = war.characters[attempt.seat]

    def rule(verdict: str, why: str, refuse: bool = False, modifier: int = 0, dice: int = 0, **conditions: str) -> None:
        war.forgive(Due.JUDGE, pc.seat)
        attempt.judged = True
        if conditions:
            attempt.conditions = [f"{CONDITIONS[key]}: {text}" for key, text in conditions.items() if text]
        attempt.modifier += modifier
        attempt.bonus, attempt.penalty = attempt.bonus + max(dice, 0), attempt.penalty + max(-dice, 0)
        if refuse:
            attempt.claims, attempt.partner_claims = [], {seat: [] for seat in attempt.partner_claims}
        said = {"roll": "must roll", "works": "needs no roll: it works", "no": "cannot do it that way"}[verdict]
        notes = ["The answers do not help here."] * refuse + [f"{signed(modifier)} to the roll."] * bool(modifier)
        notes += [f"{'Bonus' if dice > 0 else 'Penalty'} dice: {abs(dice)}."] * bool(dice)
        notes += [f"{condition}." for condition in attempt.conditions if conditions]
        tell(Kind.EVENT, pc.ref, " ".join([f" {said}.", *notes, why]).rstrip(), by=MC, rule=attempt.deed)
        if verdict != "roll":
            attempts.call_off(war, attempt)
        if verdict == "works":
            if attempt.order is not None:
                outcomes.receive(pc, attempt.order)
            outcomes.strain(war, pc)

    def check(modifier: int = 0, dice: int = 0, why: str = "", **_: object) -> None:
        if (modifier or dice) and not why:
            raise Illegal("Give a reason for bending the roll.", "override")

    def fields() -> Draft:
        verdicts = {"roll": "Roll for it", "works": "It simply works", "no": "It cannot be done that way"}
        found: Draft = {"verdict": OneOf("Your ruling", labelled(verdicts), initial="roll")}
        if attempt.deed is Deed.REPAIR and not attempt.judged:
            found |= {key: Text(label, 120, optional=True) for key, label in CONDITIONS.items()}
        if attempt.claims or any(attempt.partner_claims.values()):
            found["refuse"] = Flag("Refuse the +1 for their answers", rule="answers")
        if role is not Role.MOVE:
            found["modifier"] = Number("Add to the modifier", -5, 5, default=0)
            found["dice"] = Number("Bonus dice, or penalty dice if negative", -2, 2, default=0)
        return {**found, "why": Text("Why?", 200, optional=True)}

    ability = f"Does this apply? {attempt.ability}." if attempt.ability else ""
    limping = f"{pc.name} is Limping." * pc.suffers(Line.LIMPING)
    checked = f"The squad is {war.force.checked.lower()}." * bool(war.force.checked and pc.present)
    question = _FIRST_QUESTIONS.get(attempt.deed, "")
    said = (f"{attempts.title(war, attempt)}.", attempt.words, question, ability, limping, checked)
    hint, label = " ".join(filter(None, said)), f"Rule on {pc.name}'s move"
    return FormOffer(
        offer, label, rule, fields, check=check, hint=hint, verb="Rule", role=role, rule=attempt.deed.value
    )


def judge_offers(war: War, debt: Debt) -> list[Offer]:
    return [ruling_offer(war, war.attempts[debt.about], "judge", Role.MOVE)]


def request_offers(war: War, pc: Character) -> list[Offer]:
    """What needs no roll, only the MC's word."""

    def favour(words: str) -> None:
        tell(Kind.STORY, pc.ref, f" helps {war.peoples[pc.people].name}: {words}", by=pc.seat, rule="favour")
        war.owe(MC, Due.FAVOUR, f"weigh {pc.name}'s help to their People", pc.seat, detail=words)

    def reload() -> None:
        war.owe(MC, Due.RELOAD, f"say whether {pc.name} has time to reload", pc.seat)

    def fields() -> Draft:
        return {"words": prose("What have you done for them?", "I get the nursery rafts away.", optional=False)}

    offers: list[Offer] = []
    if not war.owes(Due.FAVOUR, about=pc.seat):
        offers.append(
            FormOffer("favour", "Aid your People", favour, fields, verb="Tell the MC", rule="favour", weight=0.4)
        )
    if not all(map(_loaded, pc.weapons)) and not war.owes(Due.RELOAD, about=pc.seat):
        offers.append(Offer("reload", "Reload", reload, rule="tags"))
    return offers


def confirm_offers(war: War, debt: Debt) -> list[Offer]:
    pc = war.characters[debt.about]

    def grant() -> None:
        war.debts.remove(debt)
        if debt.due is Due.FAVOUR:
            pc.hold += 1
            tell(Kind.EVENT, pc.ref, " gains 1 hold with their People.", rule="favour")
        elif debt.due is Due.STRAIN:
            damage.harm(war, pc, 1)
        else:
            for weapon in pc.weapons:
                weapon.loaded = True
            tell(Kind.DETAIL, pc.ref, " reloads.", rule="tags")

    yes, no, told = {
        Due.FAVOUR: (f"{pc.name} earns 1 hold", "Not significant", "earns no hold for that"),
        Due.RELOAD: (f"{pc.name} has time to reload", "No time", "has no time to reload"),
        Due.STRAIN: (f"Strenuous: {pc.name} bleeds for 1", "Not strenuous", "bleeds no worse"),
    }[debt.due]

    def deny() -> None:
        war.debts.remove(debt)
        tell(Kind.DETAIL, pc.ref, f" {told}.", by=MC)

    return [FormOffer(f"{debt.due}_yes", yes, grant, dict, hint=debt.detail), Offer(f"{debt.due}_no", no, deny)]
