import pytest
from conftest import verified_digest, write

import skidpad

TASK = """
kind = "scenario"
detection = true
[[dialog]]
name = "radio"
when = { after = 7 }
task = "Find jazz"
step = [
    { title = "Menu", options = ["Phone", "Radio"], answer = "Radio" },
    { title = "Station", options = ["News", "Pop", "Jazz"], answer = "Jazz" },
]
"""


def test_a_script_does_the_tasks_and_its_recording_verifies() -> None:
    write("task.toml", TASK)
    sim = skidpad.Simulation("task.toml")
    with pytest.raises(skidpad.InputError, match="no dialog task"):
        sim.display.choose("Radio")
    while not sim.display.is_lit:
        sim.step()
    sim.step(0.3)
    sim.display.respond()
    while sim.display.dialog is None:
        sim.step()
    assert sim.display.dialog == skidpad.Dialog("Find jazz", "Menu", ["Phone", "Radio"], 0, 2)
    with pytest.raises(skidpad.InputError, match="not in this menu"):
        sim.display.choose("Jazz")
    for option in ["Phone", "Radio", "Jazz"]:
        sim.step(0.5)
        sim.display.choose(option)
    report = sim.run(out="task.mcap")
    expected = {"task_errors": 1, "tasks_done": 1, "task_time": 1.5, "baseline_detection_time": 0.3}
    assert {name: report.metrics[name] for name in expected} == pytest.approx(expected, abs=0.015)
    assert verified_digest("task.mcap") == report.digest
