import pytest

from tablewright import Illegal
from tablewright.games.ten_million_ad.state import Trait, Unit, Weapon
from tablewright.games.ten_million_ad.vocabulary import Effect, Line, Range, Stat, Tag, UnitLine, UnitTag
from tests.games.ten_million_ad.situations import act, hard, ids, owed, table


def test_an_assault_on_a_larger_unit():
    match, war, _ = table(4, 4, foe={"size": 2})
    act(match, "p1", "assault", target="foe", weapon=1)
    with pytest.raises(Illegal, match="smaller unit"):
        match.play("p1", "pick", {"picks": ["harder", "pin"]})
    match.play("p1", "pick", {"picks": ["harder", "seize"]})
    assert (owed(war, "mark_unit"), owed(war, "mark")) == ({"mc": 3}, {"p1": 2, "p2": 2, "p3": 2})
    match.play("mc", "mark_unit", ["shaken", "walking_wounded", "bloodied"])
    match.play("mc", "end_battle")
    assert (war.units["foe"].size, war.units["foe"].marks) == (1, ["walking_wounded", "bloodied"])


@pytest.mark.parametrize(("pick", "dealt", "taken"), [("keep", 3, 1), ("seize", 3, 2), ("hold_back", 2, 1)])
def test_defences_count_only_if_kept(pick, dealt, taken):
    match, war, _ = table(3, 3, foe={"weapon": Weapon("Guns", tags=[Tag.DEADLY])})
    war.squad.defended = True
    act(match, "p1", "assault", target="foe", weapon=1)
    match.play("p1", "pick", {"picks": [pick]})
    assert (owed(war, "mark_unit")["mc"], owed(war, "mark")["p1"], war.squad.defended) == (dealt, taken, pick == "keep")


@pytest.mark.parametrize(
    ("seat", "weapon", "foe", "dealt"),
    [
        ("p1", 0, {"distance": Range.TOUCH}, 1),
        ("p1", 1, {"distance": Range.FAR}, 0),
        ("p2", 1, {}, 2),
        ("p3", 1, {}, 3),
        ("p1", 1, {"defended": True}, 2),
        ("p1", 1, {"tags": [UnitTag.ARMOUR, UnitTag.TOUGH]}, 2),
        ("p1", 1, {"marks": [UnitLine.BLOODIED]}, 4),
    ],
)
def test_a_missed_assault_still_deals_damage(seat, weapon, foe, dealt):
    match, war, _ = table(1, 1, foe=foe)
    act(match, seat, "assault", target="foe", weapon=weapon)
    assert (owed(war, "mark_unit").get("mc", 0), list(owed(war, "mc_move"))) == (dealt, ["mc"])


@pytest.mark.parametrize(
    ("how", "foe", "options", "taken"),
    [
        ("force", {}, {}, 2),
        ("surprise", {"size": 3}, {}, 3),
        ("caution", {"marks": [UnitLine.SHAKEN]}, {}, 0),
        ("caution", {"marks": [UnitLine.SHAKEN]}, {"least_damage": "one"}, 1),
        ("force", {}, {"protection": "stack"}, 1),
    ],
)
def test_an_attack_on_a_tough_armoured_character(how, foe, options, taken):
    match, war, (kesh, *_) = table(foe={"defended": True, **foe}, **options)
    kesh.traits.append(Trait("Hide", Effect.TOUGH))
    hard(match, "attack", unit="foe", target="squad", how=how)
    assert (owed(war, "mark").get("p1", 0), war.units["foe"].defended) == (taken, how != "force")


def test_squad_lines_in_printed_order_and_a_slow_weapon():
    match, war, _ = table(foe={"weapon": Weapon("Gun", tags=[Tag.SLOW])}, squad_lines="yes", unit_order="printed")
    for _ in range(2):
        hard(match, "attack", unit="foe", target="squad", how="caution")
    assert war.squad.marks == ["shaken", "disorganised"]


@pytest.mark.parametrize(("hospital", "size"), [("lost", 1), ("restored", 2)])
def test_a_field_hospital(hospital, size):
    match, war, _ = table(foe={"marks": [UnitLine.WALKING_WOUNDED], "shrunk": 1}, hospital=hospital)
    match.play("mc", "hospital", "foe")
    assert (war.units["foe"].size, war.units["foe"].marks) == (size, [])


