import pytest

from tablewright.games.to_serve_the_earth.hexes import Design, Facility, Hex, MapProblem, Stage
from tablewright.games.to_serve_the_earth.sheets import Asset
from tablewright.games.to_serve_the_earth.state import Chore, Phase
from tests.games.to_serve_the_earth.situations import ids, refused, roll, sizes, turn, unit, wave_on


def job(match, name="Trowel Crew", at=None):
    return f"{unit(match, name).id}@{at or unit(match, name).at}"


def outpost(match, at="A23"):
    return match.state.hexes[at].outpost.id


def move(match, to, name="Trowel Crew", offer="move"):
    match.play(unit(match, name).seat, offer, {"unit": unit(match, name).id, "to": to})


@pytest.mark.parametrize(("double", "actions"), [(False, [2, 2, 2, 1]), (True, [4, 4, 4, 2])])
def test_actions_equal_membership(double, actions):
    assert [player.faction.actions for player in turn(double_actions=double).state.players.values()] == actions


def test_a_free_move_is_one_hex_once_and_explores():
    match = turn()
    refused(match, "p1", "move", {"unit": unit(match, "Trowel Crew").id, "to": "A24"}, "moving")
    move(match, "A21")
    match.play("p1", "explore", {"terrain": "swamp", "claim": True})
    hex_ = match.state.hexes["A21"]
    assert (hex_.stage, hex_.terrain, hex_.claims, match.state.faction("p1").actions) == (Stage.RAW, "swamp", ["p1"], 2)
    assert "move" not in ids(match, "p1")


@pytest.mark.parametrize(("trouble", "arrives"), [((5, 3), "A25"), ((5, 5), "A23")])
def test_a_long_move_takes_a_risk_for_each_extra_hex_and_problems_cancel(trouble, arrives):
    match = turn(5, 6, 1, 2, *trouble)
    move(match, "A25", offer="march")
    wave_on(match)
    assert (sizes(match.state.casts[0]), unit(match, "Trowel Crew").at) == ((4, 2), arrives)
    assert match.state.faction("p1").actions == 1


def test_three_facilities_on_a_hex_take_six_actions():
    match = turn(*[5, 1, 1] * 6, any_order=True)
    match.play("p4", "award", {"seat": "p1", "what": "actions", "amount": 4})
    counts = []
    for _ in range(6):
        site = match.state.hexes["A22"].site
        match.play("p1", *(("resume", job(match)) if site else ("build", {"job": job(match), "plan": "Growth:Power"})))
        roll(match)
        counts.append(len(match.state.hexes["A22"].facilities))
    assert (counts, match.state.hexes["A22"].stage) == ([1, 1, 2, 2, 2, 3], Stage.CIVILIZED)
    assert match.state.faction("p1").actions == 0


@pytest.mark.parametrize(("dice", "sure", "stage"), [((5, 1, 1), False, 2), ((5, 5, 5), False, 1), ((), True, 2)])
def test_raw_land_is_cultivated_before_it_is_built_on_and_the_turn_passes_left(dice, sure, stage):
    match = turn(*dice, sure_building=sure)
    move(match, "A12")
    assert "build" not in ids(match, "p1")
    match.play("p1", "cultivate", job(match))
    if not sure:
        roll(match)
    assert (match.state.hexes["A12"].stage, list(match.waiting), ids(match, "p1")) == (stage, ["p2"], [])


@pytest.mark.parametrize("plan", ["Outpost", "Special"])
def test_a_second_outpost_or_a_special_facility_needs_the_gm(plan):
    match = turn(sure_building=True)
    refused(match, "p1", "build", {"job": job(match, at="A12"), "plan": plan}, "facilities")
    for verdict, built in ((("refuse",), 0), (("approve", ""), 1)):
        match.play("p1", "build", {"job": job(match), "plan": plan, "name": "Jammer"})
        match.play("p4", *verdict)
        assert (len(match.state.hexes["A22"].facilities), match.state.faction("p1").actions) == (built, 2 - built)


def test_work_outside_a_type_adds_three_trouble_dice():
    match = turn(6, 2, 1, 3, 4, 5, first="p3")
    match.state.faction("p3").stats[Asset.POWER] = 2
    unit(match, "Docents").at = "A65"
    problem = match.state.hexes["A65"].problems[0].id
    match.play("p3", "work", {"job": job(match, "Docents"), "aim": "Fight", "trade": "Soldier", "problem": problem})
    roll(match, "p3")
    assert (sizes(match.state.casts[0]), len(match.state.hexes["A65"].problems)) == ((2, 4), 1)


