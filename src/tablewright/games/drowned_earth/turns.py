"""The Turn: initiative, who activates next, and Cleanup."""

from collections.abc import Callable
from types import CoroutineType

from tablewright.engine.log import Kind, Seat, counted, heard, tell
from tablewright.engine.prompts import choose
from tablewright.engine.questions import Option
from tablewright.games.drowned_earth import agenda, damage, encores, skills
from tablewright.games.drowned_earth.abilities import Knack
from tablewright.games.drowned_earth.deeds import Harm
from tablewright.games.drowned_earth.scenarios import RULES, finish, suffer
from tablewright.games.drowned_earth.state import SEATS, Battle, Chore, Model, Scenario, Task, other

_SKIRMISH = Scenario.SKIRMISH


def ready(battle: Battle, seat: Seat) -> list[Model]:
    able = [m for m in battle.standing(seat) if not m.activated and (m.ap or battle.options.empty_activations)]
    return [model for model in able if model.id in battle.chain] if battle.chain and seat == battle.mover else able


def may_pass(battle: Battle, seat: Seat) -> bool:
    return bool(battle.sides[seat].pass_tokens and ready(battle, other(seat)))


def activate(battle: Battle, model: Model) -> None:
    battle.active, model.activated, battle.chain = model.id, True, []
    if heard():
        tell(Kind.DETAIL, model.ref, f" activates with {model.ap} AP.", by=model.seat, rule="turn")


def spend_pass_token(battle: Battle, seat: Seat) -> None:
    battle.sides[seat].pass_tokens -= 1
    battle.mover = other(seat)
    tell(Kind.DETAIL, battle.ref(seat), " spend a Pass Token.", by=seat, rule="turn")


def hand_over(battle: Battle) -> None:
    battle.chain, battle.mover = [], other(battle.mover)


async def end_activation(battle: Battle) -> None:
    model = battle.models[battle.active]
    model.end_activation()
    for one in battle.models.values() if battle.kits else ():
        one.shots, one.boons = 0, []
    battle.active, battle.commanding, battle.mover = "", False, model.seat
    battle.chain = await encores.chain(battle, model, ready(battle, model.seat)) if battle.kits else []
    if not battle.chain:
        hand_over(battle)


async def _new_turn(battle: Battle) -> None:
    if not battle.turn:
        battle.turn = 1
        tell(Kind.HEADING, "Turn 1")
    counts = {seat: len(battle.standing(seat)) for seat in SEATS}
    if battle.scenario is Scenario.SCAVENGER_HUNT and not all(counts.values()):
        await finish(battle)
        return
    for seat, side in battle.sides.items():
        side.pass_tokens = max(0, counts[other(seat)] - counts[seat])
        if side.pass_tokens:
            tell(Kind.DETAIL, battle.ref(seat), f" get {counted(side.pass_tokens, 'Pass Token')}.", rule="turn")
    if battle.turn > 1 and all(counts.values()):
        winner = await agenda.roll_off(battle)
        options = [Option("take", "Take it, and activate first", winner), Option("give", "Give it away", other(winner))]
        battle.initiative = await choose(winner, "You rolled lower. The initiative?", options, offer="take_initiative")
        tell(Kind.DETAIL, battle.ref(battle.initiative), " have the initiative.", rule="turn")
    for model in battle.present():
        model.gain_ap(model.profile.ap[0] + model.first_ap)
        model.first_ap = 0
    battle.mover = battle.initiative
    await RULES[battle.scenario].new_turn(battle)


async def _burn(battle: Battle, model: Model) -> None:
    victim, harm = await damage.half(battle, model, other(model.seat)), Harm()
    tell(Kind.DETAIL, victim.ref, " is burning.", rule="fire")
    harm.add(victim, lost := (await damage.wounds_from(battle, victim, 1)).wounds)
    model.fire -= not lost
    await suffer(battle, harm)


async def _cleanup(battle: Battle) -> None:
    for model in battle.models.values():
        model.blind, model.ap, model.activated, model.commanded, model.grounded = False, 0, False, False, False
    for model in [model for model in battle.present() if model.fire]:
        await _burn(battle, model)
    for model in battle.present():
        if model.wounds < model.profile.wounds and (source := skills.rule(battle, model, Knack.REGENERATE)):
            skills.use(battle, source, model)
            model.wounds = model.profile.wounds
    battle.clouds = []
    for side in battle.sides.values():
        side.pass_tokens = 0
    if RULES[battle.scenario].end_of_turn(battle) or _wiped_out(battle):
        await finish(battle)
        return
    battle.turn += 1
    tell(Kind.HEADING, f"Turn {battle.turn}")
    order = sorted(SEATS, key=lambda seat: battle.sides[seat].letter)
    battle.agenda = [*(Task(Chore.ARRIVE, seat) for seat in order), Task(Chore.NEW_TURN)]


def _wiped_out(battle: Battle) -> bool:
    return battle.scenario is _SKIRMISH and not all(battle.standing(seat) for seat in SEATS)


async def carry_on(battle: Battle) -> None:
    """Go on until somebody has a real choice to make."""
    while battle.winners is None:
        if battle.agenda:
            if battle.agenda[0].chore is Chore.NEW_TURN:
                battle.agenda.pop(0)
                await _new_turn(battle)
            elif not await agenda.carry_out(battle, battle.agenda[0]):
                return
        elif _wiped_out(battle):
            await finish(battle)
        elif battle.active:
            model = battle.models[battle.active]
            if (model.ap and model.conscious) or (battle.kits and encores.crew_rule(battle, model.seat, Knack.REGROUP)):
                return
            await end_activation(battle)
        elif models := ready(battle, battle.mover):
            if len(models) > 1 or battle.chain or may_pass(battle, battle.mover):
                return
            activate(battle, models[0])
        elif ready(battle, other(battle.mover)):
            hand_over(battle)
        elif not await encores.hold_position(battle):
            await _cleanup(battle)


async def step(battle: Battle, run: Callable[..., object], *answer: object) -> None:
    """One offer, and all that follows from it unasked."""
    battle.busy = True
    if isinstance(result := run(*answer), CoroutineType):
        await result
    await carry_on(battle)
    battle.busy, battle.said = False, {}
