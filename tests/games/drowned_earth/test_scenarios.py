from random import Random

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import DrownedEarth
from tablewright.games.drowned_earth.profiles import Role
from tablewright.games.drowned_earth.state import Marker, Place, Stance
from tests.games.drowned_earth.situations import (
    BLUNDER,
    FAIL,
    FEAT,
    HURT,
    NAILED,
    PASS,
    Staged,
    at,
    blue,
    move,
    react,
    red,
    scene,
    shoot,
)

LEADER = {"role": Role.LEADER}
DOWN = {"wounds": 0, "ap": 0, "stance": Stance.PRONE}


def scores(game):
    return tuple(side.score for side in game.state.sides.values())


def alone(*models, **more):
    return scene(*models, onlookers=False, **more)


def test_a_new_turn_gives_pass_tokens_then_initiative_then_ap():
    crew = blue("a", 15), blue("b", 20), blue("c", 25), blue("down", 30, **DOWN)
    game = alone(red("nix", 5), *crew, dice=[(4, 4, 3, 8)]).do("end")
    assert (game.state.turn, game.waiting, game.state.sides["red"].pass_tokens) == (2, ["red"], 2)
    game.do(("take_initiative", "take"))
    assert [model.ap for model in game.state.models.values()] == [2, 2, 2, 2, 0]
    assert game.do("pass_token", ("activate", "a"), "end").waiting == ["red"]
    game.do(("activate", "nix"), "end", ("activate", "b"), "end")
    assert (game.state.active, game["nix"].ap) == ("c", 2)


@pytest.mark.parametrize(("stalling", "turn"), [(False, 2), (True, 1)])
def test_a_model_without_ap_does_not_activate(stalling, turn):
    game = alone(red("nix", 5), blue("a", 15), blue("b", 20), empty_activations=stalling)
    assert game.do("end").state.turn == turn


def test_a_skirmish_ends_with_the_last_side_standing():
    game = alone(red("nix", 5), blue("venk", 15, wounds=3), scenario="skirmish", dice=[PASS, HURT * 3])
    assert game.do(shoot("venk")).state.winners == ["red"]


def assassinate(*models, **more):
    return alone(*models, scenario="assassinate", markers=[Marker("centre", "the centre", at(18, 18))], **more)


@pytest.mark.parametrize(("turn", "over"), [(3, False), (4, True)])
def test_assassinate_ends_early_once_a_leader_is_taken_out(turn, over):
    game = assassinate(
        red("nix", 5, ap=1), blue("boss", 10, card=LEADER, **DOWN), blue("b", 30), dice=[PASS], turn=turn
    )
    assert (scores(game.do(shoot("boss"))), game.over) == ((6, 0), over)


def test_leaders_who_fall_together_score_six_each_and_a_later_one_five():
    dice = [PASS, PASS, HURT * 6]
    game = assassinate(red("a", 5, card=LEADER, wounds=1), blue("b", 10, card=LEADER, wounds=1, ap=1), dice=dice)
    assert (scores(game.do(shoot("b"), react("b", "shoot:0:a"))), game.state.winners) == ((6, 6), [])
    gone = red("a", 1, card=LEADER, wounds=0, place=Place.TAKEN_OUT)
    assert (
        scores(assassinate(red("nix", 5), gone, blue("b", 10, card=LEADER, **DOWN), dice=[PASS]).do(shoot("b")))[0] == 5
    )


@pytest.mark.parametrize(("rival", "points"), [({}, 3), (DOWN, 5)])
def test_assassinate_scores_a_down_leader_and_an_uncontested_centre(rival, points):
    game = assassinate(red("nix", 17, 18), blue("boss", 5, card=LEADER, **DOWN), blue("b", 19, 18, **rival), turn=6)
    assert (scores(game.do("end")), game.state.winners) == ((points, 0), ["red"])


def grudge(holder, turn=1, **more):
    models = red("nix", 5, ap=1), red("pal", 5, 20, ap=0), blue("mark", 10, **DOWN), blue("venk", 30)
    game = alone(*models, scenario="grudge_match", dice=[PASS], turn=turn, **more)
    for side, pair in zip(game.state.sides.values(), [(holder, "mark"), ("venk", "pal")], strict=True):
        side.holder, side.target, side.sworn = *pair, True
    return game


@pytest.mark.parametrize(("holder", "second", "points"), [("nix", 0, 6), ("nix", 1, 5), ("pal", 0, 3), ("pal", 1, 2)])
def test_settling_a_grudge(holder, second, points):
    game = grudge(holder)
    game.state.sides["blue"].grudge_done = bool(second)
    assert {"holder", "target"}.isdisjoint(game.seen_by("blue")["sides"]["red"])
    shown = game.do(shoot("mark")).seen_by("blue")["sides"]["red"]
    assert (scores(game), shown["target"], shown.get("holder")) == ((points, 0), "mark", "nix" if points > 3 else None)


