"""Beginning a table: its seats, and the ready-made squad."""

from tablewright.engine.game import Start
from tablewright.engine.log import Kind, tell
from tablewright.engine.refusals import Illegal
from tablewright.games.ten_million_ad import campaign, characters, evening, threats, trust
from tablewright.games.ten_million_ad.state import MC, War
from tablewright.games.ten_million_ad.vocabulary import Due, Stage
from tablewright.games.ten_million_ad.words import ready_made, statements

MOST_PLAYERS = 5
# What each ready-made character says of the next round the table, and of the one after.
_OPENING_BONDS = (("saved", "outdo"), ("comrade", "rumours"), ("close", "failed"), ("confidence", "comrade"))


def begin(start: Start[War]) -> War:
    if start.setup:
        raise Illegal("10 Million A.D. takes no set-up data. Ask for a demo to get the ready-made squad.")
    players = [f"p{number}" for number in range(1, start.seats)]
    # Whoever makes a table gets its first seat: the MC's, unless they only want to try the game.
    war = War([*players, MC] if start.demo else [MC, *players], start.options)
    if start.demo:
        _muster(war)
    else:
        tell(Kind.HEADING, "The first evening")
        for seat in players:
            war.owe(seat, Due.WORLD, "add a Species or a People")
    return war


def _muster(war: War) -> None:
    made, players = ready_made(), war.players
    evening.adopt_world(war)
    war.lore = list(map(threats.copied, made.lore))
    for seat, sheet in zip(players, made.squad, strict=False):
        characters.enlist(war, seat, threats.copied(sheet)).entered = True
    for index, speaker in enumerate(war.members):
        for step in range(1, len(players)):
            other = war.characters[players[(index + step) % len(players)]]
            if step <= 2:
                bond = statements().bonds[_OPENING_BONDS[index % len(_OPENING_BONDS)][step - 1]]
                trust.rate(war, other, speaker, bond.trust, trust.quoted(speaker, bond.says, other.name))
            else:
                trust.take_measure(war, speaker, other, 1)
    war.leader, war.stage = next(pc.seat for pc in war.members if pc.lieutenant), Stage.PLAY
    campaign.open_campaign(war, threats.copied(made.campaigns[0]))
    for card in made.threats[:2]:
        threats.deploy(war, threats.copied(card))
    threats.hold_back(war, threats.copied(made.threats[2]))
    war.narration = made.opening
    tell(Kind.STORY, made.opening, by=MC)


def add_seat(war: War) -> None:
    if len(war.players) >= MOST_PLAYERS:
        raise Illegal(f"A table has one MC and {MOST_PLAYERS} players at most.", "table")
    war.seats.append(seat := f"p{len(war.seats)}")
    if war.stage is not Stage.WORLD:
        war.owe(seat, Due.CHARACTER, "make a character")