def test_successful_work_ends_a_problem_and_extreme_conditions_limit_power():
    match = turn(6, 1, first="p2")
    unit(match, "Third Picket").at = "A63"
    problem = match.state.hexes["A63"].problems[0].id
    match.play(
        "p2", "work", {"job": job(match, "Third Picket"), "aim": "Sweep", "trade": "Soldier", "problem": problem}
    )
    match.play("p4", "rule", {"stat": "Power", "extreme": True})
    roll(match, "p2")
    assert (sizes(match.state.casts[0]), match.state.hexes["A63"].problems) == ((1, 1), [])


def test_the_next_seat_judges_the_gms_faction():
    match = turn(first="p4")
    match.play("p4", "build", {"job": job(match, "Dredgers"), "plan": "Growth:Power"})
    assert list(match.waiting) == ["p1"]


def test_contested_land_needs_consent_or_force():
    match = turn(6, 1, 1, first="p2")
    unit(match, "Third Picket").at = "A73"
    match.play("p2", "cultivate", job(match, "Third Picket"))
    match.play("p3", "refuse")
    match.play("p2", "seize", job(match, "Third Picket"))
    roll(match, "p2")
    world = match.state
    assert (world.hexes["A73"].claims, world.faction("p2").actions, world.faction("p3").lost) == (["p2"], 1, True)


def test_only_an_unenforced_claim_is_free_to_take():
    match = turn()
    match.state.hexes["A21"] = Hex(Stage.RAW, claims=["p2"])
    move(match, "A21")
    match.play("p1", "claim:A21")
    assert (match.state.hexes["A21"].claims, match.state.faction("p1").actions) == (["p1"], 2)
    for at in ("A71", "A72", "A44"):
        other = turn()
        unit(other, "Trowel Crew").at = at
        assert (f"claim:{at}" in ids(other, "p1"), "seize" in ids(other, "p1")) == (False, at == "A71")


def test_a_factory_makes_its_own_type_up_to_membership():
    match = turn(any_order=True)
    match.state.hexes["A24"].facilities = [Facility("f", "p1", Design.FACTORY, "Forge", ("Soldier",))]
    for order in ("f:Utility", f"{outpost(match)}:Priest"):
        refused(match, "p1", "construct", {"order": order, "directive": "Go"}, "units")
    match.play("p1", "construct", {"order": "f:Soldier", "directive": "Go", "name": "Pikes"})
    assert (unit(match, "Pikes").at, "construct" in ids(match, "p1")) == ("A24", False)
    match.play(
        "p1", f"upgrade:{unit(match, 'Pikes').id}", {"upgrade": "new:Reliable", "name": "Armour", "words": "Hit"}
    )
    assert (unit(match, "Pikes").parts[0].upgrades, match.state.faction("p1").actions) == (["Reliable"], 0)


@pytest.mark.parametrize(("kind", "trade"), [("Priest", "Diplomat"), ("Ninja", "Soldier")])
def test_advanced_and_new_types_need_approval_and_count_as_a_basic_type(kind, trade):
    match = turn()
    match.state.faction("p1").stats[Asset.POWER] = 2
    match.play("p1", "new_type", {"name": "Ninja", "trade": "Soldier"})
    match.play("p4", "approve", "")
    match.play("p1", "construct", {"order": f"{outpost(match)}:{kind}", "directive": "Go", "name": "New"})
    if kind == "Priest":
        match.play("p4", "approve", "")
    assert unit(match, "New").trade == trade


def test_an_operations_facility_reaches_only_the_hexes_beside_it():
    match = turn(sure_building=True, any_order=True, one_action_each=True)
    match.state.hexes["A24"].facilities = [Facility("f", "p1", Design.OPERATIONS, "Yard", ("Soldier", "Utility"))]
    refused(match, "p1", "cultivate", "f@A12", "work")
    match.play("p1", "cultivate", "f@A13")
    assert (match.state.hexes["A13"].stage, "cultivate" in ids(match, "p1")) == (Stage.CULTIVATED, False)


def attack(*dice, name="Third Picket", **options):
    match = turn(*dice, first="p2", **options)
    unit(match, name).at = "A63"
    match.play("p2", "attack", {"clash": f"{unit(match, name).id}>{unit(match, 'Docents').id}", "take": True})
    return match


def fight_round(match, **more):
    wave_on(match)
    for seat in ("p2", "p3"):
        match.play(seat, "round", more)
    wave_on(match)
    return [sizes(cast) for cast in match.state.casts]


@pytest.mark.parametrize("retreat", [False, True])
def test_a_unit_breaks_only_past_its_membership_and_the_fight_scars_the_land(retreat):
    match = attack(5, 5, 1, 1, 1, 1, *(5, 1, 1, 1, 1, 5, 5, 1), *(1, 1, 1, 1, 1, 5, 1), 6, 1, 1, retreat=retreat)
    assert fight_round(match) == [(2, 2), (1, 1)]
    assert fight_round(match, course="fight") == [(2, 2), (1, 3)]
    assert fight_round(match, course="fight") == [(2, 2), (1, 2)]
    world = match.state
    assert [u.at for u in world.units.values() if u.name == "Docents"] == ["A74"] * retreat
    assert (world.hexes["A64"].claims, list(world.faction("p3").stats.values())) == (["p2"], [2, 1, 2])
    match.play("p3", "fallout", {"text": "Craters"})
    refused(match, "p4", "place", {"at": "A74"}, "attacks")
    match.play("p4", "place", {"at": "A54"})
    assert match.state.hexes["A54"].problems[0].text == "Craters"


