import pytest

from tablewright.engine.log import Entry, Kind, Ref
from tablewright.hosting.story import Line
from tablewright.registry import find_game
from tablewright.web.kit import pages_of

ANN, BO, CY = Ref("a", "Ann"), Ref("b", "Bo"), Ref("c", "Cy")


def told(*entries, game="knights-and-rifles", undone=False):
    entries = [one if isinstance(one, Entry) else Entry(Kind.EVENT, one) for one in entries]
    passages = pages_of(find_game(game)).retelling.passages([Line(1, 0, "", one, undone) for one in entries])
    return [" ".join(line.entry.text() for line in passage.lines) for passage in passages]


def test_a_blow_is_one_sentence_without_its_arithmetic():
    assert told(
        Entry(Kind.DETAIL, (ANN, " moves 8 m.")),
        (ANN, ": Melee Attack on ", BO, ". 14 against 8: decisive success, effect die 1."),
        Entry(Kind.DETAIL, (ANN, " takes 1 fatigue. Stamina 8.")),
        (BO, " takes 9 harm, which is serious. Stamina 0."),
        (BO, " falls unconscious."),
    ) == ["Ann strikes Bo, who is badly hurt and falls unconscious."]


def test_the_same_thing_of_several_or_several_times_is_said_once():
    miss = ". 3 against 11: failure."
    assert told(*[(who, ": Ranged Attack on ", ANN, miss) for who in (BO, CY)]) == ["Bo and Cy shoot at Ann, and miss."]
    assert told(*[(BO, ": Ranged Attack on ", ANN, miss)] * 3) == ["Bo misses Ann three times."]


def test_a_name_is_never_taken_for_the_words_around_it():
    odd = Ref("a", r"\1 takes 3 fatigue {}")
    assert told((odd, ": Persuade on ", BO, ". 9 against 8: qualified success.")) == [
        r"\1 takes 3 fatigue {} manages to persuade Bo."
    ]


def test_a_line_that_no_phrase_knows_is_kept_and_an_undone_one_is_not():
    assert told((ANN, " grows wings")) == ["Ann grows wings."]
    assert told((ANN, " grows wings"), undone=True) == []


@pytest.mark.parametrize(
    ("entry", "kept"),
    [
        (Entry(Kind.CHAT, ("Stand aside!",), "p1"), True),
        (Entry(Kind.CHAT, ("(back in a minute)",), "p1"), False),
        (Entry(Kind.CHAT, ("I am the spy.",), "p1", ("p1", "gm")), False),
        (Entry(Kind.CHAT, ("Hello from a spectator",)), False),
    ],
)
def test_only_what_is_said_aloud_in_play_is_kept(entry, kept):
    assert told(entry) == [entry.text()] * kept


def test_a_long_exchange_of_misses_is_counted_and_a_new_battle_counts_afresh():
    exchange = [(a, ": Ranged Attack on ", b, ". 3 against 11: failure.") for a, b in ((ANN, BO), (BO, ANN))]
    assert told(*exchange * 3, ("Battle is joined.",), exchange[0]) == [
        "Ann misses Bo three times. Bo misses Ann three times.",
        "Battle is joined. Ann misses Bo.",
    ]


def test_a_death_is_not_told_by_its_stages_but_anothers_fall_is_kept():
    stages = (" is weakened.", " falls unconscious.", " falls into a coma.", " dies.")
    assert told((ANN, " falls unconscious."), *[(BO, stage) for stage in stages]) == ["Ann falls unconscious. Bo dies."]


def test_seven_hits_in_a_fight_are_told_in_seven_ways():
    hit = (ANN, ": Ranged Attack on ", BO, ". 14 against 8: qualified success.")
    story = " ".join(told(*[hit, (BO, " takes 9 harm, which is serious. Stamina 3.")] * 7))
    assert len(set(story.removesuffix(".").split(". "))) == 7
