"""The hooks, each tried with a skill made up for the purpose."""

import pytest
from msgspec.structs import replace

from tablewright.engine.log import Term
from tablewright.engine.offers import Offer
from tablewright.games.drowned_earth.profiles import Role
from tablewright.games.drowned_earth.skills import SKILLS, Skill
from tests.games.drowned_earth.situations import (
    BLUNDER,
    FAIL,
    FEAT,
    HURT,
    NAILED,
    PASS,
    blue,
    move,
    react,
    red,
    scene,
    shoot,
)


@pytest.fixture
def skill(monkeypatch):
    def make(**hooks):
        monkeypatch.setitem(SKILLS, "Knack", type("Knack", (Skill,), hooks)())
        return {"skills": ("Knack",)}

    return make


def test_a_player_who_declined_may_reroll_after_the_opponent_but_no_die_twice(skill):
    card = skill(rerolls=lambda self, trial: [0])
    game = scene(red("nix", 5, card=card), blue("venk", 15, ap=1, card=card), dice=[PASS, FAIL, (3, 4), HURT * 3])
    game.do(shoot("venk"), react("venk", "shoot:0:nix"), "pass", "reroll:venk:0")
    assert (game.waiting, game.moves("blue")) == (["red"], [])
    assert (game.do("reroll:nix:0")["venk"].wounds, game.dice_used) == (2, True)


@pytest.mark.parametrize("faces", [FEAT, BLUNDER])
def test_feats_and_blunders_are_final(skill, faces):
    game = scene(red("nix", 5, card=skill(rerolls=lambda self, trial: [0, 1])), blue("venk", 15), dice=[faces])
    assert not game.do(shoot("venk")).suspended


def test_an_aura_modifies_tests_only_while_its_bearer_is_conscious(skill):
    card = skill(
        covers=lambda self, battle, bearer, model: model.seat == bearer.seat,
        modify=lambda self, model, trial: trial.terms.append(Term(-1, "camouflage")),
    )
    for wounds, needs in ((5, 6), (0, 7)):
        game = scene(red("nix", 5), blue("venk", 15), blue("bearer", 15, 20, card=card, wounds=wounds), dice=[FAIL])
        assert game.do(shoot("venk")).told(f"needing {needs}")


def test_skills_change_weapons_armour_and_what_a_hit_does(skill):
    card = skill(
        weapon=lambda self, play, deed, weapon: replace(weapon, damage=(2, 2), knockdown=True),
        armour=lambda self, model, attack: [Term(2, "shield")],
        armour_rerolls=lambda self, model, by: 1,
        ignores=lambda self, model, effect: effect == "knockdown",
    )
    game = scene(red("nix", 5, card=card), blue("venk", 15, card=card), dice=[PASS, (7, 7), (6,)]).do(shoot("venk"))
    assert (game["venk"].wounds, game["venk"].stance, game.dice_used) == (4, "standing", True)


def test_striking_first_can_silence_a_better_roll(skill):
    card = skill(strikes_first=lambda self, play, deed: True)
    game = scene(red("nix", 5, card=card), blue("venk", 15, ap=1, wounds=3), dice=[PASS, NAILED, HURT * 3])
    game.do(shoot("venk"), react("venk", "shoot:0:nix"))
    assert (game["venk"].down, game["nix"].wounds, game.dice_used) == (True, 5, True)


def test_skills_grant_roles_speed_and_offers_and_are_called_in_order(skill):
    calls = []

    def note(name):
        async def hook(self, *arguments):
            calls.append(name)

        return hook

    card = skill(
        grants=(Role.MEDIC,),
        speed=lambda self, model, speed, charging: (8, 10),
        actions=lambda self, battle, model: [Offer("blink", "Blink", list)],
        reactions=lambda self, play, model: (
            [] if calls else [Offer("ambush", "Ambush", lambda: calls.append("ambush"))]
        ),
        **{name: note(name) for name in ("declared", "applied", "cleanup")},
    )
    game = scene(red("nix", 5, card=card, wounds=4), blue("venk", 25, card=card), dice=[FAIL], onlookers=False)
    assert {"interact", "blink"} <= set(game.ids)
    game.do(move(15), "ambush", shoot("venk"))
    assert calls == ["ambush", *["applied"] * 2, "declared", *["applied"] * 2, *["cleanup"] * 2]
