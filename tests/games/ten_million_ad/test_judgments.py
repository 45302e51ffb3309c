from random import Random

import msgspec
import pytest

import tablewright
from tablewright import Illegal
from tablewright.games.ten_million_ad.state import Trait, Unit, Weapon
from tablewright.games.ten_million_ad.vocabulary import Effect, Line, Range, Tag, UnitLine, UnitTag
from tablewright.lab.conformance import choices
from tests.games.ten_million_ad.situations import act, hard, ids, owed, table


def test_sabotage_that_goes_off_early_ignores_armour():
    match, war, _ = table(3, 3)
    act(match, "p1", "sabotage")
    with pytest.raises(Illegal, match="goes off"):
        match.play("mc", "pick", {"picks": ["delayed"], "harm": 2})
    match.play("mc", "pick", {"picks": ["blast"], "harm": 2})
    assert owed(war, "mark") == {"p1": 2}


def test_a_comrade_answers_a_study_and_it_helps_only_demands():
    match, war, _ = table(3, 3, 3, 3)
    act(match, "p2", "study", subject="p1")
    match.play("p2", "pick", {"picks": ["truth"], "words": "His feathers."})
    match.play("p1", "answer", {"answer1": "No."})
    with pytest.raises(Illegal):
        match.play("p2", "danger", {"study": True})
    act(match, "p2", "demand", leverage="reason", study=True)
    assert war.cast.total == 6 + 2 + 1


def test_a_strong_hit_on_technology_tells_both_things():
    match, war, _ = table(5, 5)
    act(match, "p1", "technology")
    assert [(debt.seat, len(debt.items)) for debt in war.debts] == [("mc", 2)]


def test_a_delayed_order_arrives_when_the_mc_says():
    match, _, (_, oolun, _) = table(3, 3)
    act(match, "p2", "source", stuff="gear", item="Rope")
    match.play("mc", "pick", {"picks": ["delay"]})
    assert oolun.gear == []
    match.play("mc", "upkeep", {"delivered": ["p2:0"]})
    assert (oolun.gear, oolun.awaited) == (["Rope"], [])


def test_sneaking_without_risk_needs_no_roll():
    match, war, _ = table()
    match.play("p1", "covert")
    match.play("mc", "judge", {"verdict": "works"})
    assert (war.attempts, war.cast, war.debts) == ({}, None, [])


def test_volley_pins_a_unit_one_size_larger():
    match, war, _ = table(4, 4, foe={"size": 2})
    act(match, "p2", "assault", target="foe", weapon=1)
    match.play("p2", "pick", {"picks": ["pin"], "manner": "cut_off"})
    assert (war.units["foe"].checked, owed(war, "mark_unit")) == ("Cut off", {"mc": 1})


def test_a_deadly_touch_cancels_weak():
    match, war, (kesh, *_) = table(1, 1, foe={"distance": Range.TOUCH})
    kesh.traits.append(Trait("Talons", Effect.DEADLY))
    act(match, "p1", "assault", target="foe", weapon=0)
    assert owed(war, "mark_unit") == {"mc": 2}


def test_a_slow_weapon_is_reloaded_on_the_mcs_word():
    match, _, (kesh, *_) = table(1, 1, foe={"distance": Range.FAR})
    kesh.weapons = [Weapon("Bow", Range.FAR, [Tag.SLOW])]
    act(match, "p1", "assault", target="foe", weapon=1)
    match.play("p1", "reload")
    assert not kesh.weapons[0].loaded
    match.play("mc", "reload_yes")
    assert kesh.weapons[0].loaded


def test_characters_inside_an_ally_use_its_size_and_the_leader_marks_its_lines():
    match, war, _ = table(foe={"size": 3})
    war.units["levy"] = Unit("Levy", 2, id="levy", ally=True)
    match.play("mc", "field", {"terrain": 0, "host": "levy", "away": ["p3"]})
    hard(match, "attack", unit="foe", target="levy", how="caution")
    assert (owed(war, "mark_unit"), owed(war, "mark")) == ({"p2": 3}, {"p1": 2, "p2": 2})


