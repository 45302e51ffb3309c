from importlib.resources import files
from random import Random

import pytest

import tablewright
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import DrownedEarth
from tablewright.games.drowned_earth.state import Marker
from tablewright.lab.bots import BOTS
from tests.games.drowned_earth.situations import (
    Staged,
    at,
    blue,
    red,
    scene,
)

RUST_BARONS = (files("tablewright.games.drowned_earth") / "data/crews/rust-barons.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("scenario", ["assassinate", "grudge_match", "attack_and_defend", "couriers", "scavenger_hunt"])
def test_the_bot_beats_random_in_every_scenario_and_every_rule_cited_is_explained(scenario):
    options = {"scenario": scenario, "red": "rust-barons", "blue": "mire-choir"}
    match, rng, cited = tablewright.new("drowned-earth", seed=1, demo=True, options=options), Random(1), set()
    while not match.over:
        seat = match.waiting[0]
        cited |= {offer.rule for offer in match.offers(seat)}
        step = match.play(seat, *BOTS["rules" if seat == "blue" else "random"](match, seat, rng))
        cited |= {entry.rule for entry in step.entries}
    assert match.state.winners == ["blue"]
    assert cited - {""} <= set(match.game.rules())


def test_the_first_game_is_three_a_side_with_hints():
    match = tablewright.new("drowned-earth", seed=1, demo=True, options={"scenario": "first_game"})
    assert [len(match.state.standing(seat)) for seat in match.seats] == [3, 3]
    assert match.moves(match.waiting[0])[0].hint.startswith("Tap one of your models")


def test_a_crew_and_house_rules_can_be_brought_until_the_first_roll():
    match = tablewright.new("drowned-earth", seed=1, options={"scenario": "couriers"})
    with pytest.raises(Illegal, match="Your crew is not TOML"):
        match.play("blue", "own_crew", "name =")
    match.play("blue", "own_crew", RUST_BARONS)
    match.play("red", "house_rules", {"narrative_feats": True, "base_a": 25})
    assert [model.name for model in match.state.crew("blue")][3:] == ["Yard hand 1", "Yard hand 2"]
    assert match.state.options.narrative_feats and match.state.models["red1"].figure(match.state.options).radius == 49
    match.play("red", "initiative")
    assert not [offer for offer in match.offers("red") if not offer.plays]


def test_a_big_game_is_on_a_long_table_and_deploys_on_its_long_edges():
    setup = {"crews": {"red": RUST_BARONS.replace("points = 100", "points = 175")}}
    game = Staged.begin(DrownedEarth(), seed=1, options={"scenario": "skirmish"}, setup=setup)
    assert (game.state.table.width, game.do("initiative", ("letter", "b")).choices("edge")) == (4800, [0, 2])


def test_assassinate_refuses_a_mounted_leader():
    text = (files("tablewright.games.drowned_earth") / "data/crews/reed-stalkers.toml").read_text(encoding="utf-8")
    text = text.replace('role = "leader"\n', "").replace('type = "cavalry"', 'type = "cavalry"\nrole = "leader"')
    with pytest.raises(Illegal, match="mounted Leader"):
        tablewright.new("drowned-earth", options={"scenario": "assassinate"}, setup={"crews": {"red": text}})


def test_corrections():
    prize = Marker("prize", "a prize", carrier="nix", loose=True)
    game = scene(red("nix", 5), blue("venk", 15), markers=[prize])
    with pytest.raises(Illegal, match="at most 5 Wounds"):
        game.do(("correct_model", {"model": "nix", "wounds": 6}))
    game.do(("correct_model", {"model": "nix", "wounds": 0, "note": "Venom"}))
    prize = game.state.markers["prize"]
    assert (game["nix"].stance, game["nix"].notes, prize.at, game.ids) == ("prone", ["Venom"], at(5, 10), ["end"])
    game.do(("put_model", {"model": "venk", "at": at(20, 20)}), ("correct_score", {"seat": "blue", "points": 3}))
    game.do(("correct_turn", {"turn": 3, "mover": "blue"}), ("put_marker", {"marker": "prize", "at": at(9, 9)}))
    assert (game["venk"].at, game.state.sides["blue"].score, prize.at) == (at(20, 20), 3, at(9, 9))
    assert (game.state.turn, game.waiting, game.told("Nix is corrected")) == (3, ["blue"], True)
