"""Two tasks for Gymnasium: reach a goal across hills and boulders, and follow a lane.

Importing this module registers `Skidpad/ReachGoal-v0` and `Skidpad/LaneFollow-v0`.
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("skidpad.gym needs Gymnasium; install it with `pip install gymnasium`") from error

from ._baseline import baseline
from ._env import ReachGoalEnv
from ._lane import LaneFollowEnv, LaneTransition, lane_baseline, lane_reward
from ._reward import Transition, progress_reward
from ._vector import ReachGoalVectorEnv

__all__ = [
    "LaneFollowEnv",
    "LaneTransition",
    "ReachGoalEnv",
    "ReachGoalVectorEnv",
    "Transition",
    "baseline",
    "lane_baseline",
    "lane_reward",
    "progress_reward",
]

gymnasium.register(
    "Skidpad/ReachGoal-v0",
    entry_point="skidpad.gym:ReachGoalEnv",
    vector_entry_point="skidpad.gym:ReachGoalVectorEnv",
)
gymnasium.register("Skidpad/LaneFollow-v0", entry_point="skidpad.gym:LaneFollowEnv")
