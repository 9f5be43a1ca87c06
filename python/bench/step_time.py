"""Times one ride in calls of 10 ms, for `cargo xtask bench`. `crates/skidpad/examples/step_time.rs` is its twin.

Usage: step_time.py SCENARIO DRIVER|INPUTS.csv REPEATS [KEY=VALUE]...
"""

import json
import sys
import time

import skidpad

scenario, controls, repeats, *sets = sys.argv[1:]
driving = {"inputs" if controls.endswith(".csv") else "driver": controls}
for _ in range(int(repeats)):
    sim = skidpad.Simulation(scenario, set=sets, **driving)
    began = time.perf_counter()
    while not sim.ended:
        sim.step(0.01)
    report = sim.report()
    print(json.dumps({"elapsed": time.perf_counter() - began, "time": report.time, "digest": report.digest}))
