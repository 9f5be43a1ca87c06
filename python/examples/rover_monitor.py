"""Shows the driven rover's heading and speeds, worked out from its position and its wheels.

python rover_monitor.py           ten seconds without a page
python rover_monitor.py --live    in the browser
"""

import argparse
import math

import numpy as np

import skidpad

#: Below this speed, m/s, the direction of travel is noise, and the last heading stays.
STANDING = 0.02
SPEEDS = {"moving": "Moving", "rolling": "Without slip", "target": "Target"}


class RoverMonitor:
    def __init__(self, sim: skidpad.Simulation) -> None:
        self.name = sim.panel.readout("Rover")
        self.speeds = {key: sim.panel.readout(label, unit="m/s") for key, label in SPEEDS.items()}
        self.compass = sim.panel.readout("Compass", unit="°", decimals=0)
        self.last = ("", 0.0, np.zeros(3))
        sim.add_channel("monitor.compass", "rad")
        for key in SPEEDS:
            sim.add_channel(f"monitor.{key}", "m/s")
        sim.panel.plot(*(f"monitor.{key}" for key in SPEEDS))

    def __call__(self, sim: skidpad.Simulation) -> None:
        rover = sim.vehicle
        position = rover.read(["x", "y", "z"])
        (name, then, before), self.last = self.last, (rover.name, sim.time, position)
        # There is nothing to measure from at the start, nor after a switch or a rewind.
        velocity = (position - before) / (sim.time - then) if name == rover.name and sim.time > then else np.zeros(3)

        radius = np.array([wheel.radius for wheel in rover.wheels])
        rolling = np.abs(rover.read_wheels("spin") * radius).mean()
        speeds = {"moving": np.linalg.norm(velocity), "rolling": rolling, "target": abs(rover["target_speed"])}
        for key, speed in speeds.items():
            sim[f"monitor.{key}"] = self.speeds[key].value = float(speed)
        if math.hypot(velocity[0], velocity[1]) > STANDING:
            # Clockwise from north.
            sim["monitor.compass"] = math.atan2(velocity[0], velocity[1]) % math.tau
            self.compass.value = math.degrees(sim["monitor.compass"])
        self.name.value = rover.name


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--live", action="store_true")
    live = parser.parse_args().live
    with skidpad.Simulation("moon", live=live) as sim:
        monitor = RoverMonitor(sim)
        if not live:
            sim.set_inputs(speed=1.0)
        sim.run(monitor, seconds=None if live else 10)
        print(*monitor.speeds.values(), monitor.compass, sep="\n")