@pytest.mark.parametrize(
    ("turn", "broken", "endless", "over"), [(3, 1, 0, 0), (4, 1, 0, 1), (4, 0, 0, 0), (6, 0, 0, 1), (6, 0, 1, 0)]
)
def test_when_a_grudge_match_ends(turn, broken, endless, over):
    game = grudge("nix", turn, endless_grudge=bool(endless))
    game["venk"].wounds = 0 if broken else 5
    assert game.do("end").over == over
    assert scores(game) == (2 * over, 2 * (over and not broken))


@pytest.mark.parametrize(("turn", "points"), [(1, (0, 0)), (2, (4, 1))])
def test_attack_and_defend_scores_on_even_turns(turn, points):
    markers = [
        Marker("theirs", "theirs", at(6, 10), owner="blue", control="blue"),
        Marker("ours", "ours", at(5, 25), owner="red", control="red"),
        Marker("centre", "the centre", at(18, 18), control="blue"),
    ]
    game = alone(red("nix", 5, ap=1), blue("venk", 30), scenario="attack_and_defend", markers=markers, turn=turn)
    assert scores(game.do(("interact", "theirs"))) == points


@pytest.mark.parametrize(("owner", "points", "over"), [("red", 4, True), ("blue", 4, True), (None, 1, False)])
def test_leaving_by_the_enemy_edge(owner, points, over):
    prizes = [Marker("prize", "a prize", carrier="nix", owner=owner, loose=True)] if owner else []
    game = alone(red("nix", 32), red("pal", 5, ap=0), blue("venk", 5, 30), markers=prizes, turn=4)
    with pytest.raises(Illegal, match=r"1.41″ short of the enemy's edge"):
        game.do(move(34, offer="leave"))
    game.do(move(35.41, offer="leave"))
    assert (scores(game), game["nix"].place, game.over) == ((points, 0), "left", over)


def test_a_prize_is_dropped_where_the_opponent_says_picked_up_and_handed_on():
    prize = Marker("prize", "a prize", carrier="venk", owner="blue", loose=True)
    models = red("nix", 5, ap=4), red("pal", 8, 11.18, ap=0), blue("venk", 10, wounds=3), blue("b", 30)
    game = alone(*models, markers=[prize], dice=[PASS, HURT * 3], turn=6)
    game.do(shoot("venk"), ("set_down", at(8, 10)))
    assert prize.at == at(8.82, 10)
    game.do(move(8), ("interact", "prize"), ("interact", "hand:pal"))
    assert (prize.carrier, scores(game)) == ("pal", (2, 0))


def hunt(sought, *others, held=(), **more):
    markers = [Marker(f"m{n}", f"cache {'FEDCBA'[n - 1]}", at(5 * n, 10), number=n) for n in range(1, 7)]
    for marker, carrier in zip(markers[1:], held, strict=False):
        marker.at, marker.carrier, marker.loose = None, carrier, True
    game = alone(red("nix", 5), *(others or [blue("venk", 30, 30)]), scenario="scavenger_hunt", markers=markers, **more)
    for side, number in zip(game.state.sides.values(), (sought, 6), strict=True):
        side.seeking, side.sought = True, number
    return game


def test_a_wrong_number_is_shown_to_the_searcher_alone():
    game = hunt(2).do(("interact", "m1"))
    assert [game.seen_by(seat)["markers"]["m1"].get("number") for seat in ("red", "blue", None)] == [1, None, None]
    assert not any("number 1" in entry.text() for entry in game.opening if entry.reaches("blue"))
    assert "sought" not in game.seen_by("blue")["sides"]["red"]
    assert {game.imagine("red", seed).state.markers["m1"].number for seed in range(9)} == {1}
    assert len({game.imagine("blue", seed).state.markers["m1"].number for seed in range(9)}) > 1


def test_the_right_number_is_carried_and_another_is_sought_next_turn():
    game = hunt(1, dice=[(1, 2), (1,)]).do(("interact", "m1"))
    assert (game.seen_by("blue")["markers"]["m1"]["number"], game.state.markers["m1"].carrier) == (1, "nix")
    assert game.do("end", ("take_initiative", "take")).state.sides["red"].sought == 2


def test_felling_a_carrier_scores_and_a_side_with_nobody_ends_the_hunt():
    game = hunt(1, blue("venk", 12, wounds=3), held=["venk"], dice=[PASS, HURT * 3])
    game.do(shoot("venk"), ("set_down", at(10, 10)), "end")
    assert (scores(game), game.state.winners) == ((1, 0), ["red"])


