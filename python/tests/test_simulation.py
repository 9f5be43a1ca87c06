import copy
import math
import pathlib
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from conftest import ROOT, verified_digest, write

import skidpad
from skidpad import InputError, Simulation

TWO = """kind = "scenario"
version = 1
vehicle = "rover-6"
[[other]]
name = "scout"
vehicle = "rover-4"
start.y = 20
"""


def test_channels_are_read_as_numbers_and_arrays():
    sim = Simulation(
        vehicle="sedan", set={"start.speed": "72 km/h", "start.y": np.float32(3), "vehicle.assist.abs": False}
    )
    assert sim.read(["speed", "y"]) == pytest.approx([20, 3], abs=0.01)
    assert sim["speed"] == sim["sedan/speed"] == sim.vehicle["speed"] == sim.read()[list(sim.channels).index("speed")]
    assert sim.channels["yaw_rate"].unit == "rad/s"
    assert "wheel.fl.fz" in sim and "wheel.ml.fz" not in sim
    coast = sim.record(1.005, ["x", "speed"])
    assert list(coast) == ["time", "x", "speed"]
    assert coast["time"].tolist() == [*(row / 100 for row in range(101)), 1.005]
    travelled = np.sum(np.diff(coast["time"]) * (coast["speed"][1:] + coast["speed"][:-1]) / 2)
    assert coast["x"][-1] - coast["x"][0] == pytest.approx(travelled, rel=1e-3)


def test_a_run_without_an_end_goes_on_and_one_with_an_end_says_so():
    free = Simulation(vehicle="reference-car", set="vehicle.model=7dof")
    assert free.run().time == 10
    free.step(2)
    assert (free.time, free.ended) == (12, False)
    timed = Simulation(duration=0.5)
    timed.step(math.inf)
    assert (timed.time, timed.ended) == (0.5, True)
    with pytest.raises(skidpad.SkidpadError, match=r"ended at 0\.5 s"):
        timed.step()


def test_an_input_comes_before_the_file_until_it_is_let_go():
    sim = Simulation(inputs=write("go.csv", "time,throttle,steer\n0,0.5,0.1\n9,0.5,0.1\n"))
    sim.set_inputs(throttle=0.2)
    sim.step(0.1)
    assert sim.read(["throttle", "steer"]).tolist() == [0.2, 0.1]
    sim.set_inputs(throttle=None)
    sim.step(0.1)
    assert sim["throttle"] == 0.5
    sim.set_inputs(speed=0)
    sim.step(2)
    assert abs(sim["speed"]) < 0.01


def test_each_vehicle_takes_its_own_inputs_and_goals():
    sim = Simulation(write("two.toml", TWO))
    first, scout = sim.vehicles.values()
    first.set_inputs(speed=1, heading="90 deg")
    scout.set_inputs(waypoint_x=6, waypoint_y=22)
    sim.step(5)
    sim.switch("scout")
    sim.step(10)
    assert (sim.vehicle.name, first.name) == ("scout", "rover-6")
    assert first.read(["yaw", "speed"]) == pytest.approx([math.pi / 2, 1], abs=0.05)
    assert math.dist(sim.read(["scout/x", "scout/y"]), (6, 22)) < 1


def test_tuning_acts_at_once_and_can_be_taken_back():
    sim = Simulation()
    loads = []
    for gravity in [None, "1.62 m/s^2", None]:
        sim.tune("world.gravity", gravity)
        sim.step(4)
        loads.append(sim.vehicle.read_wheels("fz").sum())
    assert loads == pytest.approx([loads[0], loads[0] * 1.62 / 9.81, loads[0]], rel=0.01)


@pytest.mark.parametrize("model", ["7dof", "14dof"])
def test_wheel_torques_give_the_forces_that_they_should(model):
    sim = Simulation(vehicle="reference-car", set={"vehicle.model": model, "start.speed": 15, "world.air_density": 0})
    car = sim.vehicle
    sim.set_inputs(gear="neutral", brake=1)
    car.set_brake_torques(0)
    sim.step(1)
    rolling, start = car.read_wheels("fx"), sim.snapshot()
    assert car["speed"] > 14.5, "the pedal still reaches the brakes"

    # Opposite torques on the diagonals neither slow the car nor turn it.
    car.set_brake_torques([200, 0, 0, 200])
    car.set_drive_torques({"fr": 200, "rl": 200})
    sim.step(1)
    radius = np.array([wheel.radius for wheel in car.wheels])
    assert (car.read_wheels("fx") - rolling) * radius == pytest.approx([-200, 200, 200, -200], rel=0.03)
    assert car.read_wheels("brake_torque") == pytest.approx([200, 0, 0, 200], abs=0.01)

    sim.restore(start)
    car.set_brake_torques(None)
    sim.step(0.5)
    full = [wheel.front_brake_torque + wheel.rear_brake_torque for wheel in car.wheels]
    assert car.read_wheels("brake_torque") == pytest.approx(full, rel=1e-3)


