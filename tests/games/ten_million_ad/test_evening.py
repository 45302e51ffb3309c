import pytest

import tablewright
from tablewright import Illegal
from tablewright.games.ten_million_ad.vocabulary import Due, Stat
from tests.games.ten_million_ad.situations import ids, owed, table

SHEET = {
    "species": "delver",
    "people": "holds",
    "stats": ["wise", "savage", "cunning", "gregarious"],
    "rank": "corporal",
    "weapon": "Pick",
    "reach": "touch",
    "tag": "deadly",
}


def fresh():
    match = tablewright.new("ten-million-ad", seed=1)
    match.play("mc", "ready_world")
    match.play("mc", "go_on")
    return match


def test_a_build_is_checked_and_a_trait_needs_the_species_consent():
    match = fresh()
    with pytest.raises(Illegal, match="only once"):
        match.play("p1", "character", {**SHEET, "name": "A", "stats": ["wise"] * 4})
    match.play("p1", "character", {**SHEET, "name": "A"})
    match.play("p2", "character", {**SHEET, "name": "B", "rank": "lieutenant"})
    assert owed(match.state, "trait") == {"p1": 2, "p2": 1}
    trait, (a, b) = {"kind": "trait", "name": "Old", "effect": "stat:wise"}, match.state.characters.values()
    match.play("p1", "trait", trait)
    assert a.stat(Stat.WISE) == 2
    match.play("p2", "agree")
    assert (a.stat(Stat.WISE), b.stat(Stat.WISE), match.state.species["delver"].traits) == (3, 2, ["Old"])
    with pytest.raises(Illegal, match="only once"):
        match.play("p1", "trait", trait)
    match.play("p1", "trait", {"kind": "skill", "name": "Dig", "effect": "ability", "permits": "tunnel"})
    assert set(owed(match.state, "consent")) == {"mc", "p2"}


@pytest.mark.parametrize(
    ("statement", "rating"),
    {
        "saved": 3,
        "suspect": -3,
        "comrade": 2,
        "failed": -2,
        "confidence": 1,
        "rumours": -1,
        "close": 2,
        "outdo": -1,
    }.items(),
)
def test_a_statement_goes_on_the_named_players_sheet(statement, rating):
    match = fresh()
    for seat, name in (("p1", "Kesh"), ("p2", "Oolun"), ("p3", "Grond")):
        match.play(seat, "ready_character", name)
    match.play("p1", "bond", {"other": "p2", "statement": statement})
    kesh, oolun, _ = match.state.members
    assert (oolun.trust["p1"].rating, kesh.trust, match.state.leader) == (rating, {}, "p2")
    assert "lore" in ids(match, "p2")
    with pytest.raises(Illegal, match="must differ"):
        match.play("p1", "bond", {"other": "p3", "statement": statement})


@pytest.mark.parametrize(
    ("statement", "other", "ratings"),
    [
        ("prey", "delver", (-1, -1, 0)),
        ("baffling", "delver", (0, -1, 0)),
        ("akin", "holds", (0, 1, 0)),
        ("war", "holds", (-1, -1, 0)),
        ("trade", "holds", (1, 1, 0)),
        ("dominant", "holds", (-1, 0, -1)),
        ("harmless", "holds", (1, 0, 1)),
        ("pact", "holds", (0, -1, 0)),
    ],
)
def test_politics_shifts_trust_in_the_stated_direction(statement, other, ratings):
    match, war, (kesh, oolun, grond) = table()
    war.owe("p1", Due.POLITICS, "speak", count=2)
    match.play("p1", "politics", {"statement": statement, "other": other})
    assert (kesh.trust["p3"].rating, grond.trust["p1"].rating, oolun.trust["p3"].rating) == ratings
    assert list(owed(war, "lore")) == ["p2"]


@pytest.mark.parametrize("seats", [4, 6])
def test_bots_set_up_and_play_a_campaign_to_its_end(seats):
    match = tablewright.new("ten-million-ad", seed=2, seats=seats, options={"length": "single"})
    for _ in range(3000):
        if not match.over:
            match.play(seat := match.waiting[0], *match.suggest(seat))
    assert match.over
    assert len(match.state.lore) >= 4 * (seats - 1)


def test_a_late_joiner_gets_trust_both_ways_with_the_trust_effect_on_their_own_ratings():
    match, war, _ = table()
    match.add_seat()
    match.play("p4", "character", {**SHEET, "name": "D", "rank": "lieutenant"})
    match.play("p4", "trait", {"kind": "skill", "name": "Warm", "effect": "trust"})
    match.play("p1", "size_up", {"p4": 1})
    match.play("p4", "bond", {"other": "p1", "statement": "failed"})
    assert (war.characters["p4"].trust["p1"].rating, war.characters["p1"].trust["p4"].rating) == (2, -2)
