"""Who may ask for what, and when."""

import pytest

from tablewright import Illegal
from tablewright.games.ten_million_ad.state import Insight
from tablewright.games.ten_million_ad.vocabulary import Deed, Line, Stat
from tablewright.games.ten_million_ad.words import ready_made
from tests.games.ten_million_ad.situations import act, ids, owed, table


def test_a_player_asks_for_a_pause_and_clears_one_light_line_if_the_mc_agrees():
    match, _, (kesh, *_) = table()
    kesh.marks = [Line.DAZED, Line.SHAKEN, Line.LIMPING]
    match.play("p1", "ask_pause")
    match.play("mc", "pause_no")
    assert "heal" not in ids(match, "p1")
    match.play("p1", "ask_pause")
    match.play("mc", "pause_yes")
    with pytest.raises(Illegal):
        match.play("p1", "heal", "limping")
    match.play("p1", "heal", "dazed")
    assert (kesh.marks, "heal" in ids(match, "p1")) == (["shaken", "limping"], False)


@pytest.mark.parametrize(("refuse", "total"), [(False, 6 + 2 + 1), (True, 6 + 2)])
def test_a_partners_answers_count_towards_the_best_modifier(refuse, total):
    match, war, (_, oolun, _) = table(3, 3)
    oolun.stats[Stat.CUNNING], oolun.insights = 2, [Insight("i1", Deed.SURVEY, "The culvert.")]
    match.play("p1", "danger", {"partners": ["p2"]})
    match.play("p2", "claim:p1", {"survey": True})
    match.play("mc", "rule:p2", {"verdict": "roll", "refuse": refuse})
    match.play("p1", "stay_out:p2")
    match.play("p2", "roll")
    assert (war.cast.seat, war.cast.total) == ("p2", total)


def test_between_campaigns_players_move_and_the_planet_meter_can_be_set():
    match, war, _ = table(1, 1)
    match.play("mc", "decide", {"outcome": "won", "reason": "A rout."})
    match.play("mc", "meters", {"planet": -2, "reason": "Bad news."})
    act(match, "p1", "danger")
    assert (war.campaign, war.planet, war.cast.total, list(owed(war, "mc_move"))) == (None, -2, 2 + 2, ["mc"])


@pytest.mark.parametrize("agreed", [True, False])
def test_a_ready_made_characters_traits_need_the_consent_of_their_species(agreed):
    match, war, (kesh, oolun, _) = table()
    inborn = {trait.name for pc in ready_made().squad if pc.name == "Kesh" for trait in pc.traits if trait.inborn}
    oolun.species = kesh.species
    match.play("p1", "retire")
    match.play("p1", "ready_character", "Kesh")
    assert inborn
    for _ in inborn:
        assert not war.characters["p1"].entered
        match.play("p2", "agree" if agreed else "disagree")
    kept = {trait.name for trait in war.characters["p1"].traits if trait.inborn}
    assert (kept, owed(war, "trait")) == ((inborn, {}) if agreed else (set(), {"p1": len(inborn)}))


def test_trust_does_not_change_during_refreshment():
    match, _, _ = table()
    match.play("p1", "refresh", {"company": ["p2"]})
    match.play("mc", "safe")
    assert "trust" not in ids(match, "p1") + ids(match, "p3")
    match.play("mc", "end_refreshment")
    assert "trust" in ids(match, "p1")


def test_a_closed_move_outlasts_the_scene():
    match, war, _ = table()
    war.closed = [Deed.SABOTAGE]
    match.play("mc", "end_scene")
    assert "sabotage" not in ids(match, "p1")
    match.play("mc", "changed")
    assert "sabotage" in ids(match, "p1")
