"""The World sheet, its map, and renaming."""

from random import Random

import pytest

import tablewright
from tests.games.change.situations import ANTS, BEES, Table, empty_table, sheet, table_of


@pytest.mark.parametrize("part", ["name", "tone", "region"])
def test_anybody_may_write_on_the_world_sheet_even_before_making_a_group(part):
    table = Table(tablewright.new("change", seed=1))
    table.play(BEES, part, "Salt and fog")
    assert table.world[part] == "Salt and fog"
    assert table.said("Salt and fog")


def test_a_place_can_be_added_in_mid_challenge_renamed_and_erased():
    table = empty_table(2, dice=[9, 9])
    table.play(ANTS, "challenge", level=1)
    table.play(ANTS, "add_place", name="Ford", terrain="water", at=[10, 20], about="Knee deep.")
    table.play(BEES, "rename", thing="Ford", name="Ant Ford")
    (place,) = table.world["places"]
    assert (place["name"], place["terrain"], place["x"], place["y"]) == ("Ant Ford", "water", 10, 20)
    table.play(BEES, "erase", place["id"])
    assert "places" not in table.world
    assert "erase" not in table.offered(ANTS)


def test_a_line_can_be_drawn_and_erased():
    table = empty_table(1)
    table.play(ANTS, "draw", pen="road", line=[[0, 0], [1000, 620]])
    (line,) = table.world["lines"]
    assert (line["pen"], line["points"]) == ("road", [[0, 0], [1000, 620]])
    table.play(ANTS, "erase", line["id"])
    assert "lines" not in table.world


def test_nothing_goes_off_the_map():
    table = empty_table(1)
    table.refusal(ANTS, "add_place", name="Beyond", terrain="town", at=[1001, 0])
    table.refusal(ANTS, "draw", pen="road", line=[[0, 0], [0, -1]])


@pytest.mark.parametrize("offer", ["add_place", "draw"])
def test_the_map_fills_up(offer):
    table, rng = empty_table(1), Random(1)
    for _ in range(60):
        table.play(ANTS, offer, table.offer(ANTS, offer).question.sample(rng))
    table.refusal(ANTS, offer, table.offer(ANTS, offer).question.sample(rng))


def test_one_demos_map_is_not_anothers():
    first = Table(tablewright.new("change", seed=1, demo=True))
    before = first.world
    first.play(ANTS, "rename", thing=before["places"][0]["id"], name="Elsewhere")
    assert tablewright.new("change", seed=1, demo=True).seen_by(None) == before


def test_a_group_describes_itself():
    table = empty_table(2)
    table.play(BEES, "about", "Busy.")
    assert table.world["groups"][BEES]["about"] == "Busy."


@pytest.mark.parametrize("thing", [ANTS, "Spears", "Guild", "fight"])
def test_only_its_owner_renames_a_group_a_trait_an_institution_or_a_segment(thing):
    table = table_of(sheet(regular={1: "Spears+"}), sheet())
    table.give_arena(ANTS, "Guild")
    table.refusal(BEES, "rename", thing=thing, name="Other")
    table.play(ANTS, "rename", thing=thing, name="Other")
    assert "Other" in {*table.ids(), table.world["groups"][ANTS]["name"]}
    assert table.founders_bonus() == 5


def test_anybody_may_rename_a_ready_made_people():
    table = Table(tablewright.new("change", seed=1, demo=True))
    table.play(ANTS, "rename", thing=BEES, name="Bees")
    assert table.world["groups"][BEES]["name"] == "Bees"


def test_a_trait_renamed_while_in_use_shows_its_new_name_in_the_working():
    table = table_of(sheet(regular={1: "Spaers+"}), sheet(), dice=[9, 9])
    table.play(ANTS, "challenge", level=1, traits=["Spaers"])
    table.play(ANTS, "rename", thing="Spaers", name="Spears")
    table.finish()
    assert any("1 Spears" in line for entry in table.log for line in entry.working)


def test_renaming_everything_alike_changes_no_roll_and_no_rank():
    def without_words(value):
        if isinstance(value, dict):
            words = {"name", "text", "title", "named_by", "displaced"}
            return {key: without_words(item) for key, item in value.items() if key not in words}
        return [without_words(item) for item in value] if isinstance(value, list) else value

    plain, renamed = (Table(tablewright.new("change", seed=5, demo=True)) for _ in range(2))
    rng = Random(5)
    for _ in range(250):
        seat = rng.choice(plain.match.seats)
        thing = rng.choice(renamed.fields(seat, "rename")["thing"]["enum"])
        renamed.match.play(seat, "rename", {"thing": thing, "name": "Same"})
        seat = plain.waiting[0]
        move = plain.match.suggest(seat)
        plain.play(seat, *move)
        renamed.play(seat, *move)
    assert len(plain.rolls) > 50
    assert renamed.rolls == plain.rolls
    assert without_words(renamed.world) == without_words(plain.world)
