"""Times MuJoCo's 1 ms step for a car of 16 degrees of freedom, for `cargo xtask bench`.

It prints the version and µs of CPU a step, on a plane and on a height field, or null where `mujoco` is not installed.
The car has `reference-car`'s masses and springs, and spheres for wheels, which are MuJoCo's quickest.
"""

import json
import statistics
import sys
import time

try:
    import mujoco
    import numpy as np
except ImportError:
    print("null")
    sys.exit()

RADIUS, SPEED, STEPS = 0.344, 8.0, 20_000
# The height field, which `xtask/src/bench/hills.rs` gives the quad too: samples a side, that side, and its height.
COUNT, SIZE, RELIEF = 501, 128.0, 0.6


def corner(name: str, x: float, y: float, spring: float, damper: float, load: float) -> str:
    steer = f'<joint name="steer_{name}" axis="0 0 1" damping="200" armature="1"/>' if x > 0 else ""
    return f"""
      <body pos="{x} {y} -0.27">
        <joint type="slide" axis="0 0 1" stiffness="{spring}" damping="{damper}" springref="{-load / spring}"/>{steer}
        <inertial pos="0 0 0" mass="12" diaginertia="0.2 0.2 0.2"/>
        <body>
          <joint name="spin_{name}" axis="0 1 0"/>
          <inertial pos="0 0 0" mass="20" diaginertia="1 1.7 1"/>
          <geom type="sphere" size="{RADIUS}" contype="1" conaffinity="0"/>
        </body>
      </body>"""


def car(on_hills: bool) -> mujoco.MjModel:
    corners = [corner(f"f{side}", 1.156, sign * 0.693, 24450, 1790, 2613) for side, sign in (("l", 1), ("r", -1))]
    corners += [corner(f"r{side}", -1.423, sign * 0.682, 19640, 1650, 2124) for side, sign in (("l", 1), ("r", -1))]
    field = f'<hfield name="h" nrow="{COUNT}" ncol="{COUNT}" size="{SIZE / 2} {SIZE / 2} {RELIEF} 1"/>'
    floor = 'type="hfield" hfield="h"' if on_hills else 'type="plane" size="0 0 1"'
    drives = [f'<velocity joint="spin_{name}" kv="100" forcerange="-500 500"/>' for name in ("rl", "rr")]
    model = mujoco.MjModel.from_xml_string(f"""
<mujoco>
  <option timestep="0.001" integrator="implicitfast"/>
  <asset>{field if on_hills else ""}</asset>
  <worldbody>
    <geom {floor} contype="0" conaffinity="1"/>
    <body pos="0 -25 {0.62 + on_hills * RELIEF}">
      <freejoint/>
      <inertial pos="0 0 0" mass="966" diaginertia="300 1566 1792"/>{"".join(corners)}
    </body>
  </worldbody>
  <actuator>
    <position joint="steer_fl" kp="20000"/><position joint="steer_fr" kp="20000"/>{"".join(drives)}
  </actuator>
</mujoco>""")
    if on_hills:
        x, y = np.meshgrid(*[np.linspace(-SIZE / 2, SIZE / 2, COUNT)] * 2)
        model.hfield_data[:] = (0.5 + 0.45 * np.sin(x / 5) * np.cos(y / 7) + 0.05 * np.sin(x * 1.3 + y * 0.9)).ravel()
    return model


def circle(model: mujoco.MjModel) -> float:
    data = mujoco.MjData(model)
    mujoco.mj_step(model, data, nstep=1500)
    data.ctrl[:] = [0.1, 0.1, SPEED / RADIUS, SPEED / RADIUS]
    mujoco.mj_step(model, data, nstep=4000)
    began = time.process_time()
    mujoco.mj_step(model, data, nstep=STEPS)
    spent = time.process_time() - began
    if data.xmat[1][8] < 0.9 or np.linalg.norm(data.qvel[:2]) < SPEED / 2:
        sys.exit("MuJoCo's car did not keep driving")
    return 1e6 * spent / STEPS


models = {"plane": car(on_hills=False), "hills": car(on_hills=True)}
times = {name: statistics.median(circle(model) for _ in range(5)) for name, model in models.items()}
print(json.dumps({"version": mujoco.__version__, **times}))
