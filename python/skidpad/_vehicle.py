"""One of a simulation's vehicles."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._errors import InputError
from ._radio import Radio
from ._roads import Line, line
from ._truth import Box, boxes
from ._values import Array, Quantity, finite, names, table
from .sensors import CameraReading, GnssReading, ImuReading, LidarReading, OdometryReading, Sensor

#: By the wheels' names; or one for each wheel, in the order of `Vehicle.wheels`; or one for them all.
_Torques: TypeAlias = Mapping[str, float | None] | Iterable[float | None] | float | None


@dataclass(frozen=True)
class Wheel:
    """What a controller may know of a wheel."""

    name: str
    #: Forward and to the left of the vehicle's center of mass, m.
    x: float
    y: float
    #: Rolling, m.
    radius: float
    #: What its brake gives at full `brake_front` and at full `brake_rear`, N·m.
    front_brake_torque: float
    rear_brake_torque: float


class Vehicle:
    """Get one from `Simulation.vehicle` or `Simulation.vehicles`. It stays good when a snapshot is restored."""

    def __init__(self, run: _core.Run, name: str) -> None:
        self._run = run
        self._name = name

    @cached_property
    def _wheel_names(self) -> list[str]:
        return [wheel.name for wheel in self.wheels]

    @property
    def name(self) -> str:
        return self._name

    @property
    def wheels(self) -> tuple[Wheel, ...]:
        return tuple(Wheel(name, *numbers) for name, numbers in self._run.wheels(self._name))

    def __getitem__(self, channel: str) -> float:
        """The present value of one of its channels, such as `speed` or `wheel.fl.spin`."""
        return self._run.value(f"{self._name}/{channel}")

    def read(self, channels: Iterable[str]) -> Array:
        """The present values of its channels."""
        return np.array(self._run.values([f"{self._name}/{channel}" for channel in names(channels)]))

    def read_wheels(self, channel: str) -> Array:
        """One of each wheel's channels, such as `spin`, in the order of `wheels`."""
        return self.read([f"wheel.{wheel}.{channel}" for wheel in self._wheel_names])

    def set_inputs(self, **inputs: Quantity | None) -> None:
        """Holds controls, by the names of an inputs file's columns, until they are set again. None lets one go.

        They come before whoever else drives: a person, a virtual driver, an inputs file or a maneuver.
        """
        self._run.hold(self._name, inputs)

    def set_brake_torques(self, torques: _Torques) -> None:
        """Asks this of each wheel's brake, N·m, in place of the pedals and the assists. None gives a brake back."""
        self._hold_wheels("brake_torque", torques)

    def set_drive_torques(self, torques: _Torques) -> None:
        """Turns each wheel forward with this torque, N·m. None takes it away.

        A wheel with a motor of its own gets it from that, within its limits. Otherwise it adds to the engine's.
        """
        self._hold_wheels("drive_torque", torques)

    def _hold_wheels(self, what: str, torques: _Torques) -> None:
        if not isinstance(torques, Mapping):
            count = len(self._wheel_names)
            each = (
                list(torques) if isinstance(torques, Iterable) and not isinstance(torques, str) else [torques] * count
            )
            if len(each) != count:
                raise InputError(f"{len(each)} torques for the wheels {self._wheel_names}; give one for each")
            torques = dict(zip(self._wheel_names, each, strict=True))
        self._run.hold(self._name, {f"wheel.{wheel}.{what}": torque for wheel, torque in torques.items()})

    def place(self, x: float, y: float, heading: float = 0.0, speed: float = 0.0) -> None:
        """Picks it up and sets it down, settled, on top of whatever is at that point. Time goes on."""
        at = finite(x=x, y=y, heading=heading, speed=speed)
        self._run.send(json.dumps({"type": "place", "vehicle": self._name, "at": at}))

    def drive_to(self, goal: Sequence[float] | None) -> None:
        """Leads it to the lane nearest to (x, y). A virtual driver goes there and stops; with None it roams again."""
        if goal is not None and len(goal) != 2:
            raise InputError(f"{goal!r} is no goal; give (x, y)")
        to = None if goal is None else finite(x=goal[0], y=goal[1])
        self._run.send(json.dumps({"type": "drive_to", "vehicle": self._name, "to": to}))

    def lane_ahead(self, distances: ArrayLike = range(51)) -> Line | None:
        """Its lane so many meters on, up to 1,000: along its route, or else the straightest way. None off the lanes."""
        meters = np.asarray(distances, dtype=np.float64).ravel()
        if not np.isfinite(meters).all():
            raise InputError("distances: every number must be finite")
        rows = _core.lane_ahead(self._run, self._name, meters.tolist())
        return None if rows is None else line(rows)

    def boxes(self, within: float = 100.0) -> list[Box]:
        """The others' true boxes, nearest first, from the center of its own box: x forward, y left and z up."""
        everyone = boxes(self._run)
        # Vehicles come first, so a namesake among the traffic does no harm.
        own = next((box for box in everyone if box.name == self._name), None)
        if own is None:
            raise InputError(f"there is no vehicle `{self._name}` here")
        turn = own.rotation.T
        seen = [
            Box(it.name, it.kind, turn @ (it.center - own.center), turn @ it.rotation, it.size, turn @ it.velocity)
            for it in everyone
            if it is not own and math.dist(it.center, own.center) <= within
        ]
        return sorted(seen, key=lambda box: math.hypot(*box.center))

    @property
    def radio(self) -> Radio:
        return Radio(self._run, self._name)

    @overload
    def add_sensor(
        self, kind: Literal["imu"], name: str | None = None, **keys: object
    ) -> Sensor[ImuReading, ImuReading]: ...
    @overload
    def add_sensor(
        self, kind: Literal["gnss"], name: str | None = None, **keys: object
    ) -> Sensor[GnssReading, GnssReading]: ...
    @overload
    def add_sensor(
        self, kind: Literal["odometry"], name: str | None = None, **keys: object
    ) -> Sensor[OdometryReading, OdometryReading]: ...
    @overload
    def add_sensor(
        self, kind: Literal["lidar"], name: str | None = None, **keys: object
    ) -> Sensor[LidarReading, list[LidarReading]]: ...
    @overload
    def add_sensor(
        self, kind: Literal["camera"], name: str | None = None, **keys: object
    ) -> Sensor[CameraReading, list[CameraReading]]: ...
    def add_sensor(self, kind: str, name: str | None = None, **keys: object) -> Sensor[Any, Any]:
        """Mounts one, with the keys of a `[[sensor]]` table. Without a name, it has that of its kind."""
        toml = table({"kind": kind, "name": name, **keys})
        self._run.send(json.dumps({"type": "sensor", "vehicle": self._name, "toml": toml}))
        return Sensor(self._run, self._name, name or kind)

    @property
    def sensors(self) -> dict[str, Sensor[Any, Any]]:
        """Those of its file, and those that were added, by name."""
        return {name: Sensor(self._run, self._name, name) for name in self._run.sensors(self._name)}

    def __repr__(self) -> str:
        return f"<Vehicle {self._name!r}>"

    # Or Python would try `self[0]`, `self[1]` and so on.
    __iter__ = None
