"""Making a character, picking Traits and Skills, becoming Altered, and leaving the story."""

from __future__ import annotations

from functools import cache, partial

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import OneOf, Option, SomeOf, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.ten_million_ad import attempts, evening, trust
from tablewright.games.ten_million_ad.forms import Fields, FormOffer, named, prose
from tablewright.games.ten_million_ad.state import MC, Character, Debt, Trait, War, Weapon, remember
from tablewright.games.ten_million_ad.threats import copied
from tablewright.games.ten_million_ad.vocabulary import Deed, Due, Effect, Range, Stage, Stat, Tag
from tablewright.games.ten_million_ad.words import moves, ready_made

RATINGS = (2, 1, 0, -1)
ALTERING_COST = 5
_ALTERED = "altered"

_STARTING_TAGS = {
    "volley": ("Volley", "Pins as a unit one size larger"),
    "barrage": ("Barrage", "Deals damage as a unit one size larger"),
    "deadly": ("Deadly", "+1 damage"),
    "weak": ("Weak", "−1 damage"),
    "slow": ("Slow", "Must be reloaded"),
    "far": ("Far range", "Reaches what is far away"),
}


def _pitch(pc: Character) -> str:
    return f"{max(Stat, key=pc.stat).label} above all. {pc.look}"


def enlist(war: War, seat: Seat, pc: Character) -> Character:
    pc.id, pc.seat, war.characters[seat] = war.new_id("c"), seat, pc
    for trait in pc.traits:
        _note_on_species(war, pc, trait)
    rank = "lieutenant" if pc.lieutenant else "corporal"
    origin = f"{war.species[pc.species].name}, {war.peoples[pc.people].name}"
    tell(Kind.EVENT, pc.ref, f" ({origin}) joins the squad as a {rank}.", by=seat)
    return pc


def creation_offers(war: War, debt: Debt) -> list[Offer]:
    def make(name: str, stats: list[Stat], rank: str, weapon: str, reach: Range, tag: str, **origin: str) -> None:
        arms = Weapon(weapon, Range.FAR, []) if tag == "far" else Weapon(weapon, reach, [Tag(tag)])
        pc = Character(name, origin["species"], origin["people"], dict(zip(stats, RATINGS, strict=True)))
        pc.look, pc.lieutenant, pc.weapons = origin["look"], rank == "lieutenant", [arms]
        enlist(war, debt.seat, pc)
        war.debts.remove(debt)
        war.owe(debt.seat, Due.TRAIT, "pick a Trait or Skill", count=1 if pc.lieutenant else 2)

    def fields() -> Fields:
        species = [
            Option(key, kind.name, key, hint=f"{kind.look} {', '.join(kind.traits)}".strip())
            for key, kind in war.species.items()
        ]
        tags = [Option(key, label, key, hint=hint) for key, (label, hint) in _STARTING_TAGS.items()]
        ranks = {"corporal": "Corporal: two Traits or Skills", "lieutenant": "Lieutenant: one"}
        order = "Tap all four, best first: +2, +1, 0, −1."
        return {
            "name": Text("Name", 40, example="Ossik"),
            "species": OneOf("Species", species, rule="world"),
            "people": OneOf("People", labelled({key: p.name for key, p in war.peoples.items()}), rule="world"),
            "look": prose("Look"),
            "stats": SomeOf("Stats", named(Stat), 4, 4, True, hint=order, rule="stats"),
            "rank": OneOf("Rank", labelled(ranks), initial="corporal", rule="rank"),
            "weapon": Text("Weapon", 40, example="Spine rifle"),
            "reach": OneOf("Its range", named([Range.TOUCH, Range.CLOSE]), initial="close", rule="gear"),
            "tag": OneOf("Its one tag", tags, rule="gear"),
        }

    def take(sheet: Character) -> None:
        made = ready_made()
        war.species.setdefault(sheet.species, copied(made.species[sheet.species]))
        war.peoples.setdefault(sheet.people, copied(made.peoples[sheet.people]))
        pc = copied(sheet)
        if any(other.species == pc.species for other in war.characters.values()):
            pc.to_propose = [trait for trait in pc.traits if trait.inborn]
            pc.traits = [trait for trait in pc.traits if not trait.inborn]
        enlist(war, debt.seat, pc)
        war.debts.remove(debt)
        if pc.to_propose:
            war.owe(pc.seat, Due.TRAIT, "pick a Trait or Skill", count=len(pc.to_propose))
            _propose_next(war, pc)
        evening.advance(war)

    offers: list[Offer] = [
        FormOffer("character", "Make a character", make, fields, verb="Join the squad", rule="stats")
    ]
    taken = {pc.name for pc in war.characters.values()}
    if free := [Option(pc.name, pc.name, pc, hint=_pitch(pc)) for pc in ready_made().squad if pc.name not in taken]:
        offers.append(Offer("ready_character", "Take a ready-made one", take, lambda: OneOf("Who?", free)))
    return offers


