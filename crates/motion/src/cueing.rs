//! From a vehicle's motion to a platform's, a step at a time.

use crate::chair::Chair;
use crate::filter::First;
use crate::guard::{Guard, softened};
use crate::hexapod::Hexapod;
use crate::mock_up::MockUp;
use crate::shaker::Shaker;
use crate::washout::Washout;
use crate::{Limits, MotionSpec, Platform, Sample};
use glam::{DQuat, DVec3, EulerRot, FloatExt};

/// The cues grow to their full size in this long, s.
pub const RAMP: f64 = 2.0;
/// Angular acceleration is taken from the rates below this, rad/s.
const DIFFERENCE: f64 = 100.0;
/// The most samples of the shaker that wait for a message.
const MOST_SHAKES: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Surge, sway and heave, m.
    pub position: DVec3,
    /// Roll, pitch and yaw, rad. Yaw is applied first and roll last.
    pub angles: DVec3,
}

impl Pose {
    pub fn rotation(&self) -> DQuat {
        DQuat::from_euler(EulerRot::ZYX, self.angles.z, self.angles.y, self.angles.x)
    }

    pub fn to_array(&self) -> [f64; 6] {
        std::array::from_fn(|axis| if axis < 3 { self.position[axis] } else { self.angles[axis - 3] })
    }

    fn of([x, y, z, roll, pitch, yaw, _]: [f64; 7]) -> Self {
        Self { position: DVec3::new(x, y, z), angles: DVec3::new(roll, pitch, yaw) }
    }

    pub(crate) fn times(&self, share: f64) -> Self {
        Self { position: self.position * share, angles: self.angles * share }
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        Self { position: self.position + other.position, angles: self.angles + other.angles }
    }

    /// How fast the angles change when it turns at `rates` about its own axes.
    pub(crate) fn euler_rates(&self, rates: DVec3) -> DVec3 {
        let ((sin, cos), (rise, level)) = (libm::sincos(self.angles.x), libm::sincos(self.angles.y));
        let yaw = (rates.y * sin + rates.z * cos) / level;
        DVec3::new(rates.x + yaw * rise, rates.y * cos - rates.z * sin, yaw)
    }
}

/// What goes out. Each list but the shaker's begins with the level of the ramp, 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// Surge, sway, heave, roll, pitch and yaw.
    Pose([f32; 7]),
    /// Each leg's length.
    Legs([f32; 7]),
    /// Sway, yaw, roll, pitch and steer.
    MockUp([f32; 6]),
    /// Angle and rate.
    Chair([f32; 3]),
    /// One sample for each step since the last such message.
    Shaker(Vec<f32>),
}

#[derive(Clone, Debug, Default)]
struct Filters {
    washout: Washout,
    mock_up: MockUp,
    chair: Chair,
    spin_up: [First; 3],
}

#[derive(Clone, Debug)]
pub struct Cueing {
    spec: MotionSpec,
    /// Both for the six axes of a pose, and for the handlebar.
    limits: [Limits; 7],
    guards: [Guard; 7],
    hexapod: Option<Hexapod>,
    filters: Filters,
    shaker: Shaker,
    shakes: Vec<f32>,
    /// From 0 to 1 over the ramp.
    progress: f64,
    /// At the head, less the gravity that is felt at rest, m/s².
    pub(crate) wanted_force: DVec3,
    /// s.
    since_message: f64,
}

impl Cueing {
    /// For a spec that has passed [`MotionSpec::check`].
    pub fn new(spec: &MotionSpec) -> Self {
        Self {
            spec: spec.clone(),
            limits: spec.limits(),
            guards: Default::default(),
            hexapod: (spec.platform == Platform::Hexapod).then(|| Hexapod::new(&spec.hexapod)),
            filters: Filters::default(),
            shaker: Shaker::default(),
            shakes: Vec::new(),
            progress: 0.0,
            wanted_force: DVec3::ZERO,
            since_message: 1.0 / spec.rate,
        }
    }

    /// Without a sample it goes gently to rest, and with the next one it ramps in again.
    pub fn step(&mut self, sample: Option<&Sample>, dt: f64) {
        if !(dt > 0.0 && dt.is_finite()) {
            return;
        }
        let sample = sample.filter(|sample| sample.is_sound());
        self.progress = if sample.is_some() { (self.progress + dt / RAMP).min(1.0) } else { 0.0 };
        let level = self.level();
        let target = match sample {
            Some(sample) => self.ask(sample, level, dt),
            None => {
                (self.filters, self.wanted_force) = Default::default();
                [0.0; 7]
            }
        };
        self.follow(target, level, dt);
        if let Some(shaker) = &self.spec.shaker {
            self.shaker.step(shaker, sample, level, dt);
            if self.shakes.len() < MOST_SHAKES {
                self.shakes.push(self.shaker.signal as f32);
            }
        }
        self.since_message += dt;
    }

