"""Random play gets to every part of the game."""

from itertools import product
from random import Random

import tablewright
from tablewright.engine.offers import random_move
from tablewright.games.ten_million_ad import outcomes
from tablewright.games.ten_million_ad.vocabulary import Deed, Line, Result, UnitLine

WANTED = {
    *product([*Deed, "hinder"], Result),
    *product(["line"], Line),
    *product(["unit line"], UnitLine),
    *product(["campaign", "planet"], [True, False]),
    *product(["mc"], ["reveal", "limit", "demand", "expose", "commit", "off_screen", "caution", "force", "surprise"]),
    *("pin", "take", "hold", "redeploy", "unveil"),
    *("favour_yes", "trust", "spend_ep", "keep_roll", "alter", "treat", "heal", "pause_yes", "end_refreshment"),
}


def test_random_play_reaches_every_move_result_line_and_meter(monkeypatch):
    seen, follow = set(), outcomes.follow

    def watched(war, attempt, result):
        seen.add(("hinder" if attempt.hinder else attempt.deed, result))
        follow(war, attempt, result)

    monkeypatch.setattr(outcomes, "follow", watched)
    rng, match = Random(1), None
    for step in range(60_000):
        if match is None or match.over:
            match = tablewright.new("ten-million-ad", seed=step, demo=True)
        seat = rng.choice(match.waiting if rng.random() < 0.7 else match.seats)
        if not (offers := match.moves(seat)):
            continue
        offer, answer = random_move(offers, rng)
        planet, units = match.state.planet, list(match.state.units.values())  # An annihilated unit leaves the table.
        match.play(seat, offer, answer)
        war = match.state
        seen.add(offer)
        seen.update(("line", line) for pc in war.members for line in pc.marked)
        seen.update(("unit line", line) for unit in units for line in unit.marks)
        if offer in ("narrate", "plan", "attack"):
            seen.add(("mc", answer.get("move") or answer.get("how")))
        if offer == "meter":
            seen.add(("campaign", answer["way"] > 0))
        if war.planet != planet:
            seen.add(("planet", war.planet > planet))
        if seen >= WANTED:
            break
    assert WANTED - seen == set()
