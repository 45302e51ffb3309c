"""Who names a new trait, with what advice, and who may rename it."""

import pytest

from tablewright.engine.log import latest_names
from tests.games.change.situations import ANTS, BEES, CROWS, empty_table, sheet, table_of


def beaten_bees():
    """The Ants owe a name for their own row 1, and then for the Bees' row 2."""
    table = empty_table(3, dice=[5, 2, 1, 2])
    table.play(ANTS, "attack", target=BEES)
    table.play(BEES, "defend")
    return table


def test_the_turn_waits_for_names_and_for_the_story():
    table = empty_table(2, dice=[9, 4])
    table.play(ANTS, "challenge", level=1)
    assert (table.actor, table.waiting) == (ANTS, [ANTS])
    (key,) = table.to_name(ANTS)
    table.refusal(BEES, "tell", {key: "Lice"})
    table.play(ANTS, "tell", {key: "Bridges", "story": "The river is crossed."})
    assert (table.actor, table.regular(ANTS)) == (BEES, {4: "Bridges+"})
    assert table.said("The river is crossed.")


def test_the_chronicle_shows_the_name_wherever_the_trait_was_mentioned():
    table = beaten_bees()
    table.name(ANTS, "Loot", "Hunted")
    names = latest_names(table.log)
    assert not any("a new trait" in entry.text(names) for entry in table.log)


@pytest.mark.parametrize(
    ("regular", "die", "label", "hint"),
    [
        ({}, 9, "Regular + trait, row 4", "success"),
        ({4: "Rafts+"}, 9, "Regular + trait, row 4", "place of Rafts (+). Try a finer"),
        ({}, 1, "Regular − trait, row 4", "hate"),
        ({4: "Rats-"}, 1, "Regular 0 trait, row 4", "place of Rats (−). Try a humbler"),
    ],
)
def test_the_prompt_gives_the_cell_the_rank_what_it_displaced_and_advice(regular, die, label, hint):
    table = table_of(sheet(regular=regular), dice=[die, 4])
    table.play(ANTS, "challenge", level=1)
    (field,) = table.to_name(ANTS).values()
    assert label in field["title"]
    assert hint in field["description"]


def test_a_victor_is_told_whose_trait_it_is_and_advised_to_shame_them():
    _, theirs = beaten_bees().to_name(ANTS).values()
    assert "for Bees" in theirs["title"]
    assert "sting" in theirs["description"]


def test_chaos_at_the_periphery_asks_for_a_grudge():
    table = table_of(sheet({1: "Vain--"}, {1: "Spears+"}), dice=[1] * 5 + [2] * 4)
    table.play(ANTS, "purge", target="Vain")
    (field,) = table.to_name(ANTS).values()
    assert "grudge" in field["description"]


def test_a_beaten_attacker_cannot_name_what_the_victor_deals_out():
    table = empty_table(2, dice=[2, 5, 1, 2])
    table.play(ANTS, "attack", target=BEES)
    table.play(BEES, "defend")
    _, theirs = table.to_name(BEES)
    table.refusal(ANTS, "tell", {theirs: "Noble in defeat"})
    table.refusal(ANTS, "rename", thing=theirs, name="Noble in defeat")
    table.play(ANTS, "pass")
    assert table.waiting == [BEES]


def test_others_may_suggest_a_name_which_the_namer_is_free_to_ignore():
    table = beaten_bees()
    _, theirs = table.to_name(ANTS)
    assert "suggest_name" not in table.offered(ANTS)
    for seat, idea in [(CROWS, "Tasty"), (BEES, "Unbowed"), (CROWS, "Tasty")]:
        table.play(seat, "suggest_name", trait=theirs, name=idea)
    assert sorted(table.offer(ANTS, "tell").question.fields[theirs].ideas) == ["Tasty", "Unbowed"]
    table.name(ANTS, "Loot", "Hunted")
    assert table.regular(BEES) == {2: "Hunted-"}
    assert "suggest_name" not in table.offered(CROWS)


@pytest.mark.parametrize("offer", ["pass", "tell"])
def test_names_left_blank_get_different_placeholders(offer):
    table = empty_table(1, dice=[1, *range(1, 11)])
    table.play(ANTS, "challenge", level=10)
    table.play(ANTS, offer)
    assert len(set(table.regular(ANTS).values()) - {"a new trait-"}) == 10


def test_anybody_may_rewrite_a_placeholder_and_then_it_is_theirs():
    table = beaten_bees()
    _, theirs = table.to_name(ANTS)
    table.play(ANTS, "pass")
    table.play(CROWS, "rename", thing=theirs, name="Tasty")
    assert table.regular(BEES) == {2: "Tasty-"}
    assert table.refusal(BEES, "rename", thing="Tasty", name="Proud").rule == "naming"


def test_only_the_rival_who_gave_a_name_may_rewrite_it():
    table = beaten_bees()
    table.name(ANTS, "Loot", "Huntde")
    assert table.refusal(BEES, "rename", thing="Huntde", name="Proud").rule == "naming"
    assert table.refusal(BEES, "rename", thing="Loot", name="Junk").rule == "naming"
    table.play(ANTS, "rename", thing="Huntde", name="Hunted")
    assert table.regular(BEES) == {2: "Hunted-"}


def test_a_trait_destroyed_in_the_turn_that_made_it_is_still_named_for_the_chronicle():
    table = table_of(sheet({1: "Vain--"}), dice=[1, 1, 1, 4, 4, 4, 4, 4, 4, 4, 4, 4])
    table.play(ANTS, "challenge", level=3)
    table.play(ANTS, "place", 9)
    table.finish("Rats", "Cruel", "Cats", "Grudges")
    assert table.sheet(ANTS) == sheet({1: "Cruel--"}, {4: "Cats0"}, {4: "Grudges-", 9: "Vain-"})
    assert table.said("Rats")