    fn ask(&mut self, sample: &Sample, level: f64, dt: f64) -> [f64; 7] {
        let (spec, pose, rates) = (&self.spec, self.pose(), sample.rates);
        let Filters { washout, mock_up, chair, spin_up } = &mut self.filters;
        // f + α × r + ω × (ω × r).
        let spin_up = std::array::from_fn(|axis| DIFFERENCE * spin_up[axis].step(level * rates[axis], DIFFERENCE, dt));
        let swing = DVec3::from_array(spin_up).cross(spec.head) + rates.cross(rates.cross(spec.head));
        self.wanted_force = sample.specific_force + swing - DVec3::Z * sample.gravity;
        match spec.platform {
            Platform::Hexapod | Platform::Seat => {
                let pose = washout.step(&spec.washout, level * self.wanted_force, level * rates, &pose, dt);
                let pose = pose.to_array();
                let most = self.limits.map(|it| it.travel);
                let pose =
                    Pose::of(std::array::from_fn(|axis| pose.get(axis).map_or(0.0, |it| softened(*it, most[axis]))));
                let [x, y, z, roll, pitch, yaw] =
                    self.hexapod.as_ref().map_or(pose, |it| it.within_reach(pose)).to_array();
                [x, y, z, roll, pitch, yaw, 0.0]
            }
            Platform::MockUp => {
                let [sway, roll, pitch, yaw, steer] = mock_up.step(&spec.mock_up, sample, level, dt);
                [0.0, sway, 0.0, roll, pitch, yaw, steer]
            }
            Platform::YawChair => [0.0, 0.0, 0.0, 0.0, 0.0, chair.step(&spec.yaw_chair, sample, level, dt), 0.0],
            Platform::Fixed => [0.0; 7],
        }
    }

    fn follow(&mut self, target: [f64; 7], level: f64, dt: f64) {
        let from = self.pose();
        let velocities = std::array::from_fn(|axis| self.guards[axis].plan(target[axis], self.limits[axis], level, dt));
        let share =
            self.hexapod.as_ref().map_or(1.0, |it| it.allowed_share(&from, &Pose::of(velocities).times(dt), dt));
        self.guards.iter_mut().zip(velocities).for_each(|(guard, velocity)| guard.go(share * velocity, dt));
    }

    /// How much of the cues it gives, 0 to 1.
    pub fn level(&self) -> f64 {
        self.progress.smoothstep(0.0, 1.0)
    }

    pub fn pose(&self) -> Pose {
        Pose::of(self.guards.map(|it| it.position))
    }

    /// Of a mock-up's handlebar, rad, left positive.
    pub fn steer(&self) -> f64 {
        self.guards[6].position
    }

    /// A hexapod's, m.
    pub fn legs(&self) -> Option<[f64; 6]> {
        self.hexapod.as_ref().map(|it| it.extensions(&self.pose()).map(|extension| it.resting + extension))
    }

    /// From -1 to 1.
    pub fn shake(&self) -> f64 {
        self.shaker.signal
    }

    /// The share of its travel at which the axis or the leg stands that is nearest to its end.
    pub fn travel_used(&self) -> f64 {
        let axes = self.guards.iter().zip(self.limits).map(|(guard, limits)| guard.position / limits.travel);
        let legs = self.hexapod.iter().flat_map(|it| it.extensions(&self.pose()).map(|extension| extension / it.reach));
        // An axis that the platform lacks gives NaN, which `max` passes over.
        axes.chain(legs).map(f64::abs).fold(0.0, f64::max)
    }

    pub fn is_at_rest(&self) -> bool {
        self.guards.iter().all(Guard::is_at_rest) && self.shaker.signal == 0.0
    }

    /// Those that are due: none between the spec's intervals.
    pub fn take_messages(&mut self) -> Vec<Message> {
        let period = 1.0 / self.spec.rate;
        if self.since_message < period - 1e-9 {
            return Vec::new();
        }
        self.since_message = (self.since_message - period).min(period);
        let level = self.level() as f32;
        let [x, y, z, roll, pitch, yaw, steer] = self.guards.map(|it| it.position as f32);
        let platform = match self.spec.platform {
            Platform::Hexapod | Platform::Seat => Some(Message::Pose([level, x, y, z, roll, pitch, yaw])),
            Platform::MockUp => Some(Message::MockUp([level, y, yaw, roll, pitch, steer])),
            Platform::YawChair => Some(Message::Chair([level, yaw, self.guards[5].velocity as f32])),
            Platform::Fixed => None,
        };
        let legs = self.legs().map(|legs| legs.map(|it| it as f32));
        let legs = legs.map(|[a, b, c, d, e, f]| Message::Legs([level, a, b, c, d, e, f]));
        let shakes = self.spec.shaker.is_some().then(|| Message::Shaker(std::mem::take(&mut self.shakes)));
        [platform, legs, shakes].into_iter().flatten().collect()
    }
}
