"""A vehicle's V2V radio."""

import json
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from . import _core
from ._errors import InputError
from ._values import Array

_HARD_BRAKING = 1 << 7


@dataclass(frozen=True, eq=False)
class SafetyMessage:
    """A Basic Safety Message, in SI and the world's axes. What its sender did not know is NaN."""

    #: As on the air: J2735's integers, by name, with axes forward, right and down.
    fields: dict[str, int]
    #: Of the ground under the sender's middle, m.
    position: Array
    #: Counterclockwise from east, rad.
    heading: float
    #: Forward, m/s.
    speed: float
    #: Forward, left and up, m/s².
    acceleration: Array
    #: Left positive, rad/s.
    yaw_rate: float
    #: Length and width, m.
    size: Array

    @property
    def brakes_hard(self) -> bool:
        return bool(self.fields["events"] & _HARD_BRAKING)


class Message(NamedTuple):
    """One frame that has arrived: a safety message, or a payload with its topic."""

    sender: str
    #: s.
    sent: float
    received: float
    #: dBm.
    power: float
    bsm: SafetyMessage | None
    topic: str | None
    payload: bytes | None


class Radio:
    """Get it from `Vehicle.radio`. It sends the safety messages by itself."""

    def __init__(self, run: _core.Run, vehicle: str) -> None:
        self._run = run
        self._vehicle = vehicle

    def send(self, payload: bytes | str, topic: str = "") -> None:
        """Broadcasts up to 1,400 bytes to whoever can hear. Text goes as UTF-8."""
        if not isinstance(payload, str | bytes | bytearray | memoryview):
            raise InputError(f"a payload is bytes or text, not {type(payload).__name__}; try `json.dumps` or `tobytes`")
        data = list(payload.encode() if isinstance(payload, str) else bytes(payload))
        self._run.send(json.dumps({"type": "send", "vehicle": self._vehicle, "topic": topic, "bytes": data}))

    def receive(self) -> list[Message]:
        """All that has arrived since the last call, in that order. The latest 4,096 of each kind wait for it."""
        return [_message(*it) for it in _core.receive(self._run, self._vehicle)]

    def neighbors(self) -> dict[str, Message]:
        """The last safety message of each sender that has been heard within 3 s, as of the last twentieth second."""
        return {it[0]: _message(*it) for it in _core.neighbors(self._run, self._vehicle)}


def _message(sender: str, figures: list[float], data: tuple[str, bytes] | None, bsm: str | None) -> Message:
    sent, received, power = figures
    topic, payload = data or (None, None)
    return Message(sender, sent, received, power, _safety_message(bsm) if bsm else None, topic, payload)


def _safety_message(text: str) -> SafetyMessage:
    fields, said = json.loads(text)
    nan = math.nan
    position, heading, speed, acceleration, yaw_rate, size = said or ([nan] * 3, nan, nan, [nan] * 3, nan, [nan] * 2)
    return SafetyMessage(fields, np.array(position), heading, speed, np.array(acceleration), yaw_rate, np.array(size))