@pytest.mark.parametrize(
    ("foe", "moves"),
    [
        ({"size": 3}, False),
        ({"size": 3, "tags": [UnitTag.MOBILE]}, True),
        ({"size": 2}, True),
        ({"size": 2, "marks": [UnitLine.DISORGANISED]}, False),
    ],
)
def test_who_can_redeploy_without_hold_in_a_canyon(foe, moves):
    match, war, _ = table(foe=foe)
    war.terrain, war.screen.reserve = 3, {}
    match.play("mc", "ignored")
    assert ("redeploy" in ids(match, "mc")) == moves


def test_a_unit_with_hold_cannot_attack_in_force():
    with pytest.raises(Illegal, match="in force"):
        hard(table(foe={"hold": 1})[0], "attack", unit="foe", target="squad", how="force")


def test_units_split_and_merge():
    match, war, _ = table(foe={"size": 3})
    hard(match, "redeploy", unit="foe", distance="far", split=1, size=2)
    assert [unit.size for unit in war.enemies] == [2, 1]
    hard(match, "redeploy", unit="foe", distance="far", merge=war.enemies[1].id, size=3, lines=["shaken"])
    assert [(unit.size, unit.marks) for unit in war.enemies] == [(3, ["shaken"])]


def test_a_routed_unit_cannot_attack_and_scatters():
    match, war, _ = table(foe={"marks": [UnitLine.ROUTED]})
    with pytest.raises(Illegal):
        hard(match, "attack", unit="foe", target="squad", how="caution")
    match.play("mc", "end_battle")
    assert war.units == {}


def test_moves_that_pin_take_and_expose():
    match, war, (kesh, *_) = table()
    war.squad.defended = True
    hard(match, "pin", unit="foe", target="squad", manner="driven")
    hard(match, "take", thing="p1:kit")
    hard(match, "narrate", move="expose")
    assert (war.squad.checked, kesh.kits, war.squad.defended) == ("Driven back", 0, False)


def test_an_off_screen_move_is_unseen_until_revealed():
    match, war, _ = table()
    step = hard(match, "plan", move="off_screen", secret="A spy.")
    assert "A spy" not in str([match.seen_by("p1"), *(e.text() for e in step.entries if e.reaches("p1"))])
    match.play("mc", "unveil", war.screen.plans[0].id)
    assert match.seen_by("p1")["narration"] == "A spy."


def test_six_damage_kills_unless_there_is_a_scratch_and_a_dead_character_is_replaced():
    match, war, (kesh, _, grond) = table()
    for seat in ("p1", "p3"):
        hard(match, "narrate", move="reveal", victim=seat, harm=6)
    match.play("p3", "mark", ["scratch", "dazed", "shaken", "limping", "bleeding", "unconscious"])
    assert (kesh.alive, grond.free, "survey" in ids(match, "p3")) == (False, [Line.DEAD], False)
    match.play("p1", "give_up")
    match.play("p1", "ready_character", "Irrit")
    assert (set(owed(war, "size_up")), grond.trust.keys()) == ({"p1", "p2", "p3"}, {"p2"})


def test_a_third_lost_campaign_gives_humanity_the_planet():
    match, war, (kesh, *_) = table()
    war.planet = war.campaign.meter = -2
    match.play("mc", "meter", {"way": -1, "effect": "It falls.", "harm": "Fire.", "fate": "destroyed"})
    assert (match.game.winners(war), kesh.ep) == (["mc"], 0)


def test_an_override_needs_a_reason():
    match, _, (kesh, *_) = table()
    with pytest.raises(Illegal, match="blank"):
        match.play("mc", "override:p1", {"ep": 3})
    step = match.play("mc", "override:p1", {"ep": 3, "armour": True, "reason": "A bargain."})
    assert (kesh.ep, step.entries[-1].text()) == (3, "Override: Kesh, ep 3. Reason: A bargain.")


def test_long_random_play_with_real_dice_keeps_the_state_small():
    match = tablewright.new("ten-million-ad", seed=3, demo=True, seats=6)
    match.real_dice = ["p1"]
    for choice in choices(lambda: match, Random(3), 4000):
        if choice.offer.plays:
            match.play(*choice)
    assert match.state.scene > 10
    assert len(msgspec.json.encode(match.state)) < 60_000
