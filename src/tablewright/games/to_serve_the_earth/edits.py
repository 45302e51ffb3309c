"""Housekeeping that can be done at any time: the GM's awards, standing answers, and the words on the cards."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from tablewright.engine.log import Kind, Seat, counted, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Form, Number, OneOf, Option, Question, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.to_serve_the_earth import attempts, factions, judging, land, units
from tablewright.games.to_serve_the_earth.consequences import MOST_GOOD_DICE
from tablewright.games.to_serve_the_earth.hexes import Design, Facility, Terrain
from tablewright.games.to_serve_the_earth.ledger import post
from tablewright.games.to_serve_the_earth.sheets import Asset, Deal, Edge, FixedRoll, Habit, Part, Robot, Unit
from tablewright.games.to_serve_the_earth.state import FACTION_TURN, Chore, Phase, World
from tablewright.games.to_serve_the_earth.words import NAME, PHRASE, PROSE, TERRAINS, steps, which_hex, which_player

Fields = dict[str, Question[Any]]
_AWARDS = {
    "karma": "Karma",
    "darma": "Darma",
    "good": "Good Consequence dice",
    "actions": "bonus faction actions",
    **{asset.value: f"Growth dice for {asset}" for asset in Asset},
}
_FIXED_ROLLS = {FixedRoll.MARCH: "long move", FixedRoll.GROWTH: "Growth roll", FixedRoll.RECKONING: "Consequences roll"}
_REASONS = ("Good roleplay", "A hard choice", "A challenge overcome", "A big risk on a Quirk")
_HABITS = labelled(
    {Habit.ASK: "Ask me each time", Habit.HELP: "Always offer my Karma", Habit.STAY_OUT: "Leave me out of it"}
)


def edit(
    name: str,
    label: str,
    fields: Callable[[], Fields],
    run: Callable[..., None],
    role: Role = Role.EDIT,
    subject: str | None = None,
) -> Offer:
    """`subject` is the field that says what is overwritten, or "" for something of the seat's own."""
    writes = None if subject is None else lambda answer: f"{name}:{answer.get(subject, '')}"
    return Offer(name, label, lambda answer: run(**answer), lambda: Form("", fields(), dict), role, writes=writes)


def _award(world: World, seat: Seat, what: str, amount: int, reason: str) -> None:
    player, robot = world.players[seat], world.robot(seat)
    if what in ("karma", "darma"):
        post(player, reason or "From the GM", **{what: amount})
    elif what == "good":
        if robot is None or world.phase is not Phase.PLAY or world.options.no_consequences:
            raise Illegal("Good Consequence dice go to a robot that is in play.", "advancement")
        if robot.good + amount > MOST_GOOD_DICE:
            raise Illegal(f"A robot gets {MOST_GOOD_DICE} Good Consequence dice an episode at most.", "advancement")
        robot.good += amount
    elif what == "actions":
        player.faction.actions += amount
        if world.phase is Phase.ACTIONS and player.faction.mapped and seat not in world.pending:
            world.pending.append(seat)
    else:
        player.faction.favour[Asset(what)] = player.faction.favour.get(Asset(what), 0) + amount
    tell(Kind.EVENT, player.ref, f": +{amount} {_AWARDS[what]}. {reason}".rstrip(), by=world.gm, rule="karma")


def _award_fields(world: World) -> Fields:
    return {
        "seat": which_player(world, "To whom?", world.after(world.gm)[:-1]),
        "what": OneOf("What?", labelled(_AWARDS), initial="karma"),
        "amount": steps("How many?", 1, 5),
        "reason": Text("For what?", PHRASE, optional=True, ideas=_REASONS),
    }


def which_robot(robots: list[Robot]) -> OneOf[Robot]:
    return OneOf("Which robot?", [Option(robot.id, robot.name, robot) for robot in robots])


def _deal_fields(world: World) -> Fields:
    return {
        "robot": which_robot(attempts.cast_of(world)),
        "text": Text("What it suffers", PHRASE, ideas=("The mission fails", "It loses its standing")),
        "price": Number("Bad Consequences that this pays off", 1, 20, default=3),
        "karma": steps("Karma lost", 0, 6),
        "darma": steps("Darma lost", 0, 6),
    }


def _offer_deal(robot: Robot, **terms: Any) -> None:
    robot.deal = deal = Deal(**terms)
    price = counted(deal.price, "Bad Consequence")
    tell(Kind.DETAIL, "The GM offers ", robot.ref, f" a deal for {price}: {deal.text}", rule="consequences")


