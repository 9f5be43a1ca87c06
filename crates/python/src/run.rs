//! `_core.Run`. Its methods are listed in `python/skidpad/_core.pyi`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, TryLockError};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use skidpad_drive::recording::LogChoice;
use skidpad_drive::{Command, ScriptChannel, Setup, input_value};
use skidpad_host::{LogRequest, Ros, RosOptions, Scribe, Session};

use crate::engine::{Engine, ticks};
use crate::errors::{failed, raised, refused};
use crate::sensors::{self, Latent};
use crate::share::Attendance;
use crate::signals::detached;
use crate::survey;
use crate::values::{Bytes, RoadUser, packed, port_of, road_user};

type Pickled<'py> = (Bound<'py, PyAny>, (String, Vec<(String, Bytes<'py>)>));
type Report = (String, Option<String>, f64, String, BTreeMap<String, f64>, Vec<String>);

#[pyclass(frozen, module = "skidpad._core")]
pub struct Run(Mutex<Engine>);

impl Run {
    /// Waiting could deadlock, since whoever has the engine may be waiting for the GIL.
    pub fn engine(&self) -> PyResult<MutexGuard<'_, Engine>> {
        self.0.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => failed("this simulation is in the middle of a step; give each thread its own"),
            TryLockError::Poisoned(_) => failed("this simulation met a bug in Skidpad, and cannot go on"),
        })
    }

    fn obey(&self, command: Command) -> PyResult<()> {
        self.engine()?.session.drive_mut().try_send(command).map_err(refused)
    }
}

fn request(channels: Option<Vec<String>>, rate: f64, average: bool) -> LogRequest {
    let channels = channels.map(|names| if names.is_empty() { vec!["time".to_owned()] } else { names });
    LogRequest { rate, choice: LogChoice { channels: channels.unwrap_or_default(), average } }
}

#[pyfunction]
pub fn thaw(py: Python, history: &str, files: Vec<(String, Vec<u8>)>) -> PyResult<Run> {
    let session = detached(py, |interrupt| Session::thaw(history, files, interrupt).map_err(raised))?;
    Ok(Run(Engine::new(session).into()))
}

#[pymethods]
impl Run {
    /// The duration comes apart, since JSON cannot hold one that is not finite.
    #[new]
    fn new(py: Python, setup: &str, duration: Option<f64>) -> PyResult<Self> {
        let setup = Setup { duration, ..serde_json::from_str(setup).map_err(refused)? };
        Ok(Self(Engine::new(py.detach(|| Session::start(&setup)).map_err(raised)?).into()))
    }

    /// `hub` is its address, its token, and the agent's name.
    #[staticmethod]
    fn join(
        py: Python,
        hub: (String, Option<String>, String),
        setup: &str,
        duration: Option<f64>,
        keeps_log: bool,
    ) -> PyResult<Self> {
        let (setup, hub) =
            (Setup { duration, ..serde_json::from_str(setup).map_err(refused)? }, (&*hub.0, hub.1.as_deref(), &*hub.2));
        let (attendance, session) = detached(py, |interrupt| Attendance::join(hub, &setup, keeps_log, interrupt))?;
        let mut engine = Engine::new(session);
        engine.attendance = Some(attendance);
        Ok(Self(engine.into()))
    }

    /// As JSON.
    fn roster(&self) -> PyResult<String> {
        Ok(self.engine()?.attendance.as_ref().map_or_else(|| "[]".to_owned(), Attendance::roster))
    }

    fn hub_notes(&self) -> PyResult<Vec<String>> {
        Ok(self.engine()?.attendance.as_mut().map(Attendance::take_notes).unwrap_or_default())
    }

    fn peers(&self) -> PyResult<Vec<RoadUser>> {
        Ok(crate::share::peers(self.engine()?.drive()))
    }

    fn copy(&self) -> PyResult<Self> {
        Ok(Self(self.engine()?.fork().into()))
    }

