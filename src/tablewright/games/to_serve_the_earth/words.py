"""The game's data files, and the small questions that many rules share."""

from collections.abc import Iterable, Sequence
from functools import cache

from tablewright.content import read_data
from tablewright.engine.log import Record, Seat
from tablewright.engine.questions import Number, Objection, OneOf, Option, Text, labelled
from tablewright.engine.refusals import Illegal
from tablewright.games.to_serve_the_earth.hexes import Terrain
from tablewright.games.to_serve_the_earth.sheets import Asset, Stat, Trade
from tablewright.games.to_serve_the_earth.state import World

NAME, PHRASE, PROSE = 40, 100, 600
ASSETS = labelled({asset: asset.value for asset in Asset})
STATS = labelled({stat: stat.value for stat in Stat})
TRADES = labelled({trade: trade.value for trade in Trade})
TERRAINS = labelled({terrain: terrain.title() for terrain in Terrain})


class Sketch(Record):
    """A robot's words, without its figures."""

    name: str
    model: str
    directive: str
    desire: str
    part: str
    use: str
    quirk: str


class Ideas(Record):
    """For bots, and for people who are stuck."""

    factions: list[tuple[str, str]]
    robots: list[Sketch]
    details: list[str]
    problems: list[str]
    fallout: list[str]
    scenes: list[str]
    complications: list[str]
    parts: list[tuple[str, str]]
    quirks: list[str]
    facts: list[str]
    aims: dict[Stat, list[str]]
    directives: dict[Trade, list[str]]


@cache
def ideas() -> Ideas:
    return read_data(__name__, "ideas.toml", Ideas)


def phrase(world: World, label: str, stock: Sequence[str], optional: bool = False) -> Text:
    """A line of text, with two ideas that change as play goes on."""
    # Paying a debt often takes a serial number, and the two must not cancel out.
    turn = world.serial + len(world.debts) + 2 * sum(debt.count for debt in world.debts)
    return Text(label, PHRASE, optional, ideas=[stock[(2 * turn + step) % len(stock)] for step in (0, 1)])


@cache
def steps(label: str, least: int, most: int, rule: str = "", hint: str = "") -> Number:
    """A small number, picked with one tap."""
    usual = {number: str(number) for number in range(least, most + 1)}
    return Number(label, least, most, default=least, usual=usual, rule=rule, hint=hint)


def because(message: str, rule: str) -> Objection:
    return lambda _: Illegal(message, rule)


def which_hex(label: str, hexes: Iterable[str], refusal: str, rule: str) -> OneOf[str]:
    options = [_hex_option(at) for at in hexes]
    return OneOf(label, options, initial=options[0].id if len(options) == 1 else None, why_not=because(refusal, rule))


@cache
def _hex_option(at: str) -> Option[str]:
    return Option(at, at, at, at)


def which_player(world: World, label: str, seats: Iterable[Seat]) -> OneOf[Seat]:
    options = labelled({seat: world.players[seat].title for seat in seats})
    return OneOf(label, options, initial=options[0].id if len(options) == 1 else None)
