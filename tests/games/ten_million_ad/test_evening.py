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
    assert set(owed(match.state, "consent")) == {"mc", "p2", "p3"}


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
    step = match.play("p1", "politics", {"statement": statement, "other": other})
    assert [entry.rule for entry in step.entries] == ["politics"]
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


def squad_of(*ranks, effect="tough"):
    """Three characters of one People, whose first pick is a Skill with this effect."""
    match = fresh()
    for seat, rank in zip(("p1", "p2", "p3"), ranks, strict=True):
        match.play(seat, "character", {**SHEET, "name": seat.upper(), "rank": rank})
        for pick in (effect if seat == "p1" else "tough", "scratch")[: 1 + (rank == "corporal")]:
            match.play(seat, "trait", {"kind": "skill", "name": "Drill", "effect": pick})
    return match, match.state


def test_one_of_several_lieutenants_leads():
    match, war = squad_of("lieutenant", "corporal", "lieutenant")
    assert war.leader == ""
    with pytest.raises(Illegal, match="one of its lieutenants"):
        match.play("mc", "leader", "p2")
    match.play("mc", "leader", "p3")
    assert (war.leader, owed(war, "leader")) == ("p3", {})


def test_with_no_lieutenant_the_mc_is_warned_and_names_anybody():
    match, war = squad_of("corporal", "corporal", "corporal")
    assert "has none" in next(offer.hint for offer in match.moves("mc") if offer.id == "leader")
    match.play("mc", "leader", "p2")
    assert war.leader == "p2"


def test_the_first_lieutenant_to_join_takes_over_from_a_corporal():
    match, war, (_, oolun, _) = table()
    oolun.lieutenant = False
    match.add_seat()
    match.play("p4", "character", {**SHEET, "name": "D", "rank": "lieutenant"})
    match.play("p4", "trait", {"kind": "skill", "name": "Drill", "effect": "tough"})
    assert war.leader == "p4"


def test_the_trust_effect_comes_after_politics_and_only_on_its_owners_sheet():
    match, war = squad_of("lieutenant", "corporal", "corporal", effect="trust")
    for seat, one, other in (("p1", "p2", "p3"), ("p2", "p1", "p3"), ("p3", "p1", "p2")):
        match.play(seat, "bond", {"other": one, "statement": "suspect"})
        match.play(seat, "bond", {"other": other, "statement": "confidence"})
    owner, second, _ = war.members
    second.people = "weir"
    for seat, other in (("p1", "weir"), ("p2", "drift"), ("p3", "drift")):
        assert owner.trust["p2"].rating == -3
        for statement in ("war", "akin"):
            match.play(seat, "politics", {"statement": statement, "other": other})
    # The war is lost to the limit, and then comes +1. The other way round would leave −3.
    assert (owner.trust["p2"].rating, owner.trust["p3"].rating) == (-2, -2)
    assert (second.trust["p1"].rating, war.characters["p3"].trust["p1"].rating) == (-2, 1)


def test_the_trust_effect_gained_in_play_applies_at_once():
    match, _, (kesh, oolun, _) = table()
    kesh.ep, kesh.trust["p3"].rating = 5, 3
    match.play("p1", "alter", {"change": "A crest."})
    match.play("p1", "trait", {"kind": "trait", "name": "Crest", "effect": "trust"})
    assert (kesh.trust["p2"].rating, kesh.trust["p3"].rating, oolun.trust["p1"].rating) == (1, 3, 0)


def test_two_statements_of_politics_differ_and_both_are_remembered():
    match, war, _ = table()
    war.owe("p1", Due.POLITICS, "speak", count=2)
    match.play("p1", "politics", {"statement": "war", "other": "holds"})
    with pytest.raises(Illegal, match="must differ"):
        match.play("p1", "politics", {"statement": "war", "other": "weir"})
    match.play("p1", "politics", {"statement": "trade", "other": "holds"})
    assert all(word in war.relations["drift+holds"] for word in ("at war", "trade"))


def test_a_refused_trait_costs_no_pick():
    match = fresh()
    for seat in ("p1", "p2"):
        match.play(seat, "character", {**SHEET, "name": seat})
    match.play("p1", "trait", {"kind": "trait", "name": "Horns", "effect": "deadly"})
    match.play("p2", "disagree")
    assert (match.state.characters["p1"].traits, owed(match.state, "trait")["p1"]) == ([], 2)
