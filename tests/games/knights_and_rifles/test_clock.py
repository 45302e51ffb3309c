"""The clock runs what repeats or expires, and nobody dies of it without the GM's word."""

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.state import GM, Condition
from tablewright.games.knights_and_rifles.tasks.records import HOUR, MINUTE
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, Table, person


def dying():
    table = Table().gain("serious-injury", 1, 1, 2).wait(3, "hour", *FAIL)
    assert (list(table.match.waiting), table.hero.dead) == ([GM], False)
    return table


def test_the_gm_lets_them_die():
    table = dying().answer("die")
    assert (table.hero.dead, table.state.clock) == (True, 11 * HOUR)


def test_the_gm_stops_the_clock():
    table = dying().answer("spare")
    assert (table.hero.dead, table.state.clock, table.timer("resist-death")) == (False, 8 * HOUR + 20 * MINUTE, 10)


def test_timers_fall_due_in_order():
    table = Table(friend=person()).gain("serious-injury", 1, 1, 3).gain("serious-injury", 1, 1, 1, whom="p2")
    story = table.wait(35, "minute", *QUAL, 1, *QUAL, 1).story
    assert story.index("Friend falls into a coma") < story.index("Hero falls into a coma")


def test_a_thousand_turns_make_an_hour_and_battle_moves_the_clock():
    table = Table().wait(1000, "turn")
    assert table.state.clock == 9 * HOUR
    assert table.battle().end_turn().end_turn().state.clock == 9 * HOUR + 36


def test_suffocation_repeats_until_there_is_air():
    table = Table().hurt(10, what="suffocate").wait(20, "turn", *QUAL, *QUAL)
    table.hero.cease(Condition.SUFFOCATING)
    assert table.wait(1, "hour").hero.lost == 2


def test_a_day_ends_on_waking():
    table = Table(person(has="pyromania!")).task("sleep", *QUAL, *DEC)
    assert ("Resist Breakdown" in table.story, table.timer("day")) == (True, 24 * 60)


def test_too_long_a_wait_is_refused():
    with pytest.raises(Illegal, match="10 years"):
        Table().wait(11, "year")
