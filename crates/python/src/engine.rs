//! A session, the page that may be attached to it, and its channels by name.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use pyo3::prelude::*;
use skidpad_drive::{Drive, TICK_RATE};
use skidpad_host::{DEFAULT_PORT, Interrupt, Link, Listen, Scribe, Session};
use skidpad_spec::suggest;

use crate::errors::{diverged, failed, raised, refused};
use crate::sensors::Sensing;
use crate::values::port_of;

/// Ticks between two looks at an `Interrupt`. They take a tenth of a second in the slowest scenes.
const STRIDE: u64 = 100;

/// `name` is the argument's.
#[pyfunction]
pub fn ticks(name: &str, seconds: f64) -> PyResult<u64> {
    match (seconds * f64::from(TICK_RATE)).round() {
        ticks if ticks >= 1.0 => Ok(ticks as u64),
        _ if seconds == 0.0 && name != "heartbeat" => Ok(0),
        _ => Err(refused(format!("{name}: it is {seconds}; time goes forward, in steps of 0.001 s"))),
    }
}

#[derive(Clone, Default)]
struct Names {
    /// The drive's revision and its number of channels, as of which these hold.
    key: (u32, usize),
    indices: Arc<BTreeMap<String, usize>>,
}

pub struct Engine {
    pub session: Session,
    pub link: Option<Link>,
    pub sensing: Sensing,
    pub attendance: Option<crate::share::Attendance>,
    /// While `run` has files to write.
    pub scribe: Option<Scribe>,
    names: Names,
}

impl Engine {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            link: None,
            attendance: None,
            scribe: None,
            sensing: Sensing::default(),
            names: Names::default(),
        }
    }

    pub fn drive(&self) -> &Drive {
        self.session.drive()
    }

    /// It has no page.
    pub fn fork(&mut self) -> Self {
        self.names();
        Self {
            session: self.session.fork(),
            link: None,
            attendance: None,
            scribe: None,
            sensing: Sensing::default(),
            names: self.names.clone(),
        }
    }

    pub fn restore(&mut self, other: Self) -> PyResult<()> {
        let is_alike = || self.session.files().user_files().eq(other.session.files().user_files());
        if self.link.is_some() && !(other.drive().setup().person && is_alike()) {
            return Err(refused("this snapshot is of another simulation than the one that the page shows"));
        }
        self.session.restore(other.session).map_err(raised)?;
        self.names = other.names;
        // Its logs are of a past that is no more.
        self.scribe = None;
        self.sensing.forget();
        self.link.iter_mut().for_each(|link| link.resume(&mut self.session));
        Ok(())
    }

    fn names(&mut self) -> &BTreeMap<String, usize> {
        let drive = self.session.drive();
        let key = (drive.revision(), drive.channels().len());
        if self.names.key != key {
            let names = || drive.channels().iter().map(|channel| channel.name.clone()).zip(0..);
            let first = &drive.stage().fleet[0].name;
            let bare = names().filter(|(name, _)| !name.contains('/'));
            let indices = bare.map(|(name, index)| (format!("{first}/{name}"), index)).chain(names());
            self.names = Names { key, indices: Arc::new(indices.collect()) };
        }
        &self.names.indices
    }

    pub fn has(&mut self, name: &str) -> bool {
        self.names().contains_key(name)
    }

    /// Among the drive's channels.
    pub fn index(&mut self, name: &str) -> PyResult<usize> {
        let names = self.names();
        names.get(name).copied().ok_or_else(|| {
            let remedy = suggest(name, names.keys().filter(|it| it.contains('/') == name.contains('/')));
            refused(format!("there is no channel `{name}`; {remedy}"))
        })
    }

    pub fn value(&mut self, name: &str) -> PyResult<f64> {
        let (index, drive) = (self.index(name)?, self.drive());
        Ok(drive.channels()[index].read(drive.sim()))
    }

    pub fn require_under_way(&mut self) -> PyResult<()> {
        if !self.drive().ended() {
            return Ok(());
        }
        self.session.drive_mut().advance(0).map_err(diverged)?;
        let remedy = "test `ended` before a step, restore a snapshot, or give a longer `duration`";
        let report = self.drive().report();
        let why = report.cause.map(|cause| format!(" ({cause})")).unwrap_or_default();
        Err(failed(format!("the run ended at {} s{why}; {remedy}", report.time)))
    }

    /// Gives whether it got through them all.
    pub fn advance(&mut self, mut steps: u64, interrupt: Interrupt) -> PyResult<bool> {
        while steps > 0 {
            let most = self.sensing.prepare(self.session.drive_mut(), steps);
            steps -= match (&mut self.link, &mut self.attendance) {
                (Some(link), _) => link.advance(&mut self.session, most),
                (_, Some(attendance)) => attendance.advance(&mut self.session, most, interrupt)?,
                _ => {
                    let stride = most.min(STRIDE);
                    self.session.drive_mut().advance(stride as u32).map_err(diverged)?;
                    stride
                }
            };
            self.sensing.gather(self.session.drive_mut(), self.link.is_none());
            let is_alone = self.link.is_none() && self.attendance.is_none();
            self.scribe.iter_mut().for_each(|scribe| scribe.follow(&mut self.session, is_alone));
            if steps > 0 && (self.drive().ended() || interrupt()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Rows of these channels: now, `rate` times a second for `steps`, and at the end.
    pub fn record(&mut self, steps: u64, names: &[String], rate: f64, interrupt: Interrupt) -> PyResult<Vec<f64>> {
        if !(rate > 0.0 && rate <= f64::from(TICK_RATE)) {
            return Err(refused(format!("the rate is {rate} Hz; it must be above 0 and at most {TICK_RATE}")));
        }
        let (mut rows, mut done, mut goes_on) = (Vec::new(), 0, true);
        for row in 1_u32.. {
            for name in names {
                rows.push(self.value(name)?);
            }
            if done == steps || !goes_on || self.drive().ended() || interrupt() {
                break;
            }
            // Each row is taken at the step nearest its time, as in a log.
            let next = ((f64::from(row) * (f64::from(TICK_RATE) / rate)).round() as u64).min(steps);
            (goes_on, done) = (self.advance(next - done, interrupt)?, next);
        }
        Ok(rows)
    }

    /// Gives the page's address.
    pub fn serve(&mut self, address: &str, port: Option<i64>, token: Option<String>) -> PyResult<String> {
        let wrong = |_| refused(format!("listen: `{address}` is not an IP address, such as 127.0.0.1"));
        let address: IpAddr = address.parse().map_err(wrong)?;
        let port = port.map(port_of);
        let open = |port| Link::open(&Listen { address, port, token: token.clone() }, &self.session);
        let link = port.transpose()?.map_or_else(|| open(DEFAULT_PORT).or_else(|_| open(0)), open);
        Ok(self.link.insert(link.map_err(raised)?).url().to_owned())
    }

    pub fn close(&mut self, error: Option<&str>) {
        self.link.take().into_iter().for_each(|link| link.close(&mut self.session, error));
        self.attendance.iter_mut().for_each(|attendance| attendance.leave(&mut self.session));
    }
}
