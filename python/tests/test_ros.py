"""Our bags read by `rosbags`, with its own definitions of the messages; and the live topics by `eclipse-zenoh`."""

import json
import os
import pathlib
import re
import subprocess
import time
from collections import defaultdict
from contextlib import contextmanager

import numpy as np
import pytest
import zenoh
from conftest import ROOT, command_line, verified_digest, write
from rosbags.highlevel import AnyReader
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

import skidpad

ROS = get_typestore(Stores.ROS2_JAZZY)
FIELDS = "float32 steering_angle\nfloat32 steering_angle_velocity\nfloat32 speed\nfloat32 acceleration\nfloat32 jerk"
ROS.register(get_types_from_msg(FIELDS, "ackermann_msgs/msg/AckermannDrive"))
ROS.register(
    get_types_from_msg("std_msgs/Header header\nAckermannDrive drive", "ackermann_msgs/msg/AckermannDriveStamped")
)
#: No wait should come near this, s.
PATIENCE = 30


def read_bag(name):
    """Each topic's messages. The standard ones are decoded by ROS 2's definitions, which the bag's must equal."""
    topics = defaultdict(list)
    with AnyReader([pathlib.Path(name)]) as reader:
        assert {connection.ext.serialization_format for connection in reader.connections} == {"cdr"}
        for kind in {connection.msgtype for connection in reader.connections} & ROS.types.keys():
            assert reader.typestore.hash_rihs01(kind) == ROS.hash_rihs01(kind), kind
        for connection, _, data in reader.messages():
            store = reader.typestore if connection.msgtype.startswith("skidpad/") else ROS
            message = store.deserialize_cdr(data, connection.msgtype)
            if store is ROS and len(topics[connection.topic]) < 3:
                assert bytes(ROS.serialize_cdr(message, connection.msgtype)) == bytes(data), connection.topic
            topics[connection.topic].append(message)
        latched = {
            it.topic for it in reader.connections for qos in it.ext.offered_qos_profiles if qos.durability.value == 1
        }
    assert latched == {"/tf_static"}
    return topics


def seconds(message):
    return message.header.stamp.sec + message.header.stamp.nanosec / 1e9


def xyz(vector):
    return np.array([vector.x, vector.y, vector.z])


def to_map(bag, frame, at, points):
    """Through the bag's own tree of transforms, as it is at one of their times."""
    moving = next(it for it in bag["/tf"] if abs(seconds(it.transforms[0]) - at) < 1e-6)
    edges = {edge.child_frame_id: edge for edge in [*bag["/tf_static"][-1].transforms, *moving.transforms]}
    while frame != "map":
        transform, frame = edges[frame].transform, edges[frame].header.frame_id
        twice = 2 * np.cross(xyz(transform.rotation), points)
        points = points + transform.rotation.w * twice + np.cross(xyz(transform.rotation), twice)
        points = points + xyz(transform.translation)
    return points


def cloud(message):
    kinds = {2: "u1", 4: "<u2", 7: "<f4"}
    layout = {field.name: (kinds[field.datatype], field.offset) for field in message.fields}
    assert np.dtype(layout).itemsize == message.point_step
    return np.frombuffer(message.data, np.dtype(layout), message.width * message.height)


def test_sixty_seconds_at_100_20_and_10_hertz():
    sensors = [
        "vehicle.sensor.imu={kind='imu', rate=100}",
        "vehicle.sensor.top={kind='lidar', rate=20, horizontal_samples=8, vertical_samples=2}",
        "vehicle.sensor.gnss={kind='gnss', rate=10}",
    ]
    arguments = [word for sensor in sensors for word in ("--set", sensor)]
    command_line("run", "free", "--duration", 60, "--rate", 1, "--out", "minute.mcap", *arguments)
    with AnyReader([pathlib.Path("minute.mcap")]) as reader:
        counts = [reader.topics[topic].msgcount for topic in ("/imu/data_raw", "/top/points", "/gnss/fix")]
        assert counts == [6000, 1200, 600]
        fixes = reader.messages(reader.topics["/gnss/fix"].connections)
        stamps = [(logged, ROS.deserialize_cdr(data, it.msgtype).header.stamp) for it, logged, data in fixes]
    assert [(logged, it.sec * 10**9 + it.nanosec) for logged, it in stamps] == [(n * 10**8,) * 2 for n in range(1, 601)]


