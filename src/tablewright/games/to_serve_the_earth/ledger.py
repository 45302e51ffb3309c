"""Karma and Darma. Every change is a posting, so a player's points always equal the sum of their ledger."""

from tablewright.engine.log import Kind, counted, tell
from tablewright.games.to_serve_the_earth.sheets import Player, Posting
from tablewright.games.to_serve_the_earth.state import World

POSTINGS_KEPT = 12


def post(player: Player, reason: str, karma: int = 0, darma: int = 0) -> None:
    player.karma += karma
    player.darma += darma
    player.ledger.append(Posting(karma, darma, reason))
    if len(player.ledger) > POSTINGS_KEPT:
        first, second = player.ledger[:2]
        player.ledger[:2] = [Posting(first.karma + second.karma, first.darma + second.darma, "Brought forward")]


def receive(world: World, player: Player, problems: int) -> None:
    """Every second Problem that somebody keeps or buys is a point of Darma."""
    earned, odd = divmod(player.odd + problems, 2)
    player.odd = 0 if world.options.darma_per_roll else odd
    if earned:
        post(player, f"Took on {counted(problems, 'Problem')}", darma=earned)
        tell(Kind.DETAIL, player.ref, f": +{earned} Darma for Problems taken on.", by=player.seat, rule="darma")
