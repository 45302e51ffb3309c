"""The ready-made table, with every Trust rating at 0. Each character has armour and a close weapon.

p1 Kesh: Savage +2, Cunning +2, Gregarious −1, Wise 0, deadly, a bonus die to survey. A Corvane of the Drift.
p2 Oolun: Savage −1, Cunning 0, Gregarious +2, Wise +1, volley, the leader. A Mantlekin of the Weirfolk.
p3 Grond: Savage +2, Cunning −1, Gregarious 0, Wise +1, barrage, a Scratch, a bonus die to build. A Delver of the Holds.
"""

import tablewright
from tablewright.games.ten_million_ad.state import Unit


def table(*dice, foe=None, **options):
    match = tablewright.new("ten-million-ad", seed=1, demo=True, dice=dice, options=options)
    war = match.state
    war.units = {"foe": Unit("Foe", id="foe", **foe or {})}
    for pc in war.members:
        for tie in pc.trust.values():
            tie.rating = 0
    return match, war, war.members


def act(match, seat, move, **answer):
    match.play(seat, move, answer)
    if "judge" in ids(match, "mc"):
        match.play("mc", "judge", {"verdict": "roll"})
    match.play(seat, "roll")


def ids(match, seat):
    return [offer.id for offer in match.moves(seat)]


def owed(war, due):
    return {debt.seat: debt.count for debt in war.debts if debt.due == due}


def hard(match, move, /, **answer):
    match.play("mc", "ignored")
    return match.play("mc", move, answer)
