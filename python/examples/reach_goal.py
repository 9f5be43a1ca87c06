"""Measures the scripted baseline of the Gymnasium task.

python reach_goal.py [EPISODES]    with the seeds 0, 1, 2 and so on
"""

import collections
import sys

import gymnasium

import skidpad.gym

if __name__ == "__main__":
    episodes = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    env = gymnasium.make("Skidpad/ReachGoal-v0")
    endings: collections.Counter[str] = collections.Counter()
    total = 0.0
    for seed in range(episodes):
        observation, info = env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            observation, reward, terminated, truncated, info = env.step(skidpad.gym.baseline(observation))
            total += float(reward)
        endings["arrived" if info["is_success"] else info["crash"] or "out of time"] += 1
    for ending, count in endings.most_common():
        print(f"{ending}: {count} of {episodes}")
    print(f"mean return: {total / episodes:.1f}")