@cache
def effects() -> dict[str, str]:
    return {
        **{f"stat:{stat}": f"+1 {stat.label}" for stat in Stat},
        "trust": "+1 to all your Trust ratings",
        **{f"die:{deed}": f"Bonus die: {moves()[deed].title}" for deed in Deed},
        "deadly": "Your touch attacks are deadly",
        "tough": "You are tough",
        "scratch": "One Scratch damage line",
        "ability": "A special ability",
    }


def _key(trait: Trait) -> str:
    return f"{trait.effect}:{trait.on}" if trait.on else trait.effect.value


def describe(trait: Trait) -> str:
    if trait.effect is not Effect.ABILITY:
        return effects()[_key(trait)]
    parts = (("Can ", trait.permits), ("even if ", trait.even_if), ("except when ", trait.unless))
    return ", ".join(lead + text for lead, text in parts if text)


def trait_fields(pc: Character, skills: bool = True) -> Fields:
    raising = (Effect.STAT, Effect.TRUST)
    return _trait_fields(frozenset(_key(trait) for trait in pc.traits if trait.effect in raising), skills)


@cache
def _trait_fields(taken: frozenset[str], skills: bool) -> Fields:
    again = "Each stat, and Trust, can be raised by a Trait or Skill only once."
    kinds = {"trait": "Trait: inborn", **({"skill": "Skill: learned"} if skills else {})}
    open_effects = labelled({key: label for key, label in effects().items() if key not in taken})
    return {
        "kind": OneOf("Kind", labelled(kinds), initial="trait", rule="traits" if skills else "evolution"),
        "name": Text("Its name", 40, example="Echo sense"),
        "effect": OneOf(
            "Its effect", open_effects, why_not=lambda key: Illegal(again, "traits") if key in taken else None
        ),
        "permits": Text("Special ability only: you can…", 120, optional=True),
        "even_if": Text("…even if…", 120, optional=True),
        "unless": Text("…except when…", 120, optional=True),
    }


def make_trait(kind: str, name: str, effect: str, permits: str, even_if: str, unless: str, **_: object) -> Trait:
    what, _colon, on = effect.partition(":")
    if what != Effect.ABILITY:
        return Trait(name, Effect(what), on, kind == "trait")
    if not permits:
        raise Illegal("Say what the special ability lets you do.", "traits")
    return Trait(name, Effect.ABILITY, "", kind == "trait", permits, even_if, unless)


def _note_on_species(war: War, pc: Character, trait: Trait) -> None:
    known = war.species[pc.species].traits
    if trait.inborn and not pc.altered and trait.name not in known:
        remember(known, trait.name, 12)


def gain(war: War, pc: Character, trait: Trait) -> None:
    pc.traits.append(trait)
    _note_on_species(war, pc, trait)
    tell(Kind.EVENT, pc.ref, f" gains {trait.name}. {describe(trait)}.", by=pc.seat, rule="traits")
    if trait.effect is Effect.TRUST and war.stage in (Stage.RELATIONS, Stage.PLAY):
        trust.warm_to_all(war, pc)


def _keep(war: War, pc: Character, trait: Trait) -> None:
    gain(war, pc, trait)
    if (debt := war.owes(Due.TRAIT, pc.seat)) is not None:
        debt.count -= 1
        if not debt.count:
            war.debts.remove(debt)
    evening.advance(war)


