"""Whole scenes, played by bots."""

from random import Random

import pytest
from msgspec.structs import replace

import tablewright
from tablewright.engine.log import Kind
from tablewright.games.knights_and_rifles import scenes
from tablewright.games.knights_and_rifles.state import GM

EVERY_OPTION = "encumbrance overskill limit_effect hit_locations aim_low overkill elevation late_steps long_reach"


def begun(scene, seed=1, **options):
    return tablewright.new("knights-and-rifles", seed=seed, options={"scenario": scene, **options})


def play(match, steps):
    rng, moves = Random(0), []
    for _ in range(steps):
        seat = match.waiting[0]
        moves.append((seat, *match.suggest(seat, rng)))
        yield moves[-1], match.play(*moves[-1])


@pytest.mark.parametrize("scene", scenes.ready_scenes())
@pytest.mark.parametrize("options", ["", EVERY_OPTION])
def test_bots_come_to_blows_and_finish_a_battle(scene, options):
    match = begun(scene, **dict.fromkeys(options.split(), True))
    for _ in play(match, 600):
        if match.state.tally.keys() & {"party_wins", "battles_not_won"}:
            break
    assert match.state.tally["battles"] >= 1
    assert match.state.battle is None
    assert any(who.lost for who in match.state.cast.values())


def test_renaming_everything_changes_no_roll():
    def rolls(step):
        return [
            (entry.dice, [line.partition(":")[0] for line in entry.working[:2]])
            for entry in step.entries
            if entry.kind is Kind.ROLL or entry.working
        ]

    plain, renamed = begun("toll-bridge"), begun("toll-bridge")
    for key, who in list(renamed.state.cast.items()):
        renamed.play(GM, "select", key)
        renamed.play(GM, f"details:{key}", {"name": "Expert Knife +2"})
        who.build = replace(
            who.build, gear=tuple(replace(each, label="Harpoon rocket pick") for each in who.build.gear)
        )
    thrown = 0
    for move, step in play(plain, 120):
        assert rolls(renamed.play(*move)) == rolls(step)
        thrown += len(rolls(step))
    assert thrown > 40
    assert [who.lost for who in renamed.state.cast.values()] == [who.lost for who in plain.state.cast.values()]


def test_a_bot_gm_leaves_a_fresh_scene_and_a_home_made_character_alone():
    match = begun("toll-bridge")
    assert "ready_scene" not in {match.suggest(GM, Random(seed)).offer for seed in range(60)}
    match.play("p1", "details:p1", {"name": "Ada"})
    match.state.screen.lull = 99
    assert match.suggest(GM) == ("ready_scene", {"key": "night-vault", "with_party": False})


def test_a_latecomer_joins_a_scene():
    match = begun("night-vault")
    match.add_seat()
    match.play("p4", *match.suggest("p4"))
    assert match.state.cast["p4"].at is not None
