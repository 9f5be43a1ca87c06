"""Sensors from Python, and their places on Earth against `pyproj`."""

import pickle
import re

import numpy as np
import pytest
from conftest import ROOT, command_line, write
from pyproj import Geod, Transformer

import skidpad

SAMPLES = ROOT.parent / "shared" / "samples"
WGS84 = Geod(ellps="WGS84")
pytestmark = pytest.mark.filterwarnings("ignore::skidpad.AssumptionWarning")


def apart(place, latitude, longitude):
    """The greatest distance between pairs of places, m."""
    return np.max(WGS84.inv(place[..., 1], place[..., 0], longitude, latitude)[2])


def test_readings_are_arrays_and_each_is_taken_once():
    sim = skidpad.Simulation(vehicle="sedan", set={"start.speed": 10, "start.heading": "90 deg"})
    imu = sim.vehicle.add_sensor("imu", rate="200 Hz", noise=False, rotation=np.radians([180, 0, 0]))
    wheels = sim.vehicle.add_sensor("odometry", "wheels")
    assert imu.read() is None
    assert imu.take().force.shape == (0, 3)
    assert wheels.take().truth.rotation.shape == (0, 3, 3)
    sim.step(1.0)
    felt = imu.take()
    assert felt.time == pytest.approx(np.arange(1, 201) / 200)
    assert felt.force[:, 2] == pytest.approx(-9.81, abs=0.1)
    assert felt.truth.rotation[-1] == pytest.approx(np.array([[0, 1, 0], [1, 0, 0], [0, 0, -1]]), abs=0.01)
    assert len(imu.take().time) == 0
    assert imu.read().force.tolist() == felt.force[-1].tolist()
    assert wheels.read().wheel_speeds == pytest.approx([sim["speed"]] * 4, rel=0.03)
    assert wheels.read().position == pytest.approx([sim["y"], 0], abs=0.3)
    listed = [(name, it.kind, it.rate) for name, it in sim.vehicle.sensors.items()]
    assert listed == [("imu", "imu", 200), ("wheels", "odometry", 50)]


def test_a_sweep_and_an_image_outlive_their_instant():
    world = write("wall.toml", "[[box]]\nat = [20.5, 0]\nsize = [1, 60, 6]")
    sim = skidpad.Simulation(vehicle="sedan", world=world, set={"start.speed": 10})
    lidar = sim.vehicle.add_sensor("lidar", noise=False, horizontal_samples=360)
    camera = sim.vehicle.add_sensor("camera", noise=False, width=64, height=48)
    sim.step(0.5)
    sweeps, image = lidar.take(), camera.read()
    del sim, lidar, camera
    assert [sweep.start for sweep in sweeps] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])
    sweep = pickle.loads(pickle.dumps(sweeps[2]))
    assert sweep.ranges.shape == (16, 360)
    assert sweep.ranges[sweep.ring, sweep.column] == pytest.approx(np.linalg.norm(sweep.points, axis=1), abs=1e-4)
    assert sweep.deskewed[sweep.ring >= 8, 0] == pytest.approx(20, abs=0.01)
    assert np.all((sweep.delay >= 0) & (sweep.delay < 0.1) & (sweep.intensity > 0))
    assert (image.color.shape, image.color.dtype, image.matrix.shape) == ((48, 64, 3), np.uint8, (3, 3))
    assert image.depth[24, 32] == pytest.approx(20 - image.truth.position[0], abs=0.02)
    assert [skidpad.sensors.LABELS[label] for label in image.labels[[0, -1], 32]] == ["sky", "road"]


def test_a_restored_or_pickled_run_reads_the_same():
    sim = skidpad.Simulation(vehicle="quad", seed=3)
    gnss = sim.vehicle.add_sensor("gnss")
    sim.step(0.25)
    snapshot, twin = sim.snapshot(), pickle.loads(pickle.dumps(sim))
    gnss.take()
    sim.step(1)
    first = gnss.take().position
    sim.step(1)
    sim.restore(snapshot)
    for run in sim, twin:
        run.step(1)
        assert run.vehicle.sensors["gnss"].take().position.tolist() == first.tolist()


def test_mistakes_name_their_key():
    vehicle = skidpad.Simulation().vehicle
    with pytest.raises(skidpad.InputError, match=r"rat.*did you mean `rate`"):
        vehicle.add_sensor("imu", rat=5)
    with pytest.raises(skidpad.InputError, match=r"position.*finite"):
        vehicle.add_sensor("imu", position=[0, float("nan"), 0])
    assert vehicle.sensors == {}


