"""The `rules` bot: it fights, patches people up, explores and keeps a scene moving. It also fights for NPCs."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeAlias

from tablewright.engine.log import Seat
from tablewright.engine.menus import Later
from tablewright.engine.offers import Move, Offer, Role, random_move
from tablewright.engine.questions import Json, OneOf
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import floor, hooks, maps, scenes, whereabouts
from tablewright.games.knights_and_rifles.battle import arms, movement, turns
from tablewright.games.knights_and_rifles.characters.figures import Arm
from tablewright.games.knights_and_rifles.characters.samples import samples
from tablewright.games.knights_and_rifles.characters.sheets import sheet_of, stamina
from tablewright.games.knights_and_rifles.damage import obligations, timers
from tablewright.games.knights_and_rifles.damage.restrictions import temporary
from tablewright.games.knights_and_rifles.damage.wounds import FIRST_AID_WINDOW
from tablewright.games.knights_and_rifles.maps.squares import AROUND
from tablewright.games.knights_and_rifles.state import GM, Campaign, Character, Condition, Side
from tablewright.games.knights_and_rifles.tasks import heists
from tablewright.games.knights_and_rifles.tasks.circumstances import graded
from tablewright.games.knights_and_rifles.tasks.records import MINUTE

Offers: TypeAlias = Mapping[str, Offer]
LONGEST_BATTLE, LONGEST_LULL = 40, 6
_MOST_STEPS_A_GO = 30
# With less Stamina than this, one more failure could be the last.
_SPENT = 2
_HASTE = {
    "diagnose": "1 minute",
    "break-in-or-out": "10 turns",
    "remove-a-temporary-restriction": "1 minute",
    "medical-aid": "10 turns",
}
_WORTH_A_POINT = ("Survive", "Stay conscious", "Ward off Serious", "Ward off Immanent", "Ward off Burning")
# The chance that two dice reach 2, 3, … 12.
_REACHING = [ways / 36 for ways in (36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1)]


def _chance(needed: int) -> float:
    return 0.0 if needed > 12 else _REACHING[max(0, needed - 2)]


def worth(state: Campaign, who: Character, arm: Arm, target: Character) -> float:
    """Roughly, the share of a wound's threshold that an attack can be expected to deal."""
    values, facts = sheet_of(state, target).values, arm.facts
    far = graded("distance", metres := whereabouts.distance(state, who, target)) if arm.ranged else 0
    awkward = 4 * (arm.ranged and arm.has.two_handed and not facts["bow"] and metres < 5) + 2 * (
        arm.slams and values["armed"]
    )
    lands = _chance(values["defense" if arm.ranged else "parry"] + far + awkward - facts["precision"])
    return (
        (lands + 0.01)
        * (_chance(values["armor"] + far // 2 - facts["impact"] - 1) + 0.01)
        * (facts["damage"] + 2)
        / max(1, values["serious_wound"])
    )


def _legal(offer: Offer, answer: Json) -> Move | None:
    try:
        offer.question.parse(answer)
    except Illegal:
        return None
    return Move(offer.id, answer)


def best_attacks(state: Campaign, who: Character, offers: Offers) -> list[tuple[float, Move]]:
    found, foes = [], whereabouts.enemies(state, who)
    for arm in sheet_of(state, who).ready:
        if (key := f"attack:{arm.id}") in offers:
            go = state.go_of(who)
            burst = max(
                (n for n in (2, 3, 5, 10) if n <= arm.facts["auto"] and not (go is not None and go.bursting)), default=0
            )
            for foe in foes:
                if arms.reaches(state, who, arm, foe):
                    found.append(
                        (
                            worth(state, who, arm, foe),
                            Move(key, {"target": foe.id, **({"volley": burst} if burst else {})}),
                        )
                    )
    return sorted(found, key=lambda pair: -pair[0])


def _go_towards(
    state: Campaign, seat: Seat, who: Character, offers: Offers, goal: Character | maps.Cell
) -> Move | None:
    board, cell = state.map, goal.at if isinstance(goal, Character) else goal
    for way in (movement.Way.MOVE, movement.Way.SPRINT):
        if way not in offers:
            continue
        if board is None or who.at is None or cell is None:
            apart = isinstance(goal, Character) and abs(goal.along - who.along) > whereabouts.ARMS_LENGTH
            return Move(way.value, {"towards": goal.id}) if apart and isinstance(goal, Character) else None
        if (best := maps.nearest_to(board, cell, [who.at, *movement.squares(state, seat, who, way)])) != who.at:
            return Move(way.value, {"to": list(best)})
    shut = [
        door
        for door in heists.doors_by(state, who)
        if door.state is not maps.DoorState.OPEN and door.id not in state.locks
    ]
    return Move("door", shut[0].id) if shut and "door" in offers else None


def _unexplored(state: Campaign, who: Character) -> maps.Cell | None:
    """The nearest square by a shut door, or at the edge of what has been seen."""
    board = state.map
    if board is None or who.at is None or state.fog.off:
        return None
    shut = [door for door in board.doors if door.state is not maps.DoorState.OPEN]
    by_doors = {cell for door in shut for cell in maps.layout.squares_by(door.line)}
    for cell in [who.at, *maps.reach(board, who.at, 120, (), state.fog)]:
        if cell in by_doors or (cell != who.at and _on_the_edge(state, board, cell)):
            return cell
    return None


def _on_the_edge(state: Campaign, board: maps.Map, cell: maps.Cell) -> bool:
    around = ((cell[0] + east, cell[1] + south) for east, south in AROUND[::2])
    return any(
        board.holds(each) and not maps.has_seen(board, state.fog, each) and maps.sees(board, cell, each)
        for each in around
    )


def _explore(state: Campaign, seat: Seat, who: Character, offers: Offers) -> Move | None:
    goal = _unexplored(state, who)
    if (
        goal == who.at
        and "task" in offers
        and state.battle is None
        and any(door.id in state.locks for door in heists.doors_by(state, who))
    ):
        return _legal(offers["task"], {"task": "break-in-or-out"})
    return None if goal is None else _go_towards(state, seat, who, offers, goal)


def fight(state: Campaign, seat: Seat, who: Character, offers: Offers) -> Move | None:
    """It leaves chance out, so that an NPC's turn replays the same."""
    foes = sorted(whereabouts.enemies(state, who), key=lambda foe: whereabouts.distance(state, who, foe))
    sheet, attacks = sheet_of(state, who), best_attacks(state, who, offers)
    if Condition.FLEEING in who.conditions:
        return _flee(state, seat, who, offers, foes)
    for key in (key for key in offers if key.startswith("attack:gun")):
        for foe in foes:
            if (shot := _legal(offers[key], {"target": foe.aboard or foe.id})) is not None:
                return shot
    for key in ("pull_up", "stand"):
        if key in offers:
            return Move(key)
    if (
        foes
        and "move" in offers
        and not any(arms.reaches(state, who, arm, foes[0]) for arm in sheet.ready if not arm.ranged)
    ):
        blade = max((worth(state, who, arm, foes[0]) for arm in sheet.ready if not arm.ranged), default=0)
        near = whereabouts.distance(state, who, foes[0]) <= sheet.values["move"] + 2
        if not attacks or (near and blade > attacks[0][0]):
            reload = next((key for key in offers if key.startswith("reload:")), None)
            if reload is not None and not near:
                return Move(reload)
            if (move := _go_towards(state, seat, who, offers, foes[0])) is not None:
                return move
    for arm in sheet.arms.values() if foes else ():
        usable = f"draw:{arm.id}" in offers and not arm.facts["a_shield"] and arms.reaches(state, who, arm, foes[0])
        if usable and worth(state, who, arm, foes[0]) > 3 * (attacks[0][0] if attacks else 0):
            return Move(f"draw:{arm.id}")
    if attacks:
        return attacks[0][1]
    if reload := next((key for key in offers if key.startswith("reload:")), None):
        return Move(reload)
    if not foes:
        return _explore(state, seat, who, offers)
    tired = stamina(state, who) * 2 < sheet.values["stamina"]
    return _go_towards(
        state, seat, who, {key: offer for key, offer in offers.items() if key != "sprint" or not tired}, foes[0]
    )


def _flee(state: Campaign, seat: Seat, who: Character, offers: Offers, foes: Sequence[Character]) -> Move | None:
    if "move" not in offers or not foes:
        return None
    board, danger = state.map, foes[0].at
    if board is None or danger is None:
        return Move("move", {"towards": "away"})
    squares = movement.squares(state, seat, who, movement.Way.MOVE)
    return Move("move", {"to": list(max(squares, key=lambda cell: board.scale.between(cell, danger)))})


def _patient(state: Campaign, who: Character) -> Character | None:
    for each in whereabouts.present(state, who.seat):
        fresh = sum(amount for at, amount in each.hurts if at >= state.clock - FIRST_AID_WINDOW + MINUTE) > 3
        if each.side is who.side and not each.dead and not each.build.thing and (fresh or temporary(each)):
            return each
    return None


def _truce(foes: Sequence[Character]) -> bool:
    """Nobody starts a fight while one of them has been talked round."""
    return any(timers.pending(foe, "complies") for foe in foes)


def _free_play(state: Campaign, seat: Seat, who: Character, offers: Offers, rng: Random) -> Move | None:
    for key in (
        "follow:surprise",
        "follow:first-aid",
        "follow:persuade",
        "follow:remove-a-temporary-restriction",
        "stand",
    ):
        pointless = key == "follow:first-aid" and who.opening is not None and who.opening.subject != "injuries"
        if key in offers and not pointless:
            return Move(key)
    if shake := next((key for key in offers if key.startswith("shake_off:")), None):
        return Move(shake)
    if "task" not in offers:
        return None
    foes = [foe for foe in whereabouts.enemies(state, who) if whereabouts.sees(state, who, foe)]
    if foes and not _truce(foes):
        foe = min(foes, key=lambda each: whereabouts.distance(state, who, each))
        task = "locate" if Condition.OBLIVIOUS in foe.conditions else "assess-situation"
        talk = _legal(offers["task"], {"task": task, "targets": [foe.id]}) if rng.random() < 0.6 else None
        return talk or fight(state, seat, who, offers)
    if stamina(state, who) < _SPENT:
        return _legal(offers["task"], {"task": "rest"})
    if (patient := _patient(state, who)) is not None and who.build.spirit > 1 and rng.random() < 0.7:
        return _legal(offers["task"], {"task": "diagnose", "targets": [patient.id]})
    met = next((option.id for option in obligations.deeds(state, who) if str(option.id).startswith("meet:")), None)
    if met and "deed" in offers and rng.random() < 0.2:
        return Move("deed", met)
    if who.lost > who.build.spirit and rng.random() < 0.3 and (rest := _legal(offers["task"], {"task": "rest"})):
        return rest
    return _explore(state, seat, who, offers)


def _run_the_scene(state: Campaign, offers: Offers, rng: Random) -> Move | None:
    cast = [each for each in state.cast.values() if each.standing and not each.secret and not each.build.thing]
    party, foes = ([each for each in cast if each.side is side] for side in (Side.PARTY, Side.FOES))
    in_sight = [foe for foe in foes if any(whereabouts.sees(state, foe, each) for each in party)]
    if (battle := state.battle) is not None:
        stale = battle.turn > LONGEST_BATTLE or (battle.turn > LONGEST_LULL and not in_sight)
        return Move("end_battle") if stale and "end_battle" in offers else None
    played_out = state.screen.lull > (LONGEST_LULL if foes else 2) * len(state.seats)
    if "ready_scene" in offers and (not party or not (foes or state.scene) or played_out):
        keys, ready_made = list(scenes.ready_scenes()), {each.name for each in samples().values()}
        own_party = any(each.seat and each.name not in ready_made for each in party) or bool(party and not state.scene)
        return Move("ready_scene", {"key": keys[state.scene % len(keys)], "with_party": not own_party})
    if _truce(in_sight):
        return Move("time", {"amount": 1, "unit": "minute"})
    if "battle" in offers and any(turns.fighting(foe) for foe in in_sight) and rng.random() < 0.6:
        return Move("battle")
    return Move("first_sight") if in_sight and "first_sight" in offers and rng.random() < 0.5 else None


def _roll(state: Campaign, seat: Seat, offer: Offer) -> Move:
    plan = state.plans[seat]
    answer: dict[str, Json] = {"haste": _HASTE[plan.task]} if plan.task in _HASTE else {}
    patient = state.cast.get(plan.targets[0]) if plan.task == "diagnose" and plan.targets else None
    if (
        patient is not None
        and (ailments := temporary(patient))
        and not any(at >= state.clock - FIRST_AID_WINDOW for at, _ in patient.hurts)
    ):
        answer["subject"] = ailments[0].key
    return _legal(offer, answer) or Move("roll", {})


def advise(state: Campaign, seat: Seat, listed: Sequence[Offer], rng: Random) -> Move:
    offers, move = {offer.id: offer for offer in listed}, None
    if "determination" in offers:
        return Move("determination" if offers["determination"].label.startswith(_WORTH_A_POINT) else "pass")
    if "last_word" in offers:
        return Move("last_word", "die")
    if "plea" in offers:
        return Move("plea", "comply")
    if "ready_made" in offers and isinstance(question := offers["ready_made"].question, OneOf):
        names = {each.name for each in state.cast.values() if each.seat}
        return Move(
            "ready_made",
            next((each.id for each in question.options if each.label not in names), question.options[0].id),
        )
    if "improved" in offers:
        return Move("improved")
    if "roll" in offers and seat in state.plans:
        return _roll(state, seat, offers["roll"])
    if seat == GM and ("end_battle" in offers or "ready_scene" in offers):
        move = _run_the_scene(state, offers, rng)
    if move is None and (who := state.acting()) is not None and who.player == seat:
        move = fight(state, seat, who, offers)
    elif move is None and seat != GM and state.battle is None:
        move = _free_play(state, seat, state.cast[seat], offers, rng)
    if move is not None and move.offer in offers:
        return move
    usual = next((offer for offer in listed if offer.role is Role.PASS or offer.id == "skip"), None)
    return (
        Move(usual.id)
        if usual is not None
        else random_move([offer for offer in listed if offer.question.possible], rng)
    )


async def play_one(state: Campaign) -> None:
    """The bot plays the turn of the NPC who is acting."""
    battle, piloting = state.battle, state.screen.piloting
    go, state.screen.piloting = battle.go if battle is not None else None, True
    for _ in range(_MOST_STEPS_A_GO):
        if battle is None or state.battle is not battle or battle.go is not go or (who := state.acting()) is None:
            break
        offers = {offer.id: offer for offer in floor.personal(state, GM)}
        move = fight(state, GM, who, offers)
        if move is None or move.offer not in offers:
            move = Move("end_turn") if "end_turn" in offers else random_move(list(offers.values()), Random(0))
        offer = offers[move.offer]
        if (work := offer.call(offer.question.parse(move.answer))) is not None:
            await work
    state.screen.piloting = piloting


async def autopilot(state: Campaign) -> None:
    """Until a player is up, and for one turn at most."""
    if not state.screen.autopilot or state.screen.piloting or (battle := state.battle) is None:
        return
    last = battle.turn + 1
    while (
        state.battle is battle
        and battle.turn <= last
        and (who := state.acting()) is not None
        and not who.seat
        and GM not in state.plans
    ):
        go = battle.go
        await play_one(state)
        if battle.go is go:
            return


def _offers(state: Campaign, seat: Seat, played: object) -> list[Offer]:
    if (who := state.acting()) is None or who.seat:
        return []

    async def run() -> None:
        await play_one(state)
        await autopilot(state)

    return [Offer("bot", f"Let the bot play {who.name}", run, weight=0.01)]


_LETTING = Later(0.01, _offers)
hooks.OF_THE_GM.append(lambda state: [_LETTING])
