"""Declaring Reactions, Nested Actions and Firefights, each at a point on the active model's path."""

from __future__ import annotations

from collections import UserDict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from operator import itemgetter
from random import Random
from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Kind, Seat, heard, in_words, tell
from tablewright.engine.odds import percent
from tablewright.engine.offers import Offer, Role
from tablewright.engine.prompts import ask, decide, window
from tablewright.engine.questions import Form, Json, OneOf, Option, Question
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import boons, forecasts, skills, templates, tricks
from tablewright.games.drowned_earth.abilities import Reaction
from tablewright.games.drowned_earth.deeds import Deed, Play
from tablewright.games.drowned_earth.movement import points
from tablewright.games.drowned_earth.objections import objection
from tablewright.games.drowned_earth.placing import spot
from tablewright.games.drowned_earth.profiles import REVEAL
from tablewright.games.drowned_earth.sightings import sighting, sighting_fields
from tablewright.games.drowned_earth.state import (
    CHARGE,
    DODGE,
    FIGHT,
    INTERACT,
    MOVE,
    SHOOT,
    Declared,
    Model,
    inches,
    other,
)

_HINTS = {
    "reactions": "It costs 1 AP, now and not later. A Dodge helps only against an attack.",
    "firefight": "For 1 AP your roll opposes theirs, and only the better one counts.",
}


def _free_kinds(play: Play, model: Model) -> Iterator[tuple[str, Deed]]:
    for wits in skills.held(play.battle, model, Reaction, key="free_dodge")[:1]:
        yield "free_dodge", Deed(model, DODGE, source=wits)
    shot_at = play.own is not None and play.own.act is SHOOT and play.own.target is model
    source = tricks.special(play, model, "free_shot") or (
        tricks.special(play, model, "return_fire") if shot_at else None
    )
    for number, weapon in enumerate(model.profile.weapons) if source and model is not play.actor else ():
        if weapon.ranged and not weapon.template:
            yield f"free_shot:{number}", Deed(model, SHOOT, weapon, play.actor, dice=1, source=source)


def _kinds(play: Play, model: Model, targets: list[Model], blows: bool) -> Iterator[tuple[str, Deed]]:
    """All that the model might declare, legal or not."""
    if play.battle.kits:
        yield from _free_kinds(play, model)
    if not model.ap:
        return
    yield "dodge", Deed(model, DODGE, cost=1)
    for number, weapon in enumerate(model.profile.weapons):
        if weapon.template and not weapon.harmful:
            yield f"shoot:{number}", Deed(model, SHOOT, weapon, cost=1)
        elif not (play.ambushed and model is play.actor) if (ranged := weapon.ranged) else blows:
            for foe in targets:
                key = f"{'shoot' if ranged else 'fight'}:{number}:{foe.id}"
                yield key, Deed(model, SHOOT if ranged else FIGHT, weapon, foe, cost=1)
    for foe in targets:
        if foe.stealthed:
            yield f"reveal:{foe.id}", Deed(model, SHOOT, REVEAL, foe, cost=1)


def _refusal(play: Play, deed: Deed) -> Illegal | None:
    # A card is spent only once its Reaction is paid for, so until then it is held by whoever declared it.
    if (source := deed.source) and source.ability.sort != "skill" and source.ability.limit:
        claims = [other for other in play.deeds if other.source and other.source.ability is source.ability]
        if any(other.model.seat == deed.model.seat for other in claims):
            return Illegal(f"{source.ability.name} is in use already.", "skills")
    refusal = objection(play, deed)
    if (
        refusal is None
        and deed.template
        and not play.battle.options.companion
        and not templates.aiming(play, deed).possible
    ):
        return Illegal("There is nowhere to put the template from that point.", "templates")
    return refusal


class _Later(UserDict[str, Question[Json]]):
    """Fields that are worked out when they are first looked at."""

    def __init__(self, build: Callable[[], dict[str, Question[Json]]]) -> None:
        self._build = build

    @cached_property
    def data(self) -> dict[str, Question[Json]]:  # type: ignore[override]
        return self._build()


