"""Hooks, the examples, and the code in the manual."""

import math
import pathlib
import re
import runpy
import subprocess
import sys

import numpy as np
import pytest
from conftest import ROOT, command_line, read_csv, verified_digest, write

from skidpad import Simulation

EXAMPLES = ROOT / "python" / "examples"


def test_hooks_are_called_in_order_before_each_heartbeat():
    calls, sim = [], Simulation()
    sim.run(lambda sim: calls.append(sim.time), lambda sim: calls.append("then"), seconds=0.025)
    assert (calls, sim.time) == ([0, "then", 0.01, "then", 0.02, "then"], 0.025)
    assert sim.run(lambda sim: sim.time > 0.1 and sim.stop(), heartbeat=0.05).time == 0.125


def test_a_scripts_channel_is_logged_at_the_instant_at_which_it_was_set():
    sim = Simulation(set={"start.speed": 5})
    sim.add_channel("twice", "m")

    def hook(sim):
        sim["twice"] = 2 * sim["x"]
        if sim.time >= 0.5:
            sim.add_channel("=late")
            sim["=late"] = 1 if sim.time < 0.7 else math.nan

    sim.run(hook, seconds=1, out=["log.csv", "log.mcap"])
    log = read_csv("log.csv")
    assert log["twice"][:-1].tolist() == (2 * log["x"][:-1]).tolist()
    # A spreadsheet must not take the name for a formula.
    np.testing.assert_equal(log["'=late"], [math.nan] * 50 + [1] * 20 + [math.nan] * 31)
    assert sim.channels["twice"].unit == "m"
    assert verified_digest("log.mcap") == sim.digest


def test_an_exception_stops_the_run_with_its_traceback_and_keeps_the_log():
    def faulty(sim):
        sim.set_inputs(throttle=0.5 / (sim.time < 0.3))

    sim = Simulation()
    with pytest.raises(ZeroDivisionError) as caught:
        sim.run(faulty, out=["log.csv", "log.mcap", "log.html"])
    assert caught.traceback[-1].name == "faulty"
    assert sim.time == read_csv("log.csv")["time"][-1] == 0.3
    assert verified_digest("log.mcap") == sim.digest
    assert sorted(path.name for path in pathlib.Path().iterdir()) == ["log.csv", "log.html", "log.mcap"]


@pytest.mark.parametrize("ending", ["as planned", "stopped", "a late channel", "restored"])
def test_logs_that_are_written_as_a_run_goes_are_those_that_save_gives(ending):
    sim = Simulation(set={"start.speed": 5})
    sim.add_channel("twice", "m")
    snapshots = [sim.snapshot()]

    def hook(sim):
        sim["twice"] = 2 * sim["x"]
        sim.set_inputs(steer=0.1 * math.sin(sim.time))
        if sim.time > 1.5 and ending == "a late channel":
            sim.add_channel("late")
        elif sim.time > 1.5 and ending == "restored" and snapshots:
            sim.restore(snapshots.pop())
        elif sim.time > 1.5 and ending == "stopped":
            sim.stop()

    sim.run(hook, seconds=2.5, out=["run.csv", "run.mcap"])
    sim.save("saved.csv", "saved.mcap")
    files = {path.name: path.read_bytes() for path in pathlib.Path().iterdir()}
    assert len(files) == 4
    assert (files["run.csv"], files["run.mcap"]) == (files["saved.csv"], files["saved.mcap"])


def test_a_script_that_is_killed_leaves_its_logs():
    script = """
import os, skidpad
skidpad.Simulation().run(lambda sim: sim.time > 6 and os._exit(9), seconds=60, out=["run.mcap", "run.csv"])
"""
    write("run.csv", "an earlier log")
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 9
    assert pathlib.Path("run.csv").read_text() == "an earlier log"
    assert read_csv("run.partial.csv")["time"][-1] >= 3
    assert command_line("check", "run.mcap")["duration"] >= 3


@pytest.fixture
def example(monkeypatch, capsys):
    """Runs one as a program, and gives its variables and the numbers that it printed."""

    def run(name, *arguments):
        monkeypatch.syspath_prepend(EXAMPLES)
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        variables = runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return variables, [float(number) for number in re.findall(r"-?\d+\.?\d*", capsys.readouterr().out)]

    return run


def test_the_example_abs_shortens_a_wet_stop(example):
    _, (locked, controlled) = example("anti_lock.py")
    assert controlled < 0.9 * locked


def test_the_example_sun_follows_its_arc(example):
    variables, (degrees,) = example("sun_motion.py")
    # 20 degrees on from -70, at a latitude of 55.
    assert math.sin(math.radians(degrees)) == pytest.approx(
        math.cos(math.radians(50)) * math.cos(math.radians(55)), abs=2e-3
    )
    variables["sim"].save("sun.mcap")
    assert verified_digest("sun.mcap") == variables["sim"].digest


def test_the_example_monitor_agrees_with_the_rovers_own(example):
    sim = example("rover_monitor.py")[0]["sim"]
    mine = sim.read(["monitor.moving", "monitor.rolling", "monitor.target"])
    assert mine == pytest.approx(sim.read(["ground_speed", "wheel_speed", "target_speed"]), abs=0.03)
    assert 0.5 < mine[0] < mine[1]
    assert math.remainder(math.pi / 2 - sim["yaw"] - sim["monitor.compass"], math.tau) == pytest.approx(0, abs=0.1)


def test_the_example_logger_writes_ten_means_a_second_for_both_rovers(example):
    sim = example("data_logger.py", "rovers.csv")[0]["sim"]
    log, every_step = read_csv("rovers.csv"), sim.log("rover-4/slip", rate=1000)["rover-4/slip"]
    assert log["time"].tolist() == [row / 10 for row in range(201)]
    assert log["rover-4/slip"][1:] == pytest.approx(every_step[1:].reshape(200, 100).mean(axis=1))
    assert log["monitor.target"][-1] == pytest.approx(0.5, abs=0.05)
    assert log["energy"][-1] > 0


def test_the_example_baseline_mostly_arrives(example):
    assert example("reach_goal.py", "20")[0]["endings"]["arrived"] >= 16


def test_the_manuals_code_runs():
    """Each block goes on from those before it. One that needs a person is only compiled."""
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(encoding="utf-8"), re.DOTALL)
    assert len(blocks) >= 8
    variables = {}
    for block in blocks:
        code = compile(block, "python.md", "exec")
        if "live=" not in block:
            exec(code, variables)
