"""Where skills and cards reach into the rules.

A skill is a subclass of `Skill` that overrides the hooks it needs, with an instance in `SKILLS` under the name that
profiles give. Each hook is called for every model that the skill `covers`. Skills of Unconscious models are off.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tablewright.engine.log import Seat, Term
from tablewright.engine.offers import Offer
from tablewright.games.drowned_earth.abilities import Ability, Knack, Sort, bind
from tablewright.games.drowned_earth.profiles import Role, Weapon
from tablewright.games.drowned_earth.state import Battle, Kit, Model, Place

if TYPE_CHECKING:
    from tablewright.games.drowned_earth.deeds import Deed, Play
    from tablewright.games.drowned_earth.trials import Trial


class Skill:
    # The role abilities that it gives.
    grants: tuple[Role, ...] = ()

    def covers(self, battle: Battle, bearer: Model, model: Model) -> bool:
        """Whom it works for. An aura covers others too."""
        return model is bearer

    def rerolls(self, trial: Trial) -> Iterable[int]:
        """The dice of the model's test that it may re-roll: 0 for the Attribute Die, 1 for the Feat Die."""
        return ()

    def armour_rerolls(self, model: Model, by: Model | None) -> int:
        """How many failed armour dice it rolls again."""
        return 0

    def modify(self, model: Model, trial: Trial) -> None:
        """Change the terms or the dice of a test that `model` makes, or is the target of."""

    def weapon(self, play: Play, deed: Deed, weapon: Weapon) -> Weapon:
        """The Damage and properties with which the model's attack lands."""
        return weapon

    def armour(self, model: Model, attack: Deed | None) -> Iterable[Term]:
        return ()

    def speed(self, model: Model, speed: tuple[int, int], charging: bool) -> tuple[int, int]:
        return speed

    def ignores(self, model: Model, effect: str) -> bool:
        """`effect` is blind, fire, slow, knockdown, stun or falling."""
        return False

    def strikes_first(self, play: Play, deed: Deed) -> bool:
        """Whether the attack lands as if unopposed, and is answered only by an enemy that it leaves Conscious."""
        return False

    def actions(self, battle: Battle, model: Model) -> Sequence[Offer]:
        """More things that the active model may do."""
        return ()

    def reactions(self, play: Play, model: Model) -> Sequence[Offer]:
        """More things that the model may do while Reactions are declared."""
        return ()

    async def declared(self, play: Play, deed: Deed) -> None:
        """The model has declared a Combat Action: the moment for a trade or a choice of mode."""

    async def applied(self, play: Play, model: Model) -> None:
        """The dice are all rolled and the moves made, but no Wound has landed yet."""

    async def cleanup(self, battle: Battle, model: Model) -> None:
        """After the Fire rolls."""


SKILLS: dict[str, Skill] = {}


def of(battle: Battle, model: Model) -> Sequence[Skill]:
    if not SKILLS:
        return ()
    bearers = [m for m in battle.models.values() if m.wounds and m.place in (Place.TABLE, Place.RESERVE)]
    held = [(name, bearer) for bearer in bearers for name in bearer.profile.skills if name in SKILLS]
    names = dict.fromkeys(name for name, bearer in held if SKILLS[name].covers(battle, bearer, model))
    return [SKILLS[name] for name in names]


def has_role(battle: Battle, model: Model, role: Role) -> bool:
    return model.card.role is role or any(role in skill.grants for skill in of(battle, model))


def immune(battle: Battle, model: Model, effect: str) -> bool:
    return any(skill.ignores(model, effect) for skill in of(battle, model))


def speed(battle: Battle, model: Model, charging: bool) -> tuple[int, int]:
    """In inches, before Slow and changes of stance."""
    found = model.profile.speed
    for skill in of(battle, model):
        found = skill.speed(model, found, charging)
    return found


def has(battle: Battle, model: Model, knack: Knack) -> bool:
    kit = battle.kits.get(model.seat)
    held = [kit.skills[name] for name in model.profile.skills] if kit else []
    return any(effect.key == knack for ability in held for effect in ability.effects)


def equip(
    battle: Battle, seat: Seat, own: Sequence[Ability] = (), leader_ability: str = "", cards: Sequence[str] = ()
) -> None:
    """Copy the records that a newly enlisted crew uses into the state. A name without one is not enforced."""

    def record(name: str, sort: Sort) -> Ability:
        return bind(name, sort, own) or Ability(name[:40] or "?", sort, unenforced="All of it")

    profiles = [card for model in battle.crew(seat) for card in (model.card, model.card.rider) if card]
    skills = {name: record(name, "skill") for card in profiles for name in card.skills}
    kit = Kit(skills, record(leader_ability, "leader") if leader_ability else None, [record(n, "card") for n in cards])
    battle.kits = {one: kept for one, kept in (battle.kits | {seat: kit}).items() if kept != Kit()}
