"""An ABS that runs outside Skidpad and talks to it by UDP, as a control unit on a test bench would.

python outside_abs.py
skidpad run braking --vehicle reference-car --set world.surface=wet-asphalt --set "start.speed=100 km/h" --rig abs-bench

It needs nothing but Python. `skidpad show abs-bench` lists the channels that it reads and the inputs that it writes.
"""

import argparse
import contextlib
import math
import socket
import struct

#: "SKPD", the version, the kind of message, the number of values, and the tick.
HEADER = struct.Struct("<4sBBHI")
VERSION, CHANNELS, OVERRIDES = 1, 3, 4

#: Of `reference-car`: the rolling radius, m, and each wheel's brake torque at a full pedal, N m.
RADIUS = 0.344
FULL_TORQUES = [2475.0, 2475.0, 1275.0, 1275.0]
TARGET_SLIP = 0.1
#: Below this speed, m/s, slip means little, and the pedal has the brakes.
SLOWEST = 2.0
#: The share of a brake's full torque for each unit of slip that is missing, and how fast that adds up, 1/s.
PROPORTIONAL, INTEGRAL = 2.0, 20.0


class AntiLock:
    """Holds each wheel near a target slip. It reads the true speed, which a real one has to estimate."""

    def __init__(self) -> None:
        self.steady = [0.0] * len(FULL_TORQUES)
        self.time = math.inf

    def torques(self, time: float, speed: float, pedal: float, *spins: float) -> list[float]:
        """Each wheel's brake torque, or NaN to leave it to the pedal."""
        # No time has passed when a question is repeated, so it gets the same answer. Time goes back in a rewind.
        passed, self.time = min(time - self.time, 0.05), time
        if passed < 0 or speed < SLOWEST or pedal <= 0:
            self.steady = [0.0] * len(FULL_TORQUES)
        if speed < SLOWEST or pedal <= 0:
            return [math.nan] * len(FULL_TORQUES)
        torques = []
        for wheel, (spin, full) in enumerate(zip(spins, FULL_TORQUES, strict=True)):
            missing = TARGET_SLIP - (1 - spin * RADIUS / speed)
            self.steady[wheel] = min(max(self.steady[wheel] + INTEGRAL * max(passed, 0) * missing, 0), pedal)
            torques.append(full * min(max(self.steady[wheel] + PROPORTIONAL * missing, 0), pedal))
        return torques


def serve(line: socket.socket) -> None:
    anti_lock, count = AntiLock(), 3 + len(FULL_TORQUES)
    while True:
        # Windows reports here that the last answer found nobody.
        with contextlib.suppress(ConnectionResetError):
            message, skidpad = line.recvfrom(2048)
            if len(message) != HEADER.size + 4 * count:
                continue
            *kind, tick = HEADER.unpack_from(message)
            if kind == [b"SKPD", VERSION, CHANNELS, count]:
                torques = anti_lock.torques(*struct.unpack_from(f"<{count}f", message, HEADER.size))
                header = HEADER.pack(b"SKPD", VERSION, OVERRIDES, len(torques), tick)
                line.sendto(header + struct.pack(f"<{len(torques)}f", *torques), skidpad)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--port", type=int, default=7546, help="0 takes any free one")
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as line, contextlib.suppress(KeyboardInterrupt):
        line.bind(("127.0.0.1", parser.parse_args().port))
        print(f"Listening on 127.0.0.1:{line.getsockname()[1]}", flush=True)
        serve(line)