def test_a_bag_holds_what_python_read_and_still_verifies():
    world = write("wall.toml", "[[box]]\nat = [20.5, 0]\nsize = [1, 80, 30]")
    sim = skidpad.Simulation(vehicle="motorcycle", world=world, set={"start.speed": 5, "start.heading": 0.2})
    add = sim.vehicle.add_sensor
    imu, gnss, wheels = add("imu", body="handlebar", position=[0.4, 0, 1]), add("gnss", preset="rtk"), add("odometry")
    lidar = add(
        "lidar", "top-lidar", noise=False, horizontal_samples=180, rotation=[0, -0.3, 0.1], position=[0.5, 0, 2]
    )
    sim.step(0.25)
    camera = add("camera", width=40, height=30, rotation=[0.1, -0.1, 0], noise=False)
    sim.set_inputs(steer=0.2)
    sim.step(0.75)
    sim.save("ride.mcap")
    assert verified_digest("ride.mcap") == sim.digest
    bag = read_bag("ride.mcap")
    assert json.loads(bag["/report"][0].data)["digest"] == sim.digest
    assert bag["/channels"][-1].speed == sim["speed"]
    assert [it.clock.sec * 100 + it.clock.nanosec / 1e7 for it in bag["/clock"]] == list(range(101))

    felt = imu.take()
    assert [xyz(it.linear_acceleration).tolist() for it in bag["/imu/data_raw"]] == felt.force.tolist()
    assert [xyz(it.angular_velocity).tolist() for it in bag["/imu/data_raw"]] == felt.rates.tolist()
    assert to_map(bag, bag["/imu/data_raw"][0].header.frame_id, 1, np.zeros(3)) == pytest.approx(
        felt.truth.position[-1]
    )
    fix, ours = bag["/gnss/fix"][-1], gnss.read()
    assert (fix.latitude, fix.longitude, fix.altitude, fix.status.status) == (*ours[2:5], fix.status.STATUS_GBAS_FIX)
    assert xyz(bag["/gnss/vel"][-1].twist.linear).tolist() == ours.velocity.tolist()
    odometry, truth = bag["/odometry/odom"][-1], bag["/ground_truth"][-1]
    assert xyz(odometry.pose.pose.position)[:2].tolist() == wheels.read().position.tolist()
    assert odometry.twist.twist.linear.x == pytest.approx(truth.twist.twist.linear.x, rel=0.05)
    assert to_map(bag, "base_link", 1, np.zeros(3)) == pytest.approx(xyz(truth.pose.pose.position))

    message, sweep = bag["/top_lidar/points"][-1], lidar.read()
    points = cloud(message)
    assert (points["ring"].tolist(), points["time"].tolist()) == (sweep.ring.tolist(), sweep.delay.tolist())
    ahead = points[np.abs(points["time"] - 0.05) < 1e-4]
    on_wall = to_map(bag, message.header.frame_id, seconds(message) + 0.05, np.array(ahead[["x", "y", "z"]].tolist()))
    assert on_wall[:, 0] == pytest.approx([20] * 16, abs=0.002)

    info, depth, color = (bag[f"/camera/{leaf}"][-1] for leaf in ("camera_info", "depth", "image_raw"))
    assert len(bag["/camera/image_raw"]) == 8
    assert (color.encoding, color.data.tobytes()) == ("rgb8", camera.read().color.tobytes())
    # Three pixels go back through the calibration and the optical frame, and land on the wall.
    pixels = np.array([[5, 3, 1], [35, 3, 1], [20, 15, 1]])
    depths = depth.data.view("<f4").reshape(depth.height, depth.width)[pixels[:, 1], pixels[:, 0]]
    seen = pixels @ np.linalg.inv(info.k.reshape(3, 3)).T * depths[:, None]
    assert to_map(bag, depth.header.frame_id, seconds(depth), seen)[:, 0] == pytest.approx([20] * 3, abs=0.002)


