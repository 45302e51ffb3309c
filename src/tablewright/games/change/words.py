"""The game's data files: ready-made peoples, and the words that bots and placeholders use."""

from functools import cache

from tablewright.content import read_data
from tablewright.engine.log import Record
from tablewright.games.change.state import Advice, Line, Place, Rank


class People(Record):
    """`traits` are in the starting order: two great, one bad, then good, neutral and poor."""

    name: str
    about: str
    traits: tuple[str, str, str, str, str, str]


class Setting(Record):
    name: str
    tone: str
    region: str
    places: list[Place]
    lines: list[Line]


class Words(Record):
    peoples: list[People]
    setting: Setting
    placeholders: dict[Rank, list[str]]
    advice: dict[Advice, str]
    institutions: list[str]
    verbs: list[str]
    segments: list[str]
    aims: list[str]
    attacks: list[str]
    defences: list[str]
    purges: list[str]


@cache
def words() -> Words:
    return read_data(__name__, "words.toml", Words)
