"""What the agent observes."""

import math

import numpy as np
from numpy.typing import NDArray

from .._simulation import Simulation
from .._values import Array

#: The places in an observation. Each value is divided by its scale, and cut off at LIMIT.
DISTANCE, AHEAD, LEFT, SPEED = range(4)
CLEARANCES = slice(9, None)
DISTANCE_SCALE = 50.0
SPEED_SCALE = 10.0
LIMIT = 4.0

#: Of the rays from straight ahead, right to left, rad; and how far they reach, m.
BEARINGS = np.radians(np.linspace(-75.0, 75.0, 31))
REACH = 15.0
SIZE = CLEARANCES.start + len(BEARINGS)
#: Ground that is less steep than this is no obstacle, rad.
STEEPEST = math.radians(30.0)

_CHANNELS = ["x", "y", "z", "yaw", "speed", "yaw_rate", "side_slip", "roll", "pitch", "steer_angle"]
_AHEAD, _LEFT = np.cos(BEARINGS), np.sin(BEARINGS)


def observe(sim: Simulation, goal: Array) -> tuple[NDArray[np.float32], float]:
    """With the distance to the goal, m."""
    x, y, z, yaw, speed, yaw_rate, side_slip, roll, pitch, steer_angle = sim.read(_CHANNELS).tolist()
    distance = math.hypot(goal[0] - x, goal[1] - y)
    bearing = math.atan2(goal[1] - y, goal[0] - x) - yaw
    # The rays lie in the chassis' plane, as a scanner's on the vehicle would.
    rise = _LEFT * math.tan(roll) - _AHEAD * math.tan(pitch)
    hits = sim.world.cast((x, y, z), np.stack([np.cos(BEARINGS + yaw), np.sin(BEARINGS + yaw), rise], axis=1), REACH)
    clearances = np.where(hits.normal[:, 2] > math.cos(STEEPEST), 1.0, np.minimum(hits.distance / REACH, 1.0))
    toward = [distance / DISTANCE_SCALE, math.cos(bearing), math.sin(bearing)]
    motion = [speed / SPEED_SCALE, yaw_rate, side_slip, roll, pitch, steer_angle]
    return np.concatenate([toward, motion, clearances]).clip(-LIMIT, LIMIT).astype(np.float32), distance
