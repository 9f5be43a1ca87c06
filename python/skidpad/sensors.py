"""What a vehicle's sensors read, as NumPy arrays.

    imu = sim.vehicle.add_sensor("imu", rate=200)
    lidar = sim.vehicle.add_sensor("lidar", preset="os1-64")
    sim.step(1.0)
    imu.take().force       # (200, 3)
    lidar.read().points    # (n, 3)

A sensor's axes are x forward, y left and z up. The shapes given here are those of one reading; what `Sensor.take`
gives for an IMU, a GNSS receiver or odometry has one more axis, in front.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._values import Array, rotations

__all__ = [
    "LABELS",
    "CameraReading",
    "GnssReading",
    "ImuReading",
    "LidarReading",
    "OdometryReading",
    "Sensor",
    "Truth",
]

#: What the numbers in `labels` stand for.
LABELS: tuple[str, ...] = tuple(_core.labels())


class Truth(NamedTuple):
    """Of the sensor's mount in the world, at the reading's time."""

    #: (3,), m.
    position: Array
    #: (3, 3). It turns the sensor's axes into the world's.
    rotation: Array
    #: (3,), m/s.
    velocity: Array


class ImuReading(NamedTuple):
    """Means over the period that ends at `time`, in the sensor's axes."""

    time: Array
    truth: Truth
    #: (3,): specific force, m/s². It is +g upward at rest, and zero in free fall.
    force: Array
    #: (3,), rad/s.
    rates: Array


class GnssReading(NamedTuple):
    time: Array
    truth: Truth
    #: On WGS84, in degrees.
    latitude: Array
    longitude: Array
    #: Above the ellipsoid, m.
    altitude: Array
    #: (3,): the same place in the world's meters, with the same error.
    position: Array
    #: (3,): to true east, true north and up, m/s.
    velocity: Array


class OdometryReading(NamedTuple):
    """Dead reckoning from the wheels' spin and steering."""

    time: Array
    truth: Truth
    #: (2,): from where it began, ahead and to the left as it faced there, m.
    position: Array
    #: How far it has turned left since, rad.
    heading: Array
    #: (2,): forward and to the left, m/s.
    velocity: Array
    #: rad/s.
    yaw_rate: Array
    #: Of each wheel's rim, in the order of `Vehicle.wheels`, m/s.
    wheel_speeds: Array


class _Cast:
    """Its rays are cast when one of its arrays is first asked for."""

    def __init__(self, row: Array, latent: _core.Latent) -> None:
        #: s.
        self.time = float(row[0])
        self.truth = _truth(row)
        self._start = float(row[_OWN])
        self._latent: _core.Latent | None = latent

    @cached_property
    def _arrays(self) -> dict[str, NDArray[Any]]:
        cast = self._latent.cast() if self._latent else {}
        return {name: np.frombuffer(data, kind).reshape(-1, *shape) for name, (kind, shape, data) in cast.items()}

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_arrays": self._arrays, "_latent": None}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {self.time:g} s>"


class LidarReading(_Cast):
    """One whole sweep, from `start` to `time`. It has a point for each beam that came back."""

    @property
    def start(self) -> float:
        """s."""
        return self._start

    @property
    def points(self) -> NDArray[np.float32]:
        """(n, 3): each in the sensor's frame as that was when its beam was fired, m."""
        return self._arrays["points"]

    @property
    def deskewed(self) -> Array:
        """(n, 3): each in the world, by the sensor's true pose when its beam was fired, m."""
        return self._arrays["deskewed"]

    @property
    def delay(self) -> NDArray[np.float32]:
        """(n,): each point's time after `start`, s."""
        return self._arrays["delay"]

    @property
    def intensity(self) -> NDArray[np.float32]:
        """(n,), from 0 to 1."""
        return self._arrays["intensity"]

    @property
    def ring(self) -> NDArray[np.uint16]:
        """(n,); 0 is the lowest beam."""
        return self._arrays["ring"]

    @property
    def column(self) -> NDArray[np.uint16]:
        """(n,); 0 is fired first."""
        return self._arrays["column"]

    @property
    def labels(self) -> NDArray[np.uint8]:
        """(n,): what each beam hit, as an index into `LABELS`."""
        return self._arrays["labels"]

    @property
    def ranges(self) -> NDArray[np.float32]:
        """(rings, columns), m: infinite where nothing came back, and minus infinity where something was too near."""
        return self._arrays["ranges"]


