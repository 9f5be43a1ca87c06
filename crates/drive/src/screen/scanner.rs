//! A LiDAR's points for a person to see. It is cast a slice at a time as it turns, so that no tick takes long.

use crate::ride::Ride;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use skidpad_sensor::{Device, Exposure, Lidar, Sensor};
use skidpad_sim::{Sight, mount_of, read_sensor};
use skidpad_spec::Random;
use skidpad_vehicle::Pose;
use std::sync::Arc;
use ts_rs::TS;

/// A LiDAR with more beams is shown with fewer columns, and one whose turn is quicker, s, is shown slower.
const MOST_BEAMS: usize = 1 << 15;
const QUICKEST: f64 = 0.1;
/// A slice lasts about this long, s, unless a sweep would then have too many.
const SLICE: f64 = 0.0125;
const MOST_SLICES: usize = 64;
/// Of a point's coordinates, m.
const GRAIN: f64 = 1.0 / 64.0;

/// Whose points are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LidarView {
    Off,
    /// The ridden vehicle's first LiDAR's, or else a VLP-16's.
    On,
    /// An OS1-64's.
    Dense,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LidarSlice {
    /// The tick at which it was cast.
    pub tick: f64,
    /// Where the sensor was, world, m.
    pub origin: [f64; 3],
    /// Base64 of eight bytes for each: east, north and up from `origin` as little-endian `i16`s of 1/64 m, the class, and
    /// the intensity.
    pub points: String,
}

#[derive(Clone)]
pub struct Scanner {
    view: LidarView,
    /// None until the next tick.
    sensor: Option<Arc<Sensor>>,
    sight: Sight,
    exposure: Exposure,
    /// The ride's jumps, revision and steps when it last looked.
    seen: (u32, u32, u64),
    /// When it began to turn, s, and how many slices it has cast since.
    start: f64,
    count: usize,
    /// The last turn's, in the order of the turn.
    pub slices: Vec<LidarSlice>,
}

impl Scanner {
    pub fn new(view: LidarView) -> Option<Box<Self>> {
        let (sensor, sight, exposure, seen, start, count, slices) = Default::default();
        (view != LidarView::Off).then(|| Box::new(Self { view, sensor, sight, exposure, seen, start, count, slices }))
    }

    fn choose(&self, ride: &Ride) -> Option<Arc<Sensor>> {
        let (sim, id) = (&ride.run.sim, ride.run.stage.ridden);
        let own = sim.sensors(id).find(|it| self.view == LidarView::On && matches!(it.device, Device::Lidar(_)));
        let preset = if self.view == LidarView::Dense { "os1-64" } else { "vlp-16" };
        let lent = || read_sensor(&format!("kind = 'lidar'\npreset = '{preset}'"), sim.vehicle(id).model()).ok();
        own.cloned().or_else(lent)
    }

    /// After the ride has spent the tick numbered `tick`.
    pub fn tick(&mut self, ride: &Ride, tick: u64) {
        let (sim, id) = (&ride.run.sim, ride.run.stage.ridden);
        let now = (ride.jumps, ride.revision, sim.steps());
        let before = std::mem::replace(&mut self.seen, now);
        if now == before {
            return;
        }
        if self.sensor.is_none() || now != (before.0, before.1, before.2 + 1) {
            (self.sensor, self.exposure) = (self.choose(ride), Exposure::default());
            (self.start, self.count, self.slices) = (sim.time(), 0, Vec::new());
        }
        let Some(sensor @ Sensor { device: Device::Lidar(lidar), .. }) = self.sensor.as_deref() else { return };
        let mount = mount_of(sensor, sim.vehicle(id));
        let pose = Pose { position: mount.position, rotation: mount.rotation };
        self.sight.expose(sim, id, pose, lidar.reach(), &mut self.exposure);

        let columns = usize::from(lidar.columns).min(MOST_BEAMS / lidar.beams.len());
        let turn = lidar.period.max(QUICKEST);
        let slices = ((turn / SLICE).round() as usize).clamp(1, MOST_SLICES.min(columns));
        let (period, index) = (turn / slices as f64, self.count % slices);
        let start = self.start + self.count as f64 * period;
        if sim.time() < start + period {
            return;
        }
        let (first, end) = (index * columns / slices, (index + 1) * columns / slices);
        let step = lidar.azimuths[1] * f64::from(lidar.columns) / columns as f64;
        let azimuths = [lidar.azimuths[0] + step * first as f64, step];
        let part = Lidar { period, columns: (end - first) as u16, azimuths, ..lidar.clone() };
        let noise = sensor.is_noisy.then(|| Random::numbered(sim.seed(), tick));
        let sweep = part.sweep(&mut self.sight.scene, &self.exposure.cut(start + period), start, noise);
        let mut bytes = Vec::with_capacity(8 * sweep.points.len());
        for (point, at) in sweep.points.iter().zip(sweep.deskewed()) {
            bytes.extend(
                ((at - pose.position) / GRAIN).to_array().into_iter().flat_map(|it| (it.round() as i16).to_le_bytes()),
            );
            bytes.extend([point.class as u8, (255.0 * point.intensity) as u8]);
        }
        let slice =
            LidarSlice { tick: tick as f64, origin: pose.position.into(), points: BASE64_STANDARD.encode(bytes) };
        self.slices.splice(index..(index + 1).min(self.slices.len()), [slice]);
        self.count += 1;
    }
}
