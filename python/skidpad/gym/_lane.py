"""A road task: keep to the lane, at a good pace."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import gymnasium
import numpy as np

from .._errors import InputError
from .._roads import Line
from .._simulation import Simulation
from .._values import Array, Path
from ._task import Floats, Outcome, act, numbers, refuse_rendering

#: The lane's middle is seen at these distances, m.
DISTANCES = np.array([0.0, 2.0, 4.0, 6.0, 9.0, 12.0, 16.0, 20.0, 26.0, 32.0, 40.0, 50.0, 65.0, 80.0])
#: An observation holds its figures over these: m/s, m, and 1/m.
SPEED_SCALE, LENGTH_SCALE, CURVATURE_SCALE = 10.0, 20.0, 0.1
SPEED, LIMIT, YAW_RATE, OFFSET, HEADING, GAP = range(6)
AHEAD, LEFT, CURVATURE = (slice(6 + part * len(DISTANCES), 6 + (part + 1) * len(DISTANCES)) for part in range(3))
_BOUND = 10.0
#: Where no limit is posted, m/s.
_USUAL_LIMIT = 50 / 3.6
#: A start needs a lane this long and at most this curved: m, and 1/m.
_LEAST_LENGTH, _MOST_CURVATURE = 40.0, 0.02
#: It is this far off the lane's middle and its direction at most: m, and rad.
_SCATTER = 0.4, 0.05


@dataclass(frozen=True)
class LaneTransition:
    """What a reward function is told of one step."""

    sim: Simulation
    #: The pedal and the steering.
    action: Array
    seconds: float
    #: Along the lane, m.
    progress: float
    #: From the lane's middle, over half its width; left positive.
    offset: float
    #: m/s.
    speed: float
    speed_limit: float
    #: "off-lane", or a crash's cause.
    failure: str | None


def lane_reward(step: LaneTransition) -> float:
    """1 for each second at the limit in the lane's middle; less if slower, faster or off it; -10 for a failure."""
    pace = step.progress / (step.seconds * step.speed_limit)
    return step.seconds * min(pace, 3.0 - 2.0 * pace) * max(1.0 - step.offset**2, 0.0) - 10.0 * bool(step.failure)


