"""A scripted driver to measure agents against."""

import numpy as np
from numpy.typing import NDArray

from ._senses import AHEAD, BEARINGS, CLEARANCES, LEFT, REACH, SPEED, SPEED_SCALE

#: It keeps this far to the side of what it sees, m.
_BERTH = 1.8
#: In the open, and beside a rock or in a tight turn, m/s.
_CRUISE = 5.0
_CRAWL = 2.0
#: For each way that it may take (rows) and each ray (columns).
_BETWEEN = BEARINGS[None, :] - BEARINGS[:, None]


def baseline(observation: NDArray[np.float32]) -> NDArray[np.float32]:
    """Steers for the open way that leads most nearly to the goal. It takes one observation, or a batch of them."""
    seen = observation[..., None, CLEARANCES] * REACH
    along, across = seen * np.cos(_BETWEEN), seen * np.sin(_BETWEEN)
    is_in_the_way = (seen < REACH) & (along > 0) & (np.abs(across) < _BERTH)
    room = np.where(is_in_the_way, along, REACH).min(axis=-1)

    goal = np.arctan2(observation[..., LEFT], observation[..., AHEAD])[..., None]
    # The last term keeps it to the side of a rock that it has begun to turn to.
    cost = np.abs(BEARINGS - goal) + 4.0 * (1.0 - room / REACH) ** 2 + 0.4 * np.abs(BEARINGS)
    way = BEARINGS[cost.argmin(axis=-1)]

    ease = np.minimum(room[..., len(BEARINGS) // 2] / REACH, 1.0 - np.abs(way) / BEARINGS[-1])
    pedal = 0.5 * (_CRAWL + (_CRUISE - _CRAWL) * ease - observation[..., SPEED] * SPEED_SCALE)
    action: NDArray[np.float32] = np.stack([pedal, 1.5 * way], axis=-1).clip(-1.0, 1.0).astype(np.float32)
    return action
