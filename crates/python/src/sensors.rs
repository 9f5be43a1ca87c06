//! Sensors' readings on their way to NumPy.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};
use skidpad_drive::Drive;
use skidpad_host::Ros;
use skidpad_sensor::{Class, Data, Device, Reading, Scene, Sensor};
use skidpad_spec::suggest;

use crate::errors::refused;

/// Of one sensor's readings that wait to be taken; and of a LiDAR's or a camera's, which are larger.
const MOST_WAITING: usize = 100_000;
const MOST_LATENT: usize = 2_000;

#[derive(Default)]
pub struct Sensing {
    /// The readings that nobody has taken yet, by vehicle and sensor.
    waiting: BTreeMap<(String, String), VecDeque<Arc<Reading>>>,
    scene: Arc<Mutex<Scene>>,
    /// With whether stepping keeps to the clock.
    pub ros: Option<(Ros, bool)>,
}

impl Sensing {
    /// Before a run advances. Gives how many of `steps` it may take before [`Self::gather`].
    pub fn prepare(&mut self, drive: &mut Drive, steps: u64) -> u64 {
        drive.listen(true);
        let Some((ros, _)) = &mut self.ros else { return steps };
        ros.publish(drive, &[]);
        ros.commands(drive).into_iter().for_each(|command| drive.send(command));
        steps.min(Ros::STRIDE - drive.tick() % Ros::STRIDE)
    }

    /// Unless it `may_wait`, something else keeps the time.
    pub fn gather(&mut self, drive: &mut Drive, may_wait: bool) {
        let readings = drive.take_readings();
        if let Some((ros, is_real_time)) = &mut self.ros {
            if may_wait && *is_real_time {
                ros.keep_time(drive.tick());
            }
            ros.publish(drive, &readings);
        }
        let shelves = self.waiting.len();
        readings.into_iter().for_each(|(_, reading)| self.add(reading));
        if self.waiting.len() > shelves {
            // Nobody can take those of a vehicle that has been removed.
            self.waiting.retain(|(vehicle, _), _| drive.stage().fleet.iter().any(|it| it.name == *vehicle));
        }
    }

    fn add(&mut self, reading: Arc<Reading>) {
        let shelf = self.waiting.entry((reading.vehicle.to_string(), reading.sensor.name.clone())).or_default();
        if shelf.len() >= if matches!(reading.data, Data::Latent(..)) { MOST_LATENT } else { MOST_WAITING } {
            shelf.pop_front();
        }
        shelf.push_back(reading);
    }

    pub fn take(&mut self, vehicle: &str, sensor: &str) -> Vec<Arc<Reading>> {
        self.waiting.remove(&(vehicle.to_owned(), sensor.to_owned())).unwrap_or_default().into()
    }

    pub fn forget(&mut self) {
        self.waiting.clear();
    }

    /// One row of numbers for each, as `python/skidpad/sensors.py` reads them; and those whose rays are still to be cast.
    pub fn unpack(&self, readings: &[Arc<Reading>]) -> (Vec<f64>, Vec<Latent>) {
        let (mut rows, mut latent) = (Vec::new(), Vec::new());
        for reading in readings {
            let truth = &reading.truth;
            rows.push(reading.time);
            rows.extend(truth.position.as_ref().iter().chain(truth.rotation.as_ref()).chain(truth.velocity.as_ref()));
            match &reading.data {
                Data::Imu(it) => rows.extend(it.force.as_ref().iter().chain(it.rates.as_ref())),
                Data::Gnss(it) => {
                    rows.extend(
                        [[it.latitude, it.longitude, it.altitude], it.position.into(), it.velocity.into()].concat(),
                    );
                }
                Data::Odometry(it) => {
                    rows.extend([it.position.x, it.position.y, it.heading, it.velocity.x, it.velocity.y, it.yaw_rate]);
                    rows.extend(&it.wheel_speeds);
                }
                Data::Latent(..) => {
                    rows.push(reading.start());
                    latent.push(Latent(reading.clone(), self.scene.clone()));
                }
            }
        }
        (rows, latent)
    }
}