@pytest.mark.parametrize("vehicle", ["quad", "rover-6", "motorcycle", "whipple"])
def test_wheel_torques_drive_and_stop_any_vehicle(vehicle):
    sim = Simulation(vehicle=vehicle, set={"start.speed": 1 if vehicle == "rover-6" else 6})
    ridden = sim.vehicle
    sim.set_inputs(clutch=1)
    mass = ridden.read_wheels("fz").sum() / 9.81
    speeds = [sim["speed"]]
    for set_torques in [ridden.set_drive_torques, ridden.set_brake_torques]:
        ridden.set_drive_torques(0)
        set_torques([mass * wheel.radius / len(ridden.wheels) for wheel in ridden.wheels])
        sim.step(1)
        speeds.append(sim["speed"])
    # 1 m/s² each way, less what the wheels' inertia takes; rolling and the air slow it in both.
    gained, lost = speeds[1] - speeds[0], speeds[1] - speeds[2]
    assert 0.75 < (gained + lost) / 2 < 1


def test_the_world_answers_for_its_ground_and_objects():
    wall = {"name": "wall", "from": [10, -5], "to": [10, 5], "height": 3, "thickness": 0.4}
    flat = Simulation(set={"world.wall": [wall]}).world
    hits = flat.cast([0, 0, 1], [[1, 0, 0], [0, 1, 0], [0, 3, -4]], reach=50)
    assert hits.distance == pytest.approx([9.8, math.inf, 1.25])
    assert hits.normal == pytest.approx(np.array([[-1, 0, 0], [0, 0, 0], [0, 0, 1]]))
    ground = Simulation(set={"world.slope": 0.2}).world.ground([[0], [10]], [0, 5, 7])
    assert ground.height == pytest.approx(np.array([[0] * 3, [10 * math.tan(0.2)] * 3]))
    assert ground.slope == pytest.approx(0.2, abs=1e-6)


def drive_on(sim):
    sim.run(lambda sim: sim.set_inputs(steer=0.3 * math.sin(3 * sim.time)), seconds=1)
    return sim.digest, sim.read().tolist()


def test_snapshots_copies_and_pickles_go_on_exactly_as_the_original():
    sim = Simulation(
        vehicle=write("mine.toml", 'kind = "vehicle"\nversion = 1\nbase = "rover-6"\n'), set="world.surface=regolith"
    )
    sim.add_channel("mine")
    knob = sim.panel.slider("Knob", 0, 1, 0.25)
    sim.set_inputs(speed=1)
    drive_on(sim)
    sim["mine"] = 7
    sim.tune("world.gravity", 1.62)
    sim.step(0.123)
    snapshot, pickled = sim.snapshot(), pickle.dumps((sim, knob, sim.snapshot()))
    twins = [copy.copy(sim), copy.deepcopy(sim)]
    expected = drive_on(sim)

    pathlib.Path("mine.toml").unlink()
    thawed, its_knob, its_snapshot = pickle.loads(pickled)
    assert [drive_on(twin) for twin in [*twins, thawed]] == [expected] * 3
    for again in [snapshot, snapshot, its_snapshot]:
        sim.restore(again)
        assert drive_on(sim) == expected
    assert its_knob.value == 0.25
    thawed.save("thawed.mcap")
    assert verified_digest("thawed.mcap") == expected[0]


def test_a_snapshot_at_every_step_leaves_the_log_whole():
    sim, snapshots = Simulation(), []
    for step in range(50):
        sim.set_inputs(throttle=step / 50)
        snapshots.append(sim.snapshot())
        sim.step()
    assert sim.log("throttle")["throttle"][1:].tolist() == [step / 50 for step in range(50)]
    sim.restore(snapshots[20])
    sim.step(0.02)
    assert sim.log("throttle")["throttle"][1:].tolist() == [*(step / 50 for step in range(21)), 0.4]