@pytest.mark.parametrize(("held", "over"), [(["nix"] * 3, True), (["nix"] * 4, False), (["nix"], False)])
def test_three_or_five_markers_end_the_hunt_early(held, over):
    assert hunt(1, held=held, turn=4).do("end").over == over


def fresh(scenario, *dice, **options):
    """Red rolls lower and is player A, on an empty table."""
    faces = [face for pair in ((1, 2), *dice) for face in pair]
    game = Staged.begin(
        DrownedEarth(), seed=1, options={"scenario": scenario, **options}, setup={"table": {}}, dice=faces
    )
    return game.do("initiative", ("letter", "a"))


def test_setting_up_assassinate():
    game = fresh("assassinate", FEAT, BLUNDER).do(("hold_back", ["red3"]), ("hold_back", ["blue3"]), ("corner", 0))
    with pytest.raises(Illegal, match="within 8″ of the north-west corner"):
        game.do(("deploy:red1", at(6, 6)))
    game.do(("deploy:red1", at(3, 3)), ("deploy:blue1", at(33, 33)))
    assert (game.waiting, game.choices("corner")) == (["blue"], [1, 3])
    game.do(("corner", 1), "deploy_all", "deploy_all")
    with pytest.raises(Illegal, match="from Warden Oriel, and must be more than 12″"):
        game.do(("deploy:blue3", at(10, 10)))
    game.do(("deploy:blue3", at(18, 18)))
    game.do(("deploy:red3", game.offer("deploy:red3").question.sample(Random(0))))
    assert (game.state.turn, game.waiting, game["blue3"].ap, game["red3"].ap) == (1, ["blue"], 4, 1)
    assert game["red3"].at[0] < 800 and game["red3"].at[1] > 2800


def finish_turn(game):
    turn = game.state.turn
    while game.state.turn == turn:
        game.do("end" if "end" in game.ids else ("activate", game.choices("activate")[0]))
    return game


def test_setting_up_attack_and_defend():
    game = fresh("attack_and_defend", PASS, BLUNDER).do(("edge", 0))
    with pytest.raises(Illegal, match="from the central marker, and must be at least 8″"):
        game.do(("place_marker", at(18, 24)))
    game.do(("place_marker", at(5, 24)), ("place_marker", at(5, 12)), "deploy_all", "deploy_all")
    with pytest.raises(Illegal, match="outside the marker zone"):
        game.do(("deploy:blue3", at(30, 12)))
    assert game.do(("deploy:blue3", at(30, 16)))["red3"].place == "reserve"
    with pytest.raises(Illegal, match="touching the table's edge"):
        finish_turn(game).do(("deploy:red3", at(34, 33)))


def test_setting_up_couriers():
    game = fresh("couriers", FAIL, NAILED).do(("courier", "red2"))
    assert game.choices("courier") == ["blue1", "blue3"]
    game.do(("courier", "blue1"), ("edge", 0), "deploy_all", "deploy_all")
    game.do(("deploy:red3", game.offer("deploy:red3").question.sample(Random(0))), "stay_back")
    assert game.ids == ["deploy:blue1"]
    for id in ("deploy:blue1", "deploy:red2"):
        game.do((id, game.offer(id).question.sample(Random(0))))
    assert finish_turn(game).do(("deploy:blue3", at(0.6, 18)))["blue3"].present


def test_setting_up_a_scavenger_hunt():
    game = fresh("scavenger_hunt").do(("place_marker", at(12, 12)))
    for place, message in (((4, 18), "at least 5″ from every edge"), ((18, 12), "more than 5″")):
        with pytest.raises(Illegal, match=message):
            game.do(("place_marker", at(*place)))
    game.do(*(("place_marker", at(*place)) for place in [(19, 12), (26, 12), (12, 24), (19, 24), (26, 24)]))
    game.do(("corner", 0), "deploy_all", ("corner", 1), "deploy_all", "deploy_all", "deploy_all")
    assert sorted(model.at[0] < 1800 for model in game.state.standing("red")) == [False, False, True, True]
    game.do(("deploy:red3", at(3, 18)), ("deploy:blue3", at(34, 18)))
    assert len({side.sought for side in game.state.sides.values()} - {0}) == 2


def test_a_marker_beside_a_down_enemy_is_reached_from_one_side():
    prize = Marker("prize", "a prize", at(8.82, 10), owner="blue", loose=True)
    game = scene(red("nix", 5), blue("venk", 10, **DOWN), markers=[prize])
    assert (game.do(move(8.82), ("interact", "prize"))["nix"].at, prize.carrier) == (at(7.64, 10), "nix")


