from collections import Counter

import pytest

from tablewright.games.knights_and_rifles.catalogue import shelves
from tablewright.games.knights_and_rifles.catalogue.formulas import formula
from tablewright.games.knights_and_rifles.catalogue.listings import table_listings
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.shelves import ITEMS, SHELVES
from tests.games.knights_and_rifles.situations import Table

CENSUS = {
    "era-baseline": 14,
    "lookup": 366,
    "currency": 22,
    "gear": 267,
    "software": 7,
    "expertise": 22,
    "keyword": 39,
    "helmet": 4,
    "armour": 43,
    "force-field": 4,
    "weapon": 192,
    "shield": 14,
    "ammunition": 15,
    "attack-mode": 10,
    "explosive": 29,
    "extraordinary-gear": 23,
    "circumstance": 146,
    "crafting-map": 41,
    "setting": 5,
    "service": 27,
    "ancestry": 8,
    "rank": 27,
    "npc-level": 4,
    "npc-detail": 36,
    "npc": 20,
    "monster-template": 5,
    "animal": 35,
    "propulsion": 12,
    "vehicle": 39,
    "vehicle-weapon": 15,
    "transport": 40,
    "wall": 8,
    "door": 8,
    "lock": 12,
    "building": 22,
    "environment": 21,
    "planet": 8,
    "firearm-alias": 55,
}
ROWS = {row.id: row for shelf in SHELVES for row in shelf.rows}


def test_every_kind_has_as_many_entries_as_the_book():
    assert Counter(listing.kind for listing in table_listings() if listing.listed) == CENSUS


def test_no_two_rows_of_a_table_share_an_id():
    assert len(ROWS) == sum(len(table.rows) for shelf in SHELVES for table in shelf.tables.values())


def test_no_two_items_share_a_name():
    assert len({item.name.lower() for item in ITEMS.values()}) == len(ITEMS)


@pytest.mark.parametrize(
    ("key", "figures"),
    [
        ("melee/bastard-sword", {"impact": 3, "damage": 3, "two_hands": ("impact", "damage", "accuracy"), "load": 2}),
        ("melee/knife-4th", {"period": "early information", "accuracy": 2, "material": "composite"}),
        ("melee/long-spear-2nd", {"reach": (3, 5)}),
        ("melee/great-sword", {"reach": (0, 5)}),
        ("powered-melee/energy-blade", {"impact": 40, "deflection": 2, "two_hands_bonus": 2}),
        ("early-ranged/longbow-4th", {"range_per_valor": 60, "adds_valor": True}),
        ("early-ranged/heavy-crossbow", {"range": 100, "adds_valor": False}),
        ("flexible/flail", {"deflection": 2, "accuracy": 1}),
        ("small-arms/submachine-gun-2nd", {"impact": 12, "damage": 6, "ammo": 5, "ammunition": "magazine"}),
        ("support/mortar", {"blast_impact": 10, "blast_radius": 10, "range": 2000}),
        ("support-rounds/grenade-launcher-heat-round", {"impact": 30, "range": 150, "load": 1}),
        ("firearms/desert-eagle", {"impact": 11, "accuracy": 1, "ammo": 4, "period": "late atomic", "doubtful": ()}),
        ("super-warheads/super-warhead-10-tt", {"blast_impact": 120, "blast_radius": 10_000_000}),
        ("armour/battle-4th", {"resistance": 30, "doubtful": ("keywords",)}),
        ("armour/tactical-7th", {"period": "mid gravitic", "resistance": 19}),
        ("computers/portable-3rd", {"grade": 4, "load": 1, "expense": 4}),
        ("optics/nv-goggles-1st", {"grade": 0, "features": ("extra sensitive vision",)}),
        ("libraries/essential-science", {"grade": 3, "load": 8}),
        ("force-fields/high", {"stamina": 90, "armor": 35}),
        ("distance/30-km", {"least": 30_000, "penalty": 13, "halved": 6}),
        ("offense/murder", {"fee": 6, "prison": "1d6 * 10", "prison_unit": "year"}),
        ("animals/ceratops", {"armor": 15, "head_armor": 19, "damage": 10, "resolve": 8}),
        ("space-opera/marine", {"armor": 34, "move": 6, "wealth": 3}),
        ("vehicles/frigate", {"move": 6, "acceleration": 0.5, "deceleration": 0.25, "close_hauled": 1, "crew": 200}),
        ("vehicles/wheeled-apc", {"front_armor": 40, "front_plating": "composite", "side_plating": "spaced"}),
        ("buildings/cathedral-stone", {"critical": 28, "defense": -3, "doubtful": ("critical",)}),
        ("walls/stone-wall-1-m", {"stamina": 64, "critical": 22}),
        ("masses/mass-of-6-t", {"size": 2, "load": 10, "stamina": 30}),
        ("planets/medium-planet", {"critical": 40, "defense": -14}),
    ],
)
def test_an_entry_has_the_figures_of_the_book(key, figures):
    assert {name: getattr(ROWS[key], name) for name in figures} == figures


def test_a_doubt_names_a_figure_of_its_entry():
    assert all(hasattr(row, figure) for row in ROWS.values() for figure in row.doubtful)
    assert all("period" in weapon.doubtful for weapon in shelves.WEAPONS.table("small-arms"))


def test_a_later_generation_never_comes_earlier():
    latest = {}
    for item in ITEMS.values():
        family = item.table, item.name.partition(" (")[0]
        if item.name.endswith(("st)", "nd)", "rd)", "th)")):
            assert item.period >= latest.get(family, Period.EARLY_FORAGING), item.name
            latest[family] = item.period


def test_the_falling_table_agrees_with_the_slam_formula():
    bands = shelves.BANDS.table("slam")
    harm = [
        formula([b for b in bands if b.least <= f.impact][-1].value)({"impact": f.impact}) for f in shelves.FALLS.rows
    ]
    assert harm == [fall.damage for fall in shelves.FALLS.rows] == [4, 7, 10, 11, 13, 14]


def test_references_are_resolved_and_units_are_those_of_the_book():
    figures = {listing.id: listing.figures for listing in table_listings()}
    cannon = figures["vehicles/main-battle-tank"]["weapons"][0]
    assert (cannon["name"], cannon["impact"], cannon["range_km"]) == ("Heavy Cannon", 50, 6)
    assert figures["firearms/uzi"]["like"] == "Submachine Gun (1st)"
    assert figures["provisions/canned-5-days"]["keeps_years"] == 15
    assert figures["melee/club-1st"]["impact"] == 0
    assert "Inept (long jump)" in figures["ancestries/dwarves"]["restrictions"]


def test_the_high_jump_task_agrees_with_its_table():
    assert [Table().check("high-jump", centimetres=height).target for height in (50, 100, 150, 200)] == [11, 13, 15, 17]
