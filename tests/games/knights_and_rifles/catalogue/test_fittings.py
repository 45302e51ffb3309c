import msgspec
import pytest

from tablewright import Illegal
from tablewright.games.knights_and_rifles.catalogue import measures
from tablewright.games.knights_and_rifles.catalogue.fittings import FITTINGS, fitted, ranks_to_make
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.shelves import ITEMS, SERVICES
from tablewright.games.knights_and_rifles.catalogue.sundries import included_ammunition, made_to_order, spare_ammunition

NOW = Period.LATE_INFORMATION
WARES = {**ITEMS, **{item.id: item for item in made_to_order(NOW)}}


@pytest.mark.parametrize(
    ("key", "chosen", "figures"),
    [
        ("toolkits/basic-kit", {"expertise": "electrical"}, {"load": 3, "expense": 4, "grade": 3, "spirit": 0}),
        ("toolkits/minimal-kit", {"expertise": "mechanical"}, {"grade": 4}),
        ("armour/mail-2nd", {"resistance": "7", "lighter": "2"}, {"resistance": 11, "load": 0.5, "expense": 14}),
        ("armour/cloth", {"partial": "yes"}, {"load": 0.5, "expense": 0, "keywords": ("soft", "partial")}),
        ("armour/ballistic-5th", {"reinforced": "yes"}, {"load": 2, "expense": 4, "keywords": ("soft",)}),
        ("armour/plate-4th", {"size": "1"}, {"load": 5, "expense": 7}),
        ("armour/leather", {"size": "-1"}, {"load": 0.5, "expense": 1}),
        ("helmets/composite", {"suit": "tactical-5th"}, {"resistance": 14, "expense": 3, "load": 0.5}),
        ("helmets/plastic", {"visor": "yes"}, {"resistance": 6, "expense": 2}),
        ("melee/saber", {"cheap": "yes"}, {"accuracy": 1, "expense": 3}),
        ("melee/saber", {"padded": "yes", "bespoke": "yes"}, {"impact": 2, "damage": 0, "expense": 6}),
        ("melee/saber", {"damage": "1", "impact": "2", "precision": "1"}, {"damage": 4, "accuracy": 3, "expense": 11}),
        ("melee/saber", {"bane": "dragon", "bane-damage": "2", "bane-impact": "3"}, {"damage": 3, "expense": 7}),
        ("small-arms/shotgun-one-barrel", {"sawn": "yes"}, {"range": 20, "keywords": ("two-handed", "canister -2")}),
        ("small-arms/beam-pistol", {"charges": "yes"}, {"impact": 25, "ammo": 3}),
        ("camping/cloth", {"people": "6"}, {"load": 4, "expense": 3}),
        ("climbing/basic", {"rope": "silk"}, {"load": 2, "expense": 3}),
        ("water/3-days", {"flavoured": "yes"}, {"expense": 1}),
        ("libraries/essential-science", {"subject": "law"}, {"expense": 4, "load": 6}),
        ("libraries/essential-science", {"digital": "yes"}, {"complexity": 5, "load": 0, "grade": 3}),
        ("computers/portable-3rd", {"faster": "yes"}, {"grade": 5, "expense": 6}),
        ("computers/calculator-2nd", {}, {"expense": 0}),
        ("remedies/grade-4", {"against": "poisons/animal", "doses": "yes"}, {"expense": 0, "load": 0, "uses": 2}),
        ("remedies/grade-4", {"against": "diseases/deadly"}, {"expense": 5, "uses": 5}),
        ("software/assisting", {"task": "hack", "complexity": "4"}, {"grade": 3, "expense": 6, "serves": "hack"}),
        ("software/security", {"complexity": "3"}, {"security": 16, "expense": 4}),
        ("software/automation", {"task": "gamble", "complexity": "4"}, {"spirit": 3, "expense": 7}),
        ("software/learning", {"task": "hack", "complexity": "7"}, {"spirit": 2, "expense": 12}),
        ("first-aid/med-kit-4th", {"grade": "2"}, {"grade": 5, "expense": 8}),
    ],
)
def test_a_fitting_changes_the_figures(key, chosen, figures):
    made = fitted(WARES[key], chosen, NOW)
    assert {name: getattr(made, name) for name in figures} == figures


