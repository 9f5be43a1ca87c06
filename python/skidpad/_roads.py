"""The lane graph."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from . import _core
from ._errors import InputError
from ._values import Array


class Line(NamedTuple):
    """Points along the middle of a lane. Each array has one row for each."""

    #: East, north and up, m.
    points: Array
    #: Counterclockwise from east, rad.
    heading: Array
    #: 1/m, left positive.
    curvature: Array
    #: m.
    width: Array
    #: m/s; NaN where none is posted.
    speed_limit: Array


@dataclass(frozen=True, eq=False)
class Lane:
    """One direction of travel, from one junction or change of the road to the next. Other lanes go by their ids."""

    #: Its index in `Roads.lanes`.
    id: int
    #: Such as "driving" or "sidewalk".
    kind: str
    #: The street's name, which may be empty.
    road: str
    #: m.
    length: float
    #: The same number for all lanes of one junction.
    junction: int | None
    turn: Literal["straight", "left", "right", "back"]
    next: list[int]
    previous: list[int]
    #: Those that can be changed to.
    left: int | None
    right: int | None
    #: How far along it, m, a "stop", "yield" or "signal" holds.
    lines: list[tuple[float, str]]
    #: Evenly spaced, in the direction of travel.
    middle: Line = field(repr=False)


class LanePoint(NamedTuple):
    lane: int
    #: From the lane's start, and to the left of its middle, m.
    along: float
    offset: float
    #: Of the lane's middle there: m, and rad.
    position: Array
    heading: float


class Route(NamedTuple):
    #: In the order in which they are driven.
    lanes: list[int]
    #: m.
    length: float
    #: At most a meter apart, with smooth changes of lane.
    middle: Line


class Signal(NamedTuple):
    """A line at which a traffic signal holds."""

    lane: int
    along: float
    state: Literal["green", "amber", "red"]
    #: Until it changes, s.
    remaining: float


class Roads:
    """Get it from `Simulation.roads`."""

    def __init__(self, run: _core.Run) -> None:
        self._run = run

    def lanes(self) -> list[Lane]:
        """All of them, by id. In a world without roads there are none."""
        found = [(json.loads(facts), rows) for facts, rows in _core.lanes(self._run)]
        return [Lane(**it | {"lines": list(map(tuple, it["lines"]))}, middle=line(rows)) for it, rows in found]

    def locate(self, x: float, y: float, heading: float | None = None) -> LanePoint:
        """On the nearest lane for vehicles. With a heading, on the one that such a vehicle is following."""
        if not all(math.isfinite(it) for it in (x, y, heading or 0.0)):
            raise InputError("x, y and heading must be finite")
        lane, along, offset, station = _core.locate(self._run, x, y, heading)
        return LanePoint(lane, along, offset, np.array(station[:3]), station[3])

    def route(self, start: LanePoint | Sequence[float], goal: LanePoint | Sequence[float]) -> Route | None:
        """The quickest, or None if there is no way. Each end is a `LanePoint`, (x, y) or (x, y, heading)."""
        ends = [it if isinstance(it, LanePoint) else self._locate(it) for it in (start, goal)]
        found = _core.route(self._run, [(end.lane, end.along) for end in ends])
        return found and Route(found[0], found[1], line(found[2]))

    def _locate(self, place: Sequence[float]) -> LanePoint:
        if len(place) not in (2, 3):
            raise InputError(f"{place!r} is no place; give (x, y) or (x, y, heading)")
        return self.locate(*place)

    def signals(self) -> list[Signal]:
        """As they are now."""
        return [Signal(*it) for it in _core.signals(self._run)]


def line(rows: bytes) -> Line:
    table = np.frombuffer(rows, dtype=np.float64).reshape(-1, 7).copy()
    return Line(table[:, :3], *table[:, 3:].T)
