"""OutSim and OutGauge, as an independent decoder reads them."""

import math
import socket
import threading

import numpy as np
import pytest
from conftest import command_line, read_csv, write

packets = pytest.importorskip("lfs_insim.packets", reason="lfs-insim needs Python 3.11")

LEFT_UNDER_BRAKING = "time,steer,brake\n0,0,0\n0.3,0.08,0.2\n"
KEYS = ["outsim", "outsim_long", "outgauge"]


def record(*options, vehicle="sedan"):
    """Each key's packets by their time in ms, and the log of the same run."""
    heard, threads, arguments, over = {key: [] for key in KEYS}, [], [], threading.Event()

    def listen(key, listener):
        with listener:
            while True:
                try:
                    heard[key].append(listener.recv(1024))
                except TimeoutError:
                    if over.is_set():
                        return

    for key in KEYS:
        listener = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        listener.bind(("127.0.0.1", 0))
        listener.settimeout(0.1)
        arguments += ["--set", f"rig.{key}=127.0.0.1:{listener.getsockname()[1]}"]
        threads.append(threading.Thread(target=listen, args=(key, listener)))
        threads[-1].start()
    try:
        inputs = write("inputs.csv", LEFT_UNDER_BRAKING)
        run = ["run", "free", "--vehicle", vehicle, "--inputs", inputs, "--duration", 1.2, "--out", "log.csv"]
        command_line(*run, "--set", "start.speed=20", "--set", "start.heading=0.7", *arguments, *options)
    finally:
        over.set()
        for thread in threads:
            thread.join()
    decoders = [
        packets.OutSimPack.unpack,
        lambda it: packets.OutSimPack2.unpack(it, 0x1FF),
        packets.OutGaugePack.unpack,
    ]
    decoded = [{it.Time: it for it in map(decode, heard[key])} for key, decode in zip(KEYS, decoders, strict=True)]
    return [{len(it) for it in heard[key]} for key in KEYS], decoded, read_csv("log.csv")


def xyz(vector):
    return np.array([vector.X, vector.Y, vector.Z])


def test_a_left_turn_under_braking_has_the_logs_values_and_the_formats_signs():
    sizes, (short, long, gauge), log = record()
    assert sizes == [{64}, {280}, {92}]
    assert list(short)[:120] == list(range(0, 1200, 10))
    now = {name: column[100] for name, column in log.items()}
    packet, full, dash = short[1000], long[1000], gauge[1000]

    assert packet.Heading == pytest.approx(now["yaw"] - math.pi / 2, abs=1e-6)
    forward = np.array([-math.sin(packet.Heading), math.cos(packet.Heading), 0])
    right = np.cross(forward, [0, 0, 1])
    assert xyz(packet.Accel) @ forward == pytest.approx(now["long_acc"], abs=1e-4) and now["long_acc"] < -1
    assert xyz(packet.Accel) @ right == pytest.approx(-now["lat_acc"], abs=1e-4) and now["lat_acc"] > 1
    assert pytest.approx(now["yaw_rate"], abs=1e-3) == packet.AngVel.Z and packet.AngVel.Z > 0.05
    # The nose dives, and the body rolls out of the turn.
    assert packet.Pitch == pytest.approx(-now["pitch"], abs=1e-6) and packet.Pitch < short[0].Pitch - 0.002
    assert packet.Roll == pytest.approx(now["roll"], abs=1e-6) and packet.Roll > 0.005
    assert xyz(packet.Pos) / 65536 == pytest.approx([now["x"], now["y"], now["z"]], abs=1e-4)
    assert xyz(packet.Vel) == pytest.approx((xyz(short[1010].Pos) - xyz(short[990].Pos)) / 65536 / 0.02, abs=0.01)

    assert xyz(full.OSMain.Accel) == pytest.approx(xyz(packet.Accel))
    assert (full.ID, full.Gear, full.OSInputs.Throttle) == (1, now["gear"] + 1, 0)
    assert [full.OSInputs.Brake, full.OSInputs.InputSteer] == pytest.approx([0.2, now["steer_angle"]])
    assert full.SteerTorque == pytest.approx(-now["steer_torque"]) and full.SteerTorque < 0
    assert full.CurrentLapDist == pytest.approx(np.hypot(np.diff(log["x"]), np.diff(log["y"]))[:100].sum(), abs=0.02)
    assert full.MaxTorqueAtVel > 50
    for wheel, name in zip(full.OSWheels, ["rl", "rr", "fl", "fr"], strict=True):
        forces = [-now[f"wheel.{name}.fy"], now[f"wheel.{name}.fx"], now[f"wheel.{name}.fz"]]
        assert [wheel.XForce, wheel.YForce, wheel.VerticalLoad] == pytest.approx(forces, rel=1e-5)
        assert wheel.XForce < 0 and wheel.YForce < 0 and wheel.Touching
        assert wheel.Steer == pytest.approx(now["steer_angle"] if name[0] == "f" else 0, abs=0.012)
    assert max(full.OSWheels, key=lambda wheel: wheel.VerticalLoad) is full.OSWheels[3]

    assert [dash.Speed, dash.RPM] == pytest.approx([now["speed"], now["engine_speed"] * 30 / math.pi], rel=1e-5)
    assert (dash.Gear, dash.Brake, dash.ShowLights) == (full.Gear, pytest.approx(0.2), 0)
    # Once the run is over, a platform is led back to rest.
    last = short[max(short)]
    assert not xyz(last.Accel).any() and (last.Roll, last.Pitch) == (0, 0)


def test_an_id_the_vehicles_axes_and_a_flipped_one_on_two_wheels():
    options = ["rig.telemetry.id=7", "rig.telemetry.axes=vehicle", "rig.telemetry.flip=['y']"]
    sizes, (short, long, gauge), log = record(*(word for it in options for word in ["--set", it]), vehicle="motorcycle")
    assert sizes == [{68}, {280}, {96}]
    assert short[1000].ID == long[1000].ID == gauge[1000].ID == 7
    assert pytest.approx(-log["speed"][100], rel=1e-5) == short[1000].Vel.Y
    assert xyz(short[1000].AngVel) == pytest.approx(
        [-log["imu.gy"][100], -log["imu.gx"][100], log["imu.gz"][100]], abs=1e-5
    )
    loads = [wheel.VerticalLoad for wheel in long[1000].OSWheels]
    assert loads == pytest.approx([log[f"wheel.{name}.fz"][100] / 2 for name in ["rear", "rear", "front", "front"]])