def test_other_vehicles_have_their_names_before_their_topics_and_frames():
    sim = skidpad.Simulation("moon")
    sim.vehicles["rover-4"].add_sensor("imu")
    sim.step(0.1)
    sim.save("moon.mcap")
    bag = read_bag("moon.mcap")
    felt = bag["/rover_4/imu/data_raw"][-1]
    where = to_map(bag, felt.header.frame_id, 0.1, np.zeros(3))
    assert where == pytest.approx(sim.vehicles["rover-4"].read(["x", "y", "z"]))
    assert np.linalg.norm(xyz(felt.linear_acceleration)) == pytest.approx(1.62, abs=0.1)


@contextmanager
def client(endpoint, *keys):
    """A Zenoh session, and the payloads that come on each key."""
    config, heard = zenoh.Config(), defaultdict(list)
    for key, value in {"mode": "client", "connect/endpoints": [endpoint], "scouting/multicast/enabled": False}.items():
        config.insert_json5(key, json.dumps(value))
    with zenoh.open(config) as session:
        for key in keys:
            session.declare_subscriber(key, lambda it: heard[str(it.key_expr)].append(it.payload.to_bytes()))
        yield session, heard


def make(kind, *fields):
    return ROS.types[kind.replace("/", "/msg/")](*fields)


def encoded(message):
    return bytes(ROS.serialize_cdr(message, message.__msgtype__))


def twist(speed, yaw_rate):
    vectors = make("geometry_msgs/Vector3", speed, 0, 0), make("geometry_msgs/Vector3", 0, 0, yaw_rate)
    return make("geometry_msgs/Twist", *vectors)


def stamped(kind, message):
    return make(kind, make("std_msgs/Header", make("builtin_interfaces/Time", 1, 2), "base_link"), message)


def until(is_done, work):
    deadline = time.monotonic() + PATIENCE
    while not is_done():
        assert time.monotonic() < deadline
        work()
        time.sleep(0.002)


def command(sim, session, key, message, duration):
    """Sends it ten times in each simulated second."""
    for _ in range(10 * duration):
        session.put(key, encoded(message))
        time.sleep(0.003)
        sim.step(0.1)


def test_live_topics_go_out_and_commands_come_back_and_lapse():
    with skidpad.Simulation(vehicle="sedan", ros=skidpad.Ros(port=0, real_time=False)) as sim:
        sim.vehicle.add_sensor("imu")
        sim.vehicle.add_sensor("lidar", horizontal_samples=90)
        with client(sim.ros_endpoint, "**") as (session, heard):
            sim.step(0.2)
            keys = {"clock", "tf", "tf_static", "ground_truth", "imu/data_raw", "lidar/points"}
            until(lambda: keys <= heard.keys(), sim.step)
            felt = ROS.deserialize_cdr(heard["imu/data_raw"][-1], "sensor_msgs/msg/Imu")
            assert felt.linear_acceleration.z == pytest.approx(9.81, abs=0.2)
            assert len(cloud(ROS.deserialize_cdr(heard["lidar/points"][-1], "sensor_msgs/msg/PointCloud2"))) > 500

            session.put("cmd_vel", b"full speed ahead")
            with pytest.warns(skidpad.AssumptionWarning, match="/cmd_vel was ignored") as warned:
                until(lambda: len(warned) > 0, sim.step)
            session.put("ackermann_cmd", b"hard to port")
            with pytest.warns(skidpad.AssumptionWarning, match="/ackermann_cmd was ignored") as warned:
                until(lambda: len(warned) > 0, lambda: sim.record(0.01, "x"))
            drive = make("ackermann_msgs/AckermannDrive", -0.2, 0, 3, 0, 0)
            command(sim, session, "ackermann_cmd", stamped("ackermann_msgs/AckermannDriveStamped", drive), 5)
            assert sim.read(["speed", "steer_angle"]) == pytest.approx([3, -0.2], rel=0.05)
            sim.step(3)
            assert abs(sim["speed"]) < 0.01
    sim.save("driven.mcap")
    assert verified_digest("driven.mcap") == sim.digest


