"""Times Chrono::Vehicle's 1 ms step for its sedan on TMeasy tires, for `cargo xtask bench`.

It prints µs of CPU a step, or null where `pychrono` is not installed with its vehicle module, as in version 7.0.0.
Sparse LU and penalty contact are Chrono's quickest settings for this car.
"""

import json
import os
import statistics
import sys
import time
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"
# Chrono logs on standard output.
result = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
try:
    import pychrono as chrono
    from pychrono import vehicle
except ImportError:
    print("null", file=result, flush=True)
    sys.exit()

STEP, STEPS = 1e-3, 3000


def turn() -> float:
    car = vehicle.Sedan()
    car.SetContactMethod(chrono.ChContactMethod_SMC)
    car.SetInitPosition(chrono.ChCoordsysD(chrono.ChVectorD(0, 0, 0.55), chrono.QUNIT))
    car.SetTireType(vehicle.TireModelType_TMEASY)
    car.SetTireStepSize(STEP)
    car.Initialize()
    system, solver = car.GetSystem(), chrono.ChSolverSparseLU()
    system.SetNumThreads(1, 1, 1)
    solver.LockSparsityPattern(True)
    system.SetSolver(solver)
    ground, material = vehicle.RigidTerrain(system), chrono.ChMaterialSurfaceSMC()
    material.SetFriction(0.9)
    ground.AddPatch(material, chrono.ChVectorD(0, 0, 0), chrono.ChVectorD(0, 0, 1), 600, 600, 1, False, 1, False)
    ground.Initialize()
    controls = vehicle.Inputs()

    def drive(steps: int, throttle: float, steering: float) -> None:
        controls.m_throttle, controls.m_steering, controls.m_braking = throttle, steering, 0
        for _ in range(steps):
            now = system.GetChTime()
            ground.Synchronize(now)
            car.Synchronize(now, controls, ground)
            ground.Advance(STEP)
            car.Advance(STEP)

    drive(700, 0, 0)
    drive(1300, 0.5, 0.1)
    began = time.process_time()
    drive(STEPS, 0.5, 0.1)
    spent = time.process_time() - began
    if car.GetVehicle().GetVehicleSpeed() < 2 or car.GetVehicle().GetVehicleRot().GetZaxis().z < 0.9:
        sys.exit("Chrono's sedan did not keep driving")
    return 1e6 * spent / STEPS


vehicle.SetDataPath(f"{Path(sys.prefix, 'share', 'chrono', 'data', 'vehicle')}/")
print(json.dumps({"plane": statistics.median(turn() for _ in range(3))}), file=result, flush=True)