class Menu:
    """What one model can declare. Points are tried only when somebody asks."""

    def __init__(self, play: Play, model: Model, targets: list[Model], blows: bool = True) -> None:
        self.play, self.model, self.kinds = play, model, dict(_kinds(play, model, targets, blows))
        self._bests: dict[str, tuple[float, Deed]] = {}

    def _legal(self, kind: Deed) -> Iterator[Deed]:
        play, model, weapon = self.play, self.model, kind.weapon
        if weapon and not play.may_reach(kind):
            return
        if kind.act is FIGHT and weapon and not weapon.reach and not (play.own and play.own.act is FIGHT):
            # Without Reach, a blow needs the contact that only the end of a path can have.
            paces: Iterable[int] = play.paces[-1:]
        else:
            paces = play.paces if model is play.actor else play.glimpses(model)
        for along in paces:
            if _refusal(play, deed := replace(kind, along=along)) is None:
                yield deed

    @property
    def possible(self) -> bool:
        for kind in self.kinds.values():
            for _ in self._legal(kind):
                return True
        return False

    def forget(self) -> None:
        self._bests.clear()

    def _best(self, key: str) -> tuple[float, Deed]:
        """It is worth most at this point."""
        if key not in self._bests:
            deeds = list(self._legal(self.kinds[key]))
            self._bests[key] = max(((forecasts.promise(self.play, deed), deed) for deed in deeds), key=itemgetter(0))
        return self._bests[key]

    def _fields(self) -> dict[str, Question[Json]]:
        play, options = self.play, []
        keys = [key for key, kind in self.kinds.items() if any(self._legal(kind))]
        for key in sorted(keys, key=lambda key: -self._best(key)[0]):
            best = self._best(key)[1]
            options.append(Option(key, best.label, (play, best), hint=f"{inches(best.along)} along" * play.measured))
        fields: dict[str, Question[Json]] = {"choice": OneOf("Do what?", options, initial=options[0].id)}
        if play.battle.options.companion:
            fields |= sighting_fields(play.battle, [weapon for key in keys if (weapon := self.kinds[key].weapon)])
        elif play.length:
            fields["point"] = OneOf("At another point?", points(play, play.stops), optional=True)
        return fields

    def _make(self, choice: tuple[Play, Deed], point: int | None = None, **seen: Any) -> Deed:
        said = sighting(**seen) if self.play.battle.options.companion else None
        return replace(choice[1], along=choice[1].along if point is None else point, said=said)

    def _check(self, deed: Deed) -> None:
        if refusal := _refusal(self.play, deed):
            raise refusal

    def _any(self, rng: Random) -> tuple[str, Deed]:
        """A random choice. On the board it is made at the first point that allows it, which spares ranking them."""
        keys = list(self.kinds)
        while True:
            key = keys.pop(int(rng.random() * len(keys)))
            for deed in self._legal(self.kinds[key]):
                return key, self._make((self.play, self._best(key)[1])) if self.play.battle.options.companion else deed

    def _draw(self, rng: Random) -> Deed:
        return self._any(rng)[1]

    def _sample(self, rng: Random) -> Json:
        key, deed = self._any(rng)
        return {"choice": key, "point": deed.along} if self.play.measured else {"choice": key}

    def question(self, label: str) -> Form[Deed]:
        return Form(label, _Later(self._fields), self._make, self._check, self._sample)

    def offer(self, id: str, label: str, rule: str) -> Offer:
        play, question = self.play, partial(self.question, label)
        return Offer(
            id,
            label,
            partial(declare, play),
            question,
            hint=_HINTS[rule] if play.battle.options.hints else "",
            verb="Declare",
            rule=rule,
            forecast=partial(forecasts.attack, play),
            drawn=self._draw,
        )


def break_stealth(play: Play, model: Model) -> None:
    if model.stealthed and play.battle.options.stealth_lingers:
        play.effects.append(partial(templates.reveal, model))
    else:
        templates.reveal(model)


