"""The task, for many vehicles at once."""

import copy
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._errors import InputError
from ._env import ReachGoalEnv
from ._task import Floats


class ReachGoalVectorEnv(VectorEnv[Floats, Floats, NDArray[Any]]):
    """Episodes that share one world's memory and never meet. They are simulated on `threads`, or on every core.

    The other arguments are `ReachGoalEnv`'s. An episode that has ended is reset by the next step.
    """

    def __init__(self, num_envs: int = 1, *, threads: int | None = None, **options: Any) -> None:
        if num_envs < 1 or (threads is not None and threads < 1):
            raise InputError("`num_envs` and `threads` must each be at least 1")
        first = ReachGoalEnv(**options)
        self.envs = [first, *(copy.deepcopy(first) for _ in range(num_envs - 1))]
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.single_action_space, self.single_observation_space = first.action_space, first.observation_space
        self.action_space = batch_space(first.action_space, num_envs)
        self.observation_space = batch_space(first.observation_space, num_envs)
        self._is_over = np.zeros(num_envs, dtype=bool)
        self._threads = min(threads or os.cpu_count() or 1, num_envs)
        self._pool = ThreadPoolExecutor(self._threads, "skidpad")

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """One seed gives the episodes that seed and the following ones."""
        seeds: Sequence[int | None]
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(seed, seed + self.num_envs)
        else:
            seeds = [None] * self.num_envs if seed is None else seed
        if len(seeds) != self.num_envs:
            raise InputError(f"{len(seeds)} seeds for {self.num_envs} episodes; give one, or one for each")
        starts = [env.reset(seed=own, options=options) for env, own in zip(self.envs, seeds, strict=True)]
        self._is_over[:] = False
        observations, infos = zip(*starts, strict=True)
        return np.stack(observations), self._merge(infos)

    def step(self, actions: Floats) -> tuple[Floats, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        if np.shape(actions) != (self.num_envs, 2):
            raise InputError(f"the actions have the shape {np.shape(actions)}; it must be {(self.num_envs, 2)}")
        controls = {env: env._act(actions[index]) for index, env in enumerate(self.envs) if not self._is_over[index]}
        going = list(controls)
        list(self._pool.map(_advance, [going[first :: self._threads] for first in range(self._threads)]))

        outcomes = []
        for env in self.envs:
            if env in controls:
                outcomes.append(env._judge(controls[env]))
            else:
                observation, info = env.reset()
                outcomes.append((observation, 0.0, False, False, info))
        observations, rewards, terminated, truncated, infos = zip(*outcomes, strict=True)
        self._is_over = np.logical_or(terminated, truncated)
        return np.stack(observations), np.array(rewards), np.array(terminated), np.array(truncated), self._merge(infos)

    def _merge(self, infos: Sequence[dict[str, Any]]) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for index, info in enumerate(infos):
            merged = self._add_info(merged, info, index)
        return merged

    def close_extras(self, **kwargs: Any) -> None:
        self._pool.shutdown()


def _advance(envs: list[ReachGoalEnv]) -> None:
    for env in envs:
        env._advance()