@pytest.mark.parametrize("seed", range(4))
def test_the_roll_for_the_scenario_is_shown(seed):
    game = Staged.begin(DrownedEarth(), seed=seed, setup={"table": {}})
    order = ["assassinate", "grudge_match", "attack_and_defend", "couriers", "scavenger_hunt"]
    assert game.told(f"scenario shows {order.index(game.state.scenario) + 1}.")


def own_crew(points=100):
    card = {"ap": [2, 4], "speed": [4, 6], "wounds": 5, "toughness": 4}
    models = [{"name": "Boss", "role": "leader", **card}, {"name": "Sly", "role": "scout", **card}]
    return {"name": "Eels", "faction": "Eels", "points": points, "models": models}


@pytest.mark.parametrize(("points", "cramped"), [(150, False), (151, True)])
def test_a_bare_or_small_table_is_warned_of_and_not_refused(points, cramped):
    setup = {"table": {}, "crews": {"red": own_crew(points)}}
    game = Staged.begin(DrownedEarth(), seed=1, options={"scenario": "skirmish"}, setup=setup)
    assert (game.told("Water covers 0%"), game.told("48″ long")) == (True, cramped)


def test_a_scout_needs_no_intelligence_where_infiltrating_takes_no_test():
    setup = {"table": {}, "crews": {"red": own_crew()}}
    game = Staged.begin(DrownedEarth(), seed=1, options={"scenario": "grudge_match"}, setup=setup, dice=[1, 2])
    game.do(*(("grudge", {"holder": a, "target": b}) for a, b in [("red1", "blue1"), ("blue1", "red1")]))
    assert "red2" in game.do("initiative", ("letter", "a"), ("edge", 0)).state.held_back


@pytest.mark.parametrize(("rest", "over"), [({}, False), (DOWN, True), ({"inert": True}, True)])
def test_attack_and_defend_ends_with_the_turn_in_which_a_crew_falls(rest, over):
    models = red("nix", 5), blue("venk", 15, wounds=3), blue("b", 30, 30, **rest)
    game = alone(*models, scenario="attack_and_defend", dice=[PASS, HURT * 3])
    assert not game.do(shoot("venk")).over
    assert game.do("end").over == over


def test_a_friend_in_contact_takes_the_prize_unless_it_has_one():
    prizes = [Marker(id, "a prize", carrier="pal", owner=id, loose=True) for id in ("red", "blue")]
    game = scene(red("nix", 5), red("pal", 6.18), markers=prizes[:1]).do(("interact", "take:pal"))
    assert (prizes[0].carrier, game["nix"].ap, game["pal"].ap) == ("nix", 1, 2)
    assert "interact" not in scene(red("nix", 5), red("pal", 6.18), markers=prizes).ids
    assert "interact" not in scene(red("nix", 5), red("pal", 6.5), markers=prizes[:1]).ids


@pytest.mark.parametrize("public", [False, True])
def test_the_sought_numbers_may_be_public(public):
    game = hunt(1, dice=[(1, 2), (1,)], open_hunt=public).do(("interact", "m1"), "end", ("take_initiative", "take"))
    assert ("sought" in game.seen_by("blue")["sides"]["red"]) == public
    assert any("seek number 2" in entry.text() for entry in game.opening if entry.reaches("blue")) == public
    assert (len({game.imagine("blue", seed).state.sides["red"].sought for seed in range(9)}) == 1) == public


@pytest.mark.parametrize(("width", "depth", "corners"), [(4800, 3600, [0, 1]), (3600, 4800, [0, 3])])
def test_on_a_long_table_a_long_edge_joins_a_sides_corners(width, depth, corners):
    setup = {"table": {"width": width, "depth": depth}}
    game = Staged.begin(DrownedEarth(), seed=1, options={"scenario": "assassinate"}, setup=setup, dice=[1, 2])
    game.do("initiative", ("letter", "a"), ("hold_back", []), ("hold_back", []), ("corner", 0))
    game.do(("deploy:red1", at(3, 3)), ("deploy:blue1", at(width / 100 - 3, depth / 100 - 3)))
    assert game.state.sides["red"].corners == corners


def test_a_scavenger_hunt_keeps_its_diagonals_on_a_long_table():
    setup = {"table": {"width": 4800}}
    game = Staged.begin(DrownedEarth(), seed=1, options={"scenario": "scavenger_hunt"}, setup=setup, dice=[1, 2])
    game.do("initiative", ("letter", "a"), *(("place_marker", at(x, y)) for x in (12, 19, 26) for y in (12, 24)))
    assert game.do(("corner", 0), "deploy_all").choices("corner") == [1, 3]
    assert game.state.sides["red"].corners == [0, 2]