def test_a_cumbersome_reserve_in_a_canyon_needs_two_hold():
    match, war, _ = table()
    war.terrain, war.screen.reserve = 3, {"s9": (unit := Unit("Column", 3, tags=[UnitTag.CUMBERSOME], id="s9"))}
    hard(match, "hold", unit="s9")
    with pytest.raises(Illegal, match="more hold"):
        hard(match, "redeploy", unit="s9", distance="far")
    match.play("mc", "hold", {"unit": "s9"})
    assert "Column" not in str(match.seen_by("p1"))
    hard(match, "redeploy", unit="s9", distance="far")
    assert (war.units[unit.id].hold, "Column" in str(match.seen_by("p1"))) == (0, True)


def test_a_second_line_leaves_a_mark_until_the_next_scene_ends():
    match, _, (kesh, *_) = table(2, 3)
    kesh.marks = [Line.DAZED, Line.SHAKEN, Line.LIMPING]
    assert (kesh.stat(Stat.WISE), kesh.stat(Stat.SAVAGE)) == (-1, 1)
    match.play("p1", "kit", {"patient": "p1", "care": "two"})
    match.play("p1", "treat", ["limping", "dazed"])
    match.play("mc", "end_scene")
    assert (kesh.marked, kesh.kits) == (["shaken", "bleeding"], 0)
    match.play("mc", "end_scene")
    assert kesh.marked == ["shaken"]


@pytest.mark.parametrize(
    ("face", "marked", "lost"), [(2, "bleeding", False), (3, "unconscious", False), (4, "dead", True)]
)
def test_trying_to_clear_dead(face, marked, lost):
    match, war, (kesh, oolun, _) = table(face, face, kits="reusable")
    kesh.marks = [Line.DAZED, Line.DEAD]
    match.play("p2", "kit", {"patient": "p1", "care": "revive"})
    match.play("p1", "treat", ["dazed"])
    assert (kesh.marked, kesh.lost, oolun.kits, owed(war, "mc_move")) == ([marked], lost, 1, {})


@pytest.mark.parametrize("tells", [True, False])
def test_refreshment_heals_only_after_a_disclosure(tells):
    match, war, (kesh, oolun, _) = table()
    oolun.marks = [Line.LIMPING]
    match.play("p1", "refresh", {"company": ["p2"]})
    match.play("mc", "safe")
    assert (ids(match, "mc"), "survey" in ids(match, "p3")) == (["end_refreshment"], False)
    if tells:
        match.play("p1", "disclose", {"words": "I deserted."})
    match.play("mc", "end_refreshment")
    assert (kesh.ep, oolun.ep, "p2" in owed(war, "heal")) == (tells, 0, tells)


def test_bleeding_costs_a_line_and_a_pause_clears_only_light_ones():
    match, _, (kesh, *_) = table(6, 6)
    kesh.marks = [Line.BLEEDING]
    act(match, "p1", "danger")
    match.play("mc", "strain_yes")
    match.play("p1", "mark", ["dazed"])
    match.play("mc", "pause")
    with pytest.raises(Illegal):
        match.play("p1", "heal", "bleeding")
    match.play("p1", "heal", "dazed")
    assert kesh.marks == ["bleeding"]


def test_the_winning_shift_pays_four_ep_which_can_alter():
    match, war, (kesh, *_) = table()
    war.campaign.meter, kesh.ep = 2, 1
    match.play("mc", "meter", {"way": 1, "effect": "They run."})
    assert (war.planet, kesh.ep) == (1, 5)
    match.play("p1", "alter", {"change": "Wings."})
    with pytest.raises(Illegal):
        match.play("p1", "trait", {"kind": "skill", "name": "Hide", "effect": "tough"})
    with pytest.raises(Illegal, match="never at stake"):
        match.play("mc", "campaign", {"target": "lantern weir"})
    assert kesh.ep == 0


def test_harm_outlasts_a_recovery_and_a_declared_win_pays_three():
    match, war, (kesh, *_) = table()
    war.planet = 2
    match.play("mc", "meter", {"way": -1, "effect": "A rout.", "harm": "Homes burn."})
    match.play("mc", "meter", {"way": 1, "effect": "A rally."})
    match.play("mc", "decide", {"outcome": "won", "reason": "Their ship fell."})
    assert (kesh.ep, war.past[0].harms, match.over) == (1 + 3, ["Homes burn."], True)


def test_there_is_no_battle_to_end_without_a_card_or_a_hurt_squad():
    match, war, _ = table(foe={"marks": [UnitLine.ROUTED]})
    match.play("mc", "end_battle")
    assert (war.units, "end_battle" in [offer.id for offer in match.moves("mc")]) == ({}, False)
