"""What Python users get besides a match: a learning environment, and a drawing."""

import pytest
from pettingzoo.test import api_test, seed_test

import tablewright
from tablewright.registry import game_ids


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_own_tests():
    api_test(tablewright.environment(options={"scenario": "first_game"}), num_cycles=60)
    seed_test(tablewright.environment, num_cycles=30)


def test_a_game_ends_with_opposite_rewards():
    env, rewards = tablewright.environment(options={"scenario": "attack_and_defend"}), {}
    env.reset(seed=3)
    for seat in env.agent_iter():
        seen, rewards[seat], over, stopped, _ = env.last()
        env.step(None if over or stopped else int(seen["action_mask"].sum()) - 1)
    assert env.unwrapped.match.over
    assert sorted(rewards.values()) in ([-1, 1], [0, 0])


def test_an_observation_holds_no_secret_and_a_masked_action_is_refused():
    env = tablewright.environment(options={"scenario": "grudge_match"})
    env.reset(seed=1)
    before, battle = env.observe("red")["observation"], env.unwrapped.match.state
    battle.sides["blue"].holder, battle.sides["blue"].target = "blue5", "red5"
    assert (env.observe("red")["observation"] == before).all()
    with pytest.raises(tablewright.Illegal, match="masked"):
        env.step(63)


def test_a_game_with_no_environment_says_so():
    with pytest.raises(tablewright.Illegal, match="no learning environment"):
        tablewright.environment("change")


@pytest.mark.parametrize("game", game_ids())
def test_a_match_draws_itself(game):
    match = tablewright.new(game, seed=1, demo=True).copy()
    html = match._repr_html_()
    assert html.startswith("<iframe sandbox")
    assert html.count("<") == 2
    assert "&lt;main&gt;&lt;" in html
