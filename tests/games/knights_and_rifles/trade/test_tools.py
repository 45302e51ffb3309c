import pytest

from tablewright.games.knights_and_rifles.state import GM, Condition
from tests.games.knights_and_rifles.expeditions import BEST, Expedition
from tests.games.knights_and_rifles.situations import person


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
