"""Armour Rolls, what a hit brings with it, and Wounds landing."""

from typing import NamedTuple

from tablewright.engine.dice import roll
from tablewright.engine.log import Kind, Seat, Term, counted, tell, total, working
from tablewright.engine.prompts import choose
from tablewright.engine.questions import Option, labelled
from tablewright.games.drowned_earth import cavalry, skills
from tablewright.games.drowned_earth.abilities import Armour, Knack, Reroll
from tablewright.games.drowned_earth.deeds import Deed, Harm, Play
from tablewright.games.drowned_earth.modifiers import armed
from tablewright.games.drowned_earth.profiles import Weapon
from tablewright.games.drowned_earth.rolls import Failed, armour_roll, condition, save_number
from tablewright.games.drowned_earth.state import Battle, Model, Place
from tablewright.games.drowned_earth.terrain import CLIMBING, PRONE, STANDING, SWIMMING, Stance
from tablewright.games.drowned_earth.witness import enquire, ruler_of, told


class Save(NamedTuple):
    """The number to roll and its working, how many failed dice are rolled again, and from which face one costs two."""

    number: int
    terms: list[Term]
    again: int = 0
    grievous: int = 0


def save(
    battle: Battle,
    victim: Model,
    weapon: Weapon | None = None,
    hard_cover: bool = False,
    by: Model | None = None,
    facts: skills.Facts = skills.NONE,
) -> Save:
    """A model that is Down has no save."""
    if not victim.wounds:
        return Save(0, [])
    model, enemy = whole(battle, victim), by is not None and by.seat != victim.seat
    extra = [Term(one.effect.by, one.ability.name) for one in skills.held(battle, model, Armour, facts)]
    pierce, sunder = (weapon.pierce, weapon.sunder) if weapon else (0, 0)
    toughness, armour = victim.profile.toughness, victim.armour + total(extra)
    terms = [Term(victim.armour, "Armour"), *extra, Term(int(hard_cover), "Hard Cover")]
    terms += [Term(-min(sunder, max(0, armour + hard_cover)), "Sunder"), Term(-pierce, "Pierce")]
    rerolls = skills.held(battle, model, Reroll, facts) if enemy else ()
    return Save(
        save_number(toughness, armour, hard_cover, pierce, sunder),
        [Term(toughness, "Toughness"), *(term for term in terms if term.value)],
        sum(one.effect.count for one in rerolls if one.effect.die == "armour"),
        skills.amount(battle, by, Knack.GRIEVOUS) if by and enemy else 0,
    )


async def wounds_from(battle: Battle, victim: Model, damage: int, against: Save | None = None) -> Failed:
    if not damage or not victim.wounds:
        return Failed(0, damage)
    number, terms, again, grievous = against or save(battle, victim)
    label = f"{victim.name}'s armour, needing {number}"
    failed, _ = await roll(victim.seat, label, armour_roll(damage, number, grievous), rule="damage")
    if again := min(failed.dice, again):
        still, _ = await roll(victim.seat, f"{label}, again", armour_roll(again, number, grievous), rule="rerolls")
        failed = failed.after(again, still)
    sums = (
        f"Saves on {number} or less: {working(terms)}",
        *[f"A failed {grievous} or more costs 2 Wounds."] * bool(grievous),
    )
    tell(Kind.DETAIL, victim.ref, f" saves {damage - failed.dice} of {damage} Damage.", rule="damage", working=sums)
    return failed


async def half(battle: Battle, model: Model, chooser: Seat) -> Model:
    """The model itself, or for Cavalry the half that `chooser` picks."""
    if not model.mounted:
        return model
    mount = battle.models[model.partner]
    options = [
        Option(part, f"The {part}", one, hint=f"{counted(one.wounds, 'Wound')} left, saves on {save(battle, one)[0]}")
        for part, one in (("rider", model), ("mount", mount))
    ]
    return await choose(chooser, f"Which half of {model.name} is hurt?", options, offer="half")


async def pay(play: Play, model: Model, along: int, cost: int) -> None:
    """Spend AP, which in Choke costs as many Wounds."""
    battle, model.ap = play.battle, model.ap - cost
    if not cost or not battle.clouds:
        return
    if noxious := await enquire(battle, model.seat, lambda: play.ruler.in_smoke(play.pose(model, along), noxious=True)):
        tell(Kind.DETAIL, model.ref, " chokes on the Smoke.", rule="properties")
        play.harm.add(await half(battle, model, battle.clouds[noxious[0]].seat), cost)


async def hit(
    play: Play, deed: Deed, target: Model, damage: int, hard_cover: bool, picks: bool, direct: bool = True
) -> int:
    """Roll the armour for an attack that landed, and give the dice saved. `picks` lets it choose a half of Cavalry."""
    battle, victim, seat = play.battle, target, deed.model.seat
    if target.mounted:
        parted = target is play.actor and play.separation is not None
        if parted and battle.options.companion and picks:
            claim = f"{deed.model.name}'s attack comes after the rider is off"
            parted = await enquire(battle, seat, lambda: told(battle, f"parted:{deed.model.id}", claim))
        elif parted:
            parted = deed.along > (play.separation or 0)
        victim = await half(battle, target, seat) if picks and not parted else battle.models[target.partner]
    tell(Kind.DETAIL, deed.model.ref, " hits ", victim.ref, f" for {damage} Damage.", by=seat, rule="damage")
    play.hits.append((deed, victim, weapon := armed(play, deed)))
    play.landed += [deed] * (direct and deed not in play.landed)
    if damage:
        play.harm.dealers.setdefault(victim.id, []).append(deed.model.id)
    against = save(battle, victim, weapon, hard_cover, deed.model, play.facts(deed))
    failed = await wounds_from(battle, victim, damage, against)
    play.harm.add(victim, failed.wounds)
    return damage - failed.dice


