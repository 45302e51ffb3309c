"""The ready-made scenes, and putting somebody new on stage."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from zlib import crc32

from msgspec import field
from msgspec.structs import replace

from tablewright.content import read_data
from tablewright.engine.log import Fixed, Kind, tell
from tablewright.engine.questions import Option
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import maps, whereabouts
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.shelves import NPCS
from tablewright.games.knights_and_rifles.characters import builder
from tablewright.games.knights_and_rifles.characters.samples import become_sample, npc_build
from tablewright.games.knights_and_rifles.state import GM, Build, Campaign, Character, Condition, Side, Stage
from tablewright.props import notebook

MOST_CAST = 400
# With no map, foes begin this many metres from the party.
USUAL_GAP = 10


class _Part(Fixed, frozen=True):
    name: str
    npc: str
    spot: tuple[str, int]
    side: Side = Side.FOES
    oblivious: bool = False
    secret: bool = False
    notes: str = ""


class ReadyScene(Fixed, frozen=True):
    """Its key is also that of its map. `party` are the ready-made characters that suit it, the best first."""

    title: str
    period: Period
    narration: str
    secrets: str
    party: tuple[str, ...]
    cast: tuple[_Part, ...]
    levels: dict[str, str] = field(default_factory=dict)
    dirty: bool = False


@cache
def ready_scenes() -> Mapping[str, ReadyScene]:
    return read_data(__name__, "scenes.toml", dict[str, ReadyScene])


def scene_options() -> list[Option[str]]:
    return [Option(key, f"{scene.title} ({scene.period})", key) for key, scene in ready_scenes().items()]


def enter(
    state: Campaign,
    name: str,
    build: Build,
    side: Side = Side.FOES,
    secret: bool = False,
    near: maps.Cell | None = None,
) -> Character:
    """One of the GM's. Its id shows nothing of how many came before."""
    if len(state.cast) >= MOST_CAST:
        raise Illegal(f"A table holds {MOST_CAST} characters and things at most.")
    key = ""
    while not key or key in state.cast:
        state.screen.made += 1
        key = f"n{crc32(f'{state.screen.made}{name}{state.clock}'.encode()):x}"
    along = next((each.along for each in state.cast.values() if each.side is side and not each.secret), USUAL_GAP)
    who = state.cast[key] = Character(key, name, build, side=side, secret=secret, along=along, free_at=state.clock)
    whereabouts.place(state, who, near)
    state.screen.chosen = key
    return who


def leave(state: Campaign, who: Character) -> None:
    del state.cast[who.id]
    state.plans = {seat: plan for seat, plan in state.plans.items() if plan.actor != who.id}
    if state.battle is not None:
        queue = state.battle.queue
        state.battle.queue = ["" if key == who.id else key for key in queue[:1]] + [
            key for key in queue[1:] if key != who.id
        ]


def new_chapter(state: Campaign, title: str, narration: str) -> None:
    state.scene, state.title, state.narration, state.latest = state.scene + 1, title, narration, None
    tell(Kind.HEADING, title)
    if narration:
        tell(Kind.STORY, narration, by=GM)


def set_scene(state: Campaign, key: str, with_party: bool) -> None:
    """Everybody of the GM's leaves, except those of the party's side."""
    scene, ready = ready_scenes()[key], maps.ready(key)
    state.cast = {
        key: who for key, who in state.cast.items() if who.seat or (who.side is Side.PARTY and not with_party)
    }
    state.battle, state.plans, state.locks, state.spotlight, state.meanwhile = None, {}, {}, GM, state.clock
    state.map, state.fog, state.levels, state.dirty = ready.map, maps.Fog(), dict(scene.levels), scene.dirty
    if with_party:
        state.options = replace(state.options, period=scene.period)
        for number, seat in enumerate(state.seats[1:]):
            who = builder.succeed(state, seat)
            become_sample(who, scene.party[number % len(scene.party)])
            who.at = ready.spots["party"][0]
            builder.enter_play(state, who)
    party = [who for who in state.cast.values() if who.stage is not Stage.BUILDING]
    for who in party:
        who.at = who.opening = who.work = None
    for number, who in enumerate(party):
        whereabouts.place(state, who, ready.spots["party"][number % len(ready.spots["party"])])
    for part in scene.cast:
        who = enter(state, part.name, _build(part.npc), part.side, part.secret, ready.spots[part.spot[0]][part.spot[1]])
        who.notes, who.conditions = part.notes, [Condition.OBLIVIOUS] * part.oblivious
    state.fog, state.screen.lull = maps.Fog(), 0
    whereabouts.look_around(state)
    new_chapter(state, scene.title, scene.narration)
    title = f"Behind the scene: {scene.title}"
    if all(note.title != title for note in state.notebook.notes):
        notebook.add(state.notebook, GM, True, notebook.Sort.NOTE, title, scene.secrets)


@cache
def _build(npc: str) -> Build:
    return npc_build(NPCS[npc])
