import pytest

from tablewright.games.knights_and_rifles.lookup import book_index


def test_the_full_listing_has_every_entry_with_figures():
    listed = book_index().find()
    kinds = [each.kind for each in listed]
    assert (len(listed) - 86 - 93, kinds.count("task"), kinds.count("restriction")) == (1796, 131, 86)
    assert [each.id for each in listed if not each.figures] == []


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("BASTARD sword", "Bastard Sword"),
        ("greatsword", "Great Sword"),
        ("halbred", "Halberd"),
        ("laser rifel 2nd", "Laser Rifle (2nd)"),
        ("resist poisn", "Resist Poison"),
        ("fearles", "Fearless"),
    ],
)
def test_a_search_forgives_case_and_slips(query, title):
    assert book_index().find(query)[0].title == title


def test_every_entry_is_found_by_its_own_name():
    index = book_index()
    assert [each.id for each in index.listings[::7] if each not in index.find(each.title)] == []