def test_gnss_agrees_with_pyproj_over_helsinki():
    path = SAMPLES / "osm" / "Helsinki.osm.pbf"
    if not path.exists():
        pytest.skip("the samples are absent")
    sim = skidpad.Simulation(vehicle="sedan", world=path, driver="careful", duration=20)
    gnss = sim.vehicle.add_sensor("gnss", noise=False)
    sim.step(20)
    fixes, (latitude, longitude, _) = gnss.take(), sim.world.to_wgs84([0, 0, 0])
    # The middle of the file's bounds.
    assert [latitude, longitude] == pytest.approx([60.1716, 24.9443], abs=2e-4)
    assert np.ptp(fixes.truth.position, axis=0).max() > 20

    corners = [[x, y, 0] for x in (-520, 0, 520) for y in (-850, 0, 850)]
    points = np.vstack([fixes.truth.position, corners])
    ours = np.vstack([np.stack([fixes.latitude, fixes.longitude, fixes.altitude], 1), sim.world.to_wgs84(corners)])
    mercator = Transformer.from_crs(f"+proj=tmerc +lat_0={latitude} +lon_0={longitude} +ellps=WGS84", "EPSG:4326")
    # A tangent plane shares no formula with ours.
    tangent = Transformer.from_pipeline(
        f"+proj=pipeline +step +inv +proj=topocentric +lat_0={latitude} +lon_0={longitude} +ellps=WGS84 "
        "+step +inv +proj=cart +ellps=WGS84"
    )
    east, north, _ = tangent.transform(points[:, 0], points[:, 1], 0 * points[:, 2])
    misses = apart(ours, *mercator.transform(points[:, 0], points[:, 1])), apart(ours, north, east)
    print("from pyproj, m:", misses)
    assert max(misses) < 0.01
    assert sim.world.from_wgs84(ours) == pytest.approx(points, abs=1e-3)


def test_a_maps_own_nodes_come_back_at_their_latitudes_and_longitudes():
    ends = [(60.1642, 24.9352), (60.1791, 24.9534)]
    nodes = "".join(f'<node id="{n + 1}" lat="{lat}" lon="{lon}"/>' for n, (lat, lon) in enumerate(ends))
    way = '<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/><tag k="oneway" v="yes"/></way>'
    sim = skidpad.Simulation(vehicle="sedan", world=write("line.osm", f'<osm version="0.6">{nodes}{way}</osm>'))
    gnss = sim.vehicle.add_sensor("gnss", noise=False)
    sim.step(0.1)
    # The car starts in the road's one lane, whose middle is the geodesic between the nodes.
    fix = gnss.read()
    road, _, _ = WGS84.inv(*ends[0][::-1], *ends[1][::-1])
    bearing, _, along = WGS84.inv(*ends[0][::-1], fix.longitude, fix.latitude)
    assert along > 1
    assert abs(np.sin(np.radians(bearing - road))) * along < 0.01


def test_an_elevation_file_keeps_its_own_coordinates():
    rows = ("100 " * 11 + "\n") * 11
    write("utm.asc", f"ncols 11\nnrows 11\nxllcenter 385000\nyllcenter 6672000\ncellsize 20\n{rows}")
    write("utm.prj", Transformer.from_crs("EPSG:32635", "EPSG:4326").source_crs.to_wkt("WKT1_ESRI"))
    sim = skidpad.Simulation(
        world="utm.asc", set={"start.speed": 10, "start.heading": "90 deg", "start.x": 50, "start.y": 0}
    )
    gnss = sim.vehicle.add_sensor("gnss", noise=False)
    sim.step(1)
    fixes = gnss.take()
    x, y, _ = fixes.truth.position.T
    theirs = Transformer.from_crs("EPSG:32635", "EPSG:4326").transform(385100 + x, 6672100 + y)
    assert apart(np.stack([fixes.latitude, fixes.longitude], 1), *theirs) < 0.01
    # The grid's north is nearly two degrees off here, and velocities go by the true one.
    bearing = WGS84.inv(theirs[1][0], theirs[0][0], theirs[1][-1], theirs[0][-1])[0]
    assert bearing < -1.5
    assert np.degrees(np.arctan2(*fixes.velocity[5, :2])) == pytest.approx(bearing, abs=0.02)


def test_the_manuals_examples_run():
    page = (ROOT / "docs" / "sensors.md").read_text(encoding="utf-8")
    vehicle = write("robocar.toml", re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[0])
    assert len(command_line("check", vehicle)["sensors"]) == 5
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(compile(block, "sensors.md", "exec"), {})