def test_other_threads_run_during_a_step_and_cannot_disturb_it():
    sim, is_stepping = Simulation(), threading.Event()

    def step():
        is_stepping.set()
        sim.step(60)

    refusals = set()
    with ThreadPoolExecutor(1) as pool:
        stepping = pool.submit(step)
        is_stepping.wait()
        while not stepping.done() and not refusals:
            try:
                sim["x"]
            except skidpad.SkidpadError as error:
                refusals.add(str(error))
        stepping.result()
    assert refusals == {"this simulation is in the middle of a step; give each thread its own"}
    assert sim.time == 60


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer signal")
@pytest.mark.parametrize(
    "work", [lambda sim: sim.run(seconds=80_000, out="kept.csv"), lambda sim: sim.record(80_000, "x")]
)
def test_ctrl_c_stops_a_long_call_and_leaves_the_simulation_whole(work):
    sim = Simulation()
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            work(sim)
    finally:
        signal.signal(signal.SIGVTALRM, before)
    assert 0 < sim.time < 80_000
    assert sim.log("x", rate=1)["time"][-1] == sim.time


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda sim: Simulation(vehicle="sedn"), "did you mean `sedan`"),
        (lambda sim: Simulation(world="nowhere.toml"), "nowhere.toml: there is no such file"),
        (lambda sim: Simulation(set={"start.sped": 3}), "start.sped.*did you mean `speed`"),
        (lambda sim: Simulation(set={"start.speed": None}), "start.speed: None cannot be a setting"),
        (lambda sim: Simulation(duration=math.nan), "duration is NaN"),
        (lambda sim: Simulation(seed=-1), "seed: it is -1"),
        (lambda sim: sim["sped"], "did you mean `speed`"),
        (lambda sim: sim.step(-1), "time goes forward"),
        (lambda sim: sim.step(1e-5), "steps of 0.001 s"),
        (lambda sim: sim.record(1, ["x", "why"]), "no channel `why`"),
        (lambda sim: sim.record(1, rate=0), "rate is 0 Hz"),
        (lambda sim: sim.set_inputs(steer=0.5, throtle=1), "did you mean `throttle`"),
        (lambda sim: sim.set_inputs(steer=0.5, throttle=50), "throttle: 50 is out of range"),
        (lambda sim: sim.set_inputs(throttle=math.nan), "throttle: NaN is out of range"),
        (lambda sim: sim.set_inputs(throttle=[1]), r"throttle: \[1\] is not a number"),
        (lambda sim: sim.set_inputs(speed="3 kg"), "speed: .*kg"),
        (lambda sim: sim.set_inputs(throttle=1, speed=3), "works the same control"),
        (lambda sim: sim.set_inputs(waypoint_x=3), "needs `waypoint_y` too"),
        (lambda sim: sim.vehicle.set_brake_torques([1, 2]), "2 torques for the wheels"),
        (lambda sim: sim.vehicle.set_brake_torques({"fl": 5, "ml": 5}), "no wheel `ml`"),
        (lambda sim: sim.vehicle.set_brake_torques(-5), "-5 is out of range"),
        (lambda sim: sim.vehicle.place(math.inf, 0), "x: it is inf"),
        (lambda sim: sim.vehicle.place(1e9, 0), "within 100 km"),
        (lambda sim: sim.vehicle.place(0, 0, speed=900), "900 m/s"),
        (lambda sim: sim.switch("bus"), "no vehicle `bus`"),
        (lambda sim: sim.tune("world.gravty", 3), "gravty"),
        (lambda sim: sim.add_channel("speed"), "of that name already"),
        (lambda sim: sim.add_channel("a/b"), "cannot be added"),
        (lambda sim: sim.__setitem__("speed", 3), "no channel `speed` of its own"),
        (lambda sim: sim.restore(sim), "not a snapshot"),
        (lambda sim: sim.run(5), "use `seconds=`"),
        (lambda sim: sim.run(heartbeat=0), "heartbeat: it is 0"),
        (lambda sim: sim.run(out="log.txt"), "end the name with .csv"),
        (lambda sim: sim.run(out="no/log.csv"), "folder does not exist"),
        (lambda sim: sim.run(out="log.csv", channels=["sped"]), "did you mean `speed`"),
        (lambda sim: sim.world.cast([0, 0], [1, 0, 0]), "three numbers"),
        (lambda sim: sim.panel.slider("Gain", 1, 0), "from a lower number"),
        (lambda sim: sim.panel.choice("Mode", ["a", "b"], "c"), "'c' will not do"),
        (lambda sim: sim.panel.plot("sped"), "did you mean `speed`"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(mistake, words):
    sim = Simulation(set={"start.speed": 5})
    before = pickle.dumps(sim)
    with pytest.raises(InputError, match=words):
        mistake(sim)
    assert pickle.dumps(sim) == before
    assert list(pathlib.Path().iterdir()) == []


def test_a_diverged_run_says_where_and_stays_at_its_last_good_state():
    sim = Simulation(vehicle="whipple")
    sim.vehicle.set_drive_torques(1e5)
    for _ in range(2):
        with pytest.raises(skidpad.DivergedError, match="diverged at"):
            sim.step(5)
    assert np.isfinite(sim.read()).all()
    assert sim.log("x")["time"][-1] == sim.time


def test_what_was_assumed_is_a_warning():
    with pytest.warns(skidpad.AssumptionWarning, match="no four-wheel drive"):
        Simulation(vehicle="motorcycle", inputs=write("4wd.csv", "time,four_wheel_drive\n0,1\n"))


def test_the_stubs_match_the_native_module():
    stubtest = [sys.executable, "-m", "mypy.stubtest", "skidpad._core"]
    done = subprocess.run(stubtest, capture_output=True, text=True, cwd=ROOT, timeout=300)
    assert done.returncode == 0, done.stdout


def test_road_users_go_where_their_velocities_say():
    sim = Simulation("town", set={"traffic.vehicles": 40, "traffic.pedestrians": 10, "traffic.bicyclists": 0})
    sim.step(2)
    before = {user.name: user for user in sim.road_users()}
    sim.step(0.1)
    cars = [user for user in sim.road_users() if user.kind == "car" and np.linalg.norm(user.velocity) > 3]
    assert len(before) == 50 and cars
    for car in cars:
        assert (car.position - before[car.name].position) / 0.1 == pytest.approx(car.velocity, abs=1.5)
        assert car.velocity[:2] @ [np.cos(car.heading), np.sin(car.heading)] > 2.9
