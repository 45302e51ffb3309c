import pytest

from tablewright.games.to_serve_the_earth.sheets import Stat
from tablewright.games.to_serve_the_earth.state import Phase
from tests.games.to_serve_the_earth.situations import attempt, ids, mission, points, refused, robot, sizes, wave_on


def damaged(bad, **more):
    match = mission()
    robot(match, **more).bad = bad
    return match


def shopping(credit, upgrades=None, **options):
    match = mission(**options)
    match.state.enter(Phase.CLOSING, ["p1", "p2"])
    robot(match, upgrades=upgrades).credit, robot(match, "p2").credit = credit, 1
    return match


def test_consequential_problems_become_dice_that_are_rolled_when_the_action_is_over():
    match = mission(1, 1, 1, 5, 6, 6, 2)
    attempt(match, terms={"trouble": 2, "consequential": True})
    wave_on(match)
    assert (robot(match).consequence, robot(match).bad, points(match, "p1")) == (2, 0, (6, 1, 0))
    match.play("p4", "end_action")
    assert (robot(match).consequence, robot(match).bad, ids(match, "p1")) == (0, 1, ["wear", "fact"])


def test_a_part_loses_an_upgrade_that_no_other_needs_and_is_destroyed_at_nothing():
    match = damaged(4, upgrades=["Enhances", "Powerful"])
    part = robot(match).parts[0].id
    refused(match, "p1", "wear", f"{part}:Enhances:0", "parts")
    match.play("p1", "wear", f"{part}:Powerful:1")
    match.play("p1", "wear", f"{part}:Enhances:0")
    assert (robot(match).parts, robot(match).bad, "attempt" in ids(match, "p1")) == ([], 2, True)


def test_bad_consequences_buy_damage_trouble_and_up_to_three_quirks():
    match = damaged(21)
    for offer, answer in (("damage", "Adapt"), ("fault", "Will"), ("glitch", "Hums"), ("glitch", "Leaks")):
        match.play("p1", offer, answer)
    hurt = robot(match)
    assert (hurt.now[Stat.ADAPT], hurt.real[Stat.ADAPT], hurt.trouble[Stat.WILL], hurt.bad) == (2, 3, 1, 5)
    assert "glitch" not in ids(match, "p1")


def test_the_gm_can_offer_a_deal_take_a_part_and_mark_a_renegade():
    match = damaged(4)
    dibble = robot(match)
    match.play("p4", "deal", {"robot": dibble.id, "text": "Disgrace", "price": 4, "karma": 2})
    match.play("p1", "take_deal")
    match.play("p4", "lose_part", {"lost": dibble.parts[0].id})
    match.play("p4", "renegade", {"robot": dibble.id})
    assert (dibble.bad, points(match, "p1"), dibble.parts, dibble.renegade) == (0, (4, 0, 0), [], True)


@pytest.mark.parametrize(
    ("now", "trouble", "totaled"),
    [
        ((0, 0, 0), (0, 0, 0), True),
        ((0, 3, 2), (1, 4, 3), True),
        ((0, 3, 2), (0, 4, 3), False),
        ((0, 0, 1), (0, 0, 3), False),
    ],
)
def test_a_robot_is_totaled_by_all_its_stats_or_by_more_trouble_than_real_points(now, trouble, totaled):
    match = mission()
    footnote = robot(match, "p3")
    footnote.now, footnote.trouble = (dict(zip(Stat, values, strict=True)) for values in (now, trouble))
    assert ("attempt" not in ids(match, "p3")) is totaled


def test_good_consequence_dice_are_rolled_at_the_close_ten_at_most():
    match = mission(*[5] * 10, 6, 1)
    match.play("p4", "award", {"seat": "p1", "what": "good", "amount": 5})
    match.play(
        "p4", "close", {"p1": {"showing": 3, "roleplay": 2, "daring": 2}, "p2": {"showing": 1}, "p3": {"showing": 1}}
    )
    assert ([robot(match, seat).credit for seat in ("p1", "p2", "p3")], list(match.waiting)) == (
        [10, 1, 0],
        ["p1", "p2"],
    )


def test_one_point_buys_one_upgrade():
    match = shopping(2)
    part = robot(match).parts[0]
    match.play("p1", "fit", {"upgrade": f"{part.id}:Useful", "words": "As a weapon"})
    match.play("p1", "fit", {"upgrade": f"{part.id}:Other", "words": "It flies"})
    match.play("p4", "approve", "Only at night")
    assert (len(part.upgrades), part.notes, robot(match).credit) == (3, ["As a weapon", "It flies (Only at night)"], 0)


@pytest.mark.parametrize(
    ("upgrades", "wanted"),
    [
        (["Enhances"], "Enhances"), (["Enhances"], "Extreme"), (["Enhances"], "Never Fails"),
        (["Reliable"], "Powerful"),
        (["Reliable"], "Hardened"), (["Enhances", "Powerful", "Extreme", "Reliable", "Sturdy"], "Hardened"),
    ],
)  # fmt: skip
def test_upgrades_need_their_prerequisites_and_stop_at_five(upgrades, wanted):
    match = shopping(1, upgrades)
    refused(match, "p1", "fit", {"upgrade": f"{robot(match).parts[0].id}:{wanted}"}, "parts")
    refused(match, "p1", "fit", {"upgrade": "new:Sturdy", "name": "Hull", "words": "Always"}, "parts")


