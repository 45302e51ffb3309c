import pytest

from tablewright import Illegal
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.shelves import SOFTWARE_TASKS
from tablewright.games.knights_and_rifles.state import GM, Condition
from tests.games.knights_and_rifles.expeditions import BEST, Expedition
from tests.games.knights_and_rifles.situations import person, sheet


@pytest.mark.parametrize(
    ("device", "depth", "bulk", "found"),
    [("detector-1st", 50, 0, "metal"), ("detector-1st", 51, 2, "nothing"), ("scanner-1st", 700, 2, "metal")],
)
def test_a_metal_detector_reaches_its_depth_and_a_scanner_adds_size(device, depth, bulk, found):
    table = Expedition(person(packs=f"metal-detectors/metal-{device}"))
    assert f"detects {found}" in table.task("sweep-for-metal", depth_cm=depth, bulk=bulk).story


def test_a_radiation_detector_tells_the_level():
    table = Expedition(person(packs="radiation-detectors/radiation-detector-1st")).land(radiation="low")
    assert "finds low contamination" in table.task("read-radiation").story


def test_ordinary_optics_are_no_help_in_the_dark_or_on_the_run():
    table = Expedition(person(packs="optics/spyglass"))
    assert table.check("locate", "foe").bonus == 2 + table.hero.build.gear[0].item.grade > 2
    table.hero.become(Condition.RUNNING)
    assert table.check("locate", "foe").bonus == 2
    table.hero.conditions, table.state.levels["illumination"] = [], "illumination/darkness"
    assert table.check("locate", "foe").bonus == 2


def test_only_a_fast_search_can_be_made_from_the_saddle():
    table = Expedition()
    table.ride("animals/horse-light")
    assert table.check("investigate-the-area").bonus == 2 - 4


def test_late_intensive_care_treats_the_mind_and_the_last_reverses_age():
    table = Expedition(person(packs="intensive-care/icu-6th"), person(has="~gloominess"))
    assert table.check("remove-a-temporary-restriction", "foe", subject="~gloominess:").bonus == 2 + 9
    table.foe.age = 70
    assert (table.task("reverse-age", *BEST, on="foe").rolled("Reverse Age"), table.foe.age) == ([(23, 21)], 25)


def test_a_held_item_is_attacked_against_the_defense_of_its_owner_less_its_size():
    table = Expedition(person(valor=4, holds="powered-melee/energy-blade"), person(holds="melee/sword-3rd"))
    table.play("p1", "task", {"task": "melee-attack", "targets": ["foe"]})
    table.begun("p1", "roll", {"claims": ["at-what-they-hold"]}, (*BEST, *BEST))
    assert table.rolled("Melee Attack")[0][1] == 9 + 3
    assert (table.foe.build.gear, table.foe.lost) == ((), 0)


@pytest.mark.parametrize(("item", "stopped"), [("Pistol", True), ("Knife (3rd)", False)])
def test_serious_damage_stops_a_mechanism_and_critical_damage_destroys_anything(item, stopped):
    table = Expedition()
    thing = table.summon(item)
    for threshold, state in (("serious_wound", (stopped, False)), ("critical_wound", (True, True))):
        thing.lost = 0
        table.begun(GM, "inflict", {"whom": [thing.id], "what": "harm", "amount": table.values(thing.id)[threshold]})
        assert (thing.out, thing.dead) == state


def test_only_the_stabilized_sensor_helps_on_the_run():
    table = Expedition(person(packs="optics/telescope-3rd optics/binoculars-3rd"))
    assert table.check("locate", "foe").bonus == 2 + 5
    table.hero.become(Condition.RUNNING)
    assert table.check("locate", "foe").bonus == 2 + 3


@pytest.mark.parametrize(("holds", "grade"), [("", 5), ("melee/sword-3rd", 2), ("small-arms/rifle-3rd", 0)])
def test_in_battle_a_telescope_needs_both_hands_and_a_spyglass_one(holds, grade):
    table = Expedition(person(valor=3, holds=holds, packs="optics/telescope-3rd optics/spyglass")).fight()
    assert table.check("locate", "foe").bonus == 2 + grade


def test_a_microscope_helps_only_close_up():
    table = Expedition(person(packs="optics/microscope-1st"))
    assert table.check("investigate-the-area").bonus == 2
    assert table.check("investigate-the-area", claims=["a lens, within 10 cm"]).bonus == 2 + 4


@pytest.mark.parametrize(("model", "grade"), [("mini-4th", 0), ("mini-5th", 2)])
def test_a_late_computer_is_a_direction_finder(model, grade):
    table = Expedition(person(packs=f"computers/{model}"))
    assert table.check("locate", "foe", claims=["direction finder, on a live transmitter"]).bonus == 2 + grade


