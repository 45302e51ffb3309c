"""What the sheets, the World sheet and the cards show."""

import re

from tablewright.games.change.pages import ChangePages
from tablewright.web.kit import Scene, whole
from tests.games.change.situations import ANTS, BEES, add, change, sheet, table_of


def scene(table, seat=ANTS):
    world = table.match.state
    return Scene(seat, world, {seat: group.name for seat, group in world.groups.items()}, (), table.match.offers(seat))


def board(table):
    return str(ChangePages().board(scene(table), whole))


def cell(table, name):
    return re.search(f'<button id="cell-{table.ids()[name]}".*?</button>', board(table))[0]


def words(html):
    return " ".join(re.sub("<[^>]*>", " ", str(html)).split())


def test_cells_say_what_can_be_spent_or_invoked_and_what_is_used_or_recharging_until_when():
    ants = sheet({1: "Mighty++", 2: "Vain--"}, {1: "Spears+", 2: "Boats0"}, {1: "Clubs+"})
    table = table_of(ants, sheet(), dice=[9, 9])
    table.play(ANTS, "challenge", level=1, traits=["Mighty", "Spears"])
    assert "can spend it" in cell(table, "Boats")
    assert "anybody may invoke it" in cell(table, "Vain")
    assert "cannot be used" in cell(table, "Clubs")
    assert "Already used" in cell(table, "Spears")
    table.finish()
    assert "until their next turn has ended" in cell(table, "Mighty")
    table.pass_turns(BEES)
    assert "until this turn ends" in cell(table, "Mighty")


def test_an_arena_shows_its_verb_the_order_of_its_segments_and_each_institutions_points():
    table = table_of(sheet(), sheet(), dice=[10, 1, 5])
    table.give_arena(BEES, "Hive", power=3)
    table.give_institution(ANTS, "Guild")
    table.play(ANTS, "propose", institution="Guild", parts=[change("fight", "trade")])
    table.play(BEES, "pass")
    table.play(ANTS, "press")
    table.finish()
    arenas = words(board(table).split('id="arenas"')[1])
    assert "trade the verb" in arenas
    assert "Guild holds 1 Segment" in arenas
    assert "Hive bound to its Arena, 1 resting for 1 turn, 2 free" in arenas


def test_a_standing_side_answers_proposals_unasked():
    table = table_of(sheet(), sheet())
    table.give_arena(BEES, "Hive")
    table.give_institution(ANTS, "Guild")
    table.play(BEES, "standing_stance", "against")
    table.play(ANTS, "propose", institution="Guild", parts=[add("by day")])
    assert table.moves(ANTS) == {"press"}
    assert table.bonuses == (0, 1)


def test_a_card_says_who_named_a_trait_and_a_destroyed_one_can_still_be_renamed():
    table = table_of(sheet(regular={1: "Spears+"}, peripheral={1: "Clbus0"}), dice=[9, 1])
    clubs, spears = table.ids()["Clbus"], table.ids()["Spears"]
    table.play(ANTS, "challenge", level=1)
    table.finish()
    assert f"Named by {table.world['groups'][ANTS]['name']}." in words(ChangePages().card(scene(table), spears))
    assert "Rename" in words(ChangePages().card(scene(table), clubs))
    (entry,) = table.match.play(ANTS, "rename", {"thing": clubs, "name": "Clubs"}).entries
    assert entry.text() == "Clbus is now written Clubs."
