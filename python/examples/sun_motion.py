"""Moves the sun across the lunar sky, at a pace that the panel sets.

python sun_motion.py           ten seconds without a page
python sun_motion.py --live    in the browser
"""

import argparse
import math

import skidpad

#: The sun's greatest height at a latitude of 55 degrees, rad.
HIGHEST = math.radians(35)
PACES = {"Still": 0.0, "Slow": 2.0, "Quick": 12.0}
#: s. The sun is moved less often than the hook is called, since each move goes into the recording.
PERIOD = 0.04


class SunMotion:
    def __init__(self, sim: skidpad.Simulation) -> None:
        #: From noon, degrees. The script moves this slider, and so can the person.
        self.hour_angle = sim.panel.slider("From noon", -85, 85, -70, step=1, unit="°")
        self.pace = sim.panel.choice("Sun", PACES, "Slow")
        self.moved = -PERIOD
        sim.add_channel("sun.heading", "rad")
        sim.add_channel("sun.elevation", "rad")
        sim.tune("world.sun.rate", 0)

    def __call__(self, sim: skidpad.Simulation) -> None:
        # A rewind takes time back.
        if abs(sim.time - self.moved) < PERIOD - 1e-9:
            return
        self.moved = sim.time
        self.hour_angle.value = (self.hour_angle.value + PACES[self.pace.value] * PERIOD + 85) % 170 - 85
        angle = math.radians(self.hour_angle.value)
        # It rises in the east and stands in the south at noon.
        east, north, up = -math.sin(angle), -math.cos(angle) * math.cos(HIGHEST), math.cos(angle) * math.sin(HIGHEST)
        sim["sun.heading"], sim["sun.elevation"] = math.atan2(north, east), math.asin(up)
        sim.tune("world.sun.heading", sim["sun.heading"])
        sim.tune("world.sun.elevation", sim["sun.elevation"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--live", action="store_true")
    live = parser.parse_args().live
    with skidpad.Simulation("moon", live=live) as sim:
        sim.run(SunMotion(sim), seconds=None if live else 10)
        print(f"The sun stands {math.degrees(sim['sun.elevation']):.1f} degrees high")
