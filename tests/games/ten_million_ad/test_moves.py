import pytest

from tablewright import Illegal
from tablewright.games.ten_million_ad.vocabulary import Stat
from tests.games.ten_million_ad.situations import act, ids, owed, table


@pytest.mark.parametrize(
    ("roll", "keys", "outcomes"),
    [
        ("move", {"mod": 1, "bonus": 1, "penalty": 1}, {"miss": "19/72", "weak_hit": "17/36", "strong_hit": "19/72"}),
        ("move", {"mod": 10, "ep": 1}, {"weak_hit": "1/6", "strong_hit": "5/6"}),
        (
            "assisted_move",
            {"mod": 1, "allies": 1, "ally_trust": 2},
            {"miss": "175/1296", "weak_hit": "31/81", "strong_hit": "625/1296"},
        ),
        (
            "medkit",
            {"lines": 3, "revive": 1},
            {"revived_bleeding": "1/12", "revived_unconscious": "1/3", "permanently_dead": "7/12"},
        ),
    ],
)
def test_exact_odds(roll, keys, outcomes):
    odds = table()[0].game.odds()[roll].form.parse(keys)
    assert {name: str(chance) for name, chance in odds.chances.items()} == outcomes


def test_a_penalty_die_takes_the_highest_and_an_ep_is_spent_after_the_roll():
    match, war, (kesh, *_) = table(4, 4, 4, 4, 6, 5, 3, 2)
    kesh.stats[Stat.CUNNING], kesh.ep = 1, 2
    match.play("p1", "sabotage")
    match.play("p2", "help:p1", {"way": "help"})
    match.play("p3", "help:p1", {"way": "hinder"})
    match.play("p1", "roll")
    assert war.cast.total == 9
    match.play("p1", "spend_ep")
    assert (war.cast.result, kesh.ep) == ("strong_hit", 1)
    assert [debt.about for debt in war.debts] == ["p2", "p3"], "Only the two who stepped in are exposed."


@pytest.mark.parametrize(("cap", "asked"), [("under", False), ("after", True)])
def test_an_ep_at_the_cap(cap, asked):
    match, war, (kesh, *_) = table(2, 2, ep_cap=cap)
    kesh.ep = 1
    match.play("p1", "danger")
    match.play("mc", "rule:p1", {"verdict": "roll", "modifier": 5, "why": "Luck"})
    match.play("p1", "roll")
    assert (war.cast.total, "spend_ep" in ids(match, "p1")) == (9, asked)


@pytest.mark.parametrize(
    ("move", "face", "total", "chooser"),
    [
        ("covert", 3, 8, "p1"),
        ("sabotage", 3, 8, "mc"),
        ("danger", 3, 8, "mc"),
        ("source", 4, 7, "mc"),
        ("demand", 4, 7, "mc"),
        ("study", 4, 7, "p1"),
        ("survey", 4, 8, "p1"),
        ("technology", 4, 8, "p1"),
    ],
)
def test_who_chooses_on_a_weak_hit(move, face, total, chooser):
    match, war, _ = table(face, face, face)
    act(match, "p1", move, **{"source": {"stuff": "kit"}, "demand": {"leverage": "reason"}}.get(move, {}))
    assert (war.cast.total, owed(war, "pick")) == (total, {chooser: 1})


def test_a_miss_opens_every_mc_move_and_holds_up_nobody():
    match, _, _ = table(1, 1)
    assert "attack" not in ids(match, "mc")
    act(match, "p1", "danger")
    assert "survey" in ids(match, "p2")
    step = match.play("mc", "narrate", {"move": "demand", "words": "A runner."})
    assert [entry.text() for entry in step.entries if entry.reaches("p1")] == ["A runner."]


def test_survey_answers_keep_giving_their_bonus():
    match, war, _ = table(6, 6, 1, 4, 4, 4, 4)
    act(match, "p1", "survey")
    match.play("p1", "pick", {"picks": ["ambush", "ground", "plans"]})
    match.play("mc", "answer", {"answer1": "The culvert."})
    for _ in range(2):
        act(match, "p1", "danger", survey=True)
        assert war.cast.total == 11


def test_a_special_ability_is_judged_and_adds_nothing():
    match, war, _ = table(3, 3)
    match.play("p2", "covert", {"ability": 0})
    assert "roll" not in ids(match, "p2")
    match.play("mc", "judge", {"verdict": "no"})
    act(match, "p2", "covert", ability=0)
    assert (war.cast.faces, war.cast.total) == ((3, 3), 6)


def test_a_strong_repair_strikes_one_condition():
    match, _, _ = table(6, 6)
    match.play("p1", "repair")
    match.play("mc", "judge", {"verdict": "roll", "parts": "A valve", "time": "A day"})
    match.play("p1", "roll")
    with pytest.raises(Illegal):
        match.play("p1", "pick", {"picks": [0, 1]})
    assert "A day" in match.play("p1", "pick", {"picks": [1]}).entries[0].text()


def test_hold_buys_bonus_dice_for_sourcing():
    match, _, (_, oolun, _) = table(1, 4, 4)
    match.play("p2", "favour", {"words": "I save the rafts."})
    match.play("mc", "favour_yes")
    act(match, "p2", "source", stuff="kit", hold=1)
    assert (oolun.hold, oolun.kits) == (0, 2)


def test_only_a_threat_rolls_savage():
    match, war, _ = table(4, 4)
    with pytest.raises(Illegal, match="threat"):
        match.play("p1", "demand", {"leverage": "reason", "savage": True})
    act(match, "p1", "demand", leverage="threat", savage=True)
    assert war.cast.total == 10


def test_the_best_of_a_group_rolls_and_the_move_closes():
    match, _, _ = table(6, 6, 6, 6, 6)
    match.play("p3", "sabotage", {"partners": ["p1"]})
    assert (match.waiting, "roll" in ids(match, "p1")) == (["p3"], False)
    match.play("mc", "for:p3:help:p1", {"way": "help"})
    match.play("mc", "for:p1:roll")
    assert "sabotage" not in ids(match, "p2")
    match.play("mc", "changed")
    assert "sabotage" in ids(match, "p2")


@pytest.mark.parametrize(
    ("feeling", "ratings"), [("understand", (1, 0)), ("loyal", (0, 1)), ("baffled", (-1, 0)), ("betrayed", (0, -2))]
)
def test_whose_trust_a_feeling_moves(feeling, ratings):
    match, _, (kesh, oolun, _) = table()
    match.play("p1", "trust", {"other": "p2", "feeling": feeling})
    assert (kesh.trust["p2"].rating, oolun.trust["p1"].rating) == ratings
    assert ("notice" in ids(match, "p2")) == bool(ratings[1])


def test_trust_is_clamped_at_each_change_and_rolled_to_help():
    match, war, (_, oolun, _) = table(3, 3)
    oolun.trust["p1"].rating = 3
    for feeling in ("loyal", "betrayed"):
        match.play("p1", "trust", {"other": "p2", "feeling": feeling})
    match.play("p1", "danger")
    match.play("p2", "help:p1", {"way": "help"})
    assert (war.cast.total, war.attempts["p1"].bonus, owed(war, "pick")) == (7, 1, {"mc": 1})