@pytest.mark.parametrize("task", [row.task for row in SOFTWARE_TASKS.table("assisted-tasks")])
def test_software_assists_each_of_its_tasks(task):
    table = Expedition(person(packs="computers/portable-3rd"), period=Period.LATE_INFORMATION)
    unaided = table.check(task, "foe").bonus
    assert table.give(f"software/assisting; task {task}; complexity 4").check(task, "foe").bonus == unaided + 3


@pytest.mark.parametrize(("complexity", "room"), [(4, 1), (3, 10), (2, 11)])
def test_a_computer_runs_one_program_of_its_grade_and_ten_of_one_less(complexity, room):
    table = Expedition(person(packs="computers/portable-3rd"), period=Period.LATE_INFORMATION)
    table.give(f"software/automation; task gamble; complexity {complexity}; count 11")
    while "deploy" in table.offers():
        table.play("p1", "deploy", table.hero.build.gear[-1].id)
    assert len(table.state.cast) == 2 + room


def test_machine_learning_does_any_task_that_is_not_basic():
    table = Expedition(person(packs="computers/super-3rd"), period=Period.LATE_INFORMATION)
    table.give("software/learning; task persuade; complexity 7").play("p1", "deploy", table.hero.build.gear[-1].id)
    assert table.check("persuade", "foe", by=list(table.state.cast)[-1]).bonus == 7 - 5
    with pytest.raises(Illegal, match="cannot have task"):
        table.give("software/learning; task gamble")


def test_a_cable_gives_a_bug_away():
    assert Expedition().give("surveillance/audio-1st; cabled").hero.build.gear[0].item.stealth == 13 - 2


@pytest.mark.parametrize(
    ("ride", "metres"), [("", 3 * 6), ("vehicles/sedan", 3 * 2 * 35), ("vehicles/motorboat", 3 * 2 * 10 * 10)]
)
def test_a_search_reaches_by_move_or_travel_speed_and_ten_times_that_at_sea(ride, metres):
    table = Expedition()
    if ride:
        table.ride(ride)
    assert f"searched {metres} m" in table.task("investigate-the-area", *BEST, radius=3).story


def test_a_search_from_the_air_has_the_penalty_of_height_and_speed():
    table = Expedition()
    table.ride("vehicles/biplane", speed=100).height = table.hero.height = 250
    assert table.check("investigate-the-area").target == 7 + 7


@pytest.mark.parametrize(("answer", "burning"), [("yes", {"~burning"}), ("no", set())])
def test_a_torch_lights_what_the_gm_finds_flammable(answer, burning):
    table = Expedition(person(holds="lights/torches"))
    with pytest.raises(Illegal, match="hold still"):
        table.task("set-alight", on="foe")
    curtain = table.summon("doors/curtain")
    curtain.along = 1
    table.begun("p1", "task", {"task": "set-alight", "targets": [curtain.id]}).begun(GM, "kindle", answer)
    assert table.has(curtain.id) >= burning
    assert "puts a flame to Curtain" in table.story
    assert ("does not catch" in table.story) == (not burning)


def test_spare_fuel_is_gone_with_the_light_that_it_fed():
    table = Expedition(person(holds="lights/torches", packs="sundries/spare-light-fuel"))
    table.state.levels["illumination"] = "illumination/darkness"
    assert len(table.wait(5, "hour").gear) == 2
    assert table.wait(1, "hour").gear == []


@pytest.mark.parametrize(("weapon", "bonus"), [("small-arms/rifle-3rd", 4), ("grenades/grenade-1st", 1)])
def test_a_scope_is_no_help_to_what_is_thrown(weapon, bonus):
    table = Expedition(person(holds=weapon, packs="optics/scope")).task("aim")
    assert [boon.add for boon in table.hero.boons] == [bonus]


def test_a_bayonet_is_a_polearm_on_a_rifle_and_otherwise_a_knife():
    fixed = sheet(person(holds="small-arms/rifle-3rd", packs="melee/bayonet")).arms["g2"]
    bare = sheet(person(holds="melee/bayonet")).arms["g1"]
    assert (fixed.ready, fixed.reach, fixed.facts["impact"]) == (True, (3, 5), 2 + 3)
    assert "attack:g2" in Expedition(person(holds="small-arms/rifle-3rd", packs="melee/bayonet"), apart=4).offers()
    assert (bare.reach, bare.facts["impact"]) == ((0, 3), 2 + 2)


def test_a_sealed_suit_does_not_burn():
    assert Expedition(person(packs="protection/sealed-suit-1st")).gain("burning").has() == set()


@pytest.mark.parametrize(("quality", "faces", "immune"), [("good", (2, 2), True), ("bad", (2, 3), False)])
def test_the_quality_of_a_vaccine_counts_for_one(quality, faces, immune):
    table = Expedition().give(f"sundries/vaccine; quality {quality}")
    table.play("p1", "dose", {"dose": table.hero.build.gear[0].id, "to": "p1"}, (*BEST, *faces))
    assert ("is immune" in table.story) == immune
