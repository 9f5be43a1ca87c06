"""Python's values in the forms that the simulator reads."""

import json
import math
import numbers
import operator
import os
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError

Path: TypeAlias = str | os.PathLike[str]
Array: TypeAlias = NDArray[np.float64]
#: A number in SI units, or text with its unit, such as "80 km/h".
Quantity: TypeAlias = float | str


def setup(seed: int, **named: Path | None) -> dict[str, object]:
    """The part of a run's setup that is names and its seed."""
    if not 0 <= operator.index(seed) < 2**32:
        raise InputError(f"seed: it is {seed}; use a whole number from 0 to {2**32 - 1}")
    return {"seed": int(seed), **{key: os.fspath(name) for key, name in named.items() if name is not None}}


def finite(**given: float) -> list[float]:
    for name, number in given.items():
        if not math.isfinite(number):
            raise InputError(f"{name}: it is {number}; give a finite number")
    return [float(number) for number in given.values()]


def setting(key: str, value: object) -> str:
    """As it would stand after `--set KEY=`."""
    if isinstance(value, str) and value.strip():
        return value
    return _toml(key, value)


def _toml(key: str, value: object) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, numbers.Integral):
        return str(value)
    if isinstance(value, numbers.Real):
        return repr(float(value))
    if isinstance(value, str | os.PathLike):
        return json.dumps(os.fspath(value), ensure_ascii=False)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(key, str(name))} = {_toml(key, item)}" for name, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(_toml(key, item) for item in value) + "]"
    raise InputError(f"{key}: {value!r} cannot be a setting; give a number, text, a truth value, a list or a dict")


def table(keys: Mapping[str, object]) -> str:
    """As TOML, without those that are None."""
    return "".join(f"{_toml(key, key)} = {_toml(key, value)}\n" for key, value in keys.items() if value is not None)


def assignments(settings: Mapping[str, object] | Iterable[str]) -> list[str]:
    """Each as `KEY=VALUE`."""
    if isinstance(settings, Mapping):
        return [f"{key}={setting(key, value)}" for key, value in settings.items()]
    return names(settings)


def names(given: Iterable[str]) -> list[str]:
    """One name alone is not taken for a list of letters."""
    return [given] if isinstance(given, str) else list(given)


def paths(given: Path | Iterable[Path]) -> list[str]:
    return [os.fspath(given)] if isinstance(given, str | os.PathLike) else [os.fspath(path) for path in given]


def columns(channels: list[str], rows: bytes) -> dict[str, Array]:
    """From one row of numbers after another."""
    table = np.frombuffer(rows, dtype=np.float64).reshape(-1, len(channels)).T.copy()
    return dict(zip(channels, table, strict=True))


def rotations(quaternions: Array) -> Array:
    """From the shape (..., 4), as x, y, z and w, to (..., 3, 3)."""
    x, y, z, w = np.moveaxis(quaternions, -1, 0)
    matrix = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    return np.moveaxis(np.array(matrix), (0, 1), (-2, -1))
