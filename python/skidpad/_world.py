"""Questions about the ground and what is fixed on it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._errors import InputError
from ._values import Array


class Ground(NamedTuple):
    """The highest thing to stand on at each point: the ground, a rock, a ramp or a roof, but not a tree."""

    #: m.
    height: Array
    #: From level, rad.
    slope: Array
    #: m; 0 where it is dry.
    water_depth: Array


class Hits(NamedTuple):
    """What each ray met first."""

    #: m; infinite where it met nothing within reach.
    distance: Array
    #: Unit vectors on the side that the ray came from; zero where it met nothing.
    normal: Array


class World:
    """The ground and the fixed objects, in meters east, north and up. Vehicles, props and ruts are not part of it."""

    def __init__(self, run: _core.Run) -> None:
        self._run = run

    def ground(self, x: ArrayLike, y: ArrayLike) -> Ground:
        """At one point, or at arrays of them that broadcast together."""
        points = np.stack(np.broadcast_arrays(_finite("x", x), _finite("y", y)), axis=-1)
        found = _table(self._run.ground(points.tobytes()), (*points.shape[:-1], 3))
        return Ground(found[..., 0], found[..., 1], found[..., 2])

    def cast(self, origin: ArrayLike, direction: ArrayLike, reach: float = 100.0) -> Hits:
        """Follows rays for `reach` meters. Origins and directions have the shape (..., 3), and broadcast together."""
        ends = _finite("origin", origin), _finite("direction", direction)
        if any(end.shape[-1:] != (3,) for end in ends):
            raise InputError("a ray's origin and direction each have three numbers: x, y and z")
        if not 0 < reach <= 1e5:
            raise InputError(f"reach: it is {reach} m; it must be above 0 and at most 100 km")
        rays = np.concatenate(np.broadcast_arrays(*ends), axis=-1)
        found = _table(self._run.cast(rays.tobytes(), reach), (*rays.shape[:-1], 4))
        return Hits(found[..., 0], found[..., 1:])

    def to_wgs84(self, points: ArrayLike) -> Array:
        """From x, y and z, shaped (..., 3), to latitude and longitude in degrees and meters above the ellipsoid."""
        return self._locate("points", points, True)

    def from_wgs84(self, places: ArrayLike) -> Array:
        """The inverse of `to_wgs84`."""
        return self._locate("places", places, False)

    def _locate(self, name: str, given: ArrayLike, is_forward: bool) -> Array:
        rows = _finite(name, given)
        if rows.shape[-1:] != (3,):
            raise InputError(f"{name}: each has three numbers")
        return _table(self._run.locate(rows.tobytes(), is_forward), rows.shape)


def _finite(name: str, given: ArrayLike) -> Array:
    values = np.asarray(given, dtype=np.float64)
    if not np.isfinite(values).all():
        raise InputError(f"{name}: every number must be finite")
    return values


def _table(numbers: bytes, shape: tuple[int, ...]) -> Array:
    return np.frombuffer(numbers, dtype=np.float64).reshape(shape).copy()