async def scrape(play: Play, target: Model, damage: int, by: Model) -> None:
    """Damage from a skill, with no weapon's properties."""
    if damage:
        victim = await half(play.battle, target, by.seat)
        play.harm.dealers.setdefault(victim.id, []).append(by.id)
        play.harm.add(victim, (await wounds_from(play.battle, victim, damage, save(play.battle, victim, by=by))).wounds)


def whole(battle: Battle, victim: Model) -> Model:
    """Tokens belong to the whole of a Cavalry model."""
    return battle.models[victim.partner] if victim.place is Place.RIDDEN else victim


def put(model: Model, stance: Stance) -> None:
    model.stance = stance
    if stance is SWIMMING:
        model.fire = 0


def trample(play: Play, by: Model, victim: Model) -> None:
    """What a Knockdown does to a model that is Prone already."""
    battle = play.battle
    open_to_it = victim.stance is PRONE and victim.conscious and not skills.immune(battle, victim, "knockdown")
    if open_to_it and (source := skills.rule(battle, by, Knack.TRAMPLE)):
        skills.use(battle, source, by)
        play.harm.add(victim, 1)


def give_tokens(play: Play) -> None:
    battle = play.battle
    for deed, victim, weapon in play.hits:
        model = whole(battle, victim)
        if weapon.knockdown:
            trample(play, deed.model, model)
        for token in weapon.tokens if model.present else ():
            model.notes = [*model.notes, token][-5:]
            tell(Kind.EVENT, model.ref, f" gets a {token} token, which is not enforced.", rule="skills")
        possible = {
            "blind": weapon.blind,
            "fire": weapon.fire and model.stance is not SWIMMING,
            "slow": weapon.slow,
            "knockdown": weapon.knockdown and model.stance is STANDING and not model.mounted,
        }
        for effect, applies in possible.items():
            if not applies or not model.present or skills.immune(battle, model, effect):
                continue
            if effect == "blind":
                model.blind, words = True, "Blinded"
            elif effect == "fire":
                model.fire, words = model.fire + weapon.fire, "set on Fire"
            elif effect == "knockdown":
                model.stance, words = PRONE, "knocked Prone"
            else:
                old, new = model.slow or (0, 0), weapon.slow or (0, 0)
                model.slow, words = (max(old[0], new[0]), max(old[1], new[1])), "Slowed"
                model.newly_slowed = battle.active == model.id
            tell(Kind.EVENT, model.ref, f" is {words}.", rule="properties")


async def stun(play: Play) -> None:
    for deed, victim, weapon in play.hits:
        model = whole(play.battle, victim)
        if (most := min(weapon.stun, model.ap)) and not skills.immune(play.battle, model, "stun"):
            options = labelled({count: f"{count} AP" for count in range(most, -1, -1)})
            if taken := await choose(deed.model.seat, f"Stun {model.name} for how much?", options, offer="stun"):
                model.ap -= taken
                tell(Kind.EVENT, model.ref, f" is Stunned, and loses {taken} AP.", rule="properties")


def go_down(battle: Battle, model: Model) -> None:
    """A swimmer floats where it is, and a climber ends at the foot of the face."""
    model.ap, model.stealthed = 0, False
    if model.stance is CLIMBING:
        fall = ruler_of(battle).fall(model, model.at)
        model.at = fall.at
        put(model, fall.stance)
    if model.stance is STANDING:
        model.stance = PRONE


async def land(battle: Battle, harm: Harm) -> tuple[list[Model], list[Model]]:
    """Apply all Wounds at once. Gives the models newly Unconscious, and those newly Taken Out."""
    felled, removed = [], []
    for victim in map(battle.models.__getitem__, harm.wounds):
        if not whole(battle, victim).present:
            continue
        lost, left = harm.wounds[victim.id], victim.wounds
        victim.wounds = max(0, left - lost)
        if left and not victim.wounds:
            felled.append(victim)
        if condition(lost, left) == "taken_out":
            removed.append(victim)
        fate = "is Taken Out" if victim in removed else f"has {victim.wounds} left" if victim.wounds else "is Down"
        tell(Kind.EVENT, victim.ref, f" loses {counted(lost, 'Wound')} and {fate}.", rule="damage")
    for rider in [whole(battle, victim) for victim in felled]:
        if rider.mounted:
            await cavalry.unhorse(battle, rider, removed)
    for victim in removed:
        victim.place, victim.ap = Place.TAKEN_OUT, 0
    for victim in felled:
        if victim.present:
            go_down(battle, victim)
    return felled, removed
