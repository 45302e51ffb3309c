"""What a move or an attack would lead to, worked out by the rules that will resolve it."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from tablewright.engine.log import counted, in_words, working
from tablewright.engine.odds import Chance, Forecast, Odds, percent
from tablewright.games.drowned_earth import movement, skills, templates, travel
from tablewright.games.drowned_earth.abilities import Knack, Splash
from tablewright.games.drowned_earth.damage import save
from tablewright.games.drowned_earth.deeds import Deed, Play, distance, long_range
from tablewright.games.drowned_earth.exchanges import Side, dodging, exchange, mean_wounds
from tablewright.games.drowned_earth.modifiers import armed, cover, evaded, sheltered, strikes_first, trial_for
from tablewright.games.drowned_earth.profiles import REVEAL, Attribute, Template
from tablewright.games.drowned_earth.rolls import Luck, Result, chances, condition, damage_dealt, failing, stands
from tablewright.games.drowned_earth.state import (
    CHARGE,
    FIGHT,
    INCH,
    MOVE,
    SHOOT,
    Battle,
    Model,
    Spot,
    inches,
)
from tablewright.games.drowned_earth.trials import Trial, prepare

Tone = Literal["good", "bad", "even"]


def _struck(battle: Battle, model: Model) -> Model:
    """Forecasts send every hit on Cavalry to the mount."""
    return battle.models[model.partner] if model.mounted else model


# More Wounds than any attack deals.
_NEVER = 1000


def _splashes(play: Play, deed: Deed, target: Model) -> tuple[int, ...]:
    """The Damage that skills deal to the target, hit or miss."""

    def reaches(within: int) -> bool:
        pair = deed.model, target, deed.along
        return play.gap(*pair) <= within * INCH if within else play.touch(*pair)

    found = (source.effect for source in skills.held(play.battle, deed.model, Splash, play.facts(deed)))
    return tuple(one.damage for one in found if one.always and not one.spares_target and reaches(one.within))


def side(play: Play, deed: Deed) -> Side:
    battle, trial = play.battle, trial_for(play, deed)
    stumble = 0 if deed.act is SHOOT else save(battle, _struck(battle, deed.model)).number
    if deed.weapon is None or deed.target is None:
        return Side(trial.target, stumble=stumble, luck=trial.luck)
    weapon, victim = armed(play, deed), _struck(battle, deed.target)
    against = save(battle, victim, weapon, bool(cover(play, deed).hard), deed.model, play.facts(deed))
    plain = Side(
        trial.target, weapon.damage, against.number, long_range(play, deed), stumble, weapon.natural, trial.luck
    )
    if not battle.kits:
        return plain
    back = save(battle, _struck(battle, deed.model), by=deed.target)
    return plain._replace(
        evaded=evaded(play, deed),
        again=against.again,
        grievous=against.grievous,
        # A rider answers even if its mount is felled.
        first=(_NEVER if deed.target.mounted else deed.target.wounds) * strikes_first(play, deed),
        counters=deed.act is FIGHT and skills.rule(battle, deed.model, Knack.COUNTERSTRIKE) is not None,
        recoil=(back.again, back.grievous) if deed.act is FIGHT else None,
        splashes=_splashes(play, deed, deed.target),
    )


def sides(play: Play, deed: Deed) -> tuple[Side, tuple[Side, ...]]:
    """A deed, declared or not, and those that it would be compared with."""
    if not (against := play.rivals(deed)):
        return side(play, deed), ()
    own, reactions = play.own, play.reactions
    try:
        # The others are opposed only once this one is declared.
        if deed.model is play.actor:
            play.own = deed
        else:
            play.reactions = [*reactions, deed]
        return side(play, deed), tuple(side(play, rival) for rival in against)
    finally:
        play.own, play.reactions = own, reactions


@cache
def _results(target: int, narrative_feats: bool, luck: Luck) -> Odds[Result]:
    return chances(target, narrative_feats, luck).map(lambda rolled: rolled.result)


def results(trial: Trial) -> Odds[Result]:
    return _results(trial.target, trial.battle.options.narrative_feats, trial.luck)


def _footwork(play: Play) -> Trial | None:
    gait = play.route.dynamic if play.route else None
    return prepare(play.battle, play.actor, Attribute.AGILITY, gait) if gait else None


def reaching(play: Play, along: int) -> Fraction:
    """The chance of getting that far without a Blunder."""
    if not play.measured or (trial := _footwork(play)) is None:
        return Fraction(1)
    return results(trial).chance(lambda r: r is not Result.BLUNDER and travel.allowance(play, r) >= along)


def promise(play: Play, deed: Deed) -> float:
    """Roughly the Wounds that a deed deals and saves, for finding its best point and ranking it."""
    own, theirs = sides(play, deed)
    value = mean_wounds(own, theirs[0].target if theirs else 0) + own.target / 100 - own.long_range / 50
    value += sum(mean_wounds(attack) - mean_wounds(attack, own.target) for attack in theirs)
    return value * float(reaching(play, deed.along))


def _fates(model: Model, lost: Odds[int], tone: Tone) -> list[Chance]:
    words = {"unhurt": "is unhurt", "down": "is Down", "taken_out": "is Taken Out"}
    fates: dict[str, Fraction] = {}
    for count in sorted(lost.chances):
        fate = words.get(condition(count, model.wounds)) or f"loses {counted(count, 'Wound')}"
        fates[fate] = fates.get(fate, Fraction(0)) + lost.chances[count]
    return [Chance(f"{model.name} {fate}", p, "even" if fate == "is unhurt" else tone) for fate, p in fates.items()]


def test_forecast(trial: Trial, extra: Sequence[str] = ()) -> Forecast:
    odds = results(trial)
    found = [Chance(r.label, odds.chances[r], "good" if r.level else "bad") for r in Result if r in odds.chances]
    return Forecast(f"{percent(odds.chance(lambda r: r.level > 0))} to succeed", found, [trial.working, *extra])


def _working(play: Play, deed: Deed, against: list[Deed]) -> list[str]:
    lines = []
    if deed.act is SHOOT and deed.weapon and deed.weapon.range:
        band = "beyond Pass range, so only Nailed It hits" if long_range(play, deed) else "within Pass range"
        lines.append(f"{inches(distance(play, deed))} away: {band}." if deed.said is None else f"It is {band}.")
        lines += [] if deed.template else [cover(play, deed).reason]
    if deed.template is not Template.TEARDROP:
        lines.append(trial_for(play, deed).working)
    if deed.target and deed.weapon is not REVEAL and not deed.template:
        victim = _struck(play.battle, deed.target)
        hard = bool(cover(play, deed).hard)
        number, terms, again, _ = save(play.battle, victim, armed(play, deed), hard, deed.model, play.facts(deed))
        lines.append(f"{victim.name} saves on {number} or less: {working(terms)}" if terms else "Down: no save.")
        lines += [f"It rolls {counted(again, 'failed save')} again."] * bool(again)
        lines += ["Only Nailed It hits it."] * evaded(play, deed) + ["It strikes first."] * strikes_first(play, deed)
        lines += ["Nailed It may hit the rider instead; these odds do not."] * deed.target.mounted
    lines += [f"Opposed by {r.model.name} ({r.label}). {trial_for(play, r).working}" for r in against]
    if play.measured:
        reach = reaching(play, deed.along)
        gets = f" It gets that far {percent(reach)} of the time; the odds are for when it does." * (reach < 1)
        lines.append(f"When {play.actor.name} is {inches(deed.along)} along the path.{gets}")
    return lines


def attack(play: Play, deed: Deed) -> Forecast:
    """A shot, a blow or a Dodge, against whatever has been declared so far."""
    battle, against = play.battle, play.rivals(deed)
    house = battle.options.narrative_feats, battle.options.long_pass_fails
    lines, me = _working(play, deed, against), _struck(battle, deed.model)
    if deed.template is not None and deed.said and deed.template is not Template.TEARDROP:
        return test_forecast(trial_for(play, deed))
    if deed.template:
        return Forecast("You place the template next", working=lines)
    own, theirs = sides(play, deed)
    if deed.model is play.actor and (rest := [r.model.name for r in play.reactions if r.target and r not in against]):
        lines.append(f"Not counted: the unopposed attacks of {in_words(rest)}.")
    if deed.target is None:
        if not theirs:
            return test_forecast(trial_for(play, deed), lines[1:])
        lost = dodging(own, theirs, *house)
        return Forecast(f"{percent(lost.chance(lambda n: not n))} to stay unhurt", _fates(me, lost, "bad"), lines)
    if deed.weapon is REVEAL:

        def found(other: Side | None) -> Odds[bool]:
            mine = own.rolls(*house)
            answers = other.rolls(*house) if other else Odds.certain(None)
            near = mine.map(lambda r: r if damage_dealt(r.result, (0, 0), own.long_range, own.evaded) == 0 else None)
            return near.then(lambda r: answers.map(lambda answer: r is not None and stands(r, answer)))

        chance = found(theirs[0] if theirs else None).chance(bool)
        return Forecast(f"{percent(chance)} to Reveal", [Chance("Revealed", chance, "good")], lines)
    both = exchange(own, theirs[0] if theirs else None, *house)
    victim, dealt, taken = _struck(battle, deed.target), both.map(lambda n: n[1]), both.map(lambda n: n[0])
    fates = _fates(victim, dealt, "good") + (_fates(me, taken, "bad") if taken.chance(bool) else [])
    felled = dealt.chance(lambda n: n >= max(1, victim.wounds))
    lines += ["Before any Reaction."] * (deed.model is play.actor and not play.reactions)
    return Forecast(f"{percent(dealt.chance(bool))} to wound, {percent(felled)} to fell", fates, lines)


def blast(play: Play, deed: Deed, aim: Spot) -> Forecast:
    deed, battle = replace(deed, aim=aim), play.battle
    weapon, far, shape = armed(play, deed), long_range(play, deed), templates.shape_at(play, deed, aim)
    lines, fates = _working(play, deed, []), []
    if deed.template is Template.TEARDROP:
        true: Odds[int | None] = Odds.certain(weapon.damage[0])
    else:
        true = results(trial_for(play, deed)).map(
            lambda r: damage_dealt(r, weapon.damage, far) if templates.drift(weapon, r, far) == 0 else None
        )
    for model in play.ruler.models if weapon.harmful else ():
        if (sight := play.ruler.caught(shape, play.pose(model, deed.along))) is not None:
            hard = bool(sheltered(battle, model, sight).hard)
            number, _, again, _ = save(battle, _struck(battle, model), weapon, hard, deed.model, play.facts(deed))
            hurt = sum((p * failing(n, number, again).chance(any) for n, p in true.chances.items() if n), Fraction())
            hurt *= Fraction(deed.model.profile.intelligence or 0, 10) if model.stealthed else 1
            fates.append(Chance(f"It lands true and wounds {model.name}", hurt, "good"))
    lands = true.chance(lambda damage: damage is not None)
    return Forecast(f"{percent(lands)} to land true", [Chance("It lands true", lands), *fates], lines)


def move(play: Play) -> Forecast:
    route, actor = play.route, play.actor
    assert route is not None
    if play.battle.options.companion:
        trial, (slow, fast) = _footwork(play), map(inches, play.speed)
        reach = (
            inches(movement.pace(play.battle, actor)[0])
            if route.stretches[0].gait == "swim"
            else slow
            if route.restricted
            else fast
        )
        return (
            test_forecast(trial, [f"A Pass goes {slow}, and Nailed It {fast}."])
            if trial
            else Forecast(f"Up to {reach}, no roll")
        )
    runs = groupby((stretch for stretch in route.stretches if stretch.length), lambda stretch: stretch.gait)
    legs = [f"{gait if gait != 'normal' else 'run'} {inches(sum(s.length for s in run))}" for gait, run in runs]
    lines = [f"{', '.join(legs).capitalize() or 'No distance'}. Speed {inches(play.speed[0])}/{inches(play.speed[1])}."]
    seen = [f"{foe.name} ({foe.ap} AP)" for foe, _ in movement.watchers(play)]
    hidden = " Stealthed, it can be answered only with Reveal." * (actor.stealthed and play.act is MOVE)
    lines.append(f"Seen by {in_words(seen)}.{hidden}" if seen else "No enemy sees any of this path.")
    if play.ruler.stance_at(actor, route.end) is None:
        lines.append(f"It ends in the air, and falls {inches(play.ruler.fall(actor, route.end).height)}.")
    if (trial := _footwork(play)) is None:
        return Forecast(f"{inches(play.length)}, no roll; seen by {len(seen) or 'nobody'}", working=lines)
    odds, found = results(trial), []
    for result in reversed(Result):
        along = play.ruler.stop(actor, route, travel.allowance(play, result), play.act is CHARGE).along
        there = result is not Result.BLUNDER and travel.allowance(play, result) == play.length
        words = "falls" if result is Result.BLUNDER else "arrives" if there else f"stops {inches(along)} along"
        found.append(
            Chance(f"{result.label}: {words}", odds.chances.get(result, Fraction()), "good" if there else "bad")
        )
    headline = f"{inches(play.length)} with a {trial.purpose}: {percent(reaching(play, play.length))} to arrive"
    return Forecast(headline, found, [*lines, trial.working])


def charge(play: Play, deed: Deed) -> Forecast:
    blow, run = attack(replace(play, own=deed), deed), move(play)
    return Forecast(blow.headline, [*run.chances, *blow.chances], [*run.working, *blow.working])
