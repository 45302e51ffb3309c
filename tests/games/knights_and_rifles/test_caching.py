"""What is kept for speed is what would be worked out afresh."""

from random import Random

from msgspec.structs import replace

from tablewright.games.knights_and_rifles.caching import bounded_cache
from tablewright.games.knights_and_rifles.characters.qualities import book_qualities
from tablewright.games.knights_and_rifles.characters.sheets import Sheet, sheet_for, with_qualities
from tablewright.games.knights_and_rifles.state import Held, Options
from tablewright.games.knights_and_rifles.tasks.records import book_tasks
from tests.games.knights_and_rifles.situations import Table, person


def test_a_sheet_worked_out_from_the_last_is_the_same_as_a_new_one():
    rng, options, build = Random(1), Options(encumbrance=True), person(holds="melee/knife-3rd")
    keys, tasks = sorted(book_qualities()), list(book_tasks().values())
    for key in rng.sample(keys, len(keys)):
        sheet_for(build, options)
        build = with_qualities(build, (*build.qualities[-2:], Held(key)))
        carried_over, new = sheet_for(build, options), Sheet(replace(build), options)
        for part in ("values", "terms", "arms", "events", "triggers", "duties"):
            assert getattr(carried_over, part) == getattr(new, part), (key, part)
        assert [carried_over.lines(task) for task in tasks] == [new.lines(task) for task in tasks]


def test_a_purse_is_weighed_again_when_it_changes():
    table = Table().wait(1, "turn")
    table.hero.purse += [6, 6]
    assert table.wait(1, "turn").hero.build.purse_load == 1
    table.hero.purse.pop()
    assert table.wait(1, "turn").hero.build.purse_load == 0.5


def test_a_bounded_cache_holds_no_more_than_its_limit():
    worked_out = []
    note = bounded_cache(3)(worked_out.append)
    for number in (1, 2, 1, 3, 2, 4, 1):
        note(number)
        assert note.cache_info().currsize <= 3
    assert worked_out == [1, 2, 3, 4, 1]
