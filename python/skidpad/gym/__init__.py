"""An off-road task for Gymnasium: reach a goal across hills and boulders.

Importing this module registers `Skidpad/ReachGoal-v0`, for `gymnasium.make` and `gymnasium.make_vec`.
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("skidpad.gym needs Gymnasium; install it with `pip install gymnasium`") from error

from ._baseline import baseline
from ._env import ReachGoalEnv
from ._reward import Transition, progress_reward
from ._vector import ReachGoalVectorEnv

__all__ = ["ReachGoalEnv", "ReachGoalVectorEnv", "Transition", "baseline", "progress_reward"]

gymnasium.register(
    "Skidpad/ReachGoal-v0",
    entry_point="skidpad.gym:ReachGoalEnv",
    vector_entry_point="skidpad.gym:ReachGoalVectorEnv",
)
