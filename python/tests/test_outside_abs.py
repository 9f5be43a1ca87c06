"""Hardware in the loop, with the example's ABS as a process of its own."""

import subprocess
import sys

import pytest
from conftest import ROOT, command_line, verified_digest

WET_STOP = ["run", "braking", "--vehicle", "reference-car", "--set", "world.surface=wet-asphalt"]
WET_STOP += ["--set", "start.speed=100 km/h"]


@pytest.fixture
def with_abs():
    script = ROOT / "python" / "examples" / "outside_abs.py"
    with subprocess.Popen([sys.executable, script, "--port", "0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            yield [*WET_STOP, "--rig", "abs-bench", "--set", f"rig.hil.send_to={address}"]
        finally:
            process.kill()


def test_in_lockstep_it_shortens_the_wet_stop_by_a_tenth_and_repeats(with_abs):
    locked, helped = command_line(*WET_STOP), command_line(*with_abs, "--out", "abs.mcap")
    assert helped["metrics"]["distance"] <= 0.9 * locked["metrics"]["distance"]
    assert command_line(*with_abs)["digest"] == verified_digest("abs.mcap") == helped["digest"]


def test_in_real_time_its_answers_are_recorded(with_abs):
    helped = command_line(*with_abs, "--set", "rig.hil.lockstep=false", "--duration", 2, "--out", "abs.mcap")
    assert verified_digest("abs.mcap") == helped["digest"] != command_line(*WET_STOP, "--duration", 2)["digest"]