class LaneFollowEnv(gymnasium.Env[Floats, Floats]):
    """Follow a lane from a random start, straight on through junctions. Signs and signals do not count.

    An action is the pedal (throttle above 0, brake below) and the steering (left above 0). Times are in seconds.
    """

    def __init__(
        self,
        *,
        vehicle: Path = "sedan",
        world: Path = "town",
        set: Mapping[str, object] | Iterable[str] = (),
        reward: Callable[[LaneTransition], float] = lane_reward,
        start_speed: float = 5.0,
        heartbeat: float = 0.1,
        time_limit: float = 30.0,
        render_mode: None = None,
    ) -> None:
        refuse_rendering(render_mode)
        if not (0.001 <= heartbeat <= time_limit and 0 <= start_speed <= 50):
            raise InputError("`heartbeat` runs from 0.001 s to `time_limit`, and `start_speed` from 0 to 50 m/s")
        self.action_space = gymnasium.spaces.Box(-1.0, 1.0, (2,), np.float32)
        self.observation_space = gymnasium.spaces.Box(-_BOUND, _BOUND, (CURVATURE.stop,), np.float32)
        #: It holds the present episode alone, so `sim.save` records that.
        self.sim = Simulation("free", vehicle=vehicle, world=world, set=set)
        lanes = [lane for lane in self.sim.roads.lanes() if lane.kind == "driving" and lane.junction is None]
        starts = [_starts(lane.middle, lane.length) for lane in lanes if lane.length >= _LEAST_LENGTH]
        self._starts = np.concatenate([np.empty((0, 3)), *starts])
        if len(self._starts) == 0:
            raise InputError(f"this world has no lane of {_LEAST_LENGTH:g} m; try `town`, `highway` or a map")
        self._beginning, self._reward, self._start_speed = self.sim.snapshot(), reward, start_speed
        self._heartbeat, self._time_limit = heartbeat, time_limit
        self._line: Line | None = None
        self._distance = 0.0

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        """`options` may fix the `start`, as (x, y, heading)."""
        super().reset(seed=seed)
        if unknown := (options or {}).keys() - {"start"}:
            raise InputError(f"there is no option {unknown.pop()!r}; use `start`")
        self.sim.restore(self._beginning)
        if options:
            x, y, heading = numbers("start", options["start"], 3)
        else:
            x, y, heading = self._starts[self.np_random.integers(len(self._starts))]
            aside, turn = self.np_random.uniform(-1.0, 1.0, 2) * _SCATTER
            x, y, heading = x - aside * math.sin(heading), y + aside * math.cos(heading), heading + turn
        self.sim.vehicle.place(x, y, heading, self._start_speed)
        self._line, self._distance = self.sim.vehicle.lane_ahead(DISTANCES), 0.0
        if self._line is None:
            raise InputError(f"start: no lane runs that way at {x:g}, {y:g}")
        return self._observe(self._line), {"distance": 0.0, "offset": self._offset(self._line)}

    def step(self, action: Floats) -> Outcome:
        if (last := self._line) is None:
            raise gymnasium.error.ResetNeeded("call `reset` before the first step")
        controls = act(self.sim, action)
        self.sim.step(self._heartbeat)

        found = self.sim.vehicle.lane_ahead(DISTANCES)
        line = self._line = found or last
        offset, moved = self._offset(line), line.points[0, :2] - last.points[0, :2]
        progress = float(moved @ [math.cos(last.heading[0]), math.sin(last.heading[0])])
        share = offset / (0.5 * max(line.width[0], 2.0))
        # Beyond its lane's edge a vehicle is taken to be in the next one, whose middle is a jump away.
        has_left = found is None or abs(share) > 1.0 or math.hypot(*moved) - abs(progress) > 1.0
        failure = self.sim.crash or ("off-lane" if has_left else None)
        self._distance += progress
        step = LaneTransition(
            self.sim, controls, self._heartbeat, progress, share, self.sim["speed"], _limit(line), failure
        )
        has_ended = bool(np.allclose(line.points[3], line.points[4]))
        truncated = failure is None and (self.sim.time >= self._time_limit or has_ended)
        info = {"distance": self._distance, "offset": offset, "failure": failure or ""}
        return self._observe(line), float(self._reward(step)), failure is not None, truncated, info

    def _offset(self, line: Line) -> float:
        east, north = self.sim.read(["x", "y"]) - line.points[0, :2]
        return float(north * math.cos(line.heading[0]) - east * math.sin(line.heading[0]))

    def _observe(self, line: Line) -> Floats:
        x, y, yaw, speed, yaw_rate = self.sim.read(["x", "y", "yaw", "speed", "yaw_rate"])
        seen = ((line.points[:, 0] - x) + 1j * (line.points[:, 1] - y)) * np.exp(-1j * yaw) / LENGTH_SCALE
        gap = self.sim["lead_gap"] if "lead_gap" in self.sim else math.inf  # noqa: SIM401
        astray = math.remainder(yaw - line.heading[0], math.tau)
        own = speed / SPEED_SCALE, _limit(line) / SPEED_SCALE, yaw_rate, self._offset(line), astray, gap / LENGTH_SCALE
        whole = np.concatenate([own, seen.real, seen.imag, line.curvature / CURVATURE_SCALE])
        observation: Floats = whole.clip(-_BOUND, _BOUND).astype(np.float32)
        return observation


def _limit(line: Line) -> float:
    return _USUAL_LIMIT if math.isnan(line.speed_limit[0]) else float(line.speed_limit[0])


def _starts(line: Line, length: float) -> Array:
    """Rows of x, y and heading, about 4 m apart, clear of the lane's ends."""
    along = np.linspace(0.0, length, len(line.heading))
    chosen = np.searchsorted(along, np.arange(5.0, length - 25.0, 4.0))
    chosen = chosen[(np.abs(line.curvature[chosen]) < _MOST_CURVATURE) & (line.width[chosen] > 2.5)]
    return np.column_stack([line.points[chosen, :2], line.heading[chosen]])


def lane_baseline(observation: Floats) -> Floats:
    """Pure pursuit, at the limit or what the bends and the gap ahead allow. It takes one observation, or a batch."""
    speed = observation[..., SPEED] * SPEED_SCALE
    reach = 3.5 + 0.45 * np.abs(speed)
    # These weights interpolate between the two points on either side of that distance.
    weights = np.stack([np.interp(reach, DISTANCES, row) for row in np.eye(len(DISTANCES))], axis=-1)
    ahead, left = ((observation[..., part] * weights).sum(axis=-1) * LENGTH_SCALE for part in (AHEAD, LEFT))
    curvature = 2.0 * left / np.maximum(ahead**2 + left**2, 1.0)
    steer = curvature * (4.5 + 0.004 * speed**2)

    bends = 2.0 / np.maximum(np.abs(observation[..., CURVATURE]) * CURVATURE_SCALE, 1e-6)
    for_bends = np.sqrt(bends + 3.0 * np.maximum(DISTANCES - 4.0, 0.0)).min(axis=-1)
    for_gap = np.sqrt(4.0 * np.maximum(observation[..., GAP] * LENGTH_SCALE - 5.0, 0.0))
    target = np.minimum(np.minimum(for_bends, for_gap), observation[..., LIMIT] * SPEED_SCALE)
    pedal = np.minimum(0.3 * (target - speed) + 0.005 * target, 0.6)
    action: Floats = np.stack([pedal, steer], axis=-1).clip(-1.0, 1.0).astype(np.float32)
    return action
