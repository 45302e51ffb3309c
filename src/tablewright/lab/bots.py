"""Bots by name. Each picks a move for a seat that is being waited for, from what that seat may know."""

import sys
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from importlib.util import decode_source
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any
from zlib import crc32

from tablewright.engine.log import Seat
from tablewright.engine.match import Match
from tablewright.engine.offers import Move, Offer
from tablewright.engine.refusals import Illegal, shown
from tablewright.lab.search import LEVELS, Level, think

Bot = Callable[[Match[Any], Seat, Random], Move]
LARGEST_FILE = 1_000_000


def _random(match: Match[Any], seat: Seat, rng: Random) -> Move:
    return match.any_move(seat, rng)


def _rules(match: Match[Any], seat: Seat, rng: Random) -> Move:
    move = match.suggest(seat, rng)
    assert move is not None
    return move


def searching(level: Level) -> Bot:
    return lambda match, seat, rng: think(match, seat, rng, level).move


BOTS: dict[str, Bot] = {"random": _random, "rules": _rules, "search": searching(LEVELS["hard"])}


def source_of(name: str) -> str | None:
    """The text of the file that `FILE.py:Class` names. It travels with the job, so workers need no copy."""
    file = name.rpartition(":")[0]
    if not file.endswith(".py"):
        return None
    try:
        with Path(file).expanduser().open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise Illegal(f"The bot file {file} is larger than the limit of {LARGEST_FILE:,} bytes.")
        return data.decode("utf-16") if data[:2] in (b"\xff\xfe", b"\xfe\xff") else decode_source(data)
    except OSError as error:
        raise Illegal(f"The bot file {file} cannot be read: {error.strerror}.") from error
    except (SyntaxError, ValueError) as error:
        raise Illegal(f"The bot file {file} is not UTF-8 text.") from error


@lru_cache(maxsize=16)
def _module(file: str, source: str) -> ModuleType:
    module = ModuleType(f"tablewright_bot_{crc32(source.encode())}")
    module.__file__ = file
    # Dataclasses look their module up by name.
    sys.modules[module.__name__] = module
    exec(compile(source, file, "exec"), module.__dict__)
    return module


def _own(name: str, source: str | None) -> Bot:
    where, _, title = name.rpartition(":")
    try:
        choose = getattr(import_module(where) if source is None else _module(where, source), title)().choose
    except (Exception, SystemExit) as error:
        raise Illegal(f"The bot {name} cannot be loaded: {type(error).__name__}: {error}") from error

    def bot(match: Match[Any], seat: Seat, rng: Random) -> Move:
        move = choose(match.imagine(seat, rng.getrandbits(32)), seat, rng)
        if not isinstance(move, tuple | list) or len(move) != 2:
            raise TypeError(f"{title}.choose gave {shown(move)}, and must give a pair: (offer, answer).")
        offer, answer = move
        return Move(offer.id if isinstance(offer, Offer) else offer, answer)

    return bot


def find_bot(name: str, source: str | None = None) -> Bot:
    """A bot of one's own is made afresh at each call, and is shown only imagined matches."""
    if name in BOTS:
        return BOTS[name]
    kind, _, level = name.partition(":")
    if kind == "search":
        if level not in LEVELS:
            raise Illegal(f"The search bot has no level {shown(level)}; the levels are {', '.join(LEVELS)}.")
        return searching(LEVELS[level])
    if not (kind and level):
        raise Illegal(f"There is no bot {shown(name)}; the bots are {', '.join(BOTS)}, and FILE.py:Class for your own.")
    return _own(name, source_of(name) if source is None else source)
