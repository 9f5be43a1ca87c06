"""Agents, lanes, boxes, collisions, radios, the lane task and sweeps."""

import itertools
import math
import pickle

import gymnasium
import numpy as np
import pytest
from conftest import command_line, verified_digest, write
from gymnasium.utils.env_checker import check_env

import skidpad
import skidpad.gym

CROSSROADS = """kind = "world"
version = 1
start = { at = [-150, -1.5], heading = 0, lane = "driving" }
[[road]]
title = "Long Street"
points = [[-200, 0], { at = [0, 0], control = "signals" }, [200, 0], [300, 120]]
radius = 40
limit = "40 km/h"
[[road]]
title = "Cross Street"
points = [[0, -100], [0, 100]]
limit = "30 km/h"
"""


def on_roads(**options):
    return skidpad.Simulation("free", vehicle="sedan", world=write("roads.toml", CROSSROADS), **options)


def test_vehicles_come_and_go_and_the_recording_verifies():
    write("heavy.toml", 'kind = "vehicle"\nversion = 1\nbase = "suv"\n')
    sim = skidpad.Simulation(vehicle="sedan", set={"v2v.enabled": True})
    sim.step(0.1)
    first = sim.spawn("first", "heavy.toml", x=20, y=0, speed=5)
    second = sim.spawn("second", x=0, y=20, heading=math.pi / 2, speed=8, set={"vehicle.model": "7dof"})
    second.set_inputs(speed=8)
    first.radio.send("hello")
    sim.step(0.5)
    before = sim.snapshot()
    sim.remove(first)
    sim.tune("vehicle.assist.abs", False)
    sim.step(0.5)
    assert list(sim.vehicles) == ["sedan", "second"]
    assert second["y"] == pytest.approx(28, abs=0.3)
    sim.save("run.mcap", "run.csv", "run.html")
    assert verified_digest("run.mcap") == sim.digest == pickle.loads(pickle.dumps(sim)).digest
    sim.restore(before)
    assert first["x"] > 21

    refusals = {
        "already": lambda: sim.spawn("first", x=50, y=50),
        "would stand in `sedan`": lambda: sim.spawn("third", x=1, y=0),
        "without /": lambda: sim.spawn("a/b", x=50, y=50),
        "no driver": lambda: sim.spawn("third", x=50, y=50, driver="carefull"),
        "needs roads": lambda: sim.spawn("third", x=50, y=50, driver="autonomous"),
        "no such file": lambda: sim.spawn("third", "missing.toml", x=50, y=50),
        "has to stay": lambda: sim.remove("sedan"),
        "no vehicle": lambda: sim.remove("third"),
    }
    for words, attempt in refusals.items():
        with pytest.raises(skidpad.InputError, match=words):
            attempt()
    assert len(sim.vehicles) == 3


def test_boxes_touch_when_the_collision_is_listed():
    sim = skidpad.Simulation(vehicle="sedan", set={"start.speed": 6, "start.heading": "90 deg", "ends_on_crash": False})
    sim.spawn("ahead", x=0, y=12, heading=math.pi / 2)
    (seen,) = sim.vehicle.boxes()
    assert (seen.name, seen.kind) == ("ahead", "car")
    assert seen.center == pytest.approx([12, 0, 0], abs=0.1)
    assert abs(seen.corners[:, 2].min() + sim.boxes()[0].center[2]) < 0.1
    while not sim.collisions():
        closing = sim["speed"] - sim["ahead/speed"]
        sim.step(0.002)
    own, other = sim.boxes()
    assert own.corners[:, 1].max() == pytest.approx(other.corners[:, 1].min(), abs=0.1)
    sim.step(1.0)
    (hit,) = sim.collisions()
    assert (hit.vehicle, hit.other, hit.kind) == ("sedan", "ahead", "car")
    assert hit.speed == pytest.approx(closing, abs=0.01)

    wall = skidpad.Simulation(vehicle="sedan", set={"start.speed": 9, "world.box": [{"at": [9, 0], "size": [1, 9, 3]}]})
    wall.run(seconds=2)
    assert [(it.other, round(it.speed)) for it in wall.collisions()] == [("object", 9)]


