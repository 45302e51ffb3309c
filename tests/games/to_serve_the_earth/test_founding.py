import pytest

import tablewright
from tablewright.games.to_serve_the_earth.hexes import Stage
from tablewright.games.to_serve_the_earth.state import Chore, Phase
from tests.games.to_serve_the_earth.situations import GAME, ids, play_until, points, refused, turn, wave_on


def faction(name, membership=2, power=1, adaptability=2):
    return {"name": name, "dream": "Green", "membership": membership, "power": power, "adaptability": adaptability}


def outpost(at):
    return {"at": at, "terrain": "forest", "trade": "Soldier", "directive": "Guard"}


def placed(*dice, second="A76", **options):
    match = tablewright.new(GAME, seed=1, seats=2, dice=dice, options=options)
    match.play("p1", "found", faction("Moss"))
    match.play("p2", "found", faction("Rust"))
    match.play("p1", "outpost", outpost("A22"))
    match.play("p2", "outpost", outpost(second))
    return match


def test_a_faction_spends_its_whole_budget_with_one_in_each_stat():
    match = tablewright.new(GAME, seats=2)
    refused(match, "p1", "found", faction("Moss", 1, 1, 1), "factions")
    refused(match, "p1", "found", faction("Moss", 0, 2, 3), "factions")
    match.play("p2", "budget", {"seat": "p1", "points": 9})
    step = match.play("p1", "found", faction("Moss", 7, 1, 1))
    assert "unwieldy" in step.entries[-1].text()
    assert points(match, "p1") == (6, 0, 0)


def test_an_outpost_holds_seven_hexes_and_comes_with_one_unit():
    world = placed().state
    held = {at: hex_.stage for at, hex_ in world.hexes.items() if hex_.claims == ["p1"]}
    assert held == {"A22": Stage.CIVILIZED} | dict.fromkeys(["A21", "A23", "A11", "A12", "A31", "A32"], Stage.RAW)
    assert [unit.at for unit in world.units_of("p1")] == ["A22"]
    assert [(debt.chore, debt.count) for debt in placed(full_set=True).state.debts] == [(Chore.UNIT, 1)] * 2


@pytest.mark.parametrize("at", ["A44", "A22"])
def test_no_outpost_goes_on_zero_prime_or_another(at):
    with pytest.raises(tablewright.Illegal, match="any hex but"):
        placed(second=at)


def test_outposts_are_never_contested_even_as_neighbours():
    world = placed(second="A23").state
    assert (world.hexes["A22"].claims, world.hexes["A23"].claims) == (["p1"], ["p2"])
    assert sorted(world.contests) == ["A12", "A32"]


@pytest.mark.parametrize(
    ("dice", "options", "claims"),
    [
        ((5, 1, 1, 4, 4, 1), {}, ["p1"]),
        ((1, 3, 1, 4, 1, 1), {}, ["p2"]),
        ((5, 1, 1, 6, 1, 1), {}, ["p1", "p2"]),
        ((4, 1, 1, 4, 3, 1), {}, ["p1", "p2"]),
        ((5, 6, 6, 5, 1, 1), {}, ["p1", "p2"]),
        ((5, 6, 6, 5, 1, 1), {"raw_contests": True}, ["p1"]),
    ],
)
def test_contested_land_goes_by_victories_and_only_then_by_the_highest_die(dice, options, claims):
    match = placed(*dice, second="A24", **options)
    match.play("p1", "contest")
    match.play("p1", "roll", {"risk": 1})
    match.play("p2", "roll", {"risk": 1})
    wave_on(match)
    assert match.state.hexes["A23"].claims == claims


def test_each_detail_comes_with_other_ideas():
    match = placed(5, 5, 6, 1, 1, 1, 1, 1)
    match.play("p1", "survey", {"risk": 3})
    wave_on(match)
    suggested = []
    for _ in range(3):
        offer = next(offer for offer in match.offers("p1") if offer.id == "detail")
        suggested += offer.question.fields["text"].ideas
        match.play("p1", "detail", {"at": "A21", "text": suggested[-1]})
    assert len(set(suggested)) == 6