def test_sealed_armour_cannot_be_partial():
    with pytest.raises(Illegal, match="cannot have partial"):
        fitted(ITEMS["armour/scuba-gear"], {"partial": "yes"}, NOW)


def test_improvements_need_extraordinary_ranks():
    assert ranks_to_make(ITEMS["armour/mail-2nd"], {"resistance": "7", "lighter": "2"}) == {"ward": 4, "flow": 3}
    assert ranks_to_make(ITEMS["charms/charm-1st"], {"grade": "1"}) == {"ward": 2, "might": 3}


def test_whatever_is_made_can_be_stored():
    for item in WARES.values():
        for fitting in FITTINGS.values():
            if (choices := fitting.offered(item, Period.ULTIMATE)) and not fitting.id.startswith("bane-"):
                made = fitted(item, {fitting.id: list(choices)[-1]}, Period.ULTIMATE)
                assert msgspec.json.decode(msgspec.json.encode(made), type=AnyItem) == made


@pytest.mark.parametrize(
    ("key", "included", "spare"),
    [("small-arms/pistol", 4, (8, 0.5, 1)), ("early-ranged/sling", 10, (10, 0.5, 0)), ("support/hmg", 10, (20, 3, 3))],
)
def test_ammunition(key, included, spare):
    box = spare_ammunition(ITEMS[key])
    assert (included_ammunition(ITEMS[key]), (box.uses, box.load, box.expense)) == (included, spare)


@pytest.mark.parametrize(
    ("load", "count", "stack"), [(2, 10, (5, 5)), (0, 5, (0.5, 4)), (0, 100, (3, 7)), (0.5, 20, (3, 5)), (1, 1, (1, 2))]
)
def test_stacks(load, count, stack):
    assert measures.stacked(load, 2, count) == stack


@pytest.mark.parametrize(
    ("key", "armor", "serious"),
    [
        ("melee/saber", 19, 5),
        ("melee/staff", 12, 5),
        ("armour/plate-4th", 14, 13),
        ("clothing/winter", 8, 6),
        ("lights/lantern", 10, 4),
    ],
)
def test_durability(key, armor, serious):
    assert measures.toughness(ITEMS[key])[2:4] == (armor, serious)


@pytest.mark.parametrize(
    ("key", "needed"),
    [
        *(
            ("melee/saber", ("metalworking",)),
            ("clothing/noble", ("sewing", "jewelry")),
            ("optics/spyglass", ("optical",)),
        ),
        *(("armour/tactical-5th", ("mechatronical",)), ("communication/drums", ("woodworking",))),
        *(("small-arms/pistol", ("mechanical",)), ("grenades/molotov", ("chemical",)), ("art/book", ("writing",))),
    ],
)
def test_expertise_goes_by_material_then_category_then_era(key, needed):
    assert measures.expertises(ITEMS[key]) == needed


def test_a_cosmic_kit_is_three_above_its_base_in_other_crafts():
    kit = fitted(ITEMS["toolkits/basic-kit"], {"expertise": "cosmic"}, Period.MID_COSMIC)
    assert [measures.kit_grade(kit, craft) for craft in ("cosmic", "sewing", "gobblegooctic")] == [3, 4, None]
    assert kit.spirit == 2


def test_service_prices_follow_the_place_and_never_fall_below_nothing():
    meal, fuel = SERVICES["services/decent-meal"], SERVICES["services/refueling-and-maintenance"]
    assert measures.service_price(meal, NOW, ["desolate-area", "famine-or-drought"]) == 5
    assert [measures.service_price(fuel, period, [], 8) for period in (NOW, Period.EARLY_COSMIC)] == [3, 0]


def test_real_things_homes_and_ranks():
    assert (measures.of_mass(120).load, measures.of_mass(1000).load, measures.of_mass(30_000).load) == (6, 9, 12)
    assert (measures.of_dollars(450), measures.of_plate(25)) == (3, 29)
    assert (measures.home(3).building, measures.home(3, sharing=3).building) == ("small", "large")
    assert (measures.rank_title("navy", 6), measures.rank_title("nobility", 14)) == ("Commander", "Prince")
    assert measures.on_board_computer(9, 6, NOW).name == "Portable Computer (3rd)"
