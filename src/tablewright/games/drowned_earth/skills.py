"""Where skills and cards reach into the rules.

A skill is a subclass of `Skill` that overrides the hooks it needs, with an instance in `SKILLS` under the name that
profiles give. Each hook is called for every model that the skill `covers`. Skills of Unconscious models are off.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tablewright.engine.log import Term
from tablewright.engine.offers import Offer
from tablewright.games.drowned_earth.profiles import Role, Weapon
from tablewright.games.drowned_earth.state import Battle, Model, Place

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
