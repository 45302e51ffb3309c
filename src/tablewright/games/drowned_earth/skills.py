"""Which skills and cards are at work for a model. The rules ask here, and each applies what it finds."""

from collections.abc import Iterator, Sequence, Set
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from tablewright.engine.log import Kind, tell
from tablewright.games.drowned_earth.abilities import (
    Ability,
    Effect,
    Fact,
    Gear,
    Grant,
    Immunity,
    Knack,
    Rule,
    Scope,
    Sort,
    Speed,
    bind,
    plain,
)
from tablewright.games.drowned_earth.profiles import Crew, Role, Template, Weapon
from tablewright.games.drowned_earth.state import Battle, Kit, Model, Place
from tablewright.games.drowned_earth.terrain import Stance
from tablewright.games.drowned_earth.witness import near

E = TypeVar("E", bound=Effect)
Facts = Set[Fact]
NONE: Facts = frozenset()


class Held(NamedTuple, Generic[E]):
    effect: E
    ability: Ability
    bearer: Model


def _awake(model: Model) -> bool:
    return model.wounds > 0 and (model.place is Place.TABLE or model.place is Place.RESERVE)


def knows(kit: Kit, model: Model, skill: str) -> bool:
    return any(plain(kit.skills[name].name) == plain(skill) for name in model.profile.skills)


def kin(bearer: Model, model: Model, named: str) -> bool:
    """Whether `model` is of the bearer's Faction, and has that in its name."""
    return (model.seat, model.faction) == (bearer.seat, bearer.faction) and plain(named) in plain(model.card.name)


def _covers(battle: Battle, scope: Scope, bearer: Model, model: Model) -> bool:
    kit = battle.kits[model.seat]
    return (
        (scope.any_faction or model.faction == bearer.faction)
        and not (scope.others and model is bearer)
        and (model.beast or not scope.beasts)
        and plain(scope.named) in plain(model.card.name)
        and (not scope.having or knows(kit, model, scope.having))
        and not (scope.lacking and knows(kit, model, scope.lacking))
        and (bearer.ap > 0 or not scope.needs_ap)
        and (scope.within is None or near(battle, bearer, model, scope.within))
    )


def _holds(effect: Effect, model: Model, facts: Facts) -> bool:
    for fact in effect.when:
        if fact is Fact.WOUNDED:
            if model.wounds >= model.profile.wounds:
                return False
        elif fact not in facts and not (fact is Fact.SWIMMING and model.stance is Stance.SWIMMING):
            return False
    return True


def _bearers(battle: Battle, model: Model, name: str, ability: Ability, effect: Effect) -> Iterator[Model]:
    for one in battle.crew(model.seat) if effect.scope is not None and ability.sort != "card" else (model,):
        if _awake(one) and (name in one.profile.skills if name else one.leader or ability.sort == "card"):
            yield one


def held(battle: Battle, model: Model, kind: type[E], facts: Facts = NONE, key: str = "") -> Sequence[Held[E]]:
    """The effects of one kind that work for `model` when `facts` are so. Two bearers of one aura count once."""
    if (kit := battle.kits.get(model.seat)) is None:
        return ()
    key, found = key or kind.__name__.lower(), []
    for name, ability, effect in kit.index.get(key, ()):
        if isinstance(effect, kind) and _awake(model) and _holds(effect, model, facts):
            for bearer in _bearers(battle, model, name, ability, effect):
                if not kit.used_up(ability, bearer.id) and (
                    effect.scope is None or _covers(battle, effect.scope, bearer, model)
                ):
                    found.append(Held(effect, ability, bearer))
                    break
    for boon in model.boons:
        chosen = [e for e in boon.effects if isinstance(e, kind) and e.key == key and _holds(e, model, facts)]
        found += [Held(effect, boon, model) for effect in chosen]
    return found


def rule(battle: Battle, model: Model, knack: Knack, facts: Facts = NONE) -> Held[Rule] | None:
    return next(iter(held(battle, model, Rule, facts, knack)), None) if battle.kits else None


def amount(battle: Battle, model: Model, knack: Knack, facts: Facts = NONE) -> int:
    return found.effect.amount if (found := rule(battle, model, knack, facts)) else 0


def use(battle: Battle, source: Held[E], user: Model) -> None:
    """Say that it is used, and count that against any limit."""
    kit, ability = battle.kits[user.seat], source.ability
    if ability.limit:
        kit.spend(ability, source.bearer.id)
    tell(Kind.EVENT, user.ref, f" uses {ability.name}.", by=user.seat, rule="skills", working=(ability.help,))


def has_role(battle: Battle, model: Model, role: Role) -> bool:
    if model.card.role is role:
        return True
    return bool(battle.kits) and any(one.effect.role == role for one in held(battle, model, Grant))


def immune(battle: Battle, model: Model, effect: str) -> bool:
    return any(one.effect.to == effect for one in held(battle, model, Immunity))


def speed(battle: Battle, model: Model, charging: bool) -> tuple[int, int]:
    """In inches, before Slow and changes of stance."""
    if not battle.kits:
        return model.profile.speed
    slow, fast = model.profile.speed
    for one in held(battle, model, Speed, {Fact.CHARGE} if charging else NONE):
        slow, fast = slow + one.effect.by[0], fast + one.effect.by[1]
    return slow, fast


def _weapon(gear: Gear) -> Weapon:
    template = Template(gear.template) if gear.template else None
    return Weapon(
        gear.name, gear.damage, gear.range, template, deviate=gear.deviate, stun=gear.stun, scarce=gear.scarce
    )


def equip(battle: Battle, seat: str, crew: Crew) -> None:
    """Copy the records that a newly enlisted crew uses into the state, so that no later import changes its game."""

    def record(name: str, sort: Sort) -> Ability:
        return bind(name, sort, crew.abilities) or Ability(name[:40] or "?", sort, unenforced="All of it")

    profiles = [card for model in battle.crew(seat) for card in (model.card, model.card.rider) if card]
    kit = Kit(
        {name: record(name, "skill") for card in profiles for name in card.skills},
        record(crew.leader_ability, "leader") if crew.leader_ability else None,
        [record(name, "card") for name in crew.cards],
    )
    battle.kits = {one: kept for one, kept in sorted((battle.kits | {seat: kit}).items()) if kept != Kit()}
    for model in battle.crew(seat):
        if rule(battle, model, Knack.KINSHIP):
            model.faction = crew.faction
        if rule(battle, model, Knack.STEALTH):
            model.stealthed = True
        if model.mounted:
            own = [kit.skills[name] for card in (model.card, model.card.mount) if card for name in card.skills]
            battle.models[model.partner].inert = any(e.key == Knack.INANIMATE for one in own for e in one.effects)
        if extra := tuple(_weapon(one.effect) for one in held(battle, model, Gear)):
            rider = model.card.rider and replace(model.card.rider, weapons=model.card.rider.weapons + extra)
            model.card = replace(model.card, weapons=model.card.weapons + extra, rider=rider)
