"""Fighting the coming battle many times over, out of everybody's sight, with the bot in every seat."""

import math
from collections import Counter
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from tablewright.engine.dice import Throw
from tablewright.engine.log import pending
from tablewright.engine.prompts import Reply
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles import bot, maps
from tablewright.games.knights_and_rifles.battle import turns
from tablewright.games.knights_and_rifles.state import GM, Campaign, Condition, Screen, Side, Stage
from tablewright.props.notebook import Notebook

LONGEST_FIGHT, MOST_STEPS = 30, 4000
USUAL_FIGHTS, MOST_FIGHTERS = 400, 60


class Fate(NamedTuple):
    """`down` counts the fights that they ended unconscious or dead."""

    name: str
    side: Side
    down: int
    dead: int


def staged(state: Campaign) -> Campaign:
    """Secret and unwary foes join in, and everybody knows the ground. Nobody spends Determination."""
    cast = {key: who for key, who in state.cast.items() if who.stage is not Stage.BUILDING and not who.dead}
    copy = msgspec.msgpack.decode(
        msgspec.msgpack.encode(replace(state, cast=cast, plans={}, notebook=Notebook())), type=Campaign
    )
    copy.fog, copy.screen, copy.seats, copy.tally = maps.Fog(off=True), Screen(), [GM], {}
    for who in copy.cast.values():
        who.seat, who.secret, who.determination, who.stage, who.opening = "", False, 0, Stage.PLAYING, None
        who.cease(Condition.OBLIVIOUS)
    if not turns.contested(copy):
        raise Illegal("A fight needs somebody on their feet in the party, and among the foes.")
    if len(copy.cast) > MOST_FIGHTERS:
        raise Illegal(f"At most {MOST_FIGHTERS} figures can rehearse a fight.")
    return copy


async def _fight(state: Campaign) -> None:
    await turns.begin(state)
    while (battle := state.battle) is not None and battle.turn <= LONGEST_FIGHT:
        state.tally["turns"], go = battle.turn, battle.go
        await bot.play_one(state)
        if state.battle is battle and battle.go is go:
            await turns.next_go(state)


def _play(state: Campaign, rng: Random) -> None:
    """Dice fall at random, and whatever is asked the bot answers."""
    token, fight, reply = pending.set([]), _fight(state), None
    try:
        for _ in range(MOST_STEPS * 10):
            asked = fight.send(reply)
            if isinstance(asked, Throw):
                reply: Any = tuple(1 + int(rng.random() * sides) for sides in asked.sides)  # type: ignore[no-redef]
                continue
            offers = {offer.id: offer for offer in asked.offers(GM)} if asked.waiting(asked.offers) else {}
            move = bot.advise(state, GM, list(offers.values()), rng) if offers else None
            reply = (
                None if move is None else Reply(GM, offers[move.offer], offers[move.offer].question.parse(move.answer))
            )
    except StopIteration:
        pass
    finally:
        fight.close()
        pending.reset(token)


class Rehearsal:
    """The fights so far from one position, which comes from `staged`. The same `seed` gives the same fights."""

    def __init__(self, stage: Campaign, seed: int = 0) -> None:
        self._stage, self._rng = stage, Random(seed)
        self._packed = msgspec.msgpack.encode(replace(stage, map=None))
        self._down, self._dead, self._turns = Counter[str](), Counter[str](), 0
        self.wins, self.fights = Counter[Side](), 0

    def fight(self) -> None:
        stage, state = self._stage, msgspec.msgpack.decode(self._packed, type=Campaign)
        # What is frozen is shared, and with it all that has been worked out from it.
        state.map, state.options = stage.map, stage.options
        for key, who in state.cast.items():
            who.build = stage.cast[key].build
        _play(state, self._rng)
        standing = {who.side for who in state.cast.values() if turns.fighting(who)} - {Side.BYSTANDERS}
        self.wins.update(standing if len(standing) == 1 else ())
        self._down.update(key for key, who in state.cast.items() if who.out)
        self._dead.update(key for key, who in state.cast.items() if who.dead)
        self.fights, self._turns = self.fights + 1, self._turns + state.tally.get("turns", 0)

    @property
    def turns(self) -> float:
        return self._turns / self.fights

    @property
    def margin(self) -> float:
        """Of any share, nineteen times in twenty."""
        return min(1, 0.98 / math.sqrt(self.fights))

    @property
    def fates(self) -> list[Fate]:
        return [
            Fate(who.name, who.side, self._down[key], self._dead[key])
            for key, who in self._stage.cast.items()
            if who.side is not Side.BYSTANDERS
        ]
