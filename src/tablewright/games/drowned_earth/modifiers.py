"""What a Combat Action's roll needs, and its weapon as it lands: cover, stance, numbers and skills."""

from msgspec.structs import replace

from tablewright.engine.log import Term
from tablewright.games.drowned_earth import skills
from tablewright.games.drowned_earth.abilities import Arming, Cover, Fact, Knack, Modifier
from tablewright.games.drowned_earth.deeds import Deed, Play, long_range
from tablewright.games.drowned_earth.objections import attribute, out_of_reach
from tablewright.games.drowned_earth.profiles import REVEAL, Weapon
from tablewright.games.drowned_earth.state import FIGHT, SHOOT, Battle, Model
from tablewright.games.drowned_earth.terrain import CLIMBING, PRONE, STANDING, SWIMMING, Sight
from tablewright.games.drowned_earth.trials import Trial, prepare


def sheltered(battle: Battle, model: Model, sight: Sight) -> Sight:
    """With the cover that skills and cards give."""
    for source in skills.held(battle, model, Cover):
        if not getattr(sight, source.effect.kind):
            sight = (
                sight._replace(hard=source.ability.name)
                if source.effect.kind == "hard"
                else sight._replace(soft=source.ability.name)
            )
    return sight


def cover(play: Play, deed: Deed) -> Sight:
    """What the target of a direct shot has. Blows and templates ignore it."""
    if deed.act is not SHOOT or deed.target is None or deed.template:
        return Sight(True)
    sight = deed.said.sight if deed.said else play.sight(deed.model, deed.target, deed.along)
    if deed.said and play.pose(deed.target, deed.along).stance is SWIMMING:
        sight = sight._replace(soft="water")
    return sheltered(play.battle, deed.target, sight)


def evaded(play: Play, deed: Deed) -> bool:
    direct = deed.act is SHOOT and not deed.template
    return bool(direct and deed.target and skills.rule(play.battle, deed.target, Knack.EVADE))


def strikes_first(play: Play, deed: Deed) -> bool:
    return bool(
        deed.target and play.battle.kits and skills.rule(play.battle, deed.model, Knack.STRIKE_FIRST, play.facts(deed))
    )


def _counts(play: Play, deed: Deed) -> dict[str, int]:
    model, touching = deed.model, play.foes_touching(deed.target, deed.along) if deed.target else []
    pack = [m for m in touching if m is not model and (m.faction, m.card.type) == (model.faction, model.card.type)]
    return {"earlier_shot": model.shots, "packmate": len(pack)}


def _bowled_over(play: Play, model: Model) -> bool:
    """Whether a charger's Momentum has it on the ground for this fight."""
    chargers = [d.model for d in play.deeds if d.target is model and play.charging(d) and not out_of_reach(play, d)]
    firm = not chargers or model.mounted or skills.immune(play.battle, model, "knockdown")
    return not firm and any(skills.rule(play.battle, charger, Knack.MOMENTUM) for charger in chargers)


def _charged(play: Play, deed: Deed) -> bool:
    if not play.charging(deed) or play.ruler.figure(deed.model).stance is SWIMMING:
        return False
    return not (play.battle.clouds and any(play.ruler.in_smoke(play.pose(deed.model, n)) for n in play.stops))


def trial_for(play: Play, deed: Deed) -> Trial:
    battle, model, weapon, along = play.battle, deed.model, deed.weapon, deed.along
    stance, facts = play.pose(model, along).stance, play.facts(deed)
    if battle.kits and stance is STANDING and _bowled_over(play, model):
        stance = PRONE
    if weapon is None:
        purpose, terms = "Dodge", {stance.title(): -(stance is not STANDING)}
    elif deed.act is FIGHT:
        others = [foe for foe in play.foes_touching(model, along) if foe is not deed.target]
        purpose = "blow"
        terms = {
            "Charge": _charged(play, deed),
            "outnumbered": -sum(play.pose(foe, along).stance is STANDING for foe in others),
            stance.title(): -(stance is not STANDING),
            "Sneaky": 0 if Fact.OPPOSED in facts else weapon.sneaky,
        }
    else:
        sight, purpose = cover(play, deed), "Reveal" if weapon is REVEAL else "shot"
        minds = not ((sight.hard or sight.soft) and skills.rule(battle, model, Knack.IGNORE_COVER, facts))
        terms = {
            "Hard Cover": -bool(sight.hard and minds),
            "Soft Cover": -bool(sight.soft and minds),
            "Smoke": -2 * (sight.smoke and not skills.rule(battle, model, Knack.IGNORE_SMOKE, facts)),
            stance.title(): -(stance in (SWIMMING, CLIMBING)),
            "Spray": weapon.spray and not long_range(play, deed),
        }
    named = [Term(int(value), name) for name, value in terms.items() if value]
    for modifier, ability, _ in (
        skills.held(battle, deed.target, Modifier, facts) if deed.target and not deed.template else ()
    ):
        named += [Term(modifier.by, ability.name)] * modifier.theirs
    counts = _counts(play, deed) if model.seat in battle.kits else None
    trial = prepare(battle, model, attribute(play, deed), purpose, named, facts, counts)
    trial.dice = deed.dice
    return trial


def arm(weapon: Weapon, more: Arming, times: int = 1) -> Weapon:
    figures = {name: getattr(weapon, name) + getattr(more, name) for name in ("pierce", "sunder", "fire", "stun")}
    flags = {name: getattr(weapon, name) or getattr(more, name) for name in ("blind", "choke", "knockdown")}
    return replace(
        weapon,
        damage=(max(0, weapon.damage[0] + more.damage[0] * times), max(0, weapon.damage[1] + more.damage[1] * times)),
        slow=max(weapon.slow or (0, 0), more.slow) if more.slow else weapon.slow,
        tokens=(*weapon.tokens, more.token) if more.token else weapon.tokens,
        **figures,
        **flags,
    )


def armed(play: Play, deed: Deed) -> Weapon:
    """The weapon as it lands."""
    assert deed.weapon is not None
    weapon = deed.weapon
    if out_of_reach(play, deed):
        return Weapon(weapon.name, (0, 0))
    for source in (
        skills.held(play.battle, deed.model, Arming, play.facts(deed))
        if play.battle.kits and weapon is not REVEAL
        else ()
    ):
        if source.effect.weapon.casefold() in weapon.name.casefold():
            weapon = arm(weapon, source.effect, _counts(play, deed)[source.effect.per] if source.effect.per else 1)
    return weapon
