"""Spending Darma to make something true of the world, in any phase."""

from functools import partial

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Text
from tablewright.games.to_serve_the_earth import judging
from tablewright.games.to_serve_the_earth.ledger import post
from tablewright.games.to_serve_the_earth.state import World
from tablewright.games.to_serve_the_earth.words import PHRASE, ideas


async def _establish(world: World, seat: Seat, text: str) -> None:
    player = world.players[seat]
    asked = f"{player.title} would spend Darma on a fact. Refuse only if it contradicts the record: {text}"
    if await judging.leave(world, judging.judge(world, seat), asked, "darma") and player.darma:
        post(player, "Established a fact", darma=-1)
        world.facts.append(text)
        tell(Kind.EVENT, player.ref, f" establishes a fact: {text}", by=seat, rule="darma")
    else:
        tell(Kind.DETAIL, f"This is not established: {text}", rule="darma")


def offer(world: World, seat: Seat) -> Offer:
    fact = partial(Text, "What is true of the world?", PHRASE, ideas=ideas().facts[world.episode % 2 :][:1])
    run = partial(_establish, world, seat)
    return Offer("fact", "State a fact", run, fact, hint="1 Darma.", rule="darma", weight=0.03)
