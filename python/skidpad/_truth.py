"""What no sensor has to find out: boxes and collisions."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from . import _core
from ._values import Array, rotations

_CORNERS = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))


class Box(NamedTuple):
    """Around a vehicle or a person."""

    name: str
    #: As in `RoadUser`.
    kind: str
    #: m.
    center: Array
    #: 3 x 3. Its columns are the box's forward, left and up.
    rotation: Array
    #: Length, width and height, m.
    size: Array
    #: Over the ground, m/s.
    velocity: Array

    @property
    def heading(self) -> float:
        """Counterclockwise from x, rad."""
        return math.atan2(self.rotation[1, 0], self.rotation[0, 0])

    @property
    def corners(self) -> Array:
        """8 x 3."""
        corners: Array = self.center + (_CORNERS * self.size) @ self.rotation.T
        return corners


class Collision(NamedTuple):
    """Two that touch again within a second have had one."""

    #: Of the first touch, s.
    time: float
    vehicle: str
    #: A vehicle's, a road user's or a prop's name, or a word such as "building".
    other: str
    #: The other's, as in `RoadUser`, or "object".
    kind: str
    #: Of the vehicle's center of mass, m.
    position: Array
    #: At which the two closed, m/s.
    speed: float


def boxes(run: _core.Run) -> list[Box]:
    found = _core.boxes(run)
    turns = rotations(np.array([box[3] for box in found]))
    return [
        Box(name, kind, np.array(center), rotation, np.array(size), np.array(velocity))
        for (name, kind, center, _, size, velocity), rotation in zip(found, turns, strict=True)
    ]


def collisions(run: _core.Run) -> list[Collision]:
    return [Collision(*it[:4], np.array(it[4]), it[5]) for it in _core.collisions(run)]
