"""Beside real miniatures, the players say what the board would have measured."""

import pytest

from tablewright.games.drowned_earth import DrownedEarth
from tablewright.games.drowned_earth.profiles import Template, Weapon
from tablewright.lab.conformance import CHECKS
from tests.games.drowned_earth.situations import (
    BLUNDER,
    FAIL,
    HURT,
    NAILED,
    PASS,
    SAVED,
    blue,
    box,
    fight,
    red,
    scene,
    shoot,
)  # fmt: skip


def real(*others, nix=None, **more):
    return scene(red("nix", 0, 0, card=nix), *others or [blue("venk", 0, 0, ap=1)], companion=True, **more)


def test_a_shot_has_the_odds_that_the_board_gives():
    board = scene(red("nix", 5), blue("venk", 20), terrain=[box("wall", 18, 18.4, top=0.9)])
    said = real().offer("shoot:0").foresee({"target": "venk", "range": "far", "cover": "hard"})
    assert said.chances == board.offer("shoot:0").foresee(shoot("venk")[1]).chances


def test_a_shot_and_its_answer_are_two_moves():
    game = real(dice=[PASS, NAILED, HURT * 3], onlookers=False)
    game.do(("shoot:0", {"target": "venk", "cover": "soft"}), ("react:venk", {"choice": "shoot:0:nix", "range": "far"}))
    assert game.told("Nix's shot, needing 6")
    assert (game["nix"].wounds, game["nix"].ap, game["venk"].ap, game.dice_used) == (2, 1, 0, True)


def test_a_charge_makes_contact_and_a_dodge_breaks_it():
    game = real(blue("venk", 0, 0), nix={"ap": (4, 4)}, dice=[FAIL, FAIL, PASS])
    game["nix"].ap = 4
    assert game.do(("charge", {"target": "venk"})).told("blow, needing 7")
    assert game.ids == ["fight:1", "dodge", "end"]
    assert "move" in game.do(fight("venk"), "dodge", ("break_off", "away")).ids


def test_the_opponent_says_how_far_a_blunder_falls():
    game = real(blue("venk", 0, 0), dice=[BLUNDER, HURT * 2]).do(("move", {"how": "climb"}))
    assert game.waiting == ["blue"]
    assert (game.do(("fall", 3))["nix"].wounds, game["nix"].stance, game.dice_used) == (2, "prone", True)


def test_a_reaction_at_a_point_not_reached_lapses():
    game = real(dice=[FAIL]).do(("move", {"how": "leap"}), ("react:venk", {"choice": "shoot:0:nix"}), "pass")
    assert (game.do(("look", ["short:venk"]))["venk"].ap, game.dice_used) == (1, True)


def test_the_firer_says_who_is_under_a_template():
    bomb = {"weapons": (Weapon("Bomb", (1, 1), (8, 8), Template.SMALL, deviate=2),)}
    game = real(blue("venk", 0, 0), nix=bomb, dice=[PASS, (3,), SAVED]).do(("blast:0", {}))
    assert game.told("up to 2″, 72° clockwise")
    assert game.do(("under", {"under": ["venk"], "hard": ["venk"]})).told("armour, needing 5")


@pytest.mark.parametrize(("ticked", "number"), [(["venk:wall:2"], 6), ([], 7)])
def test_an_aura_is_asked_about_only_when_it_matters(ticked, number):
    wall = blue("wall", 0, 0, ap=1, card={"skills": ("Shield",)})
    game = real(blue("venk", 0, 0), wall, dice=[FAIL]).do(("shoot:0", {"target": "venk"}), "pass")
    assert game.choices("look") == ["venk:wall:2"]
    assert game.do(("look", ticked)).told(f"needing {number}")


class Beside(DrownedEarth):
    def begin(self, start):
        start.options.options.companion = True
        return super().begin(start)


@pytest.mark.parametrize("seed", [1, 4])
@pytest.mark.parametrize("check", ["random_play", "suggestions", "reopening", "undoing", "secrecy", "fair_advice"])
def test_it_conforms(check, seed):
    CHECKS[check](Beside(), seed)
