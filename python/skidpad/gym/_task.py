"""What the tasks share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._errors import InputError
from .._simulation import Simulation
from .._values import Array

Floats: TypeAlias = NDArray[np.float32]
Outcome: TypeAlias = tuple[Floats, float, bool, bool, dict[str, Any]]


def refuse_rendering(render_mode: object) -> None:
    if render_mode is not None:
        raise InputError("render_mode: there is none; to watch an episode, save it with `env.unwrapped.sim.save`")


def numbers(name: str, given: ArrayLike, count: int) -> Array:
    values = np.array(given, dtype=np.float64)
    if values.shape != (count,) or not np.isfinite(values).all():
        raise InputError(f"{name}: it must be {count} finite numbers, not {given!r}")
    return values


def act(sim: Simulation, action: Floats) -> Array:
    """Sets the pedal and the steering, and gives them as they were set."""
    controls = numbers("action", action, 2).clip(-1.0, 1.0)
    pedal, steer = controls.tolist()
    sim.set_inputs(throttle=max(pedal, 0.0), brake=max(-pedal, 0.0), steer=steer)
    return controls
