"""A simple ABS of one's own, which sets each wheel's brake torque in every heartbeat.

python anti_lock.py           stops from 100 km/h on wet asphalt, with it and without
python anti_lock.py --live    lets you drive, and switch it on and off as you brake
"""

import argparse

import numpy as np

import skidpad

HEARTBEAT = 0.005
#: Below this speed, m/s, slip means little, and the pedal has the brakes.
SLOWEST = 2.0
#: The share of a brake's full torque for each unit of slip that is missing, and how fast that adds up, 1/s.
PROPORTIONAL, INTEGRAL = 2.0, 20.0


class AntiLock:
    """Holds each wheel near a target slip. It reads the true speed, which a real one has to estimate."""

    def __init__(self, sim: skidpad.Simulation) -> None:
        self.car = sim.vehicle
        self.radius = np.array([wheel.radius for wheel in self.car.wheels])
        self.full = np.array([[wheel.front_brake_torque, wheel.rear_brake_torque] for wheel in self.car.wheels])
        self.steady = np.zeros(len(self.radius))
        self.is_on = sim.panel.switch("My ABS", True)
        self.target = sim.panel.slider("Target slip", 0.02, 0.4, 0.1, step=0.01)
        self.state = sim.panel.readout("Brakes")
        sim.add_channel("my_abs.slip")
        sim.panel.plot("speed")
        sim.panel.plot("my_abs.slip", "brake_front")

    def __call__(self, sim: skidpad.Simulation) -> None:
        speed = self.car["speed"]
        asked = self.full @ self.car.read(["brake_front", "brake_rear"])
        slip = 1.0 - self.car.read_wheels("spin") * self.radius / speed if speed > SLOWEST else 0.0 * self.radius
        sim["my_abs.slip"] = slip.max()

        if not (self.is_on.value and speed > SLOWEST and asked.any()):
            self.steady[:] = 0.0
            self.car.set_brake_torques(None)
            self.state.value = "The pedal has them"
            return
        missing = (self.target.value - slip) * self.full.sum(axis=1)
        self.steady = (self.steady + INTEGRAL * HEARTBEAT * missing).clip(0.0, asked)
        self.car.set_brake_torques((self.steady + PROPORTIONAL * missing).clip(0.0, asked))
        self.state.value = "The script has them"


def wet_road(live: bool | skidpad.Live = False) -> skidpad.Simulation:
    wet = {"world.surface": "wet-asphalt", "start.speed": "100 km/h", "vehicle.assist.abs": False}
    return skidpad.Simulation("free", vehicle="reference-car", set=wet, live=live)


def stop_at_rest(sim: skidpad.Simulation) -> None:
    if sim["speed"] < 0.1:
        sim.stop()


def stopping_distance(is_on: bool) -> float:
    sim = wet_road()
    anti_lock = AntiLock(sim)
    anti_lock.is_on.value = is_on
    start = sim["x"]
    sim.set_inputs(brake=1)
    sim.run(anti_lock, stop_at_rest, heartbeat=HEARTBEAT, seconds=30)
    return sim["x"] - start


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--live", action="store_true")
    if parser.parse_args().live:
        with wet_road(live=True) as sim:
            sim.run(AntiLock(sim), heartbeat=HEARTBEAT)
    else:
        print(f"Locked wheels: {stopping_distance(False):.1f} m")
        print(f"With this ABS: {stopping_distance(True):.1f} m")