class CameraReading(_Cast):
    """Three images of one instant. Row 0 is at the top."""

    @property
    def color(self) -> NDArray[np.uint8]:
        """(height, width, 3): sRGB."""
        return self._arrays["color"]

    @property
    def depth(self) -> NDArray[np.float32]:
        """(height, width): along the camera's axis, m; infinite for the sky."""
        return self._arrays["depth"]

    @property
    def labels(self) -> NDArray[np.uint8]:
        """(height, width): indices into `LABELS`."""
        return self._arrays["labels"]

    @property
    def matrix(self) -> Array:
        """(3, 3): OpenCV's K, for optical axes, which are the sensor's -y, -z and x."""
        return self._arrays["matrix"]

    @property
    def distortion(self) -> Array:
        """(5,): OpenCV's k1, k2, p1, p2 and k3."""
        return self._arrays["distortion"]


#: In a row of numbers, where a kind's own begin: after the time and the truth.
_OWN = 11


def _truth(rows: Array) -> Truth:
    return Truth(rows[..., 1:4], rotations(rows[..., 4:8]), rows[..., 8:11])


_Part: TypeAlias = int | slice
#: For each kind: its readings' type, and where each field lies among its own numbers.
_PLAIN: dict[str, tuple[Callable[..., Any], list[_Part]]] = {
    "imu": (ImuReading, [slice(0, 3), slice(3, 6)]),
    "gnss": (GnssReading, [0, 1, 2, slice(3, 6), slice(6, 9)]),
    "odometry": (OdometryReading, [slice(0, 2), 2, slice(3, 5), 5, slice(6, None)]),
}
_CAST = {"lidar": LidarReading, "camera": CameraReading}

_One = TypeVar("_One")
_Many = TypeVar("_Many")


class Sensor(Generic[_One, _Many]):
    """Get one from `Vehicle.add_sensor` or `Vehicle.sensors`."""

    def __init__(self, run: _core.Run, vehicle: str, name: str) -> None:
        self._run = run
        self._address = vehicle, name

    @property
    def name(self) -> str:
        return self._address[1]

    @property
    def kind(self) -> str:
        return self._run.sensor(*self._address)[0]

    @property
    def rate(self) -> float:
        """Hz."""
        return self._run.sensor(*self._address)[1]

    def read(self) -> _One | None:
        """The newest reading, whether it has been taken or not. There is none until the first period has passed."""
        kind, rows, cast = self._fetch(False)
        one: _One | None = None if len(rows) == 0 else cast[0] if cast else _plain(kind, rows[0])
        return one

    def take(self) -> _Many:
        """All readings since the last call, oldest first: as arrays over time, or a LiDAR's or a camera's as a list."""
        kind, rows, cast = self._fetch(True)
        many: Any = cast if kind in _CAST else _plain(kind, rows)
        return many  # type: ignore[no-any-return]

    def _fetch(self, takes: bool) -> tuple[str, Array, list[Any]]:
        kind, numbers, latent = self.kind, *self._run.readings(*self._address, takes)
        wheels = len(self._run.wheels(self._address[0])) if kind == "odometry" else 0
        width = _OWN + {"imu": 6, "gnss": 9, "odometry": 6 + wheels}.get(kind, 1)
        rows = np.frombuffer(numbers, dtype=np.float64).reshape(-1, width).copy()
        return kind, rows, [_CAST[kind](row, it) for row, it in zip(rows, latent, strict=False)]

    def __repr__(self) -> str:
        return f"<Sensor {self.name!r} of {self._address[0]!r}>"


def _plain(kind: str, rows: Array) -> Any:
    make, parts = _PLAIN[kind]
    # Indexing by () makes a number of an array that has no axes.
    return make(rows[..., 0][()], _truth(rows), *(rows[..., _OWN:][..., part][()] for part in parts))