@pytest.mark.parametrize(
    ("vehicle", "speed", "yaw_rate"),
    [
        ("sedan", 4, 0.3),
        ("sedan", -2, 0.2),
        ("motorcycle", 6, -0.3),
        ("rover-6", 0.4, 0.1),
        ("rover-6", 0, 0.2),
        ("rover-4", 0, 0.3),
    ],
)
def test_cmd_vel_gives_its_speed_and_turn(vehicle, speed, yaw_rate):
    with (
        skidpad.Simulation(vehicle=vehicle, ros=skidpad.Ros(port=0, real_time=False)) as sim,
        client(sim.ros_endpoint) as (session, _),
    ):
        command(sim, session, "cmd_vel", stamped("geometry_msgs/TwistStamped", twist(speed, yaw_rate)), 8)
        print(vehicle, sim["speed"], sim["yaw_rate"])
        assert sim["speed"] == pytest.approx(speed, rel=0.05, abs=0.02)
        assert sim["yaw_rate"] == pytest.approx(yaw_rate, rel=0.2)


def test_the_command_line_keeps_to_the_clock_and_connects_to_a_router():
    arguments = ["run", "free", "--duration", "2", "--out", "live.mcap", "--json"]
    with (
        skidpad.Simulation(ros=skidpad.Ros(port=0)) as router,
        client(router.ros_endpoint, "clock") as (session, heard),
    ):
        program = [os.environ.get("SKIDPAD_BIN", "skidpad"), *arguments]
        address = router.ros_endpoint.removeprefix("tcp/")
        taken = subprocess.run([*program, "--ros-port", address.split(":")[1]], capture_output=True, text=True)
        assert (taken.returncode, "cannot listen" in taken.stderr) == (2, True)
        began = time.monotonic()
        with subprocess.Popen([*program, "--ros-router", address], stdout=subprocess.PIPE) as run:
            until(lambda: run.poll() is not None, lambda: session.put("cmd_vel", encoded(twist(2, 0))))
            report = json.load(run.stdout)
        assert time.monotonic() - began > 1.95
        assert len(heard["clock"]) > 50
    assert verified_digest("live.mcap") == report["digest"]
    assert read_bag_speed("live.mcap") > 0.5


def test_agents_of_a_shared_world_have_their_own_topics_and_noise():
    program = os.environ.get("SKIDPAD_BIN", "skidpad")
    with (
        skidpad.Simulation(ros=skidpad.Ros(port=0)) as router,
        client(router.ros_endpoint, "*/imu/data_raw", "*/ground_truth") as (session, heard),
    ):
        address = router.ros_endpoint.removeprefix("tcp/")
        hosting = f"hub free --router {address} --port 0 --no-open --lockstep --agents 2 --duration 5"
        joining = f"join {address} --name car --count 2 --ros-router {address} --set vehicle.sensor.imu.kind=imu"
        with subprocess.Popen([program, *hosting.split()], stdout=subprocess.PIPE) as hub:
            try:
                hub.stdout.readline()
                with subprocess.Popen([program, *joining.split()], stdout=subprocess.PIPE) as join:
                    until(lambda: join.poll() is not None, lambda: session.put("car_2/cmd_vel", encoded(twist(2, 0))))
            finally:
                hub.kill()
    assert join.returncode == 0
    speeds = [
        max(
            ROS.deserialize_cdr(it, "nav_msgs/msg/Odometry").twist.twist.linear.x for it in heard[f"{car}/ground_truth"]
        )
        for car in ("car_1", "car_2")
    ]
    assert speeds[0] < 0.05 < 0.5 < speeds[1]
    first = [ROS.deserialize_cdr(heard[f"car_{n}/imu/data_raw"][0], "sensor_msgs/msg/Imu") for n in (1, 2)]
    assert [it.header.frame_id for it in first] == ["car_1/imu_link", "car_2/imu_link"]
    assert np.abs(xyz(first[0].angular_velocity) - xyz(first[1].angular_velocity)).max() > 1e-4


def read_bag_speed(name):
    with AnyReader([pathlib.Path(name)]) as reader:
        truths = reader.messages(reader.topics["/ground_truth"].connections)
        return max(reader.deserialize(data, it.msgtype).twist.twist.linear.x for it, _, data in truths)


def test_the_manuals_reader_runs(capsys):
    command_line("run", "free", "--duration", 0.02, "--set", "vehicle.sensor.imu.kind=imu", "--out", "town.mcap")
    page = (ROOT / "docs" / "ros.md").read_text(encoding="utf-8")
    exec(compile(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0], "ros.md", "exec"), {})
    assert [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()] == pytest.approx(
        [9.81] * 2, abs=0.1
    )
