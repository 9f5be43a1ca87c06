"""Small stand-ins for the files that the manual takes its reader to have."""

import math
import pathlib
import shutil

from conftest import ROOT

STREET = """<osm version="0.6">
<node id="1" lat="60" lon="26.996"/><node id="2" lat="60" lon="27.004"/>
<way id="3"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way>
</osm>"""
ROAD = """<OpenDRIVE><header revMajor="1" revMinor="6"/><road id="1" length="300" junction="-1">
<planView><geometry s="0" x="0" y="0" hdg="0" length="300"><line/></geometry></planView>
<lanes><laneSection s="0"><right><lane id="-1" type="driving"><width sOffset="0" a="3.5" b="0" c="0" d="0"/>
</lane></right></laneSection></lanes></road></OpenDRIVE>"""
# In degrees, under the street. A grid is known by its content, whatever its name.
PLATEAU = "ncols 2\nnrows 2\nxllcorner 26.99\nyllcorner 59.99\ncellsize 0.01\n700 700\n700 700\n"
SLOPE = "ncols 3\nnrows 3\ncellsize 100\n4 4 4\n2 2 2\n0 0 0\n"
LOG = "Time [s],Speed [km/h],Steering wheel angle [deg],Yaw rate [deg/s]\n" + "".join(
    f"{step / 10},72,{10 * math.sin(step / 5)},{3 * math.sin(step / 5)}\n" for step in range(20)
)

TEXTS = {
    "town.osm": STREET,
    "my-town.osm": STREET,
    "helsinki.osm.pbf": STREET,
    "Town01.xodr": ROAD,
    "hills.tif": PLATEAU,
    "gully.asc": SLOPE,
    "run7.csv": LOG,
    "mine.toml": 'kind = "vehicle"\nbase = "sedan"\n',
    "my-car.toml": 'kind = "vehicle"\nbase = "sedan"\n',
    "robocar.toml": 'base = "sedan"\nsensor = [{ kind = "imu" }]\n',
    "around-the-yard.toml": 'kind = "scenario"\ngoal = [{ name = "gate", at = [20, 0] }]\n',
    "skidpad-2026-03-01-1405.toml": 'kind = "scenario"\n',
}
COPIES = {
    "mine.tir": "docs/examples/mine.tir",
    "my.tir": "docs/examples/mine.tir",
    "supplier/205_55R16.tir": "docs/examples/mine.tir",
    "robot.urdf": "crates/rigging/tests/data/rover.urdf",
    "scout.obj": "docs/examples/scout.obj",
}


def lay_out(folder: pathlib.Path) -> None:
    shutil.copytree(ROOT / "docs/examples", folder / "docs/examples")
    (folder / "docs/images").mkdir()
    for name, text in TEXTS.items():
        (folder / name).write_text(text, encoding="utf-8")
    for name, source in COPIES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(ROOT / source, folder / name)
