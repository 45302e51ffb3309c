"""Characters who are ready to play, and the builds of NPCs."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import field

from tablewright.content import read_data
from tablewright.engine.log import Fixed
from tablewright.games.knights_and_rifles.catalogue.cast import Npc
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.shelves import ITEMS
from tablewright.games.knights_and_rifles.state import Build, Carried, Character, Held, Mode, Place, Source

DETERMINATION = 3


class _Thing(Fixed, frozen=True):
    key: str
    place: Place = Place.PACKED
    count: int = 1
    figures: dict[str, Any] = field(default_factory=dict)


class Sample(Fixed, frozen=True):
    """A strength or restriction is `id`, `id:focus` or `id:focus:levels`. `inferred` is what had to be worked out."""

    name: str
    about: str
    period: Period
    ranks: dict[str, int]
    home: str
    picked: tuple[str, ...]
    distinguishing: tuple[str, ...]
    gear: tuple[_Thing, ...]
    languages: tuple[str, ...]
    urges: tuple[str, ...] = ()
    adjusted: dict[str, int] = field(default_factory=dict)
    purse: tuple[int, ...] = ()
    inferred: str = ""


@cache
def samples() -> Mapping[str, Sample]:
    return read_data(__name__.rpartition(".")[0], "characters.toml", dict[str, Sample])


def _held(text: str, source: Source, urges: tuple[str, ...]) -> Held:
    key, focus, levels = [*text.split(":"), "", ""][:3]
    held = Held(key, focus, int(levels or 1), source)
    return held if held.quality.duty is None or key in urges else msgspec.structs.replace(held, mode=Mode.BREAKDOWN)


@cache
def sample_build(key: str) -> Build:
    sample = samples()[key]
    free = ("endurance", f"area-knowledge:{sample.home}")
    lists = ((sample.picked, Source.PICKED), (sample.distinguishing, Source.DISTINGUISHING), (free, Source.FREE))
    qualities = tuple(_held(text, source, sample.urges) for texts, source in lists for text in texts)
    gear = []
    for number, each in enumerate(sample.gear, 1):
        item = ITEMS[each.key]
        own = msgspec.convert(msgspec.to_builtins(item) | each.figures, type(item)) if each.figures else None
        gear.append(Carried(f"g{number}", each.key, each.place, each.count, own=own))
    return Build(**sample.ranks, qualities=qualities, gear=tuple(gear), adjusted=sample.adjusted)  # type: ignore[arg-type]


def become_sample(who: Character, key: str) -> None:
    sample = samples()[key]
    who.name, who.build, who.languages, who.purse = (
        sample.name,
        sample_build(key),
        list(sample.languages),
        list(sample.purse),
    )
    who.about = f"{sample.about}\nInferred: {sample.inferred}" if sample.inferred else sample.about
    who.determination = DETERMINATION


def npc_build(npc: Npc) -> Build:
    """An NPC's figures stand as they are printed."""
    printed = dict.fromkeys(("defense", "caution", "resolve"), npc.passive)
    printed |= {"stamina": npc.stamina, "parry": npc.parry, "armor": npc.armor, "move": npc.move, "wealth": npc.wealth}
    for kind in ("wound", "trauma"):
        printed |= {f"serious_{kind}": npc.serious, f"critical_{kind}": npc.critical}
    soft = npc.armor <= 9 + npc.active
    return Build(
        npc.active,
        npc.active,
        npc.active,
        printed=printed,
        attacks=npc.attacks,
        totals=npc.tasks,
        keywords=("soft",) if soft else ("full",),
    )