    fn restore(&self, other: &Self) -> PyResult<()> {
        let other = other.engine()?.fork();
        self.engine()?.restore(other)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> PyResult<Self> {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickled<'py>> {
        let (thaw, engine) = (py.import("skidpad._core")?.getattr("thaw")?, self.engine()?);
        let files = engine.session.files().user_files().map(|(name, it)| (name.to_owned(), PyBytes::new(py, it)));
        Ok((thaw, (engine.session.freeze(), files.collect())))
    }

    fn step(&self, py: Python, seconds: f64) -> PyResult<()> {
        let (steps, engine) = (ticks("seconds", seconds)?, &mut *self.engine()?);
        engine.require_under_way()?;
        detached(py, |interrupt| engine.advance(steps, interrupt).map(drop))
    }

    fn record<'py>(&self, py: Python<'py>, seconds: f64, channels: Vec<String>, rate: f64) -> PyResult<Bytes<'py>> {
        let (steps, engine) = (ticks("seconds", seconds)?, &mut *self.engine()?);
        engine.require_under_way()?;
        packed(py, &detached(py, |interrupt| engine.record(steps, &channels, rate, interrupt))?)
    }

    fn usual_ticks_left(&self) -> PyResult<u64> {
        let engine = self.engine()?;
        match engine.session.usual_end().map(|end| end.saturating_sub(engine.drive().tick())) {
            Some(0) => Err(refused("this run has no end of its own, and its usual time is up; give `seconds=`")),
            None if engine.drive().setup().person && engine.link.is_none() => {
                Err(refused("a live simulation has no end, and this one has no page either; give `seconds=`"))
            }
            left => Ok(left.unwrap_or(u64::MAX)),
        }
    }

    #[getter]
    fn time(&self) -> PyResult<f64> {
        Ok(self.engine()?.drive().time())
    }

    #[getter]
    fn ended(&self) -> PyResult<bool> {
        Ok(self.engine()?.drive().ended())
    }

    #[getter]
    fn digest(&self) -> PyResult<String> {
        Ok(self.engine()?.drive().digest())
    }

    #[getter]
    fn crash(&self) -> PyResult<Option<String>> {
        Ok(self.engine()?.drive().cause().map(str::to_owned))
    }

    #[getter]
    fn driven(&self) -> PyResult<String> {
        Ok(self.engine()?.drive().stage().shown().take(1).map(|member| member.name.as_str()).collect())
    }

    fn report(&self) -> PyResult<Report> {
        let report = self.engine()?.drive().report();
        let outcome = serde_json::json!(report.outcome).as_str().unwrap_or_default().to_owned();
        Ok((outcome, report.cause, report.time, report.digest, report.metrics, report.warnings))
    }

    fn warnings(&self) -> PyResult<Vec<String>> {
        Ok(self.engine()?.drive().warnings().iter().filter(|it| *it != skidpad_drive::NO_DRIVER).cloned().collect())
    }

    fn vehicles(&self) -> PyResult<Vec<String>> {
        Ok(self.engine()?.drive().stage().fleet.iter().map(|member| member.name.clone()).collect())
    }

    fn wheels(&self, vehicle: &str) -> PyResult<Vec<(String, [f64; 5])>> {
        let engine = self.engine()?;
        let stage = engine.drive().stage();
        let model = &stage.fleet[stage.find(vehicle).map_err(refused)?.0].model;
        let facts = model.wheel_facts().map(|it| [it.position.x, it.position.y, it.radius, it.brakes[0], it.brakes[1]]);
        Ok(model.wheel_names().map(str::to_owned).zip(facts).collect())
    }

    fn road_users(&self) -> PyResult<Vec<RoadUser>> {
        let users = self.engine()?.drive().sim().passersby(|_| true).into_iter().map(|user| {
            let place = user.pose.position.extend(user.heading());
            road_user((user.name(), user.kind), place, [user.velocity, user.size], user.braking, user.is_hit)
        });
        Ok(users.collect())
    }

    fn channels(&self) -> PyResult<Vec<(String, String, &'static str)>> {
        let engine = self.engine()?;
        let drive = engine.drive();
        Ok(drive.channels().iter().map(|it| (it.name.clone(), drive.unit_of(it).to_owned(), it.meaning)).collect())
    }

    fn has(&self, channel: &str) -> PyResult<bool> {
        Ok(self.engine()?.has(channel))
    }

    /// As logs and plots have them.
    fn names(&self, channels: Vec<String>) -> PyResult<Vec<String>> {
        let mut engine = self.engine()?;
        channels.iter().map(|it| engine.index(it).map(|index| engine.drive().channels()[index].name.clone())).collect()
    }

    fn value(&self, channel: &str) -> PyResult<f64> {
        self.engine()?.value(channel)
    }

    fn values(&self, channels: Vec<Bound<PyString>>) -> PyResult<Vec<f64>> {
        let mut engine = self.engine()?;
        channels.iter().map(|name| engine.value(name.to_str()?)).collect()
    }

    fn ground<'py>(&self, py: Python<'py>, points: &[u8]) -> PyResult<Bytes<'py>> {
        packed(py, &survey::ground(self.engine()?.drive().stage(), points))
    }

    fn cast<'py>(&self, py: Python<'py>, rays: &[u8], reach: f64) -> PyResult<Bytes<'py>> {
        packed(py, &survey::cast(self.engine()?.drive().stage(), rays, reach))
    }

    /// From points of the world to latitude, longitude and altitude, or else back.
    fn locate<'py>(&self, py: Python<'py>, rows: &[u8], is_forward: bool) -> PyResult<Bytes<'py>> {
        packed(py, &survey::locate(self.engine()?.drive().stage(), rows, is_forward))
    }

    fn sensors(&self, vehicle: &str) -> PyResult<Vec<String>> {
        Ok(sensors::mounted(self.engine()?.drive(), vehicle)?.map(|it| it.name.clone()).collect())
    }

    /// Its kind and its rate.
    fn sensor(&self, vehicle: &str, name: &str) -> PyResult<(&'static str, f64)> {
        sensors::find(self.engine()?.drive(), vehicle, name).map(|it| (it.device.kind(), it.rate))
    }

    /// Those that wait, or else the newest.
    fn readings<'py>(
        &self,
        py: Python<'py>,
        vehicle: &str,
        name: &str,
        takes: bool,
    ) -> PyResult<(Bytes<'py>, Vec<Latent>)> {
        let mut engine = self.engine()?;
        let id = engine.drive().stage().find(vehicle).map_err(refused)?;
        let readings = match takes {
            true => engine.sensing.take(vehicle, name),
            false => Vec::from_iter(engine.drive().sim().reading(id, name).cloned()),
        };
        let (rows, latent) = engine.sensing.unpack(&readings);
        Ok((packed(py, &rows)?, latent))
    }

    /// Gives the endpoint.
    fn open_ros(&self, py: Python, port: i64, router: Option<String>, is_real_time: bool) -> PyResult<String> {
        let port = port_of(port)?;
        let ros = py.detach(|| Ros::open(&RosOptions { port, router })).map_err(raised)?;
        Ok(self.engine()?.sensing.ros.insert((ros, is_real_time)).0.endpoint())
    }

    fn ros_warnings(&self) -> PyResult<Vec<String>> {
        Ok(self.engine()?.sensing.ros.as_mut().map(|(ros, _)| ros.take_warnings()).unwrap_or_default())
    }

    fn close_ros(&self, py: Python) -> PyResult<()> {
        let ros = self.engine()?.sensing.ros.take();
        py.detach(|| drop(ros));
        Ok(())
    }

    /// Takes the JSON of a `Command`.
    fn send(&self, command: &str) -> PyResult<()> {
        self.obey(serde_json::from_str(command).map_err(refused)?)
    }

    fn hold(&self, vehicle: Option<String>, inputs: &Bound<PyDict>) -> PyResult<()> {
        let read = |(name, value): (Bound<PyAny>, Bound<PyAny>)| {
            let name: String = name.extract()?;
            let number = match value.cast::<PyString>() {
                Ok(text) => Some(input_value(&name, text.to_str()?).map_err(refused)?),
                Err(_) => value.extract().map_err(|_| refused(format!("{name}: {value:?} is not a number")))?,
            };
            Ok((name, number))
        };
        self.obey(Command::Hold { vehicle, inputs: inputs.iter().map(read).collect::<PyResult<_>>()? })
    }

    fn add_channel(&self, name: String, unit: String) -> PyResult<()> {
        self.engine()?.session.drive_mut().declare(ScriptChannel { name, unit, first: None }).map_err(refused)
    }

    fn publish(&self, channel: String, value: f64) -> PyResult<()> {
        self.obey(Command::Publish { channel, value: value.is_finite().then_some(value) })
    }

    fn log<'py>(
        &self,
        py: Python<'py>,
        channels: Option<Vec<String>>,
        rate: f64,
        average: bool,
    ) -> PyResult<(Vec<String>, Bytes<'py>)> {
        let (session, request) = (self.engine()?.session.fork(), request(channels, rate, average));
        let (names, rows) = detached(py, |interrupt| session.table(&request, interrupt).map_err(raised))?;
        Ok((names, packed(py, &rows)?))
    }

    /// For a run of so many `ticks` more. `save` with the same arguments finishes them.
    fn begin_logs(
        &self,
        ticks: u64,
        paths: Vec<PathBuf>,
        channels: Option<Vec<String>>,
        rate: f64,
        average: bool,
    ) -> PyResult<()> {
        let engine = &mut *self.engine()?;
        let scribe = Scribe::new(&engine.session, paths, request(channels, rate, average), ticks).map_err(raised)?;
        if !scribe.paths().is_empty() {
            engine.scribe = Some(scribe);
        }
        Ok(())
    }

    fn save(
        &self,
        py: Python,
        paths: Vec<PathBuf>,
        channels: Option<Vec<String>>,
        rate: f64,
        average: bool,
    ) -> PyResult<()> {
        if paths.is_empty() {
            return Ok(());
        }
        let (session, request) = (self.engine()?.session.fork(), request(channels, rate, average));
        let is_among = |scribe: &mut Scribe| scribe.paths().iter().any(|path| paths.contains(path));
        let scribe = self.engine()?.scribe.take_if(is_among).filter(|scribe| scribe.paths() == paths);
        detached(py, |interrupt| {
            let saved = match scribe {
                Some(scribe) => scribe.finish(&session, &request, interrupt),
                None => session.save(&paths, &request, interrupt),
            };
            saved.map_err(raised)
        })
    }

    fn serve(&self, address: &str, port: Option<i64>, token: Option<String>) -> PyResult<String> {
        self.engine()?.serve(address, port, token)
    }

    fn show(&self, panel: &str) -> PyResult<()> {
        self.engine()?.link.iter_mut().for_each(|link| link.show(panel.to_owned()));
        Ok(())
    }

    /// Each value is JSON.
    fn adjustments(&self) -> PyResult<Vec<(usize, String)>> {
        let adjustments = self.engine()?.link.as_mut().map(|link| link.take_adjustments()).unwrap_or_default();
        Ok(adjustments.into_iter().map(|(index, value)| (index, value.to_string())).collect())
    }

    fn close(&self, py: Python, error: Option<&str>) -> PyResult<()> {
        let engine = &mut *self.engine()?;
        py.detach(|| engine.close(error));
        Ok(())
    }
}
