"""Random play, with random edits and corrections thrown in."""

from random import Random

import pytest
from msgspec.json import encode

import tablewright
from tablewright.engine.match import Match
from tablewright.engine.offers import random_move

OTHER_OPTIONS = {
    "unopposed_die": "none",
    "self_set_tie": "win",
    "comeback_rank": "earned",
    "arena_weaknesses": "all",
    "purge_aftermath": "on",
}


def check(match):
    assert match.game.decode(encode(match.state)) == match.state
    assert match.waiting
    world = match.seen_by(None)
    traits, segments = [], [segment for arena in world.get("arenas", ()) for segment in arena["segments"]]
    for seat, group in world["groups"].items():
        for column in ("defining", "regular", "peripheral"):
            for trait in filter(None, group[column]):
                assert (len(trait["rank"]) == 2) == (column == "defining")
                assert column == "defining" or "recharge" not in trait
                assert match.suspended or trait["name"] != "a new trait"
                traits.append(trait["id"])
        for institution in group.get("institutions", ()):
            held = [segment for segment in segments if segment["institution"] == institution["id"]]
            assert len(held) + len(institution.get("resting", ())) <= institution["power"]
            assert all(segment["holder"] == seat for segment in held)
    assert len(set(traits)) == len(traits)
    for arena in world.get("arenas", ()):
        assert sum(segment.get("verb", False) for segment in arena["segments"]) == 1
        assert 0 <= arena["bonus"] <= 5


def play_at_random(match, rng):
    seat = rng.choice(match.waiting)
    moves = [offer for offer in match.offers(seat) if offer.plays]
    assert all(offer.question.possible for offer in moves)
    move = match.suggest(seat) if rng.random() < 0.3 else random_move(moves, rng)
    if forecast := next(offer for offer in moves if offer.id == move.offer).foresee(move.answer):
        assert sum(row.chance for row in forecast.chances) == 1
    return match.play(seat, *move)


def meddle(match, rng):
    seat, before = rng.choice(match.seats), match.seen_by(None)
    offer = rng.choice([offer for offer in match.offers(seat) if not offer.plays])
    answer = offer.question.sample(rng)
    if isinstance(answer, dict):
        # Whole random corrections are nearly all refused or removals, so some fields are left out.
        needed = offer.schema["required"]
        answer = {key: value for key, value in answer.items() if key in needed or rng.random() < 0.4}
    try:
        match.play(seat, offer, answer)
    except tablewright.Illegal as refusal:
        assert refusal.__cause__ is None, "an edit broke the action in progress"
        assert match.seen_by(None) == before
        return None
    return offer.id.partition(":")[0]


@pytest.mark.parametrize(("seats", "options"), [(1, {}), (2, OTHER_OPTIONS), (3, {}), (8, OTHER_OPTIONS)])
def test_random_play_keeps_every_sheet_legal_and_cites_only_rules_that_exist(seats, options):
    match, rng = tablewright.new("change", seed=seats, seats=seats, options=options), Random(seats)
    for _ in range(400):
        step = play_at_random(match, rng)
        assert all(entry.rule in match.game.rules() for entry in step.entries if entry.rule)
        check(match)


def test_random_edits_never_break_the_game():
    accepted = set()
    for seed in range(4):
        match, rng = tablewright.new("change", seed=seed, seats=1 + seed), Random(seed)
        for step in range(300):
            if step % 140 == 70:
                match.add_seat()
            for _ in range(1 if match.suspended else 4):
                accepted.add(meddle(match, rng))
                check(match)
            play_at_random(match, rng)
            if step % 10 == 0:
                match = Match.load(match.game, match.save())
                assert not match.disputed
    edits = {"name", "tone", "region", "add_place", "draw", "erase", "rename", "about", "fate", "reorder"}
    corrections = {"correct_trait", "add_trait", "turn_order", "options", "add_institution", "correct_institution"}
    assert accepted >= {*edits, "suggest_name", *corrections, "correct_segment", "correct_founder"}