/// A LiDAR's or a camera's reading. It stays good whatever becomes of its simulation.
#[pyclass(frozen, module = "skidpad._core")]
pub struct Latent(Arc<Reading>, Arc<Mutex<Scene>>);

/// An array's name, its NumPy type, the sizes of all its axes but the first, and its bytes.
type Packed = (&'static str, &'static str, Vec<usize>, Vec<u8>);

fn singles(numbers: impl IntoIterator<Item = f32>) -> Vec<u8> {
    numbers.into_iter().flat_map(f32::to_ne_bytes).collect()
}

fn doubles(numbers: impl IntoIterator<Item = f64>) -> Vec<u8> {
    numbers.into_iter().flat_map(f64::to_ne_bytes).collect()
}

impl Latent {
    fn sweep(&self, scene: &mut Scene) -> Option<Vec<Packed>> {
        let sweep = self.0.sweep(scene)?;
        let points = || sweep.points.iter();
        Some(vec![
            ("points", "f4", vec![3], singles(points().flat_map(|it| it.position))),
            ("intensity", "f4", vec![], singles(points().map(|it| it.intensity))),
            ("delay", "f4", vec![], singles(points().map(|it| it.time))),
            ("ring", "u2", vec![], points().flat_map(|it| it.ring.to_ne_bytes()).collect()),
            ("column", "u2", vec![], points().flat_map(|it| it.column.to_ne_bytes()).collect()),
            ("labels", "u1", vec![], points().map(|it| it.class as u8).collect()),
            ("ranges", "f4", vec![sweep.columns.into()], singles(sweep.ranges())),
            ("deskewed", "f8", vec![3], doubles(sweep.deskewed().flat_map(|it| it.to_array()))),
        ])
    }

    fn image(&self, scene: &mut Scene) -> Option<Vec<Packed>> {
        let (Device::Camera(camera), Some(image)) = (&self.0.sensor.device, self.0.image(scene)) else { return None };
        let width = image.width as usize;
        Some(vec![
            ("color", "u1", vec![width, 3], image.color),
            ("depth", "f4", vec![width], singles(image.depth)),
            ("labels", "u1", vec![width], image.class),
            ("matrix", "f8", vec![3], doubles(camera.matrix())),
            ("distortion", "f8", vec![], doubles(camera.distortion)),
        ])
    }
}

#[pymethods]
impl Latent {
    fn cast<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let arrays = py.detach(|| {
            let scene = &mut *self.1.lock().unwrap_or_else(PoisonError::into_inner);
            self.sweep(scene).or_else(|| self.image(scene)).unwrap_or_default()
        });
        let all = PyDict::new(py);
        for (name, kind, shape, bytes) in arrays {
            all.set_item(name, (kind, shape, PyByteArray::new(py, &bytes)))?;
        }
        Ok(all)
    }
}

/// Each label's name, by its number.
#[pyfunction]
pub fn labels() -> Vec<&'static str> {
    Class::ALL.iter().map(|class| class.name()).collect()
}

/// A vehicle's sensors.
pub fn mounted<'a>(drive: &'a Drive, vehicle: &str) -> PyResult<impl Iterator<Item = &'a Arc<Sensor>> + use<'a>> {
    Ok(drive.sim().sensors(drive.stage().find(vehicle).map_err(refused)?))
}

pub fn find<'a>(drive: &'a Drive, vehicle: &str, name: &str) -> PyResult<&'a Sensor> {
    let all = Vec::from_iter(mounted(drive, vehicle)?);
    let unknown = || format!("`{vehicle}` has no sensor `{name}`; {}", suggest(name, all.iter().map(|it| &it.name)));
    all.iter().find(|it| it.name == name).map(|it| &***it).ok_or_else(|| refused(unknown()))
}
