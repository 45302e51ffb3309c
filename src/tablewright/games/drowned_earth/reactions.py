"""Declaring Reactions, Nested Actions and Firefights, each at a point on the active model's path."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.odds import percent
from tablewright.engine.offers import Offer, Role
from tablewright.engine.prompts import ask, decide, window
from tablewright.engine.questions import Form, Json, OneOf, Option, Question
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import forecasts, skills, templates
from tablewright.games.drowned_earth.deeds import Deed, Play, objection
from tablewright.games.drowned_earth.movement import points
from tablewright.games.drowned_earth.placing import spot
from tablewright.games.drowned_earth.profiles import REVEAL
from tablewright.games.drowned_earth.state import Act, Declared, Model, inches, other

_HINTS = {
    "reactions": "It costs 1 AP, now and not later. A Dodge helps only against an attack.",
    "firefight": "For 1 AP your roll opposes theirs, and only the better one counts.",
}


def _kinds(play: Play, model: Model, targets: list[Model], blows: bool) -> Iterator[tuple[str, Deed]]:
    """All that the model might declare, legal or not."""
    yield "dodge", Deed(model, Act.DODGE, cost=1)
    for number, weapon in enumerate(model.profile.weapons):
        if weapon.template and not weapon.harmful:
            yield f"shoot:{number}", Deed(model, Act.SHOOT, weapon, cost=1)
        elif weapon.ranged or blows:
            act = Act.SHOOT if weapon.ranged else Act.FIGHT
            yield from ((f"{act}:{number}:{foe.id}", Deed(model, act, weapon, foe, cost=1)) for foe in targets)
    yield from ((f"reveal:{t.id}", Deed(model, Act.SHOOT, REVEAL, t, cost=1)) for t in targets if t.stealthed)


def _refusal(play: Play, deed: Deed) -> Illegal | None:
    refusal = objection(play, deed)
    if refusal is None and deed.template and not templates.aiming(play, deed).possible:
        return Illegal("There is nowhere to put the template from that point.", "templates")
    return refusal


class Menu:
    """What one model can declare. Points are tried only when somebody asks."""

    def __init__(self, play: Play, model: Model, targets: list[Model], blows: bool = True) -> None:
        self.play, self.model, self.kinds = play, model, dict(_kinds(play, model, targets, blows))

    def _legal(self, kind: Deed) -> Iterator[Deed]:
        play, reacting = self.play, self.model is not self.play.actor
        for along in play.paces:
            if reacting and not play.in_view(self.model, along):
                continue
            deed = Deed(kind.model, kind.act, kind.weapon, kind.target, along, cost=kind.cost)
            if _refusal(play, deed) is None:
                yield deed

    @property
    def possible(self) -> bool:
        return any(any(self._legal(kind)) for kind in self.kinds.values())

    def question(self, label: str) -> Form[Deed]:
        play, ranked = self.play, []
        for key, kind in self.kinds.items():
            if worths := [(forecasts.promise(play, deed), deed) for deed in self._legal(kind)]:
                worth, best = max(worths, key=lambda pair: pair[0])
                hint = f"{inches(best.along)} along" if play.length else ""
                ranked.append((worth, Option(key, best.label, (play, best), hint=hint)))
        options = [option for _, option in sorted(ranked, key=lambda pair: -pair[0])]
        fields: dict[str, Question[Json]] = {"choice": OneOf(label, options, initial=options[0].id)}
        if play.length:
            fields["point"] = OneOf("At another point?", points(play, play.stops), optional=True)

        def make(choice: tuple[Play, Deed], point: int | None = None) -> Deed:
            _, best = choice
            return replace(best, along=best.along if point is None else point)

        def check(deed: Deed) -> None:
            if refusal := _refusal(play, deed):
                raise refusal

        def sample(rng: Random) -> Json:
            return {"choice": rng.choice(options).id}

        return Form(label, fields, make, check, sample)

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
        )


def break_stealth(play: Play, model: Model) -> None:
    if model.stealthed and play.battle.options.stealth_lingers:
        play.effects.append(partial(templates.reveal, model))
    else:
        templates.reveal(model)


async def declare(play: Play, deed: Deed) -> None:
    battle, model = play.battle, deed.model
    if deed.template and deed.aim is None:
        forecast = partial(forecasts.blast, play, deed)
        deed.aim = spot(
            await ask(model.seat, "aim", templates.aiming(play, deed), forecast=lambda p: forecast(spot(p)))
        )
    if model is play.actor:
        play.own = deed
        verb = "answers" if play.reactions else "Charges" if play.act is Act.CHARGE else "declares"
    else:
        play.reactions.append(deed)
        verb = "reacts"
    rule = "reactions" if model is not play.actor else "firefight" if deed.cost else "sequence"
    point = f", {inches(deed.along)} along the path" if play.length and play.act is not Act.CHARGE else ""
    tell(Kind.EVENT, model.ref, f" {verb}: {deed.label}{point}.", by=model.seat, rule=rule)
    if model is not play.actor and play.own is not None and play.opposes(deed, play.own):
        odds = forecasts.attack(play, play.own)
        sums = (*(f"{chance.label}: {percent(chance.chance)}" for chance in odds.chances), *odds.working)
        tell(Kind.DETAIL, play.actor.ref, f" now has {odds.headline}.", rule="opposed", working=sums)
    assert battle.action is not None
    at, target = play.pose(play.actor, deed.along).at, deed.target.id if deed.target else ""
    battle.action.declared.append(Declared(model.id, deed.act, deed.label, at, target, deed.aim))
    break_stealth(play, model)
    for skill in skills.of(battle, model):
        await skill.declared(play, deed)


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
    watching = [m for m in crew if m.ap and any(play.in_view(m, along) for along in play.paces)]
    menus = [menu for model in watching if (menu := Menu(play, model, [play.actor])).possible]

    def moves(_: Seat) -> list[Offer]:
        done = [reaction.model.id for reaction in play.reactions]
        waiting = [menu for menu in menus if menu.model.id not in done and menu.possible]
        offers = [menu.offer(f"react:{menu.model.id}", menu.model.name, "reactions") for menu in waiting]
        return offers + [offer for m in crew for skill in skills.of(battle, m) for offer in skill.reactions(play, m)]

    def passing(_: Seat) -> str:
        return "No more Reactions" if play.reactions else "No Reaction"

    await window(f"Reactions to {play.actor.name}", lambda: [seat], moves, passing=passing)


async def firefight(play: Play) -> None:
    actor = play.actor
    if play.own or not play.reactions or not actor.ap or play.act not in (Act.MOVE, Act.INTERACT):
        return
    if (menu := Menu(play, actor, [reaction.model for reaction in play.reactions])).possible:
        offers = [menu.offer("firefight", "Firefight, for 1 AP", "firefight"), _decline("Let them")]
        await decide(actor.seat, lambda: offers)
