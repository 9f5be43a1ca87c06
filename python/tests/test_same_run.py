"""Python and the command line are two ways into one simulation."""

import pathlib

import numpy as np
import pytest
from conftest import command_line, read_csv, verified_digest, write
from mcap.reader import make_reader

from skidpad import Simulation

WEAVE = "time,throttle,steer,brake\n0,0,0,0\n1,0.8,0.1,0\n2,0.6,-0.2,0\n2.5,0,0,0.5\n3,0,0,1\n"


@pytest.mark.parametrize(
    ("scenario", "options"),
    [
        ("free", {"vehicle": "sedan", "inputs": "weave.csv"}),
        ("free", {"vehicle": "rover-6", "inputs": "weave.csv"}),
        ("free", {"vehicle": "motorcycle", "set": "start.speed=15", "duration": 2}),
        ("free", {"set": "start.speed=5"}),
        ("lake", {"driver": "reckless", "seed": 3}),
        ("braking", {"vehicle": "reference-car", "set": "vehicle.model=7dof"}),
    ],
)
def test_a_run_gives_the_command_lines_report_however_it_is_stepped(scenario, options):
    write("weave.csv", WEAVE)
    expected = command_line("run", scenario, *(f"--{key}={value}" for key, value in options.items()))
    sim = Simulation(scenario, **options)
    start = sim.snapshot()
    for hooks, heartbeat in [((), 0.01), ((lambda sim: sim.read(),), 0.137), ((lambda sim: None,), 0.01)]:
        sim.restore(start)
        report = vars(sim.run(*hooks, heartbeat=heartbeat))
        assert report == {"warnings": [], **expected}


@pytest.mark.parametrize(
    ("vehicle", "first", "then"),
    [
        ("quad", {"throttle": 0.7, "steer": 0.1}, {"throttle": 0.2, "steer": -0.2}),
        ("sedan", {"speed": "30 km/h", "steer_angle": "2 deg"}, {"speed": 3, "steer_angle": 0}),
        ("sedan", {"gear": 2, "throttle": 0.4}, {"gear": 1, "throttle": 0.3}),
        ("rover-4", {"speed": 1, "heading": 0.5}, {"speed": 0.5, "heading": -0.2}),
    ],
)
def test_inputs_that_are_set_drive_as_an_inputs_file_does(vehicle, first, then):
    rows = [(0, first), (1.503, first), (1.503, then), (3, then)]
    lines = [["time", *first], *([time, *inputs.values()] for time, inputs in rows)]
    write("steps.csv", "".join(",".join(map(str, line)) + "\n" for line in lines))
    sim = Simulation(vehicle=vehicle)
    sim.set_inputs(**first)
    sim.step(1.503)
    sim.set_inputs(**then)
    sim.step(1.497)
    assert sim["x"] > 0.5
    assert sim.digest == command_line("run", "free", "--vehicle", vehicle, "--inputs", "steps.csv")["digest"]


def test_files_are_those_that_the_command_line_writes():
    write("weave.csv", WEAVE)
    endings = ["csv", "mcap", "html"]
    command_line("run", "free", "--inputs=weave.csv", "--rate=30", *(f"--out=a.{ending}" for ending in endings))
    sim = Simulation("free", inputs="weave.csv")
    sim.run(out=[f"b.{ending}" for ending in endings], rate=30)
    for ending in endings:
        assert pathlib.Path(f"a.{ending}").read_bytes() == pathlib.Path(f"b.{ending}").read_bytes(), ending

    recorded = Simulation("free", inputs="weave.csv").record(5, rate=30)
    for arrays in [recorded, sim.log(rate=30)]:
        np.testing.assert_equal(arrays, read_csv("a.csv"))


def test_chosen_and_averaged_channels_are_the_command_lines():
    write("weave.csv", WEAVE)
    chosen = ["speed", "wheel.*.fz"]
    flags = ["--rate=10", "--channels", ",".join(chosen), "--average"]
    command_line("run", "free", "--inputs=weave.csv", "--out=a.csv", *flags)
    sim = Simulation("free", inputs="weave.csv")
    sim.run(out="b.csv", channels=chosen, rate=10, average=True)
    assert pathlib.Path("a.csv").read_text() == pathlib.Path("b.csv").read_text()
    np.testing.assert_equal(sim.log(chosen, rate=10, average=True), read_csv("a.csv"))


def test_the_recording_of_everything_that_a_script_can_do_verifies():
    write(
        "two.toml",
        'kind = "scenario"\nversion = 1\nvehicle = "sedan"\n[[other]]\nname = "b"\nvehicle = "quad"\nstart.y = 20\n',
    )
    sim = Simulation("two.toml")
    sim.add_channel("mine", "m")
    sim.set_inputs(speed=10)
    sim.vehicles["b"].set_inputs(throttle=0.5)
    sim.run(lambda sim: sim.__setitem__("mine", 2 * sim["x"]), seconds=1)
    kept = sim.snapshot()
    sim.set_inputs(steer=1)
    sim.step(0.5)
    sim.restore(kept)
    sim.tune("world.surfaces.asphalt.friction", 0.3)
    sim.vehicle.set_brake_torques({"fl": 500})
    sim.step(0.333)
    sim.vehicles["b"].place(5, -30, heading=1, speed=2)
    sim.switch("b")
    sim.vehicle.set_drive_torques(20)
    sim.step(10)
    sim.set_inputs(brake=1)
    sim.save("all.mcap")
    assert verified_digest("all.mcap") == sim.digest


def test_a_crash_under_a_script_is_debriefed_as_under_an_inputs_file():
    write("roll.csv", "time,steer\n0,0\n2,0\n2,0.7\n5,0.7\n")
    command_line("run", "free", "--inputs=roll.csv", "--set=start.speed=16", "--out=a.mcap")
    sim = Simulation("free", set={"start.speed": 16})
    sim.step(2)
    sim.set_inputs(steer=0.7)
    sim.step(3)
    sim.save("b.mcap")
    assert sim.crash == "rollover"
    assert verified_digest("b.mcap") == verified_digest("a.mcap")
    assert findings("b.mcap") == findings("a.mcap") != []


def findings(recording):
    with open(recording, "rb") as file:
        return [message.data for _, _, message in make_reader(file).iter_messages(topics=["/findings"])]
