"""Setting a value by hand, and growing the map. All but the GM need consent, and for group decisions so does the GM."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tablewright.engine.log import Kind, Ref, Seat, tell
from tablewright.engine.offers import Offer, Role
from tablewright.engine.questions import Flag, Number, OneOf, Option, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.to_serve_the_earth import atlas, land, options, units
from tablewright.games.to_serve_the_earth.edits import Fields, edit, which_robot
from tablewright.games.to_serve_the_earth.hexes import Design, MapProblem, Stage
from tablewright.games.to_serve_the_earth.ledger import post
from tablewright.games.to_serve_the_earth.sheets import Asset, Robot, Stat, Unit
from tablewright.games.to_serve_the_earth.state import Options, World
from tablewright.games.to_serve_the_earth.words import ASSETS, NAME, PHRASE, which_hex, which_player

_GROUP_DECISIONS = frozenset({"grow_map", "capital", "budget", "options"})
_TALLIES = {"consequence": "Consequence dice", "bad": "Bad Consequences", "credit": "Good Consequences"}
_COLUMNS = {"now": "current {}", "real": "real {}", "trouble": "Trouble dice on {}"}
_FIGURES = _TALLIES | {f"{column}:{stat}": text.format(stat) for column, text in _COLUMNS.items() for stat in Stat}
_WORDS = labelled({"name": "Designation", "model": "Model", "directive": "Directive", "desire": "Desire"})


def _note(*parts: str | Ref) -> None:
    tell(Kind.CORRECTION, "Corrected: ", *parts, ".")


def _any_hex(world: World) -> OneOf[str]:
    return which_hex("Which hex?", world.atlas.places, "There is no such hex.", "claims")


def _points_fields(world: World) -> Fields:
    changes = {name.lower(): Number(f"Change in {name}", -20, 20, default=0) for name in ("Karma", "Darma")}
    return {"seat": which_player(world, "Whose?", world.players), **changes}


def _points(world: World, seat: Seat, karma: int, darma: int) -> None:
    player = world.players[seat]
    if min(player.karma + karma, player.darma + darma) < 0:
        raise Illegal("Karma and Darma cannot fall below 0.", "karma")
    post(player, "Corrected", karma, darma)
    _note(player.ref, f" has {player.karma} Karma and {player.darma} Darma")


def _stat_fields(world: World) -> Fields:
    seat = which_player(world, "Whose?", world.order)
    return {"seat": seat, "asset": OneOf("Which stat?", ASSETS), "value": Number("Its value", 1, 12)}


def _stat(world: World, seat: Seat, asset: Asset, value: int) -> None:
    units.shift_stat(world, seat, asset, value - world.faction(seat).stats[asset])
    _note(world.players[seat].ref, f" has {asset} {value}")


def _robot_fields(world: World) -> Fields:
    robot = which_robot(list(world.robots.values()))
    return {"robot": robot, "figure": OneOf("Which figure?", labelled(_FIGURES)), "value": Number("Its value", 0, 20)}


def _robot(world: World, robot: Robot, figure: str, value: int) -> None:
    column, _, stat = figure.partition(":")
    if stat:
        getattr(robot, column)[Stat(stat)] = value
    else:
        setattr(robot, column, value)
    _note(robot.ref, f": {_FIGURES[figure]} {value}")


def _words_fields(world: World) -> Fields:
    robot = which_robot(list(world.robots.values()))
    return {"robot": robot, "line": OneOf("Which line?", _WORDS), "text": Text("It should read", PHRASE)}


def _words(world: World, robot: Robot, line: str, text: str) -> None:
    setattr(robot, line, text)
    _note(robot.ref, f": {text}")


def _hex_fields(world: World) -> Fields:
    owners = {"nobody": "Nobody", **{seat: world.players[seat].title for seat in world.order}}
    return {
        "at": _any_hex(world),
        "stage": OneOf("Stage", [Option(s.name.lower(), s.name.title(), s) for s in Stage], optional=True),
        "owner": OneOf("Held by", labelled(owners), optional=True),
        "detail": Text("Add a detail", PHRASE, optional=True),
        "problem": Text("Add a map problem", PHRASE, optional=True),
        "raze": Flag("Remove its newest facility"),
    }


def _hex(world: World, at: str, stage: Stage | None, owner: Seat | None, detail: str, problem: str, raze: bool) -> None:
    hex_ = land.touch(world, at)
    if owner is not None and (at == world.capital or hex_.outpost is not None):
        raise Illegal("Zero Prime and an Outpost's hex never change hands.", "claims")
    if raze and (not hex_.facilities or hex_.facilities[-1].design is Design.OUTPOST):
        raise Illegal("There is no facility there that can be removed.", "facilities")
    if raze:
        world.faction(hex_.facilities.pop().seat).lost = True
    if owner == "nobody":
        hex_.claims, hex_.facilities, hex_.site, hex_.steps = [], [], None, 0
    elif owner is not None:
        land.take(world, at, owner)
    hex_.stage = max(hex_.stage if stage is None else stage, Stage.RAW if hex_.claims else Stage.UNEXPLORED)
    if detail:
        land.add_detail(world, world.gm or "p1", at, detail)
    if problem:
        land.add_problem(world, world.gm or "p1", at, problem)
    holders = " and ".join(world.players[seat].title for seat in hex_.claims) or "nobody"
    _note(world.place(at), f" is {hex_.stage.name.title()}, and held by {holders}")


def _problem_fields(world: World) -> Fields:
    choices = [Option(p.id, f"{p.text} ({at})", (at, p)) for at, p in land.all_problems(world)]
    return {
        "which": OneOf("Which?", choices),
        "threat": Number("Threat", 0, 20, hint="0 removes it"),
        "text": Text("Reword it", PHRASE, optional=True),
    }


def _problem(world: World, which: tuple[str, MapProblem], threat: int, text: str) -> None:
    at, problem = which
    problem.threat, problem.text = threat, text or problem.text
    if not threat:
        world.hexes[at].problems.remove(problem)
    _note(problem.ref, f" has Threat {threat}" if threat else " is gone")


def _unit_fields(world: World) -> Fields:
    return {
        "unit": OneOf("Which unit?", [Option(unit.id, unit.name, unit) for unit in world.units.values()]),
        "at": OneOf("Put it at", _any_hex(world).options, optional=True),
        "name": Text("A new name", NAME, optional=True),
        "directive": Text("A new Directive", PHRASE, optional=True),
        "remove": Flag("Remove it"),
    }


def _unit(world: World, unit: Unit, at: str | None, name: str, directive: str, remove: bool) -> None:
    unit.at, unit.name, unit.directive = at or unit.at, name or unit.name, directive or unit.directive
    if remove:
        del world.units[unit.id]
    _note(unit.ref, " is gone" if remove else f" is at {unit.at}")


def _budget_fields(world: World) -> Fields:
    seat = which_player(world, "Whose?", [seat for seat in world.players if seat not in world.order])
    return {"seat": seat, "points": Number("Points to split", options.FEWEST_POINTS, options.MOST_POINTS)}


def _budget(world: World, seat: Seat, points: int) -> None:
    world.faction(seat).budget = points
    _note(world.players[seat].ref, f" founds a faction with {points} points")


def _growth_fields(world: World) -> Fields:
    ring = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if (across, down) not in world.pages]
    choices = [Option(f"{x},{y}", label, [(x, y)]) for (x, y), label in atlas.edges(world.pages).items()]
    choices += [Option("around", "All round: page A becomes the middle cell of a larger map", ring)] * bool(ring)
    return {"pages": OneOf("Where does the new paper go?", choices)}


def _grow_map(world: World, pages: list[atlas.Place]) -> None:
    if len(world.pages) + len(pages) > atlas.MOST_PAGES:
        raise Illegal(f"The map has {atlas.MOST_PAGES} pages at most.", "claims")
    world.pages += tuple(pages)
    tell(Kind.CORRECTION, f"The map grows to {len(world.pages)} pages.")


def _set_options(world: World, **chosen: Any) -> None:
    before, world.options = world.options, Options(**chosen)
    for seat, player in world.players.items():
        if seat not in world.order and player.faction.budget == before.budget:
            player.faction.budget = world.options.budget
    switches = [label for name, label in options.SWITCHES.items() if chosen[name]]
    _note("the table options. ", ". ".join(switches) or "Every switch is off")


def _capital_fields(world: World) -> Fields:
    central = sorted({at for middle in atlas.MIDDLE for at in world.atlas.around[middle]} - {world.capital})
    return {"at": which_hex("Where?", central, "Zero Prime goes near the centre of the map.", "outposts")}


def _move_capital(world: World, at: str) -> None:
    world.hexes[at], world.capital = world.hexes.pop(world.capital), at
    _note(f"Zero Prime is at {at}")


def _name(world: World, name: str) -> None:
    world.name = name
    _note(f"the world is called {name}")


def corrections(world: World, seat: Seat) -> list[Offer]:
    """While an action is in progress, only what it cannot be relying on."""
    idle = not world.busy
    table: list[tuple[str, str, Callable[[World], Fields], Callable[..., None], bool]] = [
        ("grow_map", "Add to the map", _growth_fields, _grow_map, len(world.pages) < atlas.MOST_PAGES),
        ("capital", "Move Zero Prime", _capital_fields, _move_capital, idle and len(world.hexes) == 1),
        ("correct_points", "Karma and Darma", _points_fields, _points, True),
        ("correct_stat", "A faction's stat", _stat_fields, _stat, idle and bool(world.order)),
        ("correct_robot", "A robot's figures", _robot_fields, _robot, idle and bool(world.robots)),
        ("correct_words", "A robot's words", _words_fields, _words, bool(world.robots)),
        ("correct_hex", "A hex", _hex_fields, _hex, idle),
        ("correct_problem", "A map problem", _problem_fields, _problem, idle),
        ("correct_unit", "A work unit", _unit_fields, _unit, idle and bool(world.units)),
        ("budget", "An unequal budget", _budget_fields, _budget, len(world.order) < len(world.players)),
        ("options", "Table options", lambda w: dict(options.options_form(w.options).fields), _set_options, idle),
        ("name_world", "The world's name", lambda w: {"name": Text("Its name", NAME, initial=w.name)}, _name, True),
    ]
    found = [
        edit(name, label, partial(fields, world), partial(run, world), Role.CORRECTION)
        for name, label, fields, run, offered in table
        if offered
    ]
    for offer in found:
        offer.unanimous = offer.id in _GROUP_DECISIONS
    return found