def test_a_stunning_survey_gives_details_a_facility_and_problems_to_approve():
    match = placed(5, 5, 6, 6, 5, 5, 6, 1)
    match.play("p1", "survey", {"risk": 3})
    wave_on(match)
    assert [(debt.chore, debt.count) for debt in match.state.debts] == [(Chore.DETAIL, 6), (Chore.PROBLEM, 2)]
    assert points(match, "p1") == (6, 1, 0)
    refused(match, "p1", "gift", {"at": "A21", "plan": "Outpost"}, "facilities")
    match.play("p1", "gift", {"at": "A21", "plan": "Factory:Soldier"})
    refused(match, "p1", "detail", {"at": "A76", "text": "Mine"}, "mapping")
    for _ in range(6):
        match.play("p1", "detail", {"at": "A21", "text": "A well"})
    for verdict, problems in ((-1, 0), (-2, 1)):
        match.play("p1", "problem", {"at": "A21", "text": "Rats"})
        match.play("p2", ids(match, "p2")[verdict])
        assert len(match.state.hexes["A21"].problems) == problems
    assert (match.state.hexes["A21"].stage, match.state.debts[0].count) == (Stage.CIVILIZED, 1)


def test_the_first_episode_keeps_the_books_order_and_needs_no_vote_for_its_faction_turn():
    match, phases = tablewright.new(GAME, seed=2, seats=3), []
    play_until(match, lambda world: phases.append(world.phase) or world.phase is Phase.PLAY)
    assert [phase for phase in dict.fromkeys(phases) if phase is not Phase.CELEBRATION] == [
        *("founding", "mapping", "choosing", "details", "actions", "growth", "reckoning", "council", "casting", "play")
    ]


def test_a_newcomer_founds_a_faction_and_joins_the_next_faction_turn():
    match = turn()
    match.add_seat()
    match.play("p5", "found", faction("Late"))
    assert "p5" not in match.state.pending
    world = play_until(match, lambda world: world.episode == 2 and world.phase is Phase.ACTIONS).state
    assert "p5" in world.pending and world.hexes[world.faction("p5").home].claims == ["p5"]


def test_karma_outlasts_a_faction():
    match = turn(phase=Phase.CHOOSING)
    match.state.players["p1"].karma = 9
    match.play("p1", "refound", faction("Anew"))
    world = match.state
    assert (points(match, "p1")[0], world.former[0].name, world.hexes["A23"].claims) == (9, "Verdant Loop", [])
    assert "outpost" in ids(match, "p1")


def test_the_group_can_put_zero_prime_on_another_central_hex_while_the_map_is_blank():
    match = tablewright.new(GAME, seed=1, seats=2)
    refused(match, "p1", "capital", {"at": "A01"}, "outposts")
    match.play("p1", "capital", {"at": "A54"})
    for seat in match.seats:
        match.play(seat, "found", faction(seat))
    refused(match, "p1", "outpost", outpost("A54"), "outposts")
    match.play("p1", "outpost", outpost("A44"))
    city = match.state.hexes["A54"]
    assert (city.name, city.stage, city.claims) == ("Zero Prime", Stage.CIVILIZED, [])
    assert "capital" not in [offer.id for offer in match.offers("p1")]


def test_a_new_budget_reaches_factions_that_are_not_yet_founded():
    match = tablewright.new(GAME, seats=2)
    match.play("p1", "options", {"budget": 7})
    refused(match, "p2", "found", faction("Moss"), "factions")
    match.play("p2", "found", faction("Moss", 3, 2, 2))


def test_a_hex_keeps_every_detail():
    match = turn()
    match.state.owe("p1", Chore.DETAIL, 10)
    for number in range(10):
        match.play("p1", "detail", {"at": "A12", "text": f"Well {number}"})
    assert match.state.hexes["A12"].details[-10:] == [f"Well {number}" for number in range(10)]
