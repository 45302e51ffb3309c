import pytest

from tablewright import Illegal
from tablewright.engine.reference import Index, Listing, written

INDEX = Index(
    [
        Listing("a", "Small Pistol (1st)", "weapon", {}, "Small arms"),
        Listing("b", "Pistol", "weapon", {}, "Small arms"),
        Listing("c", "Great Sword", "weapon", {}),
        Listing("d", "Longbow", "weapon", {}),
        Listing("e", "Fusil Modèle 1777", "weapon", {}),
        Listing("f", "Leather", "armour", {}, "Personal armour"),
        Listing("g", "Leather", "gear", {}, full_name="Leather Clothes"),
        Listing("h", "Piston", "gear", {}, listed=False),
    ]
)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        *(("", "abcdefg"), ("PISTOL", "ba"), ("pist", "bha"), ("pitsol", "bah"), ("small pistol (1st)", "a")),
        *(("greatsword", "c"), ("long bow", "d"), ("grate swrod", "c"), ("modele", "e"), ("piston", "h")),
        *(("leather", "fg"), ("leather clothes", "g"), ("leather armor", "f"), ("zebra", ""), ("?!", "")),
    ],
)
def test_search_puts_the_best_first(query, found):
    assert "".join(listing.id for listing in INDEX.find(query)) == found


def test_a_kind_narrows_the_search_however_it_is_spelt():
    assert [listing.id for listing in INDEX.find("leather", "Armor")] == ["f"]
    with pytest.raises(Illegal, match="the kinds are armour, gear, weapon"):
        INDEX.find(kind="spell")


def test_figures_are_written_for_people():
    assert (
        written([{"name": "Gun", "load": 0.5, "range": 1500, "top_speed": -1}])
        == "Gun (load ½, range 1,500, top speed −1)"
    )