def _part_owners(world: World) -> list[Robot | Unit]:
    owners: list[Robot | Unit] = [*attempts.cast_of(world), *world.units.values()]
    return [owner for owner in owners if owner.parts]


def _part_fields(world: World) -> Fields:
    owned = [(owner, part) for owner in _part_owners(world) for part in owner.parts]
    return {"lost": OneOf("Which Part?", [Option(p.id, f"{p.name} ({r.name})", (r, p)) for r, p in owned])}


def _lose_part(lost: tuple[Robot | Unit, Part]) -> None:
    lost[0].parts.remove(lost[1])
    tell(Kind.EVENT, lost[0].ref, f" loses its {lost[1].name}.", rule="parts")


def _outlaw(robot: Robot) -> None:
    robot.renegade = not robot.renegade
    news = " abandons the Purpose, and is a renegade." if robot.renegade else " returns to the Purpose."
    tell(Kind.EVENT, robot.ref, news, rule="robots")


def _losses(world: World) -> dict[str, tuple[Seat, str, Callable[[], None]]]:
    """What a harsh consequence can take away: whose it is, its name, and how."""

    def scrap(unit: Unit) -> None:
        del world.units[unit.id]

    def raze(at: str, facility: Facility) -> None:
        world.hexes[at].facilities.remove(facility)
        world.faction(facility.seat).lost = True

    def cede(at: str, seat: Seat) -> None:
        hex_ = world.hexes[at]
        hex_.claims, hex_.facilities, hex_.site, hex_.steps = [], [], None, 0
        world.faction(seat).lost = True

    found: dict[str, tuple[Seat, str, Callable[[], None]]] = {
        unit.id: (unit.seat, unit.name, partial(scrap, unit)) for unit in world.units.values()
    }
    for at, hex_ in world.hexes.items():
        for built in hex_.facilities:
            if built.design is not Design.OUTPOST:
                found[built.id] = built.seat, f"{built.name} at {at}", partial(raze, at, built)
        if len(hex_.claims) == 1 and hex_.outpost is None:
            found[at] = hex_.claims[0], at, partial(cede, at, hex_.claims[0])
    return found


def _strike_fields(world: World) -> Fields:
    harms = {"problem": "A new map problem", "threat": "A higher Threat"}
    harms |= {asset.value: f"−1 {asset}" for asset in Asset}
    if not world.busy:
        harms |= {key: f"{world.players[seat].title} loses {name}" for key, (seat, name, _) in _losses(world).items()}
    return {
        "seat": which_player(world, "Whose action?", world.order),
        "harm": OneOf("What follows?", labelled(harms)),
        "reason": Text("What went wrong?", PHRASE, optional=True),
    }


def _strike(world: World, seat: Seat, harm: str, reason: str) -> None:
    player, loss = world.players[seat], _losses(world).get(harm)
    if loss is not None and loss[0] != seat:
        raise Illegal("That belongs to another faction.", "factions")
    if not player.faction.home or (harm, 1) in player.faction.stats.items():
        raise Illegal("That faction has nothing of the kind to lose: a stat is at least 1.", "factions")
    if reason:
        tell(Kind.STORY, reason, by=world.gm)
    if loss is not None:
        loss[2]()
        tell(Kind.EVENT, player.ref, f" loses {loss[1]}.", by=world.gm)
    elif harm in ("problem", "threat"):
        world.owe(seat, Chore.PROBLEM if harm == "problem" else Chore.UNREST, 1)
        tell(Kind.EVENT, player.ref, " has brought trouble on its land.", by=world.gm)
    else:
        units.shift_stat(world, seat, Asset(harm), -1)


def _edge_fields(world: World, judge: Seat) -> Fields:
    judged = [seat for seat in world.order if judging.judge(world, seat) == judge]
    terms = {name: field for name, field in judging.terms_fields(0).items() if name != "trouble"}
    which = OneOf("Its next", labelled(_FIXED_ROLLS))
    return {"seat": which_player(world, "Which faction?", judged), "which": which, **terms}


