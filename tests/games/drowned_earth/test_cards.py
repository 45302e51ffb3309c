"""Leader abilities and Effect Cards, and the rules for building a crew with them."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import tablewright
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import crews
from tablewright.games.drowned_earth.abilities import Ability, Modifier, library
from tablewright.games.drowned_earth.profiles import Crew, Role, Type, Weapon
from tablewright.games.drowned_earth.state import Cloud
from tests.games.drowned_earth.situations import (
    BLUNDER,
    BOW,
    CARD,
    FAIL,
    HURT,
    NAILED,
    PASS,
    SAVED,
    at,
    blue,
    fight,
    move,
    react,
    red,
    scene,
    shoot,
)  # fmt: skip
from tests.games.drowned_earth.test_skills import CHARGE, GAP, LOW_WALL, POOL, WALL, having, needs

ORDER = ("order", {"donor": "nix", "recipient": "pal"})


def led(ability, *others, skills=(), dice=(), card=None, **more):
    """Nix leads the reds."""
    nix = red("nix", 5, card=having(*skills, role=Role.LEADER, **(card or {})))
    return scene(nix, *others, dice=dice, kit={"leader": ability}, **more)


def against(ability, weapon, skills=(), dice=(PASS,), x=15, **more):
    """Venk leads the blues, and is attacked."""
    venk = blue("venk", x, card=having(*skills, role=Role.LEADER), **more)
    return scene(red("nix", 5, card={"weapons": (weapon,)}), venk, dice=dice, kit={"leader": ability, "seat": "blue"})


def holding(card, *others, seat="red", **more):
    return scene(red("nix", 5), *others, kit={"cards": (card,), "seat": seat}, **more)


def test_every_skill_and_card_has_a_test():
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("test_[sc]*.py"))
    names = [{one.name, *one.aliases} for one in library()]
    assert [found for found in names if not any(f'"{name}"' in tests for name in found)] == []
    assert len({re.sub(r" \(.*", "", one.name) for one in library() if one.sort == "skill"}) == 65
    assert [sum(one.sort == sort for one in library()) for sort in ("leader", "card")] == [22, 7]


def test_fire_arrows_last_until_a_blunder():
    assert led("Fire Arrows", blue("venk", 15), dice=[PASS, SAVED * 3]).do(shoot("venk"))["venk"].fire == 1
    game = led("Fire Arrows", blue("venk", 15), dice=[BLUNDER, PASS, SAVED * 3]).do(shoot("venk"))
    game.play("red", "correct_model", {"model": "nix", "weapons": "working"})
    assert game.do(shoot("venk"))["venk"].fire == 0


@pytest.mark.parametrize(("wounds", "faction", "most"), [(5, "red", "2″"), (0, "red", "1″"), (5, "Wayfarers", "1″")])
def test_hard_training_needs_a_conscious_leader_of_the_same_faction(wounds, faction, most):
    boss = red("boss", 5, 20, wounds=wounds, card={"role": Role.LEADER})
    game = scene(red("nix", 5, faction=faction), boss, dice=[PASS], kit={"leader": "Hard Training"}).do("dodge")
    assert f"within {most}" in game.offer("dodge_move").question.label


@pytest.mark.parametrize(
    ("ability", "effect"),
    [
        ("Wise Caution", {"blind": True}),
        ("Boarding Action", {"slow": (1, 2)}),
        ("Firing Positions", {"knockdown": True}),
        ("Suppressing Fire", {"knockdown": True}),
    ],
)
def test_a_faction_is_immune(ability, effect):
    def state(name):
        venk = against(name, Weapon("Gun", (0, 0), (12, 18), **effect)).do(shoot("venk"))["venk"]
        return venk.blind, venk.slow, venk.stance

    assert state(ability) == (False, None, "standing") != state("")


def test_wise_caution_brings_quickshot():
    game = led("Wise Caution", blue("venk", 15, ap=1, wounds=3), skills=["Run and Gun"], dice=[PASS, NAILED, HURT * 3])
    assert game.do(shoot("venk"), react("venk", "shoot:0:nix"), "pass")["nix"].wounds == 5


def test_boarding_action_brings_a_dodge_move():
    game = led("Boarding Action", blue("venk", 6.18), skills=["Footwork"], dice=[PASS, SAVED * 2])
    assert "dodge_move" in game.do(fight("venk")).ids


def test_overwatch_gains_agility_or_slow():
    assert needs(led("Firing Positions", skills=["Overwatch"], terrain=GAP), *move(9)) == 7
    game = led("Suppressing Fire", blue("venk", 15), skills=["Overwatch"], dice=[PASS, SAVED * 3])
    assert game.do(shoot("venk"))["venk"].slow == (2, 3)


def test_tactical_preparations_move_everybody_once():
    game = led("Tactical Preparations", red("pal", 5, 15, ap=1))
    game.do("regroup", ("dodge_move", list(at(7, 10))), ("dodge_move", list(at(5, 17))))
    assert (game["nix"].at, game["pal"].at, game.waiting) == (at(7, 10), at(5, 17), ["blue"])
    assert "regroup" not in game.do(("activate", "idle0"), "end").ids


def test_urgent_orders_need_no_sight():
    game = led("Urgent Orders", red("pal", 15, ap=0), terrain=WALL, dice=[PASS]).do("command", move(5.5))
    assert game.ids == ["urgent", "pass"]
    assert game.do("urgent", ORDER)["pal"].ap == 1


def test_military_discipline_forgives_one_failure():
    game = led("Military Discipline", red("pal", 5, 13, ap=0), dice=[FAIL, FAIL]).do("command", move(5.5), ORDER)
    assert not game.do(ORDER).suspended


def test_hold_position_borrows_from_the_next_turn():
    game = led("Hold Position", blue("venk", 25), onlookers=False, dice=[(1,), (2,)])
    game.do(move(6), move(7), ("borrow", "play"))
    assert (game.state.turn, game.state.active, game["nix"].ap) == (1, "nix", 1)
    game.do(move(8), ("take_initiative", "take"))
    assert (game.state.turn, game["nix"].ap, game["venk"].ap) == (2, 1, 2)


def test_aquatic_advance():
    crew = red("eel", 9, stance="swimming", card=having("Submerge")), red("pal", 12, stance="swimming")
    game = led("Aquatic Advance", *crew, terrain=POOL).do("dive")
    assert (game["eel"].stealthed, game["pal"].stealthed, game["nix"].ap, "dive" in game.ids) == (True, False, 1, False)


def test_aggressive_defence():
    game = against("Aggressive Defence", Weapon("Pick", (2, 3)), ["Footwork"], [(10,), HURT, FAIL], x=10)
    assert game.do(CHARGE)["nix"].wounds == 4


@pytest.mark.parametrize(("x", "dice", "left"), [(20, [HURT * 3, SAVED], 3), (15, [HURT * 4], 1)])
def test_the_bondsmens_tactical_advance_is_for_long_shots(x, dice, left):
    game = against("Tactical Advance", BOW, dice=[NAILED, *dice], x=x).do(shoot("venk"))
    assert (game["venk"].wounds, game.dice_used) == (left, True)


def test_trample_tactics():
    club = {"weapons": (BOW, Weapon("Club", (0, 0), knockdown=True))}
    game = led("Trample Tactics", blue("venk", 6.18), card=club, dice=[PASS, PASS])
    assert [game.do(fight("venk"))["venk"].wounds for _ in range(2)] == [5, 4]


def test_frenzied_command():
    assert "charge" in led("Frenzied Command", blue("venk", 14), skills=["Savage"]).ids
    assert "charge" not in led("Frenzied Command", blue("venk", 14)).ids


@pytest.mark.parametrize(("name", "damage", "template"), [("Frag Grenades", 3, "large"), ("Stun Grenades", 1, "small")])
def test_grenades(name, damage, template):
    game = led(name, blue("venk", 15), dice=[NAILED, HURT * damage]).do(("blast:2", list(at(15, 10))))
    grenades = game["nix"].profile.weapons[2]
    assert (game["venk"].wounds, grenades.template, grenades.scarce) == (5 - damage, template, 3)


def test_killer_instinct():
    assert led("Killer Instinct", blue("venk", 15), dice=[PASS, (9, 8, 1)]).do(shoot("venk"))["venk"].wounds == 2


def test_its_a_trap_swaps_the_target():
    lurker = blue("lurker", 10, 14, ap=1, card=having("Ambush", role=Role.LEADER))
    game = scene(
        red("nix", 5),
        blue("venk", 10),
        lurker,
        dice=[FAIL, PASS, HURT * 2],
        kit={"leader": "It's a Trap", "seat": "blue"},
    )
    game.do(CHARGE, "swap:lurker")
    assert (game["lurker"].at, game["venk"].at, game["nix"].wounds) == (at(10, 10), at(10, 14), 3)
    assert game.told("Lurker's blow, needing 6")


@pytest.mark.parametrize(("fire", "number"), [(1, 7), (0, 6)])
def test_painted_target(fire, number):
    assert needs(led("Painted Target", blue("venk", 15, fire=fire), terrain=LOW_WALL), *shoot("venk")) == number


def test_deadly_shot_is_spent_once():
    game = holding("Deadly Shot", blue("venk", 15), dice=[PASS, SAVED * 3, FAIL]).do(shoot("venk"), "boon:nix:0")
    assert game.told("armour, needing 3")
    assert not game.do(shoot("venk")).suspended


@pytest.mark.parametrize(("card", "words"), [("Distraction", "armour, needing 5"), ("Take Cover", "shot, needing 6")])
def test_cards_for_the_target(card, words):
    assert holding(card, blue("venk", 15), seat="blue", dice=[PASS]).do(shoot("venk"), "boon:venk:0").told(words)


def test_swim_champion_lasts_one_action():
    game = holding("Swim Champion", terrain=POOL).do("boon:nix:0", move(11))
    with pytest.raises(Illegal, match="swimming holds it to 4″"):
        game.do(move(17))


def test_sure_foot_rerolls_one_die():
    game = holding("Sure Foot", terrain=GAP, dice=[FAIL, (2,)]).do(move(9))
    assert game.ids == ["reroll:nix:0", "reroll:nix:1", "pass"]
    assert game.do("reroll:nix:0")["nix"].at == at(9, 10)


def test_reckless_leap():
    game = holding("Reckless Leap", terrain=GAP, dice=[PASS]).do(move(11), "boon:nix:0")
    assert (game["nix"].at, game["nix"].wounds) == (at(11, 10), 4)


def test_sharp_wits_dodge_without_ap():
    game = holding("Sharp Wits", blue("venk", 15), seat="blue", dice=[PASS, NAILED, FAIL])
    game.do(shoot("venk"), react("venk", "free_dodge"), "pass")
    assert (game["venk"].wounds, game.do(shoot("venk")).suspended) == (5, False)


def test_a_crew_can_bring_a_skill_of_its_own():
    steady = Ability("Steady", effects=(Modifier(2, when=("shot",)),))
    game = scene(red("nix", 5, card=having("Steady")), blue("venk", 15), kit={"own": (steady,)})
    assert needs(game, *shoot("venk")) == 9


def model(name, points=10, **more):
    return replace(CARD, name=name, points=points, **more)


def crew(*models, faction="Firm", **more):
    return Crew("Crew", faction, [model("Boss", 90, role=Role.LEADER), *models], **more)


@pytest.mark.parametrize(
    ("built", "fault"),
    [
        (crew(model("Thug", 12, captain="Boss")), None),
        (crew(model("Thug", 12, captain="Makko")), "costs 102 points"),
        (crew(model("Pet", needs="Tanto")), "Pet comes only with Tanto"),
        (crew(model("Pet", 16, type=Type.BEAST), faction="Artefacters", leader_ability="Beast Trainer"), None),
        (crew(model("Man", 16), faction="Artefacters", leader_ability="Beast Trainer"), "costs 106 points"),
        (crew(model("Man"), leader_ability="Alert Crew", cards=("Deadly Shot", "Sure Foot")), None),
        (
            crew(leader_ability="Alert Crew", cards=("Deadly Shot", "Sure Foot", "Sharp Wits", "Take Cover")),
            "the limit is 10",
        ),
        (crew(cards=("Sure Foot", "sure foot")), "holds Sure Foot twice"),
        (crew(leader_ability="Hard Training"), "is for Artefacters"),
        (crew(leader_ability="Killer Instinct"), "is for Kaneda alone"),
        (crew(cards=("Joker",)), "no Effect Card called Joker"),
    ],
)
def test_building_with_cards(built, fault):
    found = list(crews.faults(built))
    assert [fault in one for one in found] == [True] * bool(fault)


def setting_up(*models):
    text = crews.write_crew(Crew("Crew", "Firm", [model("Boss", role=Role.LEADER), *models]))
    match = tablewright.new(
        "drowned-earth", seed=1, options={"scenario": "grudge_match"}, setup={"crews": {"red": text}}
    )
    while not match.state.turn:
        seat = match.waiting[0]
        match.play(seat, *match.suggest(seat))
        yield match.state


def test_an_infiltrator_is_held_back():
    assert any("red2" in state.held_back for state in setting_up(model("Spy", skills=("Infiltrator",))))


def test_an_advance_party_deploys_near_its_guide_and_short_of_ap():
    *_, state = setting_up(model("Guide", skills=("Advance Party",)), model("Oviraptor", type=Type.BEAST))
    (x, y, _), (u, v, _) = state.models["red2"].at, state.models["red3"].at
    assert (state.models["red3"].ap, ((x - u) ** 2 + (y - v) ** 2) ** 0.5 <= 918) == (1, True)


def test_one_sharp_wits_pays_for_one_dodge():
    game = scene(red("nix", 5), blue("a", 15), blue("b", 15, 15, ap=1), kit={"seat": "blue", "cards": ("Sharp Wits",)})
    assert "free_dodge" in game.do(move(6)).choices("react:b")
    assert "free_dodge" not in game.do(react("a", "free_dodge")).choices("react:b")


@pytest.mark.parametrize(("skills", "left"), [((), 4), (("Rooted",), 5)])
@pytest.mark.parametrize("faces", [PASS, FAIL])
def test_trample_tactics_follows_any_knockdown_that_would_work(faces, skills, left):
    ram = {"type": Type.BEAST, "weapons": (Weapon("Horn", (0, 0), knockdown=True),)}
    venk = blue("venk", 10, stance="prone", card=having(*skills))
    game = led("Trample Tactics", venk, skills=["Barrel Charge"], card=ram, dice=[faces])
    assert game.do(CHARGE)["venk"].wounds == left


@pytest.mark.parametrize("wounds", [0, 5])
def test_its_a_trap_stands_nobody_up(wounds):
    lurker = blue("lurker", 10, 14, ap=1, card=having("Ambush", role=Role.LEADER))
    venk, kit = blue("venk", 10, wounds=wounds, stance="prone"), {"leader": "It's a Trap", "seat": "blue"}
    game = scene(red("nix", 5), venk, lurker, dice=[FAIL, FAIL], kit=kit).do(CHARGE, "swap:lurker")
    assert (game["venk"].at, game["venk"].stance) == (at(10, 14), "prone")


def test_aquatic_advance_is_paid_for_in_choke():
    game = led("Aquatic Advance", red("eel", 9, stance="swimming", card=having("Submerge")), terrain=POOL)
    game.state.clouds.append(Cloud(at(5, 10), 150, "blue", noxious=True))
    assert (game.do("dive")["nix"].wounds, game["nix"].ap) == (4, 1)