def test_the_lane_graph_is_joined_up_and_a_driver_follows_a_route():
    sim = on_roads()
    lanes = sim.roads.lanes()
    for lane in (it for it in lanes if it.kind == "driving"):
        assert np.linalg.norm(np.diff(lane.middle.points, axis=0), axis=1).sum() == pytest.approx(lane.length, rel=0.01)
        for after in (lanes[index] for index in lane.next):
            assert lane.id in after.previous
            assert math.dist(lane.middle.points[-1], after.middle.points[0]) < 0.05
    here = sim.roads.locate(-40, -1.0)
    assert lanes[here.lane].road == "Long Street"
    assert here.position[0] == pytest.approx(-40, abs=0.01)
    assert here.offset == pytest.approx(-1.0 - here.position[1])
    assert {signal.state for signal in sim.roads.signals()} == {"green", "red"}

    route = sim.roads.route(here, (1.5, -25, -math.pi / 2))
    assert [lanes[index].turn for index in route.lanes] == ["straight", "right", "straight"]
    assert all(after in lanes[lane].next for lane, after in itertools.pairwise(route.lanes))
    car = sim.spawn("car", x=-40, y=here.position[1], speed=6, driver="careful", set={"vehicle.model": "7dof"})
    car.drive_to(route.middle.points[-1, :2])
    assert car.lane_ahead([route.length]).points[0] == pytest.approx(route.middle.points[-1], abs=0.3)
    while sim.time < 90 and math.dist(car.read(["x", "y"]), route.middle.points[-1, :2]) > 2:
        sim.step(1.0)
    assert sim.time < 90
    with pytest.raises(skidpad.InputError, match="no roads"):
        skidpad.Simulation().roads.locate(0, 0)


def test_radios_carry_safety_messages_and_payloads():
    sim = skidpad.Simulation(vehicle="sedan", set={"v2v": {"fading": False, "latency": "20 ms"}})
    near = sim.spawn("near", x=100, y=50, heading=math.pi, speed=20)
    far = sim.spawn("far", x=-600, y=0)
    near.set_inputs(brake=0.8)
    sim.vehicle.radio.send(b"\x00\xff", topic="plan")
    sim.step(1.0)
    (message,) = [it for it in near.radio.receive() if it.payload]
    assert (message.sender, message.topic, message.payload, message.bsm) == ("sedan", "plan", b"\x00\xff", None)
    assert 0.02 < message.received - message.sent < 0.021
    assert far.radio.receive() == []
    bsm = sim.vehicle.radio.neighbors()["near"].bsm
    assert bsm.brakes_hard and abs(bsm.fields["heading"] - 21600) < 20
    assert bsm.speed == pytest.approx(near["speed"], abs=1.5) and bsm.acceleration[0] < -4
    assert bsm.position[:2] == pytest.approx(near.read(["x", "y"]), abs=2.5)


def test_the_lane_task_is_valid_and_its_baseline_beats_driving_straight():
    env = gymnasium.make("Skidpad/LaneFollow-v0", world=write("roads.toml", CROSSROADS), time_limit=15)
    check_env(env.unwrapped, skip_render_check=True)

    def episode(policy):
        observation, _ = env.reset(options={"start": (150, -1.5, 0)})
        total, is_over = 0.0, False
        while not is_over:
            observation, reward, failed, timed_out, info = env.step(policy(observation))
            total, is_over = total + reward, failed or timed_out
        return total, info

    total, info = episode(skidpad.gym.lane_baseline)
    assert total > 10 and info["distance"] > 120 and not info["failure"]
    total, info = episode(lambda _: np.array([0.3, 0.0], dtype=np.float32))
    assert total < 0 and info["failure"] == "off-lane"


@pytest.mark.filterwarnings("ignore")
def test_a_sweep_has_the_command_lines_rows_here_and_on_a_dask_cluster(tmp_path, monkeypatch):
    from dask.distributed import Client, LocalCluster

    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    # The workers' folder has none of the files.
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        monkeypatch.chdir(tmp_path)
        for name in ("sedan", "suv"):
            write(f"my-{name}.toml", f'kind = "vehicle"\nversion = 1\nbase = "{name}"\n')
        vary = {"vehicle": ["my-sedan.toml", "my-suv.toml"], "start.speed": ["40 km/h", 15]}
        expected = command_line(
            "sweep", "braking", "--vary", "vehicle=my-sedan.toml,my-suv.toml", "--vary", "start.speed=40 km/h,15"
        )
        assert len({row["digest"] for row in expected}) == 4
        assert skidpad.sweep("braking", vary) == expected
        assert skidpad.sweep("braking", vary, client=client) == expected
        broken = {"vehicle": ["my-sedan.toml", "missing.toml"]}
        rows = skidpad.sweep("free", broken, duration=0.1, client=client)
    assert rows == skidpad.sweep("free", broken, duration=0.1)
    assert rows[0]["error"] is None and "no such file" in rows[1]["error"]
    with pytest.raises(skidpad.InputError, match="speeed"):
        skidpad.sweep("free", {"start.speeed": [1, 2]})
