import pytest

from tablewright import Illegal
from tablewright.games.knights_and_rifles.cast.rehearsal import Rehearsal, staged
from tablewright.games.knights_and_rifles.state import Side
from tests.games.knights_and_rifles.expeditions import Expedition
from tests.games.knights_and_rifles.situations import Table, person

KNIGHT = person(valor=4, holds="melee/bastard-sword", wears="armour/plate-4th")


def rehearsed(table, fights, seed=0):
    rehearsal = Rehearsal(staged(table.state), seed)
    for _ in range(fights):
        rehearsal.fight()
    return rehearsal


def test_a_knight_beats_an_unarmed_man_and_the_table_is_left_as_it_was():
    table = Table(KNIGHT, person(valor=1))
    before = table.match.seen_by("gm")
    result = rehearsed(table, 20)
    assert (result.wins[Side.PARTY], [fate.down for fate in result.fates]) == (20, [0, 20])
    assert table.match.seen_by("gm") == before


def test_twins_win_about_equally_often_and_a_seed_repeats():
    twin = person(holds="melee/sword-3rd")
    result = rehearsed(Table(twin, twin), 100)
    assert abs(result.wins[Side.PARTY] - result.wins[Side.FOES]) < 30
    assert rehearsed(Table(twin, twin), 10, 5).fates == rehearsed(Table(twin, twin), 10, 5).fates


def test_secret_foes_monsters_and_crewed_vehicles_take_part():
    table = Expedition(KNIGHT).outdoors()
    for what in ("monsters/hydra", "vehicles/armored-car; crewed"):
        table.summon(what, secret=True)
    assert rehearsed(table, 5).wins[Side.FOES] >= 4


def test_a_fight_needs_two_sides():
    with pytest.raises(Illegal, match="among the foes"):
        staged(Expedition().state)