def _propose(war: War, pc: Character, trait: Trait, altering: bool = False) -> None:
    if trait.effect is Effect.ABILITY:
        asked = [seat for seat in war.seats if seat != pc.seat]
    else:
        kin = [seat for seat, other in war.characters.items() if other is not pc and other.species == pc.species]
        asked = kin if trait.inborn and not altering else []
    if not asked:
        _keep(war, pc, trait)
        return
    pc.proposed = trait
    tell(Kind.DETAIL, pc.ref, f" proposes {trait.name}. {describe(trait)}.", by=pc.seat, rule="traits")
    for seat in asked:
        war.owe(seat, Due.CONSENT, f"consider {pc.name}'s {trait.name}", pc.seat)


def _propose_next(war: War, pc: Character) -> None:
    """A ready-made character's Traits are put to their Species one at a time."""
    while pc.to_propose and pc.proposed is None:
        _propose(war, pc, pc.to_propose.pop(0))


def trait_offers(war: War, debt: Debt) -> list[Offer]:
    pc, altering = war.characters[debt.seat], debt.detail == _ALTERED

    def propose(**answer: str) -> None:
        _propose(war, pc, make_trait(**answer), altering)

    label = "Your new Trait" if altering else f"Trait or Skill ({debt.count} to pick)"
    fields = partial(trait_fields, pc, not altering)
    return [FormOffer("trait", label, propose, fields, check=make_trait, verb="Take it", rule="traits")]


def consent_offers(war: War, debt: Debt) -> list[Offer]:
    pc = war.characters[debt.about]
    trait = pc.proposed
    assert trait is not None

    def agree() -> None:
        war.debts.remove(debt)
        if not war.owes(Due.CONSENT, about=pc.seat):
            pc.proposed = None
            _keep(war, pc, trait)
            _propose_next(war, pc)

    def refuse() -> None:
        war.forgive(Due.CONSENT, pc.seat)
        pc.proposed = None
        tell(Kind.DETAIL, f"{war.name(debt.seat)} would like {trait.name} thought over again.", by=debt.seat)
        _propose_next(war, pc)

    return [
        FormOffer(
            "agree", f"{pc.name}'s {trait.name}", agree, dict, verb="Agree", hint=f"{describe(trait)}.", rule="traits"
        ),
        Offer("disagree", "Ask for another", refuse, weight=0.2),
    ]


def alter_offer(war: War, pc: Character) -> Offer:
    def alter(change: str) -> None:
        pc.ep -= ALTERING_COST
        remember(pc.altered, change, 8)
        tell(Kind.EVENT, pc.ref, f" spends {ALTERING_COST} EP and is Altered. {change}", by=pc.seat, rule="evolution")
        war.owe(pc.seat, Due.TRAIT, "pick a new Trait", count=1, detail=_ALTERED)

    def fields() -> Fields:
        return {"change": prose("How do you change?", "My hide splits, and wings unfold.", optional=False)}

    return FormOffer(
        "alter", "Become Altered", alter, fields, hint="Costs 5 EP. You then pick a Trait.", rule="evolution"
    )


def retire(war: War, pc: Character) -> None:
    """The seat makes a new character, and everything that hung on the old one goes."""
    seat = pc.seat
    attempts.withdraw_character(war, seat)
    del war.characters[seat]
    for other in war.characters.values():
        other.trust.pop(seat, None)
    for debt in [debt for debt in war.debts if debt.seat == seat and debt.due in (Due.CONSENT, Due.MARK_UNIT)]:
        debt.seat = MC
    war.debts = [
        debt
        for debt in war.debts
        if seat not in (debt.seat, debt.about) and (debt.due is not Due.LEADER or war.members)
    ]
    war.leader = "" if war.leader == seat else war.leader
    if war.refreshment is not None:
        for seats in (war.refreshment.members, war.refreshment.disclosed):
            seats[:] = [other for other in seats if other != seat]
    tell(Kind.EVENT, pc.ref, " leaves the story.", by=seat, rule="newcomers")
    war.owe(seat, Due.CHARACTER, "make a new character")
    evening.advance(war)
