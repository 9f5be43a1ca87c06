"""Logs the monitor's figures and every rover's own, ten rows a second, each the mean over its interval.

python data_logger.py rovers.csv           sends both rovers off for twenty seconds
python data_logger.py rovers.csv --live    logs what you drive, until Ctrl-C
"""

import argparse

from rover_monitor import RoverMonitor

import skidpad

CHANNELS = ["monitor.*", "*/x", "*/y", "*/slip", "*/sinkage", "*/energy"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("--live", action="store_true")
    arguments = parser.parse_args()
    with skidpad.Simulation("moon", live=arguments.live) as sim:
        if not arguments.live:
            for rover in sim.vehicles.values():
                rover.set_inputs(speed=0.5, heading=rover["yaw"] + 0.3)
        seconds = None if arguments.live else 20
        sim.run(RoverMonitor(sim), seconds=seconds, out=arguments.file, channels=CHANNELS, rate=10, average=True)
