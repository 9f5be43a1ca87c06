import math
import pickle

import gymnasium
import numpy as np
import pytest
from conftest import verified_digest
from gymnasium.utils.env_checker import check_env

import skidpad
from skidpad.gym import ReachGoalEnv, baseline

ID = "Skidpad/ReachGoal-v0"


def finish(env, observation, policy=baseline):
    """The return, whether it terminated, and the last info."""
    total = 0
    while True:
        observation, reward, terminated, truncated, info = env.step(policy(observation))
        assert observation in env.observation_space
        total += reward
        if terminated or truncated:
            return total, terminated, info


def test_gymnasiums_checker_has_nothing_to_say():
    check_env(gymnasium.make(ID).unwrapped)


def test_a_reset_builds_nothing_and_forgets_the_last_episode(monkeypatch):
    env = ReachGoalEnv()
    monkeypatch.setattr(skidpad._core, "Run", None)
    outcomes = [finish(env, env.reset(seed=seed)[0]) for seed in [1, 2, 1]]
    assert outcomes[0] == outcomes[2] != outcomes[1]
    env.sim.save("episode.mcap")
    assert verified_digest("episode.mcap") == env.sim.digest


def test_an_episode_ends_by_arrival_crash_or_time():
    rock = {"world.rock": [{"at": [20, 0], "height": 2}], "world.surface": "dirt"}
    env, course = ReachGoalEnv(world="flat", set=rock, time_limit=20), {"start": (0, 0, 0), "goal": (40, 0)}

    observation, first = env.reset(options=course)
    total, terminated, info = finish(env, observation)
    assert (terminated, info["is_success"], info["crash"]) == (True, True, "")
    assert total == pytest.approx(0.1 * (first["distance"] - info["distance"]) - 0.05 * env.sim.time + 10)

    total, terminated, info = finish(env, env.reset(options=course)[0], lambda _: np.float32([1, 0]))
    assert (terminated, info["is_success"], total < 0) == (True, False, True)
    assert info["crash"] == env.sim.crash

    _, terminated, _ = finish(env, env.reset(options=course)[0], lambda _: np.float32([-1, 0]))
    assert (terminated, env.sim.time) == (False, 20)


def test_the_observation_shows_the_goal_and_a_wall_on_their_own_sides():
    wall = {"from": [-50, 6.2], "to": [50, 6.2], "height": 3, "thickness": 0.4}
    env = ReachGoalEnv(world="flat", set={"world.wall": [wall]})
    observation, _ = env.reset(options={"start": (0, 0, 0), "goal": (0, -25)})
    assert observation[:3] == pytest.approx([0.5, 0, -1], abs=0.02)
    bearings = np.radians(np.linspace(-75, 75, 31))
    assert observation[9:] == pytest.approx(
        [min(1, 6 / 15 / math.sin(it)) if it > 0.01 else 1 for it in bearings], abs=0.01
    )


def test_a_users_reward_takes_the_place_of_the_usual_one():
    env = gymnasium.make(ID, reward=lambda step: -abs(step.sim["lat_acc"]) + step.action[0])
    env.reset(seed=0)
    _, reward, *_ = env.step(np.float32([0.5, 1]))
    assert reward == 0.5 - abs(env.unwrapped.sim["lat_acc"])


def test_the_vector_environment_steps_as_gymnasiums_own_does():
    options = {"num_envs": 3, "distance": (8.0, 12.0), "time_limit": 4.0}
    ours, theirs = (
        gymnasium.make_vec(ID, vectorization_mode=mode, **options) for mode in ["vector_entry_point", "sync"]
    )
    assert isinstance(ours, skidpad.gym.ReachGoalVectorEnv)
    outcome, endings = ours.reset(seed=5), 0
    np.testing.assert_equal(outcome, theirs.reset(seed=5))
    for _ in range(90):
        actions = baseline(outcome[0])
        outcome = ours.step(actions)
        np.testing.assert_equal(outcome, theirs.step(actions))
        assert outcome[0] in ours.observation_space
        endings += np.count_nonzero(outcome[2] | outcome[3])
    assert endings >= 6
    ours.close()


def test_an_environment_is_pickled_in_the_middle_of_an_episode():
    env = ReachGoalEnv()
    env.reset(seed=3)
    observation, *_ = env.step(np.float32([1, 0.2]))
    twin = pickle.loads(pickle.dumps(env))
    assert finish(twin, observation) == finish(env, observation)


@pytest.mark.parametrize("action", [[0.0], [math.nan, 0.0]])
def test_a_bad_action_is_refused(action):
    env = ReachGoalEnv(world="flat")
    env.reset(seed=0)
    with pytest.raises(skidpad.InputError, match="action: it must be 2 finite numbers"):
        env.step(action)
