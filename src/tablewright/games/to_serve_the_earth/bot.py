"""The `rules` bot. It builds, explores, grows and defends; as GM it runs three scenes and judges by the usual terms."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from tablewright.engine.log import Seat
from tablewright.engine.offers import Move, Offer, random_move
from tablewright.engine.questions import Form, Json
from tablewright.games.to_serve_the_earth import council, faction_turn, land
from tablewright.games.to_serve_the_earth.hexes import Stage
from tablewright.games.to_serve_the_earth.sheets import Asset, Trade, Unit
from tablewright.games.to_serve_the_earth.state import Phase, World
from tablewright.games.to_serve_the_earth.tray import Reading
from tablewright.games.to_serve_the_earth.words import ideas

SCENES = 3
# Taken as soon as they are offered, with any answer.
_EAGER = (
    *("found", "contest", "detail", "problem", "unit", "fallout", "place", "unrest", "disband", "aye", "agree"),
    *("approve", "price", "sell", "claim", "hold_turn", "decide_gm", "wear", "fault", "repair", "reward"),
    *("complicate", "embellish", "commend", "vote"),
)
Offers = dict[str, Offer]


def _fields(offer: Offer) -> Any:
    assert isinstance(offer.question, Form)
    return offer.question.fields


def _choices(offer: Offer, field: str) -> list[Any]:
    return list(_fields(offer)[field].options)


def advise(world: World, seat: Seat, offers: Sequence[Offer], rng: Random) -> Move:
    own = {offer.id.partition(":")[0]: offer for offer in reversed(offers)}
    for name in _EAGER:
        if name in own:
            return random_move([own[name]], rng)
    for name, answer in _ANSWERS.items():
        if name in own:
            return Move(own[name].id, answer(world, seat, own[name], rng))
    if "pass" in own:
        return _in_a_window(world, seat, own, rng)
    if "usual" in own:
        grave = world.phase is Phase.PLAY and "consequential" in _fields(own["rule"]) and rng.random() < 0.4
        return _danger(own["rule"], rng) if grave else Move("usual")
    if "done" in own:
        return _faction_move(world, seat, own, rng)
    if "volunteer" in own:
        return Move("leave" if "volunteer" in world.votes.values() or rng.random() < 0.5 else "volunteer")
    if "scene" in own:
        return _direct(world, own, rng)
    if "attempt" in own:
        return _act(world, seat, own, rng)
    if "old_robot" in own and not (_outgrown(world, seat) and rng.random() < 0.5):
        robot = _choices(own["old_robot"], "robot")[-1].id
        return Move("old_robot", own["old_robot"].question.sample(rng) | {"robot": robot})
    if "fit" in own:
        answer = own["fit"].question.sample(rng)
        useful = [o.id for o in _choices(own["fit"], "upgrade") if not o.id.endswith(("Other", "Useful"))]
        return Move("fit", answer | {"upgrade": rng.choice(useful[:3])})
    needed = [offer for offer in offers if offer.id != "fact"] or offers
    return random_move([own["new_robot"]] if "new_robot" in own else needed, rng)


def _outgrown(world: World, seat: Seat) -> bool:
    best = max(sum(robot.now.values()) for robot in world.robots.values() if robot.seat == seat)
    return world.episode > 1 and world.faction(seat).strength > best + 1


def _stake(world: World, seat: Seat, offer: Offer, rng: Random) -> Json:
    """Risk pays when friends have the Karma to buy the Problems."""
    fields = _fields(offer)
    backed = sum(player.karma for player in world.players.values() if player.seat != seat) > 3
    risk = min(
        fields["risk"].most, fields["risk"].least + rng.randint(0, 2) * backed + (not backed and rng.random() < 0.3)
    )
    parts = {"parts": [option.id for option in fields["parts"].options]} if "parts" in fields else {}
    return {"risk": risk, **parts}


def _round(world: World, seat: Seat, offer: Offer, rng: Random) -> Json:
    answer, robot = _stake(world, seat, offer, rng), world.robot(seat)
    if "stat" in _fields(offer) and robot is not None:
        answer["stat"] = max(robot.now, key=robot.now.__getitem__).value
    if "course" in _fields(offer):
        answer["course"] = "terms" if rng.random() < 0.1 else "fight"
    return answer


def _grow(world: World, seat: Seat, offer: Offer, rng: Random) -> Json:
    def margin(asset: Asset) -> int:
        gamble = faction_turn.growth_gamble(world, seat, asset)
        return sum(term.value for term in gamble.pool.action) - 3 * gamble.goal

    return {"stat": max(Asset, key=margin).value, "risk": 3, **({"darma": 1} if "darma" in _fields(offer) else {})}


def _outpost(world: World, seat: Seat, offer: Offer, rng: Random) -> Json:
    def elbow_room(at: str) -> float:
        return sum(not land.peek(world, near).claims for near in world.atlas.around[at]) + 2 * rng.random()

    at = max((option.id for option in _choices(offer, "at")), key=elbow_room)
    return offer.question.sample(rng) | {"at": at, "trade": Trade.UTILITY.value}


def _growth_plan(world: World, seat: Seat) -> str:
    stats = world.faction(seat).stats
    return f"Growth:{min(stats, key=stats.__getitem__)}"


def _gift(world: World, seat: Seat, offer: Offer, rng: Random) -> Json:
    return {"at": rng.choice(_choices(offer, "at")).id, "plan": _growth_plan(world, seat)}


def _write(world: World, seat: Seat, offer: Offer, rng: Random) -> Json:
    """Trouble goes near people, until the map has plenty."""
    free = [option.id for option in _choices(offer, "at")]
    near = [at for at in free if any(land.peek(world, other).claims for other in world.atlas.around[at])]
    benign = offer.id == "gm_detail" and sum(1 for _ in land.all_problems(world)) > 3 * len(world.order)
    answer = {"at": rng.choice(near or free), "text": rng.choice(ideas().details if benign else ideas().problems)}
    return answer | {"benign": True} if benign else answer


def _explore(world: World, seat: Seat, offer: Offer, rng: Random) -> Json:
    return offer.question.sample(rng) | {"claim": True}


def _decide(world: World, seat: Seat, offer: Offer, rng: Random) -> Json:
    options = council.candidates(world)
    fair = max(options, key=lambda at: (not council.cautions(world, at), options[at]))
    voted = council.favourite(world)
    return {"at": voted if voted in options and not council.cautions(world, voted) else fair}


_ANSWERS = {
    "roll": _stake,
    "survey": _stake,
    "reckon": _stake,
    "round": _round,
    "grow": _grow,
    "outpost": _outpost,
    "gift": _gift,
    "gm_detail": _write,
    "gm_problem": _write,
    "explore": _explore,
    "decide": _decide,
}


def _in_a_window(world: World, seat: Seat, own: Offers, rng: Random) -> Move:
    cast = next((cast for cast in world.casts if not cast.settled), None)
    if cast is None:
        return Move("withdraw" if "withdraw" in own and rng.random() < 0.5 else "pass")
    player, rival = world.players[seat], any(side.seat == seat for side in world.sides) or len(world.casts) > 1
    worth_saving = cast.victories > 0 or cast.pool.reading is Reading.LEVEL
    if (
        "offer" in own
        and worth_saving
        and not rival
        and not cast.bids
        and 8 * rng.random() < player.karma + 1 - cast.kept
    ):
        return Move(f"offer:{min(player.karma, cast.kept)}")
    if seat == cast.seat and "destroy" in own and worth_saving and cast.kept <= player.darma:
        return Move("destroy")
    return Move("buy_die" if "buy_die" in own and not cast.victories and player.darma > cast.kept else "pass")


def _danger(offer: Offer, rng: Random) -> Move:
    fields = _fields(offer)
    terms = {"trouble": fields["trouble"].least + 1, "stat": fields["stat"].initial.value, "kind": "ordinary"}
    return Move("rule", terms | {"consequential": True, "bonus": 1, "quirk": rng.random() < 0.3})


def _direct(world: World, own: Offers, rng: Random) -> Move:
    mission = world.mission
    assert mission is not None
    if mission.scene.number < SCENES:
        troubles = [problem.text for _, problem in council.mission_problems(world)] or ["All seems quiet"]
        return Move("scene", f"{rng.choice(ideas().scenes)} The trouble: {rng.choice(troubles)}.")
    solved = [option.id for option in _choices(own["close"], "resolved")][: mission.successes]
    showing = 3 if mission.successes > mission.failures else 2 if mission.successes else 1
    dice = {seat: {"showing": showing, "roleplay": 1} for seat in world.order if seat in _fields(own["close"])}
    synopsis = f"At {world.place(mission.at).name}, the robots {'did some good' if solved else 'were driven off'}."
    return Move("close", {"synopsis": synopsis, "resolved": solved, **dice})


def _act(world: World, seat: Seat, own: Offers, rng: Random) -> Move:
    robot = world.robot(seat)
    assert robot is not None
    if "oppose" in own and rng.random() < 0.07:
        return random_move([own["oppose"]], rng)
    stat = max(robot.now, key=lambda stat: robot.now[stat] - robot.trouble[stat] + 1.5 * rng.random())
    return Move("attempt", {"aim": rng.choice(ideas().aims[stat]), "stat": stat.value})


def _appeal(world: World, unit: Unit, at: str) -> int:
    """Builders look for land to improve; the others for trouble at home, intruders and blank paper."""
    hex_ = land.peek(world, at)
    mine = hex_.claims == [unit.seat]
    if unit.trade is Trade.UTILITY:
        return mine * (4 + (hex_.stage is Stage.CULTIVATED) + 3 * (hex_.site is not None) - len(hex_.facilities))
    intruder = any(other.at == at and other.seat != unit.seat for other in world.units.values())
    return mine * (3 * bool(hex_.problems) + 5 * intruder) + 2 * (hex_.stage is Stage.UNEXPLORED)


def _faction_move(world: World, seat: Seat, own: Offers, rng: Random) -> Move:
    for unit in world.units_of(seat) if "move" in own else ():
        to = max(world.atlas.beside[unit.at], key=lambda at: _appeal(world, unit, at) + rng.random())
        if not unit.moved and _appeal(world, unit, to) + (not _appeal(world, unit, unit.at)) > _appeal(
            world, unit, unit.at
        ):
            return Move("move", {"unit": unit.id, "to": to})

    def suited(offer: Offer | None, trade: Trade | None, field: str = "") -> list[Any]:
        question: Any = offer and (_fields(offer)[field] if field else offer.question)
        options = question.options if offer else []
        mine = [option for option in options if land.peek(world, option.value.at).claims == [seat]]
        return [option for option in mine if trade is None or trade in option.value.actor.trades]

    if threats := suited(own.get("attack"), Trade.SOLDIER, "clash"):
        return Move("attack", {"clash": threats[0].id, "take": True})
    if "construct" in own:
        trades = [unit.trade for unit in world.units_of(seat)]
        trade = min((Trade.UTILITY, Trade.SOLDIER, Trade.DIPLOMAT), key=trades.count)
        if orders := [option.id for option in _choices(own["construct"], "order") if option.id.endswith(trade)]:
            return Move("construct", {"order": orders[0], "directive": rng.choice(ideas().directives[trade])})
    for option in suited(own.get("work"), None, "job"):
        job = option.value
        if (troubles := world.hexes[job.at].problems) and not land.shielded(world, job.at) and rng.random() < 0.6:
            aim = {"aim": "Deal with the trouble", "trade": job.actor.trades[0]}
            return Move("work", {"job": option.id, "problem": troubles[0].id, **aim})
    if jobs := suited(own.get("resume"), Trade.UTILITY):
        return Move("resume", jobs[0].id)
    if jobs := suited(own.get("build"), Trade.UTILITY, "job"):
        return Move("build", {"job": jobs[0].id, "plan": _growth_plan(world, seat)})
    if jobs := suited(own.get("cultivate"), Trade.UTILITY):
        return Move("cultivate", jobs[0].id)
    return random_move([own["upgrade"]], rng) if "upgrade" in own and rng.random() < 0.3 else Move("done")