def test_only_an_attacker_suffers_for_not_being_soldiers():
    assert fight_round(attack(name="Sappers")) == [(2, 5), (1, 1)]


def test_a_beaten_outpost_stays():
    match = turn(1, 1, 1, 1, 1, 1, first="p2")
    (picket := unit(match, "Third Picket")).at = "A73"
    match.play("p2", "attack", {"clash": f"{picket.id}>{outpost(match, 'A74')}", "take": True})
    fight_round(match)
    match.play("p2", "round", {"course": "fight"})
    match.play("p3", "round", {"course": "yield"})
    assert (match.state.hexes["A74"].claims, match.state.hexes["A74"].outpost.seat) == (["p3"], "p3")


@pytest.mark.parametrize(("dice", "risk", "power"), [((5, 6), 0, 2), ((5, 1), 0, 1), ((5, 6, 1, 5), 1, 1)])
def test_growth_needs_more_net_victories_than_the_stat(dice, risk, power):
    match = turn(*dice, phase=Phase.GROWTH)
    match.play("p1", "grow", {"stat": "Power", "risk": risk})
    wave_on(match)
    assert (sizes(match.state.casts[0]), match.state.faction("p1").stats[Asset.POWER]) == ((2 + risk, risk), power)


def test_the_gms_growth_dice_are_used_once():
    match = turn(phase=Phase.GROWTH)
    match.play("p4", "award", {"seat": "p1", "what": "Membership", "amount": 2})
    match.play("p1", "grow", {"stat": "Membership"})
    assert (sizes(match.state.casts[0]), match.state.faction("p1").favour) == ((3, 0), {})


def reckoning(*dice, lost=False):
    match = turn(*dice, phase=Phase.RECKONING)
    world = match.state
    world.pending, world.faction("p1").lost, world.faction("p1").actions = ["p1"], lost, 0
    world.hexes["A12"].problems.append(MapProblem("base", "A renegade base", 2))
    match.play("p1", "reckon", {})
    wave_on(match)
    assert sizes(match.state.casts[0]) == (5, 3) if match.state.casts else match.state.phase is Phase.COUNCIL
    return match


def test_a_net_problem_raises_a_threat_once_the_gm_agrees():
    match = reckoning(5, 1, 2, 3, 4, 5, 6, 2)
    match.play("p1", "unrest", {"which": "base", "text": "They are massing"})
    match.play("p4", ids(match, "p4")[0])
    assert match.state.hexes["A12"].problems == [MapProblem("base", "They are massing", 3)]


def test_net_victories_win_exactly_one_action_and_a_tie_nothing():
    world = reckoning(5, 5, 5, 5, 5, 1, 1, 1).state
    assert (world.phase, world.pending, world.faction("p1").actions) == (Phase.CELEBRATION, ["p1"], 1)
    assert reckoning(5, 1, 1, 1, 1, 5, 1, 1).state.phase is Phase.COUNCIL


def test_only_a_faction_that_lost_something_may_lower_a_stat():
    dice = 1, 1, 1, 1, 1, 5, 5, 5
    assert "decline" not in ids(reckoning(*dice), "p1")
    match = reckoning(*dice, lost=True)
    match.play("p1", "decline", "Adaptability")
    assert (match.state.faction("p1").stats[Asset.ADAPTABILITY], match.state.debts) == (1, [])


def test_a_harsh_consequence_to_membership_disbands_the_excess():
    assert "strike" not in [offer.id for offer in turn().offers("p4")]
    match = turn(harsher=True)
    match.play("p4", "strike", {"seat": "p2", "harm": "Membership"})
    assert match.state.debts[0].chore is Chore.DISBAND
    match.play("p2", "disband", {"unit": unit(match, "Sappers").id})
    assert (len(match.state.units_of("p2")), match.state.debts) == (1, [])


def test_the_safer_game_has_no_consequences_roll():
    match = turn(phase=Phase.GROWTH, safer=True)
    for seat in match.seats:
        match.play(seat, "grow", {"stat": "Power"})
    assert match.state.phase is Phase.COUNCIL


