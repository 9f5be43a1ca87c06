"""The task, for one vehicle."""

import math
import pathlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import gymnasium
import numpy as np

from .._errors import InputError
from .._simulation import Simulation
from .._values import Array, Path
from ._reward import Transition, progress_reward
from ._senses import LIMIT, SIZE, observe
from ._task import Floats, Outcome, act, numbers, refuse_rendering

_HILLS = pathlib.Path(__file__).with_name("hills.toml")
#: A start or a goal has no water, no slope over this (rad) and nothing solid within this distance (m).
_STEEPEST = math.radians(15.0)
_ROOM = 5.0
_TRIES = 1000
_AROUND = np.linspace(0.0, math.tau, 48, endpoint=False)
_RING = np.stack([np.cos(_AROUND), np.sin(_AROUND)], axis=1)


class ReachGoalEnv(gymnasium.Env[Floats, Floats]):
    """Drive from a random start to a random goal without a crash.

    An action is the pedal (throttle above 0, brake below) and the steering (left above 0). Starts lie within `spread`
    meters of the world's start, and goals `distance` meters from there. Times are in seconds.
    """

    def __init__(
        self,
        *,
        vehicle: Path = "quad",
        world: Path = _HILLS,
        set: Mapping[str, object] | Iterable[str] = (),
        reward: Callable[[Transition], float] = progress_reward,
        spread: float = 100.0,
        distance: tuple[float, float] = (30.0, 60.0),
        goal_radius: float = 3.0,
        heartbeat: float = 0.1,
        time_limit: float = 40.0,
        render_mode: None = None,
    ) -> None:
        refuse_rendering(render_mode)
        if not (0 < goal_radius < distance[0] <= distance[1] < math.inf and 0 <= spread < math.inf):
            raise InputError(
                "`distance` runs from a least to a greatest, both beyond `goal_radius`; `spread` is 0 or more"
            )
        if not 0.001 <= heartbeat <= time_limit:
            raise InputError("`heartbeat` must be at least 0.001 s, and `time_limit` no less than that")
        self.action_space = gymnasium.spaces.Box(-1.0, 1.0, (2,), np.float32)
        self.observation_space = gymnasium.spaces.Box(-LIMIT, LIMIT, (SIZE,), np.float32)
        #: It holds the present episode alone, so `sim.save` records that.
        self.sim = Simulation("free", vehicle=vehicle, world=world, set=set)
        #: East and north, m.
        self.goal: Array = np.zeros(2)
        self._start, self._middle = self.sim.snapshot(), self.sim.read(["x", "y"])
        self._reward, self._spread, self._distances, self._goal_radius = reward, spread, distance, goal_radius
        self._heartbeat, self._time_limit = heartbeat, time_limit
        self._distance: float | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        """`options` may fix the `start`, as (x, y, heading), and the `goal`, as (x, y)."""
        super().reset(seed=seed)
        options = options or {}
        if unknown := options.keys() - {"start", "goal"}:
            raise InputError(f"there is no option {unknown.pop()!r}; use `start` or `goal`")
        self.sim.restore(self._start)
        if "start" in options:
            x, y, heading = numbers("start", options["start"], 3)
        else:
            x, y = self._clear_spot(self._middle, 0.0, self._spread)
            heading = self.np_random.uniform(-math.pi, math.pi)
        self.sim.vehicle.place(x, y, heading)
        given = options.get("goal")
        self.goal = self._clear_spot(np.array([x, y]), *self._distances) if given is None else numbers("goal", given, 2)
        observation, self._distance = observe(self.sim, self.goal)
        return observation, {"distance": self._distance}

    def _clear_spot(self, middle: Array, least: float, most: float) -> Array:
        world = self.sim.world
        for _ in range(_TRIES):
            radius, angle = math.sqrt(self.np_random.uniform(least**2, most**2)), self.np_random.uniform(0, math.tau)
            spot: Array = middle + radius * np.array([math.cos(angle), math.sin(angle)])
            points = np.vstack([spot, spot + _ROOM * _RING])
            height, slope, water_depth = world.ground(points[:, 0], points[:, 1])
            is_even = slope.max() <= _STEEPEST and np.abs(height - height[0]).max() <= _ROOM * math.tan(_STEEPEST)
            if is_even and water_depth.max() == 0:
                eyes = np.column_stack([points, height + 0.4])
                if np.isinf(world.cast(eyes[0], eyes[1:] - eyes[0], _ROOM).distance).all():
                    return spot
        raise InputError(f"there is no clear, level spot {least:g} to {most:g} m from {middle.round(1).tolist()}")

    def step(self, action: Floats) -> Outcome:
        controls = self._act(action)
        self._advance()
        return self._judge(controls)

    def _act(self, action: Floats) -> Array:
        if self._distance is None:
            raise gymnasium.error.ResetNeeded("call `reset` before the first step")
        return act(self.sim, action)

    def _advance(self) -> None:
        self.sim.step(self._heartbeat)

    def _judge(self, controls: Array) -> Outcome:
        before, (observation, distance), crash = self._distance, observe(self.sim, self.goal), self.sim.crash
        assert before is not None
        self._distance, is_success = distance, distance <= self._goal_radius and crash is None
        step = Transition(self.sim, controls, self._heartbeat, distance, before - distance, is_success, crash)
        terminated = is_success or crash is not None
        truncated = not terminated and self.sim.time >= self._time_limit
        info = {"distance": distance, "is_success": is_success, "crash": crash or ""}
        return observation, float(self._reward(step)), terminated, truncated, info
