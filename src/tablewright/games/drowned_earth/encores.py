"""Skills and cards that give a crew something more to do: free shots, pack moves, and extra goes."""

from __future__ import annotations

from collections.abc import Coroutine, Iterator
from functools import partial
from types import ModuleType
from typing import Any

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.prompts import choose, decide
from tablewright.engine.questions import Option
from tablewright.games.drowned_earth import actions, companion, damage, dodging, sequence, skills
from tablewright.games.drowned_earth.abilities import Knack, Rule
from tablewright.games.drowned_earth.deeds import Play
from tablewright.games.drowned_earth.scenarios import suffer
from tablewright.games.drowned_earth.state import Act, Battle, Model
from tablewright.games.drowned_earth.terrain import Stance
from tablewright.games.drowned_earth.witness import enquire, near, ruler_of


def source_of(battle: Battle) -> ModuleType:
    """Where a model's actions come from."""
    return companion if battle.options.companion else actions


async def _extra(battle: Battle, model: Model, offers: list[Offer], decline: str, first: Play | None) -> None:
    """A whole sequence, out of turn. With `first` it shares that one's Reactions."""
    former, battle.active = battle.active, model.id
    offers = [*offers, Offer("pass", decline, lambda: None, role=Role.PASS)]
    if (play := await decide(model.seat, lambda: offers)) is not None:
        play.free, play.answered = first is None, first.answered if first else []
        await sequence.resolve(play)
        # This was not its activation, so a Slow from it ends with the next one.
        model.newly_slowed &= model.id == former
        battle.active = former
        await _free_shots(battle, [one for one in play.dodged if one is not model or not play.free])
    battle.active = former


async def _free_shots(battle: Battle, dodgers: list[Model]) -> None:
    for model in dodgers:
        if await enquire(battle, model.seat, partial(skills.rule, battle, model, Knack.SHOT_AFTER_DODGE)):
            still = Play(battle, ruler_of(battle), model, Act.SHOOT)
            guns = [(n, w) for n, w in enumerate(model.profile.weapons) if w.ranged and not w.template]
            if offers := [o for n, gun in guns for o in source_of(battle).attack(still, f"shoot:{n}", gun, 1)]:
                await _extra(battle, model, offers, "No free shot", None)


def _pack(battle: Battle, model: Model) -> list[Model]:
    if not (source := skills.rule(battle, model, Knack.PACK_MOVE)):
        return []
    pack, within = (
        [m for m in battle.standing(model.seat) if skills.kin(model, m, source.effect.named)],
        source.effect.amount,
    )
    close = [m for m in pack if any(battle.options.companion or near(battle, m, o, within) for o in pack if o is not m)]
    return [one for one in close if one is not model]


def play_out(play: Play) -> Coroutine[Any, Any, None]:
    """An action of the active model, with all that skills hang on it."""
    return _with_encores(play) if play.battle.kits else sequence.resolve(play)


async def _with_encores(play: Play) -> None:
    battle = play.battle
    pack = _pack(battle, play.actor)
    await sequence.resolve(play)
    await _free_shots(battle, play.dodged)
    for model in pack:
        if model.conscious and model.ap and not (ruler := ruler_of(battle)).engaged(model):
            offer = source_of(battle).plain_move(ruler, model)
            offer.label = f"Move {model.name} too"
            await _extra(battle, model, [offer], f"{model.name} stays", play)


async def _dive(battle: Battle, model: Model, source: skills.Held[Rule], swimmers: list[Model]) -> None:
    skills.use(battle, source, model)
    await damage.pay(play := Play(battle, ruler_of(battle), model, Act.INTERACT), model, 0, 1)
    for swimmer in swimmers:
        swimmer.stealthed = True
        tell(Kind.EVENT, swimmer.ref, " is Stealthed.", by=swimmer.seat, rule="stealth")
    await suffer(battle, play.harm)


def orders(battle: Battle, model: Model) -> Iterator[Offer]:
    if source := skills.rule(battle, model, Knack.DIVE):
        kit, wet = battle.kits[model.seat], [m for m in battle.standing(model.seat) if m.stance is Stance.SWIMMING]
        if swimmers := [m for m in wet if skills.knows(kit, m, source.effect.named) and not m.stealthed]:
            run = partial(_dive, battle, model, source, swimmers)
            yield Offer("dive", f"{source.ability.name}, for 1 AP", run, hint=source.ability.help, rule="skills")


def crew_rule(battle: Battle, seat: Seat, knack: Knack) -> list[tuple[Model, skills.Held[Rule]]]:
    if seat not in battle.kits:
        return []
    return [(model, source) for model in battle.standing(seat) if (source := skills.rule(battle, model, knack))]


async def regroup(battle: Battle, seat: Seat) -> None:
    crew, moved = crew_rule(battle, seat, Knack.REGROUP), []
    skills.use(battle, crew[0][1], crew[0][1].bearer)
    for model, _ in crew:
        moved += [model] * await dodging.dodge_move(ruler_of(battle), model, True)
    await _free_shots(battle, moved)


async def hold_position(battle: Battle) -> bool:
    """Once nobody is left to activate, a crew may borrow AP from the next Turn. Says whether one did."""
    for seat in battle.kits:
        if crew := crew_rule(battle, seat, Knack.BORROW_AP):
            source = crew[0][1]
            options = [Option("keep", "Keep it", False), Option("play", "Play it", True, hint=source.ability.help)]
            if await choose(seat, f"The Turn is ending. {source.ability.name}?", options, offer="borrow"):
                skills.use(battle, source, source.bearer)
                for model in battle.standing(seat):
                    model.first_ap -= 1
                for model, _ in crew:
                    model.gain_ap(1)
                    model.activated = False
                battle.mover = seat
                return True
    return False


async def chain(battle: Battle, model: Model, ready: list[Model]) -> list[str]:
    """Those that may activate straight after `model`."""

    def linked() -> list[str]:
        first = ready and skills.rule(battle, model, Knack.CHAIN_ACTIVATION)
        return [one.id for one in ready if first and skills.rule(battle, one, Knack.CHAIN_ACTIVATION)]

    return await enquire(battle, model.seat, linked)