def _set_edge(world: World, judge: Seat, seat: Seat, which: str, **terms: Any) -> None:
    edge, roll, player = Edge(**terms), FixedRoll(which), world.players[seat]
    if edge.need > 1 and roll is not FixedRoll.MARCH:
        raise Illegal("Of these rolls, only a long move can need more victories.", "judging")
    player.faction.edges[roll] = edge
    said = [
        *[counted(edge.bonus, "bonus die", "bonus dice")] * bool(edge.bonus),
        *[counted(edge.victories, "automatic victory", "automatic victories")] * bool(edge.victories),
        *[counted(edge.problems, "automatic Problem")] * bool(edge.problems),
        *[f"{edge.need} net victories needed"] * (edge.need > 1),
        *["a wild plan"] * edge.wild,
    ]
    news = f", next {_FIXED_ROLLS[roll]}: {', '.join(said) or 'the usual terms'}."
    tell(Kind.EVENT, player.ref, news, by=judge, rule="judging")


def _gm_edits(world: World) -> list[Offer]:
    found = [edit("award", "Award", partial(_award_fields, world), partial(_award, world))]
    if world.phase in (Phase.PLAY, Phase.CLOSING) and not world.busy:
        found += [
            edit("deal", "Offer a deal", partial(_deal_fields, world), _offer_deal),
            edit("renegade", "Mark a renegade", lambda: {"robot": which_robot(attempts.cast_of(world))}, _outlaw),
        ]
    if not world.busy and _part_owners(world):
        found.append(edit("lose_part", "A Part is lost", partial(_part_fields, world), _lose_part))
    if world.options.harsher and world.phase in FACTION_TURN:
        found.append(edit("strike", "A direct consequence", partial(_strike_fields, world), partial(_strike, world)))
    return found


def offers(world: World, seat: Seat) -> list[Offer]:
    player = world.players[seat]
    faction = player.faction

    def habits() -> Fields:
        return {
            "habit": OneOf("When somebody else rolls Problems", _HABITS, initial=player.habit),
            "trusting": Flag("When I judge, give the usual terms without asking me", player.trusting),
            "obliging": Flag(
                "Approve requests without asking me",
                player.obliging,
                hint="facilities, unit types, Parts, facts, map problems and work on contested land",
            ),
            "steadfast": Flag("When my faction is attacked, fight on without asking me", player.steadfast),
            "willing": Flag("Agree to faction turns without asking me", player.willing),
        }

    def set_habits(habit: Habit, trusting: bool, obliging: bool, steadfast: bool, willing: bool) -> None:
        player.willing = willing
        player.habit, player.trusting, player.obliging, player.steadfast = habit, trusting, obliging, steadfast
        tell(Kind.EDIT, player.ref, " has new standing answers.", by=seat, rule="karma")

    def card() -> Fields:
        return {
            "name": Text("Its name", NAME, initial=faction.name),
            "dream": Text("Its Dream", PHRASE, initial=faction.dream),
            "leader": Text("Its Leader", NAME, optional=True, initial=faction.leader),
            "notes": Text("Notes", PROSE, optional=True, lines=4, initial=faction.notes),
            "own_name": Text("Your name", NAME, optional=True, initial=player.name),
        }

    def write_card(name: str, dream: str, leader: str, notes: str, own_name: str) -> None:
        faction.name, faction.dream, faction.leader, faction.notes, player.name = name, dream, leader, notes, own_name
        tell(Kind.EDIT, player.ref, " has a rewritten card.", by=seat)

    def place() -> Fields:
        return {
            "at": which_hex("Which hex?", land.territory(world, seat), "Describe a hex of your own.", "mapping"),
            "name": Text("Its name", NAME, optional=True),
            "terrain": OneOf("Terrain", TERRAINS, optional=True),
            "features": Text("Features", PHRASE, optional=True),
        }

    def describe(at: str, name: str, terrain: Terrain | None, features: str) -> None:
        hex_ = world.hexes[at]
        hex_.name, hex_.terrain, hex_.features = name, terrain or hex_.terrain, features
        tell(Kind.EDIT, world.place(at), f" is described. {features}".rstrip(), by=seat)

    def narrate(text: str) -> None:
        tell(Kind.STORY, text, by=seat)

    found = [
        edit("habits", "Standing answers", habits, set_habits),
        edit("narrate", "Narrate", lambda: {"text": Text("What happens?", PROSE, lines=4)}, narrate),
    ]
    if seat in world.order:
        found += [
            edit("faction_card", "Your faction's card", card, write_card),
            edit("describe", "Describe a hex", place, describe, subject="at"),
            *factions.founding_edits(world, seat),
        ]
    if world.phase in FACTION_TURN and not world.busy and seat in (world.gm, judging.judge(world, world.gm)):
        fields, run = partial(_edge_fields, world, seat), partial(_set_edge, world, seat)
        found.append(edit("roll_terms", "Terms for a faction roll", fields, run))
    return found + _gm_edits(world) if seat == world.gm else found