def _announce(play: Play, deed: Deed, verb: str) -> None:
    """Tell the table, in the log and on the board."""
    model = deed.model
    rule = "reactions" if model is not play.actor else "firefight" if play.act in (MOVE, INTERACT) else "sequence"
    point = f", {inches(deed.along)} along the path" if play.measured and play.act is not CHARGE else ""
    tell(Kind.EVENT, model.ref, f" {verb}: {deed.label}{point}.", by=model.seat, rule=rule)
    if model is not play.actor and play.own is not None and play.opposes(deed, play.own):
        odds = forecasts.attack(play, play.own)
        sums = (*(f"{chance.label}: {percent(chance.chance)}" for chance in odds.chances), *odds.working)
        tell(Kind.DETAIL, play.actor.ref, f" now has {odds.headline}.", rule="opposed", working=sums)
    assert play.battle.action is not None
    at, target = play.pose(play.actor, deed.along).at, deed.target.id if deed.target else ""
    play.battle.action.declared.append(Declared(model.id, deed.act, deed.label, at, target, deed.aim))


async def declare(play: Play, deed: Deed) -> None:
    battle, model = play.battle, deed.model
    if deed.template and deed.aim is None and not battle.options.companion:
        forecast = partial(forecasts.blast, play, deed)
        deed.aim = spot(
            await ask(model.seat, "aim", templates.aiming(play, deed), forecast=lambda p: forecast(spot(p)))
        )
    if model is play.actor:
        play.own = deed
        verb = "answers" if play.reactions else "Charges" if play.act is CHARGE else "declares"
    else:
        play.reactions.append(deed)
        play.answered.append(model)
        verb = "reacts"
    if heard():
        _announce(play, deed, verb)
    break_stealth(play, model)
    if battle.kits:
        await boons.on_attack(play, deed)


async def nest(play: Play) -> None:
    """A shot or a Dodge that is declared with the Move, before the enemy answers."""
    menu = Menu(play, play.actor, [m for m in play.ruler.models if m.seat != play.actor.seat], blows=False)
    if menu.possible:
        offers = [menu.offer("nest", "On the way", "firefight"), _decline("Only move")]
        await decide(play.actor.seat, lambda: offers)


def _decline(label: str) -> Offer:
    return Offer("pass", label, lambda: None, role=Role.PASS)


async def react(play: Play) -> None:
    battle, seat = play.battle, other(play.actor.seat)
    crew = battle.standing(seat)
    watching = [m for m in crew if (m.ap or battle.kits) and play.glimpse(m) is not None]
    if not watching and not battle.kits:
        return
    menus = [Menu(play, model, [play.actor]) for model in watching]

    async def trick(run: Callable[..., Deed | None], *answer: object) -> None:
        if (deed := run(*answer)) is not None:
            await declare(play, deed)
            menus[:] = [Menu(play, menu.model, [play.actor]) for menu in menus]

    def moves(_: Seat) -> list[Offer]:
        if play.reactions:
            # What is worth most, and where, changes with what has been declared.
            for menu in menus:
                menu.forget()
        waiting = [menu for menu in menus if not play.has_reacted(menu.model) and menu.possible]
        offers = [menu.offer(f"react:{menu.model.id}", f"React: {menu.model.name}", "reactions") for menu in waiting]
        for offer in tricks.reactions(play, crew) if battle.kits else ():
            offer.run = partial(trick, offer.run)
            offers.append(offer)
        return offers

    def passing(_: Seat) -> str:
        return "No more Reactions" if play.reactions else "No Reaction"

    await window(f"Reactions to {play.actor.name}", lambda: [seat], moves, passing=passing)


async def firefight(play: Play) -> None:
    actor = play.actor
    if play.own or play.act not in (MOVE, INTERACT):
        return
    if (menu := Menu(play, actor, [reaction.model for reaction in play.reactions])).possible:
        offers = [menu.offer("firefight", "Firefight, for 1 AP", "firefight"), _decline("Let them")]
        offers[0].hint = f"{in_words([each.model.name for each in play.reactions])} reacted to {actor.name}."
        await decide(actor.seat, lambda: offers)
