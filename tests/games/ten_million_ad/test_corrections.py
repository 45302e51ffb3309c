import pytest

from tablewright import Illegal
from tablewright.games.ten_million_ad.state import Insight
from tablewright.games.ten_million_ad.vocabulary import Deed, Line, Range, Stat
from tests.games.ten_million_ad.situations import act, hard, ids, owed, table


def override(match, offer, /, **answer):
    step = match.play("mc", offer, {**answer, "reason": "The story."})
    assert step.entries[-1].text().endswith("Reason: The story.")
    return step


def test_a_sheet_can_be_rewritten():
    match, _, (*_, grond) = table()
    grond.marks, grond.temporary, grond.lost = [Line.SCRATCH, Line.DEAD], {Line.BLEEDING: 9}, True
    override(match, "override:p3", lines=["dead", "bleeding", "limping"], wise=3, trust_p1=-2, without=0, armour=True)
    assert (grond.marked, grond.lost, grond.stat(Stat.WISE), grond.trust["p1"].rating) == (["limping"], False, 3, -2)
    assert [trait.name for trait in grond.traits] == ["Tinker"]


def test_an_override_reaches_origins_scratches_temporary_marks_and_final_death():
    match, _, (kesh, _, grond) = table()
    override(match, "override:p3", species="chorus", people="weir", scratches=1, temporary=["dazed"])
    override(match, "override:p1", lines=["dead"], for_good=True)
    assert (grond.species, grond.people, grond.marked, kesh.lost) == ("chorus", "weir", ["scratch", "dazed"], True)
    for _ in range(2):
        match.play("mc", "end_scene")
    assert grond.marked == ["scratch"]


def test_custom_weapons_and_traits_work_like_any_other():
    match, war, _ = table(1, 1, 1, foe={"distance": Range.FAR})
    override(match, "weapon:p2", name="Rail gun", reach="far", tags=["deadly"], notes="loud")
    override(match, "endow:p2", kind="skill", name="Gunner", effect="die:assault")
    act(match, "p2", "assault", target="foe", weapon=2)
    assert (len(war.cast.faces), owed(war, "mark_unit")) == (3, {"mc": 3})


def test_a_threat_card_can_be_rewritten():
    match, war, _ = table()
    override(match, "override:foe", name="Tank", size=2, lines=["shaken"], tags=["tough", "slow"], reach="far", hold=1)
    foe = war.units["foe"]
    assert (foe.name, foe.size, foe.marks, foe.tags, foe.hold) == ("Tank", 2, ["shaken"], ["tough"], 1)
    assert (foe.weapon.tags, foe.weapon.range) == (["slow"], "far")


def test_nothing_done_to_a_reserve_shows_to_a_player():
    match, war, _ = table()

    def sight():
        return match.seen_by("p1"), match.seen_by(None), [(o.id, o.label, o.schema) for o in match.offers("p1")]

    before, card = sight(), {"name": "Gunship", "size": 2, "reach": "far"}
    steps = [
        match.play("mc", "reserve", {**card, "distance": "far"}),
        match.play("mc", "deal", {"card": 0, "reserve": True}),
        override(match, "override:s2", **card, hold=1),
        override(match, "override:s1", **card, gone=True),
    ]
    assert [(unit.name, unit.hold) for unit in war.screen.reserve.values()] == [("Gunship", 1), ("Survey party", 0)]
    assert sight() == before
    assert not any(entry.reaches("p1") for step in steps for entry in step.entries)


def test_the_meters_the_leader_and_a_debt():
    match, war, (kesh, *_) = table()
    override(match, "meters", meter=2, planet=-1)
    override(match, "appoint", pc="p1")
    hard(match, "narrate", move="reveal", victim="p1", harm=2)
    override(match, "waive", debt=0)
    assert (war.campaign.meter, war.planet, war.leader, war.debts, kesh.marks, kesh.ep) == (2, -1, "p1", [], [], 0)


def test_a_campaign_decided_from_the_middle_of_the_meter():
    match, war, (kesh, *_) = table()
    override(match, "decide", outcome="won")
    assert (war.planet, kesh.ep) == (1, 3)
    match.play("mc", "ready_campaign")
    override(match, "decide", outcome="destroyed")
    assert (war.planet, kesh.ep) == (0, 3)


def test_a_result_set_by_the_mc_spends_hold_and_closes_a_groups_move():
    match, war, (_, oolun, _) = table()
    oolun.hold = 2
    match.play("p2", "source", {"stuff": "kit", "hold": 1, "partners": ["p1"]})
    override(match, "settle", pc="p2", result="strong_hit")
    assert (oolun.kits, oolun.hold, war.closed, war.attempts) == (2, 1, ["source"], {})


def test_sourcing_that_simply_works_delivers():
    match, _, (kesh, *_) = table()
    match.play("p1", "source", {"stuff": "kit"})
    match.play("mc", "rule:p1", {"verdict": "works"})
    assert kesh.kits == 2


def test_table_options_change_in_play():
    match, war, _ = table(kits="reusable")
    with pytest.raises(Illegal):
        match.play("mc", "options", {"protection": "stack"})
    override(match, "options", protection="stack")
    assert (war.options.protection, war.options.kits) == ("stack", "reusable")


def test_a_retired_leader_is_replaced():
    match, war, _ = table()
    match.play("p2", "retire")
    assert (war.leader, "leader" in ids(match, "mc"), "character" in ids(match, "p2")) == ("", True, True)


@pytest.mark.parametrize(("refuse", "total"), [(False, 6 + 2 + 2), (True, 6 + 2)])
def test_both_kinds_of_answer_stack_unless_the_mc_refuses(refuse, total):
    match, war, (_, oolun, _) = table(3, 3)
    oolun.insights = [Insight(f"i{n}", deed, "So.") for n, deed in enumerate((Deed.SURVEY, Deed.SURVEY, Deed.STUDY))]
    match.play("p2", "demand", {"leverage": "reason", "survey": True, "study": True})
    match.play("mc", "judge", {"verdict": "roll", "refuse": refuse})
    match.play("p2", "roll")
    assert war.cast.total == total


def test_a_retired_answer_cannot_be_claimed():
    match, _, (kesh, *_) = table()
    kesh.insights = [Insight("i1", Deed.SURVEY, "The culvert.")]
    match.play("mc", "upkeep", {"stale": ["i1"]})
    with pytest.raises(Illegal):
        match.play("p1", "danger", {"survey": True})


def test_the_mc_is_reminded_of_a_limp_and_of_being_pinned():
    match, war, (kesh, *_) = table()
    kesh.marks, war.squad.checked = [Line.LIMPING], "Pinned down"
    match.play("p1", "danger")
    hint = next(offer.hint for offer in match.offers("mc") if offer.id == "rule:p1")
    assert ("Limping" in hint, "pinned down" in hint) == (True, True)
    match.play("mc", "rule:p1", {"verdict": "no"})
    assert war.attempts == {}