@pytest.mark.parametrize(("cheap", "left"), [(False, 1), (True, 9)])
def test_repairs_cost_what_the_damage_did_and_real_stats_never_rise(cheap, left):
    match = shopping(12, cheap_repairs=cheap)
    hurt = robot(match)
    hurt.now[Stat.ADAPT], hurt.trouble[Stat.WILL], hurt.quirks = 2, 1, ["First", "Second"]
    for answer in ("Force", "quirk:0"):
        refused(match, "p1", "repair", answer, "advancement")
    for answer in ("Adapt", "trouble:Will", "quirk:1"):
        match.play("p1", "repair", answer)
    hurt = robot(match)
    assert (hurt.now, sum(hurt.trouble.values()), hurt.quirks, hurt.credit) == (hurt.real, 0, ["First"], left)


def test_the_gm_prices_anything_else_and_the_rest_is_kept():
    match = shopping(3)
    for move in (("p1", "wish", "An ally"), ("p4", "price", 2), ("p1", "agree"), ("p1", "keep"), ("p2", "keep")):
        match.play(*move)
    assert (match.state.facts, robot(match).credit, match.state.episode) == (["An ally"], 1, 2)


def duel(*dice, ours=(3, 1, 1), theirs=(1, 2, 2), **options):
    match = mission(*dice, **options)
    robot(match, stats=ours)
    match.play("p1", "oppose", {"rival": robot(match, "p2", stats=theirs).id, "aim": "Command"})
    return match


def exchange(match, ours="Force", theirs="Will", **more):
    wave_on(match)
    match.play("p1", "round", {"stat": ours, **more})
    match.play("p2", "round", {"stat": theirs, **more})
    wave_on(match)
    return [sizes(cast) for cast in match.state.casts]


def test_a_robot_loses_on_reaching_twice_its_highest_stat():
    match = duel(5, 6, 1, 5, 2, 6, 1, 5, 6, 3, *(1, 2, 3, 1, 2, 4, 2, 2, 5, 5, 1, 2, 3), 1, 5, 6, 6, 1)
    assert exchange(match) == [(3, 2), (2, 3)]
    assert exchange(match, course="fight") == [(3, 3), (2, 5)]
    match.play("p2", "damage", "Will")
    assert (robot(match).bad, robot(match, "p2").now[Stat.WILL], match.suspended) == (0, 1, False)


def test_adapt_is_opposed_by_will():
    assert exchange(duel(ours=(0, 3, 2), theirs=(0, 1, 4)), "Adapt", "Adapt") == [(2, 1), (4, 3)]


def test_when_both_break_pure_risk_decides_and_a_tie_is_rolled_again():
    match = duel(*(1, 1, 5, 5) * 2, 1, 5, 1, 1, 1, 1, 6, 1, *[5] * 5, ours=(1, 1, 1), theirs=(1, 1, 1))
    exchange(match, risk=1)
    for _ in range(2):
        match.play("p1", "roll", {"risk": 1})
        match.play("p2", "roll", {"risk": 1})
        wave_on(match)
    assert (robot(match).bad, robot(match, "p2").bad, match.state.casts[1].victories) == (3, 2, 1)


def test_terms_end_a_conflict_with_no_winner():
    match = duel(*[1] * 10)
    exchange(match)
    exchange(match, course="terms")
    assert match.play("p2", "agree").entries[-1].text() == "Neither has its way."


def test_without_the_advanced_rule_robots_compare_victories():
    match = duel(1, 1, 1, 5, 1, no_opposed=True)
    match.play("p4", "usual")
    match.play("p1", "round", {"stat": "Force"})
    assert match.play("p2", "round", {"stat": "Will"}).entries[-1].text() == "Rampart has its way."


def test_the_gm_can_add_trouble_and_confirm_a_quirk_in_a_conflict():
    match = duel(*[1] * 23)
    match.play("p4", "rule", {"second_trouble": 1, "quirked": ["p1"]})
    match.play("p1", "round", {"stat": "Force", "risk": 6})
    match.play("p2", "round", {"stat": "Will"})
    assert [sizes(cast) for cast in match.state.casts] == [(9, 8), (2, 4)]
    refused(match, "p1", "round", {"course": "fight", "stat": "Force", "risk": 4}, "risk")


def test_an_unspent_quirk_allows_nine_risk_in_the_deciding_roll():
    match = duel(1, 5, 5, 1, 5, 5, ours=(1, 1, 1), theirs=(1, 1, 1))
    match.play("p4", "rule", {"first_trouble": 1, "second_trouble": 1, "quirked": ["p1"]})
    exchange(match)
    assert [match.moves(seat)[0].question.fields["risk"].most for seat in ("p1", "p2")] == [9, 6]