def test_a_long_move_follows_the_players_route_and_each_new_hex_has_its_own_terrain():
    match = turn(5, 1, 1, 1, 1, 1)
    crew = unit(match, "Trowel Crew").id
    for answer in ({"to": "A21"}, {"to": "A25", "via": "A21"}, {"to": "A25", "via": "Z99"}):
        refused(match, "p1", "march", {"unit": crew, **answer}, "moving")
    match.play("p1", "march", {"unit": crew, "to": "A12", "via": "a21, A11"})
    match.play("p1", "explore", {"terrain": "swamp", "claim": True})
    match.play("p1", "explore", {"terrain": "ruins", "claim": False})
    found = [(match.state.hexes[at].terrain, match.state.hexes[at].claims) for at in ("A21", "A11")]
    assert (found, sizes(match.state.casts[0])) == ([("swamp", ["p1"]), ("ruins", [])], (4, 2))


@pytest.mark.parametrize(("retreat", "left"), [(False, []), (True, ["A74"])])
def test_a_unit_that_gives_in_is_beaten(retreat, left):
    match = attack(*[1] * 6, retreat=retreat)
    fight_round(match)
    match.play("p2", "round", {"course": "fight"})
    match.play("p3", "round", {"course": "yield"})
    assert [each.at for each in match.state.units.values() if each.name == "Docents"] == left


def test_circumstances_add_dice_of_either_kind_to_an_attack():
    match = attack(*[1] * 9)
    match.play("p4", "rule", {"first": 1, "second_trouble": 2})
    assert fight_round(match) == [(3, 2), (1, 3)]


def test_a_harsh_consequence_can_take_a_unit_a_facility_or_a_hex_or_raise_a_threat():
    match = turn(harsher=True)
    match.state.hexes["A24"].facilities = [Facility("f", "p1", Design.FACTORY, "Forge", ("Soldier",))]
    refused(match, "p4", "strike", {"seat": "p2", "harm": "A12"}, "factions")
    refused(match, "p4", "strike", {"seat": "p1", "harm": "Power"}, "factions")
    for harm in (unit(match, "Trowel Crew").id, "f", "A12", "threat"):
        match.play("p4", "strike", {"seat": "p1", "harm": harm})
    world = match.state
    assert (world.units_of("p1"), world.hexes["A24"].facilities, world.hexes["A12"].claims) == ([], [], [])
    assert (world.faction("p1").lost, world.debts[0].chore) == (True, Chore.UNREST)


def test_unused_actions_lapse():
    match = turn()
    for seat in match.seats:
        match.play(seat, "done")
    assert (match.state.phase, [match.state.faction(seat).actions for seat in match.seats]) == (Phase.GROWTH, [0] * 4)


@pytest.mark.parametrize(("verdict", "count", "actions"), [("refuse", 1, 2), ("agree", 2, 1)])
def test_a_factory_on_contested_land_needs_consent_too(verdict, count, actions):
    match = turn()
    hex_ = match.state.hexes["A24"]
    hex_.claims, hex_.facilities = ["p1", "p2"], [Facility("f", "p1", Design.FACTORY, "Forge", ("Soldier",))]
    match.play("p1", "construct", {"order": "f:Soldier", "directive": "Go"})
    match.play("p2", verdict)
    assert (len(match.state.units_of("p1")), match.state.faction("p1").actions) == (count, actions)


def test_work_cannot_end_trouble_in_the_land_of_a_player_who_passed():
    match = turn()
    match.state.players["p1"].passed = True
    match.state.hexes["A22"].problems.append(MapProblem("rats", "Rats"))
    refused(match, "p1", "work", {"job": job(match), "aim": "Trap", "trade": "Utility", "problem": "rats"}, "gm")


def test_a_contested_hex_troubles_every_claimant():
    match = turn(*[1] * 20, phase=Phase.RECKONING)
    for hex_ in match.state.hexes.values():
        hex_.problems = []
    match.state.hexes["A73"].problems = [MapProblem("rats", "Rats", 4)]
    for seat, trouble in (("p1", 0), ("p2", 1), ("p3", 1)):
        match.play(seat, "reckon", {})
        assert sizes(match.state.casts[0]) == (5, trouble)


def test_facilities_go_with_a_seized_hex():
    match = turn(6, 1, 1, first="p2")
    match.state.hexes["A24"].facilities = [Facility("f", "p1", Design.GROWTH, "Lab", ("Power",))]
    unit(match, "Third Picket").at = "A24"
    match.play("p2", "seize", job(match, "Third Picket"))
    roll(match, "p2")
    assert (match.state.hexes["A24"].claims, match.state.hexes["A24"].facilities[0].seat) == (["p2"], "p2")


def test_the_form_for_terms_says_which_roll_it_is_for():
    match = turn()
    match.play("p1", "work", {"job": job(match), "aim": "Drain the ditch", "trade": "Utility"})
    (terms,) = (offer for offer in match.offers("p4") if offer.id == "rule")
    assert "Trowel Crew: Drain the ditch" in terms.hint
